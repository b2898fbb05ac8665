//! Folding that respects the floating-point environment.

use super::{float, to_bytes};
use crate::{
    dialect::{Direction, Exceptions, Rounding},
    sema::{Sema, Value},
    tree::{Constant, FloatClasses},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    /// How constants are rounded here.
    pub(in crate::sema) fn constant_direction(&self) -> Direction {
        match self.float_environment().rounding {
            Rounding::Fixed(direction) => direction,
            _ => Direction::Nearest,
        }
    }

    /// What `fold` gives as a `ty`, unless the program could tell that from computing it.
    pub(in crate::sema) fn fold_in_environment(
        &self,
        operands: &[Value<'t>],
        ty: Type<'t>,
        fold: impl Fn(Direction) -> Option<Constant<'t>>,
    ) -> Option<Constant<'t>> {
        let folded = fold(self.constant_direction())?;
        let environment = self.float_environment();
        let flushes =
            ty.as_vector().is_some_and(|vector| vector.is_neon() && ty.element().is_float())
                && self.frame.target.flushes_float_vectors();
        if self.frame.result.is_none() || environment.is_default() && !flushes {
            return Some(folded);
        }
        let in_direction = |direction| to_bytes(fold(direction)?, ty);
        let is_exact = || in_direction(Direction::Upward) == in_direction(Direction::Downward);
        let is_quiet = || {
            let known = operands.iter().filter_map(|it| Some((*it.as_constant()?, it.ty)));
            // Only a conversion keeps an infinity without an exception.
            let allowed = match operands {
                [_] if ty.is_float() => FloatClasses::FINITE | FloatClasses::INFINITE,
                _ => FloatClasses::FINITE,
            };
            known.chain([(folded, ty)]).all(|(value, ty)| is_in(allowed, value, ty))
        };
        let is_observed = environment.exceptions != Exceptions::Ignore
            || environment.rounding == Rounding::Dynamic;
        (!flushes && (!is_observed || is_exact() && is_quiet())).then_some(folded)
    }
}

/// Whether each floating-point part of `value` is.
fn is_in(classes: FloatClasses, value: Constant, ty: Type) -> bool {
    match (value, ty.as_float()) {
        (Constant::Float(bits), Some(float)) => float::is_in(classes, bits, float.format),
        (Constant::Elements(parts), _) => parts.iter().all(|&it| is_in(classes, it, ty.element())),
        _ => true,
    }
}
