//! The syntax tree: what was written, with no meaning attached yet.
//!
//! Nodes live in a bump arena, so they are `Copy` and refer to each other by plain references.

mod declaration;
mod expression;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use statement::*;

use crate::{source::Span, support::Symbol};

/// An identifier and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct TranslationUnit<'a> {
    pub items: &'a [ExternalItem<'a>],
    /// The generic functions of system headers that nothing names, which are not among the items.
    pub unread: &'a [Symbol],
}

#[derive(Clone, Copy, Debug)]
pub enum ExternalItem<'a> {
    Declaration(&'a Declaration<'a>),
    Function(&'a FunctionDefinition<'a>),
    StaticAssertion(&'a StaticAssertion<'a>),
    /// `asm("...");`
    Asm(&'a StringLiteral<'a>),
    Pragma(&'a Pragma<'a>),
    Invalid(&'a Invalid<'a>),
}

/// A pragma that the preprocessor passed on.
#[derive(Clone, Copy, Debug)]
pub struct Pragma<'a> {
    /// Every token after `#pragma`, of whatever kind, as it is spelled. Never empty.
    pub words: &'a [Name],
    pub span: Span,
}

/// Tokens that were skipped after a syntax error, which is already reported.
#[derive(Clone, Copy, Debug)]
pub struct Invalid<'a> {
    /// The identifiers among them. Any of them may have been declared, used or defined as a label.
    pub names: &'a [Name],
}
