//! `__builtin_arm_rsr` and `__builtin_arm_wsr`, whose string names a system register.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value},
    support::Symbol,
    target::{Feature, InstructionSet},
    tree::{Builtin, ExprKind},
    types::IntRank,
};

#[derive(Clone, Copy)]
pub struct Register {
    writes: bool,
    /// None for a pointer.
    rank: Option<IntRank>,
}

pub fn parse(name: &str) -> Option<Register> {
    let (access, width) = name.strip_prefix("arm_")?.split_once("sr")?;
    let rank = match width {
        "" => Some(IntRank::Int),
        "64" => Some(IntRank::LongLong),
        "128" => Some(IntRank::Int128),
        "p" => None,
        _ => return None,
    };
    matches!(access, "r" | "w").then_some(Register { writes: access == "w", rank })
}

impl<'t> Sema<'_, 't> {
    pub(super) fn register_builtin(&mut self, which: Register, call: Call) -> Checked<Value<'t>> {
        let (target, span) = (self.frame.target, call.span);
        if !target.is_home_of(InstructionSet::Neon) {
            return self.fail(span, "only Arm machines have these system registers");
        }
        if which.rank == Some(IntRank::Int128) && !target.has(Feature::D128) {
            return self.fail(span, "a 128-bit system register needs the feature 'd128'");
        }
        let ty = which.rank.map_or(self.known.void_pointer, |rank| self.types.int(rank, false));
        // The instructions move whole general registers.
        let moved = if ty.size() > self.known.size.size() { ty } else { self.known.size };
        if !which.writes {
            let [name] = self.arguments(call)?;
            let builtin = Builtin::ReadRegister(self.register_name(call, name)?);
            return Ok(self.convert(self.builtin(builtin, &[], moved, span), ty));
        }
        let [name, value] = self.written(call)?;
        let name = self.value(name)?;
        let builtin = Builtin::WriteRegister(self.register_name(call, name)?);
        let value = self.typed_argument(value, ty)?;
        Ok(self.builtin(builtin, &[self.convert(value, moved)], self.known.void, span))
    }

    fn register_name(&mut self, call: Call, value: Value<'t>) -> Checked<Symbol> {
        let text = match value.kind {
            ExprKind::Address(place) => place.as_string().map(String::from_utf8_lossy),
            _ => None,
        };
        let Some(text) = text else { return self.wrong_argument(call, value, "a string literal") };
        let name = text.trim_end_matches('\0').to_ascii_lowercase();
        let is_word = |part: &str| {
            !part.is_empty() && part.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        };
        // LLVM trusts the numbered forms: "3:3:13:0:2", "cp15:0:c13:c0:3" and "cp15:1:c14".
        let numbers: Option<Vec<u32>> =
            name.split(':').map(|part| part.trim_start_matches(['c', 'p']).parse().ok()).collect();
        let limits: &[u32] = match (self.known.size.size(), call.name.symbol.ends_with("64")) {
            (8, _) => &[3, 7, 15, 15, 7],
            (_, true) => &[15, 15, 15],
            _ => &[15, 7, 15, 15, 7],
        };
        let fits = |numbers: Vec<u32>| {
            numbers.len() == limits.len()
                && numbers.iter().zip(limits).all(|(it, limit)| it <= limit)
        };
        if is_word(&name) && limits.len() > 3 || numbers.is_some_and(fits) {
            return Ok(Symbol::new(&name));
        }
        self.fail(
            value.span,
            format!("'{name}' is neither the name nor the numbers of such a register"),
        )
    }
}
