//! A matrix that is initialized row by row, where the rows may hold blocks: `{{a, b}, {c, 1}}`.

use itertools::{Itertools, iproduct};

use super::{Given, object::Object, parts::Parts};
use crate::{
    sema::{
        Checked, Reported, Sema, Value,
        expression::{Operand, Purpose},
    },
    source::Span,
    syntax::ast,
    tree::Builtin,
    types::{MatrixType, Type},
};

/// What one inner pair of braces holds.
struct Row<'t> {
    operands: Vec<Operand<'t>>,
    span: Span,
}

/// The inner lists, if `list` is only lists of expressions, without a designator.
pub fn plain_rows<'s>(
    list: &ast::InitializerList<'s>,
) -> Option<Vec<(Vec<&'s ast::Expr<'s>>, Span)>> {
    let value = |element: &ast::InitializerElement<'s>| match (element.designators, element.value) {
        ([], ast::Initializer::Expr(value)) => Some(value),
        _ => None,
    };
    let row = |element: &ast::InitializerElement<'s>| match (element.designators, element.value) {
        ([], ast::Initializer::List(row)) => {
            Some((row.elements.iter().map(value).collect::<Option<_>>()?, row.span))
        }
        _ => None,
    };
    list.elements.iter().map(row).collect()
}

/// A number counts as a block of one element.
fn shape(operand: Operand) -> (u32, u32) {
    operand.ty().as_matrix().map_or((1, 1), |it| (it.rows, it.columns))
}

impl<'t> Sema<'_, 't> {
    pub(super) fn matrix_rows(
        &mut self,
        object: Object<'t>,
        matrix: MatrixType<'t>,
        written: &[(Vec<&ast::Expr>, Span)],
        span: Span,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let mut rows = Vec::new();
        for &(ref values, span) in written {
            let operands: Vec<_> = values.iter().map(|value| self.operand(value)).collect();
            rows.push(
                operands.into_iter().collect::<Checked<_>>().map(|operands| Row { operands, span }),
            );
        }
        let rows: Vec<_> = rows.into_iter().collect::<Checked<_>>()?;
        if rows.iter().flat_map(|row| &row.operands).any(|it| it.ty().as_matrix().is_some()) {
            self.check_blocks(matrix, &rows, span)?;
            return if parts.is_static {
                self.join_constants(object, &rows, parts)
            } else {
                self.join(object, &rows, parts)
            };
        }
        let layout = self.options.dialect.matrix_layout;
        for (index, row) in (0..).zip(&rows) {
            let line = object.element(index.into(), layout);
            if index == matrix.rows {
                self.excess(row.span, object);
                break;
            }
            if let Some(excess) = row.operands.get(matrix.columns as usize) {
                self.excess(excess.span(), line);
            }
            for (column, &operand) in (0..matrix.columns.into()).zip(&row.operands) {
                self.initialize(line.element(column, layout), Given::Checked(operand), parts)?;
            }
        }
        Ok(())
    }

    fn check_blocks(
        &mut self,
        matrix: MatrixType<'t>,
        rows: &[Row<'t>],
        span: Span,
    ) -> Checked<()> {
        let mut height = 0;
        for Row { operands, span } in rows {
            let first = operands.first().map_or(0, |&it| shape(it).0);
            let width: u64 = operands.iter().map(|&it| u64::from(shape(it).1)).sum();
            let message = if operands.iter().any(|&it| shape(it).0 != first) {
                "the blocks in one row must have one height".to_owned()
            } else if width != u64::from(matrix.columns) {
                format!("these blocks have {width} columns, but the matrix has {}", matrix.columns)
            } else {
                height += u64::from(first);
                continue;
            };
            let error = self.error(*span, message);
            for &operand in operands {
                let (rows, columns) = shape(operand);
                error.label(operand.span(), format!("{rows}x{columns}"));
            }
            return Err(Reported);
        }
        if height == u64::from(matrix.rows) {
            return Ok(());
        }
        self.fail(
            span,
            format!("these blocks have {height} rows, but the matrix has {}", matrix.rows),
        )
    }

    fn join(&mut self, object: Object<'t>, rows: &[Row<'t>], parts: &mut Parts<'t>) -> Checked<()> {
        let element = object.ty.element();
        let mut bands = Vec::new();
        for row in rows {
            let blocks: Vec<_> =
                row.operands.iter().map(|&it| self.block(it, element)).try_collect()?;
            bands.extend(blocks.into_iter().tree_reduce(|a, b| self.joined(a, b, true)));
        }
        let whole = bands.into_iter().tree_reduce(|a, b| self.joined(a, b, false));
        self.put(object.holding(whole.ok_or(Reported)?), parts)
    }

    fn block(&mut self, operand: Operand<'t>, element: Type<'t>) -> Checked<Value<'t>> {
        let (value, (rows, columns)) = (self.read(operand)?, shape(operand));
        let ty = self.types.matrix(element, rows, columns);
        if value.ty.as_matrix().is_some() {
            return self.assign_to(value, ty, Purpose::Initializer);
        }
        let number = self.assign_to(value, element, Purpose::Initializer)?;
        Ok(self.splat(number, ty))
    }

    fn joined(&self, first: Value<'t>, second: Value<'t>, is_beside: bool) -> Value<'t> {
        let [a, b] = [first, second].map(|it| shape(Operand::Value(it)));
        let (rows, columns) = if is_beside { (a.0, a.1 + b.1) } else { (a.0 + b.0, a.1) };
        let ty = self.types.matrix(first.ty.element(), rows, columns);
        self.builtin(Builtin::Join, &[first, second], ty, first.span)
    }

    /// A static object takes the constants of each block, one by one.
    fn join_constants(
        &mut self,
        object: Object<'t>,
        rows: &[Row<'t>],
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let (element, layout) = (object.ty.element(), self.options.dialect.matrix_layout);
        let cell = |object: Object<'t>, row: u32, column: u32| {
            object.element(row.into(), layout).element(column.into(), layout)
        };
        for ((top, left), operand) in corners(rows) {
            let (height, width) = shape(operand);
            if operand.ty().as_matrix().is_none() {
                self.initialize(cell(object, top, left), Given::Checked(operand), parts)?;
                continue;
            }
            let block = self.types.matrix(element, height, width);
            let (_, contents) = self.static_initializer(block, Given::Checked(operand))?;
            for (row, column) in iproduct!(0..height, 0..width) {
                let offset = cell(Object::whole(block), row, column).offset;
                if let Ok(found) = contents.parts.binary_search_by_key(&offset, |it| it.offset) {
                    let value = contents.parts[found].value;
                    self.put(cell(object, top + row, left + column).holding(value), parts)?;
                }
            }
        }
        Ok(())
    }
}

/// Each block, after its first row and column.
fn corners<'t>(rows: &[Row<'t>]) -> Vec<((u32, u32), Operand<'t>)> {
    let (mut placed, mut top) = (Vec::new(), 0);
    for row in rows {
        let mut left = 0;
        for &operand in &row.operands {
            placed.push(((top, left), operand));
            left += shape(operand).1;
        }
        top += shape(row.operands[0]).0;
    }
    placed
}
