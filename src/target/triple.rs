//! Finds the record that a triple names.

use std::{str::FromStr, sync::LazyLock};

use itertools::Itertools;
use target_lexicon::{Aarch64Architecture, Architecture, Environment, OperatingSystem};

use super::{
    Arch, Feature, InstructionSet, Target,
    record::{RECORDS, Record},
    select::version_named,
    system::{Version, Versioning},
};
use crate::support::Symbol;

/// A record, and what else its triple said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    pub record: &'static Record,
    vendor: Symbol,
    /// All zeros if none was given.
    pub(super) release: Version,
    /// On AArch32, the version of the architecture, as in `thumbv7em`.
    pub(super) version: Option<Feature>,
    pub(super) is_thumb: bool,
}

impl Triple {
    /// The machine that mcc itself runs on, if that has a record.
    pub(super) fn native() -> Option<Self> {
        static HOST: LazyLock<Option<&Record>> =
            LazyLock::new(|| Some(Triple::read(&target_lexicon::HOST.to_string())?.record));
        HOST.map(Self::of)
    }

    /// The default target. On a host that has no record, mcc is a cross compiler.
    pub fn host() -> Self {
        Self::native().unwrap_or_else(Self::for_inspection)
    }

    /// Linux with glibc.
    pub fn usual(arch: Arch) -> Self {
        Self::of(RECORDS.iter().find(|it| it.arch == arch).expect("each architecture has a record"))
    }

    /// A target and a CPU that have the set, where its architecture's usual target cannot.
    pub fn special_home_of(set: InstructionSet) -> Option<(Self, &'static str)> {
        let triple = Self::read("thumbv8.1m.main-none-eabihf");
        triple.zip((set == InstructionSet::Mve).then_some("cortex-m55"))
    }

    /// The target of output that people read, which is the same on every host.
    pub fn for_inspection() -> Self {
        Self::of(&RECORDS[0])
    }

    fn of(record: &'static Record) -> Self {
        let vendor = Symbol::new(if record.name.contains("-apple-") { "apple" } else { "unknown" });
        Self { record, vendor, release: [0; 3], version: None, is_thumb: false }
    }

    fn read(text: &str) -> Option<Self> {
        let (processor, rest) = text.split_once('-')?;
        let (arch, version) = read_processor(processor)?;
        let unnumbered = rest.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        let (mut release, system) =
            (read_release(&rest[unnumbered.len()..])?, read_system(unnumbered)?);
        let os = match system.operating_system {
            OperatingSystem::Darwin(_) => {
                // Darwin 20 is macOS 11, and Darwin 25 is macOS 26.
                release = [
                    if release[0] < 25 { release[0].saturating_sub(9) } else { release[0] + 1 },
                    0,
                    0,
                ];
                OperatingSystem::MacOSX(None)
            }
            OperatingSystem::Unknown if !unnumbered.contains("unknown") => OperatingSystem::None_,
            os => os,
        };
        let fits = |record: &&Record| {
            let own = || read_system(record.name.split_once('-')?.1).map(|it| it.environment);
            (record.arch, record.system.os) == (arch, os)
                && (system.environment == Environment::Unknown || own() == Some(system.environment))
        };
        let record = RECORDS.iter().find(fits)?;
        let is_numbered = record.system.versioning != Versioning::None;
        let mut triple =
            Self { release, version, is_thumb: text.starts_with("thumb"), ..Self::of(record) };
        if system.vendor != target_lexicon::Vendor::Unknown {
            triple.vendor = Symbol::new(system.vendor.as_str());
        }
        (is_numbered || release == [0; 3]).then_some(triple)
    }

    /// The release of the system that the code needs.
    pub fn release(self) -> Version {
        match self.record.system.versioning {
            Versioning::Release { earliest, .. } => self.release.max(earliest),
            _ => self.release,
        }
    }
}

impl FromStr for Triple {
    type Err = String;

    /// The error names the nearest triples that have a record.
    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| {
            let arch = text.split('-').next().and_then(read_processor).map(|(arch, _)| arch);
            let distance =
                |it: &&Record| (Some(it.arch) != arch, strsim::levenshtein(text, it.name));
            let nearest = RECORDS.iter().sorted_by_key(distance).take(3).map(|it| it.name);
            format!("the nearest targets are {}; --print-targets lists all", nearest.format(", "))
        })
    }
}

/// Reads a triple's first word. `target-lexicon` lacks several of AArch32's.
fn read_processor(word: &str) -> Option<(Arch, Option<Feature>)> {
    match word.parse() {
        Ok(Architecture::Aarch64(Aarch64Architecture::Aarch64)) => Some((Arch::Aarch64, None)),
        Ok(Architecture::X86_64) => Some((Arch::X86_64, None)),
        _ if word == "amd64" => Some((Arch::X86_64, None)),
        _ if word == "arm" || word == "thumb" => Some((Arch::Arm, None)),
        _ => {
            // `uname` adds an `l` for little-endian, and Red Hat an `h` for hard floats.
            let march = word.trim_end_matches(['h', 'l']).replacen("thumb", "arm", 1);
            Some((Arch::Arm, Some(version_named(Arch::Arm, &march)?)))
        }
    }
}

/// Reads the vendor, the operating system and the environment.
fn read_system(words: &str) -> Option<target_lexicon::Triple> {
    let words = words.replace("none-linux", "linux").replace("androideabi", "android");
    let suffix = if words.ends_with("macos") { "x" } else { "" };
    format!("unknown-{words}{suffix}").parse().ok()
}

/// Reads `13`, `13.1` or `13.1.2`, or nothing.
pub(super) fn read_release(text: &str) -> Option<Version> {
    let mut release = [0; 3];
    for (index, number) in text.split_terminator('.').enumerate() {
        *release.get_mut(index)? = number.parse().ok().filter(|&number| number < 100)?;
    }
    Some(release)
}

impl Target {
    /// The triple for LLVM. The features say which version of Armv7-A or later it is, and whether Thumb.
    pub fn triple(self) -> &'static str {
        let Triple { record, vendor, .. } = self.triple;
        let (processor, rest) = record.name.split_once('-').unwrap_or_default();
        let processor = match self.version().filter(|_| self.arch == Arch::Arm) {
            Some(_) if self.has(Feature::V7) => "armv7".to_owned(),
            Some(version) if self.has(Feature::Mclass) => {
                version.name().replace("arm", "thumb").replace('-', "")
            }
            Some(version) => format!("arm{}", version.name()),
            None => processor.to_owned(),
        };
        let system =
            rest.replace("apple-", "").replace("macos", "macosx").replace("androideabi", "android");
        let release = match (record.system.versioning, self.triple.release()) {
            (Versioning::ApiLevel, [level @ (1..), ..]) => level.to_string(),
            (Versioning::Release { .. }, release) => release.iter().join("."),
            _ => String::new(),
        };
        Symbol::new(&format!("{processor}-{}-{system}{release}", vendor.as_str())).as_str()
    }
}
