//! CMSIS-DSP's MVE kernels: the instructions that a Cortex-M55 executes for mcc and for clang, and
//! the time that they take natively and under qemu.

#[path = "../../tests/mve/cmsis_dsp.rs"]
mod cmsis_dsp;

use std::{fs, path::Path, process::Command};

use cmsis_dsp::{CLANG_WITH_PICOLIBC, CORTEX_M55};
use itertools::{Itertools, izip};

use crate::support::{
    CLANG, Outcome, count_by_kernel, geometric_mean, mcc, output, source, trace_instructions,
};

const WITH_PICOLIBC: &str = "--specs=picolibc.specs --oslib=semihost -nostartfiles \
    -Wl,--defsym=__flash_size=4M,--defsym=__ram_size=4M";

/// An argument is the value of `-march` for the native build.
pub fn run(arguments: &[String]) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let (folder, march) = (scratch.path(), arguments.first().map_or("x86-64-v3", |it| it));
    let (clang, mcc) = (Path::new(CLANG), &*mcc());
    let for_clang = format!("{CORTEX_M55} {CLANG_WITH_PICOLIBC}");

    compile(folder, mcc, CORTEX_M55, "cmsis_library.c")?;
    let (our_results, our_trace) = on_board(folder, mcc, CORTEX_M55, true)?;
    compile(folder, clang, &for_clang, "cmsis_library.c")?;
    let (results, their_trace) = on_board(folder, clang, &for_clang, true)?;
    let (emulated, _) = on_board(folder, clang, &format!("{for_clang} -DTIMED"), false)?;
    let for_desk = format!("-mmve-portable -march={march} -DTIMED");
    for file in ["cmsis_library.c", "cmsis.c"] {
        compile(folder, mcc, &for_desk, file)?;
    }
    output(link(folder).arg("-lm"))?;
    let native = output(&mut Command::new(folder.join("kernels")))?;

    let (ours, theirs) = (count_by_kernel(&our_trace), count_by_kernel(&their_trace));
    println!("| Kernel | Instructions: clang | mcc / clang | Native | qemu / native |");
    println!("|---|--:|--:|--:|--:|");
    let (mut sizes, mut speeds) = (Vec::new(), Vec::new());
    for (expected, our_result, native, emulated) in
        izip!(results.lines(), our_results.lines(), native.lines(), emulated.lines())
    {
        let (kernel, _) = expected.split_once(' ').ok_or("unreadable results")?;
        let time = |line: &str| line.strip_prefix(expected)?.trim().parse::<f64>().ok();
        let times = time(native).zip(time(emulated)).filter(|_| our_result == expected);
        let (native, emulated) = times.ok_or(format!("{kernel} does not give clang's results"))?;
        let (theirs, speed) = (theirs[kernel], emulated / native);
        let size = f64::from(ours[kernel]) / f64::from(theirs);
        println!("| `{kernel}` | {theirs} | {size:.3} | {native} ns | {speed:.1} |");
        sizes.push(size);
        speeds.push(speed);
    }
    let [size, speed] = [sizes, speeds].map(|ratios| geometric_mean(&ratios));
    println!("| Geometric mean | | {size:.3} | | {speed:.1} |");
    Ok(())
}

fn compile(folder: &Path, compiler: &Path, flags: &str, file: &str) -> Outcome {
    let mut command = Command::new(compiler);
    command.current_dir(folder).args(flags.split(' ')).args(cmsis_dsp::flags()).arg("-c");
    output(command.arg(source("../../tests/mve").join(file))).map(drop)
}

fn link(folder: &Path) -> Command {
    let mut command = Command::new(mcc());
    command.current_dir(folder).args(["cmsis.o", "cmsis_library.o", "-o", "kernels"]);
    command
}

/// What the kernels print on a Cortex-M55 with the last library that was compiled, and their trace.
fn on_board(
    folder: &Path,
    compiler: &Path,
    flags: &str,
    traces: bool,
) -> Outcome<(String, String)> {
    compile(folder, compiler, flags, "cmsis.c")?;
    let for_board = CORTEX_M55.split(' ').chain(WITH_PICOLIBC.split(' ')).collect_vec();
    output(link(folder).args(for_board).arg(source("../../tests/targets/start.c")))?;
    let (mut qemu, log) =
        (Command::new(cmsis_dsp::cache().join("qemu/qemu-arm")), folder.join("trace"));
    if traces {
        trace_instructions(&mut qemu, &log);
    }
    // The debugger's channel is qemu's standard error.
    let finished = qemu.args(["-cpu", "cortex-m55"]).arg(folder.join("kernels")).output()?;
    let printed = String::from_utf8(finished.stderr)?;
    if !finished.status.success() {
        return Err(format!("qemu ended with {}\n{printed}", finished.status).into());
    }
    Ok((printed, if traces { fs::read_to_string(log)? } else { String::new() }))
}
