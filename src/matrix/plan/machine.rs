//! What the planner knows of a target's vector unit.

use crate::{
    llvm::{Type, TypeKind},
    target::{Arch, FloatFormat, Target},
};

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub target: Target,
    pub bits: u32,
    pub registers: u32,
    /// Whether a multiplication can take one lane of a register as its operand, as NEON's can.
    pub multiplies_by_lane: bool,
    /// Whether a load can fill a register with copies of what it reads, at no extra cost.
    pub broadcasts_loads: bool,
    pub has_fma: bool,
    has_vectors: bool,
    has_wide_integers: bool,
    /// The narrowest element, in bits, that takes the full width and masks under AVX-512.
    narrowest_masked: u32,
    narrowest_permuted: u32,
    has_half_vectors: bool,
    has_bfloat_vectors: bool,
}

impl Machine {
    pub fn new(target: Target) -> Self {
        let is_x86 = target.arch == Arch::X86_64;
        let narrowest = |features: &[(&str, u32)]| {
            features.iter().find(|(name, _)| target.has(name)).map_or(u32::MAX, |&(_, bits)| bits)
        };
        let is_aarch64 = target.arch == Arch::Aarch64;
        Self {
            target,
            bits: target.vector_bits(),
            registers: target.vector_registers(),
            multiplies_by_lane: !is_x86,
            broadcasts_loads: target.has("avx"),
            has_fma: target.has_fma(),
            has_vectors: is_x86 || target.has("neon"),
            has_wide_integers: target.has("avx2"),
            narrowest_masked: narrowest(&[("avx512bw", 8), ("avx512f", 32)]),
            narrowest_permuted: narrowest(&[("avx512vbmi", 8), ("avx512bw", 16), ("avx512f", 32)]),
            has_half_vectors: is_aarch64 || target.has("f16c") || target.has("fullfp16"),
            has_bfloat_vectors: is_aarch64 || target.has("bf16"),
        }
    }

    /// How many of `element` to work on at once.
    pub fn lanes(&self, element: Type) -> u32 {
        let bits = match element.kind() {
            _ if !self.has_vectors => return 1,
            TypeKind::Int(8 | 16 | 32 | 64) if !self.has_wide_integers => 128,
            TypeKind::Int(8 | 16 | 32 | 64) | TypeKind::Float(FloatFormat::Single) => self.bits,
            TypeKind::Float(FloatFormat::Double) if self.target.arch != Arch::Arm => self.bits,
            TypeKind::Float(FloatFormat::Half) if self.has_half_vectors => self.bits,
            TypeKind::Float(FloatFormat::BFloat) if self.has_bfloat_vectors => self.bits,
            _ => return 1,
        };
        (if self.has_masks(element) { bits } else { bits.min(256) }) / element.bits()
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
