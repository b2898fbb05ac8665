//! The requests for something other than the compiled inputs.

use super::Command;
use crate::{
    builtins::Catalog,
    diagnostics::Message,
    driver::{
        Outcome, builtin, console, cycles,
        input::Source,
        link, needed_march,
        options::{self, Query},
        output::{self, Artifact},
        session::Session,
        test,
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
            Query::Explain(name) => self.describe_builtins(builtin::explain, name)?,
            Query::ListBuiltins(pattern) if pattern.is_empty() => {
                self.describe_builtins(builtin::list, "*")?
            }
            Query::CheckRewrite(pattern) => {
                self.in_session(|session| session.check_rewrites(pattern))?
            }
            Query::ListBuiltins(pattern) => self.describe_builtins(builtin::list, pattern)?,
            Query::CheckBuiltin(name) => {
                let file = self.sources().next().map(|(path, _)| path);
                return self.in_session(|session| builtin::check(session, name, file));
            }
            Query::NeededMarch => {
                needed_march::find(&self.read_sources()?, self.target, self.options)?
            }
            Query::Cycles => {
                let report = |source| self.in_session(|session| cycles::report(session, source));
                self.read_sources()?.into_iter().map(report).collect::<Outcome<_>>()?
            }
            Query::Test => return test::run(self.options),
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
        self.in_session(|session| {
            let catalog = session.load_tables()?;
            self.require(describe(session, &catalog, subject))
        })
    }

    fn in_session<T>(&self, work: impl FnOnce(&mut Session) -> T) -> T {
        let mut show = |message| console::show(&message, self.options.colour);
        work(&mut Session::new(self.options, self.target, &mut show))
    }

    fn read_sources(&self) -> Outcome<Vec<Source>> {
        self.require(self.sources().map(|(path, language)| Source::read(path, language)).collect())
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
