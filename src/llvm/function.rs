//! Functions: their parameters and blocks.

use std::{fmt, iter};

use inkwell::llvm_sys::{core::*, prelude::*};

use super::{Block, Global, Type, UNNAMED, Value, call, handle};
use crate::target::Target;

handle!(Function(LLVMValueRef));

/// With any of these, a function may run in SME's streaming mode, where NEON does not work.
pub const STREAMING_ATTRIBUTES: &[&str] =
    &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible", "aarch64_pstate_sm_body"];

impl<'c> Value<'c> {
    pub fn as_function(self) -> Option<Function<'c>> {
        Function::nullable(call!(LLVMIsAFunction(self)))
    }
}

impl<'c> Function<'c> {
    pub fn as_value(self) -> Value<'c> {
        Value::wrap(self.0)
    }

    pub fn as_global(self) -> Global<'c> {
        Global::wrap(self.0)
    }

    pub fn name(self) -> &'c str {
        self.as_global().name()
    }

    pub fn ty(self) -> Type<'c> {
        self.as_global().value_type()
    }

    pub fn is_declaration(self) -> bool {
        self.as_global().is_declaration()
    }

    /// Whether LLVM knows this function's name as an intrinsic's.
    pub fn is_intrinsic(self) -> bool {
        call!(LLVMGetIntrinsicID(self)) != 0
    }

    /// What this function is compiled for, where its module is for `default`.
    pub fn target(self, default: Target) -> Target {
        let attribute = |name| self.string_attribute(name).unwrap_or_default();
        let may_stream = STREAMING_ATTRIBUTES.iter().any(|it| self.string_attribute(it).is_some());
        let lost = if may_stream { ",-neon,-bf16" } else { "" };
        default.with_llvm_attributes(
            attribute("target-cpu"),
            &[attribute("target-features"), lost].concat(),
        )
    }

    pub fn parameters(self) -> impl ExactSizeIterator<Item = Value<'c>> + use<'c> {
        (0..call!(LLVMCountParams(self)))
            // SAFETY: the index is one of the function's parameters.
            .map(move |index| Value::wrap(unsafe { LLVMGetParam(self.0, index) }))
    }

    pub fn blocks(self) -> impl Iterator<Item = Block<'c>> + use<'c> {
        let first = Block::nullable(call!(LLVMGetFirstBasicBlock(self)));
        iter::successors(first, |&block| Block::nullable(call!(LLVMGetNextBasicBlock(block))))
    }

    pub fn entry(self) -> Block<'c> {
        self.blocks().next().expect("a declaration has no entry block")
    }

    pub fn instructions(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        self.blocks().flat_map(Block::instructions)
    }

    /// Gives the function machine code that runs before its frame is made.
    pub fn set_prologue(self, code: &[u8]) {
        let byte = Type::wrap(call!(LLVMInt8TypeInContext(self.ty().context())));
        call!(LLVMSetPrologueData(self, byte.const_data(code)));
    }

    pub fn append_block(self, name: &str) -> Block<'c> {
        let context = self.ty().context();
        Block::wrap(call!(LLVMAppendBasicBlockInContext(context, self, UNNAMED))).named(name)
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "@{}", self.name())
    }
}
