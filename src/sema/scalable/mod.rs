//! What SVE and SME add to C: sizeless types, and the modes and state of functions.

mod attributes;
mod fixed_length;
mod keywords;
mod modes;
mod names;
mod operators;
mod sizeless;

pub use operators::scalable_mismatch_help;
pub use sizeless::SizedUse;

use super::Sema;
use crate::{
    diagnostics::{Diagnostic, Kind},
    source::Span,
    support::Symbol,
    target::InstructionSet,
};

impl Sema<'_, '_> {
    /// Whether the target's instruction set has SVE and SME among its extensions.
    fn may_have_sve(&self) -> bool {
        self.options.target.is_home_of(InstructionSet::Sve)
    }

    fn emulates_sve(&self) -> bool {
        self.options.dialect.scalable_length.emulated_bits().is_some()
    }

    /// Reports that `subject` needs a feature that the function lacks, and only the first time.
    fn require_feature(&mut self, feature: &str, subject: impl FnOnce() -> String, span: Span) {
        let target = self.frame.target;
        if target.has(feature) {
            return;
        }
        self.frame.target = target.with_feature(feature);
        if !self.options.infers_features {
            let text = format!("{} needs the target feature '{feature}'", subject());
            let mut error = Diagnostic::new(Kind::Error, span, text);
            error.help(target.advice(&[feature])).missing_features = vec![Symbol::new(feature)];
            self.error_if_compiled(error);
        }
    }
}
