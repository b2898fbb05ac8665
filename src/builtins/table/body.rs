//! A checked body: a sequence of typed steps, each of which is one LLVM instruction or call.

use std::sync::Arc;

use super::{
    Place,
    builtin::Builtin,
    constant::Constant,
    names::mangle,
    syntax::{Name, Operator},
    types::{Shape, Type},
};

#[derive(Debug)]
pub struct Body {
    /// LLVM's names of the target features that it needs. In `a/b`, either will do.
    pub features: Vec<Name>,
    pub steps: Vec<Step>,
    pub result: StepId,
    /// The number of steps, with those of the builtins that it calls.
    pub size: usize,
    /// The length of its longest chain of calls to builtins.
    pub height: usize,
    /// Whether it was written for machines that lack the instruction.
    pub is_stand_in: bool,
}

impl Body {
    /// For each step, whether it runs in a call with these immediates.
    pub fn running_steps(&self, immediates: &[i128]) -> Vec<bool> {
        let mut runs = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            runs.push(step.guard.is_none_or(|Guard { condition, holds }| {
                let Operation::Integer(test) = &self.steps[condition].operation else {
                    return true;
                };
                runs[condition] && test.evaluate(immediates, 0).is_some_and(|n| n != 0) == holds
            }));
        }
        runs
    }

    /// The features that it needs and `has` denies. Of alternatives, the first is named.
    pub fn lacking(&self, has: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let lacking = self.features.iter().filter(move |either| !either.split('/').any(&has));
        lacking.filter_map(|either| either.split('/').next())
    }
}

/// The position of an earlier step.
pub type StepId = usize;

#[derive(Debug)]
pub struct Step {
    pub ty: Type,
    pub operation: Operation,
    /// What the row calls the value.
    pub name: Option<Name>,
    pub guard: Option<Guard>,
}

/// A step in a branch that an immediate chooses runs only when that branch is taken.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// A constant.
    pub condition: StepId,
    pub holds: bool,
}

#[derive(Debug)]
pub enum Operation {
    Parameter(usize),
    Integer(Constant),
    Real(f64),
    Poison,
    /// Any value, which unlike poison may be computed with.
    Undefined,
    /// The address of stack memory for one value.
    Temporary(Shape),
    Negate(StepId),
    /// The left operand's type tells signed, unsigned and floating point apart.
    Infix(Operator, StepId, StepId),
    /// `c + a * b` or `c - a * b`, fused where the compilation allows contraction.
    MultiplyAdd {
        operands: [StepId; 3],
        subtract: bool,
    },
    Select([StepId; 3]),
    /// The steps up to the matching `Otherwise` run only if this holds, as it usually does.
    Fork(StepId),
    /// The steps up to the matching `Join` run only if it does not.
    Otherwise,
    /// As `Select`, for the results of the two branches.
    Join([StepId; 3]),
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
    Field(StepId, Constant),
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
    /// From a pointer to an integer, or back.
    Address(StepId),
    /// The same pointer, from which the optimizer cannot tell the object.
    Untraced(StepId),
    /// The address of this thread's copy of a variable that starts as zeros.
    ThreadVariable(Name, Shape),
    /// Whether a load from this address would succeed.
    IsReadable(StepId),
    /// An address near those that the calling function has cut to 32 bits.
    Anchor,
    Load(Access),
    Store(Access, StepId),
    Intrinsic(Intrinsic),
    Call(Arc<Builtin>, Vec<Argument>),
}

#[derive(Debug)]
pub struct Access {
    pub pointer: StepId,
    /// In bytes.
    pub alignment: u32,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug)]
pub enum Manner {
    Plain,
    /// Acquiring for a load, and releasing for a store.
    Atomic,
    /// Past the cache, where the machine can.
    Streaming,
    /// Only the lanes in which this holds. A load gives zero in the others.
    Masked(StepId),
    /// The same, with each lane at its own number of bytes from the pointer.
    Scattered {
        offsets: StepId,
        active: StepId,
    },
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
        mangle(&self.base, &self.overloads)
    }
}

#[derive(Debug)]
pub enum Argument {
    Value(StepId),
    Immediate(Constant),
}
