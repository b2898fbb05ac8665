//! Triples, CPUs, features, sizes and predefined macros, as data.
//!
//! A [`Target`] is an architecture, a CPU and a set of features. `aarch64.rs`, `arm.rs` and
//! `x86.rs` list what exists; `select.rs` reads flags and attributes against those lists.

mod aarch64;
mod advice;
mod arch;
mod arm;
mod family;
mod macros;
mod select;
mod system;
mod x86;

pub use arch::{Arch, FloatFormat};
use family::{Family, FeatureSet};
use itertools::Itertools;
pub use macros::{
    CLANG_VERSION, MacroOptions, PositionIndependence, StackProtector, predefined_macros,
};
pub use select::{Host, Selection};

use crate::support::Symbol;

/// The machine that a file, or one function of it, is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub arch: Arch,
    cpu: Symbol,
    tune: Option<Symbol>,
    /// Closed under implication: `avx2` comes with `avx`.
    enabled: FeatureSet,
    /// What was switched off, and which LLVM might otherwise infer from the CPU or the triple.
    disabled: FeatureSet,
}

impl Target {
    /// What clang assumes of `arch` when no flag says more.
    pub fn new(arch: Arch) -> Self {
        let family = arch.family();
        Self {
            arch,
            cpu: Symbol::new(family.cpus[0].name()),
            tune: None,
            enabled: family.closure(family.cpus[0].features),
            disabled: family.set(family.absent_by_default),
        }
    }

    /// Whether the feature that LLVM calls `name` is on. One of another architecture never is.
    pub fn has(self, name: &str) -> bool {
        self.family().feature(name).is_some_and(|feature| self.enabled.contains(feature))
    }

    /// Adds a feature and all that it implies. One of another architecture changes nothing.
    pub fn with_feature(self, name: &str) -> Self {
        self.enable(self.family().closure(name))
    }

    /// Whether code for `other` runs here, so that it may be inlined.
    pub fn includes(self, other: Self) -> bool {
        let modes = self.family().set("thumb-mode strict-align");
        self.enabled.union(modes).contains(other.enabled)
    }

    /// The triple for LLVM. The features say which version of Arm it is, and whether Thumb.
    pub fn triple(self) -> &'static str {
        match self.arch {
            Arch::Aarch64 => "aarch64-unknown-linux-gnu",
            Arch::Arm => "armv7-unknown-linux-gnueabihf",
            Arch::X86_64 => "x86_64-unknown-linux-gnu",
        }
    }

    pub fn llvm_cpu(self) -> &'static str {
        self.cpu.as_str()
    }

    /// The value of the `tune-cpu` attribute, where it is not the CPU.
    pub fn llvm_tune_cpu(self) -> Option<&'static str> {
        let generic = (self.llvm_cpu() == "x86-64").then_some("generic");
        self.tune.map(Symbol::as_str).or(generic)
    }

    /// The value of the `target-features` attribute.
    pub fn llvm_features(self) -> String {
        let family = self.family();
        let version = self.version().map(|name| format!("+{name}"));
        // LLVM applies these in order, and a version switches on what may have been disabled.
        let off = family.names(self.disabled).map(|name| format!("-{name}"));
        let extensions = self.enabled.without(family.versions());
        let on = family.names(extensions).map(|name| format!("+{name}"));
        version.into_iter().chain(off).chain(on).join(",")
    }

    /// The width of the widest vector register, or of NEON's where the target has none.
    pub fn vector_bits(self) -> u32 {
        match (self.has("avx512f"), self.has("avx")) {
            (true, _) => 512,
            (_, true) => 256,
            _ => 128,
        }
    }

    /// How many registers of [`Self::vector_bits`] there are.
    pub fn vector_registers(self) -> u32 {
        if self.arch == Arch::Aarch64 || self.has("avx512f") { 32 } else { 16 }
    }

    /// Whether one instruction multiplies and adds with a single rounding.
    pub fn has_fma(self) -> bool {
        self.has(if self.arch == Arch::X86_64 { "fma" } else { "vfp4d16" })
    }

    fn family(self) -> &'static Family {
        self.arch.family()
    }

    /// The newest version of the architecture that is on, such as `v8.2a`.
    fn version(self) -> Option<&'static str> {
        self.family().names(self.enabled.intersection(self.family().versions())).last()
    }

    fn enable(self, features: FeatureSet) -> Self {
        let (enabled, disabled) = (self.enabled.union(features), self.disabled.without(features));
        Self { enabled, disabled, ..self }
    }

    /// Removes `features` and all that cannot work without them.
    fn disable(self, features: FeatureSet) -> Self {
        let lost = self.family().dependents(features).intersection(self.enabled);
        Self { enabled: self.enabled.without(lost), disabled: self.disabled.union(lost), ..self }
    }
}

impl Arch {
    /// Whether [`Target::has`] can ever be true of `name` on this architecture.
    pub fn knows_feature(self, name: &str) -> bool {
        self.family().feature(name).is_some()
    }

    fn family(self) -> &'static Family {
        match self {
            Self::Aarch64 => &aarch64::FAMILY,
            Self::Arm => &arm::FAMILY,
            Self::X86_64 => &x86::FAMILY,
        }
    }
}
