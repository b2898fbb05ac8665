//! The functions that run before and after `main`.

use std::ffi::CStr;

use inkwell::llvm_sys::comdat::*;
use itertools::Itertools;

use super::{Global, Linkage, Module, Value, call};

/// One of LLVM's lists of `{ priority, function, key }`, and the ELF section for its entries.
#[derive(Clone, Copy)]
pub(super) struct Hooks(&'static str, &'static CStr);

pub(super) const CONSTRUCTORS: Hooks = Hooks("llvm.global_ctors", c".init_array");
pub(super) const DESTRUCTORS: Hooks = Hooks("llvm.global_dtors", c".fini_array");

/// The priority of a function that was given none.
const LAST: u64 = 65_535;

impl<'c> Module<'c> {
    fn entries(&self, Hooks(list, _): Hooks) -> impl Iterator<Item = Value<'c>> + use<'c> {
        let entries = self.global(list).and_then(Global::initializer);
        (entries.into_iter().flat_map(Value::operands))
            .filter(|entry| entry.operands().count() > 1)
            .sorted_by_key(|entry| entry.operand(0).as_unsigned())
    }

    /// The listed functions by rising priority, and then those that the program has placed itself.
    pub(super) fn hooks(&self, hooks: Hooks) -> Vec<Value<'c>> {
        let placed = self.variables().filter(|it| it.is_in_section(hooks.1));
        let placed = (placed.filter_map(Global::initializer))
            .flat_map(|it| if it.ty().is_pointer() { vec![it] } else { it.operands().collect() });
        let listed = self.entries(hooks).map(|entry| entry.operand(1));
        listed.chain(placed).filter(|hook| hook.as_function().is_some()).collect()
    }

    /// Moves the lists into their ELF sections, as the last step before emission.
    ///
    /// A machine from LLVM's C API would use `.ctors`, which only GNU ld still converts.
    pub fn place_hooks(&self) {
        for hooks @ Hooks(list, section) in [CONSTRUCTORS, DESTRUCTORS] {
            let (section, pointer) = (section.to_string_lossy(), self.context().pointer());
            for entry in self.entries(hooks).filter(|entry| !entry.operand(1).is_zero()) {
                let slot = self.add_variable("hook", pointer);
                slot.set_initializer(entry.operand(1));
                slot.set_linkage(Linkage::Private);
                slot.as_value().set_alignment(self.alignment_of(pointer));
                match entry.operand(0).as_unsigned().unwrap_or(LAST) {
                    LAST => slot.set_section(&section),
                    priority => slot.set_section(&format!("{section}.{priority}")),
                }
                let key = entry.operands().nth(2).and_then(Value::as_global);
                if let Some(key) =
                    key.filter(|it| it.is_variable() || it.as_value().as_function().is_some())
                {
                    let group = call!(LLVMGetComdat(key));
                    // SAFETY: the slot is a variable, and the group is null or the module's own.
                    unsafe { LLVMSetComdat(slot.0, group) }
                }
            }
            if let Some(list) = self.global(list).filter(|it| it.is_variable()) {
                // LLVM emits nothing of what is in this section.
                list.set_section("llvm.metadata");
            }
        }
    }
}
