//! A variable that one expression changes twice, or changes and reads, in no defined order.

use smallvec::SmallVec;

use super::expression::stored_to;
use crate::{
    diagnostics::Warning,
    sema::{Sema, expression::without_parentheses},
    source::Span,
    support::{Symbol, limits::recurse},
    syntax::ast::{self, BinaryOperator, ExprKind, UnaryOperator},
};

/// Larger expressions are checked for their first variables only, so that the time stays linear.
const MOST_ACCESSES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Read,
    /// A store that is over before the value of the expression around it is known.
    Stored,
    /// One that may take place at any time until the next sequence point.
    Storing,
}

type Access = (Symbol, Effect, Span);

#[derive(Default)]
struct Accesses(SmallVec<[Access; 4]>);

impl Accesses {
    fn add(mut self, others: impl IntoIterator<Item = Access>) -> Self {
        for access in others {
            let is_new = !self.0.iter().any(|it| (it.0, it.1) == (access.0, access.1));
            self.0.extend((is_new && self.0.len() < MOST_ACCESSES).then_some(access));
        }
        self
    }

    /// The same after a sequence point.
    fn settled(mut self) -> Self {
        self.0.iter_mut().filter(|it| it.1 == Effect::Storing).for_each(|it| it.1 = Effect::Stored);
        self
    }
}

#[derive(Default)]
struct Search {
    conflict: Option<(Access, Access)>,
}

impl Search {
    fn visit(&mut self, expr: &ast::Expr) -> Accesses {
        if let Some(target) = stored_to(expr) {
            return recurse(|| self.store(expr, target));
        }
        recurse(|| match expr.kind {
            ExprKind::Name(name) => Accesses::default().add([(name, Effect::Read, expr.span)]),
            ExprKind::Unary(UnaryOperator::AddressOf, inner)
                if matches!(inner.kind, ExprKind::Name(_)) =>
            {
                Accesses::default()
            }
            ExprKind::Parenthesized(inner)
            | ExprKind::Unary(_, inner)
            | ExprKind::Cast(_, inner)
            | ExprKind::Member { base: inner, .. } => self.visit(inner),
            ExprKind::Comma(first, second) => self.in_order(first, [second]),
            ExprKind::Binary(it)
                if matches!(
                    it.operator,
                    BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr
                ) =>
            {
                self.in_order(it.left, [it.right])
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.in_order(condition, then.into_iter().chain([otherwise]))
            }
            ExprKind::Binary(it) => self.unordered([it.left, it.right]),
            ExprKind::New(it) => self.unordered([it.left, it.right]),
            ExprKind::Index { base, index } => self.unordered([base, index]),
            // Some builtins do not evaluate their arguments.
            ExprKind::Call { callee: &ast::Expr { kind: ExprKind::Name(name), .. }, .. }
                if name.starts_with("__builtin_") =>
            {
                Accesses::default()
            }
            ExprKind::Call { callee, arguments } => {
                self.unordered([callee].into_iter().chain(arguments)).settled()
            }
            _ => Accesses::default(),
        })
    }

    fn store(&mut self, whole: &ast::Expr, target: &ast::Expr) -> Accesses {
        let (value, reads_old) = match whole.kind {
            ExprKind::Assign(it) => (Some(it.right), it.operator.is_some()),
            ExprKind::New(it) => (Some(it.right), true),
            _ => (None, true),
        };
        let ExprKind::Name(name) = without_parentheses(target).kind else {
            return self.unordered([target].into_iter().chain(value));
        };
        let before = value.map(|it| self.visit(it)).unwrap_or_default();
        let own = (name, Effect::Storing, whole.span);
        let clashes = |it: &&Access| {
            it.0 == name && (it.1 == Effect::Storing || reads_old && it.1 == Effect::Stored)
        };
        self.conflict = self.conflict.or(before.0.iter().find(clashes).map(|&it| (it, own)));
        before.add([own])
    }

    fn in_order<'e>(
        &mut self,
        first: &ast::Expr,
        later: impl IntoIterator<Item = &'e ast::Expr<'e>>,
    ) -> Accesses {
        let first = self.visit(first).settled();
        later.into_iter().fold(first, |all, next| all.add(self.visit(next).0))
    }

    fn unordered<'e>(&mut self, operands: impl IntoIterator<Item = &'e ast::Expr<'e>>) -> Accesses {
        operands.into_iter().fold(Accesses::default(), |all, operand| {
            let next = self.visit(operand).0;
            for &b in &next {
                let clash =
                    all.0.iter().find(|a| a.0 == b.0 && (a.1, b.1) != (Effect::Read, Effect::Read));
                self.conflict = self
                    .conflict
                    .or(clash.map(|&a| if a.1 == Effect::Read { (b, a) } else { (a, b) }));
            }
            all.add(next)
        })
    }
}

impl Sema<'_, '_> {
    /// For a full expression.
    pub(super) fn lint_sequence(&mut self, expr: &ast::Expr) {
        // A store that is done last, and alone, conflicts with nothing.
        if self.lints.expression.stores <= usize::from(stored_to(expr).is_some())
            || !self.wants(Warning::Unsequenced)
        {
            return;
        }
        let mut search = Search::default();
        search.visit(expr);
        if let Some(((name, _, changed), (_, effect, other))) = search.conflict {
            let (also, caption) = if effect == Effect::Read {
                ("and read", "read here")
            } else {
                ("twice", "also changed here")
            };
            let message = format!("'{name}' is changed {also} in no defined order");
            self.lint_if_reachable(Warning::Unsequenced, changed, message).label(other, caption);
        }
    }
}
