//! The table language: parsing, expanding a row into its family, and checking each body.
//!
//! The build script compiles this folder too, to check the built-in tables and to index them, so
//! it uses nothing else of mcc. Text becomes [`syntax`] trees in [`parse`], which a [`library`]
//! holds; [`family`] lists the builtins that a row stands for; [`layer`] applies a member's forms
//! to its signature; [`check`] turns its bodies into typed [`body`] steps. [`operator`] and
//! [`rewrite`] are the two items that extend the language and not its builtins.

pub mod bindings;
pub mod body;
pub mod builtin;
mod check;
pub mod constant;
pub mod declared;
pub mod entry;
pub mod family;
pub mod index;
mod layer;
pub mod library;
pub mod load;
pub mod machine;
mod memo;
pub mod names;
pub mod operator;
pub mod parse;
pub mod rewrite;
pub mod syntax;
mod transform;
mod typedefs;
pub mod types;

use std::fmt;

use syntax::Name;

/// The newest format that this release reads. Every earlier one stays readable.
pub const FORMAT: u32 = 2;

/// How deep expressions and sets may nest.
const NESTING_LIMIT: usize = 64;

/// How long a chain of builtins that call each other may be.
const CALL_LIMIT: usize = 16;

/// How many builtins one row may stand for, and how many steps one builtin may take.
const SIZE_LIMIT: usize = 20_000;

/// How many forms one builtin may have, and how many bodies they may give it.
const FORM_LIMIT: usize = 8;
const BODY_LIMIT: usize = 256;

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
        Err(Error::unknown(self, what, name))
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
    /// Whether `place` is final: it is in the text of a row, so [`Self::inside`] does not move it.
    is_settled: bool,
}

impl Error {
    pub fn new(place: Place, problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self { place, problem, unknown_name: None, helper: None, member: None, is_settled: false }
    }

    pub fn unknown(place: Place, what: &str, name: &str) -> Self {
        let error = Self::new(place, format!("unknown {what} '{name}'"));
        Self { unknown_name: Some(name.into()), ..error }
    }

    fn settled(self) -> Self {
        Self { is_settled: true, ..self }
    }

    /// Blames the use of a set, a definition or a form, whose own text may be in another table.
    fn inside(self, helper: &str, used_at: Place) -> Self {
        if self.is_settled {
            return self;
        }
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
