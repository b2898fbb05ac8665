//! Targets, CPUs and features mean what they mean to clang.

use std::{collections::BTreeSet, process::Command};

use regex_lite::Regex;

use super::check_mentions;
use crate::harness::{Outcome, Platform, Run, Scratch, Trial, clang, ensure, mcc, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        macros_follow_the_general_flags,
        macros_follow_aarch64_flags,
        macros_follow_aarch32_flags,
        macros_follow_arm_cpus,
        x86_features_follow_the_flags,
        portable_neon_is_announced_on_request,
        advice_makes_a_missing_feature_available,
    ]
}

/// What tells the two compilers apart.
const IDENTITY: &str = "__MCC|__VERSION__|__clang_(version|patchlevel)__|__FLT_EVAL_METHOD__";

/// What only clang has: SVE and SME, x86's intrinsics, and other languages and extensions.
const LACKED: &str = "__ARM_.*(SVE|SME|STREAMING|STATE_Z|PREFETCH_RANGE)|__(MMX|SSE2?|FXSR)__\
    |__(tune_)?k8|__(SEG|seg)_|.*FLOAT128|__BITINT|__(OPENCL_)?MEMORY_SCOPE|__OBJC|__CONSTANT_CF\
    |__GXX|__FPCLASS|__STDC_EMBED|__FUNCTION_MULTI|__GCC_(ASM_FLAG|HAVE_DWARF2)|__PRAGMA_REDEFINE\
    |.*CHAR8_T|.*_FMT[bB]__";

fn macros(mut compiler: Command, flags: &str) -> Outcome<BTreeSet<String>> {
    let text = compiler.words(flags).words("-w -dM -E -x c /dev/null").succeed()?;
    Ok(text.lines().map(|line| line.trim_start_matches("#define ").trim_end().to_owned()).collect())
}

fn check_macros(platform: Platform, variants: impl IntoIterator<Item: AsRef<str>>) -> Outcome {
    let identity = Regex::new(&format!("^({IDENTITY})"))?;
    let lacked = Regex::new(&format!("^({LACKED})"))?;
    let mut faults = Vec::new();
    for variant in variants {
        let flags = format!("--target={} {}", platform.triple(), variant.as_ref());
        let (ours, theirs) = (macros(mcc(), &flags)?, macros(clang(), &flags)?);
        let extra = ours.difference(&theirs).filter(|line| !identity.is_match(line));
        let missing =
            theirs.difference(&ours).filter(|it| !identity.is_match(it) && !lacked.is_match(it));
        let untrue = ours.iter().filter(|line| lacked.is_match(line));
        faults.extend(extra.chain(untrue).map(|line| format!("{flags}: mcc has {line}")));
        faults.extend(missing.map(|line| format!("{flags}: mcc lacks {line}")));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn macros_follow_the_general_flags() -> Outcome {
    let variants = [
        "",
        "-std=c89",
        "-std=gnu99 -O1 -fPIC",
        "-std=c11 -Os -fno-pic -pthread",
        "-std=c23 -O2 -fno-inline -fpie -fshort-enums",
        "-O3 -ffast-math -funsigned-char -fstack-protector-strong",
        "-Ofast -O2 -fsigned-char -fgnu89-inline -ffinite-math-only",
        "-ffreestanding -fno-math-errno -fstack-protector-all",
    ];
    Platform::ALL.into_iter().try_for_each(|platform| check_macros(platform, variants))
}

fn macros_follow_aarch64_flags() -> Outcome {
    let versions = "8 8.1 8.2 8.3 8.4 8.5 8.6 8.7 8.8 8.9 9 9.1 9.2 9.3 9.4 9.5 9.6 9.7";
    let extensions = "nosimd nofp crc+simd crypto aes sha2 sha3 sm4 fp16 fp16fml dotprod i8mm bf16 \
        rdm lse rcpc3 sve2 sme lut fp8fma fp8dot2+fp8dot4 sha3+nosha2 aes+sha2+noaes fp16fml+nofp16";
    let others = [
        "-march=armv8.4-a+crypto+fp16",
        "-march=armv8.4-a+crypto+nocrypto",
        "-march=armv8.6-a+nodotprod+nobf16+nocrc",
        "-march=armv9-a+nosve+fp16",
        "-mcpu=cortex-a76+nocrypto+i8mm",
        "-march=armv8-a -mcpu=neoverse-v1",
        "-mno-unaligned-access",
    ];
    let versions = versions.split(' ').map(|version| format!("-march=armv{version}-a"));
    let extensions = extensions.split(' ').map(|names| format!("-march=armv8-a+{names}"));
    check_macros(Platform::Aarch64, versions.chain(extensions).chain(others.map(String::from)))
}

fn macros_follow_aarch32_flags() -> Outcome {
    let units = "vfp vfpv3 vfpv3-fp16 vfpv4 vfpv4-d16 neon neon-fp16 neon-vfpv4 neon-fp-armv8";
    let versions = "7-a 7-a+simd 8-a 8-a+crc 8-a+nocrypto 8-a+nosimd 8.1-a 8.2-a+fp16 8.2-a+fp16fml \
        8.2-a+dotprod+i8mm+bf16 8.3-a 8.4-a+fp16 8.5-a 8.6-a 8.9-a 9-a 9.1-a";
    let others = [
        "-mthumb -mfloat-abi=hard",
        "-mthumb -marm -mno-unaligned-access",
        "-march=armv8-a -mfpu=neon",
        "-march=armv8-a+crypto -mfpu=neon-fp-armv8",
        "-march=armv8.2-a+fp16+dotprod -mfpu=neon-fp-armv8",
        "-march=armv8.6-a+crypto+fp16+fp16fml+bf16+i8mm+dotprod -mfpu=crypto-neon-fp-armv8",
        "-mcpu=cortex-a7 -mfpu=neon",
    ];
    let units = units.split(' ').map(|unit| format!("-mfpu={unit}"));
    let versions = versions.split(' ').map(|version| format!("-march=armv{version}"));
    check_macros(Platform::Armhf, units.chain(versions).chain(others.map(String::from)))
}

/// The flags that choose each of clang's CPUs that mcc knows, of which there must be `at_least`.
fn cpu_flags(platform: Platform, flag: &str, at_least: usize) -> Outcome<Vec<String>> {
    let target = format!("--target={}", platform.triple());
    let listing = clang().args([&target, "--print-supported-cpus"]).finish()?.stderr;
    let mut flags = Vec::new();
    for name in listing.lines().filter_map(|line| line.strip_prefix('\t')) {
        let flag = format!("{flag}={name}");
        if mcc().args([&target, &flag, "-dumpmachine"]).finish()?.status.success() {
            flags.push(flag);
        }
    }
    ensure!(flags.len() >= at_least, "mcc knows only {flags:?}");
    Ok(flags)
}

fn macros_follow_arm_cpus() -> Outcome {
    check_macros(Platform::Aarch64, cpu_flags(Platform::Aarch64, "-mcpu", 40)?)?;
    check_macros(Platform::Armhf, cpu_flags(Platform::Armhf, "-mcpu", 20)?)
}

/// No macro announces x86's features, so this compares the functions' attributes.
fn x86_features_follow_the_flags() -> Outcome {
    let scratch = Scratch::new()?;
    let source = scratch.write("f.c", "void f(void) {}")?;
    let features = |mut compiler: Command, flags: &str| -> Outcome<BTreeSet<String>> {
        compiler.words("--target=x86_64-linux-gnu -S -emit-llvm -o -").words(flags).arg(&source);
        let ir = compiler.succeed()?;
        let list =
            ir.split("\"target-features\"=\"").nth(1).and_then(|rest| rest.split('"').next());
        let list = list.ok_or(format!("no features in:\n{ir}"))?.split(',');
        Ok(list.filter_map(|item| item.strip_prefix('+')).map(String::from).collect())
    };
    let mut variants = cpu_flags(Platform::X86_64, "-march", 30)?;
    variants.extend(
        ["-march=native", "-mavx2 -mfma", "-msse4.2", "-mavx512vbmi", "-march=x86-64-v4 -mno-avx2"]
            .map(String::from),
    );
    let mut known = features(mcc(), "-march=sapphirerapids")?;
    known.extend(features(mcc(), "-march=znver5")?);
    for flags in variants {
        let (ours, theirs) = (features(mcc(), &flags)?, features(clang(), &flags)?);
        let (extra, missing) = (&ours - &theirs, &(&theirs & &known) - &ours);
        ensure!(
            extra.is_empty() && missing.is_empty(),
            "{flags}: extra {extra:?}, missing {missing:?}"
        );
    }
    Ok(())
}

fn portable_neon_is_announced_on_request() -> Outcome {
    let has = |flags: &str, name: &str| -> Outcome<bool> {
        let all = macros(mcc(), &format!("--target=x86_64-linux-gnu {flags}"))?;
        Ok(all.iter().any(|line| line.split(' ').next() == Some(name)))
    };
    for name in
        ["__ARM_NEON", "__ARM_NEON__", "__ARM_NEON_FP", "__ARM_ARCH", "__ARM_FEATURE_DOTPROD"]
    {
        ensure!(has("-mneon-portable", name)? && !has("", name)?, "{name} should follow the flag");
    }
    for name in ["__aarch64__", "__arm__", "__SSE2__", "__AVX2__", "__ARM_FEATURE_FP8"] {
        ensure!(!has("-mneon-portable -march=x86-64-v3", name)?, "{name} is defined");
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
