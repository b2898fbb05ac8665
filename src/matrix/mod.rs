//! The `matrix` stage.
