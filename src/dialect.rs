//! The flags that change what a program means.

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

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub standard: Standard,
    /// `-std=gnu*`: `asm` and `typeof` are keywords.
    pub gnu: bool,
    /// `-fgnu89-inline`, and C89's default.
    pub gnu_inline: bool,
    /// `-fsigned-char` or `-funsigned-char`; otherwise the target decides.
    pub char_is_signed: Option<bool>,
    /// `-flax-vector-conversions`: vectors of one size convert silently.
    pub lax_vector_conversions: bool,
    /// Off under `-fno-builtin` and `-ffreestanding`: `memcpy` is then an ordinary name.
    pub knows_library: bool,
    /// Off under `-fno-math-errno`: `sqrt` and its like then need not call the library.
    pub math_errno: bool,
    /// `-fshort-enums`.
    pub short_enums: bool,
    pub matrix_layout: MatrixLayout,
}

impl Default for Dialect {
    fn default() -> Self {
        Self {
            standard: Standard::C17,
            gnu: true,
            gnu_inline: false,
            char_is_signed: None,
            lax_vector_conversions: false,
            knows_library: true,
            math_errno: true,
            short_enums: false,
            matrix_layout: MatrixLayout::default(),
        }
    }
}
