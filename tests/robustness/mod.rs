//! Broken, huge and deeply nested input.

mod mutation;
mod nesting;
mod size;

use crate::harness::{Outcome, Run, Scratch, Trial, check_same, tool};

pub fn tests() -> Vec<Trial> {
    [mutation::tests(), nesting::tests(), size::tests()].into_iter().flatten().collect()
}

/// Saves `source`, which defines `long answer(int x)`, as a program that prints `answer(1)`.
fn save_program(source: &str) -> Outcome<Scratch> {
    let main = r#"int printf(const char *, ...);
        int main(void) { volatile int one = 1; printf("%ld\n", answer(one)); }"#;
    let scratch = Scratch::new()?;
    scratch.write("program.c", format!("{source}\n{main}\n"))?;
    Ok(scratch)
}

fn check_answer(source: &str, answer: usize) -> Outcome {
    let scratch = save_program(source)?;
    scratch.mcc("-w program.c -o program").succeed()?;
    check_same(&format!("{answer}\n"), &tool(scratch.join("program")).succeed()?)
}
