//! NEON on x86-64: mcc's native code against clang with SIMDe, and against Arm code under qemu.

use std::{path::Path, process::Command};

use itertools::izip;

use crate::support::{CLANG, Measurement, Outcome, geometric_mean, mcc, measure, output, source};

const LEVELS: [&str; 3] = ["x86-64", "x86-64-v3", "native"];

/// The arguments are values of `-march`.
pub fn run(arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let program = scratch.path().join("kernels");
    build(Command::new(CLANG), "--target=aarch64-linux-gnu -march=armv8.4-a -static", &program)?;
    let emulated = measure(Command::new("qemu-aarch64").args(["-cpu", "max"]).arg(&program))?;
    let levels = if arguments.is_empty() { &LEVELS.map(String::from)[..] } else { arguments };
    for level in levels {
        build(Command::new(mcc()), &format!("-march={level} -mneon-portable"), &program)?;
        let ours = measure(&mut Command::new(&program))?;
        build(Command::new(CLANG), &format!("-march={level} -DWITH_SIMDE"), &program)?;
        report(level, &ours, &measure(&mut Command::new(&program))?, &emulated)?;
    }
    Ok(())
}

fn build(mut compiler: Command, flags: &str, program: &Path) -> Outcome {
    compiler.args(flags.split(' ')).arg(source("portable/kernels.c"));
    output(compiler.args(["-O2", "-lm", "-o"]).arg(program)).map(drop)
}

fn report(
    level: &str,
    ours: &[Measurement],
    simde: &[Measurement],
    arm: &[Measurement],
) -> Outcome {
    println!("\n| `-march={level}` | mcc | SIMDe / mcc | qemu / mcc |\n|---|--:|--:|--:|");
    let (mut over_simde, mut over_qemu) = (Vec::new(), Vec::new());
    for (ours, simde, arm) in izip!(ours, simde, arm) {
        let Measurement { kernel, nanoseconds, checksum } = ours;
        if *checksum != arm.checksum {
            return Err(format!("{kernel} does not give Arm's results").into());
        }
        let [to_simde, to_qemu] = [simde, arm].map(|peer| peer.nanoseconds / nanoseconds);
        let remark = if simde.checksum == arm.checksum { "" } else { " (SIMDe's results differ)" };
        println!("| `{kernel}`{remark} | {nanoseconds:.0} ns | {to_simde:.2} | {to_qemu:.1} |");
        over_simde.push(to_simde);
        over_qemu.push(to_qemu);
    }
    let means = [over_simde, over_qemu].map(|ratios| geometric_mean(&ratios));
    println!("| Geometric mean | | {:.2} | {:.1} |", means[0], means[1]);
    Ok(())
}
