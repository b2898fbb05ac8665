//! Applies the rewrites that tables state to a kernel's expression.
//!
//! Each step takes the first rewrite that applies anywhere, at its outermost place. The steps end
//! when none applies, and it is an error if they do not.

mod building;
mod matching;
mod sameness;
mod trial;
mod verify;

pub use trial::try_rewrite;
pub use verify::verify;

use itertools::Itertools;

use self::matching::Matcher;
use super::kernel::Expression;
use crate::{
    builtins::{self, rewrite::Rewrite},
    diagnostics::{Diagnostic, Kind},
    llvm::{Module, Value},
};

/// A kernel has a few dozen operations, so rewrites that pass either limit will not stop.
const MOST_STEPS: usize = 256;
const MOST_OPERATIONS: usize = 1024;

/// How many of the last steps are searched for the rewrites that form a loop.
const LOOP_WINDOW: usize = 32;

/// A rewrite, and whether it is a user's.
pub type Rule<'t> = (&'t Rewrite, bool);

/// A place where the left side of a rewrite matched.
#[derive(Clone, Copy)]
pub struct Event<'t, 'c> {
    pub rewrite: &'t Rewrite,
    pub source: Value<'c>,
    /// False if its condition did not hold.
    pub has_fired: bool,
}

pub struct Rewriter<'t, 'c> {
    module: &'t Module<'c>,
    /// Whether each matrix is the transpose of the one that the program speaks of.
    is_mirrored: bool,
    pub events: Vec<Event<'t, 'c>>,
}

/// Rewrites that did not stop.
pub struct Runaway<'t> {
    /// The steps that were taken.
    steps: Vec<Rule<'t>>,
    has_grown: bool,
}

impl<'t, 'c> Rewriter<'t, 'c> {
    pub fn new(module: &'t Module<'c>, is_mirrored: bool) -> Self {
        Self { module, is_mirrored, events: Vec::new() }
    }

    /// Rewrites `expression` until none of `rules` applies.
    pub fn run(
        &mut self,
        rules: &[Rule<'t>],
        expression: &mut Expression<'c>,
    ) -> Result<(), Runaway<'t>> {
        let mut steps = Vec::new();
        while let Some(&rule) = rules.iter().find(|rule| self.step(rule.0, expression)) {
            steps.push(rule);
            let mut operations = 0;
            expression.walk(&mut |_| operations += 1);
            if steps.len() == MOST_STEPS || operations > MOST_OPERATIONS {
                return Err(Runaway { steps, has_grown: operations > MOST_OPERATIONS });
            }
        }
        Ok(())
    }

    /// Applies `rewrite` at its outermost place in `expression`, if it has one.
    fn step(&mut self, rewrite: &'t Rewrite, expression: &mut Expression<'c>) -> bool {
        if self.replace(rewrite, expression) {
            return true;
        }
        for (mut sum, product) in matching::unfused(expression) {
            if self.replace(rewrite, &mut sum.operands[product]) {
                *expression = sum;
                return true;
            }
        }
        expression.operands.iter_mut().any(|operand| self.step(rewrite, operand))
    }

    /// Applies `rewrite` to the whole of `expression`, if it can.
    fn replace(&mut self, rewrite: &'t Rewrite, expression: &mut Expression<'c>) -> bool {
        let matcher = Matcher { module: self.module, rewrite, is_mirrored: self.is_mirrored };
        let matches = matcher.all(expression);
        let mut allowed = matches.iter().filter(|found| rewrite.applies(&matcher.facts(found)));
        let result = allowed.find_map(|found| matcher.build(&rewrite.to, found));
        if !matches.is_empty() {
            self.note(Event { rewrite, source: expression.source, has_fired: result.is_some() });
        }
        result.map(|result| *expression = result).is_some()
    }

    fn note(&mut self, event: Event<'t, 'c>) {
        // A kernel's events are the last ones, and only those can repeat.
        let mut recent = self.events.iter_mut().rev().take(MOST_STEPS);
        match recent.find(|it| it.source == event.source && it.rewrite.name == event.rewrite.name) {
            Some(known) => known.has_fired |= event.has_fired,
            None => self.events.push(event),
        }
    }
}

impl Runaway<'_> {
    /// The error, at the line of a user's rewrite. `subject` says what was being rewritten.
    pub fn diagnostic(&self, subject: &str) -> Diagnostic {
        let last = &self.steps[self.steps.len().saturating_sub(LOOP_WINDOW)..];
        let looping = last.iter().unique_by(|it| &it.0.name);
        let (users, own): (Vec<&Rule>, Vec<_>) =
            looping.sorted_by_key(|it| it.0.place.start).partition(|it| it.1);
        let names = users.iter().chain(&own).map(|it| format!("'{}'", it.0.name)).collect_vec();
        let (noun, ending) = if names.len() == 1 { ("rewrite", "s") } else { ("rewrites", "") };
        let names = names.join(" and ");
        let (message, limit) = match self.has_grown {
            true => (
                format!("the {noun} {names} keep{ending} growing an expression"),
                format!("{MOST_OPERATIONS} operations"),
            ),
            false => (format!("the {noun} {names} loop{ending}"), format!("{MOST_STEPS} steps")),
        };
        let blamed = users.last().copied().or(self.steps.iter().rfind(|it| it.1));
        let span = |rule: &Rule| builtins::span(rule.0.place);
        let mut error = Diagnostic::new(Kind::Error, blamed.map(span), message);
        for other in users.iter().rev().skip(1) {
            error.label(span(other), "this is part of the loop");
        }
        error.help(format!(
            "mcc gave up on {subject} after {limit}; add a condition that stops holding"
        ));
        for (Rewrite { name, text, .. }, _) in own {
            error.help(format!(
                "'{name}' is mcc's own, '{text}'; a rewrite of that name in your table replaces it"
            ));
        }
        error
    }
}
