//! The form of a row in the table of flags: how it matches words, and how `--help` shows it.
//!
//! A row's spellings are separated by `, `. Each has one of these forms:
//!
//! | Spelling | Matches |
//! |---|---|
//! | `-c` | exactly that |
//! | `-f[no-]common` | `-fcommon` and `-fno-common` |
//! | `-std=<name>` | a value joined to the name |
//! | `-o <file>` | a value in the next word, or joined: `-ofile`, `--target=triple` |
//! | `--list-builtins [<pattern>]` | the same, or no value |
//!
//! A row has an effect, is ignored or is refused. `tests/flags/effects.rs` holds each to that.

use std::{
    ffi::{OsStr, OsString},
    fmt::Write,
    iter::Peekable,
    os::unix::ffi::OsStrExt,
};

use super::{
    Options,
    table::{SECTIONS, TESTS},
};
use crate::{driver::input::Input, support::nearest};

/// The outcome of reading a flag's value. An error says what is wrong with it.
pub type Checked = Result<(), String>;

#[derive(Clone, Copy)]
pub enum Effect {
    Set(fn(&mut Options)),
    /// Gets `false` for the spelling with `no-`.
    Toggle(fn(&mut Options, bool)),
    Text(fn(&mut Options, &str) -> Checked),
    /// For a value that need not be Unicode.
    Path(fn(&mut Options, &OsStr)),
    /// Goes to the linker's driver as it is.
    Link,
    /// Asks for what mcc does anyway, or for what it may rightly leave undone.
    Ignore,
    Refuse,
}

/// Spellings, help and effect.
pub struct Flag(pub &'static str, pub &'static str, pub Effect);

pub struct Section {
    pub title: &'static str,
    pub flags: &'static [Flag],
}

/// How a word fits one spelling.
struct Match<'w> {
    /// The length of the name. Of several matches, the longest name wins.
    length: usize,
    is_on: bool,
    value: Value<'w>,
}

#[derive(Clone, Copy)]
enum Value<'w> {
    None,
    Joined(&'w OsStr),
    Next,
    NextUnlessFlag,
}

fn flags() -> impl Iterator<Item = &'static Flag> {
    SECTIONS.iter().flat_map(|section| section.flags)
}

fn fit<'w>(spelling: &str, word: &'w [u8]) -> Option<Match<'w>> {
    let end = spelling.bytes().position(|byte| b" <[".contains(&byte)).unwrap_or(spelling.len());
    let (name, form) = spelling.split_at(end);
    let rest = word.strip_prefix(name.as_bytes())?;
    if let Some(tail) = form.strip_prefix("[no-]") {
        let negated = rest.strip_prefix(b"no-");
        let found = Match { length: word.len(), is_on: negated.is_none(), value: Value::None };
        return (negated.unwrap_or(rest) == tail.as_bytes()).then_some(found);
    }
    let value = match (form.bytes().next(), rest) {
        (None, []) => Value::None,
        (None, _) => return None,
        (Some(b' '), []) if form.ends_with(']') => Value::NextUnlessFlag,
        (Some(b' '), []) => Value::Next,
        (Some(b' '), _) if name.starts_with("--") => {
            Value::Joined(OsStr::from_bytes(rest.strip_prefix(b"=")?))
        }
        _ => Value::Joined(OsStr::from_bytes(rest)),
    };
    Some(Match { length: name.len(), is_on: true, value })
}

pub fn apply_all(options: &mut Options, words: Vec<OsString>) -> Checked {
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        if is_flag(&word) {
            apply(options, &word, &mut words)?;
        } else {
            options.add_file(&word)?;
        }
    }
    Ok(())
}

fn is_flag(word: &OsStr) -> bool {
    word.len() > 1 && word.as_bytes().starts_with(b"-")
}

fn apply(
    options: &mut Options,
    word: &OsStr,
    following: &mut Peekable<impl Iterator<Item = OsString>>,
) -> Checked {
    let name = word.to_string_lossy();
    let matches = flags().flat_map(|&Flag(spellings, _, effect)| {
        spellings.split(", ").filter_map(move |it| Some((fit(it, word.as_bytes())?, effect)))
    });
    let (found, effect) = matches.max_by_key(|(it, _)| it.length).ok_or_else(|| unknown(&name))?;
    let next = match found.value {
        Value::Next => Some(following.next().ok_or_else(|| format!("'{name}' needs a value"))?),
        Value::NextUnlessFlag => following.next_if(|next| !is_flag(next)),
        Value::None | Value::Joined(_) => None,
    };
    let value = match found.value {
        Value::Joined(value) => value,
        _ => next.as_deref().unwrap_or_default(),
    };
    match effect {
        Effect::Set(set) => set(options),
        Effect::Toggle(toggle) => toggle(options, found.is_on),
        Effect::Path(take) => take(options, value),
        Effect::Text(take) => take(options, &value.to_string_lossy()).map_err(|reason| {
            let next = next.as_ref().map(|next| format!(" {}", next.display()));
            format!("cannot use '{name}{}': {reason}", next.unwrap_or_default())
        })?,
        Effect::Link => {
            options.inputs.extend([word.to_owned()].into_iter().chain(next).map(Input::LinkerFlag));
        }
        Effect::Ignore => {}
        Effect::Refuse => return Err(format!("cannot use '{name}': mcc does not support it")),
    }
    Ok(())
}

fn unknown(word: &str) -> String {
    let spellings = flags().flat_map(|flag| flag.0.split(", "));
    let names = spellings.filter_map(|spelling| spelling.split([' ', '<']).next());
    let names: Vec<String> =
        names.flat_map(|it| ["", "no-"].map(|no| it.replace("[no-]", no))).collect();
    let typed = word.split_inclusive('=').next().unwrap_or(word);
    let meant = nearest(typed, names.iter().map(String::as_str)).filter(|_| typed.len() > 4);
    match meant {
        Some(meant) => format!("unknown option '{word}'; did you mean '{meant}'?"),
        None => format!("unknown option '{word}'; --help lists those that mcc supports"),
    }
}

impl Options {
    /// The first flag that is neither about tests nor about how their report looks.
    pub fn flag_foreign_to_tests(&self) -> Option<String> {
        let is_allowed = |word: &str| {
            let mut spellings = TESTS.iter().map(|flag| flag.0);
            word == "-v"
                || word.contains("color")
                || spellings.any(|it| fit(it, word.as_bytes()).is_some())
        };
        let flags = self.words.iter().filter(|word| is_flag(word));
        flags.map(|word| word.display().to_string()).find(|word| !is_allowed(word))
    }
}

/// The text of `--help`.
pub fn help() -> String {
    const COLUMN: usize = 34;
    const WIDTH: usize = 100;
    let mut text = format!("{}\n\nUsage: mcc [options] <file>...\n", env!("CARGO_PKG_DESCRIPTION"));
    for Section { title, flags } in SECTIONS {
        let _ = write!(text, "\n{title}:\n");
        for Flag(spellings, help, _) in *flags {
            let mut line = String::from(" ");
            for spelling in spellings.split_inclusive(", ") {
                if line.len() + spelling.len() > WIDTH {
                    let _ = writeln!(text, "{}", std::mem::replace(&mut line, " ".into()));
                }
                let _ = write!(line, " {}", spelling.trim_end());
            }
            if line.len() >= COLUMN - 1 {
                let _ = writeln!(text, "{}", std::mem::take(&mut line));
            }
            let _ = writeln!(text, "{line:COLUMN$}{help}");
        }
    }
    text
}
