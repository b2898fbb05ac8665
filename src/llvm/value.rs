//! What all values have: a type, a name, operands and users.

use std::{fmt, iter};

use inkwell::llvm_sys::{core::*, prelude::*};

use super::{Type, borrow_text, handle, take_text};

handle! {
    /// A constant, a global's address, an argument or an instruction.
    Value(LLVMValueRef)
}

/// One of LLVM's `LLVMIsA...` tests.
pub(super) type KindTest = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

impl<'c> Value<'c> {
    pub(super) fn is(self, test: KindTest) -> bool {
        !unsafe { test(self.0) }.is_null()
    }

    pub fn ty(self) -> Type<'c> {
        Type::wrap(unsafe { LLVMTypeOf(self.0) })
    }

    /// Valid until the value is renamed or erased.
    pub fn name(self) -> &'c str {
        let mut length = 0;
        unsafe { borrow_text(LLVMGetValueName2(self.0, &mut length), length) }
    }

    /// Names an instruction or argument that has a result. Other values stay as they are.
    pub fn named(self, name: &str) -> Self {
        if !self.is_constant() && !self.ty().is_void() {
            unsafe { LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()) }
        }
        self
    }

    pub fn is_argument(self) -> bool {
        self.is(LLVMIsAArgument)
    }

    pub fn operand_count(self) -> u32 {
        if self.is(LLVMIsAUser) { unsafe { LLVMGetNumOperands(self.0) as u32 } } else { 0 }
    }

    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count());
        Self::wrap(unsafe { LLVMGetOperand(self.0, index) })
    }

    /// A call's operands end with its callee.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Self> + use<'c> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn set_operand(self, index: u32, value: Self) {
        assert!(self.is_instruction() && index < self.operand_count());
        unsafe { LLVMSetOperand(self.0, index, value.0) }
    }

    /// One item for each use. Collect them before changing any. Plain constants have no users.
    pub fn users(self) -> impl Iterator<Item = Self> + use<'c> {
        let present = |link: LLVMUseRef| (!link.is_null()).then_some(link);
        let tracked = !self.is_constant() || self.is(LLVMIsAGlobalValue);
        let first = if tracked { present(unsafe { LLVMGetFirstUse(self.0) }) } else { None };
        iter::successors(first, move |&link| present(unsafe { LLVMGetNextUse(link) }))
            .map(|link| Self::wrap(unsafe { LLVMGetUser(link) }))
    }

    pub fn is_used(self) -> bool {
        self.users().next().is_some()
    }

    pub fn replace_all_uses_with(self, replacement: Self) {
        assert_eq!(self.ty(), replacement.ty());
        if self != replacement {
            unsafe { LLVMReplaceAllUsesWith(self.0, replacement.0) }
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(unsafe { take_text(LLVMPrintValueToString(self.0)) }.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
