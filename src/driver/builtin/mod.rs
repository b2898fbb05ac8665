//! The commands about builtins: `--list-builtins`, `--explain` and `--check-builtin`.
//!
//! They learn what a builtin does by compiling C that calls it. `sample` writes the functions that
//! show its code. `probe` writes and runs a program that feeds it values, which `record` lays out.

mod check;
mod example;
mod explain;
mod inputs;
mod instruction;
mod lane;
mod list;
mod probe;
mod record;
mod reference;
mod sample;

pub use check::check;
pub use explain::explain;
use itertools::Itertools;
pub use list::list;
use serde_json::{Value, json};

use super::session::Session;
use crate::{
    builtins::{self, Body, Builtin, Catalog, Entry, Parameter, Wishes},
    diagnostics::Message,
    support::nearest,
    target::Target,
};

/// A builtin, with the row that it comes from.
type Found<'c> = (Entry<'c>, &'c Builtin);

/// The rows' members whose names match a glob.
fn matching<'c>(catalog: &'c Catalog, pattern: &str) -> Result<Vec<Entry<'c>>, Message> {
    let glob = glob::Pattern::new(pattern)
        .map_err(|error| Message::error(format!("invalid pattern '{pattern}': {}", error.msg)))?;
    Ok(catalog.search(|name| glob.matches(name)).into_iter().map(|(_, entry)| entry).collect())
}

/// Those of `entries` whose instruction sets the target has, or else those of any other, by name.
/// If no flag chose the target, it becomes one that has them.
fn nearest_to_target<'c>(
    session: &mut Session,
    catalog: &Catalog,
    entries: impl Iterator<Item = Entry<'c>>,
) -> Vec<Found<'c>> {
    let entries = entries.collect_vec();
    let sets = entries.iter().map(|entry| &*entry.library.instruction_set);
    session.move_to_any_of(catalog, &sets.unique_by(|set| &set.name).collect_vec());
    let (machine, wishes) =
        (session.machine(), Wishes { has_all: false, ..session.options.wishes() });
    let remoteness = |entry: &Entry| {
        let set = &entry.library.instruction_set;
        let is_elsewhere = builtins::is_for_other_cores(set, session.target);
        (!catalog.offers(set, machine, &wishes), is_elsewhere, !set.runs_on(machine))
    };
    let checked = |entry: Entry<'c>| Some((entry, &**entry.builtin(machine, &[]).ok()?));
    let found = entries.into_iter().min_set_by_key(remoteness).into_iter().filter_map(checked);
    // Of two sets that share a name, the one that was asked for, or whose features are there, is meant.
    let is_unasked =
        |entry: &Entry| !wishes.named.iter().any(|it| **it == *entry.library.instruction_set.name);
    let lacks = |builtin: &Builtin| {
        !features(builtin, session.target).iter().all(|it| session.target.has(*it))
    };
    let found = found.sorted_by_cached_key(|(entry, it)| {
        (&it.name, !it.is_available(), is_unasked(entry), lacks(it))
    });
    let is_overload = |a: &Found, b: &Found| {
        std::ptr::eq(a.0.library, b.0.library)
            && b.1.is_available()
            && b.1.short_name.as_ref() == Some(&b.1.name)
    };
    found.dedup_by(|a, b| a.1.name == b.1.name && !is_overload(a, b)).collect()
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

fn unknown(catalog: &Catalog, name: &str) -> Message {
    const SHOWN: usize = 6;
    let message = Message::error(format!("no table defines a builtin named '{name}'"));
    let longer = catalog.all_names().filter(|known| known.starts_with(name)).unique();
    let longer = longer.sorted_by_key(|known| (known.len(), *known)).take(SHOWN).join("', '");
    match nearest(name, catalog.all_names()) {
        _ if !longer.is_empty() => message
            .with_help(format!("did you mean one of '{longer}'?"))
            .with_help(format!("--list-builtins '{name}*' lists them all")),
        Some(known) => message.with_help(format!("did you mean '{known}'?")),
        None => message.with_help("--list-builtins lists them all"),
    }
}

/// What the body that `target` would use needs.
fn features(builtin: &Builtin, target: Target) -> Vec<&str> {
    let body = builtin.body(|feature| target.has(feature));
    body.map(|body| features_of(body, target)).unwrap_or_default()
}

/// Of alternatives, it gives one that `target` has, or else the first.
fn features_of(body: &Body, target: Target) -> Vec<&str> {
    let choose = |either: &'_ str| either.split('/').position(|it| target.has(it)).unwrap_or(0);
    body.features.iter().filter_map(|either| either.split('/').nth(choose(either))).collect()
}

/// What `--list-builtins` and `--explain` both say of a builtin in JSON.
fn summary(session: &Session, (entry, builtin): Found) -> Value {
    let parameter = |parameter: &Parameter| {
        let range = parameter.immediate.as_ref().map(|it| [it.range.start(), it.range.end()]);
        json!({ "name": *parameter.name, "type": parameter.c.to_string(), "range": range })
    };
    let row = entry.source(&session.sources);
    json!({
        "name": builtin.name,
        "short_name": builtin.short_name,
        "signature": builtin.prototype.to_string(),
        "result": builtin.c_result.to_string(),
        "parameters": builtin.parameters.iter().map(parameter).collect_vec(),
        "header": builtin.header.as_deref(),
        "features": features(builtin, session.target),
        "row": { "file": row.file, "line": row.line, "text": row.text },
    })
}
