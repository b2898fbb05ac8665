//! The typed tree becomes LLVM IR.

mod options;

pub use options::{
    Contraction, DebugLevel, DebugOptions, FramePointer, Goal, Options, StackProtector,
};
