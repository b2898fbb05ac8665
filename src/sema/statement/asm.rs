//! Inline assembly: its operands and its clobbers.

use super::{asm_constraint::Constraint, asm_template};
use crate::{
    sema::{Checked, Sema, expression::Operand},
    source::Span,
    syntax::ast,
    tree::{Asm, AsmArgument, AsmOperand, AsmPiece, ExprKind, StmtKind},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn file_scope_asm(&mut self, text: &ast::StringLiteral) {
        self.globals.assembly.push((self.arena.alloc_slice_copy(text.text.bytes), text.span));
    }

    pub(super) fn asm_statement(&mut self, asm: &ast::Asm, span: Span) -> Checked<StmtKind<'t>> {
        let operands = asm.outputs.iter().chain(asm.inputs).map(|operand| operand.name);
        let names: Vec<_> = operands
            .chain(asm.labels.iter().copied().map(Some))
            .map(|name| name.map(|name| name.symbol))
            .collect();
        let written: Vec<_> =
            asm.outputs.iter().chain(asm.inputs).map(|it| self.operand(it.value)).collect();
        let labels: Vec<_> = asm.labels.iter().map(|&name| self.jump_to(name, true)).collect();
        let clobbers = asm.clobbers.iter().map(|name| self.clobber(name));
        let clobbers: Vec<_> = clobbers.collect::<Checked<_>>()?;
        let written: Vec<_> = written.into_iter().collect::<Checked<_>>()?;
        let types: Vec<_> = written.iter().map(|operand| operand.ty()).collect();
        let mut operands = written.into_iter().zip(self.choose_constraints(asm, &types)?);
        let outputs = operands.by_ref().take(asm.outputs.len());
        let outputs: Vec<_> = outputs
            .map(|(it, constraint)| self.asm_output(it, constraint))
            .collect::<Checked<_>>()?;
        let inputs: Vec<_> = operands
            .map(|(it, constraint)| self.asm_input(it, constraint))
            .collect::<Checked<_>>()?;

        self.check_sizeless_operands(&outputs, &inputs)?;

        let text = &*self.arena.alloc_slice_copy(asm.template.text.bytes);
        let template = if asm.is_extended {
            let read_writes =
                outputs.iter().filter(|output| output.constraint.starts_with('+')).count();
            let operands = asm_template::Operands {
                names: &names,
                first_label: outputs.len() + inputs.len(),
                read_writes,
            };
            let has_dialects = self.frame.target.assembly().has_dialects;
            asm_template::parse(text, &operands, has_dialects)
                .or_else(|message| self.fail(asm.template.span, message))?
        } else {
            vec![AsmPiece::Text(text)]
        };
        if asm.is_goto && labels.is_empty() {
            return self.fail(span, "'asm goto' needs at least one label");
        }
        Ok(StmtKind::Asm(self.arena.alloc(Asm {
            template: self.arena.alloc_slice_copy(&template),
            is_volatile: asm.is_volatile || asm.is_goto || outputs.is_empty(),
            outputs: self.arena.alloc_slice_copy(&outputs),
            inputs: self.arena.alloc_slice_copy(&inputs),
            clobbers: self.arena.alloc_slice_copy(&clobbers),
            labels: self.arena.alloc_slice_copy(&labels),
        })))
    }

    fn clobber(&mut self, literal: &ast::StringLiteral) -> Checked<&'static str> {
        let name = self.symbol_in(literal.text, literal.span)?.as_str();
        if let Some(name) = self.frame.target.assembly().register(name) {
            return Ok(name);
        }
        self.fail(
            literal.span,
            format!("'{name}' is not \"memory\", \"cc\" or a register of this target"),
        )
    }

    fn asm_output(
        &mut self,
        written: Operand<'t>,
        allowed: Constraint<'t>,
    ) -> Checked<AsmOperand<'t>> {
        let argument = match written {
            Operand::Place(place) if !allowed.allows_register => {
                self.address_of(written, place.span)?;
                AsmArgument::Memory(place)
            }
            _ => AsmArgument::Output(self.modifiable(written)?),
        };
        Ok(AsmOperand { constraint: allowed.text, argument })
    }

    fn asm_input(
        &mut self,
        written: Operand<'t>,
        allowed: Constraint<'t>,
    ) -> Checked<AsmOperand<'t>> {
        let argument = match written {
            Operand::Place(place) if allowed.allows_memory && !allowed.allows_register => {
                self.address_of(written, place.span)?;
                AsmArgument::Memory(place)
            }
            _ if !written.ty().is_complete()
                && written.ty().as_array().is_none()
                && written.ty().as_function().is_none() =>
            {
                return self.fail(
                    written.span(),
                    format!("an operand cannot have type {}", written.ty().quoted()),
                );
            }
            Operand::Value(value) if allowed.allows_memory && !allowed.allows_register => {
                AsmArgument::Memory(self.materialize(value))
            }
            _ => {
                let value = self.read(written)?;
                let folded = self.static_value(value).filter(|_| !allowed.allows_register);
                let folded = folded.map(|constant| ExprKind::Constant(self.arena.alloc(constant)));
                AsmArgument::Input(
                    folded.map_or(value, |kind| self.node(kind, value.ty, value.span)),
                )
            }
        };
        Ok(AsmOperand { constraint: allowed.text, argument })
    }
}
