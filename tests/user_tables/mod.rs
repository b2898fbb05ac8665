//! Users' tables, `--explain` and `--list-builtins`.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::harness::{Outcome, Run, Scratch, Trial, check_golden, ensure, mcc, root, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        a_table_reads_the_same_however_it_is_saved,
        malformed_tables_get_located_errors,
        damaged_tables_never_crash,
        a_later_table_overrides_an_earlier_one,
        a_builtin_for_another_target_says_so,
        tables_are_dependencies,
        explanations_are_as_recorded,
        an_explanation_in_json_has_every_fact,
        unknown_names_get_suggestions,
    ]
}

const TRIPLE: &str = "mcc-table 1\n# Thrice.\ntriple | | int x -> int\n    x * 3\n";

/// A folder with `t.tbl`, and `use.c`, which calls `triple`.
fn project(table: impl AsRef<[u8]>) -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("t.tbl", table)?;
    scratch.write("use.c", "int f(int x) { return triple(x); }\n")?;
    Ok(scratch)
}

fn a_table_reads_the_same_however_it_is_saved() -> Outcome {
    let compile = |table: &[u8]| project(table)?.mcc("use.c -emit-llvm --builtins t.tbl").succeed();
    let clean = compile(TRIPLE.as_bytes())?;
    ensure!(clean.contains("mul i32 %x, 3"), "{clean}");
    let variants = [
        TRIPLE.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{TRIPLE}").into_bytes(),
        TRIPLE.trim_end().into(),
        TRIPLE.replace("    ", "\t").replace('\n', " \n\n").into_bytes(),
        format!("# A comment first.\n\n{TRIPLE}  \n# And last.").into_bytes(),
        [TRIPLE.as_bytes(), b"# Latin-1: caf\xe9\n"].concat(),
    ];
    for variant in variants {
        ensure!(compile(&variant)? == clean, "{:?} differs", String::from_utf8_lossy(&variant));
    }
    Ok(())
}

fn malformed_tables_get_located_errors() -> Outcome {
    let rows = |rows: &str| format!("mcc-table 1\n{rows}\n");
    let body = |body: String| rows(&format!("f | | int x -> int | {body}"));
    let chain = |next: fn(usize) -> String| rows(&(0..40).map(next).join("\n"));
    let cases = [
        (String::new(), "1:1: error: a table starts with the line 'mcc-table 2'"),
        ("mcc-table 3\n?".into(), "1:11: error: this table is in format 3"),
        (rows("f | int x -> int | x"), "error: expected '|'"),
        (rows("f | | int x -> int"), "error: expected"),
        (rows("f | | int x, int x -> int | x"), "2:14: error: two parameters are named 'x'"),
        (body("(x + 1".into()), "2:28: error: expected ')'"),
        (body("x +".into()), "2:25: error: expected an expression"),
        (rows("f_{T} | DQ ints | T x -> T | x"), "2:12: error: unknown type or set 'ints'"),
        (rows("f | DQ s8 | T x -> T | x"), "2:1: error: 'f' is defined twice"),
        (rows("f{a,b} | | int x -> int | x {+,-,*} x"), "error: this list has 3 alternatives"),
        (rows("set s = s\nf | s | -> int | 1"), "3:5: error: the set 's' contains itself"),
        (
            rows("define d(x) = d(x)\nf | | int x -> int | d(x)"),
            "3:22: error: this nests more than 64",
        ),
        (body("(".repeat(100_000)), "error: this nests more than 64"),
        (body("x + ".repeat(100_000) + "x"), "error: this nests more than 64"),
        (body("x ? x : ".repeat(100_000)), "error: this nests more than 64"),
        (body("-".repeat(100_000) + "x"), "error: this nests more than 64"),
        (body("for k < 9, s = x: ".repeat(100_000) + "x"), "error: this nests more than 64"),
        (body("for k < 1 << 60, s = x: s".into()), "error: this builtin takes more than"),
        (body("...".into()), "2:22: error: only the body of a form can use '...'"),
        (body("x\n  a46: x".into()), "3:3: error: 'a46' is not a64, a32, x86, native or portable"),
        (rows("f | ; F: absent | -> int | 1"), "2:10: error: unknown form 'absent'"),
        (rows("f{F} | ; F: lane | int x -> int | x"), "2:13: error: unknown type 'b', in 'lane'"),
        (
            rows("form g \"\" | | ..., -x | ...\nf | ; F: g | int x | x"),
            "3:1: error: the row's 'x' needs",
        ),
        (
            rows("spelling s(T) = \"{s T}\"\nf{s} | s8 | -> int | 1"),
            "3:3: error: the spelling 's' depends",
        ),
        (rows("type t | | s32x4 as u8"), "2:6: error: C cannot hold s32x4 as u8"),
        (
            rows("f_{T} | any s8 | T x -> T | x"),
            "2:1: error: a row for any size has only a short name",
        ),
        (rows("uses absent"), "2:6: error: unknown instruction set 'absent'"),
        (rows("instructions mine; native = z80"), "2:20: error: 'z80' is not a64"),
        (body("1 / 0".into()), "error: this constant has no value"),
        (
            body(format!("n = i; {}x", "n = n + n; ".repeat(60))),
            "error: this builtin takes more than",
        ),
        (
            rows(&format!("f | {} | -> int | 1", "; V = data".repeat(9))),
            "error: this stands for more",
        ),
        (
            chain(|n| match n {
                0 => "f0 | | int x -> int | x".into(),
                _ => format!("f{n} | | int x -> int | f{0}(f{0}(x))", n - 1),
            }),
            "error: this builtin takes more than 20000 steps",
        ),
    ];
    for (table, expected) in cases {
        let errors = project(&table)?.mcc("use.c -fsyntax-only --builtins t.tbl").fail()?;
        let first = errors.lines().next().unwrap_or_default();
        ensure!(
            first.starts_with("t.tbl:") && first.contains(expected),
            "{first}\nlacks {expected}"
        );
    }
    Ok(())
}

/// Replaces words of a table that has every form with others of it, and uses what still loads.
fn damaged_tables_never_crash() -> Outcome {
    ["format-1", "format-2"].into_iter().try_for_each(survives_damage)
}

fn survives_damage(name: &str) -> Outcome {
    let (folder, program) = (root().join("tests/user_tables"), format!("{name}.c"));
    let table = fs::read_to_string(folder.join(format!("{name}.tbl")))?;
    let words = table.split_inclusive([' ', '\n', '(', '<', '.']).collect_vec();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut damaged = words.clone();
        damaged[random.usize(2..words.len())] = words[random.usize(..words.len())];
        let scratch = project(damaged.concat())?;
        let mut compile = scratch.mcc("-emit-llvm -w --builtins t.tbl");
        let result = compile.arg(folder.join(&program)).finish()?;
        let is_located = |line: &str| {
            line.starts_with("t.tbl:") || line.contains(&program) || line.starts_with("<mcc/")
        };
        let is_reported =
            result.status.code() == Some(1) && result.stderr.lines().take(1).all(is_located);
        ensure!(result.status.success() || is_reported, "{}\n{}", damaged.concat(), result.stderr);
    }
    Ok(())
}

fn a_later_table_overrides_an_earlier_one() -> Outcome {
    let scratch = project(TRIPLE)?;
    scratch.write("later.tbl", TRIPLE.replace("x * 3", "x + x + x"))?;
    let module = scratch.mcc("use.c -emit-llvm --builtins t.tbl --builtins later.tbl").succeed()?;
    ensure!(module.contains("add i32") && !module.contains("mul i32"), "{module}");
    Ok(())
}

fn a_builtin_for_another_target_says_so() -> Outcome {
    let row = "triple | +x86.bmi2 | int x -> int | llvm.x86.bmi.pdep.32(x, 3)";
    let scratch = project(format!("mcc-table 1\n{row}\n"))?;
    let errors = scratch.mcc("use.c -emit-llvm --builtins t.tbl").fail()?;
    ensure!(errors.contains("'triple' is only available on x86-64"), "{errors}");
    let errors = scratch.mcc("use.c -S --target=x86_64-linux-gnu --builtins t.tbl").fail()?;
    ensure!(errors.contains("-mbmi2"), "{errors}");
    let code =
        scratch.mcc("use.c -S -o - --target=x86_64-linux-gnu -mbmi2 --builtins t.tbl").succeed()?;
    ensure!(code.contains("pdep"), "{code}");
    Ok(())
}

fn tables_are_dependencies() -> Outcome {
    let scratch = project(TRIPLE)?;
    scratch.mcc("use.c -c -MD --builtins t.tbl").succeed()?;
    let rule = scratch.read("use.d")?;
    ensure!(rule.split_whitespace().contains("t.tbl"), "{rule}");
    Ok(())
}

fn explanations_are_as_recorded() -> Outcome {
    let mut transcript = String::new();
    for arguments in [
        "--explain vqrshrn_n_s16",
        "--explain vqrshrn_n_s16 --target=arm-linux-gnueabihf",
        "--explain vmmlaq_s32",
        "--explain vaddvq_f32 --target=arm-linux-gnueabihf",
        "--explain reverse_eight --builtins format-1.tbl",
        "--list-builtins 'vqrdmlsh*_s32'",
    ] {
        let output =
            mcc().current_dir(root().join("tests/user_tables")).words(arguments).succeed()?;
        transcript += &format!("$ mcc {arguments}\n{output}\n");
    }
    // Rows move as their tables grow.
    let line_numbers = regex_lite::Regex::new(r"(builtins-tables/\S+):\d+")?;
    let transcript = line_numbers.replace_all(&transcript, "$1:LINE");
    check_golden(&root().join("tests/user_tables/explanations.txt"), &transcript)
}

fn an_explanation_in_json_has_every_fact() -> Outcome {
    let facts: Value =
        serde_json::from_str(&mcc().words("--explain vdotq_lane_s32 --json").succeed()?)?;
    let name = "llvm.aarch64.neon.sdot";
    let intrinsic =
        json!({"name": name, "tys": ["v4i32", "v16i8"], "mangled": format!("{name}.v4i32.v16i8")});
    ensure!(facts["intrinsics"] == json!([intrinsic]), "{facts:#}");
    ensure!(facts["parameters"][3]["range"] == json!([0, 1]), "{facts:#}");
    ensure!(facts["features"] == json!(["neon", "dotprod"]), "{facts:#}");
    ensure!(facts["ir"].to_string().contains(name), "{facts:#}");
    ensure!(facts["instructions"].to_string().contains("sdot v0.4s"), "{facts:#}");

    let row = &facts["row"];
    let table = fs::read_to_string(root().join(row["file"].as_str().unwrap_or_default()))?;
    let from_line = table.lines().skip(row["line"].as_u64().unwrap_or(1) as usize - 1).join("\n");
    ensure!(row["text"].as_str().is_some_and(|text| from_line.starts_with(text)), "{row:#}");
    Ok(())
}

fn unknown_names_get_suggestions() -> Outcome {
    for (name, suggestion) in [("vmlmaq_s32", "'vmmlaq_s32'"), ("vusmmla", "'vusmmlaq_s32'")] {
        let errors = mcc().args(["--explain", name]).fail()?;
        ensure!(errors.contains(suggestion), "{errors}");
    }
    Ok(())
}
