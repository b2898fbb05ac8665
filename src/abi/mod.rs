//! The `abi` stage.
