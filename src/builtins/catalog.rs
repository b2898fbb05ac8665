//! Finds builtins by name, in users' tables first and then in the built-in ones.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Builtin, Entry, Isa, Machine, embedded, span,
    table::{builtin::is_identifier, index::Key, library::Library, rewrite::Rewrite, syntax::Item},
};
use crate::source::SourceMap;

/// All the builtins of one compilation. The default has the built-in ones, and costs nothing.
#[derive(Default)]
pub struct Catalog {
    /// Users' tables, the last first. Each sees and overrides those that were loaded before it.
    pub(super) tables: Vec<Arc<Library>>,
}

/// Where a builtin's row is written.
pub struct RowSource {
    pub file: String,
    pub line: u32,
    pub text: String,
}

impl Catalog {
    pub(super) fn libraries(&self) -> impl Iterator<Item = &Library> {
        self.tables.iter().chain(embedded::all()).map(|library| &**library)
    }

    pub(super) fn user_libraries(&self) -> impl DoubleEndedIterator<Item = &Library> {
        self.tables.iter().map(|library| &**library)
    }

    /// The libraries that have rows for one of `headers`, or rows that need none.
    fn revealed(&self, headers: &[&str]) -> impl Iterator<Item = &Library> {
        self.libraries().filter(move |library| {
            let mut headers = headers.iter().chain(&[""]);
            headers.any(|header| library.index.find(Key::Reveals, header).next().is_some())
        })
    }

    /// What a name means in a program that has included `headers`: one builtin, or its overloads.
    pub fn find(&self, name: &str, headers: &[&str]) -> Vec<Entry<'_>> {
        let is_revealed =
            |entry: &Entry| entry.domain().header.as_deref().is_none_or(|it| headers.contains(&it));
        let found =
            self.revealed(headers).map(|it| named(it, name).filter(is_revealed).collect_vec());
        found.into_iter().find(|entries| !entries.is_empty()).unwrap_or_default()
    }

    /// Every builtin of this name, under any header. An operator's symbol names its builtins.
    pub fn find_anywhere(&self, name: &str) -> impl Iterator<Item = Entry<'_>> {
        let libraries = self.libraries().filter(|_| is_identifier(name));
        libraries.flat_map(move |it| named(it, name)).chain(self.operator_entries(name))
    }

    /// The matrix rewrites in the order to try them: later tables first, each from top to bottom.
    /// With each comes whether it is a user's.
    pub fn rewrites(&self) -> impl Iterator<Item = (&Rewrite, bool)> {
        let own = embedded::all().flat_map(|library| rewrites(library));
        let all = self.user_rewrites().map(|it| (it, true)).chain(own.map(|it| (it, false)));
        all.unique_by(|(rewrite, _)| &rewrite.name)
    }

    pub fn user_rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        self.user_libraries().flat_map(rewrites)
    }

    /// The row that says what a mangled intrinsic means on a machine that lacks it.
    pub fn replacement(&self, name: &str, machine: Machine) -> Option<&Builtin> {
        let mut libraries = self.libraries().filter(|it| it.instruction_set.is_portable(machine));
        let entry = libraries.find_map(|library| library.entries(Key::Builtin, name).next())?;
        entry.builtin(machine, &[]).ok().map(|builtin| &**builtin)
    }

    /// The names in the libraries that have rows for one of `headers`, or rows that need none.
    pub fn names(&self, headers: &[&str]) -> impl Iterator<Item = &str> {
        self.revealed(headers).flat_map(c_names)
    }

    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.libraries().flat_map(c_names)
    }

    /// Every builtin that has a name in C for which `is_wanted` holds, under that name.
    pub fn search(&self, is_wanted: impl Fn(&str) -> bool + Copy) -> Vec<(&str, Entry<'_>)> {
        let mut found = Vec::new();
        for library in self.libraries() {
            for key in [Key::Builtin, Key::Overload] {
                let names =
                    library.index.all(key).filter(|it| is_identifier(it.0) && is_wanted(it.0));
                found.extend(names.map(|(name, position)| (name, library.entry_at(position))));
            }
        }
        found
    }

    /// Every builtin in users' tables on each machine, also those that a later table overrides.
    pub fn user_builtins(&self) -> impl Iterator<Item = &Builtin> {
        self.user_libraries().rev().flat_map(|library| {
            let entries = library.rows().flat_map(|item| library.members(item));
            let machines = library.instruction_set.machines().collect_vec();
            let pairs = entries.cartesian_product(machines);
            pairs.filter_map(|(entry, machine)| Some(&**entry.builtin(machine, &[]).ok()?))
        })
    }
}

impl Entry<'_> {
    pub fn source(self, sources: &SourceMap) -> RowSource {
        if let Some(row) = self.library.excerpt(self.item) {
            let text = row.text[row.start..].to_owned();
            return RowSource { file: row.file.to_owned(), line: row.line, text };
        }
        let span = span(self.domain().place);
        let location = sources.location(span);
        let text = String::from_utf8_lossy(sources.text(span)).lines().join("\n");
        RowSource { file: location.path.display().to_string(), line: location.line, text }
    }

    /// The architectures on which it can be called, its own first.
    pub fn architectures(self) -> impl Iterator<Item = Isa> {
        let is_available =
            move |it: &Machine| self.builtin(*it, &[]).is_ok_and(|it| it.is_available());
        self.library.instruction_set.machines().filter(is_available).map(|it| it.isa).unique()
    }
}

/// A library's own builtins of a full or a short name, with or without its set's prefix.
pub(super) fn named<'c>(library: &'c Library, name: &str) -> impl Iterator<Item = Entry<'c>> {
    let bare = library.instruction_set.prefix.as_deref().and_then(|it| name.strip_prefix(it));
    let keys = [name].into_iter().chain(bare).cartesian_product([Key::Builtin, Key::Overload]);
    keys.flat_map(|(name, key)| library.entries(key, name))
}

fn rewrites(library: &Library) -> impl Iterator<Item = &Rewrite> {
    let items = library.index.all(Key::Rewrite).map(|(_, position)| position.item).sorted();
    items.filter_map(|item| match library.item(item) {
        Item::Rewrite(rewrite) => Some(rewrite),
        _ => None,
    })
}

pub(super) fn c_names(library: &Library) -> impl Iterator<Item = &str> {
    let names = library.index.all(Key::Builtin).chain(library.index.all(Key::Overload));
    names.map(|(name, _)| name).filter(|name| is_identifier(name)).dedup()
}
