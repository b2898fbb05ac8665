//! Statements, expressions, paths and placeholders.

use super::{Name, Place, TypeName};

#[derive(Debug)]
pub struct Statement {
    pub name: Option<Name>,
    pub value: Expression,
}

#[derive(Debug)]
pub struct Expression {
    pub place: Place,
    pub kind: ExpressionKind,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Path(Path),
    Real(f64),
    List(Vec<Expression>),
    Prefix(Prefix, Box<Expression>),
    /// Several operators are the alternatives of a `{+,-}` list.
    Infix(Vec<Operator>, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Subscript(Box<[Expression; 2]>),
    Call(Box<Call>),
    /// In a form: the row's body.
    Inner,
    Repetition(Box<Repetition>),
}

/// `for COUNTER < COUNT, NAME = FIRST: NEXT`
#[derive(Debug)]
pub struct Repetition {
    pub counter: Name,
    pub count: Expression,
    pub name: Name,
    pub first: Expression,
    pub next: Expression,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Argument>,
    pub result: Option<TypeName>,
}

#[derive(Debug)]
pub struct Callee {
    pub path: Path,
    pub types: Vec<Path>,
}

#[derive(Debug)]
pub struct Argument {
    pub value: Expression,
    /// `v...` passes each vector of a tuple.
    pub spread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Compare(Comparison),
    And,
    Xor,
    Or,
    Both,
    Either,
}

/// C's operators, from the loosest to the tightest.
const OPERATORS: &[&[(&str, Operator)]] = {
    use {Comparison::*, Operator::*};
    &[
        &[("||", Either)],
        &[("&&", Both)],
        &[("|", Or)],
        &[("^", Xor)],
        &[("&", And)],
        &[("==", Compare(Equal)), ("!=", Compare(NotEqual))],
        &[
            ("<", Compare(Less)),
            ("<=", Compare(LessOrEqual)),
            (">", Compare(Greater)),
            (">=", Compare(GreaterOrEqual)),
        ],
        &[("<<", ShiftLeft), (">>", ShiftRight)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};

impl Operator {
    /// The operator with this text, and its precedence. A higher one binds tighter.
    pub fn spelled(text: &str) -> Option<(Self, usize)> {
        OPERATORS.iter().enumerate().find_map(|(precedence, level)| {
            Some((level.iter().find(|(own, _)| *own == text)?.1, precedence))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// Words joined by dots: a type with its transforms, a number, a variable or a callee.
#[derive(Debug)]
pub struct Path {
    pub place: Place,
    pub segments: Vec<Segment>,
    /// In quotes, it is only text.
    pub is_quoted: bool,
}

impl Path {
    /// Its text, if it is one word with no placeholder.
    pub fn as_word(&self) -> Option<&Name> {
        let [Segment { word, .. }] = &self.segments[..] else { return None };
        let [Piece::Text(text)] = &word[..] else { return None };
        (!self.is_quoted).then_some(text)
    }
}

#[derive(Debug)]
pub struct Segment {
    pub word: Vec<Piece>,
    /// The `8` of `of(8)`.
    pub arguments: Vec<Path>,
}

#[derive(Debug)]
pub enum Piece {
    Text(Name),
    /// `{add,sub}`
    Choice(Vec<Name>),
    /// `{s/u}`
    ByKind(Vec<Name>, Option<Path>),
    /// `{q}` or `{q L}`
    Spelled(Name, Option<Path>),
    /// `{T}`
    Value(Path),
}
