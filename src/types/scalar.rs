//! Integer and floating types.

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub rank: IntRank,
    pub is_signed: bool,
    /// The bits of the value: 1 for `_Bool`.
    pub bits: u32,
}

impl IntType {
    pub fn bytes(self) -> u64 {
        self.bits.div_ceil(8).into()
    }

    /// Reduces `value` modulo the type's range. An `unsigned __int128` keeps its bit pattern.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits;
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

    pub fn name(self) -> &'static str {
        let (signed, unsigned) = match self.rank {
            IntRank::Bool => return "_Bool",
            IntRank::PlainChar => return "char",
            IntRank::Char => ("signed char", "unsigned char"),
            IntRank::Short => ("short", "unsigned short"),
            IntRank::Int => ("int", "unsigned int"),
            IntRank::Long => ("long", "unsigned long"),
            IntRank::LongLong => ("long long", "unsigned long long"),
            IntRank::Int128 => ("__int128", "unsigned __int128"),
        };
        if self.is_signed { signed } else { unsigned }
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
