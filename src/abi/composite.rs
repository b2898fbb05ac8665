//! What the two Arm conventions ask about a struct, a union or a complex number.

use std::iter;

use crate::{
    support::limits::recurse,
    types::{Length, Record, Type, TypeKind},
};

/// One to four floats or short vectors of one size, which travel in vector registers.
#[derive(Clone, Copy)]
pub struct Homogeneous<'t> {
    pub base: Type<'t>,
    pub count: u64,
}

/// `least_float` is the size of the smallest floating type that counts.
pub fn homogeneous(ty: Type, least_float: u64) -> Option<Homogeneous> {
    const MOST_MEMBERS: u64 = 4;
    const REGISTER_BYTES: u64 = 16;
    let found = match ty.kind() {
        _ if ty.is_native_fixed_length() => return None,
        _ if ty.is_atomic() || ty.size() > MOST_MEMBERS * REGISTER_BYTES => return None,
        TypeKind::Float(_) if ty.size() >= least_float => Homogeneous { base: ty, count: 1 },
        TypeKind::Vector(_) if matches!(ty.size(), 8 | 16) => Homogeneous { base: ty, count: 1 },
        TypeKind::Complex(part) => Homogeneous { count: 2, ..homogeneous(part, least_float)? },
        TypeKind::Array(element, Length::Fixed(length @ 1..)) => {
            let each = recurse(|| homogeneous(element, least_float))?;
            Homogeneous { count: each.count * length, ..each }
        }
        TypeKind::Record(record) => {
            members(record, least_float).filter(|all| all.base.size() * all.count == ty.size())?
        }
        _ => return None,
    };
    (found.count <= MOST_MEMBERS).then_some(found)
}

/// The members of a record together, if all that hold a value are alike.
fn members<'t>(record: &Record<'t>, least_float: u64) -> Option<Homogeneous<'t>> {
    let mut all = None;
    for field in record.fields() {
        let is_zero_width = field.bit_field.is_some_and(|bits| bits.width == 0);
        if is_zero_width || (!is_zero_length(field.ty) && is_empty(field.ty.array_base())) {
            continue;
        }
        let next = recurse(|| homogeneous(field.ty, least_float))?;
        let Homogeneous { base, count } = all.unwrap_or(Homogeneous { count: 0, ..next });
        if base.size() != next.base.size() || base.is_float() != next.base.is_float() {
            return None;
        }
        let count = if record.is_union { count.max(next.count) } else { count + next.count };
        all = Some(Homogeneous { base, count });
    }
    all
}

/// Whether this is a record that holds no value, whatever its size.
pub fn is_empty(ty: Type) -> bool {
    ty.as_record().is_some_and(|record| {
        record.fields().iter().all(|field| {
            let is_flexible = matches!(field.ty.as_array(), Some((_, Length::Unknown)));
            field.is_padding()
                || is_zero_length(field.ty)
                || (!is_flexible && recurse(|| is_empty(field.ty.array_base())))
        })
    })
}

fn is_zero_length(ty: Type) -> bool {
    iter::successors(ty.as_array(), |(element, _)| element.as_array())
        .any(|(_, length)| length == Length::Fixed(0))
}

/// The alignment without an `aligned` attribute on the type as a whole.
pub fn member_align(ty: Type) -> u64 {
    let body = ty.as_record().and_then(|record| record.body());
    body.map_or(ty.natural_align(), |body| body.member_align)
}
