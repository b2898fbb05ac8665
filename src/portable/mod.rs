//! The `portable` stage.
