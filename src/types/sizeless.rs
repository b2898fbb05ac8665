//! Types whose size only the running machine knows: scalable vectors, and opaque registers.

use super::{Type, TypeKind, Types, VectorFlavor};
use crate::support::Symbol;

/// A scalable vector is a whole number of granules, each of this many bits.
pub const GRANULE_BITS: u32 = 128;

/// A scalable vector or predicate, or a tuple of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScalableType<'t> {
    /// `_Bool` for a predicate, whose lanes are single bits.
    pub element: Type<'t>,
    /// In each granule of each part.
    pub lanes: u32,
    /// More than 1 for a tuple.
    pub parts: u32,
    /// How many granules it has where fixed vectors stand in for it. C's rules for it stay the same.
    pub emulated_granules: Option<u32>,
}

/// A value that only builtins can look into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpaqueType {
    /// LLVM's name for it, such as `aarch64.svcount`.
    pub name: Symbol,
}

impl ScalableType<'_> {
    pub fn is_predicate(self) -> bool {
        self.element.is_bool()
    }

    pub fn is_tuple(self) -> bool {
        self.parts > 1
    }

    /// Whether it is one vector, whose lanes C can read.
    pub fn has_numbers(self) -> bool {
        !self.is_tuple() && !self.is_predicate()
    }

    /// The bits that one part has in each granule.
    pub fn granule_bits(self) -> u64 {
        u64::from(self.lanes) * if self.is_predicate() { 1 } else { 8 * self.element.size() }
    }

    /// LLVM loads and stores only a predicate with a lane for each byte. Memory holds one with
    /// fewer as integers of this many bits, which fill a vector.
    pub fn widened_lane_bits(self) -> Option<u32> {
        let is_native = self.is_predicate() && self.emulated_granules.is_none();
        (is_native && self.lanes < GRANULE_BITS / 8).then(|| (GRANULE_BITS / self.lanes).min(64))
    }

    /// The size, which is zero unless it is emulated, and the alignment.
    pub(super) fn layout(self) -> (u64, u64) {
        let granules = u64::from(self.emulated_granules.unwrap_or(0));
        let align = self.granule_bits().div_ceil(8).next_power_of_two().min(16);
        ((granules * self.granule_bits()).div_ceil(8) * u64::from(self.parts), align)
    }
}

impl<'t> Type<'t> {
    pub fn as_scalable(self) -> Option<ScalableType<'t>> {
        if let TypeKind::Scalable(scalable) = self.kind() { Some(scalable) } else { None }
    }

    /// Whether only locals, parameters and results can have this type, and nothing can ask its size.
    pub fn is_sizeless(self) -> bool {
        matches!(self.kind(), TypeKind::Scalable(_) | TypeKind::Opaque(_))
    }

    /// Whether this is a sized vector that lives in a scalable register.
    pub fn is_native_fixed_length(self) -> bool {
        let flavor = self.as_vector().map(|vector| vector.flavor);
        matches!(flavor, Some(VectorFlavor::FixedLength { is_native: true, .. }))
    }
}

impl<'t> Types<'t> {
    /// `parts` vectors, each with `lanes` elements in every granule. `_Bool` makes a predicate.
    pub fn scalable(&self, element: Type<'t>, lanes: u32, parts: u32) -> Type<'t> {
        let emulated_granules = self.emulated_granules;
        self.get(TypeKind::Scalable(ScalableType { element, lanes, parts, emulated_granules }))
    }

    pub fn opaque(&self, name: Symbol) -> Type<'t> {
        self.get(TypeKind::Opaque(OpaqueType { name }))
    }

    /// Lets vectors of this many bits stand in for scalable ones.
    pub fn emulating(mut self, bits: Option<u32>) -> Self {
        self.emulated_granules = bits.map(|bits| bits / GRANULE_BITS);
        self
    }
}
