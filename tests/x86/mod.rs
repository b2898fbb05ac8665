//! Tests of x86's tables, driven by what `--list-builtins` says that they hold.

mod avx512;
mod oracle;

use std::collections::BTreeSet;

use itertools::Itertools;
use regex_lite::Regex;

use crate::{
    harness::{Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, trials},
    neon::catalog::{self, Builtin},
};

const HEADER: &str = "#include <x86intrin.h>\n";

/// Every extension that also runs on AArch64.
const EXTENSIONS: &str = "-march=x86-64-v3 -maes -mpclmul -msha -madx";

/// The stems of the names of clang's headers for them.
const PORTABLE_LEVELS: &str = ".?mm|__wmm|avx2?|fma|f16c|sha|bmi2?|lzcnt|popcnt|adc|adx|crc32|ia32";

/// Those of the other extensions that have a feature macro.
const NATIVE_VECTOR_LEVELS: &str =
    r"avx512\w*|avxvnni\w*|avxifma|avxneconvert|gfni|vaes|vpclmulqdq";
const SYSTEM_LEVELS: &str =
    r"amm|cldemote|clflushopt|clwb|fxsr|movdir|prfchw|rdseed|rtm|serialize|waitpkg|xsave\w*|xtest";

pub fn tests() -> Vec<Trial> {
    trials![
        results_are_clangs,
        results_on_aarch64_are_x86s,
        results_on_plain_aarch64_are_x86s_unoptimized,
        each_builtin_compiles_with_only_its_own_features,
        avx512_instructions_are_clangs,
        no_name_of_clangs_is_missing,
        constants_are_clangs,
    ]
}

fn builtins(flags: &str) -> Outcome<Vec<Builtin>> {
    let mut builtins = catalog::listed(&flags.split(' ').map(String::from).collect_vec())?;
    builtins.retain(|builtin| builtin.row.0.starts_with("builtins-tables/x86/"));
    Ok(builtins)
}

fn results_are_clangs() -> Outcome {
    oracle::compare(Platform::X86_64, &format!("-O2 {EXTENSIONS}"))
}

fn results_on_aarch64_are_x86s() -> Outcome {
    oracle::compare(Platform::Aarch64, "-O2 -mx86-portable -march=armv8.5-a+aes+sha2")
}

/// Without Arm's extensions, AES, SHA, CRC and carry-less products have other bodies.
fn results_on_plain_aarch64_are_x86s_unoptimized() -> Outcome {
    oracle::compare(Platform::Aarch64, "-O0 -mx86-portable")
}

fn avx512_instructions_are_clangs() -> Outcome {
    avx512::instructions_are_clangs()
}

/// Without `-march`, each function gets just the features that its builtin's row asks for. So a
/// missing tag, like a wrong name of an intrinsic, is something that LLVM cannot verify or select.
fn each_builtin_compiles_with_only_its_own_features() -> Outcome {
    let target = "--target=x86_64-linux-gnu";
    let functions = builtins(target)?.iter().map(Builtin::by_value).join("\n");
    let scratch = Scratch::new()?;
    scratch.write("all.c", format!("{HEADER}{functions}\n"))?;
    scratch.mcc(&format!("all.c -emit-llvm -o all.ll {target}")).succeed()?;
    scratch.mcc("all.ll -c -o all.o").succeed().map(drop)
}

/// What clang's headers for some levels hold, with their macros.
fn clangs_headers(levels: &str) -> Outcome<String> {
    let scratch = Scratch::new()?;
    let source = scratch.write("headers.c", HEADER)?;
    let text = clang().words("--target=x86_64-linux-gnu -E -dD").arg(source).succeed()?;
    let levels = Regex::new(&format!(r#"^\d+ "[^"]*/({levels})intrin(_\w+)?\.h""#))?;
    Ok(text.split("\n# ").filter(|part| levels.is_match(part) && !part.contains("/imm")).join("\n"))
}

fn clang_names(levels: &str) -> Outcome<BTreeSet<String>> {
    let (text, name) =
        (clangs_headers(levels)?, Regex::new(r"\b(_?_[a-z]\w+) ?\(|#define (_[a-z]\w+)")?);
    let names = name.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2)));
    let private = Regex::new(r"^__\w+__$|^__builtin|^__(trunc|zext|anyext|zeroupper)|^_m_$")?;
    Ok(names.map(|it| it.as_str().to_owned()).filter(|name| !private.is_match(name)).collect())
}

/// A library that sees a feature's macro may call any of its intrinsics.
fn no_name_of_clangs_is_missing() -> Outcome {
    let mut missing =
        clang_names(&format!("{PORTABLE_LEVELS}|{NATIVE_VECTOR_LEVELS}|{SYSTEM_LEVELS}"))?;
    ensure!(missing.len() > 6000, "found only {} names in clang's headers", missing.len());
    let scratch = Scratch::new()?;
    scratch.write("header.c", HEADER)?;
    let macros = scratch.mcc("header.c --target=x86_64-linux-gnu -E -dM").succeed()?;
    missing.retain(|name| !macros.contains(&format!("#define {name}(")));
    for builtin in builtins("--target=x86_64-linux-gnu")? {
        missing.remove(&builtin.name);
    }
    ensure!(missing.is_empty(), "no row gives {}", missing.iter().join(", "));
    Ok(())
}

fn constants_are_clangs() -> Outcome {
    let (text, constant) =
        (clangs_headers(PORTABLE_LEVELS)?, Regex::new(r"#define (_(MM|CMP|SIDD)_\w+) [(\d]")?);
    let names = constant.captures_iter(&text).map(|found| found[1].to_owned()).collect_vec();
    ensure!(names.len() > 80, "found only {} constants in clang's headers", names.len());
    let lines = names.iter().map(|name| format!("printf(\"{name} %d\\n\", (int){name});"));
    let scratch = Scratch::new()?;
    let program =
        format!("{HEADER}#include <stdio.h>\nint main(void) {{ {} }}", lines.format("\n"));
    let (source, built) = (scratch.write("constants.c", program)?, scratch.join("constants"));
    clang().args(Platform::X86_64.flags()).arg(source).arg("-o").arg(&built).succeed()?;
    let expected = Platform::X86_64.execute(built).succeed()?;
    check_same(&expected, &scratch.mcc("--run constants.c").succeed()?)
}
