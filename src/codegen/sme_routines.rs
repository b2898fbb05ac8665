//! Gives a module the SME support routines that its code may call, since older libgccs lack them.
//!
//! LLVM adds the calls only as it selects instructions, so the attributes that cause them decide.
//! Each routine is weak and in a group of its own, and a program keeps one copy.

use std::fmt::Write;

use itertools::Itertools;

use crate::llvm::{Function, Module, STREAMING_ATTRIBUTES};

const SOURCE: &str = include_str!("sme_routines.s");
const PREFIX: &str = "__arm_";

/// Attributes, and the routines that a function or a call with one of them may need.
const CAUSES: [(&[&str], &[&str]); 3] = [
    (
        STREAMING_ATTRIBUTES,
        &["sme_state", "get_current_vg", "sc_memcpy", "sc_memmove", "sc_memset", "sc_memchr"],
    ),
    (
        &[
            "aarch64_new_za",
            "aarch64_in_za",
            "aarch64_out_za",
            "aarch64_inout_za",
            "aarch64_preserves_za",
            "aarch64_new_zt0",
        ],
        &["tpidr2_save", "tpidr2_restore"],
    ),
    (&["aarch64_za_state_agnostic"], &["sme_state_size", "sme_save", "sme_restore"]),
];

/// `module` is to become an ELF object for AArch64.
pub fn supply_sme_routines(module: &Module) {
    let is_present = |attributes: &[&str]| module.functions().any(|it| mentions(it, attributes));
    let implied = CAUSES.iter().filter(|(attributes, _)| is_present(attributes));
    let asks_for_mode = module.function("llvm.aarch64.sme.in.streaming.mode").map(|_| "sme_state");
    let implied =
        implied.flat_map(|(_, routines)| *routines).copied().chain(asks_for_mode).collect_vec();
    if implied.is_empty() && !module.functions().any(|it| it.name().starts_with(PREFIX)) {
        return;
    }
    let own_assembly = module.assembly();
    let separator = format!("\n{PREFIX}");
    let mut pieces = SOURCE.split(&separator);
    let (macros, mut routines) = (pieces.next().unwrap_or_default(), String::new());
    for (stem, body) in pieces.filter_map(|routine| routine.split_once(':')) {
        let name = format!("{PREFIX}{stem}");
        let is_wanted =
            module.global(&name).map_or(implied.contains(&stem), |it| it.is_declaration());
        if is_wanted && !own_assembly.contains(&format!("{name}:")) {
            define(&mut routines, &name, body);
        }
    }
    if !routines.is_empty() {
        module.append_assembly([macros, &routines].concat().as_bytes());
    }
}

fn mentions(function: Function, attributes: &[&str]) -> bool {
    // A call through a pointer is the only trace of its callee, and needs SME in the caller.
    let has_sme =
        function.string_attribute("target-features").is_some_and(|it| it.contains("+sme"));
    attributes.iter().any(|key| {
        function.string_attribute(key).is_some()
            || has_sme && function.instructions().any(|it| it.is_call_with(key))
    })
}

fn define(text: &mut String, name: &str, body: &str) {
    _ = write!(
        text,
        "
.pushsection .text.{name}, \"axG\", @progbits, {name}, comdat
.weak {name}
.hidden {name}
.type {name}, @function
.variant_pcs {name}
.p2align 2
{name}:
    .cfi_startproc
    bti     c{body}
    .cfi_endproc
.size {name}, . - {name}
.popsection
"
    );
}
