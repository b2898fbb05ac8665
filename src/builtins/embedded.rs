//! The built-in tables. The build script has checked them and indexed their names, so all that
//! is left to do is to parse the one item that a name leads to, on first use.

use std::sync::{Arc, OnceLock};

use super::table::{
    library::{Excerpt, Library, Typedefs},
    load::Surroundings,
    machine::Isa,
    parse,
};

/// The tables of one instruction set.
struct Folder {
    name: &'static str,
    /// Its `instructions` and `uses` lines.
    preamble: &'static str,
    index: &'static str,
    items: &'static [Excerpt],
    typedefs: &'static [Typedefs],
}

// Defines `FOLDERS` and `FOLDER_COUNT`. The first has the tables that are in no folder.
include!(concat!(env!("OUT_DIR"), "/tables.rs"));

static LIBRARIES: [OnceLock<Arc<Library>>; FOLDER_COUNT] = [const { OnceLock::new() }; _];

fn library(position: usize) -> &'static Arc<Library> {
    LIBRARIES[position].get_or_init(|| {
        let Folder { preamble, index, items, typedefs, .. } = FOLDERS[position];
        let table = if position == 0 { Ok(Default::default()) } else { parse::excerpt(preamble) };
        let common = (position > 0).then(|| library(0).clone());
        let surroundings = table.and_then(|table| Surroundings::of(&table, &[], named, common));
        Library::embedded(surroundings.expect("the build has read it"), index, items, typedefs)
            .into()
    })
}

pub fn named(name: &str) -> Option<Arc<Library>> {
    FOLDERS.iter().position(|folder| folder.name == name).map(|at| library(at).clone())
}

/// Each set comes after those that it uses.
pub fn all<'a>() -> impl Iterator<Item = &'a Arc<Library>> {
    (0..FOLDER_COUNT).map(|position| -> &'a _ { library(position) })
}
