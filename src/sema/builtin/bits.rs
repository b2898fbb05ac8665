//! Builtins on the bits of integers, and arithmetic that detects overflow.

use super::Call;
use crate::{
    sema::{Checked, Reported, Sema, Value, expression::Purpose},
    source::Span,
    tree::{BinaryOperator, BitOperation, Builtin, Comparison, IntegerFunction, PlaceKind},
    types::{IntRank, Type},
};

#[derive(Clone, Copy)]
pub enum Bits {
    /// Without a rank, the `g` form, which takes any unsigned type.
    Count(Count, Option<IntRank>),
    /// The number is the operand's size in bytes.
    Permute(BitOperation, u64),
    Rotate(IntegerFunction, u64),
    /// With a rank and a sign, one of the forms for a single type.
    Overflow(BinaryOperator, Option<(IntRank, bool)>),
    Carry(BinaryOperator, IntRank),
}

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Count {
    Clrsb,
    Clz,
    Ctz,
    Ffs,
    Parity,
    Popcount,
}

/// The ways to read `name` as a stem and a suffix that gives an integer type.
fn with_rank(name: &str) -> impl Iterator<Item = (&str, IntRank)> {
    let suffixes = [
        ("", IntRank::Int),
        ("l", IntRank::Long),
        ("ll", IntRank::LongLong),
        ("s", IntRank::Short),
        ("b", IntRank::Char),
    ];
    suffixes.into_iter().filter_map(move |(suffix, rank)| Some((name.strip_suffix(suffix)?, rank)))
}

fn operator(name: &str) -> Option<BinaryOperator> {
    match name {
        "add" => Some(BinaryOperator::Add),
        "sub" => Some(BinaryOperator::Subtract),
        "mul" => Some(BinaryOperator::Multiply),
        _ => None,
    }
}

pub fn parse(name: &str) -> Option<Bits> {
    if let Some(stem) = name.strip_suffix("_overflow") {
        let typed = || {
            let (stem, is_signed) = (stem.strip_prefix(['s', 'u'])?, stem.starts_with('s'));
            with_rank(stem).find_map(|(stem, rank)| {
                Some(Bits::Overflow(operator(stem)?, Some((rank, is_signed))))
            })
        };
        return operator(stem).map(|operator| Bits::Overflow(operator, None)).or_else(typed);
    }
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if let Ok(bits @ (8 | 16 | 32 | 64)) = name[stem.len()..].parse::<u64>() {
        return match stem {
            "bswap" if bits > 8 => Some(Bits::Permute(BitOperation::SwapBytes, bits / 8)),
            "bitreverse" => Some(Bits::Permute(BitOperation::Reverse, bits / 8)),
            "rotateleft" => Some(Bits::Rotate(IntegerFunction::FunnelLeft, bits / 8)),
            "rotateright" => Some(Bits::Rotate(IntegerFunction::FunnelRight, bits / 8)),
            _ => None,
        };
    }
    if let Some(Ok(count @ (Count::Clz | Count::Ctz | Count::Popcount))) =
        name.strip_suffix('g').map(str::parse)
    {
        return Some(Bits::Count(count, None));
    }
    with_rank(name).find_map(|(stem, rank)| match stem {
        "addc" => Some(Bits::Carry(BinaryOperator::Add, rank)),
        "subc" => Some(Bits::Carry(BinaryOperator::Subtract, rank)),
        _ => stem.parse().ok().map(|count| Bits::Count(count, Some(rank))),
    })
}

impl<'t> Sema<'_, 't> {
    pub(super) fn bits_builtin(&mut self, which: Bits, call: Call) -> Checked<Value<'t>> {
        let span = call.span;
        match which {
            Bits::Count(count, Some(rank)) => {
                let ty = self.types.int(rank, matches!(count, Count::Clrsb | Count::Ffs));
                let [value] = self.typed_arguments(call, [ty])?;
                self.count_bits(count, value, None, span)
            }
            Bits::Count(count, None) => {
                let (value, fallback) = match *self.values(call.arguments)? {
                    [value] => (value, None),
                    [value, fallback] if count != Count::Popcount => (value, Some(fallback)),
                    _ => return self.wrong_count(call, 1),
                };
                self.require(
                    call,
                    value,
                    value.ty.is_integer() && !value.ty.is_signed(),
                    "an unsigned integer",
                )?;
                let fallback = fallback
                    .map(|fallback| self.assign_to(fallback, self.known.int, Purpose::Argument));
                self.count_bits(count, value, fallback.transpose()?, span)
            }
            Bits::Permute(operation, bytes) => {
                let ty = self.types.int_of_size(bytes, false);
                let operands = self.typed_arguments(call, [ty])?;
                Ok(self.builtin(Builtin::Bits(operation), &operands, ty, span))
            }
            Bits::Rotate(funnel, bytes) => {
                let ty = self.types.int_of_size(bytes, false);
                let [value, count] = self.typed_arguments(call, [ty, ty])?;
                self.bind(value, |sema, value| {
                    Ok(sema.builtin(Builtin::Integer(funnel), &[value, value, count], ty, span))
                })
            }
            Bits::Overflow(operator, Some((rank, is_signed))) => {
                let ty = self.types.int(rank, is_signed);
                let operands = self.typed_arguments(call, [ty, ty, self.types.pointer(ty)])?;
                Ok(self.builtin(Builtin::Overflow(operator), &operands, self.known.bool, span))
            }
            Bits::Overflow(operator, None) => {
                let [a, b, result] = self.arguments(call)?;
                self.require(call, a, a.ty.is_integer(), "an integer")?;
                self.require(call, b, b.ty.is_integer(), "an integer")?;
                let is_writable = result
                    .ty
                    .pointee()
                    .is_some_and(|ty| ty.is_integer() && !ty.is_const() && !ty.is_bool());
                self.require(call, result, is_writable, "a pointer to a writable integer")?;
                Ok(self.builtin(
                    Builtin::Overflow(operator),
                    &[a, b, result],
                    self.known.bool,
                    span,
                ))
            }
            Bits::Carry(operator, rank) => {
                self.with_carry(operator, self.types.int(rank, false), call)
            }
        }
    }

    /// `fallback` is the answer for zero.
    fn count_bits(
        &mut self,
        count: Count,
        value: Value<'t>,
        fallback: Option<Value<'t>>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (ty, int) = (value.ty, self.known.int);
        let width = ty.as_int().ok_or(Reported)?.bits;
        self.bind(value, |sema, value| {
            let counted = |operation, value| {
                sema.convert(sema.builtin(Builtin::Bits(operation), &[value], ty, span), int)
            };
            let with = |operator, value: Value<'t>, n: u32| {
                sema.binary(operator, value, sema.integer(n, value.ty, span), span)
            };
            let unless_zero = |value: Value<'t>, result, fallback: Option<Value<'t>>| {
                let is_zero =
                    sema.compare(Comparison::Equal, value, sema.integer(0, ty, span), span);
                fallback.map_or(result, |fallback| sema.select(is_zero, fallback, result, span))
            };
            Ok(match count {
                Count::Clz => {
                    unless_zero(value, counted(BitOperation::LeadingZeros, value), fallback)
                }
                Count::Ctz => {
                    unless_zero(value, counted(BitOperation::TrailingZeros, value), fallback)
                }
                Count::Popcount => counted(BitOperation::CountOnes, value),
                Count::Parity => {
                    with(BinaryOperator::BitAnd, counted(BitOperation::CountOnes, value), 1)
                }
                Count::Ffs => {
                    let position =
                        with(BinaryOperator::Add, counted(BitOperation::TrailingZeros, value), 1);
                    unless_zero(value, position, Some(sema.integer(0, int, span)))
                }
                Count::Clrsb => {
                    let differing = sema.binary(
                        BinaryOperator::BitXor,
                        value,
                        with(BinaryOperator::ShiftRight, value, width - 1),
                        span,
                    );
                    let copies = with(
                        BinaryOperator::Subtract,
                        counted(BitOperation::LeadingZeros, differing),
                        1,
                    );
                    unless_zero(differing, copies, Some(sema.integer(width - 1, int, span)))
                }
            })
        })
    }

    /// `__builtin_addc(a, b, carry_in, &carry_out)` and `__builtin_subc`.
    fn with_carry(
        &mut self,
        operator: BinaryOperator,
        ty: Type<'t>,
        call: Call,
    ) -> Checked<Value<'t>> {
        let ([a, b, carry_in, carry_out], span) =
            (self.typed_arguments(call, [ty, ty, ty, self.types.pointer(ty)])?, call.span);
        let total = self.temporary(ty, span);
        let total = self.place(PlaceKind::Local(total), ty, span);
        let step = |a, b| {
            self.builtin(
                Builtin::Overflow(operator),
                &[a, b, self.address(total, ty, span)],
                self.known.bool,
                span,
            )
        };
        let (first, second) = (step(a, b), step(self.load(total), carry_in));
        self.bind(first, |sema, first| {
            let carry = sema.binary(
                BinaryOperator::BitOr,
                sema.convert(first, ty),
                sema.convert(second, ty),
                span,
            );
            Ok(sema.comma(sema.store(sema.deref(carry_out, span), carry, span), sema.load(total)))
        })
    }
}
