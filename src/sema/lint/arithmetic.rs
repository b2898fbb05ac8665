//! Arithmetic on constants that is undefined, or loses part of a value.

use crate::{
    diagnostics::Warning,
    sema::{Sema, Value, constant},
    source::Span,
    tree::{BinaryOperator, Comparison, Constant},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn lint_shift(&mut self, value: Value<'t>, count: Value<'t>) {
        let (Some(int), Some(constant)) = (value.ty.as_int(), count.as_integer()) else { return };
        if constant < 0 {
            self.warn_if_reachable(
                Warning::ShiftCountNegative,
                count.span,
                "shift count is negative",
            );
        } else if constant >= int.bits.into() {
            let message = format!(
                "shift count {constant} is not less than the {} bits of {}",
                int.bits,
                value.ty.quoted()
            );
            self.warn_if_reachable(Warning::ShiftCountOverflow, count.span, message);
        }
    }

    /// The operands have been converted.
    pub(in crate::sema) fn lint_arithmetic(
        &mut self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        span: Span,
    ) {
        let (Some(int), Some(b)) = (right.ty.as_int(), right.as_integer()) else { return };
        let exact = match (operator, left.as_integer().filter(|_| int.is_signed)) {
            (BinaryOperator::Divide | BinaryOperator::Remainder, _) if b == 0 => {
                return self.warn_if_reachable(Warning::DivisionByZero, span, "division by zero");
            }
            (BinaryOperator::Add, Some(a)) => a.checked_add(b),
            (BinaryOperator::Subtract, Some(a)) => a.checked_sub(b),
            (BinaryOperator::Multiply, Some(a)) => a.checked_mul(b),
            (BinaryOperator::Divide, Some(a)) => a.checked_div(b),
            _ => return,
        };
        if let Some(exact) = exact.filter(|&exact| !int.holds(exact)) {
            let message =
                format!("{exact} overflows {}, giving {}", left.ty.quoted(), int.wrap(exact));
            self.warn_if_reachable(Warning::IntegerOverflow, span, message);
        }
    }

    /// A constant that fits neither the signed nor the unsigned form of a type loses bits.
    pub(in crate::sema) fn lint_truncation(&mut self, value: Value<'t>, to: Type<'t>) {
        let (Some(int), Some(constant)) =
            (to.as_int().filter(|_| !to.is_bool()), value.as_integer())
        else {
            return;
        };
        if !int.has_bits_for(constant) {
            let message = format!(
                "conversion to {} changes the value from {constant} to {}",
                to.quoted(),
                int.wrap(constant)
            );
            self.warn_if_reachable(Warning::ConstantConversion, value.span, message);
        }
    }

    /// For a number that is about to take the element type of a matrix.
    pub(in crate::sema) fn lint_matrix_scalar(&mut self, scalar: Value<'t>, element: Type<'t>) {
        self.lint_truncation(scalar, element);
        if let Some(&exact @ Constant::Float(_)) = scalar.as_constant()
            && let Some(whole) = self.convert(scalar, element).as_integer()
            && constant::convert(
                self.arena,
                Constant::Int(whole),
                element,
                scalar.ty,
                self.constant_direction(),
            )
            .and_then(|back| constant::compare(Comparison::Equal, back, exact, scalar.ty))
                == Some(false)
        {
            let message =
                format!("this becomes {whole}, since the elements are {}", element.quoted());
            self.warn_if_reachable(Warning::LiteralConversion, scalar.span, message);
        }
    }
}
