//! The `__builtin_matrix_` family.

use super::Call;
use crate::{
    dialect::MatrixLayout,
    sema::{Checked, Reported, Sema, Value, expression::Operand},
    syntax::ast,
    tree::{Builtin, Place, PlaceKind, Reduction},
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
    Identity,
    Sum,
    Largest,
    Smallest,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn matrix_builtin(&mut self, which: Matrix, call: Call) -> Checked<Operand<'t>> {
        let value = match which {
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
                return self.matrix_block(call, matrix, [Some(row), Some(column)], |_| size);
            }
            Matrix::Row => {
                let [matrix, row] = self.written(call)?;
                return self
                    .matrix_block(call, matrix, [Some(row), None], |whole| (1, whole.columns));
            }
            Matrix::Column => {
                let [matrix, column] = self.written(call)?;
                return self
                    .matrix_block(call, matrix, [None, Some(column)], |whole| (whole.rows, 1));
            }
            Matrix::Identity => {
                let [like] = self.arguments(call)?;
                self.matrix_argument(call, like)?;
                Ok(self.after(like, self.builtin(Builtin::Identity, &[], like.ty, call.span)))
            }
            Matrix::Sum => self.matrix_reduction(Reduction::Sum, call),
            Matrix::Largest => self.matrix_reduction(Reduction::Largest, call),
            Matrix::Smallest => self.matrix_reduction(Reduction::Smallest, call),
        };
        value.map(Operand::Value)
    }

    fn matrix_reduction(&mut self, reduction: Reduction, call: Call) -> Checked<Value<'t>> {
        let [matrix, rows, columns] = self.written(call)?;
        let value = self.value(matrix)?;
        let whole = self.matrix_argument(call, value)?;
        let (rows, columns) = self.matrix_dimensions(rows, columns)?;
        if ![1, whole.rows].contains(&rows) || ![1, whole.columns].contains(&columns) {
            let message = format!("cannot reduce {} to {rows}x{columns}", value.ty.quoted());
            self.error(call.span, message).help("each side either stays, or becomes 1");
            return Err(Reported);
        }
        if (rows, columns) == (whole.rows, whole.columns) {
            return Ok(value);
        }
        let ty = self.types.matrix(whole.element, rows, columns);
        Ok(self.builtin(Builtin::MatrixReduce(reduction), &[value], ty, call.span))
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

    /// The part of a matrix whose first row and column are `corner`. It is a place if the matrix is.
    fn matrix_block(
        &mut self,
        call: Call,
        matrix: &ast::Expr,
        corner: [Option<&ast::Expr>; 2],
        size: impl Fn(MatrixType) -> (u32, u32),
    ) -> Checked<Operand<'t>> {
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
        let ty = self.types.matrix(whole.element, rows, columns);
        let block = |sema: &Self, place: &'t Place<'t>| {
            let ty = sema.types.qualify(ty, place.ty.qualifiers());
            let (matrix, row, column) = sema.in_whole_matrix(place, row, column);
            sema.place(PlaceKind::MatrixBlock { matrix, row, column }, ty, span)
        };
        Ok(match operand {
            Operand::Place(place) if !place.ty.is_atomic() => Operand::Place(block(self, place)),
            _ => {
                let copy = self.materialize(value);
                Operand::Value(self.load(block(self, copy)))
            }
        })
    }
}

/// The stride of a matrix without gaps, and the name of what it steps over.
fn packed_stride(matrix: MatrixType, layout: MatrixLayout) -> (u32, &'static str) {
    match layout {
        MatrixLayout::ColumnMajor => (matrix.rows, "column"),
        MatrixLayout::RowMajor => (matrix.columns, "row"),
    }
}
