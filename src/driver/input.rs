//! The files on the command line, and the language of each.

use std::{
    ffi::OsString,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{diagnostics::Message, preprocess};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    /// Checked as C. Compiling one gives a precompiled header.
    Header,
    Preprocessed,
    Assembly,
    AssemblyWithMacros,
    /// LLVM IR, as text or as bitcode.
    Ir,
}

/// Each language's name for `-x`, and its file extensions.
const LANGUAGES: [(Language, &str, &[&str]); 6] = [
    (Language::C, "c", &["c"]),
    (Language::Header, "c-header", &["h"]),
    (Language::Preprocessed, "cpp-output", &["i"]),
    (Language::Assembly, "assembler", &["s"]),
    (Language::AssemblyWithMacros, "assembler-with-cpp", &["S", "sx"]),
    (Language::Ir, "ir", &["ll", "bc"]),
];

/// Sources that the linker's driver would quietly hand to another compiler.
const FOREIGN_EXTENSIONS: [&str; 12] =
    ["cc", "cp", "cpp", "cxx", "c++", "C", "CPP", "ii", "hpp", "m", "mm", "cu"];

impl Language {
    /// Reads the value of `-x`. After `none`, extensions decide again.
    pub fn named(name: &str) -> Result<Option<Self>, String> {
        let found = LANGUAGES.iter().find(|&&(_, known, _)| known == name);
        if found.is_none() && name != "none" {
            let names = LANGUAGES.map(|(_, name, _)| name).join(", ");
            return Err(format!("the languages are {names} and none"));
        }
        Ok(found.map(|&(language, ..)| language))
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let found = LANGUAGES.iter().find(|(.., extensions)| extensions.contains(&extension));
        found.map(|&(language, ..)| language)
    }

    pub fn is_assembly(self) -> bool {
        matches!(self, Self::Assembly | Self::AssemblyWithMacros)
    }

    /// How the preprocessor reads it, if it does.
    pub fn for_preprocessor(self) -> Option<preprocess::Language> {
        match self {
            Self::C | Self::Header => Some(preprocess::Language::C),
            Self::Preprocessed => Some(preprocess::Language::Preprocessed),
            Self::AssemblyWithMacros => Some(preprocess::Language::Assembly),
            Self::Assembly | Self::Ir => None,
        }
    }
}

/// Files and linker flags keep their order, which decides how libraries resolve.
#[derive(Clone, Debug)]
pub enum Input {
    Source(PathBuf, Language),
    /// An object, an archive or anything else for the linker.
    Object(PathBuf),
    LinkerFlag(OsString),
}

impl Input {
    /// `language` is that of the last `-x`.
    pub fn file(path: PathBuf, language: Option<Language>) -> Result<Self, String> {
        let is_foreign = FOREIGN_EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()));
        match language.or_else(|| Language::of(&path)) {
            Some(language) => Ok(Self::Source(path, language)),
            None if is_standard_stream(&path) => Ok(Self::Source(path, Language::C)),
            None if is_foreign => {
                Err(format!("'{}' is not C, and mcc compiles only C", path.display()))
            }
            None => Ok(Self::Object(path)),
        }
    }
}

/// A source that has been read.
#[derive(Clone)]
pub struct Source {
    /// As messages name it.
    pub path: PathBuf,
    pub language: Language,
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn read(path: &Path, language: Language) -> Result<Self, Message> {
        if !is_standard_stream(path) {
            return Ok(Self { path: path.to_owned(), language, bytes: read_file(path)? });
        }
        let (path, mut bytes) = (PathBuf::from("<stdin>"), Vec::new());
        io::stdin().read_to_end(&mut bytes).map_err(|error| cannot("read", &path, &error))?;
        Ok(Self { path, language, bytes })
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Message> {
    fs::read(path).map_err(|error| cannot("read", path, &error))
}

/// Whether `path` is the `-` that stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The message for a failed operation on a file.
pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> Message {
    let reason = error.to_string();
    let reason = reason.split(" (os error").next().unwrap_or_default();
    Message::error(format!("cannot {verb} '{}': {reason}", path.display()))
}
