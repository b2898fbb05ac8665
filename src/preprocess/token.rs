//! Tokens, and the table of their spellings.

use std::{borrow::Cow, cell::OnceCell, rc::Rc};

use bitflags::bitflags;

use crate::{
    source::Span,
    support::{HashMap, Symbol},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Keywords too.
    Identifier,
    Number,
    Character,
    String,
    /// One of C's punctuators, or `@` or `` ` ``. A digraph has the spelling of what it stands for.
    Punctuator,
    /// A character that starts no token, or a quote that is not closed with the rest of its line.
    Other,
    /// Only in text that is printed with its comments.
    Comment,
    /// Stands for `#pragma`. The pragma's tokens and an `EndOfLine` follow.
    Pragma,
    EndOfLine,
    /// The last token.
    End,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TokenFlags: u8 {
        const FOLLOWS_SPACE = 1;
        const STARTS_LINE = 1 << 1;
        /// A macro's name that was met inside its own expansion.
        const NEVER_EXPANDS = 1 << 2;
        const DIGRAPH = 1 << 3;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    pub spelling: Spelling,
    pub span: Span,
}

impl Token {
    pub fn follows_space(&self) -> bool {
        self.flags.intersects(TokenFlags::FOLLOWS_SPACE | TokenFlags::STARTS_LINE)
    }
}

/// A token's text without line splices, interned: equal text has an equal spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spelling(pub(super) u32);

impl Spelling {
    /// Dense and below [`Spellings::len`], so that facts about a spelling can live in a vector.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text of every [`Spelling`].
#[derive(Debug, Default)]
pub struct Spellings {
    entries: Vec<(Rc<[u8]>, OnceCell<Symbol>)>,
    index: HashMap<Rc<[u8]>, Spelling>,
}

impl Spellings {
    pub fn intern(&mut self, text: &[u8]) -> Spelling {
        self.find(text).unwrap_or_else(|| {
            let (spelling, text) = (Spelling(self.entries.len() as u32), Rc::<[u8]>::from(text));
            self.entries.push((text.clone(), OnceCell::new()));
            self.index.insert(text, spelling);
            spelling
        })
    }

    /// The spelling of `text`, if any token has it.
    pub fn find(&self, text: &[u8]) -> Option<Spelling> {
        self.index.get(text).copied()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self, spelling: Spelling) -> &[u8] {
        &self.entries[spelling.index()].0
    }

    /// For messages. Identifiers and punctuators are always valid UTF-8.
    pub fn text(&self, spelling: Spelling) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(spelling))
    }

    pub fn symbol(&self, spelling: Spelling) -> Symbol {
        *self.entries[spelling.index()].1.get_or_init(|| Symbol::new(&self.text(spelling)))
    }
}
