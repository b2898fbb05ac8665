//! Compiles each input, and writes or links the results.

use std::path::Path;

use super::{Command, files::renamed};
use crate::{
    driver::{
        Outcome, console,
        input::{Input, Language, Source},
        link::{self, Item},
        output::{self, Artifact},
        reports,
        session::{Product, Session},
    },
    target::Target,
};

struct Compiled {
    bytes: Vec<u8>,
    /// The files that go with it, such as the depfile.
    reports: Vec<Artifact>,
    target: Target,
}

impl Command<'_> {
    /// Compiles every source, even after one has failed, and then links if that is wanted.
    pub(super) fn build(&self) -> Outcome {
        let (mut items, mut pending, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
        let (mut remaining, mut target) = (self.sources().count(), self.target);
        for input in &self.options.inputs {
            match input {
                Input::LinkerFlag(flag) => items.push(Item::Argument(flag.clone())),
                // A name such as `-x.o` must not read as a flag.
                Input::Object(path) if path.to_string_lossy().starts_with(['-', '@']) => {
                    items.push(Item::Argument(Path::new(".").join(path).into()));
                }
                Input::Object(path) => items.push(Item::Argument(path.into())),
                Input::Source(path, language) => {
                    remaining -= 1;
                    match self.compile(path, *language, remaining == 0) {
                        Ok(compiled) if self.links() => {
                            items.push(Item::Object(renamed(path, "o"), compiled.bytes));
                            pending.extend(compiled.reports);
                            target = compiled.target;
                        }
                        Ok(compiled) => outcome = outcome.and(self.deliver(path, compiled)),
                        Err(reported) => outcome = Err(reported),
                    }
                }
            }
        }
        outcome?;
        pending.extend(self.database());
        if !self.links() {
            return self.require(output::write(&pending));
        }
        if self.options.optimizes_at_link {
            let options = self.options.for_merged_module();
            let mut show = |message| console::show(&message, options.colour);
            Session::new(&options, target, &mut show)
                .optimize_together(&mut items, self.options)?;
        }
        let compression = self.options.debug_compression;
        items.extend(
            compression
                .map(|it| Item::Argument(format!("-Wl,--compress-debug-sections={it}").into())),
        );
        pending.push(self.require(link::link(&items, target, self.options))?);
        self.require(output::write(&pending))
    }

    fn compile(&self, path: &Path, language: Language, is_last: bool) -> Outcome<Compiled> {
        let mut show = |message| console::show(&message, self.options.colour);
        let mut session = Session::new(self.options, self.target, &mut show);
        // A program's sources each have their own, as they have their own objects.
        let companion = |extension: &str| match self.links() {
            true => Some(renamed(path, extension)),
            false => Some(self.companion(path, extension)),
        };
        (session.is_last, session.companion) = (is_last, &companion);
        let source = self.require(Source::read(path, language))?;
        self.require(output::write(&reports::temporaries(
            &source,
            self.product,
            self.target,
            self.options,
        )))?;
        let bytes = session.compile(source, self.product);
        if self.options.lists_headers {
            console::log(reports::header_tree(&session.sources));
        }
        if self.options.reports_time {
            console::log(session.stopwatch.report(path));
        }
        let reports = self.depfile(path, &session).into_iter().chain(self.record(path, &session));
        let reports = reports.chain(session.side_files);
        Ok(Compiled { bytes: bytes?, reports: reports.collect(), target: session.target })
    }

    fn deliver(&self, source: &Path, compiled: Compiled) -> Outcome {
        let mut artifacts = compiled.reports;
        if self.product != Product::Nothing && !self.options.depfile.replaces_output {
            artifacts.push(Artifact::new(self.destination(source), compiled.bytes));
        }
        self.require(output::write(&artifacts))
    }
}
