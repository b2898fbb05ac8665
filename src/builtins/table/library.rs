//! The names that some tables define, in front of those of earlier tables.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{
    Error, Isa, Place, Result,
    family::{Entry, Family},
    syntax::{Definition, Item, Name, Row, Set},
};

/// Finds each name together with the scope of its own table, so that what a later table defines
/// never changes the meaning of an earlier one.
pub trait Scope: Send + Sync {
    fn set(&self, name: &str) -> Option<(&Set, &dyn Scope)>;
    fn definition(&self, name: &str) -> Option<(&Definition, &dyn Scope)>;
    fn entry(&self, name: &str) -> Option<Entry<'_>>;
}

#[derive(Default)]
pub struct Library {
    earlier: Option<Arc<dyn Scope>>,
    pub sets: HashMap<Name, Set>,
    pub definitions: HashMap<Name, Definition>,
    pub families: Vec<Family>,
    /// Each builtin's family, and its position there.
    pub names: BTreeMap<String, (usize, usize)>,
}

impl Library {
    /// Expands the rows among `items` and checks every builtin, for every architecture.
    /// A row is reported once, at its first mistake.
    pub fn new(items: Vec<Item>, earlier: Option<Arc<dyn Scope>>) -> (Self, Vec<Error>) {
        let mut library = Self { earlier, ..Self::default() };
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Item::Row(row) => rows.push(row),
                Item::Set(set) => {
                    errors.extend(define(&mut library.sets, set.name.clone(), set.place, set))
                }
                Item::Definition(new) => errors.extend(define(
                    &mut library.definitions,
                    new.name.clone(),
                    new.place,
                    new,
                )),
            }
        }
        errors.extend(rows.into_iter().filter_map(|row| library.add(row).err()));
        if errors.is_empty() {
            errors.extend(library.families.iter().filter_map(|family| library.check(family).err()));
        }
        // A row that calls a faulty one meets the same mistake again.
        errors.sort_by_key(|error| error.place.start);
        errors.dedup_by_key(|error| error.place);
        (library, errors)
    }

    fn add(&mut self, row: Row) -> Result<()> {
        let family = Family::new(row, self)?;
        let place = family.row.name.path.place;
        let names = (0..family.members.len()).map(|member| family.name(member));
        let names = names.collect::<Result<Vec<_>>>()?;
        let has_types = !family.row.name.types.is_empty();
        self.families.push(family);
        for (member, name) in names.into_iter().enumerate() {
            if !name.starts_with("llvm.") && (has_types || !is_identifier(&name)) {
                return place.error(format!("'{name}' is neither a C name nor an LLVM intrinsic"));
            }
            if self.names.contains_key(&name) {
                return Err(repeated(&name, place));
            }
            self.names.insert(name, (self.families.len() - 1, member));
        }
        Ok(())
    }

    fn check(&self, family: &Family) -> Result<()> {
        for member in 0..family.members.len() {
            for isa in Isa::ALL {
                Entry { family, member, scope: self }.builtin(isa, &[])?;
            }
        }
        Ok(())
    }
}

/// Adds a set or a definition, and gives the error if its name was taken.
fn define<T>(known: &mut HashMap<Name, T>, name: Name, place: Place, item: T) -> Option<Error> {
    known.insert(name.clone(), item).map(|_| repeated(&name, place))
}

fn repeated(name: &str, place: Place) -> Error {
    Error::new(place, format!("'{name}' is defined twice"))
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl Scope for Library {
    fn set(&self, name: &str) -> Option<(&Set, &dyn Scope)> {
        match self.sets.get(name) {
            Some(set) => Some((set, self)),
            None => self.earlier.as_ref()?.set(name),
        }
    }

    fn definition(&self, name: &str) -> Option<(&Definition, &dyn Scope)> {
        match self.definitions.get(name) {
            Some(definition) => Some((definition, self)),
            None if self.names.contains_key(name) => None,
            None => self.earlier.as_ref()?.definition(name),
        }
    }

    fn entry(&self, name: &str) -> Option<Entry<'_>> {
        match self.names.get(name) {
            Some(&(family, member)) => {
                Some(Entry { family: &self.families[family], member, scope: self })
            }
            None => self.earlier.as_ref()?.entry(name),
        }
    }
}
