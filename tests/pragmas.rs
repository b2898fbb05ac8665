//! Each pragma that reaches the compiler has an effect, is a hint, or is refused.

use regex_lite::Regex;

use crate::harness::{Finished, Outcome, Run, Scratch, Trial, ensure, trials};

const TABLE: &str = include_str!("../src/preprocess/pragma.rs");

/// A pragma stands in place of `@`, at file scope or before the loop.
const PROGRAM: &str = "#define ONE 1
@
struct s { char c; int i; } object;
double _Complex square(double _Complex z) { return z * z; }
float f(float *p, float a, int n) {
@
  for (int i = 0; i < n; i++) a = a * p[i] + ONE;
  return a + 0.1;
}";

const AT_FILE_SCOPE: &[&str] = &[
    "pack(1)",
    "weak object",
    "GCC visibility push(hidden)",
    "STDC FP_CONTRACT OFF",
    "STDC FENV_ACCESS ON",
    "STDC FENV_ROUND FE_DOWNWARD",
    "float_control(except, on)",
    "clang fp reassociate(on)",
    "clang optimize off",
    "GCC optimize(\"O0\")",
    "GCC optimize \"-fwrapv\"",
    "GCC optimize(\"O2\", \"no-strict-aliasing\")",
    "GCC optimize(\"fp-contract=off\")",
    "GCC target(\"avx2\")",
    "clang attribute push(__attribute__((cold)), apply_to = function)",
];

const BEFORE_A_LOOP: &[&str] = &[
    "unroll 2",
    "nounroll",
    "GCC unroll 2",
    "GCC nounroll",
    "clang loop vectorize(enable)",
    "omp simd",
];

/// They allow what mcc need not do, speak to an editor, or undo each other.
const HINTS: &[&str] = &[
    "STDC CX_LIMITED_RANGE ON",
    "mark x",
    "region",
    "endregion",
    "GCC optimize(\"O3,unroll-loops\")",
    "GCC push_options\n#pragma GCC target(\"avx2\")\n#pragma GCC pop_options",
    "GCC optimize 0\n#pragma GCC reset_options",
];

const REFUSED: &[&str] = &[
    "redefine_extname f g",
    "GCC optimize(\"trapv\")",
    "ms_struct on",
    "scalar_storage_order big-endian",
    "options align=packed",
    "align=packed",
    "clang section data=\"d\"",
];

pub fn tests() -> Vec<Trial> {
    trials![each_has_an_effect, hints_change_nothing, the_unsupported_are_refused, none_is_left_out]
}

fn compile(outside: &str, inside: &str) -> Outcome<Finished> {
    let scratch = Scratch::new()?;
    let line = |text: &str| if text.is_empty() { String::new() } else { format!("#pragma {text}") };
    let end =
        if outside.starts_with("clang attribute") { "\n#pragma clang attribute pop" } else { "" };
    scratch
        .write("a.c", PROGRAM.replacen('@', &line(outside), 1).replace('@', &line(inside)) + end)?;
    scratch.mcc("--target=x86_64-linux-gnu -O1 -Wall -fopenmp-simd -emit-llvm --dump-ir before-matrix a.c").finish()
}

fn each_has_an_effect() -> Outcome {
    let plain = compile("", "")?.stdout;
    let outside = AT_FILE_SCOPE.iter().map(|pragma| (*pragma, ""));
    for (outside, inside) in outside.chain(BEFORE_A_LOOP.iter().map(|pragma| ("", *pragma))) {
        let Finished { stdout, stderr, .. } = compile(outside, inside)?;
        ensure!(stderr.is_empty(), "{outside}{inside}: {stderr}");
        ensure!(stdout != plain, "{outside}{inside} has no effect");
    }
    Ok(())
}

fn hints_change_nothing() -> Outcome {
    let plain = compile("", "")?.stdout;
    for hint in HINTS {
        let Finished { stdout, stderr, .. } = compile(hint, "")?;
        ensure!(stderr.is_empty() && stdout == plain, "{hint}: {stderr}");
    }
    Ok(())
}

fn the_unsupported_are_refused() -> Outcome {
    for pragma in REFUSED {
        let Finished { status, stderr, .. } = compile(pragma, "")?;
        ensure!(!status.success() && stderr.contains("is not supported"), "{pragma}: {stderr}");
    }
    Ok(())
}

/// Every word by which the preprocessor passes a pragma on is in one of the lists above.
fn none_is_left_out() -> Outcome {
    let start = TABLE.find("[\"pack\"").ok_or("the table has changed its form")?;
    let end = TABLE.find("Warning::UnknownPragmas").ok_or("the table has changed its form")?;
    let tried = [AT_FILE_SCOPE, BEFORE_A_LOOP, HINTS, REFUSED].concat().join(" ") + " mcc";
    for word in Regex::new(r#""(\w+)""#)?.captures_iter(&TABLE[start..end]) {
        ensure!(
            tried.split([' ', '(', '=', '\n']).any(|it| it == &word[1]),
            "nothing tries {}",
            &word[1]
        );
    }
    Ok(())
}
