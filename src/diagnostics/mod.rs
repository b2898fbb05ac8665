//! Errors, warnings and remarks as data, and their rendering.

mod warning;

pub use warning::Warning;

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An error after which the stage stops.
    Fatal,
    Error,
    /// Flags, pragmas and system headers decide whether it is shown, and as what.
    Warning(Warning),
    /// An optimization remark, with the flag that asked for it.
    Remark(&'static str),
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub kind: Kind,
    pub message: String,
    /// Absent when no source text is to blame, as for a bad flag.
    pub span: Option<Span>,
    /// Further text to underline, each with a caption.
    pub labels: Vec<(Span, String)>,
    /// Lines below the snippet that say how to fix the problem.
    pub help: Vec<String>,
}

impl Diagnostic {
    pub fn new(kind: Kind, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (labels, help) = (Vec::new(), Vec::new());
        Self { kind, message: message.into(), span: span.into(), labels, help }
    }

    pub fn label(&mut self, span: Span, caption: impl Into<String>) -> &mut Self {
        self.labels.push((span, caption.into()));
        self
    }

    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help.push(text.into());
        self
    }
}

/// Collects what the stages report. Each method returns the new entry, to add labels and help to.
#[derive(Debug, Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    errors: usize,
    /// Zero for no limit.
    error_limit: usize,
}

impl Diagnostics {
    pub fn report(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(matches!(diagnostic.kind, Kind::Fatal | Kind::Error));
        self.reported.push_mut(diagnostic)
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Diagnostic::new(Kind::Error, span, message))
    }

    pub fn fatal(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Diagnostic::new(Kind::Fatal, span, message))
    }

    pub fn warn(
        &mut self,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.report(Diagnostic::new(Kind::Warning(warning), span, message))
    }

    /// The number of errors so far, without the warnings that flags turn into errors.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether more errors were reported than will be shown, so that a stage may stop.
    pub fn is_full(&self) -> bool {
        self.error_limit != 0 && self.errors > self.error_limit
    }
}
