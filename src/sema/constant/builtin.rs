//! The builtins that may appear in constant expressions.

use std::cmp::Ordering;

use super::float;
use crate::{
    target::FloatFormat,
    tree::{Builtin, Constant, FloatClasses, FloatFunction},
    types::Type,
};

/// `ty` is the type of the first operand.
pub fn builtin<'t>(builtin: Builtin, known: &[Constant<'t>], ty: Type<'t>) -> Option<Constant<'t>> {
    let format = || Some(ty.as_float()?.format);
    let truth = |holds: bool| Some(Constant::Int(holds.into()));
    match (builtin, known) {
        (Builtin::Expect | Builtin::AssumeAligned { .. }, &[value, _]) => Some(value),
        (Builtin::Abs, &[Constant::Int(value)]) => {
            Some(Constant::Int(ty.as_int()?.wrap(value.wrapping_abs())))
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
