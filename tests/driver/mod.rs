//! The command line and the library.

mod inputs;
mod library;
mod options;
mod outputs;

use crate::harness::{Trial, check_mentions};

const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

pub fn tests() -> Vec<Trial> {
    let suites = [inputs::tests, library::tests, options::tests, outputs::tests];
    suites.into_iter().flat_map(|suite| suite()).collect()
}
