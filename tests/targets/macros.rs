//! The predefined macros are clang's, but for these short lists.

use std::{collections::BTreeSet, process::Command};

use itertools::Itertools;
use regex_lite::Regex;

use super::{clang_for, cpu_flags, triples};
use crate::harness::{Outcome, Platform, Run, Trial, ensure, mcc, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        macros_follow_the_general_flags,
        macros_follow_aarch64_flags,
        macros_follow_aarch32_flags,
        macros_follow_arm_cpus,
        macros_follow_each_target,
        macros_follow_cortex_m_flags,
        portable_neon_is_announced_on_request,
    ]
}

/// What tells the two compilers apart.
const IDENTITY: &str = "__MCC|__VERSION__|__clang_(version|patchlevel)__|__FLT_EVAL_METHOD__";

/// What only clang has, and why.
const LACKED: &[(&str, &str)] = &[
    ("__ARM_(PREFETCH_RANGE|FEATURE_CMSE)|__FPCLASS", "mcc lacks the builtins"),
    ("__(HAVE_)?FUNCTION_MULTI", "mcc cannot detect the features of Apple's machines"),
    ("__(tune_)?k8", "they name a CPU that the code is not for"),
    ("__(SEG|seg)_|.*FLOAT128|.*CHAR8_T|.*_FMT[bB]__", "types and formats"),
    ("__GCC_(ASM_FLAG|HAVE_DWARF2)|__PRAGMA_REDEFINE", "GNU extensions that mcc lacks"),
    (
        "__(OPENCL_)?MEMORY_SCOPE|__OBJC|__CONSTANT_CF|__GXX|__BLOCKS__|__block |__weak ",
        "other languages",
    ),
];

/// Where clang says what is not so: a pattern for the flags, one for the macro, and why.
const CORRECTED: &[(&str, &str, &str)] = &[
    (
        "cortex-m|armv[78].*-m|thumbv[78].*m.*-none",
        "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8",
        "no Cortex-M has it",
    ),
    ("x86_64", "__BITINT_MAXWIDTH__", "LLVM takes hours over an operation on so many bits"),
    ("grace", "__ARM_FEATURE_SVE2_(SHA3|SM4)", "it has both, and clang takes their intrinsics"),
    ("thumbv7-linux", "__(thumb|THUMB)", "the triple asks for Thumb"),
    ("macos[ :]", "__ENVIRONMENT_.*_VERSION_MIN", "no macOS before 11 runs on Arm"),
];

fn macros(mut compiler: Command, flags: &str) -> Outcome<BTreeSet<String>> {
    let text = compiler.words(flags).words("-w -dM -E -x c /dev/null").succeed()?;
    Ok(text.lines().map(|line| line.trim_start_matches("#define ").trim_end().to_owned()).collect())
}

fn check_macros(target: &str, variants: impl IntoIterator<Item: AsRef<str>>) -> Outcome {
    let identity = Regex::new(&format!("^({IDENTITY})"))?;
    let lacked = Regex::new(&format!("^({})", LACKED.iter().map(|it| it.0).join("|")))?;
    let corrected =
        CORRECTED.iter().map(|(flags, name, _)| format!("({flags}).* {name}")).join("|");
    let (corrected, mut faults) = (Regex::new(&corrected)?, Vec::new());
    for variant in variants {
        let flags = format!("--target={}", [target, variant.as_ref()].join(" ").trim());
        let (ours, theirs) = (macros(mcc(), &flags)?, macros(clang_for(&flags), "")?);
        let extra = ours.difference(&theirs).filter(|line| !identity.is_match(line));
        let missing =
            theirs.difference(&ours).filter(|it| !identity.is_match(it) && !lacked.is_match(it));
        let untrue = ours.iter().filter(|line| lacked.is_match(line));
        faults.extend(extra.chain(untrue).map(|line| format!("{flags}: mcc has {line}")));
        faults.extend(missing.map(|line| format!("{flags}: mcc lacks {line}")));
    }
    faults.retain(|fault| !corrected.is_match(fault));
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn macros_follow_the_general_flags() -> Outcome {
    let variants = [
        "",
        "-std=c89",
        "-std=iso9899:199409",
        "-std=gnu99 -O1 -fPIC",
        "-std=c11 -Os -fno-pic -pthread",
        "-std=c23 -O2 -fno-inline -fpie -fshort-enums",
        "-O3 -ffast-math -funsigned-char -fstack-protector-strong",
        "-Ofast -O2 -fsigned-char -fgnu89-inline -ffinite-math-only",
        "-ffreestanding -fno-math-errno -fstack-protector-all",
    ];
    Platform::ALL.into_iter().try_for_each(|platform| check_macros(platform.triple(), variants))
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
    check_macros("aarch64-linux-gnu", versions.chain(extensions).chain(others.map(String::from)))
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
    check_macros("arm-linux-gnueabihf", units.chain(versions).chain(others.map(String::from)))
}

fn macros_follow_each_target() -> Outcome {
    let spellings = "aarch64-redhat-linux aarch64-linux-android24 armv7a-linux-androideabi31 \
        arm64-apple-macos14.2.1 arm64-apple-ios9 arm64-apple-ios17.4 armv6-linux-gnueabihf \
        thumbv7-linux-gnueabihf armv7a-none-eabi thumbv6m-none-eabi thumbv7m-none-eabi \
        thumbv7em-none-eabi thumbv7em-none-eabihf thumbv8m.base-none-eabi thumbv8m.main-none-eabi \
        thumbv8m.main-none-eabihf thumbv8.1m.main-none-eabi thumbv8.1m.main-none-eabihf";
    let records = triples()?;
    let all = records.iter().map(String::as_str).chain(spellings.split(' '));
    check_macros("", all)?;
    check_macros("", records.iter().map(|it| format!("{it} -std=c11 -O2 -fPIC -fmath-errno")))
}

fn macros_follow_cortex_m_flags() -> Outcome {
    let cpus = "0 0plus 1 3 4 7 23 33 35p 52 55 85".split(' ');
    let plain = cpus
        .cartesian_product(["soft", "softfp"])
        .map(|(cpu, abi)| format!("-mcpu=cortex-m{cpu} -mfloat-abi={abi}"));
    check_macros("arm-none-eabi", plain)?;
    let hard = [
        "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mthumb",
        "-mcpu=cortex-m7 -mfpu=fpv5-sp-d16",
        "-mcpu=cortex-m33+nodsp",
        "-mcpu=cortex-m33 -march=armv8-m.main",
        "-mcpu=cortex-m55+nofp",
        "-mcpu=cortex-m55+nomve",
        "-mcpu=cortex-m85+nofp.dp+nopacbti",
        "-march=armv7e-m -mfpu=fpv5-d16",
        "-march=armv8-m.main+dsp+fp",
        "-march=armv8.1-m.main+mve",
        "-march=armv8.1-m.main+mve.fp+fp.dp -fshort-enums",
    ];
    check_macros("arm-none-eabi -mfloat-abi=hard", hard)
}

fn macros_follow_arm_cpus() -> Outcome {
    check_macros("aarch64-linux-gnu", cpu_flags("--target=aarch64-linux-gnu", "-mcpu", 40)?)?;
    check_macros("arm-linux-gnueabihf", cpu_flags("--target=arm-linux-gnueabihf", "-mcpu", 20)?)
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
