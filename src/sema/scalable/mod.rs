//! What SVE and SME add to C: sizeless types, and the modes and state of functions.

mod attributes;
mod fixed_length;
mod names;

use super::Sema;
use crate::target::InstructionSet;

impl Sema<'_, '_> {
    /// Whether the target's instruction set has SVE and SME among its extensions.
    fn may_have_sve(&self) -> bool {
        self.options.target.is_home_of(InstructionSet::Sve)
    }

    fn emulates_sve(&self) -> bool {
        self.options.dialect.scalable_length.emulated_bits().is_some()
    }
}
