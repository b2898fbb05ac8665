//! Golden files, which hold what a test must print. An absent one stands for no text.

use std::{fs, io::ErrorKind, path::PathBuf};

use super::Failure;
use crate::{
    diagnostics::Message,
    driver::{
        input::cannot,
        output::{self, Artifact},
    },
};

/// Text that a test gave, and the file that should hold the same.
pub struct Observation {
    pub golden: PathBuf,
    pub bytes: Vec<u8>,
    /// What the text is, for the start of a sentence.
    pub subject: String,
}

impl Observation {
    fn expected(&self) -> Result<Option<Vec<u8>>, Message> {
        match fs::read(&self.golden) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(cannot("read", &self.golden, &error)),
        }
    }

    /// `advice` is what a failure says to do.
    pub fn check(&self, advice: &str) -> Result<(), Failure> {
        let (stored, name) = (self.expected()?, self.golden.display().to_string());
        let expected = stored.as_deref().unwrap_or_default();
        let cleaned = cleaned(expected, self.bytes.ends_with(b"\n"));
        if self.bytes == expected || self.bytes == cleaned {
            return Ok(());
        }
        let text = match stored {
            Some(_) => format!("{} differs from '{name}'", self.subject),
            None => format!("there is no '{name}' for {}", self.subject),
        };
        let message = Message::error(text).with_help(advice);
        Err(Failure::with_diff(message, (&name, &cleaned), ("actual", &self.bytes)))
    }

    /// Fails if `other` wants different text in the same file, so that neither can be blessed.
    pub fn agrees_with(&self, other: &Self) -> Result<(), Failure> {
        if self.golden != other.golden || self.bytes == other.bytes {
            return Ok(());
        }
        let (own, rival) = (&self.subject, &other.subject);
        let message = Message::error(format!("{own} differs from {rival}"))
            .with_help(format!("'{}' must fit both, and is left as it was", self.golden.display()));
        Err(Failure::with_diff(message, (rival, &other.bytes), (own, &self.bytes)))
    }

    /// Makes the golden file hold the text. Says whether that was a change.
    pub fn bless(&self) -> Result<bool, Message> {
        self.expected()?;
        if self.check("").is_ok() {
            return Ok(false);
        }
        if self.bytes.is_empty() {
            fs::remove_file(&self.golden)
                .map_err(|error| cannot("remove", &self.golden, &error))?;
        } else {
            output::write(&[Artifact::new(&self.golden, self.bytes.clone())])?;
        }
        Ok(true)
    }
}

/// Undoes what editors and checkouts do: a byte-order mark, CRLF, and a lost final newline.
fn cleaned(text: &[u8], ends_line: bool) -> Vec<u8> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let kept = (0..text.len()).filter(|&at| !text[at..].starts_with(b"\r\n"));
    let mut text: Vec<u8> = kept.map(|at| text[at]).collect();
    if ends_line && text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    text
}
