//! Follows designators to an object, and repeats the value of a `[first ... last]` range.

use itertools::iproduct;

use super::{
    Given,
    object::{Cursor, Object},
    parts::Parts,
};
use crate::{
    sema::{Checked, Reported, Sema, Value},
    syntax::ast::{self, Designator},
    tree::{Constant, ExprKind, Part},
};

/// How many values the ranges of one designation may stand for.
const MOST_COPIES: u64 = 1 << 22;

/// The copies that a range adds before its last element.
#[derive(Clone, Copy)]
pub struct Repeat {
    more: u64,
    stride: u64,
}

impl Repeat {
    /// How many bytes each element lies before the last, in the order of their addresses.
    fn distances(self) -> impl Iterator<Item = u64> + Clone {
        (0..=self.more).rev().map(move |back| back * self.stride)
    }
}

impl<'t> Sema<'_, 't> {
    /// Moves the cursors to the designated object, or to the last one of a range.
    pub(super) fn designate(
        &mut self,
        cursors: &mut Vec<Cursor<'t>>,
        designators: &[Designator],
        parts: &mut Parts<'t>,
    ) -> Checked<Vec<Repeat>> {
        let mut repeats = Vec::new();
        for (position, designator) in designators.iter().enumerate() {
            if position == 0 {
                cursors.truncate(1);
            } else {
                self.descend(cursors, parts)?;
            }
            match *designator {
                Designator::Member(name) => self.designate_member(cursors, name, parts)?,
                Designator::Index(index) => {
                    let cursor = cursors.last_mut().ok_or(Reported)?;
                    cursor.index = self.designated_index(cursor.object, index)?;
                }
                Designator::Range(first, last) => {
                    let cursor = cursors.last_mut().ok_or(Reported)?;
                    repeats.extend(self.designate_range(cursor, first, last)?);
                }
            }
        }
        Ok(repeats)
    }

    /// Enters each anonymous struct or union on the way to the member.
    fn designate_member(
        &mut self,
        cursors: &mut Vec<Cursor<'t>>,
        name: ast::Name,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let record = cursors.last().ok_or(Reported)?.object.ty;
        for (step, (index, _)) in self.member_path(record, name)?.into_iter().enumerate() {
            if step > 0 {
                self.descend(cursors, parts)?;
            }
            cursors.last_mut().ok_or(Reported)?.index = index as u64;
        }
        Ok(())
    }

    /// A range of one element repeats nothing.
    fn designate_range(
        &mut self,
        cursor: &mut Cursor<'t>,
        first: &ast::Expr,
        last: &ast::Expr,
    ) -> Checked<Option<Repeat>> {
        let low = self.designated_index(cursor.object, first)?;
        let high = self.designated_index(cursor.object, last)?;
        if high < low {
            return self.fail(first.span, format!("the range {low} to {high} is empty"));
        }
        cursor.index = high;
        let stride = cursor.object.stride(self.options.dialect.matrix_layout);
        Ok((high > low).then_some(Repeat { more: high - low, stride }))
    }

    fn descend(&mut self, cursors: &mut Vec<Cursor<'t>>, parts: &mut Parts<'t>) -> Checked<()> {
        let inner =
            cursors.last_mut().and_then(|cursor| self.visit(cursor, parts)).ok_or(Reported)?;
        cursors.push(Cursor::new(inner));
        Ok(())
    }

    fn designated_index(&mut self, object: Object<'t>, index: &ast::Expr) -> Checked<u64> {
        let value = self.integer_constant(index, "a designator")?;
        let Some(length) = self.element_count(object) else {
            return self
                .fail(index.span, format!("{} has no elements to designate", object.ty.quoted()));
        };
        match u64::try_from(value) {
            Ok(value) if value < length => Ok(value),
            _ => self.fail(index.span, format!("index {value} is outside {}", object.ty.quoted())),
        }
    }

    /// `object` is the last of the range. The value is checked once, and its parts are copied.
    pub(super) fn initialize_range(
        &mut self,
        object: Object<'t>,
        given: Given<'_, 't>,
        repeats: &[Repeat],
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let mut model = Parts::new(parts.is_static);
        self.initialize(object, given, &mut model)?;
        let model = model.finish(self.arena);
        if model.iter().any(|part| part.value.has_side_effects()) {
            return self.fail(
                given.span(),
                "a range designator's value with side effects is not supported",
            );
        }
        if parts.is_empty() && model.iter().all(|part| is_zero(part.value)) {
            return Ok(());
        }
        let lengths = repeats.iter().map(|repeat| repeat.more + 1);
        let copies = lengths.fold(model.len().max(1) as u64, u64::saturating_mul);
        if copies > MOST_COPIES {
            return self.fail(
                given.span(),
                format!("a range designator exceeds the limit of {MOST_COPIES} values"),
            );
        }
        let distances = repeats.iter().fold(vec![0], |outer, repeat| {
            iproduct!(outer, repeat.distances()).map(|(outer, inner)| outer + inner).collect()
        });
        for back in distances {
            self.clear(Object { offset: object.offset - back, ..object }, parts);
            for part in model {
                self.put(Part { offset: part.offset - back, ..*part }, parts)?;
            }
        }
        Ok(())
    }
}

fn is_zero(value: Value) -> bool {
    matches!(value.kind, ExprKind::Constant(Constant::Int(0) | Constant::Float(0)))
}
