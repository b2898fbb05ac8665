//! Adds a global to the module, as a function, a variable or an alias.

use super::linker_name;
use crate::{
    abi::Plan,
    codegen::{UnitEmitter, protocol::calling_convention},
    llvm::{self, Value},
    support::limits::recurse,
    tree::{Definition, Global, GlobalFlags, Linkage},
};

/// LLVM adds a number to a name that is taken, which only those without a linker name can be.
fn name_in_module(global: &Global) -> String {
    match (linker_name(global), global.parent) {
        (Some(name), _) => name.to_string(),
        _ if global.has(GlobalFlags::MERGEABLE) => ".str".to_owned(),
        _ if global.properties.get().linkage == Linkage::Private => ".literal".to_owned(),
        (None, Some(parent)) => format!("{}.{}", parent.name, global.name),
        (None, None) => global.name.to_string(),
    }
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    /// The definition that this module is to hold.
    fn emitted_definition(&self, global: &Global<'t>) -> Option<Definition<'t>> {
        let is_elsewhere = global.properties.get().linkage == Linkage::InlineOnly;
        let helps = self.options.optimizes() && !global.has(GlobalFlags::ALWAYS_INLINE);
        global.definition.get().filter(|_| !is_elsewhere || helps)
    }

    pub(super) fn declare(&self, global: &'t Global<'t>) -> llvm::Global<'c> {
        let name = name_in_module(global);
        let (definition, ty) = (self.emitted_definition(global), global.ty.get());
        let symbol = match definition {
            Some(Definition::Alias(target)) => {
                let target = recurse(|| self.symbol(target));
                self.module.add_alias(&name, target.value_type(), target.as_value())
            }
            Some(Definition::Resolver(resolver)) => {
                let ty = self.function_type(&self.plan_of(global));
                self.module.add_indirect_function(&name, ty, self.symbol(resolver).as_value())
            }
            _ if global.is_function() => self.declare_function(global, &name).as_global(),
            Some(Definition::Object(initializer)) => {
                let image = self.image(ty, initializer.size, initializer.parts, false);
                let add = || self.add_object(global, &name, image);
                if global.has(GlobalFlags::MERGEABLE) {
                    let mut strings = self.symbols.strings.borrow_mut();
                    *strings.entry((image, global.align())).or_insert_with(add)
                } else {
                    add()
                }
            }
            Some(_) => self.add_object(global, &name, self.memory_type(ty).zero()),
            None => self.add_variable(global, &name, self.memory_type(ty)),
        };
        self.link(global, symbol, definition);
        if definition.is_some() {
            self.symbols.pending.borrow_mut().push_back((global, symbol));
        }
        symbol
    }

    /// How a function itself takes its parameters.
    pub(in crate::codegen) fn plan_of(&self, global: &Global<'t>) -> Plan<'t> {
        let ty = match global.definition.get() {
            Some(Definition::Function(body)) => body.ty,
            _ => global.ty.get(),
        };
        let signature = ty.as_function().expect("only a function has a plan");
        self.plan(signature, signature.parameters)
    }

    pub(super) fn declare_function(&self, global: &Global<'t>, name: &str) -> llvm::Function<'c> {
        let plan = self.plan_of(global);
        let function = self.module.add_function(name, self.function_type(&plan));
        function.set_calling_convention(calling_convention(plan.protocol));
        self.describe_declaration(function, global, &plan);
        function
    }

    fn add_object(&self, global: &Global<'t>, name: &str, image: Value<'c>) -> llvm::Global<'c> {
        let variable = self.add_variable(global, name, image.ty());
        variable.set_initializer(image);
        if global.has(GlobalFlags::MERGEABLE) {
            variable.set_unnamed_address();
        }
        variable
    }

    fn add_variable(
        &self,
        global: &Global<'t>,
        name: &str,
        ty: llvm::Type<'c>,
    ) -> llvm::Global<'c> {
        let variable = self.module.add_variable(name, ty);
        let is_plain = global.definition.get().is_some()
            && !global.has(GlobalFlags::MERGEABLE)
            && global.properties.get().align.is_none();
        let align =
            if is_plain { self.preferred_alignment(global.ty.get()) } else { global.align() };
        variable.as_value().set_alignment(align);
        if global.has(GlobalFlags::READ_ONLY) {
            variable.set_read_only();
        }
        variable
    }
}
