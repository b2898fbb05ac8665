//! Files, spans and macro origins.
//!
//! A [`Span`] says where text is *spelled*. For a token from a macro's body that is inside the
//! `#define`, and its [`Origin`] leads through each macro use to the line that the user wrote. A
//! token from a macro's argument keeps the span that it had as an argument.

mod expansion;
mod file;
mod span;

use std::{iter, path::Path, sync::Arc};

use smallvec::SmallVec;

pub use expansion::Expansion;
pub use file::{Error, File, LineMark, Location, Text};
pub use span::{Origin, Span};

/// One reading of a file: a header that is included twice has two. Later readings are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// Sorts places in the order in which the compiler reads them, across `#include`s.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ReadingOrder(SmallVec<[u32; 4]>);

/// All the text of one compilation.
#[derive(Debug, Default)]
pub struct SourceMap {
    /// In the order of their offsets.
    files: Vec<File>,
    expansions: Vec<expansion::Entry>,
}

impl SourceMap {
    /// Adds a file that no other includes.
    pub fn add(&mut self, path: &Path, text: Text) -> Result<FileId, Error> {
        self.add_included(path.into(), text, None, false)
    }

    pub fn add_included(
        &mut self,
        path: Arc<Path>,
        text: Text,
        included_at: Option<Span>,
        is_system: bool,
    ) -> Result<FileId, Error> {
        // The gap of one gives the end of each file an offset of its own.
        let start = self.files.last().map_or(0, |last| last.span().end + 1);
        if start as usize + text.len() >= u32::MAX as usize {
            return Err(Error::TooLarge);
        }
        self.files.push(File::new(path, text, start, included_at, is_system));
        Ok(FileId(self.files.len() as u32 - 1))
    }

    /// Applies a `#line` directive or a line marker. A file's marks must come in order.
    pub fn mark_line(&mut self, file: FileId, mark: LineMark) {
        self.files[file.0 as usize].mark_line(mark);
    }

    /// Each time that a file was read, in order.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    /// The file in which `span` is spelled.
    pub fn file_id(&self, span: Span) -> FileId {
        let following = self.files.partition_point(|file| file.span().start <= span.start);
        FileId(following.saturating_sub(1) as u32)
    }

    pub fn file_of(&self, span: Span) -> &File {
        self.file(self.file_id(span))
    }

    /// The bytes that `span` covers.
    pub fn text(&self, span: Span) -> &[u8] {
        let file = self.file_of(span);
        &file.text()[file.range(span)]
    }

    /// Where `span` starts as it is spelled, after `#line`.
    pub fn location(&self, span: Span) -> Location<'_> {
        self.file_of(span).location(span.start)
    }

    /// Where the user wrote `span`, or the outermost macro use that produced it.
    pub fn user_location(&self, span: Span) -> Location<'_> {
        self.location(self.user_span(span))
    }

    /// The `#include`s that lead to where `span` is spelled, innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        let includer = |span: &Span| self.file_of(*span).included_at();
        iter::successors(includer(&span), includer)
    }

    /// Whether `span` is spelled in a system header, which takes in the bodies of its macros.
    pub fn is_system(&self, span: Span) -> bool {
        self.file_of(span).is_system_at(span.start)
    }

    /// Whether the line behind `span` is in a system header, whoever defined the macros on it.
    pub fn is_used_in_system_header(&self, span: Span) -> bool {
        self.is_system(self.user_span(span))
    }

    pub fn reading_order(&self, span: Span) -> ReadingOrder {
        let span = self.user_span(span);
        let chain = iter::once(span).chain(self.include_chain(span));
        let mut offsets: SmallVec<_> = chain.map(|span| span.start).collect();
        offsets.reverse();
        ReadingOrder(offsets)
    }

    /// The smallest span that covers both: in the innermost macro body that they share, or else
    /// on the user's lines. It is `first` alone if an `#include` lies between them.
    #[inline]
    pub fn join(&self, first: Span, last: Span) -> Span {
        let (first, last) = self.lift_to_common_origin(first, last);
        let (start, end) = (first.start.min(last.start), first.end.max(last.end));
        if first.origin == Origin::NONE && end > self.file_of(Span::new(start, start)).span().end {
            return first;
        }
        Span { start, end, origin: first.origin }
    }
}
