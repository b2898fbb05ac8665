//! The typed tree: a checked program, with every conversion explicit and every name resolved.
//!
//! Nodes live in one arena and have no destructors. Where C has several ways to say a thing, the
//! tree has one: there is one kind of loop, `case` is a label, and `a[i]` on a pointer is `*(a + i)`.

mod builtin;
mod constant;
mod expression;
pub mod memory_order;
mod object;
mod sanitizers;
mod statement;
mod walk;

pub use builtin::{AtomicUpdate, Builtin, FloatClasses, FloatFunction, Reduction, SizeKind};
pub use constant::{AddressBase, Constant, Initializer, Part};
pub use expression::{
    BinaryOperator, Call, Callee, Comparison, Expr, ExprKind, Place, PlaceKind, Slot, UnaryOperator,
};
pub use object::{
    Body, Complaint, Definition, Global, GlobalFlags, Linkage, Local, Properties, TlsModel,
    Visibility,
};
pub use sanitizers::Sanitizers;
pub use statement::{
    Asm, AsmArgument, AsmOperand, AsmPiece, Block, Case, Label, Loop, LoopHints, Stmt, StmtKind,
    Switch,
};

pub use walk::Node;

use crate::source::Span;

pub struct Unit<'t> {
    /// Every function and static object, in order of first declaration.
    pub globals: Vec<&'t Global<'t>>,
    /// The text of each file-scope `asm`.
    pub assembly: Vec<(&'t [u8], Span)>,
}
