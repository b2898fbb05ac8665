//! Leads from a name to the items of a library that define it.
//!
//! An index is sorted lines of text, searched in place, so the binary holds it with no set-up.

use std::{borrow::Cow, fmt::Write};

/// What a name is looked up as. Its letter starts the name's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Key {
    Size = b'z',
    Set = b's',
    Definition = b'd',
    Spelling = b'p',
    Form = b'f',
    /// A declared type, by its name in C.
    Type = b't',
    /// A declared type, by its spelling in rows.
    TypeOf = b'u',
    /// The rows of types, by their header's name, which is empty if they need none.
    Declares = b'h',
    /// The rows of builtins, in the same way.
    Reveals = b'r',
    Builtin = b'b',
    /// A builtin, by the short name that it shares with others.
    Overload = b'o',
    /// The lines that declare an operator, by its symbol.
    Operator = b'e',
    Rewrite = b'w',
}

impl Key {
    pub fn may_repeat(self) -> bool {
        use Key::*;
        matches!(self, Type | TypeOf | Declares | Reveals | Overload | Operator)
    }
}

/// An item of a library, and a member of its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub item: usize,
    pub member: usize,
}

/// Each line is a key's letter, a name, a tab, and a position in two numbers of fixed width.
#[derive(Default)]
pub struct Index(pub Cow<'static, str>);

const ITEM_DIGITS: usize = 8;

impl Index {
    pub fn extend(&mut self, names: impl IntoIterator<Item = (Key, String, Position)>) {
        let mut text = self.0.to_string();
        for (key, name, Position { item, member }) in names {
            // Writing to a `String` cannot fail.
            _ = writeln!(text, "{}{name}\t{item:0ITEM_DIGITS$x}{member:04x}", key as u8 as char);
        }
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        lines.sort_unstable();
        self.0 = lines.concat().into();
    }

    /// What has the name, in the order of the table.
    pub fn find(&self, key: Key, name: &str) -> impl Iterator<Item = Position> {
        self.from(key, name).take_while(move |(found, _)| *found == name).map(|(_, at)| at)
    }

    /// Every name of a kind, in order.
    pub fn all(&self, key: Key) -> impl Iterator<Item = (&str, Position)> {
        self.from(key, "")
    }

    /// The names of a kind, from the first that is not before `name`.
    fn from(&self, key: Key, name: &str) -> impl Iterator<Item = (&str, Position)> + use<'_> {
        let bytes = self.0.as_bytes();
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = low.midpoint(high);
            let line_break = bytes[low..middle].iter().rposition(|&byte| byte == b'\n');
            let start = line_break.map_or(low, |offset| low + offset + 1);
            if (bytes[start], &bytes[start + 1..]) < (key as u8, name.as_bytes()) {
                low = start + self.0[start..].find('\n').expect("each line ends") + 1;
            } else {
                high = start;
            }
        }
        self.0[low..].lines().map_while(move |line| {
            let (name, numbers) = line.strip_prefix(key as u8 as char)?.rsplit_once('\t')?;
            let (item, member) = numbers.split_at(ITEM_DIGITS);
            let number = |digits| usize::from_str_radix(digits, 16).ok();
            Some((name, Position { item: number(item)?, member: number(member)? }))
        })
    }
}
