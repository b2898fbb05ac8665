//! What the benchmarks share: running tools, and statistics.

use std::{
    env,
    error::Error,
    path::{Path, PathBuf},
    process::Command,
};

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

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
