//! Uses of the builtins that tables define, which behave like functions.
//!
//! A builtin is found only when no declaration has its name, so a program's own function wins.

mod advice;
mod availability;
mod types;
mod wrapper;

use std::ops::RangeInclusive;

use super::{Checked, Reported, Sema, Value, expression::Purpose};
use crate::{
    builtins::{self, Builtin},
    source::Span,
    support::{Symbol, nearest},
    syntax::ast::{self, Name},
    target::Arch,
    tree::{self, Call, Callee, ExprKind},
    types::{Signature, Type},
};

/// One argument of a call.
#[derive(Clone, Copy)]
struct Argument<'a, 't> {
    builtin: &'a Builtin,
    position: usize,
    value: Value<'t>,
}

impl Argument<'_, '_> {
    fn describe(self) -> String {
        format!("argument {} of '{}'", self.position + 1, self.builtin.name)
    }
}

impl<'a, 't> Sema<'a, 't> {
    fn table_entry(&self, name: &str) -> Option<&'a Builtin> {
        self.options.catalog.get(name, self.options.target.arch)
    }

    fn is_revealed(&self, builtin: &Builtin) -> bool {
        builtin
            .header
            .as_deref()
            .is_none_or(|header| self.pragmas.builtin_headers.contains(&header))
    }

    fn table_builtin(&self, name: &str) -> Option<&'a Builtin> {
        self.table_entry(name).filter(|builtin| self.is_revealed(builtin))
    }

    pub(super) fn is_table_builtin(&self, name: Symbol) -> bool {
        self.table_builtin(&name).is_some()
    }

    /// Whether an undeclared name is a builtin without its header, or a slip for one.
    pub(super) fn resembles_table_builtin(&self, name: Symbol) -> bool {
        self.table_entry(&name).is_some() || nearest(&name, self.table_builtin_names()).is_some()
    }

    /// Whether an undeclared name lacks only the element type that would make it a builtin's.
    pub(super) fn is_builtin_stem(&self, name: Symbol) -> bool {
        let suffixes = ["s32", "u8", "f32"];
        !self.pragmas.builtin_headers.is_empty()
            && suffixes
                .iter()
                .any(|suffix| self.table_builtin(&format!("{name}_{suffix}")).is_some())
    }

    pub(super) fn call_without_suffix<T>(
        &mut self,
        name: Name,
        arguments: &[ast::Expr],
    ) -> Checked<T> {
        let help =
            self.values(arguments).ok().and_then(|values| self.sibling_help(&name.symbol, &values));
        let message =
            format!("'{}' is not a builtin: a NEON name ends with its element type", name.symbol);
        self.error(name.span, message).help.extend(help);
        Err(Reported)
    }

    /// The names worth suggesting: the built-in ones only once the program has shown an interest.
    pub(super) fn table_builtin_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let catalog = self.options.catalog;
        let has_header = !self.pragmas.builtin_headers.is_empty();
        let all = has_header.then(|| catalog.names()).into_iter().flatten();
        all.chain(catalog.user_names())
    }

    /// Whether a name is that of a NEON type which the target's `<arm_neon.h>` lacks.
    pub(super) fn is_foreign_neon_type(&self, name: Symbol) -> bool {
        let is_64_bit_only = name.starts_with("float64x") || name.starts_with("mfloat8");
        self.options.target.arch == Arch::Arm
            && is_64_bit_only
            && builtins::Type::is_neon_name(&name)
    }

    /// The header that declares a builtin, or one of NEON's types.
    pub(super) fn table_header(&self, name: Symbol) -> Option<&'a str> {
        match self.table_entry(&name) {
            Some(builtin) => builtin.header.as_deref(),
            None => {
                let is_missing = !self.pragmas.builtin_headers.contains(&types::HEADER);
                (is_missing && builtins::Type::is_neon_name(&name)).then_some(types::HEADER)
            }
        }
    }

    pub(super) fn table_builtin_call(
        &mut self,
        name: Name,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Checked<Value<'t>> {
        let builtin = self.available_builtin(name);
        let (values, builtin) = (self.values(arguments), builtin?);
        let has_features = self.require_features(builtin, name.span);
        let (values, signature) = (values?, self.builtin_signature(builtin, name.span)?);
        self.check_builtin_arity(builtin, &values, span)?;

        let (mut passed, mut can_run) = (Vec::new(), true);
        for (position, (&value, &ty)) in values.iter().zip(signature.parameters).enumerate() {
            let argument = Argument { builtin, position, value };
            passed.push(match &builtin.parameters[position].immediate {
                Some(range) => {
                    let number = self.immediate(argument, range)?;
                    can_run &= number.is_some();
                    self.integer(number.unwrap_or(*range.start()), ty, value.span)
                }
                None => self.builtin_argument(argument, ty, &values)?,
            });
        }
        let call = self.row_call(name.symbol, signature, &passed, span);
        if has_features && can_run {
            return Ok(call);
        }
        // The call is in dead code. After a trap it is also dead to LLVM, at any level.
        Ok(self.comma(self.builtin(tree::Builtin::Trap, &[], self.known.void, span), call))
    }

    fn row_call(
        &self,
        name: Symbol,
        signature: Signature<'t>,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Value<'t> {
        let call = Call {
            callee: Callee::Row(name),
            signature: self.arena.alloc(signature),
            arguments: self.arena.alloc_slice_copy(arguments),
        };
        self.node(ExprKind::Call(self.arena.alloc(call)), signature.result, span)
    }

    fn check_builtin_arity(
        &mut self,
        builtin: &Builtin,
        values: &[Value<'t>],
        span: Span,
    ) -> Checked<()> {
        let (wanted, given) = (builtin.parameters.len(), values.len());
        if wanted == given {
            return Ok(());
        }
        let (name, amount) = (&builtin.name, if given < wanted { "few" } else { "many" });
        let sibling = self.sibling_help(name, values);
        let message =
            format!("too {amount} arguments to '{name}': expected {wanted}, found {given}");
        self.error(span, message)
            .help(format!("it is declared as '{builtin}'"))
            .help
            .extend(sibling);
        Err(Reported)
    }

    /// An immediate's value. It has none if it is out of range where that cannot matter.
    fn immediate(
        &mut self,
        argument: Argument,
        range: &RangeInclusive<i64>,
    ) -> Checked<Option<i64>> {
        let Argument { value, builtin, position } = argument;
        let (low, high) = (range.start(), range.end());
        let wanted = if low == high { low.to_string() } else { format!("from {low} to {high}") };
        let Some(number) = value.as_integer().filter(|_| value.ty.is_integer()) else {
            let message = format!("{} must be an integer constant, {wanted}", argument.describe());
            self.error(value.span, message).help(format!(
                "'{}' is part of the instruction; a macro, an enumerator or a 'const int' with a \
                 constant initializer will do, and a parameter will not",
                builtin.parameters[position].name
            ));
            return Err(Reported);
        };
        match i64::try_from(number).ok().filter(|number| range.contains(number)) {
            None if self.frame.is_reachable => self.fail(
                value.span,
                format!("{} must be {wanted}, not {number}", argument.describe()),
            ),
            fitting => Ok(fitting),
        }
    }

    fn builtin_argument(
        &mut self,
        argument: Argument<'_, 't>,
        ty: Type<'t>,
        all: &[Value<'t>],
    ) -> Checked<Value<'t>> {
        let value = argument.value;
        if value.ty == ty || (value.ty.is_scalar() && ty.is_scalar()) {
            return self.assign_to(value, ty, Purpose::Argument);
        }
        if let Some(converted) = self.as_vector_type(value, ty) {
            return Ok(converted);
        }
        let sibling = self.sibling_help(&argument.builtin.name, all);
        let help =
            sibling.into_iter().chain(self.conversion_help(value.ty, ty)).collect::<Vec<_>>();
        let (wanted, found) = (ty.quoted(), value.ty.quoted());
        let error = self
            .error(value.span, format!("{} must be {wanted}, not {found}", argument.describe()));
        if help.is_empty() {
            error.help(format!("it is declared as '{}'", argument.builtin));
        }
        error.help.extend(help);
        Err(Reported)
    }
}
