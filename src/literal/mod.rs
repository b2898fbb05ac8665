//! The `literal` stage.
