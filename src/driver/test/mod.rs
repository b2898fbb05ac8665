//! `--test`: runs the files whose leading comments hold directives, as `docs/testing.md` describes.
//!
//! `find` turns paths into cases, and `case` carries each out in other processes. Golden files are
//! judged only once all of a file's cases have run, since its programs share one.

mod case;
mod directive;
mod failure;
mod find;
mod golden;

use std::{io, path::PathBuf};

use case::Case;
use failure::Failure;
use find::Found;
use golden::Observation;
use itertools::Itertools;

use super::{
    Outcome, Reported,
    console::{self, Colour, paint},
    input::Input,
    options::Options,
    output::{self, Artifact},
    parallel,
};
use crate::diagnostics::{Message, printable};

/// What a case gave, if it got that far.
type Observed = Result<Vec<Observation>, Failure>;

pub fn run(options: &Options) -> Outcome {
    let mut found = Found::default();
    for input in &options.inputs {
        if let Input::Source(path, _) | Input::Object(path) = input {
            found.add(path);
        }
    }
    let Found { mut cases, mut messages, .. } = found;
    let filter = options.tests.filter.as_deref().unwrap_or_default();
    cases.retain(|case| case.to_string().contains(filter));
    if cases.is_empty() && !messages.iter().any(Message::is_error) {
        messages.push(Message::error("no tests were found").with_help(match filter {
            "" => "a test starts with a comment such as '// GOLDEN: -emit-llvm --brief'",
            _ => "--list-tests shows the names that --filter looks at",
        }));
    }
    messages.iter().for_each(|message| console::show(message, options.colour));
    let has_colour = console::has_colour(options.colour, &io::stdout());
    let mistakes = messages.iter().filter(|message| message.is_error()).count();
    let mut report = Report { has_colour, mistakes, ..Report::default() };
    if options.tests.only_lists {
        cases.iter().for_each(|case| report.print(format!("{case}\n")));
    } else if !cases.is_empty() {
        output::deferring_interrupts(|| run_all(&cases, options, &mut report));
        report.sum_up();
    }
    if report.failed + report.mistakes == 0 { Ok(()) } else { Err(Reported) }
}

fn run_all(cases: &[Case], options: &Options, report: &mut Report) {
    let mut files = cases.chunk_by(|a, b| a.source() == b.source()).peekable();
    let mut results = Vec::new();
    let work = |case: &Case| (!output::is_interrupted()).then(|| case.run(options));
    parallel::in_order(cases, options.jobs, work, |_, result| {
        results.extend(result.filter(|_| !output::is_interrupted()));
        if let Some(file) = files.next_if(|file| file.len() == results.len()) {
            let results = std::mem::take(&mut results);
            let verdicts =
                if options.tests.blesses { bless(file, results) } else { check(results) };
            file.iter().zip(verdicts).for_each(|(case, verdict)| report.add(case, verdict));
        }
    });
}

/// The golden files that a passing case has changed.
type Verdict = Result<Vec<PathBuf>, Failure>;

fn check(results: Vec<Observed>) -> Vec<Verdict> {
    let advice = "if the new text is right, run again with --bless";
    let judge =
        |result: Observed| result?.iter().try_for_each(|it| it.check(advice)).map(|()| Vec::new());
    results.into_iter().map(judge).collect()
}

/// Rewrites a golden file only if all the cases that share it have run well, and agree.
fn bless(cases: &[Case], mut results: Vec<Observed>) -> Vec<Verdict> {
    for index in 0..results.len() {
        let Ok(own) = &results[index] else { continue };
        let earlier = results[..=index].iter().flatten().flatten();
        let agreement = earlier.cartesian_product(own).try_for_each(|(a, b)| b.agrees_with(a));
        if let Err(failure) = agreement {
            results[index] = Err(failure);
        }
    }
    let mut programs = cases.iter().zip(&results).filter(|(case, _)| case.shares_golden());
    let programs_agree = programs.all(|(_, result)| result.is_ok());
    let judge = |(case, result): (&Case, Observed)| {
        let mut changed = Vec::new();
        for observation in result? {
            if case.shares_golden() && !programs_agree {
                observation
                    .check("--bless writes it once all the file's programs run, and agree")?;
            } else if observation.bless()? {
                changed.push(observation.golden);
            }
        }
        Ok(changed)
    };
    cases.iter().zip(results).map(judge).collect()
}

#[derive(Default)]
struct Report {
    has_colour: bool,
    passed: usize,
    failed: usize,
    blessed: usize,
    /// Errors that belong to no test, such as a malformed directive.
    mistakes: usize,
}

impl Report {
    fn print(&mut self, text: String) {
        if let Err(message) = output::write(&[Artifact::new("-", text)]) {
            console::show(&message, None);
            self.mistakes += 1;
        }
    }

    fn paint(&self, text: &str, colour: Colour) -> String {
        paint(text, self.has_colour.then_some(colour))
    }

    fn add(&mut self, case: &Case, verdict: Verdict) {
        let name = printable(&case.to_string());
        let text = match verdict {
            Ok(changed) if changed.is_empty() => {
                self.passed += 1;
                format!("{} {name}\n", self.paint("ok     ", Colour::Green))
            }
            Ok(changed) => {
                self.blessed += 1;
                let verb = |path: &PathBuf| if path.exists() { "wrote" } else { "removed" };
                let changes =
                    changed.iter().map(|it| format!("{} {}", verb(it), it.display())).join(", ");
                format!("{} {name}: {}\n", self.paint("blessed", Colour::Cyan), printable(&changes))
            }
            Err(failure) => {
                self.failed += 1;
                let reason = failure.render(&case.position, self.has_colour);
                format!("{} {name}\n{reason}", self.paint("FAILED ", Colour::Red))
            }
        };
        self.print(text);
    }

    fn sum_up(&mut self) {
        let others = [(self.blessed, "blessed"), (self.mistakes, "malformed or unreadable")];
        let others = others.into_iter().filter(|&(count, _)| count > 0);
        let counts = [(self.passed, "passed"), (self.failed, "failed")].into_iter().chain(others);
        let line = counts.map(|(count, word)| format!("{count} {word}")).join(", ");
        let colour = if self.failed + self.mistakes == 0 { Colour::Green } else { Colour::Red };
        self.print(self.paint(&line, colour) + "\n");
    }
}
