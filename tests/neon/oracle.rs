//! Runs builtins on edge values, and compares the results with those of clang's builds under qemu.
//!
//! Both compilers build the same wrappers, and `exercise.c` prints a hash of each one's results.
//! x86-64 is held to AArch64's results, and so are the builtins that clang lacks on AArch32.

use std::{
    collections::{BTreeSet, HashMap},
    sync::OnceLock,
};

use itertools::Itertools;
use regex_lite::Regex;

use super::catalog::{self, Builtin, HEADERS};
use crate::harness::{Outcome, Platform, Run, Scratch, check_same, clang, ensure, mcc, root};

/// The bytes of each argument, as in `exercise.c`.
const SLOT: usize = 128;

/// What `exercise.c` prints for an instruction that qemu does not know.
const ILLEGAL: &str = "illegal";

/// Names that clang's headers define and for which it is no oracle, so that AArch64's results or a
/// program in `programs/` stand in. It drops the upper bits in the fixed-point conversions, lets a
/// field of an `fpm_t` spill into the next, swaps the halves in AArch32's conversions to bfloat16,
/// and cannot generate the others.
fn clang_fails(platform: Platform) -> &'static str {
    match platform {
        Platform::Armhf => r"^(vcmla|vld.q_dup_[su]64|vcvtq_(low|high)_bf16_f32)",
        _ => r"^(vcvth_n_(f16_[su](32|64)|[su](32|64)_f16)|__arm_set_fpm)",
    }
}

/// Checks every builtin, as mcc builds it for `platform` with `flags`.
pub fn compare(platform: Platform, flags: &[&str]) -> Outcome {
    let builtins = catalog::computing_builtins(platform)?;
    let tested = Program::build(mcc().args(flags), platform, &builtins)?;
    let (mut compared, mut different) = (0, Vec::new());
    for (label, hash) in tested.hashes(false)?.iter().sorted() {
        let Some((oracle, flush, expected)) = expectation(platform, label)? else { continue };
        compared += 1;
        if hash != expected {
            different.push((label.clone(), oracle, flush));
        }
    }
    ensure!(compared * 10 >= builtins.len() * 9, "only {compared} calls have an oracle");
    let Some((first, oracle, flush)) = different.first() else { return Ok(()) };
    let (expected, actual) = (oracle.run(*flush, Some(first))?, tested.run(false, Some(first))?);
    let trials = expected.split("\n\n").zip(actual.split("\n\n"));
    let (expected, actual) = trials.into_iter().find(|(a, b)| a != b).unwrap_or_default();
    let difference = check_same(expected, actual).err();
    let difference = difference.as_ref().and_then(|failure| failure.message()).unwrap_or_default();
    let labels = different.iter().map(|(label, ..)| label).join(" ");
    Err(format!("results differ for {labels}\nthe first, on:\n{expected}\n{difference}").into())
}

/// The program that knows a call's results, whether it must flush subnormals, and the hash.
fn expectation(
    platform: Platform,
    label: &str,
) -> Outcome<Option<(&'static Program, bool, &'static String)>> {
    if platform == Platform::Armhf {
        let own = Oracle::of(Platform::Armhf)?;
        if let Some(hash) = own.hashes.get(label) {
            return Ok(Some((&own.program, false, hash)));
        }
    }
    // AArch32's vector unit always flushes subnormals to zero.
    let (oracle, flush) = (Oracle::of(Platform::Aarch64)?, platform == Platform::Armhf);
    let hash = if flush { &oracle.flushed } else { &oracle.hashes }.get(label);
    let hash = hash.filter(|hash| *hash != ILLEGAL);
    Ok(hash.map(|hash| (&oracle.program, flush, hash)))
}

/// clang's build of all the builtins that it has on a platform, made once for all tests.
struct Oracle {
    program: Program,
    hashes: HashMap<String, String>,
    flushed: HashMap<String, String>,
}

impl Oracle {
    fn of(platform: Platform) -> Outcome<&'static Self> {
        static ORACLES: [OnceLock<Outcome<Oracle>>; 2] = [const { OnceLock::new() }; 2];
        let slot = &ORACLES[usize::from(platform == Platform::Armhf)];
        slot.get_or_init(|| Self::build(platform)).as_ref().map_err(Clone::clone)
    }

    fn build(platform: Platform) -> Outcome<Self> {
        let (known, fails): (BTreeSet<_>, _) =
            (catalog::clang_names(platform)?, Regex::new(clang_fails(platform))?);
        let mut builtins = catalog::computing_builtins(platform)?;
        builtins.retain(|builtin| known.contains(&builtin.name) && !fails.is_match(&builtin.name));
        // A static never drops its folder, so the program goes where cargo keeps such files.
        let mut program = Program::build(clang().arg("-O1"), platform, &builtins)?;
        program.keep(&format!("neon-oracle-{}", platform.name()))?;
        let flushed =
            if platform == Platform::Aarch64 { program.hashes(true)? } else { HashMap::new() };
        Ok(Self { hashes: program.hashes(false)?, flushed, program })
    }
}

struct Program {
    platform: Platform,
    path: std::path::PathBuf,
    folder: Option<Scratch>,
}

impl Program {
    fn build(
        compiler: &mut std::process::Command,
        platform: Platform,
        builtins: &[Builtin],
    ) -> Outcome<Self> {
        let folder = Scratch::new()?;
        let (source, object) =
            (folder.write("calls.c", wrappers(builtins))?, folder.join("calls.o"));
        compiler
            .args(catalog::flags(platform))
            .words("-c -ffp-contract=off -fno-strict-aliasing -o");
        compiler.arg(&object).arg(source).succeed()?;
        let (path, main) = (folder.join("exercise"), root().join("tests/neon/exercise.c"));
        let mut link = clang();
        link.args(platform.flags()).words("-O2 -static").args([main, object]).words("-lm -o");
        link.arg(&path).succeed()?;
        Ok(Self { platform, path, folder: Some(folder) })
    }

    fn keep(&mut self, name: &str) -> Outcome {
        let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::copy(&self.path, &kept)?;
        (self.path, self.folder) = (kept, None);
        Ok(())
    }

    /// The hash of every call, or each trial of one.
    fn run(&self, flush: bool, only: Option<&str>) -> Outcome<String> {
        let mode = if flush { "flush" } else { "exact" };
        self.platform.execute(&self.path).arg(mode).args(only).succeed()
    }

    fn hashes(&self, flush: bool) -> Outcome<HashMap<String, String>> {
        let output = self.run(flush, None)?;
        let pairs = output.lines().filter_map(|line| line.split_once(' '));
        Ok(pairs.map(|(label, hash)| (label.to_owned(), hash.to_owned())).collect())
    }
}

/// A wrapper for each builtin at both ends of its immediates' ranges, and the table of them all.
fn wrappers(builtins: &[Builtin]) -> String {
    let (mut functions, mut table) = (Vec::new(), Vec::new());
    for builtin in builtins {
        let ends =
            builtin.ranges().map(|(low, high)| [low, high].into_iter().dedup().collect_vec());
        for immediates in ends.multi_cartesian_product() {
            let call = builtin.call(&immediates, |position, ty| match ty.ends_with('*') {
                true => format!("({ty})(in + {})", position * SLOT + 16),
                false => format!("*({ty} *)(in + {})", position * SLOT),
            });
            let store = match builtin.result.as_str() {
                "void" => String::new(),
                result => format!("*({result} *)out = "),
            };
            let label =
                immediates.iter().fold(builtin.name.clone(), |name, n| format!("{name}__{n}"));
            functions
                .push(format!("static void t_{label}(char *out, char *in) {{ {store}{call}; }}"));
            let types =
                [builtin.result.as_str()].into_iter().chain(builtin.values().map(|(_, ty)| ty));
            table.push(format!(
                "{{\"{label}\", \"{}\", t_{label}}},",
                types.map(element_code).join("")
            ));
        }
    }
    format!(
        "{HEADERS}{}\nconst struct {{ const char *label, *elements; void (*run)(char *, char *); }}\n\
         calls[] = {{\n{}\n{{0}}}};\n",
        functions.join("\n"),
        table.join("\n")
    )
}

/// The letter by which `exercise.c` knows a type's element.
pub fn element_code(ty: &str) -> char {
    const CODES: [(&str, char); 7] = [
        ("bfloat16", 'B'),
        ("float16", 'H'),
        ("float32", 'S'),
        ("float64", 'D'),
        ("8", 'b'),
        ("16", 'h'),
        ("32", 's'),
    ];
    let element = ty.split(['x', '_']).next().unwrap_or(ty).replace("128", "");
    CODES.iter().find(|(suffix, _)| element.ends_with(suffix)).map_or('d', |&(_, code)| code)
}
