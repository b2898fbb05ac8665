//! SVE on x86-64 at 256 bits: mcc's native code against AVX2 intrinsics, and Arm code under qemu.

use std::process::Command;

use itertools::izip;

use crate::support::{CLANG, Measurement, Outcome, geometric_mean, mcc, measure, output, source};

pub fn run(_: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let program = scratch.path().join("kernels");
    let build = |mut compiler: Command, file: &str, flags: &str| {
        compiler.arg(source(file)).args(flags.split(' '));
        output(compiler.args(["-O2", "-lm", "-o"]).arg(&program))
    };
    let on_arm = "--target=aarch64-linux-gnu -march=armv8.2-a+sve -static";
    build(Command::new(CLANG), "sve/kernels.c", on_arm)?;
    let cpu = ["-cpu", "max,sve-default-vector-length=32"];
    let emulated = measure(Command::new("qemu-aarch64").args(cpu).arg(&program))?;
    build(Command::new(CLANG), "sve/avx2.c", "-march=x86-64-v3")?;
    let by_hand = measure(&mut Command::new(&program))?;
    let portable = "-march=x86-64-v3 -msve-portable -msve-vector-bits=256";
    build(Command::new(mcc()), "sve/kernels.c", portable)?;
    report(&measure(&mut Command::new(&program))?, &by_hand, &emulated)
}

fn report(ours: &[Measurement], avx2: &[Measurement], arm: &[Measurement]) -> Outcome {
    println!("\n| Kernel | mcc | mcc / AVX2 | qemu / mcc |\n|---|--:|--:|--:|");
    let (mut costs, mut gains) = (Vec::new(), Vec::new());
    for (Measurement { kernel, nanoseconds, checksum }, avx2, arm) in izip!(ours, avx2, arm) {
        if *checksum != arm.checksum || avx2.checksum != arm.checksum {
            return Err(format!("the builds of {kernel} do not all give Arm's results").into());
        }
        let (cost, gain) = (nanoseconds / avx2.nanoseconds, arm.nanoseconds / nanoseconds);
        println!("| `{kernel}` | {nanoseconds:.0} ns | {cost:.2} | {gain:.1} |");
        costs.push(cost);
        gains.push(gain);
    }
    println!(
        "| Geometric mean | | {:.2} | {:.1} |",
        geometric_mean(&costs),
        geometric_mean(&gains)
    );
    Ok(())
}
