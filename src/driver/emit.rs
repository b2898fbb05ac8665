//! From optimized IR to assembly or an object, with the steps that need the sizes of frames.

use super::{Outcome, session::Session, unit::Unit};
use crate::{
    codegen,
    diagnostics::{Diagnostic, Kind, Warning},
    instrument,
    llvm::{self, FileKind, Function, Module, Slot},
    target::{InstructionSet, ObjectFormat, StackProbe},
};

type Emitted = Result<Vec<u8>, String>;

impl Session<'_> {
    pub fn emit(&mut self, unit: &Unit, kind: FileKind) -> Outcome<Emitted> {
        let Unit { module, machine, .. } = unit;
        if self.target.system().format == ObjectFormat::Elf {
            module.place_hooks();
            if self.target.is_home_of(InstructionSet::Sme) {
                codegen::supply_sme_routines(module);
            }
        }
        if self.target.emulates_thread_locals() {
            module.emulate_thread_locals();
        }
        if self.options.code.probes_stack && !self.target.can_probe_stack() {
            let unprobed = self.probe_stack(unit, kind)?;
            if let Some(emitted) = unprobed.filter(|_| self.options.frame_limit.is_none()) {
                return Ok(emitted);
            }
        }
        if let Some(limit) = self.options.frame_limit {
            ask_for_frames(module, limit as u64);
        }
        Ok(machine.emit(module, kind))
    }

    /// Emits a copy to learn the frames' sizes. Gives that, if no frame needs a probe.
    fn probe_stack(&mut self, unit: &Unit, kind: FileKind) -> Outcome<Option<Emitted>> {
        let (module, target) = (&unit.module, self.target);
        for function in definitions(module) {
            let Some(probe) = function.target(target).stack_probe() else {
                let text = "-fstack-clash-protection needs Arm or Thumb-2 code, and no M profile";
                return self.fail(unit.error(text));
            };
            instrument::probe_variable_sizes(module, function, probe);
        }
        self.relay_llvm_messages(unit)?;
        let copy = module.duplicate();
        ask_for_frames(&copy, StackProbe::STEP);
        let emitted = unit.machine.emit(&copy, kind);
        // Any other message comes again from the second emission.
        let messages = module.context().take_messages();
        for (name, bytes) in messages.iter().filter_map(large_frame) {
            if let Some(function) = module.function(name)
                && let Some(probe) = function.target(target).stack_probe()
            {
                instrument::probe_frame(function, bytes, probe);
            }
        }
        Ok(messages.is_empty().then_some(emitted))
    }

    /// Turns a message of LLVM's into `-Wframe-larger-than`, if that is what it is about.
    pub fn report_large_frame(&mut self, message: &llvm::Message) -> bool {
        let Some(((name, bytes), limit)) = large_frame(message).zip(self.options.frame_limit)
        else {
            return false;
        };
        let text =
            format!("the frame size of '{name}' is {bytes} bytes, over the limit of {limit}");
        // The optimizer names a changed copy of `f` as `f.specialized.1`.
        let span = self.function_spans.get(name.split('.').next().unwrap_or(name)).copied();
        self.diagnostics.report(Diagnostic::new(
            Kind::Warning(Warning::FrameLargerThan),
            span,
            text,
        ));
        true
    }
}

fn definitions<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> {
    module.functions().filter(|function| !function.is_declaration())
}

fn ask_for_frames(module: &Module, larger_than: u64) {
    let limit = module.context().string_attribute("warn-stack-size", &larger_than.to_string());
    definitions(module).for_each(|function| function.add_attribute(Slot::Function, limit));
}

/// Reads `stack frame size (N) exceeds limit (M) in function 'NAME'`.
fn large_frame(message: &llvm::Message) -> Option<(&str, u64)> {
    let (bytes, rest) = message.text.split_once("stack frame size (")?.1.split_once(')')?;
    let name = rest.split_once(" in function '")?.1.trim_end().strip_suffix('\'')?;
    Some((name, bytes.parse().ok()?))
}
