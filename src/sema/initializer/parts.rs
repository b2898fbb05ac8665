//! Collects an initializer's values, where a later one replaces an earlier one in its place.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use bumpalo::Bump;

use super::object::Object;
use crate::{
    sema::{Checked, Reported, Sema, constant},
    source::Span,
    support::{HashMap, limits::recurse},
    tree::{Builtin, Constant, ExprKind, Part, Place, PlaceKind},
    types::{BitField, Type, TypeKind},
};

pub struct Parts<'t> {
    /// Whether every value must be a constant.
    pub is_static: bool,
    /// By first bit and then outermost first.
    placed: BTreeMap<(u128, Reverse<u128>), Part<'t>>,
    /// The bit after the last one that any part has covered.
    end: u128,
    /// The member last initialized in each union.
    members: HashMap<(u64, Type<'t>), u64>,
    /// The elements seen of an array of unknown length, and the offset after them.
    pub open_length: u64,
    pub open_end: u64,
}

impl<'t> Parts<'t> {
    pub fn new(is_static: bool) -> Self {
        Self {
            is_static,
            placed: BTreeMap::new(),
            end: 0,
            members: HashMap::default(),
            open_length: 0,
            open_end: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    /// Notes that an array of unknown length has at least so many elements.
    pub fn reach(&mut self, array: Object<'t>, length: u64, stride: u64) {
        self.open_length = self.open_length.max(length);
        self.open_end = self.open_end.max(array.offset + length * stride);
    }

    /// Notes a union's member, and says whether another was initialized before.
    pub fn switches_member(&mut self, union: Object<'t>, member: u64) -> bool {
        self.members
            .insert((union.offset, union.ty), member)
            .is_some_and(|earlier| earlier != member)
    }

    /// Where the first value that starts in `object` was written.
    pub fn first_within(&self, object: Object<'t>) -> Option<Span> {
        let Range { start, end } = bits(object.offset, object.bit_field, object.ty);
        if start >= self.end || object.is_matrix_row {
            return None;
        }
        let mut inside = self.placed.range((start, Reverse(u128::MAX))..(end, Reverse(u128::MAX)));
        inside.next().map(|(_, part)| part.value.span)
    }

    pub fn finish(self, arena: &'t Bump) -> &'t [Part<'t>] {
        arena.alloc_slice_fill_iter(self.placed.into_values())
    }

    fn insert(&mut self, part: Part<'t>) {
        let Range { start, end } = bits(part.offset, part.bit_field, part.value.ty);
        self.end = self.end.max(end);
        self.placed.insert((start, Reverse(end)), part);
    }
}

fn bits(offset: u64, bit_field: Option<BitField>, ty: Type) -> Range<u128> {
    let (shift, width) =
        bit_field.map_or((0, 8 * u128::from(ty.size())), |field| (field.shift, field.width.into()));
    let start = 8 * u128::from(offset) + u128::from(shift);
    start..start + width
}

impl<'t> Sema<'_, 't> {
    /// Forgets the earlier values of an object.
    pub(super) fn clear(&self, object: Object<'t>, parts: &mut Parts<'t>) {
        if !object.is_matrix_row {
            return self.clear_bits(bits(object.offset, object.bit_field, object.ty), parts);
        }
        for column in 0..self.element_count(object).unwrap_or(0) {
            self.clear(object.element(column, self.options.dialect.matrix_layout), parts);
        }
    }

    fn clear_bits(&self, range: Range<u128>, parts: &mut Parts<'t>) {
        if range.start >= parts.end || range.is_empty() {
            return;
        }
        let (first, last) = ((range.start, Reverse(range.end)), (range.end, Reverse(u128::MAX)));
        // A string or a constant vector that holds the range keeps its other elements.
        if let Some((&key @ (_, Reverse(end)), &outer)) = parts.placed.range(..first).next_back()
            && let Some(elements) = (end > range.start).then(|| self.elements_of(outer)).flatten()
        {
            parts.placed.remove(&key);
            elements.into_iter().for_each(|element| parts.insert(element));
        }
        parts.placed.extract_if(first..last, |_, _| true).for_each(drop);
    }

    fn elements_of(&self, whole: Part<'t>) -> Option<Vec<Part<'t>>> {
        let (ty, span) = (whole.value.ty, whole.value.span);
        let element = ty.as_array().map_or(ty.element(), |(element, _)| element);
        let bytes = constant::to_bytes(*whole.value.as_constant().filter(|_| element != ty)?, ty)?;
        let offsets = (whole.offset..).step_by(element.size() as usize);
        let part = |(offset, bytes)| {
            let value =
                self.constant(constant::from_bytes(self.arena, bytes, element)?, element, span);
            Some(Part { offset, bit_field: None, value })
        };
        offsets.zip(bytes.chunks(element.size() as usize)).map(part).collect()
    }

    pub(super) fn put(&mut self, mut part: Part<'t>, parts: &mut Parts<'t>) -> Checked<()> {
        while let Some(outcome) = parts.is_static.then(|| self.static_outcome(part.value)).flatten()
        {
            part.value = outcome;
        }
        let (value, ty) = (part.value, part.value.ty);
        let range = bits(part.offset, part.bit_field, ty);
        self.clear_bits(range.clone(), parts);
        if parts.is_static && value.as_constant().is_none() {
            match (ty.kind(), value.kind) {
                (TypeKind::Record(_) | TypeKind::Matrix(_), ExprKind::Load(place)) => {
                    return self.copy_contents(place, part.offset, parts);
                }
                (TypeKind::Matrix(_), ExprKind::Splat(value)) => {
                    let mut offsets =
                        (part.offset..part.offset + ty.size()).step_by(value.ty.size() as usize);
                    return offsets.try_for_each(|offset| {
                        self.put(Part { offset, bit_field: None, value }, parts)
                    });
                }
                (TypeKind::Matrix(matrix), ExprKind::Builtin(Builtin::Identity, _)) => {
                    let whole = Object { offset: part.offset, ..Object::whole(ty) };
                    let one = self.number(1, matrix.element, value.span);
                    let layout = self.options.dialect.matrix_layout;
                    return (0..matrix.rows.min(matrix.columns).into()).try_for_each(|index| {
                        self.put(
                            whole.element(index, layout).element(index, layout).holding(one),
                            parts,
                        )
                    });
                }
                _ => {}
            }
            let constant = self.static_value(value).filter(|constant| {
                part.bit_field.is_none() || matches!(constant, Constant::Int(_) | Constant::Wide(_))
            });
            let constant = constant.ok_or_else(|| self.not_constant(value.span))?;
            part.value = self.constant(constant, ty, value.span);
        }
        if !range.is_empty() || value.as_constant().is_none() {
            parts.insert(part);
        }
        Ok(())
    }

    /// Initializes from a compound literal or a `const` object, by repeating its initializer.
    pub(super) fn copy_contents(
        &mut self,
        source: &'t Place<'t>,
        to: u64,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let (contents, from) =
            self.fixed_contents(source).ok_or_else(|| self.not_constant(source.span))?;
        let inside = from..from + source.ty.size();
        // A local is out of the table meanwhile, since its initializer may be the local itself.
        let id = self.root_of(source).and_then(|(root, _)| match root.kind {
            PlaceKind::Local(local) => Some(local.id),
            _ => None,
        });
        let taken = id.and_then(|id| self.frame.constants.remove_entry(&id));
        let mut copied = contents.parts.iter().filter(|part| inside.contains(&part.offset));
        let outcome = copied.try_for_each(|part| {
            recurse(|| self.put(Part { offset: part.offset - from + to, ..*part }, parts))
        });
        self.frame.constants.extend(taken);
        outcome
    }

    fn not_constant(&mut self, span: Span) -> Reported {
        self.error(span, "the initializer of a static object must be a constant");
        Reported
    }
}
