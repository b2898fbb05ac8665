//! The builtins that need the syntax tree or C's own types, and so cannot be table rows.
//!
//! Each family reads its own names. Most builtins reduce to operators or to one [`Builtin`] node.
//!
//! [`Builtin`]: crate::tree::Builtin

mod atomic;
mod control;
mod float;
mod library;
mod machine;
mod matrix;
mod memory;
mod object_size;
mod overflow;
mod register;
mod varargs;
mod vector;

use super::{
    Checked, Sema, Value,
    expression::{Operand, Purpose},
};
use crate::{
    source::Span,
    syntax::ast::{self, Name},
    tree::BinaryOperator,
    types::Type,
};

#[derive(Clone, Copy)]
pub enum Function {
    Atomic(atomic::Atomic),
    Overflow(BinaryOperator),
    Control(control::Control),
    Float(float::Float),
    Machine(machine::Machine),
    Matrix(matrix::Matrix),
    Memory(memory::Memory),
    Register(register::Register),
    Varargs(varargs::Varargs),
    Vector(vector::Vector),
    /// `__builtin_choose_expr`, the one builtin that can be an lvalue.
    Choose,
    /// A function of the C library under its `__builtin_` name.
    Library,
}

#[derive(Clone, Copy)]
pub struct Call<'s> {
    pub name: Name,
    pub arguments: &'s [ast::Expr<'s>],
    pub span: Span,
}

pub fn classify(name: &str) -> Option<Function> {
    let name = name.strip_prefix("__")?;
    let Some(name) = name.strip_prefix("builtin_") else {
        return atomic::parse(name).map(Function::Atomic);
    };
    (name == "choose_expr")
        .then_some(Function::Choose)
        .or_else(|| name.parse().ok().map(Function::Control))
        .or_else(|| name.parse().ok().map(Function::Memory))
        .or_else(|| name.parse().ok().map(Function::Varargs))
        .or_else(|| name.strip_prefix("cpu_")?.parse().ok().map(Function::Machine))
        .or_else(|| name.strip_prefix("matrix_")?.parse().ok().map(Function::Matrix))
        .or_else(|| overflow::parse(name).map(Function::Overflow))
        .or_else(|| float::parse(name).map(Function::Float))
        .or_else(|| register::parse(name).map(Function::Register))
        .or_else(|| name.parse().ok().map(Function::Vector))
        .or_else(|| library::prototype(name).map(|_| Function::Library))
}

/// The answer to `__has_builtin`, apart from the tables.
pub fn has_builtin(name: &str) -> bool {
    const KEYWORDS: [&str; 7] = [
        "bit_cast",
        "convertvector",
        "matrix_columns",
        "matrix_rows",
        "offsetof",
        "types_compatible_p",
        "va_arg",
    ];
    classify(name).is_some()
        || name.strip_prefix("__builtin_").is_some_and(|name| KEYWORDS.contains(&name))
}

impl<'t> Sema<'_, 't> {
    pub(super) fn builtin_call(&mut self, function: Function, call: Call) -> Checked<Operand<'t>> {
        let value = match function {
            Function::Atomic(which) => self.atomic_builtin(which, call),
            Function::Overflow(which) => self.overflow_builtin(which, call),
            Function::Control(which) => self.control_builtin(which, call),
            Function::Float(which) => self.float_builtin(which, call),
            Function::Machine(which) => self.machine_builtin(which, call),
            Function::Matrix(which) => return self.matrix_builtin(which, call),
            Function::Memory(which) => self.memory_builtin(which, call),
            Function::Register(which) => self.register_builtin(which, call),
            Function::Varargs(which) => self.varargs_builtin(which, call),
            Function::Vector(which) => self.vector_builtin(which, call),
            Function::Library => self.library_builtin(call),
            Function::Choose => {
                let [condition, then, otherwise] = self.written(call)?;
                let is_first = self.integer_constant(condition, "the choice")? != 0;
                let (chosen, other) = if is_first { (then, otherwise) } else { (otherwise, then) };
                self.unevaluated(|sema| sema.operand(other))?;
                return self.operand(chosen);
            }
        };
        value.map(Operand::Value)
    }

    fn wrong_count<T>(&mut self, call: Call, expected: impl std::fmt::Display) -> Checked<T> {
        let (name, found) = (call.name.symbol, call.arguments.len());
        self.fail(
            call.span,
            format!("wrong number of arguments to '{name}': expected {expected}, found {found}"),
        )
    }

    /// Exactly `N` arguments, as they are written.
    fn written<'s, const N: usize>(&mut self, call: Call<'s>) -> Checked<&'s [ast::Expr<'s>; N]> {
        call.arguments.try_into().or_else(|_| self.wrong_count(call, N))
    }

    /// Exactly `N` arguments, each of its own type.
    fn arguments<const N: usize>(&mut self, call: Call) -> Checked<[Value<'t>; N]> {
        self.values(call.arguments)?.try_into().or_else(|_| self.wrong_count(call, N))
    }

    /// Exactly `N` arguments, converted as a prototype would.
    fn typed_arguments<const N: usize>(
        &mut self,
        call: Call,
        types: [Type<'t>; N],
    ) -> Checked<[Value<'t>; N]> {
        let mut arguments = self.arguments(call)?;
        for (argument, ty) in arguments.iter_mut().zip(types) {
            *argument = self.assign_to(argument, ty, Purpose::Argument)?;
        }
        Ok(arguments)
    }

    fn typed_argument(&mut self, argument: &ast::Expr, ty: Type<'t>) -> Checked<Value<'t>> {
        let value = self.value(argument)?;
        self.assign_to(value, ty, Purpose::Argument)
    }

    /// `wanted` completes "needs ...", as in "a matrix".
    fn wrong_argument<T>(&mut self, call: Call, argument: Value<'t>, wanted: &str) -> Checked<T> {
        self.fail(
            argument.span,
            format!("'{}' needs {wanted} here, not {}", call.name.symbol, argument.ty.quoted()),
        )
    }

    fn require(
        &mut self,
        call: Call,
        argument: Value<'t>,
        holds: bool,
        wanted: &str,
    ) -> Checked<()> {
        if holds { Ok(()) } else { self.wrong_argument(call, argument, wanted) }
    }
}
