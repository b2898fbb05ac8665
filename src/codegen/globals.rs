//! Symbols: which functions and objects are emitted, and how the linker sees them.

use std::{cell::RefCell, collections::VecDeque};

use itertools::Itertools;

use super::{UnitEmitter, constant::is_relocated, function};
use crate::{
    abi::Plan,
    llvm::{self, ThreadLocal, Value},
    support::{HashMap, Symbol, limits::recurse},
    tree::{Definition, Global, GlobalFlags, Initializer, Linkage, TlsModel, Unit, Visibility},
};

pub struct Symbols<'c, 't> {
    /// The global that stands for each symbol. `asm` labels let several name one.
    owners: HashMap<Symbol, &'t Global<'t>>,
    /// By the globals' ids.
    declared: RefCell<Vec<Option<llvm::Global<'c>>>>,
    /// The private copies of inline definitions that must always be inlined.
    inline_copies: RefCell<HashMap<u32, llvm::Function<'c>>>,
    /// String literals, by their bytes and alignment.
    strings: RefCell<HashMap<(Value<'c>, u64), llvm::Global<'c>>>,
    /// What has been referred to and still lacks its body or its initializer.
    pending: RefCell<VecDeque<(&'t Global<'t>, llvm::Global<'c>)>>,
}

impl<'t> Symbols<'_, 't> {
    pub fn new(unit: &Unit<'t>) -> Self {
        // A plain declaration goes before an inline definition, which may be a wrapper that calls it.
        let rank = |global: &Global| match global.properties.get().linkage {
            Linkage::InlineOnly => 0,
            _ => 1 + u8::from(global.definition.get().is_some()),
        };
        let mut owners = HashMap::default();
        for &global in &unit.globals {
            if let Some(name) = linker_name(global) {
                let owner = owners.entry(name).or_insert(global);
                if rank(global) > rank(owner) {
                    *owner = global;
                }
            }
        }
        Self {
            owners,
            declared: vec![None; unit.globals.len()].into(),
            inline_copies: RefCell::default(),
            strings: RefCell::default(),
            pending: RefCell::default(),
        }
    }
}

/// Literals and block-scope statics have none that anything else could use.
fn linker_name(global: &Global) -> Option<Symbol> {
    let properties = global.properties.get();
    let is_hidden = match properties.linkage {
        Linkage::Private => true,
        Linkage::Internal => global.parent.is_some(),
        Linkage::External | Linkage::InlineOnly => false,
    };
    properties.symbol.or((!is_hidden).then_some(global.name))
}

fn is_root(global: &Global) -> bool {
    let properties = global.properties.get();
    let is_wanted =
        global.has(GlobalFlags::USED) || properties.constructor.or(properties.destructor).is_some();
    global.definition.get().is_some()
        && match properties.linkage {
            Linkage::External => true,
            Linkage::Internal | Linkage::Private => is_wanted,
            Linkage::InlineOnly => false,
        }
}

fn has_addresses(initializer: &Initializer) -> bool {
    initializer.parts.iter().filter_map(|part| part.value.as_constant()).any(is_relocated)
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    pub(super) fn emit_globals(&self) {
        let roots =
            self.input.unit.globals.iter().copied().filter(|global| is_root(global)).collect_vec();
        for root in &roots {
            self.symbol(root);
            while let Some((global, symbol)) = self.next_pending() {
                self.define(global, symbol);
            }
        }
        let used = roots.iter().filter(|global| global.has(GlobalFlags::USED));
        let used = used.map(|global| self.symbol(global).as_value()).collect_vec();
        if let Some(list) = self.add_list("llvm.compiler.used", &used) {
            list.set_section("llvm.metadata");
        }
        self.add_hooks("llvm.global_ctors", &roots, |global| global.properties.get().constructor);
        self.add_hooks("llvm.global_dtors", &roots, |global| global.properties.get().destructor);
    }

    fn next_pending(&self) -> Option<(&'t Global<'t>, llvm::Global<'c>)> {
        self.symbols.pending.borrow_mut().pop_front()
    }

    fn add_hooks(
        &self,
        list: &str,
        roots: &[&'t Global<'t>],
        priority: fn(&Global) -> Option<u32>,
    ) {
        let entry = |global: &&'t Global<'t>| {
            let priority = self.context.const_i32(priority(global)?);
            let fields = [priority, self.symbol(global).as_value(), self.context.pointer().zero()];
            Some(self.context.const_struct(&fields, false))
        };
        self.add_list(list, &roots.iter().filter_map(entry).collect_vec());
    }

    fn add_list(&self, name: &str, entries: &[Value<'c>]) -> Option<llvm::Global<'c>> {
        let array = entries.first()?.ty().const_array(entries);
        let list = self.module.add_variable(name, array.ty());
        list.set_initializer(array);
        list.set_linkage(llvm::Linkage::Appending);
        Some(list)
    }

    /// Declares `global` on first use, and sees that its definition follows.
    pub(super) fn symbol(&self, global: &'t Global<'t>) -> llvm::Global<'c> {
        if let Some(symbol) = self.symbols.declared.borrow()[global.id as usize] {
            return symbol;
        }
        let symbol = match linker_name(global).map(|name| self.symbols.owners[&name]) {
            Some(owner) if owner.id != global.id => self.symbol(owner),
            _ => self.declare(global),
        };
        self.symbols.declared.borrow_mut()[global.id as usize] = Some(symbol);
        symbol
    }

    /// What a direct call from `caller` goes to.
    ///
    /// glibc wraps a function in an always-inline definition of the same name, whose body calls
    /// the real one. A private copy of the wrapper keeps the two apart.
    pub(super) fn callee(&self, global: &'t Global<'t>, caller: &Global<'t>) -> Value<'c> {
        let is_wrapper = global.properties.get().linkage == Linkage::InlineOnly
            && global.has(GlobalFlags::ALWAYS_INLINE)
            && global.definition.get().is_some();
        if !is_wrapper || global.id == caller.id {
            return self.symbol(global).as_value();
        }
        let mut copies = self.symbols.inline_copies.borrow_mut();
        let copy = copies.entry(global.id).or_insert_with(|| {
            let copy = self.declare_function(global, &format!("{}.inline", global.name));
            copy.as_global().set_linkage(llvm::Linkage::Internal);
            self.symbols.pending.borrow_mut().push_back((global, copy.as_global()));
            copy
        });
        copy.as_value()
    }

    pub(super) fn global_named(&self, symbol: &str) -> Option<&'t Global<'t>> {
        self.symbols.owners.get(&Symbol::new(symbol)).copied()
    }

    /// A routine of the compiler's run-time library, which the program may also have declared.
    pub(super) fn runtime_function(&self, name: &str, ty: llvm::Type<'c>) -> Value<'c> {
        match self.global_named(name) {
            Some(global) => self.symbol(global).as_value(),
            None => self
                .module
                .function(name)
                .unwrap_or_else(|| self.module.add_function(name, ty))
                .as_value(),
        }
    }

    /// The definition that this module is to hold.
    fn emitted_definition(&self, global: &Global<'t>) -> Option<Definition<'t>> {
        let is_elsewhere = global.properties.get().linkage == Linkage::InlineOnly;
        let helps = self.options.optimizes() && !global.has(GlobalFlags::ALWAYS_INLINE);
        global.definition.get().filter(|_| !is_elsewhere || helps)
    }

    fn declare(&self, global: &'t Global<'t>) -> llvm::Global<'c> {
        let name = match (linker_name(global), global.parent) {
            (Some(name), _) => name.to_string(),
            _ if global.has(GlobalFlags::MERGEABLE) => ".str".to_owned(),
            _ if global.properties.get().linkage == Linkage::Private => ".literal".to_owned(),
            (None, Some(parent)) => format!("{}.{}", parent.name, global.name),
            (None, None) => global.name.to_string(),
        };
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
                    *self
                        .symbols
                        .strings
                        .borrow_mut()
                        .entry((image, global.align()))
                        .or_insert_with(add)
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
    pub(super) fn plan_of(&self, global: &Global<'t>) -> Plan<'t> {
        let ty = match global.definition.get() {
            Some(Definition::Function(body)) => body.ty,
            _ => global.ty.get(),
        };
        let signature = ty.as_function().expect("only a function has a plan");
        self.plan(signature, signature.parameters)
    }

    fn declare_function(&self, global: &Global<'t>, name: &str) -> llvm::Function<'c> {
        let plan = self.plan_of(global);
        let function = self.module.add_function(name, self.function_type(&plan));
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

    fn link(
        &self,
        global: &Global<'t>,
        symbol: llvm::Global<'c>,
        definition: Option<Definition<'t>>,
    ) {
        let (options, properties) = (self.options, global.properties.get());
        let (is_weak, is_thread_local) =
            (global.has(GlobalFlags::WEAK), global.has(GlobalFlags::THREAD_LOCAL));
        let is_common = matches!(definition, Some(Definition::Tentative))
            && (options.common || global.has(GlobalFlags::COMMON))
            && !global.has(GlobalFlags::THREAD_LOCAL | GlobalFlags::READ_ONLY)
            && properties.section.is_none();
        let linkage = match properties.linkage {
            _ if definition.is_none() && is_weak => llvm::Linkage::ExternalWeak,
            _ if definition.is_none() => llvm::Linkage::External,
            Linkage::Internal => llvm::Linkage::Internal,
            Linkage::Private => llvm::Linkage::Private,
            Linkage::InlineOnly => llvm::Linkage::AvailableExternally,
            Linkage::External if is_weak => llvm::Linkage::Weak,
            Linkage::External if is_common => llvm::Linkage::Common,
            Linkage::External => llvm::Linkage::External,
        };
        symbol.set_linkage(linkage);
        if is_thread_local {
            symbol.set_thread_local(match properties.tls_model.or(options.tls_model) {
                None | Some(TlsModel::GlobalDynamic) => ThreadLocal::GeneralDynamic,
                Some(TlsModel::LocalDynamic) => ThreadLocal::LocalDynamic,
                Some(TlsModel::InitialExec) => ThreadLocal::InitialExec,
                Some(TlsModel::LocalExec) => ThreadLocal::LocalExec,
            });
        }
        if symbol.is_local() {
            return;
        }
        let is_here = definition.is_some() && properties.linkage == Linkage::External;
        let cannot_be_preempted = match options.position_independence {
            _ if matches!(definition, Some(Definition::Resolver(_))) => false,
            Some(independence) => independence.is_executable && is_here,
            None => is_here || !(is_weak || is_thread_local),
        };
        match properties.visibility.or(options.visibility.filter(|_| is_here)) {
            Some(Visibility::Hidden) => symbol.set_visibility(llvm::Visibility::Hidden),
            Some(Visibility::Protected) => symbol.set_visibility(llvm::Visibility::Protected),
            _ if cannot_be_preempted => symbol.set_dso_local(),
            _ => {}
        }
    }

    fn define(&self, global: &'t Global<'t>, symbol: llvm::Global<'c>) {
        let own_section = match (global.definition.get(), symbol.as_value().as_function()) {
            (Some(Definition::Function(body)), Some(function)) => {
                self.describe_definition(function, global);
                if let Some(align) = global.properties.get().align {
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
        Some(match (global.has(GlobalFlags::THREAD_LOCAL), global.has(GlobalFlags::READ_ONLY)) {
            (true, _) => {
                if is_blank {
                    ".tbss"
                } else {
                    ".tdata"
                }
            }
            (_, true) => {
                if relocated.is_some() {
                    ".data.rel.ro"
                } else {
                    ".rodata"
                }
            }
            _ => {
                if is_blank {
                    ".bss"
                } else {
                    ".data"
                }
            }
        })
    }
}
