//! Calls between mcc's objects and clang's.

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    Vec::new()
}
