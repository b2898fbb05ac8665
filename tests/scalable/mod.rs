//! SVE's calling convention against clang's, SME's routines in objects, and runs at every length.

mod later;

use std::{fs::File, process::Command};

use fastrand::Rng;
use itertools::Itertools;

use crate::harness::{
    Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, mcc, root, tool, trials,
};

pub fn tests() -> Vec<Trial> {
    let mut tests = later::tests();
    tests.extend(trials![
        calls_agree_with_clang_at_128_bits,
        calls_agree_with_clang_at_512_bits,
        only_objects_that_need_routines_have_them,
        emulated_operators_give_the_machines_results,
        runs_that_agree_pass_on_output_and_status,
        runs_that_differ_are_told_apart,
    ]);
    tests
}

const SIGNATURES: usize = 40;

const PRELUDE: &str = r#"
#define FIXED __attribute__((arm_sve_vector_bits(BITS)))
#define V (BITS / 8)
#define P (V / 8)
#define JOIN(a, b) a##_##b
#define NAME(a, b) JOIN(a, b)
typedef svint32_t ints FIXED;
typedef svfloat16_t halves FIXED;
typedef svbool_t mask FIXED;
typedef struct { ints a[2]; struct { halves h; } inner; } vectors;
typedef struct { ints a; mask p[8]; } crowded;
typedef struct { mask p[2]; } masks;
typedef struct { ints a; mask p; } both;
typedef struct { ints a; long n[2]; } mixed;
typedef union { ints a; } overlaid;
typedef struct { double x[3]; } triple;
int printf(const char *, ...);

static void fill(void *object, int size, int seed) {
    for (int i = 0; i < size; i++) ((unsigned char *)object)[i] = (seed * 7 + i * 3) % 61;
}
static void check(void *object, int size, int seed) {
    for (int i = 0; i < size; i++)
        if (((unsigned char *)object)[i] != (seed * 7 + i * 3) % 61) printf("value %d differs\n", seed);
}
"#;

/// Each type, with the bytes before its padding.
const TYPES: [(&str, &str); 20] = [
    ("svint8_t", "V"),
    ("svfloat32_t", "V"),
    ("svbool_t", "P"),
    ("svcount_t", "P"),
    ("svint32x2_t", "2 * V"),
    ("svfloat64x3_t", "3 * V"),
    ("svuint8x4_t", "4 * V"),
    ("svboolx2_t", "2 * P"),
    ("ints", "V"),
    ("mask", "P"),
    ("vectors", "3 * V"),
    ("crowded", "2 * V"),
    ("masks", "2 * P"),
    ("both", "V + P"),
    ("mixed", "V + 16"),
    ("overlaid", "V"),
    ("triple", "24"),
    ("double", "8"),
    ("long", "8"),
    ("__Int32x4_t", "16"),
];

fn calls_agree_with_clang_at_128_bits() -> Outcome {
    calls_agree(128, "-O0")
}

fn calls_agree_with_clang_at_512_bits() -> Outcome {
    calls_agree(512, "-O1")
}

/// Each compiler's copy of one file calls the other's, on seeded random signatures.
fn calls_agree(bits: u64, level: &str) -> Outcome {
    let mut random = Rng::with_seed(bits);
    let functions = (0..SIGNATURES).map(|number| callee_and_caller(&mut random, number)).join("");
    let calls = (0..SIGNATURES).map(|number| format!("call{number}();")).join(" ");
    let run = format!("void NAME(OWN, run)(void) {{ {calls} printf(\"done\\n\"); }}\n");
    let scratch = Scratch::new()?;
    scratch.write("calls.c", [include_str!("types.h"), PRELUDE, &functions, &run].concat())?;
    scratch.write(
        "main.c",
        "void mcc_run(void), clang_run(void);\nint main(void) { mcc_run(); clang_run(); }",
    )?;
    let build = |mut compiler: Command, arguments: &str| {
        compiler.current_dir(scratch.path()).args(Platform::Aarch64.flags());
        compiler
            .words(&format!(
                "-march=armv9-a+sve2p1 -msve-vector-bits={bits} -DBITS={bits} {arguments}"
            ))
            .succeed()
    };
    build(
        clang(),
        "-c calls.c -DOWN=clang -DPEER=mcc -D__Int32x4_t=int32x4_t -include arm_neon.h -o clang.o",
    )?;
    build(mcc(), &format!("{level} calls.c main.c clang.o -DOWN=mcc -DPEER=clang -o calls"))?;
    let cpu = format!("max,sve-default-vector-length={}", bits / 8);
    check_same(
        "done\ndone\n",
        &Platform::Aarch64.execute_on(&cpu, scratch.join("calls")).succeed()?,
    )
}

fn callee_and_caller(random: &mut Rng, number: usize) -> String {
    // The first is the result.
    let types = (0..random.usize(2..12)).map(|_| TYPES[random.usize(..TYPES.len())]).collect_vec();
    let each = |range: std::ops::Range<usize>, separator, text: &str| {
        let instance = |index: usize| {
            let (ty, size) = types[index];
            let object = format!("&v{index}, {size}, {}", 100 * number + index);
            text.replace("TYPE", ty)
                .replace("VALUE", &format!("v{index}"))
                .replace("OBJECT", &object)
        };
        range.map(instance).join(separator)
    };
    let (result, arguments) = (0..1, 1..types.len());
    let (ty, make) = (types[0].0, "TYPE VALUE; fill(OBJECT);");
    let parameters = each(arguments.clone(), ", ", "TYPE VALUE");
    format!(
        "{ty} NAME(OWN, f{number})({parameters}) {{ {} {} return v0; }}
        {ty} NAME(PEER, f{number})({parameters});
        static void call{number}(void) {{ {} {ty} v0 = NAME(PEER, f{number})({}); {} }}\n",
        each(arguments.clone(), " ", "check(OBJECT);"),
        each(result.clone(), " ", make),
        each(arguments.clone(), " ", make),
        each(arguments, ", ", "VALUE"),
        each(result, " ", "check(OBJECT);"),
    )
}

fn only_objects_that_need_routines_have_them() -> Outcome {
    let scratch = Scratch::new()?;
    let symbols = |name: &str, source: &str| {
        scratch.write(format!("{name}.c"), source)?;
        scratch
            .mcc(&format!("--target=aarch64-linux-gnu -march=armv8-a+sme -c {name}.c"))
            .succeed()?;
        tool("llvm-nm-22").arg(scratch.join(format!("{name}.o"))).succeed()
    };
    let plain = symbols("plain", "int main(void) { return 0; }")?;
    ensure!(!plain.contains("__arm_"), "{plain}");
    for name in ["first", "second"] {
        let found = symbols(name, &format!("__arm_new(\"za\") void {name}(void) {{}}"))?;
        ensure!(found.contains("W __arm_tpidr2_save") && !found.contains("sc_memcpy"), "{found}");
    }
    let own =
        symbols("own", "void __arm_tpidr2_save(void) {}\n__arm_new(\"za\") void own(void) {}")?;
    ensure!(own.contains("T __arm_tpidr2_save"), "{own}");
    symbols("indirect", "void call(void (*f)(void) __arm_streaming) { f(); }")?;
    scratch
        .mcc("--target=aarch64-linux-gnu plain.o first.o second.o own.o indirect.o")
        .succeed()
        .map(drop)
}

fn emulated_operators_give_the_machines_results() -> Outcome {
    let scratch = Scratch::new()?;
    for name in ["operators.c", "fixed-length.c"] {
        let source = root().join("tests/scalable").join(name);
        let build = |flags: &str| {
            scratch
                .mcc(&format!("-O1 -ffp-contract=off -msve-vector-bits=256 {flags}"))
                .arg(&source)
                .succeed()
        };
        build("--target=aarch64-linux-gnu -march=armv8.2-a+sve -o native")?;
        build("--target=x86_64-linux-gnu -msve-portable -o emulated")?;
        let cpu = "max,sve-default-vector-length=32";
        let expected = Platform::Aarch64.execute_on(cpu, scratch.join("native")).succeed()?;
        check_same(&expected, &Platform::X86_64.execute(scratch.join("emulated")).succeed()?)?;
    }
    Ok(())
}

fn runs_that_agree_pass_on_output_and_status() -> Outcome {
    let scratch = Scratch::new()?;
    let program = r#"#include <stdio.h>
        int main(int count, char **words) { printf("%s %c\n", words[1], getchar()); return 3; }"#;
    scratch.write("echo.c", program)?;
    let input = File::open(scratch.write("input", "x".repeat(100_000))?)?;
    let mut run = scratch.mcc("--run -msve-vector-bits=all echo.c -- word");
    let finished = run.stdin(input).finish()?.require_status(3)?;
    ensure!(finished.stderr.contains("128, 256, 512, 1024 and 2048 bits"), "{}", finished.stderr);
    check_same("word x\n", &finished.stdout)
}

fn runs_that_differ_are_told_apart() -> Outcome {
    let scratch = Scratch::new()?;
    let program = r#"#include <arm_sve.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) { printf("same\n%d\n", svcntb() < 64); if (svcntb() == 256) abort(); }"#;
    scratch.write("lengths.c", program)?;
    let errors = scratch.mcc("--run -msve-vector-bits=all lengths.c").fail()?;
    let verdicts = [
        "at 128 and 256 bits: line 2 of the output is \"1\"",
        "at 512 and 1024 bits: line 2 of the output is \"0\"",
        "at 2048 bits: signal: 6 (SIGABRT)",
    ];
    ensure!(verdicts.iter().all(|verdict| errors.contains(verdict)), "{errors}");
    let refusal = scratch.mcc("-c -msve-vector-bits=all lengths.c").fail()?;
    ensure!(refusal.contains("needs --run"), "{refusal}");
    Ok(())
}
