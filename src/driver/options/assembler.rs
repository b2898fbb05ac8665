//! What follows `-Wa,`, in the words of GNU as.

use super::{Options, flag::Checked};

#[derive(Clone, Debug, Default)]
pub struct AssemblerOptions {
    /// Each as `name=value`.
    pub symbols: Vec<String>,
    pub folders: Vec<String>,
    /// Flags such as `-march=`, which hold only for assembly files.
    pub(super) target_flags: Vec<String>,
    pub describes_lines: bool,
    pub has_fatal_warnings: bool,
    pub is_silent: bool,
    /// An option whose value comes in the next `-Wa,` or `-Xassembler`.
    pub(super) unfinished: Option<&'static str>,
}

/// What LLVM's assembler does anyway, or may rightly leave undone.
const DEFAULTS: [&str; 7] = [
    "--noexecstack",
    "--64",
    "-EL",
    "-mrelax-relocations=yes",
    "-mabi=lp64",
    "--warn",
    "-mx86-used-note=no",
];

pub fn read(options: &mut Options, list: &str) -> Checked {
    for word in list.split(',') {
        let own = &mut options.assembler;
        let (name, value) = match own.unfinished.take() {
            Some(name) => (name, word),
            None if word.starts_with("-I") => word.split_at(2),
            None => word.split_once('=').unwrap_or((word, "")),
        };
        match (name, value) {
            _ if DEFAULTS.contains(&word) => {}
            ("-I", "") => own.unfinished = Some("-I"),
            ("-I", _) => own.folders.push(value.into()),
            ("--defsym" | "-defsym", "") => own.unfinished = Some("--defsym"),
            ("--defsym" | "-defsym", _) if is_definition(value) => own.symbols.push(value.into()),
            ("--defsym" | "-defsym", _) => return Err("--defsym takes the form name=number".into()),
            ("--fatal-warnings", "") => own.has_fatal_warnings = true,
            ("-W" | "--no-warn", "") => own.is_silent = true,
            ("-g" | "--gen-debug", "") => own.describes_lines = true,
            _ if name.trim_start_matches('-').starts_with("gdwarf") => own.describes_lines = true,
            ("-march" | "-mcpu" | "-mfpu" | "-mthumb", _) => own.target_flags.push(word.into()),
            ("-mimplicit-it", "always" | "never" | "arm" | "thumb") => {
                options.llvm_options.push(format!("-arm-implicit-it={value}"));
            }
            ("--compress-debug-sections", "" | "zlib") => options.debug_compression = Some("zlib"),
            ("--compress-debug-sections", "zstd") => options.debug_compression = Some("zstd"),
            ("--compress-debug-sections", "none") | ("--nocompress-debug-sections", "") => {
                options.debug_compression = None;
            }
            _ => return Err(format!("the assembler does not support '{word}'")),
        }
    }
    Ok(())
}

fn is_definition(text: &str) -> bool {
    let is_word = |part: &str| {
        !part.is_empty() && part.chars().all(|it| it.is_ascii_alphanumeric() || "_.$".contains(it))
    };
    text.split_once('=').is_some_and(|(name, value)| {
        let digits = value.strip_prefix('-').unwrap_or(value);
        is_word(name) && is_word(digits) && digits.starts_with(|it: char| it.is_ascii_digit())
    })
}
