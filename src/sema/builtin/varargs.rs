//! The builtins behind `<stdarg.h>`.

use super::Call;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Sema, Value, expression::Purpose},
    source::Span,
    syntax::ast,
    tree::Builtin,
    types::Type,
};

#[derive(Clone, Copy, strum::EnumString)]
pub enum Varargs {
    #[strum(serialize = "va_start", serialize = "c23_va_start")]
    Start,
    #[strum(serialize = "va_end")]
    End,
    #[strum(serialize = "va_copy")]
    Copy,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn varargs_builtin(&mut self, which: Varargs, call: Call) -> Checked<Value<'t>> {
        let (builtin, lists) = match (which, call.arguments) {
            (Varargs::Start, [_] | [_, _]) => {
                let signature = self
                    .frame
                    .function
                    .map(|function| function.ty.get())
                    .and_then(Type::as_function);
                if self.frame.result.is_none()
                    || signature.is_some_and(|signature| !signature.is_variadic)
                {
                    return self
                        .fail(call.span, "'va_start' is allowed only in a function with '...'");
                }
                self.unevaluated(|sema| sema.values(&call.arguments[1..]))?;
                if let [_, last] = call.arguments {
                    self.lint_last_named(last);
                }
                (Builtin::VaStart, &call.arguments[..1])
            }
            (Varargs::Start, _) => return self.wrong_count(call, 2),
            (Varargs::End, _) => (Builtin::VaEnd, &self.written::<1>(call)?[..]),
            (Varargs::Copy, _) => (Builtin::VaCopy, &self.written::<2>(call)?[..]),
        };
        let lists: Vec<_> =
            lists.iter().map(|list| self.va_list_address(list)).collect::<Checked<_>>()?;
        Ok(self.builtin(builtin, &lists, self.known.void, call.span))
    }

    /// Where `va_list` is an array, a parameter of that type is the address already.
    fn va_list_address(&mut self, list: &ast::Expr) -> Checked<Value<'t>> {
        let operand = self.operand(list)?;
        if let Some((element, _)) = self.known.va_list.as_array() {
            let address = self.read(operand)?;
            return self.assign_to(address, self.types.pointer(element), Purpose::Argument);
        }
        if operand.ty().unqualified() != self.known.va_list {
            return self
                .fail(list.span, format!("expected a 'va_list', not {}", operand.ty().quoted()));
        }
        self.address_of(operand, list.span)
    }

    pub(in crate::sema) fn va_arg(
        &mut self,
        list: &ast::Expr,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<Value<'t>> {
        self.with_lengths(|sema| {
            let (list, ty) = (sema.va_list_address(list), sema.type_name(name));
            let (list, ty) = (list?, ty?.unqualified());
            if !ty.is_complete() || ty.as_array().is_some() {
                return sema.fail(name.span, format!("no argument can have type {}", ty.quoted()));
            }
            sema.check_can_hold(ty, name.span);
            let passed = sema.argument_type(ty);
            if !sema.are_compatible(ty, passed) {
                let message =
                    format!("{} is promoted to '{passed}' when passed through '...'", ty.quoted());
                sema.warn(Warning::Varargs, name.span, message);
            }
            Ok(sema.convert(sema.builtin(Builtin::VaArg, &[list], passed, span), ty))
        })
    }
}
