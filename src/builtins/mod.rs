//! Builtins that tables define: each instruction set's intrinsics, and whatever `--builtins` adds.
//!
//! A [`Catalog`] maps a name to a [`Builtin`]: a signature for sema, and typed steps that `rows`
//! turns into IR. Built-in and users' tables go through the same code in `table`. No Rust code
//! knows the name of an intrinsic. The catalog also has the operators and the matrix rewrites that
//! tables declare.

mod catalog;
mod effects;
mod embedded;
mod loading;
mod machines;
mod need;
mod operators;
mod sets;
mod table;

pub use catalog::Catalog;
pub use loading::span;
pub use machines::{arch, float_format, is_for_other_cores, machine};
pub use need::Need;
pub use operators::NewOperator;
pub use sets::Wishes;
pub use table::{
    body::{Access, Argument, Body, Intrinsic, Manner, Operation, Step, StepId},
    builtin::{Builtin, Immediate, Parameter, Prototype},
    constant::Constant,
    declared::CType,
    entry::Entry,
    machine::{InstructionSet, Isa, Machine},
    names::mangle,
    rewrite,
    syntax::{Comparison, Operator},
    types::{Element, Kind, Shape, Type},
};
