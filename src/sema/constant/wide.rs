//! Arithmetic on a `_BitInt` of more than 128 bits.

use bumpalo::Bump;
use num_bigint::{BigInt, Sign};

use super::float;
use crate::{
    dialect::Direction,
    tree::{BinaryOperator, Constant, UnaryOperator},
    types::{IntType, Type},
};

pub fn is_wide(ty: Type) -> bool {
    ty.as_int().is_some_and(IntType::is_wide)
}

/// The number that an integer or an absolute address stands for.
pub fn number(value: Constant, ty: Type) -> Option<BigInt> {
    match (value, ty.is_signed()) {
        (Constant::Int(value), true) => Some(value.into()),
        (Constant::Int(value), false) => Some(value.cast_unsigned().into()),
        (Constant::Wide(bytes), true) => Some(BigInt::from_signed_bytes_le(bytes)),
        (Constant::Wide(bytes), false) => Some(BigInt::from_bytes_le(Sign::Plus, bytes)),
        _ => None,
    }
}

/// Reduces `number` modulo the range of any integer type.
pub fn constant(arena: &Bump, number: BigInt, int: IntType) -> Constant<'_> {
    let modulus = BigInt::from(1) << int.bits;
    let mut number: BigInt = number & (&modulus - 1);
    if (int.is_signed || int.bits == i128::BITS) && number.bit((int.bits - 1).into()) {
        number -= modulus;
    }
    i128::try_from(&number).map(Constant::Int).unwrap_or_else(|_| {
        let mut bytes = number.to_signed_bytes_le();
        bytes.resize(int.bytes() as usize, if number.sign() == Sign::Minus { u8::MAX } else { 0 });
        Constant::Wide(arena.alloc_slice_copy(&bytes))
    })
}

pub fn from_bytes<'t>(arena: &'t Bump, bytes: &[u8], int: IntType) -> Constant<'t> {
    constant(arena, BigInt::from_signed_bytes_le(bytes), int)
}

/// Converts between scalars, of which one is wide and neither is a `_Bool`.
pub fn convert<'t>(
    arena: &'t Bump,
    value: Constant<'t>,
    from: Type<'t>,
    to: Type<'t>,
    direction: Direction,
) -> Option<Constant<'t>> {
    let number = match value {
        Constant::Float(bits) => {
            let (significand, shift) = float::truncated(bits, from.as_float()?.format)?;
            BigInt::from(significand) << shift
        }
        _ => number(value, from)?,
    };
    if let Some(to) = to.as_float() {
        let (bits, _) = float::parse(&format!("{number:#x}p0"), to.format, direction)?;
        return Some(Constant::Float(bits));
    }
    let address = IntType::bit_precise(8 * to.size() as u32, false);
    Some(constant(arena, number, to.as_int().unwrap_or(address)))
}

pub fn unary<'t>(
    arena: &'t Bump,
    operator: UnaryOperator,
    value: Constant,
    ty: Type,
) -> Option<Constant<'t>> {
    let number = number(value, ty)?;
    let result = if operator == UnaryOperator::Negate { -number } else { !number };
    Some(constant(arena, result, ty.as_int()?))
}

pub fn binary<'t>(
    arena: &'t Bump,
    operator: BinaryOperator,
    a: Constant,
    b: Constant,
    ty: Type,
) -> Option<Constant<'t>> {
    let (a, b, int) = (number(a, ty)?, number(b, ty)?, ty.as_int()?);
    let count = u32::try_from(&b).unwrap_or(u32::MAX).min(int.bits - 1);
    let result = match operator {
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide | BinaryOperator::Remainder if b == BigInt::ZERO => return None,
        BinaryOperator::Divide => a / b,
        BinaryOperator::Remainder => a % b,
        BinaryOperator::ShiftLeft => a << count,
        BinaryOperator::ShiftRight => a >> count,
        BinaryOperator::BitAnd => a & b,
        BinaryOperator::BitOr => a | b,
        BinaryOperator::BitXor => a ^ b,
    };
    Some(constant(arena, result, int))
}
