//! How much less CPU time and memory mcc takes than clang, for the same command line.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use wait4::Wait4;

use crate::{
    crates::SQLITE,
    support::{CLANG, Outcome, mcc, median, source},
};

/// The medians of several runs.
struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

pub fn run(_arguments: &[String]) -> Outcome {
    let (small, kernels) = (source("compile_time/small.c"), source("compile_time/kernels.c"));
    let scratch = tempfile::tempdir()?;
    let including = |header: &str| {
        let path = scratch.path().join(header).with_extension("c");
        fs::write(&path, format!("#include <{header}>\n")).map(|()| path)
    };
    let [mve, sve, sme, x86] =
        ["arm_mve.h", "arm_sve.h", "arm_sme.h", "immintrin.h"].map(including);
    let sqlite = SQLITE.folder()?.join("sqlite3/sqlite3.c");
    let cases = [
        (&small, "-S -emit-llvm", 41),
        (&small, "-O0 -c", 41),
        (&small, "-O2 -c", 41),
        (
            &mve?,
            "-O2 -c --target=arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard -ffreestanding",
            21,
        ),
        (&sve?, "-O2 -c -march=armv9-a", 21),
        (&sme?, "-O2 -c -march=armv9-a+sme2", 21),
        (&x86?, "-O2 -c --target=x86_64-linux-gnu", 21),
        (&kernels, "-O0 -c", 21),
        (&kernels, "-O2 -c", 21),
        (&sqlite, "-O0 -c", 5),
    ];
    println!("| Input | Mode | clang 22 | mcc | Ratio | clang's memory | mcc's memory |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (source, mode, runs) in cases {
        let [theirs, ours] = compare(source, mode, runs)?;
        println!(
            "| `{}` | `{mode}` | {:.1} ms | {:.1} ms | {:.2} | {:.0} MB | {:.0} MB |",
            source.file_name().unwrap_or_default().display(),
            theirs.milliseconds,
            ours.milliseconds,
            theirs.milliseconds / ours.milliseconds,
            theirs.megabytes,
            ours.megabytes,
        );
    }
    Ok(())
}

/// Runs clang and mcc in turn, so that a change in the machine's load falls on both.
fn compare(source: &Path, mode: &str, runs: usize) -> Outcome<[Cost; 2]> {
    let scratch = tempfile::tempdir()?;
    let compilers = [PathBuf::from(CLANG), mcc()];
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        for (compiler, samples) in compilers.iter().zip(&mut samples) {
            let mut command = Command::new(compiler);
            command.arg("--target=aarch64-linux-gnu").args(mode.split(' ')).arg(source);
            samples.push(measure(command.arg("-o").arg(scratch.path().join("output")))?);
        }
    }
    Ok(samples.map(|samples| Cost {
        milliseconds: median(samples.iter().map(|cost| cost.milliseconds).collect()),
        megabytes: median(samples.iter().map(|cost| cost.megabytes).collect()),
    }))
}

fn measure(command: &mut Command) -> Outcome<Cost> {
    let ended = command.spawn()?.wait4()?;
    if !ended.status.success() {
        return Err(format!("{command:?} ended with {}", ended.status).into());
    }
    let milliseconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3;
    Ok(Cost { milliseconds, megabytes: ended.rusage.maxrss as f64 / 1e6 })
}
