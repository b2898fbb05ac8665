//! Features follow the flags and the attributes, and advice gets what is missing.

use std::{collections::BTreeSet, process::Command};

use regex_lite::Regex;

use super::{check_mentions, cpu_flags};
use crate::harness::{Outcome, Platform, Run, Scratch, Trial, clang, ensure, mcc, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        x86_features_follow_the_flags,
        scalable_features_follow_the_flags,
        an_x86_attribute_replaces_the_cpu,
        cortex_m_code_uses_only_what_the_cpu_has,
        advice_makes_a_missing_feature_available,
    ]
}

/// What a compiler switches on in the one function of `source`.
fn features(mut compiler: Command, flags: &str, source: &str) -> Outcome<BTreeSet<String>> {
    let scratch = Scratch::new()?;
    let ir = compiler
        .words("-S -emit-llvm -o -")
        .words(flags)
        .arg(scratch.write("f.c", source)?)
        .succeed()?;
    let list = ir.split("\"target-features\"=\"").nth(1).and_then(|rest| rest.split('"').next());
    let list = list.ok_or(format!("no features in:\n{ir}"))?.split(',');
    Ok(list.filter_map(|item| item.strip_prefix('+')).map(String::from).collect())
}

const FUNCTION: &str = "void f(void) {}";
const X86: &str = "--target=x86_64-linux-gnu";

/// mcc leaves some features to LLVM's knowledge of the CPU, so only those that matter are compared.
fn check_features(flags: &str, source: &str, matters: impl Fn(&String) -> bool) -> Outcome {
    let (ours, theirs) = (features(mcc(), flags, source)?, features(clang(), flags, source)?);
    let extra: Vec<_> = ours.difference(&theirs).filter(|it| matters(it)).collect();
    let missing: Vec<_> = theirs.difference(&ours).filter(|it| matters(it)).collect();
    ensure!(
        extra.is_empty() && missing.is_empty(),
        "{flags}: extra {extra:?}, missing {missing:?}"
    );
    Ok(())
}

fn known_x86_features() -> Outcome<BTreeSet<String>> {
    let of = |cpu: &str| features(mcc(), &format!("{X86} -march={cpu}"), FUNCTION);
    Ok(&of("diamondrapids")? | &of("znver5")?)
}

fn x86_features_follow_the_flags() -> Outcome {
    let mut variants = cpu_flags(X86, "-march", 30)?;
    variants.extend(
        ["-mavx2 -mfma", "-msse4.2", "-mavx512vbmi", "-march=x86-64-v4 -mno-avx2"]
            .map(String::from),
    );
    variants.extend(cfg!(target_arch = "x86_64").then(|| "-march=native".to_owned()));
    let known = known_x86_features()?;
    variants.iter().try_for_each(|flags| {
        check_features(&format!("{X86} {flags}"), FUNCTION, |it| known.contains(it))
    })
}

fn an_x86_attribute_replaces_the_cpu() -> Outcome {
    let known = known_x86_features()?;
    for (flags, text) in [
        ("-march=x86-64-v3", "arch=x86-64"),
        ("-march=x86-64-v4 -maes", "arch=haswell"),
        ("-march=skylake", "bmi,arch=nehalem"),
    ] {
        let source = format!("__attribute__((target(\"{text}\"))) {FUNCTION}");
        check_features(&format!("{X86} {flags}"), &source, |it| known.contains(it))?;
    }
    Ok(())
}

fn scalable_features_follow_the_flags() -> Outcome {
    let target = "--target=aarch64-linux-gnu";
    let is_scalable =
        |name: &str| ["sve", "sme", "ssve", "f32mm", "f64mm"].iter().any(|it| name.starts_with(it));
    let listing = clang().args([target, "--print-supported-extensions"]).succeed()?;
    let names = listing.lines().filter_map(|line| line.split_whitespace().next());
    let extensions: Vec<_> =
        names.filter(|it| is_scalable(it)).map(|it| format!("-march=armv8-a+{it}")).collect();
    ensure!(extensions.len() >= 40, "clang lists only {extensions:?}");
    let others = ["9.4-a+nosve2", "9.7-a", "9-a+sme-fa64+nosve", "9-a+sve2-aes+nosve2-aes"]
        .map(|it| format!("-march=armv{it}"));
    // clang also passes on the short names, such as `sve2-aes`, that stand for two features.
    let matters = |name: &String| is_scalable(name) && !name.starts_with("sve2-");
    let mut variants = extensions.into_iter().chain(others).chain(cpu_flags(target, "-mcpu", 40)?);
    variants.try_for_each(|flags| check_features(&format!("{target} {flags}"), FUNCTION, matters))
}

/// LLVM knows each CPU with all its options, so what a flag removes has to be said.
fn cortex_m_code_uses_only_what_the_cpu_has() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "typedef int v __attribute__((vector_size(16)));
        void f(float *f, double *d, v *v, int *i) { *f *= *f; *d *= *d; *v += v[1]; *i /= i[1]; }";
    scratch.write("f.c", source)?;
    for (flags, expected) in [
        ("m0", ""),
        ("m4", "sdiv"),
        ("m4 -mfloat-abi=softfp", "sdiv vmul.f32"),
        ("m7 -mfloat-abi=hard", "sdiv vmul.f32 vmul.f64"),
        ("m7 -mfloat-abi=hard -mfpu=fpv5-sp-d16", "sdiv vmul.f32"),
        ("m55", "sdiv"),
        ("m55 -mfloat-abi=hard", "sdiv vmul.f32 vmul.f64 vadd.i32"),
        ("m55+nomve+nofp.dp -mfloat-abi=hard", "sdiv vmul.f32"),
        ("m55+nofp -mfloat-abi=hard", "sdiv vadd.i32"),
    ] {
        let assembly = scratch
            .mcc(&format!("--target=arm-none-eabi -mcpu=cortex-{flags} -O2 -S -o - f.c"))
            .succeed()?;
        let found = ["sdiv", "vmul.f32", "vmul.f64", "vadd.i32"]
            .into_iter()
            .filter(|it| assembly.contains(it));
        ensure!(found.collect::<Vec<_>>().join(" ") == expected, "{flags}:\n{assembly}");
    }
    Ok(())
}

/// Both halves of the help line, the flag and the attribute, really work.
fn advice_makes_a_missing_feature_available() -> Outcome {
    let cases = [
        ("int32x4_t f(int32x4_t r, int8x16_t a)", "vdotq_s32(r, a, a)"),
        ("int32x4_t f(int32x4_t r, int8x16_t a)", "vmmlaq_s32(r, a, a)"),
        ("float16x8_t f(float16x8_t a)", "vaddq_f16(a, a)"),
        ("uint8x16_t f(uint8x16_t a)", "vaeseq_u8(a, a)"),
        ("int16x8_t f(int16x8_t a)", "vqrdmlahq_s16(a, a, a)"),
        ("float32x4_t f(float32x4_t a)", "vcaddq_rot90_f32(a, a)"),
        ("float16x8_t f(float16x8_t a)", "vcaddq_rot90_f16(a, a)"),
    ];
    let advice = Regex::new(r"compile with (\S+), or add (\S+) to the function")?;
    let scratch = Scratch::new()?;
    for platform in [Platform::Aarch64, Platform::Armhf] {
        for (signature, call) in cases {
            let compile = |flag: &str, attribute: &str| -> Outcome<Command> {
                let source =
                    format!("#include <arm_neon.h>\n{attribute} {signature} {{ return {call}; }}");
                scratch.write("f.c", source)?;
                let mut command = scratch.mcc(&format!("-O2 -c f.c {flag}"));
                command.args(platform.flags());
                Ok(command)
            };
            let errors = compile("", "")?.fail()?;
            check_mentions(&errors, "f.c:2:")?;
            let remedies = advice.captures(&errors).ok_or(format!("no advice in:\n{errors}"))?;
            compile(&remedies[1], "")?.succeed()?;
            compile("", &remedies[2])?.succeed()?;
        }
    }
    Ok(())
}
