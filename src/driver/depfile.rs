//! The rule that tells make or ninja which files an output depends on.

use std::{
    os::unix::ffi::OsStrExt,
    path::{Path, PathBuf},
};

use crate::preprocess::Dependency;

/// `-MD` and its relatives.
#[derive(Clone, Debug, Default)]
pub struct DepfileOptions {
    pub is_wanted: bool,
    /// `-M` and `-MM`: the rule is the only output.
    pub replaces_output: bool,
    pub omits_system_headers: bool,
    pub path: Option<PathBuf>,
    /// As they are to be written.
    pub targets: Vec<Vec<u8>>,
    pub has_phony_targets: bool,
    pub tolerates_missing_headers: bool,
}

impl DepfileOptions {
    /// `source` is absent for standard input.
    pub fn rule(&self, product: &Path, source: Option<&Path>, headers: &[Dependency]) -> Vec<u8> {
        let wanted = headers.iter().filter(|it| !(it.is_system && self.omits_system_headers));
        let headers: Vec<Vec<u8>> = wanted.map(|header| prerequisite(&header.path)).collect();
        let mut rule =
            if self.targets.is_empty() { quote(product) } else { self.targets.join(&b' ') };
        rule.push(b':');
        for (index, path) in source.map(prerequisite).iter().chain(&headers).enumerate() {
            rule.extend_from_slice(if index == 0 { b" " } else { b" \\\n  " });
            rule.extend(path);
        }
        rule.push(b'\n');
        for header in headers.iter().filter(|_| self.has_phony_targets) {
            rule.extend([header, &b":\n"[..]].concat());
        }
        rule
    }
}

fn prerequisite(path: &Path) -> Vec<u8> {
    quote(path.strip_prefix(".").unwrap_or(path))
}

/// Escapes what make would read as syntax.
pub fn quote(path: &Path) -> Vec<u8> {
    let mut quoted = Vec::new();
    for &byte in path.as_os_str().as_bytes() {
        match byte {
            b'$' => quoted.push(b'$'),
            b' ' | b'\t' | b'#' | b':' => {
                // Backslashes are literal, except just before one of these.
                let backslashes = quoted.iter().rev().take_while(|&&it| it == b'\\').count();
                quoted.resize(quoted.len() + backslashes + 1, b'\\');
            }
            _ => {}
        }
        // make has no way to write a line break, and a raw one would start another rule.
        quoted.push(if byte == b'\n' { b'?' } else { byte });
    }
    quoted
}
