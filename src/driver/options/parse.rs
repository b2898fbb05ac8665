//! From a command line to its options.

use std::ffi::{OsStr, OsString};

use super::{Options, Query, RemarkOptions, Stop, flag, words};
use crate::{
    codegen::{DebugLevel, FramePointer},
    diagnostics::Message,
    dialect::Standard,
    driver::input::Input,
    target::{ObjectFormat, PositionIndependence, System, Triple},
    tree::Sanitizers,
};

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
        options.settle_action();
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

    /// Fills in what the flags that choose an action imply.
    fn settle_action(&mut self) {
        self.emits_llvm |= self.is_brief && self.stop == Stop::Link;
        if self.shows_source || self.asks(Query::Cycles) {
            // Lines are found by the names that the files really have.
            self.code.debug.level = DebugLevel::LineTables;
            self.code.debug.prefix_map.clear();
        }
        match self.query {
            Some(Query::Cycles) => {
                self.selection.accept_any_cpu();
                *self = self.optimized();
            }
            Some(Query::NeededMarch) => self.error_limit = 0,
            None if self.instruction.is_some() => {
                self.query = Some(Query::ListBuiltins(String::new()))
            }
            _ => {}
        }
    }

    /// Fills in what follows from several flags together.
    pub(super) fn settle(&mut self) {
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
        if debug.level == DebugLevel::None && (self.matrix.remarks || self.matrix.explains) {
            debug.level = DebugLevel::Locations;
        } else if debug.level != DebugLevel::None && debug.directory.as_os_str().is_empty() {
            debug.directory = std::env::current_dir().unwrap_or_default();
        }
    }

    /// Takes what follows `-m`. Tables name the instruction sets, so those are checked later.
    pub(super) fn add_switch(&mut self, switch: String) {
        let Some(set) = switch.strip_suffix("-portable") else {
            return self.selection.switches.push(switch);
        };
        let unwanted = set.strip_prefix("no-");
        self.portable_sets.retain(|earlier| earlier != unwanted.unwrap_or(set));
        self.portable_sets.extend(unwanted.is_none().then(|| set.to_owned()));
    }

    pub(super) fn stop_at(&mut self, stop: Stop) {
        self.stop = self.stop.min(stop);
    }

    pub(super) fn add_file(&mut self, path: &OsStr) -> Result<(), String> {
        self.inputs.push(Input::file(path.into(), self.language)?);
        Ok(())
    }
}
