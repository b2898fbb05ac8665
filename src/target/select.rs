//! Reads `-march`, `-mcpu`, `-mfpu` and `target("...")` against the lists of what exists.

use itertools::Itertools;

use super::{
    Arch, Convention,
    Feature::{self, *},
    Target, Triple, arm,
    family::look_up,
    feature::FeatureSet,
    system::Versioning,
    triple::read_release,
};
use crate::support::{Symbol, nearest};

/// The flags that choose a machine, given its triple.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub march: Option<String>,
    pub mcpu: Option<String>,
    pub mtune: Option<String>,
    pub mfpu: Option<String>,
    /// Flags such as `-mavx2` and `-mfloat-abi=hard`, in order and without their `-m`.
    pub switches: Vec<String>,
}

/// What `native` stands for, as LLVM describes it.
pub struct Host {
    pub cpu: String,
    /// In the form of a `target-features` attribute.
    pub features: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FloatAbi {
    /// No floating-point instructions.
    Soft,
    /// The instructions, but with the calls of `Soft`.
    SoftFp,
    Hard,
}

impl Selection {
    /// Lets `-mcpu` also name an x86-64 CPU, which only `-march` and `-mtune` do otherwise.
    pub fn accept_any_cpu(&mut self) {
        let is_x86 = |cpu: &mut String| Arch::X86_64.family().features_of_cpu(cpu).is_some();
        if let Some(cpu) = self.mcpu.take_if(is_x86) {
            *if self.march.is_none() { &mut self.march } else { &mut self.mtune } = Some(cpu);
        }
    }

    /// The target that these flags choose. `host` is asked only for `native`.
    pub fn target(&self, triple: Triple, host: impl Fn() -> Host) -> Result<Target, String> {
        let (triple, float_abi, switches) = self.refine(triple)?;
        let (cpu, cpu_extensions) = split_extensions(self.mcpu.as_deref().unwrap_or_default());
        let (march, extensions) = split_extensions(self.march.as_deref().unwrap_or_default());
        let mut target = Target::base(triple, cpu, march, &host)?;
        if let Some(unit) = &self.mfpu {
            target = target.with_unit(unit)?;
        }
        target = target.with_extensions(cpu_extensions)?.with_extensions(extensions)?;
        if let Some(float_abi) = float_abi {
            let mode = if float_abi == FloatAbi::Soft {
                Target::with_features
            } else {
                Target::without_features
            };
            target = mode(target, &[SoftFloat]);
        }
        if target.has(SoftFloat) {
            target = target.without_features(arm::FLOATING_POINT).without_features(&[Mve]);
        }
        target = switches.into_iter().try_fold(target, Target::with_switch)?.checked()?;
        match self.mtune.as_deref() {
            Some("native") => {
                Ok(Target { tune: Some(Target::native(triple, &host)?.cpu), ..target })
            }
            Some(cpu) => target.tuned_for(cpu),
            None => Ok(target),
        }
    }

    /// Applies the switches that change the triple, and returns the others.
    fn refine(&self, mut triple: Triple) -> Result<(Triple, Option<FloatAbi>, Vec<&str>), String> {
        let (record, mut float_abi, mut others) = (triple.record, None, Vec::new());
        for switch in &self.switches {
            let release = switch.split_once("-version-min=").filter(|&(system, _)| {
                let system = system.replace("iphoneos", "ios").replace("macosx", "macos");
                matches!(record.system.versioning, Versioning::Release { name, .. } if name == system)
            });
            match switch.as_str() {
                _ if let Some((_, text)) = release => {
                    triple.release =
                        read_release(text).ok_or(format!("invalid version in '-m{switch}'"))?;
                }
                _ if record.arch != Arch::Arm => others.push(switch.as_str()),
                "float-abi=soft" | "soft-float" => float_abi = Some(FloatAbi::Soft),
                "float-abi=softfp" => float_abi = Some(FloatAbi::SoftFp),
                "float-abi=hard" | "hard-float" => float_abi = Some(FloatAbi::Hard),
                other => others.push(other),
            }
        }
        if let Some(float_abi) = float_abi {
            let other = record.with_hard_floats(float_abi == FloatAbi::Hard);
            triple.record = other.ok_or(format!("{} has no -mfloat-abi=hard", record.name))?;
        }
        Ok((triple, float_abi, others))
    }
}

impl Target {
    /// Applies the text of a `target("...")` attribute, in clang's spelling or GCC's.
    pub fn with_attribute(self, text: &str) -> Result<Self, String> {
        let items = text.split(',').map(str::trim).sorted_by_key(|it| !it.starts_with("arch="));
        let target = items.into_iter().try_fold(self, Self::with_setting)?.checked()?;
        if target.has(Mclass) != self.has(Mclass) || target.has(SoftFloat) != self.has(SoftFloat) {
            return Err("a function cannot have another profile or float ABI than its file".into());
        }
        Ok(target)
    }

    fn with_setting(self, item: &str) -> Result<Self, String> {
        match item.split_once('=') {
            // As in clang, this replaces the file's CPU, while Arm's `arch=` only adds to it.
            Some(("arch", cpu)) if self.arch == Arch::X86_64 => {
                let kept = Self::bare(self.triple).with_cpu(cpu)?.enabled | self.requested;
                self.disable(self.enabled - kept).with_cpu(cpu)
            }
            Some(("arch", value)) => {
                let (version, extensions) = split_extensions(value);
                self.with_march(version)?.with_extensions(extensions)
            }
            Some(("cpu", value)) => {
                let (cpu, extensions) = split_extensions(value);
                self.with_cpu(cpu)?.with_extensions(extensions)
            }
            Some(("tune", cpu)) => self.tuned_for(cpu),
            Some(("fpu", unit)) => self.with_unit(unit),
            Some((key, _)) => Err(format!("unknown setting '{key}=' in a target attribute")),
            None if item == "default" => Ok(self),
            None if item == "arm" && self.arch == Arch::Arm => self.with_extension("nothumb"),
            None => self.with_extensions(item),
        }
    }

    /// Applies a function's `target-cpu` and `target-features`, either of which may be empty.
    pub fn with_llvm_attributes(self, cpu: &str, features: &str) -> Self {
        let mut target = if cpu == "generic" { self } else { self.with_cpu(cpu).unwrap_or(self) };
        if !cpu.is_empty() {
            target.cpu = Symbol::new(cpu);
        }
        features.split(',').fold(target, |target, item| match item.split_at_checked(1) {
            Some(("+", name)) => target.with_feature(name),
            // LLVM may know the CPU better than mcc does, so what is off must be said.
            Some(("-", name)) => {
                let feature: FeatureSet = self.family().feature(name).into_iter().collect();
                target.enable(feature).disable(feature)
            }
            _ => target,
        })
    }

    /// The machine before its unit and extensions are chosen. `cpu` and `march` may be empty.
    fn base(
        triple: Triple,
        cpu: &str,
        march: &str,
        host: &dyn Fn() -> Host,
    ) -> Result<Self, String> {
        let (bare, record) = (Self::bare(triple), triple.record);
        let mut target = match (cpu, march) {
            ("native" | "", "native") | ("native", "") => Self::native(triple, host)?,
            (_, "native") => Self::native(triple, host)?.tuned_for(cpu)?,
            ("native", _) => Self {
                tune: Some(Self::native(triple, host)?.cpu),
                ..Self::base(triple, "", march, host)?
            },
            ("" | "generic", "") if let Some(version) = triple.version => {
                bare.with_version(version)
            }
            ("", "") => bare.with_cpu(record.cpu)?,
            ("", _) if bare.arch == Arch::X86_64 => bare.with_cpu(march)?,
            _ if bare.arch == Arch::X86_64 => {
                let reason = bare.with_cpu(cpu).err();
                return Err(reason
                    .unwrap_or(format!("x86-64 has no -mcpu: use -march={cpu} or -mtune={cpu}")));
            }
            (_, "") => bare.with_cpu(cpu)?,
            ("", _) => bare.with_march(march)?,
            // A Cortex-M's unit is no matter of its version, so a guess could be too much.
            _ if bare.with_cpu(cpu)?.has(Mclass) => {
                let (named, asked) = (bare.with_cpu(cpu)?, bare.with_march(march)?);
                if named.version() != asked.version() {
                    return Err(format!(
                        "-mcpu={cpu} is {}, but -march says {march}",
                        named.march()
                    ));
                }
                named
            }
            // Beside -march, -mcpu only says what to schedule for.
            _ => bare.with_march(march)?.tuned_for(cpu)?,
        };
        if triple.is_thumb {
            target = target.with_feature(ThumbMode);
        }
        if target.arch == Arch::Arm && !target.has(V7) && !target.has(V7m) {
            target = target.with_feature(StrictAlign);
        }
        Ok(target.with_features(record.features))
    }

    fn native(triple: Triple, host: impl Fn() -> Host) -> Result<Self, String> {
        let arch = triple.record.arch;
        if Triple::native().is_none_or(|own| own.record.arch != arch) {
            return Err(format!("'native' means this machine, but the target is {}", arch.name()));
        }
        let Host { cpu, features } = host();
        Ok(Self::bare(triple).with_cpu(triple.record.cpu)?.with_llvm_attributes(&cpu, &features))
    }

    /// Refuses a combination that no machine has, or that cannot follow the ABI.
    fn checked(self) -> Result<Self, String> {
        if self.arch != Arch::Arm {
            return Ok(self);
        }
        let has_any = |features: &[Feature]| self.enabled.intersects(FeatureSet::of(features));
        let (march, has_registers) = (self.march(), has_any(&[Vfp2, Vfp3d16sp, Mve]));
        let impossible =
            arm::NEEDS.iter().find(|(it, versions)| self.has(*it) && !has_any(versions));
        Err(match impossible {
            _ if self.has(Mclass) && self.has(V5te) => {
                "no machine has both the A and the M profile".to_owned()
            }
            Some((Vfp2 | Vfp3d16sp | D32, _)) => format!("{march} has no such floating-point unit"),
            Some((feature, _)) => format!("{march} has no '{}'", feature.name()),
            None if self.has(Mclass) && !self.has(ThumbMode) => {
                format!("{march} runs only Thumb code")
            }
            None if self.has(Mclass) && !self.has(V7m) && !self.has(StrictAlign) => {
                format!("{march} has no unaligned accesses")
            }
            None if self.has(SoftFloat) && has_registers => {
                "-mfloat-abi=soft allows no floating-point or vector unit: use softfp".to_owned()
            }
            None if self.abi().convention == Convention::AapcsVfp && !has_registers => {
                format!(
                    "the hard-float ABI needs a floating-point unit, and this {march} machine has none"
                )
            }
            None => return Ok(self),
        })
    }

    pub(super) fn with_cpu(self, name: &str) -> Result<Self, String> {
        let unknown = || {
            let is_home = |arch: &Arch| arch.family().features_of_cpu(name).is_some();
            let Some(home) = Arch::ALL.into_iter().find(is_home) else {
                return self.unknown("CPU", name, self.family().cpu_names());
            };
            let triple = if name.starts_with("cortex-m") { "arm-none-eabi" } else { home.triple() };
            let (home, here) = (home.name(), self.arch.name());
            format!("'{name}' is an {home} CPU, but the target is {here}: add --target={triple}")
        };
        let features = self.family().features_of_cpu(name).ok_or_else(unknown)?;
        Ok(Self { cpu: Symbol::new(name), ..self.enable(features) })
    }

    fn tuned_for(self, cpu: &str) -> Result<Self, String> {
        let tune = if cpu == "generic" { Symbol::new(cpu) } else { self.with_cpu(cpu)?.cpu };
        Ok(Self { tune: Some(tune), ..self })
    }

    fn with_march(self, march: &str) -> Result<Self, String> {
        if self.arch == Arch::Arm && march == "armv7ve" {
            return Ok(self.with_features(&[V7, Neon, HwdivArm, Mp]));
        }
        let Some(version) = version_named(self.arch, march) else {
            let known = self.family().members(self.family().versions()).map(march_of).collect_vec();
            return Err(self.unknown("architecture", march, known.iter().map(String::as_str)));
        };
        Ok(self.with_version(version))
    }

    fn with_version(self, version: Feature) -> Self {
        let unit = if self.arch == Arch::Arm { arm::default_unit(version) } else { &[] };
        self.with_feature(version).with_features(unit)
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
        let (unit, largest) =
            (self.family().closure(unit), self.family().closure(&[FpArmv8, Aes, Sha2]));
        Ok(self.disable(largest - unit).enable(unit))
    }

    /// The version as `-march` spells it.
    pub(super) fn march(self) -> String {
        self.version().map(march_of).unwrap_or_default()
    }

    pub(super) fn unknown<'a>(
        self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> String {
        let hint = nearest(name, known).map(|meant| format!("; did you mean '{meant}'?"));
        format!("unknown {kind} '{name}' for {}{}", self.arch.name(), hint.unwrap_or_default())
    }
}

/// Splits `armv8-a+crc+simd` into `armv8-a` and `crc+simd`.
fn split_extensions(value: &str) -> (&str, &str) {
    value.split_once('+').unwrap_or((value, ""))
}

/// The version that `-march` or a triple names. Dashes, and the A profile's letter, are optional.
pub(super) fn version_named(arch: Arch, march: &str) -> Option<Feature> {
    let plain = |name: &str| name.replace('-', "").trim_end_matches('a').to_owned();
    let wanted = match plain(march).as_str() {
        "armv5e" => "armv5te".to_owned(),
        "armv6sm" => "armv6m".to_owned(),
        other => other.to_owned(),
    };
    arch.family().members(arch.family().versions()).find(|&it| plain(&march_of(it)) == wanted)
}

/// Turns LLVM's `v8.2a` into `armv8.2-a`.
fn march_of(version: Feature) -> String {
    match version.name() {
        name if name.starts_with("arm") => name.to_owned(),
        name if matches!(version, V5te | V6) => format!("arm{name}"),
        name => format!("arm{}-a", name.trim_end_matches('a')),
    }
}
