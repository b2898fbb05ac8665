//! Runs x86's builtins on edge values, and compares the results with those of clang's x86-64 build.
//!
//! NEON's `exercise.c` draws the values, in each rounding mode, and prints a hash for each wrapper.

use std::{process::Command, sync::OnceLock};

use itertools::Itertools;
use regex_lite::Regex;

use super::{EXTENSIONS, HEADER, PORTABLE_LEVELS, builtins, clang_names};
use crate::{
    harness::{Outcome, Platform, Run, Scratch, clang, ensure, mcc, root},
    neon::catalog::Builtin,
};

/// As in `exercise.c`: the bytes of each argument, and how many there may be.
const SLOT: usize = 128;
const MOST_ARGUMENTS: usize = 5;

/// Results that are not fixed to the bit: estimates, undefined lanes, and the first bit of zero.
const UNSETTLED: &str = r"_rcp_|_rsqrt_|undefined|_cast\w+128_\w+256|^__bs[fr]|bit_scan";

/// Checks every builtin that runs on both architectures, as mcc builds it with `flags`.
pub fn compare(platform: Platform, flags: &str) -> Outcome {
    static ORACLE: OnceLock<Outcome<(String, String)>> = OnceLock::new();
    let make = || {
        let source = wrappers()?;
        Ok((hashes(clang().arg("-O1").words(EXTENSIONS), Platform::X86_64, &source)?, source))
    };
    let (expected, source) = ORACLE.get_or_init(make).as_ref().map_err(Clone::clone)?;
    let actual = hashes(mcc().words(flags), platform, source)?;
    let count = expected.lines().count();
    ensure!(count > 1400 && actual.lines().count() == count, "clang's build made {count} calls");
    let is_stopped = |line: &&str| line.ends_with(" illegal") || line.ends_with(" fault");
    let pairs = expected.lines().zip(actual.lines());
    let different = pairs.filter(|(expected, actual)| expected != actual || is_stopped(expected));
    let different = different.filter_map(|(_, actual)| actual.split(' ').next()).join(" ");
    ensure!(different.is_empty(), "results differ for {different}");
    Ok(())
}

fn hashes(compiler: &mut Command, platform: Platform, source: &str) -> Outcome<String> {
    let folder = Scratch::new()?;
    let (object, program) = (folder.join("calls.o"), folder.join("exercise"));
    compiler.args(platform.flags()).words("-c -ffp-contract=off -fno-strict-aliasing");
    compiler.arg(folder.write("calls.c", source)?).arg("-o").arg(&object).succeed()?;
    let mut link = clang();
    link.args(platform.flags()).words("-O2 -static").arg(root().join("tests/neon/exercise.c"));
    link.arg(object).words("-lm -o").arg(&program).succeed()?;
    platform.execute(program).arg("exact").succeed()
}

/// A wrapper for each builtin with a few choices of its immediate, and the table of them all.
fn wrappers() -> Outcome<String> {
    let (known, unsettled) = (clang_names(PORTABLE_LEVELS)?, Regex::new(UNSETTLED)?);
    let mut builtins = builtins("--target=aarch64-linux-gnu -mx86-portable")?;
    builtins.retain(|it| known.contains(&it.name) && !unsettled.is_match(&it.name));
    builtins.retain(|it| !it.row.0.ends_with("system.tbl"));
    let (mut functions, mut table) = (String::new(), String::new());
    for (seed, builtin) in (0..).zip(&builtins) {
        let types = builtin.values().map(|(_, ty)| ty).take(MOST_ARGUMENTS);
        let mut codes = types.map(|ty| element_code(&builtin.name, ty)).collect_vec();
        let is_half = builtin.name.ends_with("_ph") || builtin.name.ends_with("_sh");
        codes.insert(0, if is_half { 'H' } else { element_code("", &builtin.result) });
        let store = match builtin.result.as_str() {
            "void" => String::new(),
            result => format!("*({result} *)out = "),
        };
        let choices = builtin.ranges().map(|range| immediates(&builtin.name, range, seed));
        for chosen in choices.multi_cartesian_product() {
            let call = builtin.call(&chosen, |position, ty| argument(builtin, position, ty));
            let label = format!("{}__{}", builtin.name, chosen.iter().join("_"));
            functions +=
                &format!("static void t{label}(char *out, char *in) {{ {store}{call}; }}\n");
            table += &format!("{{\"{label}\", \"{}\", t{label}}},\n", String::from_iter(&codes));
        }
    }
    Ok(format!(
        "{HEADER}#include <stdint.h>\n{functions}\
         const struct {{ const char *label, *elements; void (*run)(char *, char *); }}\n\
         calls[] = {{\n{table}{{0}}}};\n"
    ))
}

/// Small values, where shifts still leave something, alternate with values from the whole range.
fn immediates(name: &str, (low, high): (i64, i64), seed: i64) -> Vec<i64> {
    if name.contains("gather") {
        return vec![1 << (seed % 4)];
    }
    let count = if name.contains("_cmp") || name.ends_with("ps_ph") { 12 } else { 4 };
    let size = high - low + 1;
    let choice = |k: i64| low + (seed * 29 + k * 37) % if k % 2 == 0 { size.min(34) } else { size };
    (0..count).map(choice).unique().collect()
}

fn argument(builtin: &Builtin, position: usize, ty: &str) -> String {
    let (name, _) = builtin.values().nth(position).unwrap_or_default();
    match ty.ends_with('*') {
        // Only the first slot counts as a result, and a value takes at most a quarter of it.
        true => format!("({ty})(in + {})", 64 + position % 2 * 32),
        false if builtin.parameters.len() > MOST_ARGUMENTS => format!("(({ty} *)in)[{position}]"),
        false if name == "indices" && builtin.name.contains("gather") => {
            let small = if builtin.name.contains("i32gather") { "0x300000003" } else { "3" };
            format!("(*({ty} *)(in + {}) & {small})", position * SLOT)
        }
        false => format!("*({ty} *)(in + {})", position * SLOT),
    }
}

/// The letter by which `exercise.c` knows an element. Only the builtin's name tells an integer's.
fn element_code(name: &str, ty: &str) -> char {
    let is_register = ty.starts_with("__m");
    let has =
        |words: &[&str]| words.iter().any(|it| if is_register { name } else { ty }.contains(it));
    match ty {
        "float" | "__m128" | "__m256" => 'S',
        "double" | "__m128d" | "__m256d" => 'D',
        _ if has(&["i8", "u8", "t8", "str"]) => 'b',
        _ if has(&["16", "ph"]) => 'h',
        _ if has(&["32", "int"]) => 's',
        _ => 'd',
    }
}
