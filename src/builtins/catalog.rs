//! Finds builtins by name, in users' tables first and then in the built-in ones.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    Builtin,
    embedded::{self, Embedded},
    table::{
        Error, Isa, Place,
        library::{Library, Scope, is_identifier},
        parse,
        syntax::Tag,
    },
};
use crate::{
    diagnostics::Diagnostics,
    source::{FileId, SourceMap, Span},
    support::nearest,
    target::Arch,
};

/// All the builtins of one compilation. The default has the built-in ones, and costs nothing.
#[derive(Default)]
pub struct Catalog {
    /// Users' tables, each of which sees and overrides those before it.
    tables: Vec<Arc<Library>>,
}

/// Where a builtin's row is written.
pub struct RowSource {
    pub file: String,
    pub line: u32,
    pub text: String,
}

impl Catalog {
    /// Adds a user's table, or reports its mistakes and adds nothing.
    ///
    /// Only LLVM can judge the intrinsics that the rows name, which `rows::verify` asks it to do.
    pub fn load(&mut self, sources: &SourceMap, file: FileId, diagnostics: &mut Diagnostics) {
        let file = sources.file(file);
        // Each stray byte becomes one question mark, so that offsets stay right.
        let chunks = file.text().utf8_chunks();
        let text = chunks.map(|c| c.valid().to_owned() + &"?".repeat(c.invalid().len())).join("");
        let earlier: Arc<dyn Scope> = match self.tables.last() {
            Some(table) => table.clone(),
            None => Arc::new(Embedded),
        };
        let (library, mut errors) = match parse::table(&text, file.span().start) {
            Ok(items) => Library::new(items, Some(earlier)),
            Err(error) => (Library::default(), vec![error]),
        };
        errors.extend(unknown_features(&library, file.span()));
        for error in &errors {
            let diagnostic = diagnostics.error(span(error.place), error.to_string());
            let known = self.names().chain(library.names.keys().map(String::as_str));
            if let Some(name) = error.unknown_name.as_ref().and_then(|name| nearest(name, known)) {
                diagnostic.help(format!("did you mean '{name}'?"));
            }
        }
        if errors.is_empty() {
            self.tables.push(Arc::new(library));
        }
    }

    fn scope(&self) -> &dyn Scope {
        self.tables.last().map_or(&Embedded, |table| &**table as &dyn Scope)
    }

    /// The builtin of this name, which may be one that `arch` lacks: see [`Builtin::is_available`].
    ///
    /// The mangled name of an LLVM intrinsic finds the row that replaces it on x86-64.
    pub fn get(&self, name: &str, arch: Arch) -> Option<&Builtin> {
        let builtin = self.scope().entry(name)?.builtin(isa(arch), &[]);
        Some(builtin.expect("a table is checked before it joins the catalog"))
    }

    /// The architectures on which `name` can be called.
    pub fn architectures(&self, name: &str) -> impl Iterator<Item = Arch> {
        let is_available =
            move |&arch: &Arch| self.get(name, arch).is_some_and(Builtin::is_available);
        Arch::ALL.into_iter().filter(is_available)
    }

    /// The name of every builtin that C can call on any architecture, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = embedded::names().map(|name| name as &str);
        self.user_names().chain(built_in.filter(|name| is_identifier(name))).unique()
    }

    /// The names that users' tables give to C.
    pub fn user_names(&self) -> impl Iterator<Item = &str> {
        let names = self.tables.iter().flat_map(|table| table.names.keys()).map(String::as_str);
        names.filter(|name| is_identifier(name))
    }

    /// Every builtin in users' tables, also those that a later table overrides.
    pub fn user_builtins(&self, arch: Arch) -> impl Iterator<Item = &Builtin> {
        self.tables.iter().flat_map(move |table| {
            let entries = table.names.keys().filter_map(|name| table.entry(name));
            entries.filter_map(move |entry| Some(&**entry.builtin(isa(arch), &[]).ok()?))
        })
    }

    pub fn row(&self, name: &str, sources: &SourceMap) -> Option<RowSource> {
        if !self.tables.iter().any(|table| table.names.contains_key(name)) {
            let row = embedded::row(name)?;
            let text = row.item_text().to_owned();
            return Some(RowSource { file: row.file.to_owned(), line: row.line, text });
        }
        let span = span(self.scope().entry(name)?.family.row.place);
        let location = sources.location(span);
        let text = String::from_utf8_lossy(sources.text(span)).lines().join("\n");
        Some(RowSource { file: location.path.display().to_string(), line: location.line, text })
    }
}

/// The source text at a place in a user's table.
pub fn span(place: Place) -> Span {
    Span::new(place.start, place.end)
}

fn isa(arch: Arch) -> Isa {
    match arch {
        Arch::Aarch64 => Isa::A64,
        Arch::Arm => Isa::A32,
        Arch::X86_64 => Isa::X86,
    }
}

/// Finds the feature tags, written within `file`, that no architecture in question has.
fn unknown_features(library: &Library, file: Span) -> impl Iterator<Item = Error> {
    let tags = library.families.iter().flat_map(|family| {
        let on_members = family.members.iter().flat_map(|member| &member.tags);
        let on_bodies = family.row.bodies.iter().flat_map(|body| &body.tags);
        family.row.needs.iter().chain(on_members).chain(on_bodies)
    });
    let errors = tags.filter_map(move |tag| {
        let Tag::Feature(owner, name, place) = tag else { return None };
        let applies = |&arch: &Arch| isa(arch).heeds_features_of(*owner);
        let is_known = Arch::ALL.into_iter().filter(applies).any(|arch| arch.knows_feature(name));
        let message = match owner.is_none() && Arch::X86_64.knows_feature(name) {
            true => format!("'{name}' is a feature of x86-64: write '+x86.{name}'"),
            false => format!("unknown feature '{name}'; tables use LLVM's names, such as fullfp16"),
        };
        let error = Error::new(*place, message);
        (!is_known && (file.start..file.end).contains(&place.start)).then_some(error)
    });
    errors.unique_by(|error| error.place.start)
}
