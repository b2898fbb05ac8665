//! The shapes of tokens: which one a text starts with, and how long it is.

use super::{Language, Options, TokenKind};
use crate::dialect::Standard;

/// What the dialect changes about tokens.
#[derive(Clone, Copy)]
pub struct Rules {
    /// C89 has no `//` comments, but mcc reads them all the same.
    pub lacks_line_comments: bool,
    dollars: bool,
    digit_separators: bool,
    unicode_prefixes: bool,
    utf8_characters: bool,
}

const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

impl Rules {
    pub fn new(options: &Options) -> Self {
        let is_c = options.language != Language::Assembly;
        let standard = options.dialect.standard;
        Self {
            lacks_line_comments: is_c && standard == Standard::C89 && !options.dialect.gnu,
            dollars: is_c,
            digit_separators: is_c && (options.dialect.gnu || standard >= Standard::C23),
            unicode_prefixes: standard >= Standard::C11,
            utf8_characters: standard >= Standard::C23,
        }
    }

    /// The kind and length of the token at the start of `text`, which must not be empty.
    #[inline]
    pub fn scan(self, text: &[u8]) -> (TokenKind, usize) {
        match text {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (TokenKind::Number, self.number(text)),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => self.word(text, 1),
            [b'"' | b'\'', ..] => quoted(text, 0),
            [b'$' | b'\\' | 0x80.., ..] => match self.extended_letter(text, true) {
                Some(length) => self.word(text, length),
                None => (TokenKind::Other, first_character(text).map_or(1, char::len_utf8)),
            },
            [b'!'..=b'~', ..] => (TokenKind::Punctuator, punctuator_length(text)),
            _ => (TokenKind::Other, 1),
        }
    }

    /// An identifier, or a literal with a prefix.
    #[inline]
    fn word(self, text: &[u8], mut length: usize) -> (TokenKind, usize) {
        loop {
            length += text[length..].iter().take_while(|&&byte| IS_WORD[byte as usize]).count();
            match text.get(length) {
                Some(&quote @ (b'"' | b'\'')) if self.is_prefix(&text[..length], quote) => {
                    return quoted(text, length);
                }
                Some(b'$' | b'\\' | 0x80..)
                    if let Some(more) = self.extended_letter(&text[length..], false) =>
                {
                    length += more;
                }
                _ => return (TokenKind::Identifier, length),
            }
        }
    }

    fn is_prefix(self, word: &[u8], quote: u8) -> bool {
        match word {
            b"L" => true,
            b"u8" if quote == b'\'' => self.utf8_characters,
            b"u" | b"U" | b"u8" => self.unicode_prefixes,
            _ => false,
        }
    }

    fn number(self, text: &[u8]) -> usize {
        let mut length = 1;
        loop {
            length += match text[length..] {
                [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
                [b'\'', next, ..] if self.digit_separators && IS_WORD[next as usize] => 2,
                [byte, ..] if IS_WORD[byte as usize] || byte == b'.' => 1,
                _ => return length,
            };
        }
    }

    /// The length of a `$`, a universal character name or a UTF-8 character that a name may hold.
    #[cold]
    fn extended_letter(self, text: &[u8], is_first: bool) -> Option<usize> {
        let (letter, length) = match text[0] {
            b'$' => return self.dollars.then_some(1),
            b'\\' => universal_character(text).filter(|(letter, _)| !letter.is_ascii())?,
            _ => first_character(text).map(|letter| (letter, letter.len_utf8()))?,
        };
        let is_letter =
            if is_first { unicode_ident::is_xid_start } else { unicode_ident::is_xid_continue };
        // C11 also allows all of the supplementary planes.
        (is_letter(letter) || ('\u{10000}'..='\u{efffd}').contains(&letter)).then_some(length)
    }
}

/// A literal whose quote is at `opening`; or, if the quote is not closed, the rest of the line.
pub fn quoted(text: &[u8], opening: usize) -> (TokenKind, usize) {
    let quote = text[opening];
    let kind = if quote == b'"' { TokenKind::String } else { TokenKind::Character };
    let mut length = opening + 1;
    loop {
        length += match text[length..] {
            [] | [b'\n' | b'\r', ..] => return (TokenKind::Other, length),
            [b'\\', next, ..] if !matches!(next, b'\n' | b'\r') => 2,
            [byte, ..] if byte == quote => return (kind, length + 1),
            _ => 1,
        };
    }
}

/// An identifier with its universal character names written as UTF-8.
pub fn decode_identifier(mut text: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::new();
    while let Some(&byte) = text.first() {
        let Some((letter, length)) = universal_character(text) else {
            decoded.push(byte);
            text = &text[1..];
            continue;
        };
        decoded.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        text = &text[length..];
    }
    decoded
}

pub fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

fn universal_character(text: &[u8]) -> Option<(char, usize)> {
    let length = match text {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => return None,
    };
    let mut digits = text.get(2..length)?.iter().map(|&byte| char::from(byte).to_digit(16));
    let value = digits.try_fold(0, |value, digit| Some(value << 4 | digit?))?;
    Some((char::from_u32(value)?, length))
}

#[inline]
fn punctuator_length(text: &[u8]) -> usize {
    match text {
        [b'%', b':', b'%', b':', ..] => 4,
        [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^', b'=', ..]
        | [b'<' | b'>' | b'=' | b'!', b'=', ..]
        | [b'-' | b':' | b'%', b'>', ..]
        | [b'<', b':' | b'%', ..]
        | [b'%', b':', ..] => 2,
        [first @ (b'+' | b'-' | b'&' | b'|' | b'<' | b'>' | b'#' | b':'), second, ..] => {
            1 + usize::from(first == second)
        }
        _ => 1,
    }
}
