//! Builtins that tables define: every NEON intrinsic, and whatever `--builtins` adds.
//!
//! A [`Catalog`] maps a name to a [`Builtin`]: a signature for sema, and typed steps that `rows`
//! turns into IR. Built-in and users' tables go through the same code in `table`. No Rust code
//! knows the name of a NEON intrinsic.

mod catalog;
mod embedded;
mod table;

pub use catalog::{Catalog, span};
pub use table::{
    body::{Argument, Body, Intrinsic, Operation, Step, StepId},
    builtin::{Builtin, Parameter},
    constant::Constant,
    syntax::{Comparison, Operator},
    types::{Element, Kind, Shape, Type},
};
