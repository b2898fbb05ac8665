//! Arithmetic that detects overflow, on three integers of any types.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value},
    tree::{BinaryOperator, Builtin},
};

pub fn parse(name: &str) -> Option<BinaryOperator> {
    match name {
        "add_overflow" => Some(BinaryOperator::Add),
        "sub_overflow" => Some(BinaryOperator::Subtract),
        "mul_overflow" => Some(BinaryOperator::Multiply),
        _ => None,
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn overflow_builtin(
        &mut self,
        operator: BinaryOperator,
        call: Call,
    ) -> Checked<Value<'t>> {
        let [a, b, result] = self.arguments(call)?;
        self.require(call, a, a.ty.is_integer(), "an integer")?;
        self.require(call, b, b.ty.is_integer(), "an integer")?;
        let is_writable = result
            .ty
            .pointee()
            .is_some_and(|ty| ty.is_integer() && !ty.is_const() && !ty.is_bool());
        self.require(call, result, is_writable, "a pointer to a writable integer")?;
        Ok(self.builtin(Builtin::Overflow(operator), &[a, b, result], self.known.bool, call.span))
    }
}
