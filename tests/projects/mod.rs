//! Real libraries and build systems, unchanged, from Debian packages and crates.

mod build_systems;
mod crates;
mod libraries;

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    libraries::tests().into_iter().chain(build_systems::tests()).collect()
}
