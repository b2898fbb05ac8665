//! Emulated thread-local storage, which LLVM has too, but not through its C API.
//!
//! A variable `x` becomes the record `__emutls_v.x`, with its size, its alignment, a word for the
//! run-time library, and the address of its first value. `__emutls_get_address` finds the copy.

use std::iter;

use inkwell::llvm_sys::{LLVMLinkage, core::*};

use super::{Global, Module, call};

impl<'c> Module<'c> {
    /// No handle of a thread-local variable may be used afterwards.
    pub fn emulate_thread_locals(&self) {
        let first = Global::nullable(call!(LLVMGetFirstGlobal(self)));
        // SAFETY: each is a variable of this module.
        let variables =
            iter::successors(first, |it| Global::nullable(unsafe { LLVMGetNextGlobal(it.0) }));
        let first = Global::nullable(call!(LLVMGetFirstGlobalAlias(self)));
        // SAFETY: each is an alias of this module.
        let aliases =
            iter::successors(first, |it| Global::nullable(unsafe { LLVMGetNextGlobalAlias(it.0) }));
        let globals = variables.chain(aliases).filter(|&it| call!(LLVMIsThreadLocal(it)) != 0);
        for global in globals.collect::<Vec<_>>() {
            self.replace_by_record(global);
        }
        if let Some(native) = self.function("llvm.threadlocal.address.p0") {
            let name = "__emutls_get_address";
            let emulated =
                self.function(name).unwrap_or_else(|| self.add_function(name, native.ty()));
            native.as_value().replace_all_uses_with(emulated.as_value());
            native.erase();
        }
    }

    fn replace_by_record(&self, global: Global<'c>) {
        let (context, name) = (self.context(), format!("__emutls_v.{}", global.name()));
        let pointer = context.pointer();
        let (word, ty) = (context.int(8 * self.size_of(pointer) as u32), global.value_type());
        let blank = context
            .const_struct(&[word.zero(), word.zero(), pointer.zero(), pointer.zero()], false);
        let record = match global.is_variable() {
            true => self.add_variable(&name, blank.ty()),
            false => self.add_alias(&name, blank.ty(), global.as_value().operand(0)),
        };
        if let Some(value) = global.initializer() {
            let align = u64::from(call!(LLVMGetAlignment(global))).max(self.alignment_of(ty));
            let template = match value.is_zero() {
                true => pointer.zero(),
                false => self
                    .add_constant(&format!("__emutls_t.{}", global.name()), value, align)
                    .as_value(),
            };
            let fields =
                [word.const_int(self.size_of(ty)), word.const_int(align), pointer.zero(), template];
            record.set_initializer(context.const_struct(&fields, false));
        }
        let linkage = match call!(LLVMGetLinkage(global)) {
            LLVMLinkage::LLVMCommonLinkage => LLVMLinkage::LLVMWeakAnyLinkage,
            other => other,
        };
        call!(LLVMSetLinkage(record, linkage));
        // SAFETY: both are live globals.
        unsafe { LLVMSetVisibility(record.0, LLVMGetVisibility(global.0)) };
        global.as_value().replace_all_uses_with(record.as_value());
        if global.is_variable() {
            // SAFETY: no IR refers to the variable, and the caller gives up its handles.
            unsafe { LLVMDeleteGlobal(global.0) };
        } else {
            // The C API cannot delete an alias, but a private one leaves no symbol.
            call!(LLVMSetLinkage(global, LLVMLinkage::LLVMPrivateLinkage));
        }
    }
}
