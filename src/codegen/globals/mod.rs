//! Symbols: which functions and objects are emitted, and under which names.

mod declare;
mod define;
mod linkage;

use std::{cell::RefCell, collections::VecDeque};

use itertools::Itertools;

use super::UnitEmitter;
use crate::{
    llvm::{self, Value},
    support::{HashMap, Symbol},
    tree::{Definition, Global, GlobalFlags, Linkage, Unit},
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

/// The symbol by which other code can name it. Literals and block-scope statics have none.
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
    global.definition.get().is_some()
        && match global.properties.get().linkage {
            Linkage::External => true,
            Linkage::Internal | Linkage::Private => global.is_retained(),
            Linkage::InlineOnly => false,
        }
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
        if !self.options.optimizes() && self.debug.as_ref().is_some_and(|it| it.has_variables()) {
            self.emit_unused_variables();
        }
        // The first list keeps a symbol from the optimizer, and the second from the linker too.
        // Where the linker drops single symbols, `used` has to reach it.
        let is_by_section = self.input.target.system().format.drops_whole_sections();
        let retained = if is_by_section {
            GlobalFlags::RETAIN
        } else {
            GlobalFlags::RETAIN | GlobalFlags::USED
        };
        for (name, flag) in [("llvm.compiler.used", GlobalFlags::USED), ("llvm.used", retained)] {
            let marked = self.input.unit.globals.iter().filter(|global| global.has(flag));
            let kept =
                marked.filter(|global| global.definition.get().is_some()).filter_map(|global| {
                    Some(self.symbols.declared.borrow()[global.id as usize]?.as_value())
                });
            if let Some(list) = self.add_list(name, &kept.collect_vec()) {
                list.set_section("llvm.metadata");
            }
        }
        self.add_hooks("llvm.global_ctors", &roots, |global| global.properties.get().constructor);
        self.add_hooks("llvm.global_dtors", &roots, |global| global.properties.get().destructor);
    }

    /// A debugger can show only the variables that exist. One with an address in it stays out,
    /// since it could make the program need a symbol that it otherwise does not.
    fn emit_unused_variables(&self) {
        for &global in &self.input.unit.globals {
            let is_plain = match global.definition.get() {
                Some(Definition::Object(initializer)) => !define::has_addresses(initializer),
                definition => matches!(definition, Some(Definition::Tentative)),
            };
            let is_emitted = |it: &Global| self.symbols.declared.borrow()[it.id as usize].is_some();
            if is_plain
                && global.properties.get().linkage == Linkage::Internal
                && global.parent.is_none_or(is_emitted)
                && !self.input.sources.is_used_in_system_header(global.span.get())
            {
                self.symbol(global);
            }
        }
        while let Some((global, symbol)) = self.next_pending() {
            self.define(global, symbol);
        }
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
}
