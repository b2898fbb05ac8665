//! Splits the text of an extended `asm` statement at its references to operands.

use crate::{support::Symbol, tree::AsmPiece};

pub struct Operands<'a> {
    /// Of the outputs, the inputs and the labels.
    pub names: &'a [Option<Symbol>],
    pub first_label: usize,
    /// Each `+` output counts a second time in the numbers of labels.
    pub read_writes: usize,
}

/// With `has_dialects`, only the first alternative of `{att|intel}` is kept.
pub fn parse<'t>(
    mut text: &'t [u8],
    operands: &Operands,
    has_dialects: bool,
) -> Result<Vec<AsmPiece<'t>>, String> {
    let mut pieces = Vec::new();
    let mut is_in_braces = false;
    loop {
        let is_special = |byte: &u8| *byte == b'%' || (has_dialects && b"{|}".contains(byte));
        let (plain, rest) = text.split_at(text.iter().position(is_special).unwrap_or(text.len()));
        if !plain.is_empty() {
            pieces.push(AsmPiece::Text(plain));
        }
        text = match rest {
            [] => return Ok(pieces),
            [b'%', b'%' | b'{' | b'|' | b'}', after @ ..] => {
                pieces.push(AsmPiece::Text(&rest[1..2]));
                after
            }
            [b'%', b'=', after @ ..] => {
                pieces.push(AsmPiece::UniqueNumber);
                after
            }
            [b'%', after @ ..] => {
                let (piece, after) = reference(after, operands)?;
                pieces.push(piece);
                after
            }
            [b'|', after @ ..] if is_in_braces => {
                &after[after.iter().position(|&byte| byte == b'}').unwrap_or(after.len())..]
            }
            [b'|', after @ ..] => {
                pieces.push(AsmPiece::Text(b"|"));
                after
            }
            [brace, after @ ..] => {
                is_in_braces = *brace == b'{';
                after
            }
        };
    }
}

/// Reads `0`, `w0`, `[name]` or `w[name]`.
fn reference<'t>(text: &'t [u8], operands: &Operands) -> Result<(AsmPiece<'t>, &'t [u8]), String> {
    let modifier =
        text.first().filter(|byte| byte.is_ascii_alphabetic()).map(|&letter| char::from(letter));
    let text = &text[usize::from(modifier.is_some())..];
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (index, length) = match (text.first(), text.iter().position(|&byte| byte == b']')) {
        (Some(b'['), Some(end)) => {
            let is_named =
                |name: &Option<Symbol>| name.is_some_and(|name| name.as_bytes() == &text[1..end]);
            (operands.names.iter().position(is_named), end + 1)
        }
        _ if digits > 0 => {
            let number = String::from_utf8_lossy(&text[..digits]).parse::<usize>().ok();
            let index = number.and_then(|number| match number < operands.first_label {
                true => Some(number),
                false => number
                    .checked_sub(operands.read_writes)
                    .filter(|&label| label >= operands.first_label),
            });
            (index.filter(|&index| index < operands.names.len()), digits)
        }
        _ => {
            return Err(
                "'%' must be followed by an operand; write '%%' for the character".to_owned()
            );
        }
    };
    let index = index.ok_or_else(|| {
        format!("there is no operand '%{}'", String::from_utf8_lossy(&text[..length]))
    })?;
    Ok((AsmPiece::Operand { index, modifier }, &text[length..]))
}
