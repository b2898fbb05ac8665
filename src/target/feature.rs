//! Every feature of every architecture, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use strum::{EnumCount, EnumString, IntoStaticStr};

/// Each is spelled as LLVM spells it. What it implies is in its architecture's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumCount, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Feature {
    // Both Arm architectures. x86-64 has an `aes` too.
    FpArmv8, Neon, Crc, Aes, Sha2, Fullfp16, Fp16fml, Dotprod, I8mm, Bf16, Ras, Sb, StrictAlign,
    #[strum(serialize = "v8.1a")] V8_1a, #[strum(serialize = "v8.2a")] V8_2a,
    #[strum(serialize = "v8.3a")] V8_3a, #[strum(serialize = "v8.4a")] V8_4a,
    #[strum(serialize = "v8.5a")] V8_5a, #[strum(serialize = "v8.6a")] V8_6a,
    #[strum(serialize = "v8.7a")] V8_7a, #[strum(serialize = "v8.8a")] V8_8a,
    #[strum(serialize = "v8.9a")] V8_9a, V9a,
    #[strum(serialize = "v9.1a")] V9_1a, #[strum(serialize = "v9.2a")] V9_2a,
    #[strum(serialize = "v9.3a")] V9_3a, #[strum(serialize = "v9.4a")] V9_4a,
    #[strum(serialize = "v9.5a")] V9_5a,

    // AArch64.
    V8a, #[strum(serialize = "v9.6a")] V9_6a, #[strum(serialize = "v9.7a")] V9_7a,
    Sha3, Sm4, Rdm, Complxnum, Jsconv, Fptoint, Lut, Faminmax, Fp8, Fp8fma, Fp8dot2, Fp8dot4,
    F8f16mm, F8f32mm, F16mm, F16f32mm, F16f32dot, Fprcvt,
    Lse, Lse128, Rcpc, Rcpc3, Pauth, Bti, Rand, Mte, Ls64, Mops, Cssc, Flagm, Dit, Ssbs, Predres,
    Gcs, D128, Wfxt, Hbc, Spe, Perfmon, ReserveX18,
    #[strum(serialize = "fix-cortex-a53-835769")] FixCortexA53,
    Sve, Sve2, Sve2p1, Sve2p2, Sve2p3, F32mm, F64mm, SveAes, SveAes2, SveSha3, SveSm4, SveBitperm,
    SveB16b16, SveB16mm, SveBfscale, SveF16f32mm,
    Sme, Sme2, Sme2p1, Sme2p2, Sme2p3, SmeF64f64, SmeI16i64, SmeF16f16, SmeB16b16, SmeF8f16,
    SmeF8f32, SmeFa64, SmeLutv2, SmeMop4, SmeTmop,
    SsveAes, SsveBitperm, SsveFexpa, SsveFp8fma, SsveFp8dot2, SsveFp8dot4,

    // AArch32.
    V5te, V6, V7, V8, Mclass,
    #[strum(serialize = "armv6-m")] V6m, #[strum(serialize = "armv7-m")] V7m,
    #[strum(serialize = "armv7e-m")] V7em, #[strum(serialize = "armv8-m.base")] V8mBase,
    #[strum(serialize = "armv8-m.main")] V8mMain, #[strum(serialize = "armv8.1-m.main")] V8_1mMain,
    D32, Fp16, Vfp2, Vfp3d16sp, Vfp3d16, Vfp3, Vfp4d16sp, Vfp4d16, Vfp4, FpArmv8d16sp, FpArmv8d16,
    SoftFloat, ThumbMode, ReadTpTpidruro, Hwdiv, HwdivArm, Mp, Trustzone, Dsp, Lob, Pacbti,
    Mve, #[strum(serialize = "mve.fp")] MveFp,

    // x86-64.
    Mmx, Sse, Sse2, Sse3, Ssse3, #[strum(serialize = "sse4.1")] Sse4_1,
    #[strum(serialize = "sse4.2")] Sse4_2, Sse4a,
    Avx, Avx2, Fma, F16c, Avxvnni, Avxvnniint8, Avxvnniint16, Avxifma, Avxneconvert,
    Avx512f, Avx512bw, Avx512cd, Avx512dq, Avx512vl, Avx512vnni, Avx512ifma, Avx512vpopcntdq,
    Avx512vbmi, Avx512vbmi2, Avx512bitalg, Avx512bf16, Avx512fp16, Avx512vp2intersect,
    Pclmul, Sha, Gfni, Vaes, Vpclmulqdq,
    Crc32, Popcnt, Lzcnt, Bmi, Bmi2, Adx, Movbe, Cx16, Sahf, Xsave, Rdrnd, Rdseed, Prfchw,
    Fxsr, Xsaveopt, Xsavec, Xsaves, Fsgsbase, Rdpid, Serialize, Clflushopt, Clwb, Cldemote, Movdiri,
    Movdir64b, Waitpkg, Rtm,
}

impl Feature {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A [`Feature`], or LLVM's name for one, as tables and IR give it.
pub trait NamedFeature {
    fn feature(self) -> Option<Feature>;
}

impl NamedFeature for Feature {
    fn feature(self) -> Option<Feature> {
        Some(self)
    }
}

impl<T: AsRef<str> + ?Sized> NamedFeature for &T {
    fn feature(self) -> Option<Feature> {
        self.as_ref().parse().ok()
    }
}

/// The intrinsics that a feature brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum InstructionSet {
    Neon,
    Mve,
    Sve,
    Sme,
    X86,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet([u64; Feature::COUNT.div_ceil(64)]);

impl FeatureSet {
    pub fn of(features: &[Feature]) -> Self {
        features.iter().copied().collect()
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0[feature as usize / 64] >> (feature as usize % 64) & 1 == 1
    }

    pub fn contains(self, other: Self) -> bool {
        self & other == other
    }

    pub fn intersects(self, other: Self) -> bool {
        self & other != Self::default()
    }

    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

impl FromIterator<Feature> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        let mut set = Self::default();
        features.into_iter().for_each(|it| set.0[it as usize / 64] |= 1 << (it as usize % 64));
        set
    }
}

impl BitOr for FeatureSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for FeatureSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for FeatureSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
