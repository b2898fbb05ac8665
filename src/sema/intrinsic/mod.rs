//! Calls of the builtins that tables define, which behave like functions.

mod advice;
mod availability;
mod choose;
mod fold;
mod names;
mod operator;
mod types;
mod wrapper;

use super::{Checked, Reported, Sema, Value, constant, expression::Purpose};
use crate::{
    builtins::{Builtin, Entry, Immediate},
    diagnostics::Warning,
    source::Span,
    syntax::ast::{self, Name},
    tree::{self, Call, Callee, Constant, ExprKind},
    types::{Signature, Type},
};

/// One argument of a call.
#[derive(Clone, Copy)]
struct Argument<'t> {
    /// The builtin's name as the call spells it.
    callee: Name,
    builtin: &'t Builtin,
    position: usize,
    value: Value<'t>,
}

impl Argument<'_> {
    fn describe(self) -> String {
        format!("argument {} of '{}'", self.position + 1, self.callee.symbol)
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn table_builtin_call(
        &mut self,
        name: Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Checked<Value<'t>> {
        let (entries, values) = (self.table_entries(&name.symbol), self.values(arguments));
        let entry = match entries[..] {
            [only] if !only.is_open() => only,
            _ => self.choose_builtin(name, &entries, values.as_ref().map_err(|&it| it)?, span)?,
        };
        self.call_entry(name, entry, values, span)
    }

    /// Calls the chosen builtin. Its own faults are reported even if the arguments have some.
    fn call_entry(
        &mut self,
        name: Name,
        entry: Entry<'t>,
        values: Checked<Vec<Value<'t>>>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let builtin = self.available_builtin(name, entry)?;
        let has_features = self.require_features(builtin, name);
        let values = values?;
        self.check_builtin_arity(name, builtin, &values, span)?;
        let like = if entry.is_open() { &values[..] } else { &[] };
        let signature = self.builtin_signature(builtin, like, name.span)?;

        let argument = |(position, &value)| Argument { callee: name, builtin, position, value };
        let arguments: Vec<_> = values.iter().enumerate().map(argument).collect();
        let (mut passed, mut immediates) = (Vec::new(), vec![0; values.len()]);
        for (&argument, &ty) in arguments.iter().zip(signature.parameters) {
            passed.push(match &builtin.parameters[argument.position].immediate {
                Some(wanted) => {
                    immediates[argument.position] = self.immediate(argument, wanted)?;
                    self.integer(immediates[argument.position], ty, argument.value.span)
                }
                None => self.builtin_argument(argument, ty, &values, entry.is_open())?,
            });
        }
        let objection = builtin.objection(&immediates).map(|(position, wanted)| {
            let (argument, number) = (arguments[position], immediates[position]);
            (argument.value.span, format!("{} must be {wanted}, not {number}", argument.describe()))
        });
        let known: Vec<_> = passed.iter().map(|it| Some((*it.as_constant()?, it.ty))).collect();
        let fault = |fault| (name.span, format!("this call of '{}' {fault}", name.symbol));
        let fold = || self.fold(builtin, &known, signature.result).map_err(fault);
        let outcome = objection.map_or_else(fold, Err);
        match outcome {
            Err((span, message)) if self.frame.is_reachable => self.fail(span, message),
            Ok(Some(value)) if has_features => Ok(self.constant(value, signature.result, span)),
            Ok(None) if has_features => Ok(self.row_call(builtin, signature, &passed, span)),
            _ => Ok(self.dead_call(builtin, signature, passed, span)),
        }
    }

    /// The value of a builtin's call where a constant is needed, as in a static initializer.
    pub(super) fn static_row_value(&self, call: &Call<'t>) -> Option<Constant<'t>> {
        let Callee::Row(builtin) = call.callee else { return None };
        let known = call.arguments.iter().map(|it| Some((self.static_value(it)?, it.ty)));
        self.fold(builtin, &known.collect::<Vec<_>>(), call.signature.result).ok()?
    }

    /// The call's value if it is a constant, or what it does if that gives poison.
    fn fold(
        &self,
        builtin: &Builtin,
        arguments: &[Option<(Constant<'t>, Type<'t>)>],
        result: Type<'t>,
    ) -> Result<Option<Constant<'t>>, String> {
        let bytes =
            arguments.iter().map(|it| it.and_then(|(value, ty)| constant::to_bytes(value, ty)));
        let number = |it: &Option<_>| if let Some((Constant::Int(n), _)) = *it { n } else { 0 };
        let (known, immediates): (Vec<_>, Vec<_>) = bytes.zip(arguments.iter().map(number)).unzip();
        let may_round = self.frame.result.is_none() || self.float_environment().is_default();
        let value = fold::evaluate(builtin, &known, &immediates, self.frame.target, may_round)?;
        // An argument that is not a constant is still to be evaluated, used or not.
        let value = value.filter(|_| known.iter().all(Option::is_some));
        Ok(value.and_then(|mut bytes| {
            // A vector of three lanes has the size of four.
            bytes.resize(result.size() as usize, 0);
            constant::from_bytes(self.arena, &bytes, result)
        }))
    }

    /// A call that cannot be compiled, in code that never runs.
    fn dead_call(
        &self,
        builtin: &'t Builtin,
        signature: Signature<'t>,
        mut arguments: Vec<Value<'t>>,
        span: Span,
    ) -> Value<'t> {
        let harmless = builtin.parameters.iter().zip(builtin.sample_immediates());
        for (argument, (parameter, number)) in arguments.iter_mut().zip(harmless) {
            if parameter.immediate.is_some() {
                *argument = self.integer(number, argument.ty, argument.span);
            }
        }
        // The trap makes LLVM drop the call too, even at -O0.
        let trap = self.builtin(tree::Builtin::Trap, &[], self.known.void, span);
        self.comma(trap, self.row_call(builtin, signature, &arguments, span))
    }

    fn row_call(
        &self,
        builtin: &'t Builtin,
        signature: Signature<'t>,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Value<'t> {
        let call = Call {
            callee: Callee::Row(builtin),
            signature: self.arena.alloc(signature),
            arguments: self.arena.alloc_slice_copy(arguments),
        };
        self.node(ExprKind::Call(self.arena.alloc(call)), signature.result, span)
    }

    fn check_builtin_arity(
        &mut self,
        name: Name,
        builtin: &Builtin,
        values: &[Value<'t>],
        span: Span,
    ) -> Checked<()> {
        let (wanted, given) = (builtin.parameters.len(), values.len());
        if wanted == given {
            return Ok(());
        }
        let (name, amount) = (name.symbol, if given < wanted { "few" } else { "many" });
        let sibling = self.sibling_help(&name, values);
        let message =
            format!("too {amount} arguments to '{name}': expected {wanted}, found {given}");
        self.error(span, message)
            .help(format!("it is declared as '{}'", builtin.prototype))
            .help
            .extend(sibling);
        Err(Reported)
    }

    fn immediate(&mut self, argument: Argument<'t>, wanted: &Immediate) -> Checked<i128> {
        let Argument { value, builtin, position, .. } = argument;
        if let Some(Constant::Int(number)) =
            self.static_value(value).filter(|_| value.ty.is_integer())
        {
            return Ok(number);
        }
        let message = format!("{} must be an integer constant, {wanted}", argument.describe());
        self.error(value.span, message).help(format!(
            "'{}' is part of the instruction; a macro, an enumerator or a 'const int' with a \
             constant initializer will do, and a parameter will not",
            builtin.parameters[position].name
        ));
        Err(Reported)
    }

    fn builtin_argument(
        &mut self,
        argument: Argument<'t>,
        ty: Type<'t>,
        all: &[Value<'t>],
        is_open: bool,
    ) -> Checked<Value<'t>> {
        let (value, parameters) = (argument.value, &argument.builtin.parameters);
        // Where the first argument has chosen the type, converting another to it could lose much.
        let must_agree = is_open && parameters[argument.position].ty == parameters[0].ty;
        if must_agree && value.ty != ty && value.ty.is_scalar() {
            let (name, wanted, found) = (argument.callee.symbol, ty.quoted(), value.ty.quoted());
            let message =
                format!("'{name}' needs the first argument's type {wanted} here, not {found}");
            return self.fail(value.span, message);
        }
        if value.ty == ty || (value.ty.is_scalar() && ty.is_scalar()) {
            return self.assign_to(value, ty, Purpose::Argument);
        }
        let converted = self.vector_conversion(value, ty);
        if let Some(converted) = converted.filter(|_| !self.is_lax_conversion(value, ty)) {
            return Ok(converted);
        }
        let sibling = self.sibling_help(&argument.builtin.name, all);
        let help =
            sibling.into_iter().chain(self.conversion_help(value.ty, ty)).collect::<Vec<_>>();
        let (wanted, found) = (ty.quoted(), value.ty.quoted());
        let (place, span) = (argument.describe(), value.span);
        let error = match converted {
            Some(_) => {
                let message = format!("{place} should be {wanted}, not {found}");
                self.warn(Warning::VectorConversion, span, message)
            }
            None => self.error(span, format!("{place} must be {wanted}, not {found}")),
        };
        if help.is_empty() {
            error.help(format!("it is declared as '{}'", argument.builtin.prototype));
        }
        error.help.extend(help);
        converted.ok_or(Reported)
    }
}
