//! Uses of a name that several functions share.

use std::{fmt, ptr};

use itertools::Itertools;

use crate::{
    sema::{Checked, Reported, Sema, Value, overload::Candidate, scope::Entity},
    source::Span,
    support::Symbol,
    syntax::ast::Name,
    tree::{ExprKind, Global, Place, PlaceKind},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    pub(super) fn is_overloaded(&self, name: Symbol, entity: Option<Entity>) -> bool {
        matches!(entity, Some(Entity::Global(global)) if global.is_function())
            && !self.globals.overloads(name).is_empty()
    }

    pub(super) fn choose_callee(
        &mut self,
        name: Name,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<&'t Global<'t>> {
        let (mut enabled, mut reasons) = (Vec::new(), Vec::new());
        for &function in self.globals.overloads(name.symbol) {
            match self.unmet_condition(function, arguments) {
                Some(reason) => {
                    reasons.push(format!("'{}' is disabled: {reason}", spell(function)))
                }
                None => enabled.push(function),
            }
        }
        match enabled[..] {
            [] => {
                let message = format!("no '{}' is enabled for these arguments", name.symbol);
                self.error(span, message).help.extend(reasons);
                return Err(Reported);
            }
            [only] if reasons.is_empty() => return Ok(only),
            _ => {}
        }
        let texts = enabled.iter().map(|function| spell(function)).collect_vec();
        let candidates = enabled.iter().zip(&texts).filter_map(|(function, text)| {
            let (signature, contract) =
                (function.ty.get().as_function()?, self.globals.facts(function).contract);
            Some(Candidate {
                text,
                parameters: signature.parameters,
                is_variadic: signature.is_variadic || !signature.has_prototype,
                preference: 2 * contract.enabling().count()
                    + usize::from(!contract.passed_sizes.is_empty()),
            })
        });
        let candidates = candidates.collect_vec();
        Ok(enabled[self.resolve_overload(name, &candidates, arguments, span)?])
    }

    fn addressable(&mut self, name: Name) -> Vec<&'t Global<'t>> {
        let all = self.globals.overloads(name.symbol).iter().copied();
        all.filter(|it| !self.globals.facts(it).contract.needs_arguments()).collect()
    }

    /// A name that is not called. If it could mean several functions, its conversion must choose.
    pub(super) fn overloaded_name(&mut self, name: Name) -> Checked<&'t Place<'t>> {
        match self.addressable(name)[..] {
            [] => {
                let message = format!(
                    "'{}' can only be called, because of its 'pass_object_size' or 'enable_if'",
                    name.symbol
                );
                self.fail(name.span, message)
            }
            [only] => Ok(self.refer_to_global(only, name.span)),
            [first, ..] => {
                let place = self.place(PlaceKind::Global(first), first.ty.get(), name.span);
                self.remembered.undecided.push((place, name));
                Ok(place)
            }
        }
    }

    /// If `value` is the address of an overloaded name, that of the function which `to` points to.
    pub(super) fn decide_overload(&mut self, value: Value<'t>, to: Type<'t>) -> Value<'t> {
        let (ExprKind::Address(place), Some(wanted)) = (value.kind, to.pointee()) else {
            return value;
        };
        let undecided = &self.remembered.undecided;
        let Some(index) = undecided.iter().rposition(|(it, _)| ptr::eq(*it, place)) else {
            return value;
        };
        let all = self.addressable(undecided[index].1);
        let mut matching = all.into_iter().filter(|it| self.are_compatible(it.ty.get(), wanted));
        let (Some(function), None) = (matching.next(), matching.next()) else { return value };
        self.remembered.undecided.remove(index);
        self.function_address(function, value.span)
    }

    pub(in crate::sema) fn report_undecided_overloads(&mut self) {
        for (_, Name { symbol, span }) in std::mem::take(&mut self.remembered.undecided) {
            self.error(
                span,
                format!("'{symbol}' is overloaded, and nothing here says which is meant"),
            )
            .help("call it, or convert it to a pointer to one of the functions");
        }
    }
}

fn spell(function: &Global) -> impl fmt::Display {
    fmt::from_fn(|f| f.write_str(&function.ty.get().declare(&function.name)))
}
