//! From optimized IR to assembly or an object, with the steps that need the sizes of frames.

use super::{Outcome, session::Session, unit::Unit};
use crate::{
    codegen,
    codegen::{DebugLevel, PROBES_STACK},
    diagnostics::{Diagnostic, Kind, Warning},
    instrument,
    llvm::{self, FileKind, Function, Module, Slot, Value},
    target::{InstructionSet, ObjectFormat, StackProbe},
};

type Emitted = Result<Vec<u8>, String>;

impl Session<'_> {
    pub fn emit(&mut self, unit: &Unit, kind: FileKind) -> Outcome<Emitted> {
        let Unit { module, machine, .. } = unit;
        let is_usual = self.target.outlines_atomics() && !self.options.freestanding;
        if self.options.outlines_atomics.unwrap_or(is_usual) {
            outline_atomics(module, &self.target.llvm_features());
        }
        let is_described = self.options.code.debug.level == DebugLevel::Full;
        let split = (self.options.splits_debug_information && is_described)
            .then(|| (self.companion)("dwo"))
            .flatten();
        if self.target.system().format == ObjectFormat::Elf {
            module.place_hooks();
            codegen::supply_half_routines(module, self.target);
            if self.target.is_home_of(InstructionSet::Sme) {
                codegen::supply_sme_routines(module);
            }
        }
        if self.target.emulates_thread_locals() {
            module.emulate_thread_locals();
        }
        if !self.target.can_probe_stack() && definitions(module).any(wants_probes) {
            let unprobed = self.probe_stack(unit, kind)?;
            if let Some(emitted) =
                unprobed.filter(|_| self.options.frame_limit.is_none() && split.is_none())
            {
                return Ok(emitted);
            }
        }
        if let Some(limit) = self.options.frame_limit {
            ask_for_frames(module, limit as u64);
        }
        match split {
            Some(path) => {
                if self.options.frame_limit.is_some() {
                    // The messages of another process would not pass through the `-W` flags.
                    _ = machine.emit(&module.duplicate(), kind);
                    ask_for_frames(module, u32::MAX.into());
                }
                self.emit_split(unit, kind, &path).map(Ok)
            }
            None => Ok(machine.emit(module, kind)),
        }
    }

    /// Emits a copy to learn the frames' sizes. Gives that, if no frame needs a probe.
    fn probe_stack(&mut self, unit: &Unit, kind: FileKind) -> Outcome<Option<Emitted>> {
        let (module, target) = (&unit.module, self.target);
        for function in definitions(module).filter(|&it| wants_probes(it)) {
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
            if let Some(function) = module.function(name).filter(|&it| wants_probes(it))
                && let Some(probe) = function.target(target).stack_probe()
            {
                instrument::probe_frame(function, bytes, probe);
            }
        }
        Ok(messages.is_empty().then_some(emitted))
    }

    /// `-mgeneral-regs-only`. LLVM would pass such values in a way that no other code expects.
    pub fn refuse_floats(&mut self, module: &Module) -> Outcome {
        let is_float = |value: Value| value.ty().is_float() || value.ty().is_vector();
        for function in definitions(module) {
            let mut values = function.instructions().flat_map(|it| it.operands().chain([it]));
            if !function.target(self.target).has_float_registers()
                && (function.parameters().any(is_float) || values.any(is_float))
            {
                let (name, flag) = (function.name(), "-mgeneral-regs-only");
                let text = format!("'{name}' uses floating point or vectors, which {flag} forbids");
                let span = self.function_spans.get(name).copied();
                self.diagnostics.report(Diagnostic::new(Kind::Error, span, text));
            }
        }
        self.checkpoint()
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

/// Done this late, it does not keep one function from being inlined into another.
fn outline_atomics(module: &Module, default_features: &str) {
    for function in definitions(module) {
        let own = function.string_attribute("target-features").unwrap_or(default_features);
        let features = module
            .context()
            .string_attribute("target-features", &format!("{own},+outline-atomics"));
        function.add_attribute(Slot::Function, features);
    }
}

fn wants_probes(function: Function) -> bool {
    function.string_attribute(PROBES_STACK).is_some()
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
