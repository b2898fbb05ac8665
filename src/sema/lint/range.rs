//! How many bits the value of an integer expression can need, going by its operators alone.

use crate::{
    sema::Value,
    support::limits::recurse,
    tree::{BinaryOperator, ExprKind, UnaryOperator},
    types::IntType,
};

#[derive(Clone, Copy)]
pub struct Range {
    /// With the sign bit, if the value may be negative.
    pub bits: u32,
    pub may_be_negative: bool,
}

impl Range {
    const BOOLEAN: Self = Self { bits: 1, may_be_negative: false };

    pub fn of_type(int: IntType) -> Self {
        Self { bits: int.bits, may_be_negative: int.is_signed }
    }

    fn of_constant(value: i128, int: IntType) -> Self {
        let may_be_negative = value < 0 && int.is_signed;
        let magnitude = if may_be_negative { !value } else { value };
        Self::with(i128::BITS - magnitude.leading_zeros(), may_be_negative)
    }

    fn with(magnitude: u32, may_be_negative: bool) -> Self {
        Self { bits: magnitude + u32::from(may_be_negative), may_be_negative }
    }

    /// The bits without the sign.
    pub fn magnitude(self) -> u32 {
        self.bits.saturating_sub(self.may_be_negative.into())
    }

    fn join(self, other: Self) -> Self {
        Self::with(
            self.magnitude().max(other.magnitude()),
            self.may_be_negative || other.may_be_negative,
        )
    }

    fn without_low_bits(self, count: u32) -> Self {
        Self::with(self.magnitude().saturating_sub(count), self.may_be_negative)
    }

    /// The likely range: a sum or a product is taken to be no wider than its operands, since a
    /// warning about `byte = byte + 1` would help nobody.
    pub fn likely(value: Value) -> Option<Self> {
        let int = value.ty.as_int()?;
        let whole = Self::of_type(int);
        let range = recurse(|| Self::of_operation(value, int)).unwrap_or(whole);
        let may_be_negative = range.may_be_negative && int.is_signed;
        Some(Self { bits: range.bits.min(int.bits), may_be_negative })
    }

    fn of_operation(value: Value, int: IntType) -> Option<Self> {
        Some(match value.kind {
            ExprKind::Constant(_) => Self::of_constant(value.as_integer()?, int),
            ExprKind::Load(place) => {
                Self { bits: place.bit_field()?.width, may_be_negative: int.is_signed }
            }
            ExprKind::Convert(_) if int.bits == 1 => Self::BOOLEAN,
            // A cast says that the value is to be taken as of its type.
            ExprKind::Convert(inner) if inner.span == value.span => {
                Self::likely(inner).filter(|inner| inner.bits < int.bits)?
            }
            ExprKind::Assign(_, last)
            | ExprKind::Comma(_, last)
            | ExprKind::Bind { body: last, .. } => Self::likely(last)?,
            ExprKind::Conditional { then, otherwise, .. } => {
                Self::likely(then)?.join(Self::likely(otherwise)?)
            }
            ExprKind::Unary(_, operand) if !int.is_signed => Self::likely(operand)?,
            ExprKind::Unary(UnaryOperator::Negate, operand) => {
                Self::with(Self::likely(operand)?.bits, true)
            }
            ExprKind::Unary(UnaryOperator::Complement, operand) => {
                Self::with(Self::likely(operand)?.magnitude(), true)
            }
            ExprKind::Binary(operator, left, right) => Self::of_binary(operator, left, right, int)?,
            _ => return None,
        })
    }

    fn of_binary(
        operator: BinaryOperator,
        left: Value,
        right: Value,
        int: IntType,
    ) -> Option<Self> {
        let (a, b) = (Self::likely(left)?, Self::likely(right)?);
        let constant = right.as_integer().filter(|&it| it > 0);
        Some(match (operator, constant) {
            (BinaryOperator::BitAnd, _) => {
                let masks = [a, b].into_iter().filter(|it| !it.may_be_negative);
                masks.min_by_key(|it| it.bits).unwrap_or(a.join(b))
            }
            (BinaryOperator::ShiftLeft, _) => {
                left.as_integer().filter(|&it| it == 1)?;
                Self::with(int.bits, false)
            }
            (BinaryOperator::ShiftRight, Some(count)) => a.without_low_bits(count.try_into().ok()?),
            (BinaryOperator::ShiftRight, None) => a,
            (BinaryOperator::Divide, Some(divisor)) => a.without_low_bits(divisor.ilog2()),
            (BinaryOperator::Divide, None) => {
                Self { may_be_negative: a.may_be_negative || b.may_be_negative, ..a }
            }
            (BinaryOperator::Remainder, _) => {
                Self::with(a.magnitude().min(b.magnitude()), a.may_be_negative)
            }
            _ => a.join(b),
        })
    }
}
