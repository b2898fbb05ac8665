//! Statements whose layout suggests a structure that they do not have.

use crate::{
    diagnostics::Warning,
    sema::Sema,
    source::Span,
    syntax::ast::{BlockItem, For, Statement, StatementKind},
};

/// How many columns a tab may stand for.
const TAB_STOP: usize = 8;

impl Sema<'_, '_> {
    /// For a statement of a block, and the item after it.
    pub(in crate::sema) fn lint_neighbors(
        &mut self,
        statement: &Statement,
        next: Option<&BlockItem>,
    ) -> Option<()> {
        let (keyword, head, body) = match statement.kind {
            StatementKind::If { otherwise: Some(body), .. } => ("else", None, body),
            StatementKind::If { branches: [.., last], .. } => {
                ("if", Some(last.condition.span), last.body)
            }
            StatementKind::While { condition, body } => ("while", Some(condition.span), body),
            StatementKind::For(it) => ("for", it.step.or(it.condition).map(|it| it.span), it.body),
            _ => return None,
        };
        let next = match next? {
            BlockItem::Statement(next) if next.labels.is_empty() && !is_empty(next) => next,
            _ => return None,
        };
        if matches!(body.kind, StatementKind::Block(_))
            || !self.wants(Warning::MisleadingIndentation) && !is_empty(body)
        {
            return None;
        }
        if [statement.span, body.span, next.span].into_iter().any(|it| it.is_from_macro()) {
            return None;
        }
        let (outer, _) = self.indentation(statement.span);
        let (column, starts_line) = self.indentation(next.span);
        if !is_empty(body) {
            let is_aligned =
                self.indentation(body.span) == (column, true) && starts_line && column > outer;
            if is_aligned
                && body.labels.is_empty()
                && !self.has_directive_between(statement.span, next.span)
            {
                let message =
                    format!("this is indented as if the '{keyword}' guarded it, which it does not");
                self.lint_outside_macros(Warning::MisleadingIndentation, next.span, message)
                    .label(body.span, "only this is its body")
                    .help("put braces around both, or indent this one less");
            }
        } else if matches!(keyword, "while" | "for")
            && (column > outer && starts_line || matches!(next.kind, StatementKind::Block(_)))
        {
            self.lint_empty_body(keyword, head?, body);
        }
        None
    }

    pub(in crate::sema) fn lint_statement(&mut self, statement: &Statement) {
        let open_branch = match statement.kind {
            StatementKind::If { branches, otherwise } => {
                if let (Some(last), None) = (branches.last(), otherwise) {
                    self.lint_empty_body("if", last.condition.span, last.body);
                }
                branches.last().filter(|_| otherwise.is_none())
            }
            StatementKind::Switch { value, body } => {
                return self.lint_empty_body("switch", value.span, body);
            }
            _ => None,
        };
        let Some(mut inner) = open_branch.map(|it| it.body) else { return };
        while let StatementKind::While { body, .. } | StatementKind::For(&For { body, .. }) =
            inner.kind
        {
            inner = body;
        }
        if let StatementKind::If { branches, otherwise } = inner.kind
            && let Some(taken) =
                branches.get(1).map(|it| it.condition.span).or(otherwise.map(|it| it.span))
        {
            self.lint(
                Warning::DanglingElse,
                taken,
                "the 'else' before this belongs to the inner 'if'",
            )
            .label(branches[0].condition.span, "this one")
            .help("add braces to show which is meant");
        }
    }

    /// A lone `;` is taken as meant if it has a line of its own, or follows a macro that left nothing.
    fn lint_empty_body(&mut self, keyword: &str, head: Span, body: &Statement) {
        if !is_empty(body) || body.span.is_from_macro() {
            return;
        }
        let head = self.sources.user_span(head);
        let between = (head.end < body.span.start).then(|| Span::new(head.end, body.span.start));
        let is_closed_at_once = between.is_some_and(|it| {
            self.sources.file_id(head) == self.sources.file_id(body.span)
                && self.sources.text(it).iter().all(|byte| b") \t;".contains(byte))
        });
        if is_closed_at_once {
            self.lint_outside_macros(
                Warning::EmptyBody,
                body.span,
                format!("this ';' is the whole body of the '{keyword}'"),
            )
            .help("remove it, or give it a line of its own if that is meant");
        }
    }

    /// The width of the blank start of the line of `span`, and whether `span` comes next.
    fn indentation(&self, span: Span) -> (usize, bool) {
        let column = self.sources.location(span).column;
        let before = self.sources.text(Span::new(span.start + 1 - column, span.start));
        let blanks = before.iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
        let advance = |width: usize, &byte| {
            if byte == b'\t' { (width + 1).next_multiple_of(TAB_STOP) } else { width + 1 }
        };
        (blanks.clone().fold(0, advance), blanks.count() == before.len())
    }

    /// Conditional text may explain the layout.
    fn has_directive_between(&self, first: Span, last: Span) -> bool {
        self.sources.file_id(first) != self.sources.file_id(last)
            || self.sources.text(Span::new(first.start, last.start)).contains(&b'#')
    }
}

fn is_empty(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Empty)
        && statement.labels.is_empty()
        && statement.attributes.is_empty()
}
