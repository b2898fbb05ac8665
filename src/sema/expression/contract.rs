//! Holds a call to what the attributes of its function ask for.

use std::ptr;

use crate::{
    diagnostics::Warning,
    sema::{
        Sema, Value,
        declaration::{Condition, Consequence, Contract, PassedSize},
    },
    source::Span,
    support::{Symbol, limits::recurse},
    tree::{Builtin, Callee, Constant, ExprKind, Global, PlaceKind, Slot},
};

impl<'t> Sema<'_, 't> {
    /// The message of the first `enable_if` that is not known to hold.
    pub(super) fn unmet_condition(
        &mut self,
        function: &Global<'t>,
        arguments: &[Value<'t>],
    ) -> Option<Symbol> {
        let mut conditions = self.globals.facts(function).contract.enabling();
        conditions.find(|(_, it)| !self.holds(it, arguments)).map(|(_, it)| it.message)
    }

    pub(super) fn check_contract(
        &mut self,
        function: &Global<'t>,
        contract: &Contract<'t>,
        arguments: &[Value<'t>],
        span: Span,
    ) {
        for condition in contract.conditions {
            let message = condition.message.as_str();
            match condition.consequence {
                Consequence::Error if self.holds(condition, arguments) => {
                    self.error(span, message);
                }
                Consequence::Warning if self.holds(condition, arguments) => {
                    self.warn(Warning::UserDefinedWarnings, span, message);
                }
                _ => {}
            }
        }
        let is_null = |value: Value| value.ty.is_pointer() && value.as_integer() == Some(0);
        for (at, argument) in (0..).zip(arguments) {
            let array = contract.array_at(at as usize).filter(|it| it.is_least);
            if let Some(array) = array {
                self.lint_array_argument(array, argument);
            }
            if (array.is_some() || contract.nonnull.unbounded_shr(at) & 1 != 0) && is_null(argument)
            {
                let message =
                    format!("argument {} of '{}' must not be null", at + 1, function.name);
                self.warn_if_reachable(Warning::Nonnull, argument.span, message);
            }
        }
        if let Some(after) = contract.sentinel
            && !arguments.iter().nth_back(after as usize).is_some_and(|last| is_null(last))
        {
            let message = format!("'{}' needs a null pointer to end its arguments", function.name);
            self.warn(Warning::Sentinel, span, message);
        }
    }

    pub(super) fn add_passed_sizes(
        &mut self,
        arguments: &mut Vec<Value<'t>>,
        sizes: &[PassedSize],
    ) {
        for &PassedSize { position, kind } in sizes.iter().rev() {
            let pointer = arguments[position];
            arguments.insert(position + 1, self.object_size_of(pointer, kind, pointer.span));
        }
    }

    fn holds(&mut self, condition: &Condition<'t>, arguments: &[Value<'t>]) -> bool {
        let test = self.unevaluated(|sema| sema.substitute(condition.test, condition, arguments));
        matches!(self.static_value(test), Some(Constant::Int(1)))
    }

    /// Rebuilds a part of a condition with the arguments in place of the parameters.
    fn substitute(
        &mut self,
        value: Value<'t>,
        condition: &Condition<'t>,
        arguments: &[Value<'t>],
    ) -> Value<'t> {
        let (ty, span) = (value.ty, value.span);
        let unknown = self.node(ExprKind::Bound(Slot(u32::MAX)), ty, span);
        let mut part = |part| recurse(|| self.substitute(part, condition, arguments));
        let kind = match value.kind {
            ExprKind::Constant(_) => value.kind,
            ExprKind::Load(place) => match place.kind {
                PlaceKind::Local(local) => {
                    let at = condition.parameters.iter().position(|it| ptr::eq(*it, local));
                    return match at.and_then(|at| arguments.get(at)) {
                        Some(it) if it.ty.is_scalar() && ty.is_scalar() => self.convert(it, ty),
                        _ => unknown,
                    };
                }
                PlaceKind::Deref(pointer) => {
                    let pointer = part(pointer);
                    ExprKind::Load(self.deref(pointer, span))
                }
                PlaceKind::Global(_) => value.kind,
                _ => unknown.kind,
            },
            ExprKind::Convert(a) => ExprKind::Convert(part(a)),
            ExprKind::Unary(how, a) => ExprKind::Unary(how, part(a)),
            ExprKind::Binary(how, a, b) => ExprKind::Binary(how, part(a), part(b)),
            ExprKind::Compare(how, a, b) => ExprKind::Compare(how, part(a), part(b)),
            ExprKind::And(a, b) => ExprKind::And(part(a), part(b)),
            ExprKind::Or(a, b) => ExprKind::Or(part(a), part(b)),
            ExprKind::Offset { pointer, index, step } => {
                ExprKind::Offset { pointer: part(pointer), index: part(index), step }
            }
            ExprKind::Conditional { condition, then, otherwise } => ExprKind::Conditional {
                condition: part(condition),
                then: part(then),
                otherwise: part(otherwise),
            },
            ExprKind::Builtin(builtin, operands) => {
                let operands: Vec<_> = operands.iter().map(|it| part(it)).collect();
                return match builtin {
                    Builtin::ObjectSize(kind) => self.object_size_of(operands[0], kind, span),
                    Builtin::IsConstant => {
                        self.integer(self.static_value(operands[0]).is_some(), ty, span)
                    }
                    Builtin::Expect => operands[0],
                    _ => self.builtin(builtin, &operands, ty, span),
                };
            }
            ExprKind::Call(call) if let Callee::Direct(function) = call.callee => {
                let operands: Vec<_> = call.arguments.iter().map(|it| part(it)).collect();
                return self.library_operation(function, &operands, span).unwrap_or(unknown);
            }
            _ => unknown.kind,
        };
        self.node(kind, ty, span)
    }
}
