//! The command line and the library.

mod inputs;
mod library;
mod options;
mod outputs;

use crate::harness::{Outcome, Trial, ensure};

const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

pub fn tests() -> Vec<Trial> {
    let suites = [inputs::tests, library::tests, options::tests, outputs::tests];
    suites.into_iter().flat_map(|suite| suite()).collect()
}

fn check_mentions(text: &str, part: &str) -> Outcome {
    ensure!(text.contains(part), "expected `{part}` in:\n{text}");
    Ok(())
}
