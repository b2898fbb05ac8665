//! The built-in tables. The build script has checked them and indexed their names, so all that
//! is left to do is to parse the one row, set or definition that a name leads to, on first use.

use std::sync::OnceLock;

use super::table::{
    family::{Entry, Family},
    library::Scope,
    parse,
    syntax::{Definition, Item, Set},
};

/// The text of one item, after the `header` and `needs` lines that govern it.
pub struct Excerpt {
    pub file: &'static str,
    pub line: u32,
    text: &'static str,
    /// Where the item itself starts in `text`.
    start: usize,
}

impl Excerpt {
    pub fn item_text(&self) -> &'static str {
        &self.text[self.start..]
    }

    fn parse(&self) -> Item {
        let items = parse::excerpt(self.text).ok().and_then(|mut items| items.pop());
        items.expect("the build script has parsed this item")
    }
}

// Defines `ROWS` and `HELPERS`, arrays of excerpts; `SETS` and `DEFINITIONS`, which map a name to a
// position in `HELPERS`; and `BUILTINS`, which maps a name to a row and a member of its family.
include!(concat!(env!("OUT_DIR"), "/tables.rs"));

static FAMILIES: [OnceLock<Box<Family>>; ROW_COUNT] = [const { OnceLock::new() }; ROW_COUNT];
static ITEMS: [OnceLock<Box<Item>>; HELPER_COUNT] = [const { OnceLock::new() }; HELPER_COUNT];

pub struct Embedded;

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILTINS.keys().copied()
}

pub fn row(name: &str) -> Option<&'static Excerpt> {
    BUILTINS.get(name).map(|&(row, _)| &ROWS[usize::from(row)])
}

fn helper(position: usize) -> &'static Item {
    ITEMS[position].get_or_init(|| Box::new(HELPERS[position].parse()))
}

impl Scope for Embedded {
    fn set(&self, name: &str) -> Option<(&Set, &dyn Scope)> {
        let Item::Set(set) = helper(*SETS.get(name)?) else { return None };
        Some((set, self))
    }

    fn definition(&self, name: &str) -> Option<(&Definition, &dyn Scope)> {
        let Item::Definition(definition) = helper(*DEFINITIONS.get(name)?) else { return None };
        Some((definition, self))
    }

    fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let &(row, member) = BUILTINS.get(name)?;
        let family = FAMILIES[usize::from(row)].get_or_init(|| {
            let Item::Row(row) = ROWS[usize::from(row)].parse() else { unreachable!("not a row") };
            Box::new(Family::new(row, self).expect("the build script has expanded this row"))
        });
        Some(Entry { family, member: member.into(), scope: self })
    }
}
