//! The three targets, and how to run a program that was built for each.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use super::tool;

/// The optimization levels at which programs are run.
pub const LEVELS: [&str; 2] = ["-O0", "-O2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Aarch64,
    Armhf,
    X86_64,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::X86_64, Self::Aarch64, Self::Armhf];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64",
            Self::Armhf => "armhf",
            Self::X86_64 => "x86_64",
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64-linux-gnu",
            Self::Armhf => "arm-linux-gnueabihf",
            Self::X86_64 => "x86_64-linux-gnu",
        }
    }

    /// The flags that make mcc or clang build for it, with NEON on both Arm targets.
    pub fn flags(self) -> Vec<String> {
        let unit = (self == Self::Armhf).then(|| "-mfpu=neon".to_owned());
        [format!("--target={}", self.triple())].into_iter().chain(unit).collect()
    }

    /// A command that runs `program`, static or not: directly if it can, or else under qemu.
    pub fn execute(self, program: impl AsRef<Path>) -> Command {
        if self.processor() == env::consts::ARCH {
            return tool(program.as_ref());
        }
        self.under(tool(format!("qemu-{}", self.processor())), "max", program.as_ref())
    }

    /// A command that runs `program` under the recent qemu, with `cpu` as its `-cpu`.
    pub fn execute_on(self, cpu: &str, program: impl AsRef<Path>) -> Command {
        self.under(recent_qemu(self.processor()), cpu, program.as_ref())
    }

    fn under(self, mut qemu: Command, cpu: &str, program: &Path) -> Command {
        qemu.args(["-cpu", cpu, "-L", &format!("/usr/{}", self.triple())]).arg(program);
        qemu
    }

    fn processor(self) -> &'static str {
        self.triple().split('-').next().unwrap_or_default()
    }
}

/// The `aarch64` or `arm` emulator that `tools/test.sh` unpacks, which has SME2 and the Cortex-M55.
pub fn recent_qemu(processor: &str) -> Command {
    tool(recent_qemu_folder().join(format!("qemu-{processor}")))
}

pub fn recent_qemu_folder() -> PathBuf {
    let in_home = || env::home_dir().unwrap_or_default().join(".cache");
    let cache = env::var_os("XDG_CACHE_HOME").filter(|it| !it.is_empty());
    cache.map_or_else(in_home, PathBuf::from).join("mcc/qemu")
}
