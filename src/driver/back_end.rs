//! From IR to the product: mcc's own two stages, LLVM's passes, and emission.

use std::{iter, process};

use super::{
    Outcome, console,
    input::Language,
    lto,
    options::IrStage,
    session::{Product, Session},
    unit::Unit,
};
use crate::{
    builtins::Catalog,
    codegen::TRANSPOSED_MATRICES,
    diagnostics::{Diagnostic, Kind, Message, Position, Severity},
    dialect::MatrixLayout,
    llvm::{self, FileKind, Machine, MachineOptions, Module},
    matrix::{self, RemarkKind},
    portable, repair,
};

impl Session<'_> {
    /// Makes the target's machine, and gives `module` its triple and layout.
    pub fn machine_for(&mut self, module: &Module) -> Outcome<Machine> {
        let machine = Machine::new(&MachineOptions {
            arch: self.target.arch,
            triple: self.target.triple(),
            cpu: self.target.llvm_cpu(),
            features: &self.target.llvm_features(),
            level: self.options.level(),
            position_independent: self.options.code.position_independence.is_some(),
        });
        let machine = self.require(machine.map_err(Message::error))?;
        machine.configure(module);
        Ok(machine)
    }

    pub fn finish(&mut self, unit: &Unit, catalog: &Catalog, product: Product) -> Outcome<Vec<u8>> {
        let module = &unit.module;
        self.review_row_calls(catalog)?;
        if product == Product::Nothing {
            return Ok(Vec::new());
        }
        if self.options.refuses_floats {
            self.refuse_floats(module)?;
        }
        self.copy_loops(unit);
        let is_wanted = |stage| self.options.dumped_stage == Some(stage);
        let stops_before_matrix = is_wanted(IrStage::BeforeMatrix);
        let stops_after_matrix =
            is_wanted(IrStage::AfterMatrix) || is_wanted(IrStage::BeforePortable);
        if !stops_before_matrix && !self.options.keeps_matrices {
            let decisions = self.lower_matrices(unit, catalog)?;
            if self.options.matrix.explains {
                return Ok(decisions.into_bytes());
            }
        }
        if !stops_before_matrix && !stops_after_matrix {
            self.lower_foreign_intrinsics(unit, catalog)?;
        }
        // Verifying would take a twentieth of an unoptimized compile, and could only find a bug in mcc.
        let is_routine = self.options.level() == 0
            && product == Product::Object
            && unit.language != Language::Ir
            && self.options.tables.is_empty();
        if !is_routine {
            let verdict = module.verify().map_err(|fault| console::internal_error(&fault));
            self.require(verdict)?;
        }
        self.stopwatch.lap("verify");
        if self.options.dumped_stage.is_none() {
            self.count_lines(unit)?;
            self.optimize(unit)?;
            self.sanitize(unit)?;
        }
        if self.options.optimizes_at_link
            && product == Product::Object
            && !unit.language.is_assembly()
        {
            lto::embed(module);
        }
        if !matches!(product, Product::Ir | Product::Bitcode) {
            repair::repair(module, self.target);
        }
        let emitted = match product {
            Product::Ir if self.options.is_brief => Ok(self.brief_ir(module)),
            Product::Ir => Ok(module.to_string().into_bytes()),
            Product::Bitcode => Ok(module.bitcode()),
            Product::Assembly => self.emit(unit, FileKind::Assembly)?,
            Product::Execution => return self.execute(unit),
            _ => self.emit(unit, FileKind::Object)?,
        };
        self.stopwatch.lap("emit");
        self.relay_llvm_messages(unit)?;
        let bytes = self.require(emitted.map_err(Message::error))?;
        match product {
            Product::Object => self.compressed(bytes),
            Product::Assembly if self.options.is_brief => Ok(self.brief_assembly(&bytes)),
            _ => Ok(bytes),
        }
    }

    fn review_row_calls(&mut self, catalog: &Catalog) -> Outcome {
        let own_rows = catalog.user_builtins().map(|builtin| &*builtin.name).collect();
        super::suspects::prepare(&self.sites, &own_rows, &self.sources);
        for complaint in std::mem::take(&mut self.sites.complaints) {
            self.diagnostics.report(complaint);
        }
        self.checkpoint()
    }

    pub fn matrix_options(&self, module: &Module) -> matrix::Options {
        let is_row_major = self.options.dialect.matrix_layout == MatrixLayout::RowMajor;
        matrix::Options {
            row_major: is_row_major && !module.has_flag(TRANSPOSED_MATRICES),
            is_mirrored: is_row_major || module.has_flag(TRANSPOSED_MATRICES),
            ..self.options.matrix
        }
    }

    /// Returns the text of `--dump-plan`.
    fn lower_matrices(&mut self, unit: &Unit, catalog: &Catalog) -> Outcome<String> {
        let options = self.matrix_options(&unit.module);
        let (Unit { module, machine, .. }, diagnostics) = (unit, &mut self.diagnostics);
        let lowered = matrix::lower(module, machine, self.target, &options, catalog, diagnostics);
        self.checkpoint()?;
        let matrix::Report { remarks, decisions } =
            self.require(lowered.map_err(|reason| unit.error(&reason)))?;
        let wishes = &self.options.remarks;
        for remark in &remarks {
            let (flag, pattern) = match remark.kind {
                RemarkKind::Passed => ("-Rpass", &wishes.passed),
                RemarkKind::Missed => ("-Rpass-missed", &wishes.missed),
            };
            if pattern.as_ref().is_some_and(|pattern| pattern.is_match(matrix::PASS_NAME)) {
                let mut message = Message::new(Severity::Remark, remark.message());
                message.flag = Some(format!("{flag}={}", matrix::PASS_NAME));
                let location = remark.location.as_ref();
                message.position = location.map(|it| Position::new(&it.file, it.line, it.column));
                self.tell(message);
            }
        }
        self.remarks = remarks;
        self.stopwatch.lap("matrix");
        Ok(decisions)
    }

    fn lower_foreign_intrinsics(&mut self, unit: &Unit, catalog: &Catalog) -> Outcome {
        let lowered = portable::lower(&unit.module, self.target, self.machine(), catalog);
        self.stopwatch.lap("portable");
        self.require(lowered.map_err(|reason| unit.error(&reason)))
    }

    fn optimize(&mut self, unit: &Unit) -> Outcome {
        self.run_pipeline(unit)?;
        for complaint in self.sites.forbidden_calls.remaining(&unit.module) {
            self.diagnostics.report(complaint);
        }
        self.checkpoint()
    }

    /// Runs the program, and ends the process as returning from `main` would.
    fn execute<T>(&mut self, unit: &Unit) -> Outcome<T> {
        let name = iter::once(unit.path.clone().into_os_string());
        let arguments: Vec<_> = name.chain(self.options.program_arguments.clone()).collect();
        let program = llvm::Program::load(&unit.module, self.options.level() > 0);
        self.stopwatch.lap("load");
        self.relay_llvm_messages(unit)?;
        let program = self.require(program.map_err(|reason| unit.error(&reason)))?;
        if self.options.reports_time {
            console::log(self.stopwatch.report(&unit.path));
        }
        process::exit(program.run(&arguments))
    }

    pub fn relay_llvm_messages(&mut self, unit: &Unit) -> Outcome {
        let mut outcome = Ok(());
        for message in unit.module.context().take_messages() {
            if self.report_large_frame(&message) {
                continue;
            }
            let llvm::Message { severity, text } = message;
            let assembler = &self.options.assembler;
            let is_of_assembly = text.starts_with("<inline asm>") || !unit.assembly.is_empty();
            let is_error =
                severity == llvm::Severity::Error || is_of_assembly && assembler.has_fatal_warnings;
            if let (Some(span), text) = self.sites.assembly.explain(&text)
                && is_error
            {
                self.diagnostics.report(Diagnostic::new(Kind::Error, span, text));
            } else if is_error {
                outcome = self.fail(unit.located(Severity::Error, &text));
            } else if self.options.shows_warnings() && !(is_of_assembly && assembler.is_silent) {
                self.tell(unit.located(Severity::Warning, &text));
            }
        }
        self.checkpoint().and(outcome)
    }
}
