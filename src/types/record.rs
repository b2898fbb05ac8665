//! Structs, unions and enums: types that are named first and completed later.

use std::{
    cell::{Cell, OnceCell},
    hash::{Hash, Hasher},
    ptr,
};

use super::{IntType, Type};
use crate::{source::Span, support::Symbol};

pub struct Record<'t> {
    pub is_union: bool,
    pub tag: Option<Symbol>,
    pub span: Span,
    /// Set by `transparent_union`: the union is passed as its first member is.
    pub is_transparent: Cell<bool>,
    pub(super) body: OnceCell<RecordBody<'t>>,
}

#[derive(Clone, Copy)]
pub struct RecordBody<'t> {
    /// Every member in order, unnamed and zero-width bit-fields included.
    pub fields: &'t [Field<'t>],
    pub size: u64,
    pub align: u64,
    /// The alignment that the members ask for, which is what the Arm ABIs pass by.
    pub member_align: u64,
    pub may_alias: bool,
    /// The positions of the members, sorted by name. It is empty if there are few.
    pub by_name: &'t [u32],
}

#[derive(Clone, Copy)]
pub struct Field<'t> {
    /// None for an unnamed bit-field or an anonymous struct or union.
    pub name: Option<Symbol>,
    pub span: Span,
    pub ty: Type<'t>,
    /// In bytes. For a bit-field, the offset of its storage unit.
    pub offset: u64,
    /// What packing and attributes made of the type's alignment.
    pub align: u64,
    /// Whether it or its record has the `packed` attribute.
    pub is_packed: bool,
    pub bit_field: Option<BitField>,
}

/// Where a bit-field lies in a little-endian storage unit that overlaps no ordinary member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    pub storage_bytes: u32,
    pub shift: u32,
    pub width: u32,
}

impl BitField {
    /// The bytes of a storage unit that holds only `value`, which is given by its own bytes.
    pub fn storage_for(self, value: &[u8]) -> Vec<u8> {
        let mut storage = vec![0; self.storage_bytes as usize];
        for (from, to) in (0..self.width as usize).zip(self.shift as usize..) {
            storage[to / 8] |= (value[from / 8] >> (from % 8) & 1) << (to % 8);
        }
        storage
    }
}

impl<'t> Record<'t> {
    pub fn body(&self) -> Option<&RecordBody<'t>> {
        self.body.get()
    }

    /// Empty while the record is incomplete.
    pub fn fields(&self) -> &'t [Field<'t>] {
        self.body().map_or(&[], |body| body.fields)
    }

    /// The position of a member of a large record, which a search from the start would be slow to find.
    pub fn indexed_position(&self, name: Symbol) -> Option<usize> {
        let RecordBody { fields, by_name, .. } = self.body()?;
        let name_at = |&position: &u32| fields[position as usize].name.map(Symbol::as_str);
        let found = by_name.binary_search_by_key(&Some(name.as_str()), name_at).ok()?;
        Some(by_name[found] as usize)
    }

    /// The first body stays: a second definition is an error that sema reports.
    pub fn complete(&self, body: RecordBody<'t>) {
        self.body.get_or_init(|| body);
    }

    pub fn keyword(&self) -> &'static str {
        if self.is_union { "union" } else { "struct" }
    }
}

impl Field<'_> {
    /// Whether this is an unnamed bit-field, which takes no initializer.
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bit_field.is_some()
    }

    /// The first bit of the member, from the start of the record.
    pub fn bit_offset(&self) -> u64 {
        self.offset * 8 + self.bit_field.map_or(0, |bits| bits.shift.into())
    }
}

pub struct Enum<'t> {
    pub tag: Option<Symbol>,
    pub span: Span,
    /// The type after the colon in `enum e : type`.
    pub fixed: Option<IntType>,
    pub(super) provisional: IntType,
    pub(super) body: OnceCell<EnumBody<'t>>,
}

#[derive(Clone, Copy)]
pub struct EnumBody<'t> {
    pub underlying: IntType,
    pub enumerators: &'t [(Symbol, i128)],
}

impl<'t> Enum<'t> {
    pub fn body(&self) -> Option<&EnumBody<'t>> {
        self.body.get()
    }

    pub fn is_complete(&self) -> bool {
        self.fixed.is_some() || self.body().is_some()
    }

    pub fn underlying(&self) -> IntType {
        self.body().map(|body| body.underlying).or(self.fixed).unwrap_or(self.provisional)
    }

    pub fn complete(&self, body: EnumBody<'t>) {
        self.body.get_or_init(|| body);
    }
}

/// Each declaration of a tagged type makes a type of its own.
macro_rules! compare_by_address {
    ($($tagged:ident),*) => {$(
        impl PartialEq for $tagged<'_> {
            fn eq(&self, other: &Self) -> bool {
                ptr::eq(self, other)
            }
        }

        impl Eq for $tagged<'_> {}

        impl Hash for $tagged<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                ptr::hash(self, state);
            }
        }
    )*};
}

compare_by_address!(Record, Enum);
