//! Matrix kernels on AArch64, without the hardware: the instructions that qemu executes, and the
//! cycles that `llvm-mca` estimates for that same sequence.

use std::{collections::HashMap, fs, path::Path, process::Command};

use itertools::Itertools;

use super::kernels::{Form, Kernel, kernel};
use crate::support::{CLANG, Outcome, mcc, output, source, trace_on_aarch64};

const FLAGS: &str = "--target=aarch64-linux-gnu -march=armv8.6-a -O2 -ffp-contract=fast \
    -fenable-matrix -static -DKERNEL=kernel";
const CORE: &str = "neoverse-v2";
const ITERATIONS: u32 = 20;

const KERNELS: [Kernel; 8] = [
    kernel("float", Form::Product, [3; 3]),
    kernel("float", Form::Product, [4; 3]),
    kernel("float", Form::Product, [8; 3]),
    kernel("float", Form::Product, [15; 3]),
    kernel("float", Form::Product, [24; 3]),
    kernel("float", Form::LeftTransposed, [16; 3]),
    kernel("double", Form::Covariance, [6; 3]),
    kernel("int", Form::Widening, [8, 16, 8]),
];

pub fn run(_arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    println!("| Kernel | Instructions: clang | mcc | Estimated cycles: clang | mcc |");
    println!("|---|--:|--:|--:|--:|");
    for kernel in &KERNELS {
        let theirs = trace(Command::new(CLANG), kernel, scratch.path())?;
        let ours = trace(Command::new(mcc()), kernel, scratch.path())?;
        let cycles = [cycles(&theirs, scratch.path())?, cycles(&ours, scratch.path())?];
        println!(
            "| {kernel} | {} | {} | {} |",
            theirs.len(),
            ours.len(),
            cycles.iter().join(" | ")
        );
    }
    Ok(())
}

/// The instructions of one call, in the order in which they run.
fn trace(mut compiler: Command, kernel: &Kernel, folder: &Path) -> Outcome<Vec<String>> {
    let program = folder.join("program");
    compiler.args(FLAGS.split_whitespace()).args(kernel.macros());
    output(
        compiler.args(["matrix/kernel.c", "matrix/once.c"].map(source)).arg("-o").arg(&program),
    )?;
    let (_, log) = trace_on_aarch64(&program)?;

    let mut disassembler = Command::new("llvm-objdump-22");
    let listing = output(
        disassembler.args(["--disassemble-symbols=kernel", "--no-show-raw-insn"]).arg(program),
    )?;
    let address = |text: &str| u64::from_str_radix(text.trim(), 16).ok();
    let lines = listing.lines().filter_map(|line| line.split_once(':'));
    let code: HashMap<_, _> =
        lines.filter_map(|(at, text)| Some((address(at)?, text.trim()))).collect();
    let executed = |line: &str| Some(code.get(&address(line.split('/').nth(1)?)?)?.to_string());
    Ok(log.lines().filter_map(executed).collect())
}

fn cycles(trace: &[String], folder: &Path) -> Outcome<u32> {
    // Branches and page addresses name symbols, which mean nothing in a straight line.
    let mut straight = trace.iter().filter(|line| !line.contains('<') && *line != "ret");
    let path = folder.join("trace.s");
    fs::write(&path, straight.join("\n"))?;
    let options = [format!("-mcpu={CORE}"), format!("-iterations={ITERATIONS}")];
    let report =
        output(Command::new("llvm-mca-22").arg("-mtriple=aarch64").args(options).arg(path))?;
    let total = report.lines().find_map(|line| line.strip_prefix("Total Cycles:"));
    Ok(total.ok_or("llvm-mca gave no total")?.trim().parse::<u32>()?.div_ceil(ITERATIONS))
}
