//! Building instructions. Operations on constants fold, so a result need not be an instruction.

use std::cell::Cell;

use inkwell::llvm_sys::{LLVMInlineAsmDialect, core::*, prelude::*};

use super::{
    Argument, BinaryOp, Block, CastOp, Context, FastMath, Function, Location, Predicate, Type,
    UNNAMED, Value, c_string, call, context::ContextRef, handle,
};

handle!(Bundle(LLVMOperandBundleRef));

pub struct Builder<'c> {
    owner: inkwell::builder::Builder<'c>,
    context: &'c Context,
    fast_math: Cell<FastMath>,
    /// The instruction that new ones go before, if not at the end of the block.
    next: Cell<LLVMValueRef>,
}

/// A builder may not build once the instruction that it stands before has left its block.
impl Argument<LLVMBuilderRef> for &Builder<'_> {
    fn raw(self) -> LLVMBuilderRef {
        let (block, next) = (self.block(), Value::nullable(self.next.get()));
        assert!(next.is_none_or(|next| next.block() == block), "the position has moved");
        self.owner.as_mut_ptr()
    }
}

/// For the calls that build nothing.
impl Argument<LLVMBuilderRef> for &inkwell::builder::Builder<'_> {
    fn raw(self) -> LLVMBuilderRef {
        self.as_mut_ptr()
    }
}

impl<'c> Builder<'c> {
    /// Until it is given a position, it is only good for folding constants.
    pub fn new(context: &'c Context) -> Self {
        let owner = context.owner.create_builder();
        call!(LLVMPositionBuilderAtEnd(
            &owner,
            ContextRef::wrap(context.raw()).graveyard().entry()
        ));
        Self { owner, context, fast_math: Cell::default(), next: Cell::default() }
    }

    pub fn context(&self) -> &'c Context {
        self.context
    }

    pub fn position_at_end(&self, block: Block<'c>) {
        self.next.take();
        call!(LLVMPositionBuilderAtEnd(&self.owner, block))
    }

    /// Also adopts the instruction's source location.
    pub fn position_before(&self, instruction: Value<'c>) {
        assert!(instruction.is_instruction());
        self.next.set(instruction.0);
        // SAFETY: this is an instruction, and each is in a block.
        unsafe { LLVMPositionBuilderBefore(self.owner.as_mut_ptr(), instruction.0) }
    }

    pub fn block(&self) -> Block<'c> {
        Block::wrap(call!(LLVMGetInsertBlock(&self.owner)))
    }

    pub fn function(&self) -> Function<'c> {
        self.block().function()
    }

    pub fn location(&self) -> Option<Location<'c>> {
        Location::nullable(call!(LLVMGetCurrentDebugLocation2(&self.owner)))
    }

    pub fn set_location(&self, location: Option<Location<'c>>) {
        call!(LLVMSetCurrentDebugLocation2(&self.owner, location))
    }

    /// Sets the flags of the floating-point instructions to come, and returns the previous ones.
    pub fn set_fast_math(&self, flags: FastMath) -> FastMath {
        self.fast_math.replace(flags)
    }

    fn flagged(&self, value: LLVMValueRef) -> Value<'c> {
        Value::wrap(value).with_fast_math(self.fast_math.get())
    }

    /// # Safety
    /// `detached` is an instruction that is in no block.
    pub(super) unsafe fn insert(&self, detached: Value<'c>) {
        let name = c_string(&detached.name());
        // SAFETY: the caller's promise.
        unsafe { LLVMInsertIntoBuilderWithName(self.raw(), detached.0, name.as_ptr()) }
    }

    /// The copy has the same operands and metadata.
    pub fn copy(&self, instruction: Value<'c>) -> Value<'c> {
        assert!(instruction.is_instruction());
        let copy = Value::wrap(call!(LLVMInstructionClone(instruction)));
        // SAFETY: a new copy is in no block.
        unsafe { self.insert(copy) };
        copy
    }

    pub fn move_here(&self, instruction: Value<'c>) {
        assert!(instruction.is_instruction() && instruction.0 != self.next.get());
        // SAFETY: every instruction is in a block, and this one has none only between the two calls.
        unsafe {
            LLVMInstructionRemoveFromParent(instruction.0);
            self.insert(instruction);
        }
    }

    pub fn binary(&self, op: BinaryOp, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert_eq!(left.ty(), right.ty());
        self.flagged(call!(LLVMBuildBinOp(self, op.raw(), left, right, UNNAMED)))
    }

    /// `fneg`, or a subtraction from zero.
    pub fn negate(&self, value: Value<'c>) -> Value<'c> {
        let build = if value.ty().is_float() { LLVMBuildFNeg } else { LLVMBuildNeg };
        self.flagged(call!(build(self, value, UNNAMED)))
    }

    pub fn not(&self, value: Value<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildNot(self, value, UNNAMED)))
    }

    pub fn freeze(&self, value: Value<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildFreeze(self, value, UNNAMED)))
    }

    /// A cast to the value's own type does nothing.
    pub fn cast(&self, op: CastOp, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to {
            return value;
        }
        self.flagged(call!(LLVMBuildCast(self, op.raw(), value, to, UNNAMED)))
    }

    pub fn bitcast(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        self.cast(CastOp::Bitcast, value, to)
    }

    /// Truncates or extends integers, as the widths require.
    pub fn resize(&self, value: Value<'c>, to: Type<'c>, signed: bool) -> Value<'c> {
        Value::wrap(call!(LLVMBuildIntCast2(self, value, to, signed, UNNAMED)))
    }

    pub fn compare(
        &self,
        how: impl Into<Predicate>,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        assert_eq!(left.ty(), right.ty());
        self.flagged(match how.into() {
            Predicate::Int(how) => call!(LLVMBuildICmp(self, how.raw(), left, right, UNNAMED)),
            Predicate::Float(how) => call!(LLVMBuildFCmp(self, how.raw(), left, right, UNNAMED)),
        })
    }

    pub fn select(&self, condition: Value<'c>, then: Value<'c>, otherwise: Value<'c>) -> Value<'c> {
        self.flagged(call!(LLVMBuildSelect(self, condition, then, otherwise, UNNAMED)))
    }

    pub fn extract_element(&self, vector: Value<'c>, index: Value<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildExtractElement(self, vector, index, UNNAMED)))
    }

    pub fn insert_element(
        &self,
        vector: Value<'c>,
        element: Value<'c>,
        index: Value<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildInsertElement(self, vector, element, index, UNNAMED)))
    }

    pub fn extract_lane(&self, vector: Value<'c>, lane: u32) -> Value<'c> {
        self.extract_element(vector, self.context.const_i64(lane))
    }

    pub fn insert_lane(&self, vector: Value<'c>, element: Value<'c>, lane: u32) -> Value<'c> {
        self.insert_element(vector, element, self.context.const_i64(lane))
    }

    /// A negative lane in `mask` gives poison. For scalable vectors, all its lanes must be 0.
    pub fn shuffle(&self, first: Value<'c>, second: Value<'c>, mask: &[i32]) -> Value<'c> {
        let index = self.context.int(32);
        let lane = |&lane: &i32| if lane < 0 { index.poison() } else { index.const_int(lane) };
        let mask = if first.ty().is_scalable() {
            assert!(mask.iter().all(|&lane| lane == 0));
            index.scalable_vector(mask.len() as u32).zero()
        } else {
            Value::const_vector(&mask.iter().map(lane).collect::<Vec<_>>())
        };
        Value::wrap(call!(LLVMBuildShuffleVector(self, first, second, mask, UNNAMED)))
    }

    /// A shuffle of one vector.
    pub fn permute(&self, vector: Value<'c>, mask: &[i32]) -> Value<'c> {
        self.shuffle(vector, vector.ty().poison(), mask)
    }

    pub fn splat(&self, scalar: Value<'c>, lanes: u32) -> Value<'c> {
        self.splat_to(scalar, scalar.ty().vector(lanes))
    }

    /// `scalar` in every lane of `vector`, which may be scalable.
    pub fn splat_to(&self, scalar: Value<'c>, vector: Type<'c>) -> Value<'c> {
        let seed = self.insert_lane(vector.poison(), scalar, 0);
        self.permute(seed, &vec![0; vector.lanes() as usize])
    }

    pub fn extract_value(&self, aggregate: Value<'c>, index: u32) -> Value<'c> {
        Value::wrap(call!(LLVMBuildExtractValue(self, aggregate, index, UNNAMED)))
    }

    pub fn insert_value(&self, aggregate: Value<'c>, field: Value<'c>, index: u32) -> Value<'c> {
        Value::wrap(call!(LLVMBuildInsertValue(self, aggregate, field, index, UNNAMED)))
    }

    /// More edges may be added later, with [`Value::add_incoming`].
    pub fn phi(&self, ty: Type<'c>, incoming: &[(Value<'c>, Block<'c>)]) -> Value<'c> {
        let phi = self.flagged(call!(LLVMBuildPhi(self, ty, UNNAMED)));
        for &(value, from) in incoming {
            phi.add_incoming(value, from);
        }
        phi
    }

    pub fn call_indirect(
        &self,
        ty: Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        self.flagged(call!(LLVMBuildCall2(self, ty, callee, [arguments], UNNAMED)))
    }

    /// Calls inline assembly that either goes on to `next` or jumps to one of `targets`.
    pub fn call_branch(
        &self,
        ty: Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
        next: Block<'c>,
        targets: &[Block<'c>],
    ) -> Value<'c> {
        let bundles: [Bundle; 0] = [];
        Value::wrap(call!(LLVMBuildCallBr(
            self,
            ty,
            callee,
            next,
            [targets],
            [arguments],
            [bundles],
            UNNAMED
        )))
    }

    /// A call that goes on to `next`, or unwinds to `landing`.
    pub fn invoke(
        &self,
        ty: Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
        next: Block<'c>,
        landing: Block<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildInvoke2(self, ty, callee, [arguments], next, landing, UNNAMED)))
    }

    /// Opens a block that every exception lands in. Also gives the function its `personality`.
    pub fn cleanup_pad(&self, ty: Type<'c>, personality: Value<'c>) -> Value<'c> {
        assert!(personality.as_function().is_some());
        let pad = Value::wrap(call!(LLVMBuildLandingPad(self, ty, personality, 0, UNNAMED)));
        // SAFETY: this is a landing pad.
        unsafe { LLVMSetCleanup(pad.0, 1) };
        pad
    }

    pub fn resume(&self, exception: Value<'c>) {
        call!(LLVMBuildResume(self, exception));
    }

    pub fn branch(&self, target: Block<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildBr(self, target)))
    }

    pub fn branch_if(
        &self,
        condition: Value<'c>,
        then: Block<'c>,
        otherwise: Block<'c>,
    ) -> Value<'c> {
        Value::wrap(call!(LLVMBuildCondBr(self, condition, then, otherwise)))
    }

    /// The cases are added with [`Value::add_case`].
    pub fn switch(&self, value: Value<'c>, default: Block<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildSwitch(self, value, default, 0)))
    }

    /// The possible targets are added with [`Value::add_destination`].
    pub fn branch_indirect(&self, address: Value<'c>) -> Value<'c> {
        Value::wrap(call!(LLVMBuildIndirectBr(self, address, 0)))
    }

    pub fn ret(&self, value: Option<Value<'c>>) -> Value<'c> {
        Value::wrap(match value {
            Some(value) => call!(LLVMBuildRet(self, value)),
            None => call!(LLVMBuildRetVoid(self)),
        })
    }

    pub fn unreachable(&self) {
        call!(LLVMBuildUnreachable(self));
    }
}

impl<'c> Type<'c> {
    /// Inline assembly of this function type, to be called like a function.
    pub fn inline_assembly(self, text: &[u8], constraints: &str, has_effects: bool) -> Value<'c> {
        let (aligns_stack, can_throw) = (false, false);
        Value::wrap(call!(LLVMGetInlineAsm(
            self,
            [text],
            [constraints],
            has_effects,
            aligns_stack,
            LLVMInlineAsmDialect::LLVMInlineAsmDialectATT,
            can_throw
        )))
    }
}
