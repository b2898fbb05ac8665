//! Follows the floating-point flags and pragmas through a function's body.

use super::{FunctionEmitter, Operand};
use crate::{
    codegen::Options,
    dialect::{Contraction, Direction, Environment, Exceptions, FloatPragmas, Rounding},
    llvm::{FastMath, Slot, Value},
    tree::{Callee, Expr, ExprKind},
};

const WHOLE_FUNCTION: [(FastMath, &str); 3] = [
    (FastMath::NO_NANS, "no-nans-fp-math"),
    (FastMath::NO_INFINITIES, "no-infs-fp-math"),
    (FastMath::NO_SIGNED_ZEROS, "no-signed-zeros-fp-math"),
];

/// The rules for the statement at hand.
#[derive(Clone, Copy, Default)]
pub struct FloatRules {
    pub contraction: Contraction,
    pub liberties: FastMath,
    pub environment: Environment,
    /// Whether a flag or a pragma asks for exact exceptions, and not just `FENV_ACCESS`.
    pub asks_for_exceptions: bool,
}

impl FloatRules {
    fn new(options: &Options, flags: Environment, pragmas: FloatPragmas) -> Self {
        let environment = pragmas.environment(flags);
        let contraction = pragmas.contraction.unwrap_or(options.contraction);
        let mut liberties = match pragmas.is_precise {
            _ if pragmas.accesses_environment == Some(true) => FastMath::empty(),
            Some(true) => FastMath::empty(),
            Some(false) => FastMath::all(),
            None => options.fast_math,
        };
        for (flag, setting) in [
            (FastMath::REASSOCIATE, pragmas.reassociates),
            (FastMath::RECIPROCAL, pragmas.uses_reciprocals),
            (FastMath::CONTRACT, Some(contraction == Contraction::Fast)),
        ] {
            liberties.set(flag, setting.unwrap_or(liberties.contains(flag)));
        }
        let asks_for_exceptions =
            pragmas.exceptions.unwrap_or(flags.exceptions) != Exceptions::Ignore;
        Self { contraction, liberties, environment, asks_for_exceptions }
    }
}

#[derive(Default)]
pub struct FloatState<'c> {
    pub rules: FloatRules,
    /// The strictest that any statement so far needs. LLVM has one for a whole function.
    pub strictest: Environment,
    /// The direction that has taken the place of the program's own rounding mode.
    imposed: Option<Direction>,
    /// The slot that keeps the program's own mode meanwhile.
    own_mode: Option<Value<'c>>,
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn apply_pragmas(&mut self, pragmas: FloatPragmas) {
        let flags = self.unit.input.dialect.environment;
        let rules = FloatRules::new(self.unit.options, flags, pragmas);
        // The back end would apply these flags to the whole function, this block included.
        for (flag, key) in WHOLE_FUNCTION {
            if self.unit.options.fast_math.contains(flag) && !rules.liberties.contains(flag) {
                self.function
                    .add_attribute(Slot::Function, self.context.string_attribute(key, "false"));
            }
        }
        self.set_float_rules(rules);
    }

    pub(super) fn set_float_rules(&mut self, rules: FloatRules) {
        self.float.rules = rules;
        self.float.strictest = self.float.strictest.covering(rules.environment);
        self.builder.set_fast_math(rules.liberties);
    }

    /// Lets `emit` evaluate `expression` where the environment is not the default one.
    pub(super) fn in_environment(
        &mut self,
        expression: &Expr,
        emit: impl FnOnce(&mut Self) -> Operand<'c, 't>,
    ) -> Operand<'c, 't> {
        let wanted = match (self.float.rules.environment.rounding, expression.kind) {
            (_, ExprKind::Constant(_) | ExprKind::Bound(_)) => self.float.imposed,
            (Rounding::Fixed(direction), _) if may_round(expression) => Some(direction),
            _ => None,
        };
        let outer = self.impose(wanted);
        let operand = emit(self);
        self.impose(outer);
        match operand {
            Operand::Value(value) if may_be_computed_with(expression) => {
                self.unfoldable(value).into()
            }
            _ => operand,
        }
    }

    /// LLVM's builder would fold an operation on constants, as if in the default environment.
    pub(super) fn unfoldable(&self, value: Value<'c>) -> Value<'c> {
        let matters = value.is_constant() && !self.float.rules.environment.is_default();
        if matters { self.builder.freeze(value) } else { value }
    }

    /// Sets the rounding mode, or with `None` gives the program its own back. Returns the former.
    fn impose(&mut self, direction: Option<Direction>) -> Option<Direction> {
        let former = std::mem::replace(&mut self.float.imposed, direction);
        if former == direction || !self.is_reachable() {
            return former;
        }
        let (builder, int) = (self.builder, self.context.int(32));
        let slot = self.float.own_mode.unwrap_or_else(|| self.stack_slot(int, 4, "own_mode"));
        self.float.own_mode = Some(slot);
        if former.is_none() {
            builder.store(builder.intrinsic("llvm.get.rounding", &[], int, &[]), slot, 4);
        }
        // The directions are in the order of `FLT_ROUNDS`.
        let mode =
            direction.map_or_else(|| builder.load(int, slot, 4), |it| int.const_int(it as i32));
        builder.intrinsic("llvm.set.rounding", &[], self.context.void(), &[mode]);
        former
    }
}

/// A function that is called runs in the program's own mode.
fn may_round(expression: &Expr) -> bool {
    use ExprKind::{Binary, Builtin, Call, Convert, MatrixProduct};
    match expression.kind {
        Call(call) => matches!(call.callee, Callee::Row(_)),
        Binary(..) | Builtin(..) | Convert(_) | MatrixProduct(..) => {
            expression.ty.element().is_float()
        }
        _ => false,
    }
}

/// Integers are left alone, since some operands must stay constants.
fn may_be_computed_with(expression: &Expr) -> bool {
    expression.ty.element().is_float() || expression.ty.as_vector().is_some()
}
