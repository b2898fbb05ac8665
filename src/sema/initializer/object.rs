//! The objects inside an object, in the order in which an initializer visits them.

use super::parts::Parts;
use crate::{
    dialect::MatrixLayout,
    sema::{Sema, Value},
    tree::Part,
    types::{BitField, Length, Type, TypeKind},
};

#[derive(Clone, Copy)]
pub struct Object<'t> {
    pub ty: Type<'t>,
    /// From the start of the outermost object.
    pub offset: u64,
    pub bit_field: Option<BitField>,
    /// A matrix is initialized as an array of rows. A row has no type, so it has the matrix's.
    pub is_matrix_row: bool,
}

impl<'t> Object<'t> {
    pub fn whole(ty: Type<'t>) -> Self {
        Self { ty, offset: 0, bit_field: None, is_matrix_row: false }
    }

    pub fn is_aggregate(self) -> bool {
        matches!(
            self.ty.kind(),
            TypeKind::Array(..) | TypeKind::Record(_) | TypeKind::Vector(_) | TypeKind::Matrix(_)
        )
    }

    /// The part that gives this object a value.
    pub fn holding(self, value: Value<'t>) -> Part<'t> {
        Part { offset: self.offset, bit_field: self.bit_field, value }
    }

    /// The bytes from one element to the next.
    pub fn stride(self, layout: MatrixLayout) -> u64 {
        let elements = match (self.ty.kind(), layout, self.is_matrix_row) {
            (TypeKind::Array(element, _), ..) => return element.size(),
            (TypeKind::Matrix(matrix), MatrixLayout::ColumnMajor, true) => matrix.rows,
            (TypeKind::Matrix(matrix), MatrixLayout::RowMajor, false) => matrix.columns,
            _ => 1,
        };
        u64::from(elements) * self.ty.element().size()
    }

    pub fn element(self, index: u64, layout: MatrixLayout) -> Self {
        let is_matrix_row = self.ty.as_matrix().is_some() && !self.is_matrix_row;
        let ty = match self.ty.as_array() {
            Some((element, _)) => element,
            None if is_matrix_row => self.ty,
            None => self.ty.element(),
        };
        Self {
            ty,
            offset: self.offset + index * self.stride(layout),
            bit_field: None,
            is_matrix_row,
        }
    }
}

/// A position among the members or elements of an object.
pub struct Cursor<'t> {
    pub object: Object<'t>,
    pub index: u64,
}

impl<'t> Cursor<'t> {
    pub fn new(object: Object<'t>) -> Self {
        Self { object, index: 0 }
    }

    pub fn advance(&mut self) {
        self.index = match self.object.ty.as_record() {
            Some(union) if union.is_union => union.fields().len() as u64,
            _ => self.index + 1,
        };
    }
}

impl<'t> Sema<'_, 't> {
    /// How many elements an indexed object has. An unknown length counts as the greatest possible.
    pub(super) fn element_count(&self, object: Object<'t>) -> Option<u64> {
        Some(match object.ty.kind() {
            TypeKind::Array(_, Length::Fixed(length)) => length,
            TypeKind::Array(element, _) => self.types.largest_object() / element.size().max(1),
            TypeKind::Vector(vector) => vector.lanes.into(),
            TypeKind::Matrix(matrix) if object.is_matrix_row => matrix.columns.into(),
            TypeKind::Matrix(matrix) => matrix.rows.into(),
            _ => return None,
        })
    }

    /// The object under a cursor, which is about to be initialized, unless the cursor is at its end.
    pub(super) fn visit(
        &self,
        cursor: &mut Cursor<'t>,
        parts: &mut Parts<'t>,
    ) -> Option<Object<'t>> {
        let (object, layout) = (cursor.object, self.options.dialect.matrix_layout);
        let Some(record) = object.ty.as_record() else {
            if cursor.index >= self.element_count(object)? {
                return None;
            }
            if !object.ty.is_complete() {
                parts.reach(object, cursor.index + 1, object.stride(layout));
            }
            return Some(object.element(cursor.index, layout));
        };
        let rest = record.fields().get(cursor.index as usize..)?;
        let skipped = rest.iter().position(|field| !field.is_padding())?;
        let field = &rest[skipped];
        cursor.index += skipped as u64;
        if record.is_union && parts.switches_member(object, cursor.index) {
            self.clear(object, parts);
        }
        Some(Object {
            ty: field.ty,
            offset: object.offset + field.offset,
            bit_field: field.bit_field,
            is_matrix_row: false,
        })
    }
}
