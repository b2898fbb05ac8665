//! `--test` and `--bless`.

use std::fs;

use itertools::Itertools;

use crate::harness::{Outcome, Run, Scratch, Trial, check_mentions, check_same, ensure, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        each_kind_of_test_can_fail,
        a_failed_command_blesses_nothing,
        programs_that_disagree_bless_nothing,
        malformed_directives_are_errors_at_their_lines,
        prose_is_no_directive,
        files_as_people_save_them_pass,
        a_test_leaves_nothing_behind,
        the_report_has_one_order_and_may_have_colour,
        a_program_that_hangs_is_stopped,
        unusable_command_lines_are_refused,
    ]
}

const ONE: &str = "int one(void) { return 1; }\n";

fn printing(expression: &str) -> String {
    format!(
        "int printf(const char *, ...);\nint main(void) {{ printf(\"%d\\n\", {expression}); }}\n"
    )
}

/// The report of a run that must fail.
fn failure(scratch: &Scratch, arguments: &str) -> Outcome<String> {
    let finished = scratch.mcc("--test").words(arguments).finish()?.require_status(1)?;
    Ok(finished.stderr + &finished.stdout)
}

fn each_kind_of_test_can_fail() -> Outcome {
    let is_mcc =
        format!("#ifndef __MCC__\n#define __MCC__ 0\n#endif\n{}", printing("__MCC__ != 0"));
    for (directive, source, reason) in [
        ("GOLDEN: --brief", ONE, "+  ret i32 1"),
        ("GOLDEN: -fsyntax-only", "#warning new\n", "there is no 'a.stderr'"),
        ("ERRORS: -fsyntax-only", ONE, "reported no error"),
        ("FILECHECK: --brief\n// CHECK: ret i32 2", ONE, "expected string not found"),
        ("RUN(host):", "int main(void) { return 3; }\n", "exit status: 3"),
        ("RUN(aarch64):", &printing("7"), "+7"),
        ("ORACLE(host):", &is_mcc, "-0\n+1"),
        ("ORACLE(host):", "int main(void) {}\n", "prints nothing"),
    ] {
        let scratch = Scratch::new()?;
        scratch.write("a.c", format!("// {directive}\n{source}"))?;
        let report = failure(&scratch, "a.c")?;
        ["a.c:1:4: error: ", reason, "0 passed, 1 failed"]
            .iter()
            .try_for_each(|it| check_mentions(&report, it))?;
    }
    Ok(())
}

fn a_failed_command_blesses_nothing() -> Outcome {
    for (directive, source) in [
        ("GOLDEN: --brief", "int broken( {\n"),
        ("GOLDEN: --brief --builtins absent.tbl", ONE),
        ("ERRORS: -fsyntax-only", ONE),
        ("ERRORS: -fsyntax-onyl", "int broken( {\n"),
        ("RUN(host):", "int broken( {\n"),
        ("RUN(host):", "int main(void) { __builtin_trap(); }\n"),
    ] {
        let (scratch, goldens) = (Scratch::new()?, ["a.stdout", "a.stderr", "a.output"]);
        scratch.write("a.c", format!("// {directive}\n{source}"))?;
        goldens.iter().try_for_each(|name| scratch.write(name, "precious\n").map(drop))?;
        failure(&scratch, "a.c --bless")?;
        goldens.iter().try_for_each(|name| check_same("precious\n", &scratch.read(name)?))?;
    }
    Ok(())
}

fn programs_that_disagree_bless_nothing() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.output", "precious\n")?;
    let by_level = "// RUN(host):\n#ifdef __OPTIMIZE__\n#define N 2\n#else\n#define N 0\n#endif\n";
    for start in [
        by_level,
        "// RUN(host): -DN=1\n// RUN(host): -DN=2\n",
        "// RUN(host): -DN=1\n// RUN(host):\n",
    ] {
        scratch.write("a.c", start.to_owned() + &printing("N"))?;
        failure(&scratch, "a.c --bless")?;
        check_same("precious\n", &scratch.read("a.output")?)?;
    }
    scratch
        .write("a.c", format!("// RUN(host): -DN=1\n// RUN(host): -DN=3-2\n{}", printing("N")))?;
    scratch.mcc("--test a.c --bless").succeed()?;
    check_same("1\n", &scratch.read("a.output")?)
}

fn malformed_directives_are_errors_at_their_lines() -> Outcome {
    let scratch = Scratch::new()?;
    for (line, reason) in [
        ("// ERROR: -c", "did you mean 'ERRORS'"),
        ("// golden: -c", "did you mean 'GOLDEN'"),
        ("// EXPECT: -c", "unknown directive 'EXPECT'"),
        ("// GOLDEN -emit-llvm", "is written"),
        ("// RUN(aarch64: -O1", "is written"),
        ("// RUN():", "empty"),
        ("// RUN(riscv):", "unknown target 'riscv'"),
        ("// RUN: --target=aarch64-linux-gnu", "in parentheses"),
        ("// RUN: -S", "no program"),
        ("// RUN: mcc %s | FileCheck %s", "only mcc's flags"),
        ("// GOLDEN(../up): -E", "is no name"),
        ("// GOLDEN(b): -DA='x", "not closed"),
        ("// GOLDEN(b): --breif", "did you mean '--brief'"),
        ("// GOLDEN(b): --test", "cannot run tests"),
        ("// ERRORS: -c", "already belongs to a.c:1"),
        ("// CPU: max", "a target and"),
        ("// CPU(armhf): max", "no RUN or ORACLE is for armhf"),
    ] {
        scratch.write("a.c", format!("// GOLDEN: --brief\n\n{line}\n{ONE}"))?;
        let report = failure(&scratch, "a.c --bless")?;
        ensure!(
            report.starts_with("a.c:3:4: error: ") && report.contains(reason),
            "{line}: {report}"
        );
        ensure!(!scratch.join("a.stdout").exists(), "{line}: the file was blessed");
    }
    scratch.write("a.c", format!("{ONE}// GOLDEN: --brief\n"))?;
    check_mentions(&failure(&scratch, "a.c")?, "a.c:2:4: error: a directive must stand before")
}

fn prose_is_no_directive() -> Outcome {
    let scratch = Scratch::new()?;
    let prose = "/* A licence.\n * NOTE: keep this - really.\n * GOLDEN: --brief\n */\n\
        // SPDX-License-Identifier: MIT\n// TODO: more\n// Run: with care\n// CPU time matters.\n";
    scratch.write("a.c", format!("{prose}{ONE}// ERROR: this is a comment\n"))?;
    check_same("a.c:3 GOLDEN\n", &scratch.mcc("--list-tests .").succeed()?)
}

fn files_as_people_save_them_pass() -> Outcome {
    let (scratch, stem) = (Scratch::new()?, "odd 'folder'/-a.b é");
    let source = format!("// GOLDEN: --source\n{ONE}");
    scratch.write(format!("{stem}.c"), &source)?;
    scratch.mcc("--test . --bless").succeed()?;
    let golden = scratch.read(format!("{stem}.stdout"))?;
    for (extension, text) in [("c", source), ("stdout", golden)] {
        let saved = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        scratch.write(format!("{stem}.{extension}"), saved)?;
    }
    check_mentions(&scratch.mcc("--test . --bless").succeed()?, "1 passed, 0 failed\n")
}

fn a_test_leaves_nothing_behind() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "a.c",
        format!("// GOLDEN: -S\n// GOLDEN(object): -c\n// GOLDEN(program):\n{}", printing("1")),
    )?;
    scratch.write("a.object.stdout", "stale\n")?;
    scratch.mcc("--test a.c --bless").env("TMPDIR", scratch.path()).succeed()?;
    let names =
        fs::read_dir(scratch.path())?.flatten().map(|it| it.file_name().display().to_string());
    check_same("a.c a.stdout", &names.sorted().join(" "))?;
    check_mentions(&scratch.read("a.stdout")?, "main:")
}

fn the_report_has_one_order_and_may_have_colour() -> Outcome {
    let scratch = Scratch::new()?;
    for name in ["b/2.c", "b/1.c", "a.c", ".hidden/c.c"] {
        scratch
            .write(name, format!("// GOLDEN: --brief\n// GOLDEN(quiet): -fsyntax-only\n{ONE}"))?;
    }
    let report = failure(&scratch, ". a.c --jobs 1")?;
    check_mentions(&report, "3 passed, 3 failed\n")?;
    check_same(&report, &failure(&scratch, ". --jobs 5")?)?;
    check_mentions(&failure(&scratch, ". -fdiagnostics-color=always")?, "\x1b[32m+  ret i32 1")?;
    let expected =
        "ok      b/1.c:2 GOLDEN(quiet)\nok      b/2.c:2 GOLDEN(quiet)\n2 passed, 0 failed\n";
    check_same(expected, &scratch.mcc("--test b --filter quiet").succeed()?)
}

fn a_program_that_hangs_is_stopped() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "// GOLDEN: --run\nint pause(void);\nint main(void) { pause(); }\n")?;
    check_mentions(&failure(&scratch, "a.c --timeout 1")?, "was stopped after 1 s")
}

fn unusable_command_lines_are_refused() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", ONE)?;
    for (arguments, reason) in [
        ("--test", "needs a file"),
        ("--test .", "no tests were found"),
        ("--test absent", "cannot read 'absent'"),
        ("--test . -O2", "does not take '-O2'"),
        ("--bless a.c", "only with --test"),
        ("--test . --jobs 0", "above 0"),
    ] {
        check_mentions(&scratch.mcc(arguments).fail()?, reason)?;
    }
    Ok(())
}
