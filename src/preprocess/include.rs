//! `#include`: naming a header, and explaining one that is missing.

use std::{
    ffi::OsString,
    os::unix::ffi::OsStringExt,
    path::{Path, PathBuf},
};

use super::{
    Interrupt, Libc, Preprocessor, Step, TokenKind,
    directive::Directive,
    headers::{Found, Headers},
};
use crate::{source::Span, support};

pub struct HeaderName {
    pub path: PathBuf,
    pub is_angled: bool,
    pub span: Span,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, directive: Directive) -> Step {
        let name = self.header_name()?;
        self.expect_end_of_directive(directive.into())?;
        self.end_directive();
        let Some(found) = self.find_header(&name, directive == Directive::IncludeNext) else {
            return self.missing_header(&name);
        };
        self.headers[found.id].is_once |= directive == Directive::Import;
        self.enter_header(found, name.span)
    }

    pub(super) fn has_include(&mut self, is_next: bool) -> Step<bool> {
        let name = self.header_name()?;
        Ok(self.find_header(&name, is_next).is_some())
    }

    pub(super) fn header_name(&mut self) -> Step<HeaderName> {
        let direct = self.expander.is_idle().then(|| self.file.lexer.angled_name()).flatten();
        let (text, is_angled, span) = match direct {
            Some((text, span)) => (text, true, span),
            None => self.header_name_from_tokens()?,
        };
        if text.is_empty() {
            return self.fail(span, "empty file name");
        }
        Ok(HeaderName { path: OsString::from_vec(text).into(), is_angled, span })
    }

    fn header_name_from_tokens(&mut self) -> Step<(Vec<u8>, bool, Span)> {
        let first = self.next_expanded()?;
        if let (TokenKind::String, [b'"', text @ .., _]) =
            (first.kind, self.spellings.bytes(first.spelling))
        {
            return Ok((text.to_vec(), false, first.span));
        }
        let mut tokens = Vec::new();
        while first.is(b'<') {
            match self.next_expanded()? {
                last if last.is(b'>') => {
                    return Ok((
                        self.spellings.join(&tokens),
                        true,
                        self.sources.join(first.span, last.span),
                    ));
                }
                token if token.is_end() => break,
                token => tokens.push(token),
            }
        }
        self.fail(first.span, "expected \"FILENAME\" or <FILENAME>")
    }

    pub(super) fn find_header(&mut self, name: &HeaderName, is_next: bool) -> Option<Found> {
        let HeaderName { path, is_angled, span } = name;
        let (is_system, later) = (self.sources.is_used_in_system_header(*span), self.capabilities);
        let found = match self.file.directory {
            _ if path.is_absolute() => self.headers.at(path.clone(), false),
            Some(current) if is_next => self.headers.search(path, current + 1, later),
            _ if *is_angled => self.headers.search(path, self.headers.first_angled, later),
            directory => {
                let includer = self.sources.file(self.file.id).path();
                let folder = includer.parent().filter(|folder| !folder.as_os_str().is_empty());
                let beside = self.headers.at(folder.unwrap_or(Path::new(".")).join(path), false);
                let beside = beside.filter(|found| !is_next || Some(found.id) != self.file.header);
                beside
                    .map(|found| Found { directory, ..found })
                    .or_else(|| self.headers.search(path, 0, later))
            }
        }?;
        Some(Found { is_system: found.is_system || is_system, ..found })
    }

    pub(super) fn missing_header(&mut self, name: &HeaderName) -> Step {
        if self.options.tolerates_missing_headers {
            self.headers.list(&name.path.as_path().into(), false);
            return Ok(());
        }
        let text = name.path.to_string_lossy();
        self.capabilities.note_missing(&text);
        let libc = self.options.search_path.libc.as_ref();
        let lacks = |libc: &&Libc| {
            name.is_angled
                && self.headers.search(Path::new(libc.witness), 0, self.capabilities).is_none()
        };
        let (message, help) = match libc.filter(lacks) {
            _ if let Some((reason, help)) = self.capabilities.withholds(&text) => {
                (format!("'{text}' file not found: {reason}"), Some(help))
            }
            _ if let Some(subject) = unsupported_subject(&text) => (
                format!("'{text}' file not found: mcc does not have {subject}"),
                Some("turn this code off".into()),
            ),
            Some(libc) => (
                format!("'{text}' file not found: the target's C library is not installed"),
                Some(libc.advice.clone()),
            ),
            _ => (format!("'{text}' file not found"), self.header_advice(name, &text)),
        };
        self.diagnostics.fatal(name.span, message).help.extend(help);
        Err(Interrupt::Fatal)
    }

    fn header_advice(&mut self, name: &HeaderName, text: &str) -> Option<String> {
        let quoted = HeaderName { path: name.path.clone(), is_angled: false, span: name.span };
        if name.is_angled && self.find_header(&quoted, false).is_some_and(|found| !found.is_system)
        {
            return Some(format!("write \"{text}\" in quotes to search beside this file"));
        }
        if text.ends_with("intrin.h") && self.capabilities.withholds("immintrin.h").is_none() {
            return Some("<immintrin.h> has all of x86's intrinsics".into());
        }
        let meant = support::nearest(text, Headers::embedded_names());
        Some(match meant.filter(|meant| strsim::osa_distance(meant, text) == 1) {
            Some(meant) => format!("did you mean <{meant}>?"),
            None => "add the directory that holds it with -I".into(),
        })
    }
}

/// What a header is for, if other compilers supply it and mcc does not.
fn unsupported_subject(name: &str) -> Option<&'static str> {
    match name {
        "arm_sve.h" | "arm_neon_sve_bridge.h" => Some("SVE intrinsics"),
        "arm_sme.h" => Some("SME intrinsics"),
        "arm_cde.h" => Some("custom datapath intrinsics"),
        _ => None,
    }
}
