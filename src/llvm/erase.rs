//! Erasing instructions and blocks. They move to a function that nothing emits, and are freed
//! with the context, so that a copy of their handle never dangles.

use inkwell::llvm_sys::core::*;

use super::{
    Block, Function, Type, TypeKind, UNNAMED, Value, call, context::ContextRef, module::ModuleRef,
};

impl Value<'_> {
    /// Takes this instruction, which is no terminator, out of its function. Any uses that remain
    /// become poison.
    pub fn erase(self) {
        assert!(self.is_instruction() && !self.is_terminator());
        if !self.ty().is_void() {
            self.replace_all_uses_with(self.ty().poison());
        }
        for (index, operand) in (0..).zip(self.operands()) {
            if operand.ty().kind() != TypeKind::Other {
                self.set_operand(index, operand.ty().poison());
            }
        }
        let context = self.ty().context();
        let grave = context.graveyard().entry();
        // SAFETY: the instruction is in a block before and after, and the builder is ours to free.
        unsafe {
            let builder = LLVMCreateBuilderInContext(context.0);
            LLVMPositionBuilderAtEnd(builder, grave.0);
            LLVMInstructionRemoveFromParent(self.0);
            LLVMInsertIntoBuilder(builder, self.0);
            LLVMDisposeBuilder(builder);
        }
    }
}

impl Block<'_> {
    /// Takes this block, which is empty and which nothing refers to, out of its function.
    pub fn erase(self) {
        assert!(self.first().is_none() && !self.as_value().is_used());
        let graveyard = self.as_value().ty().context().graveyard();
        // SAFETY: the block is in a function, and has none only between the two calls.
        unsafe {
            LLVMRemoveBasicBlockFromParent(self.0);
            LLVMAppendExistingBasicBlock(graveyard.0, self.0);
        }
    }
}

impl Function<'_> {
    /// Frees a declaration that nothing refers to. No copy of its handle may be used afterwards.
    pub fn erase(self) {
        assert!(self.is_declaration() && !self.as_value().is_used());
        // SAFETY: no IR refers to the function, and the caller gives up its handles.
        unsafe { LLVMDeleteFunction(self.0) }
    }
}

impl<'c> ContextRef<'c> {
    pub(super) fn graveyard(self) -> Function<'c> {
        Function::wrap(*self.attached().graveyard.get_or_init(|| {
            let module = ModuleRef::wrap(call!(LLVMModuleCreateWithNameInContext(UNNAMED, self)));
            let void = Type::wrap(call!(LLVMVoidTypeInContext(self)));
            let function = module.add_function("erased", void.function(&[], false));
            function.append_block("");
            function.0
        }))
    }
}
