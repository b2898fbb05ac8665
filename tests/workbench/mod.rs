//! The commands for kernel writers: the test runner, listings, checks of rows, and estimates.

mod answers;
mod checking;
mod listings;
mod runner;

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    let suites = [answers::tests, checking::tests, listings::tests, runner::tests];
    suites.into_iter().flat_map(|suite| suite()).collect()
}
