//! Arithmetic on the bits of one lane, as LLVM's instructions and its common intrinsics do it.

use std::cmp::Ordering;

use super::{Fault, Frame, Lane, Partial};
use crate::{
    builtins::{Comparison, Element, Intrinsic, Operator, Shape, StepId, float_format},
    dialect::Direction::Nearest,
    sema::constant::float,
    target::FloatFormat,
    tree::{BinaryOperator, FloatClasses},
    types::{IntRank, IntType},
};

pub fn truncate(bits: u128, width: u32) -> u128 {
    bits & u128::MAX.unbounded_shr(u128::BITS.saturating_sub(width))
}

fn signed(bits: u128, width: u32) -> i128 {
    let spare = u128::BITS - width;
    (bits << spare).cast_signed() >> spare
}

pub fn number(bits: u128, element: Element) -> i128 {
    if element.is_signed() { signed(bits, element.bits) } else { bits.cast_signed() }
}

pub fn of_number(number: i128, element: Element) -> u128 {
    match float_format(element) {
        Some(_) => of_real(number as f64, element),
        None => truncate(number.cast_unsigned(), element.bits),
    }
}

pub fn of_real(real: f64, element: Element) -> u128 {
    let format = float_format(element).expect("only floats hold such a constant");
    float::convert(real.to_bits().into(), FloatFormat::Double, format, Nearest)
}

pub fn negate(bits: u128, element: Element) -> u128 {
    match float_format(element) {
        Some(format) => float::negate(bits, format),
        None => truncate(bits.wrapping_neg(), element.bits),
    }
}

/// Machines differ on NaNs and subnormal numbers, so those are left to them.
fn ordinary(bits: u128, format: FloatFormat) -> Option<u128> {
    (!float::is_in(FloatClasses::NAN | FloatClasses::SUBNORMAL, bits, format)).then_some(bits)
}

pub fn convert(bits: u128, from: Element, to: Element, may_round: bool) -> Option<u128> {
    match (float_format(from), float_format(to)) {
        (None, None) => Some(truncate(number(bits, from).cast_unsigned(), to.bits)),
        _ if from == to => Some(bits),
        _ if !may_round => None,
        (None, Some(to)) => {
            Some(float::from_int(number(bits, from), from.is_signed(), to, Nearest))
        }
        (Some(from), Some(to)) => {
            ordinary(float::convert(ordinary(bits, from)?, from, to, Nearest), to)
        }
        (Some(from), None) => {
            let int = IntType { rank: IntRank::Int, is_signed: to.is_signed(), bits: to.bits };
            Some(truncate(float::to_int(ordinary(bits, from)?, from, int).cast_unsigned(), to.bits))
        }
    }
}

pub fn infix(operator: Operator, operands: &[Lane], element: Element, may_round: bool) -> Lane {
    use Operator::*;
    match (operator, operands[1], float_format(element)) {
        (ShiftLeft | ShiftRight, Lane::Known(count), _) if count >= element.bits.into() => {
            Lane::Poison(Fault::Shift { count, bits: element.bits })
        }
        (Divide | Remainder, Lane::Known(0), None) => Lane::Poison(Fault::Division),
        (.., None) => Lane::combine(operands, |it| integer(operator, it[0], it[1], element)),
        (.., Some(format)) => Lane::combine(operands, |it| {
            floating(operator, ordinary(it[0], format)?, ordinary(it[1], format)?, format)
                .filter(|_| may_round)
        }),
    }
}

fn order(a: u128, b: u128, element: Element) -> Ordering {
    if element.is_signed() { number(a, element).cmp(&number(b, element)) } else { a.cmp(&b) }
}

fn holds(comparison: Comparison, order: Ordering) -> u128 {
    u128::from(match comparison {
        Comparison::Less => order.is_lt(),
        Comparison::LessOrEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterOrEqual => order.is_ge(),
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
    })
}

fn integer(operator: Operator, a: u128, b: u128, element: Element) -> Option<u128> {
    let (left, right, is_signed) = (number(a, element), number(b, element), element.is_signed());
    let bits = match operator {
        Operator::Compare(comparison) => return Some(holds(comparison, order(a, b, element))),
        Operator::Add => a.wrapping_add(b),
        Operator::Subtract => a.wrapping_sub(b),
        Operator::Multiply => a.wrapping_mul(b),
        Operator::Divide if is_signed => left.checked_div(right)?.cast_unsigned(),
        Operator::Divide => a / b,
        Operator::Remainder if is_signed => left.checked_rem(right)?.cast_unsigned(),
        Operator::Remainder => a % b,
        Operator::ShiftLeft => a << b,
        Operator::ShiftRight if is_signed => (left >> b).cast_unsigned(),
        Operator::ShiftRight => a >> b,
        Operator::And | Operator::Both => a & b,
        Operator::Or | Operator::Either => a | b,
        Operator::Xor => a ^ b,
    };
    Some(truncate(bits, element.bits))
}

fn floating(operator: Operator, a: u128, b: u128, format: FloatFormat) -> Option<u128> {
    let operator = match operator {
        Operator::Compare(comparison) => {
            return Some(holds(comparison, float::order(a, b, format)?));
        }
        Operator::Add => BinaryOperator::Add,
        Operator::Subtract => BinaryOperator::Subtract,
        Operator::Multiply => BinaryOperator::Multiply,
        Operator::Divide => BinaryOperator::Divide,
        _ => return None,
    };
    ordinary(float::arithmetic(operator, a, b, format, Nearest)?, format)
}

/// What is known of an intrinsic's result, if it is one that only computes, lane by lane.
pub fn intrinsic(intrinsic: &Intrinsic, result: Shape, frame: &Frame) -> Option<Partial> {
    let name = intrinsic.base.strip_prefix("llvm.")?;
    if let ("minnum" | "maxnum", Some(format)) = (name, float_format(result.element)) {
        let pick = |x: &[u128]| {
            let is_less =
                float::order(ordinary(x[0], format)?, ordinary(x[1], format)?, format)?.is_lt();
            Some(x[usize::from(is_less != (name == "minnum"))])
        };
        return Some(frame.map(result, &intrinsic.arguments, |lanes| Lane::combine(lanes, pick)));
    }
    if let Some(step) = name.strip_prefix("vector.reduce.") {
        return reduction(function(step)?, *intrinsic.arguments.first()?, result, frame);
    }
    let compute = function(name)?;
    let each = |lanes: &[Lane]| {
        let bits = result.element.bits;
        Lane::combine(lanes, |operands| Some(truncate(compute(operands, bits)?, bits)))
    };
    Some(frame.map(result, &intrinsic.arguments, each))
}

fn reduction(step: Function, vector: StepId, result: Shape, frame: &Frame) -> Option<Partial> {
    let Partial::Lanes(lanes) = &frame.values[vector] else { return None };
    let bits = result.element.bits;
    let reduce = |all: &[u128]| {
        all[1..].iter().try_fold(all[0], |a, &b| Some(truncate(step(&[a, b], bits)?, bits)))
    };
    (!frame.shape(vector).is_scalable())
        .then(|| Partial::of(result, |_| Lane::combine(lanes, reduce)))
}

/// An intrinsic on one lane of each operand, which has this many bits.
type Function = fn(&[u128], u32) -> Option<u128>;

fn function(name: &str) -> Option<Function> {
    Some(match name {
        // The second operand says whether 0 gives poison.
        "ctlz" => |x, bits| defined(x).then(|| (x[0].leading_zeros() + bits - u128::BITS).into()),
        "cttz" => |x, bits| defined(x).then(|| x[0].trailing_zeros().min(bits).into()),
        "ctpop" => |x, _| Some(x[0].count_ones().into()),
        "bswap" => |x, bits| Some(x[0].swap_bytes() >> (u128::BITS - bits)),
        "bitreverse" => |x, bits| Some(x[0].reverse_bits() >> (u128::BITS - bits)),
        "fshl" => |x, bits| Some(funnel(x, (x[2] % u128::from(bits)) as u32, bits)),
        "fshr" => |x, bits| Some(funnel(x, bits - (x[2] % u128::from(bits)) as u32, bits)),
        "abs" => |x, bits| Some(signed(x[0], bits).unsigned_abs()),
        "add" => |x, _| Some(x[0].wrapping_add(x[1])),
        "mul" => |x, _| Some(x[0].wrapping_mul(x[1])),
        "and" => |x, _| Some(x[0] & x[1]),
        "or" => |x, _| Some(x[0] | x[1]),
        "xor" => |x, _| Some(x[0] ^ x[1]),
        "umin" => |x, _| Some(x[0].min(x[1])),
        "umax" => |x, _| Some(x[0].max(x[1])),
        "smin" => |x, bits| with_sign(x, bits, i128::min),
        "smax" => |x, bits| with_sign(x, bits, i128::max),
        "uadd.sat" => |x, bits| Some(x[0].saturating_add(x[1]).min(truncate(u128::MAX, bits))),
        "usub.sat" => |x, _| Some(x[0].saturating_sub(x[1])),
        "sadd.sat" => |x, bits| with_sign(x, bits, i128::saturating_add),
        "ssub.sat" => |x, bits| with_sign(x, bits, i128::saturating_sub),
        "fabs" => |x, bits| Some(truncate(x[0], bits - 1)),
        "copysign" => |x, bits| Some(truncate(x[0], bits - 1) | x[1] >> (bits - 1) << (bits - 1)),
        _ => return None,
    })
}

fn defined(operands: &[u128]) -> bool {
    operands[0] != 0 || operands[1] == 0
}

/// The high half of two joined operands, after a shift to the left.
fn funnel(operands: &[u128], count: u32, bits: u32) -> u128 {
    operands[0].unbounded_shl(count) | operands[1].unbounded_shr(bits - count)
}

/// Computes on two signed operands, and saturates.
fn with_sign(operands: &[u128], bits: u32, compute: fn(i128, i128) -> i128) -> Option<u128> {
    let most = i128::MAX >> (u128::BITS - bits);
    let exact = compute(signed(operands[0], bits), signed(operands[1], bits));
    Some(exact.clamp(!most, most).cast_unsigned())
}
