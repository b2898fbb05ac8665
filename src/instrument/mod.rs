//! Adds checks to optimized IR, where LLVM's own passes leave a gap.

mod stack;

pub use stack::{probe_frame, probe_variable_sizes};
