//! What the preprocessor is told, and what it may ask.

use std::path::PathBuf;

use crate::dialect::Dialect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    C,
    /// A `.i` file: only line markers and pragmas are obeyed, and nothing is predefined.
    Preprocessed,
    /// A `.S` file: unknown directives and lone quotes pass through.
    Assembly,
}

/// Each kind of directory is searched in the order of these fields. The embedded headers come
/// between `system` and `standard`.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    /// `-iquote`.
    pub quoted: Vec<PathBuf>,
    /// `-I`.
    pub user: Vec<PathBuf>,
    /// `-isystem`.
    pub system: Vec<PathBuf>,
    /// `-nostdinc` and `-nobuiltininc`.
    pub omits_embedded: bool,
    /// The C library's directories, then `-idirafter`. They need not exist.
    pub standard: Vec<PathBuf>,
    pub libc: Option<Libc>,
}

/// How to tell that the C library is missing, and what to say then.
#[derive(Clone, Debug)]
pub struct Libc {
    /// A header that is found only if the library is installed.
    pub witness: &'static str,
    pub advice: String,
}

#[derive(Clone, Debug)]
pub enum MacroFlag {
    /// What follows `-D`: `NAME`, `NAME=body` or `NAME(a, b)=body`.
    Define(Vec<u8>),
    /// What follows `-U`.
    Undefine(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Options {
    pub dialect: Dialect,
    pub wchar_is_signed: bool,
    pub language: Language,
    pub search_path: SearchPath,
    /// `#define` lines for every predefined macro but those that change, such as `__LINE__`.
    pub predefined: String,
    pub macro_flags: Vec<MacroFlag>,
    /// `-imacros`.
    pub macro_includes: Vec<PathBuf>,
    /// `-include`.
    pub forced_includes: Vec<PathBuf>,
    /// `-trigraphs`, and the default of ISO modes before C23.
    pub trigraphs: bool,
    /// Seconds since 1970 for `__DATE__` and `__TIME__`: `SOURCE_DATE_EPOCH`, or else the clock.
    pub time: u64,
    /// `-fmacro-prefix-map`: prefixes to replace in `__FILE__`. The last match wins.
    pub prefix_map: Vec<(PathBuf, PathBuf)>,
    /// `-MG`: a missing header is listed as a dependency and is no error.
    pub tolerates_missing_headers: bool,
}

/// How `-E` prints.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextOptions {
    /// `-P`.
    pub omits_line_markers: bool,
    /// `-C`.
    pub keeps_comments: bool,
    pub definitions: Definitions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Definitions {
    #[default]
    Omitted,
    /// `-dD`: where they stand.
    InPlace,
    /// `-dM`: those in force at the end, and nothing else.
    Only,
}

/// Answers the `__has_*` questions that only later stages can.
///
/// The names of attributes and features arrive without their surrounding `__`.
pub trait Capabilities {
    fn has_builtin(&self, name: &str) -> bool;
    fn has_attribute(&self, name: &str) -> bool;
    /// The standard's date for `[[name]]`, 1 for a known `[[scope::name]]`, or else 0.
    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32;
    fn has_feature(&self, name: &str) -> bool;
    /// Asked only of names that are not features.
    fn has_extension(&self, name: &str) -> bool;
    /// Whether `name` is a keyword, for `__is_identifier`.
    fn is_keyword(&self, name: &str) -> bool;
    /// Why one of mcc's own headers is not there for this compilation, and what would help.
    fn withholds(&self, header: &str) -> Option<(String, String)>;
    /// Learns that the compilation ends for lack of this header.
    fn note_missing(&self, header: &str);
    /// What the tables of builtins declare for a header.
    fn table_text(&self, header: &str) -> Option<String>;
}
