//! Turns the grammar's failures into messages for the person who wrote the table.

use pest::error::{ErrorVariant, InputLocation};

use super::{
    super::{Error, NESTING_LIMIT, Place, Result},
    Rule,
};

/// What to say when a rule fails, most telling first.
const EXPECTATIONS: &[(&[Rule], &str)] = &[
    (&[Rule::close_brace], "'}'"),
    (&[Rule::operand, Rule::prefix, Rule::expression, Rule::statement], "an expression"),
    (&[Rule::scalar_word, Rule::scalar], "'scalar' and a name: only scalars are declared"),
    (&[Rule::arrow], "'=>': a rewrite is 'rewrite name: from => to if condition'"),
    (&[Rule::marks], "an operator's symbol, made of + - * / % < > = ! ~ & | ^ . ? @ `"),
    (&[Rule::likeness], "'like' or '=', with a space before it: 'operator @ like * = builtin'"),
    (&[Rule::close], "')'"),
    (&[Rule::close_bracket], "']'"),
    (&[Rule::close_angle], "'>'"),
    (&[Rule::colon], "':'"),
    (&[Rule::comma], "','"),
    (&[Rule::equals], "'='"),
    (&[Rule::open], "'('"),
    (&[Rule::bar], "'|': a row is 'name | types | signature | body'"),
    (&[Rule::body, Rule::bodies, Rule::tag, Rule::label], "the row's body"),
    (&[Rule::keyword, Rule::row, Rule::row_name], "a row, or a keyword such as 'set' or 'define'"),
    (&[Rule::type_name, Rule::constness, Rule::parameter, Rule::member], "a type"),
    (&[Rule::name], "a name"),
    (&[Rule::header_name], "a header's name"),
    (&[Rule::text], "text in double quotes"),
    (&[Rule::reason], "a reason in double quotes"),
    (&[Rule::if_word], "an operator, 'if' or the end of the line"),
    (&[Rule::symbol, Rule::operator, Rule::EOI], "an operator, ';' or the end of the line"),
];

pub fn explain(error: &pest::error::Error<Rule>, offset: u32) -> Error {
    let (InputLocation::Pos(position) | InputLocation::Span((position, _))) = error.location;
    let failed = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let expected = EXPECTATIONS.iter().find(|(rules, _)| rules.iter().any(|r| failed.contains(r)));
    let message = format!("expected {}", expected.map_or("a name or a type", |(_, what)| what));
    let start = offset + position as u32;
    Error::new(Place { start, end: start }, message)
}

/// Bounds the depth of the parser's recursion before it starts.
pub fn check_nesting(text: &str, offset: u32) -> Result<()> {
    // Each open bracket, and each `?` or `for` within it, is one level.
    let mut levels: Vec<u8> = Vec::new();
    let mut in_comment = false;
    let mut previous = b'\n';
    for (position, byte) in text.bytes().enumerate() {
        if previous == b'\n' && byte.is_ascii_alphabetic() {
            levels.clear();
        }
        previous = byte;
        match byte {
            b'\n' | b'\r' => in_comment = false,
            b'#' => in_comment = true,
            _ if in_comment => {}
            b'(' | b'[' | b'{' | b'?' => levels.push(byte),
            b'f' if text[position..].starts_with("for") && is_loop(&text[position + 3..]) => {
                levels.push(byte)
            }
            b')' | b']' | b'}' => while matches!(levels.pop(), Some(b'?' | b'f')) {},
            b';' => while levels.pop_if(|level| matches!(level, b'?' | b'f')).is_some() {},
            b',' => while levels.pop_if(|level| *level == b'?').is_some() {},
            _ => {}
        }
        if levels.len() > NESTING_LIMIT {
            let start = offset + position as u32;
            return too_deep(Place { start, end: start + 1 });
        }
    }
    Ok(())
}

fn is_loop(after_for: &str) -> bool {
    after_for.starts_with(|next: char| next.is_whitespace() || next == '#')
}

pub fn too_deep<T>(place: Place) -> Result<T> {
    place.error(format!("this nests more than {NESTING_LIMIT} levels deep; name some of its parts"))
}
