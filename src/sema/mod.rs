//! The `sema` stage.
