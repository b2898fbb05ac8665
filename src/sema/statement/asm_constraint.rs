//! Chooses among the places that the constraints of an `asm` statement allow.
//!
//! LLVM is not left to choose: it crashes on some choices of its own, and drops a vector's lanes
//! to fit a general register.

use itertools::Itertools;

use crate::{
    sema::{Checked, Sema},
    support::Symbol,
    syntax::ast,
    target::{Class, Code},
    types::Type,
};

/// One alternative of a constraint, with only the codes that suit its operand.
#[derive(Clone, Copy)]
pub struct Constraint<'t> {
    pub text: &'t str,
    pub allows_register: bool,
    pub allows_memory: bool,
    /// Of the alternatives that fit, the one with the least is chosen.
    penalty: u32,
}

/// A float or a vector of more bytes than this cannot be split over general registers.
const MOST_GENERAL_BYTES: u64 = 8;

impl<'t> Sema<'_, 't> {
    /// The best alternative of each operand's constraint, outputs first.
    pub(super) fn choose_constraints(
        &mut self,
        asm: &ast::Asm,
        types: &[Type<'t>],
    ) -> Checked<Vec<Constraint<'t>>> {
        let names = asm.outputs.iter().map(|it| it.name.map(|name| name.symbol)).collect_vec();
        let mut table: Vec<Vec<Constraint>> = Vec::new();
        for (index, (operand, &ty)) in asm.outputs.iter().chain(asm.inputs).zip(types).enumerate() {
            let alternatives = self.alternatives(operand, ty, index < names.len(), &names)?;
            if table.first().is_some_and(|first| first.len() != alternatives.len()) {
                let message = "all constraints must have the same number of alternatives";
                return self.fail(operand.constraint.span, message);
            }
            table.push(alternatives);
        }
        let penalty = |&choice: &usize| table.iter().map(|row| row[choice].penalty).sum::<u32>();
        let best = (0..table.first().map_or(0, Vec::len)).min_by_key(penalty).unwrap_or(0);
        let chosen = table.iter().map(|row| row[best]).collect_vec();
        for ((operand, ty), constraint) in
            asm.outputs.iter().chain(asm.inputs).zip(types).zip(&chosen)
        {
            if constraint.penalty == Constraint::UNSUITED && ty.as_vector().is_some() {
                let (ty, code) = (ty.quoted(), self.frame.target.assembly().vector_code);
                let message =
                    format!("{ty} does not fit a general register; use \"{code}\" or \"m\"");
                return self.fail(operand.constraint.span, message);
            }
        }
        Ok(chosen)
    }

    fn alternatives(
        &mut self,
        operand: &ast::AsmOperand,
        ty: Type<'t>,
        is_output: bool,
        outputs: &[Option<Symbol>],
    ) -> Checked<Vec<Constraint<'t>>> {
        let span = operand.constraint.span;
        let written = self.symbol_in(operand.constraint.text, span)?;
        let mut text = written.to_string();
        for (index, name) in
            outputs.iter().enumerate().filter_map(|(at, name)| Some((at, (*name)?)))
        {
            text = text.replace(&format!("[{name}]"), &index.to_string());
        }
        // An `=` or a `+` stands for all the alternatives.
        let letters = text.trim_start_matches(['=', '+']);
        let mode = &text[..text.len() - letters.len()];
        let is_valid = |codes: &Vec<Code>| {
            let is_allowed = |code: &Code| match code.class {
                Class::Tied(output) => !is_output && output < outputs.len(),
                _ => is_output || !code.text.starts_with('@'),
            };
            let has_place = codes.iter().any(|code| !is_output || code.class != Class::Immediate);
            mode.is_empty() != is_output && has_place && codes.iter().all(is_allowed)
        };
        let narrow = |alternative: &str| {
            let codes = self.frame.target.assembly().codes(alternative).filter(is_valid)?;
            let early = if alternative.contains('&') { "&" } else { "" };
            Some(self.narrow(codes, ty, &format!("{mode}{early}")))
        };
        let role = if is_output { "output" } else { "input" };
        match letters.split(',').map(narrow).collect() {
            Some(alternatives) => Ok(alternatives),
            None => {
                self.fail(span, format!("invalid {role} constraint '{written}' for this target"))
            }
        }
    }

    fn narrow(&self, mut codes: Vec<Code>, ty: Type<'t>, modifiers: &str) -> Constraint<'t> {
        let target = self.frame.target;
        let is_simd = ty.as_vector().is_some() || ty.is_float();
        let most = if is_simd { MOST_GENERAL_BYTES } else { 2 * self.known.size.size() };
        let is_address = modifiers.is_empty() && ty.as_array().is_some();
        let fits_general = is_address || ty.size() <= most;
        // LLVM takes "X" only for an input that it can show as it is.
        if codes.iter().any(|it| it.class == Class::Any) && !(modifiers.is_empty() && fits_general)
        {
            let fits_vector = 8 * ty.size() <= target.vector_bits().into() && target.has_vectors();
            let is_vector = ty.as_vector().is_some() && !fits_general && fits_vector;
            let choices = if is_vector { target.assembly().vector_code } else { "rm" };
            codes = target.assembly().codes(choices).unwrap_or_default();
        }
        let is_suited = |code: &Code| match code.class {
            Class::General => fits_general,
            class => class != Class::Immediate,
        };
        let has_place = codes.iter().any(is_suited);
        if has_place && !fits_general {
            codes.retain(is_suited);
        }
        let allows_register = codes.iter().any(|code| code.class.is_register());
        let allows_memory = codes.iter().any(|code| code.class == Class::Memory);
        let has_vector = codes.iter().any(|code| code.class == Class::Vector);
        let penalty = match (has_place, allows_register) {
            (false, true) => Constraint::UNSUITED,
            // Registers and memory take any value, and an immediate may not.
            (false, false) => 100,
            (true, false) => 2,
            (true, true) => u32::from(is_simd != has_vector),
        };
        let text = modifiers.to_owned() + &codes.iter().map(|code| code.text).join("");
        Constraint { text: self.arena.alloc_str(&text), allows_register, allows_memory, penalty }
    }
}

impl Constraint<'_> {
    const UNSUITED: u32 = 10_000;
}
