//! Comparisons with constants that always give the same answer.

use itertools::Itertools;

use super::expression::{are_same, as_binary, is_comparison};
use crate::{
    diagnostics::Warning,
    sema::{Sema, expression::without_parentheses},
    syntax::ast::{self, BinaryOperator, BinaryOperator::*, ExprKind, UnaryOperator},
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
    /// Gives `Some` if a comparison of integers, made in the type `common`, has only one answer.
    pub(super) fn lint_decided(&mut self, binary: &Binary, common: Type<'t>) -> Option<()> {
        let test = self.as_test(binary)?;
        self.lint_limit(binary, test, common).or_else(|| self.lint_mask(binary, test))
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

    /// Gives `Some` if the variable's type alone decides the test.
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

    /// Gives `Some` for `(x & 8) == 4` and `(x | 8) == 4`.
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
