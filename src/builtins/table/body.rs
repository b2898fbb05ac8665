//! A checked body: a straight line of typed steps, each of which is one LLVM instruction or call.

use std::sync::Arc;

use super::{
    Place,
    builtin::Builtin,
    constant::Constant,
    syntax::{Name, Operator},
    types::Type,
};

#[derive(Debug)]
pub struct Body {
    /// LLVM's names of the target features that it needs.
    pub features: Vec<Name>,
    pub steps: Vec<Step>,
    pub result: StepId,
    /// The number of steps, with those of the builtins that it calls.
    pub size: usize,
    /// The length of its longest chain of calls to builtins.
    pub height: usize,
}

/// The position of an earlier step.
pub type StepId = usize;

#[derive(Debug)]
pub struct Step {
    pub ty: Type,
    pub operation: Operation,
    /// What the row calls the value.
    pub name: Option<Name>,
}

#[derive(Debug)]
pub enum Operation {
    Parameter(usize),
    Integer(Constant),
    Real(f64),
    Poison,
    Negate(StepId),
    /// The left operand's type tells signed, unsigned and floating point apart.
    Infix(Operator, StepId, StepId),
    /// `c + a * b` or `c - a * b`, fused where the compilation allows contraction.
    MultiplyAdd {
        operands: [StepId; 3],
        subtract: bool,
    },
    Select([StepId; 3]),
    /// As a cast in C. A float out of an integer's range saturates, or else gives poison.
    Convert {
        value: StepId,
        saturate: bool,
    },
    /// All ones where a `bool` is true.
    Mask(StepId),
    Bitcast(StepId),
    /// A lane whose source is out of range is poison.
    Shuffle(StepId, Option<StepId>, Constant),
    Extract {
        vector: StepId,
        lane: StepId,
    },
    Insert {
        vector: StepId,
        element: StepId,
        lane: StepId,
    },
    Field(StepId, u32),
    Tuple(Vec<StepId>),
    /// Reads each lane from a table in read-only memory, which has a power of two entries.
    Lookup {
        entries: Constant,
        length: u32,
        index: StepId,
    },
    Offset {
        pointer: StepId,
        elements: StepId,
    },
    Load {
        pointer: StepId,
        acquire: bool,
    },
    Store {
        pointer: StepId,
        value: StepId,
        release: bool,
    },
    Intrinsic(Intrinsic),
    Call(Arc<Builtin>, Vec<Argument>),
}

#[derive(Debug)]
pub struct Intrinsic {
    /// The name without its overloaded types.
    pub base: String,
    /// The overloaded types, which LLVM calls `Tys`.
    pub overloads: Vec<Type>,
    pub arguments: Vec<StepId>,
    pub place: Place,
}

impl Intrinsic {
    /// The name as LLVM mangles it.
    pub fn name(&self) -> String {
        self.overloads.iter().fold(self.base.clone(), |name, ty| name + "." + &ty.mangled())
    }
}

#[derive(Debug)]
pub enum Argument {
    Value(StepId),
    Immediate(Constant),
}
