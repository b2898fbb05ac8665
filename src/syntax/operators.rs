//! Finds the operators that tables add to C.
//!
//! The preprocessor knows nothing of them, so `+|` arrives as two tokens with no space between.
//! Tables may only declare sequences that valid C never has, so joining them changes no program.

use super::{ast::BinaryOperator, terminal::Terminal};
use crate::{
    builtins::NewOperator,
    preprocess::{Token, TokenKind, Tokens},
    support::Symbol,
};

/// The longest of `operators` that starts `list`, alone or with `=`: its terminal, its symbol and
/// its number of tokens.
pub fn longest(
    operators: &[NewOperator],
    list: &[Token],
    tokens: &Tokens,
) -> Option<(Terminal, Symbol, usize)> {
    let (mut text, mut found) = (String::new(), None);
    for (count, token) in (1..).zip(list) {
        if token.kind != TokenKind::Punctuator || count > 1 && token.follows_space() {
            break;
        }
        text += &tokens.spellings.text(token.spelling);
        let plain = operators.iter().find(|it| it.symbol == text);
        let compound = || {
            let symbol = text.strip_suffix('=')?;
            operators.iter().find(|it| it.symbol == symbol && precedence(it).can_assign())
        };
        if let Some(operator) = plain.or_else(compound) {
            let terminal = Terminal::New { like: precedence(operator), assigns: plain.is_none() };
            found = Some((terminal, Symbol::new(operator.symbol), count));
        }
        if !operators.iter().any(|it| it.symbol.starts_with(&text)) {
            break;
        }
    }
    found
}

fn precedence(operator: &NewOperator) -> BinaryOperator {
    operator.like.parse().expect("a table's operator is like one of C's")
}
