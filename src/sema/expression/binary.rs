//! Binary operators on numbers and pointers.

use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value, scalable::SizedUse},
    source::Span,
    syntax::ast,
    tree::{BinaryOperator, Comparison, ExprKind, UnaryOperator},
    types::Type,
};

/// An operator as written, and the whole expression that it forms.
#[derive(Clone, Copy)]
pub struct Operation {
    pub operator: ast::BinaryOperator,
    pub operator_span: Span,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Arithmetic(BinaryOperator),
    Comparison(Comparison),
    And,
    Or,
}

impl Operation {
    pub fn meaning(self) -> Meaning {
        use ast::BinaryOperator as Written;
        match self.operator {
            Written::Multiply => Meaning::Arithmetic(BinaryOperator::Multiply),
            Written::Divide => Meaning::Arithmetic(BinaryOperator::Divide),
            Written::Remainder => Meaning::Arithmetic(BinaryOperator::Remainder),
            Written::Add => Meaning::Arithmetic(BinaryOperator::Add),
            Written::Subtract => Meaning::Arithmetic(BinaryOperator::Subtract),
            Written::ShiftLeft => Meaning::Arithmetic(BinaryOperator::ShiftLeft),
            Written::ShiftRight => Meaning::Arithmetic(BinaryOperator::ShiftRight),
            Written::BitAnd => Meaning::Arithmetic(BinaryOperator::BitAnd),
            Written::BitXor => Meaning::Arithmetic(BinaryOperator::BitXor),
            Written::BitOr => Meaning::Arithmetic(BinaryOperator::BitOr),
            Written::Less => Meaning::Comparison(Comparison::Less),
            Written::Greater => Meaning::Comparison(Comparison::Greater),
            Written::LessOrEqual => Meaning::Comparison(Comparison::LessEqual),
            Written::GreaterOrEqual => Meaning::Comparison(Comparison::GreaterEqual),
            Written::Equal => Meaning::Comparison(Comparison::Equal),
            Written::NotEqual => Meaning::Comparison(Comparison::NotEqual),
            Written::LogicalAnd => Meaning::And,
            Written::LogicalOr => Meaning::Or,
        }
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn binary_expression(
        &mut self,
        binary: &ast::Binary<ast::BinaryOperator>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let operation =
            Operation { operator: binary.operator, operator_span: binary.operator_span, span };
        let left = self.value(binary.left);
        let deciding = match operation.meaning() {
            Meaning::And => Some(false),
            Meaning::Or => Some(true),
            _ => None,
        };
        let right = match deciding {
            Some(deciding) => self.value_unless(left.ok(), deciding, binary.right),
            None => self.value(binary.right),
        };
        self.operate_as_declared(operation, left?, right?)
    }

    /// Applies the meaning that a table gives the operator for these operands, or else C's.
    pub(super) fn operate_as_declared(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Checked<Value<'t>> {
        let operator = (operation.operator.into(), operation.operator_span);
        match self.redefined_operator(operator, &[left, right], operation.span)? {
            Some(value) => Ok(value),
            None => self.operate(operation, left, right),
        }
    }

    /// The right side of `&&` or `||`, which does not run if the left has the deciding truth.
    fn value_unless(
        &mut self,
        left: Option<Value<'t>>,
        deciding: bool,
        right: &ast::Expr,
    ) -> Checked<Value<'t>> {
        let truth =
            left.filter(|left| left.ty.is_scalar()).map(|left| self.convert(left, self.known.bool));
        let known =
            truth.and_then(|truth| truth.as_integer()).map(|truth| (truth != 0) == deciding);
        self.branches(known, |_| (), |sema| sema.value(right)).1
    }

    pub(super) fn operate(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Checked<Value<'t>> {
        let either = |test: fn(Type) -> bool| test(left.ty) || test(right.ty);
        if either(|ty| ty.is_sizeless()) {
            return self.scalable_operation(operation, left, right);
        }
        if either(|ty| ty.as_matrix().is_some()) {
            return self.matrix_operation(operation, left, right);
        }
        if either(|ty| ty.as_vector().is_some()) {
            return self.vector_operation(operation, left, right);
        }
        let result = match operation.meaning() {
            _ if either(|ty| !ty.is_scalar()) => None,
            Meaning::Arithmetic(operator) if either(|ty| ty.is_pointer()) => {
                self.pointer_arithmetic(operator, left, right, operation.span)?
            }
            Meaning::Arithmetic(operator) => self.arithmetic(operator, left, right, operation),
            Meaning::Comparison(how) => self.comparison(how, left, right, operation),
            Meaning::And => Some(self.logical(false, left, right, operation.span)),
            Meaning::Or => Some(self.logical(true, left, right, operation.span)),
        };
        result.ok_or_else(|| self.invalid_operands(operation, left, right, None))
    }

    pub(in crate::sema) fn invalid_operands(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
        help: Option<String>,
    ) -> Reported {
        let (a, b) = (left.ty.quoted(), right.ty.quoted());
        let message = format!("invalid operands to '{}': {a} and {b}", operation.operator);
        let help = help.into_iter().chain(self.meanings_help(operation.operator.into()));
        let error = self.error(operation.operator_span, message);
        error
            .label(left.span, left.ty.to_string())
            .label(right.span, right.ty.to_string())
            .help
            .extend(help);
        Reported
    }

    fn arithmetic(
        &mut self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        operation: Operation,
    ) -> Option<Value<'t>> {
        if operator.needs_integers() && !(left.ty.is_integer() && right.ty.is_integer()) {
            return None;
        }
        let (left, right) = if operator.is_shift() {
            let left = self.promote(left);
            self.lint_shift(left, right);
            (left, self.convert(right, left.ty))
        } else if left.ty.element().is_integer() && right.ty.element().is_integer() {
            self.balance(left, right)
        } else {
            self.balance_parts(left, right)
        };
        self.lint_arithmetic(operator, left, right, operation.operator_span);
        Some(self.binary(operator, left, right, operation.span))
    }

    fn pointer_arithmetic(
        &mut self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        span: Span,
    ) -> Checked<Option<Value<'t>>> {
        let result = match (operator, left.ty.pointee(), right.ty.pointee()) {
            (BinaryOperator::Add, Some(_), None) if right.ty.is_integer() => {
                self.offset(left, right, span)
            }
            (BinaryOperator::Add, None, Some(_)) if left.ty.is_integer() => {
                self.offset(right, left, span)
            }
            (BinaryOperator::Subtract, Some(_), None) if right.ty.is_integer() => {
                let count = self.convert(right, self.known.ptrdiff);
                self.offset(left, self.unary(UnaryOperator::Negate, count, right.span), span)
            }
            (BinaryOperator::Subtract, Some(a), Some(b))
                if self.are_compatible_unqualified(a, b) =>
            {
                self.distance(left, right, span)
            }
            _ => return Ok(None),
        };
        result.map(Some)
    }

    /// The fixed-size type that a pointer steps over, and how many of it if that varies.
    fn stride(&mut self, pointer: Value<'t>) -> Checked<(Type<'t>, Option<Value<'t>>)> {
        let pointee = pointer.ty.pointee().unwrap_or(self.known.char);
        if pointee.is_void() || pointee.as_function().is_some() {
            let what = "arithmetic on a pointer to 'void' or to a function";
            self.extension(Warning::GnuPointerArith, pointer.span, what);
            return Ok((self.known.char, None));
        }
        if !pointee.is_complete() {
            return self.fail(
                pointer.span,
                format!("arithmetic on a pointer to incomplete type {}", pointee.quoted()),
            );
        }
        self.require_sized(pointee, SizedUse::Stride, pointer.span)?;
        let (step, count) = self.variable_count(pointee, pointer.span)?;
        Ok((step, count.map(|count| self.convert(count, self.known.ptrdiff))))
    }

    pub(in crate::sema) fn offset(
        &mut self,
        pointer: Value<'t>,
        index: Value<'t>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (step, count) = self.stride(pointer)?;
        let index = self.convert(index, self.known.ptrdiff);
        let index =
            count.map_or(index, |count| self.binary(BinaryOperator::Multiply, index, count, span));
        Ok(match pointer.as_integer().zip(index.as_integer()) {
            Some((address, index)) => {
                let address = address.wrapping_add(index.wrapping_mul(step.size().into()));
                self.convert(self.integer(address, self.known.size, span), pointer.ty)
            }
            None => self.node(ExprKind::Offset { pointer, index, step }, pointer.ty, span),
        })
    }

    fn distance(&mut self, end: Value<'t>, start: Value<'t>, span: Span) -> Checked<Value<'t>> {
        let (step, count) = self.stride(end)?;
        let steps = self.node(
            ExprKind::Distance { end, start, step: step.size().max(1) },
            self.known.ptrdiff,
            span,
        );
        let is_absolute = end.as_integer().and(start.as_integer()).is_some();
        let folded = is_absolute.then(|| self.static_value(steps)).flatten();
        let steps = folded.map_or(steps, |folded| self.constant(folded, steps.ty, span));
        Ok(count.map_or(steps, |count| self.binary(BinaryOperator::Divide, steps, count, span)))
    }

    fn comparison(
        &mut self,
        how: Comparison,
        left: Value<'t>,
        right: Value<'t>,
        operation: Operation,
    ) -> Option<Value<'t>> {
        let is_equality = matches!(how, Comparison::Equal | Comparison::NotEqual);
        let warn = |sema: &mut Self, warning, what: &str| {
            let message =
                format!("comparison of {what}: {} and {}", left.ty.quoted(), right.ty.quoted());
            sema.warn(warning, operation.operator_span, message);
        };
        let (a, b) = match (left.ty.pointee(), right.ty.pointee()) {
            (None, None) if !is_equality && (left.ty.is_complex() || right.ty.is_complex()) => {
                return None;
            }
            (None, None) => self.balance(left, right),
            (Some(a), Some(b)) => {
                if !(a.is_void() || b.is_void() || self.are_compatible_unqualified(a, b)) {
                    warn(self, Warning::CompareDistinctPointerTypes, "distinct pointer types");
                }
                if !self.is_null_pointer(left) {
                    self.lint_function_as_object(right, left.ty);
                }
                (left, self.convert(right, left.ty))
            }
            _ => {
                let (pointer, other) =
                    if left.ty.is_pointer() { (left, right) } else { (right, left) };
                other.ty.as_int()?;
                if !self.is_null_pointer(other) {
                    warn(self, Warning::PointerIntegerCompare, "a pointer and an integer");
                }
                (self.convert(left, pointer.ty), self.convert(right, pointer.ty))
            }
        };
        Some(self.convert(self.compare(how, a, b, operation.span), self.known.int))
    }

    /// `&&`, which is decided by a false left side, or `||`, by a true one.
    fn logical(&self, deciding: bool, left: Value<'t>, right: Value<'t>, span: Span) -> Value<'t> {
        let (left, right) =
            (self.convert(left, self.known.bool), self.convert(right, self.known.bool));
        let kind = match left.as_integer() {
            Some(truth) if (truth != 0) == deciding => left.kind,
            Some(_) => right.kind,
            None if deciding => ExprKind::Or(left, right),
            None => ExprKind::And(left, right),
        };
        self.convert(self.node(kind, self.known.bool, span), self.known.int)
    }
}
