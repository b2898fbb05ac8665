//! `for` loops whose step does not fit their condition or their body.

use crate::{
    diagnostics::Warning,
    sema::{Sema, Value},
    tree::{BinaryOperator, ExprKind, Local, Loop, Node, Place, PlaceKind, StmtKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_loop(&mut self, it: &'t Loop<'t>) -> Option<()> {
        let (condition, step) = (it.condition?, it.step?);
        if let StmtKind::Block(body) = it.body.kind
            && let StmtKind::Evaluate(last) = body.statements.last()?.kind
            && let Some((local, direction)) = self.stepped(last)
            && self
                .stepped(step)
                .is_some_and(|(other, way)| (other.id, way) == (local.id, direction))
            && !any(
                Node::Statement(&it.body),
                |node| matches!(node, Node::Statement(it) if matches!(it.kind, StmtKind::Continue)),
            )
        {
            let message = format!("'{}' is stepped both here and in the loop's head", local.name?);
            self.lint(Warning::ForLoopAnalysis, last.span, message)
                .label(step.span, "the other step");
        }
        let tested = variables_deciding(condition)?;
        let may_end_loop = |node: Node| match node {
            Node::Place(place) => local_in(place).is_some_and(|it| tested.contains(&it.id)),
            Node::Statement(it) => {
                matches!(
                    it.kind,
                    StmtKind::Break
                        | StmtKind::Return(_)
                        | StmtKind::TailCall(_)
                        | StmtKind::Goto(_)
                        | StmtKind::GotoAddress(_)
                )
            }
            Node::Value(_) => false,
        };
        if !tested.is_empty()
            && !any(Node::Value(step), may_end_loop)
            && !any(Node::Statement(&it.body), may_end_loop)
        {
            self.lint(
                Warning::ForLoopAnalysis,
                condition.span,
                "nothing in the loop changes this condition",
            )
            .label(step.span, "the step changes something else");
        }
        None
    }

    /// The variable of `x++` or `x--`, and the way that it goes.
    fn stepped(&self, value: Value<'t>) -> Option<(&'t Local<'t>, BinaryOperator)> {
        let ExprKind::Update { place, new, .. } = value.kind else { return None };
        let ExprKind::Binary(direction, ..) = new.kind else { return None };
        local_in(place)
            .filter(|_| !self.sources.text(value.span).contains(&b'='))
            .map(|it| (it, direction))
    }
}

fn local_in<'t>(place: &Place<'t>) -> Option<&'t Local<'t>> {
    if let PlaceKind::Local(local) = place.kind { Some(local) } else { None }
}

/// Whether `test` holds for any node of a tree, apart from the variables that are only read.
fn any<'t>(root: Node<'t>, mut test: impl FnMut(Node<'t>) -> bool) -> bool {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if test(node) {
            return true;
        }
        if !matches!(node, Node::Value(it) if matches!(it.kind, ExprKind::Load(place) if local_in(place).is_some()))
        {
            pending.extend(node.children());
        }
    }
    false
}

/// The ids of the variables in a condition, if it depends on nothing else.
fn variables_deciding(condition: Value) -> Option<Vec<u32>> {
    let mut ids = Vec::new();
    let depends_on_more = any(Node::Value(condition), |node| match node {
        Node::Value(value) => match value.kind {
            ExprKind::Load(place) => {
                ids.extend(local_in(place).map(|it| it.id));
                place.ty.is_volatile() || place.ty.is_atomic()
            }
            kind => matches!(kind, ExprKind::Call(_) | ExprKind::Builtin(..)),
        },
        _ => true,
    });
    (!depends_on_more).then_some(ids)
}
