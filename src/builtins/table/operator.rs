//! The `operator` line, and which symbols it may declare.

use super::{
    Place, Result,
    syntax::{Name, Operator},
};

/// `operator SYMBOL like OPERATOR = BUILTIN...`
#[derive(Debug)]
pub struct OperatorLine {
    pub place: Place,
    pub symbol: Name,
    /// For a symbol that C lacks, the operator whose precedence it has.
    pub like: Option<Name>,
    pub builtins: Vec<(Name, Place)>,
}

/// C's operators that a table may give a meaning.
const PREFIX: [&str; 4] = ["+", "-", "~", "!"];
const INFIX: [&str; 16] =
    ["*", "/", "%", "+", "-", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "^", "|"];

/// C's other tokens of more than one character, among those that a symbol could hold.
const OTHER_TOKENS: [&str; 18] = [
    "<<=", ">>=", "...", "*=", "/=", "%=", "+=", "-=", "&=", "^=", "|=", "&&", "||", "++", "--",
    "->", "<%", "%>",
];

/// The tokens that can start an operand.
const OPERAND_STARTS: [&str; 9] = ["+", "-", "*", "&", "~", "!", "++", "--", "&&"];

impl OperatorLine {
    /// Whether the operator can have this many operands.
    pub fn takes(&self, count: usize) -> bool {
        match count {
            1 => PREFIX.contains(&&*self.symbol),
            2 => INFIX.contains(&&*self.symbol) || self.like.is_some(),
            _ => false,
        }
    }

    /// Refuses a symbol that could change what a valid C program means.
    pub(super) fn check_symbol(&self, place: Place) -> Result<()> {
        let symbol = &*self.symbol;
        if PREFIX.contains(&symbol) || INFIX.contains(&symbol) {
            return match self.like {
                Some(_) => place.error(format!("'{symbol}' keeps its precedence: remove 'like'")),
                None => Ok(()),
            };
        }
        let tokens = tokens(symbol);
        let is_new_character = |token: &&str| matches!(*token, "@" | "`");
        let problem = if let Some(start) = ["//", "/*"].iter().find(|it| symbol.contains(**it)) {
            format!("'{start}' starts a comment in C")
        } else if let Some(digraph) = tokens.iter().find(|it| matches!(**it, "<%" | "%>")) {
            format!("'{digraph}' is a brace in C")
        } else if symbol.contains("??") {
            "'??' can start a trigraph in C".to_owned()
        } else if !tokens.iter().any(is_new_character) && tokens.len() == 1 {
            match symbol.strip_suffix('=').filter(|it| INFIX.contains(it)) {
                Some(plain) => format!("'{symbol}' takes its meaning from '{plain}': declare that"),
                None => format!("a table cannot change what C's '{symbol}' means"),
            }
        } else if !tokens.iter().any(is_new_character)
            && tokens.windows(2).all(|pair| may_follow(pair[0], pair[1]))
        {
            format!("valid C can have '{symbol}' already, as '{}'", tokens.join("' and '"))
        } else if self.like.is_none() {
            format!("a new operator needs a precedence, as in 'operator {symbol} like *'")
        } else {
            return Ok(());
        };
        place.error(problem)
    }

    pub(super) fn check_precedence(like: &str, place: Place) -> Result<()> {
        match Operator::spelled(like) {
            Some(_) => Ok(()),
            None => place.error("expected one of C's binary operators, such as '*' or '+'"),
        }
    }
}

/// Splits a symbol as C does, into the longest tokens from left to right.
fn tokens(mut symbol: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while !symbol.is_empty() {
        let starts = INFIX.iter().chain(&OTHER_TOKENS).filter(|it| symbol.starts_with(**it));
        let (token, rest) = symbol.split_at(starts.map(|it| it.len()).max().unwrap_or(1));
        found.push(token);
        symbol = rest;
    }
    found
}

/// Whether a valid program can have one of these tokens right after the other.
fn may_follow(first: &str, second: &str) -> bool {
    match first {
        "++" | "--" => true,
        "." | "->" => false,
        _ => OPERAND_STARTS.contains(&second),
    }
}
