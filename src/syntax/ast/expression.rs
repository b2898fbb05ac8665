//! Expressions.

use super::{Block, Designator, InitializerList, Name, TypeName, TypeOrExpr};
use crate::{literal, source::Span, support::Symbol};

#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

/// `__extension__` leaves no trace.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// Also `__func__`, the builtins that are called like functions, and a typedef name that stands
    /// where only an expression could be meant.
    Name(Symbol),
    Integer(literal::Integer),
    BitPrecise(&'a literal::BitPrecise<'a>),
    Floating(&'a literal::Floating<'a>),
    Character(literal::Character),
    String(&'a literal::StringLiteral<'a>),
    /// C23's `true` and `false`.
    Bool(bool),
    Nullptr,
    Parenthesized(&'a Expr<'a>),
    Unary(UnaryOperator, &'a Expr<'a>),
    Binary(&'a Binary<'a, BinaryOperator>),
    /// `=` has no operator, and `+=` has `Add`.
    Assign(&'a Binary<'a, Option<BinaryOperator>>),
    /// An operator that a table adds to C.
    New(&'a Binary<'a, NewOperator>),
    Comma(&'a Expr<'a>, &'a Expr<'a>),
    Conditional {
        condition: &'a Expr<'a>,
        /// Absent in `a ?: b`.
        then: Option<&'a Expr<'a>>,
        otherwise: &'a Expr<'a>,
    },
    Call {
        callee: &'a Expr<'a>,
        arguments: &'a [Expr<'a>],
    },
    Index {
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
    },
    Member {
        base: &'a Expr<'a>,
        member: &'a Name,
        /// `->`
        through_pointer: bool,
    },
    Cast(&'a TypeName<'a>, &'a Expr<'a>),
    CompoundLiteral(&'a TypeName<'a>, &'a InitializerList<'a>),
    Sizeof(TypeOrExpr<'a>),
    /// `_Alignof`, `alignof` or `__alignof__`
    Alignof(TypeOrExpr<'a>),
    Generic(&'a Generic<'a>),
    /// `({ ... })`
    Block(&'a Block<'a>),
    /// `&&label`
    LabelAddress(&'a Name),
    /// `__builtin_va_arg(list, type)`
    VaArg(&'a Expr<'a>, &'a TypeName<'a>),
    /// `__builtin_offsetof(type, a.b[i])`. The path starts with a member and has no ranges.
    Offsetof(&'a TypeName<'a>, &'a [Designator<'a>]),
    /// `__builtin_types_compatible_p(type, type)`
    TypesCompatible(&'a TypeName<'a>, &'a TypeName<'a>),
    /// `__builtin_convertvector(vector, type)`
    ConvertVector(&'a Expr<'a>, &'a TypeName<'a>),
    /// `__builtin_bit_cast(type, value)`
    BitCast(&'a TypeName<'a>, &'a Expr<'a>),
    /// `__builtin_matrix_rows(...)`
    MatrixRows(TypeOrExpr<'a>),
    /// `__builtin_matrix_columns(...)`
    MatrixColumns(TypeOrExpr<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Binary<'a, Operator> {
    pub operator: Operator,
    pub operator_span: Span,
    pub left: &'a Expr<'a>,
    pub right: &'a Expr<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct NewOperator {
    pub symbol: Symbol,
    /// Whether `=` follows the symbol.
    pub assigns: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
pub enum BinaryOperator {
    #[strum(to_string = "*")]
    Multiply,
    #[strum(to_string = "/")]
    Divide,
    #[strum(to_string = "%")]
    Remainder,
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Subtract,
    #[strum(to_string = "<<")]
    ShiftLeft,
    #[strum(to_string = ">>")]
    ShiftRight,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = "<=")]
    LessOrEqual,
    #[strum(to_string = ">=")]
    GreaterOrEqual,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "!=")]
    NotEqual,
    #[strum(to_string = "&")]
    BitAnd,
    #[strum(to_string = "^")]
    BitXor,
    #[strum(to_string = "|")]
    BitOr,
    #[strum(to_string = "&&")]
    LogicalAnd,
    #[strum(to_string = "||")]
    LogicalOr,
}

impl BinaryOperator {
    /// Whether it makes a compound assignment with `=`.
    pub fn can_assign(self) -> bool {
        use BinaryOperator::*;
        let compares =
            matches!(self, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual);
        !compares && !matches!(self, LogicalAnd | LogicalOr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Negate,
    /// `~`
    Complement,
    /// `!`
    Not,
    AddressOf,
    Dereference,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
    /// `__real__`
    Real,
    /// `__imag__`
    Imaginary,
}

#[derive(Clone, Copy, Debug)]
pub struct Generic<'a> {
    pub controlling: TypeOrExpr<'a>,
    pub associations: &'a [Association<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Association<'a> {
    /// Absent for `default`.
    pub type_name: Option<&'a TypeName<'a>>,
    pub value: &'a Expr<'a>,
    pub span: Span,
}

/// A string where the grammar allows no other expression.
#[derive(Clone, Copy, Debug)]
pub struct StringLiteral<'a> {
    pub text: literal::StringLiteral<'a>,
    pub span: Span,
}
