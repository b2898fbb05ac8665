//! One source file: its bytes, its lines, and what `#line` says of them.

use std::{
    fmt, iter,
    ops::{Deref, Range},
    path::Path,
    sync::{Arc, OnceLock},
};

use encoding_rs::{Encoding, UTF_8};

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The name of the encoding that the byte-order mark announces.
    Encoding(&'static str),
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Encoding(name) => write!(f, "the file is encoded as {name}; save it as UTF-8"),
            Self::TooLarge => write!(f, "the sources exceed the limit of 4 GiB"),
        }
    }
}

impl std::error::Error for Error {}

/// A file's bytes, without a byte-order mark. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Text(Arc<[u8]>);

impl Text {
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        match Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)) {
            (encoding, mark) if encoding == UTF_8 => Ok(Self::verbatim(&bytes[mark..])),
            (encoding, _) => Err(Error::Encoding(encoding.name())),
        }
    }

    /// For text that mcc made itself, which has no byte-order mark.
    pub fn verbatim(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// A place as messages, `__LINE__` and debug information name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'s> {
    pub path: &'s Path,
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

/// Renames and renumbers a file from the line that holds `offset` on.
#[derive(Clone, Debug)]
pub struct LineMark {
    pub offset: u32,
    pub path: Arc<Path>,
    pub line: u32,
    pub is_system: bool,
}

#[derive(Debug)]
pub struct File {
    path: Arc<Path>,
    text: Text,
    start: u32,
    included_at: Option<Span>,
    is_system: bool,
    marks: Vec<LineMark>,
    /// Found on first use, since most files never need them.
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    pub(super) fn new(
        path: Arc<Path>,
        text: Text,
        start: u32,
        included_at: Option<Span>,
        is_system: bool,
    ) -> Self {
        let (marks, line_starts) = Default::default();
        Self { path, text, start, included_at, is_system, marks, line_starts }
    }

    /// The path by which the file was opened, whatever `#line` says.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The whole file.
    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len() as u32)
    }

    pub fn included_at(&self) -> Option<Span> {
        self.included_at
    }

    /// The part of [`Self::text`] that `span` covers.
    pub fn range(&self, span: Span) -> Range<usize> {
        let clamp = |offset: u32| (offset.saturating_sub(self.start) as usize).min(self.text.len());
        clamp(span.start)..clamp(span.end.max(span.start))
    }

    /// The line, from 0 and whatever `#line` says, that holds a position in [`Self::text`].
    pub fn line_index(&self, position: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= position) - 1
    }

    /// The part of [`Self::text`] that a line covers, with its ending.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let start =
            |index| self.line_starts().get(index).map_or(self.text.len(), |&at| at as usize);
        start(index)..start(index + 1)
    }

    pub(super) fn mark_line(&mut self, mark: LineMark) {
        if self.marks.last().is_none_or(|last| last.offset <= mark.offset) {
            self.marks.push(mark);
        }
    }

    pub(super) fn is_system_at(&self, offset: u32) -> bool {
        self.mark_at(offset).map_or(self.is_system, |mark| mark.is_system)
    }

    pub(super) fn location(&self, offset: u32) -> Location<'_> {
        let position = (offset - self.start) as usize;
        let index = self.line_index(position);
        let column = (position - self.line_range(index).start + 1) as u32;
        let Some(mark) = self.mark_at(offset) else {
            return Location { path: &self.path, line: index as u32 + 1, column };
        };
        let lines_since = index - self.line_index((mark.offset - self.start) as usize);
        Location { path: &mark.path, line: mark.line.wrapping_add(lines_since as u32), column }
    }

    fn mark_at(&self, offset: u32) -> Option<&LineMark> {
        self.marks[..self.marks.partition_point(|mark| mark.offset <= offset)].last()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr2_iter(b'\n', b'\r', &self.text)
                .filter(|&at| !self.text[at..].starts_with(b"\r\n"));
            iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}
