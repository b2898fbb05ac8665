//! AAPCS: the hard-float variant, and the base variant that soft floats and variadic functions follow.

use super::{
    Passing, Unit,
    composite::{Homogeneous, homogeneous, is_empty, member_align},
    promoted, travels_as_struct,
};
use crate::{
    target::{self, Feature, FloatFormat, Target},
    types::{Type, VectorType},
};

/// The bytes of the smallest float that a homogeneous aggregate may hold.
const LEAST_FLOAT: u64 = 4;

/// A larger composite is copied as one block. It lands where its words would.
const MOST_WORDWISE_BYTES: u64 = 64;

pub struct Convention {
    uses_vfp: bool,
    has_half_vectors: bool,
    has_neon: bool,
    passes_odd_vectors: bool,
}

impl Convention {
    pub fn new(target: Target, is_variadic: bool) -> Self {
        let uses_vfp = !is_variadic && target.abi().convention == target::Convention::AapcsVfp;
        Self {
            has_neon: target.has(Feature::Neon),
            passes_odd_vectors: target.abi().passes_odd_vectors,
            uses_vfp,
            has_half_vectors: target.has(Feature::Fullfp16),
        }
    }

    pub fn argument(&self, ty: Type, is_named: bool) -> Passing {
        if let Some(vector) = ty.as_vector() {
            let is_usual = match self.passes_odd_vectors {
                true => vector.lanes.is_power_of_two() || vector.lanes == 3,
                false => vector.lanes.is_power_of_two() && ty.size() > 4,
            };
            return match ty.size() {
                _ if !is_usual || !self.has_lanes(vector) => as_integers(ty),
                // LLVM would give narrow lanes more room than `va_arg` expects.
                bytes @ 8.. if !is_named && !self.has_neon => {
                    Unit::Int { bytes: 8 }.repeated(bytes / 8, None)
                }
                ..=4 if !is_named => as_integers(ty),
                _ => Passing::Direct,
            };
        }
        self.scalar_or_homogeneous(ty).unwrap_or_else(|| {
            let align = member_align(ty).clamp(4, 8);
            if ty.size() > MOST_WORDWISE_BYTES {
                return Passing::Stack { align };
            }
            Unit::Int { bytes: align }.repeated(ty.size().div_ceil(align), None)
        })
    }

    pub fn result(&self, ty: Type) -> Passing {
        if let Some(vector) = ty.as_vector() {
            let is_native = ty.size() <= 16 && self.has_lanes(vector);
            return if is_native { Passing::Direct } else { as_integers(ty) };
        }
        self.scalar_or_homogeneous(ty).unwrap_or_else(|| match ty.size() {
            bytes @ ..=4 => Unit::Int { bytes: bytes.next_power_of_two() }.alone(),
            _ => Passing::Reference,
        })
    }

    /// The rules that arguments and results share.
    fn scalar_or_homogeneous(&self, ty: Type) -> Option<Passing> {
        if !travels_as_struct(ty) {
            return Some(promoted(ty));
        }
        if ty.size() == 0 || is_empty(ty) {
            return Some(Passing::Ignored);
        }
        let Homogeneous { base, count } = homogeneous(ty, LEAST_FLOAT).filter(|_| self.uses_vfp)?;
        let has_lanes = base.as_vector().is_none_or(|vector| self.has_lanes(vector));
        let unit = if has_lanes { Unit::of(base) } else { Unit::words(base.size()) };
        let is_over_aligned = member_align(ty) > base.natural_align();
        Some(unit.repeated(count, is_over_aligned.then_some(8)))
    }

    fn has_lanes(&self, vector: VectorType) -> bool {
        let is_half = vector.element.as_float().is_some_and(|it| it.format == FloatFormat::Half);
        self.has_half_vectors || !is_half
    }
}

/// How a vector travels when the hardware has none like it.
fn as_integers(ty: Type) -> Passing {
    match ty.size() {
        ..=4 => Unit::Int { bytes: 4 }.alone(),
        bytes @ (8 | 16) => Unit::words(bytes).alone(),
        _ => Passing::Reference,
    }
}
