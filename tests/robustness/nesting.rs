//! Every recursive form, just below the nesting limit, far past it, and with an error at its heart.

use super::{check_answer, save_program};
use crate::harness::{Outcome, Run, Trial, ensure};

const LIMIT: usize = 2048;

/// A name, how many levels one repetition adds, and a function body that returns 1. In the body,
/// each part between `«` and `»` is repeated, and `§` marks the innermost place.
const FORMS: &[(&str, usize, &str)] = &[
    ("parentheses", 1, "return «(»§x«)»;"),
    ("calls", 1, "return «identity(»§x«)»;"),
    ("subscripts", 1, "int a[] = {0, 1}; return «a[»§x«]»;"),
    ("prefix_operators", 1, "return «+ »§x;"),
    ("casts", 1, "return «(int)»§x;"),
    ("parenthesized_casts", 1, "return «(int)(»§x«)»;"),
    ("assignments", 1, "int y; return «y = »§x;"),
    ("later_conditionals", 1, "return «!x ? 0 : »§x;"),
    ("middle_conditionals", 1, "return «x ? »§x« : 0»;"),
    ("sizes_of_values", 1, "return 0 < «sizeof »§x;"),
    ("sizes_of_types", 2, "return «sizeof(char[»§1«])»;"),
    ("compound_literals", 1, "return «(int){»§x«}»;"),
    ("types_of_literals", 2, "return «sizeof (char[»§1«]){0}»;"),
    ("generic_selections", 1, "return «_Generic(x, int: »§x«)»;"),
    ("statement_expressions", 1, "return «({ »§x«; })»;"),
    ("initialized_locals", 2, "return «({ __attribute__((unused)) int y = »§x«; y; })»;"),
    ("blocks", 1, "«{»return §x;«}»"),
    ("ifs", 1, "«if (x) »return §x; return 0;"),
    ("ifs_in_elses", 2, "«if (x) if (!x); else if (!x); else {»return §x;«}» return 0;"),
    ("loops", 3, "«for (;;) while (x) do »return §x;« while (x);» return 0;"),
    ("switches", 1, "«switch (x) case 1: »return §x; return 0;"),
    ("initializer_braces", 1, "int y«[1]» = «{»§x«}»; return «*»y;"),
    ("declarator_parentheses", 1, "int «(»§y«)» = x; return y;"),
    ("pointers", 1, "int «*»§p = 0; return !p;"),
    ("arrays", 1, "char a«[1]»§; return sizeof a;"),
    ("parameter_lists", 1, "void (*p)(«void (*)(»§int«)») = 0; return !p;"),
    ("typeofs", 1, "«typeof(»§int«)» y = x; return y;"),
    ("structs", 1, "«struct { »char §c;« } s;» return sizeof s;"),
    ("attributes", 4, "return «_Alignof(char __attribute__((aligned(»§1«))))»;"),
];

pub fn tests() -> Vec<Trial> {
    let trial = |&(name, levels, body): &(&str, usize, &'static str)| {
        Trial::test(format!("robustness::nesting::{name}"), move || {
            // The function and its `return` take a level too.
            check_answer(&function(body, (LIMIT - 4) / levels, ""), 1)?;
            check_one_error(&function(body, 10 * LIMIT, ""), "nesting limit of 2048")?;
            // At this depth, a parser that backtracks would never finish.
            check_one_error(&function(body, 100, " @ "), "error: ")
        })
    };
    FORMS.iter().map(trial).collect()
}

fn function(body: &str, depth: usize, innermost: &str) -> String {
    let parts = body.split(['«', '»']).zip([1, depth].into_iter().cycle());
    let body: String = parts.map(|(part, count)| part.repeat(count)).collect();
    let body = body.replace('§', innermost);
    format!("int identity(int x) {{ return x; }}\nlong answer(int x) {{ {body} }}")
}

fn check_one_error(source: &str, cause: &str) -> Outcome {
    let errors = save_program(source)?.mcc("-w -fsyntax-only program.c").fail()?;
    let is_alone = errors.matches("error: ").count() == 1;
    ensure!(is_alone && errors.contains(cause), "expected one error, with `{cause}`:\n{errors}");
    Ok(())
}
