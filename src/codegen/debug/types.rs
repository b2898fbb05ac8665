//! C's types, as a debugger is to see them.

use itertools::Itertools;

use super::DebugInfo;
use crate::{
    dialect::MatrixLayout,
    llvm::{DebugType, Encoding, Metadata, Tag},
    source::Span,
    support::limits::recurse,
    types::{
        Alias, Enum, IntRank, IntType, Length, Qualifiers, Record, ScalableType, Type, TypeKind,
    },
};

/// DWARF's number for SVE's VG, which counts a vector's 64-bit words.
const VECTOR_LENGTH_REGISTER: u64 = 46;

const QUALIFIERS: [(Qualifiers, Tag); 4] = [
    (Qualifiers::ATOMIC, Tag::Atomic),
    (Qualifiers::RESTRICT, Tag::Restrict),
    (Qualifiers::VOLATILE, Tag::Volatile),
    (Qualifiers::CONST, Tag::Const),
];

impl<'c, 't> DebugInfo<'_, 'c, 't> {
    pub(super) fn describe(&self, ty: Type<'t>) -> DebugType<'c> {
        let (bare, inherited) = recurse(|| match ty.alias() {
            Some(alias) => (Some(self.typedef(alias)), alias.target.qualifiers()),
            None => (self.unqualified(ty.unqualified()), Qualifiers::empty()),
        });
        let own = QUALIFIERS
            .iter()
            .filter(|(qualifier, _)| (ty.qualifiers() - inherited).contains(*qualifier));
        own.fold(bare, |inner, &(_, tag)| Some(self.builder.qualified_type(tag, inner)))
    }

    fn typedef(&self, alias: &'t Alias<'t>) -> Metadata<'c> {
        let key = std::ptr::from_ref(alias);
        if let Some(&known) = self.typedefs.borrow().get(&key) {
            return known;
        }
        let target = self.describe(alias.target);
        // A struct's members may have described the typedef by now.
        let describe = || self.builder.typedef(self.declared(&alias.name, alias.span), target);
        *self.typedefs.borrow_mut().entry(key).or_insert_with(describe)
    }

    fn unqualified(&self, ty: Type<'t>) -> DebugType<'c> {
        let (builder, bits) = (&self.builder, ty.size() * 8);
        if let Some(&known) = self.tagged.borrow().get(&ty) {
            return Some(known);
        }
        Some(match ty.kind() {
            TypeKind::Error | TypeKind::Nothing | TypeKind::Void => return None,
            TypeKind::Int(int) => self.integer(int),
            TypeKind::Float(float) => builder.basic_type(float.name(), bits, Encoding::Float),
            TypeKind::Mfp8 => builder.basic_type("__mfp8", bits, Encoding::UnsignedChar),
            TypeKind::Complex(part) if part.is_float() => {
                builder.basic_type(&format!("complex {part}"), bits, Encoding::Complex)
            }
            // DWARF has no complex integers.
            TypeKind::Complex(part) => {
                let parts = builder.array_type(self.describe(part), &[2], bits, false);
                builder.typedef(
                    self.declared(&format!("complex {part}"), Span::default()),
                    Some(parts),
                )
            }
            TypeKind::Pointer(pointee) => builder.pointer_type(self.describe(pointee), bits),
            TypeKind::Array(element, Length::Variable(Some(id)))
                if let Some(length) = self.length(id) =>
            {
                builder.variable_array_type(self.describe(element), length)
            }
            TypeKind::Array(element, length) => {
                let length = if let Length::Fixed(length) = length { length as i64 } else { -1 };
                builder.array_type(self.describe(element), &[length], bits, false)
            }
            TypeKind::Vector(vector) => builder.array_type(
                self.describe(vector.element),
                &[vector.lanes.into()],
                bits,
                true,
            ),
            TypeKind::Scalable(scalable) => self.scalable(scalable, bits),
            TypeKind::Opaque(opaque) => builder
                .incomplete_type(Tag::Structure, self.declared(&opaque.name, Span::default())),
            TypeKind::Matrix(matrix) => {
                // gdb's printer knows these names.
                let (name, lengths) = match self.matrix_layout {
                    MatrixLayout::ColumnMajor => {
                        ("__mcc_column_major_matrix", [matrix.columns, matrix.rows])
                    }
                    MatrixLayout::RowMajor => {
                        ("__mcc_row_major_matrix", [matrix.rows, matrix.columns])
                    }
                };
                let array = builder.array_type(
                    self.describe(matrix.element),
                    &lengths.map(i64::from),
                    bits,
                    false,
                );
                builder.typedef(self.declared(name, Span::default()), Some(array))
            }
            TypeKind::Function(signature) => {
                let types = [&signature.result].into_iter().chain(signature.parameters);
                let is_open = signature.is_variadic || !signature.has_prototype;
                builder.function_type(
                    &types
                        .map(|&ty| self.describe(ty))
                        .chain(is_open.then_some(None))
                        .collect_vec(),
                )
            }
            TypeKind::Record(record) => self.remember(ty, self.record(ty, record)),
            TypeKind::Enum(enumeration) => self.remember(ty, self.enumeration(enumeration)),
        })
    }

    /// A tuple is one long vector. A predicate is its bytes, or the integers that memory holds.
    fn scalable(&self, scalable: ScalableType<'t>, bits: u64) -> Metadata<'c> {
        let unsigned = |bits| {
            let rank = match bits {
                8 => IntRank::Char,
                16 => IntRank::Short,
                32 => IntRank::Int,
                _ => IntRank::LongLong,
            };
            Some(self.integer(IntType { rank, is_signed: false, bits }))
        };
        let lanes = scalable.lanes * scalable.emulated_granules.unwrap_or(1);
        let (element, count) = match scalable.widened_lane_bits() {
            Some(bits) => (unsigned(bits), lanes),
            None if scalable.is_predicate() => (unsigned(8), lanes.div_ceil(8)),
            None => (self.describe(scalable.element), lanes),
        };
        let count = count * scalable.parts;
        match scalable.emulated_granules {
            Some(_) => self.builder.array_type(element, &[count.into()], bits, true),
            None => self.builder.scalable_vector_type(element, count, VECTOR_LENGTH_REGISTER),
        }
    }

    fn remember(&self, ty: Type<'t>, description: Metadata<'c>) -> Metadata<'c> {
        self.tagged.borrow_mut().insert(ty, description);
        description
    }

    fn integer(&self, int: IntType) -> Metadata<'c> {
        let encoding = match (int.rank, int.is_signed) {
            (IntRank::Bool, _) => Encoding::Boolean,
            (IntRank::PlainChar | IntRank::Char, true) => Encoding::SignedChar,
            (IntRank::PlainChar | IntRank::Char, false) => Encoding::UnsignedChar,
            (_, true) => Encoding::Signed,
            (_, false) => Encoding::Unsigned,
        };
        self.builder.basic_type(&int.to_string(), int.bytes() * 8, encoding)
    }

    fn record(&self, ty: Type<'t>, record: &'t Record<'t>) -> Metadata<'c> {
        let tag = if record.is_union { Tag::Union } else { Tag::Structure };
        let declared = self.declared(record.tag.as_deref().unwrap_or(""), record.span);
        let Some(body) = record.body() else { return self.builder.incomplete_type(tag, declared) };
        let stand_in = self.remember(ty, self.builder.start_record(tag, declared));
        let members = body.fields.iter().filter(|field| !field.is_padding()).map(|field| {
            let declared = self.declared(field.name.as_deref().unwrap_or(""), field.span);
            let width = field.bit_field.map_or(field.ty.size() * 8, |bits| bits.width.into());
            let bits = field.bit_offset()..field.bit_offset() + width;
            let storage = field.bit_field.map(|_| field.offset * 8);
            self.builder.member(stand_in, declared, self.describe(field.ty), bits, storage)
        });
        self.builder.finish_record(stand_in, tag, declared, body.size * 8, &members.collect_vec())
    }

    fn enumeration(&self, enumeration: &Enum<'t>) -> Metadata<'c> {
        let declared = self.declared(enumeration.tag.as_deref().unwrap_or(""), enumeration.span);
        let Some(body) = enumeration.body() else {
            return self.builder.incomplete_type(Tag::Enumeration, declared);
        };
        let int = body.underlying;
        let enumerators = body.enumerators.iter();
        let enumerators = enumerators
            .map(|(name, value)| self.builder.enumerator(name, *value as i64, int.is_signed));
        self.builder.enumeration_type(
            declared,
            self.integer(int),
            int.bytes() * 8,
            &enumerators.collect_vec(),
        )
    }
}
