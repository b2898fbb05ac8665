//! Words the flag and the attribute that would give a target the features it lacks.

use itertools::Itertools;

use super::{
    Arch,
    Feature::{self, *},
    Target, arm,
    feature::FeatureSet,
};

impl Target {
    /// A sentence that says how to get the features that LLVM calls `names`: a flag for the file,
    /// an attribute for a function.
    pub fn advice(self, names: &[&str]) -> String {
        let family = self.family();
        let features = names.iter().filter_map(|name| family.feature(name)).collect_vec();
        let supplies = |(name, unit): &&(&str, &[Feature])| {
            name.starts_with("neon") && family.closure(unit).contains(FeatureSet::of(&features))
        };
        let (flag, attribute) = match (self.arch, arm::UNITS.iter().find(supplies)) {
            (Arch::X86_64, _) => (format!("-m{}", names.join(" -m")), names.join(",")),
            (Arch::Arm, _) if let Some(advice) = self.advice_for_file(&features) => return advice,
            (Arch::Arm, Some((unit, _))) => (format!("-mfpu={unit}"), format!("fpu={unit}")),
            _ => self.march_with(&features),
        };
        format!(
            "compile with {flag}, or add __attribute__((target(\"{attribute}\"))) to the function"
        )
    }

    /// On AArch32, no attribute changes the profile or the float ABI.
    fn advice_for_file(self, features: &[Feature]) -> Option<String> {
        let wanted = self.family().closure(features);
        let float_abi = if self.has(SoftFloat) { " -mfloat-abi=softfp" } else { "" };
        let flags = if wanted.has(Mve) {
            let extension = if wanted.has(MveFp) { "mve.fp" } else { "mve" };
            format!("-mcpu=cortex-m55{float_abi}, or with -march=armv8.1-m.main+{extension}")
        } else if self.has(Mclass) && !wanted.has(Neon) && !wanted.has(Crc) {
            "-mcpu=cortex-m55".to_owned()
        } else if !self.has(V7) || self.has(SoftFloat) {
            self.with_feature(V7).march_with(features).0
        } else {
            return None;
        };
        let profile =
            if self.has(Mclass) && wanted.has(Neon) { "Cortex-M has no NEON: " } else { "" };
        Some(format!("{profile}compile with {flags}{float_abi}"))
    }

    /// The `-march` flag, and the text of the attribute, that add `features` to an Arm target.
    fn march_with(self, features: &[Feature]) -> (String, String) {
        let family = self.family();
        let is_version = |feature: &Feature| family.versions().has(*feature);
        // GCC accepts the later extensions only on top of Armv8.2.
        let is_later = |it: &Feature| !is_version(it) && !matches!(it, Neon | Crc | Aes | Sha2);
        let base = self.with_feature(if features.iter().any(is_later) { V8_2a } else { V8 });
        let march = base.with_features(features).march();
        let spelling = |feature| self.spelling(feature);
        let extensions = features.iter().copied().filter(|it| !is_version(it)).map(spelling);
        let whole =
            [march.as_str()].into_iter().chain(extensions.clone().map(|it| it as &str)).join("+");
        let all = base.added_extensions().map(spelling).chain(extensions.clone());
        let flag = format!("-march={march}{}", all.map(|name| format!("+{name}")).join(""));
        let attribute = match self.arch == Arch::Arm || features.iter().any(is_version) {
            true => format!("arch={whole}"),
            false => extensions.format(",").to_string(),
        };
        (flag, attribute)
    }

    /// What a new `-march` must repeat: the extensions that come neither with the version nor with
    /// each other. On AArch32, `-mfpu` goes on supplying them.
    fn added_extensions(self) -> impl Iterator<Item = Feature> {
        let family = self.family();
        let given =
            family.closure(self.version().as_slice()) | family.closure(self.record().features);
        self.roots(self.enabled - given).filter(move |_| self.arch == Arch::Aarch64)
    }
}
