//! Subscripts of arrays, pointers, vectors and matrices.

use super::Operand;
use crate::{
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    support::limits::recurse,
    syntax::ast,
    tree::{BinaryOperator, ExprKind, Place, PlaceKind},
    types::{Length, MatrixType, ScalableType, TypeKind},
};

/// What stands before a `[`. A matrix with one subscript is not an expression yet.
enum Base<'t> {
    Whole(Operand<'t>),
    MatrixRow(Operand<'t>, MatrixType<'t>, Value<'t>),
}

impl<'t> Sema<'_, 't> {
    pub(super) fn subscript(
        &mut self,
        base: &ast::Expr,
        index: &ast::Expr,
        span: Span,
    ) -> Checked<Operand<'t>> {
        match self.indexed(base, index, span)? {
            Base::Whole(operand) => Ok(operand),
            Base::MatrixRow(..) => {
                self.error(span, "a matrix needs two subscripts, as in 'm[row][column]'")
                    .help("'mat_row(m, row)' from <mcc/matrix.h> is a whole row");
                Err(Reported)
            }
        }
    }

    fn indexed(&mut self, base: &ast::Expr, index: &ast::Expr, span: Span) -> Checked<Base<'t>> {
        let base = match base.kind {
            ast::ExprKind::Index { base: inner, index } => {
                recurse(|| self.indexed(inner, index, base.span))
            }
            _ => self.operand(base).map(Base::Whole),
        };
        let index = self.value(index);
        let (operand, index) = match (base?, index?) {
            (Base::Whole(operand), index) => (operand, index),
            (Base::MatrixRow(matrix, ty, row), column) => {
                let column = self.matrix_index(column, ty.columns, "column")?;
                return Ok(Base::Whole(self.matrix_element(matrix, row, column, span)));
            }
        };
        let ty = operand.ty();
        let element = match (ty.kind(), operand) {
            (TypeKind::Matrix(matrix), _) => {
                return Ok(Base::MatrixRow(
                    operand,
                    matrix,
                    self.matrix_index(index, matrix.rows, "row")?,
                ));
            }
            _ if ty.as_vector().is_some()
                || ty.as_scalable().is_some_and(ScalableType::has_numbers) =>
            {
                let lane = self.index_value(index)?;
                self.element_of(operand, lane, span)
            }
            (TypeKind::Array(element, Length::Fixed(_)), Operand::Place(array))
                if !ty.is_variable_length() =>
            {
                let index = self.index_value(index)?;
                Operand::Place(self.place(PlaceKind::Element(array, index), element, span))
            }
            _ => {
                let value = self.read(operand)?;
                let (pointer, index) = if index.ty.is_pointer() && value.ty.is_integer() {
                    (index, value)
                } else {
                    (value, index)
                };
                if !pointer.ty.is_pointer() {
                    return self.fail(
                        value.span,
                        format!("cannot subscript a value of type {}", ty.quoted()),
                    );
                }
                let index = self.index_value(index)?;
                let address = self.offset(pointer, index, span)?;
                Operand::Place(self.deref(address, span))
            }
        };
        Ok(Base::Whole(element))
    }

    pub(in crate::sema) fn index_value(&mut self, index: Value<'t>) -> Checked<Value<'t>> {
        if !index.ty.is_integer() {
            return self.fail(
                index.span,
                format!("a subscript must be an integer, not {}", index.ty.quoted()),
            );
        }
        Ok(self.convert(index, self.known.ptrdiff))
    }

    /// `what` is "row" or "column", and `count` how many may be chosen.
    pub(in crate::sema) fn matrix_index(
        &mut self,
        index: Value<'t>,
        count: u32,
        what: &str,
    ) -> Checked<Value<'t>> {
        match index.as_integer().filter(|_| index.ty.is_integer()) {
            Some(constant) if !(0..count.into()).contains(&constant) && self.frame.is_reachable => {
                self.fail(
                    index.span,
                    format!("matrix {what} {constant} is outside the range 0 to {}", count - 1),
                )
            }
            _ => self.index_value(index),
        }
    }

    pub(in crate::sema) fn matrix_element(
        &self,
        matrix: Operand<'t>,
        row: Value<'t>,
        column: Value<'t>,
        span: Span,
    ) -> Operand<'t> {
        let ty = self.types.qualify(matrix.ty().element(), matrix.ty().qualifiers());
        match matrix {
            Operand::Place(matrix) => {
                let (matrix, row, column) = self.in_whole_matrix(matrix, row, column);
                Operand::Place(self.place(
                    PlaceKind::MatrixElement { matrix, row, column },
                    ty,
                    span,
                ))
            }
            Operand::Value(matrix) => {
                Operand::Value(self.node(ExprKind::MatrixExtract { matrix, row, column }, ty, span))
            }
        }
    }

    /// The matrix that `place` is, or is a block of, and where a cell of `place` lies in it.
    pub(in crate::sema) fn in_whole_matrix(
        &self,
        place: &'t Place<'t>,
        row: Value<'t>,
        column: Value<'t>,
    ) -> (&'t Place<'t>, Value<'t>, Value<'t>) {
        let PlaceKind::MatrixBlock { matrix, row: top, column: left } = place.kind else {
            return (place, row, column);
        };
        let add =
            |start, index: Value<'t>| self.binary(BinaryOperator::Add, start, index, index.span);
        (matrix, add(top, row), add(left, column))
    }

    /// A lane of a vector or a part of a complex number.
    pub(super) fn element_of(
        &self,
        whole: Operand<'t>,
        index: Value<'t>,
        span: Span,
    ) -> Operand<'t> {
        match whole {
            Operand::Place(place)
                if !place.ty.is_atomic() && !matches!(place.kind, PlaceKind::Swizzle(..)) =>
            {
                let ty = self.types.qualify(place.ty.element(), place.ty.qualifiers());
                Operand::Place(self.place(PlaceKind::Element(place, index), ty, span))
            }
            Operand::Place(place) => Operand::Value(self.extract(self.load(place), index, span)),
            Operand::Value(value) => Operand::Value(self.extract(value, index, span)),
        }
    }
}
