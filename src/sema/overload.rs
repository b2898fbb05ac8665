//! Chooses among the functions or builtins that share a name, by clang's rules for `overloadable`.
//!
//! A candidate wins if it fits every argument at least as well as each other candidate does, and
//! some argument better.

use std::fmt::Display;

use itertools::Itertools;

use super::{Checked, Reported, Sema, Value, compatible::have_same_representation};
use crate::{
    source::Span,
    syntax::ast::Name,
    types::{FloatRank, Qualifiers, Type, TypeKind},
};

/// An error lists no more candidates than this.
const MOST_LISTED: usize = 4;

#[derive(Clone, Copy)]
pub struct Candidate<'c, 't> {
    /// Its declaration, which only an error shows.
    pub text: &'c dyn Display,
    pub parameters: &'c [Type<'t>],
    pub is_variadic: bool,
    /// Of two that fit equally well, the one with more wins.
    pub preference: usize,
}

/// How well an argument fits a parameter, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// A pointer whose target gains this many qualifiers.
    Qualified(u32),
    Promoted,
    /// For a pointer to `void`, this counts the qualifiers that it gains.
    Converted(u32),
    /// A vector's bits are read as other lanes, or a pointer is tested.
    Reinterpreted,
    BetweenRealAndComplex,
    FromVoidPointer,
    IncompatiblePointer,
    Ellipsis,
}

impl Candidate<'_, '_> {
    fn takes(&self, count: usize) -> bool {
        count == self.parameters.len() || (self.is_variadic && count > self.parameters.len())
    }
}

impl<'t> Sema<'_, 't> {
    /// The position of the best candidate. The caller still has to convert the arguments.
    pub(super) fn resolve_overload(
        &mut self,
        name: Name,
        candidates: &[Candidate<'_, 't>],
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<usize> {
        let viable = candidates.iter().enumerate().filter_map(|(index, candidate)| {
            let fits = candidate.takes(arguments.len()).then(|| self.fits(candidate, arguments))?;
            Some((index, fits.collect::<Option<Vec<_>>>()?))
        });
        let viable = viable.collect_vec();
        let beats = |(a, ours): &(usize, Vec<Fit>), (b, theirs): &(usize, Vec<Fit>)| {
            ours.iter().zip(theirs).all(|(ours, theirs)| ours <= theirs)
                && (ours != theirs || candidates[*a].preference > candidates[*b].preference)
        };
        let unbeaten = viable.iter().filter(|it| !viable.iter().any(|other| beats(other, it)));
        match unbeaten.map(|&(index, _)| index).collect_vec()[..] {
            [best] => return Ok(best),
            [] => self.report_no_match(name, candidates, arguments, span),
            ref rivals => {
                let (name, given) = (name.symbol, list_types(arguments));
                let rivals =
                    rivals.iter().map(|&it| format!("it could be '{}'", candidates[it].text));
                self.error(span, format!("the call to '{name}' with ({given}) is ambiguous"))
                    .help
                    .extend(abridge(rivals).chain(["cast an argument to choose one".to_owned()]));
            }
        }
        Err(Reported)
    }

    fn report_no_match(
        &mut self,
        name: Name,
        candidates: &[Candidate<'_, 't>],
        arguments: &[Value<'t>],
        span: Span,
    ) {
        // The fewer arguments differ, and the later the first one, the likelier it was meant.
        let distance = |candidate: &&Candidate<'_, 't>| {
            let fits = self.fits(candidate, arguments).collect_vec();
            let miscount = candidate.parameters.len().abs_diff(arguments.len());
            let wrong = fits.iter().filter(|fit| fit.is_none()).count();
            (if candidate.takes(arguments.len()) { 0 } else { miscount }, wrong)
        };
        let first_wrong =
            |it: &Candidate<'_, 't>| self.fits(it, arguments).position(|it| it.is_none());
        let mut nearest = candidates.iter().min_set_by_key(distance);
        nearest.sort_by_cached_key(|&candidate| {
            let inexact = self.fits(candidate, arguments).filter(|it| *it != Some(Fit::Exact));
            (std::cmp::Reverse(first_wrong(candidate)), inexact.count())
        });
        let explain = |&candidate: &&Candidate<'_, 't>| match first_wrong(candidate) {
            Some(at) if candidate.takes(arguments.len()) => format!(
                "'{}' needs {} as argument {}, not {}",
                candidate.text,
                candidate.parameters[at].quoted(),
                at + 1,
                arguments[at].ty.quoted()
            ),
            _ => {
                let at_least = if candidate.is_variadic { "at least " } else { "" };
                let (wanted, given) = (candidate.parameters.len(), arguments.len());
                let plural = if wanted == 1 { "" } else { "s" };
                format!(
                    "'{}' takes {at_least}{wanted} argument{plural}, not {given}",
                    candidate.text
                )
            }
        };
        let help = abridge(nearest.iter().map(explain)).collect_vec();
        let message = format!("no '{}' takes ({})", name.symbol, list_types(arguments));
        self.error(span, message).help.extend(help);
    }

    fn fits(
        &self,
        candidate: &Candidate<'_, 't>,
        arguments: &[Value<'t>],
    ) -> impl Iterator<Item = Option<Fit>> {
        arguments.iter().enumerate().map(|(at, &argument)| match candidate.parameters.get(at) {
            Some(parameter) => self.fit(argument, parameter.unqualified()),
            None => Some(Fit::Ellipsis),
        })
    }

    fn fit(&self, value: Value<'t>, to: Type<'t>) -> Option<Fit> {
        let from = value.ty;
        Some(match (from.kind(), to.kind()) {
            _ if from == to => Fit::Exact,
            _ if from.is_arithmetic() && to.is_arithmetic() => self.arithmetic_fit(value, to),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => self.pointer_fit(from, to),
            (_, TypeKind::Pointer(_)) if self.is_null_pointer(value) => Fit::Converted(0),
            (TypeKind::Pointer(_), _) if to.is_bool() => Fit::Reinterpreted,
            (TypeKind::Vector(a), TypeKind::Vector(b)) => {
                self.vector_conversion(value, to)?;
                let is_alike = have_same_representation(a.element, b.element);
                if is_alike { Fit::Converted(0) } else { Fit::Reinterpreted }
            }
            (_, TypeKind::Vector(_)) => {
                self.vector_conversion(value, to).map(|_| Fit::Converted(0))?
            }
            (_, TypeKind::Record(union)) if union.is_transparent.get() => {
                union.fields().iter().filter_map(|it| self.fit(value, it.ty.unqualified())).min()?
            }
            _ => return None,
        })
    }

    fn arithmetic_fit(&self, value: Value<'t>, to: Type<'t>) -> Fit {
        let rank = |ty: Type| ty.element().as_float().map(|float| float.rank);
        match (rank(value.ty), rank(to)) {
            _ if value.ty.is_complex() != to.is_complex() => Fit::BetweenRealAndComplex,
            (Some(FloatRank::Float), Some(FloatRank::Double))
            | (Some(FloatRank::Float | FloatRank::Double), Some(FloatRank::LongDouble)) => {
                Fit::Promoted
            }
            _ if self.promote(value).ty == to => Fit::Promoted,
            _ => Fit::Converted(0),
        }
    }

    /// Takes the types that are pointed to.
    fn pointer_fit(&self, from: Type<'t>, to: Type<'t>) -> Fit {
        let qualifiers = |ty: Type| ty.array_base().qualifiers() - Qualifiers::ATOMIC;
        let gained = (qualifiers(to) - qualifiers(from)).bits().count_ones();
        match () {
            _ if self.pointer_complaint(from, to).is_some() => Fit::IncompatiblePointer,
            _ if self.are_compatible_unqualified(from, to) => Fit::Qualified(gained),
            _ if to.is_void() => Fit::Converted(gained),
            _ => Fit::FromVoidPointer,
        }
    }
}

fn list_types(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| argument.ty).join(", ")
}

pub fn abridge(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let rest = lines.len().saturating_sub(MOST_LISTED);
    lines.take(MOST_LISTED).chain((rest > 0).then(|| format!("and {rest} more")))
}
