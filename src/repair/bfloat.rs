//! bfloat16 values are held as 16-bit integers, and computed with as `float`s.
//!
//! LLVM's back ends cannot select some operations on the type, loop on others, and move it between
//! blocks by converting it, which changes a NaN and calls a routine that libgcc may lack. So the
//! type remains only right next to a call, a return or a parameter.

use super::{has_format, rounding, substitute};
use crate::{
    llvm::{BinaryOp, Builder, CastOp, Function, Opcode, Type, Value},
    support::HashMap,
    target::FloatFormat,
};

const SIGN: i32 = 0x8000;

fn is_bfloat(value: &Value) -> bool {
    has_format(value.ty(), FloatFormat::BFloat)
}

pub fn use_integers<'c>(builder: &Builder<'c>, function: Function<'c>) {
    let involves_bfloat = |it: &Value| is_bfloat(it) || it.operands().any(|it| is_bfloat(&it));
    let instructions: Vec<_> = function.instructions().filter(involves_bfloat).collect();
    let ends_block = |it: &Value| is_bfloat(it) && it.is_terminator();
    if instructions.iter().any(ends_block) {
        return;
    }
    // An instruction may come before its operand, so each value's bits start as a stand-in.
    builder.position_before(function.entry().first().expect("a block has a terminator"));
    let values = function.parameters().chain(instructions.iter().copied()).filter(is_bfloat);
    let stand_in =
        |value: Value<'c>| (value, builder.freeze(integers(builder, value.ty()).undef()));
    let mut rewriter = Rewriter { builder, bits: values.map(stand_in).collect() };
    for parameter in function.parameters().filter(is_bfloat) {
        rewriter.define(parameter, rewriter.cross(parameter, integers(builder, parameter.ty())));
    }
    let mut replaced = Vec::new();
    for instruction in instructions {
        builder.position_before(instruction);
        match rewriter.translate(instruction) {
            Some(new) if is_bfloat(&instruction) => rewriter.define(instruction, new),
            Some(new) => instruction.replace_all_uses_with(new),
            None => {
                rewriter.surround(instruction);
                continue;
            }
        }
        replaced.push(instruction);
    }
    replaced.into_iter().for_each(Value::erase);
    let selects = function.instructions().filter(|it| it.opcode() == Some(Opcode::Select));
    selects.collect::<Vec<_>>().into_iter().for_each(|select| restore_mask(builder, select));
}

/// LLVM folds a `select` into an AVX-512 instruction's mask only if their types agree.
fn restore_mask<'c>(builder: &Builder<'c>, select: Value<'c>) {
    let (condition, mut chosen) = (select.operand(0), select.operand(1));
    while chosen.opcode() == Some(Opcode::Cast(CastOp::Bitcast)) {
        chosen = chosen.operand(0);
    }
    let is_masked = chosen.opcode() == Some(Opcode::Call)
        && is_bfloat(&chosen)
        && chosen.intrinsic_name().is_some_and(|name| name.starts_with("llvm.x86."))
        && chosen.block() == select.block()
        && condition.ty().is_vector()
        && condition.ty().lanes() == chosen.ty().lanes();
    if is_masked {
        builder.position_before(select);
        let other = builder.bitcast(select.operand(2), chosen.ty());
        substitute(select, builder.bitcast(builder.select(condition, chosen, other), select.ty()));
    }
}

pub fn integers<'c>(builder: &Builder<'c>, ty: Type<'c>) -> Type<'c> {
    ty.with_scalar(builder.context().int(16))
}

pub fn to_float<'c>(builder: &Builder<'c>, bits: Value<'c>) -> Value<'c> {
    let (context, ty) = (builder.context(), bits.ty());
    let word = ty.with_scalar(context.int(32));
    let shifted =
        builder.binary(BinaryOp::Shl, builder.resize(bits, word, false), word.const_int(16));
    builder.bitcast(shifted, ty.with_scalar(context.float(FloatFormat::Single)))
}

struct Rewriter<'a, 'c> {
    builder: &'a Builder<'c>,
    bits: HashMap<Value<'c>, Value<'c>>,
}

impl<'c> Rewriter<'_, 'c> {
    fn define(&mut self, value: Value<'c>, bits: Value<'c>) {
        let stand_in = self.bits.insert(value, bits).expect("each value has a stand-in");
        substitute(stand_in, bits);
    }

    /// A bfloat16 as its 16-bit integer. A value of another type is returned as it is.
    fn bits_of(&self, value: Value<'c>) -> Value<'c> {
        match self.bits.get(&value) {
            Some(&bits) => bits,
            None if is_bfloat(&value) => {
                self.builder.bitcast(value, integers(self.builder, value.ty()))
            }
            None => value,
        }
    }

    /// A bitcast that LLVM cannot take as a reason to give a phi the type bfloat16 again.
    fn cross(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        match to.is_float() {
            _ if to.is_vector() => self.builder.bitcast(value, to),
            true => self.builder.bitcast(self.builder.freeze(value), to),
            false => self.builder.freeze(self.builder.bitcast(value, to)),
        }
    }

    /// Leaves an instruction as it is, between conversions.
    fn surround(&mut self, instruction: Value<'c>) {
        for (index, operand) in (0..).zip(instruction.operands()).filter(|(_, it)| is_bfloat(it)) {
            instruction.set_operand(index, self.cross(self.bits_of(operand), operand.ty()));
        }
        if let Some(next) = instruction.next().filter(|_| is_bfloat(&instruction)) {
            self.builder.position_before(next);
            self.define(
                instruction,
                self.cross(instruction, integers(self.builder, instruction.ty())),
            );
        }
    }

    /// A bfloat16 as a `float`. A value of another type is returned as it is.
    fn widen(&self, value: Value<'c>) -> Value<'c> {
        if is_bfloat(&value) { to_float(self.builder, self.bits_of(value)) } else { value }
    }

    fn narrow(&self, value: Value<'c>) -> Value<'c> {
        rounding::bfloat_bits(self.builder, value)
    }

    /// The instruction's result, as bits if it is a bfloat16.
    fn translate(&self, old: Value<'c>) -> Option<Value<'c>> {
        let builder = self.builder;
        let ty = if is_bfloat(&old) { integers(builder, old.ty()) } else { old.ty() };
        let bits = |index| self.bits_of(old.operand(index));
        let wide = |index| self.widen(old.operand(index));
        Some(match old.opcode()? {
            Opcode::Load | Opcode::Store if old.is_atomic() => return None,
            Opcode::Load => builder.load(ty, bits(0), old.alignment()?).volatile(old.is_volatile()),
            Opcode::Store => {
                builder.store(bits(0), bits(1), old.alignment()?).volatile(old.is_volatile())
            }
            Opcode::Phi => {
                let incoming = old.incoming().map(|(value, from)| (self.bits_of(value), from));
                builder.phi(ty, &incoming.collect::<Vec<_>>())
            }
            Opcode::Select => builder.select(bits(0), bits(1), bits(2)),
            Opcode::Freeze => builder.freeze(bits(0)),
            Opcode::ExtractElement => builder.extract_element(bits(0), bits(1)),
            Opcode::InsertElement => builder.insert_element(bits(0), bits(1), bits(2)),
            Opcode::Shuffle => builder.shuffle(bits(0), bits(1), &old.shuffle_mask()),
            Opcode::FNeg => builder.binary(BinaryOp::Xor, bits(0), ty.const_int(SIGN)),
            // `float` has more than twice the digits, so rounding twice does no harm.
            Opcode::Binary(op) => self.narrow(builder.binary(op, wide(0), wide(1))),
            Opcode::Compare(test) => builder.compare(test, wide(0), wide(1)),
            Opcode::Cast(CastOp::Bitcast) => builder.bitcast(bits(0), ty),
            Opcode::Cast(CastOp::FpTrunc) => self.narrow(old.operand(0)),
            Opcode::Cast(op) => builder.cast(op, wide(0), ty),
            Opcode::Call => self.translate_intrinsic(old, ty)?,
            _ => return None,
        })
    }

    fn translate_intrinsic(&self, call: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
        let (builder, name) = (self.builder, call.intrinsic_name()?);
        let masked = |index, mask: i32| {
            builder.binary(BinaryOp::And, self.bits_of(call.operand(index)), ty.const_int(mask))
        };
        let wide = || call.arguments().map(|argument| self.widen(argument)).collect::<Vec<_>>();
        Some(match name.strip_prefix("llvm.")? {
            "fabs" => masked(0, SIGN - 1),
            "copysign" => builder.binary(BinaryOp::Or, masked(0, SIGN - 1), masked(1, SIGN)),
            "is.fpclass" => {
                let arguments = wide();
                builder.intrinsic(name, &[arguments[0].ty()], ty, &arguments)
            }
            "fptosi.sat" | "fptoui.sat" => {
                let arguments = wide();
                builder.intrinsic(name, &[ty, arguments[0].ty()], ty, &arguments)
            }
            // These take the vector last, after any starting value.
            reduction if reduction.starts_with("vector.reduce.") => {
                let arguments = wide();
                let vector = arguments.last()?.ty();
                self.narrow(builder.intrinsic(name, &[vector], vector.scalar(), &arguments))
            }
            // A further dot would mark a target's own intrinsic, which has no `float` form.
            plain if !plain.contains('.') && call.arguments().all(|it| it.ty() == call.ty()) => {
                self.narrow(builder.uniform_intrinsic(name, &wide()))
            }
            _ => return None,
        })
    }
}
