//! `switch`, `case` and `default`.

use std::collections::BTreeMap;

use super::jump::Position;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value, lint::looks_boolean},
    source::Span,
    support::HashSet,
    syntax::ast,
    tree::{Case, Label, Stmt, StmtKind, Switch},
    types::{Type, TypeKind},
};

pub struct OpenSwitch<'t> {
    value: Checked<Value<'t>>,
    start: Position,
    is_entered: bool,
    cases: Vec<Case<'t>>,
    /// The last value and the place of each case, by its first value.
    taken: BTreeMap<i128, (i128, Span)>,
    default: Option<(&'t Label, Span)>,
}

impl<'t> OpenSwitch<'t> {
    fn known_value(&self) -> Option<i128> {
        self.value.ok()?.as_integer()
    }

    fn case_within(&self, low: i128, high: i128) -> Option<Span> {
        let (_, &(last, span)) = self.taken.range(..=high).next_back()?;
        (last >= low).then_some(span)
    }

    /// Whether every value that the program means to give has a case.
    fn is_exhaustive(&self, written: Type) -> bool {
        let has_case = |value| self.case_within(value, value).is_some();
        match (self.known_value(), written.kind()) {
            (Some(value), _) => has_case(value),
            (None, TypeKind::Enum(enumeration)) => enumeration
                .body()
                .is_some_and(|body| body.enumerators.iter().all(|&(_, value)| has_case(value))),
            _ => false,
        }
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn switch_statement(
        &mut self,
        value: &ast::Expr,
        body: &ast::Statement,
        span: Span,
    ) -> Checked<Stmt<'t>> {
        let written = self.value(value).and_then(|value| match value.ty.is_integer() {
            true => Ok(value),
            false => self
                .fail(value.span, format!("'switch' needs an integer, not {}", value.ty.quoted())),
        });
        let named_labels = self.frame.jumps.placed_count();
        self.frame.switches.push(OpenSwitch {
            value: written.map(|value| self.promote(value)),
            start: self.frame.jumps.position(self.frame.locals.len()),
            is_entered: std::mem::replace(&mut self.frame.is_reachable, false),
            cases: Vec::new(),
            taken: BTreeMap::new(),
            default: None,
        });
        let (body, exits) = self.breakable(body, false);
        let open = self.frame.switches.pop().ok_or(Reported)?;
        if let Ok(written) = written {
            self.lint_switch(value, written, &open);
        }
        let covers_enum = written.is_ok_and(|written| open.is_exhaustive(written.ty));
        let may_skip = open.is_entered && open.default.is_none();
        self.frame.is_reachable |= exits.is_broken;
        if may_skip && !covers_enum {
            self.frame.is_reachable = true;
        }
        // An enum may hold other values, so what follows is still checked as code that runs.
        if may_skip && open.known_value().is_none() && !self.frame.is_reachable {
            (self.frame.is_reachable, self.frame.may_stop_short) = (true, true);
        }

        let (cases, default) =
            (self.arena.alloc_slice_copy(&open.cases), open.default.map(|(label, _)| label));
        let switch =
            self.arena.alloc(Switch { value: open.value?, cases, default, covers_enum, body });
        Ok(Stmt {
            kind: StmtKind::Switch(switch),
            span,
            has_label: self.frame.jumps.placed_count() > named_labels,
        })
    }

    fn lint_switch(&mut self, written: &ast::Expr, value: Value<'t>, open: &OpenSwitch<'t>) {
        if open.default.is_none() {
            self.lint(Warning::SwitchDefault, written.span, "this 'switch' has no 'default'");
        }
        if value.ty.is_bool() || looks_boolean(written) {
            self.lint(Warning::SwitchBool, written.span, "this 'switch' is over a truth value");
        }
        let TypeKind::Enum(enumeration) = value.ty.kind() else {
            return self.lint_impossible_cases(value, open, |case| {
                value.ty.as_int().is_none_or(|int| int.bits >= 32 || int.holds(case))
            });
        };
        let enumerators = enumeration.body().into_iter().flat_map(|body| body.enumerators);
        let values: HashSet<_> = enumerators.clone().map(|&(_, value)| value).collect();
        self.lint_impossible_cases(value, open, |case| values.contains(&case));
        let mut missing = enumerators.filter(|&&(name, value)| {
            open.case_within(value, value).is_none()
                && !self.remembered.unused_enumerators.contains(&name)
        });
        let Some((first, _)) = missing.next().filter(|_| open.known_value().is_none()) else {
            return;
        };
        let message = match missing.count() {
            0 => format!("this 'switch' has no case for '{first}'"),
            more => format!("this 'switch' has no case for '{first}' and {more} more"),
        };
        match open.default {
            None => {
                self.lint(Warning::Switch, value.span, message).help("add the case, or a 'default'")
            }
            Some(_) => self.lint(Warning::SwitchEnum, value.span, message),
        };
    }

    fn lint_impossible_cases(
        &mut self,
        value: Value<'t>,
        open: &OpenSwitch<'t>,
        is_possible: impl Fn(i128) -> bool,
    ) {
        for (&case, &(_, span)) in open.taken.iter().filter(|&(&case, _)| !is_possible(case)) {
            if open.known_value().is_none() && !value.ty.is_bool() {
                self.lint(
                    Warning::Switch,
                    span,
                    format!("{case} is not a value of {}", value.ty.quoted()),
                );
            }
        }
    }

    pub(super) fn case_label(
        &mut self,
        first: &ast::Expr,
        last: Option<&ast::Expr>,
        span: Span,
    ) -> Checked<()> {
        let was_reachable = std::mem::replace(&mut self.frame.is_reachable, true);
        let low = self.integer_constant(first, "a case's value")?;
        let high = last.map_or(Ok(low), |last| self.integer_constant(last, "a case's value"))?;
        let label = self.switch_label("case", span)?;
        let open = self.frame.switches.last_mut().ok_or(Reported)?;
        let int = open.value?.ty.as_int().ok_or(Reported)?;
        if !int.has_bits_for(low) {
            let message =
                format!("conversion to '{int}' changes the case from {low} to {}", int.wrap(low));
            self.lint(Warning::Switch, first.span, message);
        } else if low > high {
            self.lint(Warning::Switch, first.span, format!("the range {low} to {high} is empty"));
        }
        let open = self.frame.switches.last_mut().ok_or(Reported)?;
        let (low, high) = (int.wrap(low), int.wrap(high));
        let is_chosen = open.known_value().is_none_or(|value| (low..=high).contains(&value));
        self.frame.is_reachable = was_reachable || (open.is_entered && is_chosen);
        if low > high {
            return Ok(());
        }
        if let Some(earlier) = open.case_within(low, high) {
            self.error(span, "duplicate case value").label(earlier, "first used here");
            return Err(Reported);
        }
        open.taken.insert(low, (high, span));
        open.cases.push(Case { low, high, label });
        Ok(())
    }

    pub(super) fn default_label(&mut self, span: Span) -> Checked<()> {
        let label = self.switch_label("default", span)?;
        let open = self.frame.switches.last_mut().ok_or(Reported)?;
        let is_taken_elsewhere =
            open.known_value().is_some_and(|value| open.case_within(value, value).is_some());
        self.frame.is_reachable |= open.is_entered && !is_taken_elsewhere;
        if let Some((_, earlier)) = open.default.replace((label, span)) {
            self.error(span, "a 'switch' can have only one 'default'")
                .label(earlier, "the first is here");
        }
        Ok(())
    }

    fn switch_label(&mut self, keyword: &str, span: Span) -> Checked<&'t Label> {
        let Some(start) = self.frame.switches.last().map(|open| open.start) else {
            return self.fail(span, format!("'{keyword}' is not in a 'switch'"));
        };
        Ok(self.label_entered_from(start, span))
    }
}
