//! Conversions between floats and integers of 65 to 128 bits, for which a 32-bit libgcc has no
//! routines. They become conversions of 64 bits.

use super::substitute;
use crate::{
    llvm::{
        BinaryOp, Builder, CastOp, FloatPredicate, Function, IntPredicate, Opcode, Type, TypeKind,
        Value,
    },
    target::FloatFormat,
};

const HALF_BITS: u32 = 64;

pub fn is_long(ty: Type) -> bool {
    matches!(ty.scalar().kind(), TypeKind::Int(65..=128))
}

pub fn convert_inline<'c>(builder: &Builder<'c>, function: Function<'c>) {
    for old in function.instructions().collect::<Vec<_>>() {
        let Some(Opcode::Cast(op)) = old.opcode() else { continue };
        let (source, ty) = (old.operand(0), old.ty());
        builder.position_before(old);
        let new = match op {
            CastOp::UiToFp if is_long(source.ty()) => to_float(builder, source, ty),
            CastOp::SiToFp if is_long(source.ty()) => {
                let is_negative = builder.compare(IntPredicate::Slt, source, source.ty().zero());
                let signed = |value| builder.select(is_negative, builder.negate(value), value);
                signed(to_float(builder, signed(source), ty))
            }
            CastOp::FpToSi | CastOp::FpToUi if is_long(ty) => to_integer(builder, source, ty),
            _ => continue,
        };
        substitute(old, new);
    }
}

/// Converts the top 64 bits, with the lowest set if any below it is, and scales the result.
fn to_float<'c>(builder: &Builder<'c>, magnitude: Value<'c>, to: Type<'c>) -> Value<'c> {
    const EXPONENT_BIAS: u32 = 127;
    const FRACTION_BITS: u32 = 23;
    let (context, long) = (builder.context(), magnitude.ty());
    let [word, half] = [32, HALF_BITS].map(|bits| to.with_scalar(context.int(bits)));
    let single = to.with_scalar(context.float(FloatFormat::Single));
    let high = builder.binary(BinaryOp::LShr, magnitude, long.const_int(HALF_BITS));
    let zeros = builder.intrinsic("llvm.ctlz", &[long], long, &[high, context.const_bool(false)]);
    let shift = builder.binary(BinaryOp::Sub, long.const_int(long.scalar().bits()), zeros);
    let top = builder.binary(BinaryOp::LShr, magnitude, shift);
    let is_inexact =
        builder.compare(IntPredicate::Ne, builder.binary(BinaryOp::Shl, top, shift), magnitude);
    let [top, sticky] = [top, is_inexact].map(|it| builder.resize(it, half, false));

    // Every integer that does not overflow a half is exact as a `float`.
    let float = if to.scalar().bits() < 32 { single } else { to };
    let exponent = builder.binary(
        BinaryOp::Add,
        builder.resize(shift, word, false),
        word.const_int(EXPONENT_BIAS),
    );
    let scale = builder
        .bitcast(builder.binary(BinaryOp::Shl, exponent, word.const_int(FRACTION_BITS)), single);
    let rounded = builder.cast(CastOp::UiToFp, builder.binary(BinaryOp::Or, top, sticky), float);
    let scaled = builder.binary(BinaryOp::FMul, rounded, builder.cast(CastOp::FpExt, scale, float));
    builder.cast(CastOp::FpTrunc, scaled, to)
}

/// Each step is exact in a `double`.
fn to_integer<'c>(builder: &Builder<'c>, number: Value<'c>, to: Type<'c>) -> Value<'c> {
    let context = builder.context();
    let [half, double] =
        [context.int(HALF_BITS), context.float(FloatFormat::Double)].map(|it| to.with_scalar(it));
    let number = builder.cast(CastOp::FpExt, number, double);
    let magnitude = builder.uniform_intrinsic("llvm.fabs", &[number]);
    let scaled = |value, power: i32| {
        builder.binary(BinaryOp::FMul, value, double.const_float(2_f64.powi(power)))
    };
    let high = builder.cast(CastOp::FpToUi, scaled(magnitude, -HALF_BITS.cast_signed()), half);
    let taken = scaled(builder.cast(CastOp::UiToFp, high, double), HALF_BITS.cast_signed());
    let low = builder.cast(CastOp::FpToUi, builder.binary(BinaryOp::FSub, magnitude, taken), half);
    let [high, low] = [high, low].map(|it| builder.resize(it, to, false));
    let whole = builder.binary(
        BinaryOp::Or,
        builder.binary(BinaryOp::Shl, high, to.const_int(HALF_BITS)),
        low,
    );
    let is_negative = builder.compare(FloatPredicate::Olt, number, double.zero());
    builder.select(is_negative, builder.negate(whole), whole)
}
