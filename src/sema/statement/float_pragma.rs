//! The pragmas about floating point. Each lasts to the end of its block, or of the file.

use crate::{
    dialect::{Contraction, Direction, Environment, Exceptions, FloatPragmas, Rounding},
    sema::Sema,
    source::Span,
    tree::StmtKind,
};

#[derive(Clone, Default)]
pub struct FloatState {
    pub(super) current: FloatPragmas,
    /// By `#pragma float_control(push)`.
    pushed: Vec<FloatPragmas>,
}

impl Sema<'_, '_> {
    pub(in crate::sema) fn float_environment(&self) -> Environment {
        self.pragmas.float.current.environment(self.options.dialect.environment)
    }

    /// Each of these changes results, so one that is not understood is an error.
    pub(in crate::sema) fn float_pragma(&mut self, words: &[&str], span: Span) {
        let state = &mut self.pragmas.float;
        let (applied, usage) = match *words {
            ["STDC", name, ref rest @ ..] => standard(&mut state.current, name, rest),
            // Unlike `float_control(precise, on)`, this leaves contraction to the flags.
            ["mcc", "precise"] => {
                state.current.is_precise = Some(true);
                (Some(()), "")
            }
            ["float_control", ref rest @ ..] => (
                state.control(rest),
                "write '(precise, on)' or '(except, on)', also with 'off' and a last 'push'; \
                 or '(push)', and later '(pop)'",
            ),
            _ => (
                words[2..]
                    .chunks(4)
                    .try_for_each(|option| clang_option(&mut state.current, option)),
                "the options are 'contract(on|off|fast)', 'reassociate(on|off)', 'reciprocal(on|off)', \
                 'exceptions(ignore|maytrap|strict)' and 'eval_method(source)'",
            ),
        };
        if applied.is_none() {
            let name = words.iter().take_while(|&&word| word != "(").take(2);
            let name = name.copied().collect::<Vec<_>>().join(" ");
            self.error(span, format!("cannot apply this '#pragma {name}'")).help(usage);
        } else if self.frame.result.is_some() {
            self.emit_float_pragmas(span);
        }
    }

    pub(super) fn emit_float_pragmas(&mut self, span: Span) {
        self.emit(StmtKind::FloatPragmas(self.pragmas.float.current), span);
    }
}

impl FloatState {
    fn control(&mut self, words: &[&str]) -> Option<()> {
        match *words {
            ["(", "push", ")"] => self.pushed.push(self.current),
            ["(", "pop", ")"] => self.current = self.pushed.pop()?,
            ["(", what, ")"] => self.set(what, true)?,
            ["(", what, ",", "push", ")"] => {
                self.control(&["(", what, ",", "on", ",", "push", ")"])?
            }
            ["(", what, ",", value, ")"] => self.set(what, switch(value)?)?,
            ["(", what, ",", value, ",", "push", ")"] => {
                self.pushed.push(self.current);
                self.set(what, switch(value)?)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn set(&mut self, what: &str, is_on: bool) -> Option<()> {
        let pragmas = &mut self.current;
        match what {
            "precise" => {
                pragmas.is_precise = Some(is_on);
                pragmas.contraction = Some(if is_on { Contraction::On } else { Contraction::Fast });
                (pragmas.reassociates, pragmas.uses_reciprocals) = (None, None);
            }
            "except" => {
                pragmas.exceptions =
                    Some(if is_on { Exceptions::Strict } else { Exceptions::Ignore })
            }
            _ => return None,
        }
        Some(())
    }
}

fn switch(word: &str) -> Option<bool> {
    match word {
        "on" | "ON" => Some(true),
        "off" | "OFF" => Some(false),
        _ => None,
    }
}

/// Also gives what the pragma takes.
fn standard(pragmas: &mut FloatPragmas, name: &str, words: &[&str]) -> (Option<()>, &'static str) {
    let word = if let [only] = words { only } else { "" };
    if name == "FENV_ROUND" {
        let applied = rounding(word).map(|rounding| pragmas.rounding = rounding);
        return (
            applied,
            "write FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO or FE_DYNAMIC",
        );
    }
    let setting = if word == "DEFAULT" { Some(None) } else { switch(word).map(Some) };
    let applied = setting.map(|setting| match name {
        "FENV_ACCESS" => pragmas.accesses_environment = setting,
        _ => {
            pragmas.contraction =
                setting.map(|is_on| if is_on { Contraction::On } else { Contraction::Off })
        }
    });
    (applied, "write ON, OFF or DEFAULT")
}

fn rounding(word: &str) -> Option<Option<Rounding>> {
    let direction = match word {
        "FE_DYNAMIC" => return Some(None),
        "FE_TONEAREST" => Direction::Nearest,
        "FE_UPWARD" => Direction::Upward,
        "FE_DOWNWARD" => Direction::Downward,
        "FE_TOWARDZERO" => Direction::TowardZero,
        _ => return None,
    };
    Some(Some(Rounding::Fixed(direction)))
}

fn clang_option(pragmas: &mut FloatPragmas, option: &[&str]) -> Option<()> {
    let [name, "(", value, ")"] = *option else { return None };
    match (name, value) {
        ("contract", "fast") => pragmas.contraction = Some(Contraction::Fast),
        ("contract", "on") => pragmas.contraction = Some(Contraction::On),
        ("contract", "off") => pragmas.contraction = Some(Contraction::Off),
        ("reassociate", _) => pragmas.reassociates = Some(switch(value)?),
        ("reciprocal", _) => pragmas.uses_reciprocals = Some(switch(value)?),
        ("exceptions", _) => pragmas.exceptions = Some(value.parse().ok()?),
        ("eval_method", "source") => {}
        _ => return None,
    }
    Some(())
}
