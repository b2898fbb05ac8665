//! What each ABI fixes about C's types. How calls pass them is in `crate::abi`.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    Aapcs64,
    /// Apple's variant, which packs the stack and puts all variadic arguments there.
    DarwinPcs,
    /// The base variant, which passes floats in general registers.
    Aapcs,
    AapcsVfp,
    SystemV,
}

/// The type `va_list`.
#[derive(Debug)]
pub enum VaList {
    CharPointer,
    Struct(&'static str, &'static [(&'static str, VaField)]),
    /// An array of one such struct.
    Array(&'static str, &'static [(&'static str, VaField)]),
}

#[derive(Clone, Copy, Debug)]
pub enum VaField {
    Pointer,
    Int,
    Unsigned,
}

/// Sizes and alignments are in bytes.
#[derive(Debug)]
pub struct Abi {
    pub convention: Convention,
    /// Also the size of `long`.
    pub pointer_bytes: u64,
    /// Whether plain `char` and `wchar_t` are signed.
    pub char_is_signed: bool,
    /// Whether `int64_t` is `long`, and not `long long`.
    pub int64_is_long: bool,
    pub long_double: FloatFormat,
    /// Whether there is a `__float128`.
    pub has_float128: bool,
    /// `BITINT_MAXWIDTH`.
    pub widest_bit_int: u32,
    /// A `_BitInt` is aligned to its size, up to this.
    pub bit_int_alignment: u64,
    /// What `alloca` gives, and `__BIGGEST_ALIGNMENT__` says.
    pub biggest_alignment: u64,
    /// What a bare `aligned` attribute gives.
    pub attribute_alignment: u64,
    /// A vector is aligned to its size, up to this.
    pub vector_alignment: u64,
    /// An array variable of this size or more is aligned to it, and other compilers count on that.
    pub array_alignment: u64,
    /// Whether a bit-field without a name counts towards its record's alignment.
    pub unnamed_bit_fields_align: bool,
    /// Whether objects say how small an enum may be, so that linkers can warn of a mixture.
    pub records_enum_size: bool,
    /// Whether a vector of three lanes, or of at most four bytes, travels as a vector.
    pub passes_odd_vectors: bool,
    pub va_list: VaList,
}

impl Abi {
    pub fn has_int128(&self) -> bool {
        self.pointer_bytes == 8
    }
}

use VaField::{Int, Pointer, Unsigned};

pub const AAPCS64: Abi = Abi {
    convention: Convention::Aapcs64,
    pointer_bytes: 8,
    char_is_signed: false,
    int64_is_long: true,
    long_double: FloatFormat::Quad,
    has_float128: false,
    widest_bit_int: 128,
    bit_int_alignment: 16,
    biggest_alignment: 16,
    attribute_alignment: 16,
    vector_alignment: 16,
    array_alignment: 1,
    unnamed_bit_fields_align: true,
    records_enum_size: false,
    passes_odd_vectors: false,
    va_list: VaList::Struct(
        "__va_list",
        &[
            ("__stack", Pointer),
            ("__gr_top", Pointer),
            ("__vr_top", Pointer),
            ("__gr_offs", Int),
            ("__vr_offs", Int),
        ],
    ),
};

pub const DARWIN_PCS: Abi = Abi {
    convention: Convention::DarwinPcs,
    char_is_signed: true,
    int64_is_long: false,
    long_double: FloatFormat::Double,
    biggest_alignment: 8,
    unnamed_bit_fields_align: false,
    va_list: VaList::CharPointer,
    ..AAPCS64
};

pub const AAPCS: Abi = Abi {
    convention: Convention::Aapcs,
    pointer_bytes: 4,
    int64_is_long: false,
    long_double: FloatFormat::Double,
    bit_int_alignment: 8,
    biggest_alignment: 8,
    attribute_alignment: 8,
    vector_alignment: 8,
    records_enum_size: true,
    va_list: VaList::Struct("__va_list", &[("__ap", Pointer)]),
    ..AAPCS64
};

pub const AAPCS_VFP: Abi = Abi { convention: Convention::AapcsVfp, ..AAPCS };

pub const AAPCS_ANDROID: Abi =
    Abi { passes_odd_vectors: true, attribute_alignment: 16, vector_alignment: u64::MAX, ..AAPCS };

pub const SYSTEM_V: Abi = Abi {
    convention: Convention::SystemV,
    pointer_bytes: 8,
    char_is_signed: true,
    int64_is_long: true,
    long_double: FloatFormat::X87,
    has_float128: true,
    // The ABI has no limit, but LLVM takes many seconds over one wider multiplication.
    widest_bit_int: 4096,
    bit_int_alignment: 8,
    biggest_alignment: 16,
    attribute_alignment: 16,
    vector_alignment: u64::MAX,
    array_alignment: 16,
    unnamed_bit_fields_align: false,
    records_enum_size: false,
    passes_odd_vectors: false,
    va_list: VaList::Array(
        "__va_list_tag",
        &[
            ("gp_offset", Unsigned),
            ("fp_offset", Unsigned),
            ("overflow_arg_area", Pointer),
            ("reg_save_area", Pointer),
        ],
    ),
};
