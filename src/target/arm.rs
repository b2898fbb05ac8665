//! AArch32's features, CPUs and floating-point units, for the A and M profiles.

use std::sync::OnceLock;

use super::{
    Feature::{self, *},
    InstructionSet, Target,
    family::{Cpu, Entry, Family, Spellings, cpu, extension, mve, neon, version},
};

pub static FAMILY: Family = Family {
    entries: ENTRIES,
    cpus: CPUS,
    spellings: &[
        ("simd", &[Neon]),
        ("fp", &[Vfp3d16]),
        ("fp16", &[Fullfp16]),
        ("crypto", &[Aes, Sha2]),
        ("idiv", &[Hwdiv, HwdivArm]),
        ("sec", &[Trustzone]),
        ("thumb", &[ThumbMode]),
    ],
    synonyms: &[(V8a, V8), (Rdm, V8_1a), (Complxnum, V8_3a)],
    macro_affixes: ["__ARM_FEATURE_", ""],
    closures: OnceLock::new(),
};

impl Target {
    /// Whether a core of this profile could have `set`: A has NEON, and M has MVE.
    pub fn has_profile_for(self, set: InstructionSet) -> bool {
        match set {
            InstructionSet::Neon => !self.has(Mclass),
            InstructionSet::Mve => self.has(Mclass),
            _ => true,
        }
    }
}

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    // A unit is `d16` with half the registers, and `sp` without double precision.
    extension(D32,          &[]),
    extension(Fp16,         &[]),
    extension(Vfp2,         &[]),
    extension(Vfp3d16sp,    &[]),
    extension(Vfp3d16,      &[Vfp2, Vfp3d16sp]),
    extension(Vfp3,         &[Vfp3d16, D32]),
    extension(Vfp4d16sp,    &[Vfp3d16sp, Fp16]).announced_as("FMA"),
    extension(Vfp4d16,      &[Vfp3d16, Vfp4d16sp]),
    extension(Vfp4,         &[Vfp3, Vfp4d16]),
    extension(FpArmv8d16sp, &[Vfp4d16sp]),
    extension(FpArmv8d16,   &[Vfp4d16, FpArmv8d16sp]),
    extension(FpArmv8,      &[Vfp4, FpArmv8d16]),
    neon(Neon,              &[Vfp3]),

    extension(SoftFloat,      &[]),
    extension(ThumbMode,      &[]),
    extension(Mclass,         &[]),
    extension(StrictAlign,    &[]),
    extension(ReadTpTpidruro, &[]),
    extension(Hwdiv,          &[]),
    extension(HwdivArm,       &[Hwdiv]),
    extension(Mp,             &[]),
    extension(Trustzone,      &[]),
    extension(Ras,            &[]),
    extension(Sb,             &[]),

    extension(Crc,      &[])            .announced_as("CRC32"),
    neon(Aes,           &[Neon])        .announced_as("AES"),
    neon(Sha2,          &[Neon])        .announced_as("SHA2"),
    extension(Fullfp16, &[FpArmv8d16sp]).announced_as("FP16_SCALAR_ARITHMETIC"),
    neon(Fp16fml,       &[Fullfp16, FpArmv8]),
    neon(Dotprod,       &[Neon])        .announced_as("DOTPROD"),
    neon(I8mm,          &[Neon])        .announced_as("MATMUL_INT8"),
    neon(Bf16,          &[Neon])        .announced_as("BF16 BF16_VECTOR_ARITHMETIC"),

    // The M profile's. The A profile always has the DSP instructions.
    extension(Dsp,    &[]),
    extension(Lob,    &[]),
    extension(Pacbti, &[]).announced_as("PAUTH BTI"),
    mve(Mve,          &[Dsp]),
    mve(MveFp,        &[Mve, Fullfp16]),

    version(V6m,       &[Mclass, ThumbMode]),
    version(V7m,       &[V6m, Hwdiv]),
    version(V7em,      &[V7m, Dsp]),
    version(V8mBase,   &[V6m, Hwdiv]).announced_as("DIRECTED_ROUNDING NUMERIC_MAXMIN"),
    version(V8mMain,   &[V7m, V8mBase]),
    version(V8_1mMain, &[V8mMain, Ras, Lob]),

    version(V5te,  &[]),
    version(V6,    &[V5te]),
    version(V7,    &[V6, Vfp3d16, ReadTpTpidruro]),
    version(V8,    &[V7, FpArmv8, Neon, Crc, HwdivArm, Mp]).announced_as("DIRECTED_ROUNDING NUMERIC_MAXMIN"),
    version(V8_1a, &[V8])   .announced_as("QRDMX").within(InstructionSet::Neon),
    version(V8_2a, &[V8_1a, Ras]),
    version(V8_3a, &[V8_2a]).announced_as("COMPLEX").within(InstructionSet::Neon),
    version(V8_4a, &[V8_3a, Dotprod]),
    version(V8_5a, &[V8_4a, Sb]),
    version(V8_6a, &[V8_5a, Bf16, I8mm]),
    version(V8_7a, &[V8_6a]),
    version(V8_8a, &[V8_7a]),
    version(V8_9a, &[V8_8a]),
    version(V9a,   &[V8_5a]),
    version(V9_1a, &[V9a, V8_6a]),
    version(V9_2a, &[V9_1a, V8_7a]),
    version(V9_3a, &[V9_2a, V8_8a]),
    version(V9_4a, &[V9_3a, V8_9a]),
    version(V9_5a, &[V9_4a]),
];

#[rustfmt::skip]
const CPUS: &[Cpu] = &[
    cpu("generic", &[V7]),
    cpu("arm1022e arm926ej-s", &[V5te]),
    cpu("arm1136jf-s", &[V6, Vfp2]),
    cpu("cortex-a8", &[V7, Neon]),
    cpu("cortex-a9", &[V7, Neon, Fp16, Mp]),
    cpu("cortex-a5", &[V7, Neon, Vfp4, Mp]),
    cpu("cortex-a7 cortex-a12 cortex-a15 cortex-a17", &[HwdivArm]).beyond("cortex-a5"),
    cpu("cortex-a53 cortex-a32 cortex-a35 cortex-a57 cortex-a72 cortex-a73", &[V8, Aes, Sha2]),
    cpu("cortex-a55 cortex-a75 cortex-a76 cortex-a77 cortex-a78 cortex-x1 neoverse-n1",
        &[V8_2a, Aes, Sha2, Dotprod]),

    cpu("cortex-m0 cortex-m0plus cortex-m1", &[V6m]),
    cpu("cortex-m3",              &[V7m]),
    cpu("cortex-m4",              &[V7em, Vfp4d16sp]),
    cpu("cortex-m7",              &[V7em, FpArmv8d16]),
    cpu("cortex-m23",             &[V8mBase]),
    cpu("cortex-m33 cortex-m35p", &[V8mMain, Dsp, FpArmv8d16sp]),
    cpu("cortex-m55",             &[V8_1mMain, MveFp, FpArmv8d16]),
    cpu("cortex-m85 cortex-m52",  &[Pacbti]).beyond("cortex-m55"),
];

/// The values of `-mfpu`.
pub const UNITS: Spellings = &[
    ("none", &[]),
    ("vfp", &[Vfp2]),
    ("vfpv2", &[Vfp2]),
    ("vfpv3-d16", &[Vfp3d16]),
    ("vfpv3-d16-fp16", &[Vfp3d16, Fp16]),
    ("vfpv3", &[Vfp3]),
    ("vfp3", &[Vfp3]),
    ("vfpv3-fp16", &[Vfp3, Fp16]),
    ("vfpv4-d16", &[Vfp4d16]),
    ("vfpv4", &[Vfp4]),
    ("fp-armv8", &[FpArmv8]),
    ("neon", &[Neon]),
    ("neon-vfpv3", &[Neon]),
    ("neon-fp16", &[Neon, Fp16]),
    ("neon-vfpv4", &[Neon, Vfp4]),
    ("neon-fp-armv8", &[Neon, FpArmv8]),
    ("crypto-neon-fp-armv8", &[FpArmv8, Aes, Sha2]),
    ("fpv4-sp-d16", &[Vfp4d16sp]),
    ("fpv5-sp-d16", &[FpArmv8d16sp]),
    ("fpv5-d16", &[FpArmv8d16]),
    ("fp-armv8-fullfp16-sp-d16", &[Fullfp16]),
    ("fp-armv8-fullfp16-d16", &[Fullfp16, FpArmv8d16]),
];

/// Every floating-point feature is one of these or implies one.
pub const FLOATING_POINT: &[Feature] = &[Vfp2, Vfp3d16sp, Fp16, D32];

/// What a version that is chosen without a CPU has, besides what it implies. These are clang's.
pub fn default_unit(version: Feature) -> &'static [Feature] {
    match version {
        V6 => &[Vfp2],
        V7em => &[Vfp4d16sp],
        V8mMain => &[FpArmv8d16],
        V8_1mMain => &[Fullfp16],
        _ if version.name().starts_with("v8") => &[Aes, Sha2],
        _ => &[],
    }
}

/// Features that no machine has without one of certain versions.
pub const NEEDS: &[(Feature, &[Feature])] = &[
    (Mve, &[V8_1mMain]),
    (Pacbti, &[V8_1mMain]),
    (Lob, &[V8_1mMain]),
    (Dsp, &[V5te, V7m]),
    (Neon, &[V7]),
    (D32, &[V7]),
    (Vfp3d16sp, &[V7, V7m]),
    (Vfp2, &[V5te, V7m]),
];
