//! A table as it is written, with its placeholders still in place.

mod expression;

use std::sync::Arc;

pub use expression::*;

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
    /// The type that C holds it as, if that differs.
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
    /// Those that imitate it.
    Portable,
}

/// `DQ+dotprod s32 u32`. Whether the first member is a list of sizes is settled later, by look-up.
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
    /// In a form: `Some(None)` if it has `...`, and `Some(label)` if it has `...label`.
    pub inner: Option<Option<Name>>,
    /// The statements, or the reason why there are none.
    pub block: Result<Vec<Statement>, Name>,
}
