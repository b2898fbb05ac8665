//! What SVE and SME add to C: sizeless types, and the modes and state of functions.

mod names;
