//! The requests that are answered without compiling any input.

use super::Command;
use crate::{
    builtins::Catalog,
    diagnostics::Message,
    driver::{
        Outcome, console, explain, link,
        options::{self, Query},
        output::{self, Artifact},
        session::Session,
    },
    target::{CLANG_VERSION, RECORDS, Target},
};

impl Command<'_> {
    pub(super) fn answer(&self, query: &Query) -> Outcome {
        let text = match query {
            Query::Help => options::help(),
            Query::GdbPrinter => include_str!("../printer.py").into(),
            Query::Version => version(self.target),
            Query::VersionNumber => format!("{CLANG_VERSION}\n"),
            Query::Triple => format!("{}\n", self.target.triple()),
            Query::Targets => RECORDS.iter().map(|record| format!("{}\n", record.name)).collect(),
            Query::Explain(name) => self.describe_builtins(explain::explain, name)?,
            Query::ListBuiltins(pattern) if pattern.is_empty() => {
                self.describe_builtins(explain::list, "*")?
            }
            Query::ListBuiltins(pattern) => self.describe_builtins(explain::list, pattern)?,
            Query::CheckRewrite(pattern) => {
                let mut show = |message| console::show(&message, self.options.colour);
                Session::new(self.options, self.target, &mut show).check_rewrites(pattern)?
            }
            Query::Toolchain(question) => {
                return self.require(link::ask(question, self.target, self.options));
            }
        };
        let path = self.options.output.clone().unwrap_or_else(|| "-".into());
        self.require(output::write(&[Artifact::new(path, text)]))
    }

    fn describe_builtins(
        &self,
        describe: fn(&mut Session, &Catalog, &str) -> Result<String, Message>,
        subject: &str,
    ) -> Outcome<String> {
        let mut show = |message| console::show(&message, self.options.colour);
        let mut session = Session::new(self.options, self.target, &mut show);
        let catalog = session.load_tables()?;
        self.require(describe(&mut session, &catalog, subject))
    }
}

pub(super) fn version(target: Target) -> String {
    let number = env!("CARGO_PKG_VERSION");
    // Build systems take the first number for that of clang, and choose their flags by it.
    format!(
        "mcc (compatible with clang version {CLANG_VERSION})\nRelease: mcc {number}\nTarget: {}\n",
        target.triple()
    )
}
