//! Each attribute that mcc knows has an effect, is a hint, or is refused.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::harness::{Finished, Outcome, Run, Scratch, Trial, ensure, trials};

const TABLES: &str = include_str!("../src/sema/declaration/attribute/name.rs");

/// Programs, with the attributes that must change what mcc makes of each when put in place of `@`.
const PROBES: &[(&str, &str)] = &[
    (
        "@ void *f(int n, char *p) { return p; }",
        "_Noreturn; aarch64_sve_pcs; aarch64_vector_pcs; alloc_size(1); always_inline; cold; const; \
         constructor; destructor; enable_if(1, \"\"), overloadable; hot; malloc; no_stack_protector; \
         noinline; noreturn; optnone; overloadable; pure; retain; returns_nonnull; returns_twice; \
         section(\"s\"); target(\"sha3\"); used; visibility(\"hidden\"); weak",
    ),
    (
        "@ void f(void) {}",
        "naked; no_address_safety_analysis; no_instrument_function; no_sanitize(\"address\"); \
         no_sanitize_address; target_clones(\"sha3\", \"default\"); target_version(\"sha3\")",
    ),
    ("void g(void) {} @ void f(void) { g(); }", "flatten"),
    ("@ inline void f(void) {}", "gnu_inline"),
    (
        "@ int g(const char *, ...); void f(void) { g(\"%d\"); g(0); }",
        "deprecated; diagnose_if(1, \"\", \"warning\"); error(\"\"); format(printf, 1, 2); nodiscard; \
         nonnull; sentinel; unavailable; warn_unused_result; warning(\"\")",
    ),
    (
        "int printf(const char *, ...); @ char *t(const char *); void f(void) { printf(t(\"text\")); }",
        "format_arg(1)",
    ),
    (
        "void *g(void) { return 0; } @ void *f(void); void *p = f;",
        "alias(\"g\"); ifunc(\"g\"); weakref(\"g\")",
    ),
    ("int g(void); int f(void) { @ return g(); }", "musttail"),
    ("void f(char *const p @) {}", "pass_dynamic_object_size(0); pass_object_size(0)"),
    ("void g(int *); void f(void) { @ int x; }", "cleanup(g); maybe_unused; unused"),
    ("@ char s[2] = \"ab\";", "nonstring"),
    ("@ int x;", "aligned(64); common"),
    ("__attribute__((common)) @ int x;", "nocommon"),
    ("@ _Thread_local int x;", "tls_model(\"local-exec\")"),
    (
        "typedef unsigned char T @; T x;",
        "ext_vector_type(4); matrix_type(2, 2); mode(SI); neon_polyvector_type(8); \
         neon_vector_type(8); vector_size(8)",
    ),
    ("typedef __SVInt8_t T @; int size = sizeof(T);", "arm_sve_vector_bits(128)"),
    ("typedef char T @; void f(T x) {}", "scalable_vector_type(16)"),
    ("typedef void T @; T f(void); void g(void) { f(); }", "opaque_type(\"aarch64.svcount\")"),
    ("typedef int T @; int f(T *p) { return *p; }", "may_alias"),
    ("struct @ s { char c; int i; } x;", "packed"),
    ("union @ u { int *p; }; void g(union u); void f(int *p) { g(p); }", "transparent_union"),
    (
        "struct s { int n; char a[] @; }; long f(struct s *p) { return __builtin_dynamic_object_size(p->a, 0); }",
        "counted_by(n)",
    ),
];

pub fn tests() -> Vec<Trial> {
    trials![each_has_an_effect, hints_change_nothing, the_unsupported_are_refused, none_is_left_out]
}

fn compile(program: &str, attributes: &str) -> Outcome<Finished> {
    let scratch = Scratch::new()?;
    // The attributes have a line of their own, so that they move no message.
    scratch.write("a.c", program.replace('@', &format!("\n__attribute__(({attributes}))\n")))?;
    let flags = "--target=aarch64-linux-gnu -march=armv9-a -msve-vector-bits=128 -O1 -Wall -Wunterminated-string-initialization \
                 -fstack-protector-all -fsanitize=address -finstrument-functions";
    let mut finished =
        scratch.mcc(&format!("{flags} -emit-llvm --dump-ir before-matrix a.c")).finish()?;
    // This line names the scratch directory, which would make any two outputs differ.
    finished.stdout = finished.stdout.lines().filter(|line| !line.contains("!DIFile(")).join("\n");
    Ok(finished)
}

/// The words of one of the lists in the tables.
fn listed(list: &str) -> Vec<&'static str> {
    let text = TABLES.split_once(&format!("const {list}: &str = \"")).map_or("", |(_, rest)| rest);
    text.split('"')
        .next()
        .unwrap_or_default()
        .split([' ', '\\', '\n'])
        .filter(|it| !it.is_empty())
        .collect()
}

/// Those of `names` for which `__has_attribute` is true.
fn available(names: impl IntoIterator<Item = impl AsRef<str>>) -> Outcome<BTreeSet<String>> {
    let ask = |name: &str| format!("#if __has_attribute({name})\n{name}\n#endif\n");
    let scratch = Scratch::new()?;
    scratch.write("a.c", names.into_iter().map(|name| ask(name.as_ref())).collect::<String>())?;
    let answers = scratch.mcc("--target=aarch64-linux-gnu -E -P a.c").succeed()?;
    Ok(answers.split_whitespace().map(str::to_owned).collect())
}

fn each_has_an_effect() -> Outcome {
    for (program, attributes) in PROBES {
        let plain = compile(program, "")?;
        for attribute in attributes.split("; ") {
            let Finished { stdout, stderr, .. } = compile(program, attribute)?;
            let is_misread = ["unknown attribute", "wrong number", "not supported"];
            ensure!(!is_misread.iter().any(|it| stderr.contains(it)), "{attribute}: {stderr}");
            ensure!(
                (stdout, stderr) != (plain.stdout.clone(), plain.stderr.clone()),
                "{attribute} has no effect"
            );
        }
    }
    Ok(())
}

fn hints_change_nothing() -> Outcome {
    let (program, hints) = (PROBES[0].0, listed("HINTS"));
    let (plain, hinted) = (compile(program, "")?, compile(program, &hints.join(","))?);
    ensure!(!hints.is_empty() && available(&hints)?.len() == hints.len(), "a hint is denied");
    ensure!(hinted.stderr.is_empty() && hinted.stdout == plain.stdout, "{}", hinted.stderr);
    Ok(())
}

fn the_unsupported_are_refused() -> Outcome {
    let names = listed("UNSUPPORTED");
    ensure!(!names.is_empty() && available(&names)?.is_empty(), "a refused attribute is offered");
    for some in names.chunks(10) {
        let errors = compile(PROBES[0].0, &some.join(","))?.require_status(1)?.stderr;
        let is_refused =
            |name| errors.contains(&format!("error: the '{name}' attribute is not supported"));
        ensure!(some.iter().all(is_refused), "{errors}");
    }
    Ok(())
}

fn none_is_left_out() -> Outcome {
    let snake_case = |word: &str| {
        let letter = |it: char| if it.is_uppercase() { format!("_{it}") } else { it.to_string() };
        word.chars().map(letter).collect::<String>().trim_start_matches('_').to_lowercase()
    };
    let words = TABLES.split(|it: char| !it.is_alphanumeric() && it != '_');
    let mut names =
        available(words.filter(|it| it.starts_with(char::is_alphabetic)).map(snake_case))?;
    let probed = PROBES.iter().flat_map(|(_, attributes)| attributes.split("; "));
    for name in probed.filter_map(|it| it.split('(').next()).chain(listed("HINTS")) {
        names.remove(name);
    }
    ensure!(names.is_empty(), "these need a probe, or a place among the hints: {names:?}");
    Ok(())
}
