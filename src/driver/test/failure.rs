//! Why a test failed, and the evidence: a diff, or what a command printed.

use std::{process::Output, time::Duration};

use itertools::Itertools;
use similar::TextDiff;

use crate::{
    diagnostics::{Message, Position, printable},
    driver::console::{Colour, paint},
};

/// How many lines of evidence are shown.
const MOST_LINES: usize = 400;

pub struct Failure {
    message: Box<Message>,
    evidence: String,
    is_diff: bool,
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self { message: message.into(), evidence: String::new(), is_diff: false }
    }
}

impl Failure {
    /// Each side is a title and a text.
    pub fn with_diff(message: Message, old: (&str, &[u8]), new: (&str, &[u8])) -> Self {
        let texts = [old.1, new.1].map(String::from_utf8_lossy);
        let mut settings = TextDiff::configure();
        let diff = settings.timeout(Duration::from_secs(2)).diff_lines(&texts[0], &texts[1]);
        let evidence = diff.unified_diff().header(old.0, new.0).to_string();
        Self { evidence, is_diff: true, ..message.into() }
    }

    /// Shows the end of the standard output, and then the standard error.
    pub fn with_output(message: Message, output: &Output) -> Self {
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let lines = stdout.lines().tail(20).chain(stderr.lines());
        Self { evidence: lines.map(|line| format!("    {line}\n")).collect(), ..message.into() }
    }

    /// An error at the directive's `position`, with the evidence before the help.
    pub fn render(self, position: &Position, has_colour: bool) -> String {
        let mut message = *self.message;
        let help = std::mem::take(&mut message.help);
        message.position = Some(position.clone());
        let mut text = String::from_utf8_lossy(&message.render(has_colour)).into_owned();
        for line in self.evidence.lines().take(MOST_LINES).map(printable) {
            let colour = match line.chars().next().filter(|_| self.is_diff && has_colour) {
                Some('-') => Some(Colour::Red),
                Some('+') => Some(Colour::Green),
                Some('@') => Some(Colour::Cyan),
                _ => None,
            };
            text += &(paint(&line, colour) + "\n");
        }
        if let hidden @ 1.. = self.evidence.lines().skip(MOST_LINES).count() {
            text += &format!("... and {hidden} more lines\n");
        }
        text.extend(help.iter().map(|help| format!("  = help: {}\n", printable(help))));
        text
    }
}
