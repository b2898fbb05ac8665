//! Flags: which are accepted, which are refused, and what they change.

use super::{HELLO, check_mentions};
use crate::harness::{Outcome, Run, Scratch, Trial, check_same, clang, ensure, mcc, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        unusable_flags_are_errors_that_say_why,
        the_flags_of_real_builds_are_accepted_quietly,
        an_unknown_warning_only_warns,
        warning_flags_decide_as_in_clang,
        the_error_limit_is_obeyed,
        colour_is_used_only_on_request,
        an_absurd_line_gives_a_short_printable_message,
        response_files_nest,
        queries_need_no_input,
        the_time_report_names_each_stage,
        inspection_is_for_aarch64_and_all_else_for_the_host,
        each_stage_of_the_ir_can_be_seen,
    ]
}

fn unusable_flags_are_errors_that_say_why() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int a;")?;
    for (flags, reason) in [
        ("-?", "unknown option '-?'"),
        ("-fsyntax-onyl", "did you mean '-fsyntax-only'?"),
        ("-fsanitize=memory", "does not support"),
        ("-Wa,--listing", "does not support"),
        ("-o", "'-o' needs a value"),
        ("-O2x", "the levels are"),
        ("-std=c++17", "the standards are"),
        ("-x c++", "the languages are"),
        ("-ffp-contract=maybe", "the choices are off, on, fast"),
        ("-fmatrix-tile=0x4", "sides from 1 to 64"),
        ("-Rpass=(", "cannot use '-Rpass=('"),
        ("-fno-lower-matrix", "needs -emit-llvm"),
        ("--target=aarch64-linux-gnu -mfpu=neon", "remove -mfpu=neon"),
        ("--target=aarch64-linux-gnu -mavx2", "unsupported option '-mavx2' for AArch64"),
        ("--target=aarch64-linux-gnu -march=armv8-a+dotprd", "did you mean 'dotprod'?"),
        ("--target=aarch64-linux-gnu -mcpu=cortex-a67", "did you mean 'cortex-a"),
        ("--target=arm-linux-gnueabihf -march=native", "'native' means this"),
        ("--target=x86_64-linux-gnu -m32", "unsupported option '-m32'"),
        ("--target=x86_64-linux-gnu -march=armv8-a", "unknown CPU 'armv8-a' for x86-64"),
        ("--target=aarch64-linux-gnu -fcf-protection", "only for x86-64"),
        ("b.cpp", "mcc compiles only C"),
        ("a.c -o both.o", "-o names one file"),
        ("-o a.c", "would overwrite an input"),
    ] {
        check_mentions(&scratch.mcc(&format!("-c a.c {flags}")).fail()?, reason)?;
    }
    ensure!(!scratch.join("a.o").exists(), "a refused command wrote a file");
    check_mentions(&mcc().fail()?, "no input files")
}

fn the_flags_of_real_builds_are_accepted_quietly() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", HELLO)?;
    for flags in [
        "--target=x86_64-unknown-linux-gnu -O3 -ffunction-sections -fdata-sections -fPIC -gdwarf-4 \
         -m64 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -Wall -Wextra",
        "-g -O2 -ffile-prefix-map=/build=. -fstack-protector-strong -Wformat -Wdate-time \
         -Werror=format-security -D_FORTIFY_SOURCE=2 -pipe -flto -pedantic -fvisibility=hidden",
        "-target arm-unknown-linux-gnueabihf -march=armv7-a -mfpu=neon-vfpv4 -mfloat-abi=hard \
         -mfp16-format=ieee -mno-unaligned-access -mthumb -Os -std=gnu99 -fno-strict-aliasing",
        "--target aarch64-linux-gnu -march=armv8-a+crc+simd -mtune=cortex-a72 -fno-vectorize \
         -Wshadow -Wcast-qual -Wstrict-prototypes -Wno-unused-but-set-variable -Wformat=2 -lm",
    ] {
        let finished =
            scratch.mcc(&format!("-Werror -c a.c {flags}")).finish()?.require_status(0)?;
        check_same("", &finished.stderr)?;
    }
    Ok(())
}

fn an_unknown_warning_only_warns() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int a;")?;
    let messages = |flags| scratch.mcc(&format!("-fsyntax-only a.c {flags}")).finish();
    let warned = messages("-Wno-unused-varaible")?.require_status(0)?.stderr;
    check_mentions(&warned, "warning: unknown warning option '-Wno-unused-varaible'")?;
    check_mentions(&warned, "did you mean '-Wno-unused-variable'?")?;
    messages("-Wlogical-op -Werror")?.require_status(1)?;
    check_same("", &messages("-Wlogical-op -Wno-unknown-warning-option -Werror")?.stderr)
}

fn warning_flags_decide_as_in_clang() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "void f(int parameter) {\nint local;\nint *p = 1;\n*p = 1 << 40;\n}";
    let source = scratch.write("a.c", source)?;
    for flags in [
        "",
        "-w",
        "-Wall",
        "-Wall -Wextra -Wno-int-conversion",
        "-Wall -Wno-unused -Wno-error=int-conversion",
        "-Wno-unused-variable -Wall -Werror",
        "-Werror -Wno-error=shift-count-overflow -Wunused-variable",
        "-Werror=unused-variable -Wno-shift-count-overflow",
        "-Werror -Wno-error -Wall -w -Wno-int-conversion",
    ] {
        let [ours, theirs] = [mcc(), clang()].map(|mut compiler| -> Outcome<String> {
            let finished = compiler.arg("-fsyntax-only").arg(&source).words(flags).finish()?;
            let verdict = |line: &str| {
                let severity = line.split(": ").nth(1)?;
                Some(format!("{severity} {}\n", line.rsplit_once(" [-W")?.1))
            };
            let mut verdicts: Vec<String> = finished.stderr.lines().filter_map(verdict).collect();
            verdicts.sort();
            Ok(format!("{flags}: {}\n{}", finished.status, verdicts.concat()))
        });
        check_same(&theirs?, &ours?)?;
    }
    Ok(())
}

fn the_error_limit_is_obeyed() -> Outcome {
    let scratch = Scratch::new()?;
    scratch
        .write("a.c", (0..30).map(|n| format!("int a{n} = missing{n};\n")).collect::<String>())?;
    for (flags, expected) in [("", 20), ("-ferror-limit=3", 3), ("-ferror-limit=0", 30)] {
        let errors = scratch.mcc(&format!("-fsyntax-only a.c {flags}")).fail()?;
        let count = errors.lines().filter(|line| line.starts_with("a.c:")).count();
        ensure!(count == expected, "{count} errors with '{flags}'");
        ensure!(errors.contains("too many errors") == (expected < 30), "{errors}");
    }
    Ok(())
}

fn colour_is_used_only_on_request() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "#error stop\n")?;
    let plain = scratch.mcc("-E a.c").fail()?;
    let coloured = scratch.mcc("-E a.c -fcolor-diagnostics").fail()?;
    ensure!(plain != coloured, "no colour in {coloured:?}");
    check_same(&plain, &regex_lite::Regex::new("\x1b\\[[0-9;]*m")?.replace_all(&coloured, ""))
}

fn an_absurd_line_gives_a_short_printable_message() -> Outcome {
    let scratch = Scratch::new()?;
    let comment = [b"/*", &b"\x1b[2J\xff\xc3\xa9".repeat(100_000)[..], b"*/"].concat();
    scratch.write("a.c", [b"int a = ", &comment[..], b" missing ", &comment, b";"].concat())?;
    let errors = scratch.mcc("-fsyntax-only a.c").fail()?;
    check_mentions(&errors, &format!("a.c:1:{}: error:", comment.len() + 10))?;
    check_mentions(&errors, "*/ missing /*")?;
    ensure!(errors.len() < 2000 && !errors.contains('\x1b'), "{errors:?}");
    Ok(())
}

fn response_files_nest() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a b.c", "FIRST SECOND\n")?;
    scratch.write("outer", "\u{feff}-E -P\r\n\"a b.c\"\r\n@inner\r\n")?;
    scratch.write("inner", "'-DFIRST=\"one two\"' -Wp,-DSECOND=3")?;
    check_same("\"one two\" 3", scratch.mcc("@outer").succeed()?.trim())?;
    scratch.write("inner", "@outer")?;
    check_mentions(&scratch.mcc("@outer").fail()?, "in a circle")?;
    check_mentions(&scratch.mcc("@absent").fail()?, "cannot read 'absent'")
}

fn queries_need_no_input() -> Outcome {
    check_mentions(&mcc().arg("--version").succeed()?, concat!("mcc ", env!("CARGO_PKG_VERSION")))?;
    let triple = mcc().words("--target=aarch64-linux-gnu -dumpmachine").succeed()?;
    check_same("aarch64-unknown-linux-gnu\n", &triple)?;
    let library = mcc().words("--target=aarch64-linux-gnu -print-file-name=libc.a").succeed()?;
    check_mentions(&library, "/aarch64-linux-gnu/lib/")?;
    let help = mcc().arg("--help").succeed()?;
    check_mentions(&help, "--list-builtins [<pattern>]")?;
    let long: Vec<_> = help.lines().filter(|line| line.len() > 100).collect();
    ensure!(long.is_empty(), "too wide: {long:#?}");
    Ok(())
}

fn the_time_report_names_each_stage() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", HELLO)?;
    let report = scratch.mcc("-c a.c -ftime-report").finish()?.require_status(0)?.stderr;
    let stages = ["preprocess", "parse", "sema", "codegen", "matrix", "optimize", "emit", "total"];
    stages.into_iter().try_for_each(|stage| check_mentions(&report, &format!("\n  {stage} ")))
}

fn inspection_is_for_aarch64_and_all_else_for_the_host() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int twice(int x) { int y = x + x; return y; }")?;
    let looked_at = scratch.mcc("a.c -emit-llvm").succeed()?;
    check_mentions(&looked_at, "target triple = \"aarch64-")?;
    ensure!(!looked_at.contains("alloca"), "locals are in memory:\n{looked_at}");
    scratch.mcc("a.c -S -emit-llvm").succeed()?;
    check_mentions(
        &scratch.read("a.ll")?,
        &format!("target triple = \"{}", std::env::consts::ARCH),
    )?;
    check_mentions(&scratch.read("a.ll")?, "alloca")
}

fn each_stage_of_the_ir_can_be_seen() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "#include <arm_neon.h>
        typedef float M __attribute__((matrix_type(2, 2)));
        M square(M m) { return m * m; }
        float sum(float32x4_t v) { return vaddvq_f32(v); }";
    scratch.write("a.c", source)?;
    for (flags, expected) in [
        ("--dump-ir=before-matrix", [true, true]),
        ("--dump-ir=after-matrix", [false, true]),
        ("--dump-ir before-portable", [false, true]),
        ("--dump-ir=after-portable", [false, false]),
        ("-emit-llvm -fno-lower-matrix", [true, false]),
    ] {
        let ir = scratch
            .mcc(&format!("--target=x86_64-linux-gnu -mneon-portable a.c {flags}"))
            .succeed()?;
        let is_called = |name| ir.lines().any(|line| line.contains("call ") && line.contains(name));
        ensure!(["@llvm.matrix.", "@llvm.aarch64."].map(is_called) == expected, "{flags}:\n{ir}");
    }
    Ok(())
}
