//! Which warnings are shown, and which of them are errors.

use strum::IntoEnumIterator;

use super::{
    Diagnostic, Kind, Severity, Warning,
    names::{self, unknown_name},
    warning::Enablement,
};
use crate::{dialect::Standard, source::SourceMap, support::HashMap};

/// What a pragma makes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Ignored,
    Warning,
    Error,
}

/// What flags and pragmas have said of one warning.
#[derive(Clone, Copy, Debug, Default)]
struct Choice {
    is_enabled: Option<bool>,
    is_error: Option<bool>,
}

#[derive(Clone, Debug, Default)]
pub struct Policy {
    choices: HashMap<Warning, Choice>,
    /// `-w`.
    pub is_silent: bool,
    /// `-Werror`.
    all_are_errors: bool,
    /// What `-pedantic` measures against.
    pub standard: Option<Standard>,
    /// `-pedantic-errors`.
    pub refuses_extensions: bool,
    /// `-Wfatal-errors`.
    pub(super) stops_at_first_error: bool,
    /// `-Wsystem-headers`.
    covers_system_headers: bool,
}

impl Policy {
    /// Applies a flag, given without its `-W`. An error is a warning about the flag.
    pub fn apply_flag(&mut self, flag: &str) -> Result<(), (Warning, String)> {
        let (is_on, name) = flag.strip_prefix("no-").map_or((true, flag), |name| (false, name));
        match name {
            "error" => self.all_are_errors = is_on,
            "fatal-errors" => self.stops_at_first_error = is_on,
            "system-headers" => self.covers_system_headers = is_on,
            _ => {
                // GCC's old spelling of `-Werror=implicit-function-declaration` has a dash.
                let promoted = name.strip_prefix("error=").or_else(|| name.strip_prefix("error-"));
                let name = promoted.unwrap_or(name);
                let unknown = || (Warning::UnknownWarningOption, unknown_name(flag, name));
                let warnings = names::members(name).ok_or_else(unknown)?;
                if is_on && promoted.is_some() && names::is_unchecked(name) {
                    let text = format!("'-W{flag}' has no effect: mcc does not check '-W{name}'");
                    return Err((Warning::UncheckedWarningOption, text));
                }
                self.choose(warnings, |choice| match promoted {
                    Some(_) if !is_on => choice.is_error = Some(false),
                    Some(_) => *choice = Choice { is_enabled: Some(true), is_error: Some(true) },
                    None => choice.is_enabled = Some(is_on),
                });
            }
        }
        Ok(())
    }

    pub(super) fn set(&mut self, name: &str, level: Level) -> Result<(), String> {
        let warnings = names::members(name).ok_or_else(|| unknown_name(name, name))?;
        let (is_enabled, is_error) = (Some(level != Level::Ignored), Some(level == Level::Error));
        self.choose(warnings, |choice| *choice = Choice { is_enabled, is_error });
        Ok(())
    }

    fn choose(&mut self, warnings: Vec<Warning>, change: impl Fn(&mut Choice)) {
        warnings.into_iter().for_each(|warning| change(self.choices.entry(warning).or_default()));
    }

    pub fn is_enabled(&self, warning: Warning) -> bool {
        let by_default = || match warning.enablement() {
            Enablement::Error | Enablement::On => true,
            Enablement::Pedantic => self.refuses_extensions,
            Enablement::Off => false,
        };
        self.choices.get(&warning).and_then(|choice| choice.is_enabled).unwrap_or_else(by_default)
    }

    pub(super) fn is_pedantic(&self) -> bool {
        // `-Wall` has `-Wcomment`, which needs no search.
        let needs_search =
            |it: Warning| it.enablement() == Enablement::Pedantic && it != Warning::Comment;
        Warning::iter().any(|it| needs_search(it) && self.is_enabled(it))
    }

    /// How severe `diagnostic` is and which flags made it so, unless it is to be dropped.
    pub(super) fn judge(
        &self,
        diagnostic: &Diagnostic,
        sources: &SourceMap,
    ) -> Option<(Severity, Option<String>)> {
        let warning = match diagnostic.kind {
            Kind::Fatal => return Some((Severity::Fatal, None)),
            Kind::Error => return Some((Severity::Error, None)),
            Kind::Warning(warning) => warning,
        };
        let is_in_system_code = diagnostic.span.is_some_and(|span| match warning {
            // These are meant for the header's user, so they show even from a system header.
            Warning::UserWarnings | Warning::PragmaMessages => false,
            // These are matters of style, which a header's macro is free to differ on.
            Warning::UnusedValue | Warning::UnusedVariable | Warning::Parentheses => {
                sources.is_system(span) || sources.is_used_in_system_header(span)
            }
            _ if warning.enablement() == Enablement::Pedantic => {
                sources.is_system(span) || sources.is_used_in_system_header(span)
            }
            _ => sources.is_used_in_system_header(span),
        });
        let choice = self.choices.get(&warning).copied().unwrap_or_default();
        let is_violation = warning.enablement() == Enablement::Error;
        if !self.is_enabled(warning) || is_in_system_code && !self.covers_system_headers {
            return None;
        }
        let is_promoted = self.all_are_errors && !warning.is_advice()
            || self.refuses_extensions && warning.is_extension();
        let is_error = choice.is_error.unwrap_or(is_violation || is_promoted);
        let name = warning.name();
        match is_error {
            true if is_violation => Some((Severity::Error, Some(format!("-W{name}")))),
            _ if self.is_silent => None,
            true => Some((Severity::Error, Some(format!("-Werror,-W{name}")))),
            false => Some((Severity::Warning, Some(format!("-W{name}")))),
        }
    }
}
