//! Calls of functions with the `error` or `warning` attribute, which count only if the optimizer
//! leaves them. Each has a numbered marker beside it, which goes wherever the call goes.

use std::collections::BTreeSet;

use crate::{
    diagnostics::{Diagnostic, Kind, Warning},
    llvm::{Builder, Module, Slot},
    source::Span,
    support::Symbol,
    tree::{Complaint, Global},
};

use super::attributes::memory;

const MARKER: &str = "mcc.forbidden.call";

/// What to report for each marker, with the symbol that is called.
#[derive(Debug, Default)]
pub struct ForbiddenCalls(Vec<(Symbol, Diagnostic)>);

impl ForbiddenCalls {
    pub(super) fn mark<'c>(
        &mut self,
        module: &Module<'c>,
        builder: &Builder<'c>,
        callee: &Global,
        span: Span,
    ) {
        let Some(Complaint { is_error, text }) = callee.properties.get().complaint else { return };
        let context = module.context();
        let ty = context.void().function(&[context.int(32)], false);
        let marker = module.function(MARKER).unwrap_or_else(|| {
            let marker = module.add_function(MARKER, ty);
            for name in ["nounwind", "nomerge"] {
                marker.add_attribute(Slot::Function, context.attribute(name));
            }
            marker.add_attribute(Slot::Function, context.int_attribute("memory", memory::HIDDEN));
            marker
        });
        builder.call_indirect(ty, marker.as_value(), &[context.const_i32(self.0.len() as u32)]);
        let kind = if is_error { Kind::Error } else { Kind::Warning(Warning::AttributeWarning) };
        let message = format!("call to '{}': {text}", callee.name);
        self.0.push((callee.symbol(), Diagnostic::new(kind, span, message)));
    }

    /// Takes the markers out of an optimized module, and gives what they call for.
    pub fn remaining(&self, module: &Module) -> Vec<Diagnostic> {
        let Some(marker) = module.function(MARKER).filter(|_| !self.0.is_empty()) else {
            return Vec::new();
        };
        let mut numbers = BTreeSet::new();
        for call in marker.as_value().users().collect::<Vec<_>>() {
            numbers.extend(call.operand(0).as_unsigned());
            call.erase();
        }
        marker.erase();
        // A function that was inlined everywhere is no longer called.
        let is_called =
            |symbol: &str| module.global(symbol).is_some_and(|it| it.as_value().is_used());
        let sites = numbers.into_iter().map(|number| &self.0[number as usize]);
        sites.filter(|(symbol, _)| is_called(symbol)).map(|(_, report)| report.clone()).collect()
    }
}
