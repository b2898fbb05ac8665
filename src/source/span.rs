//! Ranges of source text.

/// A range of bytes. All files share one space of offsets, so a span also tells its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub origin: Origin,
}

/// The macro expansion that produced a token. The default stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin(pub(super) u32);
