//! The benchmark.

use crate::support::Outcome;

pub fn run(_arguments: &[String]) -> Outcome {
    Ok(())
}
