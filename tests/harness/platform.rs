//! The three targets, and how to run a program that was built for each.

use std::{path::Path, process::Command};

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
        let processor = self.triple().split('-').next().unwrap_or_default();
        if processor == std::env::consts::ARCH {
            return tool(program.as_ref());
        }
        let mut qemu = tool(format!("qemu-{processor}"));
        qemu.args(["-cpu", "max", "-L", &format!("/usr/{}", self.triple())]).arg(program.as_ref());
        qemu
    }
}
