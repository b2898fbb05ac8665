//! SSE and AVX2 on AArch64: the instructions that qemu executes, for mcc and for clang with SIMDe.

use std::{collections::HashMap, path::Path, process::Command};

use itertools::izip;

use crate::support::{
    CLANG, Outcome, count_by_kernel, geometric_mean, mcc, output, source, trace_on_aarch64,
};

const ON_ARM: &str = "--target=aarch64-linux-gnu -static";

/// The arguments are more flags for SIMDe's build, such as `-I` for another version.
pub fn run(arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let program = scratch.path().join("kernels");
    build(&mut Command::new(CLANG), "-march=x86-64-v3", &program)?;
    let on_x86 = output(&mut Command::new(&program))?;
    build(&mut Command::new(mcc()), &format!("{ON_ARM} -mx86-portable"), &program)?;
    let (our_results, ours) = count(&program)?;
    if our_results != on_x86 {
        return Err(format!("mcc's results are not x86's:\n{our_results}\n{on_x86}").into());
    }
    let with_simde = format!("{ON_ARM} -DWITH_SIMDE -idirafter /usr/include");
    build(Command::new(CLANG).args(arguments), &with_simde, &program)?;
    let (their_results, theirs) = count(&program)?;

    println!("| Kernel | Instructions: SIMDe | mcc | SIMDe / mcc |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (expected, their_result) in izip!(on_x86.lines(), their_results.lines()) {
        let (kernel, _) = expected.split_once(' ').ok_or("unreadable results")?;
        let (ours, theirs) = (ours[kernel], theirs[kernel]);
        let ratio = f64::from(theirs) / f64::from(ours);
        let remark = if expected == their_result { "" } else { " (SIMDe's results differ)" };
        println!("| `{kernel}`{remark} | {theirs} | {ours} | {ratio:.2} |");
        ratios.push(ratio);
    }
    println!("| Geometric mean | | | {:.2} |", geometric_mean(&ratios));
    Ok(())
}

fn build(compiler: &mut Command, flags: &str, program: &Path) -> Outcome {
    compiler.args(flags.split(' ')).arg(source("x86_on_arm/kernels.c"));
    output(compiler.args(["-O2", "-ffp-contract=off", "-lm", "-o"]).arg(program)).map(drop)
}

/// What the program prints, and the instructions of each kernel with all that it calls.
fn count(program: &Path) -> Outcome<(String, HashMap<String, u32>)> {
    let (results, trace) = trace_on_aarch64(program)?;
    Ok((results, count_by_kernel(&trace)))
}
