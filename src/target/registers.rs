//! The flags that keep code away from registers and instructions.

use super::{
    Arch,
    Feature::{FpArmv8, Lse, Sse},
    Target,
    system::Libc,
};

impl Target {
    /// LLVM's feature for `-ffixed-{register}`.
    pub fn feature_that_reserves(self, register: &str) -> Result<String, String> {
        let number = |prefix| register.strip_prefix(prefix).and_then(|it| it.parse::<u8>().ok());
        match (self.arch, number('x'), number('r')) {
            (Arch::Aarch64, Some(number @ (1..=7 | 9..=15 | 18 | 20..=28)), _) => {
                Ok(format!("+reserve-x{number}"))
            }
            (Arch::Arm, _, Some(number @ 6..=11)) => Ok(format!("+reserve-r{number}")),
            _ => Err(format!(
                "-ffixed-{register} names no register that {} can spare",
                self.arch.name()
            )),
        }
    }

    /// LLVM's features for `-mgeneral-regs-only`.
    pub fn features_without_floats(self) -> Result<&'static str, String> {
        match self.arch {
            Arch::Aarch64 => Ok("-fp-armv8"),
            Arch::X86_64 => Ok("-x87,-mmx,-sse"),
            Arch::Arm => Err("AArch32 has -mfloat-abi=soft in place of -mgeneral-regs-only".into()),
        }
    }

    pub fn has_float_registers(self) -> bool {
        self.has(FpArmv8) || self.has(Sse)
    }

    pub fn can_outline_atomics(self) -> bool {
        self.arch == Arch::Aarch64
    }

    /// Whether the system has routines that choose better atomic instructions than this target's.
    pub fn outlines_atomics(self) -> bool {
        let has_routines = matches!(self.system().libc, Libc::Glibc | Libc::Bionic);
        self.can_outline_atomics() && has_routines && !self.has(Lse)
    }
}
