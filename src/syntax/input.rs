//! The parser's view of the tokens: a terminal and a one-byte code at each position.

use std::{borrow::Cow, ops::Range};

use super::{ast::Name, grammar::code, operators, terminal::Terminal};
use crate::{
    builtins::NewOperator,
    dialect::Dialect,
    preprocess::{Token, TokenFlags, TokenKind, Tokens},
    source::Span,
    support::{HashMap, Symbol},
};

/// A pragma takes one position, and so do adjacent strings and the tokens of a table's operator.
/// The last position holds `End`.
pub struct Input<'t> {
    pub tokens: &'t Tokens,
    pub terminals: Vec<Terminal>,
    /// What pest reads.
    pub codes: Vec<u8>,
    /// Where each position starts in `tokens`.
    starts: Vec<u32>,
    /// For each position with a table's operator, its symbol without any `=`.
    pub symbols: HashMap<usize, Symbol>,
    identifier_code: u8,
    typedef_name_code: u8,
}

impl<'t> Input<'t> {
    /// Every name starts out as an `Identifier`.
    pub fn new(tokens: &'t Tokens, dialect: &Dialect, operators: &[NewOperator]) -> Self {
        let count = tokens.list.len();
        let mut input = Self {
            tokens,
            terminals: Vec::with_capacity(count),
            codes: Vec::with_capacity(count),
            starts: Vec::with_capacity(count),
            symbols: HashMap::default(),
            identifier_code: code("<identifier>"),
            typedef_name_code: code("<typedef name>"),
        };
        let mut known = vec![None; tokens.spellings.len()];
        let double_colon = tokens.spellings.find(b"::");
        // These qualifiers only inform clang's analyser.
        let nullability = ["_Nonnull", "_Nullable", "_Nullable_result", "_Null_unspecified"]
            .map(|word| tokens.spellings.find(word.as_bytes()));
        let mut remaining = tokens.list.iter().enumerate();
        while let Some((index, token)) = remaining.next() {
            match token.kind {
                TokenKind::End => input.push((Terminal::End, 0), index),
                TokenKind::Pragma => {
                    input.push((Terminal::Pragma, code("<pragma>")), index);
                    remaining.find(|(_, token)| token.kind == TokenKind::EndOfLine);
                }
                TokenKind::String if input.terminals.last() == Some(&Terminal::String) => {}
                TokenKind::Punctuator
                    if !operators.is_empty()
                        && let Some((terminal, symbol, count)) =
                            operators::longest(operators, &tokens.list[index..], tokens) =>
                {
                    input.symbols.insert(input.terminals.len(), symbol);
                    input.push((terminal, code("<operator from a table>")), index);
                    remaining.by_ref().take(count - 1).for_each(drop);
                }
                _ if nullability.contains(&Some(token.spelling)) => {}
                // `::` counts as two colons, as it does in `asm("" :: "r"(x))`.
                _ if Some(token.spelling) == double_colon => {
                    input.push((Terminal::Colon, code(":")), index);
                    input.push((Terminal::Colon, code(":")), index);
                }
                _ => {
                    let class = known[token.spelling.index()]
                        .get_or_insert_with(|| classify(token, tokens, dialect));
                    input.push(*class, index);
                }
            }
        }
        for position in 1..input.terminals.len() {
            if input.terminals[position - 1..=position] == [Terminal::OpenBracket; 2] {
                input.codes[position - 1] = code("<attribute bracket>");
            }
        }
        input
    }

    fn push(&mut self, (terminal, code): (Terminal, u8), token_index: usize) {
        self.terminals.push(terminal);
        self.codes.push(code);
        self.starts.push(token_index as u32);
    }

    pub fn mark_identifier(&mut self, position: usize) {
        self.terminals[position] = Terminal::Identifier;
        self.codes[position] = self.identifier_code;
    }

    pub fn mark_typedef_name(&mut self, position: usize) {
        self.terminals[position] = Terminal::TypedefName;
        self.codes[position] = self.typedef_name_code;
    }

    pub fn unmark_typedef_names(&mut self, positions: Range<usize>) {
        for position in positions {
            if self.terminals[position] == Terminal::TypedefName {
                self.mark_identifier(position);
            }
        }
    }

    /// Makes the grammar take these positions as `invalid`.
    pub fn discard(&mut self, positions: Range<usize>) {
        self.codes[positions].fill(code("<invalid>"));
    }

    /// The first token at a position.
    pub fn token(&self, position: usize) -> &'t Token {
        &self.tokens.list[self.starts[position] as usize]
    }

    /// All the tokens at a position.
    pub fn all_tokens(&self, position: usize) -> &'t [Token] {
        &self.tokens.list[self.starts[position] as usize..self.starts[position + 1] as usize]
    }

    /// The span of the last token at a position.
    pub fn last_span(&self, position: usize) -> Span {
        match self.terminals[position] {
            Terminal::String | Terminal::New { .. } => {
                self.tokens.list[self.starts[position + 1] as usize - 1].span
            }
            _ => self.token(position).span,
        }
    }

    pub fn text(&self, position: usize) -> Cow<'t, str> {
        let text = |token: &Token| self.tokens.spellings.text(token.spelling);
        match self.terminals[position] {
            Terminal::New { .. } => {
                self.all_tokens(position).iter().map(|it| text(it).into_owned()).collect()
            }
            _ => text(self.token(position)),
        }
    }

    pub fn name_of(&self, token: &Token) -> Name {
        Name { symbol: self.tokens.spellings.symbol(token.spelling), span: token.span }
    }

    pub fn starts_line(&self, position: usize) -> bool {
        self.token(position).flags.contains(TokenFlags::STARTS_LINE)
    }

    /// Whether the token is an identifier or a keyword.
    pub fn is_word(&self, position: usize) -> bool {
        self.token(position).kind == TokenKind::Identifier
    }
}

fn classify(token: &Token, tokens: &Tokens, dialect: &Dialect) -> (Terminal, u8) {
    let text = || tokens.spellings.text(token.spelling);
    match token.kind {
        TokenKind::Number => (Terminal::Number, code("<constant>")),
        TokenKind::Character => (Terminal::Character, code("<constant>")),
        TokenKind::String => (Terminal::String, code("<string>")),
        TokenKind::Identifier => match Terminal::of_keyword(&text(), dialect) {
            Some((terminal, spelling)) => (terminal, code(spelling)),
            None => (Terminal::Identifier, code("<identifier>")),
        },
        _ => (Terminal::of_punctuator(&text()), code(&text())),
    }
}
