//! Apple's departures from AAPCS64. LLVM packs the stack, and puts variadic arguments there.

use super::{Passing, aarch64, is_composite, promoted};
use crate::types::Type;

pub fn argument(ty: Type) -> Passing {
    if is_composite(ty) {
        // An `aligned` attribute on the whole counts here, except in a homogeneous aggregate.
        return aarch64::composite(ty, ty.natural_align().max(8), None);
    }
    if ty.is_integer() { promoted(ty) } else { aarch64::argument(ty) }
}

pub fn result(ty: Type) -> Passing {
    if ty.as_vector().is_some() { aarch64::result(ty) } else { argument(ty) }
}
