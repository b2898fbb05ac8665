//! Tests of the built-in tables, driven by what `--list-builtins` says that they hold.

pub mod catalog;
mod golden;
pub mod oracle;

use itertools::Itertools;

use crate::harness::{LEVELS, Outcome, Platform, Run, Scratch, Trial, ensure};
use catalog::{Builtin, HEADERS};

const ARM_PLATFORMS: [Platform; 2] = [Platform::Aarch64, Platform::Armhf];

type Check = fn(Platform) -> Outcome;

pub fn tests() -> Vec<Trial> {
    let mut trials = Vec::new();
    for platform in ARM_PLATFORMS {
        let name = |test: &str| format!("neon::{}::{test}", platform.name());
        for level in LEVELS {
            let test = move || oracle::compare(platform, &[level]);
            trials.push(Trial::test(name(&format!("results_are_clangs{level}")), test));
        }
        let checks: [(_, Check); 4] = [
            ("each_builtin_compiles_with_only_its_own_features", needs_only_its_features),
            ("immediates_out_of_range_are_errors", immediates_out_of_range_are_errors),
            ("no_name_of_clangs_is_missing", no_name_of_clangs_is_missing),
            ("the_manual_has_the_counts", the_manual_has_the_counts),
        ];
        trials.extend(checks.map(|(test, check)| Trial::test(name(test), move || check(platform))));
        trials.extend(golden::tests(platform));
    }
    trials
}

/// Without `-march`, each function gets just the features that its builtin's row asks for. So a
/// missing tag, like a wrong `Tys`, is something that LLVM cannot verify or cannot select.
fn needs_only_its_features(platform: Platform) -> Outcome {
    let builtins = catalog::builtins(platform)?;
    let functions = builtins.iter().map(Builtin::by_value).join("\n");
    let scratch = Scratch::new()?;
    scratch.write("all.c", format!("{HEADERS}{functions}\n"))?;
    scratch.mcc(&format!("all.c -emit-llvm -o all.ll --target={}", platform.triple())).succeed()?;
    scratch.mcc("all.ll -c -o all.o").succeed()?;
    Ok(())
}

fn immediates_out_of_range_are_errors(platform: Platform) -> Outcome {
    let mut calls = Vec::new();
    for builtin in catalog::computing_builtins(platform)? {
        let lowest = builtin.ranges().map(|(low, _)| low).collect_vec();
        for (position, (low, high)) in builtin.ranges().enumerate() {
            for wrong in [low - 1, high + 1] {
                let mut immediates = lowest.clone();
                immediates[position] = wrong;
                let call = builtin.call(&immediates, |_, ty| format!("*({ty} *)p"));
                let range =
                    if low == high { format!("be {low}") } else { format!("from {low} to {high}") };
                calls.push((call, range));
            }
        }
    }
    let scratch = Scratch::new()?;
    let statements = calls.iter().map(|(call, _)| call).join(";\n");
    scratch.write("wrong.c", format!("{HEADERS}void f(void *p) {{\n{statements};\n}}\n"))?;
    let mut compile = scratch.mcc("wrong.c -fsyntax-only -w -ferror-limit=0");
    let messages = compile.args(catalog::flags(platform)).fail()?;
    let errors = messages.lines().filter(|line| line.starts_with("wrong.c:")).collect_vec();
    ensure!(errors.len() == calls.len(), "{} errors for {} calls", errors.len(), calls.len());
    for (error, (call, range)) in errors.iter().zip(&calls) {
        ensure!(error.contains(range), "{call} gave: {error}");
    }
    Ok(())
}

fn no_name_of_clangs_is_missing(platform: Platform) -> Outcome {
    let mut missing = catalog::clang_names(platform)?;
    missing.retain(|name| name.starts_with('v') || name.starts_with("__crc32"));
    ensure!(missing.len() > 2000, "found only {} names in clang's headers", missing.len());
    for builtin in catalog::builtins(platform)? {
        missing.remove(&builtin.name);
    }
    ensure!(missing.is_empty(), "no row gives {}", missing.iter().join(", "));
    Ok(())
}

fn the_manual_has_the_counts(platform: Platform) -> Outcome {
    let builtins = catalog::builtins(platform)?;
    let rows = builtins.iter().map(|builtin| &builtin.row).unique().count();
    let (thousands, rest) = (builtins.len() / 1000, builtins.len() % 1000);
    let line = format!("| `{}` | {rows} | {thousands},{rest:03} |", platform.triple());
    let manual = std::fs::read_to_string(crate::harness::root().join("docs/builtins.md"))?;
    ensure!(manual.contains(&line), "docs/builtins.md lacks the line {line}");
    Ok(())
}
