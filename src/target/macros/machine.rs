//! The macros that name the architecture and describe its scalar instructions.

use super::{MacroOptions, Macros};
use crate::{
    dialect::Dialect,
    target::{Arch, Convention, Feature::*, Target},
};

pub fn define(macros: &mut Macros, target: Target, dialect: &Dialect, options: &MacroOptions) {
    match target.arch {
        Arch::Aarch64 => aarch64(macros, target),
        Arch::Arm => arm(macros, target),
        Arch::X86_64 => x86_64(macros),
    }
    atomics(macros, target);
    macros.define("__GCC_DESTRUCTIVE_SIZE", if target.arch == Arch::Aarch64 { 256 } else { 64 });
    if target.arch != Arch::X86_64 {
        acle(macros, target);
        macros.flag(true, "__ARM_FP16_ARGS");
        macros.flag(options.fast_math, "__ARM_FP_FAST");
        macros.define("__ARM_SIZEOF_WCHAR_T", 4);
        macros.define("__ARM_SIZEOF_MINIMAL_ENUM", if dialect.short_enums { 1 } else { 4 });
    }
}

fn atomics(macros: &mut Macros, target: Target) {
    let word = target.abi().pointer_bytes;
    let types = [
        ("BOOL CHAR", 1),
        ("CHAR16_T SHORT", 2),
        ("CHAR32_T WCHAR_T INT", 4),
        ("LONG POINTER", word),
        ("LLONG", 8),
    ];
    for (names, bytes) in types {
        let answer = if bytes <= target.largest_lock_free() { 2 } else { 1 };
        for name in names.split(' ') {
            macros.define(format_args!("__GCC_ATOMIC_{name}_LOCK_FREE"), answer);
            macros.define(format_args!("__CLANG_ATOMIC_{name}_LOCK_FREE"), answer);
        }
    }
    let largest = match target.arch {
        Arch::Arm if !target.has(V6) && !target.has(V7m) => 0,
        _ if target.has(Cx16) => 16,
        _ => target.largest_lock_free(),
    };
    for bytes in [1, 2, 4, 8, 16].into_iter().filter(|&bytes| bytes <= largest) {
        macros.define(format_args!("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_{bytes}"), 1);
    }
}

/// The macros that both Arm architectures define in the same way.
pub fn acle(macros: &mut Macros, target: Target) {
    let numbers = [(V9a, 9), (V8, 8), (V8mBase, 8), (V7, 7), (V7m, 7), (V6, 6), (V6m, 6)];
    let number = numbers.into_iter().find(|&(version, _)| target.has(version));
    macros.define("__ARM_ARCH", number.map_or(5, |(_, number)| number));
    if target.has(Mclass) {
        macros.define("__ARM_ARCH_PROFILE", "'M'");
    } else if target.has(V7) || target.has(V8) {
        macros.define("__ARM_ARCH_PROFILE", "'A'");
    }
    macros.flag(true, "__ARM_FP16_FORMAT_IEEE");
    macros.flag(target.has(Bf16), "__ARM_BF16_FORMAT_ALTERNATIVE");
    macros.flag(!target.has(StrictAlign), "__ARM_FEATURE_UNALIGNED");
    if target.arch == Arch::Aarch64 {
        macros.flag(true, "__ARM_FEATURE_FMA __ARM_FEATURE_DIRECTED_ROUNDING");
        macros.flag(true, "__ARM_FEATURE_NUMERIC_MAXMIN");
        macros.flag(target.has(FpArmv8), "__ARM_FP=0xE");
    }
}

fn aarch64(macros: &mut Macros, target: Target) {
    macros.flag(true, "__aarch64__ __AARCH64EL__ __AARCH64_CMODEL_SMALL__ __ARM_64BIT_STATE");
    macros.flag(true, "__ARM_ARCH_ISA_A64 __ARM_PCS_AAPCS64 __ARM_FEATURE_DIV __ARM_FEATURE_IDIV");
    macros.flag(true, "__FP_FAST_FMA __FP_FAST_FMAF __ARM_FEATURE_CLZ");
    macros.flag(true, "__ARM_ACLE=202420 __ARM_ALIGN_MAX_STACK_PWR=4 __ARM_FEATURE_LDREX=0xF");
    macros.flag(target.has(V8_3a), "__ARM_FEATURE_JCVT");
    let version = "(100 * (year) + 10 * (quarter) + (patch))";
    macros.define("__ARM_ACLE_VERSION(year,quarter,patch)", version);
}

fn arm(macros: &mut Macros, target: Target) {
    let (is_m, has_thumb2) = (target.has(Mclass), target.has(V7) || target.has(V7m));
    macros.flag(true, "__arm __arm__ __ARMEL__ __APCS_32__ __ARM_32BIT_STATE __ARM_ACLE=200");
    macros.flag(true, "__ARM_EABI__ __ARM_PCS __VFP_FP__ __REGISTER_PREFIX__=");
    macros.flag(!is_m, "__ARM_ARCH_ISA_ARM");
    macros.flag(!target.has(V9a), "__THUMB_INTERWORK__");
    macros.flag(target.has(ThumbMode), "__thumb__ __THUMBEL__");
    macros.flag(target.has(ThumbMode) && has_thumb2, "__thumb2__");
    macros.define("__ARM_ARCH_ISA_THUMB", 1 + u8::from(has_thumb2));
    let march = target.march().to_uppercase().replace('-', "").replace('.', "_");
    macros.define(format_args!("__ARM_ARCH_{}__", march.trim_start_matches("ARMV")), 1);

    let divides = target.has(if target.has(ThumbMode) { Hwdiv } else { HwdivArm });
    macros.flag(divides, "__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__");
    macros.flag(
        !is_m || target.has(V7m) || target.has(V8mBase),
        "__ARM_FEATURE_CLZ __ARM_FEATURE_QBIT",
    );
    macros.flag(target.has(V6) || target.has(V7m) || target.has(V8mBase), "__ARM_FEATURE_SAT");
    macros.flag(!is_m || target.has(Dsp), "__ARM_FEATURE_DSP");
    macros.flag(target.has(V6) || target.has(Dsp), "__ARM_FEATURE_SIMD32");
    let first =
        |choices: &[(_, &'static str)]| choices.iter().find(|it| target.has(it.0)).map(|it| it.1);
    if let Some(sizes) = first(&[(V7, "0xf"), (V7m, "0x7"), (V8mBase, "0x7"), (V6, "0x4")]) {
        macros.define("__ARM_FEATURE_LDREX", sizes);
    }
    let coprocessor = first(&[(V8, "0x5"), (V6, "0xf"), (V7m, "0xf"), (V5te, "0x7")]);
    macros.define("__ARM_FEATURE_COPROC", coprocessor.unwrap_or("0x0"));
    arm_floats(macros, target);
}

fn arm_floats(macros: &mut Macros, target: Target) {
    let has_unit = target.has(Vfp2) || target.has(Vfp3d16sp);
    let is_hard = target.abi().convention == Convention::AapcsVfp;
    macros.flag(is_hard, "__ARM_PCS_VFP");
    macros.flag(!is_hard && !has_unit, "__SOFTFP__");
    macros.flag(has_unit, "__ARM_VFPV2__");
    macros.flag(target.has(Vfp3d16sp), "__ARM_VFPV3__");
    macros.flag(target.has(Vfp4d16sp), "__ARM_VFPV4__");
    macros.flag(target.has(FpArmv8d16sp), "__ARM_FPV5__");
    if has_unit {
        let formats = 2 * u8::from(target.has(Fp16)) + 4 + 8 * u8::from(target.has(Vfp2));
        macros.define("__ARM_FP", format_args!("{formats:#x}"));
    }
}

fn x86_64(macros: &mut Macros) {
    macros.flag(true, "__x86_64 __x86_64__ __amd64 __amd64__ __code_model_small__");
    macros.flag(true, "__SSE_MATH__ __SSE2_MATH__ __NO_MATH_INLINES __REGISTER_PREFIX__=");
}
