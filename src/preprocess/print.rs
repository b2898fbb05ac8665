//! Prints tokens as the text of `-E`, which compiles to the same program on its own.

use std::{iter::Peekable, os::unix::ffi::OsStrExt, path::Path, vec};

use super::{Spellings, TextOptions, Token, TokenFlags, TokenKind, scan::Rules};
use crate::{
    literal,
    source::{FileId, ReadingOrder, SourceMap, Span},
};

/// A gap of more lines than this is bridged by a line marker.
const LONGEST_GAP: u32 = 8;

pub struct Printer<'a> {
    sources: &'a SourceMap,
    spellings: &'a Spellings,
    rules: Rules,
    has_markers: bool,
    text: Vec<u8>,
    /// Every header gets its markers even if it gave no token, for ccache looks for them.
    unseen_files: Peekable<vec::IntoIter<(ReadingOrder, FileId)>>,
    open_files: Vec<FileId>,
    /// What a reader of the text so far takes the current line for.
    path: &'a Path,
    line: u32,
    is_system: bool,
}

impl<'a> Printer<'a> {
    /// `files` are those that were read, in order.
    pub fn new(
        sources: &'a SourceMap,
        spellings: &'a Spellings,
        files: &[FileId],
        rules: Rules,
        options: TextOptions,
    ) -> Self {
        let order = |&id| (sources.reading_order(sources.file(id).span()), id);
        Self {
            sources,
            spellings,
            rules,
            has_markers: !options.omits_line_markers,
            text: Vec::new(),
            unseen_files: files.iter().map(order).collect::<Vec<_>>().into_iter().peekable(),
            open_files: Vec::new(),
            path: Path::new(""),
            line: 0,
            is_system: false,
        }
    }

    pub fn print(mut self, main: FileId, tokens: &[Token]) -> Vec<u8> {
        // The first marker names the translation unit.
        self.marker(self.sources.file(main).span(), "");
        let mut previous: Option<&Token> = None;
        for token in tokens {
            let follows_directive = previous.is_none_or(Token::is_end);
            match token.kind {
                TokenKind::End => self.go_to_file_of(token.span),
                TokenKind::EndOfLine => self.end_line(),
                TokenKind::Pragma => {
                    self.end_line();
                    self.go_to_line_of(token.span);
                }
                _ if follows_directive || token.flags.contains(TokenFlags::STARTS_LINE) => {
                    self.go_to_line_of(token.span);
                    self.indent(token);
                }
                _ if token.follows_space()
                    || previous.is_some_and(|left| self.would_merge(left, token)) =>
                {
                    self.text.push(b' ');
                }
                _ => {}
            }
            let written = self.spellings.written(token);
            self.text.extend_from_slice(written);
            if token.kind == TokenKind::Comment {
                self.line =
                    self.line.wrapping_add(memchr::memchr_iter(b'\n', written).count() as u32);
                if written.starts_with(b"//") {
                    self.end_line();
                }
            }
            previous = Some(token);
        }
        self.end_line();
        self.text
    }

    fn go_to_line_of(&mut self, span: Span) {
        let span = self.sources.user_span(span);
        self.go_to_file_of(span);
        let location = self.sources.location(span);
        let is_same_file = location.path.as_os_str() == self.path.as_os_str()
            && self.sources.is_system(span) == self.is_system;
        match location.line.checked_sub(self.line).filter(|_| is_same_file) {
            Some(0) => {}
            Some(gap @ ..=LONGEST_GAP) if self.has_markers => {
                self.text.extend((0..gap).map(|_| b'\n'));
                self.line = location.line;
            }
            _ => self.marker(span, ""),
        }
    }

    /// Enters and leaves every file that was entered or left before `span`.
    fn go_to_file_of(&mut self, span: Span) {
        let order = self.sources.reading_order(span);
        while let Some((_, id)) = self.unseen_files.next_if(|(start, _)| *start <= order) {
            let file = self.sources.file(id);
            if let Some(directive) = file.included_at() {
                self.return_to(self.sources.file_id(directive));
                self.marker(directive, "");
                self.marker(file.span(), " 1");
            } else {
                self.open_files.first().copied().inspect(|&root| self.return_to(root));
                self.open_files.clear();
                self.marker(file.span(), "");
            }
            self.open_files.push(id);
        }
        self.return_to(self.sources.file_id(span));
    }

    fn return_to(&mut self, file: FileId) {
        while let Some(left) = self.open_files.pop_if(|open| *open > file) {
            self.sources
                .file(left)
                .included_at()
                .inspect(|&directive| self.marker(directive, " 2"));
        }
    }

    /// Starts a line that stands for the one on which `span` starts.
    fn marker(&mut self, span: Span, flag: &str) {
        self.end_line();
        let location = self.sources.location(span);
        (self.path, self.line) = (location.path, location.line);
        self.is_system = self.sources.is_system(span);
        if self.has_markers {
            self.text.extend(format!("# {} ", self.line).bytes());
            self.text.extend(literal::escape(self.path.as_os_str().as_bytes()));
            self.text.extend(flag.bytes());
            self.text.extend(if self.is_system { " 3\n" } else { "\n" }.bytes());
        }
    }

    fn is_at_line_start(&self) -> bool {
        self.text.last().is_none_or(|&last| last == b'\n')
    }

    fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    /// Keeps the token's column, so that messages about the text point to the right place.
    fn indent(&mut self, token: &Token) {
        const WIDEST: u32 = 256;
        let width = match self.is_at_line_start() {
            true => (self.sources.user_location(token.span).column - 1).min(WIDEST),
            false => 1,
        };
        self.text.extend((0..width).map(|_| b' '));
    }

    /// Whether two tokens would read as something else without a space between them.
    fn would_merge(&self, left: &Token, right: &Token) -> bool {
        if left.span.after() == (Span { end: right.span.start, ..right.span })
            && !left.span.is_from_macro()
        {
            return false;
        }
        let (left, right) = (self.spellings.written(left), self.spellings.written(right));
        let joined = [left, right].concat();
        matches!(joined[..], [b'/', b'/' | b'*', ..] | [b'.', b'.', ..])
            || self.rules.scan(&joined).1 > left.len()
    }
}
