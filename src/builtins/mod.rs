//! The `builtins` stage.
