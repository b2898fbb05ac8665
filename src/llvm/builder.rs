//! Building instructions. Operations on constants fold, so a result need not be an instruction.

use std::{cell::Cell, ptr};

use inkwell::llvm_sys::{LLVMInlineAsmDialect, core::*, prelude::*};

use super::{
    BinaryOp, Block, CastOp, Context, FastMath, Function, Location, Predicate, Type, UNNAMED,
    Value, array, c_string, count,
};

pub struct Builder<'c> {
    owner: inkwell::builder::Builder<'c>,
    context: &'c Context,
    fast_math: Cell<FastMath>,
}

impl<'c> Builder<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self { owner: context.owner.create_builder(), context, fast_math: Cell::default() }
    }

    pub(super) fn raw(&self) -> LLVMBuilderRef {
        self.owner.as_mut_ptr()
    }

    pub fn context(&self) -> &'c Context {
        self.context
    }

    pub fn position_at_end(&self, block: Block<'c>) {
        unsafe { LLVMPositionBuilderAtEnd(self.raw(), block.0) }
    }

    /// Also adopts the instruction's source location.
    pub fn position_before(&self, instruction: Value<'c>) {
        assert!(instruction.is_instruction());
        unsafe { LLVMPositionBuilderBefore(self.raw(), instruction.0) }
    }

    pub fn block(&self) -> Block<'c> {
        Block::wrap(unsafe { LLVMGetInsertBlock(self.raw()) })
    }

    pub fn function(&self) -> Function<'c> {
        self.block().function()
    }

    pub fn location(&self) -> Option<Location<'c>> {
        Location::nullable(unsafe { LLVMGetCurrentDebugLocation2(self.raw()) })
    }

    pub fn set_location(&self, location: Option<Location<'c>>) {
        unsafe {
            LLVMSetCurrentDebugLocation2(self.raw(), location.map_or(ptr::null_mut(), |l| l.0))
        }
    }

    /// Sets the flags of the floating-point instructions to come, and returns the previous ones.
    pub fn set_fast_math(&self, flags: FastMath) -> FastMath {
        self.fast_math.replace(flags)
    }

    fn flagged(&self, value: LLVMValueRef) -> Value<'c> {
        Value::wrap(value).with_fast_math(self.fast_math.get())
    }

    pub(super) fn insert(&self, detached: Value<'c>) {
        let name = c_string(detached.name());
        unsafe { LLVMInsertIntoBuilderWithName(self.raw(), detached.0, name.as_ptr()) }
    }

    pub fn move_here(&self, instruction: Value<'c>) {
        assert!(instruction.is_instruction());
        unsafe { LLVMInstructionRemoveFromParent(instruction.0) };
        self.insert(instruction);
    }

    pub fn binary(&self, op: BinaryOp, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        debug_assert_eq!(left.ty(), right.ty());
        self.flagged(unsafe { LLVMBuildBinOp(self.raw(), op.raw(), left.0, right.0, UNNAMED) })
    }

    /// `fneg`, or a subtraction from zero.
    pub fn negate(&self, value: Value<'c>) -> Value<'c> {
        let build = if value.ty().is_float() { LLVMBuildFNeg } else { LLVMBuildNeg };
        self.flagged(unsafe { build(self.raw(), value.0, UNNAMED) })
    }

    pub fn not(&self, value: Value<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildNot(self.raw(), value.0, UNNAMED) })
    }

    pub fn freeze(&self, value: Value<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildFreeze(self.raw(), value.0, UNNAMED) })
    }

    /// A cast to the value's own type does nothing.
    pub fn cast(&self, op: CastOp, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to {
            return value;
        }
        self.flagged(unsafe { LLVMBuildCast(self.raw(), op.raw(), value.0, to.0, UNNAMED) })
    }

    pub fn bitcast(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        self.cast(CastOp::Bitcast, value, to)
    }

    /// Truncates or extends integers, as the widths require.
    pub fn resize(&self, value: Value<'c>, to: Type<'c>, signed: bool) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildIntCast2(self.raw(), value.0, to.0, signed.into(), UNNAMED) })
    }

    pub fn compare(
        &self,
        how: impl Into<Predicate>,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        debug_assert_eq!(left.ty(), right.ty());
        let (builder, left, right) = (self.raw(), left.0, right.0);
        self.flagged(match how.into() {
            Predicate::Int(how) => unsafe {
                LLVMBuildICmp(builder, how.raw(), left, right, UNNAMED)
            },
            Predicate::Float(how) => unsafe {
                LLVMBuildFCmp(builder, how.raw(), left, right, UNNAMED)
            },
        })
    }

    pub fn select(&self, condition: Value<'c>, then: Value<'c>, otherwise: Value<'c>) -> Value<'c> {
        self.flagged(unsafe {
            LLVMBuildSelect(self.raw(), condition.0, then.0, otherwise.0, UNNAMED)
        })
    }

    pub fn extract_element(&self, vector: Value<'c>, index: Value<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildExtractElement(self.raw(), vector.0, index.0, UNNAMED) })
    }

    pub fn insert_element(
        &self,
        vector: Value<'c>,
        element: Value<'c>,
        index: Value<'c>,
    ) -> Value<'c> {
        Value::wrap(unsafe {
            LLVMBuildInsertElement(self.raw(), vector.0, element.0, index.0, UNNAMED)
        })
    }

    pub fn extract_lane(&self, vector: Value<'c>, lane: u32) -> Value<'c> {
        self.extract_element(vector, self.context.const_i64(lane))
    }

    pub fn insert_lane(&self, vector: Value<'c>, element: Value<'c>, lane: u32) -> Value<'c> {
        self.insert_element(vector, element, self.context.const_i64(lane))
    }

    /// A negative lane in `mask` gives poison.
    pub fn shuffle(&self, first: Value<'c>, second: Value<'c>, mask: &[i32]) -> Value<'c> {
        let index = self.context.int(32);
        let lane = |&lane: &i32| if lane < 0 { index.poison() } else { index.const_int(lane) };
        let mask = Value::const_vector(&mask.iter().map(lane).collect::<Vec<_>>());
        Value::wrap(unsafe {
            LLVMBuildShuffleVector(self.raw(), first.0, second.0, mask.0, UNNAMED)
        })
    }

    /// A shuffle of one vector.
    pub fn permute(&self, vector: Value<'c>, mask: &[i32]) -> Value<'c> {
        self.shuffle(vector, vector.ty().poison(), mask)
    }

    pub fn splat(&self, scalar: Value<'c>, lanes: u32) -> Value<'c> {
        let seed = self.insert_lane(scalar.ty().vector(lanes).poison(), scalar, 0);
        self.permute(seed, &vec![0; lanes as usize])
    }

    pub fn extract_value(&self, aggregate: Value<'c>, index: u32) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildExtractValue(self.raw(), aggregate.0, index, UNNAMED) })
    }

    pub fn insert_value(&self, aggregate: Value<'c>, field: Value<'c>, index: u32) -> Value<'c> {
        Value::wrap(unsafe {
            LLVMBuildInsertValue(self.raw(), aggregate.0, field.0, index, UNNAMED)
        })
    }

    /// More edges may be added later, with [`Value::add_incoming`].
    pub fn phi(&self, ty: Type<'c>, incoming: &[(Value<'c>, Block<'c>)]) -> Value<'c> {
        let phi = self.flagged(unsafe { LLVMBuildPhi(self.raw(), ty.0, UNNAMED) });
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
        let (start, length) = (array(arguments), count(arguments));
        self.flagged(unsafe { LLVMBuildCall2(self.raw(), ty.0, callee.0, start, length, UNNAMED) })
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
        Value::wrap(unsafe {
            LLVMBuildCallBr(
                self.raw(),
                ty.0,
                callee.0,
                next.0,
                array(targets),
                count(targets),
                array(arguments),
                count(arguments),
                ptr::null_mut(),
                0,
                UNNAMED,
            )
        })
    }

    pub fn branch(&self, target: Block<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildBr(self.raw(), target.0) })
    }

    pub fn branch_if(
        &self,
        condition: Value<'c>,
        then: Block<'c>,
        otherwise: Block<'c>,
    ) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildCondBr(self.raw(), condition.0, then.0, otherwise.0) })
    }

    /// The cases are added with [`Value::add_case`].
    pub fn switch(&self, value: Value<'c>, default: Block<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildSwitch(self.raw(), value.0, default.0, 0) })
    }

    /// The possible targets are added with [`Value::add_destination`].
    pub fn branch_indirect(&self, address: Value<'c>) -> Value<'c> {
        Value::wrap(unsafe { LLVMBuildIndirectBr(self.raw(), address.0, 0) })
    }

    pub fn ret(&self, value: Option<Value<'c>>) -> Value<'c> {
        Value::wrap(match value {
            Some(value) => unsafe { LLVMBuildRet(self.raw(), value.0) },
            None => unsafe { LLVMBuildRetVoid(self.raw()) },
        })
    }

    pub fn unreachable(&self) {
        unsafe { LLVMBuildUnreachable(self.raw()) };
    }
}

impl<'c> Type<'c> {
    /// Inline assembly of this function type, to be called like a function.
    pub fn inline_assembly(self, text: &[u8], constraints: &str, has_effects: bool) -> Value<'c> {
        let (aligns_stack, can_throw) = (false, false);
        Value::wrap(unsafe {
            LLVMGetInlineAsm(
                self.0,
                text.as_ptr().cast(),
                text.len(),
                constraints.as_ptr().cast(),
                constraints.len(),
                has_effects.into(),
                aligns_stack.into(),
                LLVMInlineAsmDialect::LLVMInlineAsmDialectATT,
                can_throw.into(),
            )
        })
    }
}
