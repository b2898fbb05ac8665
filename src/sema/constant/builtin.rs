//! The builtins that may appear in constant expressions.

use std::cmp::Ordering;

use super::float;
use crate::{
    sema::Value,
    target::FloatFormat,
    tree::{BitOperation, Builtin, Constant, FloatClasses, FloatFunction, IntegerFunction},
    types::IntType,
};

pub fn builtin<'t>(builtin: Builtin, operands: &[Value<'t>]) -> Option<Constant<'t>> {
    let ty = operands.first()?.ty;
    let known: Vec<_> = operands.iter().map(|o| o.as_constant().copied()).collect::<Option<_>>()?;
    let format = || Some(ty.as_float()?.format);
    let truth = |holds: bool| Some(Constant::Int(holds.into()));
    match (builtin, &*known) {
        (Builtin::Expect, &[value, _]) => Some(value),
        (Builtin::Bits(operation), &[Constant::Int(value)]) => {
            bits(operation, value, ty.as_int()?).map(Constant::Int)
        }
        (Builtin::Integer(function), _) => {
            let values: Vec<_> = operands.iter().map(|o| o.as_integer()).collect::<Option<_>>()?;
            integer(function, &values, ty.as_int()?).map(Constant::Int)
        }
        (Builtin::IsClass(classes), &[Constant::Float(bits)]) => {
            truth(float::is_in(classes, bits, format()?))
        }
        (Builtin::SignBit, &[Constant::Float(bits)]) => truth(float::is_negative(bits, format()?)),
        (Builtin::Float(FloatFunction::Fabs), &[Constant::Float(a)]) => {
            floating(FloatFunction::CopySign, a, 0, format()?).map(Constant::Float)
        }
        (Builtin::Float(function), &[Constant::Float(a), Constant::Float(b)]) => {
            floating(function, a, b, format()?).map(Constant::Float)
        }
        _ => None,
    }
}

fn unsigned(value: i128, ty: IntType) -> u128 {
    IntType { is_signed: false, ..ty }.wrap(value).cast_unsigned()
}

fn bits(operation: BitOperation, value: i128, ty: IntType) -> Option<i128> {
    let (value, spare) = (unsigned(value, ty), 128 - ty.bits);
    let result = match operation {
        BitOperation::LeadingZeros | BitOperation::TrailingZeros if value == 0 => return None,
        BitOperation::LeadingZeros => (value.leading_zeros() - spare).into(),
        BitOperation::TrailingZeros => value.trailing_zeros().into(),
        BitOperation::CountOnes => value.count_ones().into(),
        BitOperation::SwapBytes => value.swap_bytes() >> spare,
        BitOperation::Reverse => value.reverse_bits() >> spare,
    };
    Some(ty.wrap(result.cast_signed()))
}

fn integer(function: IntegerFunction, operands: &[i128], ty: IntType) -> Option<i128> {
    let funnel = |high: i128, low: i128, left: u32| {
        let from_low = unsigned(low, ty).unbounded_shr(ty.bits - left);
        (unsigned(high, ty).unbounded_shl(left) | from_low).cast_signed()
    };
    let reduced = |count: i128| (count.cast_unsigned() % u128::from(ty.bits)) as u32;
    let result = match (function, operands) {
        (IntegerFunction::Abs, &[value]) => value.wrapping_abs(),
        (IntegerFunction::FunnelLeft, &[high, low, count]) => funnel(high, low, reduced(count)),
        (IntegerFunction::FunnelRight, &[high, low, count]) => {
            funnel(high, low, ty.bits - reduced(count))
        }
        _ => return None,
    };
    Some(ty.wrap(result))
}

fn floating(function: FloatFunction, a: u128, b: u128, format: FloatFormat) -> Option<u128> {
    let pick_b_when = |order| {
        let is_b =
            float::is_in(FloatClasses::NAN, a, format) || float::order(a, b, format) == order;
        Some(if is_b { b } else { a })
    };
    match function {
        FloatFunction::CopySign => {
            let signs_agree = float::is_negative(a, format) == float::is_negative(b, format);
            Some(if signs_agree { a } else { float::negate(a, format) })
        }
        FloatFunction::Fmin => pick_b_when(Some(Ordering::Greater)),
        FloatFunction::Fmax => pick_b_when(Some(Ordering::Less)),
        _ => None,
    }
}
