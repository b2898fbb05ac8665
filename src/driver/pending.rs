//! Stand-ins for the stages that have not landed yet.
pub mod codegen {

    use std::path::PathBuf;

    use crate::{
        llvm::FastMath,
        target::PositionIndependence,
        tree::{TlsModel, Visibility},
    };

    /// The default is what clang does without flags, except that code is not position-independent.
    #[derive(Clone, Debug, Default)]
    pub struct Options {
        pub goal: Goal,
        pub debug: DebugOptions,
        pub position_independence: Option<PositionIndependence>,
        pub contraction: Contraction,
        /// `-ffast-math` and its parts. [`Self::contraction`] decides the `CONTRACT` flag.
        pub fast_math: FastMath,
        /// `-fno-math-errno`
        pub ignores_errno: bool,
        /// `-fno-strict-aliasing`
        pub lax_aliasing: bool,
        /// `-fwrapv`
        pub signed_overflow_wraps: bool,
        /// `-fwrapv-pointer`
        pub pointer_overflow_wraps: bool,
        /// `-fno-delete-null-pointer-checks`
        pub null_is_valid: bool,
        /// `-fno-inline`
        pub no_inline: bool,
        /// `-fvisibility=`
        pub visibility: Option<Visibility>,
        /// `-ftls-model=`
        pub tls_model: Option<TlsModel>,
        /// `-fcommon`
        pub common: bool,
        pub function_sections: bool,
        pub data_sections: bool,
        /// Without a flag, the target and the goal decide this and the next.
        pub frame_pointer: Option<FramePointer>,
        pub unwind_tables: Option<bool>,
        pub stack_protector: Option<StackProtector>,
        /// Names values and blocks, for people to read.
        pub names_values: bool,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Goal {
        /// `-O0`
        #[default]
        Unoptimized,
        Speed,
        /// `-Os`
        Size,
        /// `-Oz`
        LeastSize,
    }

    /// `-ffp-contract=`
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Contraction {
        Off,
        /// Within one expression.
        #[default]
        On,
        Fast,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum FramePointer {
        Omitted,
        NonLeaf,
        All,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum StackProtector {
        Basic,
        Strong,
        All,
    }

    #[derive(Clone, Debug, Default)]
    pub struct DebugOptions {
        pub level: DebugLevel,
        /// 5 unless given.
        pub dwarf_version: Option<u32>,
        /// The working directory of the compilation.
        pub directory: PathBuf,
        /// `-fdebug-prefix-map=OLD=NEW`: the last that matches applies.
        pub prefix_map: Vec<(PathBuf, PathBuf)>,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum DebugLevel {
        #[default]
        None,
        /// Instructions know their lines, for remarks, but no DWARF is written.
        Locations,
        LineTables,
        Full,
    }
    #[derive(Default)]
    pub struct AssemblySites;
    impl AssemblySites {
        pub fn explain(&self, text: &str) -> (Option<crate::source::Span>, String) {
            (None, text.into())
        }
    }
    pub struct Input<'a> {
        pub unit: &'a super::tree::Unit<'a>,
        pub sources: &'a crate::source::SourceMap,
        pub catalog: &'a crate::builtins::Catalog,
        pub target: crate::target::Target,
        pub dialect: crate::dialect::Dialect,
    }
    pub fn generate(
        _: &crate::llvm::Module,
        _: &Input,
        _: &Options,
        d: &mut crate::diagnostics::Diagnostics,
    ) -> AssemblySites {
        d.error(Default::default(), "codegen is not wired in yet");
        AssemblySites
    }
}
pub mod tree {
    pub struct Unit<'t>(pub &'t ());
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
        super::tree::Unit(&())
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
#[derive(Clone, Debug)]
pub struct Regex(String);
impl Regex {
    pub fn new(text: &str) -> Result<Self, std::fmt::Error> {
        Ok(Self(text.replace(".*", "")))
    }
    pub fn is_match(&self, text: &str) -> bool {
        text.contains(&self.0)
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
