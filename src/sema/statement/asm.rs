//! Inline assembly: its operands and their constraints.

use itertools::Itertools;

use super::{asm_template, clobber};
use crate::{
    sema::{Checked, Sema, expression::Operand},
    source::Span,
    support::Symbol,
    syntax::ast,
    target::Arch,
    tree::{Asm, AsmArgument, AsmOperand, AsmPiece, ExprKind, StmtKind},
};

/// Where a constraint lets an operand be.
#[derive(Default)]
struct Allowed {
    register: bool,
    memory: bool,
}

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
        let choice = self.best_alternative(asm)?;
        let outputs: Vec<_> =
            asm.outputs.iter().map(|operand| self.asm_output(operand, choice)).collect();
        let output_names = &names[..outputs.len()];
        let inputs: Vec<_> = asm
            .inputs
            .iter()
            .map(|operand| self.asm_input(operand, choice, output_names))
            .collect();
        let labels: Vec<_> = asm.labels.iter().map(|&name| self.jump_to(name, true)).collect();
        let clobbers = asm.clobbers.iter().map(|name| self.clobber(name));
        let clobbers: Vec<_> = clobbers.collect::<Checked<_>>()?;
        let outputs: Vec<_> = outputs.into_iter().collect::<Checked<_>>()?;
        let inputs: Vec<_> = inputs.into_iter().collect::<Checked<_>>()?;

        let text = &*self.arena.alloc_slice_copy(asm.template.text.bytes);
        let template = if asm.is_extended {
            let read_writes =
                outputs.iter().filter(|output| output.constraint.starts_with('+')).count();
            let operands = asm_template::Operands {
                names: &names,
                first_label: outputs.len() + inputs.len(),
                read_writes,
            };
            let has_dialects = self.types.arch() == Arch::X86_64;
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
        if clobber::is_known(name, self.types.arch()) {
            return Ok(name);
        }
        self.fail(
            literal.span,
            format!("'{name}' is not \"memory\", \"cc\" or a register of this target"),
        )
    }

    /// Which of the comma-separated alternatives to use. LLVM crashes on some choices of its own.
    fn best_alternative(&mut self, asm: &ast::Asm) -> Checked<usize> {
        let mut penalties: Vec<u32> = Vec::new();
        for operand in asm.outputs.iter().chain(asm.inputs) {
            let span = operand.constraint.span;
            let alternatives = self.symbol_in(operand.constraint.text, span)?.as_str().split(',');
            let count = alternatives.clone().count();
            if !penalties.is_empty() && penalties.len() != count {
                return self
                    .fail(span, "all constraints must have the same number of alternatives");
            }
            penalties.resize(count, 0);
            for (penalty, alternative) in penalties.iter_mut().zip(alternatives) {
                let letters = alternative.trim_start_matches(['=', '+']);
                // Registers and memory take any value, and an immediate may not.
                *penalty += match allowed_by(letters, self.types.arch(), Some(asm.outputs.len())) {
                    Some(Allowed { register: false, memory: true }) => 1,
                    Some(Allowed { register: false, memory: false }) => 100,
                    _ => 0,
                };
            }
        }
        Ok(penalties.iter().position_min().unwrap_or(0))
    }

    /// One alternative of a constraint, after the `=` or `+` that stands for all of them.
    fn alternative(&mut self, operand: &ast::AsmOperand, choice: usize) -> Checked<&'t str> {
        let whole = self.symbol_in(operand.constraint.text, operand.constraint.span)?.as_str();
        let letters = whole.trim_start_matches(['=', '+']);
        let chosen = letters.split(',').nth(choice).unwrap_or_default();
        Ok(self.arena.alloc_str(&[&whole[..whole.len() - letters.len()], chosen].concat()))
    }

    fn asm_output(&mut self, operand: &ast::AsmOperand, choice: usize) -> Checked<AsmOperand<'t>> {
        let (span, constraint) = (operand.constraint.span, self.alternative(operand, choice)?);
        let allowed = constraint
            .strip_prefix(['=', '+'])
            .and_then(|rest| allowed_by(rest, self.types.arch(), None));
        let Some(allowed) = allowed.filter(|allowed| allowed.register || allowed.memory) else {
            return self
                .fail(span, format!("invalid output constraint '{constraint}' for this target"));
        };
        let written = self.operand(operand.value)?;
        let argument = match written {
            Operand::Place(place) if !allowed.register => {
                self.address_of(written, place.span)?;
                AsmArgument::Memory(place)
            }
            _ => AsmArgument::Output(self.modifiable(written)?),
        };
        Ok(AsmOperand { constraint, argument })
    }

    fn asm_input(
        &mut self,
        operand: &ast::AsmOperand,
        choice: usize,
        outputs: &[Option<Symbol>],
    ) -> Checked<AsmOperand<'t>> {
        let span = operand.constraint.span;
        let mut constraint = self.alternative(operand, choice)?.to_owned();
        for (index, name) in
            outputs.iter().enumerate().filter_map(|(index, name)| Some((index, (*name)?)))
        {
            constraint = constraint.replace(&format!("[{name}]"), &index.to_string());
        }
        let Some(allowed) = allowed_by(&constraint, self.types.arch(), Some(outputs.len())) else {
            return self
                .fail(span, format!("invalid input constraint '{constraint}' for this target"));
        };
        let written = self.operand(operand.value)?;
        let argument = match written {
            Operand::Place(place) if allowed.memory && !allowed.register => {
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
            Operand::Value(value) if allowed.memory && !allowed.register => {
                AsmArgument::Memory(self.materialize(value))
            }
            _ => {
                let value = self.read(written)?;
                let folded = self.static_value(value).filter(|_| !allowed.register);
                let folded = folded.map(|constant| ExprKind::Constant(self.arena.alloc(constant)));
                AsmArgument::Input(
                    folded.map_or(value, |kind| self.node(kind, value.ty, value.span)),
                )
            }
        };
        Ok(AsmOperand { constraint: self.arena.alloc_str(&constraint), argument })
    }
}

/// Reads a constraint. Only an input, for which `outputs` counts the outputs, may be tied to one.
fn allowed_by(constraint: &str, arch: Arch, outputs: Option<usize>) -> Option<Allowed> {
    // Registers, memory, immediates, and the letters that start a longer constraint.
    let (registers, memory, immediates, prefixes) = match arch {
        Arch::Aarch64 => ("wxyzS", "Q", "IJKLMNYZ", "U"),
        Arch::Arm => ("hltwx", "Q", "IJKLMNOj", "UT"),
        Arch::X86_64 => ("abcdSDAqQRlftuxvyk", "", "IJKLMNOGCeZ", "YW"),
    };
    let mut allowed = Allowed::default();
    let mut letters = constraint.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '&' | '%' | '*' | '?' | '!' | ' ' | 'i' | 'n' | 's' | 'E' | 'F' => {}
            '=' | '+' if outputs.is_none() => {}
            'r' | 'p' => allowed.register = true,
            'm' | 'o' | 'V' | '<' | '>' => allowed.memory = true,
            'g' | 'X' => allowed = Allowed { register: true, memory: true },
            '@' if constraint.starts_with("@cc") && outputs.is_none() => {
                return Some(Allowed { register: true, memory: false });
            }
            '0'..='9' => {
                let digits: String = std::iter::once(letter)
                    .chain(std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)))
                    .collect();
                allowed.register |= digits
                    .parse::<usize>()
                    .ok()
                    .filter(|&tied| Some(tied) < outputs)
                    .map(|_| true)?;
            }
            _ if registers.contains(letter) => allowed.register = true,
            _ if memory.contains(letter) => allowed.memory = true,
            _ if immediates.contains(letter) => {}
            _ if prefixes.contains(letter) => {
                letters.nth(usize::from(arch == Arch::Aarch64))?;
                let is_address = arch == Arch::Arm && letter == 'U';
                allowed.memory |= is_address;
                allowed.register |= !is_address;
            }
            _ => return None,
        }
    }
    Some(allowed).filter(|_| !constraint.is_empty())
}
