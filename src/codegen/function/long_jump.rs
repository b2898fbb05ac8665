//! `__builtin_setjmp` and `__builtin_longjmp`, which save three words and no other register.

use super::{Address, FunctionEmitter};
use crate::llvm::{Slot, Value};

impl<'c> FunctionEmitter<'_, 'c, '_> {
    /// Saves the frame and stack pointers. LLVM adds the address to go on at, between them.
    pub(super) fn set_jump(&self, buffer: Value<'c>) -> Value<'c> {
        let (builder, context) = (self.builder, self.context);
        let (pointer, word) = (context.pointer(), self.target.abi().pointer_bytes);
        let frame =
            builder.intrinsic("llvm.frameaddress", &[pointer], pointer, &[context.const_i32(0)]);
        let stack = builder.intrinsic("llvm.stacksave", &[pointer], pointer, &[]);
        for (value, index) in [(frame, 0), (stack, 2)] {
            self.store_raw(value, self.offset(Address::raw(buffer, word), index * word));
        }
        let call = builder.intrinsic("llvm.eh.sjlj.setjmp", &[], context.int(32), &[buffer]);
        call.add_call_attribute(Slot::Function, context.attribute("returns_twice"));
        call
    }

    pub(super) fn long_jump(&mut self, buffer: Value<'c>) {
        // x86's back end would find a local buffer by the frame pointer, which it restores first.
        let ty = buffer.ty().function(&[buffer.ty()], false);
        let buffer =
            self.builder.call_indirect(ty, ty.inline_assembly(b"", "=r,0", false), &[buffer]);
        self.builder.intrinsic("llvm.eh.sjlj.longjmp", &[], self.context.void(), &[buffer]);
        self.diverge();
    }
}
