//! Basic blocks and the edges between them.

use std::{fmt, iter};

use inkwell::llvm_sys::{core::*, prelude::*};

use super::{Builder, Function, UNNAMED, Value, call, handle};

handle!(Block(LLVMBasicBlockRef));

impl<'c> Block<'c> {
    pub(super) fn as_value(self) -> Value<'c> {
        Value::wrap(call!(LLVMBasicBlockAsValue(self)))
    }

    pub fn function(self) -> Function<'c> {
        Function::wrap(call!(LLVMGetBasicBlockParent(self)))
    }

    /// The block before this one in the function's order.
    pub fn previous(self) -> Option<Self> {
        Self::nullable(call!(LLVMGetPreviousBasicBlock(self)))
    }

    pub fn first(self) -> Option<Value<'c>> {
        Value::nullable(call!(LLVMGetFirstInstruction(self)))
    }

    pub fn last(self) -> Option<Value<'c>> {
        Value::nullable(call!(LLVMGetLastInstruction(self)))
    }

    pub fn terminator(self) -> Option<Value<'c>> {
        Value::nullable(call!(LLVMGetBasicBlockTerminator(self)))
    }

    /// The current instruction may be erased along the way, but not the next.
    pub fn instructions(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        iter::successors(self.first(), |instruction| instruction.next())
    }

    pub fn successors(self) -> impl Iterator<Item = Self> + use<'c> {
        self.terminator().into_iter().flat_map(|terminator| {
            // SAFETY: this is a terminator, which never loses a successor.
            unsafe {
                (0..LLVMGetNumSuccessors(terminator.0))
                    .map(move |index| Self::wrap(LLVMGetSuccessor(terminator.0, index)))
            }
        })
    }

    pub fn set_successor(self, index: u32, target: Self) {
        let terminator = self.terminator().expect("the block is finished");
        assert!((index as usize) < self.successors().count());
        // SAFETY: this is a terminator, and it has that many successors.
        unsafe { LLVMSetSuccessor(terminator.0, index, target.0) }
    }

    /// One item for each edge.
    pub fn predecessors(self) -> impl Iterator<Item = Self> + use<'c> {
        self.as_value().users().filter(|user| user.is_terminator()).map(Value::block)
    }

    /// The address that an indirect branch can jump to.
    pub fn address(self) -> Value<'c> {
        Value::wrap(call!(LLVMBlockAddress(self.function(), self)))
    }

    pub fn move_after(self, other: Self) {
        call!(LLVMMoveBasicBlockAfter(self, other))
    }

    /// Adds an empty block just before this one in the function's order.
    pub fn insert_before(self, name: &str) -> Self {
        let context = self.as_value().ty().context();
        Self::wrap(call!(LLVMInsertBasicBlockInContext(context, self, UNNAMED))).named(name)
    }

    pub(super) fn named(self, name: &str) -> Self {
        self.as_value().named(name);
        self
    }
}

impl<'c> Builder<'c> {
    /// Moves all that precedes `instruction` into a new block, which takes over the incoming
    /// edges and the name. The old block is renamed `rest`, and its successors' phis stay valid.
    ///
    /// The builder is left at the end of the new block, which the caller must terminate.
    pub fn split_before(&self, instruction: Value<'c>, rest: &str) -> Block<'c> {
        let tail = instruction.block();
        let name = tail.as_value().name();
        let head = tail.named(rest).insert_before(&name);
        let location = self.location();
        self.set_location(None);

        // LLVM would redirect the phis of the successors too, if it could see them.
        let terminator = tail.terminator().expect("only a finished block is split");
        let earlier: Vec<_> = tail.instructions().take_while(|&each| each != instruction).collect();
        // SAFETY: the terminator is in a block, and has none only until it is inserted again.
        unsafe {
            LLVMInstructionRemoveFromParent(terminator.0);
            tail.as_value().replace_all_uses_with(head.as_value());
            self.position_at_end(tail);
            self.insert(terminator);
        }

        self.position_at_end(head);
        for moved in earlier {
            self.move_here(moved);
        }
        self.set_location(location);
        head
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "%{}", self.as_value().name())
    }
}
