//! Stand-ins for the stages that have not landed yet.
pub mod tree {
    pub use crate::tree::Unit;
    pub fn dump(_: &Unit, _: &crate::source::SourceMap) -> String {
        String::new()
    }
}
pub mod sema {
    pub struct Options<'a> {
        pub target: crate::target::Target,
        pub dialect: crate::dialect::Dialect,
        pub catalog: &'a crate::builtins::Catalog,
        pub infers_features: bool,
    }
    pub fn analyze<'t>(
        _: &crate::syntax::ast::TranslationUnit,
        _: Options,
        _: &crate::source::SourceMap,
        _: &'t bumpalo::Bump,
        _: &mut crate::diagnostics::Diagnostics,
    ) -> super::tree::Unit<'t> {
        super::tree::Unit { globals: Vec::new(), assembly: Vec::new() }
    }
    pub fn has_builtin(_: &str) -> bool {
        false
    }
    pub fn has_attribute(_: &str) -> bool {
        false
    }
    pub fn standard_attribute_version(_: &str) -> Option<u32> {
        None
    }
}
pub mod portable {
    pub fn lower(
        _: &crate::llvm::Module,
        _: crate::target::Target,
        _: &crate::builtins::Catalog,
    ) -> Result<(), String> {
        Ok(())
    }
}
