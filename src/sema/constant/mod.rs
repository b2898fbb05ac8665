//! Computes at compile time. Each function gives nothing where the result is not a constant.

mod address;
mod arithmetic;
mod builtin;
mod complex;
mod contents;
mod environment;
mod evaluate;
pub mod float;
mod string;
pub mod wide;

pub use arithmetic::{binary, compare, unary};
pub use builtin::builtin;
use bumpalo::Bump;

use crate::{
    dialect::Direction,
    tree::{Comparison, Constant},
    types::{Type, TypeKind},
};

/// The zero of a real or pointer type.
fn zero<'t>(ty: Type) -> Constant<'t> {
    if ty.is_float() { Constant::Float(0) } else { Constant::Int(0) }
}

/// Builds a vector or a complex number if all its parts are constants.
fn elements<'t>(
    arena: &'t Bump,
    parts: impl IntoIterator<Item = Option<Constant<'t>>>,
) -> Option<Constant<'t>> {
    let parts: Vec<_> = parts.into_iter().collect::<Option<_>>()?;
    Some(Constant::Elements(arena.alloc_slice_copy(&parts)))
}

pub fn convert<'t>(
    arena: &'t Bump,
    value: Constant<'t>,
    from: Type<'t>,
    to: Type<'t>,
    direction: Direction,
) -> Option<Constant<'t>> {
    if to.is_bool() {
        let is_nonzero = compare(Comparison::NotEqual, value, zero(from.element()), from)?;
        return Some(Constant::Int(is_nonzero.into()));
    }
    let part = |part: Constant<'t>| convert(arena, part, from.element(), to.element(), direction);
    match (value, to.kind()) {
        (Constant::Elements(parts), TypeKind::Vector(_) | TypeKind::Complex(_)) => {
            elements(arena, parts.iter().copied().map(part))
        }
        (Constant::Elements(&[real, _]), _) => part(real),
        (_, TypeKind::Complex(_)) => elements(arena, [part(value), Some(zero(to.element()))]),
        _ if wide::is_wide(from) || wide::is_wide(to) => {
            wide::convert(arena, value, from, to, direction)
        }
        (Constant::Int(value), TypeKind::Pointer(_)) => {
            Some(Constant::Int(value & ((1 << (8 * to.size())) - 1)))
        }
        (Constant::Int(value), TypeKind::Float(to)) => {
            Some(Constant::Float(float::from_int(value, from.is_signed(), to.format, direction)))
        }
        (Constant::Int(value), _) => Some(Constant::Int(to.as_int()?.wrap(value))),
        (Constant::Float(bits), TypeKind::Float(to)) => Some(Constant::Float(float::convert(
            bits,
            from.as_float()?.format,
            to.format,
            direction,
        ))),
        (Constant::Float(bits), _) => {
            Some(Constant::Int(float::to_int(bits, from.as_float()?.format, to.as_int()?)))
        }
        _ => None,
    }
}

/// The little-endian bytes of a constant that holds no address.
pub fn to_bytes(value: Constant, ty: Type) -> Option<Vec<u8>> {
    let mut bytes = match value {
        Constant::Int(_) | Constant::Wide(_) => value.integer_bytes(ty.size())?,
        Constant::Float(bits) => bits.to_le_bytes().to_vec(),
        Constant::Bytes(bytes) => bytes.to_vec(),
        Constant::Elements(parts) => {
            let parts = parts.iter().map(|&part| to_bytes(part, ty.element()));
            parts.collect::<Option<Vec<_>>>()?.concat()
        }
        Constant::Address(..) | Constant::LabelDistance(..) => return None,
    };
    bytes.resize(ty.size() as usize, 0);
    Some(bytes)
}

/// The constant of a scalar or vector type that starts with these bytes.
pub fn from_bytes<'t>(arena: &'t Bump, bytes: &[u8], ty: Type<'t>) -> Option<Constant<'t>> {
    let bytes = bytes.get(..ty.size() as usize)?;
    let bits = || bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
    let parts = |count: u32| {
        let chunks = bytes.chunks(ty.element().size() as usize).take(count as usize);
        elements(arena, chunks.map(|chunk| from_bytes(arena, chunk, ty.element())))
    };
    match ty.kind() {
        TypeKind::Int(int) if int.is_wide() => Some(wide::from_bytes(arena, bytes, int)),
        TypeKind::Float(_) => Some(Constant::Float(bits())),
        TypeKind::Pointer(_) | TypeKind::Mfp8 => Some(Constant::Int(bits().cast_signed())),
        TypeKind::Vector(vector) => parts(vector.lanes),
        TypeKind::Complex(_) => parts(2),
        _ => Some(Constant::Int(ty.as_int()?.wrap(bits().cast_signed()))),
    }
}
