//! A module on its way through LLVM, and the two kinds of source that need no front end.

use std::path::PathBuf;

use super::{
    Outcome,
    input::{Language, Source},
    session::Session,
};
use crate::{
    codegen,
    diagnostics::{Diagnostic, Kind, Message, Position, Severity, Warning},
    llvm::{Context, Function, Machine, Module, Slot},
    matrix,
    source::Text,
    target::ControlFlow,
    target::Triple,
};

pub struct Unit<'c> {
    pub module: Module<'c>,
    pub machine: Machine,
    pub path: PathBuf,
    pub language: Language,
    /// The text of an assembly file, for its line markers.
    pub assembly: Vec<u8>,
}

impl Unit<'_> {
    pub fn error(&self, reason: &str) -> Message {
        Message::error(format!("in '{}': {}", self.path.display(), reason.trim_end()))
    }

    /// Reads a message from LLVM's assembler, which knows the whole file as inline assembly.
    pub fn located(&self, severity: Severity, text: &str) -> Message {
        let is_assembly =
            matches!(self.language, Language::Assembly | Language::AssemblyWithMacros);
        let name = if is_assembly { &self.path.to_string_lossy() } else { "<inline asm>" };
        let mut message = from_llvm(severity, &text.replacen("<inline asm>", name, 1), name);
        // Where LLVM names the file, it has followed the line markers itself.
        if text.starts_with("<inline asm>") {
            message.position =
                message.position.map(|at| self.before_preprocessing(&at).unwrap_or(at));
        }
        message
    }

    /// Follows the last line marker, such as `# 12 "file.S"`, that precedes a position.
    fn before_preprocessing(&self, position: &Position) -> Option<Position> {
        let text = String::from_utf8_lossy(&self.assembly);
        let earlier = text.lines().zip(1..position.line);
        let origins = earlier.filter_map(|(text, line)| {
            let (number, rest) = text.strip_prefix("# ")?.split_once(" \"")?;
            let line = number.parse::<u32>().ok()?.saturating_add(position.line - line - 1);
            Some(Position::new(rest.rsplit_once('"')?.0, line, position.column))
        });
        origins.last()
    }
}

/// Takes apart `name:line:column: error: text`, which LLVM follows with the line and a caret.
fn from_llvm(severity: Severity, report: &str, name: &str) -> Message {
    let report = report.trim_end();
    let parts = || {
        let mut fields = report.strip_prefix(name)?.strip_prefix(':')?.splitn(3, ':');
        let (line, column) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some((Position::new(name, line, column), fields.next()?.trim_start()))
    };
    let (position, text) =
        parts().map_or((None, report), |(position, text)| (Some(position), text));
    let text = text.trim_start_matches("error: ").trim_start_matches("warning: ");
    let mut message = Message::new(severity, text).abridged();
    message.position = position;
    message
}

impl Session<'_> {
    /// Reads a `.ll` or `.bc` file. Its own triple holds unless `--target` gives another.
    pub fn read_ir<'c>(&mut self, context: &'c Context, source: Source) -> Outcome<Unit<'c>> {
        let Source { path, language, bytes } = source;
        let name = path.to_string_lossy().into_owned();
        let fault =
            |reason: &str| Message::error(format!("in '{name}': {}", reason.trim_end())).abridged();
        let text = self.require(Text::new(&bytes).map_err(|error| fault(&error.to_string())))?;
        let parsed = Module::parse(context, &name, &text);
        let module =
            self.require(parsed.map_err(|report| from_llvm(Severity::Error, &report, &name)))?;
        let known = |it: &Function| it.is_intrinsic() || !it.name().starts_with("llvm.");
        if let Some(function) = module.functions().find(|function| !known(function)) {
            return self.fail(fault(&format!("LLVM 22 has no intrinsic '{}'", function.name())));
        }
        self.adopt_target(&module)?;
        let machine = self.machine_for(&module)?;
        self.require(module.verify().map_err(|report| fault(&format!("invalid IR: {report}"))))?;
        let shapes = matrix::check(&module, &self.matrix_options(&module));
        self.require(shapes.map_err(|reason| fault(&reason)))?;
        self.stopwatch.lap("read IR");
        Ok(Unit { module, machine, path, language, assembly: Vec::new() })
    }

    fn adopt_target(&mut self, module: &Module) -> Outcome {
        let triple = module.triple();
        let own = triple.parse::<Triple>().ok();
        if let Some(own) = own.filter(|_| self.options.may_change_target()) {
            self.target = self.require(self.options.target(own))?;
            return Ok(());
        }
        if triple.is_empty() || own.is_some_and(|own| own.record == self.target.record()) {
            return Ok(());
        }
        let text =
            format!("the module is for {triple}, but is compiled for {}", self.target.triple());
        self.diagnostics.report(Diagnostic::new(
            Kind::Warning(Warning::OverrideModule),
            None,
            text,
        ));
        let (cpu, features) = (self.target.llvm_cpu(), self.target.llvm_features());
        for function in module.functions() {
            for (key, value) in
                [("target-cpu", cpu), ("tune-cpu", cpu), ("target-features", &features)]
            {
                if function.string_attribute(key).is_some() {
                    function.add_attribute(
                        Slot::Function,
                        module.context().string_attribute(key, value),
                    );
                }
            }
        }
        self.checkpoint()
    }

    /// Makes an assembly file the whole text of a module, so that LLVM's assembler reads it.
    pub fn wrap_assembly<'c>(
        &mut self,
        context: &'c Context,
        mut source: Source,
    ) -> Outcome<Unit<'c>> {
        let module = Module::new(context, &source.path.to_string_lossy());
        let machine = self.machine_for(&module)?;
        if !self.options.assembler.symbols.is_empty() {
            source.bytes.splice(..0, self.assembly_prelude(&source.path));
        }
        module.append_assembly(&source.bytes);
        if self.options.marks_assembly {
            codegen::mark_protections(&module, ControlFlow::BRANCH_TARGETS);
        }
        let Source { path, language, bytes: assembly } = source;
        Ok(Unit { module, machine, path, language, assembly })
    }
}
