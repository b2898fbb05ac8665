//! The `rows` stage.
