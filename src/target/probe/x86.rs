//! GCC's names for x86's features and CPUs, and where `cpuid` reports them.

use super::{Capability, Source, Test};
use crate::target::{
    Feature::{self, *},
    x86::FAMILY,
};

/// A leaf and a subleaf.
type Leaf = (u32, u32);

const VENDOR: Leaf = (0, 0);
const BASIC: Leaf = (1, 0);
const LATER: Leaf = (7, 0);
const LATEST: Leaf = (7, 1);
const EXTENDED: Leaf = (0x8000_0001, 0);

const EAX: u32 = 0;
const EBX: u32 = 1;
const ECX: u32 = 2;
const EDX: u32 = 3;

const fn cpuid((leaf, subleaf): Leaf, register: u32) -> Source {
    Source::Cpuid { leaf, subleaf, register }
}

const fn row(
    name: &'static str,
    features: &'static [Feature],
    leaf: Leaf,
    register: u32,
    bit: u32,
) -> Capability {
    Capability { name, features, source: cpuid(leaf, register), bit }
}

#[rustfmt::skip]
pub const CAPABILITIES: &[Capability] = &[
    row("cmov",               &[],                BASIC,     EDX, 15),
    row("cmpxchg8b",          &[],                BASIC,     EDX, 8),
    row("fxsave",             &[Fxsr],            BASIC,     EDX, 24),
    row("mmx",                &[Mmx],             BASIC,     EDX, 23),
    row("sse",                &[Sse],             BASIC,     EDX, 25),
    row("sse2",               &[Sse2],            BASIC,     EDX, 26),
    row("cmpxchg16b",         &[Cx16],            BASIC,     ECX, 13),
    row("lahf_lm",            &[Sahf],            EXTENDED,  ECX, 0),
    row("prfchw",             &[Prfchw],          EXTENDED,  ECX, 8),
    row("sse3",               &[Sse3],            BASIC,     ECX, 0),
    row("ssse3",              &[Ssse3],           BASIC,     ECX, 9),
    row("sse4a",              &[Sse4a],           EXTENDED,  ECX, 6),
    row("sse4.1",             &[Sse4_1],          BASIC,     ECX, 19),
    row("sse4.2",             &[Sse4_2],          BASIC,     ECX, 20),
    row("popcnt",             &[Popcnt],          BASIC,     ECX, 23),
    row("lzcnt",              &[Lzcnt],           EXTENDED,  ECX, 5),
    row("movbe",              &[Movbe],           BASIC,     ECX, 22),
    row("xsave",              &[Xsave],           BASIC,     ECX, 26),
    row("osxsave",            &[],                BASIC,     ECX, 27),
    row("rdrnd",              &[Rdrnd],           BASIC,     ECX, 30),
    row("rdseed",             &[Rdseed],          LATER,     EBX, 18),
    row("adx",                &[Adx],             LATER,     EBX, 19),
    row("fsgsbase",           &[Fsgsbase],        LATER,     EBX, 0),
    row("rtm",                &[Rtm],             LATER,     EBX, 11),
    row("clflushopt",         &[Clflushopt],      LATER,     EBX, 23),
    row("clwb",               &[Clwb],            LATER,     EBX, 24),
    row("waitpkg",            &[Waitpkg],         LATER,     ECX, 5),
    row("rdpid",              &[Rdpid],           LATER,     ECX, 22),
    row("cldemote",           &[Cldemote],        LATER,     ECX, 25),
    row("movdiri",            &[Movdiri],         LATER,     ECX, 27),
    row("movdir64b",          &[Movdir64b],       LATER,     ECX, 28),
    row("serialize",          &[Serialize],       LATER,     EDX, 14),
    row("aes",                &[Aes],             BASIC,     ECX, 25),
    row("pclmul",             &[Pclmul],          BASIC,     ECX, 1),
    row("sha",                &[Sha],             LATER,     EBX, 29),
    row("avx",                &[Avx],             BASIC,     ECX, 28),
    row("f16c",               &[F16c],            BASIC,     ECX, 29),
    row("bmi",                &[Bmi],             LATER,     EBX, 3),
    row("fma4",               &[],                EXTENDED,  ECX, 16),
    row("xop",                &[],                EXTENDED,  ECX, 11),
    row("fma",                &[Fma],             BASIC,     ECX, 12),
    row("bmi2",               &[Bmi2],            LATER,     EBX, 8),
    row("avx2",               &[Avx2],            LATER,     EBX, 5),
    row("vaes",               &[Vaes],            LATER,     ECX, 9),
    row("avxvnni",            &[Avxvnni],         LATEST,    EAX, 4),
    row("avxifma",            &[Avxifma],         LATEST,    EAX, 23),
    row("avxneconvert",       &[Avxneconvert],    LATEST,    EDX, 5),
    row("avxvnniint8",        &[Avxvnniint8],     LATEST,    EDX, 4),
    row("avxvnniint16",       &[Avxvnniint16],    LATEST,    EDX, 10),
    row("avx512f",            &[Avx512f],         LATER,     EBX, 16),
    row("avx512vl",           &[Avx512vl],        LATER,     EBX, 31),
    row("avx512bw",           &[Avx512bw],        LATER,     EBX, 30),
    row("avx512dq",           &[Avx512dq],        LATER,     EBX, 17),
    row("avx512cd",           &[Avx512cd],        LATER,     EBX, 28),
    row("avx512vbmi",         &[Avx512vbmi],      LATER,     ECX, 1),
    row("avx512ifma",         &[Avx512ifma],      LATER,     EBX, 21),
    row("avx512vpopcntdq",    &[Avx512vpopcntdq], LATER,     ECX, 14),
    row("avx512vbmi2",        &[Avx512vbmi2],     LATER,     ECX, 6),
    row("gfni",               &[Gfni],            LATER,     ECX, 8),
    row("vpclmulqdq",         &[Vpclmulqdq],      LATER,     ECX, 10),
    row("avx512vnni",         &[Avx512vnni],      LATER,     ECX, 11),
    row("avx512bitalg",       &[Avx512bitalg],    LATER,     ECX, 12),
    row("avx512bf16",         &[Avx512bf16],      LATEST,    EAX, 5),
    row("avx512vp2intersect", &[Avx512vp2intersect], LATER,    EDX, 8),
    row("avx512fp16",         &[Avx512fp16],      LATER,     EDX, 23),
];

/// That the leaf exists, and that the kernel saves the registers that the feature uses.
pub fn preconditions(capability: &Capability) -> Vec<Test> {
    const OSXSAVE: u64 = 1 << 27;
    const YMM_STATE: u64 = 0x06;
    const ZMM_STATE: u64 = 0xe6;
    let mut tests = Vec::new();
    if let Source::Cpuid { leaf: leaf @ 7, .. } = capability.source {
        let all = u32::MAX.into();
        tests.push(Test { source: cpuid(VENDOR, EAX), mask: all, ranges: vec![leaf.into()..=all] });
    }
    let needs_avx =
        FAMILY.closure(capability.features).has(Avx) || matches!(capability.name, "fma4" | "xop");
    let state = if capability.name.starts_with("avx512") {
        Some(ZMM_STATE)
    } else {
        needs_avx.then_some(YMM_STATE)
    };
    if let Some(state) = state {
        tests.push(Test::all_bits(cpuid(BASIC, ECX), OSXSAVE));
        tests.push(Test::all_bits(Source::SavedState, state));
    }
    tests
}

/// The start of the vendor's name.
const INTEL: u32 = u32::from_le_bytes(*b"Genu");
const AMD: u32 = u32::from_le_bytes(*b"Auth");

/// Ranges of family, model and stepping, written as `0xFFMMS`.
type Signatures = &'static [(u32, u32)];

/// A name, its vendor, and the processors that it stands for.
#[rustfmt::skip]
const CPUS: &[(&str, u32, Signatures)] = &[
    ("intel",          INTEL, &[(0, 0xfffff)]),
    ("amd",            AMD,   &[(0, 0xfffff)]),
    ("core2",          INTEL, &[model(0x0f), model(0x17), model(0x1d)]),
    ("nehalem",        INTEL, &[model(0x1a), model(0x1e), model(0x1f), model(0x2e)]),
    ("westmere",       INTEL, &[model(0x25), model(0x2c), model(0x2f)]),
    ("sandybridge",    INTEL, &[model(0x2a), model(0x2d)]),
    ("ivybridge",      INTEL, &[model(0x3a), model(0x3e)]),
    ("haswell",        INTEL, &[model(0x3c), model(0x3f), model(0x45), model(0x46)]),
    ("broadwell",      INTEL, &[model(0x3d), model(0x47), model(0x4f), model(0x56)]),
    ("skylake",        INTEL, &[model(0x4e), model(0x5e), model(0x8e), model(0x9e), model(0xa5), model(0xa6)]),
    ("skylake-avx512", INTEL, &[(0x06550, 0x06554)]),
    ("cascadelake",    INTEL, &[(0x06555, 0x06557)]),
    ("cooperlake",     INTEL, &[(0x0655a, 0x0655b)]),
    ("icelake-client", INTEL, &[model(0x7d), model(0x7e)]),
    ("icelake-server", INTEL, &[model(0x6a), model(0x6c)]),
    ("tigerlake",      INTEL, &[model(0x8c), model(0x8d)]),
    ("rocketlake",     INTEL, &[model(0xa7)]),
    ("alderlake",      INTEL, &[model(0x97), model(0x9a), model(0xaa), model(0xac), model(0xb7), model(0xba), model(0xbe), model(0xbf)]),
    ("sapphirerapids", INTEL, &[model(0x8f), model(0xcf)]),
    ("graniterapids",  INTEL, &[model(0xad)]),
    ("bonnell",        INTEL, &[model(0x1c), model(0x26)]),
    ("atom",           INTEL, &[model(0x1c), model(0x26)]),
    ("silvermont",     INTEL, &[model(0x37), model(0x4a), model(0x4c), model(0x4d), model(0x5a), model(0x5d)]),
    ("goldmont",       INTEL, &[model(0x5c), model(0x5f)]),
    ("amdfam10h",      AMD,   &[(0x10000, 0x10fff)]),
    ("amdfam15h",      AMD,   &[(0x15000, 0x15fff)]),
    ("amdfam17h",      AMD,   &[(0x17000, 0x17fff)]),
    ("amdfam19h",      AMD,   &[(0x19000, 0x19fff)]),
    ("znver1",         AMD,   &[(0x17000, 0x172ff)]),
    ("znver2",         AMD,   &[(0x17300, 0x17fff)]),
    ("znver3",         AMD,   &[(0x19000, 0x190ff), (0x19200, 0x195ff)]),
    ("znver4",         AMD,   &[(0x19100, 0x191ff), (0x19600, 0x19aff)]),
    ("znver5",         AMD,   &[(0x1a000, 0x1a4ff), (0x1a600, 0x1a7ff)]),
];

/// Every stepping of a model in Intel's family 6.
const fn model(number: u32) -> (u32, u32) {
    (0x06000 | number << 4, 0x0600f | number << 4)
}

pub fn cpu_names<'a>() -> impl Iterator<Item = &'a str> {
    CPUS.iter().map(|&(name, ..)| name)
}

pub fn tests_of_cpu(name: &str) -> Option<Vec<Test>> {
    let &(_, vendor, ranges) = CPUS.iter().find(|(known, ..)| *known == name)?;
    // `cpuid` splits the family and the model in two parts each. Within a family, order is kept.
    let signature = |number: u32| {
        let (family, high_model, rest) = (number >> 12, number >> 8 & 0xf, number & 0xff);
        u64::from(family.saturating_sub(0xf) << 20 | high_model << 16 | family.min(0xf) << 8 | rest)
    };
    let ranges = ranges.iter().map(|&(first, last)| signature(first)..=signature(last)).collect();
    let vendor = u64::from(vendor);
    Some(vec![
        Test { source: cpuid(VENDOR, EBX), mask: u32::MAX.into(), ranges: vec![vendor..=vendor] },
        Test { source: cpuid(BASIC, EAX), mask: 0x0fff_0fff, ranges },
    ])
}
