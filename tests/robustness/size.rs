//! Flat chains have no limit: each of these is several times longer than anything may be deep.

use super::{check_answer, save_program};
use crate::harness::{Outcome, Run, Trial, ensure, trials};

const LENGTH: usize = 10_000;

pub fn tests() -> Vec<Trial> {
    trials![
        binary_operators,
        logical_operators,
        comma_operators,
        postfix_operators,
        else_ifs,
        cases,
        initializers,
        members,
        declarators,
        typedefs,
        parameters,
        every_error_is_found,
    ]
}

fn repeat(part: impl Fn(usize) -> String) -> String {
    (0..LENGTH).map(part).collect()
}

fn check_body(declarations: &str, body: &str, answer: usize) -> Outcome {
    check_answer(&format!("{declarations}\nlong answer(int x) {{ {body} }}"), answer)
}

fn binary_operators() -> Outcome {
    let constant = format!("enum {{ SUM = 0{} }};", " + 1".repeat(LENGTH));
    check_body(&constant, &format!("return SUM{};", " + -x * -1".repeat(LENGTH)), 2 * LENGTH)
}

fn logical_operators() -> Outcome {
    let (all, any) = (" && x++".repeat(LENGTH), " || !x++".repeat(LENGTH));
    check_body("", &format!("if (1{all}) return (0{any}) + x; return 0;"), 2 * LENGTH + 1)
}

fn comma_operators() -> Outcome {
    check_body("", &format!("return {}x;", "x = x + 1, ".repeat(LENGTH)), LENGTH + 1)
}

fn postfix_operators() -> Outcome {
    let ring = "struct node { struct node *next; int value; } ring = {&ring, 7};";
    check_body(ring, &format!("return (&ring){}->value;", "->next[0].next".repeat(LENGTH)), 7)
}

fn else_ifs() -> Outcome {
    let chain = repeat(|i| format!("if (x * {LENGTH} == {i} + 1) return {i}; else "));
    check_body("", &format!("{chain} return 0;"), LENGTH - 1)
}

fn cases() -> Outcome {
    let stacked = repeat(|i| format!("case -{i}: label{i}: "));
    let separate = repeat(|i| format!("case {i} + 1: return {i};\n"));
    check_body("", &format!("switch (x * {LENGTH}) {{ {stacked} {separate} }}"), LENGTH - 1)
}

fn initializers() -> Outcome {
    let forwards = repeat(|i| format!("{{{i}, 0}},"));
    let backwards = repeat(|i| format!("[{LENGTH} - {i}] = {i},"));
    let tables = format!("int a[][2] = {{{forwards}}}, b[] = {{{backwards}}};");
    check_body(&tables, &format!("return a[{LENGTH} - x][0] + b[x];"), 2 * (LENGTH - 1))
}

fn members() -> Outcome {
    let (fields, values) = (repeat(|i| format!("int m{i};")), repeat(|i| format!(".m{i} = {i},")));
    let record =
        format!("struct {{ union {{ int inner; }}; {fields} }} s = {{{values} .inner = 5}};");
    check_body(&record, "return s.m9999 - s.m10 + s.inner * x;", 9999 - 10 + 5)
}

fn declarators() -> Outcome {
    let locals = repeat(|i| format!(", v{} = v{i} + x", i + 1));
    check_body("", &format!("int v0 = 0{locals}; return v{LENGTH};"), LENGTH)
}

fn typedefs() -> Outcome {
    let chain = repeat(|i| format!("typedef t{i} t{};\n", i + 1));
    check_body(&format!("typedef short t0; {chain}"), &format!("return sizeof(t{LENGTH});"), 2)
}

fn parameters() -> Outcome {
    let (parameters, arguments) = (repeat(|i| format!("int p{i}, ")), repeat(|i| format!("{i}, ")));
    let function = format!("int pick({parameters}int last) {{ return p99 + last; }}");
    check_body(&function, &format!("return pick({arguments}x);"), 100)
}

fn every_error_is_found() -> Outcome {
    let statements = "do x = ; while (x +);\n".repeat(LENGTH / 2);
    let scratch = save_program(&format!("long answer(int x) {{\n{statements}return x; }}"))?;
    let errors = scratch.mcc("-fsyntax-only -ferror-limit=0 program.c").fail()?;
    let count = errors.matches("error: expected an expression").count();
    ensure!(count == LENGTH, "{count} errors");
    Ok(())
}
