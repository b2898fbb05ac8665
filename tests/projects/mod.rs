//! Real libraries and build systems.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
