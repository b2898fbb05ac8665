//! C's operators on constants.

use std::cmp::Ordering;

use bumpalo::Bump;

use super::{complex, elements, float, wide, zero};
use crate::{
    dialect::Direction,
    tree::{BinaryOperator, Comparison, Constant, UnaryOperator},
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
        _ if wide::is_wide(ty) => wide::unary(arena, operator, value, ty),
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
        _ if wide::is_wide(ty) => wide::binary(arena, operator, a, b, ty),
        (Constant::Int(a), Constant::Int(b)) => {
            integer(operator, a, b, ty.as_int()?).map(Constant::Int)
        }
        (Constant::Float(a), Constant::Float(b)) => {
            float::arithmetic(operator, a, b, ty.as_float()?.format, direction).map(Constant::Float)
        }
        _ if ty.is_complex() => {
            let parts = complex::binary(operator, a, b, ty.element(), direction)?;
            elements(arena, parts.map(Some))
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

pub(super) fn integer(operator: BinaryOperator, a: i128, b: i128, ty: IntType) -> Option<i128> {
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

/// Compares two scalars.
pub fn compare<'t>(how: Comparison, a: Constant<'t>, b: Constant<'t>, ty: Type) -> Option<bool> {
    let order = match (a, b) {
        _ if ty.is_complex() => {
            let ((a, b), (c, d), part) = (complex::parts(a), complex::parts(b), ty.element());
            let [b, d] = [b, d].map(|imaginary| imaginary.unwrap_or(zero(part)));
            let are_equal = |a, b| compare(Comparison::Equal, a, b, part);
            (are_equal(a, c)? && are_equal(b, d)?).then_some(Ordering::Equal)
        }
        (Constant::Int(a), Constant::Int(b)) if ty.is_signed() => Some(a.cmp(&b)),
        (Constant::Int(a), Constant::Int(b)) => Some(a.cast_unsigned().cmp(&b.cast_unsigned())),
        (Constant::Float(a), Constant::Float(b)) => float::order(a, b, ty.as_float()?.format),
        _ => Some(wide::number(a, ty)?.cmp(&wide::number(b, ty)?)),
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
