//! Arithmetic on complex numbers, with the care for infinities that C's Annex G asks for.

use super::{FunctionEmitter, Operand, arithmetic::instruction};
use crate::{
    llvm::{BinaryOp, FastMath, FloatPredicate, Value},
    target::FloatFormat,
    tree::{BinaryOperator, Expr, ExprKind, UnaryOperator},
    types::Type,
};

/// An operand that is a real number has no imaginary part, which is not the same as a zero one.
type Number<'c> = (Value<'c>, Option<Value<'c>>);

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn complex(&self, [real, imaginary]: [Value<'c>; 2]) -> Value<'c> {
        let pair = self.context.structure(&[real.ty(); 2]).poison();
        self.builder.insert_value(self.builder.insert_value(pair, real, 0), imaginary, 1)
    }

    pub(super) fn parts(&self, complex: Value<'c>) -> [Value<'c>; 2] {
        [0, 1].map(|index| self.builder.extract_value(complex, index))
    }

    pub(super) fn complex_arithmetic(&mut self, expression: &'t Expr<'t>) -> Value<'c> {
        let (builder, ty) = (self.builder, expression.ty);
        let parts = match expression.kind {
            ExprKind::Unary(operator, operand) => {
                let value = self.value(operand);
                let [real, imaginary] = self.parts(value);
                let real =
                    if operator == UnaryOperator::Negate { builder.negate(real) } else { real };
                [real, builder.negate(imaginary)]
            }
            ExprKind::Binary(operator, left, right) if ty.element().is_integer() => {
                let [x, y] = [left, right].map(|operand| self.value(operand));
                self.integer_binary(operator, self.parts(x), self.parts(y), ty)
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.number(left), self.number(right));
                let parts = self.complex_binary(operator, left, right, ty);
                parts.map(|part| self.resize_float(part, self.unit.value_type(ty.element())))
            }
            _ => unreachable!("only operators are arithmetic"),
        };
        self.complex(parts)
    }

    /// The parts wrap, at the width of their own type.
    fn integer_binary(
        &self,
        operator: BinaryOperator,
        [a, b]: [Value<'c>; 2],
        [c, d]: [Value<'c>; 2],
        ty: Type<'t>,
    ) -> [Value<'c>; 2] {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        let apply = |operator, a, b| self.builder.binary(instruction(operator, ty), a, b);
        let products = |a, b, sum, c, d| apply(sum, apply(Multiply, a, b), apply(Multiply, c, d));
        match operator {
            Multiply => [products(a, c, Subtract, b, d), products(a, d, Add, b, c)],
            Divide => {
                let norm = products(c, c, Add, d, d);
                [products(a, c, Add, b, d), products(b, c, Subtract, a, d)]
                    .map(|it| apply(Divide, it, norm))
            }
            _ => [apply(operator, a, c), apply(operator, b, d)],
        }
    }

    /// Half-precision parts are widened, which keeps their products from overflowing.
    fn number(&mut self, expression: &'t Expr<'t>) -> Number<'c> {
        let value = self.value(expression);
        let single = self.context.float(FloatFormat::Single);
        let widen = |part: Value<'c>| {
            if part.ty().bits() < 32 { self.resize_float(part, single) } else { part }
        };
        if !expression.ty.is_complex() {
            return (widen(value), None);
        }
        let [real, imaginary] = self.parts(value).map(widen);
        (real, Some(imaginary))
    }

    fn complex_binary(
        &mut self,
        operator: BinaryOperator,
        (a, b): Number<'c>,
        (c, d): Number<'c>,
        ty: Type<'t>,
    ) -> [Value<'c>; 2] {
        let builder = self.builder;
        let [add, subtract, multiply, divide] =
            [BinaryOp::FAdd, BinaryOp::FSub, BinaryOp::FMul, BinaryOp::FDiv]
                .map(|op| move |left, right| builder.binary(op, left, right));
        let zero = a.ty().zero();
        match (operator, b, d) {
            (BinaryOperator::Add, Some(b), Some(d)) => [add(a, c), add(b, d)],
            (BinaryOperator::Add, ..) => [add(a, c), b.or(d).unwrap_or(zero)],
            (BinaryOperator::Subtract, Some(b), Some(d)) => [subtract(a, c), subtract(b, d)],
            (BinaryOperator::Subtract, None, Some(d)) => [subtract(a, c), builder.negate(d)],
            (BinaryOperator::Subtract, _, None) => [subtract(a, c), b.unwrap_or(zero)],
            (BinaryOperator::Multiply, Some(b), Some(d)) => {
                let plain =
                    [subtract(multiply(a, c), multiply(b, d)), add(multiply(a, d), multiply(b, c))];
                self.recover_infinities(plain, [a, b, c, d], ty)
            }
            (BinaryOperator::Multiply, None, Some(d)) => [multiply(a, c), multiply(a, d)],
            (BinaryOperator::Multiply, _, None) => [multiply(a, c), multiply(b.unwrap_or(zero), c)],
            (_, _, None) => [divide(a, c), divide(b.unwrap_or(zero), c)],
            (_, _, Some(d)) => {
                let b = b.unwrap_or(zero);
                if let Some(mode) = self.library_mode(ty) {
                    return self.call_library(&format!("__div{mode}3"), [a, b, c, d], ty);
                }
                let norm = add(multiply(c, c), multiply(d, d));
                let parts =
                    [add(multiply(a, c), multiply(b, d)), subtract(multiply(b, c), multiply(a, d))];
                parts.map(|part| divide(part, norm))
            }
        }
    }

    /// Asks the library for the product when the plain formula gives two NaNs.
    fn recover_infinities(
        &mut self,
        plain: [Value<'c>; 2],
        operands: [Value<'c>; 4],
        ty: Type<'t>,
    ) -> [Value<'c>; 2] {
        let Some(mode) = self.library_mode(ty) else { return plain };
        let builder = self.builder;
        let [real, imaginary] = plain.map(|part| builder.compare(FloatPredicate::Uno, part, part));
        let (start, slow, end) =
            (builder.block(), self.new_block("infinite"), self.new_block("multiplied"));
        builder.branch_if(builder.binary(BinaryOp::And, real, imaginary), slow, end);
        self.close();
        self.enter(slow);
        let careful = self.call_library(&format!("__mul{mode}3"), operands, ty);
        self.enter(end);
        [0, 1].map(|part| {
            builder.phi(plain[part].ty(), &[(plain[part], start), (careful[part], slow)])
        })
    }

    /// How libgcc's routines name this type, unless the plain formulas will do.
    fn library_mode(&self, ty: Type<'t>) -> Option<&'static str> {
        match ty.element().as_float()?.format {
            _ if self.float.rules.liberties.contains(FastMath::NO_NANS | FastMath::RECIPROCAL) => {
                None
            }
            FloatFormat::Half | FloatFormat::BFloat => None,
            FloatFormat::Single => Some("sc"),
            FloatFormat::Double => Some("dc"),
            FloatFormat::X87 => Some("xc"),
            FloatFormat::Quad => Some("tc"),
        }
    }

    fn call_library(
        &mut self,
        name: &str,
        operands: [Value<'c>; 4],
        ty: Type<'t>,
    ) -> [Value<'c>; 2] {
        let result =
            self.call_runtime(name, ty, &operands.map(|part| (Operand::Value(part), ty.element())));
        self.parts(result.value())
    }
}
