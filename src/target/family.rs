//! The form in which an architecture lists its features and CPUs, and sets of those features.
//!
//! To keep the lists readable, several names are written as one string, separated by spaces.

use std::sync::OnceLock;

/// One bit for each entry of [`Family::features`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet(u128);

impl FeatureSet {
    fn at(index: usize) -> Self {
        Self(1 << index)
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::union)
    }
}

pub struct Feature {
    /// LLVM's name.
    pub name: &'static str,
    /// Features that come with this one. Each stands earlier in the list.
    implies: &'static str,
    /// The macros that announce it, each without its `__ARM_FEATURE_`.
    pub macros: &'static str,
    /// A version outlives the loss of a feature that it implies; an extension does not.
    is_version: bool,
}

pub const fn extension(name: &'static str, implies: &'static str) -> Feature {
    Feature { name, implies, macros: "", is_version: false }
}

pub const fn version(name: &'static str, implies: &'static str) -> Feature {
    Feature { is_version: true, ..extension(name, implies) }
}

impl Feature {
    pub const fn announced_as(self, macros: &'static str) -> Self {
        Self { macros, ..self }
    }
}

pub struct Cpu {
    /// LLVM's names for CPUs that have the same features.
    pub names: &'static str,
    /// Features, and earlier CPUs whose features this one has too.
    pub features: &'static str,
}

pub const fn cpu(names: &'static str, features: &'static str) -> Cpu {
    Cpu { names, features }
}

impl Cpu {
    pub fn name(&self) -> &'static str {
        self.names.split_once(' ').map_or(self.names, |(first, _)| first)
    }
}

pub struct Family {
    pub features: &'static [Feature],
    /// The first is the default.
    pub cpus: &'static [Cpu],
    /// What users write after `+` or `-m`, and the features it means, where those differ.
    pub spellings: &'static [(&'static str, &'static str)],
    /// The other Arm architecture's names for features, so that a table row can serve both.
    pub synonyms: &'static [(&'static str, &'static str)],
    /// What LLVM assumes from the triple and clang does not.
    pub absent_by_default: &'static str,
    /// For each feature, itself and all that it implies. Filled on first use.
    pub closures: OnceLock<Vec<FeatureSet>>,
}

impl Family {
    pub fn feature(&self, name: &str) -> Option<FeatureSet> {
        self.index(name).map(FeatureSet::at)
    }

    pub fn cpu(&self, name: &str) -> Option<&Cpu> {
        self.cpus.iter().find(|cpu| cpu.names.split(' ').any(|known| known == name))
    }

    /// The features that `names` lists, without what they imply.
    pub fn set(&self, names: &str) -> FeatureSet {
        names.split_whitespace().filter_map(|name| self.feature(name)).collect()
    }

    /// The features and CPUs that `names` lists, with all that they imply.
    pub fn closure(&self, names: &str) -> FeatureSet {
        let one = |name| match self.index(name) {
            Some(index) => Some(self.closures()[index]),
            None => self.cpu(name).map(|cpu| self.closure(cpu.features)),
        };
        names.split_whitespace().filter_map(one).collect()
    }

    /// The extensions that are among `features` or imply one of them.
    pub fn dependents(&self, features: FeatureSet) -> FeatureSet {
        self.matching(|index| self.closures()[index].intersects(features)).without(self.versions())
    }

    pub fn versions(&self) -> FeatureSet {
        self.matching(|index| self.features[index].is_version)
    }

    pub fn members(&self, set: FeatureSet) -> impl Iterator<Item = &'static Feature> {
        let is_member = move |index| set.contains(FeatureSet::at(index));
        self.features.iter().enumerate().filter_map(move |(at, it)| is_member(at).then_some(it))
    }

    pub fn names(&self, set: FeatureSet) -> impl Iterator<Item = &'static str> {
        self.members(set).map(|feature| feature.name)
    }

    fn matching(&self, test: impl Fn(usize) -> bool) -> FeatureSet {
        (0..self.features.len()).filter(|&index| test(index)).map(FeatureSet::at).collect()
    }

    fn index(&self, name: &str) -> Option<usize> {
        let name = look_up(self.synonyms, name).unwrap_or(name);
        self.features.iter().position(|feature| feature.name == name)
    }

    fn closures(&self) -> &[FeatureSet] {
        self.closures.get_or_init(|| {
            let mut closures: Vec<FeatureSet> = Vec::with_capacity(self.features.len());
            for (index, feature) in self.features.iter().enumerate() {
                let implied = feature.implies.split_whitespace().map(|name| {
                    closures[self.index(name).expect("a feature implies only listed ones")]
                });
                closures.push(implied.chain([FeatureSet::at(index)]).collect());
            }
            closures
        })
    }
}

pub fn look_up(pairs: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    pairs.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
}
