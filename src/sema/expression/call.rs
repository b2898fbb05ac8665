//! Calls.

use super::{Operand, Purpose, without_parentheses};
use crate::{
    builtins,
    sema::{Checked, Reported, Sema, Value, builtin, scope::Entity},
    source::Span,
    syntax::ast::{self, Name},
    tree::{Builtin, Call, Callee, ExprKind, Global, GlobalFlags},
    types::{Signature, Type},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Checked<Operand<'t>> {
        let bare = without_parentheses(callee);
        let callee = match bare.kind {
            ast::ExprKind::Name(symbol) => {
                let name = Name { symbol, span: bare.span };
                let entity = self.scopes.ordinary.get(symbol).map(|binding| binding.entity);
                // A program may declare a builtin's prototype, and still means the builtin.
                let is_mere_prototype = matches!(entity, Some(Entity::Global(global)) if global.definition.get().is_none());
                let is_redeclared = is_mere_prototype && builtins::Builtin::is_part_of_c(&symbol);
                if (entity.is_none() || is_redeclared) && self.is_table_builtin(symbol) {
                    return self.table_builtin_call(name, arguments, span).map(Operand::Value);
                }
                if entity.is_none() && self.is_builtin_stem(symbol) {
                    return self.call_without_suffix(name, arguments);
                }
                if let Some(function) =
                    builtin::classify(&symbol).filter(|_| entity.is_none() || is_mere_prototype)
                {
                    return self.builtin_call(function, builtin::Call { name, arguments, span });
                }
                if self.is_overloaded(symbol, entity) {
                    self.scopes.refer_to(symbol);
                    let arguments = self.values(arguments)?;
                    let function = self.choose_callee(name, &arguments, span)?;
                    let callee = self.function_address(function, name.span);
                    return self.call_with(callee, &arguments, span).map(Operand::Value);
                }
                match entity {
                    Some(Entity::Generic(id)) => {
                        let arguments = self.values(arguments)?;
                        return self.generic_call(id, name, &arguments, span).map(Operand::Value);
                    }
                    None => self
                        .undeclared_function(name)
                        .map(|function| self.function_address(function, name.span)),
                    Some(_) => self.value(callee),
                }
            }
            _ => self.value(callee),
        };
        let arguments = self.values(arguments);
        self.call_with(callee?, &arguments?, span).map(Operand::Value)
    }

    /// A name that looks like a builtin's is an error, and is not declared implicitly.
    fn undeclared_function(&mut self, name: Name) -> Checked<&'t Global<'t>> {
        if name.symbol.starts_with("__builtin_") {
            return self.fail(name.span, format!("the builtin '{}' is not supported", name.symbol));
        }
        if self.resembles_table_builtin(name.symbol) {
            return self.undeclared(name);
        }
        self.declare_implicitly(name)
    }

    pub(in crate::sema) fn call_with(
        &mut self,
        callee: Value<'t>,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<Value<'t>> {
        let Some(mut signature) = callee.ty.pointee().and_then(Type::as_function) else {
            return self
                .fail(callee.span, format!("cannot call a value of type {}", callee.ty.quoted()));
        };
        let (function, is_reached) = (callee.as_function(), self.frame.is_reachable);
        self.check_argument_count(signature, function, arguments.len(), span)?;
        let mut converted = self.pass(signature, arguments)?;
        let result = signature.result;
        if result.is_error() {
            return Err(Reported);
        }
        if !result.is_void() && !result.is_complete() {
            return self
                .fail(span, format!("the function returns incomplete type {}", result.quoted()));
        }
        self.check_modes_of_call(signature, function, &converted, span);
        if let Some(function) = function {
            self.check_callee_target(function, &converted, result, span)?;
            if let Some(format) = self.globals.facts(function).format {
                self.lint_format(format, &converted);
            }
            let contract = self.globals.facts(function).contract;
            self.check_contract(function, &contract, &converted, span);
            if let Some(operation) = self.library_operation(function, &converted, span) {
                return Ok(operation);
            }
            self.add_passed_sizes(&mut converted, contract.passed_sizes);
            let full_type = self.with_passed_sizes(function.ty.get(), contract.passed_sizes);
            signature = full_type.as_function().unwrap_or(signature);
            self.frame.is_reachable &= !function.has(GlobalFlags::NORETURN);
        } else if let Some(ty) = callee.ty.pointee() {
            self.frame.may_stop_short |= self.remembered.may_not_return.contains(&ty);
        }
        let call = self.arena.alloc(Call {
            callee: function.map_or(Callee::Indirect(callee), Callee::Direct),
            signature,
            arguments: self.arena.alloc_slice_copy(&converted),
        });
        let call = self.node(ExprKind::Call(call), result, span);
        if is_reached
            && function.is_some_and(|function| function.properties.get().complaint.is_some())
        {
            let mark = self.builtin(Builtin::ForbiddenCall, &[callee], self.known.void, span);
            return Ok(self.comma(mark, call));
        }
        Ok(call)
    }

    fn check_argument_count(
        &mut self,
        signature: &Signature<'t>,
        function: Option<&Global<'t>>,
        given: usize,
        span: Span,
    ) -> Checked<()> {
        let wanted = signature.parameters.len();
        if !signature.has_prototype || given == wanted || (given > wanted && signature.is_variadic)
        {
            return Ok(());
        }
        let amount = if given < wanted { "few" } else { "many" };
        let at_least = if signature.is_variadic { "at least " } else { "" };
        let to = function.map_or(String::new(), |function| format!(" to '{}'", function.name));
        let error = self.error(
            span,
            format!("too {amount} arguments{to}: expected {at_least}{wanted}, found {given}"),
        );
        if let Some(function) = function {
            error
                .help(format!("it is declared as '{}'", function.ty.get().declare(&function.name)));
        }
        Err(Reported)
    }

    fn pass(
        &mut self,
        signature: &Signature<'t>,
        arguments: &[Value<'t>],
    ) -> Checked<Vec<Value<'t>>> {
        let pass = |(index, &argument): (usize, &Value<'t>)| match signature.parameters.get(index) {
            _ if !argument.ty.is_complete() => self.fail(
                argument.span,
                format!("an argument cannot have type {}", argument.ty.quoted()),
            ),
            Some(&parameter) if !parameter.is_complete() => self.fail(
                argument.span,
                format!("the parameter has incomplete type {}", parameter.quoted()),
            ),
            Some(&parameter) => self.assign_to(argument, parameter, Purpose::Argument),
            None => Ok(self.promote_argument(argument)),
        };
        let checked: Vec<_> = arguments.iter().enumerate().map(pass).collect();
        checked.into_iter().collect()
    }
}
