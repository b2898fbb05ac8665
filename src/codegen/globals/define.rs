//! Gives a declared symbol its body or its final initializer, and its section.

use crate::{
    codegen::{UnitEmitter, constant::is_relocated, function},
    llvm::{self, Value},
    tree::{Definition, Global, GlobalFlags, Initializer},
};

pub fn has_addresses(initializer: &Initializer) -> bool {
    initializer.parts.iter().filter_map(|part| part.value.as_constant()).any(is_relocated)
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    pub(super) fn define(&self, global: &'t Global<'t>, symbol: llvm::Global<'c>) {
        let own_section = match (global.definition.get(), symbol.as_value().as_function()) {
            (Some(Definition::Function(body)), Some(function)) => {
                self.describe_definition(function, global);
                if let Some(align) = global
                    .properties
                    .get()
                    .align
                    .max(self.options.function_alignment.map(u64::from))
                {
                    function.as_value().set_alignment(align);
                }
                function::emit(self, global, body, function);
                self.options.function_sections.then_some(".text")
            }
            (Some(Definition::Object(initializer)), _) => {
                self.define_object(global, symbol, Some(initializer))
            }
            (Some(Definition::Tentative), _) => self.define_object(global, symbol, None),
            _ => return,
        };
        let own_section =
            own_section.filter(|_| self.input.target.system().format.drops_whole_sections());
        match (global.properties.get().section, own_section) {
            (Some(section), _) => symbol.set_section(&section),
            (None, Some(kind)) => {
                symbol.set_section(&format!("{kind}.{}", symbol.as_value().name()))
            }
            (None, None) => {}
        }
    }

    /// Gives the kind of section that the object is to have to itself, if any.
    fn define_object(
        &self,
        global: &'t Global<'t>,
        symbol: llvm::Global<'c>,
        initializer: Option<&Initializer<'t>>,
    ) -> Option<&'static str> {
        let relocated = initializer.filter(|initializer| has_addresses(initializer));
        if let Some(Initializer { parts, size }) = relocated {
            symbol.set_initializer(self.image(global.ty.get(), *size, parts, true));
        }
        if let Some(debug) = &self.debug {
            debug.describe_global(global, symbol);
        }
        if !self.options.data_sections || symbol.is_common() || global.has(GlobalFlags::MERGEABLE) {
            return None;
        }
        let is_blank = symbol.initializer().is_some_and(Value::is_zero);
        let is_thread_local = global.has(GlobalFlags::THREAD_LOCAL);
        let is_read_only = global.has(GlobalFlags::READ_ONLY);
        Some(match () {
            _ if is_thread_local && is_blank => ".tbss",
            _ if is_thread_local => ".tdata",
            _ if is_read_only && relocated.is_some() => ".data.rel.ro",
            _ if is_read_only => ".rodata",
            _ if is_blank => ".bss",
            _ => ".data",
        })
    }
}
