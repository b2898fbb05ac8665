//! The macros that announce features, and the instruction sets that they belong to.

use itertools::Itertools;

use super::{MacroOptions, Macros, machine::acle};
use crate::{
    dialect::Dialect,
    target::{
        Arch, Convention,
        Feature::{self, *},
        InstructionSet as Set, Target,
        family::Entry,
    },
};

pub fn define(macros: &mut Macros, target: Target, dialect: &Dialect, options: &MacroOptions) {
    let is_foreign =
        |set: &&Set| !target.is_home_of(**set) || **set == Set::Sve && !target.has(Sve);
    // Every machine with SVE has NEON, and code for SVE counts on it.
    let implied = options.portable_sets.contains(&Set::Sve).then_some(&Set::Neon);
    let asked = implied.into_iter().chain(options.portable_sets).unique();
    let foreign: Vec<Set> = asked.filter(is_foreign).copied().collect();
    features(macros, target, |entry| entry.set.is_none());
    // Beside another machine's set its own stay silent, so that libraries choose that one.
    let is_at_home = foreign.iter().all(|&set| target.is_home_of(set));
    let own = options.sets.iter().filter(|&&set| is_at_home && target.is_home_of(set));
    own.for_each(|&set| announce(macros, target, set));

    let has_sve =
        foreign.contains(&Set::Sve) || options.sets.contains(&Set::Sve) && target.has(Sve);
    if let Some(bits) = dialect.scalable_length.exact_bits().filter(|_| has_sve) {
        macros.define("__ARM_FEATURE_SVE_BITS", bits);
    }

    // Macros such as `__aarch64__` stay undefined, since they select inline assembly.
    let is_abroad =
        |set: &&Set| imitated(**set).arch != Arch::X86_64 && target.arch == Arch::X86_64;
    if let Some(&set) = foreign.iter().find(is_abroad) {
        acle(macros, imitated(set));
    }
    for set in foreign {
        announce(macros, imitated(set), set);
        macros.define(format_args!("__MCC_{}_PORTABLE__", <&str>::from(set).to_uppercase()), 1);
        if set == Set::Neon {
            macros.flag(true, "__ARM_NEON__ __ARM_FEATURE_QRDMX __ARM_FEATURE_COMPLEX");
            macros.flag(
                true,
                "__ARM_FEATURE_FRINT __ARM_FEATURE_CRC32 __ARM_FEATURE_FP16_SCALAR_ARITHMETIC",
            );
        }
    }
}

/// The machine whose features `set` has where it is foreign.
fn imitated(set: Set) -> Target {
    let (arch, features): (_, &[Feature]) = match set {
        Set::Neon => (Arch::Aarch64, &[Aes, Sha3, Sm4, Fp16fml, Dotprod, I8mm, Bf16]),
        Set::Mve => (Arch::Arm, &[V8_1mMain, MveFp]),
        Set::Sve | Set::Sme => {
            (Arch::Aarch64, &[Sve2, SveAes, SveBitperm, SveSha3, SveSm4, Bf16, I8mm, F32mm, F64mm])
        }
        Set::X86 => (
            Arch::X86_64,
            &[Mmx, Avx2, Fma, F16c, Aes, Pclmul, Sha, Crc32, Popcnt, Lzcnt, Bmi, Bmi2, Adx],
        ),
    };
    Target::bare(Target::new(arch).triple)
        .with_feature(if arch == Arch::Aarch64 { V8a } else { Sse2 })
        .with_features(features)
}

fn announce(macros: &mut Macros, target: Target, set: Set) {
    features(macros, target, |entry| entry.set == Some(set));
    match set {
        Set::Neon => neon(macros, target),
        Set::Mve if target.has(Mve) => {
            macros.define("__ARM_FEATURE_MVE", if target.has(MveFp) { 3 } else { 1 });
        }
        Set::Sve => sve(macros, target),
        Set::Sme => macros.flag(true, "__ARM_STATE_ZA __ARM_STATE_ZT0"),
        Set::Mve | Set::X86 => {}
    }
}

fn features(macros: &mut Macros, target: Target, is_wanted: impl Fn(&Entry) -> bool) {
    let [prefix, suffix] = target.family().macro_affixes;
    for entry in target.family().entries_in(target.enabled).filter(|entry| is_wanted(entry)) {
        let value = if entry.feature == Rcpc && target.has(Rcpc3) { 3 } else { 1 };
        for name in entry.macros.split_whitespace() {
            macros.define(format_args!("{prefix}{name}{suffix}"), value);
        }
    }
}

fn neon(macros: &mut Macros, target: Target) {
    macros.flag(target.has(Aes) && target.has(Sha2), "__ARM_FEATURE_CRYPTO");
    if target.has(Neon) {
        macros.flag(true, "__ARM_NEON");
        macros.flag(target.has(Fullfp16), "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC");
        let on_aarch32 = if target.has(Fp16) { "0x6" } else { "0x4" };
        macros.define("__ARM_NEON_FP", if target.arch == Arch::Arm { on_aarch32 } else { "0xE" });
        let is_apple = target.abi().convention == Convention::DarwinPcs;
        macros.flag(target.arch == Arch::Arm || is_apple, "__ARM_NEON__");
        macros.flag(is_apple, "__AARCH64_SIMD__");
    }
}

fn sve(macros: &mut Macros, target: Target) {
    let pairs = [
        (Sve, Bf16, "SVE_BF16"),
        (Sve, I8mm, "SVE_MATMUL_INT8"),
        (Sve2, SveAes, "SVE2_AES"),
        (Sve2, SveSha3, "SVE2_SHA3"),
        (Sve2, SveSm4, "SVE2_SM4"),
        (Sve2, SveBitperm, "SVE2_BITPERM"),
    ];
    for (_, _, name) in pairs.into_iter().filter(|&(a, b, _)| target.has(a) && target.has(b)) {
        macros.define(format_args!("__ARM_FEATURE_{name}"), 1);
    }
    macros.flag(target.has(Sve), "__ARM_FEATURE_SVE_VECTOR_OPERATORS=2");
    macros.flag(true, "__ARM_NEON_SVE_BRIDGE");
}
