//! Warnings about valid code that is probably a mistake. Nothing here changes the tree.
//!
//! A check that gives `Option<()>` uses `?` to stop as soon as the code is not what it looks for.

mod comparison;
mod conversion;
mod declaration;
mod directive;
mod discarded;
mod expression;
mod extension;
mod format;
mod layout;
mod library;
mod operator;
mod pointer;
mod precedence;
mod range;
mod report;
mod sequence;
mod signature;
mod tautology;

pub use expression::looks_boolean;
pub use report::Lints;

use super::{Sema, Value, constant};
use crate::{
    diagnostics::Warning,
    source::Span,
    syntax::ast,
    tree::{
        AddressBase, BinaryOperator, Comparison, Constant, Definition, ExprKind, Global, GlobalFlags, Linkage,
        Local, Place, PlaceKind,
    },
    types::{Length, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_condition(&mut self, condition: &ast::Expr) {
        self.lint_truth(condition);
        self.lint_doubled_parentheses(condition);
        if let ast::ExprKind::Assign(assignment) = condition.kind
            && assignment.operator.is_none()
        {
            self.warn(
                Warning::Parentheses,
                assignment.operator_span,
                "an assignment is used as a condition",
            )
            .help("use '==' to compare, or add parentheses if the assignment is meant");
        }
    }

    pub(super) fn lint_shift(&mut self, value: Value<'t>, count: Value<'t>) {
        let (Some(int), Some(constant)) = (value.ty.as_int(), count.as_integer()) else { return };
        if constant < 0 {
            self.warn_if_reachable(
                Warning::ShiftCountNegative,
                count.span,
                "shift count is negative",
            );
        } else if constant >= int.bits.into() {
            let message = format!(
                "shift count {constant} is not less than the {} bits of {}",
                int.bits,
                value.ty.quoted()
            );
            self.warn_if_reachable(Warning::ShiftCountOverflow, count.span, message);
        }
    }

    /// The operands have been converted.
    pub(super) fn lint_arithmetic(
        &mut self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        span: Span,
    ) {
        let (Some(int), Some(b)) = (right.ty.as_int(), right.as_integer()) else { return };
        let exact = match (operator, left.as_integer().filter(|_| int.is_signed)) {
            (BinaryOperator::Divide | BinaryOperator::Remainder, _) if b == 0 => {
                return self.warn_if_reachable(Warning::DivisionByZero, span, "division by zero");
            }
            (BinaryOperator::Add, Some(a)) => a.checked_add(b),
            (BinaryOperator::Subtract, Some(a)) => a.checked_sub(b),
            (BinaryOperator::Multiply, Some(a)) => a.checked_mul(b),
            (BinaryOperator::Divide, Some(a)) => a.checked_div(b),
            _ => return,
        };
        if let Some(exact) = exact.filter(|&exact| !int.holds(exact)) {
            let message =
                format!("{exact} overflows {}, giving {}", left.ty.quoted(), int.wrap(exact));
            self.warn_if_reachable(Warning::IntegerOverflow, span, message);
        }
    }

    /// A constant that fits neither the signed nor the unsigned form of a type loses bits.
    pub(super) fn lint_truncation(&mut self, value: Value<'t>, to: Type<'t>) {
        let (Some(int), Some(constant)) =
            (to.as_int().filter(|_| !to.is_bool()), value.as_integer())
        else {
            return;
        };
        if !int.has_bits_for(constant) {
            let message = format!(
                "conversion to {} changes the value from {constant} to {}",
                to.quoted(),
                int.wrap(constant)
            );
            self.warn_if_reachable(Warning::ConstantConversion, value.span, message);
        }
    }

    /// For a number that is about to take the element type of a matrix.
    pub(super) fn lint_matrix_scalar(&mut self, scalar: Value<'t>, element: Type<'t>) {
        self.lint_truncation(scalar, element);
        if let Some(&exact @ Constant::Float(_)) = scalar.as_constant()
            && let Some(whole) = self.convert(scalar, element).as_integer()
            && constant::convert(
                self.arena,
                Constant::Int(whole),
                element,
                scalar.ty,
                self.constant_direction(),
            )
            .and_then(|back| constant::compare(Comparison::Equal, back, exact, scalar.ty))
                == Some(false)
        {
            let message =
                format!("this becomes {whole}, since the elements are {}", element.quoted());
            self.warn_if_reachable(Warning::LiteralConversion, scalar.span, message);
        }
    }

    /// Called for a place that is read or written.
    pub(super) fn lint_bounds(&mut self, place: &Place<'t>) {
        self.lint_null_access(place);
        self.lint_constant_index(place, 0);
    }

    /// The address of the element just past the end may be taken.
    pub(super) fn lint_address_bounds(&mut self, place: &Place<'t>) {
        self.lint_constant_index(place, 1);
    }

    fn lint_constant_index(&mut self, place: &Place<'t>, spare: u64) {
        let PlaceKind::Element(whole, index) = place.kind else { return };
        let length = match whole.ty.kind() {
            // A last member of one element is the old way to write a flexible array.
            TypeKind::Array(_, Length::Fixed(1))
                if matches!(whole.kind, PlaceKind::Field(..))
                    && self.options.dialect.may_be_flexible(1) =>
            {
                return;
            }
            TypeKind::Array(_, Length::Fixed(length)) if length > 0 => length,
            TypeKind::Vector(vector) => vector.lanes.into(),
            _ => return,
        };
        let allowed = 0..i128::from(length) + i128::from(spare);
        if let Some(constant) = index.as_integer().filter(|constant| !allowed.contains(constant)) {
            let message = format!("index {constant} is outside {}", whole.ty.quoted());
            self.warn_if_reachable(Warning::ArrayBounds, index.span, message);
        }
    }

    pub(super) fn lint_returned(&mut self, value: Value<'t>, result: Type<'t>) {
        self.lint_null_result(value);
        if let Some((what, span)) = stack_object_behind(value).filter(|_| result.is_pointer()) {
            let message = format!("returning the address of {what}");
            self.warn_if_reachable(Warning::ReturnStackAddress, span, message);
        }
    }

    pub(super) fn lint_tail_argument(&mut self, value: Value<'t>) {
        if let Some((what, span)) = stack_object_behind(value).filter(|_| value.ty.is_pointer()) {
            let message = format!("passing the address of {what} to a tail call, which ends it");
            self.warn_if_reachable(Warning::ReturnStackAddress, span, message);
        }
    }

    pub(super) fn lint_missing_return(&mut self, end: Span) {
        let (Some(function), Some(result)) = (self.frame.function, self.frame.result) else {
            return;
        };
        let is_excused =
            self.frame.has_errors || self.frame.may_stop_short || function.has(GlobalFlags::NAKED);
        if !(result.is_void() || result.is_error() || &*function.name == "main" || is_excused) {
            let message = format!(
                "control can reach the end of '{}' without returning a value",
                function.name
            );
            self.warn_if_reachable(Warning::ReturnType, end, message);
        }
    }

    fn is_wanted(&mut self, global: &Global<'t>) -> bool {
        let facts = self.globals.facts(global);
        facts.is_referenced || facts.may_be_unused || global.is_retained()
    }

    /// Called for each global once the whole unit is known.
    pub(super) fn lint_global(&mut self, global: &'t Global<'t>) {
        if let Some(Definition::Function(body)) = global.definition.get() {
            self.lint_flow(global, body);
        }
        let span = global.span.get();
        if global.properties.get().linkage != Linkage::Internal || global.parent.is_some() {
            return;
        }
        if self.diagnostics.error_count() > 0 {
            return;
        }
        if global.definition.get().is_none() && self.globals.facts(global).is_evaluated {
            let message = format!("'{}' is 'static' and is used, but this file does not define it", global.name);
            self.warn(Warning::UndefinedInternal, span, message);
        }
        if self.is_wanted(global) {
            return;
        }
        // A header's inline functions and tables are there for whoever needs them.
        let is_in_header =
            self.sources.include_chain(self.sources.user_span(span)).next().is_some();
        let (warning, what) = match global.definition.get() {
            Some(Definition::Function(_)) if !(is_in_header && global.has(GlobalFlags::INLINE)) => {
                (Warning::UnusedFunction, "function")
            }
            None if global.is_function() && !is_in_header => (Warning::UnusedFunction, "function"),
            Some(Definition::Object(_) | Definition::Tentative) if !global.ty.get().is_const() => {
                (Warning::UnusedVariable, "variable")
            }
            Some(Definition::Object(_) | Definition::Tentative) if !is_in_header => {
                (Warning::UnusedConstVariable, "variable")
            }
            _ => return,
        };
        self.warn(warning, span, format!("unused {what} '{}'", global.name));
    }
}

/// Describes the automatic object that a pointer plainly points into.
fn stack_object_behind(mut pointer: Value) -> Option<(String, Span)> {
    while let ExprKind::Convert(inner) | ExprKind::Offset { pointer: inner, .. } = pointer.kind {
        pointer = inner;
    }
    let mut place = match pointer.kind {
        ExprKind::Address(place) => place,
        ExprKind::Constant(Constant::Address(AddressBase::Label(label), _)) => {
            return Some((format!("the label '{}'", label.name?), pointer.span));
        }
        _ => return None,
    };
    while let PlaceKind::Field(whole, _) | PlaceKind::Element(whole, _) = place.kind {
        place = whole;
    }
    let what = match place.kind {
        PlaceKind::Local(Local { name: Some(name), .. }) => format!("the local variable '{name}'"),
        PlaceKind::Temporary(..) => "an object that ends with its block".to_owned(),
        _ => return None,
    };
    Some((what, pointer.span))
}
