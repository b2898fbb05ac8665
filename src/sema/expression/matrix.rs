//! Operators on matrices.

use super::binary::{Meaning, Operation};
use crate::{
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    support::limits::MATRIX_ELEMENTS,
    syntax::ast,
    tree::{BinaryOperator, Builtin, ExprKind},
    types::{MatrixType, Type},
};

impl<'t> Sema<'_, 't> {
    /// At least one operand is a matrix.
    pub(super) fn matrix_operation(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Checked<Value<'t>> {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let span = operation.span;
        let help = match (operation.meaning(), left.ty.as_matrix(), right.ty.as_matrix()) {
            (Meaning::Arithmetic(Add | Subtract | Multiply), Some(a), Some(b))
                if a.element != b.element =>
            {
                format!(
                    "the elements are '{}' and '{}': cast one matrix to the other's element type",
                    a.element, b.element
                )
            }
            (Meaning::Arithmetic(Multiply), Some(a), Some(b)) => {
                if !can_multiply(shape(a), shape(b)) {
                    return Err(self.shape_error(operation, (left, a), (right, b)));
                }
                let ty = match (left.ty, right.ty) {
                    (ty, _) if b.rows == b.columns => ty,
                    (_, ty) if a.rows == a.columns => ty,
                    _ if u64::from(a.rows) * u64::from(b.columns) > MATRIX_ELEMENTS => {
                        return Err(self.too_many_elements(
                            a.rows.into(),
                            b.columns.into(),
                            operation.operator_span,
                        ));
                    }
                    _ => self.types.matrix(a.element, a.rows, b.columns),
                };
                return Ok(self.node(ExprKind::MatrixProduct(left, right), ty, span));
            }
            (Meaning::Arithmetic(operator @ (Add | Subtract)), Some(a), Some(b)) => {
                if shape(a) != shape(b) {
                    return Err(self.shape_error(operation, (left, a), (right, b)));
                }
                return Ok(self.binary(operator, left, right, span));
            }
            (
                Meaning::Arithmetic(operator @ (Add | Subtract | Multiply | Divide)),
                Some(_),
                None,
            ) if right.ty.is_real() => {
                self.lint_matrix_scalar(right, left.ty.element());
                let scalar = self.convert(right, left.ty.element());
                self.lint_arithmetic(operator, left, scalar, operation.operator_span);
                return Ok(self.binary(operator, left, self.splat(scalar, left.ty), span));
            }
            (Meaning::Arithmetic(operator @ (Add | Subtract | Multiply)), None, Some(_))
                if left.ty.is_real() =>
            {
                self.lint_matrix_scalar(left, right.ty.element());
                return Ok(self.binary(operator, self.splat(left, right.ty), right, span));
            }
            (Meaning::Arithmetic(Divide), _, Some(_)) => {
                "a matrix can be divided only by a scalar: 'mat_over' divides element by element, and 'mat_solve' solves equations".to_owned()
            }
            _ => "matrices have '+', '-' and '*' with a matrix or a number, and '/' by a number"
                .to_owned(),
        };
        Err(self.invalid_operands(operation, left, right, Some(help)))
    }

    fn shape_error(
        &mut self,
        operation: Operation,
        left: (Value<'t>, MatrixType<'t>),
        right: (Value<'t>, MatrixType<'t>),
    ) -> Reported {
        let (a, b) = (shape(left.1), shape(right.1));
        let (x, y) = (format!("{}x{}", a.0, a.1), format!("{}x{}", b.0, b.1));
        let (message, fits): (_, fn(Shape, Shape) -> bool) = match operation.operator {
            ast::BinaryOperator::Multiply => {
                let reason = format!("the left has {} columns but the right has {} rows", a.1, b.0);
                (format!("cannot multiply a {x} matrix by a {y} matrix: {reason}"), can_multiply)
            }
            operator => {
                (format!("'{operator}' needs matrices of one shape, not {x} and {y}"), |a, b| {
                    a == b
                })
            }
        };
        let transpose = |side: &str| {
            format!("the shapes fit if you apply 'mat_transpose' to the {side} operand")
        };
        let error = self
            .error(operation.operator_span, message)
            .label(left.0.span, x)
            .label(right.0.span, y);
        if fits(a, (b.1, b.0)) {
            error.help(transpose("right"));
        } else if fits((a.1, a.0), b) {
            error.help(transpose("left"));
        } else if fits(b, a) {
            error.help("the shapes fit in the opposite order");
        } else if operation.operator != ast::BinaryOperator::Multiply && can_repeat(b, a) {
            error.help(format!("to repeat the right operand, cast it: '({})'", left.0.ty));
        } else if operation.operator == ast::BinaryOperator::Multiply && a == b {
            error.help("'mat_times' multiplies element by element");
        }
        Reported
    }

    /// A cast between matrices, or between a matrix and a vector.
    pub(super) fn matrix_cast(&self, value: Value<'t>, to: Type<'t>) -> Option<Value<'t>> {
        let Some((from, whole)) = value.ty.as_matrix().zip(to.as_matrix()) else {
            let matrix = value.ty.as_matrix().or(to.as_matrix())?;
            let vector = value.ty.as_vector().or(to.as_vector())?;
            let fits = [(vector.lanes, 1), (1, vector.lanes)].contains(&shape(matrix))
                && are_equal_elements(vector.element, matrix.element);
            return fits.then(|| self.node(ExprKind::Bitcast(value), to, value.span));
        };
        if shape(from) == shape(whole) {
            return Some(self.convert(value, to));
        }
        can_repeat(shape(from), shape(whole)).then(|| {
            let line =
                self.convert(value, self.types.matrix(whole.element, from.rows, from.columns));
            self.builtin(Builtin::Repeat, &[line], to, value.span)
        })
    }

    /// `__builtin_matrix_rows` and `__builtin_matrix_columns`.
    pub(super) fn matrix_extent(
        &mut self,
        operand: ast::TypeOrExpr,
        extent: fn(MatrixType) -> u32,
        span: Span,
    ) -> Checked<Value<'t>> {
        let ty = self.type_of(operand)?;
        match ty.as_matrix() {
            Some(matrix) => Ok(self.integer(extent(matrix), self.known.int, span)),
            None => {
                self.fail(span, format!("expected a matrix or a matrix type, not {}", ty.quoted()))
            }
        }
    }
}

/// Rows and columns.
type Shape = (u32, u32);

fn shape(matrix: MatrixType) -> Shape {
    (matrix.rows, matrix.columns)
}

fn can_multiply(a: Shape, b: Shape) -> bool {
    a.1 == b.0
}

fn can_repeat(line: Shape, whole: Shape) -> bool {
    [1, whole.0].contains(&line.0) && [1, whole.1].contains(&line.1)
}

/// `long` and `long long` are equal here where they have one size.
fn are_equal_elements(a: Type, b: Type) -> bool {
    let number = |ty: Type| {
        (ty.as_int().map(|it| (it.bits, it.is_signed)), ty.as_float().map(|it| it.format))
    };
    number(a) == number(b)
}

/// How to get a value of type `from` into the matrix type `to`.
pub fn conversion_help(from: Type, to: Type) -> Option<String> {
    let crosses = |a: Type, b: Type| a.as_vector().is_some() && b.as_matrix().is_some();
    if crosses(from, to) || crosses(to, from) {
        return Some(
            "a vector can be cast to and from a row or column of as many equal elements".to_owned(),
        );
    }
    let (rows, columns) = shape(to.as_matrix()?);
    let to = to.unqualified();
    match from.as_matrix().map(shape) {
        None => from.is_real().then(|| format!("to set every element, cast the number: '({to})'")),
        Some(given) if given == (rows, columns) => {
            Some(format!("to convert the elements, cast the matrix: '({to})'"))
        }
        Some(given) if given == (columns, rows) => {
            Some("the shapes fit if you apply 'mat_transpose'".to_owned())
        }
        Some(given) if can_repeat(given, (rows, columns)) => {
            Some(format!("to repeat the row or column, cast it: '({to})'"))
        }
        Some(given) => {
            Some(format!("the value is {}x{}, but {rows}x{columns} is needed", given.0, given.1))
        }
    }
}
