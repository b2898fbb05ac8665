//! Conversions to the 16-bit formats that round once, and need no library routine.

use crate::{
    llvm::{BinaryOp, Builder, CastOp, FloatPredicate, IntPredicate, Value},
    target::FloatFormat,
};

/// The `float` next to `value` towards zero, with its lowest bit set if anything was lost.
/// Rounding that further gives what rounding `value` itself would.
pub fn round_to_odd<'c>(builder: &Builder<'c>, value: Value<'c>) -> Value<'c> {
    let (context, ty) = (builder.context(), value.ty());
    let (word, single) = (context.int(32), context.float(FloatFormat::Single));
    let (word, single) = (ty.with_scalar(word), ty.with_scalar(single));
    let nearest = builder.cast(CastOp::FpTrunc, value, single);
    let [rounded, exact] = [builder.cast(CastOp::FpExt, nearest, ty), value]
        .map(|number| builder.uniform_intrinsic("llvm.fabs", &[number]));
    let [has_grown, is_inexact] = [FloatPredicate::Ogt, FloatPredicate::One].map(|predicate| {
        builder.cast(CastOp::ZExt, builder.compare(predicate, rounded, exact), word)
    });
    let truncated = builder.binary(BinaryOp::Sub, builder.bitcast(nearest, word), has_grown);
    builder.bitcast(builder.binary(BinaryOp::Or, truncated, is_inexact), single)
}

/// An integer as a `double` that rounds to 16 bits as the integer would. `convert` is the cast.
pub fn integer_to_double<'c>(
    builder: &Builder<'c>,
    convert: CastOp,
    integer: Value<'c>,
) -> Value<'c> {
    /// What a large integer keeps, before the bit that stands for all the rest.
    const KEPT_BITS: u32 = 20;
    let ty = integer.ty();
    let mut short = integer;
    for dropped in (12..ty.scalar().bits().saturating_sub(KEPT_BITS)).step_by(32) {
        let with = |op, value, constant: i128| builder.binary(op, value, ty.const_int(constant));
        let power = with(BinaryOp::Shl, ty.const_int(1), dropped.into());
        let low = with(BinaryOp::Sub, power, 1);
        let carried =
            builder.binary(BinaryOp::Add, builder.binary(BinaryOp::And, integer, low), low);
        let sticky = builder.binary(BinaryOp::Or, integer, carried);
        let sticky = builder.binary(BinaryOp::And, sticky, builder.not(low));
        let magnitude = match convert {
            CastOp::SiToFp => {
                let sign = with(BinaryOp::AShr, integer, (ty.scalar().bits() - 1).into());
                builder.binary(BinaryOp::Xor, integer, sign)
            }
            _ => integer,
        };
        let top = with(BinaryOp::LShr, magnitude, (dropped + KEPT_BITS).into());
        short = builder.select(builder.compare(IntPredicate::Ne, top, ty.zero()), sticky, short);
    }
    builder.cast(convert, short, ty.with_scalar(builder.context().float(FloatFormat::Double)))
}

/// `llvm.copysign`, on the bits.
pub fn copy_sign<'c>(builder: &Builder<'c>, number: Value<'c>, sign: Value<'c>) -> Value<'c> {
    let (ty, width) = (number.ty(), number.ty().scalar().bits());
    let word = ty.with_scalar(builder.context().int(width));
    let top = word.const_int(1_i128 << (width - 1));
    let masked = |value, mask| builder.binary(BinaryOp::And, builder.bitcast(value, word), mask);
    builder.bitcast(
        builder.binary(BinaryOp::Or, masked(number, builder.not(top)), masked(sign, top)),
        ty,
    )
}

/// The bits of the bfloat16 for a `float`, rounded in the current mode.
pub fn bfloat_bits<'c>(builder: &Builder<'c>, single: Value<'c>) -> Value<'c> {
    const QUIET: i64 = 0x40;
    /// A `float` whose last place is 2 to the power of 16.
    const LARGE: f64 = (1_u64 << 39) as f64;
    let (ty, context) = (single.ty(), builder.context());
    let word = ty.with_scalar(context.int(32));
    let with = |op, value, constant: i64| builder.binary(op, value, word.const_int(constant));
    let signed = |number| copy_sign(builder, number, single);
    let bits = builder.bitcast(single, word);
    // The last bit that stays and the 16 that go are rounded as a number, to 0, 1 or 2.
    let tail = builder.cast(CastOp::SiToFp, with(BinaryOp::And, bits, 0x1_FFFF), ty);
    let sum = builder.binary(BinaryOp::FAdd, signed(tail), signed(ty.const_float(LARGE)));
    let upper = with(BinaryOp::LShr, bits, 16);
    let last = with(BinaryOp::And, builder.bitcast(sum, word), 3);
    let rounded = builder.binary(BinaryOp::Add, with(BinaryOp::And, upper, !1), last);
    let is_nan = builder.compare(FloatPredicate::Uno, single, single);
    let result = builder.select(is_nan, with(BinaryOp::Or, upper, QUIET), rounded);
    builder.resize(result, ty.with_scalar(context.int(16)), false)
}
