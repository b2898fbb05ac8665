//! What all values have: a type, a name, operands and users.

use std::{fmt, iter};

use inkwell::llvm_sys::{core::*, prelude::*};
use smallvec::SmallVec;

use super::{Type, borrow_text, call, handle, take_text};

handle! {
    /// A constant, a global's address, an argument or an instruction.
    Value(LLVMValueRef)
}

/// One of LLVM's `LLVMIsA...` tests.
pub(super) type KindTest = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

impl<'c> Value<'c> {
    pub(super) fn is(self, test: KindTest) -> bool {
        // SAFETY: each of these tests takes any value.
        !unsafe { test(self.0) }.is_null()
    }

    pub fn ty(self) -> Type<'c> {
        Type::wrap(call!(LLVMTypeOf(self)))
    }

    /// A copy, since LLVM frees a name when it renames or moves its value.
    pub fn name(self) -> String {
        let mut length = 0;
        // SAFETY: the name is copied at once.
        unsafe { borrow_text(LLVMGetValueName2(self.0, &mut length), length) }.to_owned()
    }

    /// Names an instruction or argument that has a result. Other values stay as they are.
    pub fn named(self, name: &str) -> Self {
        if !self.is_constant() && !self.ty().is_void() {
            call!(LLVMSetValueName2(self, [name]))
        }
        self
    }

    pub fn is_argument(self) -> bool {
        self.is(LLVMIsAArgument)
    }

    pub fn operand_count(self) -> u32 {
        // SAFETY: this is a user.
        if self.is(LLVMIsAUser) { unsafe { LLVMGetNumOperands(self.0) as u32 } } else { 0 }
    }

    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count());
        // SAFETY: the index is in range.
        Self::wrap(unsafe { LLVMGetOperand(self.0, index) })
    }

    /// A call's operands end with its callee.
    pub fn operands(self) -> impl ExactSizeIterator<Item = Self> + use<'c> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn set_operand(self, index: u32, value: Self) {
        assert!(self.is_instruction() && index < self.operand_count());
        // SAFETY: this is an instruction, and the index is in range.
        unsafe { LLVMSetOperand(self.0, index, value.0) }
    }

    /// One item for each use. Plain constants have no users.
    pub fn users(self) -> impl Iterator<Item = Self> + use<'c> {
        let present = |link: LLVMUseRef| (!link.is_null()).then_some(link);
        let first = self.is_used().then(|| call!(LLVMGetFirstUse(self)));
        // SAFETY: the links are read before anything can change them.
        let users: SmallVec<[_; 4]> = unsafe {
            iter::successors(first, |&link| present(LLVMGetNextUse(link)))
                .map(|link| Self::wrap(LLVMGetUser(link)))
                .collect()
        };
        users.into_iter()
    }

    pub fn is_used(self) -> bool {
        let is_tracked = !self.is_constant() || self.is(LLVMIsAGlobalValue);
        is_tracked && !call!(LLVMGetFirstUse(self)).is_null()
    }

    pub fn replace_all_uses_with(self, replacement: Self) {
        assert_eq!(self.ty(), replacement.ty());
        if self != replacement {
            call!(LLVMReplaceAllUsesWith(self, replacement))
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the printed text is ours to free.
        f.write_str(unsafe { take_text(LLVMPrintValueToString(self.0)) }.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
