//! `auto`: finds the type that it stands for in a variable, a parameter or a result.

use super::specifiers::qualifier;
use crate::{
    dialect::{Dialect, Standard},
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    syntax::ast::{self, DerivationKind, SpecifierKind, StorageClass, TypeKeyword},
    types::{Qualifiers, Signature, Type},
};

/// The result of a function that is written with `auto`, until a `return` settles it.
#[derive(Clone, Copy)]
pub struct OpenResult {
    /// Those beside the `auto`.
    qualifiers: Qualifiers,
    /// How many `*`s follow it.
    pointers: usize,
}

/// Whether a list of specifiers has `auto` in place of a type. In C89 that means `int`.
pub fn is_inferred(list: &[ast::Specifier], dialect: Dialect) -> bool {
    use SpecifierKind::*;
    let names_type = |it: &ast::Specifier| {
        !matches!(
            it.kind,
            Storage(_) | Qualifier(_) | Inline | Noreturn | Alignas(_) | Attribute(_)
        )
    };
    let is_auto = |it: &ast::Specifier| matches!(it.kind, Storage(StorageClass::Auto));
    list.iter().any(|it| matches!(it.kind, Keyword(TypeKeyword::AutoType)))
        || dialect.standard > Standard::C89
            && list.iter().any(is_auto)
            && !list.iter().any(names_type)
}

impl<'t> Sema<'_, 't> {
    /// What `auto` stands for, so that `derivations` of it give the type of `value`.
    pub(super) fn infer(
        &mut self,
        derivations: &[ast::Derivation],
        value: Value<'t>,
    ) -> Checked<Type<'t>> {
        let mut ty = value.ty;
        for (index, derivation) in derivations.iter().enumerate() {
            let (inner, wanted) = match derivation.kind {
                // A parameter's array is a pointer.
                DerivationKind::Array(_) if index > 0 => (ty.as_array().map(|it| it.0), "an array"),
                DerivationKind::Function(_) => (ty.as_function().map(|it| it.result), "a function"),
                _ => (ty.pointee(), "a pointer"),
            };
            ty = inner.ok_or_else(|| self.cannot_infer(value, ty, wanted, derivation.span))?;
        }
        Ok(ty)
    }

    fn cannot_infer(&mut self, value: Value, found: Type, wanted: &str, at: Span) -> Reported {
        let message = format!("cannot infer a type: {} is not {wanted}", found.quoted());
        let is_shown = !self.sources.is_system(at);
        let label = is_shown.then(|| (at, format!("this asks for {wanted}")));
        self.error(value.span, message).labels.extend(label);
        Reported
    }

    /// With the qualifiers beside the `auto`, so that `const auto *` has one instance for both
    /// `int *` and `const int *`.
    pub(super) fn infer_parameter(
        &mut self,
        parameter: &ast::Parameter,
        argument: Value<'t>,
    ) -> Checked<Type<'t>> {
        if argument.ty.is_variably_modified() || !argument.ty.is_complete() {
            let message = format!("'auto' cannot stand for {}", argument.ty.quoted());
            return self.fail(argument.span, message);
        }
        let ty = self.infer(parameter.declarator.derivations, argument)?;
        let is_const = parameter.specifiers.iter().any(|it| {
            matches!(it.kind, SpecifierKind::Qualifier(word) if qualifier(word) == Qualifiers::CONST)
        });
        Ok(if is_const { self.types.qualify(ty, Qualifiers::CONST) } else { ty })
    }

    /// Notes that the current function's result is `derivations` of an `auto`.
    pub(super) fn open_result(&mut self, qualifiers: Qualifiers, derivations: &[ast::Derivation]) {
        match derivations.iter().find(|it| !matches!(it.kind, DerivationKind::Pointer(_))) {
            Some(other) => _ = self.error(other.span, "only '*' can follow the 'auto' of a result"),
            None => {
                self.frame.open_result =
                    Some(OpenResult { qualifiers, pointers: derivations.len() })
            }
        }
    }

    /// Gives the current function the result type of its first `return`, if it has none yet.
    pub(in crate::sema) fn settle_result(&mut self, value: Option<Value<'t>>) -> Checked<()> {
        let Some(OpenResult { qualifiers, pointers }) = self.frame.open_result.take() else {
            return Ok(());
        };
        let mut result = value.map_or(self.known.void, |value| value.ty);
        if let Some(value) = value {
            if result.is_variably_modified() {
                return self
                    .fail(value.span, format!("a function cannot return {}", result.quoted()));
            }
            for _ in 0..pointers {
                let inner = result.pointee();
                result = inner
                    .ok_or_else(|| self.cannot_infer(value, result, "a pointer", value.span))?;
            }
            let inner = self.types.qualify(result, qualifiers);
            result = (0..pointers).fold(inner, |ty, _| self.types.pointer(ty)).unqualified();
        }
        self.frame.result = Some(result);
        self.frame.has_inferred_result = true;
        if let Some(function) = self.frame.function
            && let Some(&signature) = function.ty.get().as_function()
        {
            self.globals.facts(function).awaits_result = false;
            function.ty.set(self.types.function(Signature { result, ..signature }));
        }
        Ok(())
    }

    /// A later `return` converts nothing, since a reader takes its type to be the result's.
    pub(in crate::sema) fn require_same_result(
        &mut self,
        value: Value<'t>,
        result: Type<'t>,
    ) -> Checked<()> {
        if !self.frame.has_inferred_result || value.ty == result || result.is_pointer() {
            return Ok(());
        }
        let (given, first) = (value.ty.quoted(), result.quoted());
        self.error(
            value.span,
            format!("this returns {given}, but the first 'return' gave {first}"),
        )
        .help("cast one of them, or write the result's type in place of 'auto'");
        Err(Reported)
    }
}
