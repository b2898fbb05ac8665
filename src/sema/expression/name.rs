//! Names in expressions, and what to suggest for one that is not declared.

use super::Operand;
use crate::{
    sema::{Checked, Reported, Sema, Value, builtin, scope::Entity},
    source::Span,
    support::{Symbol, nearest},
    syntax::ast::Name,
    tree::{Global, Place, PlaceKind},
};

/// The names that programs most often use without their header.
const STANDARD_NAMES: &[(&str, &str)] = &[
    ("assert.h", "assert static_assert"),
    ("math.h", "INFINITY NAN ceil cos exp expf fabs fabsf floor log logf pow powf sin sqrt sqrtf"),
    (
        "mcc/matrix.h",
        "mat mat_block mat_cholesky mat_column mat_columns mat_determinant mat_dot mat_identity mat_inverse \
         mat_norm mat_print mat_row mat_rows mat_solve mat_solve_spd mat_sum mat_transpose",
    ),
    ("stdarg.h", "va_arg va_copy va_end va_list va_start"),
    ("stdbool.h", "bool false true"),
    ("stddef.h", "NULL offsetof ptrdiff_t size_t wchar_t"),
    (
        "stdint.h",
        "int16_t int32_t int64_t int8_t intptr_t uint16_t uint32_t uint64_t uint8_t uintptr_t",
    ),
    (
        "stdio.h",
        "FILE fclose fopen fprintf fputs printf putchar puts scanf snprintf sprintf stderr stdin stdout",
    ),
    ("stdlib.h", "abort abs atoi calloc exit free malloc qsort rand realloc"),
    ("string.h", "memcmp memcpy memmove memset strchr strcmp strcpy strlen strncmp"),
];

impl<'t> Sema<'_, 't> {
    pub(super) fn name(&mut self, name: Name) -> Checked<Operand<'t>> {
        let Name { symbol, span } = name;
        self.check_use_of_name(symbol, span);
        match self.scopes.refer_to(symbol) {
            entity if self.is_overloaded(symbol, entity) => {
                self.overloaded_name(name).map(Operand::Place)
            }
            Some(Entity::Local(local)) => {
                Ok(Operand::Place(self.place(PlaceKind::Local(local), local.ty.get(), span)))
            }
            Some(Entity::Global(global)) => Ok(Operand::Place(self.refer_to_global(global, span))),
            Some(Entity::Enumerator(value)) => {
                Ok(Operand::Value(self.node(value.kind, value.ty, span)))
            }
            Some(Entity::Generic(_)) => self.generic_as_value(name),
            Some(Entity::Typedef(_)) => {
                self.fail(span, format!("expected an expression, but '{symbol}' is a type"))
            }
            Some(Entity::Invalid) => Err(Reported),
            None if matches!(&*symbol, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                Ok(Operand::Place(self.function_name(name)))
            }
            None if self.is_table_builtin(symbol) => self.table_builtin_operand(name),
            None if builtin::has_builtin(&symbol) => {
                self.fail(span, format!("the builtin '{symbol}' can only be called"))
            }
            None => self.undeclared(name),
        }
    }

    pub(in crate::sema) fn refer_to_global(
        &mut self,
        global: &'t Global<'t>,
        span: Span,
    ) -> &'t Place<'t> {
        self.record_reference(global);
        if self.globals.facts(global).awaits_result {
            let message =
                format!("'{}' is used before a 'return' gives its result a type", global.name);
            self.error(span, message).help("write the result's type in place of 'auto'");
        }
        let restriction = self.globals.facts(global).restriction;
        self.check_use(restriction, global.name, span);
        if let Some(function) = self.frame.function
            && function.id != global.id
            && function.symbol() == global.symbol()
        {
            self.globals.facts(function).wraps_itself |= global.is_function();
        }
        self.place(PlaceKind::Global(global), global.ty.get(), span)
    }

    pub(in crate::sema) fn function_address(
        &mut self,
        function: &'t Global<'t>,
        span: Span,
    ) -> Value<'t> {
        let place = self.refer_to_global(function, span);
        self.address(place, place.ty, span)
    }

    /// Reports a name once in its scope.
    pub(in crate::sema) fn undeclared<T>(&mut self, name: Name) -> Checked<T> {
        let help = self.undeclared_help(name.symbol);
        self.error(name.span, format!("use of undeclared identifier '{}'", name.symbol))
            .help
            .extend(help);
        self.excuse_name(name);
        Err(Reported)
    }

    pub(in crate::sema) fn undeclared_help(&self, name: Symbol) -> Option<String> {
        let values = self.scopes.ordinary.iter().filter_map(|(name, binding)| {
            (!matches!(binding.entity, Entity::Typedef(_) | Entity::Invalid))
                .then_some(name.as_str())
        });
        self.missing_header_help(name).or_else(|| self.predication_help(name)).or_else(|| {
            let unread = self.generics.unread.iter().map(|it| it.as_str());
            let meant = nearest(&name, values.chain(unread).chain(self.table_builtin_names()))?;
            Some(format!("did you mean '{meant}'?"))
        })
    }

    pub(in crate::sema) fn missing_header_help(&self, name: Symbol) -> Option<String> {
        let standard =
            STANDARD_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == &*name));
        let header = standard.map(|&(header, _)| header).or_else(|| self.table_header(name))?;
        Some(format!("'{name}' is declared in <{header}>: add '#include <{header}>'"))
    }
}
