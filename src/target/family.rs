//! The form in which an architecture lists its features and CPUs.

use std::sync::OnceLock;

use strum::EnumCount;

use super::feature::{Feature, FeatureSet, InstructionSet, NamedFeature};

/// What a feature means on one architecture.
pub struct Entry {
    pub feature: Feature,
    /// Features that come with this one. Each stands earlier in the list.
    implies: &'static [Feature],
    /// The macros that announce it, separated by spaces, in the form of [`Family::macro_affixes`].
    pub macros: &'static str,
    /// Its macros are defined only where this set is announced.
    pub set: Option<InstructionSet>,
    /// A version outlives the loss of a feature that it implies; an extension does not.
    is_version: bool,
}

pub const fn extension(feature: Feature, implies: &'static [Feature]) -> Entry {
    Entry { feature, implies, macros: "", set: None, is_version: false }
}

pub const fn version(feature: Feature, implies: &'static [Feature]) -> Entry {
    Entry { is_version: true, ..extension(feature, implies) }
}

/// Defines, for each instruction set, a function that lists one of its extensions.
macro_rules! extensions_of {
    ($($name:ident $set:ident),*) => {$(
        pub const fn $name(feature: Feature, implies: &'static [Feature]) -> Entry {
            extension(feature, implies).within(InstructionSet::$set)
        }
    )*};
}
extensions_of!(neon Neon, mve Mve, sve Sve, sme Sme, x86 X86);

impl Entry {
    pub const fn announced_as(self, macros: &'static str) -> Self {
        Self { macros, ..self }
    }

    pub const fn within(self, set: InstructionSet) -> Self {
        Self { set: Some(set), ..self }
    }
}

pub struct Cpu {
    /// LLVM's names for CPUs that have the same features, separated by spaces.
    pub names: &'static str,
    /// Other CPUs, whose features this one has too.
    bases: &'static str,
    features: &'static [Feature],
}

pub const fn cpu(names: &'static str, features: &'static [Feature]) -> Cpu {
    Cpu { names, bases: "", features }
}

impl Cpu {
    pub const fn beyond(self, bases: &'static str) -> Self {
        Self { bases, ..self }
    }
}

/// Words that users write, each with the features that it means.
pub type Spellings = &'static [(&'static str, &'static [Feature])];

pub struct Family {
    pub entries: &'static [Entry],
    pub cpus: &'static [Cpu],
    /// What users write after `+` or `-m`, where that is not LLVM's name.
    pub spellings: Spellings,
    /// What the other Arm architecture's features mean here, so that a table row can serve both.
    pub synonyms: &'static [(Feature, Feature)],
    /// What stands before and after the name in a feature's macro.
    pub macro_affixes: [&'static str; 2],
    /// For each feature, itself and all that it implies. Filled on first use.
    pub closures: OnceLock<Vec<FeatureSet>>,
}

impl Family {
    /// The feature of this architecture that `name` stands for.
    pub fn feature(&self, name: impl NamedFeature) -> Option<Feature> {
        let feature = name.feature()?;
        let synonym = self.synonyms.iter().find(|(other, _)| *other == feature);
        let feature = synonym.map_or(feature, |&(_, own)| own);
        self.closures()[feature as usize].has(feature).then_some(feature)
    }

    pub fn cpu_names(&self) -> impl Iterator<Item = &'static str> {
        self.cpus.iter().flat_map(|cpu| cpu.names.split_whitespace())
    }

    pub fn features_of_cpu(&self, name: &str) -> Option<FeatureSet> {
        let cpu = self.cpus.iter().find(|cpu| cpu.names.split(' ').any(|known| known == name))?;
        let mut bases = cpu.bases.split_whitespace();
        bases.try_fold(self.closure(cpu.features), |all, it| Some(all | self.features_of_cpu(it)?))
    }

    /// Those of `features` that the architecture has, with all that they imply.
    pub fn closure(&self, features: &[Feature]) -> FeatureSet {
        let known = features.iter().filter_map(|&feature| self.feature(feature));
        known.fold(FeatureSet::default(), |all, it| all | self.closures()[it as usize])
    }

    /// The extensions that are among `features` or imply one of them.
    pub fn dependents(&self, features: FeatureSet) -> FeatureSet {
        let closures = self.closures();
        self.matching(|it| !it.is_version && closures[it.feature as usize].intersects(features))
    }

    pub fn versions(&self) -> FeatureSet {
        self.matching(|entry| entry.is_version)
    }

    pub fn entries_in(&self, set: FeatureSet) -> impl Iterator<Item = &'static Entry> + use<> {
        self.entries.iter().filter(move |entry| set.has(entry.feature))
    }

    /// The members of `set`, in the order of the list.
    pub fn members(&self, set: FeatureSet) -> impl Iterator<Item = Feature> + use<> {
        self.entries_in(set).map(|entry| entry.feature)
    }

    fn matching(&self, test: impl Fn(&Entry) -> bool) -> FeatureSet {
        self.entries.iter().filter(|entry| test(entry)).map(|entry| entry.feature).collect()
    }

    fn closures(&self) -> &[FeatureSet] {
        self.closures.get_or_init(|| {
            let mut closures = vec![FeatureSet::default(); Feature::COUNT];
            for &Entry { feature, implies, .. } in self.entries {
                let mut all = FeatureSet::of(&[feature]);
                for &implied in implies {
                    debug_assert!(closures[implied as usize].has(implied), "{implied:?} is late");
                    all = all | closures[implied as usize];
                }
                closures[feature as usize] = all;
            }
            closures
        })
    }
}

pub fn look_up(spellings: Spellings, word: &str) -> Option<&'static [Feature]> {
    spellings.iter().find(|(known, _)| *known == word).map(|&(_, features)| features)
}
