//! AAPCS64.

use smallvec::SmallVec;

use super::{
    Bank, Passing, SavedRegister, Unit,
    composite::{Homogeneous, homogeneous, is_empty, member_align},
    is_composite,
};
use crate::types::{Type, TypeKind};

/// The bytes of the smallest float that a homogeneous aggregate may hold.
const LEAST_FLOAT: u64 = 2;

pub fn argument(ty: Type) -> Passing {
    match ty.kind() {
        TypeKind::Mfp8 => Unit::of(ty).alone(),
        TypeKind::Vector(vector) => match ty.size() {
            ..=4 => Unit::Int { bytes: 4 }.alone(),
            17.. => Passing::Reference,
            bytes if !vector.lanes.is_power_of_two() || vector.element.size() == 16 => {
                Unit::words(bytes).alone()
            }
            _ => Passing::Direct,
        },
        _ if is_composite(ty) => {
            let align = member_align(ty).clamp(8, 16);
            composite(ty, align, Some(align))
        }
        _ => Passing::Direct,
    }
}

pub fn result(ty: Type) -> Passing {
    if ty.as_vector().is_some() && ty.size() <= 16 { Passing::Direct } else { argument(ty) }
}

/// `align` places it among the general registers, and `homogeneous_align` on the stack.
pub fn composite(ty: Type, align: u64, homogeneous_align: Option<u64>) -> Passing {
    if ty.size() == 0 || is_empty(ty) {
        return Passing::Ignored;
    }
    if let Some(Homogeneous { base, count }) = homogeneous(ty, LEAST_FLOAT) {
        return Unit::of(base).repeated(count, homogeneous_align);
    }
    let fields = ty.as_record().map_or(&[][..], |record| record.fields());
    let holds_pointers = !fields.is_empty() && fields.iter().all(|field| field.ty.is_pointer());
    let word = if holds_pointers { Unit::Pointer } else { Unit::Int { bytes: 8 } };
    match ty.size() {
        17.. => Passing::Reference,
        // This starts at an even register.
        _ if align == 16 => Unit::Int { bytes: 16 }.alone(),
        ..=8 => word.alone(),
        _ => word.repeated(2, None),
    }
}

/// The registers of a variadic argument that occupies `size` bytes.
pub fn registers(ty: Type, passing: &Passing, size: u64) -> SmallVec<[SavedRegister; 4]> {
    let (bank, step) = match homogeneous(ty, LEAST_FLOAT) {
        Some(Homogeneous { base, .. }) if *passing != Passing::Reference => {
            (Bank::Vector, base.size())
        }
        _ if ty.kind() == TypeKind::Mfp8 => (Bank::Vector, 1),
        _ => (Bank::General, 8),
    };
    let register = |offset| SavedRegister { bank, offset, bytes: step.min(size - offset) };
    (0..size).step_by(step as usize).map(register).collect()
}
