//! Inspecting and editing instructions. A query on the wrong kind of value answers "none".

use inkwell::llvm_sys::{LLVMOpcode, core::*};

use super::{
    BinaryOp, Block, CastOp, FastMath, FloatPredicate, Function, IntPredicate, Predicate, Type,
    Value, call,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Binary(BinaryOp),
    Cast(CastOp),
    Compare(Predicate),
    FNeg,
    Freeze,
    Select,
    Phi,
    Call,
    Alloca,
    /// Operand 0 is the address.
    Load,
    /// Operand 0 is the value, and operand 1 the address.
    Store,
    Gep,
    ExtractElement,
    InsertElement,
    Shuffle,
    ExtractValue,
    InsertValue,
    Return,
    Branch,
    LandingPad,
    /// Any other instruction; it may touch memory.
    Other,
}

impl<'c> Value<'c> {
    pub fn is_instruction(self) -> bool {
        self.is(LLVMIsAInstruction)
    }

    pub fn is_terminator(self) -> bool {
        self.is(LLVMIsATerminatorInst)
    }

    /// Whether this is a `br` or a `switch`.
    pub fn is_direct_jump(self) -> bool {
        self.is(LLVMIsABranchInst) || self.is(LLVMIsASwitchInst)
    }

    pub fn opcode(self) -> Option<Opcode> {
        use LLVMOpcode::*;
        if !self.is_instruction() {
            return None;
        }
        Some(match call!(LLVMGetInstructionOpcode(self)) {
            LLVMICmp => {
                Opcode::Compare(IntPredicate::from_raw(call!(LLVMGetICmpPredicate(self)))?.into())
            }
            LLVMFCmp => {
                Opcode::Compare(FloatPredicate::from_raw(call!(LLVMGetFCmpPredicate(self)))?.into())
            }
            LLVMFNeg => Opcode::FNeg,
            LLVMFreeze => Opcode::Freeze,
            LLVMSelect => Opcode::Select,
            LLVMPHI => Opcode::Phi,
            LLVMCall => Opcode::Call,
            LLVMAlloca => Opcode::Alloca,
            LLVMLoad => Opcode::Load,
            LLVMStore => Opcode::Store,
            LLVMGetElementPtr => Opcode::Gep,
            LLVMExtractElement => Opcode::ExtractElement,
            LLVMInsertElement => Opcode::InsertElement,
            LLVMShuffleVector => Opcode::Shuffle,
            LLVMExtractValue => Opcode::ExtractValue,
            LLVMInsertValue => Opcode::InsertValue,
            LLVMRet => Opcode::Return,
            LLVMBr => Opcode::Branch,
            LLVMLandingPad => Opcode::LandingPad,
            other => (BinaryOp::from_raw(other).map(Opcode::Binary))
                .or_else(|| CastOp::from_raw(other).map(Opcode::Cast))
                .unwrap_or(Opcode::Other),
        })
    }

    /// The block that holds this instruction.
    pub fn block(self) -> Block<'c> {
        assert!(self.is_instruction());
        // SAFETY: this is an instruction.
        Block::wrap(unsafe { LLVMGetInstructionParent(self.0) })
    }

    pub fn next(self) -> Option<Self> {
        assert!(self.is_instruction());
        // SAFETY: this is an instruction, and each is in a block.
        Self::nullable(unsafe { LLVMGetNextInstruction(self.0) })
    }

    /// The function that this instruction calls directly.
    pub fn callee(self) -> Option<Function<'c>> {
        let is_call = self.is(LLVMIsACallInst);
        // SAFETY: this is a call.
        is_call.then(|| Self::wrap(unsafe { LLVMGetCalledValue(self.0) }))?.as_function()
    }

    pub fn arguments(self) -> impl ExactSizeIterator<Item = Self> + use<'c> {
        let is_call = self.is(LLVMIsACallInst);
        // SAFETY: this is a call.
        let count = if is_call { unsafe { LLVMGetNumArgOperands(self.0) } } else { 0 };
        self.operands().take(count as usize)
    }

    /// A shuffle's source lanes, with -1 for poison.
    pub fn shuffle_mask(self) -> Vec<i32> {
        assert!(self.is(LLVMIsAShuffleVectorInst));
        // SAFETY: this is a shuffle, and the lanes are its mask's.
        unsafe {
            (0..LLVMGetNumMaskElements(self.0)).map(|lane| LLVMGetMaskValue(self.0, lane)).collect()
        }
    }

    /// The type that an `alloca` reserves, or that a `getelementptr` steps through.
    pub fn element_type(self) -> Option<Type<'c>> {
        match self.opcode()? {
            // SAFETY: this is an `alloca`.
            Opcode::Alloca => Some(Type::wrap(unsafe { LLVMGetAllocatedType(self.0) })),
            // SAFETY: this is a `getelementptr`.
            Opcode::Gep => Some(Type::wrap(unsafe { LLVMGetGEPSourceElementType(self.0) })),
            _ => None,
        }
    }

    /// The pointer from which `getelementptr` instructions lead to this one.
    pub fn base_pointer(mut self) -> Self {
        while self.opcode() == Some(Opcode::Gep) {
            self = self.operand(0);
        }
        self
    }

    /// A phi's values, each with the block it comes from.
    pub fn incoming(self) -> impl ExactSizeIterator<Item = (Self, Block<'c>)> + use<'c> {
        assert!(self.is(LLVMIsAPHINode));
        self.operands().enumerate().map(move |(index, value)| {
            // SAFETY: this is a phi, which has a block for each operand.
            (value, Block::wrap(unsafe { LLVMGetIncomingBlock(self.0, index as u32) }))
        })
    }

    pub fn add_incoming(self, mut value: Self, mut from: Block<'c>) {
        assert!(self.is(LLVMIsAPHINode));
        // SAFETY: this is a phi, and each pointer is to one item.
        unsafe { LLVMAddIncoming(self.0, &mut value.0, &mut from.0, 1) }
    }

    pub fn add_case(self, value: Self, target: Block<'c>) {
        assert!(self.is(LLVMIsASwitchInst) && value.is(LLVMIsAConstantInt));
        // SAFETY: this is a switch, and the value is a constant integer.
        unsafe { LLVMAddCase(self.0, value.0, target.0) }
    }

    pub fn add_destination(self, target: Block<'c>) {
        assert!(self.is(LLVMIsAIndirectBrInst));
        // SAFETY: this is an indirect branch.
        unsafe { LLVMAddDestination(self.0, target.0) }
    }

    fn takes_fast_math(self) -> bool {
        self.is_instruction() && call!(LLVMCanValueUseFastMathFlags(self)) != 0
    }

    pub fn fast_math(self) -> FastMath {
        // SAFETY: this instruction has such flags.
        let bits = if self.takes_fast_math() { unsafe { LLVMGetFastMathFlags(self.0) } } else { 0 };
        FastMath::from_bits_truncate(bits)
    }

    /// Adds `flags`, if this is a floating-point instruction.
    pub fn with_fast_math(self, flags: FastMath) -> Self {
        if !flags.is_empty() && self.takes_fast_math() {
            // SAFETY: this instruction has such flags.
            unsafe { LLVMSetFastMathFlags(self.0, (self.fast_math() | flags).bits()) }
        }
        self
    }

    fn can_wrap(self) -> bool {
        use BinaryOp::{Add, Mul, Shl, Sub};
        matches!(self.opcode(), Some(Opcode::Binary(Add | Sub | Mul | Shl)))
    }

    /// Promises no signed overflow, if this instruction could overflow.
    pub fn nsw(self) -> Self {
        if self.can_wrap() {
            // SAFETY: this instruction has such a flag.
            unsafe { LLVMSetNSW(self.0, 1) }
        }
        self
    }

    /// Promises no unsigned overflow, if this instruction could overflow.
    pub fn nuw(self) -> Self {
        if self.can_wrap() {
            // SAFETY: this instruction has such a flag.
            unsafe { LLVMSetNUW(self.0, 1) }
        }
        self
    }

    /// Promises no remainder, if this is a signed division.
    pub fn exact(self) -> Self {
        if self.opcode() == Some(Opcode::Binary(BinaryOp::SDiv)) {
            // SAFETY: a division has such a flag.
            unsafe { LLVMSetExact(self.0, 1) }
        }
        self
    }
}
