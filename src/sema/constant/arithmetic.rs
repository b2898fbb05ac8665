//! C's operators on constants.

use std::cmp::Ordering;

use bumpalo::Bump;

use super::{elements, float};
use crate::{
    dialect::Direction,
    target::FloatFormat,
    tree::{BinaryOperator, Comparison, Constant, FloatClasses, UnaryOperator},
    types::{IntType, Type},
};

pub fn unary<'t>(
    arena: &'t Bump,
    operator: UnaryOperator,
    value: Constant<'t>,
    ty: Type<'t>,
) -> Option<Constant<'t>> {
    let on_part = |operator, part| unary(arena, operator, part, ty.element());
    match (operator, value) {
        (UnaryOperator::Complement, Constant::Elements(&[real, imaginary])) if ty.is_complex() => {
            elements(arena, [Some(real), on_part(UnaryOperator::Negate, imaginary)])
        }
        (_, Constant::Elements(parts)) => {
            elements(arena, parts.iter().map(|&part| on_part(operator, part)))
        }
        (UnaryOperator::Negate, Constant::Int(value)) => {
            Some(Constant::Int(ty.as_int()?.wrap(value.wrapping_neg())))
        }
        (UnaryOperator::Complement, Constant::Int(value)) => {
            Some(Constant::Int(ty.as_int()?.wrap(!value)))
        }
        (UnaryOperator::Negate, Constant::Float(bits)) => {
            Some(Constant::Float(float::negate(bits, ty.as_float()?.format)))
        }
        _ => None,
    }
}

pub fn binary<'t>(
    arena: &'t Bump,
    operator: BinaryOperator,
    a: Constant<'t>,
    b: Constant<'t>,
    ty: Type<'t>,
    direction: Direction,
) -> Option<Constant<'t>> {
    match (a, b) {
        (Constant::Int(a), Constant::Int(b)) => {
            integer(operator, a, b, ty.as_int()?).map(Constant::Int)
        }
        (Constant::Float(a), Constant::Float(b)) => {
            float::arithmetic(operator, a, b, ty.as_float()?.format, direction).map(Constant::Float)
        }
        _ if ty.is_complex() => {
            let format = ty.element().as_float()?.format;
            let result =
                complex(operator, complex_parts(a)?, complex_parts(b)?, format, direction)?;
            elements(arena, result.map(|part| Some(Constant::Float(part))))
        }
        (Constant::Elements(a), Constant::Elements(b)) => {
            let lanes = a
                .iter()
                .zip(b)
                .map(|(&a, &b)| binary(arena, operator, a, b, ty.element(), direction));
            elements(arena, lanes)
        }
        _ => None,
    }
}

fn integer(operator: BinaryOperator, a: i128, b: i128, ty: IntType) -> Option<i128> {
    let (unsigned_a, unsigned_b) = (a.cast_unsigned(), b.cast_unsigned());
    // Counts that are out of range have been warned of; like clang, clamp them.
    let count = unsigned_b.min(u128::from(ty.bits - 1)) as u32;
    let result = match operator {
        BinaryOperator::Add => a.wrapping_add(b),
        BinaryOperator::Subtract => a.wrapping_sub(b),
        BinaryOperator::Multiply => a.wrapping_mul(b),
        BinaryOperator::Divide | BinaryOperator::Remainder if b == 0 => return None,
        BinaryOperator::Divide if ty.is_signed => a.wrapping_div(b),
        BinaryOperator::Divide => (unsigned_a / unsigned_b).cast_signed(),
        BinaryOperator::Remainder if ty.is_signed => a.wrapping_rem(b),
        BinaryOperator::Remainder => (unsigned_a % unsigned_b).cast_signed(),
        BinaryOperator::ShiftLeft => a << count,
        BinaryOperator::ShiftRight if ty.is_signed => a >> count,
        BinaryOperator::ShiftRight => (unsigned_a >> count).cast_signed(),
        BinaryOperator::BitAnd => a & b,
        BinaryOperator::BitOr => a | b,
        BinaryOperator::BitXor => a ^ b,
    };
    Some(ty.wrap(result))
}

/// A real part, and an imaginary one unless the operand is real.
type Complex = (u128, Option<u128>);

fn complex_parts(value: Constant) -> Option<Complex> {
    match value {
        Constant::Float(real) => Some((real, None)),
        Constant::Elements(&[Constant::Float(real), Constant::Float(imaginary)]) => {
            Some((real, Some(imaginary)))
        }
        _ => None,
    }
}

fn complex(
    operator: BinaryOperator,
    x: Complex,
    y: Complex,
    format: FloatFormat,
    direction: Direction,
) -> Option<[u128; 2]> {
    use BinaryOperator::{Add, Divide, Multiply, Subtract};
    let apply = |operator, a, b| float::arithmetic(operator, a, b, format, direction);
    let products = |a, b, sum, c, d| apply(sum, apply(Multiply, a, b)?, apply(Multiply, c, d)?);
    let textbook = match (operator, x, y) {
        (Add | Subtract, (a, b), (c, d)) => {
            let imaginary = match (b, d) {
                (Some(b), Some(d)) => apply(operator, b, d)?,
                (None, Some(d)) if operator == Subtract => float::negate(d, format),
                _ => b.or(d)?,
            };
            return Some([apply(operator, a, c)?, imaginary]);
        }
        (Multiply | Divide, (a, Some(b)), (c, None)) | (Multiply, (c, None), (a, Some(b))) => {
            return Some([apply(operator, a, c)?, apply(operator, b, c)?]);
        }
        (Multiply, (a, Some(b)), (c, Some(d))) => {
            [products(a, c, Subtract, b, d)?, products(a, d, Add, b, c)?]
        }
        (Divide, (a, b), (c, Some(d))) => {
            let (b, norm) = (b.unwrap_or(0), products(c, c, Add, d, d)?);
            let parts = [products(a, c, Add, b, d)?, products(b, c, Subtract, a, d)?];
            if !float::is_in(FloatClasses::NORMAL, norm, format) {
                return None;
            }
            [apply(Divide, parts[0], norm)?, apply(Divide, parts[1], norm)?]
        }
        _ => return None,
    };
    // The run-time routines recover infinities that these formulas lose.
    let is_finite = |&part: &u128| float::is_in(FloatClasses::FINITE, part, format);
    textbook.iter().all(is_finite).then_some(textbook)
}

/// Compares two scalars.
pub fn compare(how: Comparison, a: Constant, b: Constant, ty: Type) -> Option<bool> {
    let order = match (a, b) {
        (Constant::Int(a), Constant::Int(b)) if ty.is_signed() => Some(a.cmp(&b)),
        (Constant::Int(a), Constant::Int(b)) => Some(a.cast_unsigned().cmp(&b.cast_unsigned())),
        _ => {
            let format = ty.element().as_float()?.format;
            let ((a, b), (c, d)) = (complex_parts(a)?, complex_parts(b)?);
            let imaginary = float::order(b.unwrap_or(0), d.unwrap_or(0), format);
            float::order(a, c, format).filter(|_| imaginary == Some(Ordering::Equal))
        }
    };
    let holds = match how {
        Comparison::Equal => Ordering::is_eq,
        Comparison::NotEqual => Ordering::is_ne,
        Comparison::Less => Ordering::is_lt,
        Comparison::LessEqual => Ordering::is_le,
        Comparison::Greater => Ordering::is_gt,
        Comparison::GreaterEqual => Ordering::is_ge,
    };
    Some(order.map_or(how == Comparison::NotEqual, holds))
}
