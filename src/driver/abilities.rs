//! Answers `__has_builtin` and its relatives, from the stages that know.

use crate::{
    builtins::Catalog,
    dialect::{Dialect, Standard},
    preprocess::Capabilities,
    sema, syntax,
    target::Target,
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
    pub catalog: &'a Catalog,
}

impl Capabilities for Abilities<'_> {
    fn has_builtin(&self, name: &str) -> bool {
        sema::has_builtin(name)
            || name.starts_with("__builtin_") && self.is_keyword(name)
            || self.catalog.get(name, self.target.arch).is_some_and(|it| it.is_available())
    }

    fn has_attribute(&self, name: &str) -> bool {
        sema::has_attribute(name)
    }

    fn c_attribute_version(&self, scope: Option<&str>, name: &str) -> u32 {
        match scope {
            None => sema::standard_attribute_version(name).unwrap_or(0),
            Some(scope) => u32::from(matches!(scope, "gnu" | "clang") && sema::has_attribute(name)),
        }
    }

    fn has_feature(&self, name: &str) -> bool {
        let is_standard = self.dialect.standard >= Standard::C11 && C11_FEATURES.contains(&name);
        is_standard || FEATURES.contains(&name)
    }

    fn has_extension(&self, name: &str) -> bool {
        C11_FEATURES.contains(&name) || EXTENSIONS.contains(&name)
    }

    fn is_keyword(&self, name: &str) -> bool {
        syntax::is_keyword(name, &self.dialect)
    }
}
