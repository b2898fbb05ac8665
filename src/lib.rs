//! A C compiler for Arm NEON kernels and small-matrix code.

mod abi;
mod builtins;
mod codegen;
mod diagnostics;
mod dialect;
mod driver;
mod literal;
#[allow(unsafe_code)]
mod llvm;
mod matrix;
mod portable;
mod preprocess;
mod rows;
mod sema;
mod source;
mod support;
mod syntax;
mod target;
mod tree;
mod types;
