//! `--check-builtin`: runs each body of a row on the same inputs, and shows the first difference.

use std::path::Path;

use itertools::Itertools;

use super::{
    Found, inputs,
    lane::Table,
    matching, nearest_to_target,
    probe::{Failure, Probe, Site},
    record::{Layout, Role},
    reference::{File, Reference},
    unknown,
};
use crate::{
    builtins::{Builtin, Catalog, Entry, Type},
    diagnostics::{Message, Position, Severity},
    driver::{
        Outcome, Reported, console,
        options::Options,
        output::{self, Artifact},
        session::Session,
    },
    target::{Platform, Target},
};

/// The length of scalable vectors. The least would hide a body that takes it for granted.
const VECTOR_BITS: u32 = 256;

/// Checks each builtin that `pattern` matches, against a function in the C file at `path` if given.
pub fn check(session: &mut Session, pattern: &str, path: Option<&Path>) -> Outcome {
    let catalog = &session.load_tables()?;
    let mut entries = catalog.find_anywhere(pattern).collect_vec();
    let is_one_name = !entries.is_empty();
    if !is_one_name {
        entries = session.require(matching(catalog, pattern))?;
    }
    // With tables of the user's own, `*` means their rows.
    let is_own = |entry: &Entry| {
        session.options.tables.contains(&entry.source(&session.sources).file.into())
    };
    if entries.iter().any(is_own) {
        entries.retain(is_own);
    }
    let mut found = nearest_to_target(session, catalog, entries.into_iter());
    if found.is_empty() {
        return session.fail(unknown(catalog, pattern));
    }
    let options = &session.options.for_probes(VECTOR_BITS);
    let mut tell = |message| session.tell(message);
    let mut on_host = Session::new(options, Target::new(Platform::host().arch), &mut tell);
    let file = path.map(|path| File::read(path, &mut on_host, catalog)).transpose()?;
    // One C function can stand for only some of the builtins that share a name.
    let is_meant =
        |(_, builtin): &Found| file.as_ref().is_some_and(|it| it.is_for(builtin, options));
    if is_one_name && found.iter().any(is_meant) {
        found.retain(is_meant);
    }
    let mut platforms = Platform::ALL.to_vec();
    platforms.retain(|it| !options.names_target() || *it == Platform::of(session.target.arch));
    platforms.sort_by_key(|platform| !platform.is_host());

    let mut outcome = Ok(());
    for found in found {
        let row = found.0.source(&session.sources);
        let mut check = Check { found, catalog, options, skipped: Vec::new() };
        let verdict = check.run(&platforms, file.as_ref());
        check.skipped.into_iter().for_each(|note| session.tell(note));
        match verdict {
            Ok(line) => session.require(output::write(&[Artifact::new("-", line)]))?,
            Err(Fault { mut message, table }) => {
                message.position = table.as_ref().map(|_| Position::new(row.file, row.line, 1));
                session.tell(*message);
                let lines = table.map(|table| table.to_string()).unwrap_or_default();
                lines.lines().for_each(|line| {
                    console::log(format!("    {line}").trim_end().to_owned() + "\n")
                });
                outcome = Err(Reported);
            }
        }
    }
    outcome
}

struct Fault {
    message: Box<Message>,
    /// The call that shows it.
    table: Option<Table>,
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self { message: message.into(), table: None }
    }
}

/// What one body, or the reference, made of all the records.
struct Answers {
    name: String,
    records: Vec<u8>,
}

struct Check<'a> {
    found: Found<'a>,
    catalog: &'a Catalog,
    options: &'a Options,
    /// A note for each body that could not run.
    skipped: Vec<Message>,
}

impl Check<'_> {
    /// The line that says what agrees.
    fn run(&mut self, platforms: &[Platform], file: Option<&File>) -> Result<String, Fault> {
        let (entry, name) = (self.found.0, &self.found.1.name);
        let cannot = |reason: &str| Message::error(format!("'{name}' cannot be checked: {reason}"));
        // The body that needs least goes first, since the others are faster ways to do the same.
        let sites_on =
            |&platform: &Platform| Site::all(entry, platform, self.options).into_iter().rev();
        let sites = platforms.iter().flat_map(sites_on).collect_vec();
        let first = sites.first().ok_or_else(|| cannot("it has no body for this target"))?;
        let variants = inputs::immediates(first.builtin);
        let layout = &first.layout().map_err(|reason| cannot(&reason))?;
        if layout.outputs().next().is_none() {
            return Err(cannot("it gives no result and writes no memory").into());
        }
        let probe = Probe { site: first, layout, variants: &variants, catalog: self.catalog };
        let calls = Calls { probe, records: inputs::records(layout, variants.len()) };

        let mut answers = Vec::new();
        let reference = Reference::of(first.builtin, file, self.catalog, self.options)?;
        if let Some(reference) = &reference {
            let title = format!("'{}'", reference.name);
            let own = sites_on(&Platform::host()).next();
            let probe = Probe { site: own.as_ref().unwrap_or(first), ..probe };
            let records =
                probe.run(Some(reference), &calls.records).map_err(|failure| match failure {
                    Failure::Unfit(error) => Fault::from(
                        cannot(&format!("{title} cannot be called in its place"))
                            .with_help(error.text)
                            .with_help(format!("the builtin is '{}'", first.builtin.prototype)),
                    ),
                    Failure::Crash { answered, status } => calls.crash(&title, answered, &status),
                })?;
            answers.push(Answers { name: title, records });
        }
        for site in &sites {
            let outcome = match signature(site.builtin) == signature(first.builtin) {
                true => Probe { site, ..probe }.run(None, &calls.records),
                false => Err(Message::error("its types are different there").into()),
            };
            match outcome {
                Ok(records) => answers.push(Answers { name: site.name(), records }),
                Err(Failure::Unfit(Message { text, .. })) => {
                    let text = format!("'{name}' was not run on {}: {text}", site.name());
                    self.skipped.push(Message::new(Severity::Note, text));
                }
                Err(Failure::Crash { answered, status }) => {
                    return Err(calls.crash(
                        &format!("'{name}' on {}", site.name()),
                        answered,
                        &status,
                    ));
                }
            }
            if let [expected, .., actual] = &answers[..] {
                calls.compare(expected, actual)?;
            }
        }

        let advice = "name a C file with a function that does the same";
        let [earlier @ .., _, last] = &answers[..] else {
            return Err(cannot("fewer than two versions of it can run").with_help(advice).into());
        };
        if reference.is_none() && entry.row().bodies.len() == 1 {
            let text = format!("the row of '{name}' has one body, so only machines are compared");
            self.skipped.push(Message::new(Severity::Note, text).with_help(advice));
        }
        let names = answers[..=earlier.len()].iter().map(|it| &it.name).join(", ");
        let count = calls.records.len() / layout.size;
        let is_overloaded = self.found.1.short_name.as_ref() == Some(name);
        let title = if is_overloaded { first.builtin.prototype.to_string() } else { name.clone() };
        Ok(format!("{title}: {names} and {} agree on {count} inputs\n", last.name))
    }
}

fn signature(builtin: &Builtin) -> Vec<Type> {
    let types = builtin.parameters.iter().map(|parameter| parameter.ty).chain([builtin.result]);
    types.map(|ty| ty.map(|shape| shape.nominal())).collect()
}

/// The calls that every version makes.
struct Calls<'a> {
    probe: Probe<'a>,
    records: Vec<u8>,
}

impl Calls<'_> {
    fn arguments(&self, call: usize) -> Option<Table> {
        let Probe { site, layout, variants, .. } = self.probe;
        let record = self.records.chunks(layout.size).nth(call)?;
        Some(layout.arguments(site.builtin, &variants[Layout::variant(record)], record))
    }

    fn crash(&self, subject: &str, call: usize, status: &str) -> Fault {
        let message = Message::error(format!("{subject} crashed on these arguments ({status})"));
        Fault { message: message.into(), table: self.arguments(call) }
    }

    fn compare(&self, expected: &Answers, actual: &Answers) -> Result<(), Fault> {
        let size = self.probe.layout.size;
        let pairs = expected.records.chunks(size).zip(actual.records.chunks(size)).enumerate();
        for (call, (first, second)) in pairs.filter(|(_, (first, second))| first != second) {
            for field in self.probe.layout.outputs() {
                let lanes = field.differing_lanes(first, second);
                let Some(&lane) = lanes.first() else { continue };
                let shown = self.probe.layout.shown_lanes(field).max(lane + 1);
                let mut table = self.arguments(call).unwrap_or_default();
                let mark = |lane| if lanes.contains(&lane) { "^" } else { "" }.to_owned();
                table.rows.extend([
                    (expected.name.clone(), field.cells(first, shown)),
                    (actual.name.clone(), field.cells(second, shown)),
                    (String::new(), (0..shown).map(mark).collect()),
                ]);
                let place = match (field.role, field.name.as_str()) {
                    (Role::Result, "result") if field.lanes == 1 => "its result".to_owned(),
                    (Role::Result, "result") => format!("lane {lane}"),
                    (_, name) => format!("lane {lane} of {name}"),
                };
                let (name, here, there) =
                    (&self.probe.site.builtin.name, &actual.name, &expected.name);
                let message =
                    Message::error(format!("'{name}' on {here} differs from {there} in {place}"));
                return Err(Fault { message: message.into(), table: Some(table) });
            }
        }
        Ok(())
    }
}
