//! Targets, CPUs and features mean what they mean to clang, and programs for them link and run.

mod dispatch;
mod features;
mod macros;
mod objects;
mod programs;
mod triples;

use std::process::Command;

pub use programs::{link_for_board, run_on_board};

use crate::harness::{Outcome, Run, Trial, clang, ensure, mcc};

pub fn tests() -> Vec<Trial> {
    let suites = [
        macros::tests,
        features::tests,
        dispatch::tests,
        objects::tests,
        programs::tests,
        triples::tests,
    ];
    suites.into_iter().flat_map(|suite| suite()).collect()
}

/// The triple of every record.
pub fn triples() -> Outcome<Vec<String>> {
    Ok(mcc().arg("--print-targets").succeed()?.lines().map(String::from).collect())
}

/// clang, with the defaults that mcc has where Debian's build of clang is not to be followed.
pub fn clang_for(flags: &str) -> Command {
    let mut command = clang();
    // Android's own clang has NEON, and Debian's no floating-point unit at all.
    if flags.contains("androideabi") {
        command.args(["-mfloat-abi=softfp", "-mfpu=neon"]);
    }
    command.words(flags);
    command
}

/// The flags that choose each of clang's CPUs that mcc knows, of which there must be `at_least`.
fn cpu_flags(target: &str, flag: &str, at_least: usize) -> Outcome<Vec<String>> {
    let listing = clang().words(target).arg("--print-supported-cpus").finish()?.stderr;
    let mut flags = Vec::new();
    for name in listing.lines().filter_map(|line| line.strip_prefix('\t')) {
        let flag = format!("{flag}={name}");
        if mcc().words(target).args([&flag, "-dumpmachine"]).finish()?.status.success() {
            flags.push(flag);
        }
    }
    ensure!(flags.len() >= at_least, "mcc knows only {flags:?}");
    Ok(flags)
}

fn check_mentions(text: &str, part: &str) -> Outcome {
    ensure!(text.contains(part), "expected `{part}` in:\n{text}");
    Ok(())
}
