//! Matrices in memory: where they are, how to load and store them, and what if they overlap.

mod access;
mod overlap;
mod storage;
mod view;

pub use self::{
    overlap::endangers,
    storage::{Exact, STACK_ALIGNMENT},
    view::{Index, Stride, Varying, View, Window, common_alignment},
};
