//! Decodes the spellings of numbers, characters and strings. Their types are for sema to choose.
//!
//! Each function reports what is wrong with a spelling and still returns a value to go on with.

mod number;
mod quoted;

pub use number::{
    BitPrecise, FloatSuffix, Floating, Integer, IntegerSuffix, Number, bare_integer, number,
};
pub use quoted::{Character, Encoding, StringLiteral, character, escape, string};
