//! `?:` and `_Generic`.

use super::Operand;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    syntax::ast,
    tree::Builtin,
    types::{Qualifiers, Type, TypeKind, VectorFlavor},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn conditional(
        &mut self,
        condition: &ast::Expr,
        then: Option<&ast::Expr>,
        otherwise: &ast::Expr,
        span: Span,
    ) -> Checked<Value<'t>> {
        let tested = self.value(condition);
        let Some(then) = then else {
            let tested = tested?;
            self.truth(tested)?;
            // A bit-field promotes by its width, which a copy of it would not have.
            let tested = if tested.ty.is_integer() { self.promote(tested) } else { tested };
            return self.bind(tested, |sema, tested| {
                sema.choose(Ok(tested), |_| Ok(tested), otherwise, span)
            });
        };
        self.choose(tested, |sema| sema.value(then), otherwise, span)
    }

    fn choose(
        &mut self,
        tested: Checked<Value<'t>>,
        then: impl FnOnce(&mut Self) -> Checked<Value<'t>>,
        otherwise: &ast::Expr,
        span: Span,
    ) -> Checked<Value<'t>> {
        let is_mask = |ty: Type| {
            ty.as_vector().is_some_and(|mask| {
                mask.flavor == VectorFlavor::Extended && mask.element.is_integer()
            })
        };
        let condition = tested
            .and_then(|tested| if is_mask(tested.ty) { Ok(tested) } else { self.truth(tested) });
        let known =
            condition.ok().and_then(|condition| condition.as_integer()).map(|truth| truth != 0);
        let (a, b) = self.branches(known, then, |sema| sema.value(otherwise));
        let (condition, a, b) = (condition?, a?, b?);
        if let Some(mask) = condition.ty.as_vector() {
            let arms = self.balance_vectors(a, b).filter(|(arm, _)| {
                arm.ty.size() == condition.ty.size()
                    && arm.ty.element().size() == mask.element.size()
            });
            let (a, b) = arms.ok_or_else(|| self.mismatched_arms(a, b, span))?;
            return Ok(self.builtin(Builtin::Select, &[condition, a, b], a.ty, span));
        }
        let (a, b) =
            self.balance_arms(a, b, span).ok_or_else(|| self.mismatched_arms(a, b, span))?;
        Ok(self.select(condition, a, b, span))
    }

    fn mismatched_arms(&mut self, a: Value<'t>, b: Value<'t>, span: Span) -> Reported {
        let message = format!(
            "the arms of '?:' have incompatible types {} and {}",
            a.ty.quoted(),
            b.ty.quoted()
        );
        self.error(span, message).label(a.span, a.ty.to_string()).label(b.span, b.ty.to_string());
        Reported
    }

    fn balance_arms(
        &mut self,
        a: Value<'t>,
        b: Value<'t>,
        span: Span,
    ) -> Option<(Value<'t>, Value<'t>)> {
        let warn = |sema: &mut Self, warning| {
            sema.warn(
                warning,
                span,
                format!(
                    "the arms of '?:' have different types {} and {}",
                    a.ty.quoted(),
                    b.ty.quoted()
                ),
            );
        };
        let ty = match (a.ty.kind(), b.ty.kind()) {
            _ if a.ty.is_arithmetic() && b.ty.is_arithmetic() => return Some(self.balance(a, b)),
            _ if a.ty == b.ty => a.ty,
            (TypeKind::Void, _) | (_, TypeKind::Void) => {
                self.extension(Warning::Pedantic, span, "'?:' with only one 'void' arm");
                self.known.void
            }
            (TypeKind::Vector(_), _) | (_, TypeKind::Vector(_)) => {
                return self.balance_vectors(a, b);
            }
            (TypeKind::Pointer(_), _) if self.is_null_pointer(b) => a.ty,
            (_, TypeKind::Pointer(_)) if self.is_null_pointer(a) => b.ty,
            (TypeKind::Pointer(x), TypeKind::Pointer(y)) => {
                let qualifiers = x.array_base().qualifiers() | y.array_base().qualifiers();
                let composite = self.composite(
                    self.types.qualify(x, qualifiers),
                    self.types.qualify(y, qualifiers),
                );
                if composite.is_none() && !x.is_void() && !y.is_void() {
                    warn(self, Warning::PointerTypeMismatch);
                }
                let untyped = self.types.qualify(self.known.void, qualifiers - Qualifiers::ATOMIC);
                self.types.pointer(composite.unwrap_or(untyped))
            }
            _ => {
                let (pointer, other) = if a.ty.is_pointer() { (a.ty, b.ty) } else { (b.ty, a.ty) };
                pointer.pointee().and(other.as_int())?;
                warn(self, Warning::ConditionalTypeMismatch);
                pointer
            }
        };
        Some((self.convert(a, ty), self.convert(b, ty)))
    }

    pub(super) fn generic_selection(
        &mut self,
        generic: &ast::Generic,
        span: Span,
    ) -> Checked<Operand<'t>> {
        let ty = match generic.controlling {
            ast::TypeOrExpr::Type(name) => self.type_name(name)?,
            ast::TypeOrExpr::Expr(expr) => self.unevaluated(|sema| sema.value(expr))?.ty,
        };
        let mut seen: Vec<Option<Type>> = Vec::new();
        for association in generic.associations {
            let own = association.type_name.map(|name| self.type_name(name)).transpose()?;
            let is_repeated = seen.iter().any(|&earlier| match earlier.zip(own) {
                Some((earlier, own)) => self.are_compatible(earlier, own),
                None => earlier == own,
            });
            if is_repeated {
                return self
                    .fail(association.span, "'_Generic' has an association for this type already");
            }
            seen.push(own);
        }
        let matching =
            seen.iter().position(|own| own.is_some_and(|own| self.are_compatible(own, ty)));
        let Some(chosen) = matching.or_else(|| seen.iter().position(Option::is_none)) else {
            return self.fail(span, format!("'_Generic' has no association for {}", ty.quoted()));
        };
        for (_, other) in
            generic.associations.iter().enumerate().filter(|&(index, _)| index != chosen)
        {
            self.unevaluated(|sema| sema.operand(other.value))?;
        }
        self.operand(generic.associations[chosen].value)
    }
}
