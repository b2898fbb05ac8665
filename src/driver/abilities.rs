//! Answers `__has_builtin` and its relatives, from the stages that know.

use std::cell::Cell;

use crate::{
    builtins::{self, Catalog, Entry, InstructionSet, Machine, Wishes},
    dialect::{Dialect, Standard},
    preprocess::Capabilities,
    sema, syntax,
    target::Target,
    tree::Sanitizers,
};

const FEATURES: [&str; 6] = [
    "attribute_deprecated_with_message",
    "attribute_ext_vector_type",
    "attribute_overloadable",
    "attribute_unavailable_with_message",
    "enumerator_attributes",
    "tls",
];

/// Features from C11 on, and extensions before.
const C11_FEATURES: [&str; 6] = [
    "c_alignas",
    "c_alignof",
    "c_atomic",
    "c_generic_selections",
    "c_static_assert",
    "c_thread_local",
];

const SANITIZERS: [(&str, Sanitizers); 4] = [
    ("address_sanitizer", Sanitizers::ADDRESS),
    ("coverage_sanitizer", Sanitizers::FUZZER_NO_LINK),
    ("leak_sanitizer", Sanitizers::LEAK),
    ("undefined_behavior_sanitizer", Sanitizers::UNDEFINED),
];

const EXTENSIONS: [&str; 7] = [
    "c_attributes",
    "gnu_asm",
    "gnu_asm_goto_with_outputs",
    "gnu_asm_goto_with_outputs_full",
    "matrix_types",
    "matrix_types_scalar_division",
    "overloadable_unmarked",
];

pub struct Abilities<'a> {
    pub target: Target,
    pub dialect: Dialect,
    pub sanitizers: Sanitizers,
    pub catalog: &'a Catalog,
    pub wishes: &'a Wishes,
    /// The instruction set of a header that was included, and is not there.
    pub missed: Cell<Option<&'a InstructionSet>>,
}

impl Abilities<'_> {
    fn machine(&self) -> Machine {
        builtins::machine(self.target, &self.dialect)
    }

    fn can_call(&self, entry: Entry) -> bool {
        let (set, machine) = (&entry.library.instruction_set, self.machine());
        (entry.domain().header.is_none() || self.catalog.offers(set, machine, self.wishes))
            && entry.builtin(machine, &[]).is_ok_and(|builtin| builtin.is_available())
    }
}

impl Capabilities for Abilities<'_> {
    fn has_builtin(&self, name: &str) -> bool {
        sema::has_builtin(name)
            && (self.target.detects_features() || !name.starts_with("__builtin_cpu_"))
            || name.starts_with("__builtin_") && self.is_keyword(name)
            || self.catalog.find_anywhere(name).any(|entry| self.can_call(entry))
    }

    fn has_attribute(&self, name: &str) -> bool {
        sema::has_attribute(name) && (self.target.detects_features() || !name.contains("target_"))
    }

    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32 {
        match scope {
            None => sema::standard_attribute_version(name).unwrap_or(0),
            Some(scope) => u32::from(matches!(scope, "gnu" | "clang") && sema::has_attribute(name)),
        }
    }

    fn has_feature(&self, name: &str) -> bool {
        let is_standard = self.dialect.standard >= Standard::C11 && C11_FEATURES.contains(&name);
        let is_on = |&(feature, any): &(&str, Sanitizers)| {
            feature == name && self.sanitizers.intersects(any)
        };
        is_standard || FEATURES.contains(&name) || SANITIZERS.iter().any(is_on)
    }

    fn has_extension(&self, name: &str) -> bool {
        C11_FEATURES.contains(&name) || EXTENSIONS.contains(&name)
    }

    fn withholds(&self, header: &str) -> Option<(String, String)> {
        let (set, machine) = (self.catalog.set_of_header(header)?, self.machine());
        if self.catalog.offers(set, machine, self.wishes) {
            return None;
        }
        let home = builtins::arch(*set.native.iter().chain(&set.portable).next()?);
        let (name, here) = (&set.name, self.target.arch.name());
        let reason = format!("it is for {}", home.name());
        Some(match set.portable.contains(&machine.isa) {
            true => (
                format!("{reason}, and needs -m{name}-portable on {here}"),
                "that flag runs its intrinsics here, with the same results".to_owned(),
            ),
            false => (reason, format!("guard its use with '#ifdef {}'", home.guard())),
        })
    }

    fn note_missing(&self, header: &str) {
        self.missed.set(self.catalog.set_of_header(header));
    }

    fn table_text(&self, header: &str) -> Option<String> {
        self.catalog.header_text(header, self.machine())
    }

    fn is_keyword(&self, name: &str) -> bool {
        syntax::is_keyword(name, &self.dialect)
    }
}
