//! The flags that change what a program means.

mod float;

pub use float::{Contraction, Direction, Environment, Exceptions, FloatPragmas, Rounding};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    C99,
    C11,
    C17,
    C23,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MatrixLayout {
    #[default]
    ColumnMajor,
    RowMajor,
}

/// What `-msve-vector-bits` and `-msve-portable` say of the bits in a scalable vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScalableLength {
    #[default]
    Unknown,
    AtLeast(u32),
    /// The program runs only on machines of this length.
    Exactly(u32),
    /// The machine has no scalable vectors, and fixed ones of this length stand in for them.
    Emulated(u32),
}

impl ScalableLength {
    /// The lengths that the architecture allows.
    pub const BITS: [u32; 5] = [128, 256, 512, 1024, 2048];

    /// The same on a machine without scalable vectors, whose own have `widest` bits.
    pub fn emulated(self, widest: u32) -> Self {
        Self::Emulated(match self {
            Self::Unknown => widest,
            Self::AtLeast(bits) => bits.max(widest),
            Self::Exactly(bits) | Self::Emulated(bits) => bits,
        })
    }

    pub fn emulated_bits(self) -> Option<u32> {
        if let Self::Emulated(bits) = self { Some(bits) } else { None }
    }

    pub fn exact_bits(self) -> Option<u32> {
        if let Self::Exactly(bits) | Self::Emulated(bits) = self { Some(bits) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub standard: Standard,
    /// `-std=iso9899:199409`: C89 as its first amendment left it.
    pub is_amended: bool,
    /// `-std=gnu*`: `asm` and `typeof` are keywords.
    pub gnu: bool,
    /// `-fgnu89-inline`, and C89's default.
    pub gnu_inline: bool,
    /// `-fsigned-char` or `-funsigned-char`; otherwise the target decides.
    pub char_is_signed: Option<bool>,
    /// `-flax-vector-conversions`: whether vectors of one size convert. Without the flag, those of
    /// integers do, with a warning.
    pub lax_vector_conversions: Option<bool>,
    /// Off under `-fno-builtin` and `-ffreestanding`: `memcpy` is then an ordinary name.
    pub knows_library: bool,
    /// Off under `-fno-math-errno`: `sqrt` and its like then need not call the library.
    pub math_errno: bool,
    /// `-frounding-math` and `-ffp-exception-behavior=`.
    pub environment: Environment,
    /// `-fshort-enums`.
    pub short_enums: bool,
    /// `-fopenmp-simd`
    pub openmp_simd: bool,
    /// `-fstrict-flex-arrays=`
    pub strict_flex_arrays: u8,
    pub matrix_layout: MatrixLayout,
    pub scalable_length: ScalableLength,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            standard: Standard::C17,
            is_amended: false,
            gnu: true,
            gnu_inline: false,
            char_is_signed: None,
            lax_vector_conversions: None,
            knows_library: true,
            math_errno: true,
            environment: Environment::default(),
            short_enums: false,
            openmp_simd: false,
            strict_flex_arrays: 0,
            matrix_layout: MatrixLayout::default(),
            scalable_length: ScalableLength::default(),
        }
    }
}

impl Dialect {
    /// Whether an array of this length at the end of a struct may be meant to go on past it.
    pub fn may_be_flexible(&self, length: u64) -> bool {
        match self.strict_flex_arrays {
            0 => true,
            1 => length <= 1,
            2 => length == 0,
            _ => false,
        }
    }
}
