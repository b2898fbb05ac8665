//! The three architectures and what their ABIs fix about C's scalar types.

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
