//! A table as it is written, with its placeholders still in place.

use std::sync::Arc;

use super::{Isa, Place};

pub type Name = Arc<str>;

#[derive(Debug)]
pub enum Item {
    Set(Set),
    Definition(Definition),
    Row(Row),
}

/// `set NAME = MEMBER...`
#[derive(Debug)]
pub struct Set {
    pub place: Place,
    pub name: Name,
    pub members: Vec<Member>,
}

/// `define NAME<TYPES>(VALUES) = BLOCK`
#[derive(Debug)]
pub struct Definition {
    pub place: Place,
    pub name: Name,
    pub types: Vec<Name>,
    pub values: Vec<Name>,
    pub block: Vec<Statement>,
}

/// `NAME | TYPES | SIGNATURE | BODIES`, with the `header` and `needs` lines that govern it.
#[derive(Debug)]
pub struct Row {
    pub place: Place,
    pub header: Option<Name>,
    pub needs: Vec<Tag>,
    pub name: Callee,
    /// The length of the row's `{x,y}` lists; 1 if it has none.
    pub choices: usize,
    pub groups: Vec<Group>,
    pub clauses: Vec<Clause>,
    pub parameters: Vec<(ParameterType, Name)>,
    pub result: Option<TypeName>,
    pub bodies: Vec<Body>,
}

/// `+a64`, `+dotprod` or `+a32.vfp4`.
#[derive(Clone, Debug)]
pub enum Tag {
    Only(Isa),
    /// Without an architecture, a feature of both Arm ones.
    Feature(Option<Isa>, Name, Place),
}

/// `DQ+dotprod s32 u32`
#[derive(Debug)]
pub struct Group {
    /// Register sizes in bits, or `None` for the member as it is.
    pub widths: Vec<Option<u32>>,
    pub tags: Vec<Tag>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Member {
    pub path: Path,
    pub tags: Vec<Tag>,
}

/// What follows a `;` in the types column.
#[derive(Debug)]
pub enum Clause {
    Variable(Name, Vec<Member>),
    Condition(Expression),
}

#[derive(Debug)]
pub enum ParameterType {
    Value(TypeName),
    Range(Expression, Expression),
    Lane(Path),
}

#[derive(Debug)]
pub enum TypeName {
    Plain(Path),
    Tuple(Path, Path),
    Pair(Path, Path),
    Pointer { to: Path, is_const: bool },
}

#[derive(Debug)]
pub struct Body {
    pub isa: Option<Isa>,
    pub tags: Vec<Tag>,
    /// The statements, or the reason why there are none.
    pub block: Result<Vec<Statement>, Name>,
}

#[derive(Debug)]
pub struct Statement {
    pub name: Option<Name>,
    pub value: Expression,
}

#[derive(Debug)]
pub struct Expression {
    pub place: Place,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Path(Path),
    Real(f64),
    List(Vec<Expression>),
    Prefix(Prefix, Box<Expression>),
    /// Several operators are the alternatives of a `{+,-}` list.
    Infix(Vec<Operator>, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    Subscript(Box<[Expression; 2]>),
    Call(Box<Call>),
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
}

#[derive(Debug)]
pub struct Segment {
    pub word: Vec<Piece>,
    /// The `8` of `of(8)`.
    pub argument: Option<Path>,
}

#[derive(Debug)]
pub enum Piece {
    Text(Name),
    /// `{add,sub}`
    Choice(Vec<Name>),
    /// `{s/u}`
    ByKind(Vec<Name>, Option<Path>),
    /// `{q}`
    Quad(Option<Path>),
    /// `{b}`
    SizeLetter(Option<Path>),
    /// `{T}`
    Value(Path),
}
