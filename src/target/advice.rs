//! Words the flag and the attribute that would give a target the features it lacks.

use itertools::Itertools;

use super::{Arch, Target, arm, family::look_up, select::march_of};

impl Target {
    /// A sentence that says how to get `features`: a flag for the file, an attribute for a function.
    pub fn advice(self, features: &[&str]) -> String {
        let family = self.family();
        let features = features.iter().map(|&name| look_up(family.synonyms, name).unwrap_or(name));
        let features = features.collect_vec();
        let supplies = |&&(name, unit): &&(&str, &str)| {
            name.starts_with("neon")
                && family.closure(unit).contains(family.set(&features.join(" ")))
        };
        let (flag, attribute) = match (self.arch, arm::UNITS.iter().find(supplies)) {
            (Arch::X86_64, _) => (format!("-m{}", features.join(" -m")), features.join(",")),
            (Arch::Arm, Some((unit, _))) => (format!("-mfpu={unit}"), format!("fpu={unit}")),
            _ => self.march_with(&features),
        };
        format!(
            "compile with {flag}, or add __attribute__((target(\"{attribute}\"))) to the function"
        )
    }

    /// The `-march` flag, and the text of the attribute, that add `features` to an Arm target.
    fn march_with(self, features: &[&str]) -> (String, String) {
        let family = self.family();
        let is_version = |feature: &&str| family.versions().intersects(family.set(feature));
        // GCC accepts the later extensions only on top of Armv8.2.
        let is_original = |feature: &&str| matches!(*feature, "neon" | "crc" | "aes" | "sha2");
        let is_later = |feature: &&str| !is_version(feature) && !is_original(feature);
        let base = if features.iter().any(is_later) { "v8.2a" } else { "v8" };
        let march = self.with_feature(base).with_feature(&features.join(" ")).march();
        let spelling = |feature: &str| {
            let known = family.spellings.iter().find(|&&(_, meaning)| meaning == feature);
            known.map_or(feature, |&(spelling, _)| spelling).to_owned()
        };
        let extensions = features.iter().filter(|it| !is_version(it)).map(|it| spelling(it));
        let whole = [march.clone()].into_iter().chain(extensions.clone()).join("+");
        let all =
            self.with_feature(base).added_extensions().map(spelling).chain(extensions.clone());
        let flag = format!("-march={}", [march].into_iter().chain(all).join("+"));
        let attribute = match self.arch == Arch::Arm || features.iter().any(is_version) {
            true => format!("arch={whole}"),
            false => extensions.format(",").to_string(),
        };
        (flag, attribute)
    }

    /// What a new `-march` must repeat: the extensions that come neither with the version nor with
    /// each other. On AArch32, `-mfpu` goes on supplying them.
    fn added_extensions(self) -> impl Iterator<Item = &'static str> {
        let family = self.family();
        let added = self.enabled.without(family.closure(self.version().unwrap_or_default()));
        let is_implied = move |name| {
            family
                .names(added)
                .any(|other| other != name && family.closure(other).contains(family.set(name)))
        };
        family.names(added).filter(move |&name| self.arch == Arch::Aarch64 && !is_implied(name))
    }

    /// The version as `-march` spells it.
    fn march(self) -> String {
        march_of(self.version().unwrap_or_default())
    }
}
