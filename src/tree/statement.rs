//! Statements.

use std::cell::Cell;

use strum::IntoStaticStr;

use super::{Expr, Initializer, Local, Place};
use crate::{dialect::FloatPragmas, source::Span, support::Symbol};

/// A scope. Its span runs from brace to brace.
#[derive(Clone, Copy)]
pub struct Block<'t> {
    pub statements: &'t [Stmt<'t>],
    pub span: Span,
    /// The closing brace, or the end of the statement that has none.
    pub end: Span,
}

#[derive(Clone, Copy)]
pub struct Stmt<'t> {
    pub kind: StmtKind<'t>,
    pub span: Span,
    /// Whether a jump from outside may land in it, so that it is needed even when nothing falls
    /// into it.
    pub has_label: bool,
}

#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StmtKind<'t> {
    Evaluate(&'t Expr<'t>),
    Block(&'t Block<'t>),
    Declare(&'t Local<'t>, Option<&'t Initializer<'t>>),
    /// Allocates a variable-length array of that many bytes. A guard: leaving its scope frees it.
    Allocate(&'t Local<'t>, &'t Expr<'t>),
    /// The call of a `cleanup` function. A guard: it runs when control leaves the rest of the block.
    Defer(&'t Expr<'t>),
    /// Every condition in the tree is a `_Bool`.
    If {
        condition: &'t Expr<'t>,
        then: &'t Stmt<'t>,
        otherwise: Option<&'t Stmt<'t>>,
    },
    Loop(&'t Loop<'t>),
    Switch(&'t Switch<'t>),
    /// Marks the next statement of its block. `case` and `default` are labels too.
    Label(&'t Label),
    Goto(&'t Label),
    /// Goes to one of the labels whose address is taken. It leaves the scope of no guard.
    GotoAddress(&'t Expr<'t>),
    /// `[[fallthrough]];`, which does nothing.
    Fallthrough,
    Break,
    Continue,
    /// The value has the function's result type, which may be `void`.
    Return(Option<&'t Expr<'t>>),
    /// `musttail`: returns what a call of a function gives, and lends it this function's frame.
    /// The two have one signature, and no guard is in force.
    TailCall(&'t Expr<'t>),
    Asm(&'t Asm<'t>),
    /// Holds for the rest of the block.
    FloatPragmas(FloatPragmas),
}

#[derive(Clone, Copy)]
pub struct Loop<'t> {
    pub condition: Option<&'t Expr<'t>>,
    /// False for `do`.
    pub tests_first: bool,
    pub step: Option<&'t Expr<'t>>,
    pub body: Stmt<'t>,
    /// C11 lets a loop whose condition is not a constant be assumed to end.
    pub must_progress: bool,
    pub hints: LoopHints,
}

/// From `#pragma unroll`, `#pragma GCC unroll`, `#pragma clang loop` and `#pragma omp simd`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoopHints {
    /// How many copies of the body to make: 1 for none, and 0 for as many as there are turns.
    pub unroll: Option<u32>,
    pub unrolls_fully: bool,
    pub vectorize: Option<bool>,
    pub width: Option<u32>,
    pub is_scalable: Option<bool>,
    pub is_predicated: Option<bool>,
    pub interleave: Option<u32>,
    pub distribute: Option<bool>,
    /// The program promises that no turn depends on what another does to memory.
    pub is_parallel: bool,
}

#[derive(Clone, Copy)]
pub struct Switch<'t> {
    /// A promoted integer.
    pub value: &'t Expr<'t>,
    /// In source order; no two overlap.
    pub cases: &'t [Case<'t>],
    pub default: Option<&'t Label>,
    /// Whether each enumerator of the value's type has a case. Other values may still come.
    pub covers_enum: bool,
    pub body: Stmt<'t>,
}

/// An inclusive range of values of the switch's type.
#[derive(Clone, Copy)]
pub struct Case<'t> {
    pub low: i128,
    pub high: i128,
    pub label: &'t Label,
}

pub struct Label {
    pub id: u32,
    /// `case` and `default` have none.
    pub name: Option<Symbol>,
    /// How many guards are in force at the label. A guard is a cleanup call or the freeing of a
    /// variable-length array. A jump here runs those beyond this many, innermost first.
    pub guards: Cell<u32>,
    pub is_address_taken: Cell<bool>,
}

#[derive(Clone, Copy)]
pub struct Asm<'t> {
    pub template: &'t [AsmPiece<'t>],
    /// Also set when there are no outputs.
    pub is_volatile: bool,
    pub outputs: &'t [AsmOperand<'t>],
    pub inputs: &'t [AsmOperand<'t>],
    pub clobbers: &'t [&'t str],
    /// The targets of `asm goto`, which leaves the scope of no guard.
    pub labels: &'t [&'t Label],
}

#[derive(Clone, Copy)]
pub enum AsmPiece<'t> {
    /// Literal text, with `%%` and the like resolved, and on x86-64 `{att|intel}` too.
    Text(&'t [u8]),
    /// `%0`, `%w[name]`: the index counts through outputs, inputs and labels.
    Operand { index: usize, modifier: Option<char> },
    /// `%=`
    UniqueNumber,
}

#[derive(Clone, Copy)]
pub struct AsmOperand<'t> {
    /// As written, with `=`, `+` and `&`. A `[name]` in it is replaced by the output's number.
    pub constraint: &'t str,
    pub argument: AsmArgument<'t>,
}

#[derive(Clone, Copy)]
pub enum AsmArgument<'t> {
    /// An output that may be in a register.
    Output(&'t Place<'t>),
    /// An input or output whose constraint allows only memory.
    Memory(&'t Place<'t>),
    /// An input, folded if it is a constant.
    Input(&'t Expr<'t>),
}
