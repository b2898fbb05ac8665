//! The `__builtin_matrix_` family.

use super::Call;
use crate::{
    dialect::MatrixLayout,
    sema::{Checked, Sema, Value, expression::Operand},
    syntax::ast,
    tree::Builtin,
    types::{MatrixType, Type},
};

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Matrix {
    Transpose,
    ColumnMajorLoad,
    RowMajorLoad,
    ColumnMajorStore,
    RowMajorStore,
    Block,
    Row,
    Column,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn matrix_builtin(&mut self, which: Matrix, call: Call) -> Checked<Value<'t>> {
        match which {
            Matrix::Transpose => {
                let [value] = self.arguments(call)?;
                let MatrixType { element, rows, columns } = self.matrix_argument(call, value)?;
                let ty = if rows == columns {
                    value.ty
                } else {
                    self.types.matrix(element, columns, rows)
                };
                Ok(self.builtin(Builtin::Transpose, &[value], ty, call.span))
            }
            Matrix::ColumnMajorLoad => self.matrix_load(MatrixLayout::ColumnMajor, call),
            Matrix::RowMajorLoad => self.matrix_load(MatrixLayout::RowMajor, call),
            Matrix::ColumnMajorStore => self.matrix_store(MatrixLayout::ColumnMajor, call),
            Matrix::RowMajorStore => self.matrix_store(MatrixLayout::RowMajor, call),
            Matrix::Block => {
                let [matrix, row, column, rows, columns] = self.written(call)?;
                let size = self.matrix_dimensions(rows, columns)?;
                self.matrix_block(call, matrix, [Some(row), Some(column)], |_| size)
            }
            Matrix::Row => {
                let [matrix, row] = self.written(call)?;
                self.matrix_block(call, matrix, [Some(row), None], |whole| (1, whole.columns))
            }
            Matrix::Column => {
                let [matrix, column] = self.written(call)?;
                self.matrix_block(call, matrix, [None, Some(column)], |whole| (whole.rows, 1))
            }
        }
    }

    fn matrix_argument(&mut self, call: Call, value: Value<'t>) -> Checked<MatrixType<'t>> {
        value.ty.as_matrix().map_or_else(|| self.wrong_argument(call, value, "a matrix"), Ok)
    }

    fn matrix_load(&mut self, layout: MatrixLayout, call: Call) -> Checked<Value<'t>> {
        let ([pointer, rows, columns] | [pointer, rows, columns, _]) = call.arguments else {
            return self.wrong_count(call, "3 or 4");
        };
        let pointer = self.value(pointer)?;
        let Some(element) = pointer.ty.pointee().map(Type::unqualified) else {
            return self.wrong_argument(call, pointer, "a pointer to the first element");
        };
        let (rows, columns) = self.matrix_dimensions(rows, columns)?;
        let ty = self.matrix_type(element, rows, columns, pointer.span)?;
        let stride = self.matrix_stride(
            MatrixType { element, rows, columns },
            layout,
            call.arguments.get(3),
            call,
        )?;
        Ok(self.builtin(Builtin::MatrixLoad(layout), &[pointer, stride], ty, call.span))
    }

    fn matrix_store(&mut self, layout: MatrixLayout, call: Call) -> Checked<Value<'t>> {
        let ([value, pointer] | [value, pointer, _]) = call.arguments else {
            return self.wrong_count(call, "2 or 3");
        };
        let (value, pointer) = (self.value(value)?, self.value(pointer)?);
        let matrix = self.matrix_argument(call, value)?;
        let is_writable = pointer
            .ty
            .pointee()
            .is_some_and(|to| to.unqualified() == matrix.element && !to.is_const());
        self.require(
            call,
            pointer,
            is_writable,
            &format!("a pointer to writable '{}'", matrix.element),
        )?;
        let stride = self.matrix_stride(matrix, layout, call.arguments.get(2), call)?;
        Ok(self.builtin(
            Builtin::MatrixStore(layout),
            &[value, pointer, stride],
            self.known.void,
            call.span,
        ))
    }

    fn matrix_stride(
        &mut self,
        matrix: MatrixType,
        layout: MatrixLayout,
        stride: Option<&ast::Expr>,
        call: Call,
    ) -> Checked<Value<'t>> {
        let (least, line) = packed_stride(matrix, layout);
        let Some(stride) = stride else {
            return Ok(self.integer(least, self.known.size, call.span));
        };
        let stride = self.value(stride)?;
        self.require(call, stride, stride.ty.is_integer(), "an integer")?;
        match stride.as_integer() {
            Some(short) if short < least.into() => self.fail(
                stride.span,
                format!("stride {short} is less than the {least} elements of one {line}"),
            ),
            _ => Ok(self.convert(stride, self.known.size)),
        }
    }

    /// Reads part of a matrix as a strided load from its first element, which `corner` gives.
    fn matrix_block(
        &mut self,
        call: Call,
        matrix: &ast::Expr,
        corner: [Option<&ast::Expr>; 2],
        size: impl Fn(MatrixType) -> (u32, u32),
    ) -> Checked<Value<'t>> {
        let (operand, span) = (self.operand(matrix)?, call.span);
        let value = self.read(operand)?;
        let whole = self.matrix_argument(call, value)?;
        let (rows, columns) = size(whole);
        if rows > whole.rows || columns > whole.columns {
            return self.fail(
                span,
                format!(
                    "a {rows}x{columns} block does not fit in a {}x{} matrix",
                    whole.rows, whole.columns
                ),
            );
        }
        let mut start = |index: Option<&ast::Expr>, choices, what| match index {
            Some(index) => {
                self.value(index).and_then(|index| self.matrix_index(index, choices, what))
            }
            None => Ok(self.number(0, self.known.ptrdiff, span)),
        };
        let (row, column) = (
            start(corner[0], whole.rows - rows + 1, "row")?,
            start(corner[1], whole.columns - columns + 1, "column")?,
        );
        let place = match operand {
            Operand::Place(place) => place,
            Operand::Value(value) => self.materialize(value),
        };
        let first =
            self.address_of(self.matrix_element(Operand::Place(place), row, column, span), span)?;
        let layout = self.options.dialect.matrix_layout;
        let stride = self.integer(packed_stride(whole, layout).0, self.known.size, span);
        Ok(self.builtin(
            Builtin::MatrixLoad(layout),
            &[first, stride],
            self.types.matrix(whole.element, rows, columns),
            span,
        ))
    }
}

/// The stride of a matrix without gaps, and the name of what it steps over.
fn packed_stride(matrix: MatrixType, layout: MatrixLayout) -> (u32, &'static str) {
    match layout {
        MatrixLayout::ColumnMajor => (matrix.rows, "column"),
        MatrixLayout::RowMajor => (matrix.columns, "row"),
    }
}
