//! How a running program learns what its machine has, and which version of a function suits it.
//!
//! The program asks the processor or the kernel itself, since the routines that other compilers
//! call for this are missing from older libgccs, and from a program under `--run`.

mod aarch64;
mod x86;

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Arch, Feature, Target, system::Libc};
use crate::support::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// `__builtin_cpu_supports`
    Supports(Symbol),
    /// `__builtin_cpu_is`
    Is(Symbol),
}

/// A word that describes the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// One of the four results of `cpuid`.
    Cpuid { leaf: u32, subleaf: u32, register: u32 },
    /// Which registers the kernel saves, as `xgetbv` says.
    SavedState,
    /// An entry of Linux's auxiliary vector.
    Auxiliary(u32),
}

/// Passes if the word's bits under the mask are in one of the ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub source: Source,
    pub mask: u64,
    pub ranges: Vec<RangeInclusive<u64>>,
}

impl Test {
    fn all_bits(source: Source, mask: u64) -> Self {
        Self { source, mask, ranges: vec![mask..=mask] }
    }
}

/// What a program can ask for by name. A list of these is in rising order of preference.
struct Capability {
    name: &'static str,
    /// What code may use once the answer is yes.
    features: &'static [Feature],
    source: Source,
    bit: u32,
}

/// One version of a function, besides the default.
#[derive(Clone, Copy)]
pub struct Version {
    pub question: Question,
    pub target: Target,
    /// Of the versions that the machine can run, the one with the highest is taken.
    pub priority: (u128, bool),
    /// What its symbol has after the function's name, as in ACLE.
    pub suffix: Symbol,
}

impl Target {
    /// The tests that must all pass. A test may be unsafe unless those before it have passed.
    pub fn tests_for(self, question: Question) -> Result<Vec<Test>, String> {
        match (self.arch, question) {
            (Arch::X86_64, Question::Is(name)) => {
                x86::tests_of_cpu(&name).ok_or_else(|| self.unknown("CPU", &name, x86::cpu_names()))
            }
            (_, Question::Is(_)) => {
                Err("only x86-64 programs can ask for a CPU by name".to_owned())
            }
            (_, Question::Supports(names)) => {
                let mut tests = Vec::new();
                for capability in self.capabilities_in(&names)? {
                    if self.arch == Arch::X86_64 {
                        tests.extend(x86::preconditions(capability));
                    }
                    tests.push(Test::all_bits(capability.source, 1 << capability.bit));
                }
                let is_first = |(index, test): &(usize, &Test)| !tests[..*index].contains(test);
                Ok(tests.iter().enumerate().filter(is_first).map(|(_, it)| it.clone()).collect())
            }
        }
    }

    /// Reads one name of `target_clones`, or the text of `target_version`.
    pub fn function_version(self, text: &str) -> Result<Version, String> {
        let (all, cpu) = (
            self.capabilities()?,
            text.strip_prefix("arch=").filter(|_| self.arch == Arch::X86_64),
        );
        let (question, with): (_, &dyn Fn(Self) -> Result<Self, String>) = match cpu {
            Some(level) if level.starts_with("x86-64") => {
                (Question::Supports(Symbol::new(level)), &|it| it.with_attribute(text))
            }
            Some(cpu) => (Question::Is(Symbol::new(cpu)), &|it| it.with_attribute(text)),
            None => (Question::Supports(Symbol::new(text)), &|it| {
                let features =
                    self.capabilities_in(text)?.into_iter().flat_map(|it| it.features).copied();
                Ok(features.fold(it, Self::with_feature))
            }),
        };
        self.tests_for(question)?;
        // The file's own features would make the versions look alike.
        let (alone, named) =
            (with(Self::new(self.arch))?, self.capabilities_in(text).unwrap_or_default());
        let counts = |it: &Capability| {
            let is_first = all
                .iter()
                .find(|first| first.features == it.features)
                .is_some_and(|first| first.name == it.name);
            is_first && it.features.last().is_some_and(|&it| alone.has(it))
                || named.iter().any(|own| own.name == it.name)
        };
        let rank = all.iter().positions(counts).map(|position| 1 << position).sum();
        let suffix = match self.arch {
            Arch::X86_64 => format!(".{}", text.replace('=', "_")),
            _ => format!("._M{}", named.iter().map(|it| it.name).sorted().dedup().format("M")),
        };
        let priority = (rank, matches!(question, Question::Is(_)));
        Ok(Version { question, target: with(self)?, priority, suffix: Symbol::new(&suffix) })
    }

    fn capabilities(self) -> Result<&'static [Capability], String> {
        match (self.arch, self.system().libc) {
            (Arch::X86_64, _) => Ok(x86::CAPABILITIES),
            (Arch::Aarch64, Libc::Glibc | Libc::Musl | Libc::Bionic) => Ok(aarch64::CAPABILITIES),
            _ => Err(format!("mcc cannot detect the machine's features on {}", self.record().name)),
        }
    }

    /// Whether a program can ask what its machine has.
    pub fn detects_features(self) -> bool {
        self.capabilities().is_ok()
    }

    /// Reads `sve2+bf16`, `avx2`, or a level such as `x86-64-v3`.
    fn capabilities_in(self, text: &str) -> Result<Vec<&'static Capability>, String> {
        let all = self.capabilities()?;
        if let Some(level) =
            self.family().features_of_cpu(text).filter(|_| text.starts_with("x86-64"))
        {
            return Ok(all
                .iter()
                .filter(|it| it.features.iter().any(|&it| level.has(it)))
                .collect());
        }
        let one = |name: &str| {
            let found = all.iter().find(|it| it.name == name.trim());
            found.ok_or_else(|| self.unknown("feature", name, all.iter().map(|it| it.name)))
        };
        text.split('+').map(one).collect()
    }
}
