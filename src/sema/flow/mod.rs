//! The warnings that follow the paths through a function. This pass reads the finished typed tree,
//! and runs only if one of its warnings is on.

mod build;
mod graph;
mod loops;
mod uninitialized;

use self::{
    graph::{Event, Graph},
    uninitialized::Certainty,
};
use super::Sema;
use crate::{
    diagnostics::Warning,
    tree::{Body, Global, GlobalFlags},
};

const UNINITIALIZED: [Warning; 4] = [
    Warning::UninitializedConstPointer,
    Warning::Uninitialized,
    Warning::SometimesUninitialized,
    Warning::ConditionalUninitialized,
];

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_flow(&mut self, function: &'t Global<'t>, body: &'t Body<'t>) {
        let follows_variables = UNINITIALIZED.into_iter().any(|it| self.wants(it));
        let must_stop = function.has(GlobalFlags::NORETURN) && !function.has(GlobalFlags::NAKED);
        let is_wanted = follows_variables
            || must_stop && self.wants(Warning::InvalidNoreturn)
            || self.wants(Warning::ForLoopAnalysis)
            || self.wants(Warning::ImplicitFallthrough)
            || self.wants(Warning::InfiniteRecursion);
        if !is_wanted
            || self.diagnostics.error_count() > 0
            || self.sources.is_used_in_system_header(body.block.span)
        {
            return;
        }
        let graph =
            build::build(function, body, &|ty| self.remembered.may_not_return.contains(&ty));
        if follows_variables {
            self.lint_uninitialized(&graph);
        }
        for &(span, _) in
            graph.returns.iter().filter(|&&(_, block)| must_stop && graph.is_reached(block))
        {
            let message = format!("'{}' is 'noreturn', but can return here", function.name);
            self.lint(Warning::InvalidNoreturn, span, message);
        }
        if self.wants(Warning::ForLoopAnalysis) {
            graph.loops.iter().for_each(|it| _ = self.lint_loop(it));
        }
        for span in graph.silent_fallthroughs() {
            self.lint(
                Warning::ImplicitFallthrough,
                span,
                "the case before falls through to this one",
            )
            .help("end it with 'break', or with '__attribute__((fallthrough));' if that is meant");
        }
        if graph.always_meets(Event::Recursion) && !function.has(GlobalFlags::NORETURN) {
            let message = format!("'{}' calls itself on every path", function.name);
            self.lint(Warning::InfiniteRecursion, function.span.get(), message);
        }
    }

    fn lint_uninitialized(&mut self, graph: &Graph<'t>) {
        for finding in uninitialized::find(graph) {
            let Some(name) = finding.variable.name else { continue };
            let report = match finding.certainty {
                Certainty::Always => self.lint(
                    Warning::Uninitialized,
                    finding.read,
                    format!("'{name}' is read before it has a value"),
                ),
                Certainty::Lent => {
                    let message =
                        format!("'{name}' is passed by a pointer to 'const' before it has a value");
                    self.lint(Warning::UninitializedConstPointer, finding.read, message)
                }
                Certainty::After(choice) => {
                    let message =
                        format!("'{name}' is read without a value whenever {}", choice.outcome);
                    self.lint(Warning::SometimesUninitialized, choice.span, message)
                        .label(finding.read, "read here")
                }
                Certainty::Perhaps => self.lint(
                    Warning::ConditionalUninitialized,
                    finding.read,
                    format!("'{name}' may be read before it has a value"),
                ),
            };
            report.label(finding.variable.span, "declared here");
        }
    }
}
