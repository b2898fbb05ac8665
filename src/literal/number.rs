//! Integer and floating constants.

use bumpalo::Bump;
use num_bigint::BigUint;

use crate::{diagnostics::Diagnostics, source::Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number<'a> {
    Integer(Integer),
    BitPrecise(BitPrecise<'a>),
    Floating(Floating<'a>),
}

/// An integer with C23's suffix `wb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitPrecise<'a> {
    /// The little-endian bytes of the value.
    pub bytes: &'a [u8],
    pub is_unsigned: bool,
}

impl BitPrecise<'_> {
    pub fn value(self) -> BigUint {
        BigUint::from_bytes_le(self.bytes)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Integer {
    pub value: u64,
    /// Only other bases take an unsigned type without a `u`.
    pub is_decimal: bool,
    pub is_unsigned: bool,
    pub suffix: IntegerSuffix,
    pub is_imaginary: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IntegerSuffix {
    #[default]
    None,
    Long,
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floating<'a> {
    /// Decimal or hexadecimal, with the exponent, without separators or suffix.
    pub digits: &'a str,
    pub suffix: FloatSuffix,
    pub is_imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    /// `f`.
    Float,
    /// `l`.
    LongDouble,
    /// `f16`.
    Float16,
    /// `bf16`.
    BFloat16,
    /// `q` or `f128`.
    Float128,
}

/// Decodes a preprocessing number.
pub fn number<'a>(
    spelling: &[u8],
    span: Span,
    bump: &'a Bump,
    diagnostics: &mut Diagnostics,
) -> Number<'a> {
    decode(spelling, bump).unwrap_or_else(|message| {
        diagnostics.error(span, message);
        Number::Integer(Integer { value: 1, ..Integer::default() })
    })
}

/// The value of an integer constant that has no suffix, as in the argument of `__builtin_nan`.
pub fn bare_integer(spelling: &[u8]) -> Option<u128> {
    let (radix, prefix) = radix_and_prefix(spelling);
    value_of(&spelling[prefix..], radix).ok()
}

fn radix_and_prefix(spelling: &[u8]) -> (u32, usize) {
    match spelling {
        [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || *next == b'.' => (16, 2),
        [b'0', b'b' | b'B', b'0'..=b'9', ..] => (2, 2),
        [b'0', b'o' | b'O', b'0'..=b'9', ..] => (8, 2),
        [b'0', ..] => (8, 0),
        _ => (10, 0),
    }
}

fn decode<'a>(spelling: &[u8], bump: &'a Bump) -> Result<Number<'a>, String> {
    let (radix, prefix) = radix_and_prefix(spelling);
    let mut scanner = Scanner { rest: &spelling[prefix..] };
    let whole = scanner.digits(radix == 16)?;
    let is_floating = match scanner.rest.first().map(u8::to_ascii_lowercase) {
        Some(b'.' | b'p') if radix == 16 => true,
        Some(b'.' | b'e') => prefix == 0,
        _ => false,
    };
    if !is_floating {
        return match scanner.rest {
            b"wb" | b"WB" => bit_precise(whole, radix, false, bump),
            [b'u' | b'U', suffix @ ..] | [suffix @ .., b'u' | b'U']
                if matches!(suffix, b"wb" | b"WB") =>
            {
                bit_precise(whole, radix, true, bump)
            }
            suffix => integer(whole, radix, suffix).map(Number::Integer),
        };
    }
    scanner.fraction_and_exponent(radix == 16, !whole.is_empty())?;
    let (suffix, is_imaginary) = float_suffix(scanner.rest)?;
    let mut digits = String::from_utf8_lossy(&spelling[..spelling.len() - scanner.rest.len()]);
    if digits.contains('\'') {
        digits = digits.replace('\'', "").into();
    }
    Ok(Number::Floating(Floating { digits: bump.alloc_str(&digits), suffix, is_imaginary }))
}

struct Scanner<'s> {
    rest: &'s [u8],
}

impl<'s> Scanner<'s> {
    /// Takes a run of digits and separators.
    fn digits(&mut self, is_hexadecimal: bool) -> Result<&'s [u8], String> {
        let is_digit = if is_hexadecimal { u8::is_ascii_hexdigit } else { u8::is_ascii_digit };
        let length = self.rest.iter().take_while(|&byte| is_digit(byte) || *byte == b'\'').count();
        let (digits, rest) = self.rest.split_at(length);
        if digits.starts_with(b"'") || digits.ends_with(b"'") {
            return Err("a digit separator must stand between two digits".into());
        }
        self.rest = rest;
        Ok(digits)
    }

    fn eat(&mut self, choices: &[u8]) -> bool {
        let found = self.rest.first().is_some_and(|byte| choices.contains(byte));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn fraction_and_exponent(
        &mut self,
        is_hexadecimal: bool,
        has_whole: bool,
    ) -> Result<(), String> {
        let has_fraction = self.eat(b".") && !self.digits(is_hexadecimal)?.is_empty();
        if !has_whole && !has_fraction {
            return Err("floating constant has no digits".into());
        }
        if self.eat(if is_hexadecimal { b"pP" } else { b"eE" }) {
            self.eat(b"+-");
            if self.digits(false)?.is_empty() {
                return Err("exponent has no digits".into());
            }
        } else if is_hexadecimal {
            return Err("hexadecimal floating constant requires an exponent, such as 'p0'".into());
        }
        Ok(())
    }
}

fn integer(digits: &[u8], radix: u32, suffix: &[u8]) -> Result<Integer, String> {
    let mut integer = Integer { is_decimal: radix == 10, ..Integer::default() };
    let mut rest = suffix;
    while !rest.is_empty() {
        let is_plain = integer.suffix == IntegerSuffix::None;
        rest = match rest {
            [b'u' | b'U', rest @ ..] if !integer.is_unsigned => {
                integer.is_unsigned = true;
                rest
            }
            [b'i' | b'I' | b'j' | b'J', rest @ ..] if !integer.is_imaginary => {
                integer.is_imaginary = true;
                rest
            }
            [b'l', b'l', rest @ ..] | [b'L', b'L', rest @ ..] if is_plain => {
                integer.suffix = IntegerSuffix::LongLong;
                rest
            }
            [b'l' | b'L', rest @ ..] if is_plain => {
                integer.suffix = IntegerSuffix::Long;
                rest
            }
            _ => return Err(invalid_suffix(suffix, "integer")),
        };
    }
    integer.value = value_of(digits, radix)?.try_into().map_err(|_| TOO_LARGE)?;
    Ok(integer)
}

fn bit_precise<'a>(
    digits: &[u8],
    radix: u32,
    is_unsigned: bool,
    bump: &'a Bump,
) -> Result<Number<'a>, String> {
    // No type is this wide, and the conversion takes quadratic time.
    const MOST_DIGITS: usize = 1 << 16;
    let digits = digit_values(digits, radix).collect::<Result<Vec<_>, _>>()?;
    let value = (digits.len() <= MOST_DIGITS).then(|| BigUint::from_radix_be(&digits, radix));
    let bytes = bump.alloc_slice_copy(&value.flatten().ok_or(TOO_LARGE)?.to_bytes_le());
    Ok(Number::BitPrecise(BitPrecise { bytes, is_unsigned }))
}

const TOO_LARGE: &str = "integer literal is too large to be represented in any integer type";

fn digit_values(digits: &[u8], radix: u32) -> impl Iterator<Item = Result<u8, String>> {
    let base = if radix == 2 { "binary" } else { "octal" };
    digits.iter().filter(|&&byte| byte != b'\'').map(move |&byte| {
        let digit = char::from(byte);
        let value = digit.to_digit(radix).map(|value| value as u8);
        value.ok_or_else(|| format!("invalid digit '{digit}' in {base} constant"))
    })
}

fn value_of(digits: &[u8], radix: u32) -> Result<u128, String> {
    digit_values(digits, radix).try_fold(0_u128, |value, digit| {
        let (shifted, digit) = (value.checked_mul(radix.into()), digit?);
        Ok(shifted.and_then(|it| it.checked_add(digit.into())).ok_or(TOO_LARGE)?)
    })
}

/// The suffix, and whether an `i` or `j` stands on either side of it.
fn float_suffix(spelling: &[u8]) -> Result<(FloatSuffix, bool), String> {
    let real = match spelling {
        [b'i' | b'I' | b'j' | b'J', real @ ..] | [real @ .., b'i' | b'I' | b'j' | b'J'] => real,
        real => real,
    };
    let suffix = match real {
        b"" => FloatSuffix::None,
        b"f" | b"F" => FloatSuffix::Float,
        b"l" | b"L" => FloatSuffix::LongDouble,
        b"f16" | b"F16" => FloatSuffix::Float16,
        b"bf16" | b"BF16" => FloatSuffix::BFloat16,
        b"q" | b"Q" | b"f128" | b"F128" => FloatSuffix::Float128,
        _ => return Err(invalid_suffix(spelling, "floating")),
    };
    Ok((suffix, real.len() < spelling.len()))
}

fn invalid_suffix(suffix: &[u8], kind: &str) -> String {
    format!("invalid suffix '{}' on {kind} constant", String::from_utf8_lossy(suffix))
}
