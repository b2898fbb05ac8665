//! The target that the options choose, and the instruction sets that a program may use on it.

use std::ffi::OsString;

use super::{Options, Query, Stop, flag};
use crate::{
    builtins::Wishes,
    diagnostics::Message,
    dialect::Dialect,
    driver::input::{Input, Language},
    llvm,
    target::{
        Arch, ControlFlow, Feature, Host, Installation, InstructionSet, ObjectFormat, Target,
        Triple,
    },
};

impl Options {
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

    /// Whether each function gets the features that its builtins need.
    pub fn infers_features(&self) -> bool {
        self.adapts_to_source() && !self.names_machine() && !self.asks(Query::NeededMarch)
    }

    pub fn names_target(&self) -> bool {
        self.triple.is_some()
    }

    pub fn names_machine(&self) -> bool {
        self.selection.march.is_some() || self.selection.mcpu.is_some()
    }

    /// The host, with all the features that it has.
    pub fn this_machine() -> Result<Target, Message> {
        let mut options = Self::default();
        options.selection.march = Some("native".into());
        options.target(Triple::host())
    }

    /// The target before any input is read. The flags of an inspection, or of a module of IR, may
    /// suit only another than the default.
    pub fn first_target(&self) -> Result<Target, Message> {
        let is_ir = |input: &Input| matches!(input, Input::Source(_, Language::Ir));
        let is_all_ir = !self.inputs.is_empty() && self.inputs.iter().all(is_ir);
        let waits = self.may_change_target() && (is_all_ir || self.adapts_to_source());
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
}
