//! The whole test suite. `tests/README.md` says how to run it and how to add to it.

mod abi;
mod attributes;
mod debug_info;
mod documentation;
mod driver;
mod experiments;
mod files;
mod flags;
mod harness;
mod layers;
mod matrix;
mod mve;
mod neon;
mod portable;
mod pragmas;
mod preprocessor;
mod projects;
mod robustness;
mod sanitizers;
mod scalable;
mod sve;
mod targets;
mod user_tables;
mod warnings;
mod workbench;
mod x86;

use std::process::ExitCode;

fn main() -> ExitCode {
    // The slowest come first, so that no core idles at the end.
    let suites = [
        documentation::tests,
        projects::tests,
        neon::tests,
        portable::tests,
        x86::tests,
        sve::tests,
        mve::tests,
        matrix::tests,
        abi::tests,
        scalable::tests,
        targets::tests,
        robustness::tests,
        debug_info::tests,
        preprocessor::tests,
        pragmas::tests,
        user_tables::tests,
        experiments::tests,
        sanitizers::tests,
        workbench::tests,
        driver::tests,
        flags::tests,
        warnings::tests,
        attributes::tests,
        layers::tests,
        files::tests,
    ];
    let trials = suites.into_iter().flat_map(|suite| suite()).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}
