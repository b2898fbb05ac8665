//! A diagnostic as the user gets it: located, judged, and ready to print.

use std::{
    fmt,
    io::{self, Write},
    iter,
    path::PathBuf,
};

use codespan_reporting::{
    diagnostic::{self as codespan, Label, LabelStyle},
    term::{
        self,
        termcolor::{Buffer, Color, ColorSpec, WriteColor},
    },
};

use super::{
    Diagnostic,
    excerpt::{Excerpts, printable},
};
use crate::{
    source::{Location, SourceMap, Span},
    support::Symbol,
};

/// How many links of a macro chain or an include chain are shown at each of its ends.
const CHAIN_ENDS: usize = 3;
/// How many bytes of one sentence are shown. Only one that quotes absurd input is longer.
const LONGEST_TEXT: usize = 2000;

/// How serious a [`Message`] is, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// More about another message.
    Note,
    /// A report of what an optimization did.
    Remark,
    /// Suspect code, which still compiles.
    Warning,
    /// The compilation fails.
    Error,
    /// The compilation fails, and the rest of the input was not read.
    Fatal,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The file, as `#line` names it.
    pub path: PathBuf,
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
}

/// An error, a warning or a remark. It displays as `mcc` prints it, snippet included.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Message {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong.
    pub text: String,
    /// Where the user wrote it. Absent when no source text is to blame.
    pub position: Option<Position>,
    /// The flag that controls it, such as `-Wunused-variable`.
    pub flag: Option<String>,
    /// How to fix it.
    pub help: Vec<String>,
    context: Box<Context>,
}

/// What a message holds besides its public fields. Most of it is printed below its first line.
#[derive(Clone, Debug, Default)]
struct Context {
    excerpts: Excerpts,
    labels: Vec<Label<usize>>,
    notes: Vec<Message>,
    missing_features: Vec<Symbol>,
}

impl Message {
    pub(crate) fn new(severity: Severity, text: impl Into<String>) -> Self {
        let (position, flag, help, context) = Default::default();
        Self { severity, text: text.into(), position, flag, help, context }
    }

    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self::new(Severity::Error, text)
    }

    pub(crate) fn with_help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    /// Shortens a text that may quote any amount of input.
    pub(crate) fn abridged(self) -> Self {
        Self { text: shortened(self.text), ..self }
    }

    /// Whether it makes the compilation fail.
    pub fn is_error(&self) -> bool {
        self.severity >= Severity::Error
    }

    pub(crate) fn missing_features(&self) -> Vec<&'static str> {
        self.context.missing_features.iter().map(|name| name.as_str()).collect()
    }

    pub(super) fn resolve(
        diagnostic: Diagnostic,
        severity: Severity,
        flag: Option<String>,
        sources: &SourceMap,
    ) -> Self {
        let help = diagnostic.help.into_iter().map(shortened).collect();
        let mut message = Self { flag, help, ..Self::new(severity, shortened(diagnostic.message)) };
        message.context.missing_features = diagnostic.missing_features;
        if let Some(span) = diagnostic.span {
            message.point_at(sources.user_span(span), sources);
            message.context.notes = macro_chain(span, sources);
            message.context.notes.extend(include_chain(sources.user_span(span), sources));
        }
        for (span, caption) in diagnostic.labels {
            message.caption(sources.user_span(span), &shortened(caption), sources);
        }
        message
    }

    fn point_at(&mut self, span: Span, sources: &SourceMap) {
        self.position = Some(sources.location(span).into());
        let (excerpt, range) = self.context.excerpts.place(span, sources);
        self.context.labels.push(Label::primary(excerpt, range));
    }

    fn caption(&mut self, span: Span, caption: &str, sources: &SourceMap) {
        let (excerpt, range) = self.context.excerpts.place(span, sources);
        let is_bare = |it: &&mut Label<_>| {
            it.file_id == excerpt && it.range == range && it.message.is_empty()
        };
        match self.context.labels.iter_mut().find(is_bare) {
            Some(label) => label.message = printable(caption),
            None => {
                let label = Label::new(LabelStyle::Secondary, excerpt, range);
                self.context.labels.push(label.with_message(printable(caption)));
            }
        }
    }

    /// The lines to print, with or without a terminal's colours.
    pub(crate) fn render(&self, has_colour: bool) -> Vec<u8> {
        let mut output = if has_colour { Buffer::ansi() } else { Buffer::no_color() };
        for message in iter::once(self).chain(&self.context.notes) {
            message.write_first_line(&mut output).expect("a buffer has room");
            message.write_snippet(&mut output).expect("labels lie within their excerpts");
        }
        output.into_inner()
    }

    fn write_first_line(&self, output: &mut Buffer) -> io::Result<()> {
        let (word, colour) = match self.severity {
            Severity::Note => ("note", Color::Cyan),
            Severity::Remark => ("remark", Color::Blue),
            Severity::Warning => ("warning", Color::Yellow),
            Severity::Error => ("error", Color::Red),
            Severity::Fatal => ("fatal error", Color::Red),
        };
        let mut bold = |colour, text: &str| {
            output.set_color(ColorSpec::new().set_bold(true).set_fg(colour))?;
            output.write_all(printable(text).as_bytes())
        };
        bold(None, &self.position.as_ref().map_or("mcc: ".to_owned(), |it| format!("{it}: ")))?;
        bold(Some(colour), &format!("{word}: "))?;
        bold(None, &self.text)?;
        output.reset()?;
        match &self.flag {
            Some(flag) => writeln!(output, " [{flag}]"),
            None => writeln!(output),
        }
    }

    fn write_snippet(&self, output: &mut Buffer) -> Result<(), codespan_reporting::files::Error> {
        let help = self.help.iter().map(|text| format!("help: {}", printable(text)));
        if self.context.labels.is_empty() {
            return Ok(help.into_iter().try_for_each(|line| writeln!(output, "  = {line}"))?);
        }
        let severity = match self.severity {
            Severity::Note | Severity::Remark => codespan::Severity::Note,
            Severity::Warning => codespan::Severity::Warning,
            Severity::Error | Severity::Fatal => codespan::Severity::Error,
        };
        let snippet = codespan::Diagnostic::new(severity)
            .with_labels(self.context.labels.clone())
            .with_notes(help.collect());
        let mut whole = if output.supports_color() { Buffer::ansi() } else { Buffer::no_color() };
        term::emit_to_write_style(
            &mut whole,
            &term::Config::default(),
            &self.context.excerpts,
            &snippet,
        )?;
        // codespan opens with a heading that editors cannot parse, and closes with a blank line.
        let lines = whole.as_slice().split_inclusive(|&byte| byte == b'\n').skip(1);
        Ok(lines.filter(|line| *line != b"\n").try_for_each(|line| output.write_all(line))?)
    }
}

/// A note for each macro between the user's line and `span`, outermost first.
fn macro_chain(span: Span, sources: &SourceMap) -> Vec<Message> {
    let expansions: Vec<_> = sources.expansions(span).collect();
    let in_bodies = iter::once(span).chain(expansions.iter().map(|expansion| expansion.call));
    let mut links: Vec<_> = in_bodies.zip(&expansions).collect();
    links.reverse();
    chain_ends(&links, "macros", |&(span, expansion)| {
        let text = shortened(format!("expanded from macro '{}'", expansion.name));
        let mut note = Message::new(Severity::Note, text);
        note.point_at(span, sources);
        note
    })
}

/// A note for each `#include` between `span` and the main file.
fn include_chain(span: Span, sources: &SourceMap) -> Vec<Message> {
    let links: Vec<Span> = sources.include_chain(span).collect();
    chain_ends(&links, "files", |&span| Message {
        position: Some(sources.location(span).into()),
        ..Message::new(Severity::Note, "included from here")
    })
}

fn chain_ends<T>(links: &[T], kind: &str, note: impl Fn(&T) -> Message) -> Vec<Message> {
    let skipped = links.len().saturating_sub(2 * CHAIN_ENDS);
    if skipped < 2 {
        return links.iter().map(note).collect();
    }
    let gap = Message::new(Severity::Note, format!("and through {skipped} more {kind}"));
    let (first, last) = (&links[..CHAIN_ENDS], &links[CHAIN_ENDS + skipped..]);
    first.iter().map(&note).chain([gap]).chain(last.iter().map(&note)).collect()
}

fn shortened(mut text: String) -> String {
    if text.len() > LONGEST_TEXT {
        let kept = LONGEST_TEXT / 8;
        let middle = text.floor_char_boundary(kept)..text.floor_char_boundary(text.len() - kept);
        text.replace_range(middle, "...");
    }
    text
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.render(false)).trim_end())
    }
}

impl std::error::Error for Message {}

impl Position {
    pub(crate) fn new(path: impl Into<PathBuf>, line: u32, column: u32) -> Self {
        Self { path: path.into(), line, column }
    }
}

impl From<Location<'_>> for Position {
    fn from(Location { path, line, column }: Location) -> Self {
        Self::new(path, line, column)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Location { path: &self.path, line: self.line, column: self.column }.fmt(f)
    }
}
