//! Goes through `--help`, which prints the table of flags, and holds each row to its section.

use std::{collections::BTreeMap, fs, path::PathBuf};

use itertools::Itertools;

use crate::harness::{Outcome, Run, Scratch, Trial, check_same, clang, ensure, mcc, root, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        each_flag_changes_something,
        each_linker_flag_arrives,
        the_defaults_are_also_those_of_clang,
        each_refused_flag_is_an_error,
    ]
}

const DEFAULTS: &str = "What mcc does anyway";
const HINTS: &str = "Hints, which change no result and no protection";
const LINKING: &str = "Linking";
const TESTS: &str = "Tests";
const REFUSED: &str = "Refused";

/// These need more than a scene has, and have tests of their own.
const TESTED_APART: &[&str] = &[
    "-fprofile-update=<method>",
    "--run",
    "--specs <file>",
    "--gcc-toolchain <folder>",
    "--cycles",
    "--print-needed-march",
    "--check-builtin <name>",
    "--against <function>",
];

/// Command lines for `effects.c`. A flag must change what one of them gives.
const SCENES: &[&str] = &[
    "-O2 -g -S -emit-llvm -o - -fstack-protector -fno-omit-frame-pointer",
    "-E -dM",
    "-E -dM --target=aarch64-linux-gnu -march=armv8-a+sve",
    "-E -DTEXT -MD -include extra.h",
    "-O0 -S -emit-llvm -o - --target=aarch64-linux-gnu",
    "-O2 -S -o - -fno-asynchronous-unwind-tables",
    "-E -v -DTEXT",
    "-fsyntax-only -DMISTAKES -Wall",
    "-M -DTEXT -DMISSING",
    "-O0 -S -o - --target=aarch64-linux-gnu",
    "-O0 -g -c",
    "-O2 -S -o - --target=arm-linux-gnueabihf",
    "-c -x assembler-with-cpp --target=aarch64-linux-gnu",
    "--list-builtins vabd_s8",
    "-c absent.o",
    "-DTRIVIAL",
    "-O1 -S -emit-llvm -o - -fsanitize=undefined -fsanitize-trap=null -fno-sanitize-recover=shift,bounds,alignment",
];

/// A value to try, by the text that stands for it or by the whole spelling.
const VALUES: &[(&str, &str)] = &[
    ("<arch>", "armv8.2-a+dotprod"),
    ("<bits>", "256"),
    ("<bytes>", "16"),
    ("<checks>", "undefined"),
    ("<count>", "1"),
    ("<cpu>", "cortex-a76"),
    ("<feature>", "avx2"),
    ("<file>", "extra.h"),
    ("<filling>", "zero"),
    ("<folder>", "folder"),
    ("<format>", "zlib"),
    ("<kinds>", "standard"),
    ("<language>", "assembler-with-cpp"),
    ("<level>", "1"),
    ("<mnemonic>", "sabd"),
    ("<mode>", "off"),
    ("<model>", "local-exec"),
    ("<name[=body]>", "EXTRA"),
    ("<old=new>", "effects.c=other.c"),
    ("<option>", "-unroll-count=3"),
    ("<options>", "--defsym=A=1"),
    ("<order>", "row-major"),
    ("<regex>", "lower"),
    ("<register>", "x18"),
    ("<rows>x<columns>", "2x1"),
    ("<setting>", "ssp-buffer-size=4"),
    ("<stage>", "before-matrix"),
    ("<triple>", "arm-linux-gnueabihf"),
    ("<unit>", "neon"),
    ("<version>", "4"),
    ("<when>", "always"),
    ("<which>", "all"),
    ("[<pattern>]", "vadd_s8"),
    ("--builtins <file>", "own.tbl"),
    ("--sysroot <folder>", "folder"),
    ("--explain <name>", "vadd_s8"),
    ("--check-rewrite <name>", "cancel_transposes"),
    ("-U <name>", "__linux__"),
    ("-W<name>", "zero-length-array"),
    ("-fcf-protection=<kind>", "branch"),
    ("-flax-vector-conversions=<kind>", "all"),
    ("-ffp-exception-behavior=<mode>", "strict"),
    ("-ffp-model=<model>", "fast"),
    ("-flto=<kind>", "thin"),
    ("-fno-sanitize-trap=<checks>", "null"),
    ("-include-pch <file>", "extra.pch"),
    ("-fno-builtin-<name>", "memcpy"),
    ("-fvisibility=<kind>", "hidden"),
    ("-print-<question>", "libgcc-file-name"),
    ("-std=<name>", "c11"),
];

/// The spellings of each row, by the titles of the sections.
fn rows() -> Outcome<Vec<(String, Vec<String>)>> {
    let (mut rows, mut title) = (Vec::<(String, Vec<String>)>::new(), "");
    let (help, mut continues) = (mcc().arg("--help").succeed()?, false);
    for line in help.lines() {
        if let Some(heading) = line.strip_suffix(':').filter(|_| !line.starts_with(' ')) {
            title = heading;
        } else if line.starts_with("  -") {
            let list = line.trim().split("  ").next().unwrap_or_default();
            if !continues {
                rows.push((title.to_owned(), Vec::new()));
            }
            continues = list.ends_with(',');
            let spellings = list.trim_end_matches(',').split(", ").map(str::to_owned);
            rows.last_mut().into_iter().zip([spellings]).for_each(|(row, it)| row.1.extend(it));
        }
    }
    ensure!(rows.len() > 100, "only {} rows were found", rows.len());
    Ok(rows)
}

fn spellings_under(section: &str) -> Outcome<Vec<String>> {
    let rows = rows()?.into_iter().filter(|(title, _)| title == section);
    let spellings = rows.flat_map(|(_, spellings)| spellings).collect_vec();
    ensure!(!spellings.is_empty(), "--help has no section '{section}'");
    Ok(spellings)
}

/// The spelling with its value, or with `otherwise` if `VALUES` has none for it.
fn with_value(spelling: &str, otherwise: &str) -> String {
    let Some(start) = spelling.find("[<").or(spelling.find('<')) else {
        return spelling.to_owned();
    };
    let (name, blank) = spelling.split_at(start);
    let find = |wanted| VALUES.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value);
    [name, find(spelling).or(find(blank)).unwrap_or(otherwise)].concat()
}

/// All that a command gives: its status, its text and the files that it leaves.
type Observed = (bool, String, BTreeMap<PathBuf, Vec<u8>>);

fn observe(flags: &str) -> Outcome<Observed> {
    let scratch = Scratch::new()?;
    scratch.write("effects.c", fs::read(root().join("tests/flags/effects.c"))?)?;
    scratch.write("extra.h", "#define EXTRA 1\n")?;
    scratch.write("extra.pch", "mcc precompiled header\nextra.h\0")?;
    scratch.write("own.tbl", fs::read(root().join("examples/own_builtin.tbl"))?)?;
    for empty in ["folder/empty.h", "absent.o"] {
        scratch.write(empty, "")?;
    }
    let finished =
        scratch.mcc("-fdebug-compilation-dir=.").words(flags).arg("effects.c").finish()?;
    let files = fs::read_dir(scratch.path())?.flatten();
    let files = files.filter_map(|it| Some((it.file_name().into(), fs::read(it.path()).ok()?)));
    Ok((finished.status.success(), finished.stdout + &finished.stderr, files.collect()))
}

fn each_flag_changes_something() -> Outcome {
    let plain: Vec<_> = SCENES.iter().map(|scene| observe(scene)).try_collect()?;
    for (scene, first) in SCENES.iter().zip(&plain) {
        ensure!(*first == observe(scene)?, "'{scene}' varies by itself");
    }
    let changes = |spelling: &str| -> Outcome<bool> {
        let flag = with_value(spelling, "1");
        for (scene, plain) in SCENES.iter().zip(&plain) {
            for no in ["", "no-"].into_iter().take(1 + usize::from(flag.contains("[no-]"))) {
                let seen = observe(&format!("{scene} {}", flag.replace("[no-]", no)))?;
                // A refusal is no effect. An error in the source may be one.
                if seen != *plain && (seen.0 || seen.1.starts_with("effects.c:")) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    };
    let mut idle = Vec::new();
    for (title, spellings) in rows()? {
        let is_exempt = [DEFAULTS, HINTS, LINKING, TESTS, REFUSED].contains(&title.as_str())
            || TESTED_APART.contains(&spellings[0].as_str());
        if !is_exempt && !changes(&spellings[0])? {
            idle.push(spellings[0].clone());
        }
    }
    ensure!(
        idle.is_empty(),
        "no effect was seen of {idle:?}: see SCENES and VALUES in {}",
        file!()
    );
    Ok(())
}

fn each_linker_flag_arrives() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.o", "")?;
    for spelling in spellings_under(LINKING)? {
        let flag = with_value(&spelling, "value");
        let log = scratch.mcc("-v a.o").words(&flag).finish()?.stderr;
        let word = format!("\"{}\"", flag.split(' ').next().unwrap_or_default());
        ensure!(log.contains(&word), "the linker did not get {flag}:\n{log}");
    }
    Ok(())
}

fn the_defaults_are_also_those_of_clang() -> Outcome {
    let code = |flags: &str| {
        let mut command = clang();
        command.current_dir(root()).words("tests/flags/effects.c -fenable-matrix -O1 -S -o - -w");
        command.words(flags).succeed()
    };
    let known_to_clang = |flag: &String| !flag.starts_with("-mfp16-format");
    check_same(
        &code("")?,
        &code(&spellings_under(DEFAULTS)?.into_iter().filter(known_to_clang).join(" "))?,
    )
}

fn each_refused_flag_is_an_error() -> Outcome {
    for spelling in spellings_under(REFUSED)? {
        let errors = mcc().words(&with_value(&spelling, "value")).words("-E -").fail()?;
        ensure!(errors.contains("does not support"), "{spelling}: {errors}");
    }
    Ok(())
}
