//! The atomic builtins that compute, such as `fetch_add` and `add_fetch`.

use super::{Arguments, name::Style};
use crate::{
    sema::{Checked, Sema, Value, expression::Purpose},
    source::Span,
    tree::{
        AtomicUpdate, BinaryOperator, Builtin, Comparison, UnaryOperator, memory_order::SEQUENTIAL,
    },
    types::Type,
};

impl<'t> Sema<'_, 't> {
    pub(super) fn atomic_arithmetic(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        how: AtomicUpdate,
        yields_new: bool,
        pointer: Value<'t>,
        ty: Type<'t>,
    ) -> Checked<Value<'t>> {
        let (span, ptrdiff) = (arguments.call.span, self.known.ptrdiff);
        let mut operand = self.next(arguments)?;
        if ty.is_pointer() && operand.ty.is_pointer() {
            operand = self.convert(operand, ptrdiff);
        }
        operand =
            self.assign_to(operand, if ty.is_pointer() { ptrdiff } else { ty }, Purpose::Argument)?;
        if let Some(pointee) = ty.pointee().filter(|_| arguments.style == Style::C11) {
            let size = self.size_of(pointee, span)?;
            operand =
                self.binary(BinaryOperator::Multiply, operand, self.convert(size, ptrdiff), span);
        }
        let order = self.order(arguments, SEQUENTIAL)?;
        self.bind(operand, |sema, operand| {
            let old =
                sema.builtin(Builtin::AtomicUpdate(how), &[pointer, operand, order], ty, span);
            if yields_new {
                sema.bind(old, |sema, old| Ok(sema.updated(how, old, operand, span)))
            } else {
                Ok(old)
            }
        })
    }

    /// The value that an update left behind. Integers wrap, so they are recomputed unsigned.
    fn updated(
        &self,
        how: AtomicUpdate,
        old: Value<'t>,
        operand: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let ty =
            if old.ty.is_float() { old.ty } else { self.types.int_of_size(old.ty.size(), false) };
        let apply = |operator| {
            self.binary(operator, self.convert(old, ty), self.convert(operand, ty), span)
        };
        let keep_if = |how| self.select(self.compare(how, old, operand, span), old, operand, span);
        let new = match how {
            AtomicUpdate::Add => apply(BinaryOperator::Add),
            AtomicUpdate::Sub => apply(BinaryOperator::Subtract),
            AtomicUpdate::And => apply(BinaryOperator::BitAnd),
            AtomicUpdate::Or => apply(BinaryOperator::BitOr),
            AtomicUpdate::Xor => apply(BinaryOperator::BitXor),
            AtomicUpdate::Nand => {
                self.unary(UnaryOperator::Complement, apply(BinaryOperator::BitAnd), span)
            }
            AtomicUpdate::Min => keep_if(Comparison::Less),
            AtomicUpdate::Max => keep_if(Comparison::Greater),
            AtomicUpdate::Exchange => operand,
        };
        self.convert(new, old.ty)
    }
}
