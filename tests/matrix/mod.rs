//! The matrix stage.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
