//! The flags that change the IR but not what a valid program means.

use std::path::PathBuf;

use crate::{
    dialect::Contraction,
    llvm::FastMath,
    target::{ControlFlow, PositionIndependence, StackProtector},
    tree::{Sanitizers, TlsModel, Visibility},
};

/// The default is what clang does without flags, except that code is not position-independent.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub goal: Goal,
    pub debug: DebugOptions,
    pub position_independence: Option<PositionIndependence>,
    /// Whether element-wise operations on matrices say their shapes, as a table's rewrite needs.
    pub marks_shapes: bool,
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
    /// Without a flag, the target and the goal decide this.
    pub frame_pointer: Option<FramePointer>,
    pub unwind_tables: UnwindTables,
    pub stack_protector: Option<StackProtector>,
    /// `-fstack-clash-protection`
    pub probes_stack: bool,
    /// `--param ssp-buffer-size=`
    pub guarded_buffer_size: Option<usize>,
    pub control_flow: ControlFlow,
    /// `-fzero-call-used-regs=`
    pub zeroed_registers: Option<&'static str>,
    /// `-ftrivial-auto-var-init=`
    pub filling: Option<Filling>,
    /// `-fexceptions`
    pub unwinds: bool,
    pub function_alignment: Option<u32>,
    pub loop_alignment: Option<u32>,
    /// `-mstackrealign`
    pub realigns_stack: bool,
    /// `-mprefer-vector-width=`
    pub preferred_vector_bits: Option<&'static str>,
    /// More features for LLVM's back end, each after a comma, which `Target` does not track.
    pub extra_features: String,
    pub tracing: Option<Tracing>,
    pub sanitizing: Sanitizing,
    /// `-fno-optimize-sibling-calls`
    pub keeps_callers: bool,
    /// `-fno-plt`
    pub binds_eagerly: bool,
    /// `-fno-jump-tables`
    pub avoids_jump_tables: bool,
    /// `-mno-red-zone`
    pub avoids_red_zone: bool,
    /// `-fno-ident`
    pub omits_producer: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FramePointer {
    Omitted,
    NonLeaf,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filling {
    Zero,
    Pattern,
}

#[derive(Clone, Copy, Debug)]
pub struct Sanitizing {
    pub enabled: Sanitizers,
    /// Those whose failure is a trap, which needs no library.
    pub trapping: Sanitizers,
    /// Those after whose report the program goes on.
    pub recovering: Sanitizers,
}

impl Default for Sanitizing {
    fn default() -> Self {
        let none = Sanitizers::empty();
        Self { enabled: none, trapping: none, recovering: Sanitizers::INLINE }
    }
}

impl Sanitizing {
    pub fn has(self, any: Sanitizers) -> bool {
        self.enabled.intersects(any)
    }

    /// Whether any check calls UBSan's library.
    pub fn reports_undefined(self) -> bool {
        self.has(Sanitizers::INLINE - self.trapping)
    }
}

/// `-finstrument-functions`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    BeforeInlining,
    AfterInlining,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct UnwindTables {
    /// `-funwind-tables`: right at every call.
    pub at_calls: bool,
    /// `-fasynchronous-unwind-tables`: right at every instruction. The target has the default.
    pub everywhere: Option<bool>,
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

impl Options {
    /// Whether anything reads the marks at which a local's life starts and ends.
    pub(super) fn marks_lifetimes(&self) -> bool {
        self.optimizes() || self.sanitizing.has(Sanitizers::ADDRESS)
    }

    pub(super) fn optimizes(&self) -> bool {
        self.goal != Goal::Unoptimized
    }
}
