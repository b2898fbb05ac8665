//! Values known before the program runs, and initializers.

use super::{Expr, Global, Label};
use crate::types::BitField;

/// The expression that holds a constant gives its type.
#[derive(Clone, Copy)]
pub enum Constant<'t> {
    /// In the range of an integer type (see [`crate::types::IntType::wrap`]), or an absolute
    /// address in a pointer type.
    Int(i128),
    /// All the little-endian bytes of a wide `_BitInt` whose value does not fit an `i128`.
    Wide(&'t [u8]),
    /// The bits of the type's format.
    Float(u128),
    /// The real and imaginary parts, or every lane of a vector.
    Elements(&'t [Constant<'t>]),
    /// An address and an offset in bytes, in a pointer type or an integer type as wide.
    Address(AddressBase<'t>, i64),
    /// `&&a - &&b`, in an integer type.
    LabelDistance(&'t Label, &'t Label),
    /// The little-endian bytes of a whole array of integers. Only in a [`Part`].
    Bytes(&'t [u8]),
}

impl Constant<'_> {
    /// The little-endian bytes of an integer in an object of `size` bytes.
    pub fn integer_bytes(self, size: u64) -> Option<Vec<u8>> {
        match self {
            Self::Int(value) => {
                let mut bytes = value.to_le_bytes().to_vec();
                bytes.resize(size as usize, if value < 0 { u8::MAX } else { 0 });
                Some(bytes)
            }
            Self::Wide(bytes) => Some(bytes.to_vec()),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum AddressBase<'t> {
    Global(&'t Global<'t>),
    /// A label of the current function, or of the [`Global::parent`] of the object initialized.
    Label(&'t Label),
}

/// What an object holds at first: zeros, with each part then stored in turn.
#[derive(Clone, Copy)]
pub struct Initializer<'t> {
    /// Sorted by position. They overlap only in an automatic object, where a part may overwrite
    /// some of an earlier one that is a whole struct.
    pub parts: &'t [Part<'t>],
    /// More than the type's size when a flexible array member is initialized.
    pub size: u64,
}

#[derive(Clone, Copy)]
pub struct Part<'t> {
    /// In bytes. For a bit-field, the offset of its storage unit.
    pub offset: u64,
    pub bit_field: Option<BitField>,
    /// Its type gives the part's size. A braced matrix arrives as its elements.
    pub value: &'t Expr<'t>,
}
