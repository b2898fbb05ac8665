//! What the planner knows of a target's vector unit.

use crate::{
    llvm::{FastMath, Function, Slot, Type, TypeKind},
    target::{Feature, FloatFormat, Target},
};

/// What a core does in a cycle, besides two loads, one store and two multiplications.
#[derive(Clone, Copy, Debug)]
pub struct Core {
    /// The width of its units.
    bits: u32,
    pub shuffles: f64,
    /// A shuffle within each 128 bits, as a share of any other.
    pub sectional_shuffle: f64,
    /// Shuffles and arithmetic together.
    pub results: f64,
    /// Whether a load into a register counts among the `results`.
    pub fills_compete: bool,
}

impl Core {
    fn of(target: Target) -> Self {
        let bits = target.vector_bits();
        let zen = |width: u32| Self {
            bits: bits.min(width),
            shuffles: 2.0,
            sectional_shuffle: 0.6,
            results: 3.0,
            fills_compete: true,
        };
        match target.llvm_tune_cpu().filter(|&cpu| cpu != "generic").unwrap_or(target.llvm_cpu()) {
            "znver2" | "znver3" | "znver4" => zen(256),
            "znver5" => zen(512),
            _ => Self {
                bits,
                shuffles: 1.0,
                sectional_shuffle: 1.0,
                results: 2.0,
                fills_compete: false,
            },
        }
    }

    pub fn lanes(self, element: Type) -> u32 {
        (self.bits / element.bits()).max(1)
    }

    /// How many times a vector of `bits` goes through a unit.
    pub fn passes(self, bits: u32) -> f64 {
        bits.div_ceil(self.bits).max(1).into()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub target: Target,
    pub core: Core,
    pub bits: u32,
    pub registers: u32,
    /// Whether a multiplication can take one lane of a register as its operand, as NEON's can.
    pub multiplies_by_lane: bool,
    /// Whether a load can fill a register with copies of what it reads, at no extra cost.
    pub broadcasts_loads: bool,
    has_vectors: bool,
    has_wide_integers: bool,
    /// Whether spare lanes must not be computed on, since they could raise an exception.
    minds_exceptions: bool,
    /// Whether vectors of `float` would lose subnormal numbers that the function must keep.
    loses_subnormals: bool,
    /// The narrowest element, in bits, that takes the full width and masks under AVX-512.
    narrowest_masked: u32,
    narrowest_permuted: u32,
}

/// Whether the function is under `-ffast-math`, and so may lose subnormal numbers.
pub fn is_loose(function: Function) -> bool {
    function.instructions().any(|it| it.fast_math().contains(FastMath::APPROXIMATE))
}

impl Machine {
    pub fn new(target: Target, function: Function) -> Self {
        let narrowest = |features: &[(Feature, u32)]| {
            features
                .iter()
                .find(|&&(feature, _)| target.has(feature))
                .map_or(u32::MAX, |&(_, bits)| bits)
        };
        Self {
            target,
            core: Core::of(target),
            bits: target.vector_bits(),
            registers: target.vector_registers(),
            multiplies_by_lane: target.multiplies_by_lane(),
            broadcasts_loads: target.has(Feature::Avx),
            has_vectors: target.has_vectors(),
            minds_exceptions: function.has_attribute(Slot::Function, "strictfp"),
            loses_subnormals: target.flushes_float_vectors() && !is_loose(function),
            has_wide_integers: target.has(Feature::Avx2),
            narrowest_masked: narrowest(&[(Feature::Avx512bw, 8), (Feature::Avx512f, 32)]),
            narrowest_permuted: narrowest(&[
                (Feature::Avx512vbmi, 8),
                (Feature::Avx512bw, 16),
                (Feature::Avx512f, 32),
            ]),
        }
    }

    /// This machine, and it with narrower vectors if its units take no longer over two of those.
    pub fn widths(self) -> Vec<Self> {
        let narrower =
            (self.core.bits < self.bits).then_some(Self { bits: self.core.bits, ..self });
        [self].into_iter().chain(narrower).collect()
    }

    /// Whether an operand in memory can be a `scalar` for every lane.
    pub fn folds_broadcast_of(&self, scalar: Type) -> bool {
        self.has_masks(scalar.scalar())
            && (scalar.bits() == 32 || !scalar.is_vector() && scalar.bits() == 64)
    }

    /// Whether LLVM loads a scalar again to fill `half`, where a wider register is already full of it.
    pub fn reloads_half_of_broadcast(&self, half: Type) -> bool {
        self.broadcasts_loads
            && (half.lanes(), half.scalar().kind()) == (2, TypeKind::Float(FloatFormat::Double))
            && !self.folds_broadcast_of(half.scalar())
    }

    /// How many of `element` to work on at once.
    pub fn lanes(&self, element: Type) -> u32 {
        let bits = match element.kind() {
            _ if !self.has_vectors => return 1,
            TypeKind::Int(8 | 16 | 32 | 64) if !self.has_wide_integers => 128,
            TypeKind::Int(8 | 16 | 32 | 64) => self.bits,
            TypeKind::Float(_) if self.minds_exceptions => return 1,
            TypeKind::Float(FloatFormat::Single) if self.loses_subnormals => return 1,
            TypeKind::Float(format) if self.target.has_vectors_of(format) => self.bits,
            _ => return 1,
        };
        (if self.has_masks(element) { bits } else { bits.min(256) }) / element.bits()
    }

    /// Whether one instruction multiplies and adds numbers of the type `element`.
    pub fn fuses(&self, element: Type) -> bool {
        match element.kind() {
            TypeKind::Float(FloatFormat::Single | FloatFormat::Double) => self.target.has_fma(),
            TypeKind::Float(FloatFormat::Half) => {
                self.target.has(Feature::Fullfp16) || self.target.has(Feature::Avx512fp16)
            }
            _ => false,
        }
    }

    /// Whether a load or a store can leave out some lanes at no extra cost.
    pub fn has_masks(&self, element: Type) -> bool {
        element.bits() >= self.narrowest_masked
    }

    /// Whether any shuffle of two registers is one instruction.
    pub fn permutes_freely(&self, element: Type) -> bool {
        element.bits() >= self.narrowest_permuted
    }
}
