//! The values of C11's `memory_order`, which the atomic builtins take as operands.

pub const RELAXED: i128 = 0;
pub const CONSUME: i128 = 1;
pub const ACQUIRE: i128 = 2;
pub const RELEASE: i128 = 3;
pub const ACQUIRE_RELEASE: i128 = 4;
pub const SEQUENTIAL: i128 = 5;
