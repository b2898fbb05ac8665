//! Targets, CPUs, features, sizes and predefined macros, as data.
//!
//! `record.rs` has one [`Record`] for each target, which names its architecture, its [`System`] and
//! its [`Abi`]. `aarch64.rs`, `arm.rs` and `x86.rs` list the features and CPUs. A [`Target`] is a
//! record with a CPU and features, as `triple.rs` and `select.rs` read them from flags and
//! attributes. Other modules ask it for a fact (`facts.rs`), and not for its architecture.

mod aarch64;
mod abi;
mod advice;
mod arch;
mod arm;
mod assembly;
mod extension;
mod facts;
mod family;
mod feature;
mod least;
mod macros;
mod object;
mod platform;
mod probe;
mod protection;
mod record;
mod registers;
mod select;
mod startup;
mod system;
mod toolchain;
mod triple;
mod x86;

pub use abi::{Abi, Convention, FloatFormat, VaField, VaList};
pub use arch::Arch;
pub use assembly::{Class, Code};
use family::Family;
pub use feature::{Feature, InstructionSet};
use feature::{FeatureSet, NamedFeature};
use itertools::Itertools;
pub use macros::{
    CLANG_VERSION, MacroOptions, PositionIndependence, StackProtector, predefined_macros,
};
pub use object::ObjectFormat;
pub use platform::Platform;
pub use probe::{Question, Source, Test, Version};
pub use protection::{ControlFlow, StackProbe};
pub use record::{RECORDS, Record};
pub use select::{Host, Selection};
pub use startup::Image;
pub use system::System;
pub use toolchain::{Gcc, Installation};
pub use triple::Triple;

use crate::support::Symbol;

/// The machine that a file, or one function of it, is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub arch: Arch,
    pub triple: Triple,
    cpu: Symbol,
    tune: Option<Symbol>,
    /// Closed under implication: `avx2` comes with `avx`.
    enabled: FeatureSet,
    /// What was switched off, and which LLVM might otherwise infer from the CPU or the triple.
    disabled: FeatureSet,
    /// What was asked for by name, and so outlasts a change of CPU.
    requested: FeatureSet,
}

impl Target {
    /// What clang assumes of `arch` under Linux when no flag says more.
    pub fn new(arch: Arch) -> Self {
        let triple = Triple::usual(arch);
        Self::bare(triple).with_cpu(triple.record.cpu).expect("a record names a listed CPU")
    }

    /// A target without any feature, not even a version.
    fn bare(triple: Triple) -> Self {
        let (arch, none) = (triple.record.arch, FeatureSet::default());
        // LLVM assumes these from the triple, and clang does not.
        let disabled =
            if arch == Arch::Arm { FeatureSet::of(&[Feature::D32, Feature::Neon]) } else { none };
        let cpu = Symbol::new("generic");
        Self { arch, triple, cpu, tune: None, enabled: none, disabled, requested: none }
    }

    pub fn record(self) -> &'static Record {
        self.triple.record
    }

    pub fn abi(self) -> &'static Abi {
        self.record().abi
    }

    pub fn system(self) -> &'static System {
        self.record().system
    }

    /// Whether a feature is on. One of another architecture never is.
    pub fn has(self, feature: impl NamedFeature) -> bool {
        self.family().feature(feature).is_some_and(|feature| self.enabled.has(feature))
    }

    /// Adds a feature and all that it implies. One of another architecture changes nothing.
    pub fn with_feature(self, feature: impl NamedFeature) -> Self {
        self.with_features(feature.feature().as_slice())
    }

    /// Whether code for `other` runs here, so that it may be inlined.
    pub fn includes(self, other: Self) -> bool {
        let modes = FeatureSet::of(&[Feature::ThumbMode, Feature::StrictAlign]);
        (self.enabled | modes).contains(other.enabled)
    }

    pub fn llvm_cpu(self) -> &'static str {
        self.cpu.as_str()
    }

    /// The value of the `tune-cpu` attribute, where it is not the CPU.
    pub fn llvm_tune_cpu(self) -> Option<&'static str> {
        let generic = (self.llvm_cpu() == "x86-64").then_some("generic");
        self.tune.map(Symbol::as_str).or(generic)
    }

    /// The CPU whose timings decide the order of instructions.
    pub fn scheduled_cpu(self) -> &'static str {
        self.tune.unwrap_or(self.cpu).as_str()
    }

    /// The value of the `target-features` attribute.
    pub fn llvm_features(self) -> String {
        let family = self.family();
        let version = self.version().map(|it| format!("+{}", it.name()));
        // LLVM applies these in order, and a version switches on what may have been disabled.
        let off = family.members(self.disabled).map(Feature::name).chain(self.absent_parts());
        let on = family.members(self.enabled - family.versions()).map(Feature::name);
        let (off, on) = (off.map(|name| format!("-{name}")), on.map(|name| format!("+{name}")));
        version.into_iter().chain(off).chain(on).join(",")
    }

    /// The parts of an AArch32 CPU's unit that LLVM would keep when the unit is switched off.
    fn absent_parts(self) -> impl Iterator<Item = &'static str> {
        let lacks_doubles = self.arch == Arch::Arm && !self.has(Feature::Vfp2);
        let lacks_floats = lacks_doubles && !self.has(Feature::Vfp3d16sp);
        let lacks_registers = lacks_floats && !self.has(Feature::Mve);
        let parts =
            [(lacks_doubles, "fp64"), (lacks_floats, "vfp2sp"), (lacks_registers, "fpregs")];
        parts.into_iter().filter_map(|(is_absent, name)| is_absent.then_some(name))
    }

    fn family(self) -> &'static Family {
        self.arch.family()
    }

    /// The newest version of the architecture that is on.
    fn version(self) -> Option<Feature> {
        self.family().members(self.enabled & self.family().versions()).last()
    }

    fn with_features(self, features: &[Feature]) -> Self {
        self.enable(self.family().closure(features))
    }

    fn without_features(self, features: &[Feature]) -> Self {
        self.disable(FeatureSet::of(features))
    }

    fn enable(self, features: FeatureSet) -> Self {
        Self { enabled: self.enabled | features, disabled: self.disabled - features, ..self }
    }

    /// Removes `features` and all that cannot work without them.
    fn disable(self, features: FeatureSet) -> Self {
        let lost = self.family().dependents(features) & self.enabled;
        let (enabled, disabled) = (self.enabled - lost, self.disabled | lost);
        Self { enabled, disabled, requested: self.requested - lost, ..self }
    }
}
