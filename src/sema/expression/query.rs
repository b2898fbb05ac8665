//! Questions about types: `sizeof`, `_Alignof`, `typeof` and `offsetof`.

use super::Operand;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Sema, Value, scalable::SizedUse},
    source::Span,
    syntax::ast::{self, Designator, TypeOrExpr},
    tree::{BinaryOperator, PlaceKind},
    types::{Length, Type},
};

impl<'t> Sema<'_, 't> {
    /// Evaluates the lengths of any arrays that `check` names, before its result.
    pub(in crate::sema) fn with_lengths(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<Value<'t>>,
    ) -> Checked<Value<'t>> {
        let outer = std::mem::take(&mut self.frame.pending_lengths);
        let value = check(self);
        let lengths = std::mem::replace(&mut self.frame.pending_lengths, outer);
        Ok(lengths.into_iter().rfold(value?, |value, length| self.comma(length, value)))
    }

    pub(in crate::sema) fn type_of(&mut self, operand: TypeOrExpr) -> Checked<Type<'t>> {
        self.queried(operand).map(|(ty, _)| ty)
    }

    /// The operand is evaluated only if it has a variable length, which it may have to compute.
    fn queried(&mut self, operand: TypeOrExpr) -> Checked<(Type<'t>, Option<Operand<'t>>)> {
        let expr = match operand {
            TypeOrExpr::Type(name) => return Ok((self.type_name(name)?, None)),
            TypeOrExpr::Expr(expr) => expr,
        };
        let operand = self.unevaluated(|sema| sema.operand(expr))?;
        if operand.ty().is_variably_modified() || operand.ty().has_folded_length() {
            let evaluated = self.read(operand)?;
            if evaluated.has_side_effects() {
                self.frame.pending_lengths.push(evaluated);
            }
        }
        Ok((operand.ty(), Some(operand)))
    }

    pub(super) fn sizeof_expression(
        &mut self,
        operand: TypeOrExpr,
        span: Span,
    ) -> Checked<Value<'t>> {
        self.with_lengths(|sema| {
            let (ty, operand) = sema.queried(operand)?;
            if let Some(Operand::Place(place)) = operand {
                if place.bit_field().is_some() {
                    return sema.fail(span, "'sizeof' cannot be applied to a bit-field");
                }
                if matches!(place.kind, PlaceKind::Local(local) if sema.frame.array_parameters.contains(&local.id)) {
                    let message = format!("'sizeof' on an array parameter gives the size of {}", ty.quoted());
                    sema.warn(Warning::SizeofArrayArgument, span, message);
                }
            }
            if ty.has_folded_length() {
                sema.remembered.folded_reads += 1;
            } else if !ty.is_variable_length() {
                sema.frame.pending_lengths.clear();
            }
            sema.note_measured(span, ty);
            sema.size_of(ty, span)
        })
    }

    pub(in crate::sema) fn size_of(&mut self, ty: Type<'t>, span: Span) -> Checked<Value<'t>> {
        if ty.is_void() || ty.as_function().is_some() {
            self.extension(Warning::PointerArith, span, "the size of 'void' or of a function");
            return Ok(self.integer(1, self.known.size, span));
        }
        if !ty.is_complete() {
            return self.fail(span, format!("incomplete type {} has no size", ty.quoted()));
        }
        self.require_sized(ty, SizedUse::Size, span)?;
        let (fixed, count) = self.variable_count(ty, span)?;
        let size = self.integer(fixed.size(), self.known.size, span);
        Ok(count.map_or(size, |count| self.binary(BinaryOperator::Multiply, count, size, span)))
    }

    /// Splits a type into its largest part of fixed size and, if that is not all, the count of those.
    pub(super) fn variable_count(
        &mut self,
        mut ty: Type<'t>,
        span: Span,
    ) -> Checked<(Type<'t>, Option<Value<'t>>)> {
        let mut count = None;
        while let Some((element, length)) = ty.as_array().filter(|_| ty.is_variable_length()) {
            let local =
                |id: u32| self.frame.locals.get(id as usize).filter(|local| local.name.is_none());
            let factor = match length {
                Length::Fixed(fixed) => self.integer(fixed, self.known.size, span),
                Length::Variable(Some(id)) if let Some(&local) = local(id) => {
                    self.load(self.place(PlaceKind::Local(local), self.known.size, span))
                }
                _ => {
                    return self
                        .fail(span, format!("the size of {} is not known here", ty.quoted()));
                }
            };
            count = Some(count.map_or(factor, |count| {
                self.binary(BinaryOperator::Multiply, count, factor, span)
            }));
            ty = element;
        }
        Ok((ty, count))
    }

    pub(super) fn alignof_expression(
        &mut self,
        operand: TypeOrExpr,
        span: Span,
    ) -> Checked<Value<'t>> {
        let lengths = self.frame.pending_lengths.len();
        let (ty, operand) = self.queried(operand)?;
        self.frame.pending_lengths.truncate(lengths);
        if ty.array_base().as_record().is_some_and(|record| record.body().is_none()) {
            return self.fail(span, format!("incomplete type {} has no alignment", ty.quoted()));
        }
        self.require_sized(ty, SizedUse::Alignment, span)?;
        let align = match operand {
            Some(Operand::Place(place)) => match place.kind {
                PlaceKind::Local(local) => local.align(),
                PlaceKind::Global(global) => global.align(),
                PlaceKind::Field(_, field) => field.align,
                _ => ty.align(),
            },
            _ => ty.align(),
        };
        Ok(self.integer(align, self.known.size, span))
    }

    pub(super) fn offsetof_expression(
        &mut self,
        name: &ast::TypeName,
        path: &[Designator],
        span: Span,
    ) -> Checked<Value<'t>> {
        let (mut ty, size) = (self.type_name(name)?, self.known.size);
        let mut offset = self.integer(0, size, span);
        for designator in path {
            let step = match (*designator, ty.as_array()) {
                (Designator::Member(member), _) => {
                    let mut bytes = 0;
                    for (_, field) in self.member_path(ty, member)? {
                        if field.bit_field.is_some() {
                            return self.fail(member.span, "a bit-field has no offset");
                        }
                        (ty, bytes) = (field.ty, bytes + field.offset);
                    }
                    self.integer(bytes, size, span)
                }
                (Designator::Index(index), Some((element, _))) => {
                    let index = self.value(index).and_then(|index| self.index_value(index))?;
                    ty = element;
                    self.binary(
                        BinaryOperator::Multiply,
                        self.convert(index, size),
                        self.integer(ty.size(), size, span),
                        span,
                    )
                }
                _ => {
                    return self
                        .fail(span, format!("cannot subscript a member of type {}", ty.quoted()));
                }
            };
            offset = self.binary(BinaryOperator::Add, offset, step, span);
        }
        Ok(offset)
    }

    pub(super) fn types_compatible(
        &mut self,
        a: &ast::TypeName,
        b: &ast::TypeName,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (a, b) = (self.type_name(a), self.type_name(b));
        Ok(self.integer(self.are_compatible_unqualified(a?, b?), self.known.int, span))
    }
}
