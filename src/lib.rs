#![doc = include_str!("../docs/library.md")]
#![deny(missing_docs)]

mod abi;
mod builtins;
mod codegen;
mod diagnostics;
mod dialect;
mod driver;
mod instrument;
mod literal;
#[allow(unsafe_code)]
mod llvm;
mod matrix;
mod portable;
mod preprocess;
mod repair;
mod rows;
mod sema;
mod source;
mod support;
mod syntax;
mod target;
mod tree;
mod types;

pub use diagnostics::{Message, Position, Severity};
#[doc(hidden)]
pub use driver::main;
pub use driver::{Compilation, Compiler};
