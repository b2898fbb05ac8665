//! The piece of a source line that a message shows.
//!
//! An excerpt is short and printable, whatever the line is, and outlives the source map.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use super::Position;
use crate::source::{FileId, SourceMap, Span};

/// How many bytes of a line are shown, and how many of those may precede the span.
const WIDTH: usize = 240;
const LEAD: usize = 60;
const ELLIPSIS: &str = "...";

#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Where the first span that was placed in it starts.
    position: Position,
    text: String,
    file: FileId,
    /// The part of the file that `text` shows.
    window: Range<usize>,
    /// Where the window starts in `text`.
    margin: usize,
}

/// Excerpts as codespan wants them: each is a file of one line.
#[derive(Clone, Debug, Default)]
pub struct Excerpts(Vec<Excerpt>);

impl Excerpts {
    /// The excerpt that shows the first line of `span`, and the part of it to underline.
    pub fn place(&mut self, span: Span, sources: &SourceMap) -> (usize, Range<usize>) {
        let (file, bytes) = (sources.file_id(span), sources.file_of(span).text());
        let range = sources.file_of(span).range(span);
        let shows = |it: &Excerpt| {
            it.file == file && (it.window.start..=it.window.end).contains(&range.start)
        };
        let index = self.0.iter().position(shows).unwrap_or_else(|| {
            self.0.push(Excerpt::new(span, sources));
            self.0.len() - 1
        });
        let Excerpt { text, window, margin, .. } = &self.0[index];
        let offset = |position: usize| {
            let before = &bytes[window.start..position.clamp(window.start, window.end)];
            text.floor_char_boundary(margin + printable(&String::from_utf8_lossy(before)).len())
        };
        (index, offset(range.start)..offset(range.end))
    }

    fn get(&self, index: usize) -> Result<&Excerpt, Error> {
        self.0.get(index).ok_or(Error::FileMissing)
    }
}

impl Excerpt {
    fn new(span: Span, sources: &SourceMap) -> Self {
        let file = sources.file_of(span);
        let (bytes, start) = (file.text(), file.range(span).start);
        let mut line = file.line_range(file.line_index(start));
        while line.end > line.start && matches!(bytes[line.end - 1], b'\n' | b'\r') {
            line.end -= 1;
        }
        let skipped =
            if line.len() > WIDTH { (start - line.start).saturating_sub(LEAD) } else { 0 };
        let window = line.start + skipped..line.end.min(line.start + skipped + WIDTH);
        let before = if window.start > line.start { ELLIPSIS } else { "" };
        let after = if window.end < line.end { ELLIPSIS } else { "" };
        let shown = printable(&String::from_utf8_lossy(&bytes[window.clone()]));
        Self {
            position: sources.location(span).into(),
            text: format!("{before}{shown}{after}"),
            file: sources.file_id(span),
            window,
            margin: before.len(),
        }
    }
}

/// Replaces the characters that would command a terminal instead of appearing on it.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\t' && it != '\n', "\u{fffd}")
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = String;
    type Source = &'a str;

    fn name(&'a self, index: usize) -> Result<String, Error> {
        Ok(printable(&self.get(index)?.position.path.to_string_lossy()))
    }

    fn source(&'a self, index: usize) -> Result<&'a str, Error> {
        Ok(&self.get(index)?.text)
    }

    fn line_index(&'a self, _: usize, _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_number(&'a self, index: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(index)?.position.line as usize)
    }

    fn column_number(&'a self, index: usize, _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(index)?.position.column as usize)
    }

    fn line_range(&'a self, index: usize, _: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.get(index)?.text.len())
    }
}
