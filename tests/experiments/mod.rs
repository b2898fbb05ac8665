//! Operators and matrix rewrites from users' tables.

use std::{collections::BTreeSet, fs};

use itertools::Itertools;
use regex_lite::Regex;

use crate::harness::{Outcome, Run, Scratch, Trial, ensure, mcc, root, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        malformed_lines_get_located_errors,
        no_accepted_operator_changes_valid_c,
        system_headers_keep_the_meanings_of_c,
        operators_survive_preprocessing,
        rewrites_fire_where_they_match_and_keep_results,
        a_condition_that_fails_is_remarked_on,
        a_loop_in_one_program_is_an_error,
        a_negation_is_no_subtraction,
        a_rewrite_replaces_one_of_the_same_name,
        true_rewrites_pass_the_check,
        false_rewrites_fail_the_check,
    ]
}

/// A folder with `t.tbl`, which has these lines, and `use.c`.
fn project(lines: &str, program: &str) -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("t.tbl", format!("mcc-table 2\n{lines}\n"))?;
    scratch.write("use.c", program)?;
    Ok(scratch)
}

const PAIR: &str = "pair | | int a, int b -> int | a * 10 + b";

fn malformed_lines_get_located_errors() -> Outcome {
    let long_sum = format!("rewrite r: {}a => a", "a + ".repeat(11));
    let cases = [
        ("operator @ = pair", "2:10: error: a new operator needs a precedence"),
        ("operator @ like = = pair", "2:17: error: expected one of C's binary operators"),
        ("operator @ like @ = pair", "2:17: error: expected one of C's binary operators"),
        ("operator @ like * pair", "2:19: error: expected '='"),
        ("operator @ like * =", "2:20: error: expected a name"),
        ("operator @ pair", "2:12: error: expected 'like' or '='"),
        ("operator $ like * = pair", "2:10: error: expected an operator's symbol"),
        ("operator @ like * = piar", "2:21: error: unknown builtin 'piar'"),
        ("operator + like * = pair", "2:10: error: '+' keeps its precedence"),
        ("operator ** like * = pair", "2:10: error: valid C can have '**' already"),
        ("operator && = pair", "2:10: error: a table cannot change what C's '&&' means"),
        ("operator += = pair", "2:10: error: '+=' takes its meaning from '+'"),
        ("operator // like / = pair", "2:10: error: '//' starts a comment"),
        ("operator <%> like / = pair", "2:10: error: '<%' is a brace"),
        ("operator ~ = pair", "2:14: error: '~' needs a builtin with one parameter"),
        ("operator @ like * = pair\noperator @ like + = pair", "3:1: error: '@' is already like"),
        ("rewrite a + a => a", "2:11: error: expected ':'"),
        ("rewrite r: a + a", "2:17: error: expected '=>'"),
        ("rewrite r: a + a =>", "2:20: error: expected an expression"),
        ("rewrite r: a + a => a when 1", "2:23: error: expected an operator, 'if' or"),
        ("rewrite r(s): s * a => a", "2:11: error: expected 'scalar'"),
        ("rewrite r(scalar s): a + a => a", "2:18: error: 's' is not on the left side"),
        ("rewrite r: a + a => b", "2:21: error: 'b' is not on the left side"),
        ("rewrite r: a => a + 0", "2:12: error: the left side must be an operation"),
        ("rewrite r: a & a => a", "2:12: error: a rewrite's operators are"),
        ("rewrite r: a / b => a", "2:12: error: '/' divides by a scalar"),
        ("rewrite r: inverse(a) => a", "2:12: error: a rewrite's functions are"),
        ("rewrite r: times(a) => a", "2:12: error: 'times' takes two arguments"),
        ("rewrite r: (2 * 3) * a => a", "2:13: error: C computes this scalar first"),
        ("rewrite r: a * b => b * a", "2:21: error: this product exists only if b.columns == a."),
        ("rewrite r: -a => transpose(a)", "2:18: error: both sides have one shape only if"),
        ("rewrite r: a * b => a + b", "2:21: error: these operands have one shape only if"),
        ("rewrite r: -a => a if fast", "2:23: error: expected 'may_reorder'"),
        ("rewrite r: -a => a if a.is_signed", "2:23: error: a matrix has '.rows'"),
        ("rewrite r: -a => a\nrewrite r: -a => a", "3:1: error: 'r' is defined twice"),
        (&long_sum, "2:12: error: the left side has more than 10 operations"),
        ("rewrite r: a + b => b + a", "2:1: error: the rewrite 'r' loops"),
        ("rewrite r: -a => -(a + a)", "2:1: error: the rewrite 'r' keeps growing"),
        (
            "rewrite r: a * b + a * c => a * (b + c)\nrewrite s: a * (b + c) => a * b + a * c",
            "3:1: error: the rewrites 'r' and 's' loop",
        ),
        (
            "rewrite r: transpose(b) * transpose(a) => transpose(a * b)",
            "2:1: error: the rewrites 'r' and 'transpose_product' loop",
        ),
    ];
    let mut faults = Vec::new();
    for (lines, expected) in cases {
        let scratch = project(&format!("{lines}\n{PAIR}"), "")?;
        let errors = scratch.mcc("use.c -fsyntax-only --builtins t.tbl").finish()?.stderr;
        if !errors.starts_with(&format!("t.tbl:{expected}")) {
            faults.push(format!("{lines}\ngave {errors}and not {expected}"));
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// The program has each token before each prefix operator, and after each postfix one, with no
/// space. The table declares every symbol of two characters that mcc accepts.
fn no_accepted_operator_changes_valid_c() -> Outcome {
    const CHARACTERS: &str = "+-*/%<>=!~&|^.?@`";
    let infix = "* / % + - << >> < <= > >= == != & ^ | && || = *= /= %= += -= <<= >>= &= ^= |=";
    let prefixed = ["+b", "-b", "*p", "~b", "!b", "++b", "--b", "&b != 0", "&&end != 0"];
    let pairs = infix.split(' ').chain(["+!", "+~", "?"]).cartesian_product(prefixed);
    let before =
        pairs.map(|(op, right)| format!("a{op}{right}{}", if op == "?" { ":0" } else { "" }));
    let after = infix.split(' ').map(|op| format!("*p++{op}b"));
    let compiler = mcc::Compiler::new(["-w"])?;
    let function = |body: &str| format!("int f(int a, int b, int *p) {{ {body}; end: return a; }}");
    let is_valid = |it: &String| compiler.check("use.c", function(it)).output.is_some();
    let statements = before.chain(after).filter(is_valid).collect_vec();
    let program = function(&statements.join(";\n"));

    let scratch = project("", &program)?;
    let table = scratch.join("t.tbl").display().to_string();
    let mut accepted = Vec::new();
    for (first, second) in CHARACTERS.chars().cartesian_product(CHARACTERS.chars()) {
        let line = format!("operator {first}{second} like * = pair");
        scratch.write("t.tbl", format!("mcc-table 2\n{line}\n{PAIR}\n"))?;
        let loaded = mcc::Compiler::new(["--builtins", &table])?.check("empty.c", "");
        accepted.extend(loaded.output.map(|()| line));
    }
    ensure!(statements.len() > 250 && accepted.len() > 150, "{statements:?}\n{accepted:?}");
    scratch.write("t.tbl", format!("mcc-table 2\n{}\n{PAIR}\n", accepted.join("\n")))?;
    let plain = scratch.mcc("use.c -w -emit-llvm").succeed()?;
    let extended = scratch.mcc("use.c -w -emit-llvm --builtins t.tbl").succeed()?;
    ensure!(plain == extended, "the operators changed the program:\n{extended}");
    Ok(())
}

fn system_headers_keep_the_meanings_of_c() -> Outcome {
    let program = "#include <sum.h>\n_Static_assert(1 + 2 == 12 && SUM(1, 2) == 3 && three == 3);";
    let scratch = project(&format!("operator + = pair\n{PAIR}"), program)?;
    scratch.write("system/sum.h", "#define SUM(a, b) (a + b)\nenum { three = 1 + 2 };\n")?;
    scratch.mcc("use.c -std=c23 -fsyntax-only -isystem system --builtins t.tbl").succeed()?;
    Ok(())
}

fn operators_survive_preprocessing() -> Outcome {
    let program = "#define JOIN(a, b) a+|b\n_Static_assert(JOIN(1, 2) +| 3 == 123, \"\");";
    let scratch = project(&format!("operator +| like + = pair\n{PAIR}"), program)?;
    scratch.mcc("use.c -E -o use.i").succeed()?;
    scratch.mcc("use.i -fsyntax-only --builtins t.tbl").succeed()?;
    Ok(())
}

fn rewrites_fire_where_they_match_and_keep_results() -> Outcome {
    let folder = root().join("tests/experiments");
    let (table, source) = ["rewrites.tbl", "rewrites.c"].map(|it| folder.join(it)).into();
    let (table, source) = (fs::read_to_string(table)?, fs::read_to_string(source)?);
    let kernel = Regex::new(r"^KERNEL (\w+?)_?\(")?;
    let named = (1..).zip(source.lines()).filter_map(|(line, text)| {
        let name = kernel.captures(text)?[1].to_owned();
        (!name.starts_with("none")).then_some((line, name))
    });
    let expected: BTreeSet<(u32, String)> = named.collect();
    let remark = Regex::new(r"use\.c:(\d+):\d+: remark: rewrite '(\w+)' fired")?;

    let scratch = Scratch::new()?;
    scratch.write("use.c", &source)?;
    scratch.write("t.tbl", &table)?;
    scratch.write("none.tbl", table.lines().filter(|it| !it.starts_with("rewrite")).join("\n"))?;
    for flags in [
        "-DT=int -DN=3",
        "-DT=int -DN=17 -O1 -fmatrix-memory-layout=row-major",
        "-DT=float -DN=4 -O1 -ffast-math",
        "-DT=float -DN=3 -ffast-math -ffp-contract=on -fmatrix-memory-layout=row-major",
    ] {
        let plain = scratch.mcc(&format!("{flags} --builtins none.tbl --run use.c")).succeed()?;
        let run = format!("{flags} --builtins t.tbl -Rpass=matrix --run use.c");
        let rewritten = scratch.mcc(&run).finish()?;
        ensure!(rewritten.stdout == plain, "{flags}:\n{}\nis not\n{plain}", rewritten.stdout);
        let mut fired = BTreeSet::new();
        for found in remark.captures_iter(&rewritten.stderr) {
            fired.insert((found[1].parse()?, found[2].to_owned()));
        }
        ensure!(fired == expected, "{flags}: {fired:?} fired, and not {expected:?}");
    }
    Ok(())
}

const FACTOR: &str = "rewrite factor: a * b + a * c => a * (b + c) if may_reorder";

/// A function that returns `expression` of the square matrices `a`, `b` and `c`.
fn function(element: &str, size: u32, expression: &str) -> String {
    let matrix = format!("typedef {element} M __attribute__((matrix_type({size}, {size})));");
    format!("{matrix}\nM f(M a, M b, M c) {{ return {expression}; }}\n")
}

fn products(scratch: &Scratch, flags: &str) -> Outcome<usize> {
    let remarks = scratch.mcc(&format!("use.c -c -Rpass=matrix {flags}")).finish()?.stderr;
    Ok(remarks.matches(" product: ").count())
}

fn a_condition_that_fails_is_remarked_on() -> Outcome {
    let scratch = project(FACTOR, &function("float", 4, "a * b + a * c"))?;
    let remarks = scratch.mcc("use.c -c --builtins t.tbl -Rpass-missed=matrix").finish()?.stderr;
    ensure!(remarks.contains("rewrite 'factor' matches, but needs 'may_reorder'"), "{remarks}");
    ensure!(products(&scratch, "--builtins t.tbl")? == 2, "floats were reordered");
    ensure!(products(&scratch, "--builtins t.tbl -ffast-math")? == 1, "nothing was saved");
    Ok(())
}

fn a_loop_in_one_program_is_an_error() -> Outcome {
    let swap = "rewrite swap: a * b + c => c + a * b if a.rows == 7";
    project(swap, &function("int", 3, "a * b + c"))?.mcc("use.c -c --builtins t.tbl").succeed()?;
    let scratch = project(swap, &function("int", 7, "a * b + c"))?;
    let errors = scratch.mcc("use.c -c --builtins t.tbl").fail()?;
    ensure!(errors.starts_with("t.tbl:2:1: error: the rewrite 'swap' loops"), "{errors}");
    ensure!(errors.contains("an expression in 'f'"), "{errors}");
    Ok(())
}

fn a_negation_is_no_subtraction() -> Outcome {
    let scratch = project("rewrite r: a - b => a + -b", &function("int", 3, "a - b * c"))?;
    scratch.mcc("use.c -c --builtins t.tbl").succeed().map(drop)
}

fn a_rewrite_replaces_one_of_the_same_name() -> Outcome {
    let lines = "rewrite transpose_product: transpose(b) * transpose(a) => transpose(a * b)";
    let main = "int main(void) { M m = {{1, 2}, {3, 4}}; return f(m, m + 1, m)[0][1] != 19; }";
    let program = function("int", 2, "T(a) * T(b)") + main;
    let scratch = project(lines, &program)?;
    let flags = "-DT=__builtin_matrix_transpose --builtins t.tbl -Rpass=matrix --run use.c";
    let run = scratch.mcc(flags).finish()?;
    ensure!(run.stderr.contains("fired: transpose(b) * transpose(a)"), "{}", run.stderr);
    ensure!(run.status.success(), "the result is wrong");
    Ok(())
}

fn true_rewrites_pass_the_check() -> Outcome {
    let mut check = mcc();
    check.current_dir(root().join("tests/experiments"));
    let report = check.words("--builtins rewrites.tbl --check-rewrite '*'").succeed()?;
    for line in
        ["transpose_product: both sides agree", "halve: both sides agree", "for f32 f64 f16\n"]
    {
        ensure!(report.contains(line), "{report}");
    }
    Ok(())
}

fn false_rewrites_fail_the_check() -> Outcome {
    for (rewrite, expected) in [
        ("a * b + a * c => a * (b - c) if may_reorder", "differ for s32"),
        ("a * b + a * c => a * (b + c)", "under the condition 'may_reorder'"),
        ("a + 0 => a", "under the condition 'may_ignore_zero_sign'"),
        ("a - a => 0", "under the condition 'may_assume_finite'"),
        ("a * 256 => 0 if !a.is_float && a.bits < 32", "differ for s16"),
        ("-transpose(a) => -a if a.rows == 9 && a.columns == 9", "differ for s32"),
        ("-a => a if a.rows > a.rows", "holds for none of the cases"),
    ] {
        let scratch = project(&format!("rewrite r: {rewrite}"), "")?;
        let errors = scratch.mcc("--builtins t.tbl --check-rewrite r").fail()?;
        ensure!(errors.starts_with("t.tbl:2:1: error") && errors.contains(expected), "{errors}");
    }
    Ok(())
}
