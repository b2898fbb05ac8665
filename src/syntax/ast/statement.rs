//! Statements.

use super::{Attribute, Declaration, Expr, Invalid, Name, Pragma, StaticAssertion, StringLiteral};
use crate::{source::Span, support::limits::recurse};

/// The keywords that begin a statement, a label or a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Control {
    If,
    Else,
    Switch,
    Case,
    Default,
    While,
    Do,
    For,
    Goto,
    Continue,
    Break,
    Return,
}

/// What follows a statement's keyword, as far as its scopes and its end depend on it.
pub enum Shape {
    /// Anything up to a `;`.
    Simple,
    Body,
    /// `(expression) statement`
    ConditionAndBody,
    /// `(declaration; expression; expression) statement`
    ClausesAndBody,
}

impl Control {
    pub fn shape(self) -> Shape {
        use Control::*;
        match self {
            Case | Default | Goto | Continue | Break | Return => Shape::Simple,
            Else | Do => Shape::Body,
            If | Switch | While => Shape::ConditionAndBody,
            For => Shape::ClausesAndBody,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub items: &'a [BlockItem<'a>],
    pub closing_brace: Span,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum BlockItem<'a> {
    Declaration(&'a Declaration<'a>),
    StaticAssertion(&'a StaticAssertion<'a>),
    /// Labels before a declaration or at the end of the block are on an empty statement.
    Statement(&'a Statement<'a>),
    /// `__label__ a, b;`
    LocalLabels(&'a [Name]),
    Pragma(&'a Pragma<'a>),
    Invalid(&'a Invalid<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub labels: &'a [Label<'a>],
    /// As in `[[fallthrough]];`.
    pub attributes: &'a [Attribute<'a>],
    pub kind: StatementKind<'a>,
    /// Without the labels.
    pub span: Span,
}

impl Statement<'_> {
    /// Whether a `goto` or an outer `switch` might jump to it or into it.
    pub fn has_label(&self) -> bool {
        self.has_label_that(&|_| true)
    }

    fn has_label_that(&self, counts: &dyn Fn(&Label) -> bool) -> bool {
        let within = |inner: &Self| recurse(|| inner.has_label_that(counts));
        self.labels.iter().any(counts)
            || match self.kind {
                StatementKind::Block(block) => (block.items.iter())
                    .any(|item| matches!(item, BlockItem::Statement(inner) if within(inner))),
                StatementKind::If { branches, otherwise } => {
                    branches.iter().map(|it| it.body).chain(otherwise).any(within)
                }
                StatementKind::Switch { body, .. } => {
                    recurse(|| body.has_label_that(&|it| matches!(it.kind, LabelKind::Named(_))))
                }
                StatementKind::While { body, .. }
                | StatementKind::DoWhile { body, .. }
                | StatementKind::For(&For { body, .. }) => within(body),
                _ => false,
            }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    pub kind: LabelKind<'a>,
    /// As in `done: __attribute__((unused))`.
    pub attributes: &'a [Attribute<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum LabelKind<'a> {
    Named(Name),
    /// `case first:` or `case first ... last:`
    Case {
        first: &'a Expr<'a>,
        last: Option<&'a Expr<'a>>,
    },
    Default,
}

#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    /// Also stands for a lone statement with pragmas before it, as in a loop's body.
    Block(&'a Block<'a>),
    /// An `if` with all of its `else if`s.
    If {
        branches: &'a [Branch<'a>],
        otherwise: Option<&'a Statement<'a>>,
    },
    Switch {
        value: &'a Expr<'a>,
        body: &'a Statement<'a>,
    },
    While {
        condition: &'a Expr<'a>,
        body: &'a Statement<'a>,
    },
    DoWhile {
        body: &'a Statement<'a>,
        condition: &'a Expr<'a>,
    },
    For(&'a For<'a>),
    Goto(Name),
    /// `goto *address;`
    ComputedGoto(&'a Expr<'a>),
    Continue,
    Break,
    Return(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    pub condition: &'a Expr<'a>,
    pub body: &'a Statement<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    pub start: Option<ForStart<'a>>,
    pub condition: Option<&'a Expr<'a>>,
    pub step: Option<&'a Expr<'a>>,
    pub body: &'a Statement<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum ForStart<'a> {
    Declaration(&'a Declaration<'a>),
    StaticAssertion(&'a StaticAssertion<'a>),
    Expr(&'a Expr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub is_volatile: bool,
    pub is_goto: bool,
    /// Whether a `:` follows the template. If none does, `%` in it is an ordinary character.
    pub is_extended: bool,
    pub template: &'a StringLiteral<'a>,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [StringLiteral<'a>],
    pub labels: &'a [Name],
}

/// `[name] "constraint" (value)`
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub name: Option<Name>,
    pub constraint: &'a StringLiteral<'a>,
    pub value: &'a Expr<'a>,
}
