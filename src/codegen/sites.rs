//! Traces LLVM's complaints back to the source that is at fault.

use super::forbidden::ForbiddenCalls;
use crate::{diagnostics::Diagnostic, source::Span, support::Symbol};

/// The places in the source that something may be said of once LLVM has seen the module.
#[derive(Debug, Default)]
pub struct Sites {
    pub assembly: AssemblySites,
    pub forbidden_calls: ForbiddenCalls,
    /// In order of evaluation: those within an argument come before the call that takes it.
    pub intrinsics: Vec<IntrinsicSite>,
    /// Mistakes in calls of builtins, which show only once the row has become IR.
    pub complaints: Vec<Diagnostic>,
}

/// Where a call of a table's builtin has emitted an intrinsic of one kind of machine.
#[derive(Debug)]
pub struct IntrinsicSite {
    pub intrinsic: &'static str,
    /// The width of its widest argument.
    pub bits: u32,
    pub row: Symbol,
    pub function: Symbol,
    pub span: Span,
}

/// The `asm` statements of a module. The `!srcloc` of each is its position here, from 1.
#[derive(Debug, Default)]
pub struct AssemblySites(Vec<Site>);

#[derive(Debug)]
struct Site {
    span: Span,
    /// The template, with [`AssemblySites::OPERAND`] in the place of each operand.
    pattern: String,
}

impl AssemblySites {
    pub(super) const OPERAND: char = '\0';

    /// Gives the number for the statement's `!srcloc`.
    pub(super) fn add(&mut self, span: Span, pattern: String) -> usize {
        self.0.push(Site { span, pattern });
        self.0.len()
    }

    /// The statement that one of LLVM's messages is about, and the message without its location.
    pub fn explain(&self, message: &str) -> (Option<Span>, String) {
        // The back end knows the `!srcloc`. The assembler only echoes the line that it rejects.
        if let Some((text, number)) = message.trim_end().rsplit_once(" at line ")
            && let Some(site) =
                number.parse().ok().and_then(|n: usize| self.0.get(n.checked_sub(1)?))
        {
            return (Some(site.span), text.to_owned());
        }
        let mut lines = message.lines();
        let headline = lines.next().and_then(|line| line.strip_prefix("<inline asm>:"));
        let Some((_position, text)) = headline.and_then(|line| line.split_once(' ')) else {
            return (None, message.trim_end().to_owned());
        };
        let text = text.trim_start_matches("error: ").trim_start_matches("warning: ");
        let echo = without_spaces(lines.next().unwrap_or_default());
        let site = (self.0.iter())
            .find(|site| site.pattern.lines().any(|line| fits(&without_spaces(line), &echo)));
        let quoted = message.lines().nth(1).unwrap_or_default().trim();
        (site.map(|site| site.span), format!("{text} in the assembly `{quoted}`"))
    }
}

fn without_spaces(line: &str) -> String {
    line.split_whitespace().collect()
}

/// Whether `pattern` gives `line` for some spelling of its operands.
fn fits(pattern: &str, line: &str) -> bool {
    let mut literals = pattern.split(AssemblySites::OPERAND);
    let rest = line.strip_prefix(literals.next().unwrap_or_default());
    let Some(last) = literals.next_back() else { return rest == Some("") };
    rest.and_then(|rest| literals.try_fold(rest, |rest, literal| Some(rest.split_once(literal)?.1)))
        .is_some_and(|rest| rest.ends_with(last))
}
