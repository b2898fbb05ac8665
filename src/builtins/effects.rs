//! What can be told of a builtin from the steps of its bodies.

use super::{Body, Builtin, Intrinsic, Isa, Operation, Step, Type};

impl Builtin {
    /// Whether it is one of the compiler's own, which a program may declare and still mean.
    pub fn is_part_of_c(name: &str) -> bool {
        name.starts_with("__builtin_")
    }

    /// Whether it is such a one, and only computes. Others count as functions that may do anything.
    pub fn is_pure_part_of_c(&self) -> bool {
        Self::is_part_of_c(&self.name) && self.bodies.iter().all(Body::only_computes)
    }
}

impl Body {
    /// Whether its result depends on its arguments alone, and nothing else comes of it.
    pub fn only_computes(&self) -> bool {
        self.steps.iter().all(|step| match &step.operation {
            Operation::Load(_) | Operation::Store(..) => false,
            Operation::Call(callee, _) => callee.bodies.iter().all(Self::only_computes),
            // Those of LLVM's own intrinsics that act have no operand, no result, or a pointer.
            Operation::Intrinsic(Intrinsic { base, arguments, .. }) => {
                Isa::of_intrinsic(base).is_none()
                    && step.ty != Type::Void
                    && !arguments.is_empty()
                    && arguments.iter().all(|&it| self.steps[it].ty.shape().is_some())
            }
            _ => true,
        })
    }

    /// The intrinsic that counts the zero bits of its scalar parameter, if a zero then gives poison.
    pub fn unguarded_count(&self) -> Option<&str> {
        let operation = |step: usize| &self.steps[step].operation;
        let count = self.steps.iter().find_map(|step| {
            let Operation::Intrinsic(Intrinsic { base, arguments, .. }) = &step.operation else {
                return None;
            };
            let (&[value, flag], "llvm.ctlz" | "llvm.cttz") = (&arguments[..], &**base) else {
                return None;
            };
            let is_scalar = step.ty.shape()?.lanes.is_none();
            let is_set = matches!(operation(flag), Operation::Integer(it) if it.known() == Some(1));
            (is_scalar && is_set && matches!(operation(value), Operation::Parameter(_)))
                .then_some(&**base)
        });
        count.filter(|_| {
            !self.steps.iter().any(|step| matches!(step.operation, Operation::Select(_)))
        })
    }

    /// Whether it treats all lanes alike, each by itself, so that their order does not matter.
    pub fn ignores_lane_order(&self) -> bool {
        let moves_lanes = |step: &Step| match &step.operation {
            Operation::Integer(constant) => constant.varies_by_lane(),
            Operation::Intrinsic(Intrinsic { base, .. }) => {
                ["matrix", "vector", "experimental"].iter().any(|group| base.contains(group))
            }
            Operation::Bitcast(_) | Operation::Shuffle(..) | Operation::Call(..) => true,
            Operation::Extract { .. } | Operation::Insert { .. } => true,
            _ => false,
        };
        self.only_computes() && !self.steps.iter().any(moves_lanes)
    }
}
