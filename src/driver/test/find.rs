//! Finds the tests in the files and folders that the command line names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{
    case::Case,
    directive::{self, Directive, Keyword},
};
use crate::{
    diagnostics::{Diagnostics, Message, Position, Severity},
    driver::input::{cannot, read_file},
    source::{SourceMap, Text},
    support::{HashMap, HashSet},
};

/// Of the files in a folder, those with these extensions are looked at.
const EXTENSIONS: [&str; 4] = ["c", "s", "S", "ll"];

#[derive(Default)]
pub struct Found {
    /// Those of one file stand together.
    pub cases: Vec<Case>,
    /// What was wrong with a path or a directive.
    pub messages: Vec<Message>,
    seen: HashSet<PathBuf>,
    /// The directive that each golden file belongs to.
    owners: HashMap<PathBuf, Position>,
}

impl Found {
    pub fn add(&mut self, path: &Path) {
        if path.is_dir() {
            self.add_folder(path);
        } else if !self.add_file(path) {
            let text = format!("'{}' has no directive, so it is no test", path.display());
            self.messages.push(Message::new(Severity::Note, text));
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let entries = match fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(entries) => entries,
            Err(error) => return self.messages.push(cannot("read", folder, &error)),
        };
        let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
        for entry in entries.into_iter().filter(|it| !is_hidden(it)).sorted_by_key(|it| it.path()) {
            let path = entry.path();
            let path = path.strip_prefix(".").unwrap_or(&path);
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(path);
            } else if path.is_file()
                && EXTENSIONS.iter().any(|it| path.extension() == Some(it.as_ref()))
            {
                self.add_file(path);
            }
        }
    }

    /// Whether the file has been dealt with: as a test, or by an error.
    fn add_file(&mut self, path: &Path) -> bool {
        if !self.seen.insert(identity(path)) {
            return true;
        }
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let file = read_file(path).and_then(|bytes| {
            let added = Text::new(&bytes).and_then(|text| sources.add(path, text));
            added.map_err(|error| {
                Message::error(format!("cannot read '{}': {error}", path.display()))
            })
        });
        let file = match file {
            Ok(file) => sources.file(file),
            Err(message) => {
                self.messages.push(message);
                return true;
            }
        };
        let directives = directive::read(file, &mut diagnostics);
        let text = String::from_utf8_lossy(file.text());
        let mut cases = Vec::new();
        for directive in directives.iter().filter(|it| it.keyword != Keyword::Cpu) {
            let position = sources.location(directive.span).into();
            cases.extend(Case::all(directive, position, &text, &directives));
        }
        cases.iter().for_each(|case| self.claim_goldens(case, &mut diagnostics));
        let errors = diagnostics.take_messages(&sources);
        let is_test = !errors.is_empty() || !cases.is_empty();
        // A file with a faulty directive is left alone, so that `--bless` cannot harm it.
        self.cases.extend(cases.into_iter().filter(|_| errors.is_empty()));
        self.messages.extend(errors);
        is_test
    }

    /// Refuses two tests that would overwrite each other's golden files.
    fn claim_goldens(&mut self, case: &Case, diagnostics: &mut Diagnostics) {
        let Directive { keyword, span, .. } = case.directive;
        let (golden, help) = match keyword {
            Keyword::Golden | Keyword::Errors => {
                (case.golden("stdout"), "give one of them a name, as in 'GOLDEN(fast):'")
            }
            Keyword::Run => (case.golden("output"), "rename one of the files"),
            _ => return,
        };
        let owner = self.owners.entry(identity(&golden)).or_insert_with(|| case.position.clone());
        // All the programs of one file must print the same.
        if *owner != case.position && (keyword != Keyword::Run || owner.path != case.position.path)
        {
            let (golden, path, line) = (golden.display(), owner.path.display(), owner.line);
            diagnostics
                .error(span, format!("'{golden}' already belongs to {path}:{line}"))
                .help(help);
        }
    }
}

/// One spelling for all the paths that lead to a name in a folder.
fn identity(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::canonicalize(&folder).unwrap_or(folder).join(path.file_name().unwrap_or_default())
}
