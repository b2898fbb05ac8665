//! The `codegen` stage.
