//! Calls between mcc's objects and clang's, on seeded random signatures.

mod types;

use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;
use types::{CType, Generator};

use crate::{
    harness::{Outcome, Platform, Run, Scratch, Trial, check_same, clang, mcc, trials},
    targets::{clang_for, link_for_board, run_on_board, triples},
};

const SIGNATURES: usize = 40;

/// Machines that are no record's default.
const VARIANTS: [&str; 5] = [
    "arm-none-eabi -mcpu=cortex-m0",
    "arm-none-eabi -mcpu=cortex-m4 -mfloat-abi=softfp",
    "arm-none-eabi -mcpu=cortex-m4 -mfloat-abi=hard",
    "arm-none-eabi -mcpu=cortex-m55 -mfloat-abi=hard",
    "arm-linux-gnueabihf -mfpu=neon",
];

pub fn tests() -> Vec<Trial> {
    let targets =
        triples().expect("mcc lists its targets").into_iter().chain(VARIANTS.map(String::from));
    // Targets that share a convention get different seeds, so that together they cover more.
    let trial = |(seed, (target, level)): (u64, (String, &'static str))| {
        let name = format!("abi::random_signatures {target} {level} seed {seed}");
        Trial::test(name, move || calls_agree(&target, seed, level))
    };
    let random = (1..).zip(targets.zip(["-O0", "-O0", "-O1"].into_iter().cycle())).map(trial);
    random.chain(trials![apples_va_arg_finds_aligned_aggregates]).collect()
}

/// mcc calls clang's functions, and clang calls mcc's. `level` is mcc's.
fn calls_agree(target: &str, seed: u64, level: &str) -> Outcome {
    let (scratch, is_apple) = (Scratch::new()?, target.contains("apple"));
    scratch.write("calls.c", program(target, seed))?;
    let run = |mut compiler: Command, arguments: &str| {
        compiler.current_dir(scratch.path()).words(arguments).succeed()
    };
    let (flags, product) =
        (format!("--target={target}"), if is_apple { "-S -emit-llvm" } else { "-c" });
    let common = format!(
        "-w -fenable-matrix -fno-stack-protector -DCALLS={} {product} calls.c",
        2 * SIGNATURES
    );
    run(mcc(), &format!("{flags} {common} {level} -DOWN=mcc -DPEER=clang -o mcc.o"))?;
    run(clang_for(&flags), &format!("{common} -DOWN=clang -DPEER=mcc -DWITH_MAIN -o clang.o"))?;
    if is_apple {
        // LLVM can follow Apple's convention in an ELF object, which qemu can run.
        for object in ["mcc.o", "clang.o"] {
            run(clang(), &format!("-w {flags}-elf -c -x ir {object} -o {object}"))?;
        }
    }
    check_same("all called\n", &link_and_run(&scratch, target)?)
}

fn apples_va_arg_finds_aligned_aggregates() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "#include <stdarg.h>
        typedef struct { float __attribute__((vector_size(16))) a, b; } pair;
        int last(int n, ...) { va_list l; va_start(l, n); va_arg(l, long); return va_arg(l, pair).b[3]; }
        int main(void) { return last(0, 1L, (pair){{1, 2, 3, 4}, {5, 6, 7, 8}}) != 8; }";
    scratch.write("a.c", source)?;
    scratch.mcc("--target=arm64-apple-macos -fno-stack-protector -S -emit-llvm a.c").succeed()?;
    clang()
        .current_dir(scratch.path())
        .words("-w --target=arm64-apple-macos-elf -c a.ll")
        .succeed()?;
    scratch.mcc("--target=aarch64-linux-gnu a.o").succeed()?;
    Platform::Aarch64.execute(scratch.join("a.out")).succeed().map(drop)
}

/// The objects ask almost nothing of a C library, so any of the same convention serves.
fn link_and_run(scratch: &Scratch, target: &str) -> Outcome<String> {
    let platform = match () {
        _ if target.starts_with("x86_64") => Platform::X86_64,
        _ if target.contains("64") => Platform::Aarch64,
        _ if target.contains("linux") && target.contains("hf") => Platform::Armhf,
        _ => {
            let board = if target.contains("none") { target } else { "armv7a-none-eabi" };
            link_for_board(scratch).words(&format!("--target={board} mcc.o clang.o")).succeed()?;
            let cpu = target.split(' ').find_map(|flag| flag.strip_prefix("-mcpu="));
            return run_on_board(scratch, cpu.unwrap_or("max"));
        }
    };
    scratch.mcc("mcc.o clang.o -no-pie -o calls").args(platform.flags()).succeed()?;
    platform.execute(scratch.join("calls")).succeed()
}

/// One file with callees and callers. Each compiler's copy calls the other's.
fn program(target: &str, seed: u64) -> String {
    let mut generator = Generator::new(target, Rng::with_seed(seed));
    let functions = (0..SIGNATURES).map(|number| function(&mut generator, number)).join("\n");
    let calls = (0..SIGNATURES).map(|number| format!("call{number}();")).join("\n    ");
    let (prelude, types) = (include_str!("prelude.h"), generator.definitions);
    format!("{prelude}\n{types}\n{functions}\nvoid OWNS(run)(void) {{\n    {calls}\n}}\n")
}

fn function(generator: &mut Generator, number: usize) -> String {
    let result = generator.any(0);
    let count = generator.random.usize(1..=12);
    let mut arguments = (0..count).map(|_| generator.any(0)).collect_vec();
    let mut named = count;
    // clang's own callers and callees disagree when `...` follows a matrix.
    if generator.random.u8(..3) == 0 && !arguments.iter().any(|ty| ty.is_matrix) {
        named = generator.random.usize(1..=count);
        arguments.insert(named - 1, generator.word());
        arguments.splice(
            named..,
            arguments[named..].iter().filter(|ty| ty.is_variadic).cloned().collect_vec(),
        );
    }
    let is_variadic = named < arguments.len();
    let (fixed, extra) = arguments.split_at(named.min(arguments.len()));

    let declare = |(index, ty): (usize, &CType)| format!("{} a{index}", ty.name);
    let parameters =
        fixed.iter().enumerate().map(declare).chain(is_variadic.then(|| "...".into())).join(", ");
    let mut fetch = String::new();
    if is_variadic {
        let each = (named..)
            .zip(extra)
            .map(|it| format!("{} = va_arg(list, {});", declare(it), it.1.name));
        fetch = format!(
            "va_list list; va_start(list, a{}); {} va_end(list);",
            named - 1,
            each.format(" ")
        );
    }
    let for_each = |action: &str| {
        let line = |(index, ty): (usize, &CType)| {
            format!("{action}({}, a{index}, {});", ty.name, index + number)
        };
        arguments.iter().enumerate().map(line).join(" ")
    };
    let (result, checks, fills) = (result.name, for_each("VERIFY"), for_each("DEFINE"));
    let names = (0..arguments.len()).map(|index| format!("a{index}")).join(", ");
    format!(
        "{result} PEERS(f{number})({parameters});
{result} OWNS(f{number})({parameters}) {{
    {fetch} {checks}
    DEFINE({result}, result, {number});
    return result;
}}
static void call{number}(void) {{
    {fills}
    {result} result = PEERS(f{number})({names});
    VERIFY({result}, result, {number});
    calls++;
}}"
    )
}
