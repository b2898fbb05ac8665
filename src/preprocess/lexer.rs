//! Turns the text of one file into tokens, and skips what conditionals leave out.

use super::{
    Spelling, Spellings, Token, TokenFlags, TokenKind,
    scan::{self, Rules},
    splice::{self, Cut},
    token::DIGRAPHS,
};
use crate::{
    diagnostics::{Diagnostic, Kind, Warning},
    source::{Span, Text},
};

pub struct Lexer {
    /// Without line splices and trigraphs.
    text: Text,
    position: usize,
    /// Where the file starts in the source map.
    start: u32,
    cuts: Vec<Cut>,
    cuts_passed: usize,
    /// How many bytes the cuts before `position` removed.
    removed: usize,
    rules: Rules,
    tokens_read: usize,
    /// The white space seen since the last token, for the next one's flags.
    spacing: TokenFlags,
    /// While set, the end of the line is a token, which is never consumed.
    pub in_directive: bool,
    pub keeps_comments: bool,
    /// Mistakes that were found, which the preprocessor collects and reports.
    pub problems: Vec<Diagnostic>,
}

impl Lexer {
    pub fn new(text: &Text, start: u32, rules: Rules, trigraphs: bool) -> Self {
        let (text, cuts) = splice::clean(text, trigraphs);
        Self {
            text,
            position: 0,
            start,
            cuts,
            cuts_passed: 0,
            removed: 0,
            rules,
            tokens_read: 0,
            spacing: TokenFlags::STARTS_LINE,
            in_directive: false,
            keeps_comments: false,
            problems: Vec::new(),
        }
    }

    #[inline]
    pub fn next(&mut self, spellings: &mut Spellings) -> Token {
        let (kind, length) = loop {
            let rest = &self.text[self.position..];
            match rest {
                [b' ' | b'\t' | 0x0b | 0x0c, ..] => {
                    self.position += 1 + rest[1..].iter().take_while(|&&byte| byte == b' ').count();
                    self.spacing |= TokenFlags::FOLLOWS_SPACE;
                }
                [] | [b'\n' | b'\r', ..] if self.in_directive => break (TokenKind::EndOfLine, 0),
                [] => break (TokenKind::End, 0),
                [b'\n' | b'\r', ..] => {
                    self.position += 1;
                    self.spacing = TokenFlags::STARTS_LINE;
                }
                [b'/', b'/' | b'*', ..] if self.keeps_comments && !self.in_directive => {
                    return self.comment(spellings);
                }
                [b'/', b'/' | b'*', ..] => self.skip_comment(),
                [0, ..] => self.skip_null(),
                _ => break self.rules.scan(rest),
            }
        };
        self.tokens_read += 1;
        let spacing = std::mem::take(&mut self.spacing);
        let (spelling, flags) = spell(kind, &self.text[self.position..][..length], spellings);
        Token { kind, flags: flags | spacing, spelling, span: self.advance(length) }
    }

    /// The text from the next token on, which is empty at the end of the file or directive.
    pub fn peek(&self) -> &[u8] {
        skip_blanks(&self.text[self.position..], self.in_directive)
    }

    /// Whether the `#` and the name of a directive are all the tokens that have been read.
    pub fn is_in_first_directive(&self) -> bool {
        self.tokens_read == 2
    }

    /// Whether an `#ifndef` line and `#define NAME` could be all that has been read.
    pub fn is_in_second_directive(&self) -> bool {
        self.tokens_read <= 7
    }

    /// Takes a `<name>`, inside which nothing is a comment or a token.
    pub fn angled_name(&mut self) -> Option<(Vec<u8>, Span)> {
        let rest = self.peek();
        let inside = rest.strip_prefix(b"<")?;
        let length =
            memchr::memchr3(b'>', b'\n', b'\r', inside).filter(|&at| inside[at] == b'>')?;
        let name = inside[..length].to_vec();
        self.position = self.text.len() - rest.len();
        Some((name, self.advance(length + 2)))
    }

    /// Takes the rest of the directive as plain text, in which an apostrophe is no quote.
    pub fn rest_of_line(&mut self) -> String {
        let start = self.position;
        self.skip_line();
        String::from_utf8_lossy(self.text[start..self.position].trim_ascii()).into_owned()
    }

    /// Leaves the directive and gives the offset of the line after it.
    pub fn end_directive(&mut self) -> u32 {
        if self.in_directive {
            self.skip_line();
            self.position += splice::newline_length(&self.text[self.position..]);
            (self.in_directive, self.spacing) = (false, TokenFlags::STARTS_LINE);
        }
        // A splice that opens the next line belongs to that line.
        self.pass_cuts(self.position, true);
        self.offset()
    }

    /// Skips whole lines until one starts with `#`, and enters that directive.
    pub fn skip_to_directive(&mut self) -> bool {
        loop {
            let rest = self.peek();
            let hash = match rest {
                [b'#', b'#', ..] | [b'%', b':', b'%', b':', ..] => 0,
                [b'#', ..] => 1,
                [b'%', b':', ..] => 2,
                _ => 0,
            };
            let is_end = rest.is_empty();
            self.position = self.text.len() - rest.len() + hash;
            if hash > 0 || is_end {
                self.pass_cuts(self.position, false);
                self.in_directive = !is_end;
                return !is_end;
            }
            self.skip_line();
        }
    }

    /// Goes to the end of the line, past the comments that start on it.
    fn skip_line(&mut self) {
        let is_plain = |byte: &&u8| !matches!(byte, b'\n' | b'\r' | b'/' | b'"' | b'\'');
        loop {
            self.position += self.text[self.position..].iter().take_while(is_plain).count();
            match &self.text[self.position..] {
                [] | [b'\n' | b'\r', ..] => return,
                [b'/', b'/' | b'*', ..] => self.skip_comment(),
                [b'/', ..] => self.position += 1,
                rest => self.position += self.quote_length(rest),
            }
        }
    }

    /// The length of the literal that starts `rest`, or 1 if the quote separates digits.
    fn quote_length(&self, rest: &[u8]) -> usize {
        let before = &self.text[..self.position];
        let word = before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        match self.rules.scan(&self.text[self.position - word..]) {
            (TokenKind::Number, length) if length > word => length - word,
            _ => scan::quoted(rest, 0).1,
        }
    }

    fn skip_comment(&mut self) {
        let rest = &self.text[self.position..];
        let (length, end) = (comment_length(rest), self.text.len());
        self.pass_cuts(self.position + 1, true);
        if self.rules.lacks_line_comments && self.text[self.position + 1] == b'/' {
            let span = Span::new(self.offset(), self.offset() + 2);
            self.warn(Warning::Comment, span, "a '//' comment needs C99");
            // Once for each file is enough.
            self.rules.lacks_line_comments = false;
        }
        if let Some(inside) =
            length.and_then(|end| self.text[self.position..][..end].strip_prefix(b"/*"))
            && let Some(at) = memchr::memchr_iter(b'/', inside)
                .find(|&at| matches!(inside[at..], [_, b'*', next, ..] if next != b'/'))
        {
            self.pass_cuts(self.position + 2 + at + 1, false);
            let start = self.offset() + 2 + at as u32;
            self.warn(
                Warning::NestedComment,
                Span::new(start, start + 2),
                "'/*' inside a comment, which may lack its '*/'",
            );
        }
        if length.is_none() {
            let span = Span::new(self.offset(), self.offset() + 2);
            self.problems.push(Diagnostic::new(Kind::Error, span, "unterminated /* comment"));
        }
        self.position = length.map_or(end, |length| self.position + length);
        self.pass_cuts(self.position, false);
        self.spacing |= TokenFlags::FOLLOWS_SPACE;
    }

    /// Takes a comment as a token. What follows it may still start a directive.
    #[cold]
    fn comment(&mut self, spellings: &mut Spellings) -> Token {
        let (first, flags, span) = (self.position, self.spacing, self.advance(0));
        self.skip_comment();
        let spelling = spellings.intern(&self.text[first..self.position]);
        Token {
            kind: TokenKind::Comment,
            flags,
            spelling,
            span: Span { end: self.offset(), ..span },
        }
    }

    #[cold]
    fn skip_null(&mut self) {
        let span = self.advance(self.text[self.position..].iter().take_while(|&&b| b == 0).count());
        self.warn(Warning::NullCharacter, span, "null character ignored");
        self.spacing |= TokenFlags::FOLLOWS_SPACE;
    }

    /// Consumes `length` bytes and gives their place in the file.
    #[inline]
    fn advance(&mut self, length: usize) -> Span {
        self.pass_cuts(self.position + 1, true);
        let start = self.offset();
        self.position += length;
        self.pass_cuts(self.position, true);
        Span::new(start, self.offset())
    }

    fn offset(&self) -> u32 {
        self.start + (self.position + self.removed) as u32
    }

    /// Accounts for the cuts before `limit`.
    #[inline]
    fn pass_cuts(&mut self, limit: usize, warns: bool) {
        while let Some(&cut) = self.cuts.get(self.cuts_passed).filter(|cut| cut.position < limit) {
            if cut.is_spaced && warns {
                let backslash = self.start + (cut.position + self.removed) as u32;
                let message = "backslash and newline separated by space";
                self.warn(
                    Warning::BackslashNewlineEscape,
                    Span::new(backslash, backslash + 1),
                    message,
                );
            }
            (self.cuts_passed, self.removed) = (self.cuts_passed + 1, cut.removed);
        }
    }

    #[cold]
    fn warn(&mut self, warning: Warning, span: Span, message: &str) {
        self.problems.push(Diagnostic::new(Kind::Warning(warning), span, message));
    }
}

/// The spelling of a token that is written as `text`, and the flag for a digraph.
#[inline]
pub fn spell(kind: TokenKind, text: &[u8], spellings: &mut Spellings) -> (Spelling, TokenFlags) {
    let spelling = match (kind, text) {
        (TokenKind::Punctuator, [b'<' | b':' | b'%', _, ..])
            if let Some((_, meaning)) = DIGRAPHS.iter().find(|(digraph, _)| *digraph == text) =>
        {
            return (spellings.intern(meaning), TokenFlags::DIGRAPH);
        }
        // No spelling of an identifier holds a backslash, so only a new one needs the search.
        (TokenKind::Identifier, [_, _, ..]) => match spellings.find(text) {
            Some(spelling) => spelling,
            None if text.contains(&b'\\') => spellings.intern(&scan::decode_identifier(text)),
            None => spellings.intern(text),
        },
        _ => spellings.intern(text),
    };
    (spelling, TokenFlags::empty())
}

fn skip_blanks(mut text: &[u8], stops_at_newline: bool) -> &[u8] {
    loop {
        text = match text {
            [b'\n' | b'\r', ..] if stops_at_newline => return &[],
            [b' ' | b'\t'..=b'\r' | 0, rest @ ..] => rest,
            [b'/', b'/' | b'*', ..] => &text[comment_length(text).unwrap_or(text.len())..],
            _ => return text,
        };
    }
}

/// The length of the comment that starts `text`, unless it is never closed.
fn comment_length(text: &[u8]) -> Option<usize> {
    if text[1] == b'/' {
        return Some(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    }
    memchr::memchr_iter(b'/', text).find(|&at| at > 2 && text[at - 1] == b'*').map(|at| at + 1)
}
