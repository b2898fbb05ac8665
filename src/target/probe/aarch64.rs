//! ACLE's names for function versions, and the bits in which Linux reports them.

use super::{Capability, Source};
use crate::target::Feature::{self, *};

const HWCAP: u32 = 16;
const HWCAP2: u32 = 26;

const fn row(name: &'static str, features: &'static [Feature], entry: u32, bit: u32) -> Capability {
    Capability { name, features, source: Source::Auxiliary(entry), bit }
}

#[rustfmt::skip]
pub const CAPABILITIES: &[Capability] = &[
    row("rng",          &[Rand],              HWCAP2, 16),
    row("flagm",        &[Flagm],             HWCAP,  27),
    row("flagm2",       &[Flagm],             HWCAP2, 7),
    row("lse",          &[Lse],               HWCAP,  8),
    row("fp",           &[FpArmv8],           HWCAP,  0),
    row("simd",         &[Neon],              HWCAP,  1),
    row("dotprod",      &[Dotprod],           HWCAP,  20),
    row("sm4",          &[Sm4],               HWCAP,  19),
    row("rdm",          &[Rdm],               HWCAP,  12),
    row("crc",          &[Crc],               HWCAP,  7),
    row("sha2",         &[Sha2],              HWCAP,  6),
    row("sha3",         &[Sha3],              HWCAP,  17),
    row("aes",          &[Aes],               HWCAP,  4),
    row("fp16",         &[Fullfp16],          HWCAP,  9),
    row("fp16fml",      &[Fp16fml],           HWCAP,  23),
    row("dit",          &[Dit],               HWCAP,  24),
    row("dpb",          &[],                  HWCAP,  16),
    row("dpb2",         &[],                  HWCAP2, 0),
    row("jscvt",        &[Jsconv],            HWCAP,  13),
    row("fcma",         &[Complxnum],         HWCAP,  14),
    row("rcpc",         &[Rcpc],              HWCAP,  15),
    row("rcpc2",        &[Rcpc],              HWCAP,  26),
    row("rcpc3",        &[Rcpc3],             HWCAP2, 46),
    row("frintts",      &[Fptoint],           HWCAP2, 8),
    row("i8mm",         &[I8mm],              HWCAP2, 13),
    row("bf16",         &[Bf16],              HWCAP2, 14),
    row("sve",          &[Sve],               HWCAP,  22),
    row("f32mm",        &[F32mm],             HWCAP2, 10),
    row("f64mm",        &[F64mm],             HWCAP2, 11),
    row("sve2",         &[Sve2],              HWCAP2, 1),
    row("sve2-aes",     &[Sve2, SveAes],      HWCAP2, 3),
    row("sve2-bitperm", &[Sve2, SveBitperm],  HWCAP2, 4),
    row("sve2-sha3",    &[Sve2, SveSha3],     HWCAP2, 5),
    row("sve2-sm4",     &[Sve2, SveSm4],      HWCAP2, 6),
    row("sme",          &[Sme],               HWCAP2, 23),
    row("memtag",       &[Mte],               HWCAP2, 18),
    row("sb",           &[Sb],                HWCAP,  29),
    row("ssbs",         &[Ssbs],              HWCAP,  28),
    row("bti",          &[Bti],               HWCAP2, 17),
    row("wfxt",         &[Wfxt],              HWCAP2, 31),
    row("sme-f64f64",   &[SmeF64f64],         HWCAP2, 25),
    row("sme-i16i64",   &[SmeI16i64],         HWCAP2, 24),
    row("sme2",         &[Sme2],              HWCAP2, 37),
    row("mops",         &[Mops],              HWCAP2, 43),
    row("cssc",         &[Cssc],              HWCAP2, 34),
];
