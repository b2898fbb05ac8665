//! What analysis hands to planning: a function's matrix work as a list of kernels.
//!
//! A kernel is an expression tree that is evaluated in one place, and a sink that takes the result.

use super::shape::Shape;
use crate::llvm::{BinaryOp, Block, CastOp, FastMath, Predicate, Type, Value};

pub struct Kernel<'c> {
    /// The instruction whose work this kernel finishes.
    pub source: Value<'c>,
    /// The instruction that its code goes in front of.
    pub position: Value<'c>,
    pub expression: Expression<'c>,
    /// Elements to overwrite afterwards, each as an index and a value.
    pub insertions: Vec<(Value<'c>, Value<'c>)>,
    pub sink: Sink<'c>,
}

pub enum Sink<'c> {
    Store(Access<'c>),
    /// Keeps the result for later kernels. `flatten` also rebuilds the flat vector.
    Define {
        flatten: bool,
    },
    /// Gives the phi that is the kernel's source its value on the edge from this block.
    Incoming(Block<'c>),
    /// Reads the element with this index.
    Extract(Value<'c>),
    Reduce(Reduction<'c>),
}

/// A value that is kept from one kernel to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable<'c> {
    Result(Value<'c>),
    /// What a phi's predecessors hand to it.
    Merge(Value<'c>),
}

/// A matrix in memory.
#[derive(Clone, Copy, Debug)]
pub struct Access<'c> {
    pub address: Value<'c>,
    pub alignment: u64,
    pub volatile: bool,
    /// The shape and the stride. A plain load or store has none, and fits any shape.
    pub strided: Option<(Shape, Value<'c>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reduction<'c> {
    pub intrinsic: &'static str,
    /// What combines two partial results.
    pub operation: Operation,
    pub start: Option<Value<'c>>,
    pub flags: FastMath,
}

/// Something that happens in each lane by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Binary(BinaryOp),
    Cast(CastOp),
    Compare(Predicate),
    Negate,
    Freeze,
    Select,
    Intrinsic(&'static str, &'static [Overload]),
    /// The function's [`Recipe`] with this number.
    Recipe(usize),
}

/// Several element-wise operations as one, in which a value may be used more than once.
pub struct Recipe<'c> {
    pub inputs: Vec<Value<'c>>,
    /// The last gives the result.
    pub steps: Vec<RecipeStep<'c>>,
}

pub struct RecipeStep<'c> {
    pub source: Value<'c>,
    pub operation: Operation,
    /// These count through the inputs, and then the steps.
    pub operands: Vec<usize>,
}

impl<'c> Recipe<'c> {
    pub fn result(&self) -> Value<'c> {
        self.steps[self.steps.len() - 1].source
    }
}

/// Where one of an intrinsic's overloaded types comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overload {
    Result,
    Operand(usize),
}

impl Operation {
    /// An intrinsic whose only overloaded type is its result's.
    pub const fn uniform(name: &'static str) -> Self {
        Self::Intrinsic(name, &[Overload::Result])
    }

    /// Whether this is a cast that loses nothing.
    pub fn is_extension(self) -> bool {
        matches!(self, Self::Cast(CastOp::SExt | CastOp::ZExt | CastOp::FpExt))
    }
}

#[derive(Clone, Debug)]
pub struct Expression<'c> {
    /// The value that this stands for. Remarks credit it with the code.
    pub source: Value<'c>,
    pub shape: Shape,
    pub element: Type<'c>,
    pub kind: Kind<'c>,
    pub operands: Vec<Self>,
}

#[derive(Clone, Debug)]
pub enum Kind<'c> {
    /// `may_overlap` says whether the kernel's store could touch this memory.
    Load {
        access: Access<'c>,
        may_overlap: bool,
    },
    Variable(Variable<'c>),
    /// A flat vector from outside the stage: an argument, a constant, a call's result.
    Flat,
    /// One scalar in every element.
    Splat(Value<'c>),
    /// An operand that stays a scalar, such as a `select`'s one condition.
    Scalar,
    Map(Operation, FastMath),
    Transpose,
    Product(FastMath),
    /// The operand's bytes, in another shape or as another type.
    Reinterpret,
    Shuffle(Vec<i32>),
    /// Two blocks: side by side if they have the shape's rows, and else one above the other.
    Join,
    /// A row or a column, in every row or column.
    Repeat,
    /// Combines, in any order, the operand's rows if the shape has one, and likewise its columns.
    Fold(Operation, FastMath),
}

impl<'c> Expression<'c> {
    pub fn transposed(self, source: Value<'c>) -> Self {
        let (shape, element) = (self.shape.transposed(), self.element);
        Self { source, shape, element, kind: Kind::Transpose, operands: vec![self] }
    }

    pub fn product(source: Value<'c>, flags: FastMath, left: Self, right: Self) -> Self {
        let (shape, element) = (Shape::new(left.shape.rows, right.shape.columns), left.element);
        Self { source, shape, element, kind: Kind::Product(flags), operands: vec![left, right] }
    }

    pub fn cast(self, source: Value<'c>, cast: CastOp, element: Type<'c>) -> Self {
        let kind = Kind::Map(Operation::Cast(cast), FastMath::empty());
        Self { source, shape: self.shape, element, kind, operands: vec![self] }
    }

    pub fn map_operands(mut self, change: impl FnMut(Self) -> Self) -> Self {
        self.operands = self.operands.into_iter().map(change).collect();
        self
    }

    /// Visits this expression and all below it.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.walk(visit));
    }
}

/// Whether sums of `element` may be reordered under `flags`.
pub fn may_reorder(element: Type, flags: FastMath) -> bool {
    element.is_int() || flags.contains(FastMath::REASSOCIATE)
}
