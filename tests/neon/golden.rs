//! A golden file of IR for each table, with a sample of every row and of each operation in it.

use itertools::Itertools;

use super::catalog::{self, Builtin, HEADERS};
use crate::harness::{
    Outcome, Platform, Run, Scratch, Trial, check_golden, project_files, project_name, root,
};

pub fn tests(platform: Platform) -> impl Iterator<Item = Trial> {
    let tables =
        ["builtins-tables/neon/acle/data.tbl", "builtins-tables/neon/*.tbl"].map(project_files);
    tables.into_iter().flatten().map(move |table| {
        let topic = table.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = format!("neon::{}::golden::{topic}", platform.name());
        Trial::test(name, move || check(platform, &project_name(&table), &topic))
    })
}

fn check(platform: Platform, table: &str, topic: &str) -> Outcome {
    let builtins = catalog::builtins(platform)?;
    let in_table = builtins.iter().filter(|builtin| builtin.row.0 == table);
    let rows = in_table.into_group_map_by(|builtin| builtin.row.1);
    let samples =
        rows.into_iter().sorted_by_key(|(line, _)| *line).flat_map(|(_, row)| sample(row));
    let scratch = Scratch::new()?;
    scratch.write("rows.c", format!("{HEADERS}{}\n", samples.map(Builtin::by_value).join("\n")))?;
    let module = scratch.mcc("rows.c -emit-llvm -O1").args(catalog::flags(platform)).succeed()?;
    let golden = root().join(format!("tests/neon/golden/{topic}.{}.txt", platform.name()));
    check_golden(&golden, &bodies(&module))
}

/// The builtins of a row that have the signature of its first, and one of each other form.
fn sample(row: Vec<&Builtin>) -> impl Iterator<Item = &Builtin> {
    let first = row[0];
    let suffix = |builtin: &Builtin| builtin.name.rsplit('_').next().map(str::to_owned);
    let is_like_first = move |other: &&Builtin| {
        let has_signature = other.result == first.result && other.parameters == first.parameters;
        has_signature || suffix(other) == suffix(first)
    };
    // A `q` at the end of a word only gives the size.
    row.into_iter().filter(is_like_first).unique_by(|builtin| builtin.name.replace("q_", "_"))
}

/// Each builtin's name, and the instructions of its function.
fn bodies(module: &str) -> String {
    let line = |line: &str| match line.split_once("@call_") {
        Some((_, rest)) => Some(format!("{}:\n", rest.split('(').next()?)),
        None => (line.starts_with("  ") && line != "  ret void").then(|| format!("{line}\n")),
    };
    module.lines().filter_map(line).collect()
}
