//! How LLVM is told of a function's calling convention, streaming mode, SME state and vector length.

use super::UnitEmitter;
use crate::{
    dialect::ScalableLength,
    llvm::{Attribute, CallingConvention, Function, Slot},
    tree::{Global, GlobalFlags},
    types::{Convention, GRANULE_BITS, Mode, Protocol, State},
};

const MOST_GRANULES: u32 = 16;

pub fn calling_convention(protocol: Protocol) -> CallingConvention {
    match protocol.convention {
        Convention::Standard => CallingConvention::C,
        Convention::Vector => CallingConvention::Aarch64Vector,
        Convention::Scalable => CallingConvention::Aarch64Scalable,
    }
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    /// The attributes that go on a function and on each call of it.
    pub(super) fn protocol_attributes(
        &self,
        protocol: Protocol,
    ) -> impl Iterator<Item = Attribute<'c>> {
        let mode = match protocol.mode {
            Mode::NonStreaming => None,
            Mode::Streaming => Some("aarch64_pstate_sm_enabled"),
            Mode::Compatible => Some("aarch64_pstate_sm_compatible"),
        };
        let plain =
            mode.into_iter().chain(protocol.is_agnostic.then_some("aarch64_za_state_agnostic"));
        let shared = protocol.shared().map(|(state, how)| format!("aarch64_{how}_{state}"));
        plain.map(str::to_owned).chain(shared).map(|name| self.context.string_attribute(&name, ""))
    }

    /// The attributes that go only on a definition.
    pub(super) fn describe_modes(&self, function: Function<'c>, global: &Global<'t>) {
        let add = |attribute| function.add_attribute(Slot::Function, attribute);
        if global.has(GlobalFlags::LOCALLY_STREAMING) {
            add(self.context.string_attribute("aarch64_pstate_sm_body", ""));
        }
        for state in State::ALL.into_iter().filter(|&it| global.has(GlobalFlags::creating(it))) {
            add(self.context.string_attribute(&format!("aarch64_new_{state}"), ""));
        }
        if let Some([least, most]) = self.granules_in(global) {
            add(self
                .context
                .int_attribute("vscale_range", u64::from(least) << 32 | u64::from(most)));
        }
    }

    /// The range of the vector length, if the function has one. No flag speaks of streaming mode's.
    fn granules_in(&self, global: &Global<'t>) -> Option<[u32; 2]> {
        let mode = global.body_mode();
        if mode != Mode::Streaming && !self.target_of(global).has("sve") {
            return None;
        }
        Some(match (mode, self.input.dialect.scalable_length) {
            (Mode::NonStreaming, ScalableLength::Exactly(bits)) => [bits / GRANULE_BITS; 2],
            (Mode::NonStreaming, ScalableLength::AtLeast(bits)) => {
                [bits / GRANULE_BITS, MOST_GRANULES]
            }
            _ => [1, MOST_GRANULES],
        })
    }
}
