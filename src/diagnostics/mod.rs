//! Errors, warnings and remarks as data, and their rendering.
//!
//! A stage reports every [`Diagnostic`] that it finds. Only afterwards do flags, pragmas and
//! system headers decide which of them become a [`Message`] for the user.

mod excerpt;
mod message;
mod names;
mod policy;
mod warning;

use std::collections::BTreeMap;

pub use excerpt::printable;
pub use message::{Message, Position, Severity};
pub use names::is_warning_name;
pub use policy::{Level, Policy};
pub use warning::Warning;

use self::warning::Enablement;
use crate::{
    dialect::Standard,
    source::{ReadingOrder, SourceMap, Span},
    support::HashSet,
    support::Symbol,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An error after which the stage stops.
    Fatal,
    Error,
    /// Flags, pragmas and system headers decide whether it is shown, and as what.
    Warning(Warning),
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
    /// The target features whose absence is all that is wrong.
    pub missing_features: Vec<Symbol>,
}

impl Diagnostic {
    pub fn new(kind: Kind, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (labels, help, missing_features) = Default::default();
        Self { kind, message: message.into(), span: span.into(), labels, help, missing_features }
    }

    pub fn is_error(&self) -> bool {
        matches!(self.kind, Kind::Fatal | Kind::Error)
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

/// A `#pragma clang diagnostic` or `#pragma GCC diagnostic`.
#[derive(Clone, Copy, Debug)]
pub enum Pragma<'a> {
    Push,
    Pop,
    /// Names a warning or a group, without its `-W`.
    Set(Level, &'a str),
}

/// The policy that a pragma brings in.
#[derive(Debug)]
struct Change {
    span: Span,
    is_pop: bool,
    policy: Policy,
}

impl Change {
    /// A macro that pushes and pops around its arguments covers them: its pop waits for its end.
    fn start(&self, sources: &SourceMap) -> ReadingOrder {
        let span = sources.user_span(self.span);
        sources.reading_order(if self.is_pop { span.after() } else { span })
    }
}

/// Collects what the stages report. Each method returns the new entry, to add labels and help to.
#[derive(Debug, Default)]
pub struct Diagnostics {
    reported: Vec<Diagnostic>,
    errors: usize,
    /// Zero for no limit.
    error_limit: usize,
    /// What the flags say.
    initial: Policy,
    /// In reading order.
    changes: Vec<Change>,
    pushed: Vec<Policy>,
    is_pedantic: bool,
    /// Where each stretch of text under `__extension__` starts and ends. None overlap.
    excused: BTreeMap<u32, u32>,
}

impl Diagnostics {
    pub fn new(policy: Policy, error_limit: usize) -> Self {
        let error_limit = if policy.stops_at_first_error { 1 } else { error_limit };
        Self { is_pedantic: policy.is_pedantic(), initial: policy, error_limit, ..Self::default() }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(diagnostic.is_error());
        self.reported.push_mut(diagnostic)
    }

    /// How many have been reported.
    pub fn count(&self) -> usize {
        self.reported.len()
    }

    /// Takes back all that was reported after the first `count`.
    pub fn take_since(&mut self, count: usize) -> Vec<Diagnostic> {
        let taken = self.reported.split_off(count);
        self.errors -= taken.iter().filter(|it| it.is_error()).count();
        taken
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

    /// Whether any flag or pragma asks to be told of what ISO C lacks.
    pub fn is_pedantic(&self) -> bool {
        self.is_pedantic
    }

    /// Whether `standard` is later than the chosen one.
    pub fn lacks(&self, standard: Standard) -> bool {
        self.initial.standard.is_some_and(|chosen| chosen < standard)
    }

    /// Notes the use of something that mcc accepts and the chosen standard lacks.
    pub fn extension(&mut self, warning: Warning, span: Span, message: &str) {
        if self.is_pedantic {
            self.warn(warning, span, message);
        }
    }

    /// Notes the use of `what`, which came with `standard`.
    pub fn later_feature(&mut self, standard: Standard, span: Span, what: &str) {
        let warning = match standard {
            Standard::C89 | Standard::C99 => Warning::C99Extensions,
            Standard::C11 | Standard::C17 => Warning::C11Extensions,
            Standard::C23 => Warning::C23Extensions,
        };
        if self.is_pedantic && self.lacks(standard) {
            self.warn(warning, span, format!("{what} needs {standard:?}"));
        }
    }

    /// Keeps quiet about extensions in `span`. Outer spans come before those inside them.
    pub fn excuse_extensions(&mut self, span: Span, sources: &SourceMap) {
        if !self.is_excused(span, sources) {
            let Span { start, end, .. } = sources.user_span(span);
            self.excused.insert(start, end);
        }
    }

    fn is_excused(&self, span: Span, sources: &SourceMap) -> bool {
        let start = sources.user_span(span).start;
        self.excused.range(..=start).next_back().is_some_and(|(_, &end)| start < end)
    }

    /// Whether `warning` is shown anywhere, by the flags or after a pragma.
    pub fn may_show(&self, warning: Warning) -> bool {
        let mut policies = self.changes.iter().map(|change| &change.policy).chain([&self.initial]);
        policies.any(|policy| !policy.is_silent && policy.is_enabled(warning))
    }

    /// The number of errors so far, without the warnings that flags turn into errors.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether more errors were reported than will be shown, so that a stage may stop.
    pub fn is_full(&self) -> bool {
        self.error_limit != 0 && self.errors > self.error_limit
    }

    /// Applies a pragma to all that follows `span`. An error is the text of a warning about it.
    pub fn pragma(&mut self, span: Span, pragma: Pragma) -> Result<(), String> {
        let mut policy = self.changes.last().map_or(&self.initial, |last| &last.policy).clone();
        match pragma {
            Pragma::Push => self.pushed.push(policy),
            Pragma::Pop => {
                let policy = self.pushed.pop().ok_or("this 'pop' has no matching 'push'")?;
                self.changes.push(Change { span, is_pop: true, policy });
            }
            Pragma::Set(level, name) => {
                policy.set(name, level)?;
                self.is_pedantic |= policy.is_pedantic();
                self.changes.push(Change { span, is_pop: false, policy });
            }
        }
        Ok(())
    }

    /// Takes what was reported so far and returns what the user is to see, in reading order.
    pub fn take_messages(&mut self, sources: &SourceMap) -> Vec<Message> {
        let mut reported = std::mem::take(&mut self.reported);
        if reported.is_empty() {
            return Vec::new();
        }
        reported.retain(|diagnostic| match (diagnostic.kind, diagnostic.span) {
            (Kind::Warning(warning), Some(span)) => {
                warning.enablement() != Enablement::Pedantic || !self.is_excused(span, sources)
            }
            _ => true,
        });
        // A generic function is checked once for each list of types.
        let mut said = HashSet::default();
        reported.retain(|it| it.span.is_none_or(|span| said.insert((span, it.message.clone()))));
        let order = |diagnostic: &Diagnostic| diagnostic.span.map(|it| sources.reading_order(it));
        reported.sort_by_cached_key(order);

        let mut changes = self.changes.iter().peekable();
        let mut policy = &self.initial;
        let mut messages = Vec::new();
        let mut errors = 0;
        for diagnostic in reported {
            let here = order(&diagnostic);
            while let Some(change) = changes.next_if(|change| Some(change.start(sources)) <= here) {
                policy = &change.policy;
            }
            let Some((severity, flag)) = policy.judge(&diagnostic, sources) else { continue };
            errors += usize::from(severity >= Severity::Error);
            if self.error_limit != 0 && errors > self.error_limit {
                let mut stop = Message::new(Severity::Fatal, "too many errors, stopping now");
                stop.flag = Some("-ferror-limit=".to_owned());
                messages.push(stop);
                break;
            }
            messages.push(Message::resolve(diagnostic, severity, flag, sources));
        }
        messages
    }
}
