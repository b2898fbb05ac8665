//! Tokens, macros, conditionals and includes.

mod options;
mod token;

use std::path::{Path, PathBuf};

pub use options::{
    Capabilities, Definitions, Language, MacroFlag, Options, SearchPath, TextOptions,
};
pub use token::{Spelling, Spellings, Token, TokenFlags, TokenKind};

use crate::{diagnostics::Diagnostics, source::SourceMap};

/// The main file and what it is read with.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    pub options: &'a Options,
    pub capabilities: &'a dyn Capabilities,
}

/// A translation unit, ready to parse.
#[derive(Debug)]
pub struct Tokens {
    /// Ends with [`TokenKind::End`]. It holds no `Other` or `Comment`.
    pub list: Vec<Token>,
    pub spellings: Spellings,
}

/// A header that was read from disk.
#[derive(Clone, Debug)]
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

#[derive(Debug)]
pub struct Preprocessed<T> {
    pub output: T,
    /// Each once, in the order of first use, without the main file and the embedded headers.
    pub dependencies: Vec<Dependency>,
}

/// Preprocesses a file for the parser. There is no result after a fatal error.
pub fn preprocess(
    _input: Input,
    _sources: &mut SourceMap,
    _diagnostics: &mut Diagnostics,
) -> Option<Preprocessed<Tokens>> {
    None
}

/// Preprocesses a file into the text that `-E` prints. There is no result after a fatal error.
pub fn preprocess_to_text(
    _input: Input,
    _text_options: TextOptions,
    _sources: &mut SourceMap,
    _diagnostics: &mut Diagnostics,
) -> Option<Preprocessed<Vec<u8>>> {
    None
}
