//! The table language: parsing, expanding a row into its family, and checking each body.
//!
//! The build script compiles this folder too, to check the built-in tables and to index them, so
//! it uses nothing but `std` and pest. Text becomes [`syntax`] trees in [`parse`]; [`family`] lists
//! the builtins that a row stands for; [`check`] turns one of them into typed [`body`] steps.

pub mod bindings;
pub mod body;
pub mod builtin;
mod check;
pub mod constant;
pub mod family;
pub mod library;
pub mod parse;
pub mod syntax;
pub mod types;

/// The newest format that this release reads. Every earlier one stays readable.
pub const FORMAT: u32 = 1;

/// How deep expressions, sets and calls between rows may nest.
const NESTING_LIMIT: usize = 64;

/// How many builtins one row may stand for, and how many steps one builtin may take.
const SIZE_LIMIT: usize = 20_000;

/// A range of bytes, in a space of offsets that the caller of [`parse::table`] chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    fn error<T>(self, message: impl Into<String>) -> Result<T> {
        Err(Error { place: self, message: message.into(), unknown_name: None })
    }

    fn unknown<T>(self, what: &str, name: &str) -> Result<T> {
        let message = format!("unknown {what} '{name}'");
        Err(Error { place: self, message, unknown_name: Some(name.to_owned()) })
    }
}

/// A mistake in a table.
#[derive(Clone, Debug)]
pub struct Error {
    pub place: Place,
    pub message: String,
    /// The name that was not found, for a suggestion.
    pub unknown_name: Option<String>,
}

impl Error {
    /// Blames the use of a set or a definition, whose own text may be in another table.
    fn inside(self, name: &str, used_at: Place) -> Self {
        let nested = self.message.contains(", in '");
        let message = if nested { self.message } else { format!("{}, in '{name}'", self.message) };
        Self { place: used_at, message, ..self }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// An architecture, as tables name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isa {
    A64,
    A32,
    X86,
}

impl Isa {
    pub const ALL: [Self; 3] = [Self::A64, Self::A32, Self::X86];

    fn from_tag(tag: &str) -> Option<Self> {
        match tag {
            "a64" => Some(Self::A64),
            "a32" => Some(Self::A32),
            "x86" => Some(Self::X86),
            _ => None,
        }
    }

    /// Whether code written for `other` runs here: x86-64 gives AArch64's results.
    fn runs(self, other: Self) -> bool {
        self == other || (self, other) == (Self::X86, Self::A64)
    }
}
