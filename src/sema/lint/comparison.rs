//! Comparisons that do not compare what they seem to.

use super::{expression::are_same, range::Range};
use crate::{
    diagnostics::Warning,
    sema::{Sema, Value, expression::without_parentheses},
    syntax::ast::{self, BinaryOperator, BinaryOperator::*, ExprKind},
    tree::Comparison,
    types::Type,
};

type Binary<'a> = ast::Binary<'a, BinaryOperator>;

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_comparison(&mut self, binary: &Binary) -> Option<()> {
        let (left, right) = (self.checked_value(binary.left)?, self.checked_value(binary.right)?);
        if left.ty.is_scalar() && !left.ty.is_float() && !left.ty.is_complex() {
            self.lint_self_comparison(binary, left);
        }
        if left.ty.is_pointer() || right.ty.is_pointer() {
            self.lint_pointer_pair(binary, left, right);
            self.lint_address_comparison(binary, binary.left, right);
            return self.lint_address_comparison(binary, binary.right, left);
        }
        if !left.ty.is_integer() || !right.ty.is_integer() {
            return self.lint_float_comparison(binary, left, right);
        }
        self.lint_enum_comparison(binary, left, right);
        let common = self.balance(left, right).0.ty;
        if self.lint_decided(binary, common).is_some() {
            return None;
        }
        self.lint_signs(binary, left, right, common)
    }

    fn lint_signs(
        &mut self,
        binary: &Binary,
        left: Value<'t>,
        right: Value<'t>,
        common: Type<'t>,
    ) -> Option<()> {
        let is_constant = left.as_integer().and(right.as_integer()).is_some();
        if !self.wants(Warning::SignCompare) || common.is_signed() || is_constant {
            return None;
        }
        let (signed, unsigned) = if left.ty.is_signed() { (left, right) } else { (right, left) };
        // A negative value becomes a large one, which a narrow value cannot be mistaken for.
        let is_safe = matches!(binary.operator, Equal | NotEqual)
            && Range::likely(unsigned)?.bits < common.as_int()?.bits;
        if Range::likely(signed)?.may_be_negative && !is_safe {
            let message = format!(
                "comparison of integers of different signs: {} and {}",
                left.ty.quoted(),
                right.ty.quoted()
            );
            self.lint_if_reachable(Warning::SignCompare, binary.operator_span, message).label(
                signed.span,
                format!("if negative, this becomes a large {}", common.quoted()),
            );
        }
        None
    }

    fn lint_self_comparison(&mut self, binary: &Binary, left: Value<'t>) {
        if are_same(binary.left, binary.right)
            && !left.has_side_effects()
            && !self.is_in_macro(binary.left.span)
            && !self.is_in_macro(binary.right.span)
            && self.frame.is_reachable
        {
            let answer = matches!(binary.operator, Equal | LessOrEqual | GreaterOrEqual);
            let message = format!("comparing a value with itself is always {answer}");
            self.lint_outside_macros(Warning::TautologicalCompare, binary.operator_span, message);
        }
    }

    fn lint_pointer_pair(
        &mut self,
        binary: &Binary,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Option<()> {
        let is_equality = matches!(binary.operator, Equal | NotEqual);
        let is_array = |side: &ast::Expr| {
            matches!(side.kind, ExprKind::Name(_))
                && self.checked(side).is_some_and(|it| it.ty().as_array().is_some())
        };
        if !is_equality
            && left.ty.pointee()?.as_function().and(right.ty.pointee()?.as_function()).is_some()
        {
            self.lint(
                Warning::OrderedCompareFunctionPointers,
                binary.operator_span,
                "functions have no order",
            );
        } else if is_equality
            && [binary.left, binary.right]
                .into_iter()
                .all(|it| is_array(it) && self.evident_address(it).is_some())
            && !are_same(binary.left, binary.right)
        {
            let message = "this compares the addresses of two arrays, and not their elements";
            self.lint_outside_macros(Warning::TautologicalCompare, binary.operator_span, message)
                .help("use 'memcmp'");
        }
        None
    }

    fn lint_address_comparison(
        &mut self,
        binary: &Binary,
        side: &ast::Expr,
        other: Value<'t>,
    ) -> Option<()> {
        if self.is_null_character(other) {
            self.lint(
                Warning::PointerCompare,
                binary.operator_span,
                "this compares the pointer with null, and not a character with zero",
            )
            .help("read the character with '*', or write 'NULL'");
        } else if other.as_integer() != Some(0) {
            let ExprKind::String(_) = without_parentheses(side).kind else { return None };
            self.lint_if_reachable(
                Warning::StringCompare,
                binary.operator_span,
                "this compares addresses, and not the strings' text",
            )
            .help("use 'strcmp'");
        } else if matches!(binary.operator, Equal | NotEqual) {
            let (address, answer) = (self.evident_address(side)?, binary.operator == NotEqual);
            let message = format!("{address} is never null, so this is always {answer}");
            self.lint_outside_macros(
                Warning::TautologicalPointerCompare,
                binary.operator_span,
                message,
            );
        }
        None
    }

    fn lint_float_comparison(
        &mut self,
        binary: &Binary,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Option<()> {
        if !left.ty.is_real() || !right.ty.is_real() {
            return None;
        }
        if matches!(binary.operator, Equal | NotEqual)
            && self.wants(Warning::FloatEqual)
            && !are_same(binary.left, binary.right)
        {
            let message = format!(
                "'{}' on floating-point numbers depends on their rounding",
                binary.operator
            );
            self.lint(Warning::FloatEqual, binary.operator_span, message);
        }
        if matches!(binary.operator, Equal | NotEqual) {
            self.lint_unreachable_number(binary, left, binary.right);
            self.lint_unreachable_number(binary, right, binary.left);
        }
        let common = self.balance(left, right).0.ty;
        self.lint_implicit_conversion(left, common);
        self.lint_implicit_conversion(right, common)
    }

    /// `x == 0.1`, where `x` is a `float`.
    fn lint_unreachable_number(
        &mut self,
        binary: &Binary,
        variable: Value<'t>,
        number: &ast::Expr,
    ) -> Option<()> {
        let ExprKind::Floating(_) = number.kind else { return None };
        let number = self
            .checked_value(number)
            .filter(|it| variable.ty.is_float() && variable.ty.size() < it.ty.size())?;
        let nearest = self.convert(self.convert(number, variable.ty), number.ty);
        if self.compare(Comparison::Equal, nearest, number, number.span).as_integer()? == 0 {
            let answer = binary.operator == NotEqual;
            let message = format!(
                "no {} equals this number, so the comparison is always {answer}",
                variable.ty.quoted()
            );
            self.lint(Warning::LiteralRange, number.span, message);
        }
        None
    }

    fn lint_enum_comparison(
        &mut self,
        binary: &Binary,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Option<()> {
        let (a, b) = (self.named_enum_of(left)?, self.named_enum_of(right)?);
        if a != b {
            let message =
                format!("comparison of different enums: {} and {}", a.quoted(), b.quoted());
            self.lint(Warning::EnumCompare, binary.operator_span, message);
        }
        None
    }
}
