//! Checks the built-in tables, and writes each folder's items and their index for the binary.

#[expect(dead_code, reason = "only the compiler reads the checked bodies")]
#[path = "../src/builtins/table/mod.rs"]
mod table;

use std::{
    cell::OnceCell,
    env, fs,
    hash::{DefaultHasher, Hash as _, Hasher as _},
    io,
    path::Path,
    sync::Arc,
};

use table::{
    Error, Place,
    index::Key,
    library::Library,
    load::Surroundings,
    syntax::{Item, Mark, Table, Tag},
};

use crate::Outcome;

const ROOT: &str = "builtins-tables";

/// One table, and its first offset in a space that all the tables share.
#[derive(Hash)]
struct File {
    folder: String,
    path: String,
    text: String,
    start: u32,
}

/// An instruction set. The tables that are in no folder make one with an empty name.
struct Folder {
    name: String,
    uses: Vec<String>,
    library: OnceCell<Arc<Library>>,
}

#[derive(Default)]
struct Tables {
    files: Vec<File>,
    /// Each comes after the folders that it uses.
    folders: Vec<Folder>,
}

type Checked<T> = Result<T, Vec<Error>>;

pub fn generate(out_dir: &Path) -> Outcome {
    println!("cargo::rerun-if-changed={ROOT}");
    let mut tables = Tables::default();
    tables.read(Path::new(ROOT), "")?;
    tables.order_folders()?;
    let mut list = String::new();
    for folder in &tables.folders {
        // Checking takes seconds, so a folder is checked only when it or what it uses has changed.
        let output = out_dir.join(format!("tables-{}.rs", folder.name));
        let stamp = format!("// {:x}\n", tables.fingerprint(folder)?);
        if !fs::read_to_string(&output).is_ok_and(|earlier| earlier.starts_with(&stamp)) {
            let code = tables.code(folder).map_err(|errors| tables.describe(&errors))?;
            fs::write(&output, stamp + &code)?;
        }
        list += &format!("include!({output:?}),\n");
    }
    let count = format!("const FOLDER_COUNT: usize = {};", tables.folders.len());
    let code = format!("{count}\nstatic FOLDERS: [Folder; FOLDER_COUNT] = [\n{list}];\n");
    Ok(fs::write(out_dir.join("tables.rs"), code)?)
}

/// Writes out each header's typedefs for each machine, so that no compilation has to.
fn typedefs(library: &Library) -> String {
    let mut headers: Vec<_> = library.index.all(Key::Declares).map(|(header, _)| header).collect();
    headers.dedup();
    let (set, mut code) = (&library.instruction_set, String::new());
    for (header, machine) in
        set.machines().flat_map(|it| headers.iter().map(move |name| (name, it)))
    {
        let (isa, is_native) = (machine.isa, set.is_native(machine));
        let text = library.typedefs(header, machine);
        code += &format!(
            "Typedefs {{ header: {header:?}, isa: Isa::{isa:?}, is_native: {is_native}, text: {text:?} }},\n"
        );
    }
    code
}

impl Tables {
    fn read(&mut self, directory: &Path, folder: &str) -> io::Result<()> {
        let entries = fs::read_dir(directory)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            if path.is_dir() {
                let own = path.file_name().unwrap_or_default().to_string_lossy();
                self.read(&path, if folder.is_empty() { &own } else { folder })?;
            } else if path.extension().is_some_and(|extension| extension == "tbl") {
                let text = fs::read_to_string(&path)?.trim_start_matches('\u{feff}').to_owned();
                let start = self.files.last().map_or(0, |it| it.start + it.text.len() as u32 + 1);
                let (folder, path) = (folder.to_owned(), path.display().to_string());
                self.files.push(File { folder, path, text, start });
            }
        }
        Ok(())
    }

    fn order_folders(&mut self) -> Outcome {
        let mut names: Vec<_> = self.files.iter().map(|file| file.folder.clone()).collect();
        names.sort();
        names.dedup();
        let mut waiting = Vec::new();
        for name in names {
            let lines = self.files_of(&name).flat_map(|file| file.text.lines());
            let lists = lines.filter_map(|line| line.strip_prefix("uses ")?.split('#').next());
            let uses = lists.flat_map(str::split_whitespace).map(str::to_owned).collect();
            waiting.push(Folder { name, uses, library: OnceCell::new() });
        }
        while let Some(first) = waiting.first() {
            let is_ready = |it: &Folder| it.uses.iter().all(|name| self.folder(name).is_some());
            let ready = waiting.iter().position(is_ready);
            let ready = ready.ok_or(format!("{ROOT}/{} uses itself or no folder", first.name))?;
            self.folders.push(waiting.remove(ready));
        }
        Ok(())
    }

    fn folder(&self, name: &str) -> Option<&Folder> {
        self.folders.iter().find(|folder| folder.name == name)
    }

    fn files_of(&self, folder: &str) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.folder == folder)
    }

    /// Changes with the folder, with those that it sees, and with the code that checks them.
    fn fingerprint(&self, folder: &Folder) -> io::Result<u64> {
        let mut hasher = DefaultHasher::new();
        fs::metadata(env::current_exe()?)?.modified()?.hash(&mut hasher);
        for file in self.files_of("").chain(self.files_of(&folder.name)) {
            (&file.path, &file.text).hash(&mut hasher);
        }
        for used in folder.uses.iter().filter_map(|name| self.folder(name)) {
            self.fingerprint(used)?.hash(&mut hasher);
        }
        Ok(hasher.finish())
    }

    fn parse(&self, folder: &Folder) -> Checked<Table> {
        let (mut whole, mut errors) = (Table::default(), Vec::new());
        for file in self.files_of(&folder.name) {
            match table::parse::table(&file.text, file.start) {
                Ok(Table { instruction_sets, uses, items }) => {
                    whole.instruction_sets.extend(instruction_sets);
                    whole.uses.extend(uses);
                    whole.items.extend(items);
                }
                Err(error) => errors.push(error),
            }
        }
        if errors.is_empty() { Ok(whole) } else { Err(errors) }
    }

    fn library<'f>(&self, folder: &'f Folder, table: Option<Table>) -> Checked<&'f Arc<Library>> {
        if let Some(library) = folder.library.get() {
            return Ok(library);
        }
        let table = table.map_or_else(|| self.parse(folder), Ok)?;
        let common = self.folder("").filter(|_| !folder.name.is_empty());
        for seen in folder.uses.iter().filter_map(|name| self.folder(name)).chain(common) {
            self.library(seen, None)?;
        }
        let find = |name: &str| self.folder(name)?.library.get().cloned();
        let surroundings = Surroundings::of(&table, &[], find, find(""));
        let library = Library::new(table.items, surroundings.map_err(|error| vec![error])?)?;
        Ok(folder.library.get_or_init(|| library.into()))
    }

    /// The expression for one `Folder` of `src/builtins/embedded.rs`.
    fn code(&self, folder: &Folder) -> Checked<String> {
        let table = self.parse(folder)?;
        let mut preamble: Vec<_> =
            table.instruction_sets.iter().map(|&(_, place)| self.text(place)).collect();
        preamble.extend(table.uses.iter().map(|(name, _)| format!("uses {name}")));
        let library = self.library(folder, Some(table))?;
        let mut errors = library.check();
        if *library.instruction_set.name != folder.name {
            let start = self.files_of(&folder.name).next().map_or(0, |file| file.start);
            let problem = format!("this folder needs the line 'instructions {}'", folder.name);
            errors.push(Error::new(Place { start, end: start }, problem));
        }
        let operators = library.items().filter(|item| matches!(item, Item::Operator(_)));
        errors.extend(
            operators.map(|it| Error::new(it.place(), "only a user's table has operators")),
        );
        if !errors.is_empty() {
            return Err(errors);
        }
        let (name, preamble, index) = (&folder.name, preamble.join("\n"), &library.index.0);
        let items: String = library.items().map(|item| self.excerpt(item)).collect();
        let typedefs = typedefs(library);
        Ok(format!(
            "Folder {{ name: {name:?}, preamble: {preamble:?}, index: {index:?}, \
             items: &[\n{items}], typedefs: &[\n{typedefs}] }}"
        ))
    }

    /// The file that holds `place`, and its text up to there.
    fn locate(&self, place: Place) -> (&File, &str) {
        let file = &self.files[self.files.partition_point(|file| file.start <= place.start) - 1];
        (file, &file.text[..(place.start - file.start) as usize])
    }

    fn text(&self, place: Place) -> String {
        let (file, before) = self.locate(place);
        file.text[before.len()..][..(place.end - place.start) as usize].replace("\r\n", "\n")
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

    /// The `header` and `needs` lines that give a row its meaning when it is parsed alone.
    fn governing_lines(&self, item: &Item) -> String {
        let Some(domain) = item.domain() else { return String::new() };
        let tag = |tag: &Tag| match tag {
            Tag::Only(Mark::Isa(isa)) => format!("+{}", isa.tag()),
            Tag::Only(Mark::Native) => "+native".to_owned(),
            Tag::Only(Mark::Portable) => "+portable".to_owned(),
            Tag::Feature(.., place) => self.text(*place),
        };
        let header = domain.header.as_ref().map(|name| format!("header {name}\n"));
        let needs: String = domain.needs.iter().map(tag).collect();
        format!("{}needs {needs}\n", header.unwrap_or_default())
    }

    fn excerpt(&self, item: &Item) -> String {
        let (File { path, .. }, before) = self.locate(item.place());
        let (line, lines_before) = (before.split('\n').count(), self.governing_lines(item));
        let (start, text) = (lines_before.len(), lines_before + &self.text(item.place()));
        format!("Excerpt {{ file: {path:?}, line: {line}, text: {text:?}, start: {start} }},\n")
    }
}
