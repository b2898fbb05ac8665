//! The limits that keep any input from exhausting time, memory or the stack.

/// How deep brackets, statements, declarators and right-grouping operators may each nest.
pub const NESTING: usize = 2048;

/// How deep `#include` may nest.
pub const INCLUDE_DEPTH: usize = 200;

/// How many steps the expansion of one macro use may take.
pub const MACRO_STEPS: usize = 10_000_000;

/// How deep the instances of generic functions may nest, and how many one call may lead to.
pub const GENERIC_DEPTH: usize = 512;
pub const GENERIC_INSTANCES: usize = 10_000;

/// How many elements a matrix may have.
pub const MATRIX_ELEMENTS: u64 = 65_536;

/// A larger matrix is passed in memory. As one IR value it would cost the back end seconds.
pub const MATRIX_ELEMENTS_IN_REGISTERS: u32 = 1024;

/// Runs one level of a recursion, on a new stack segment if the current one is nearly full.
///
/// Flat chains such as `a + b + c + ...` have no limit, yet their trees are as deep as they are
/// long, so every walk over a tree recurses through this function.
#[inline]
pub fn recurse<R>(step: impl FnOnce() -> R) -> R {
    const RED_ZONE: usize = 1 << 20;
    const SEGMENT: usize = 32 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT, step)
}
