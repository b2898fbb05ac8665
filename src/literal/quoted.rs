//! Character constants and string literals.

use bumpalo::Bump;
use smallvec::SmallVec;

use crate::{
    diagnostics::{Diagnostics, Warning},
    source::Span,
};

/// What a literal's prefix asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    /// `u8`.
    Utf8,
    /// `u`.
    Utf16,
    /// `U`.
    Utf32,
    /// `L`: UTF-32 on every target.
    Wide,
}

impl Encoding {
    pub fn unit_bytes(self) -> usize {
        match self {
            Self::Plain | Self::Utf8 => 1,
            Self::Utf16 => 2,
            Self::Utf32 | Self::Wide => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    pub encoding: Encoding,
    /// One code unit, not sign-extended; or the last four bytes of `'abcd'`, the first one highest.
    pub value: u32,
    pub is_multicharacter: bool,
}

impl Character {
    /// The constant's value, given whether plain `char` and `wchar_t` are signed.
    pub fn extended(self, char_is_signed: bool, wchar_is_signed: bool) -> i64 {
        match self.encoding {
            Encoding::Plain if self.is_multicharacter => (self.value as i32).into(),
            Encoding::Plain if char_is_signed => (self.value as i8).into(),
            Encoding::Wide if wchar_is_signed => (self.value as i32).into(),
            _ => self.value.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringLiteral<'a> {
    pub encoding: Encoding,
    /// Little-endian code units, without the terminating zero.
    pub bytes: &'a [u8],
    /// How many adjacent literals it joins.
    pub pieces: usize,
}

/// Decodes a character constant, given with its prefix and quotes.
pub fn character(spelling: &[u8], span: Span, diagnostics: &mut Diagnostics) -> Character {
    let (encoding, body) = split(spelling);
    let errors = diagnostics.error_count();
    let mut decoder = Decoder::new(encoding, span, diagnostics);
    decoder.decode(body);
    let Decoder { bytes, has_wide_character, .. } = decoder;
    let count = bytes.len() / encoding.unit_bytes();
    if diagnostics.error_count() > errors {
        // One complaint is enough.
    } else if count == 0 {
        diagnostics.error(span, "empty character constant");
    } else if has_wide_character {
        diagnostics
            .error(span, "character too large for enclosing character literal type")
            .help("write it with a 'U' prefix, or as a string");
    } else if count > 1 && encoding != Encoding::Plain {
        diagnostics.error(span, "a character constant with a prefix holds only one character");
    } else if count > 1 {
        diagnostics.warn(Warning::Multichar, span, "multi-character character constant");
    }
    let value = match encoding {
        Encoding::Plain => bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte)),
        _ => bytes.chunks(encoding.unit_bytes()).next().map_or(0, unit_value),
    };
    Character { encoding, value, is_multicharacter: count > 1 }
}

/// Decodes and concatenates adjacent string literals, each given with its prefix and quotes.
pub fn string<'a, 's>(
    pieces: impl IntoIterator<Item = (&'s [u8], Span), IntoIter: Clone>,
    bump: &'a Bump,
    diagnostics: &mut Diagnostics,
) -> StringLiteral<'a> {
    let pieces = pieces.into_iter().map(|(spelling, span)| (split(spelling), span));
    let mut encoding = Encoding::Plain;
    for ((prefix, _), span) in pieces.clone() {
        if encoding == Encoding::Plain {
            encoding = prefix;
        } else if prefix != Encoding::Plain && prefix != encoding {
            diagnostics.error(span, "cannot concatenate string literals with different prefixes");
        }
    }
    let mut decoder = Decoder::new(encoding, Span::default(), diagnostics);
    for ((_, body), span) in pieces.clone() {
        decoder.span = span;
        decoder.decode(body);
    }
    StringLiteral { encoding, bytes: bump.alloc_slice_copy(&decoder.bytes), pieces: pieces.count() }
}

/// The string literal, with its quotes, that decodes to `bytes`.
pub fn escape(bytes: &[u8]) -> Vec<u8> {
    let mut spelling = vec![b'"'];
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => spelling.extend([b'\\', byte]),
            _ if byte.is_ascii_control() => spelling.extend(format!("\\{byte:03o}").bytes()),
            _ => spelling.push(byte),
        }
    }
    spelling.push(b'"');
    spelling
}

/// The prefix, and what stands between the quotes.
fn split(spelling: &[u8]) -> (Encoding, &[u8]) {
    match spelling {
        [b'u', b'8', _, body @ .., _] => (Encoding::Utf8, body),
        [b'u', _, body @ .., _] => (Encoding::Utf16, body),
        [b'U', _, body @ .., _] => (Encoding::Utf32, body),
        [b'L', _, body @ .., _] => (Encoding::Wide, body),
        [_, body @ .., _] => (Encoding::Plain, body),
        body => (Encoding::Plain, body),
    }
}

fn unit_value(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

struct Decoder<'d> {
    encoding: Encoding,
    bytes: SmallVec<[u8; 64]>,
    /// Whether some character took several code units.
    has_wide_character: bool,
    span: Span,
    diagnostics: &'d mut Diagnostics,
}

impl<'d> Decoder<'d> {
    fn new(encoding: Encoding, span: Span, diagnostics: &'d mut Diagnostics) -> Self {
        Self { encoding, bytes: SmallVec::new(), has_wide_character: false, span, diagnostics }
    }

    fn decode(&mut self, mut body: &[u8]) {
        while let Some(backslash) = memchr::memchr(b'\\', body) {
            self.push_text(&body[..backslash]);
            body = self.escape_sequence(&body[backslash + 1..]);
        }
        self.push_text(body);
    }

    fn push_text(&mut self, text: &[u8]) {
        for chunk in text.utf8_chunks() {
            chunk.valid().chars().for_each(|character| self.push_character(character));
            if self.encoding.unit_bytes() == 1 {
                self.bytes.extend_from_slice(chunk.invalid());
            } else if !chunk.invalid().is_empty() {
                return self.error("a wide literal must be valid UTF-8; save the file as UTF-8");
            }
        }
    }

    fn push_character(&mut self, character: char) {
        let before = self.bytes.len();
        match self.encoding.unit_bytes() {
            1 => self.bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            2 => {
                for &mut unit in character.encode_utf16(&mut [0; 2]) {
                    self.push_unit(unit.into());
                }
            }
            _ => self.push_unit(character.into()),
        }
        self.has_wide_character |= self.bytes.len() - before > self.encoding.unit_bytes();
    }

    fn push_unit(&mut self, unit: u32) {
        self.bytes.extend_from_slice(&unit.to_le_bytes()[..self.encoding.unit_bytes()]);
    }

    /// Decodes what follows a backslash and returns the rest.
    fn escape_sequence<'s>(&mut self, text: &'s [u8]) -> &'s [u8] {
        let Some((&letter, rest)) = text.split_first() else { return text };
        let unit = match letter {
            b'\\' | b'\'' | b'"' | b'?' => letter,
            b'a' => 0x07,
            b'b' => 0x08,
            b'e' | b'E' => 0x1b,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'v' => 0x0b,
            b'N' | b'o' | b'u' | b'x' if rest.starts_with(b"{") => {
                self.error(format!(
                    "the escape sequence '\\{}{{...}}' is not supported",
                    char::from(letter)
                ));
                return rest;
            }
            b'0'..=b'7' => return self.numeric_escape(Digits::take(text, 8, 3), "octal"),
            b'x' => return self.numeric_escape(Digits::take(rest, 16, usize::MAX), "hex"),
            b'u' => return self.universal_character(rest, 4),
            b'U' => return self.universal_character(rest, 8),
            _ => {
                let message = format!("unknown escape sequence '\\{}'", letter.escape_ascii());
                self.diagnostics.warn(Warning::UnknownEscapeSequence, self.span, message);
                return text;
            }
        };
        self.push_unit(unit.into());
        rest
    }

    fn numeric_escape<'s>(&mut self, digits: Digits<'s>, base: &str) -> &'s [u8] {
        if digits.count == 0 {
            self.error("\\x used with no following hex digits");
        } else if digits.value >> (8 * self.encoding.unit_bytes()) != 0 {
            self.error(format!("{base} escape sequence out of range"));
        }
        self.push_unit(digits.value as u32);
        digits.rest
    }

    fn universal_character<'s>(&mut self, text: &'s [u8], length: usize) -> &'s [u8] {
        let digits = Digits::take(text, 16, length);
        match char::from_u32(digits.value as u32) {
            _ if digits.count < length => {
                self.error(format!("this universal character name needs {length} hex digits"));
            }
            Some(character) => self.push_character(character),
            None => self.error(format!("U+{:04X} is not a Unicode character", digits.value)),
        }
        digits.rest
    }

    fn error(&mut self, message: impl Into<String>) {
        self.diagnostics.error(self.span, message);
    }
}

/// The digits of an escape sequence.
struct Digits<'s> {
    /// Saturated.
    value: u64,
    count: usize,
    rest: &'s [u8],
}

impl<'s> Digits<'s> {
    fn take(text: &'s [u8], radix: u32, most: usize) -> Self {
        let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        let (value, count) = digits.fold((0u64, 0), |(value, count), digit| {
            (value.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
        });
        Self { value, count, rest: &text[count..] }
    }
}
