//! Triples, CPUs, features, sizes and predefined macros, as data.

mod arch;

pub use arch::{Arch, FloatFormat};
