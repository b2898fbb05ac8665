//! Each flag has its effect, is a hint, or is refused. The files here test single flags.

mod builds;
mod effects;
mod protection;
mod warnings;

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    [builds::tests, effects::tests, protection::tests, warnings::tests]
        .into_iter()
        .flat_map(|suite| suite())
        .collect()
}
