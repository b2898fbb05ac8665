//! Measures mcc against its peers: `cargo bench -- NAME [ARGUMENTS]`.
//!
//! Every figure is a ratio to a peer in the same run. `docs/performance.md` explains them.

mod algorithms;
mod compile_time;
#[path = "../../tests/projects/crates.rs"]
mod crates;
mod generated_code;
mod matrix;
mod mve;
mod portable;
mod support;
mod sve;
mod x86_on_arm;

use std::{env, process::ExitCode};

use support::Outcome;

type Benchmark = fn(arguments: &[String]) -> Outcome;

const BENCHMARKS: [(&str, Benchmark); 12] = [
    ("algorithms", algorithms::run),
    ("compile-time", compile_time::run),
    ("generated-code", generated_code::run),
    ("matrix", matrix::run),
    ("matrix-arm", matrix::run_on_arm),
    ("matrix-chains", matrix::chains),
    ("matrix-estimates", matrix::estimate),
    ("matrix-gemm", matrix::gemm),
    ("mve", mve::run),
    ("portable", portable::run),
    ("sve", sve::run),
    ("x86-on-arm", x86_on_arm::run),
];

fn main() -> ExitCode {
    // cargo adds `--bench` to whatever the user wrote.
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Outcome {
    let Some((wanted, arguments)) = arguments.split_first() else {
        return BENCHMARKS.iter().try_for_each(|(_, benchmark)| benchmark(&[]));
    };
    let names = BENCHMARKS.map(|(name, _)| name).join(", ");
    let found = BENCHMARKS.iter().find(|(name, _)| name == wanted);
    found.ok_or(format!("the benchmarks are {names}"))?.1(arguments)
}
