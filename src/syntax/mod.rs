//! Tokens become a syntax tree.

pub mod ast;

use bumpalo::Bump;

use crate::{diagnostics::Diagnostics, dialect::Dialect, preprocess::Tokens, source::SourceMap};

/// Parses a translation unit. What has a syntax error is reported and becomes an `Invalid` item.
pub fn parse<'a>(
    _tokens: &Tokens,
    _dialect: &Dialect,
    _sources: &SourceMap,
    _bump: &'a Bump,
    _diagnostics: &mut Diagnostics,
) -> ast::TranslationUnit<'a> {
    ast::TranslationUnit { items: &[] }
}
