//! A running program learns what its machine has, and takes the best version of a function.

use itertools::Itertools;

use super::check_mentions;
use crate::harness::{
    LEVELS, Outcome, Platform, Run, Scratch, Trial, check_same, clang, ensure, tool, trials,
};

pub fn tests() -> Vec<Trial> {
    trials![
        x86_answers_are_libgccs,
        x86_clones_follow_the_cpu,
        aarch64_versions_follow_the_cpu,
        clones_work_without_a_linker,
        impossible_versions_are_refused,
    ]
}

fn run_on(scratch: &Scratch, platform: Platform, cpu: &str, program: &str) -> Outcome<String> {
    let processor = platform.triple().split('-').next().unwrap_or_default();
    tool(format!("qemu-{processor}")).args(["-cpu", cpu]).arg(scratch.join(program)).succeed()
}

/// clang's program reads what GCC 12's libgcc found, so only the names that both know are asked.
fn x86_answers_are_libgccs() -> Outcome {
    let features = "cmov mmx popcnt sse sse2 sse3 ssse3 sse4.1 sse4.2 sse4a avx avx2 fma fma4 xop bmi \
        bmi2 aes pclmul gfni vpclmulqdq avx512f avx512vl avx512bw avx512dq avx512cd avx512vbmi \
        avx512ifma avx512vnni avx512bf16 adx f16c lzcnt movbe rdrnd rdseed sha vaes xsave";
    let cpus = "intel amd core2 nehalem westmere sandybridge ivybridge haswell broadwell skylake \
        skylake-avx512 icelake-server amdfam10h amdfam15h amdfam17h amdfam19h znver1 znver2 znver3";
    let questions =
        features.split(' ').map(|it| ("supports", it)).chain(cpus.split(' ').map(|it| ("is", it)));
    let lines = questions
        .map(|(kind, it)| format!("if (__builtin_cpu_{kind}(\"{it}\")) puts(\"{it}\");"))
        .join("\n");
    let scratch = Scratch::new()?;
    scratch.write(
        "a.c",
        format!("int puts(const char *);\nint main(void) {{ __builtin_cpu_init();\n{lines} }}"),
    )?;
    let flags = "--target=x86_64-linux-gnu -static -O1 a.c -o";
    scratch.mcc(flags).arg("ours").succeed()?;
    clang().current_dir(scratch.path()).words(flags).arg("theirs").succeed()?;
    let mut answers = Vec::new();
    for cpu in "core2duo Nehalem SandyBridge Haswell Haswell,-xsave Skylake-Server Icelake-Server phenom Opteron_G5 EPYC EPYC-Rome EPYC-Milan".split(' ') {
        let ours = run_on(&scratch, Platform::X86_64, cpu, "ours")?;
        check_same(&format!("{cpu}\n{}", run_on(&scratch, Platform::X86_64, cpu, "theirs")?), &format!("{cpu}\n{ours}"))?;
        answers.push(ours);
    }
    ensure!(answers.iter().all_unique(), "qemu's CPUs should differ");
    Ok(())
}

/// Only a machine that fuses gives a residue.
const CLONES: &str = r#"int printf(const char *, ...);
    typedef struct { double terms[3]; char padding[40]; } large;
    __attribute__((target_clones("sse4.2", "arch=x86-64-v3", "default"))) int is_fused(large it) {
        static int calls;
        return (it.terms[0] * it.terms[1] + it.terms[2] != 0) + 10 * ++calls;
    }
    int main(void) {
        static volatile large it = {{1 + 0x1p-30, 1 - 0x1p-30, -1}};
        int (*volatile pointer)(large) = is_fused, first = is_fused(it);
        printf("%d %d\n", first, pointer(it));
    }"#;

fn x86_clones_follow_the_cpu() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", CLONES)?;
    for level in LEVELS {
        scratch.mcc(&format!("--target=x86_64-linux-gnu -static -g {level} a.c")).succeed()?;
        for (cpu, output) in
            [("core2duo", "10 20\n"), ("Nehalem", "10 20\n"), ("Haswell", "11 21\n")]
        {
            check_same(output, &run_on(&scratch, Platform::X86_64, cpu, "a.out")?)?;
        }
    }
    Ok(())
}

fn aarch64_versions_follow_the_cpu() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "other.c",
        r#"__attribute__((target_version("sve2+bf16"))) const char *best(void) { return "sve2"; }"#,
    )?;
    scratch.write(
        "a.c",
        r#"#include <arm_neon.h>
        int printf(const char *, ...);
        __attribute__((target_version("sve"))) const char *best(void) { return "sve"; }
        __attribute__((target_version("default"))) const char *best(void) { return "default"; }
        __attribute__((target_version("bf16+sve2"))) const char *best(void);
        __attribute__((target_version("dotprod"))) const char *best(void) {
            volatile int8x16_t ones = vdupq_n_s8(1);
            return vdotq_s32(vdupq_n_s32(0), ones, ones)[0] == 4 ? "dotprod" : "wrong";
        }
        __attribute__((target_clones("lse", "default"))) static void add(_Atomic int *sum) { ++*sum; }
        int main(void) {
            _Atomic int sum = 0;
            add(&sum);
            printf("%s %d %d\n", best(), sum, __builtin_cpu_supports("lse+fp16"));
        }"#,
    )?;
    for level in LEVELS {
        scratch
            .mcc(&format!("--target=aarch64-linux-gnu -static -Wall -Werror {level} a.c other.c"))
            .succeed()?;
        for (cpu, output) in [
            ("cortex-a53", "default 1 0\n"),
            ("neoverse-n1", "dotprod 1 1\n"),
            ("a64fx", "sve 1 1\n"),
            ("max", "sve2 1 1\n"),
        ] {
            check_same(output, &run_on(&scratch, Platform::Aarch64, cpu, "a.out")?)?;
        }
    }
    Ok(())
}

fn clones_work_without_a_linker() -> Outcome {
    let (scratch, feature) =
        (Scratch::new()?, if cfg!(target_arch = "x86_64") { "sse3" } else { "crc" });
    let source = format!(
        "__attribute__((target_clones(\"default,{feature}\"))) int twice(int a) {{ return 2 * a; }}
        int main(void) {{ return twice(__builtin_cpu_supports(\"{feature}\")) != 2; }}"
    );
    scratch.write("a.c", source)?;
    scratch.mcc("--run a.c").succeed().map(drop)
}

fn impossible_versions_are_refused() -> Outcome {
    let scratch = Scratch::new()?;
    let clones = "__attribute__((target_clones(\"avx2\", \"default\")))";
    for (triple, source, reason) in [
        (
            "x86_64-linux-gnu",
            "int f(void) { return __builtin_cpu_supports(\"avx3\"); }",
            "did you mean",
        ),
        (
            "x86_64-linux-gnu",
            "__attribute__((target_clones(\"avx2\"))) void f(void) {}",
            "needs a \"default\"",
        ),
        ("x86_64-linux-gnu", &format!("{clones} void f(int n, ...) {{}}"), "variadic"),
        (
            "x86_64-linux-gnu",
            &format!("{clones} void *f(void) {{ a: return &&a; }}"),
            "label's address",
        ),
        ("aarch64-linux-gnu", "int f(void) { return __builtin_cpu_is(\"intel\"); }", "only x86-64"),
        (
            "aarch64-linux-gnu",
            "void f(void); __attribute__((target_version(\"sve\"))) int f(void);",
            "conflicting types",
        ),
        (
            "aarch64-none-elf",
            "int f(void) { return __builtin_cpu_supports(\"sve\"); }",
            "cannot detect",
        ),
    ] {
        scratch.write("a.c", source)?;
        check_mentions(&scratch.mcc(&format!("--target={triple} -c a.c")).fail()?, reason)?;
    }
    Ok(())
}
