//! Debug information, as a debugger reads it.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
