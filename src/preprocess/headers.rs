//! Finds headers in the search path and remembers what is known about each.

use std::{
    fs::{self, Metadata},
    io::{self, Read},
    ops::{Index, IndexMut},
    os::unix::fs::{FileTypeExt, MetadataExt},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Capabilities, Dependency, SearchPath, Spelling};
use crate::{
    source::Text,
    support::{HashMap, HashSet},
};

/// The name and text of each file in `include/`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// The folder whose headers have what tables declare, each for the header of the same name.
const TABLES: &str = "mcc/tables/";

/// One file, by whatever paths it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeaderId(usize);

pub struct Header {
    contents: Contents,
    /// Read when first needed.
    text: Option<Text>,
    /// While this macro is defined, the file holds nothing.
    pub guard: Option<Spelling>,
    /// `#pragma once`.
    pub is_once: bool,
    pub was_entered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Contents {
    Embedded(usize),
    /// A position in [`Headers::generated`].
    Generated(usize),
    Disk {
        device: u64,
        inode: u64,
    },
}

impl From<&Metadata> for Contents {
    fn from(metadata: &Metadata) -> Self {
        Self::Disk { device: metadata.dev(), inode: metadata.ino() }
    }
}

/// A header as one search found it.
#[derive(Clone)]
pub struct Found {
    pub id: HeaderId,
    pub path: Arc<Path>,
    /// Its place in the search path, after which `#include_next` goes on.
    pub directory: Option<usize>,
    pub is_system: bool,
}

struct Directory {
    /// Absent for the embedded headers.
    path: Option<PathBuf>,
    is_system: bool,
}

#[derive(Default)]
pub struct Headers {
    directories: Vec<Directory>,
    /// Where the search for a `<name>` starts.
    pub first_angled: usize,
    headers: Vec<Header>,
    by_contents: HashMap<Contents, HeaderId>,
    by_path: HashMap<PathBuf, Option<HeaderId>>,
    /// The name and text of each header that tables have given.
    generated: Vec<(String, String)>,
    listed: HashSet<Arc<Path>>,
    pub dependencies: Vec<Dependency>,
}

impl Headers {
    /// Keeps each directory once. One that is also a system directory keeps that later place.
    pub fn new(search_path: &SearchPath) -> Self {
        let existing = |paths: &[PathBuf], is_system, seen: &mut HashSet<Contents>| {
            let is_new = |path: &&PathBuf| {
                fs::metadata(path).is_ok_and(|found| seen.insert((&found).into()))
            };
            let directory = |path: &PathBuf| Directory { path: Some(path.clone()), is_system };
            paths.iter().filter(is_new).map(directory).collect::<Vec<_>>()
        };
        let mut seen = HashSet::default();
        let mut system = existing(&search_path.system, true, &mut seen);
        system.extend(
            (!search_path.omits_embedded).then_some(Directory { path: None, is_system: true }),
        );
        system.extend(existing(&search_path.standard, true, &mut seen));
        let mut directories = existing(&search_path.quoted, false, &mut seen.clone());
        let first_angled = directories.len();
        directories.extend(existing(&search_path.user, false, &mut seen));
        directories.extend(system);
        Self { directories, first_angled, ..Self::default() }
    }

    /// Searches the directories from the one numbered `first` on.
    pub fn search(&mut self, name: &Path, first: usize, later: &dyn Capabilities) -> Option<Found> {
        let text = name.to_str().unwrap_or_default();
        if let Some(header) = text.strip_prefix(TABLES) {
            return self.generate(header, later);
        }
        let found = (first..self.directories.len()).find_map(|index| {
            let Directory { path, is_system } = &self.directories[index];
            let (is_system, path) = (*is_system, path.as_ref().map(|path| path.join(name)));
            let found = match path {
                Some(path) => self.at(path, is_system),
                None => self.embedded(name).filter(|_| later.withholds(text).is_none()),
            };
            Some(Found { directory: Some(index), ..found? })
        });
        // A user's table needs no file for its header.
        let is_own = || Self::embedded_names().any(|own| own == text);
        found.or_else(|| {
            (!is_own() && later.withholds(text).is_none()).then(|| self.generate(text, later))?
        })
    }

    fn generate(&mut self, header: &str, later: &dyn Capabilities) -> Option<Found> {
        let known = self.generated.iter().position(|(name, _)| name == header);
        if known.is_none() {
            self.generated.push((header.to_owned(), later.table_text(header)?));
        }
        let id = self.identify(Contents::Generated(known.unwrap_or(self.generated.len() - 1)));
        self[id].is_once = true;
        let path = PathBuf::from(format!("<{TABLES}{header}>")).into();
        Some(Found { id, path, directory: None, is_system: true })
    }

    pub fn at(&mut self, path: PathBuf, is_system: bool) -> Option<Found> {
        let id = self.by_path.get(&path).copied().unwrap_or_else(|| {
            let metadata = fs::metadata(&path).ok().filter(|metadata| !metadata.is_dir());
            let id = metadata.map(|metadata| self.identify((&metadata).into()));
            *self.by_path.entry(path.clone()).or_insert(id)
        })?;
        Some(Found { id, path: path.into(), directory: None, is_system })
    }

    fn embedded(&mut self, name: &Path) -> Option<Found> {
        let index = EMBEDDED.iter().position(|(embedded, _)| name.as_os_str() == *embedded)?;
        // ccache and debuggers take a name in angle brackets for one that is not on disk.
        let path = PathBuf::from(format!("<mcc/{}>", EMBEDDED[index].0)).into();
        Some(Found {
            id: self.identify(Contents::Embedded(index)),
            path,
            directory: None,
            is_system: true,
        })
    }

    fn identify(&mut self, contents: Contents) -> HeaderId {
        *self.by_contents.entry(contents).or_insert_with(|| {
            let header =
                Header { contents, text: None, guard: None, is_once: false, was_entered: false };
            self.headers.push(header);
            HeaderId(self.headers.len() - 1)
        })
    }

    pub fn text(&mut self, found: &Found) -> io::Result<Text> {
        if let Some(text) = &self[found.id].text {
            return Ok(text.clone());
        }
        let text = Text::new(&self.read(found, None)?).map_err(io::Error::other)?;
        Ok(self[found.id].text.insert(text).clone())
    }

    /// The bytes of a file. Without a `limit` a device is empty, for it may have no end.
    pub fn read(&self, found: &Found, limit: Option<u64>) -> io::Result<Vec<u8>> {
        let held = match self[found.id].contents {
            Contents::Embedded(index) => Some(EMBEDDED[index].1),
            Contents::Generated(index) => Some(self.generated[index].1.as_bytes()),
            Contents::Disk { .. } => None,
        };
        if let Some(bytes) = held {
            return Ok(bytes[..bytes.len().min(limit.unwrap_or(u64::MAX) as usize)].to_vec());
        }
        let file = fs::File::open(&found.path)?;
        let metadata = file.metadata()?;
        let size = if metadata.file_type().is_fifo() { u64::MAX } else { metadata.len() };
        let mut bytes = Vec::new();
        bytes.try_reserve(limit.map_or(metadata.len(), |_| 0) as usize)?;
        file.take(limit.unwrap_or(size)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Notes that the output depends on a file, unless that is embedded.
    pub fn depend_on(&mut self, found: &Found) {
        if matches!(self[found.id].contents, Contents::Disk { .. }) {
            self.list(&found.path, found.is_system);
        }
    }

    pub fn list(&mut self, path: &Arc<Path>, is_system: bool) {
        if self.listed.insert(path.clone()) {
            let path = path.strip_prefix(".").unwrap_or(path).into();
            self.dependencies.push(Dependency { path, is_system });
        }
    }

    /// The names that a missing header may be a typo of, apart from those on disk.
    pub fn embedded_names() -> impl Iterator<Item = &'static str> {
        EMBEDDED.iter().map(|(name, _)| *name)
    }
}

impl Index<HeaderId> for Headers {
    type Output = Header;

    fn index(&self, id: HeaderId) -> &Header {
        &self.headers[id.0]
    }
}

impl IndexMut<HeaderId> for Headers {
    fn index_mut(&mut self, id: HeaderId) -> &mut Header {
        &mut self.headers[id.0]
    }
}
