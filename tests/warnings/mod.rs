//! mcc warns where clang does, and under the same names.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::Command,
};

use regex_lite::Regex;

use crate::harness::{Outcome, Run, Trial, clang, ensure, mcc, project_files, project_name};

const FLAGS: [&str; 3] = [
    "",
    "-Wall -Wextra",
    "-Wall -Wextra -Wshadow -Wconversion -Wimplicit-fallthrough -Wtype-limits -Wcast-qual \
     -Wcast-align -Wmissing-prototypes -Wmissing-variable-declarations -Wswitch-enum \
     -Wconditional-uninitialized",
];

pub fn tests() -> Vec<Trial> {
    let trial = |file: PathBuf| {
        let name = format!("warnings::agree_with_clang {}", project_name(&file));
        Trial::test(name, move || FLAGS.iter().try_for_each(|flags| agrees(&file, flags)))
    };
    project_files("tests/warnings/*.c").into_iter().map(trial).collect()
}

fn agrees(file: &Path, flags: &str) -> Outcome {
    let (ours, theirs) = (warnings(mcc(), file, flags)?, warnings(clang(), file, flags)?);
    let (extra, missed) = (&ours - &theirs, &theirs - &ours);
    ensure!(ours == theirs, "with '{flags}', mcc adds {extra:?} and misses {missed:?}");
    ensure!(flags.is_empty() || !ours.is_empty(), "the file has no mistake to find");
    Ok(())
}

/// The line and the name of each warning.
fn warnings(mut compiler: Command, file: &Path, flags: &str) -> Outcome<BTreeSet<(u32, String)>> {
    compiler.words("-fsyntax-only --target=x86_64-linux-gnu").words(flags).arg(file);
    let text = compiler.finish()?.require_status(0)?.stderr;
    let warning = Regex::new(r"(?m):(\d+):\d+: warning: .*\[-W([^\]]+)\]$")?;
    warning.captures_iter(&text).map(|it| Ok((it[1].parse()?, it[2].to_owned()))).collect()
}
