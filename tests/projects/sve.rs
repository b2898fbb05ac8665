//! xxHash takes its SVE path wherever it is offered, and then prints what clang's build prints.

use std::process::Command;

use super::crates::Crate;
use crate::{
    harness::{Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, mcc, root},
    sve::execute,
};

/// Debian's release is older than the SVE path.
const XXHASH: Crate = Crate { name: "xxhash-c-sys", version: "0.8.7" };
const NATIVE: &str = "-march=armv8.2-a+sve";

pub fn tests() -> Vec<Trial> {
    let test = |bits| Trial::test(format!("projects::xxhash::sve_{bits}"), move || agrees_at(bits));
    [128, 256, 512].map(test).into()
}

fn agrees_at(bits: u32) -> Outcome {
    let expected = output(clang, NATIVE, Platform::Aarch64, bits)?;
    let portable = format!("-O2 -msve-portable -msve-vector-bits={bits}");
    check_same(&expected, &output(mcc, &format!("-O2 {NATIVE}"), Platform::Aarch64, bits)?)?;
    check_same(&expected, &output(mcc, &portable, Platform::X86_64, bits)?)
}

fn output(
    compiler: fn() -> Command,
    flags: &str,
    platform: Platform,
    bits: u32,
) -> Outcome<String> {
    let (scratch, headers) = (Scratch::new()?, XXHASH.folder()?.join("src/c"));
    let compile = || {
        let mut command = compiler();
        command.args(platform.flags()).words(flags).arg("-I").arg(&headers);
        command.arg(root().join("tests/projects/xxhash.c"));
        command
    };
    ensure!(compile().arg("-E").succeed()?.contains("svmad_u64_x(mask"), "xxHash does not use SVE");
    let program = scratch.join("program");
    compile().arg("-o").arg(&program).succeed()?;
    execute(platform, bits, &program).succeed()
}
