//! Comparisons that always give the same answer, or compare something else than they seem to.

use itertools::Itertools;

use super::{
    expression::{are_same, as_binary, is_comparison},
    range::Range,
};
use crate::{
    diagnostics::Warning,
    sema::{Sema, Value, expression::without_parentheses},
    syntax::ast::{self, BinaryOperator, BinaryOperator::*, ExprKind, UnaryOperator},
    tree::Comparison,
    types::{IntRank, IntType, Type, TypeKind},
};

type Binary<'a> = ast::Binary<'a, BinaryOperator>;

/// A comparison of something that varies with a constant.
#[derive(Clone, Copy)]
struct Test<'a> {
    variable: &'a ast::Expr<'a>,
    limit: &'a ast::Expr<'a>,
    /// As if the constant stood on the right.
    operator: BinaryOperator,
    constant: i128,
}

impl Test<'_> {
    fn holds_for(self, value: i128) -> bool {
        let order = value.cmp(&self.constant);
        match self.operator {
            Less => order.is_lt(),
            LessOrEqual => order.is_le(),
            Greater => order.is_gt(),
            GreaterOrEqual => order.is_ge(),
            Equal => order.is_eq(),
            _ => order.is_ne(),
        }
    }

    /// The values at which its answer can change.
    fn boundaries(self) -> [i128; 3] {
        [self.constant - 1, self.constant, self.constant + 1]
    }
}

/// The answer, if it is the same for all the values of `int`. It changes only at `boundaries`.
fn fixed_answer(int: IntType, boundaries: &[i128], test: impl Fn(i128) -> bool) -> Option<bool> {
    let least = if int.is_signed { -1 << (int.bits - 1) } else { 0 };
    let values = boundaries.iter().copied().filter(|&it| int.holds(it)).chain([least]);
    values.map(test).all_equal_value().ok()
}

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_comparison(&mut self, binary: &Binary) -> Option<()> {
        let (left, right) = (self.checked_value(binary.left)?, self.checked_value(binary.right)?);
        if left.ty.is_scalar() && !left.ty.is_float() && !left.ty.is_complex() {
            self.lint_self_comparison(binary, left);
        }
        if left.ty.is_pointer() || right.ty.is_pointer() {
            self.lint_address_comparison(binary, binary.left, right);
            return self.lint_address_comparison(binary, binary.right, left);
        }
        if !left.ty.is_integer() || !right.ty.is_integer() {
            return self.lint_float_comparison(binary, left, right);
        }
        self.lint_enum_comparison(binary, left, right);
        let common = self.balance(left, right).0.ty;
        if let Some(test) = self.as_test(binary)
            && (self.lint_limit(binary, test, common).is_some()
                || self.lint_mask(binary, test).is_some())
        {
            return None;
        }
        self.lint_signs(binary, left, right, common)
    }

    fn as_test<'a>(&self, binary: &Binary<'a>) -> Option<Test<'a>> {
        let mirrored = match binary.operator {
            Less => Greater,
            Greater => Less,
            LessOrEqual => GreaterOrEqual,
            GreaterOrEqual => LessOrEqual,
            other => Some(other).filter(|&it| is_comparison(it))?,
        };
        let (variable, limit, operator, constant) =
            match (self.checked_constant(binary.left), self.checked_constant(binary.right)) {
                (None, Some(constant)) => (binary.left, binary.right, binary.operator, constant),
                (Some(constant), None) => (binary.right, binary.left, mirrored, constant),
                _ => return None,
            };
        let is_small = |side| {
            self.checked(side).and_then(|it| it.ty().as_int()).is_some_and(|it| it.bits <= 64)
        };
        (is_small(variable) && is_small(limit)).then_some(Test {
            variable,
            limit,
            operator,
            constant,
        })
    }

    /// Gives something if the variable's type alone decides the test.
    fn lint_limit(&mut self, binary: &Binary, written: Test, common: Type<'t>) -> Option<()> {
        let (ty, common) = (self.checked(written.variable)?.ty(), common.as_int()?);
        let is_boolean = self.is_boolean(written.variable)?;
        let int = if is_boolean { self.known.bool.as_int()? } else { ty.as_int()? };
        let int = if int.is_signed && !common.is_signed { common } else { int };
        let test = Test { constant: common.wrap(written.constant), ..written };
        let answer = fixed_answer(int, &test.boundaries(), |value| test.holds_for(value))?;
        let warning = match ty.kind() {
            _ if !int.holds(test.constant) => Warning::TautologicalConstantOutOfRangeCompare,
            // A named limit may be another on another machine.
            _ if self.is_in_macro(test.limit.span)
                || self.enum_of(self.checked_value(test.limit)?).is_some() =>
            {
                return None;
            }
            _ if is_boolean => Warning::TautologicalConstantCompare,
            _ if test.constant != 0 => Warning::TautologicalTypeLimitCompare,
            TypeKind::Enum(_) => Warning::TautologicalUnsignedEnumZeroCompare,
            _ if int.rank == IntRank::PlainChar => Warning::TautologicalUnsignedCharZeroCompare,
            _ => Warning::TautologicalUnsignedZeroCompare,
        };
        let what = if is_boolean { "a truth value".to_owned() } else { ty.quoted() };
        let message = format!("comparing {what} with {} is always {answer}", written.constant);
        self.lint_if_reachable(warning, binary.operator_span, message);
        Some(())
    }

    /// Gives something for `(x & 8) == 4` and `(x | 8) == 4`.
    fn lint_mask(&mut self, binary: &Binary, test: Test) -> Option<()> {
        let masked = as_binary(without_parentheses(test.variable))?;
        let ExprKind::Integer(_) = without_parentheses(test.limit).kind else { return None };
        let mask =
            [masked.right, masked.left].into_iter().find_map(|it| {
                match without_parentheses(it).kind {
                    ExprKind::Integer(mask) => Some(i128::from(mask.value)),
                    _ => None,
                }
            })?;
        let is_possible = match (masked.operator, test.operator) {
            (BitAnd, Equal | NotEqual) => test.constant & mask == test.constant,
            (BitOr, Equal | NotEqual) => test.constant | mask == test.constant,
            _ => true,
        };
        (!is_possible && self.frame.is_reachable).then(|| {
            let answer = test.operator == NotEqual;
            let message = format!("the bits cannot match, so this is always {answer}");
            self.lint_outside_macros(
                Warning::TautologicalBitwiseCompare,
                binary.operator_span,
                message,
            );
        })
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

    /// `x < 1 && x > 5`, `x != 1 || x != 2`, `x && !x`
    pub(super) fn lint_overlap(&mut self, logical: &Binary) -> Option<()> {
        if !self.wants(Warning::TautologicalOverlapCompare) || !self.frame.is_reachable {
            return None;
        }
        let is_and = logical.operator == LogicalAnd;
        let negates = |a: &ast::Expr, b| matches!(without_parentheses(a).kind, ExprKind::Unary(UnaryOperator::Not, it) if are_same(it, b));
        let (warning, answer) = if negates(logical.left, logical.right)
            || negates(logical.right, logical.left)
        {
            (Warning::TautologicalNegationCompare, !is_and)
        } else {
            let test = |side| self.as_test(as_binary(without_parentheses(side))?);
            let (a, b) = (test(logical.left)?, test(logical.right)?);
            let int = self
                .checked(a.variable)?
                .ty()
                .as_int()
                .filter(|_| are_same(a.variable, b.variable))?;
            if [a, b].iter().any(|it| self.is_in_macro(it.limit.span) || !int.holds(it.constant)) {
                return None;
            }
            let boundaries = [a.boundaries(), b.boundaries()].concat();
            let both = |it| {
                if is_and {
                    a.holds_for(it) && b.holds_for(it)
                } else {
                    a.holds_for(it) || b.holds_for(it)
                }
            };
            // A test that is decided alone has its own warning.
            if [a, b]
                .iter()
                .any(|test| fixed_answer(int, &boundaries, |it| test.holds_for(it)).is_some())
            {
                return None;
            }
            (Warning::TautologicalOverlapCompare, fixed_answer(int, &boundaries, both)?)
        };
        let (verb, other) = if is_and { ("hold", LogicalOr) } else { ("fail", LogicalAnd) };
        let message = format!("the two sides cannot both {verb}, so this is always {answer}");
        self.lint_outside_macros(warning, logical.operator_span, message)
            .help(format!("did you mean '{other}'?"));
        None
    }
}
