//! The command line.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
