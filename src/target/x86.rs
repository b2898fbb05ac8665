//! x86-64's features and CPUs.
//!
//! No macro announces these features: code that sees `__SSE2__` includes `<emmintrin.h>`, which
//! mcc lacks.

use std::sync::OnceLock;

use super::family::{Cpu, Family, Feature, cpu, extension};

pub static FAMILY: Family = Family {
    features: FEATURES,
    cpus: CPUS,
    spellings: &[("sse4", "sse4.2"), ("abm", "lzcnt popcnt")],
    synonyms: &[],
    absent_by_default: "",
    closures: OnceLock::new(),
};

const FEATURES: &[Feature] = &[
    extension("mmx", ""),
    extension("sse", ""),
    extension("sse2", "sse"),
    extension("sse3", "sse2"),
    extension("ssse3", "sse3"),
    extension("sse4.1", "ssse3"),
    extension("sse4.2", "sse4.1"),
    extension("sse4a", "sse3"),
    extension("avx", "sse4.2"),
    extension("avx2", "avx"),
    extension("fma", "avx"),
    extension("f16c", "avx"),
    extension("avxvnni", "avx2"),
    extension("avxvnniint8", "avx2"),
    extension("avxvnniint16", "avx2"),
    extension("avxifma", "avx2"),
    extension("avxneconvert", "avx2"),
    extension("avx512f", "avx2 fma f16c"),
    extension("avx512bw", "avx512f"),
    extension("avx512cd", "avx512f"),
    extension("avx512dq", "avx512f"),
    extension("avx512vl", "avx512f"),
    extension("avx512vnni", "avx512f"),
    extension("avx512ifma", "avx512f"),
    extension("avx512vpopcntdq", "avx512f"),
    extension("avx512vbmi", "avx512bw"),
    extension("avx512vbmi2", "avx512bw"),
    extension("avx512bitalg", "avx512bw"),
    extension("avx512bf16", "avx512bw"),
    extension("avx512fp16", "avx512bw"),
    extension("aes", "sse2"),
    extension("pclmul", "sse2"),
    extension("sha", "sse2"),
    extension("gfni", "sse2"),
    extension("vaes", "aes avx2"),
    extension("vpclmulqdq", "pclmul avx"),
    extension("crc32", ""),
    extension("popcnt", ""),
    extension("lzcnt", ""),
    extension("bmi", ""),
    extension("bmi2", ""),
    extension("adx", ""),
    extension("movbe", ""),
    extension("cx16", ""),
    extension("sahf", ""),
    extension("xsave", ""),
    extension("rdrnd", ""),
    extension("rdseed", ""),
    extension("prfchw", ""),
];

const CPUS: &[Cpu] = &[
    cpu("x86-64", "mmx sse2"),
    cpu("k8", "x86-64 prfchw"),
    cpu("nocona", "x86-64 sse3 cx16"),
    cpu("core2", "nocona ssse3 sahf"),
    cpu("x86-64-v2 nehalem corei7", "core2 sse4.2 crc32 popcnt"),
    cpu("x86-64-v3", "x86-64-v2 avx2 fma f16c bmi bmi2 lzcnt movbe xsave"),
    cpu("x86-64-v4", "x86-64-v3 avx512bw avx512cd avx512dq avx512vl"),
    cpu("westmere", "nehalem pclmul"),
    cpu("sandybridge corei7-avx", "westmere avx xsave"),
    cpu("ivybridge core-avx-i", "sandybridge f16c rdrnd"),
    cpu("haswell core-avx2", "ivybridge x86-64-v3"),
    cpu("broadwell", "haswell adx rdseed prfchw"),
    cpu("skylake", "broadwell aes"),
    cpu("skylake-avx512", "skylake x86-64-v4"),
    cpu("cascadelake", "skylake-avx512 avx512vnni"),
    cpu("cooperlake", "cascadelake avx512bf16"),
    cpu(
        "icelake-client icelake-server tigerlake rocketlake",
        "cascadelake avx512ifma avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq \
         sha gfni vaes vpclmulqdq",
    ),
    cpu(
        "sapphirerapids emeraldrapids graniterapids",
        "icelake-server avx512bf16 avx512fp16 avxvnni",
    ),
    cpu("alderlake raptorlake meteorlake", "skylake avxvnni sha gfni vaes vpclmulqdq"),
    cpu("znver1 znver2", "skylake sse4a sha"),
    cpu("znver3", "znver2 vaes vpclmulqdq"),
    cpu("znver4", "znver3 icelake-server avx512bf16"),
    cpu("znver5", "znver4 avxvnni"),
];
