//! Calls to the builtins that tables define.

use super::{Checked, Sema, Value, expression::Operand};
use crate::{
    source::Span,
    support::Symbol,
    syntax::ast::{self, Name},
    types::Type,
};

impl<'a, 't> Sema<'a, 't> {
    /// Whether a name that the program does not declare means a table's builtin here.
    pub(super) fn is_table_builtin(&self, name: Symbol) -> bool {
        let builtin = self.options.catalog.get(&name, self.types.arch());
        builtin.is_some_and(|builtin| {
            builtin
                .header
                .as_deref()
                .is_none_or(|header| self.pragmas.builtin_headers.contains(&header))
        })
    }

    pub(super) fn table_builtin_call(
        &mut self,
        name: Name,
        _arguments: &[ast::Expr],
        _span: Span,
    ) -> Checked<Value<'t>> {
        self.fail(name.span, "table builtins are not checked yet")
    }

    /// The builtin's name outside a call.
    pub(super) fn table_builtin_operand(&mut self, name: Name) -> Checked<Operand<'t>> {
        self.fail(name.span, "table builtins are not checked yet")
    }

    /// Whether a call to this undeclared name is surely a mistake, not an implicit declaration.
    pub(super) fn resembles_table_builtin(&self, name: Symbol) -> bool {
        self.table_header(name).is_some()
    }

    /// The names to suggest for a typo.
    pub(super) fn table_builtin_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.options.catalog.names()
    }

    /// The header that would declare this builtin or type.
    pub(super) fn table_header(&self, name: Symbol) -> Option<&'a str> {
        self.options.catalog.get(&name, self.types.arch())?.header.as_deref()
    }

    /// How to get from one vector type to another. Either type may also be no vector.
    pub(super) fn vector_mismatch_help(&self, _from: Type<'t>, _to: Type<'t>) -> Option<String> {
        None
    }
}
