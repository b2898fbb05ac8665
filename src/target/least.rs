//! The least `-march` that has a target's features.

use itertools::Itertools;

use super::{
    Arch,
    Feature::{self, *},
    Target, arm,
    feature::FeatureSet,
};

const X86_LEVELS: [&str; 4] = ["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"];

impl Target {
    /// The flags that give this target's features and as few others as can be, and their target.
    pub fn least_machine(self) -> (String, Self) {
        match self.arch {
            Arch::X86_64 => self.least_level(),
            Arch::Aarch64 => (self.march_flag(self.version_features()), self),
            Arch::Arm => self.least_aarch32(),
        }
    }

    fn least_level(self) -> (String, Self) {
        let level = |name| self.family().features_of_cpu(name).expect("the levels are listed");
        let in_levels = self.enabled & level(X86_LEVELS[X86_LEVELS.len() - 1]);
        let name = X86_LEVELS.into_iter().find(|&name| level(name).contains(in_levels));
        let name = name.expect("the highest level has them all");
        let others = self.roots(self.enabled - level(name)).map(|it| format!(" -m{}", it.name()));
        (format!("-march={name}{}", others.collect::<String>()), self.enable(level(name)))
    }

    /// Here a unit comes from `-mfpu`, and the later extensions exist only from some version on.
    fn least_aarch32(self) -> (String, Self) {
        let has_any = |features: &[Feature]| self.enabled.intersects(FeatureSet::of(features));
        let version = match () {
            _ if self.has(Mclass) => self.has(Mve).then_some(V8_1mMain),
            _ if has_any(&[Fullfp16, Dotprod, I8mm, Bf16]) => Some(V8_2a),
            _ if has_any(&[FpArmv8, Aes, Sha2, Crc]) => Some(V8),
            _ => has_any(&[Vfp3d16sp, Neon]).then_some(V7),
        };
        let target = self.with_features(version.as_slice());
        let mut given = target.version_features();
        let mut flags = String::new();
        if target.has(Mclass) {
            given =
                given | self.family().closure(arm::default_unit(target.version().unwrap_or(V6m)));
        } else if !given.contains(target.enabled & self.family().closure(&[Neon, FpArmv8])) {
            let wanted = target.enabled & self.family().closure(&[Neon, FpArmv8]);
            let units = arm::UNITS.iter().map(|&(name, unit)| (name, self.family().closure(unit)));
            let fitting = units.filter(|(_, unit)| unit.contains(wanted));
            if let Some((name, unit)) =
                fitting.min_by_key(|&(_, unit)| self.family().members(unit).count())
            {
                (flags, given) = (format!(" -mfpu={name}"), given | unit);
            }
        }
        if target.has(SoftFloat) && has_any(&[Vfp2, Vfp3d16sp, Mve]) {
            flags += " -mfloat-abi=softfp";
        }
        (target.march_flag(given) + &flags, target.enable(given))
    }

    fn version_features(self) -> FeatureSet {
        self.family().closure(self.version().as_slice())
    }

    /// `-march` with each extension that is not among the `given` features.
    fn march_flag(self, given: FeatureSet) -> String {
        let modes = FeatureSet::of(&[SoftFloat, ThumbMode, StrictAlign, ReserveX18, FixCortexA53]);
        let extensions = self.roots(self.enabled - given - modes).map(|it| self.spelling(it));
        format!(
            "-march={}",
            [self.march().as_str()].into_iter().chain(extensions.map(|it| it as &str)).join("+")
        )
    }

    /// Those of `features` that no other of them implies.
    pub(super) fn roots(self, features: FeatureSet) -> impl Iterator<Item = Feature> {
        let family = self.family();
        let is_implied = move |feature| {
            family.members(features).any(|it| it != feature && family.closure(&[it]).has(feature))
        };
        family.members(features).filter(move |&feature| !is_implied(feature))
    }

    /// What users write for a feature after a `+`.
    pub(super) fn spelling(self, feature: Feature) -> &'static str {
        let known = self.family().spellings.iter().find(|(_, meaning)| *meaning == [feature]);
        known.map_or(feature.name(), |&(spelling, _)| spelling)
    }
}
