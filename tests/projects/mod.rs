//! Real libraries and build systems, unchanged, from Debian packages and crates.

mod build_systems;
mod crates;
mod libraries;
mod sve;

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    [libraries::tests(), sve::tests(), build_systems::tests()].into_iter().flatten().collect()
}
