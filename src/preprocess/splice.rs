//! Removes line splices and trigraphs ahead of the lexer, which then never meets one.

use crate::source::Text;

/// A place where the clean text is shorter than the file.
#[derive(Clone, Copy)]
pub struct Cut {
    /// In the clean text.
    pub position: usize,
    /// How many bytes this cut and all before it have removed.
    pub removed: usize,
    /// Whether blanks stood between the backslash and the end of the line.
    pub is_spaced: bool,
}

/// The clean text, and the cuts that map its positions back to the file.
pub fn clean(text: &Text, trigraphs: bool) -> (Text, Vec<Cut>) {
    let (mut clean, mut cuts, mut copied) = (Vec::new(), Vec::new(), 0);
    for at in memchr::memchr2_iter(b'\\', if trigraphs { b'?' } else { b'\\' }, text) {
        let (character, width) = match text[at..] {
            [b'\\', ..] => (b'\\', 1),
            [b'?', b'?', last, ..] if let Some(meaning) = trigraph(last) => (meaning, 3),
            _ => continue,
        };
        let splice = if character == b'\\' { line_end(&text[at + width..]) } else { None };
        if splice.is_none() && width == 1 {
            continue;
        }
        clean.extend_from_slice(&text[copied..at]);
        clean.extend(splice.is_none().then_some(character));
        let (blanks, ending) = splice.unwrap_or_default();
        copied = at + width + blanks + ending;
        let position = clean.len();
        cuts.push(Cut { position, removed: copied - position, is_spaced: blanks > 0 });
    }
    if cuts.is_empty() {
        return (text.clone(), cuts);
    }
    clean.extend_from_slice(&text[copied..]);
    (Text::verbatim(&clean), cuts)
}

/// The length of the line ending that `text` starts with, or zero.
pub fn newline_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The lengths of the blanks and of the line ending, if nothing else is left of the line.
fn line_end(text: &[u8]) -> Option<(usize, usize)> {
    let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | 0x0b | 0x0c)).count();
    let ending = newline_length(&text[blanks..]);
    (ending > 0).then_some((blanks, ending))
}

fn trigraph(last: u8) -> Option<u8> {
    memchr::memchr(last, b"=(/)'<!>-").map(|index| b"#[\\]^{|}~"[index])
}
