//! Loops, `break` and `continue`.

use super::{frame::Exits, known_truth};
use crate::{
    dialect::Standard,
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    syntax::ast::{self, ForStart},
    tree::{Loop, Stmt, StmtKind},
};

impl<'t> Sema<'_, 't> {
    /// `while` is a `for` with only a condition.
    pub(super) fn for_statement(&mut self, clauses: &ast::For, span: Span) -> Checked<Stmt<'t>> {
        let hints = std::mem::take(&mut self.frame.loop_hints);
        let (block, checked) = self.collected(span, clauses.body.span, |sema| {
            match clauses.start {
                Some(ForStart::Declaration(declaration)) => sema.declaration(declaration),
                Some(ForStart::StaticAssertion(assertion)) => sema.static_assertion(assertion),
                Some(ForStart::Expr(expr)) => {
                    if let Ok(value) = sema.discarded(expr) {
                        sema.emit(StmtKind::Evaluate(value), expr.span);
                    }
                }
                None => {}
            }
            let condition =
                clauses.condition.map(|condition| sema.condition(condition)).transpose();
            let known = condition
                .ok()
                .and_then(|condition| condition.map_or(Some(true), |_| known_truth(condition)));
            let is_entered = sema.frame.is_reachable;
            sema.frame.is_reachable &= known != Some(false);
            let (body, exits) = sema.breakable(clauses.body, true);
            sema.frame.is_reachable |= exits.is_continued;
            let step = clauses.step.map(|step| sema.discarded(step)).transpose();
            let is_tested = is_entered || sema.frame.is_reachable;
            sema.frame.is_reachable = exits.is_broken || (is_tested && known != Some(true));

            let (condition, step) = (condition?, step?);
            let must_progress = sema.must_progress(condition);
            let statement = sema.loop_statement(
                Loop { condition, tests_first: true, step, body, must_progress, hints },
                span,
            );
            sema.frame.statements.push(statement);
            Ok::<_, Reported>(())
        });
        checked.map(|()| self.unbraced(block))
    }

    pub(super) fn do_statement(
        &mut self,
        body: &ast::Statement,
        condition: &ast::Expr,
        span: Span,
    ) -> Checked<Stmt<'t>> {
        let hints = std::mem::take(&mut self.frame.loop_hints);
        let (body, exits) = self.breakable(body, true);
        self.frame.is_reachable |= exits.is_continued;
        let condition = Some(self.condition(condition)?);
        self.frame.is_reachable =
            exits.is_broken || (self.frame.is_reachable && known_truth(condition) != Some(true));
        let must_progress = self.must_progress(condition);
        Ok(self.loop_statement(
            Loop { condition, tests_first: false, step: None, body, must_progress, hints },
            span,
        ))
    }

    fn must_progress(&self, condition: Option<Value>) -> bool {
        self.options.dialect.standard >= Standard::C11
            && condition.is_some_and(|condition| condition.as_integer().is_none())
    }

    fn loop_statement(&self, checked: Loop<'t>, span: Span) -> Stmt<'t> {
        Stmt {
            kind: StmtKind::Loop(self.arena.alloc(checked)),
            span,
            has_label: checked.body.has_label,
        }
    }

    /// The body of a loop or a `switch`.
    pub(super) fn breakable(&mut self, body: &ast::Statement, is_loop: bool) -> (Stmt<'t>, Exits) {
        self.frame.exits.push(Exits { is_loop, ..Exits::default() });
        let body = self.substatement(body);
        (body, self.frame.exits.pop().unwrap_or_default())
    }

    pub(super) fn break_statement(&mut self, span: Span) -> Checked<StmtKind<'t>> {
        let Some(exits) = self.frame.exits.last_mut() else {
            return self.fail(span, "'break' is not in a loop or a 'switch'");
        };
        exits.is_broken |= self.frame.is_reachable;
        Ok(StmtKind::Break)
    }

    pub(super) fn continue_statement(&mut self, span: Span) -> Checked<StmtKind<'t>> {
        let Some(exits) = self.frame.exits.iter_mut().rfind(|exits| exits.is_loop) else {
            return self.fail(span, "'continue' is not in a loop");
        };
        exits.is_continued |= self.frame.is_reachable;
        Ok(StmtKind::Continue)
    }
}
