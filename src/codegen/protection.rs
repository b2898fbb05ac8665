//! The attributes and module flags by which LLVM's back end learns of the hardening flags.

use super::{Options, UnitEmitter};
use crate::{
    llvm::{Attribute, FlagMerge, Module},
    target::{ControlFlow, Target},
};

/// The attribute of a function whose stack mcc has to probe, because LLVM cannot.
pub const PROBES_STACK: &str = "mcc.probes-stack";

/// Each with the value that clang gives it. From these LLVM makes the object's property note.
const MODULE_FLAGS: [(ControlFlow, &str, u32); 8] = [
    (ControlFlow::TRACKED_BRANCHES, "cf-protection-branch", 1),
    (ControlFlow::SHADOW_STACK, "cf-protection-return", 1),
    (ControlFlow::BRANCH_TARGETS, "branch-target-enforcement", 2),
    (ControlFlow::WITH_PC, "branch-protection-pauth-lr", 2),
    (ControlFlow::GUARDED_STACK, "guarded-control-stack", 2),
    (ControlFlow::SIGNED_RETURNS, "sign-return-address", 2),
    (ControlFlow::IN_LEAVES, "sign-return-address-all", 2),
    (ControlFlow::B_KEY, "sign-return-address-with-bkey", 2),
];

/// Makes the object say that its code has these protections.
pub fn mark_protections(module: &Module, flow: ControlFlow) {
    for (_, key, value) in MODULE_FLAGS.into_iter().filter(|&(part, ..)| flow.contains(part)) {
        module.add_flag(FlagMerge::Min, key, value);
    }
}

impl<'c> UnitEmitter<'_, 'c, '_> {
    pub(super) fn protection_attributes(&self, target: Target) -> Vec<Attribute<'c>> {
        let Options { control_flow, probes_stack, guarded_buffer_size, zeroed_registers, .. } =
            *self.options;
        let when = |part, value| control_flow.contains(part).then_some(value);
        let signed = |variant, then, otherwise| {
            when(ControlFlow::SIGNED_RETURNS, when(variant, then).unwrap_or(otherwise))
        };
        let buffer_size = guarded_buffer_size.map(|bytes| bytes.to_string());
        let values = [
            ("branch-target-enforcement", when(ControlFlow::BRANCH_TARGETS, "")),
            ("branch-protection-pauth-lr", when(ControlFlow::WITH_PC, "")),
            ("guarded-control-stack", when(ControlFlow::GUARDED_STACK, "")),
            ("sign-return-address", signed(ControlFlow::IN_LEAVES, "all", "non-leaf")),
            ("sign-return-address-key", signed(ControlFlow::B_KEY, "b_key", "a_key")),
            ("probe-stack", (probes_stack && target.can_probe_stack()).then_some("inline-asm")),
            (PROBES_STACK, (probes_stack && !target.can_probe_stack()).then_some("")),
            ("stack-protector-buffer-size", buffer_size.as_deref()),
            ("zero-call-used-regs", zeroed_registers),
        ];
        let attribute =
            |(key, value): (_, Option<&str>)| Some(self.context.string_attribute(key, value?));
        values.into_iter().filter_map(attribute).collect()
    }
}
