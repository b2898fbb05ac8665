//! Loads a user's table into the catalog, and reports its mistakes.

use itertools::Itertools;

use super::{
    Catalog, Isa, Need, arch,
    catalog::c_names,
    embedded, operators,
    table::{
        Error, Place,
        entry::Entry,
        library::Library,
        load::Surroundings,
        parse,
        syntax::{Item, Tag},
    },
};
use crate::{
    diagnostics::Diagnostics,
    source::{FileId, SourceMap, Span},
    support::nearest,
};

/// The instruction set that a table extends unless it names another. Format 1 knew no other.
const USUAL_SET: &str = "neon";

impl Catalog {
    /// Adds a user's table, or reports its mistakes and adds nothing.
    ///
    /// Only LLVM can judge the intrinsics that the rows name, which `rows::verify` asks it to do.
    pub fn load(&mut self, sources: &SourceMap, file: FileId, diagnostics: &mut Diagnostics) {
        let file = sources.file(file);
        // Each stray byte becomes one question mark, so that offsets stay right.
        let chunks = file.text().utf8_chunks();
        let text = chunks.map(|c| c.valid().to_owned() + &"?".repeat(c.invalid().len())).join("");
        let (library, errors) = match self.read(&text, file.span().start) {
            Ok(library) => {
                let unknown = unknown_features(&library, file.span());
                let errors = [library.check(), unknown, operators::check(&library)].concat();
                (Some(library), errors)
            }
            Err(errors) => (None, errors),
        };
        for error in &errors {
            let diagnostic = diagnostics.error(span(error.place), error.to_string());
            let known = library.iter().flat_map(Library::scope).flat_map(c_names);
            if let Some(name) = error.unknown_name.as_ref().and_then(|name| nearest(name, known)) {
                diagnostic.help(format!("did you mean '{name}'?"));
            }
        }
        if let Some(library) = library.filter(|_| errors.is_empty()) {
            self.tables.insert(0, library.into());
        }
    }

    fn read(&self, text: &str, offset: u32) -> Result<Library, Vec<Error>> {
        let table = parse::table(text, offset).map_err(|error| vec![error])?;
        let find = |name: &str| {
            let own = || self.tables.iter().rfind(|it| *it.instruction_set.name == *name).cloned();
            embedded::named(name).or_else(own)
        };
        let surroundings = Surroundings::of(&table, &self.tables, find, embedded::named(USUAL_SET));
        Library::new(table.items, surroundings.map_err(|error| vec![error])?)
    }
}

/// The source text at a place in a user's table.
pub fn span(place: Place) -> Span {
    Span::new(place.start, place.end)
}

/// Finds the feature tags, written within `file`, that no architecture in question has.
fn unknown_features(library: &Library, file: Span) -> Vec<Error> {
    let on_members = library.rows().flat_map(|item| library.members(item)).flat_map(Entry::tags);
    let bodies = library.items().flat_map(|item| match item {
        Item::Row(row) => &row.bodies[..],
        Item::Form(form) => &form.bodies,
        _ => &[],
    });
    let errors = on_members.chain(bodies.flat_map(|body| &body.tags)).filter_map(|tag| {
        let Tag::Feature(owner, names, place) = tag else { return None };
        let owners = owner.map_or(library.instruction_set.native.clone(), |owner| vec![owner]);
        let name = names
            .split('/')
            .filter(|it| Need::of_tag(it).is_none())
            .find(|it| !owners.iter().any(|&isa| arch(isa).knows_feature(*it)))?;
        let home =
            Isa::ALL.into_iter().find(|&isa| owner.is_none() && arch(isa).knows_feature(name));
        let message = match home {
            Some(isa) => {
                format!(
                    "'{name}' is a feature of {}: write '+{}.{name}'",
                    arch(isa).name(),
                    isa.tag()
                )
            }
            None => format!("unknown feature '{name}'; tables use LLVM's names, such as fullfp16"),
        };
        (file.start..file.end).contains(&place.start).then(|| Error::new(*place, message))
    });
    errors.unique_by(|error| error.place.start).collect()
}
