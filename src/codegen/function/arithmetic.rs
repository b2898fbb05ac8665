//! Operators on integers and floats, and lane by lane on vectors and matrices of them.

use super::FunctionEmitter;
use crate::{
    dialect::Contraction,
    llvm::{BinaryOp, CastOp, FastMath, FloatPredicate, IntPredicate, Opcode, Predicate, Value},
    repair,
    support::limits::recurse,
    target::FloatFormat,
    tree::{BinaryOperator, Comparison, Expr, ExprKind, GlobalFlags, UnaryOperator},
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn arithmetic(&mut self, expression: &'t Expr<'t>) -> Value<'c> {
        let ty = expression.ty;
        match expression.kind {
            _ if ty.is_complex() => self.complex_arithmetic(expression),
            ExprKind::Binary(..) if self.needs_excess_precision(ty) => {
                let wide = self.in_single_precision(expression);
                self.resize_float(wide, self.unit.value_type(ty))
            }
            ExprKind::Unary(UnaryOperator::Complement, operand) => {
                self.builder.not(self.value(operand))
            }
            ExprKind::Unary(UnaryOperator::Negate, operand) => {
                let value = self.value(operand);
                let checked = self.check_negation(value, ty);
                checked.unwrap_or_else(|| self.without_overflow(self.builder.negate(value), ty))
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(operator, left, right, ty)
            }
            _ => unreachable!("only operators are arithmetic"),
        }
    }

    /// Without instructions for a 16-bit format, an expression rounds to it once, at the end.
    fn needs_excess_precision(&self, ty: Type<'t>) -> bool {
        match ty.element().as_float().map(|float| float.format) {
            _ if ty.as_matrix().is_some() => false,
            Some(FloatFormat::Half) => !self.target.computes_in_half(),
            format => format == Some(FloatFormat::BFloat),
        }
    }

    fn in_single_precision(&mut self, expression: &'t Expr<'t>) -> Value<'c> {
        recurse(|| match expression.kind {
            ExprKind::Binary(operator, left, right) => {
                let (left, right) =
                    (self.in_single_precision(left), self.in_single_precision(right));
                self.binary(operator, left, right, expression.ty)
            }
            ExprKind::Unary(_, operand) => {
                let operand = self.in_single_precision(operand);
                self.builder.negate(operand)
            }
            _ => {
                let value = self.value(expression);
                self.resize_float(
                    value,
                    value.ty().with_scalar(self.context.float(FloatFormat::Single)),
                )
            }
        })
    }

    fn without_overflow(&self, value: Value<'c>, ty: Type<'t>) -> Value<'c> {
        if self.overflow_is_undefined(ty) { value.nsw() } else { value }
    }

    pub(super) fn overflow_is_undefined(&self, ty: Type<'t>) -> bool {
        // C computes on a narrower type as an `int`, and converting that back wraps.
        const INT_BYTES: u64 = 4;
        let is_computed_in = ty.size() >= INT_BYTES || ty.is_bit_precise();
        ty.is_signed()
            && is_computed_in
            && !self.unit.options.signed_overflow_wraps
            && !self.global.has(GlobalFlags::WRAPS)
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Value<'c>,
        right: Value<'c>,
        ty: Type<'t>,
    ) -> Value<'c> {
        if let Some(checked) = self.check_operation(operator, [left, right], ty) {
            return checked;
        }
        let op = instruction(operator, ty);
        let [left, right] = [left, right].map(|operand| self.for_vector_unit(operand, ty));
        if let Some(fused) = self.fuse(op, left, right) {
            return fused;
        }
        let result = self.builder.binary(op, left, right);
        if matches!(op, BinaryOp::FAdd | BinaryOp::FSub)
            && [left, right].into_iter().any(is_outer_product)
        {
            // Each element is then one product and one sum, which contract as scalars do.
            return result.with_fast_math(FastMath::CONTRACT);
        }
        if op == BinaryOp::FMul
            && self.float.rules.contraction == Contraction::On
            && result.is_instruction()
        {
            self.products.insert(result);
        }
        if op == BinaryOp::Shl { result } else { self.without_overflow(result, ty) }
    }

    /// An operator on one of NEON's types is its instruction, as the intrinsic is.
    fn for_vector_unit(&self, operand: Value<'c>, ty: Type<'t>) -> Value<'c> {
        let is_neon = ty.as_vector().is_some_and(|vector| vector.is_neon());
        let hides = is_neon && ty.element().is_float() && self.target.flushes_float_vectors();
        // A product is not hidden, so that `fuse` can still find it.
        if hides && !self.products.contains(&operand) {
            repair::hide(self.builder, operand)
        } else {
            operand
        }
    }

    /// Turns a sum or difference with a product of the same expression into `llvm.fmuladd`.
    fn fuse(&mut self, op: BinaryOp, left: Value<'c>, right: Value<'c>) -> Option<Value<'c>> {
        if !matches!(op, BinaryOp::FAdd | BinaryOp::FSub) {
            return None;
        }
        let subtracts = op == BinaryOp::FSub;
        let ((product, is_negated), addend, flips_product, flips_addend) =
            match self.take_product(left) {
                Some(product) => (product, right, false, subtracts),
                None => (self.take_product(right)?, left, subtracts, false),
            };
        let signed = |value, flips| {
            if flips { self.name(self.builder.negate(value), "negate") } else { value }
        };
        let factor = signed(product.operand(0), is_negated != flips_product);
        let operands = [factor, product.operand(1), signed(addend, flips_addend)];
        Some(self.builder.uniform_intrinsic("llvm.fmuladd", &operands))
    }

    /// The multiplication that `term` is, or is the negation of, if nothing else has used it.
    fn take_product(&mut self, term: Value<'c>) -> Option<(Value<'c>, bool)> {
        let is_negated = term.opcode() == Some(Opcode::FNeg);
        let product = if is_negated { term.operand(0) } else { term };
        let is_free = !term.is_used() && product.users().all(|user| user == term);
        if !(is_free && self.products.remove(&product)) {
            return None;
        }
        self.fused.extend(is_negated.then_some(term));
        self.fused.push(product);
        Some((product, is_negated))
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: &'t Expr<'t>,
        right: &'t Expr<'t>,
        ty: Type<'t>,
    ) -> Value<'c> {
        let (builder, predicate) = (self.builder, predicate(comparison, left.ty.element()));
        let (a, b) = (self.value(left), self.value(right));
        let [a, b] = [a, b].map(|operand| self.for_vector_unit(operand, left.ty));
        if !left.ty.is_complex() {
            return builder.cast(
                CastOp::SExt,
                builder.compare(predicate, a, b),
                self.unit.value_type(ty),
            );
        }
        let ([a_real, a_imaginary], [b_real, b_imaginary]) = (self.parts(a), self.parts(b));
        let both = if comparison == Comparison::Equal { BinaryOp::And } else { BinaryOp::Or };
        builder.binary(
            both,
            builder.compare(predicate, a_real, b_real),
            builder.compare(predicate, a_imaginary, b_imaginary),
        )
    }
}

/// Picks what suits the elements of `ty`.
pub fn by_kind<T>(ty: Type, signed: T, unsigned: T, float: T) -> T {
    match ty.element() {
        element if element.is_float() => float,
        element if element.is_signed() => signed,
        _ => unsigned,
    }
}

pub fn instruction(operator: BinaryOperator, ty: Type) -> BinaryOp {
    use BinaryOp::*;
    match operator {
        BinaryOperator::Add => by_kind(ty, Add, Add, FAdd),
        BinaryOperator::Subtract => by_kind(ty, Sub, Sub, FSub),
        BinaryOperator::Multiply => by_kind(ty, Mul, Mul, FMul),
        BinaryOperator::Divide => by_kind(ty, SDiv, UDiv, FDiv),
        BinaryOperator::Remainder => by_kind(ty, SRem, URem, FRem),
        BinaryOperator::ShiftLeft => Shl,
        BinaryOperator::ShiftRight => by_kind(ty, AShr, LShr, LShr),
        BinaryOperator::BitAnd => And,
        BinaryOperator::BitOr => Or,
        BinaryOperator::BitXor => Xor,
    }
}

fn predicate(comparison: Comparison, ty: Type) -> Predicate {
    use {FloatPredicate as Float, IntPredicate as Int};
    let (signed, unsigned, float) = match comparison {
        Comparison::Equal => (Int::Eq, Int::Eq, Float::Oeq),
        Comparison::NotEqual => (Int::Ne, Int::Ne, Float::Une),
        Comparison::Less => (Int::Slt, Int::Ult, Float::Olt),
        Comparison::LessEqual => (Int::Sle, Int::Ule, Float::Ole),
        Comparison::Greater => (Int::Sgt, Int::Ugt, Float::Ogt),
        Comparison::GreaterEqual => (Int::Sge, Int::Uge, Float::Oge),
    };
    by_kind(ty, signed.into(), unsigned.into(), float.into())
}

/// Whether `value` is a column times a row, and may be contracted.
fn is_outer_product(value: Value) -> bool {
    /// Of the intrinsic's arguments, the one that counts the terms of each sum.
    const TERMS: u32 = 3;
    value.intrinsic_name() == Some("llvm.matrix.multiply")
        && value.operand(TERMS).as_unsigned() == Some(1)
        && value.fast_math().contains(FastMath::CONTRACT)
}
