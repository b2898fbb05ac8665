//! Few machines run AVX-512, so a sample of its builtins is held to clang's very instructions.

use std::{collections::HashMap, process::Command};

use itertools::Itertools;
use regex_lite::Regex;

use super::{HEADER, NATIVE_VECTOR_LEVELS, builtins, clang_names};
use crate::{
    harness::{Outcome, Run, Scratch, clang, ensure, mcc},
    neon::catalog::Builtin,
};

const FLAGS: &str = "--target=x86_64-linux-gnu -march=sapphirerapids -mavxifma -mavxneconvert -mavxvnniint8 -mavxvnniint16 \
    -mavx512vp2intersect -mtune=generic -O2 -S -o -";

/// One in this many builtins is compared, and each whose immediate chooses lanes.
const STRIDE: usize = 7;

/// clang drops `_MM_FROUND_NO_EXC` from comparisons, swaps the operands of a masked `sqrt_ss`, and
/// starts a reduction in a wider register. The rest differ in a constant's width or a mask's register.
const CLANG_DIFFERS: &str =
    "cmp_round_p|maskz?_sqrt_s|reduce_(add|mul)_p|reduce_m.._ph|512.*conj|2intersect";

pub fn instructions_are_clangs() -> Outcome {
    let known = clang_names(NATIVE_VECTOR_LEVELS)?;
    let differs = Regex::new(CLANG_DIFFERS)?;
    let mut builtins = builtins("--target=x86_64-linux-gnu")?;
    builtins.retain(|it| known.contains(&it.name) && !differs.is_match(&it.name));
    ensure!(builtins.len() > 5000, "clang has only {} of the names", builtins.len());
    let moves_lanes = |it: &Builtin| it.row.0.ends_with("permute.tbl") && it.ranges().count() > 0;
    let sample = builtins.iter().enumerate().filter(|(n, it)| n % STRIDE == 0 || moves_lanes(it));
    let functions = sample.map(|(_, it)| it.by_value_with(&immediates(it))).join("\n");

    let scratch = Scratch::new()?;
    let source =
        scratch.write("sample.c", format!("{HEADER}#include <stdint.h>\n{functions}\n"))?;
    let expected = instructions(clang().arg(&source))?;
    let actual = instructions(mcc().arg(&source))?;
    ensure!(expected.len() == functions.lines().count(), "clang's assembly is unreadable");
    for (name, expected) in expected.iter().sorted() {
        let actual = actual.get(name);
        ensure!(actual == Some(expected), "{name}: expected {expected:?}, found {actual:?}");
    }
    Ok(())
}

/// A rounding and a scale must be one of a few values. 0x4B has four different pairs of bits.
fn immediates(builtin: &Builtin) -> Vec<i64> {
    let is_count = builtin.name.contains("li_") || builtin.name.contains("alignr");
    let choice = |range| match range {
        (4, 11) => 10,
        (4, 12) | (1, 8) => 8,
        (_, 255) if is_count => 3,
        (_, high) => 0x4B % (high + 1),
    };
    builtin.ranges().map(choice).collect()
}

/// Each function's instructions with their operands, in any order.
fn instructions(compiler: &mut Command) -> Outcome<HashMap<String, Vec<String>>> {
    let assembly = compiler.words(FLAGS).succeed()?;
    let (function, noise) =
        (Regex::new(r"(?ms)^call_(\w+):(.*?)^\.Lfunc_end")?, Regex::new(r"\s*#.*")?);
    let lines = |body: &str| {
        let lines = body.lines().filter(|line| line.starts_with('\t') && !line.starts_with("\t."));
        lines.map(|line| noise.replace(line.trim(), "").into_owned()).sorted().collect()
    };
    Ok(function.captures_iter(&assembly).map(|it| (it[1].to_owned(), lines(&it[2]))).collect())
}
