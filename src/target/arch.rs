//! The three architectures.

use super::{Triple, aarch64, arm, family::Family, feature::NamedFeature, x86};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    Aarch64,
    Arm,
    X86_64,
}

impl Arch {
    pub const ALL: [Self; 3] = [Self::Aarch64, Self::Arm, Self::X86_64];

    /// The name to use in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "AArch64",
            Self::Arm => "AArch32",
            Self::X86_64 => "x86-64",
        }
    }

    /// The macro that only compilers for it define.
    pub fn guard(self) -> &'static str {
        match self {
            Self::Aarch64 => "__aarch64__",
            Self::Arm => "__arm__",
            Self::X86_64 => "__x86_64__",
        }
    }

    /// The triple of its most usual target.
    pub fn triple(self) -> &'static str {
        Triple::usual(self).record.name
    }

    /// Whether [`super::Target::has`] can ever be true of `name` on this architecture.
    pub fn knows_feature(self, name: impl NamedFeature) -> bool {
        self.family().feature(name).is_some()
    }

    pub fn biggest_alignment(self) -> u64 {
        Triple::usual(self).record.abi.biggest_alignment
    }

    pub(super) fn family(self) -> &'static Family {
        match self {
            Self::Aarch64 => &aarch64::FAMILY,
            Self::Arm => &arm::FAMILY,
            Self::X86_64 => &x86::FAMILY,
        }
    }
}
