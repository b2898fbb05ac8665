//! Exact floating-point arithmetic on the bits of any of the targets' formats.

use std::cmp::Ordering;

use rustc_apfloat::{Float, FloatConvert, Round, Status, ieee::Quad};

use crate::{
    dialect::Direction,
    target::FloatFormat,
    tree::{BinaryOperator, FloatClasses},
    types::IntType,
};

/// Evaluates `$body` with `$F` as the software float of a format.
macro_rules! in_format {
    ($format:expr, $F:ident => $body:expr) => {
        in_format!($format, $F => $body; Half Half, BFloat BFloat, Single Single, Double Double,
            X87 X87DoubleExtended, Quad Quad)
    };
    ($format:expr, $F:ident => $body:expr; $($variant:ident $float:ident),*) => {
        match $format {
            $(FloatFormat::$variant => {
                type $F = rustc_apfloat::ieee::$float;
                $body
            })*
        }
    };
}
pub(super) use in_format;

pub(super) fn round(direction: Direction) -> Round {
    match direction {
        Direction::Nearest => Round::NearestTiesToEven,
        Direction::Upward => Round::TowardPositive,
        Direction::Downward => Round::TowardNegative,
        Direction::TowardZero => Round::TowardZero,
    }
}

/// Rounds a literal, and says whether it was too large or too small for the format.
pub fn parse(digits: &str, format: FloatFormat, direction: Direction) -> Option<(u128, bool)> {
    in_format!(format, F => {
        let rounded = F::from_str_r(digits, round(direction)).ok()?;
        let vanished = rounded.status.contains(Status::UNDERFLOW) && rounded.value.is_zero();
        Some((rounded.value.to_bits(), vanished || rounded.status.contains(Status::OVERFLOW)))
    })
}

/// The bits of the significand, with the leading one.
pub fn precision(format: FloatFormat) -> u32 {
    in_format!(format, F => F::PRECISION as u32)
}

pub fn infinity(format: FloatFormat) -> u128 {
    in_format!(format, F => F::INFINITY.to_bits())
}

pub fn nan(format: FloatFormat, payload: Option<u128>, is_signaling: bool) -> u128 {
    in_format!(format, F => if is_signaling { F::snan(payload) } else { F::qnan(payload) }.to_bits())
}

pub fn from_int(value: i128, is_signed: bool, format: FloatFormat, direction: Direction) -> u128 {
    in_format!(format, F => {
        if is_signed { F::from_i128_r(value, round(direction)) } else { F::from_u128_r(value.cast_unsigned(), round(direction)) }
            .value
            .to_bits()
    })
}

/// Truncates. A value out of range, for which C defines nothing, saturates.
pub fn to_int(bits: u128, format: FloatFormat, int: IntType) -> i128 {
    let (value, width) = (widen(bits, format), int.bits as usize);
    if int.is_signed {
        value.to_i128(width).value
    } else {
        value.to_u128(width).value.cast_signed()
    }
}

/// The whole part of a finite number, as an integer and how far to shift that to the left.
pub fn truncated(bits: u128, format: FloatFormat) -> Option<(i128, u32)> {
    let value = Some(widen(bits, format)).filter(|value| value.is_finite())?;
    let shift = value.ilogb().saturating_sub(Quad::PRECISION as i32).max(0);
    Some((value.scalbn(-shift).to_i128(128).value, shift.cast_unsigned()))
}

pub fn convert(bits: u128, from: FloatFormat, to: FloatFormat, direction: Direction) -> u128 {
    if from == to {
        return bits;
    }
    in_format!(to, F => FloatConvert::<F>::convert_r(widen(bits, from), round(direction), &mut false).value.to_bits())
}

/// Every format's values are among those of the widest.
fn widen(bits: u128, format: FloatFormat) -> Quad {
    in_format!(format, F => F::from_bits(bits).convert(&mut false).value)
}

pub fn negate(bits: u128, format: FloatFormat) -> u128 {
    in_format!(format, F => (-F::from_bits(bits)).to_bits())
}

pub fn is_negative(bits: u128, format: FloatFormat) -> bool {
    in_format!(format, F => F::from_bits(bits).is_negative())
}

pub fn arithmetic(
    operator: BinaryOperator,
    a: u128,
    b: u128,
    format: FloatFormat,
    direction: Direction,
) -> Option<u128> {
    in_format!(format, F => {
        let (a, b) = (F::from_bits(a), F::from_bits(b));
        let result = match operator {
            BinaryOperator::Add => a.add_r(b, round(direction)),
            BinaryOperator::Subtract => a.sub_r(b, round(direction)),
            BinaryOperator::Multiply => a.mul_r(b, round(direction)),
            BinaryOperator::Divide => a.div_r(b, round(direction)),
            _ => return None,
        };
        Some(result.value.to_bits())
    })
}

pub fn order(a: u128, b: u128, format: FloatFormat) -> Option<Ordering> {
    widen(a, format).partial_cmp(&widen(b, format))
}

pub fn is_in(classes: FloatClasses, bits: u128, format: FloatFormat) -> bool {
    let class = in_format!(format, F => match F::from_bits(bits) {
        value if value.is_signaling() => return classes.intersects(FloatClasses::SIGNALING),
        value if value.is_nan() => {
            return classes.intersects(FloatClasses::NAN - FloatClasses::SIGNALING);
        }
        value if value.is_infinite() => FloatClasses::INFINITE,
        value if value.is_zero() => FloatClasses::ZERO,
        value if value.is_denormal() => FloatClasses::SUBNORMAL,
        _ => FloatClasses::NORMAL,
    });
    let negative = FloatClasses::NEGATIVE;
    classes.intersects(if is_negative(bits, format) { class & negative } else { class - negative })
}

/// The shortest decimal text that tells the value from its neighbours in a `double`.
pub fn describe(bits: u128, format: FloatFormat) -> String {
    format!(
        "{:?}",
        f64::from_bits(convert(bits, format, FloatFormat::Double, Direction::Nearest) as u64)
    )
}
