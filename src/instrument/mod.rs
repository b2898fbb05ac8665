//! Adds checks to optimized IR, where LLVM's own passes leave a gap.

mod accesses;
mod address;
mod globals;
mod stack;

pub use address::{check_vector_accesses, keep_accesses_apart};
pub use globals::with_lesser_alignments;
pub use stack::{probe_frame, probe_variable_sizes};
