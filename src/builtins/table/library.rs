//! A library: the items of one table or one folder of tables, and the libraries that it sees.

use std::{
    iter,
    sync::{Arc, OnceLock},
};

use super::{
    Result,
    entry::Entry,
    family::{Family, Given},
    index::{Index, Key, Position},
    load::Surroundings,
    machine::{InstructionSet, Isa, Machine},
    memo::Memo,
    parse,
    syntax::{Definition, Form, Item, Set, Size},
};

/// A look-up also gives the library that has the name, where the names in its text are then looked
/// up. So a later table never changes the meaning of an earlier one.
pub struct Library {
    /// The instruction set that its rows belong to.
    pub instruction_set: Arc<InstructionSet>,
    /// Where it looks for the names that it does not define, in order.
    pub outer: Vec<Arc<Library>>,
    pub index: Index,
    pub(super) slots: Vec<Slot>,
    pub(super) written_typedefs: &'static [Typedefs],
}

/// The typedefs of a built-in header on one kind of machine, which the build has written out.
pub struct Typedefs {
    pub header: &'static str,
    pub isa: Isa,
    pub is_native: bool,
    pub text: &'static str,
}

/// The text of one built-in item, after the `header` and `needs` lines that govern it.
pub struct Excerpt {
    pub file: &'static str,
    pub line: u32,
    pub text: &'static str,
    /// Where the item itself starts in `text`.
    pub start: usize,
}

#[derive(Default)]
pub(super) struct Slot {
    excerpt: Option<&'static Excerpt>,
    item: OnceLock<Box<Item>>,
    families: Memo<Given, Family>,
}

impl Slot {
    pub(super) fn of(item: Item) -> Self {
        Self { item: Box::new(item).into(), ..Self::default() }
    }
}

/// Defines the look-up of one kind of helper.
macro_rules! helper {
    ($function:ident, $kind:ident, $ty:ty) => {
        pub fn $function(&self, name: &str) -> Option<(&$ty, &Self)> {
            match self.helper(Key::$kind, name)? {
                (Item::$kind(found), home) => Some((found, home)),
                _ => None,
            }
        }
    };
}

impl Library {
    /// A library that has been checked before, and whose items are parsed on first use.
    pub fn embedded(
        Surroundings { instruction_set, outer }: Surroundings,
        index: &'static str,
        excerpts: &'static [Excerpt],
        written_typedefs: &'static [Typedefs],
    ) -> Self {
        let slots = excerpts.iter().map(|it| Slot { excerpt: Some(it), ..Slot::default() });
        Self {
            instruction_set,
            outer,
            index: Index(index.into()),
            slots: slots.collect(),
            written_typedefs,
        }
    }

    /// Itself, and then each library that it sees.
    pub fn scope(&self) -> impl Iterator<Item = &Self> {
        iter::once(self).chain(self.outer.iter().map(|library| &**library))
    }

    pub fn item(&self, item: usize) -> &Item {
        let slot = &self.slots[item];
        slot.item.get_or_init(|| {
            let table = slot.excerpt.and_then(|excerpt| parse::excerpt(excerpt.text).ok());
            Box::new(table.and_then(|mut it| it.items.pop()).expect("the build has parsed it"))
        })
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        (0..self.slots.len()).map(|item| self.item(item))
    }

    pub fn excerpt(&self, item: usize) -> Option<&'static Excerpt> {
        self.slots[item].excerpt
    }

    /// The members of a row of builtins or types. `given` settles a row that takes any size.
    pub fn family(&self, item: usize, given: Given) -> Result<&Family> {
        self.slots[item].families.get(given, |given| Family::new(self.item(item), given, self))
    }

    pub fn entry_at(&self, Position { item, member }: Position) -> Entry<'_> {
        let family = self.family(item, Given::new()).expect("only an expanded row has an index");
        Entry { library: self, item, member: &family.members[member] }
    }

    /// What this library itself defines under a name.
    pub fn entries(&self, key: Key, name: &str) -> impl Iterator<Item = Entry<'_>> {
        self.index.find(key, name).map(|position| self.entry_at(position))
    }

    /// The builtin with this full name, or the row that replaces this intrinsic.
    pub fn entry(&self, name: &str) -> Option<Entry<'_>> {
        self.scope().find_map(|library| library.entries(Key::Builtin, name).next())
    }

    /// The row that says what a mangled intrinsic means on a machine that lacks it.
    pub fn replacement(&self, name: &str, machine: Machine) -> Option<Entry<'_>> {
        let mut libraries = self.scope().filter(|it| it.instruction_set.is_portable(machine));
        libraries.find_map(|library| library.entries(Key::Builtin, name).next())
    }

    helper!(size, Size, Size);
    helper!(set, Set, Set);
    helper!(definition, Definition, Definition);
    helper!(spelling, Spelling, Definition);
    helper!(form, Form, Form);

    fn helper(&self, key: Key, name: &str) -> Option<(&Item, &Self)> {
        for library in self.scope() {
            if let Some(Position { item, .. }) = library.index.find(key, name).next() {
                return Some((library.item(item), library));
            }
            // Both are called by name, so a builtin hides an earlier table's definition.
            if key == Key::Definition && library.index.find(Key::Builtin, name).next().is_some() {
                break;
            }
        }
        None
    }
}
