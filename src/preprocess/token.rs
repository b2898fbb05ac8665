//! Tokens, and the table of their spellings.

use std::{borrow::Cow, cell::OnceCell, rc::Rc};

use bitflags::bitflags;

use crate::{
    source::Span,
    support::{HashMap, Symbol},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// This includes keywords, which only the parser tells apart.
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
        const SPACING = Self::FOLLOWS_SPACE.bits() | Self::STARTS_LINE.bits();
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
    /// Whether this is the one-character punctuator `character`.
    pub fn is(&self, character: u8) -> bool {
        self.spelling == Spelling::ascii(character)
    }

    /// Whether nothing is left of the file, directive or macro argument that is being read.
    pub(super) fn is_end(&self) -> bool {
        matches!(self.kind, TokenKind::End | TokenKind::EndOfLine)
    }

    pub(super) fn spacing(&self) -> TokenFlags {
        self.flags & TokenFlags::SPACING
    }

    pub(super) fn set_spacing(&mut self, spacing: TokenFlags) {
        self.flags = self.flags.difference(TokenFlags::SPACING) | spacing;
    }

    pub fn follows_space(&self) -> bool {
        self.flags.intersects(TokenFlags::SPACING)
    }
}

/// A token's text without line splices, interned: equal text has an equal spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spelling(u32);

impl Spelling {
    pub(super) const EMPTY: Self = Self(128);

    /// Each ASCII character is its own spelling, so that most punctuators need no look-up.
    pub(super) const fn ascii(character: u8) -> Self {
        Self(character as u32)
    }

    /// Dense and below [`Spellings::len`], so that facts about a spelling can live in a vector.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) const DIGRAPHS: [(&[u8], &[u8]); 6] =
    [(b"<:", b"["), (b":>", b"]"), (b"<%", b"{"), (b"%>", b"}"), (b"%:", b"#"), (b"%:%:", b"##")];

/// The text of every [`Spelling`].
#[derive(Debug)]
pub struct Spellings {
    entries: Vec<(Rc<[u8]>, OnceCell<Symbol>)>,
    index: HashMap<Rc<[u8]>, Spelling>,
}

impl Default for Spellings {
    fn default() -> Self {
        const EXPECTED: usize = 1500;
        let index = HashMap::with_capacity_and_hasher(EXPECTED, Default::default());
        let mut spellings = Self { entries: Vec::with_capacity(EXPECTED), index };
        for character in 0..128 {
            spellings.add(&[character]);
        }
        spellings.add(b"");
        spellings
    }
}

impl Spellings {
    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Spelling {
        match *text {
            [character] if character.is_ascii() => Spelling::ascii(character),
            _ => self.find(text).unwrap_or_else(|| self.add(text)),
        }
    }

    fn add(&mut self, text: &[u8]) -> Spelling {
        let (spelling, text) = (Spelling(self.entries.len() as u32), Rc::<[u8]>::from(text));
        self.entries.push((text.clone(), OnceCell::new()));
        self.index.insert(text, spelling);
        spelling
    }

    /// A token as it was written, which differs from its spelling for a digraph.
    pub(super) fn written(&self, token: &Token) -> &[u8] {
        let bytes = self.bytes(token.spelling);
        if !token.flags.contains(TokenFlags::DIGRAPH) {
            return bytes;
        }
        DIGRAPHS.iter().find(|(_, meaning)| *meaning == bytes).map_or(bytes, |(digraph, _)| digraph)
    }

    /// Tokens as they were written, with one space for any white space between them.
    pub(super) fn join(&self, tokens: &[Token]) -> Vec<u8> {
        let mut text = Vec::new();
        for token in tokens {
            if token.follows_space() && !text.is_empty() {
                text.push(b' ');
            }
            text.extend_from_slice(self.written(token));
        }
        text
    }

    /// The spelling of `text`, if any token has it.
    pub fn find(&self, text: &[u8]) -> Option<Spelling> {
        self.index.get(text).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = Spelling> {
        (0..self.entries.len() as u32).map(Spelling)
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
