//! `__builtin_object_size`: how many bytes are left where a pointer points.
//!
//! Only the source shows which member a pointer was taken from, so that is settled here. The size
//! of a whole object is left to the optimizer unless it is plain to see.

use super::Call;
use crate::{
    dialect::Dialect,
    sema::{Checked, Sema, Value},
    source::Span,
    support::limits::recurse,
    syntax::ast,
    tree::{
        BinaryOperator, Builtin, Callee, Comparison, Definition, ExprKind, Part, Place, PlaceKind,
        SizeKind,
    },
    types::{Field, Length, Type},
};

/// An offset into an object, and that object's size.
#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    offset: i128,
}

#[derive(Clone, Copy, Default)]
struct Bounds {
    whole: Option<Extent>,
    /// The closest member or array around the position.
    member: Option<Extent>,
    /// It ends an object that was reached through a pointer, which may have been allocated larger.
    is_open_ended: bool,
}

impl Extent {
    fn new(size: u64) -> Option<Self> {
        Some(Self { size, offset: 0 })
    }

    fn advance(self, count: Option<i128>, step: u64) -> Option<Self> {
        Some(Self { offset: self.offset.checked_add(count?.checked_mul(step.into())?)?, ..self })
    }

    fn remaining(self) -> Option<u64> {
        self.size.checked_sub(self.offset.try_into().ok()?)
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn object_size(&mut self, call: Call, is_dynamic: bool) -> Checked<Value<'t>> {
        let [address, kind] = self.written(call)?;
        let address = self.unevaluated(|sema| sema.typed_argument(address, sema.any_pointer()))?;
        let kind = self.size_kind(kind, is_dynamic)?;
        Ok(self.object_size_of(address, kind, call.span))
    }

    pub(in crate::sema) fn size_kind(
        &mut self,
        number: &ast::Expr,
        is_dynamic: bool,
    ) -> Checked<SizeKind> {
        let bits = self.constant_up_to(number, 3, "the kind of size")?;
        Ok(SizeKind { is_of_member: bits & 1 != 0, is_minimum: bits & 2 != 0, is_dynamic })
    }

    pub(in crate::sema) fn object_size_of(
        &mut self,
        pointer: Value<'t>,
        kind: SizeKind,
        span: Span,
    ) -> Value<'t> {
        let (size, bare) = (self.known.size, without_casts(pointer));
        if self.frame.reads_condition {
            return self.builtin(Builtin::ObjectSize(kind), &[pointer], size, span);
        }
        if let ExprKind::Load(&Place { kind: PlaceKind::Local(local), .. }) = bare.kind
            && let Some((passed, hidden)) = self.passed_size(local)
            && local.ty.get().is_const()
            && passed.answers(kind)
        {
            return self.load(self.place(PlaceKind::Local(hidden), size, span));
        }
        if let Some(bytes) = self.evident_size(bare, kind) {
            return self.integer(bytes, size, span);
        }
        if pointer.has_side_effects() {
            return self.integer(kind.unknown(), size, span);
        }
        if let Some(bytes) = kind.is_dynamic.then(|| self.counted_size(bare, span)).flatten() {
            return bytes;
        }
        // LLVM knows only the whole object, which is no lower bound for a member's size.
        if kind.is_of_member && kind.is_minimum {
            return self.integer(kind.unknown(), size, span);
        }
        self.builtin(Builtin::ObjectSize(kind), &[pointer], size, span)
    }

    fn evident_size(&mut self, pointer: Value<'t>, kind: SizeKind) -> Option<u64> {
        let Bounds { whole, member, is_open_ended } = self.bounds_of_pointer(pointer);
        let whole = whole.map(|whole| whole.remaining().unwrap_or(0));
        let is_bound = kind.is_of_member && (kind.is_minimum || !is_open_ended);
        let member = member.filter(|_| is_bound).and_then(Extent::remaining);
        whole.into_iter().chain(member).min()
    }

    fn bounds_of_pointer(&mut self, pointer: Value<'t>) -> Bounds {
        let unknown = Bounds { is_open_ended: true, ..Bounds::default() };
        recurse(|| match pointer.kind {
            ExprKind::Address(place) => {
                let bounds = self.bounds_of_place(place);
                let is_decayed = pointer.ty.pointee() != Some(place.ty);
                match place.kind {
                    PlaceKind::Element(..) | PlaceKind::Deref(_) if !is_decayed => bounds,
                    _ => enter(bounds, place.ty, &self.options.dialect),
                }
            }
            // What is reached by a cast and then moved may lie outside the member.
            ExprKind::Convert(inner) if inner.ty.is_pointer() => {
                let keeps_type = inner.ty.pointee().map(Type::unqualified)
                    == pointer.ty.pointee().map(Type::unqualified);
                let bounds = self.bounds_of_pointer(inner);
                if keeps_type { bounds } else { Bounds { whole: bounds.whole, ..unknown } }
            }
            ExprKind::Offset { pointer, index, step } => {
                let (bounds, index) = (self.bounds_of_pointer(pointer), self.static_integer(index));
                advance(bounds, index, step.size())
            }
            ExprKind::Load(&Place { kind: PlaceKind::Local(local), ty, .. })
                if !ty.is_volatile() =>
            {
                // Taken out meanwhile, since a variable can be initialized with itself.
                let Some(initializer) = self.frame.constants.remove(&local.id) else {
                    return unknown;
                };
                let bounds = match initializer.parts {
                    [Part { value, .. }] => self.bounds_of_pointer(without_casts(value)),
                    _ => unknown,
                };
                self.frame.constants.insert(local.id, initializer);
                Bounds { whole: bounds.whole, ..unknown }
            }
            ExprKind::Call(call) if let Callee::Direct(function) = call.callee => {
                let allocation = self.globals.facts(function).contract.allocation;
                let factor = |at: u32| {
                    u64::try_from(self.static_integer(call.arguments.get(at as usize)?)?).ok()
                };
                let bytes = allocation.and_then(|(size, count)| {
                    factor(size)?.checked_mul(count.map_or(Some(1), factor)?)
                });
                Bounds { whole: bytes.and_then(Extent::new), ..unknown }
            }
            _ => unknown,
        })
    }

    fn bounds_of_place(&mut self, place: &'t Place<'t>) -> Bounds {
        let object = |size: u64| {
            let whole = Extent::new(size).filter(|_| size > 0);
            Bounds { whole, member: None, is_open_ended: whole.is_none() }
        };
        recurse(|| match place.kind {
            PlaceKind::Global(global) => match global.definition.get() {
                Some(Definition::Object(contents)) => object(contents.size.max(place.ty.size())),
                None if last_part(place.ty).as_array().is_some()
                    && last_part(place.ty).size() == 0 =>
                {
                    object(0)
                }
                _ => object(place.ty.size()),
            },
            PlaceKind::Local(_) | PlaceKind::Temporary(..) => object(place.ty.size()),
            PlaceKind::Deref(pointer) => self.bounds_of_pointer(pointer),
            PlaceKind::Field(base, field) => {
                let bounds = advance(self.bounds_of_place(base), Some(field.offset.into()), 1);
                Bounds { is_open_ended: bounds.is_open_ended && is_last(base.ty, field), ..bounds }
            }
            PlaceKind::Element(base, index) => {
                let bounds = enter(self.bounds_of_place(base), base.ty, &self.options.dialect);
                advance(bounds, self.static_integer(index), place.ty.size())
            }
            PlaceKind::MatrixElement { .. }
            | PlaceKind::MatrixBlock { .. }
            | PlaceKind::Swizzle(..) => object(0),
        })
    }

    /// The bytes that are left in a member with `counted_by`.
    fn counted_size(&mut self, pointer: Value<'t>, span: Span) -> Option<Value<'t>> {
        let (start, index) = match pointer.kind {
            ExprKind::Offset { pointer, index, .. } => (pointer, Some(index)),
            _ => (pointer, None),
        };
        let (member, index) = match start.kind {
            ExprKind::Address(&Place { kind: PlaceKind::Element(array, at), .. })
                if index.is_none() =>
            {
                (array, Some(at))
            }
            ExprKind::Address(place) if place.ty.as_array().is_some() => (place, index),
            ExprKind::Load(place) => (place, index),
            _ => return None,
        };
        let PlaceKind::Field(record, field) = member.kind else { return None };
        let counter = *self.remembered.counters.get(&field.span)?;
        let element = field.ty.pointee().or(field.ty.as_array().map(|(element, _)| element))?;
        let mut counter_place = record;
        for (_, field) in self.member_path(record.ty, counter).ok()? {
            counter_place = self.place(PlaceKind::Field(counter_place, field), field.ty, span);
        }
        let (signed, size) = (self.known.ptrdiff, self.known.size);
        let zero = self.integer(0, signed, span);
        let (count, index) =
            (self.convert(self.load(counter_place), signed), index.unwrap_or(zero));
        let [total, skipped] = [count, index].map(|it| self.convert(it, size));
        let left = self.binary(BinaryOperator::Subtract, total, skipped, span);
        let step = self.integer(element.size().max(1), size, span);
        let (bytes, none) =
            (self.binary(BinaryOperator::Multiply, left, step, span), self.number(0, size, span));
        let within =
            self.select(self.compare(Comparison::Less, index, count, span), bytes, none, span);
        Some(self.select(self.compare(Comparison::Less, index, zero, span), none, within, span))
    }
}

fn without_casts(mut pointer: Value) -> Value {
    while let ExprKind::Convert(inner) = pointer.kind
        && inner.ty.is_pointer()
    {
        pointer = inner;
    }
    pointer
}

/// Makes the object of type `ty` at the position the closest member.
fn enter(bounds: Bounds, ty: Type, dialect: &Dialect) -> Bounds {
    let is_empty =
        matches!(ty.as_array(), Some((_, Length::Fixed(0)))) && !dialect.may_be_flexible(0);
    let member = Extent::new(ty.size()).filter(|_| ty.size() > 0 || is_empty);
    let is_open_ended = bounds.is_open_ended
        && last_part(ty).as_array().is_some_and(|(_, length)| match length {
            Length::Fixed(length) => dialect.may_be_flexible(length),
            _ => true,
        });
    Bounds { member, is_open_ended, ..bounds }
}

fn advance(bounds: Bounds, count: Option<i128>, step: u64) -> Bounds {
    let [whole, member] = [bounds.whole, bounds.member].map(|it| it?.advance(count, step));
    Bounds { whole, member, ..bounds }
}

fn is_last(record: Type, field: &Field) -> bool {
    let is_final = |last: &Field| last.offset == field.offset && last.name == field.name;
    record.as_record().is_some_and(|it| it.is_union || it.fields().last().is_some_and(is_final))
}

/// The innermost last member of a struct, or any other type itself.
fn last_part(mut ty: Type) -> Type {
    while let Some(last) = ty.as_record().and_then(|record| record.fields().last()) {
        ty = last.ty;
    }
    ty
}
