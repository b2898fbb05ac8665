//! Properties of a builtin that follow from the steps of its bodies.

use super::{Body, Builtin, Intrinsic, Isa, Operation, Step, StepId, Type};

impl Builtin {
    /// Whether the name is one of the compiler's own. Declaring such a name does not hide it.
    pub fn is_part_of_c(name: &str) -> bool {
        name.starts_with("__builtin_")
    }

    /// Whether it is the compiler's own and has no side effects. Any other builtin is treated like
    /// a function, which may have some.
    pub fn is_pure_part_of_c(&self) -> bool {
        Self::is_part_of_c(&self.name) && self.bodies.iter().all(Body::only_computes)
    }

    /// Whether this machine imitates its floating-point arithmetic with other instructions.
    pub fn imitates_arithmetic(&self) -> bool {
        self.computes_with_floats(false)
    }

    /// Only a body that imitates an instruction counts, with all the builtins that it calls.
    fn computes_with_floats(&self, is_stand_in: bool) -> bool {
        self.bodies.iter().any(|body| {
            let counts = is_stand_in || body.is_stand_in;
            let is_float = |ty: Type| ty.shape().is_some_and(|shape| shape.element.is_float());
            let takes_float = |step: &StepId| is_float(body.steps[*step].ty);
            body.steps.iter().any(|step| match &step.operation {
                Operation::Call(callee, _) => callee.computes_with_floats(counts),
                Operation::Infix(_, left, _) => counts && takes_float(left),
                Operation::MultiplyAdd { .. } => counts,
                Operation::Convert { value, .. } => {
                    counts && (is_float(step.ty) || takes_float(value))
                }
                Operation::Intrinsic(it) => counts && it.arguments.iter().any(takes_float),
                _ => false,
            })
        })
    }
}

impl Body {
    /// Whether its result depends on its arguments alone, and it has no side effects.
    pub fn only_computes(&self) -> bool {
        self.steps.iter().all(|step| match &step.operation {
            Operation::Load(_) | Operation::Store(..) => false,
            Operation::Call(callee, _) => callee.bodies.iter().all(Self::only_computes),
            // A generic intrinsic with side effects has no operand, no result, or a pointer operand.
            Operation::Intrinsic(Intrinsic { base, arguments, .. }) => {
                Isa::of_intrinsic(base).is_none()
                    && step.ty != Type::Void
                    && !arguments.is_empty()
                    && arguments.iter().all(|&it| self.steps[it].ty.shape().is_some())
            }
            _ => true,
        })
    }

    /// `llvm.ctlz` or `llvm.cttz`, if it applies one to a scalar parameter so that 0 gives poison.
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
