//! Addresses that the linker can compute, and what is known of those that it cannot.

use std::ptr;

use crate::{
    sema::{Sema, Value},
    tree::{
        AddressBase, Comparison, Constant, Definition, ExprKind, Global, GlobalFlags, Place,
        PlaceKind,
    },
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn static_address(&self, place: &'t Place<'t>) -> Option<Constant<'t>> {
        let (root, offset) = self.root_of(place)?;
        let base = match root.kind {
            PlaceKind::Global(global) if !global.has(GlobalFlags::THREAD_LOCAL) => {
                Constant::Address(AddressBase::Global(global), 0)
            }
            PlaceKind::Deref(pointer) => self.static_value(pointer)?,
            _ => return None,
        };
        displace(base, offset, 1)
    }

    /// The address of a place under a constant pointer, as in the classic `offsetof` macro.
    pub(in crate::sema) fn absolute_address(&self, place: &'t Place<'t>) -> Option<Constant<'t>> {
        let (root, offset) = root_of(place, |index| index.as_integer())?;
        let PlaceKind::Deref(pointer) = root.kind else { return None };
        let address = Constant::Int(pointer.as_integer()?.wrapping_add(offset));
        super::convert(self.arena, address, self.known.size, pointer.ty, self.constant_direction())
    }

    /// The variable or dereference that a place is part of, and its constant offset in it.
    pub(in crate::sema) fn root_of(&self, place: &'t Place<'t>) -> Option<(&'t Place<'t>, i128)> {
        root_of(place, |index| self.static_integer(index))
    }

    pub(in crate::sema) fn is_never_null(&self, pointer: Value<'t>) -> bool {
        matches!(self.static_value(pointer), Some(Constant::Address(base, _)) if !is_weak(base))
    }

    /// The id of the local that a pointer points into, and the offset in it.
    fn local_address(&self, mut pointer: Value<'t>) -> Option<(u32, i128)> {
        let mut offset: i128 = 0;
        loop {
            let (inner, bytes) = match pointer.kind {
                ExprKind::Convert(inner) if inner.ty.is_pointer() => (inner, 0),
                ExprKind::Offset { pointer, index, step } => {
                    (pointer, self.static_integer(index)?.checked_mul(step.size().into())?)
                }
                ExprKind::Address(place) => match self.root_of(place)? {
                    (&Place { kind: PlaceKind::Deref(inner), .. }, bytes) => (inner, bytes),
                    (&Place { kind: PlaceKind::Local(local), .. }, bytes) => {
                        return Some((local.id, offset.checked_add(bytes)?));
                    }
                    _ => return None,
                },
                _ => return None,
            };
            (pointer, offset) = (inner, offset.checked_add(bytes)?);
        }
    }

    /// The offsets of two pointers into one local.
    fn local_offsets(&self, a: Value<'t>, b: Value<'t>) -> Option<[Constant<'t>; 2]> {
        let ((first, a), (second, b)) = (self.local_address(a)?, self.local_address(b)?);
        (first == second).then_some([a, b].map(Constant::Int))
    }

    pub(super) fn static_distance(
        &self,
        end: Value<'t>,
        start: Value<'t>,
        step: u64,
    ) -> Option<Constant<'t>> {
        let [end, start] = match self.static_value(end) {
            Some(end) => [end, self.static_value(start)?],
            None => self.local_offsets(end, start)?,
        };
        distance(end, start, step)
    }

    /// Compares two constants, of which at least one is an address.
    pub(super) fn compare_addresses(
        &self,
        how: Comparison,
        a: Constant<'t>,
        b: Constant<'t>,
    ) -> Option<bool> {
        use Constant::{Address, Int};
        let are_apart = match (a, b) {
            _ if let Some(bytes) = distance(a, b, 1) => {
                return super::compare(how, bytes, Int(0), self.known.ptrdiff);
            }
            (Address(base, _), Int(0)) | (Int(0), Address(base, _)) => !is_weak(base),
            (Address(AddressBase::Global(x), i), Address(AddressBase::Global(y), j)) => {
                // One string literal may be the end of another.
                let may_overlap =
                    [x, y].iter().all(|it| it.has(GlobalFlags::MERGEABLE)) && (i, j) != (0, 0);
                is_inside(x, i) && is_inside(y, j) && !share_symbol(x, y) && !may_overlap
            }
            _ => false,
        };
        answer_for_different(how).filter(|_| are_apart)
    }

    pub(super) fn compare_local_addresses(
        &self,
        how: Comparison,
        a: Value<'t>,
        b: Value<'t>,
    ) -> Option<bool> {
        if let Some([a, b]) = self.local_offsets(a, b) {
            return super::compare(how, a, b, self.known.ptrdiff);
        }
        let is_against_null = |local, null: Value| {
            null.as_integer() == Some(0) && self.local_address(local).is_some()
        };
        answer_for_different(how).filter(|_| is_against_null(a, b) || is_against_null(b, a))
    }
}

fn root_of<'t>(
    mut place: &'t Place<'t>,
    index_of: impl Fn(Value<'t>) -> Option<i128>,
) -> Option<(&'t Place<'t>, i128)> {
    let mut offset: i128 = 0;
    loop {
        let (base, step) = match place.kind {
            PlaceKind::Field(base, field) => (base, field.offset.into()),
            PlaceKind::Element(base, index) => {
                (base, index_of(index)?.checked_mul(place.ty.size().into())?)
            }
            PlaceKind::MatrixElement { .. }
            | PlaceKind::MatrixBlock { .. }
            | PlaceKind::Swizzle(..) => return None,
            _ => return Some((place, offset)),
        };
        (place, offset) = (base, offset.checked_add(step)?);
    }
}

fn is_weak(base: AddressBase) -> bool {
    matches!(base, AddressBase::Global(global) if global.has(GlobalFlags::WEAK))
}

/// Whether an address is one that no other object can have.
fn is_inside(global: &Global, offset: i64) -> bool {
    let size = if global.is_function() { 1 } else { global.ty.get().size() };
    let is_alias = matches!(global.definition.get(), Some(Definition::Alias(_)));
    u64::try_from(offset).is_ok_and(|offset| offset < size)
        && !global.has(GlobalFlags::WEAK)
        && !is_alias
}

/// Whether an `asm` label has made the two one.
fn share_symbol(a: &Global, b: &Global) -> bool {
    a.symbol() == b.symbol() && a.properties.get().symbol.or(b.properties.get().symbol).is_some()
}

/// What a comparison gives for pointers to different objects, which have no order.
fn answer_for_different(how: Comparison) -> Option<bool> {
    matches!(how, Comparison::Equal | Comparison::NotEqual).then_some(how == Comparison::NotEqual)
}

pub fn displace(address: Constant, count: i128, step: u64) -> Option<Constant> {
    let bytes = count.wrapping_mul(step.into());
    match address {
        Constant::Address(base, offset) => {
            Some(Constant::Address(base, offset.wrapping_add(bytes as i64)))
        }
        Constant::Int(address) => Some(Constant::Int(address.wrapping_add(bytes))),
        _ => None,
    }
}

pub fn distance<'t>(end: Constant<'t>, start: Constant<'t>, step: u64) -> Option<Constant<'t>> {
    use AddressBase::{Global, Label};
    let bytes = match (end, start) {
        (Constant::Int(end), Constant::Int(start)) => end.wrapping_sub(start) as i64,
        (Constant::Address(Global(a), end), Constant::Address(Global(b), start))
            if ptr::eq(a, b) =>
        {
            end.wrapping_sub(start)
        }
        (Constant::Address(Label(a), 0), Constant::Address(Label(b), 0)) if step == 1 => {
            return Some(Constant::LabelDistance(a, b));
        }
        _ => return None,
    };
    Some(Constant::Int(i128::from(bytes) / i128::from(step)))
}
