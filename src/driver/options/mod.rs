//! What the command line says. `table.rs` lists the flags, and `flag.rs` matches and explains them.

mod assembler;
mod build_flags;
mod checking_flags;
mod flag;
mod float;
mod table;
mod values;
pub(super) mod words;

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

pub use flag::help;
use regex_lite::Regex;
use strum::EnumString;

use super::{
    depfile::DepfileOptions,
    input::{Input, Language},
};
use crate::{
    builtins::Wishes,
    codegen::{self, DebugLevel, FramePointer},
    diagnostics::{Diagnostic, Diagnostics, Kind, Message, Policy, Warning},
    dialect::{Contraction, Dialect, Standard},
    llvm, matrix,
    preprocess::{MacroFlag, SearchPath, TextOptions},
    source::SourceMap,
    target::{
        Arch, ControlFlow, Feature, Host, Installation, InstructionSet, ObjectFormat,
        PositionIndependence, Selection, System, Target, Triple,
    },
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

/// A request that is answered without compiling any input.
#[derive(Clone, Debug)]
pub enum Query {
    Help,
    Version,
    VersionNumber,
    GdbPrinter,
    Triple,
    Targets,
    Explain(String),
    ListBuiltins(String),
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
    pub prints_json: bool,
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
    /// Reads a command line, without the program's name.
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, Message> {
        let (words, after_dashes) = words::expand(arguments)?;
        let read = |system| {
            let mut options = Self::defaults_of(system);
            flag::apply_all(&mut options, words.clone()).map(|()| options).map_err(Message::error)
        };
        // Flags override the system's defaults, and yet a flag says which system it is.
        let mut options = read(Triple::host().record.system)?;
        if !options.default_triple().record.is_host() {
            options = read(options.default_triple().record.system)?;
        }
        if options.stop == Stop::Run {
            options.program_arguments = after_dashes;
        } else {
            after_dashes
                .iter()
                .try_for_each(|path| options.add_file(path))
                .map_err(Message::error)?;
        }
        if let Some(name) = options.assembler.unfinished {
            return Err(Message::error(format!("the assembler's '{name}' needs a value")));
        }
        options.words = words;
        options.settle();
        Ok(options)
    }

    fn defaults_of(system: &System) -> Self {
        let mut options = Self { error_limit: 20, ..Self::default() };
        options.code.position_independence = system
            .is_position_independent
            .then_some(PositionIndependence { level: 2, is_executable: true });
        options.code.ignores_errno = !system.math_sets_errno;
        options.code.stack_protector = system.stack_protector;
        options
    }

    /// Fills in what follows from several flags together.
    fn settle(&mut self) {
        self.dialect.gnu_inline = self.gnu_inline.unwrap_or(self.dialect.standard == Standard::C89);
        self.policy.standard = Some(self.dialect.standard);
        self.dialect.knows_library &= !self.freestanding;
        if self.freestanding {
            self.code.unwind_tables.everywhere.get_or_insert(false);
        }
        if self.default_triple().record.system.format == ObjectFormat::MachO {
            // The loader takes no other kind of code.
            self.code.position_independence =
                Some(PositionIndependence { level: 2, is_executable: false });
        }
        self.dialect.math_errno = !self.code.ignores_errno;
        if self.omits_leaf_frame_pointer && self.code.frame_pointer == Some(FramePointer::All) {
            self.code.frame_pointer = Some(FramePointer::NonLeaf);
        }
        self.matrix.optimize = self.level() > 0;
        let RemarkOptions { passed, missed, saves_record, .. } = &self.remarks;
        self.matrix.remarks = *saves_record || passed.is_some() || missed.is_some();
        let debug = &mut self.code.debug;
        // GCC's libraries find a line for a stack trace only in a function that is described.
        if self.code.sanitizing.has(Sanitizers::INLINE.complement()) {
            debug.level = DebugLevel::Full;
        } else if debug.level == DebugLevel::None
            && (self.counts_arcs || self.writes_coverage_notes)
        {
            debug.level = DebugLevel::Locations;
        }
        // Remarks need only lines, so asking for them leaves the IR the same in every folder.
        if debug.level == DebugLevel::None && self.matrix.remarks {
            debug.level = DebugLevel::Locations;
        } else if debug.level != DebugLevel::None && debug.directory.as_os_str().is_empty() {
            debug.directory = std::env::current_dir().unwrap_or_default();
        }
    }

    /// Takes what follows `-m`. Tables name the instruction sets, so those are checked later.
    fn add_switch(&mut self, switch: String) {
        let Some(set) = switch.strip_suffix("-portable") else {
            return self.selection.switches.push(switch);
        };
        let unwanted = set.strip_prefix("no-");
        self.portable_sets.retain(|earlier| earlier != unwanted.unwrap_or(set));
        self.portable_sets.extend(unwanted.is_none().then(|| set.to_owned()));
    }

    fn asks_about_builtins(&self) -> bool {
        matches!(self.query, Some(Query::Explain(_) | Query::ListBuiltins(_)))
    }

    /// The foreign instruction sets that a program may use.
    pub fn wishes(&self) -> Wishes {
        let has_all = self.stop == Stop::Run || self.asks_about_builtins();
        Wishes { named: self.portable_sets.clone(), has_all }
    }

    /// The dialect, with the length of scalable vectors fixed where fixed ones stand in for them.
    pub fn dialect_for(&self, target: Target) -> Dialect {
        let is_named = |name: &String| name.parse() == Ok(InstructionSet::Sve);
        let is_emulated = match target.is_home_of(InstructionSet::Sve) {
            true if self.stop == Stop::Run => !target.has(Feature::Sve),
            true => self.portable_sets.iter().any(is_named) && !target.has(Feature::Sve),
            false => {
                self.stop == Stop::Run
                    || self.asks_about_builtins()
                    || !self.portable_sets.is_empty()
            }
        };
        let length = self.dialect.scalable_length;
        let scalable_length =
            if is_emulated { length.emulated(target.vector_bits()) } else { length };
        Dialect { scalable_length, ..self.dialect }
    }

    /// Whether the output is for a person to read, and so the same on every host.
    pub fn is_inspection(&self) -> bool {
        self.asks_about_builtins()
            || self.stop == Stop::DumpAst
            || self.emits_llvm && self.stop == Stop::Link
    }

    /// Whether each function gets the features that its builtins need.
    pub fn infers_features(&self) -> bool {
        self.is_inspection() && self.selection.march.is_none() && self.selection.mcpu.is_none()
    }

    /// The target before any input is read. The flags of an inspection, or of a module of IR, may
    /// suit only another than the default.
    pub fn first_target(&self) -> Result<Target, Message> {
        let is_ir = |input: &Input| matches!(input, Input::Source(_, Language::Ir));
        let is_all_ir = !self.inputs.is_empty() && self.inputs.iter().all(is_ir);
        let waits = self.may_change_target() && (is_all_ir || self.is_inspection());
        let other = || {
            Arch::ALL
                .into_iter()
                .find_map(|arch| self.target(Triple::usual(arch)).ok())
                .filter(|_| waits)
        };
        self.target(self.default_triple()).or_else(|error| other().ok_or(error))
    }

    pub fn default_triple(&self) -> Triple {
        self.triple.unwrap_or_else(if self.is_inspection() {
            Triple::for_inspection
        } else {
            Triple::host
        })
    }

    pub fn target(&self, triple: Triple) -> Result<Target, Message> {
        let host = || Host { cpu: llvm::host_cpu(), features: llvm::host_features() };
        let target = self.selection.target(triple, host).map_err(Message::error)?;
        self.check_code_flags(target).map_err(Message::error)?;
        Ok(target)
    }

    /// The target for an assembly file, which `-Wa,` may change.
    pub fn assembly_target(&self, target: Target) -> Result<Target, Message> {
        if self.assembler.target_flags.is_empty() {
            return Ok(target);
        }
        let (mut options, words) =
            (self.clone(), self.assembler.target_flags.iter().map(OsString::from));
        flag::apply_all(&mut options, words.collect()).map_err(Message::error)?;
        options.target(target.triple)
    }

    /// The features that keep LLVM away from registers, each after a comma.
    pub fn register_features(&self, target: Target) -> Result<String, String> {
        let fixed = self.fixed_registers.iter().map(|name| target.feature_that_reserves(name));
        let floats =
            self.refuses_floats.then(|| target.features_without_floats().map(String::from));
        fixed.chain(floats).map(|features| Ok(format!(",{}", features?))).collect()
    }

    fn check_code_flags(&self, target: Target) -> Result<(), String> {
        target.control_flow(self.code.control_flow)?;
        self.register_features(target)?;
        if self.outlines_atomics == Some(true) && !target.can_outline_atomics() {
            return Err("-moutline-atomics is only for AArch64".into());
        }
        let needs_elf = self.optimizes_at_link
            || self.splits_debug_information
            || self.debug_compression.is_some();
        if needs_elf && target.system().format != ObjectFormat::Elf {
            return Err("-flto, -gsplit-dwarf and -gz are only for ELF targets".into());
        }
        if self.marks_assembly
            && target.control_flow(ControlFlow::STANDARD) != Ok(ControlFlow::STANDARD)
        {
            return Err("-mmark-bti-property is only for AArch64".into());
        }
        if self.code.zeroed_registers.is_some() && !target.can_zero_registers() {
            return Err("-fzero-call-used-regs is only for AArch64 and x86-64".into());
        }
        Ok(())
    }

    /// Whether a module of IR may bring its own triple.
    pub fn may_change_target(&self) -> bool {
        self.triple.is_none() && self.stop != Stop::Run
    }

    pub fn installation(&self, target: Target) -> Installation<'_> {
        Installation { target, sysroot: self.sysroot.as_deref(), specs: &self.specs }
    }

    pub fn links(&self) -> bool {
        self.stop == Stop::Link && !self.emits_llvm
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

    fn stop_at(&mut self, stop: Stop) {
        self.stop = self.stop.min(stop);
    }

    fn add_file(&mut self, path: &OsStr) -> Result<(), String> {
        self.inputs.push(Input::file(path.into(), self.language)?);
        Ok(())
    }
}
