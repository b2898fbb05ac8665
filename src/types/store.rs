//! Makes types, and gives equal types one identity.

use std::{
    cell::{Cell, OnceCell, RefCell},
    ptr,
};

use bumpalo::Bump;

use super::{
    Alias, Enum, FloatRank, FloatType, IntRank, IntType, Length, MatrixType, Node, Qualifiers,
    Record, Signature, Type, TypeKind, VectorFlavor, VectorType,
};
use crate::{
    source::Span,
    support::{HashMap, Symbol, limits::recurse},
    target::{Abi, FloatFormat, Target},
};

pub struct Types<'t> {
    arena: &'t Bump,
    target: Target,
    char_is_signed: bool,
    pub(super) emulated_granules: Option<u32>,
    /// The first spelling of each type.
    known: RefCell<HashMap<TypeKind<'t>, Type<'t>>>,
}

impl<'t> Types<'t> {
    pub fn new(arena: &'t Bump, target: Target, char_is_signed: bool) -> Self {
        Self { arena, target, char_is_signed, emulated_granules: None, known: RefCell::default() }
    }

    pub fn arena(&self) -> &'t Bump {
        self.arena
    }

    pub fn abi(&self) -> &'static Abi {
        self.target.abi()
    }

    /// The size that no object may exceed. An offset in bits then fits in 64 bits.
    pub fn largest_object(&self) -> u64 {
        if self.abi().pointer_bytes == 4 { u32::MAX.into() } else { u64::MAX >> 4 }
    }

    /// The type of this kind. Its parts keep the typedef names that they have in `kind`.
    pub fn get(&self, kind: TypeKind<'t>) -> Type<'t> {
        let mut known = self.known.borrow_mut();
        let identity = known.len() as u32;
        let first = *known.entry(kind).or_insert_with(|| self.make(identity, kind));
        let is_same_spelling = match (kind, first.kind()) {
            (TypeKind::Function(_), _) => false,
            (TypeKind::Pointer(part), TypeKind::Pointer(first))
            | (TypeKind::Array(part, _), TypeKind::Array(first, _)) => {
                ptr::eq(part.node, first.node)
            }
            (TypeKind::Vector(_) | TypeKind::Matrix(_), _) => false,
            _ => true,
        };
        if is_same_spelling { first } else { self.make(first.node.identity, kind) }
    }

    fn make(&self, identity: u32, kind: TypeKind<'t>) -> Type<'t> {
        let scalar = |bytes: u64| (bytes, bytes.min(2 * self.abi().pointer_bytes));
        let repeated = |element: Type, n: u64| (element.size().saturating_mul(n), element.align());
        let (size, natural_align) = match kind {
            TypeKind::Int(int) if int.is_bit_precise() => {
                (int.bytes(), int.bytes().min(self.abi().bit_int_alignment))
            }
            TypeKind::Int(int) => scalar(int.bytes()),
            TypeKind::Float(float) => scalar(float.format.bytes()),
            TypeKind::Mfp8 => scalar(1),
            TypeKind::Pointer(_) => scalar(self.abi().pointer_bytes),
            TypeKind::Complex(element) => repeated(element, 2),
            TypeKind::Array(element, Length::Fixed(n)) => repeated(element, n),
            TypeKind::Array(element, _) => repeated(element, 0),
            TypeKind::Matrix(MatrixType { element, rows, columns }) => {
                repeated(element, u64::from(rows) * u64::from(columns))
            }
            TypeKind::Vector(VectorType { element, lanes, flavor }) => {
                let bytes = (element.size() * u64::from(lanes)).next_power_of_two();
                match flavor {
                    VectorFlavor::FixedLength { is_predicate, .. } => {
                        (bytes, if is_predicate { 2 } else { 16 })
                    }
                    _ => (bytes, bytes.min(self.abi().vector_alignment)),
                }
            }
            TypeKind::Scalable(scalable) => scalable.layout(),
            TypeKind::Opaque(_) => (0, 2),
            _ => (0, 1),
        };
        let largest_atomic = self.target.largest_padded_atomic();
        let node = Node {
            identity,
            kind,
            size,
            natural_align,
            largest_atomic,
            alias: None,
            has_folded_length: false,
        };
        Type { node: self.arena.alloc(node), qualifiers: Qualifiers::empty() }
    }

    /// Any integer type but a `_BitInt`.
    pub fn int_type(&self, rank: IntRank, is_signed: bool) -> IntType {
        let (bits, is_signed) = match rank {
            IntRank::Bool => (1, false),
            IntRank::PlainChar => (8, self.char_is_signed),
            IntRank::Char => (8, is_signed),
            IntRank::Short => (16, is_signed),
            IntRank::Int => (32, is_signed),
            IntRank::Long => (8 * self.abi().pointer_bytes as u32, is_signed),
            IntRank::LongLong => (64, is_signed),
            IntRank::Int128 => (128, is_signed),
            IntRank::BitPrecise => unreachable!("its rank does not give its width"),
        };
        IntType { rank, is_signed, bits }
    }

    pub fn int(&self, rank: IntRank, is_signed: bool) -> Type<'t> {
        self.get(TypeKind::Int(self.int_type(rank, is_signed)))
    }

    pub fn bit_int(&self, bits: u32, is_signed: bool) -> Type<'t> {
        self.get(TypeKind::Int(IntType::bit_precise(bits, is_signed)))
    }

    /// The type that `<stdint.h>` picks for this many bytes.
    pub fn int_of_size(&self, bytes: u64, is_signed: bool) -> Type<'t> {
        let rank = match bytes {
            1 => IntRank::Char,
            2 => IntRank::Short,
            4 => IntRank::Int,
            8 if self.abi().int64_is_long => IntRank::Long,
            8 => IntRank::LongLong,
            _ => IntRank::Int128,
        };
        self.int(rank, is_signed)
    }

    pub fn float(&self, rank: FloatRank) -> Type<'t> {
        let format = match rank {
            FloatRank::BFloat16 => FloatFormat::BFloat,
            FloatRank::Float16 | FloatRank::StorageHalf => FloatFormat::Half,
            FloatRank::Float => FloatFormat::Single,
            FloatRank::Double => FloatFormat::Double,
            FloatRank::LongDouble => self.abi().long_double,
            FloatRank::Float128 => FloatFormat::Quad,
        };
        self.get(TypeKind::Float(FloatType { rank, format }))
    }

    pub fn pointer(&self, pointee: Type<'t>) -> Type<'t> {
        self.get(TypeKind::Pointer(pointee))
    }

    pub fn array(&self, element: Type<'t>, length: Length) -> Type<'t> {
        self.get(TypeKind::Array(element, length))
    }

    pub fn function(&self, signature: Signature<'t>) -> Type<'t> {
        self.get(TypeKind::Function(self.arena.alloc(signature)))
    }

    pub fn vector(&self, element: Type<'t>, lanes: u32, flavor: VectorFlavor) -> Type<'t> {
        self.get(TypeKind::Vector(VectorType { element, lanes, flavor }))
    }

    pub fn matrix(&self, element: Type<'t>, rows: u32, columns: u32) -> Type<'t> {
        self.get(TypeKind::Matrix(MatrixType { element, rows, columns }))
    }

    /// A new, incomplete struct or union.
    pub fn record(&self, is_union: bool, tag: Option<Symbol>, span: Span) -> Type<'t> {
        let (is_transparent, body) = (Cell::new(false), OnceCell::new());
        let record = Record { is_union, tag, span, is_transparent, body };
        self.get(TypeKind::Record(self.arena.alloc(record)))
    }

    /// A new enum without enumerators.
    pub fn enumeration(&self, tag: Option<Symbol>, span: Span, fixed: Option<IntType>) -> Type<'t> {
        let provisional = self.int_type(IntRank::Int, false);
        let enumeration = Enum { tag, span, fixed, provisional, body: OnceCell::new() };
        self.get(TypeKind::Enum(self.arena.alloc(enumeration)))
    }

    /// The same type under a typedef's name.
    pub fn aliased(&self, mut alias: Alias<'t>) -> Type<'t> {
        let target = alias.target;
        if let Some(renamed) = target.alias() {
            alias.align = alias.align.or(renamed.align);
            alias.may_alias |= renamed.may_alias;
        }
        let node = Node { alias: Some(self.arena.alloc(alias)), ..*target.node };
        Type { node: self.arena.alloc(node), ..target }
    }

    /// The same array, with [`Type::has_folded_length`].
    pub fn with_folded_length(&self, array: Type<'t>) -> Type<'t> {
        Type { node: self.arena.alloc(Node { has_folded_length: true, ..*array.node }), ..array }
    }

    /// Adds qualifiers. Those of an array go to its elements.
    pub fn qualify(&self, ty: Type<'t>, qualifiers: Qualifiers) -> Type<'t> {
        match ty.kind() {
            _ if qualifiers.is_empty() => ty,
            TypeKind::Array(element, length) => {
                let array = self.array(recurse(|| self.qualify(element, qualifiers)), length);
                let array =
                    if ty.node.has_folded_length { self.with_folded_length(array) } else { array };
                match ty.alias() {
                    Some(alias) if alias.align.is_some() => {
                        self.aliased(Alias { target: array, ..*alias })
                    }
                    _ => array,
                }
            }
            TypeKind::Function(_) => ty,
            _ => Type { qualifiers: ty.qualifiers | qualifiers, ..ty },
        }
    }
}
