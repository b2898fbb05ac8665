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
pub mod matrix {
    pub const PASS_NAME: &str = "lower-matrix-intrinsics";
    #[derive(Clone, Copy, Debug, Default)]
    pub enum Loops {
        #[default]
        Auto,
        Always,
        Never,
    }
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Options {
        pub optimize: bool,
        pub row_major: bool,
        pub tile: Option<(u32, u32)>,
        pub fuse: bool,
        pub loops: Loops,
        pub remarks: bool,
    }
    pub enum RemarkKind {
        Passed,
        Missed,
        Analysis,
    }
    pub struct Place {
        pub file: String,
        pub line: u32,
        pub column: u32,
    }
    pub struct Remark {
        pub kind: RemarkKind,
        pub location: Option<Place>,
    }
    impl Remark {
        pub fn message(&self) -> String {
            String::new()
        }
    }
    pub fn lower(
        _: &crate::llvm::Module,
        _: crate::target::Target,
        _: &Options,
    ) -> Result<Vec<Remark>, String> {
        Ok(Vec::new())
    }
    pub fn check(_: &crate::llvm::Module, _: &Options) -> Result<(), String> {
        Ok(())
    }
    pub fn optimization_record(_: &[Remark]) -> String {
        String::new()
    }
}
