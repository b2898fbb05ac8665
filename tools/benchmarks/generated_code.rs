//! Ordinary C at `-O2`: the instructions that Lua and SQLite execute, built by mcc and by clang.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    crates::{LUA, SQLITE},
    support::{CLANG, Outcome, mcc, output},
};

pub fn run(_arguments: &[String]) -> Outcome {
    println!("| Program | clang 22 | mcc | mcc / clang |\n|---|--:|--:|--:|");
    let libraries = [("lua", LUA, "lua-5.4.7", "*.c"), ("sqlite", SQLITE, "sqlite3", "sqlite3.c")];
    for (name, package, folder, files) in libraries {
        let folder = package.folder()?.join(folder);
        let pattern = format!("{}/{files}", glob::Pattern::escape(&folder.to_string_lossy()));
        let mut sources = glob::glob(&pattern)?.collect::<Result<Vec<_>, _>>()?;
        sources
            .push(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/projects/{name}.c")));
        let theirs = instructions(CLANG.into(), &folder, &sources)?;
        let ours = instructions(mcc(), &folder, &sources)?;
        let millions = [theirs, ours].map(|count| format!("{:.1} million", count / 1e6));
        println!("| `{name}.c` | {} | {:.3} |", millions.join(" | "), ours / theirs);
    }
    Ok(())
}

fn instructions(compiler: PathBuf, headers: &Path, sources: &[PathBuf]) -> Outcome<f64> {
    let scratch = tempfile::tempdir()?;
    let mut build = Command::new(compiler);
    output(build.current_dir(&scratch).args(["-O2", "-I"]).arg(headers).args(sources).arg("-lm"))?;
    let counter =
        ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", "./a.out"];
    output(Command::new("valgrind").current_dir(&scratch).args(counter))?;
    let counts = fs::read_to_string(scratch.path().join("counts"))?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: "));
    Ok(total.ok_or("valgrind gave no total")?.trim().parse()?)
}
