//! Expressions: one function for each form, and what turns a place into a value.

mod assignment;
mod binary;
mod call;
mod cast;
mod conditional;
mod contract;
mod conversion;
mod literal;
mod matrix;
mod member;
mod name;
mod overloaded;
mod query;
mod subscript;
mod target;
mod unary;
mod vector;

pub use assignment::Purpose;
pub use binary::{Meaning, Operation};

use super::{Checked, Sema, Value};
use crate::{
    source::Span,
    support::limits::recurse,
    syntax::ast::{self, ExprKind, Name},
    tree::{Constant, Place, PlaceKind},
    types::{Type, TypeKind},
};

/// An expression before its context has said whether it wants the object or its value.
#[derive(Clone, Copy)]
pub enum Operand<'t> {
    Place(&'t Place<'t>),
    Value(Value<'t>),
}

impl<'t> Operand<'t> {
    pub fn ty(self) -> Type<'t> {
        match self {
            Self::Place(place) => place.ty,
            Self::Value(value) => value.ty,
        }
    }

    pub fn span(self) -> Span {
        match self {
            Self::Place(place) => place.span,
            Self::Value(value) => value.span,
        }
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn operand(&mut self, expr: &ast::Expr) -> Checked<Operand<'t>> {
        self.linted(expr, |sema| recurse(|| sema.form(expr)))
            .inspect_err(|_| self.frame.has_errors = true)
    }

    fn form(&mut self, expr: &ast::Expr) -> Checked<Operand<'t>> {
        let span = expr.span;
        let value = match expr.kind {
            ExprKind::Name(symbol) => return self.name(Name { symbol, span }),
            ExprKind::String(text) => return Ok(Operand::Place(self.string_literal(*text, span))),
            ExprKind::Parenthesized(inner) => return self.operand(inner),
            ExprKind::Unary(operator, operand) => {
                return self.unary_expression(operator, operand, span);
            }
            ExprKind::Call { callee, arguments } => return self.call(callee, arguments, span),
            ExprKind::Index { base, index } => return self.subscript(base, index, span),
            ExprKind::Member { base, member, through_pointer } => {
                return self.member_access(base, *member, through_pointer, span);
            }
            ExprKind::CompoundLiteral(name, list) => {
                return self.compound_literal(name, list, span);
            }
            ExprKind::Generic(generic) => return self.generic_selection(generic, span),

            ExprKind::Integer(literal) => Ok(self.integer_literal(literal, span)),
            ExprKind::BitPrecise(literal) => self.bit_precise_literal(*literal, span),
            ExprKind::Floating(literal) => self.floating_literal(literal, span),
            ExprKind::Character(literal) => Ok(self.character_literal(literal, span)),
            ExprKind::Bool(truth) => Ok(self.integer(truth, self.known.bool, span)),
            ExprKind::Nullptr => {
                Ok(self.integer(0, self.types.pointer(self.types.get(TypeKind::Nothing)), span))
            }
            ExprKind::Binary(binary) => self.binary_expression(binary, span),
            ExprKind::Assign(assignment) => self.assignment(assignment, span),
            ExprKind::New(binary) => self.new_operator(binary, span),
            ExprKind::Comma(first, second) => {
                let (first, second) = (self.discarded(first), self.value(second));
                Ok(self.comma(first?, second?))
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, span)
            }
            ExprKind::Cast(name, operand) => self.cast(name, operand, span),
            ExprKind::Block(block) => self.statement_expression(block),
            ExprKind::LabelAddress(label) => self.label_address(*label, span),
            ExprKind::Sizeof(operand) => self.sizeof_expression(operand, span),
            ExprKind::Alignof(operand) => self.alignof_expression(operand, span),
            ExprKind::Offsetof(name, path) => self.offsetof_expression(name, path, span),
            ExprKind::TypesCompatible(a, b) => self.types_compatible(a, b, span),
            ExprKind::VaArg(list, name) => self.va_arg(list, name, span),
            ExprKind::ConvertVector(vector, name) => self.convert_vector(vector, name, span),
            ExprKind::BitCast(name, operand) => self.bit_cast(name, operand, span),
            ExprKind::MatrixRows(operand) => {
                self.matrix_extent(operand, |matrix| matrix.rows, span)
            }
            ExprKind::MatrixColumns(operand) => {
                self.matrix_extent(operand, |matrix| matrix.columns, span)
            }
        };
        value.map(Operand::Value)
    }

    pub(super) fn value(&mut self, expr: &ast::Expr) -> Checked<Value<'t>> {
        let operand = self.operand(expr)?;
        self.read(operand)
    }

    /// Checks every expression, even after one has failed.
    pub(super) fn values(&mut self, list: &[ast::Expr]) -> Checked<Vec<Value<'t>>> {
        let checked: Vec<_> = list.iter().map(|expr| self.value(expr)).collect();
        checked.into_iter().collect()
    }

    /// Loads an object, or decays an array or a function to its address.
    pub(super) fn read(&mut self, operand: Operand<'t>) -> Checked<Value<'t>> {
        let place = match operand {
            Operand::Place(place) => place,
            Operand::Value(value) => return Ok(value),
        };
        let (ty, span) = (place.ty, place.span);
        match (ty.kind(), place.kind) {
            (TypeKind::Array(element, _), _) => Ok(self.address(place, element, span)),
            (TypeKind::Function(_), _) => Ok(self.address(place, ty, span)),
            (TypeKind::Void, PlaceKind::Deref(pointer)) => Ok(self.convert(pointer, ty)),
            _ if !ty.is_complete() => {
                self.fail(span, format!("cannot read a value of incomplete type {}", ty.quoted()))
            }
            _ => {
                self.lint_bounds(place);
                self.check_can_hold(ty, span);
                let value = self.load(place);
                self.count_folded_read(place, value);
                Ok(value)
            }
        }
    }

    fn count_folded_read(&mut self, place: &Place<'t>, value: Value<'t>) {
        let declared = match place.kind {
            _ if value.as_constant().is_none() => return,
            PlaceKind::Local(local) => local.span,
            PlaceKind::Global(global) => global.span.get(),
            _ => return,
        };
        self.remembered.folded_reads +=
            usize::from(!self.remembered.constexprs.contains(&declared));
    }

    /// An expression that is evaluated only for its effects.
    pub(super) fn discarded(&mut self, expr: &ast::Expr) -> Checked<Value<'t>> {
        let value = self.value(expr)?;
        self.lint_discarded(expr, value);
        Ok(value)
    }

    /// A controlling expression, as a `_Bool`.
    pub(super) fn condition(&mut self, expr: &ast::Expr) -> Checked<Value<'t>> {
        let value = self.value(expr)?;
        self.lint_condition(expr);
        self.truth(value)
    }

    pub(super) fn truth(&mut self, value: Value<'t>) -> Checked<Value<'t>> {
        if !value.ty.is_scalar() {
            return self.fail(
                value.span,
                format!("a condition must be a number or a pointer, not {}", value.ty.quoted()),
            );
        }
        Ok(self.convert(value, self.known.bool))
    }

    /// Checks something that never runs, such as the operand of `sizeof`.
    pub(super) fn unevaluated<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_reachable = std::mem::replace(&mut self.frame.is_reachable, false);
        let folded_reads = self.remembered.folded_reads;
        let result = check(self);
        self.remembered.folded_reads = folded_reads;
        self.frame.is_reachable = was_reachable;
        result
    }

    /// Also says whether a value was taken from a `const` variable, which C does not count as a
    /// constant.
    pub(super) fn with_origin<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.remembered.folded_reads;
        let result = check(self);
        (result, self.remembered.folded_reads != before)
    }

    /// `what` names the constant in messages, as in "an alignment".
    pub(super) fn integer_constant(&mut self, expr: &ast::Expr, what: &str) -> Checked<i128> {
        let value = self.value(expr)?;
        self.constant_integer(value, what)
    }

    pub(super) fn constant_integer(&mut self, value: Value<'t>, what: &str) -> Checked<i128> {
        match self.static_value(value) {
            Some(Constant::Int(constant)) if value.ty.is_integer() => Ok(constant),
            Some(Constant::Wide(_)) => {
                self.fail(value.span, format!("{what} must fit in 128 bits"))
            }
            _ => self.fail(value.span, format!("{what} must be an integer constant")),
        }
    }

    pub(super) fn constant_up_to(
        &mut self,
        expr: &ast::Expr,
        most: u32,
        what: &str,
    ) -> Checked<u32> {
        let constant = self.integer_constant(expr, what)?;
        match u32::try_from(constant) {
            Ok(constant) if constant <= most => Ok(constant),
            _ => self.fail(expr.span, format!("{what} must be from 0 to {most}, not {constant}")),
        }
    }
}

pub fn without_parentheses<'e, 's>(mut expr: &'e ast::Expr<'s>) -> &'e ast::Expr<'s> {
    while let ExprKind::Parenthesized(inner) = expr.kind {
        expr = inner;
    }
    expr
}
