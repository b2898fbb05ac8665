//! Checks of overflow, division, shifts and conversions, on scalars.

use super::{Check, Fact, Handler};
use crate::{
    codegen::function::FunctionEmitter,
    llvm::{BinaryOp, FloatPredicate, IntPredicate, Value},
    target::FloatFormat,
    tree::{BinaryOperator, Sanitizers},
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// Checks an operation's operands. Gives its result, wrapped, if that came of the check.
    pub(in crate::codegen::function) fn check_operation(
        &mut self,
        operator: BinaryOperator,
        operands: [Value<'c>; 2],
        ty: Type<'t>,
    ) -> Option<Value<'c>> {
        use BinaryOperator::*;
        match operator {
            _ if !self.checks(Sanitizers::INLINE) || !ty.is_real() => {}
            Divide | Remainder => self.check_division(operands, ty),
            _ if ty.is_float() => {}
            Add => return self.check_overflow("add", Handler("add_overflow", 0), operands, ty),
            Subtract => {
                return self.check_overflow("sub", Handler("sub_overflow", 21), operands, ty);
            }
            Multiply => {
                return self.check_overflow("mul", Handler("mul_overflow", 12), operands, ty);
            }
            ShiftLeft | ShiftRight => self.check_shift(operator == ShiftLeft, operands, ty),
            BitAnd | BitOr | BitXor => {}
        }
        None
    }

    pub(in crate::codegen::function) fn check_negation(
        &mut self,
        value: Value<'c>,
        ty: Type<'t>,
    ) -> Option<Value<'c>> {
        let operands = (ty.is_integer() && ty.is_signed()).then(|| [value.ty().zero(), value])?;
        self.check_overflow("sub", Handler("negate_overflow", 13), operands, ty)
    }

    fn check_overflow(
        &mut self,
        operation: &str,
        handler: Handler,
        operands: [Value<'c>; 2],
        ty: Type<'t>,
    ) -> Option<Value<'c>> {
        let (kind, sign) = match ty.is_signed() {
            true => (Sanitizers::SIGNED_INTEGER_OVERFLOW, 's'),
            false => (Sanitizers::UNSIGNED_INTEGER_OVERFLOW, 'u'),
        };
        if !self.checks(kind) || ty.is_signed() && !self.overflow_is_undefined(ty) {
            return None;
        }
        let int = operands[0].ty();
        let (name, pair) = (
            format!("llvm.{sign}{operation}.with.overflow"),
            self.context.structure(&[int, self.context.int(1)]),
        );
        let [result, fails] = self.parts(self.builder.intrinsic(&name, &[int], pair, &operands));
        let values = &operands[usize::from(handler.0 == "negate_overflow")..];
        self.check(
            fails,
            Check { kind, handler, span: self.span, facts: &[Fact::Type(ty)], values },
        );
        Some(result)
    }

    fn check_division(&mut self, operands @ [dividend, divisor]: [Value<'c>; 2], ty: Type<'t>) {
        let (builder, number) = (self.builder, divisor.ty());
        let (handler, span, facts) = (Handler("divrem_overflow", 3), self.span, &[Fact::Type(ty)]);
        let check = |kind| Check { kind, handler, span, facts, values: &operands };
        if ty.is_float() {
            if self.checks(Sanitizers::FLOAT_DIVIDE_BY_ZERO) {
                let fails = builder.compare(FloatPredicate::Oeq, divisor, number.zero());
                self.check(fails, check(Sanitizers::FLOAT_DIVIDE_BY_ZERO));
            }
            return;
        }
        if self.checks(Sanitizers::INTEGER_DIVIDE_BY_ZERO) {
            self.check(self.is_zero(divisor), check(Sanitizers::INTEGER_DIVIDE_BY_ZERO));
        }
        if self.checks(Sanitizers::SIGNED_INTEGER_OVERFLOW) && ty.is_signed() {
            let least = builder.binary(
                BinaryOp::Shl,
                number.all_ones(),
                number.const_int(number.bits() - 1),
            );
            let [a, b] = [(dividend, least), (divisor, number.all_ones())]
                .map(|(value, worst)| builder.compare(IntPredicate::Eq, value, worst));
            self.check(
                builder.binary(BinaryOp::And, a, b),
                check(Sanitizers::SIGNED_INTEGER_OVERFLOW),
            );
        }
    }

    fn check_shift(
        &mut self,
        is_left: bool,
        operands @ [base, count]: [Value<'c>; 2],
        ty: Type<'t>,
    ) {
        let (builder, last) = (self.builder, base.ty().const_int(base.ty().bits() - 1));
        let (handler, span, facts) =
            (Handler("shift_out_of_bounds", 20), self.span, &[Fact::Type(ty); 2]);
        let check = |kind| Check { kind, handler, span, facts, values: &operands };
        let is_too_far = builder.compare(IntPredicate::Ugt, count, last);
        if self.checks(Sanitizers::SHIFT_EXPONENT) {
            self.check(is_too_far, check(Sanitizers::SHIFT_EXPONENT));
        }
        if self.checks(Sanitizers::SHIFT_BASE) && is_left && self.overflow_is_undefined(ty) {
            // No set bit may reach the sign, or be there already.
            let lost =
                builder.binary(BinaryOp::LShr, base, builder.binary(BinaryOp::Sub, last, count));
            let no = self.context.const_bool(false);
            let fails = builder.select(is_too_far, no, builder.not(self.is_zero(lost)));
            self.check(fails, check(Sanitizers::SHIFT_BASE));
        }
    }

    pub(in crate::codegen::function) fn check_conversion(
        &mut self,
        value: Value<'c>,
        from: Type<'t>,
        to: Type<'t>,
    ) {
        let kind = Sanitizers::FLOAT_CAST_OVERFLOW;
        let Some(int) =
            to.as_int().filter(|_| self.checks(kind) && from.is_float() && !to.is_bool())
        else {
            return;
        };
        // The bounds are powers of two, and so exact unless they become infinities.
        let is_narrow = value.ty().bits() < 32;
        let wide = if is_narrow {
            self.resize_float(value, self.context.float(FloatFormat::Single))
        } else {
            value
        };
        let (builder, float) = (self.builder, wide.ty());
        let end = 2_f64.powi((int.bits - u32::from(int.is_signed)) as i32);
        let least = float.const_float(if int.is_signed { -end } else { 0.0 });
        // Near the bound this difference is exact, and a fraction below it is cut off.
        let margin = builder.binary(BinaryOp::FSub, wide, least);
        let is_low =
            builder.not(builder.compare(FloatPredicate::Ogt, margin, float.const_float(-1.0)));
        let is_high = builder.compare(FloatPredicate::Oge, wide, float.const_float(end));
        let (handler, facts) =
            (Handler("float_cast_overflow", 5), &[Fact::Type(from), Fact::Type(to)]);
        let fails = builder.binary(BinaryOp::Or, is_low, is_high);
        self.check(fails, Check { kind, handler, span: self.span, facts, values: &[value] });
    }
}
