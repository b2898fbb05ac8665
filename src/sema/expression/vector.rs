//! Operators and implicit conversions on vectors.

use super::binary::{Meaning, Operation};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value, compatible::have_same_representation},
    source::Span,
    tree::{BinaryOperator, Comparison, ExprKind, UnaryOperator},
    types::{Type, TypeKind, VectorFlavor, VectorType},
};

impl<'t> Sema<'_, 't> {
    /// Converts to a vector type, if that may happen without a cast.
    pub(in crate::sema) fn as_vector_type(
        &mut self,
        value: Value<'t>,
        ty: Type<'t>,
    ) -> Option<Value<'t>> {
        let converted = self.vector_conversion(value, ty)?;
        if self.is_lax_conversion(value, ty) {
            let (from, to) = (value.ty.quoted(), ty.quoted());
            let help = self.vector_mismatch_help(value.ty, ty);
            let message = format!("the bits of {from} are reused as {to}");
            self.warn(Warning::VectorConversion, value.span, message).help.extend(help);
        }
        Some(converted)
    }

    /// Whether a value is a vector with other lanes than `ty`, and no flag has excused that.
    pub(in crate::sema) fn is_lax_conversion(&self, value: Value<'t>, ty: Type<'t>) -> bool {
        let vectors = value.ty.as_vector().zip(ty.as_vector());
        vectors.is_some_and(|(from, to)| !are_alike(value, from, to))
            && self.options.dialect.lax_vector_conversions != Some(true)
    }

    /// The same as [`Self::as_vector_type`], without its warning.
    pub(in crate::sema) fn vector_conversion(
        &self,
        value: Value<'t>,
        ty: Type<'t>,
    ) -> Option<Value<'t>> {
        if value.ty.is_sizeless() || ty.is_sizeless() {
            return self.change_scalability(value, ty);
        }
        let to = ty.as_vector()?;
        let Some(from) = value.ty.as_vector() else {
            return (to.flavor == VectorFlavor::Extended && value.ty.is_real())
                .then(|| self.splat(value, ty));
        };
        let is_lax_by_default = from.element.is_integer()
            && to.element.is_integer()
            && [from.flavor, to.flavor] != [VectorFlavor::Extended; 2];
        let is_allowed = are_alike(value, from, to)
            || self.options.dialect.lax_vector_conversions.unwrap_or(is_lax_by_default);
        (is_allowed && value.ty.size() == ty.size()).then(|| self.bitcast(value, ty))
    }

    /// Gives both operands one vector type, spreading a scalar over the lanes.
    pub(in crate::sema) fn balance_vectors(
        &mut self,
        a: Value<'t>,
        b: Value<'t>,
    ) -> Option<(Value<'t>, Value<'t>)> {
        let mut adapt = |value: Value<'t>, ty: Type<'t>| {
            let element = ty.as_vector()?.element;
            let fits = value.ty.is_integer() || (value.ty.is_float() && element.is_float());
            if fits && element.is_real() {
                Some(self.splat(value, ty))
            } else {
                self.as_vector_type(value, ty)
            }
        };
        adapt(b, a.ty).map(|b| (a, b)).or_else(|| adapt(a, b.ty).map(|a| (a, b)))
    }

    pub(super) fn vector_operation(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Checked<Value<'t>> {
        let (meaning, span) = (operation.meaning(), operation.span);
        let lanes = |value: Value| value.ty.as_vector().map(|vector| vector.lanes);
        let are_integers = left.ty.element().is_integer() && right.ty.element().is_integer();
        let operands = match meaning {
            _ if left.ty.element().kind() == TypeKind::Mfp8 => None,
            Meaning::Arithmetic(operator) if operator.needs_integers() && !are_integers => None,
            Meaning::Arithmetic(operator) if operator.is_shift() && lanes(left) == lanes(right) => {
                Some((left, self.convert(right, left.ty)))
            }
            _ => self.balance_vectors(left, right),
        };
        let Some((a, b)) = operands else {
            let help = self.vector_mismatch_help(right.ty, left.ty);
            return Err(self.invalid_operands(operation, left, right, help));
        };
        if !matches!(meaning, Meaning::Arithmetic(operator) if operator.is_shift()) {
            [left, right]
                .into_iter()
                .try_for_each(|operand| self.check_fits_lane(operand, a.ty))?;
        }
        let combine = |operator| {
            self.binary(operator, self.is_nonzero(a, span), self.is_nonzero(b, span), span)
        };
        Ok(match meaning {
            Meaning::Arithmetic(operator) => self.binary(operator, a, b, span),
            Meaning::Comparison(how) => self.compare_lanes(how, a, b, span),
            Meaning::And => combine(BinaryOperator::BitAnd),
            Meaning::Or => combine(BinaryOperator::BitOr),
        })
    }

    /// Fails for an integer that may lose bits when it is spread over a vector's lanes.
    pub(in crate::sema) fn check_fits_lane(
        &mut self,
        scalar: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<()> {
        let is_strict = ty.as_vector().is_none_or(|it| it.flavor != VectorFlavor::Extended);
        let Some(lane) = ty.element().as_int().filter(|_| is_strict && scalar.ty.is_integer())
        else {
            return Ok(());
        };
        let what = match scalar.as_integer() {
            Some(constant) if !lane.has_bits_for(constant) => constant.to_string(),
            None if scalar.ty.size() > ty.element().size() => scalar.ty.quoted().to_string(),
            _ => return Ok(()),
        };
        let help = format!("to keep only the low bits, cast it to '{}'", self.named_lane_type(ty));
        self.error(scalar.span, format!("{what} does not fit the lanes of {}", ty.quoted()))
            .help(help);
        Err(Reported)
    }

    fn is_nonzero(&self, vector: Value<'t>, span: Span) -> Value<'t> {
        self.compare_lanes(Comparison::NotEqual, vector, self.number(0, vector.ty, span), span)
    }

    pub(super) fn compare_lanes(
        &self,
        how: Comparison,
        a: Value<'t>,
        b: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let (lanes, flavor) =
            a.ty.as_vector().map_or((1, VectorFlavor::Gnu), |vector| (vector.lanes, vector.flavor));
        let flavor = if flavor == VectorFlavor::Extended { flavor } else { VectorFlavor::Gnu };
        let mask =
            self.types.vector(self.types.int_of_size(a.ty.element().size(), true), lanes, flavor);
        self.node(ExprKind::Compare(how, a, b), mask, span)
    }
}

fn are_alike<'t>(value: Value<'t>, from: VectorType<'t>, to: VectorType<'t>) -> bool {
    from.lanes == to.lanes
        && (have_same_representation(from.element, to.element)
            || to.element.is_integer() && is_mask(value))
}

/// Whether each lane is all ones or all zeros, and so has no sign to disagree on.
fn is_mask(value: Value) -> bool {
    use BinaryOperator::{BitAnd, BitOr, BitXor};
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value.kind {
            ExprKind::Compare(..) => {}
            ExprKind::Unary(UnaryOperator::Complement, operand) => pending.push(operand),
            ExprKind::Binary(BitAnd | BitOr | BitXor, left, right) => pending.extend([left, right]),
            _ => return false,
        }
    }
    true
}
