//! Prefix and postfix operators.

use super::{Operand, binary::Operation};
use crate::{
    sema::{Checked, Sema, Value},
    source::Span,
    syntax::ast::{self, UnaryOperator as Written},
    tree::{Comparison, PlaceKind, UnaryOperator},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn unary_expression(
        &mut self,
        operator: Written,
        operand: &ast::Expr,
        span: Span,
    ) -> Checked<Operand<'t>> {
        let operand = self.operand(operand)?;
        let value = match operator {
            Written::Dereference => return self.dereference(operand, span),
            Written::Real => return self.complex_part(operand, 0, span),
            Written::Imaginary => return self.complex_part(operand, 1, span),
            Written::AddressOf => self.address_of(operand, span),
            Written::PreIncrement => self.step(operand, ast::BinaryOperator::Add, false, span),
            Written::PreDecrement => self.step(operand, ast::BinaryOperator::Subtract, false, span),
            Written::PostIncrement => self.step(operand, ast::BinaryOperator::Add, true, span),
            Written::PostDecrement => self.step(operand, ast::BinaryOperator::Subtract, true, span),
            Written::Plus | Written::Negate | Written::Complement | Written::Not => {
                let value = self.read(operand)?;
                self.unary_arithmetic(operator, value, span)
            }
        };
        value.map(Operand::Value)
    }

    fn unary_arithmetic(
        &mut self,
        operator: Written,
        value: Value<'t>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let symbol = match operator {
            Written::Plus => "+",
            Written::Negate => "-",
            Written::Complement => "~",
            _ => "!",
        };
        if let Some(result) = self.redefined_operator((symbol, span), &[value], span)? {
            return Ok(result);
        }
        let ty = value.ty;
        let has_numbers = ty.element().is_real();
        let has_bits = ty.is_complex() || (ty.element().is_integer() && ty.as_matrix().is_none());
        let result = match operator {
            Written::Plus if has_numbers => self.promote(value),
            Written::Negate if has_numbers => {
                self.unary(UnaryOperator::Negate, self.promote(value), span)
            }
            Written::Complement if has_bits => {
                self.unary(UnaryOperator::Complement, self.promote(value), span)
            }
            Written::Not if ty.is_scalar() => {
                let is_false = self.unary(
                    UnaryOperator::Complement,
                    self.convert(value, self.known.bool),
                    span,
                );
                self.convert(is_false, self.known.int)
            }
            Written::Not if has_numbers && ty.as_vector().is_some() => {
                self.compare_lanes(Comparison::Equal, value, self.number(0, ty, span), span)
            }
            _ => {
                return self.fail(
                    span,
                    format!("invalid operand of type {} to a unary operator", ty.quoted()),
                );
            }
        };
        Ok(result)
    }

    fn dereference(&mut self, operand: Operand<'t>, span: Span) -> Checked<Operand<'t>> {
        let pointer = self.read(operand)?;
        if !pointer.ty.is_pointer() {
            return self.fail(span, format!("'*' needs a pointer, not {}", pointer.ty.quoted()));
        }
        Ok(Operand::Place(self.deref(pointer, span)))
    }

    pub(in crate::sema) fn address_of(
        &mut self,
        operand: Operand<'t>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let what = match operand {
            Operand::Value(_) => "a value that is not an object",
            Operand::Place(place) if place.bit_field().is_some() => "a bit-field",
            Operand::Place(place) => match place.kind {
                PlaceKind::MatrixBlock { .. } => "a block of a matrix",
                PlaceKind::Swizzle(..) => "several lanes of a vector",
                _ => {
                    self.lint_address_bounds(place);
                    self.note_change(place.kind);
                    return Ok(self.address(place, place.ty, span));
                }
            },
        };
        self.fail(span, format!("cannot take the address of {what}"))
    }

    fn step(
        &mut self,
        operand: Operand<'t>,
        operator: ast::BinaryOperator,
        yields_old: bool,
        span: Span,
    ) -> Checked<Value<'t>> {
        let place = self.modifiable(operand)?;
        if !place.ty.is_scalar() && place.ty.as_vector().is_none() {
            return self.fail(span, format!("cannot increment or decrement {}", place.ty.quoted()));
        }
        let operation = Operation { operator, operator_span: span, span };
        self.update(place, operation, self.number(1, self.known.int, span), yields_old)
    }

    fn complex_part(
        &mut self,
        operand: Operand<'t>,
        part: i32,
        span: Span,
    ) -> Checked<Operand<'t>> {
        match operand.ty() {
            ty if ty.is_complex() => {
                Ok(self.element_of(operand, self.number(part, self.known.ptrdiff, span), span))
            }
            ty if ty.is_real() && part == 0 => Ok(operand),
            ty if ty.is_real() => {
                let value = self.read(operand)?;
                Ok(Operand::Value(self.after(value, self.number(0, value.ty, span))))
            }
            ty => self.fail(span, format!("{} has no real and imaginary parts", ty.quoted())),
        }
    }
}
