//! The routines that round to `__bf16`.
//!
//! On x86-64 and AArch32 LLVM calls a routine for that, which libgcc has only from version 13, and
//! only on x86-64. A module that may need them therefore holds weak, hidden definitions.

use super::UnitEmitter;
use crate::{
    llvm::{BinaryOp, Builder, CastOp, FloatPredicate, Linkage, Slot, Value, Visibility},
    target::FloatFormat,
};

const ROUTINES: [(&str, FloatFormat); 4] = [
    ("__truncsfbf2", FloatFormat::Single),
    ("__truncdfbf2", FloatFormat::Double),
    ("__truncxfbf2", FloatFormat::X87),
    ("__trunctfbf2", FloatFormat::Quad),
];

impl UnitEmitter<'_, '_, '_> {
    pub(super) fn add_bfloat_routines(&self) {
        let formats = self.input.target.formats_without_bfloat_rounding();
        let routines = ROUTINES.iter().filter(|(_, format)| formats.contains(format));
        let (context, builder) = (self.context, Builder::new(self.context));
        for &(name, format) in routines.filter(|(name, _)| self.global_named(name).is_none()) {
            let ty = context.float(FloatFormat::BFloat).function(&[context.float(format)], false);
            let routine = self.module.add_function(name, ty);
            routine.as_global().set_linkage(Linkage::Weak);
            routine.as_global().set_visibility(Visibility::Hidden);
            routine.add_attribute(Slot::Function, context.attribute("nounwind"));
            builder.position_at_end(routine.append_block("entry"));
            let single = routine.parameters().map(|value| round_to_odd(&builder, value)).next();
            builder.ret(single.map(|single| round_to_bfloat(&builder, single)));
        }
    }
}

/// The bits of the `float` next to `value` towards zero, with the lowest set if anything was lost.
/// Rounding that further gives what rounding `value` itself would.
pub(super) fn round_to_odd<'c>(builder: &Builder<'c>, value: Value<'c>) -> Value<'c> {
    let (context, ty) = (builder.context(), value.ty());
    let word = ty.with_scalar(context.int(32));
    let nearest =
        builder.cast(CastOp::FpTrunc, value, ty.with_scalar(context.float(FloatFormat::Single)));
    let bits = builder.bitcast(nearest, word);
    if nearest == value {
        return bits;
    }
    let [rounded, exact] = [builder.cast(CastOp::FpExt, nearest, value.ty()), value]
        .map(|number| builder.uniform_intrinsic("llvm.fabs", &[number]));
    let [has_grown, is_inexact] = [FloatPredicate::Ogt, FloatPredicate::One].map(|predicate| {
        builder.cast(CastOp::ZExt, builder.compare(predicate, rounded, exact), word)
    });
    builder.binary(BinaryOp::Or, builder.binary(BinaryOp::Sub, bits, has_grown), is_inexact)
}

/// Keeps the upper half of a `float`'s bits, rounded to nearest even.
fn round_to_bfloat<'c>(builder: &Builder<'c>, bits: Value<'c>) -> Value<'c> {
    const JUST_UNDER_HALF: u32 = 0x7FFF;
    const QUIET: u32 = 1 << 22;
    let context = builder.context();
    let with = |op, value, constant: u32| builder.binary(op, value, context.const_i32(constant));
    let is_odd = with(BinaryOp::And, with(BinaryOp::LShr, bits, 16), 1);
    let rounded = builder.binary(BinaryOp::Add, with(BinaryOp::Add, bits, JUST_UNDER_HALF), is_odd);
    let single = builder.bitcast(bits, context.float(FloatFormat::Single));
    let is_nan = builder.compare(FloatPredicate::Uno, single, single);
    let upper =
        with(BinaryOp::LShr, builder.select(is_nan, with(BinaryOp::Or, bits, QUIET), rounded), 16);
    builder
        .bitcast(builder.resize(upper, context.int(16), false), context.float(FloatFormat::BFloat))
}
