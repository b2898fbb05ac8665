//! Each sanitizer reports planted mistakes at their lines, and keeps quiet without them.

use std::{fs, os::unix::process::ExitStatusExt, path::Path};

use crate::harness::{
    Finished, Outcome, Platform, Run, Scratch, Trial, check_same, ensure, project_files, root,
    tool, trials,
};

pub fn tests() -> Vec<Trial> {
    trials![
        undefined_behaviour_is_reported,
        undefined_behaviour_traps_without_a_library,
        run_reports_undefined_behaviour,
        neon_and_matrices_stay_in_their_buffers,
        sve_stays_in_its_buffers,
        only_active_lanes_count,
        the_examples_are_clean,
        coverage_counts_lines,
        threads_count_atomically,
        the_fuzzer_finds_a_guarded_fault,
    ]
}

/// The cases of a file: each one's line, and the text of its report.
fn cases(source: &Path) -> Outcome<Vec<(usize, String)>> {
    let text = fs::read_to_string(source)?;
    let lines = text.lines().zip(1..).filter(|(text, _)| text.starts_with("  case "));
    let cases: Vec<_> =
        lines.filter_map(|(text, line)| Some((line, text.split_once("// ")?.1.into()))).collect();
    ensure!(cases.len() > 3, "{} has no cases", source.display());
    Ok(cases)
}

/// Runs each case without its mistake and with it. `judge` gets the second run, its line and its text.
fn check_cases(
    name: &str,
    platform: Platform,
    flags: &str,
    judge: fn(&Finished, &str, &str) -> bool,
) -> Outcome {
    let (scratch, source) = (Scratch::new()?, root().join("tests/sanitizers").join(name));
    scratch.mcc(flags).args(platform.flags()).arg(&source).succeed()?;
    for (number, (line, expected)) in cases(&source)?.into_iter().enumerate() {
        let run = |bad: &str| {
            platform.execute(scratch.join("a.out")).args([&number.to_string(), bad]).finish()
        };
        check_same("", &run("0")?.require_status(0)?.stderr)?;
        let faulty = run("1")?;
        let is_caught = judge(&faulty, &format!("{name}:{line}"), &expected);
        ensure!(
            is_caught,
            "{name}:{line} on {} with {flags}: {}\n{}",
            platform.name(),
            faulty.status,
            faulty.stderr
        );
    }
    Ok(())
}

/// The same for AddressSanitizer. It takes seconds to start under qemu, so one run has all cases.
fn check_addresses(name: &str, platform: Platform, flags: &str) -> Outcome {
    let (scratch, source) = (Scratch::new()?, root().join("tests/sanitizers").join(name));
    let mut mcc = scratch.mcc("-fsanitize=address -fsanitize-recover=address");
    mcc.words(flags).args(platform.flags()).arg(&source).succeed()?;
    let run = |bad| {
        // LeakSanitizer cannot stop a thread under qemu.
        let options = "detect_leaks=0:halt_on_error=0:suppress_equal_pcs=0:print_legend=0";
        platform.execute(scratch.join("a.out")).env("ASAN_OPTIONS", options).arg(bad).finish()
    };
    check_same("", &run("0")?.require_status(0)?.stderr)?;
    let reports = run("1")?.stderr;
    for (line, expected) in cases(&source)? {
        let place = format!("{name}:{line}");
        let is_caught =
            reports.split("==ERROR").any(|it| it.contains(&place) && it.contains(&expected));
        ensure!(is_caught, "{place} on {} with {flags}:\n{reports}", platform.name());
    }
    Ok(())
}

fn is_reported(run: &Finished, line: &str, expected: &str) -> bool {
    let is_elsewhere = expected.contains("returned");
    run.status.code() == Some(1)
        && run.stderr.contains(expected)
        && (is_elsewhere || run.stderr.contains(line))
}

fn undefined_behaviour_is_reported() -> Outcome {
    let flags = "-fsanitize=undefined -fno-sanitize-recover=all";
    check_cases("undefined.c", Platform::X86_64, &format!("-O2 {flags}"), is_reported)?;
    check_cases("undefined.c", Platform::Armhf, flags, is_reported)
}

fn undefined_behaviour_traps_without_a_library() -> Outcome {
    let flags = "-O1 -static -fsanitize=undefined -fsanitize-trap=undefined";
    check_cases("undefined.c", Platform::X86_64, flags, |run, _, _| {
        run.status.signal() == Some(libc::SIGILL)
    })
}

fn run_reports_undefined_behaviour() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int main(int n) {\n  return (2147483647 + n) * 0 + 3;\n}")?;
    let report = scratch.mcc("--run -fsanitize=undefined a.c").finish()?.require_status(3)?.stderr;
    ensure!(report.starts_with("a.c:2:11: runtime error: signed integer overflow"), "{report}");
    Ok(())
}

fn neon_and_matrices_stay_in_their_buffers() -> Outcome {
    check_addresses("neon.c", Platform::X86_64, "-O2 -mneon-portable")?;
    check_addresses("neon.c", Platform::Armhf, "-O0")?;
    check_addresses("neon.c", Platform::Aarch64, "-O2")
}

fn sve_stays_in_its_buffers() -> Outcome {
    check_addresses("sve.c", Platform::X86_64, "-msve-portable")?;
    check_addresses("sve.c", Platform::Aarch64, "-O2 -march=armv8-a+sve")
}

fn only_active_lanes_count() -> Outcome {
    for (platform, file) in [(Platform::Aarch64, "sve.ll"), (Platform::X86_64, "x86.ll")] {
        let path = root().join("tests/sanitizers").join(file).display().to_string();
        check_addresses("lanes.c", platform, &shlex::try_quote(&path)?)?;
    }
    Ok(())
}

fn the_examples_are_clean() -> Outcome {
    let scratch = Scratch::new()?;
    for source in project_files("examples/*.c") {
        if source.with_extension("tbl").exists() {
            continue;
        }
        scratch
            .mcc("-O1 -mneon-portable -fsanitize=address,undefined -lm")
            .arg(&source)
            .succeed()?;
        let finished = tool(scratch.join("a.out")).finish()?.require_status(0)?;
        check_same(
            &fs::read_to_string(source.with_extension("output"))?,
            &(finished.stdout + &finished.stderr),
        )?;
    }
    Ok(())
}

fn coverage_counts_lines() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "int main(void) {\n  int sum = 0;\n  for (int i = 0; i < 5; i++)\n    sum += i;\n  if (!sum)\n    return 1;\n}\n";
    scratch.write("a.c", source)?;
    scratch.write("out/.keep", "")?;
    scratch.mcc("--coverage -O2 -c a.c -o out/a.o").succeed()?;
    scratch.mcc("--coverage out/a.o").succeed()?;
    tool(scratch.join("a.out")).succeed()?;
    let counts =
        tool("llvm-cov-22").current_dir(scratch.path()).words("gcov -t out/a.gcda").succeed()?;
    ensure!(counts.contains(" 5:    4:") && counts.contains("#####:    6:"), "{counts}");
    Ok(())
}

fn threads_count_atomically() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "void f(void) {}\n")?;
    for (flags, is_atomic) in [
        ("", false),
        ("-pthread", true),
        ("-fprofile-update=atomic", true),
        ("-pthread -fprofile-update=single", false),
    ] {
        let code = scratch.mcc("-fprofile-arcs -S -emit-llvm -o - a.c").words(flags).succeed()?;
        ensure!(code.contains("atomicrmw") == is_atomic, "with '{flags}': {code}");
    }
    Ok(())
}

fn the_fuzzer_finds_a_guarded_fault() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "#include <string.h>
        int LLVMFuzzerTestOneInput(const char *data, size_t size) {
          if (size < 8 || data[0] != 'm' || data[1] != 'c' || memcmp(data + 2, \"vector\", 6)) return 0;
          return ((volatile char *)data)[size] & 0;
        }";
    scratch.write("a.c", source)?;
    scratch.mcc("-O1 -fsanitize=fuzzer,address a.c").succeed()?;
    let mut fuzzer = tool(scratch.join("a.out"));
    let report = fuzzer
        .current_dir(scratch.path())
        .words("-seed=1 -runs=3000000 -max_len=16")
        .finish()?
        .stderr;
    ensure!(report.contains("heap-buffer-overflow") && report.contains("a.c:4"), "{report}");
    scratch.write("b.c", "int main(int n) { return n == 77; }")?;
    scratch.mcc("-fsanitize=fuzzer-no-link b.c").succeed()?;
    tool(scratch.join("a.out")).succeed().map(drop)
}
