//! Integer and floating types.

use std::fmt;

use crate::target::FloatFormat;

/// In the order of C's conversion ranks. Plain `char` is a type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntRank {
    Bool,
    PlainChar,
    Char,
    Short,
    Int,
    Long,
    LongLong,
    Int128,
    /// `_BitInt`, whose rank goes by its width.
    BitPrecise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub rank: IntRank,
    pub is_signed: bool,
    /// The bits of the value: 1 for `_Bool`.
    pub bits: u32,
}

impl IntType {
    pub fn bit_precise(bits: u32, is_signed: bool) -> Self {
        Self { rank: IntRank::BitPrecise, is_signed, bits }
    }

    pub fn is_bit_precise(self) -> bool {
        self.rank == IntRank::BitPrecise
    }

    /// Whether it has values that an `i128` cannot stand for. Only a `_BitInt` does.
    pub fn is_wide(self) -> bool {
        self.bits > i128::BITS
    }

    /// A power of two up to 8, and then a multiple of 8.
    pub fn bytes(self) -> u64 {
        let bytes = u64::from(self.bits.div_ceil(8));
        if bytes <= 8 { bytes.next_power_of_two() } else { bytes.next_multiple_of(8) }
    }

    /// Orders types as the usual arithmetic conversions do, whatever their signs.
    pub fn precedence(self) -> impl Ord {
        (self.bits, !self.is_bit_precise(), self.rank.max(IntRank::Char))
    }

    /// Reduces `value` modulo the type's range. An unsigned type of 128 bits or more keeps the bit
    /// pattern, with its sign extended.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = i128::BITS.saturating_sub(self.bits);
        let high = value << spare;
        if self.is_signed { high >> spare } else { (high.cast_unsigned() >> spare).cast_signed() }
    }

    pub fn holds(self, value: i128) -> bool {
        self.wrap(value) == value
    }

    /// Whether this type's signed or unsigned form holds `value`.
    pub fn has_bits_for(self, value: i128) -> bool {
        [true, false].into_iter().any(|is_signed| Self { is_signed, ..self }.holds(value))
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (signed, unsigned) = match self.rank {
            IntRank::Bool => ("_Bool", "_Bool"),
            IntRank::PlainChar => ("char", "char"),
            IntRank::Char => ("signed char", "unsigned char"),
            IntRank::Short => ("short", "unsigned short"),
            IntRank::Int => ("int", "unsigned int"),
            IntRank::Long => ("long", "unsigned long"),
            IntRank::LongLong => ("long long", "unsigned long long"),
            IntRank::Int128 => ("__int128", "unsigned __int128"),
            IntRank::BitPrecise => ("_BitInt", "unsigned _BitInt"),
        };
        f.write_str(if self.is_signed { signed } else { unsigned })?;
        if self.is_bit_precise() { write!(f, "({})", self.bits) } else { Ok(()) }
    }
}

/// In the order of the usual arithmetic conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatRank {
    BFloat16,
    Float16,
    /// `__fp16`, which only stores: arithmetic promotes it to `float`.
    StorageHalf,
    Float,
    Double,
    LongDouble,
    Float128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatType {
    pub rank: FloatRank,
    pub format: FloatFormat,
}

impl FloatType {
    pub fn name(self) -> &'static str {
        match self.rank {
            FloatRank::BFloat16 => "__bf16",
            FloatRank::Float16 => "_Float16",
            FloatRank::StorageHalf => "__fp16",
            FloatRank::Float => "float",
            FloatRank::Double => "double",
            FloatRank::LongDouble => "long double",
            FloatRank::Float128 => "__float128",
        }
    }
}
