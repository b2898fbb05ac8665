//! Instructions on half precision and bfloat16 that LLVM would turn into a call for each lane.
//!
//! They are done in single precision instead, between the conversions that the rows named
//! `llvm.fpext` and `llvm.fptrunc` define. Single precision has more than twice the digits, so
//! rounding a sum, a product or a quotient twice gives what rounding it once would.

use super::{Stage, substitute};
use crate::{
    builtins::{Builtin, mangle},
    llvm::{CastOp, Function, Opcode, Type, TypeKind, Value},
    rows,
    target::{FloatFormat, Target},
};

pub fn rewrite<'c>(stage: &Stage<'_, 'c>, function: Function<'c>) {
    let candidates: Vec<_> = function.instructions().filter_map(small_type).collect();
    for (instruction, small) in candidates {
        let target = stage.enter(instruction);
        let wide = small.with_scalar(stage.module.context().float(FloatFormat::Single));
        if let Some(result) = (Rewriter { stage, target, small, wide }).instruction(instruction) {
            substitute(instruction, result);
        }
    }
}

/// An arithmetic instruction or a conversion, with the 16-bit floating type that it works on.
fn small_type(instruction: Value) -> Option<(Value, Type)> {
    let ty = match instruction.opcode()? {
        Opcode::Binary(_) | Opcode::Cast(CastOp::FpTrunc | CastOp::SiToFp | CastOp::UiToFp) => {
            instruction.ty()
        }
        Opcode::Compare(_) | Opcode::Cast(CastOp::FpExt) => instruction.operand(0).ty(),
        _ => return None,
    };
    (ty.is_float() && ty.scalar().bits() == 16).then_some((instruction, ty))
}

struct Rewriter<'s, 'a, 'c> {
    stage: &'s Stage<'a, 'c>,
    target: Target,
    small: Type<'c>,
    wide: Type<'c>,
}

impl<'c> Rewriter<'_, '_, 'c> {
    /// `None` leaves the instruction to LLVM.
    fn instruction(&self, instruction: Value<'c>) -> Option<Value<'c>> {
        let (builder, first) = (&self.stage.builder, instruction.operand(0));
        let is_half = self.small.scalar().kind() == TypeKind::Float(FloatFormat::Half);
        if is_half && self.target.has("f16c") {
            return None;
        }
        let second = || self.widen(instruction.operand(1));
        match instruction.opcode()? {
            Opcode::Cast(CastOp::FpTrunc) if first.ty() == self.wide => self.narrow(first),
            Opcode::Cast(CastOp::FpExt) => {
                Some(builder.cast(CastOp::FpExt, self.widen(first)?, instruction.ty()))
            }
            Opcode::Compare(test) => Some(builder.compare(test, self.widen(first)?, second()?)),
            Opcode::Binary(op) => self.narrow(builder.binary(op, self.widen(first)?, second()?)),
            Opcode::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp))
                if first.ty().scalar().bits() <= 16 && self.has_row("llvm.fptrunc") =>
            {
                self.narrow(builder.cast(op, first, self.wide))
            }
            _ => None,
        }
    }

    fn has_row(&self, base: &str) -> bool {
        self.row(base, self.small, self.wide).is_some()
    }

    fn row(&self, base: &str, to: Type, from: Type) -> Option<&Builtin> {
        self.stage.row(&mangle(base, &[rows::row_type(to)?, rows::row_type(from)?]))
    }

    fn widen(&self, value: Value<'c>) -> Option<Value<'c>> {
        self.convert("llvm.fpext", value, self.wide)
    }

    fn narrow(&self, value: Value<'c>) -> Option<Value<'c>> {
        self.convert("llvm.fptrunc", value, self.small)
    }

    fn convert(&self, base: &str, value: Value<'c>, to: Type<'c>) -> Option<Value<'c>> {
        let row = self.row(base, to, value.ty())?;
        let usable = row.is_available() && self.stage.fits(row, &[value], to);
        usable.then(|| self.stage.evaluate(row, &[value], self.target))?
    }
}
