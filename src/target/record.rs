//! One record for each target.

use std::hash::{Hash, Hasher};

use super::{
    Arch::{self, *},
    Feature::{self, FixCortexA53, Neon, SoftFloat},
    abi::*,
    system::*,
    toolchain::{Toolchain, debian},
};

#[derive(Debug)]
pub struct Record {
    /// The triple as users write it, and as Debian does in the names of folders and tools.
    pub name: &'static str,
    pub arch: Arch,
    pub system: &'static System,
    pub abi: &'static Abi,
    /// The CPU, unless the triple or a flag gives another.
    pub(super) cpu: &'static str,
    /// What is on, unless a flag switches it off.
    pub(super) features: &'static [Feature],
    /// Without one, a sysroot supplies the C library, and lld links.
    pub(super) toolchain: Option<Toolchain>,
}

/// Of the records that a short triple could mean, the first is taken.
#[rustfmt::skip]
pub static RECORDS: &[Record] = &[
    record("aarch64-linux-gnu",        Aarch64, &GLIBC,      &AAPCS64,       "generic")
        .linked_by(debian("aarch64-linux-gnu", "libc6-dev-arm64-cross")),
    record("arm-linux-gnueabihf",      Arm,     &GLIBC,      &AAPCS_VFP,     "generic")
        .linked_by(debian("arm-linux-gnueabihf", "libc6-dev-armhf-cross")),
    record("arm-linux-gnueabi",        Arm,     &GLIBC,      &AAPCS,         "arm1022e").with(&[SoftFloat])
        .linked_by(debian("arm-linux-gnueabi", "libc6-dev-armel-cross")),
    record("x86_64-linux-gnu",         X86_64,  &GLIBC,      &SYSTEM_V,      "x86-64")
        .linked_by(debian("x86_64-linux-gnu", "libc6-dev-amd64-cross")),

    record("aarch64-linux-musl",       Aarch64, &MUSL,       &AAPCS64,       "generic")
        .linked_by(debian("aarch64-linux-musl", "musl-dev:arm64")),
    record("arm-linux-musleabihf",     Arm,     &MUSL,       &AAPCS_VFP,     "generic")
        .linked_by(debian("arm-linux-musleabihf", "musl-dev:armhf")),
    record("arm-linux-musleabi",       Arm,     &MUSL,       &AAPCS,         "arm1022e").with(&[SoftFloat])
        .linked_by(debian("arm-linux-musleabi", "musl-dev:armel")),
    record("x86_64-linux-musl",        X86_64,  &MUSL,       &SYSTEM_V,      "x86-64")
        .linked_by(debian("x86_64-linux-musl", "musl-dev:amd64")),

    record("aarch64-linux-android",    Aarch64, &ANDROID,    &AAPCS64,       "generic").with(&[FixCortexA53]),
    record("armv7a-linux-androideabi", Arm,     &ANDROID,    &AAPCS_ANDROID, "generic").with(&[Neon]),

    record("arm64-apple-macos",        Aarch64, &MACOS,      &DARWIN_PCS,    "apple-m1"),
    record("arm64-apple-ios",          Aarch64, &IOS,        &DARWIN_PCS,    "apple-a7"),

    record("aarch64-none-elf",         Aarch64, &BARE_METAL, &AAPCS64,       "generic")
        .linked_by(debian("aarch64-linux-gnu", "picolibc-aarch64-linux-gnu")),
    record("arm-none-eabi",            Arm,     &BARE_METAL, &AAPCS,         "arm1022e").with(&[SoftFloat])
        .linked_by(debian("arm-none-eabi", "picolibc-arm-none-eabi")),
    record("arm-none-eabihf",          Arm,     &BARE_METAL, &AAPCS_VFP,     "generic")
        .linked_by(debian("arm-none-eabi", "picolibc-arm-none-eabi")),
];

const fn record(
    name: &'static str,
    arch: Arch,
    system: &'static System,
    abi: &'static Abi,
    cpu: &'static str,
) -> Record {
    Record { name, arch, system, abi, cpu, features: &[], toolchain: None }
}

impl Record {
    const fn with(self, features: &'static [Feature]) -> Self {
        Self { features, ..self }
    }

    const fn linked_by(self, toolchain: Toolchain) -> Self {
        Self { toolchain: Some(toolchain), ..self }
    }

    /// The record that differs from this one only in whether floats travel in their own registers.
    pub(super) fn with_hard_floats(&self, is_hard: bool) -> Option<&'static Self> {
        let name = [self.name.trim_end_matches("hf"), if is_hard { "hf" } else { "" }].concat();
        RECORDS.iter().find(|record| record.name == name)
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Record {}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
