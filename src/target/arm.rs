//! AArch32's features, CPUs and floating-point units.

use std::sync::OnceLock;

use super::family::{Cpu, Family, Feature, cpu, extension, version};

pub static FAMILY: Family = Family {
    features: FEATURES,
    cpus: CPUS,
    spellings: &[
        ("simd", "neon"),
        ("fp", "vfp3d16"),
        ("fp16", "fullfp16"),
        ("crypto", "aes sha2"),
        ("idiv", "hwdiv hwdiv-arm"),
        ("sec", "trustzone"),
        ("thumb", "thumb-mode"),
    ],
    synonyms: &[("v8a", "v8"), ("rdm", "v8.1a"), ("complxnum", "v8.3a")],
    absent_by_default: "d32 neon",
    closures: OnceLock::new(),
};

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    // A unit is `d16` with half the registers, and `sp` without double precision.
    extension("d32",           ""),
    extension("fp16",          ""),
    extension("vfp2",          ""),
    extension("vfp3d16sp",     ""),
    extension("vfp3d16",       "vfp2 vfp3d16sp"),
    extension("vfp3",          "vfp3d16 d32"),
    extension("vfp4d16sp",     "vfp3d16sp fp16"),
    extension("vfp4d16",       "vfp3d16 vfp4d16sp").announced_as("FMA"),
    extension("vfp4",          "vfp3 vfp4d16"),
    extension("fp-armv8d16sp", "vfp4d16sp"),
    extension("fp-armv8",      "vfp4 fp-armv8d16sp"),
    extension("neon",          "vfp3"),

    extension("thumb-mode",       ""),
    extension("strict-align",     ""),
    extension("read-tp-tpidruro", ""),
    extension("hwdiv",            ""),
    extension("hwdiv-arm",        "hwdiv").announced_as("IDIV"),
    extension("mp",               ""),
    extension("trustzone",        ""),
    extension("ras",              ""),
    extension("sb",               ""),

    extension("crc",      "")        .announced_as("CRC32"),
    extension("aes",      "neon")    .announced_as("AES"),
    extension("sha2",     "neon")    .announced_as("SHA2"),
    extension("fullfp16", "fp-armv8").announced_as("FP16_SCALAR_ARITHMETIC"),
    extension("fp16fml",  "fullfp16"),
    extension("dotprod",  "neon")    .announced_as("DOTPROD"),
    extension("i8mm",     "neon")    .announced_as("MATMUL_INT8"),
    extension("bf16",     "neon")    .announced_as("BF16 BF16_VECTOR_ARITHMETIC"),

    version("v7",    "vfp3d16 read-tp-tpidruro"),
    version("v8",    "v7 fp-armv8 neon crc hwdiv-arm mp").announced_as("DIRECTED_ROUNDING NUMERIC_MAXMIN"),
    version("v8.1a", "v8")                               .announced_as("QRDMX"),
    version("v8.2a", "v8.1a ras"),
    version("v8.3a", "v8.2a")                            .announced_as("COMPLEX"),
    version("v8.4a", "v8.3a dotprod"),
    version("v8.5a", "v8.4a sb"),
    version("v8.6a", "v8.5a bf16 i8mm"),
    version("v8.7a", "v8.6a"),
    version("v8.8a", "v8.7a"),
    version("v8.9a", "v8.8a"),
    version("v9a",   "v8.5a"),
    version("v9.1a", "v9a v8.6a"),
    version("v9.2a", "v9.1a v8.7a"),
    version("v9.3a", "v9.2a v8.8a"),
    version("v9.4a", "v9.3a v8.9a"),
    version("v9.5a", "v9.4a"),
];

const CPUS: &[Cpu] = &[
    cpu("generic", "v7"),
    cpu("cortex-a8", "v7 neon"),
    cpu("cortex-a9", "v7 neon fp16 mp"),
    cpu("cortex-a5", "v7 neon vfp4 mp"),
    cpu("cortex-a7 cortex-a12 cortex-a15 cortex-a17", "cortex-a5 hwdiv-arm"),
    cpu("cortex-a53 cortex-a32 cortex-a35 cortex-a57 cortex-a72 cortex-a73", "v8 aes sha2"),
    cpu(
        "cortex-a55 cortex-a75 cortex-a76 cortex-a77 cortex-a78 cortex-x1 neoverse-n1",
        "v8.2a aes sha2 dotprod",
    ),
];

/// The values of `-mfpu`, each with its features.
pub const UNITS: &[(&str, &str)] = &[
    ("vfp", "vfp2"),
    ("vfpv2", "vfp2"),
    ("vfpv3-d16", "vfp3d16"),
    ("vfpv3-d16-fp16", "vfp3d16 fp16"),
    ("vfpv3", "vfp3"),
    ("vfp3", "vfp3"),
    ("vfpv3-fp16", "vfp3 fp16"),
    ("vfpv4-d16", "vfp4d16"),
    ("vfpv4", "vfp4"),
    ("fp-armv8", "fp-armv8"),
    ("neon", "neon"),
    ("neon-vfpv3", "neon"),
    ("neon-fp16", "neon fp16"),
    ("neon-vfpv4", "neon vfp4"),
    ("neon-fp-armv8", "neon fp-armv8"),
    ("crypto-neon-fp-armv8", "fp-armv8 aes sha2"),
];
