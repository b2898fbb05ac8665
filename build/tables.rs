//! Checks the built-in tables, and writes their items and a perfect hash of their names as Rust.

#[expect(dead_code, reason = "only the compiler reads the checked bodies")]
#[path = "../src/builtins/table/mod.rs"]
mod table;

use std::{
    env,
    fmt::{self, Write as _},
    fs,
    hash::{DefaultHasher, Hash as _, Hasher as _},
    io,
    path::Path,
};

use table::{
    Error, Place,
    library::Library,
    syntax::{Row, Tag},
};

use crate::Outcome;

const FOLDER: &str = "builtins-tables";

/// One table, and its first offset in a space that all the tables share.
#[derive(Hash)]
struct File {
    path: String,
    text: String,
    start: u32,
}

struct Tables(Vec<File>);

pub fn generate(out_dir: &Path) -> Outcome {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut tables = Tables(Vec::new());
    tables.read(Path::new(FOLDER))?;

    // Cargo also reruns the script for the sake of its other outputs.
    let output = out_dir.join("tables.rs");
    let stamp = format!("// {:x}\n", tables.fingerprint()?);
    if fs::read_to_string(&output).is_ok_and(|earlier| earlier.starts_with(&stamp)) {
        return Ok(());
    }
    let library = tables.check().map_err(|errors| tables.describe(&errors))?;
    Ok(fs::write(output, stamp + &tables.index(&library)?)?)
}

impl Tables {
    fn read(&mut self, folder: &Path) -> io::Result<()> {
        let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            if path.is_dir() {
                self.read(&path)?;
            } else if path.extension().is_some_and(|extension| extension == "tbl") {
                let text = fs::read_to_string(&path)?.trim_start_matches('\u{feff}').to_owned();
                let start = self.0.last().map_or(0, |last| last.start + last.text.len() as u32 + 1);
                self.0.push(File { path: path.display().to_string(), text, start });
            }
        }
        Ok(())
    }

    /// Changes with the tables, and with the code that checks them.
    fn fingerprint(&self) -> io::Result<u64> {
        let mut hasher = DefaultHasher::new();
        (&self.0, fs::metadata(env::current_exe()?)?.modified()?).hash(&mut hasher);
        Ok(hasher.finish())
    }

    fn check(&self) -> Result<Library, Vec<Error>> {
        let (mut items, mut errors) = (Vec::new(), Vec::new());
        for file in &self.0 {
            match table::parse::table(&file.text, file.start) {
                Ok(found) => items.extend(found),
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let (library, errors) = Library::new(items, None);
        if errors.is_empty() { Ok(library) } else { Err(errors) }
    }

    /// The file that holds `place`, and its text up to there.
    fn locate(&self, place: Place) -> (&File, &str) {
        let file = &self.0[self.0.partition_point(|file| file.start <= place.start) - 1];
        (file, &file.text[..(place.start - file.start) as usize])
    }

    fn text(&self, place: Place) -> &str {
        let (file, before) = self.locate(place);
        &file.text[before.len()..][..(place.end - place.start) as usize]
    }

    fn describe(&self, errors: &[Error]) -> String {
        let line = |error: &Error| {
            let (file, before) = self.locate(error.place);
            let line = before.split('\n').count();
            let column = before.rsplit('\n').next().map_or(0, str::len) + 1;
            format!("{}:{line}:{column}: error: {error}\n", file.path)
        };
        errors.iter().map(line).collect()
    }

    /// The Rust source that `src/builtins/embedded.rs` includes.
    fn index(&self, library: &Library) -> Result<String, fmt::Error> {
        let (mut sets, mut definitions) = (phf_codegen::Map::new(), phf_codegen::Map::new());
        let set_items = library.sets.values().map(|set| (set.place, &*set.name, true));
        let other_items = library.definitions.values().map(|d| (d.place, &*d.name, false));
        let mut helpers: Vec<_> = set_items.chain(other_items).collect();
        helpers.sort_by_key(|(place, ..)| place.start);
        for (position, &(_, name, is_set)) in helpers.iter().enumerate() {
            if is_set { &mut sets } else { &mut definitions }.entry(name, position.to_string());
        }
        let mut builtins = phf_codegen::Map::new();
        for (name, position) in &library.names {
            builtins.entry(name.as_str(), format!("{position:?}"));
        }
        let helpers = helpers.iter().map(|&(place, ..)| self.excerpt(place, String::new()));
        let rows = library.families.iter().map(|family| &family.row);
        let rows = rows.map(|row| self.excerpt(row.place, self.governing_lines(row)));

        let mut code = String::new();
        for (name, list) in [("HELPER", helpers.collect::<Vec<_>>()), ("ROW", rows.collect())] {
            writeln!(code, "const {name}_COUNT: usize = {};", list.len())?;
            writeln!(code, "static {name}S: [Excerpt; {name}_COUNT] = [{}];", list.concat())?;
        }
        for (name, value, map) in [
            ("SETS", "usize", sets),
            ("DEFINITIONS", "usize", definitions),
            ("BUILTINS", "(u16, u16)", builtins),
        ] {
            writeln!(code, "static {name}: phf::Map<&str, {value}> = {};", map.build())?;
        }
        Ok(code)
    }

    /// The `header` and `needs` lines that give a row its meaning when it is parsed alone.
    fn governing_lines(&self, row: &Row) -> String {
        let tag = |tag: &Tag| match tag {
            Tag::Only(isa) => format!("+{isa:?}").to_lowercase(),
            Tag::Feature(.., place) => self.text(*place).to_owned(),
        };
        let header = row.header.as_ref().map(|name| format!("header {name}\n"));
        format!(
            "{}needs {}\n",
            header.unwrap_or_default(),
            row.needs.iter().map(tag).collect::<String>()
        )
    }

    fn excerpt(&self, place: Place, lines_before: String) -> String {
        let (file, before) = self.locate(place);
        let (line, start) = (before.split('\n').count(), lines_before.len());
        let text = lines_before + &self.text(place).replace("\r\n", "\n");
        format!(
            "Excerpt {{ file: {:?}, line: {line}, text: {text:?}, start: {start} }},\n",
            file.path
        )
    }
}
