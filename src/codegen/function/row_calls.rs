//! Looks at the machine's intrinsics that a table's row has emitted.

use std::iter;

use super::{FunctionEmitter, Operand};
use crate::{
    builtins::Builtin,
    codegen::sites::IntrinsicSite,
    diagnostics::{Diagnostic, Kind, Warning},
    dialect::Exceptions,
    llvm::Value,
    source::Span,
    support::Symbol,
    target::InstructionSet,
};

/// The starts of the names of intrinsics that belong to one kind of machine.
const FAMILIES: [(&str, InstructionSet); 3] = [
    ("llvm.aarch64.", InstructionSet::Neon),
    ("llvm.arm.", InstructionSet::Neon),
    ("llvm.x86.", InstructionSet::X86),
];

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// Lets `emit` call the builtin `row`, and notes where its intrinsics came from.
    pub(super) fn tracing_row(
        &mut self,
        row: &Builtin,
        span: Span,
        emit: impl FnOnce(&mut Self) -> Operand<'c, 't>,
    ) -> Operand<'c, 't> {
        let before = self.builder.block().last();
        let result = emit(self);
        let block = self.builder.block();
        let first = before.filter(|it| it.block() == block).map_or(block.first(), Value::next);
        let mut is_imitated = false;
        for call in iter::successors(first, |it| it.next()) {
            let Some(name) = call.intrinsic_name() else { continue };
            let Some(&(_, set)) = FAMILIES.iter().find(|(start, _)| name.starts_with(start)) else {
                continue;
            };
            let row = Symbol::new(&row.name);
            let bits = call.arguments().map(|it| it.ty().bits()).max().unwrap_or(0);
            let site =
                IntrinsicSite { intrinsic: name, bits, row, function: self.global.symbol(), span };
            self.unit.sites.borrow_mut().intrinsics.push(site);
            is_imitated |= !self.target.is_home_of(set) && computes_with_floats(call);
        }
        if self.float.rules.environment.exceptions != Exceptions::Ignore
            && (is_imitated || row.imitates_arithmetic())
        {
            self.refuse_exceptions(&row.name, span);
        }
        result
    }

    /// Another machine's instruction is imitated by several, which raise exceptions of their own.
    fn refuse_exceptions(&self, row: &str, span: Span) {
        let kind = match self.float.rules.asks_for_exceptions {
            true => Kind::Error,
            // `FENV_ACCESS` mostly stands for the rounding mode, which is followed.
            false => Kind::Warning(Warning::IgnoredPragmas),
        };
        let message = format!(
            "on this machine '{row}' cannot raise its instruction's floating-point exceptions"
        );
        let mut complaint = Diagnostic::new(kind, span, message);
        complaint.help("its result is right all the same: put '#pragma clang fp exceptions(ignore)' in the block");
        self.unit.sites.borrow_mut().complaints.push(complaint);
    }
}

fn computes_with_floats(call: Value) -> bool {
    call.arguments().chain([call]).any(|it| it.ty().is_float())
        && !call.arguments().any(|it| it.ty().is_pointer())
}
