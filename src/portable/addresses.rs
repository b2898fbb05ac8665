//! Lets a 32-bit machine's code keep addresses in 32-bit lanes, where pointers are longer.
//!
//! A *cut* is a cast of a pointer to 32 bits. A function's `anchor()` is the pointer that it last
//! cut, and a row restores a lane to the address nearest to that. If a cut could not be undone in
//! this way, the program stops with a message.

use std::collections::HashSet;

use super::{Stage, substitute};
use crate::{
    llvm::{BinaryOp, CastOp, Function, IntPredicate, Opcode, TypeKind, Value},
    rows::{self, ANCHOR},
};

/// The anchor for lanes that hold whole addresses: all of those are within its reach.
const MIDDLE_OF_LOW_MEMORY: u32 = 1 << 31;
/// How far apart a function's pointers may be. Offsets from them may add as much again.
const MOST_DISTANCE: u32 = 1 << 30;

const UNUSED_HERE: &str = "a pointer does not fit a 32-bit lane: \
    cast it in the function that gathers or scatters with it";
const TOO_FAR_APART: &str = "two pointers are too far apart for 32-bit lanes: \
    keep both on the stack, in static storage or in one allocation";

/// A pointer, or an integer made of one, whose low 32 bits are taken as an address.
#[derive(Clone, Copy)]
struct Cut<'c> {
    source: Value<'c>,
    before: Value<'c>,
}

pub(super) fn anchor_lanes(stage: &Stage) {
    let Some(anchor) = stage.module.function(ANCHOR) else { return };
    for function in stage.module.functions().filter(|function| !function.is_declaration()) {
        anchor_function(stage, function, anchor);
    }
    anchor.erase();
}

fn anchor_function<'c>(stage: &Stage<'_, 'c>, function: Function<'c>, anchor: Function<'c>) {
    let (builder, long) = (&stage.builder, stage.module.context().int(64));
    let uses: Vec<_> = function.instructions().filter(|it| it.callee() == Some(anchor)).collect();
    let cuts: Vec<_> = function.instructions().flat_map(cuts_used_by).collect();
    let is_low = |address| builder.compare(IntPredicate::Ule, address, long.const_int(u32::MAX));
    let whole = |Cut { source, before }| {
        stage.enter(before);
        if source.ty() == long { source } else { builder.cast(CastOp::PtrToInt, source, long) }
    };
    if uses.is_empty() {
        for cut in cuts {
            require(stage, is_low(whole(cut)), cut.before, UNUSED_HERE);
        }
        return;
    }

    let start = function.instructions().find(|it| it.opcode() != Some(Opcode::Alloca));
    stage.enter(start.expect("the function has a call"));
    let last_cut = builder.entry_alloca(long, 8).named("anchor");
    builder.store(long.zero(), last_cut, 8);
    for cut in cuts {
        let (new, or) = (whole(cut), |a, b| builder.binary(BinaryOp::Or, a, b));
        let old = builder.load(long, last_cut, 8);
        let is_null = |address| builder.compare(IntPredicate::Eq, address, long.zero());
        builder.store(builder.select(is_null(new), old, new), last_cut, 8);
        let distance = builder.binary(BinaryOp::Sub, new, old);
        let distance = builder.binary(BinaryOp::Add, distance, long.const_int(MOST_DISTANCE));
        let is_near =
            builder.compare(IntPredicate::Ult, distance, long.const_int(2 * MOST_DISTANCE));
        let agrees = or(or(is_null(old), is_null(new)), or(is_near, is_low(or(old, new))));
        require(stage, agrees, cut.before, TOO_FAR_APART);
    }
    for call in uses {
        stage.enter(call);
        let last = builder.load(long, last_cut, 8);
        substitute(call, builder.select(is_low(last), long.const_int(MIDDLE_OF_LOW_MEMORY), last));
    }
}

fn cuts_used_by(user: Value) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let mut waiting: Vec<_> = user.operands().filter(|_| keeps_address(user)).collect();
    while let Some(value) = waiting.pop() {
        match source_of_cut(value) {
            Some(source) if value.is_instruction() => cuts.push(Cut { source, before: value }),
            Some(source) if user.opcode() == Some(Opcode::Phi) => {
                let from = user.incoming().filter(|&(it, _)| it == value);
                let ends = from.filter_map(|(_, block)| block.terminator());
                cuts.extend(ends.map(|before| Cut { source, before }));
            }
            Some(source) => cuts.push(Cut { source, before: user }),
            None if value.is_constant() && !value.ty().is_pointer() => {
                waiting.extend(value.operands())
            }
            None => {}
        }
    }
    cuts
}

/// Testing a pointer's alignment, or hashing it, needs only its low bits.
fn keeps_address(user: Value) -> bool {
    use BinaryOp::*;
    match user.opcode() {
        Some(Opcode::Compare(_) | Opcode::Binary(URem | SRem | LShr | AShr | Mul | Xor)) => false,
        Some(Opcode::Binary(And)) => !user.operands().any(|it| it.as_int().is_some_and(|n| n >= 0)),
        Some(Opcode::Binary(Sub)) => source_of_cut(user.operand(1)).is_none(),
        _ => true,
    }
}

fn source_of_cut(value: Value) -> Option<Value> {
    let source = cast_operand(value).filter(|_| value.ty().kind() == TypeKind::Int(32))?;
    let is_long = source.ty().kind() == TypeKind::Int(64);
    let is_cut = source.ty().is_pointer() || is_long && is_address(source, &mut HashSet::new());
    is_cut.then_some(source)
}

/// A cast of a constant is a constant with one operand.
fn cast_operand(value: Value) -> Option<Value> {
    let is_number = || value.is_constant() && matches!(value.ty().kind(), TypeKind::Int(_));
    let is_cast = matches!(value.opcode(), Some(Opcode::Cast(_)))
        || is_number() && value.operand_count() == 1;
    is_cast.then(|| value.operand(0))
}

/// Whether an integer was made of a pointer, perhaps by way of local variables.
fn is_address<'c>(value: Value<'c>, seen: &mut HashSet<Value<'c>>) -> bool {
    const MOST_STEPS: usize = 256;
    if seen.len() > MOST_STEPS || !seen.insert(value) {
        return false;
    }
    match value.opcode() {
        // The difference of two addresses is not an address.
        Some(Opcode::Binary(BinaryOp::Sub)) => {
            !is_address(value.operand(1), seen) && is_address(value.operand(0), seen)
        }
        Some(Opcode::Binary(BinaryOp::Add | BinaryOp::And)) if keeps_address(value) => {
            value.operands().any(|it| is_address(it, seen))
        }
        Some(Opcode::Load) if value.operand(0).opcode() == Some(Opcode::Alloca) => {
            let mut stores =
                value.operand(0).users().filter(|it| it.opcode() == Some(Opcode::Store));
            stores.any(|store| is_address(store.operand(0), seen))
        }
        _ => cast_operand(value).is_some_and(|it| it.ty().is_pointer()),
    }
}

/// Ends the program with `complaint` before `instruction`, unless the condition holds.
fn require<'c>(stage: &Stage<'_, 'c>, holds: Value<'c>, instruction: Value<'c>, complaint: &str) {
    let Stage { module, builder, target, .. } = stage;
    let (context, function) = (module.context(), builder.function());
    builder.split_before(instruction, "fits");
    let stop = function.append_block("does.not.fit");
    builder.branch_if(holds, instruction.block(), stop);
    builder.position_at_end(stop);
    if target.system().is_hosted {
        let text = format!("error: in '{}', {complaint}\n", function.name());
        let bytes = module.add_constant("complaint", context.int(8).const_data(text.as_bytes()), 1);
        let arguments =
            [context.const_i32(2), bytes.as_value(), context.const_i64(text.len() as u64)];
        rows::call_library(builder, module, *target, "write", context.int(64), &arguments);
    }
    builder.intrinsic("llvm.trap", &[], context.void(), &[]);
    builder.unreachable();
}
