//! The three architectures and what their ABIs fix about C's scalar types.

use std::env;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    Aarch64,
    Arm,
    X86_64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    Half,
    BFloat,
    Single,
    Double,
    /// 80 bits of value in 16 bytes.
    X87,
    Quad,
}

impl Arch {
    pub const ALL: [Self; 3] = [Self::Aarch64, Self::Arm, Self::X86_64];

    /// The architecture that mcc itself runs on.
    pub fn host() -> Self {
        match env::consts::ARCH {
            "aarch64" => Self::Aarch64,
            "arm" => Self::Arm,
            _ => Self::X86_64,
        }
    }

    /// Reads a triple such as `aarch64-linux-gnu` or `armv7-unknown-linux-gnueabihf`.
    pub fn from_triple(triple: &str) -> Option<Self> {
        let (processor, system) = triple.split_once('-')?;
        let arch = match processor {
            "aarch64" | "arm64" => Self::Aarch64,
            "x86_64" | "amd64" => Self::X86_64,
            "arm" => Self::Arm,
            _ if processor.starts_with("armv") || processor.starts_with("thumbv") => Self::Arm,
            _ => return None,
        };
        let mut vendors = ["unknown-", "pc-", "none-", ""].into_iter();
        let system = vendors.find_map(|vendor| system.strip_prefix(vendor))?;
        (arch.triple().split_once('-')?.1 == system).then_some(arch)
    }

    /// The triple as Debian spells it, in the names of folders and of cross tools.
    pub fn triple(self) -> &'static str {
        match self {
            Self::Aarch64 => "aarch64-linux-gnu",
            Self::Arm => "arm-linux-gnueabihf",
            Self::X86_64 => "x86_64-linux-gnu",
        }
    }

    /// The name to use in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aarch64 => "AArch64",
            Self::Arm => "AArch32",
            Self::X86_64 => "x86-64",
        }
    }

    /// The size of a pointer, and of `long`.
    pub fn pointer_bytes(self) -> u64 {
        if self == Self::Arm { 4 } else { 8 }
    }

    /// Whether plain `char` and `wchar_t` are signed.
    pub fn char_is_signed(self) -> bool {
        self == Self::X86_64
    }

    pub fn long_double(self) -> FloatFormat {
        match self {
            Self::Aarch64 => FloatFormat::Quad,
            Self::Arm => FloatFormat::Double,
            Self::X86_64 => FloatFormat::X87,
        }
    }

    /// The largest alignment that a scalar needs, and that a bare `aligned` attribute gives.
    pub fn biggest_alignment(self) -> u64 {
        if self == Self::Arm { 8 } else { 16 }
    }
}

impl FloatFormat {
    pub fn bytes(self) -> u64 {
        match self {
            Self::Half | Self::BFloat => 2,
            Self::Single => 4,
            Self::Double => 8,
            Self::X87 | Self::Quad => 16,
        }
    }
}
