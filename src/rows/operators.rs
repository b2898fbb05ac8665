//! Picks the instruction for an operator or a conversion, by the kinds of its operands.

use crate::{
    builtins::{Comparison, Operator},
    llvm::{BinaryOp, Builder, CastOp, FloatPredicate, IntPredicate, Predicate, Type, Value},
};

pub fn infix<'c>(
    builder: &Builder<'c>,
    operator: Operator,
    left: Value<'c>,
    right: Value<'c>,
    is_signed: bool,
) -> Value<'c> {
    use BinaryOp::*;
    let is_float = left.ty().is_float();
    let (signed, unsigned, float) = match operator {
        Operator::Compare(how) => {
            return builder.compare(predicate(how, is_float, is_signed), left, right);
        }
        Operator::Add => (Add, Add, FAdd),
        Operator::Subtract => (Sub, Sub, FSub),
        Operator::Multiply => (Mul, Mul, FMul),
        Operator::Divide => (SDiv, UDiv, FDiv),
        Operator::Remainder => (SRem, URem, FRem),
        Operator::ShiftLeft => (Shl, Shl, Shl),
        Operator::ShiftRight => (AShr, LShr, LShr),
        Operator::And | Operator::Both => (And, And, And),
        Operator::Or | Operator::Either => (Or, Or, Or),
        Operator::Xor => (Xor, Xor, Xor),
    };
    let integer = if is_signed { signed } else { unsigned };
    builder.binary(if is_float { float } else { integer }, left, right)
}

/// As in C, only `!=` holds for a NaN.
fn predicate(comparison: Comparison, is_float: bool, is_signed: bool) -> Predicate {
    use {FloatPredicate as F, IntPredicate::*};
    let (signed, unsigned, float) = match comparison {
        Comparison::Less => (Slt, Ult, F::Olt),
        Comparison::LessOrEqual => (Sle, Ule, F::Ole),
        Comparison::Greater => (Sgt, Ugt, F::Ogt),
        Comparison::GreaterOrEqual => (Sge, Uge, F::Oge),
        Comparison::Equal => (Eq, Eq, F::Oeq),
        Comparison::NotEqual => (Ne, Ne, F::Une),
    };
    match is_float {
        true => float.into(),
        false => if is_signed { signed } else { unsigned }.into(),
    }
}

pub fn convert<'c>(
    builder: &Builder<'c>,
    value: Value<'c>,
    to: Type<'c>,
    [from_signed, to_signed]: [bool; 2],
    saturate: bool,
) -> Value<'c> {
    let from = value.ty();
    let cast = match (from.is_float(), to.is_float()) {
        (false, false) => return builder.resize(value, to, from_signed),
        (true, false) if saturate => {
            let name = if to_signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
            return builder.intrinsic(name, &[to, from], to, &[value]);
        }
        (true, false) if to_signed => CastOp::FpToSi,
        (true, false) => CastOp::FpToUi,
        (false, true) if from_signed => CastOp::SiToFp,
        (false, true) => CastOp::UiToFp,
        (true, true) if from.bits() < to.bits() => CastOp::FpExt,
        (true, true) => CastOp::FpTrunc,
    };
    builder.cast(cast, value, to)
}
