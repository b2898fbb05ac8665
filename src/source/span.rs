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

impl Origin {
    pub const NONE: Self = Self(0);
}

impl Span {
    /// A span that no macro produced.
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end, origin: Origin::NONE }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn is_from_macro(self) -> bool {
        self.origin != Origin::NONE
    }
}
