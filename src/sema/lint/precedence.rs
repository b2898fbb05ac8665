//! Operators whose precedence a reader may mistake.

use super::expression::{as_binary, is_comparison, looks_boolean};
use crate::{
    diagnostics::Warning,
    sema::{
        Sema,
        expression::{Operand, without_parentheses},
    },
    syntax::ast::{self, BinaryOperator, BinaryOperator::*, ExprKind, UnaryOperator},
};

type Binary<'a> = ast::Binary<'a, BinaryOperator>;

impl Sema<'_, '_> {
    pub(super) fn lint_precedence(&mut self, outer: &Binary) {
        let operands = [outer.left, outer.right];
        for (side, operand) in operands.into_iter().enumerate() {
            let Some(inner) = as_binary(operand) else { continue };
            let (warning, counts_in_macros) = match (outer.operator, inner.operator) {
                // `a == b & c == d` is a way to avoid a branch.
                (BitAnd | BitXor | BitOr, compared) if is_comparison(compared) => {
                    let other = as_binary(operands[1 - side]).map(|it| it.operator);
                    if other.is_some_and(|it| {
                        is_comparison(it) || matches!(it, BitAnd | BitXor | BitOr)
                    }) {
                        continue;
                    }
                    (Warning::Parentheses, true)
                }
                (BitXor | BitOr, BitAnd) | (BitOr, BitXor) => {
                    (Warning::BitwiseOpParentheses, false)
                }
                // In `a || b && "reason"` the grouping makes no difference.
                (LogicalOr, LogicalAnd)
                    if ![inner.left, inner.right].into_iter().any(is_string) =>
                {
                    (Warning::LogicalOpParentheses, false)
                }
                (ShiftLeft | ShiftRight, Add | Subtract) => (Warning::ShiftOpParentheses, true),
                _ => continue,
            };
            if self.wants(warning) && (counts_in_macros || !self.is_in_macro(outer.operator_span)) {
                let (first, last) = (inner.operator, outer.operator);
                self.lint(
                    warning,
                    inner.operator_span,
                    format!("'{first}' is applied before '{last}'"),
                )
                .label(operand.span, "this is one operand")
                .help("add parentheses to show which is meant to come first");
            }
        }
        let is_order = |it| is_comparison(it) && !matches!(it, Equal | NotEqual);
        if is_order(outer.operator) && as_binary(outer.left).is_some_and(|it| is_order(it.operator))
        {
            self.lint(
                Warning::Parentheses,
                outer.operator_span,
                "this compares the 0 or 1 that the first comparison gives",
            )
            .help("write two comparisons with '&&' between them");
        }
        if is_comparison(outer.operator) || outer.operator == BitAnd {
            self.lint_negated_operand(outer);
        }
    }

    fn lint_negated_operand(&mut self, outer: &Binary) -> Option<()> {
        let ExprKind::Unary(UnaryOperator::Not, negated) = outer.left.kind else { return None };
        if !self.is_boolean(negated)? && !self.is_boolean(outer.right)? {
            let message = format!("'!' applies only to the left side of '{}'", outer.operator);
            self.lint(Warning::LogicalNotParentheses, outer.left.span, message)
                .help("add parentheses around what is to be negated");
        }
        None
    }

    /// `a + b == c ? x : y` is fine, but `a + (b == c) ? x : y` was hardly meant to test the sum.
    pub(super) fn lint_conditional_precedence(&mut self, condition: &ast::Expr) -> Option<()> {
        let inner = as_binary(condition)?;
        let warning = match inner.operator {
            Multiply | Divide | Remainder | Add | Subtract | ShiftLeft | ShiftRight => {
                Warning::Parentheses
            }
            BitAnd | BitOr => Warning::BitwiseConditionalParentheses,
            _ => return None,
        };
        let tested = self.checked(inner.right)?.ty();
        if looks_boolean(inner.right) || tested.is_bool() || tested.is_pointer() {
            let message = format!("'{}' is applied before '?:'", inner.operator);
            self.lint(warning, inner.operator_span, message)
                .label(condition.span, "this is the condition")
                .help("add parentheses to show which is meant to come first");
        }
        None
    }

    /// Two pairs of parentheses are the usual way to say that an assignment is meant.
    pub(super) fn lint_doubled_parentheses(&mut self, condition: &ast::Expr) -> Option<()> {
        let ExprKind::Parenthesized(_) = condition.kind else { return None };
        let inner = as_binary(without_parentheses(condition)).filter(|it| it.operator == Equal)?;
        if let Operand::Place(place) = self.checked(inner.left)?
            && place.ty.is_scalar()
            && !place.ty.is_const()
        {
            let message = "this comparison is in parentheses of its own, as an assignment would be";
            self.lint_outside_macros(Warning::ParenthesesEquality, condition.span, message)
                .help("use '=' to assign, or remove the parentheses");
        }
        None
    }

    pub(super) fn is_boolean(&self, expr: &ast::Expr) -> Option<bool> {
        // A comparison of vectors gives a mask.
        let ty = self.checked(expr)?.ty();
        Some(ty.is_bool() || ty.is_integer() && looks_boolean(expr))
    }

    pub(in crate::sema) fn lint_condition(&mut self, condition: &ast::Expr) {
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
}

fn is_string(expr: &ast::Expr) -> bool {
    matches!(without_parentheses(expr).kind, ExprKind::String(_))
}
