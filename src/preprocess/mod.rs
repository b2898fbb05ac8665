//! Tokens, macros, conditionals and includes.
//!
//! Tokens are pulled through three layers: `lexer` reads one file, `files` obeys directives and
//! moves between files, and `expand` replaces macros. Text is interned as it is read, so that a
//! token is small and finding its macro is an index into a vector.

mod builtin;
mod conditional;
mod definition;
mod directive;
mod embed;
mod expand;
mod expression;
mod files;
mod headers;
mod include;
mod lexer;
mod options;
mod pragma;
mod print;
mod scan;
mod splice;
mod state;
mod substitute;
mod token;

use std::path::{Path, PathBuf};

pub use options::{
    Capabilities, Definitions, Language, Libc, MacroFlag, Options, SearchPath, TextOptions,
};
pub use token::{Spelling, Spellings, Token, TokenFlags, TokenKind};

use print::Printer;
use state::{Interrupt, Preprocessor, Step};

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
    input: Input,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<Preprocessed<Tokens>> {
    let done = Preprocessor::run(input, None, sources, diagnostics)?;
    let output = Tokens { list: done.output, spellings: done.spellings };
    Some(Preprocessed { output, dependencies: done.headers.dependencies })
}

/// Preprocesses a file into the text that `-E` prints. There is no result after a fatal error.
pub fn preprocess_to_text(
    input: Input,
    text_options: TextOptions,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Option<Preprocessed<Vec<u8>>> {
    let done = Preprocessor::run(input, Some(text_options), sources, diagnostics)?;
    let output = if text_options.definitions == Definitions::Only {
        done.macros.describe(&done.spellings)
    } else {
        Printer::new(done.sources, &done.spellings, &done.files_read, done.rules, text_options)
            .print(done.file.id, &done.output)
    };
    Some(Preprocessed { output, dependencies: done.headers.dependencies })
}
