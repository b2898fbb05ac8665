//! Files, spans and macro origins.

mod span;

pub use span::{Origin, Span};
