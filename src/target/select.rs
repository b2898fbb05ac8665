//! Reads `-march`, `-mcpu`, `-mfpu` and `target("...")` against the lists of what exists.

use super::{Arch, Target, arm, family::look_up};
use crate::support::{Symbol, nearest};

/// The flags that choose a target within an architecture.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub march: Option<String>,
    pub mcpu: Option<String>,
    pub mtune: Option<String>,
    pub mfpu: Option<String>,
    /// Flags such as `-mavx2` and `-mno-avx2`, in order and without their `-m`.
    pub switches: Vec<String>,
}

/// What `native` stands for, as LLVM describes it.
pub struct Host {
    pub cpu: String,
    /// In the form of a `target-features` attribute.
    pub features: String,
}

impl Selection {
    /// The target that these flags choose. `host` is asked only for `native`.
    pub fn target(&self, arch: Arch, host: impl Fn() -> Host) -> Result<Target, String> {
        let mut target = Target::new(arch);
        let (cpu, cpu_extensions) = split_extensions(self.mcpu.as_deref().unwrap_or_default());
        let (march, extensions) = split_extensions(self.march.as_deref().unwrap_or_default());
        if cpu == "native" || march == "native" {
            target = Target::native(arch, &host)?;
        } else if arch == Arch::X86_64 {
            if !cpu.is_empty() {
                return Err(format!("x86-64 has no -mcpu: use -march={cpu} or -mtune={cpu}"));
            }
            if let Some(cpu) = &self.march {
                target = target.with_cpu(cpu)?;
            }
        } else {
            if !cpu.is_empty() {
                target = target.with_cpu(cpu)?;
            }
            if !march.is_empty() {
                // Beside -march, -mcpu only says what to schedule for.
                let tune = self.mcpu.is_some().then_some(target.cpu);
                target = Target { tune, ..Target::new(arch).with_version(march)? };
            }
        }
        if let Some(unit) = &self.mfpu {
            target = target.with_unit(unit)?;
        }
        target = target.with_extensions(cpu_extensions)?.with_extensions(extensions)?;
        for switch in &self.switches {
            target = target.with_switch(switch)?;
        }
        match self.mtune.as_deref() {
            Some("native") => Ok(Target { tune: Some(Target::native(arch, &host)?.cpu), ..target }),
            Some(cpu) => target.tuned_for(cpu),
            None => Ok(target),
        }
    }
}

impl Target {
    /// Applies the text of a `target("...")` attribute, in clang's spelling or GCC's.
    pub fn with_attribute(self, text: &str) -> Result<Self, String> {
        text.split(',').map(str::trim).try_fold(self, |target, item| match item.split_once('=') {
            Some(("arch", cpu)) if self.arch == Arch::X86_64 => target.with_cpu(cpu),
            Some(("arch", value)) => {
                let (version, extensions) = split_extensions(value);
                target.with_version(version)?.with_extensions(extensions)
            }
            Some(("cpu", value)) => {
                let (cpu, extensions) = split_extensions(value);
                target.with_cpu(cpu)?.with_extensions(extensions)
            }
            Some(("tune", cpu)) => target.tuned_for(cpu),
            Some(("fpu", unit)) => target.with_unit(unit),
            Some((key, _)) => Err(format!("unknown setting '{key}=' in a target attribute")),
            None if item == "default" => Ok(target),
            None if item == "arm" && self.arch == Arch::Arm => target.with_extension("nothumb"),
            None => target.with_extensions(item),
        })
    }

    /// Applies a function's `target-cpu` and `target-features`, either of which may be empty.
    pub fn with_llvm_attributes(self, cpu: &str, features: &str) -> Self {
        let mut target = self.with_cpu(cpu).unwrap_or(self);
        if !cpu.is_empty() {
            target.cpu = Symbol::new(cpu);
        }
        features.split(',').fold(target, |target, item| match item.split_at_checked(1) {
            Some(("+", name)) => target.with_feature(name),
            // LLVM may know the CPU better than mcc does, so what is off must be said.
            Some(("-", name)) => {
                target.enable(self.family().set(name)).disable(self.family().set(name))
            }
            _ => target,
        })
    }

    fn native(arch: Arch, host: impl Fn() -> Host) -> Result<Self, String> {
        if arch != Arch::host() {
            let (host, arch) = (Arch::host().name(), arch.name());
            return Err(format!("'native' means this {host} machine, but the target is {arch}"));
        }
        let Host { cpu, features } = host();
        Ok(Self::new(arch).with_llvm_attributes(&cpu, &features))
    }

    fn with_cpu(self, name: &str) -> Result<Self, String> {
        let family = self.family();
        let known = family.cpus.iter().flat_map(|cpu| cpu.names.split(' '));
        let cpu = family.cpu(name).ok_or_else(|| self.unknown("CPU", name, known))?;
        Ok(Self { cpu: Symbol::new(name), ..self.enable(family.closure(cpu.features)) })
    }

    fn tuned_for(self, cpu: &str) -> Result<Self, String> {
        let tune = if cpu == "generic" { Symbol::new(cpu) } else { self.with_cpu(cpu)?.cpu };
        Ok(Self { tune: Some(tune), ..self })
    }

    fn with_version(self, march: &str) -> Result<Self, String> {
        if self.arch == Arch::Arm && march == "armv7ve" {
            return Ok(self.with_feature("neon hwdiv-arm mp"));
        }
        let versions = || self.family().names(self.family().versions());
        let spells = |version: &&str| march_of(version).replace('-', "") == march.replace('-', "");
        let Some(version) = versions().find(spells) else {
            let known: Vec<String> = versions().map(march_of).collect();
            return Err(self.unknown("architecture", march, known.iter().map(String::as_str)));
        };
        let target = self.with_feature(version);
        // clang gives Armv8 on AArch32 the unit `crypto-neon-fp-armv8`, and Armv9 a plainer one.
        let has_crypto = self.arch == Arch::Arm && version.starts_with("v8");
        Ok(if has_crypto { target.with_feature("aes sha2") } else { target })
    }

    /// Replaces the floating-point unit. Extensions that still have what they need stay on.
    fn with_unit(self, name: &str) -> Result<Self, String> {
        if self.arch != Arch::Arm {
            return Err(format!("{} has no choice of FPU: remove -mfpu={name}", self.arch.name()));
        }
        if name == "auto" {
            return Ok(self);
        }
        let known = arm::UNITS.iter().map(|&(name, _)| name);
        let unit = look_up(arm::UNITS, name).ok_or_else(|| self.unknown("FPU", name, known))?;
        let unit = self.family().closure(unit);
        let largest = self.family().closure("fp-armv8 aes sha2");
        Ok(self.disable(largest.without(unit)).enable(unit))
    }

    fn with_switch(self, switch: &str) -> Result<Self, String> {
        let extension = match (self.arch, switch) {
            (Arch::X86_64 | Arch::Aarch64, "64")
            | (Arch::Aarch64, "abi=lp64")
            | (Arch::Arm, "32" | "float-abi=hard" | "hard-float" | "abi=aapcs-linux") => {
                return Ok(self);
            }
            (Arch::X86_64, _) => switch,
            (Arch::Arm, "arm") => "no-thumb",
            (Arch::Arm, "thumb" | "no-thumb") => switch,
            (_, "crc" | "nocrc" | "strict-align" | "no-strict-align") => switch,
            (_, "unaligned-access") => "no-strict-align",
            (_, "no-unaligned-access") => "strict-align",
            _ => "",
        };
        let unsupported = |_| format!("unsupported option '-m{switch}' for {}", self.arch.name());
        self.with_extension(extension).map_err(unsupported)
    }

    /// Applies a list such as `+crc+nosimd`.
    fn with_extensions(self, list: &str) -> Result<Self, String> {
        list.split('+').filter(|name| !name.is_empty()).try_fold(self, Self::with_extension)
    }

    fn with_extension(self, name: &str) -> Result<Self, String> {
        let family = self.family();
        let negated = name.strip_prefix("no-").or_else(|| name.strip_prefix("no"));
        let Some(features) = self.features_of(negated.unwrap_or(name)) else {
            let spellings = family.spellings.iter().map(|&(spelling, _)| spelling);
            let known = spellings.chain(family.features.iter().map(|feature| feature.name));
            return Err(self.unknown("extension", name, known));
        };
        Ok(match negated {
            Some(_) if self.arch == Arch::X86_64 && matches!(features, "sse" | "sse2") => {
                return Err("x86-64 passes floating-point values in SSE2 registers".to_owned());
            }
            Some("crypto") => self.disable(family.set("aes sha2 sm4")),
            // As in clang, losing either half of the original extension loses it all.
            Some("aes" | "sha2") if self.arch == Arch::Aarch64 && self.has(features) => {
                self.with_extension("nocrypto")?
            }
            Some("sse4") => self.disable(family.set("sse4.1")),
            Some(_) => self.disable(family.set(features)),
            None => self.with_feature(features).with_feature(self.companions(name)),
        })
    }

    /// The features that an extension's name stands for.
    fn features_of(self, name: &str) -> Option<&str> {
        let unit = || look_up(arm::UNITS, name).filter(|_| self.arch == Arch::Arm);
        let feature = || self.arch.knows_feature(name).then_some(name);
        look_up(self.family().spellings, name).or_else(unit).or_else(feature)
    }

    /// What asking for `extension` brings along, although it works without.
    fn companions(self, extension: &str) -> &'static str {
        match (self.arch, extension) {
            (Arch::X86_64, _) if self.with_feature(extension).has("avx") => "crc32 popcnt xsave",
            (Arch::X86_64, "sse4" | "sse4.2") => "crc32 popcnt",
            (Arch::Aarch64, "crypto") if self.has("v8.4a") => "sha3 sm4",
            (_, "fp16") if self.has("v8.4a") && !self.has("v9a") => "fp16fml",
            // LLVM selects these instructions only for Armv8.
            (Arch::Arm, "crypto" | "aes" | "sha2" | "crc") if !self.has("v8") => "v8",
            _ => "",
        }
    }

    fn unknown<'a>(self, kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
        let hint = nearest(name, known).map(|meant| format!("; did you mean '{meant}'?"));
        format!("unknown {kind} '{name}' for {}{}", self.arch.name(), hint.unwrap_or_default())
    }
}

/// Splits `armv8-a+crc+simd` into `armv8-a` and `crc+simd`.
fn split_extensions(value: &str) -> (&str, &str) {
    value.split_once('+').unwrap_or((value, ""))
}

/// Turns LLVM's `v8.2a` into `armv8.2-a`.
pub(super) fn march_of(version: &str) -> String {
    format!("arm{}-a", version.trim_end_matches('a'))
}
