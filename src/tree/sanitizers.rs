//! The checks that `-fsanitize=` adds and the `no_sanitize` attribute takes away.

bitflags::bitflags! {
    /// A flag's name, in lower case and with dashes, is clang's name for the check or the group.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sanitizers: u32 {
        const ADDRESS = 1;
        const LEAK = 1 << 1;
        const FUZZER_NO_LINK = 1 << 2;
        const FUZZER = 1 << 3 | Self::FUZZER_NO_LINK.bits();

        const ALIGNMENT = 1 << 4;
        /// Also the indices and strides of matrices, and the lanes of vectors.
        const ARRAY_BOUNDS = 1 << 5;
        const BOOL = 1 << 6;
        const BUILTIN = 1 << 7;
        const FLOAT_CAST_OVERFLOW = 1 << 8;
        const INTEGER_DIVIDE_BY_ZERO = 1 << 9;
        const NULL = 1 << 10;
        const POINTER_OVERFLOW = 1 << 11;
        const RETURNS_NONNULL_ATTRIBUTE = 1 << 12;
        const SHIFT_BASE = 1 << 13;
        const SHIFT_EXPONENT = 1 << 14;
        const SIGNED_INTEGER_OVERFLOW = 1 << 15;
        const UNREACHABLE = 1 << 16;
        const VLA_BOUND = 1 << 17;
        const NONNULL_ATTRIBUTE = 1 << 18;
        const UNDEFINED = (1 << 19) - Self::ALIGNMENT.bits();

        // These are not undefined, but are often mistakes.
        const FLOAT_DIVIDE_BY_ZERO = 1 << 19;
        const UNSIGNED_INTEGER_OVERFLOW = 1 << 20;

        const BOUNDS = Self::ARRAY_BOUNDS.bits();
        const SHIFT = Self::SHIFT_BASE.bits() | Self::SHIFT_EXPONENT.bits();
        // Only C++ has anything for these to check.
        const ENUM = 0;
        const RETURN = 0;
        const VPTR = 0;
    }
}

impl Sanitizers {
    /// Those that the code generator adds, and that UBSan's library reports.
    pub const INLINE: Self =
        Self::UNDEFINED.union(Self::FLOAT_DIVIDE_BY_ZERO).union(Self::UNSIGNED_INTEGER_OVERFLOW);

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "all" => Some(Self::all()),
            _ if name.contains(|it: char| it == '_' || it.is_uppercase()) => None,
            _ => Self::from_name(&name.to_uppercase().replace('-', "_")),
        }
    }
}
