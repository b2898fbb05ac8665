//! The macros that name the architecture and announce its features.

use super::{MacroOptions, Macros};
use crate::{
    dialect::Dialect,
    target::{Arch, Target},
};

/// What `-mneon-portable` announces: all that x86-64 computes with Arm's results.
const PORTABLE_FEATURES: &str = "aes sha3 sm4 crc fp16fml dotprod i8mm bf16";

pub fn define(macros: &mut Macros, target: Target, dialect: &Dialect, options: &MacroOptions) {
    match target.arch {
        Arch::Aarch64 => aarch64(macros, target),
        Arch::Arm => arm(macros, target),
        Arch::X86_64 => x86_64(macros, target),
    }
    macros.define("__GCC_DESTRUCTIVE_SIZE", if target.arch == Arch::Aarch64 { 256 } else { 64 });
    if target.arch != Arch::X86_64 {
        acle(macros, target);
        macros.flag(true, "__ARM_FEATURE_CLZ __ARM_FP16_ARGS");
        macros.flag(options.fast_math, "__ARM_FP_FAST");
        macros.define("__ARM_SIZEOF_WCHAR_T", 4);
        macros.define("__ARM_SIZEOF_MINIMAL_ENUM", if dialect.short_enums { 1 } else { 4 });
    } else if options.neon_portable {
        // `__aarch64__` and `__arm__` stay undefined, since they select Arm's inline assembly.
        let arm = Target::new(Arch::Aarch64).with_feature(PORTABLE_FEATURES);
        acle(macros, arm);
        aarch64_vectors(macros, arm);
        macros.flag(true, "__ARM_NEON__ __MCC_NEON_PORTABLE__");
        macros.flag(true, "__ARM_FEATURE_QRDMX __ARM_FEATURE_COMPLEX __ARM_FEATURE_FRINT");
    }
}

/// The macros that both Arm architectures define in the same way.
fn acle(macros: &mut Macros, target: Target) {
    for feature in target.family().members(target.enabled) {
        for name in feature.macros.split_whitespace() {
            let value = if name == "RCPC" && target.has("rcpc3") { 3 } else { 1 };
            macros.define(format_args!("__ARM_FEATURE_{name}"), value);
        }
    }
    let has_neon = target.has("neon");
    macros.define("__ARM_ARCH", 7 + u8::from(target.has("v8")) + u8::from(target.has("v9a")));
    macros.define("__ARM_ARCH_PROFILE", "'A'");
    macros.flag(true, "__ARM_FP16_FORMAT_IEEE");
    macros.flag(has_neon, "__ARM_NEON");
    macros.flag(has_neon && target.has("fullfp16"), "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC");
    macros.flag(target.has("aes") && target.has("sha2"), "__ARM_FEATURE_CRYPTO");
    macros.flag(target.has("bf16"), "__ARM_BF16_FORMAT_ALTERNATIVE");
    macros.flag(!target.has("strict-align"), "__ARM_FEATURE_UNALIGNED");
}

fn aarch64(macros: &mut Macros, target: Target) {
    macros.flag(true, "__aarch64__ __AARCH64EL__ __AARCH64_CMODEL_SMALL__ __ARM_64BIT_STATE");
    macros.flag(true, "__ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64 __ARM_FEATURE_DIV __ARM_FEATURE_IDIV");
    macros.flag(true, "__FP_FAST_FMA __FP_FAST_FMAF __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16");
    macros.define("__ARM_ACLE", 202420);
    let version = "(100 * (year) + 10 * (quarter) + (patch))";
    macros.define("__ARM_ACLE_VERSION(year,quarter,patch)", version);
    macros.define("__ARM_ALIGN_MAX_STACK_PWR", 4);
    macros.define("__ARM_FEATURE_LDREX", "0xF");
    aarch64_vectors(macros, target);
}

fn aarch64_vectors(macros: &mut Macros, target: Target) {
    macros.flag(true, "__ARM_FEATURE_FMA __ARM_FEATURE_DIRECTED_ROUNDING");
    macros.flag(true, "__ARM_FEATURE_NUMERIC_MAXMIN");
    for (feature, name) in [("fp-armv8", "__ARM_FP"), ("neon", "__ARM_NEON_FP")] {
        if target.has(feature) {
            macros.define(name, "0xE");
        }
    }
}

fn arm(macros: &mut Macros, target: Target) {
    macros.flag(true, "__arm __arm__ __ARMEL__ __APCS_32__ __ARM_32BIT_STATE __ARM_ARCH_ISA_ARM");
    macros.flag(true, "__ARM_EABI__ __ARM_PCS __ARM_PCS_VFP __VFP_FP__ __ARM_VFPV2__");
    macros.flag(true, "__ARM_FEATURE_DSP __ARM_FEATURE_QBIT __ARM_FEATURE_SAT");
    macros.flag(true, "__ARM_FEATURE_SIMD32");
    macros.flag(!target.has("v9a"), "__THUMB_INTERWORK__");
    macros.flag(target.has("thumb-mode"), "__thumb__ __thumb2__ __THUMBEL__");
    macros.flag(target.has("hwdiv-arm"), "__ARM_ARCH_EXT_IDIV__");
    macros.flag(target.has("vfp3d16"), "__ARM_VFPV3__");
    macros.flag(target.has("vfp4d16"), "__ARM_VFPV4__");
    macros.flag(target.has("fp-armv8"), "__ARM_FPV5__");
    let version = target.version().unwrap_or_default().trim_matches(['v', 'a']).replace('.', "_");
    macros.define(format_args!("__ARM_ARCH_{version}A__"), 1);
    macros.define("__ARM_ACLE", 200);
    macros.define("__ARM_ARCH_ISA_THUMB", 2);
    macros.define("__ARM_FEATURE_LDREX", "0xf");
    macros.define("__ARM_FEATURE_COPROC", if target.has("v8") { "0x5" } else { "0xf" });
    macros.define("__REGISTER_PREFIX__", "");
    macros.define("__ARM_FP", if target.has("fp16") { "0xe" } else { "0xc" });
    if target.has("neon") {
        macros.define("__ARM_NEON__", 1);
        macros.define("__ARM_NEON_FP", if target.has("fp16") { "0x6" } else { "0x4" });
    }
}

fn x86_64(macros: &mut Macros, target: Target) {
    macros.flag(true, "__x86_64 __x86_64__ __amd64 __amd64__ __code_model_small__");
    macros.flag(true, "__SSE_MATH__ __SSE2_MATH__ __NO_MATH_INLINES");
    macros.flag(target.has("cx16"), "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16");
    macros.define("__REGISTER_PREFIX__", "");
}
