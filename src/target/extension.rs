//! Switches single features on and off, as `+crc`, `+nosimd` and `-mavx2` do.

use super::{
    Arch,
    Feature::{self, *},
    Target, arm,
    family::look_up,
};

impl Target {
    /// Applies a flag, given without its `-m`.
    pub(super) fn with_switch(self, switch: &str) -> Result<Self, String> {
        let extension = match (self.arch, switch) {
            // These ask for what always holds.
            (Arch::X86_64 | Arch::Aarch64, "64")
            | (Arch::Aarch64, "abi=lp64" | "little-endian")
            | (Arch::Arm, "32" | "abi=aapcs" | "abi=aapcs-linux" | "little-endian")
            | (Arch::Arm, "thumb-interwork" | "fp16-format=ieee") => return Ok(self),
            (Arch::X86_64, "general-regs-only") => return Ok(self.without_features(&[Mmx, Sse])),
            (Arch::Aarch64, "general-regs-only") => "nofp",
            (Arch::X86_64, _) => switch,
            (Arch::Arm, "arm") => "no-thumb",
            (Arch::Arm, "thumb" | "no-thumb") => switch,
            (_, "crc" | "nocrc" | "strict-align" | "no-strict-align") => switch,
            (_, "fix-cortex-a53-835769" | "no-fix-cortex-a53-835769") => switch,
            (_, "unaligned-access") => "no-strict-align",
            (_, "no-unaligned-access") => "strict-align",
            _ => "",
        };
        if self.features_of(negated(extension).unwrap_or(extension)).is_none() {
            return Err(format!("unsupported option '-m{switch}' for {}", self.arch.name()));
        }
        self.with_extension(extension)
    }

    /// Applies a list such as `+crc+nosimd`.
    pub(super) fn with_extensions(self, list: &str) -> Result<Self, String> {
        list.split('+').filter(|name| !name.is_empty()).try_fold(self, Self::with_extension)
    }

    pub(super) fn with_extension(self, name: &str) -> Result<Self, String> {
        let family = self.family();
        let Some(features) = self.features_of(negated(name).unwrap_or(name)) else {
            let spellings = family.spellings.iter().map(|&(spelling, _)| spelling);
            let known = spellings.chain(family.entries.iter().map(|entry| entry.feature.name()));
            return Err(self.unknown("extension", name, known));
        };
        let lost: &[Feature] = match (self.arch, negated(name)) {
            (_, None) => {
                let added = family.closure(&features) | family.closure(self.companions(&features));
                return Ok(Self { requested: self.requested | added, ..self.enable(added) });
            }
            (Arch::X86_64, Some("sse" | "sse2")) => {
                return Err("x86-64 passes floating-point values in SSE2 registers".to_owned());
            }
            (Arch::X86_64, Some("sse4")) => &[Sse4_1],
            (Arch::Arm, Some("fp")) => arm::FLOATING_POINT,
            (Arch::Arm, Some("fp.dp")) => &[Vfp2],
            (_, Some("crypto")) => &[Aes, Sha2, Sm4],
            // As in clang, losing either half of the original extension loses it all.
            (Arch::Aarch64, Some(half @ ("aes" | "sha2"))) if self.has(half) => &[Aes, Sha2, Sm4],
            (_, Some(name)) if name.starts_with("sve2-") => &features[1..],
            _ => &features,
        };
        Ok(self.without_features(lost))
    }

    /// The features that an extension's name stands for.
    fn features_of(self, name: &str) -> Option<Vec<Feature>> {
        // The M profile's units depend on the version.
        let of_profile: Option<&[Feature]> = match name {
            _ if !self.has(Mclass) => None,
            "fp" if self.has(V8_1mMain) => Some(&[Fullfp16]),
            "fp" if self.has(V8mMain) => Some(&[FpArmv8d16sp]),
            "fp" => Some(&[Vfp4d16sp]),
            "fpv5" => Some(&[FpArmv8d16sp]),
            "fp.dp" => Some(&[FpArmv8d16]),
            _ => None,
        };
        let unit = || look_up(arm::UNITS, name).filter(|_| self.arch == Arch::Arm);
        let listed = of_profile.or_else(|| look_up(self.family().spellings, name)).or_else(unit);
        listed.map(Vec::from).or_else(|| Some(vec![self.family().feature(name)?]))
    }

    /// What asking for `features` brings along, although they work without.
    fn companions(self, features: &[Feature]) -> &'static [Feature] {
        match (self.arch, features) {
            (Arch::X86_64, _) if self.with_features(features).has(Avx) => &[Crc32, Popcnt, Xsave],
            (Arch::X86_64, [Sse4_2]) => &[Crc32, Popcnt],
            (Arch::Aarch64, [Aes, Sha2]) if self.has(V8_4a) => &[Sha3, Sm4],
            (_, [Fullfp16]) if self.has(V8_4a) && !self.has(V9a) => &[Fp16fml],
            (Arch::Arm, [Fullfp16]) if !self.has(Mclass) => &[FpArmv8],
            // LLVM selects these instructions only for Armv8.
            (Arch::Arm, [Aes | Sha2 | Crc, ..]) if self.has(V7) && !self.has(V8) => &[V8],
            _ => &[],
        }
    }
}

fn negated(name: &str) -> Option<&str> {
    name.strip_prefix("no-").or_else(|| name.strip_prefix("no"))
}
