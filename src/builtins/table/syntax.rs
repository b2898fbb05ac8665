//! A table as it is written, with its placeholders still in place.

use std::sync::Arc;

use super::{
    Place,
    machine::{InstructionSet, Isa},
    operator::OperatorLine,
    rewrite::Rewrite,
};

pub type Name = Arc<str>;

/// The text of one table, or of all the tables of one folder.
#[derive(Debug, Default)]
pub struct Table {
    pub instruction_sets: Vec<(InstructionSet, Place)>,
    /// The instruction sets whose names it sees.
    pub uses: Vec<(Name, Place)>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    Size(Size),
    Set(Set),
    Definition(Definition),
    /// A definition that gives text, for use as a placeholder.
    Spelling(Definition),
    Form(Form),
    Type(TypeRow),
    Row(Row),
    Operator(OperatorLine),
    Rewrite(Rewrite),
}

impl Item {
    pub fn place(&self) -> Place {
        match self {
            Self::Size(Size { place, .. })
            | Self::Set(Set { place, .. })
            | Self::Definition(Definition { place, .. })
            | Self::Spelling(Definition { place, .. })
            | Self::Form(Form { place, .. })
            | Self::Operator(OperatorLine { place, .. })
            | Self::Rewrite(Rewrite { place, .. })
            | Self::Type(TypeRow { domain: Domain { place, .. }, .. })
            | Self::Row(Row { domain: Domain { place, .. }, .. }) => *place,
        }
    }

    pub fn domain(&self) -> Option<&Domain> {
        match self {
            Self::Type(TypeRow { domain, .. }) | Self::Row(Row { domain, .. }) => Some(domain),
            _ => None,
        }
    }
}

/// `size LETTER = [scalable] BITS TAGS`
#[derive(Debug)]
pub struct Size {
    pub place: Place,
    pub letter: Name,
    pub bits: u32,
    pub is_scalable: bool,
    /// They hold wherever the letter stands in a types column.
    pub tags: Vec<Tag>,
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

/// `NAME | TYPES | SIGNATURE | BODIES`
#[derive(Debug)]
pub struct Row {
    pub name: Callee,
    pub domain: Domain,
    pub signature: Signature,
    pub bodies: Vec<Body>,
}

/// `form NAME "TEXT" | CLAUSES | SIGNATURE | BODIES`
#[derive(Debug)]
pub struct Form {
    pub place: Place,
    pub name: Name,
    /// What it adds to a row's name.
    pub text: Path,
    pub clauses: Vec<Clause>,
    pub signature: Signature,
    pub bodies: Vec<Body>,
}

/// `type NAME | TYPES | TYPE as HELD "ATTRIBUTES"`
#[derive(Debug)]
pub struct TypeRow {
    pub name: Path,
    pub domain: Domain,
    pub ty: TypeName,
    /// What C has in its place, if that differs.
    pub held: Option<TypeName>,
    pub attributes: Option<Path>,
}

/// What a row stands for: its types column, and the `header` and `needs` lines that govern it.
#[derive(Debug)]
pub struct Domain {
    /// The whole row.
    pub place: Place,
    pub header: Option<Name>,
    pub needs: Vec<Tag>,
    /// The length of the row's `{x,y}` lists; 1 if it has none.
    pub choices: usize,
    pub groups: Vec<Group>,
    pub clauses: Vec<Clause>,
}

/// `+a64`, `+dotprod` or `+a32.vfp4`.
#[derive(Clone, Debug)]
pub enum Tag {
    Only(Mark),
    /// Without an architecture, a feature of the instruction set's own machines.
    Feature(Option<Isa>, Name, Place),
}

/// The machines that something is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Isa(Isa),
    /// Those that have the row's instruction set.
    Native,
    /// Those that only run it.
    Portable,
}

/// `DQ+dotprod s32 u32`. Only the table's scope tells whether the first member gives sizes.
#[derive(Debug)]
pub struct Group {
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
    Forms(Name, Vec<Member>),
    Condition(Expression),
}

#[derive(Debug)]
pub struct Signature {
    pub place: Place,
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeName>,
}

#[derive(Debug)]
pub enum Parameter {
    Declared(ParameterType, Name),
    /// In a form: this parameter of the row, as it is.
    Kept(Name),
    /// In a form: a parameter of the row that the form's body computes.
    Dropped(Name),
    /// In a form: the row's parameters that it does not name.
    Rest,
}

impl Parameter {
    pub fn name(&self) -> &str {
        match self {
            Self::Declared(_, name) | Self::Kept(name) | Self::Dropped(name) => name,
            Self::Rest => "...",
        }
    }
}

#[derive(Debug)]
pub enum ParameterType {
    Value(TypeName),
    Range(Expression, Expression, Option<Proviso>),
    Lane(Path, Option<Proviso>),
    /// A vector, which C passes lane by lane.
    Each(Path),
}

/// `where(n % 4 == 0, "a multiple of 4")`
#[derive(Debug)]
pub struct Proviso {
    pub condition: Expression,
    pub wording: Path,
}

#[derive(Debug)]
pub enum TypeName {
    Plain(Path),
    Tuple(Path, Path),
    Pair(Path, Path),
    Pointer { to: Path, is_const: bool },
    Opaque(Name),
}

#[derive(Debug)]
pub struct Body {
    pub place: Place,
    pub mark: Option<Mark>,
    /// The name by which a form asks for this body.
    pub label: Option<Name>,
    pub tags: Vec<Tag>,
    /// In a form: which of the row's bodies it uses, if any. The plain ones have no label.
    pub inner: Option<Option<Name>>,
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
