//! The Linux machines whose programs mcc can start, by itself or under qemu.

use super::{Arch, Triple};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    /// What test directives and reports call it.
    pub name: &'static str,
    pub arch: Arch,
    /// The program from Debian's package `qemu-user`.
    pub emulator: &'static str,
}

impl Platform {
    pub const ALL: [Self; 3] = [
        Self { name: "x86_64", arch: Arch::X86_64, emulator: "qemu-x86_64" },
        Self { name: "aarch64", arch: Arch::Aarch64, emulator: "qemu-aarch64" },
        Self { name: "armhf", arch: Arch::Arm, emulator: "qemu-arm" },
    ];

    pub fn host() -> Self {
        Self::of(Triple::host().record.arch)
    }

    pub fn of(arch: Arch) -> Self {
        Self::ALL.into_iter().find(|it| it.arch == arch).expect("each architecture has a platform")
    }

    pub fn is_host(self) -> bool {
        self == Self::host()
    }

    /// The flag that switches NEON on, where the platform may lack it.
    pub fn neon_flag(self) -> Option<&'static str> {
        (self.arch == Arch::Arm).then_some("-mfpu=neon")
    }

    /// qemu's processor with every feature, and with scalable vectors of `bits` if it has any.
    pub fn largest_cpu(self, bits: u32) -> String {
        match self.arch {
            Arch::Aarch64 => format!("max,sve-default-vector-length={}", bits / 8),
            Arch::Arm | Arch::X86_64 => "max".to_owned(),
        }
    }

    /// What qemu needs to run one of its programs on `cpu`.
    pub fn emulator_flags(self, cpu: &str) -> [String; 4] {
        ["-cpu".into(), cpu.into(), "-L".into(), format!("/usr/{}", self.arch.triple())]
    }
}
