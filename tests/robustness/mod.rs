//! Broken, huge and deeply nested input.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
