//! Values that are computed and thrown away.

use super::expression::is_comparison;
use crate::{
    diagnostics::Warning,
    sema::{Sema, Value, expression::without_parentheses},
    syntax::ast::{self, BinaryOperator, ExprKind as Written},
    tree::{Callee, ExprKind, GlobalFlags},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn lint_discarded(&mut self, written: &ast::Expr, value: Value<'t>) {
        self.discount_store(written);
        if value.ty.is_void() {
            return;
        }
        let bare = without_parentheses(written);
        let (warning, span, message) = match (bare.kind, value.kind) {
            (Written::Call { .. }, ExprKind::Call(call)) => {
                let Callee::Direct(function) = call.callee else { return };
                let message = || format!("the result of '{}' is ignored", function.name);
                if self.globals.facts(function).warns_of_unused_result {
                    return self.warn_if_reachable(Warning::UnusedResult, bare.span, message());
                }
                if !function.has(GlobalFlags::CONST | GlobalFlags::PURE) {
                    return;
                }
                (Warning::UnusedValue, bare.span, message() + ", and it does nothing else")
            }
            (Written::Binary(binary), _) => {
                let is_guard = matches!(
                    binary.operator,
                    BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr
                );
                if is_guard && (value.as_constant().is_some() || value.has_side_effects()) {
                    return;
                }
                let warning = if is_comparison(binary.operator) {
                    Warning::UnusedComparison
                } else {
                    Warning::UnusedValue
                };
                (
                    warning,
                    binary.operator_span,
                    format!("the result of '{}' is not used", binary.operator),
                )
            }
            (Written::New(binary), ExprKind::Call(call))
                if let Callee::Row(row) = call.callee
                    && row.bodies.iter().all(|body| body.only_computes()) =>
            {
                let message = format!("the result of '{}' is not used", binary.operator.symbol);
                (Warning::UnusedValue, binary.operator_span, message)
            }
            (
                Written::Name(_)
                | Written::Cast(..)
                | Written::Conditional { .. }
                | Written::Sizeof(_)
                | Written::Unary(..)
                | Written::Member { .. }
                | Written::Index { .. },
                _,
            )
            | (
                Written::Integer(_)
                | Written::BitPrecise(_)
                | Written::Floating(_)
                | Written::Character(_)
                | Written::String(_),
                _,
            ) if !value.has_side_effects() => {
                (Warning::UnusedValue, bare.span, "this value is not used".to_owned())
            }
            _ => return,
        };
        // Macros often expand to a bare value on purpose.
        if self.frame.is_reachable && !written.span.is_from_macro() {
            self.lint_outside_macros(warning, span, message);
        }
    }
}
