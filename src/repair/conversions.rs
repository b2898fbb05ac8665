//! Conversions of the 16-bit formats go through `float`, where LLVM would round twice, give up, or
//! call a routine that libgcc lacks.

use super::{
    bfloat, has_format,
    rounding::{copy_sign, integer_to_double, round_to_odd},
    substitute,
};
use crate::{
    llvm::{BinaryOp, Builder, CastOp, Function, Opcode, Value},
    target::{FloatFormat, Target},
};

pub fn use_floats<'c>(builder: &Builder<'c>, function: Function<'c>, target: Target) {
    for instruction in function.instructions().collect::<Vec<_>>() {
        if matches!(instruction.opcode(), Some(Opcode::Cast(_) | Opcode::Call | Opcode::FNeg)) {
            builder.position_before(instruction);
            let around_fault =
                target.mishandles_native_half().then(|| around_half(builder, instruction));
            let result =
                around_fault.flatten().or_else(|| through_float(builder, instruction, target));
            if let Some(result) = result {
                substitute(instruction, result);
            }
        }
    }
}

/// Every integer that does not overflow a half is exact as a `float`, so nothing rounds twice.
fn around_half<'c>(builder: &Builder<'c>, old: Value<'c>) -> Option<Value<'c>> {
    let (ty, source) = (old.ty(), old.operand(0));
    let is_half = |value: Value| has_format(value.ty(), FloatFormat::Half);
    let is_long = |value: Value| value.ty().scalar().bits() > 32;
    let single = || ty.with_scalar(builder.context().float(FloatFormat::Single));
    Some(match old.opcode()? {
        Opcode::FNeg if is_half(old) && !ty.is_vector() => {
            let bits = builder.bitcast(source, bfloat::integers(builder, ty));
            builder.bitcast(builder.binary(BinaryOp::Xor, bits, bits.ty().const_int(i16::MIN)), ty)
        }
        Opcode::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp)) if is_half(old) && is_long(source) => {
            builder.cast(CastOp::FpTrunc, builder.cast(op, source, single()), ty)
        }
        Opcode::Cast(op @ (CastOp::FpToSi | CastOp::FpToUi)) if is_half(source) && is_long(old) => {
            builder.cast(op, builder.freeze(builder.cast(CastOp::FpExt, source, single())), ty)
        }
        _ => return None,
    })
}

fn is_widened_half(value: Value) -> bool {
    value.opcode() == Some(Opcode::Cast(CastOp::FpExt))
        && has_format(value.operand(0).ty(), FloatFormat::Half)
}

fn through_float<'c>(builder: &Builder<'c>, old: Value<'c>, target: Target) -> Option<Value<'c>> {
    let (ty, source) = (old.ty(), old.operand(0));
    let to_bfloat = has_format(ty, FloatFormat::BFloat);
    let to_half = has_format(ty, FloatFormat::Half);
    let lacks_rounding = to_bfloat || to_half && !target.narrows_double_to_half();
    let wide = match old.opcode()? {
        Opcode::Cast(CastOp::FpTrunc) if lacks_rounding && source.ty().scalar().bits() > 32 => {
            source
        }
        Opcode::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp)) if to_bfloat => {
            integer_to_double(builder, op, source)
        }
        Opcode::Cast(op @ (CastOp::FpExt | CastOp::FpToSi | CastOp::FpToUi))
            if has_format(source.ty(), FloatFormat::BFloat) =>
        {
            let bits = builder.bitcast(source, bfloat::integers(builder, source.ty()));
            return Some(builder.cast(op, bfloat::to_float(builder, bits), ty));
        }
        // AArch32's back end would take the sign straight from the half, and then fail.
        Opcode::Call
            if old.intrinsic_name() == Some("llvm.copysign") && is_widened_half(old.operand(1)) =>
        {
            return Some(copy_sign(builder, source, old.operand(1)));
        }
        Opcode::Call if lacks_rounding && old.intrinsic_name() == Some("llvm.fma") => {
            let double = ty.with_scalar(builder.context().float(FloatFormat::Double));
            let [a, b, c] =
                [0, 1, 2].map(|index| builder.cast(CastOp::FpExt, old.operand(index), double));
            builder.binary(BinaryOp::FAdd, builder.binary(BinaryOp::FMul, a, b), c)
        }
        _ => return None,
    };
    Some(builder.cast(CastOp::FpTrunc, round_to_odd(builder, wide), ty))
}
