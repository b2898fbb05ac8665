//! NEON on x86-64.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
