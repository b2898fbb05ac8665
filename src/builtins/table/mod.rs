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

use std::fmt;

use syntax::Name;

/// The newest format that this release reads. Every earlier one stays readable.
pub const FORMAT: u32 = 1;

/// How deep expressions and sets may nest.
const NESTING_LIMIT: usize = 64;

/// How long a chain of builtins that call each other may be.
const CALL_LIMIT: usize = 16;

/// How many builtins one row may stand for, and how many steps one builtin may take.
const SIZE_LIMIT: usize = 20_000;

/// How many parts a tuple may have.
const TUPLE_LIMIT: usize = 16;

/// A range of bytes, in a space of offsets that the caller of [`parse::table`] chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub start: u32,
    pub end: u32,
}

impl Place {
    fn error<T>(self, problem: impl Into<String>) -> Result<T> {
        Err(Error::new(self, problem))
    }

    fn unknown<T>(self, what: &str, name: &str) -> Result<T> {
        let error = Error::new(self, format!("unknown {what} '{name}'"));
        Err(Error { unknown_name: Some(name.into()), ..error })
    }
}

/// A mistake in a table.
#[derive(Clone, Debug)]
pub struct Error {
    pub place: Place,
    problem: String,
    /// The name that was not found, for a suggestion.
    pub unknown_name: Option<Name>,
    /// The set or definition whose text has the mistake, when `place` is a use of it.
    helper: Option<Name>,
    /// The member of a family that it was found in.
    member: Option<Name>,
}

impl Error {
    pub fn new(place: Place, problem: impl Into<String>) -> Self {
        Self { place, problem: problem.into(), unknown_name: None, helper: None, member: None }
    }

    /// Blames the use of a set or a definition, whose own text may be in another table.
    fn inside(self, helper: &str, used_at: Place) -> Self {
        Self { place: used_at, helper: self.helper.or(Some(helper.into())), ..self }
    }

    fn for_member(self, name: &str) -> Self {
        Self { member: self.member.or(Some(name.into())), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.problem)?;
        self.helper.iter().try_for_each(|name| write!(f, ", in '{name}'"))?;
        self.member.iter().try_for_each(|name| write!(f, " (for {name})"))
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

    /// Whether a feature tag that names `owner` applies here. One that names none is for Arm.
    pub fn heeds_features_of(self, owner: Option<Self>) -> bool {
        owner.map_or(self != Self::X86, |owner| owner == self)
    }

    /// Whether code written for `other` runs here: x86-64 gives AArch64's results.
    fn runs(self, other: Self) -> bool {
        self == other || (self, other) == (Self::X86, Self::A64)
    }
}
