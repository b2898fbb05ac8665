//! Translates between the compiler's targets and the machines that tables name.

use super::{Element, InstructionSet, Isa, Kind, Machine};
use crate::{
    dialect::Dialect,
    target::{Arch, FloatFormat, Target},
};

/// The bits in a scalable vector of the least length.
const GRANULE_BITS: u32 = 128;

pub fn machine(target: Target, dialect: &Dialect) -> Machine {
    let isa = Isa::ALL.into_iter().find(|&isa| arch(isa) == target.arch);
    let scale = dialect.scalable_length.emulated_bits().map(|bits| bits / GRANULE_BITS);
    Machine { isa: isa.expect("tables have a name for each architecture"), scale }
}

/// Whether `set` belongs to the target's architecture, but only to another kind of core.
pub fn is_for_other_cores(set: &InstructionSet, target: Target) -> bool {
    set.native.iter().any(|&isa| arch(isa) == target.arch)
        && set.name.parse().is_ok_and(|set| !target.has_profile_for(set))
}

pub fn arch(isa: Isa) -> Arch {
    match isa {
        Isa::A64 => Arch::Aarch64,
        Isa::A32 => Arch::Arm,
        Isa::X86 => Arch::X86_64,
    }
}

pub fn float_format(element: Element) -> Option<FloatFormat> {
    Some(match (element.kind, element.bits) {
        (Kind::BFloat, _) => FloatFormat::BFloat,
        (Kind::Float, 16) => FloatFormat::Half,
        (Kind::Float, 32) => FloatFormat::Single,
        (Kind::Float, 64) => FloatFormat::Double,
        (Kind::Float, 80) => FloatFormat::X87,
        (Kind::Float, _) => FloatFormat::Quad,
        _ => return None,
    })
}
