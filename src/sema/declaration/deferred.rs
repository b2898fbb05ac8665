//! Errors that count only if the `static inline` function that has them is ever compiled.
//!
//! Headers are full of helpers for features that the file which includes them lacks, and never calls.

use itertools::Itertools;

use crate::{
    diagnostics::Diagnostic,
    sema::Sema,
    tree::{Global, GlobalFlags, Linkage},
};

#[derive(Default)]
pub struct Deferred {
    /// Each with the id of its function.
    errors: Vec<(u32, Diagnostic)>,
    /// Each use of a `static` function, after the `static inline` one that it is in, if any.
    references: Vec<(Option<u32>, u32)>,
}

/// Whether a function is compiled only if something that is compiled refers to it.
fn is_optional(function: &Global) -> bool {
    function.properties.get().linkage == Linkage::Internal
        && function.has(GlobalFlags::INLINE)
        && !function.is_retained()
}

impl<'t> Sema<'_, 't> {
    fn optional_function(&self) -> Option<u32> {
        self.frame.function.filter(|function| is_optional(function)).map(|function| function.id)
    }

    pub(in crate::sema) fn record_reference(&mut self, global: &Global<'t>) {
        let facts = self.globals.facts(global);
        facts.is_referenced = true;
        facts.is_evaluated |= self.frame.is_reachable;
        if global.is_function() && global.properties.get().linkage == Linkage::Internal {
            let from = self.optional_function();
            self.globals.deferred.references.push((from, global.id));
        }
    }

    pub(in crate::sema) fn error_if_compiled(&mut self, error: Diagnostic) {
        match self.optional_function() {
            Some(function) => self.globals.deferred.errors.push((function, error)),
            None => _ = self.diagnostics.report(error),
        }
    }

    pub(super) fn report_deferred_errors(&mut self) {
        let Deferred { errors, references } = std::mem::take(&mut self.globals.deferred);
        if errors.is_empty() {
            return;
        }
        // A function's entry is taken out when it is reached, and `None` stands for all other code.
        let mut unreached = references.into_iter().into_group_map();
        for &(function, _) in &errors {
            unreached.entry(Some(function)).or_default();
        }
        let mut pending = vec![None];
        while let Some(function) = pending.pop() {
            pending.extend(unreached.remove(&function).into_iter().flatten().map(Some));
        }
        for (function, error) in errors {
            if !unreached.contains_key(&Some(function)) {
                self.diagnostics.report(error);
            }
        }
    }
}
