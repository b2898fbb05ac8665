//! What the benchmarks share: running tools, and statistics.

use std::{
    collections::HashMap,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use itertools::Itertools;

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub const CLANG: &str = "clang-22";

/// The mcc to measure: the one that cargo has just built, unless `MCC` names another.
pub fn mcc() -> PathBuf {
    env::var_os("MCC").map_or_else(|| env!("CARGO_BIN_EXE_mcc").into(), PathBuf::from)
}

/// A file of the benchmarks' own.
pub fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tools/benchmarks").join(name)
}

/// Runs a command that must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} ended with {}\n{errors}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a program under qemu. Gives its standard output, and a line for each instruction that ran,
/// which has its address and ends with its function.
pub fn trace_on_aarch64(program: &Path) -> Outcome<(String, String)> {
    let (log, mut qemu) = (program.with_extension("trace"), Command::new("qemu-aarch64"));
    trace_instructions(&mut qemu, &log);
    Ok((output(qemu.args(["-cpu", "max"]).arg(program))?, fs::read_to_string(log)?))
}

pub fn trace_instructions(qemu: &mut Command, log: &Path) {
    // The variable for one instruction at a time has two names, by qemu's version.
    qemu.envs([("QEMU_SINGLESTEP", "1"), ("QEMU_ONE_INSN_PER_TB", "1")]);
    qemu.args(["-d", "exec,nochain", "-D"]).arg(log);
}

/// The instructions in a trace of each function named `kernel_NAME`, with all that it calls.
pub fn count_by_kernel(trace: &str) -> HashMap<String, u32> {
    let (mut counts, mut kernel) = (HashMap::new(), None);
    for function in trace.lines().filter_map(|line| line.rsplit(' ').next()) {
        let has_returned = matches!(function, "main" | "report");
        kernel = function.strip_prefix("kernel_").or(kernel.filter(|_| !has_returned));
        if let Some(kernel) = kernel {
            *counts.entry(kernel.to_owned()).or_default() += 1;
        }
    }
    counts
}

/// A line of what `timer.h` prints.
pub struct Measurement {
    pub kernel: String,
    pub nanoseconds: f64,
    pub checksum: String,
}

pub fn measure(program: &mut Command) -> Outcome<Vec<Measurement>> {
    let line = |line: &str| {
        let (kernel, time, checksum) = line.split(' ').map(String::from).collect_tuple()?;
        Some(Measurement { kernel, nanoseconds: time.parse().ok()?, checksum })
    };
    Ok(output(program)?.lines().map(line).collect::<Option<_>>().ok_or("unreadable timings")?)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
