//! What the command line says. `table/` lists the flags, and `flag.rs` matches and explains them.

mod assembler;
mod flag;
mod float;
mod parse;
mod table;
mod target;
mod values;
pub(super) mod words;

use std::{ffi::OsString, num::NonZero, path::PathBuf};

pub use flag::help;
use regex_lite::Regex;
use strum::EnumString;

use super::{
    depfile::DepfileOptions,
    input::{Input, Language},
};
use crate::{
    codegen,
    diagnostics::{Diagnostic, Diagnostics, Kind, Message, Policy, Warning},
    dialect::{Contraction, Dialect, ScalableLength, Standard},
    matrix,
    preprocess::{MacroFlag, SearchPath, TextOptions},
    source::SourceMap,
    target::{Selection, Triple},
    tree::Sanitizers,
};

/// Where to stop. Of several, the earliest wins, whatever the order of the flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Preprocess,
    DumpAst,
    Check,
    Assembly,
    Object,
    Run,
    #[default]
    Link,
}

/// The moments at which `--dump-ir` can show the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum IrStage {
    BeforeMatrix,
    AfterMatrix,
    BeforePortable,
    AfterPortable,
}

/// A request for something other than the compiled inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Help,
    Version,
    VersionNumber,
    GdbPrinter,
    Triple,
    Targets,
    Explain(String),
    ListBuiltins(String),
    CheckRewrite(String),
    CheckBuiltin(String),
    NeededMarch,
    Cycles,
    Test,
    /// A flag that the linker's driver answers.
    Toolchain(OsString),
}

/// `-save-temps=`
#[derive(Clone, Copy, Debug)]
pub enum TemporaryPlace {
    WorkingFolder,
    BesideOutput,
}

#[derive(Clone, Debug, Default)]
pub struct RemarkOptions {
    pub passed: Option<Regex>,
    pub missed: Option<Regex>,
    pub saves_record: bool,
    pub record_path: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestOptions {
    pub blesses: bool,
    pub only_lists: bool,
    pub filter: Option<String>,
    /// In seconds, for each command.
    pub time_limit: Option<u64>,
}

/// A field that is an `Option` has a default that depends on other flags.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub inputs: Vec<Input>,
    /// The last `-x`.
    language: Option<Language>,
    pub output: Option<PathBuf>,
    pub query: Option<Query>,
    pub stop: Stop,
    pub emits_llvm: bool,
    pub dumped_stage: Option<IrStage>,
    pub is_brief: bool,
    pub shows_source: bool,
    pub prints_json: bool,
    /// `--instruction`
    pub instruction: Option<String>,
    /// `--against`
    pub reference: Option<String>,
    pub tests: TestOptions,
    pub jobs: Option<NonZero<usize>>,
    /// What follows `--` under `--run`.
    pub program_arguments: Vec<OsString>,

    triple: Option<Triple>,
    selection: Selection,
    pub sysroot: Option<PathBuf>,
    specs: Vec<String>,
    /// The names in `-mNAME-portable`.
    pub portable_sets: Vec<String>,
    /// `-msve-vector-bits=all`
    pub tries_every_length: bool,

    pub dialect: Dialect,
    gnu_inline: Option<bool>,
    trigraphs: Option<bool>,
    pub freestanding: bool,
    pub pthread: bool,
    pub tables: Vec<PathBuf>,

    /// Only the folders that flags name.
    pub search_path: SearchPath,
    pub omits_libc_headers: bool,
    /// `-undef`
    pub omits_system_macros: bool,
    pub macro_flags: Vec<MacroFlag>,
    pub macro_includes: Vec<PathBuf>,
    pub forced_includes: Vec<PathBuf>,
    pub macro_prefix_map: Vec<(PathBuf, PathBuf)>,
    pub text: TextOptions,
    pub depfile: DepfileOptions,

    pub level: Option<u8>,
    is_fast_level: bool,
    /// What `-fno-fast-math` goes back to.
    chosen_contraction: Contraction,
    omits_leaf_frame_pointer: bool,
    pub code: codegen::Options,
    /// `-mmark-bti-property`
    pub marks_assembly: bool,
    pub vectorizes_loops: Option<bool>,
    pub vectorizes_straight_lines: Option<bool>,
    pub unrolls_loops: Option<bool>,
    /// `-mllvm`
    pub llvm_options: Vec<String>,
    pub keeps_matrices: bool,
    pub matrix: matrix::Options,
    pub remarks: RemarkOptions,

    pub counts_arcs: bool,
    pub counts_atomically: Option<bool>,
    pub writes_coverage_notes: bool,
    pub optimizes_at_link: bool,
    pub outlines_atomics: Option<bool>,
    fixed_registers: Vec<String>,
    /// `-mgeneral-regs-only`
    pub refuses_floats: bool,
    pub assembler: assembler::AssemblerOptions,
    pub debug_compression: Option<&'static str>,
    pub splits_debug_information: bool,
    pub precompiled_headers: Vec<PathBuf>,
    pub saves_temporaries: Option<TemporaryPlace>,
    pub lists_headers: bool,
    /// `-MJ`
    pub database_entry: Option<PathBuf>,
    /// The command line, with response files unpacked.
    pub words: Vec<OsString>,
    pub gcc_toolchain: Option<PathBuf>,

    policy: Policy,
    error_limit: usize,
    /// `-Wframe-larger-than=`
    pub frame_limit: Option<usize>,
    /// Warnings about the command line itself.
    complaints: Vec<(Warning, String)>,
    pub colour: Option<bool>,
    pub is_verbose: bool,
    pub reports_time: bool,
}

impl Options {
    fn asks_about_builtins(&self) -> bool {
        matches!(
            self.query,
            Some(Query::Explain(_) | Query::ListBuiltins(_) | Query::CheckBuiltin(_))
        )
    }

    pub fn asks(&self, query: Query) -> bool {
        self.query == Some(query)
    }

    /// Whether the output is for a person to read, and so the same on every host.
    pub fn is_inspection(&self) -> bool {
        self.asks_about_builtins()
            || matches!(self.query, Some(Query::NeededMarch | Query::Cycles))
            || self.stop == Stop::DumpAst
            || self.emits_llvm && self.stop == Stop::Link
    }

    /// Whether the target may follow what the source needs. A brief listing starts from the host,
    /// as `-S` does, but no machine will run it.
    pub fn adapts_to_source(&self) -> bool {
        self.is_inspection() || self.is_brief
    }

    pub fn links(&self) -> bool {
        self.stop == Stop::Link && !self.emits_llvm && self.query.is_none()
    }

    /// Whether the product goes to a file whose name mcc chooses.
    pub fn writes_file(&self) -> bool {
        let has_file = self.links() || matches!(self.stop, Stop::Assembly | Stop::Object);
        has_file && self.output.is_none() && !self.is_brief
    }

    pub fn shows_warnings(&self) -> bool {
        !self.policy.is_silent
    }

    pub fn level(&self) -> u8 {
        self.level.unwrap_or(0)
    }

    /// These options at `-O2`, unless they give a level.
    pub fn optimized(&self) -> Self {
        let mut options = self.clone();
        if options.level.is_none() {
            (options.level, options.code.goal) = (Some(2), codegen::Goal::Speed);
            options.settle();
        }
        options
    }

    /// These options for a program that calls a builtin. Unless a flag gives the length of scalable
    /// vectors, they have `vector_bits`.
    pub fn for_probes(&self, vector_bits: u32) -> Self {
        let mut options = self.clone();
        let length = &mut options.dialect.scalable_length;
        *length = ScalableLength::Exactly(length.exact_bits().unwrap_or(vector_bits));
        options.code.lax_aliasing = true;
        options
    }

    /// These options for the module that the linker has merged, which has been instrumented.
    pub fn for_merged_module(&self) -> Self {
        let mut options = self.optimized();
        (options.optimizes_at_link, options.counts_arcs, options.writes_coverage_notes) =
            (false, false, false);
        (options.refuses_floats, options.splits_debug_information) = (false, false);
        options.code.sanitizing.enabled = Sanitizers::empty();
        options
    }

    pub fn has_trigraphs(&self) -> bool {
        self.trigraphs.unwrap_or(!self.dialect.gnu && self.dialect.standard < Standard::C23)
    }

    /// An empty collector that obeys the `-W` flags.
    pub fn diagnostics(&self) -> Diagnostics {
        Diagnostics::new(self.policy.clone(), self.error_limit)
    }

    pub fn complain(&mut self, warning: Warning, text: String) {
        self.complaints.push((warning, text));
    }

    /// What the user is to see of the warnings about the command line.
    pub fn complaints(&self) -> Vec<Message> {
        let mut diagnostics = self.diagnostics();
        for (warning, text) in &self.complaints {
            diagnostics.report(Diagnostic::new(Kind::Warning(*warning), None, text));
        }
        diagnostics.take_messages(&SourceMap::default())
    }
}
