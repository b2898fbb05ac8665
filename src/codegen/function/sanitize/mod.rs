//! `-fsanitize=undefined`. Each method adds one kind of check, if its sanitizer is on.

mod arithmetic;
mod memory;
mod report;

use report::{Check, Fact, Handler};

use super::FunctionEmitter;
use crate::{
    builtins::{Body, Builtin},
    llvm::{IntPredicate, Value},
    source::Span,
    tree::{Expr, Global, GlobalFlags, Sanitizers},
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn check_unreachable(&mut self) {
        let kind = Sanitizers::UNREACHABLE;
        if self.checks(kind) {
            let (handler, span) = (Handler("builtin_unreachable", 1), self.span);
            self.check(
                self.context.const_bool(true),
                Check { kind, handler, span, facts: &[], values: &[] },
            );
        }
    }

    /// For the operand of a row such as `__builtin_clz`, if it leaves the count of a zero undefined.
    pub(super) fn check_counted_bits(&mut self, builtin: &Builtin, arguments: &[Value<'c>]) {
        let kind = Sanitizers::BUILTIN;
        if self.checks(kind)
            && let &[value] = arguments
            && let Some(count) = builtin.bodies.last().and_then(Body::unguarded_count)
        {
            let facts = &[Fact::Constant(self.context.int(8).const_int(count == "llvm.ctlz"))];
            let (handler, span) = (Handler("invalid_builtin", 8), self.span);
            self.check(self.is_zero(value), Check { kind, handler, span, facts, values: &[] });
        }
    }

    pub(super) fn check_array_length(&mut self, length: Value<'c>, ty: Type<'t>, span: Span) {
        let kind = Sanitizers::VLA_BOUND;
        if self.checks(kind) {
            let how = if ty.is_signed() { IntPredicate::Sle } else { IntPredicate::Eq };
            let (fails, handler) = (
                self.builder.compare(how, length, length.ty().zero()),
                Handler("vla_bound_not_positive", 24),
            );
            let facts = &[Fact::Type(ty)];
            self.check(fails, Check { kind, handler, span, facts, values: &[length] });
        }
    }

    /// For the argument at `position` of a call of `callee`.
    pub(super) fn check_argument(
        &mut self,
        callee: Option<&Global<'t>>,
        position: u32,
        (value, written): (Value<'c>, &Expr<'t>),
    ) {
        let kind = Sanitizers::NONNULL_ATTRIBUTE;
        if self.checks(kind)
            && let Some(callee) = callee
            && callee.properties.get().nonnull.unbounded_shr(position) & 1 != 0
            && written.ty.is_pointer()
        {
            let facts = &[
                Fact::Position(callee.span.get()),
                Fact::Constant(self.context.const_i32(position + 1)),
            ];
            let (handler, span) = (Handler("nonnull_arg", 16), written.span);
            self.check(self.is_zero(value), Check { kind, handler, span, facts, values: &[] });
        }
    }

    pub(super) fn check_result(&mut self, result: Value<'c>) {
        let kind = Sanitizers::RETURNS_NONNULL_ATTRIBUTE;
        if self.checks(kind)
            && self.global.has(GlobalFlags::RETURNS_NONNULL)
            && result.ty().is_pointer()
        {
            let (handler, span) = (Handler("nonnull_return_v1", 17), self.global.span.get());
            let values = &[self.variable(&[self.fact(Fact::Position(self.span))])];
            self.check(self.is_zero(result), Check { kind, handler, span, facts: &[], values });
        }
    }

    fn is_zero(&self, value: Value<'c>) -> Value<'c> {
        self.builder.compare(IntPredicate::Eq, value, value.ty().zero())
    }
}
