//! Warning flags, against clang.

use std::{collections::BTreeSet, process::Command};

use itertools::Itertools;

use crate::harness::{Outcome, Run, Scratch, Trial, check_same, clang, ensure, mcc, root, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        every_name_that_clang_knows_is_accepted,
        an_error_that_would_never_come_is_mentioned,
        pedantic_finds_what_clang_finds,
        pedantic_spares_the_headers,
        format_security_finds_what_clang_finds,
    ]
}

fn every_name_that_clang_knows_is_accepted() -> Outcome {
    let listed = clang().arg("--autocomplete=-W").succeed()?;
    let flags = listed.lines().filter_map(|line| line.split('\t').next());
    let flags = flags.filter(|flag| !flag.ends_with([',', '='])).collect_vec();
    ensure!(flags.len() > 2000, "clang lists only {} flags", flags.len());
    mcc().args(flags).words("-Wunknown-warning-option -Werror -E -").succeed().map(drop)
}

fn an_error_that_would_never_come_is_mentioned() -> Outcome {
    let messages = |flags| Ok(mcc().words(flags).words("-E -").finish()?.require_status(0)?.stderr);
    let said: Outcome<String> = messages("-Werror -Werror=thread-safety");
    ensure!(
        said.as_ref().is_ok_and(|it| it.contains("does not check '-Wthread-safety'")),
        "{said:?}"
    );
    check_same("", &messages("-Wthread-safety -Werror=format-security -Werror=unused")?)
}

fn pedantic_finds_what_clang_finds() -> Outcome {
    for standard in ["gnu89", "c99", "c11", "gnu17", "c23"] {
        compare("extensions.c", &format!("-std={standard} -pedantic"))?;
    }
    compare("extensions.c", "-pedantic-errors -Wno-gnu -Wno-error=c23-extensions")?;
    compare("extensions.c", "-Wzero-length-array -Wno-c23-extensions -Wno-extra-semi")
}

fn pedantic_spares_the_headers() -> Outcome {
    let scratch = Scratch::new()?;
    let headers = ["arm_neon", "assert", "stdarg", "stdatomic", "stdbool", "stddef", "tgmath"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let body = "int f(int32x4_t v, atomic_int *a) {
        bool b = atomic_load(a); assert(b); return vgetq_lane_s32(v, 1) + sqrt(b); }";
    scratch.write("a.c", includes + body)?;
    scratch.mcc("a.c -emit-llvm -std=gnu11 -pedantic-errors -Werror").succeed().map(drop)
}

fn format_security_finds_what_clang_finds() -> Outcome {
    compare("formats.c", "-Werror=format-security")?;
    // The C library's macros then hide most of these calls from clang.
    let fortified = findings(mcc(), "formats.c", "-O2 -D_FORTIFY_SOURCE=2 -Wno-unused-result")?;
    check_same(&findings(clang(), "formats.c", "")?, &fortified)
}

/// Requires the same lines, severities and names from both compilers.
fn compare(file: &str, flags: &str) -> Outcome {
    check_same(&findings(clang(), file, flags)?, &findings(mcc(), file, flags)?)
        .map_err(|error| format!("with {flags}: {}", error.message().unwrap_or_default()).into())
}

fn findings(mut compiler: Command, file: &str, flags: &str) -> Outcome<String> {
    compiler.current_dir(root().join("tests/flags")).arg(file).words(flags);
    let messages = compiler.words("-fsyntax-only -ferror-limit=0 -Wno-gcc-compat").finish()?.stderr;
    let finding = |message: &str| {
        let (line, _, severity) = message.strip_prefix(file)?.split(':').skip(1).next_tuple()?;
        let name = message.rsplit_once("-W").map_or("", |(_, name)| name);
        (severity != " note").then(|| format!("{line:>3}{severity} {name}\n"))
    };
    let found: BTreeSet<String> = messages.lines().filter_map(finding).collect();
    ensure!(!found.is_empty(), "no findings with {flags}");
    Ok(found.iter().join(""))
}
