//! What a function's declaration promises, and the code that breaks the promise.

use crate::{
    diagnostics::Warning,
    sema::{
        Sema, Value,
        declaration::{ArrayParameter, Contract},
        expression::without_parentheses,
    },
    source::Span,
    syntax::ast::{self, DerivationKind, Name, Qualifier, SpecifierKind},
    tree::{AddressBase, Constant, ExprKind, Global, GlobalFlags, Local, PlaceKind},
    types::{Length, Qualifiers, Type},
};

impl<'t> Sema<'_, 't> {
    /// `qualifiers` are those among the specifiers.
    pub(in crate::sema) fn lint_result_qualifiers(
        &mut self,
        qualifiers: Qualifiers,
        declarator: &ast::Declarator,
    ) {
        for (index, derivation) in declarator.derivations.iter().enumerate() {
            let DerivationKind::Function(_) = derivation.kind else { continue };
            let is_qualified = match declarator.derivations.get(index + 1).map(|result| result.kind) {
                None => !(qualifiers - Qualifiers::ATOMIC).is_empty(),
                Some(DerivationKind::Pointer(words)) => words.iter().any(|word| {
                    matches!(word.kind, SpecifierKind::Qualifier(it) if it != Qualifier::Atomic)
                }),
                Some(_) => false,
            };
            if is_qualified {
                let span = declarator.name.map_or(derivation.span, |name| name.span);
                self.lint(
                    Warning::IgnoredQualifiers,
                    span,
                    "a qualifier on a function's result has no effect",
                );
            }
        }
    }

    /// Called before a declaration's contract is merged into that of the earlier ones.
    pub(in crate::sema) fn lint_function(
        &mut self,
        name: Name,
        ty: Type<'t>,
        contract: &Contract<'t>,
    ) -> Option<()> {
        if &*name.symbol == "main"
            && ty.as_function()?.result.is_void()
            && self.options.dialect.knows_library
        {
            self.lint(
                Warning::MainReturnType,
                name.span,
                "'main' returns nothing, so the exit status is unknown",
            )
            .help("return an 'int'");
        }
        let earlier = self.globals.linked(name.symbol)?;
        let earlier = self.globals.facts(earlier).contract;
        for array in contract.arrays {
            if let Some(other) =
                earlier.array_at(array.position).filter(|it| it.length != array.length)
            {
                let message = format!(
                    "this array has {} elements, but an earlier declaration says {}",
                    array.length, other.length
                );
                self.lint(Warning::ArrayParameter, array.span, message)
                    .label(other.span, "declared here");
            }
        }
        None
    }

    /// For the argument of a parameter such as `int a[static 4]`.
    pub(in crate::sema) fn lint_array_argument(
        &mut self,
        array: &ArrayParameter,
        mut argument: Value<'t>,
    ) -> Option<()> {
        let wanted = argument.ty.pointee()?.size().checked_mul(array.length)?;
        while let ExprKind::Convert(inner) = argument.kind
            && inner.span == argument.span
        {
            argument = inner;
        }
        let ExprKind::Address(place) = argument.kind else { return None };
        let (_, Length::Fixed(given)) = place.ty.as_array()? else { return None };
        if place.ty.size() < wanted {
            let message =
                format!("this array has {given} elements, but the function needs {}", array.length);
            self.lint(Warning::ArrayBounds, argument.span, message)
                .label(array.span, "declared here");
        }
        None
    }

    fn lint_null_result(&mut self, value: Value<'t>) -> Option<()> {
        let function = self.frame.function.filter(|it| it.has(GlobalFlags::RETURNS_NONNULL))?;
        if self.is_null_pointer(value) {
            let message = format!("'{}' promises never to return null", function.name);
            self.warn_if_reachable(Warning::Nonnull, value.span, message);
        }
        None
    }

    /// Describes a parameter with `nonnull` that has not been assigned to.
    pub(super) fn nonnull_parameter(&self, expr: &ast::Expr) -> Option<String> {
        let ast::ExprKind::Name(name) = without_parentheses(expr).kind else { return None };
        let ExprKind::Load(place) = self.checked_value(expr)?.kind else { return None };
        let PlaceKind::Local(local) = place.kind else { return None };
        self.frame
            .nonnull_parameters
            .contains(&local.id)
            .then(|| format!("the 'nonnull' parameter '{name}'"))
    }

    /// Called as a function's body begins.
    pub(in crate::sema) fn note_parameters(&mut self, parameters: &[&'t Local<'t>]) {
        let nonnull = self.frame.function.map_or(0, |it| self.globals.facts(it).contract.nonnull);
        let promised = (0..)
            .zip(parameters)
            .filter(|(at, it)| nonnull.unbounded_shr(*at) & 1 != 0 && it.ty.get().is_pointer());
        self.frame.nonnull_parameters = promised.map(|(_, local)| local.id).collect();
        self.frame.last_parameter = parameters.last().copied();
    }

    /// Called for a place that is assigned to, or whose address is taken.
    pub(in crate::sema) fn note_change(&mut self, place: PlaceKind<'t>) {
        if let PlaceKind::Local(local) = place {
            self.frame.nonnull_parameters.retain(|&id| id != local.id);
        }
    }

    /// For the second argument of `va_start`.
    pub(in crate::sema) fn lint_last_named(&mut self, written: &ast::Expr) -> Option<()> {
        let last = self.frame.last_parameter?;
        let ty = last.ty.get().unqualified();
        let message = match without_parentheses(written).kind {
            ast::ExprKind::Name(name) if Some(name) == last.name => {
                let is_promoted = !self.are_compatible(ty, self.argument_type(ty));
                is_promoted.then(|| {
                    format!("'va_start' is undefined after a parameter of type {}", ty.quoted())
                })?
            }
            ast::ExprKind::Integer(_) => return None,
            _ => format!("'va_start' needs the last named parameter, '{}'", last.name?),
        };
        self.warn(Warning::Varargs, written.span, message);
        None
    }

    pub(in crate::sema) fn lint_static_local(
        &mut self,
        variable: &Global<'t>,
        span: Span,
    ) -> Option<()> {
        let function = self.frame.function.filter(|it| it.has(GlobalFlags::INLINE))?;
        if self.is_inline_only(function) && !variable.ty.get().is_const() {
            let message = format!(
                "each file that inlines '{}' may get its own '{}'",
                function.name, variable.name
            );
            self.lint(Warning::StaticLocalInInline, span, message)
                .help("make the function 'static'");
        }
        None
    }

    pub(in crate::sema) fn lint_returned(&mut self, value: Value<'t>, result: Type<'t>) {
        self.lint_null_result(value);
        if let Some((what, span)) = stack_object_behind(value).filter(|_| result.is_pointer()) {
            let message = format!("returning the address of {what}");
            self.warn_if_reachable(Warning::ReturnStackAddress, span, message);
        }
    }

    pub(in crate::sema) fn lint_tail_argument(&mut self, value: Value<'t>) {
        if let Some((what, span)) = stack_object_behind(value).filter(|_| value.ty.is_pointer()) {
            let message = format!("passing the address of {what} to a tail call, which ends it");
            self.warn_if_reachable(Warning::ReturnStackAddress, span, message);
        }
    }

    pub(in crate::sema) fn lint_missing_return(&mut self, end: Span) {
        let (Some(function), Some(result)) = (self.frame.function, self.frame.result) else {
            return;
        };
        let is_excused =
            self.frame.has_errors || self.frame.may_stop_short || function.has(GlobalFlags::NAKED);
        if !(result.is_void() || result.is_error() || &*function.name == "main" || is_excused) {
            let message = format!(
                "control can reach the end of '{}' without returning a value",
                function.name
            );
            self.warn_if_reachable(Warning::ReturnType, end, message);
        }
    }
}

/// Describes the automatic object that a pointer plainly points into.
fn stack_object_behind(mut pointer: Value) -> Option<(String, Span)> {
    while let ExprKind::Convert(inner) | ExprKind::Offset { pointer: inner, .. } = pointer.kind {
        pointer = inner;
    }
    let mut place = match pointer.kind {
        ExprKind::Address(place) => place,
        ExprKind::Constant(Constant::Address(AddressBase::Label(label), _)) => {
            return Some((format!("the label '{}'", label.name?), pointer.span));
        }
        _ => return None,
    };
    while let PlaceKind::Field(whole, _) | PlaceKind::Element(whole, _) = place.kind {
        place = whole;
    }
    let what = match place.kind {
        PlaceKind::Local(Local { name: Some(name), .. }) => format!("the local variable '{name}'"),
        PlaceKind::Temporary(..) => "an object that ends with its block".to_owned(),
        _ => return None,
    };
    Some((what, pointer.span))
}
