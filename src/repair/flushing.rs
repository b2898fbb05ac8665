//! AArch32's NEON flushes subnormal `float`s to zero, and LLVM uses it as if it did not.
//!
//! An operation that is meant to be a NEON instruction has [hidden](hide) operands, so that the
//! optimizer neither folds it nor makes it a scalar one. Any other is done here lane by lane.

use super::{has_format, substitute};
use crate::{
    llvm::{BinaryOp, Builder, CastOp, FastMath, Function, Opcode, Value},
    target::FloatFormat,
};

const FENCE: &str = "llvm.arithmetic.fence";

/// The intrinsics that NEON has instructions for, also as constrained ones.
const FLUSHING: &[&str] = &[
    "fadd",
    "fsub",
    "fmul",
    "fcmp",
    "fcmps",
    "fma",
    "fmuladd",
    "ceil",
    "floor",
    "trunc",
    "rint",
    "round",
    "roundeven",
    "minnum",
    "maxnum",
    "minimum",
    "maximum",
];

/// What `hidden` does in the NEON tables: the optimizer can tell nothing of a fenced double's halves.
pub fn hide<'c>(builder: &Builder<'c>, vector: Value<'c>) -> Value<'c> {
    let doubles = builder.context().float(FloatFormat::Double).vector(vector.ty().bits() / 64);
    let fenced = builder.uniform_intrinsic(FENCE, &[builder.bitcast(vector, doubles)]);
    builder.bitcast(fenced, vector.ty())
}

/// Looks through what the optimizer may put between a fence and its user.
pub fn is_hidden(value: Value) -> bool {
    const MOST_STEPS: u32 = 5;
    fn search(value: Value, steps: u32) -> bool {
        match value.opcode() {
            Some(Opcode::Cast(CastOp::Bitcast) | Opcode::FNeg | Opcode::Phi | Opcode::Select) => {
                steps > 0 && value.operands().take(8).any(|operand| search(operand, steps - 1))
            }
            _ => value.intrinsic_name() == Some(FENCE),
        }
    }
    search(value, MOST_STEPS)
}

pub fn keep_subnormals<'c>(builder: &Builder<'c>, function: Function<'c>) {
    for operation in function.instructions().filter(would_flush).collect::<Vec<_>>() {
        builder.position_before(operation);
        let ty = operation.ty();
        let result = (0..ty.lanes()).fold(ty.poison(), |result, lane| {
            builder.insert_lane(result, in_lane(builder, operation, lane), lane)
        });
        substitute(operation, result);
    }
    let is_fence = |it: &Value| it.intrinsic_name() == Some(FENCE);
    // A fence may cost a copy, and the back end folds nothing but constants.
    for fence in function.instructions().filter(is_fence).collect::<Vec<_>>() {
        let operand = fence.operand(0);
        let is_compared_zero = || operand.is_zero() && fence.users().all(only_compares);
        if !operand.is_constant() || is_compared_zero() {
            substitute(fence, operand);
        }
    }
}

/// MVE's rows keep their arithmetic from the optimizer with intrinsics. The back end does better with
/// operators, which it lets take a number straight from a register, and it folds only their constants.
pub fn use_operators<'c>(builder: &Builder<'c>, function: Function<'c>) {
    for call in function.instructions().collect::<Vec<_>>() {
        let name = call.intrinsic_name().and_then(|name| name.strip_prefix("llvm.arm.mve."));
        let op = match name {
            Some("vadd") => Some(BinaryOp::FAdd),
            Some("vsub") => Some(BinaryOp::FSub),
            Some("vmul") => Some(BinaryOp::FMul),
            Some("fma") => None,
            _ => continue,
        };
        let operands: Vec<_> = call.arguments().collect();
        if !operands.iter().any(|operand| operand.is_constant()) {
            builder.position_before(call);
            builder.set_location(call.location());
            let result = match op {
                Some(op) => builder.binary(op, operands[0], operands[1]),
                None => builder.uniform_intrinsic("llvm.fma", &operands),
            };
            substitute(call, result.with_fast_math(call.fast_math()));
        }
    }
}

/// There are instructions that compare with zero, and such a comparison is not simplified.
fn only_compares(cast: Value) -> bool {
    cast.users().all(|user| {
        matches!(user.opcode(), Some(Opcode::Compare(_))) && !user.operands().all(hides_constant)
    })
}

fn hides_constant(value: Value) -> bool {
    let is_wrapper = value.opcode() == Some(Opcode::Cast(CastOp::Bitcast))
        || value.intrinsic_name() == Some(FENCE);
    value.is_constant() || is_wrapper && hides_constant(value.operand(0))
}

fn would_flush(operation: &Value) -> bool {
    let is_neon_operation = match operation.opcode() {
        Some(Opcode::Binary(op)) => matches!(op, BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul),
        Some(Opcode::Compare(_)) => true,
        _ => operation.intrinsic_name().is_some_and(|name| {
            let stem =
                name.trim_start_matches("llvm.").trim_start_matches("experimental.constrained.");
            FLUSHING.contains(&stem)
        }),
    };
    is_neon_operation
        && operation.ty().is_vector()
        && has_format(operation.operand(0).ty(), FloatFormat::Single)
        && !operation.fast_math().contains(FastMath::APPROXIMATE)
        && !operation.operands().any(is_hidden)
}

fn in_lane<'c>(builder: &Builder<'c>, operation: Value<'c>, lane: u32) -> Value<'c> {
    let part =
        |it: Value<'c>| if it.ty().is_vector() { builder.extract_lane(it, lane) } else { it };
    let operand = |index| part(operation.operand(index));
    let result = match (operation.opcode(), operation.intrinsic_name()) {
        (_, Some(name)) => {
            let arguments: Vec<_> = operation.arguments().map(part).collect();
            builder.intrinsic(name, &[arguments[0].ty()], operation.ty().scalar(), &arguments)
        }
        (Some(Opcode::Compare(test)), _) => builder.compare(test, operand(0), operand(1)),
        (Some(Opcode::Binary(op)), _) => builder.binary(op, operand(0), operand(1)),
        _ => unreachable!("`would_flush` admits no other"),
    };
    result.with_fast_math(operation.fast_math())
}
