//! Masked loads and stores of many lanes, on a machine that cannot mask them.
//!
//! LLVM writes a branch for each lane, which for SVE's longest vectors takes it many seconds. A loop
//! over the active lanes, through a buffer on the stack, does the same.

use super::substitute;
use crate::{
    llvm::{BinaryOp, Builder, Function, IntPredicate, Type, Value},
    target::Target,
};

/// Up to this many lanes, the branches are no longer than the loop.
const FEW_LANES: u32 = 8;

pub fn use_loops<'c>(builder: &Builder<'c>, function: Function<'c>, target: Target) {
    let is_slow = |data: Type, mask: Value| {
        let bits = data.scalar().bits();
        let is_long = !data.is_scalable() && data.lanes() > FEW_LANES;
        is_long && matches!(bits, 8 | 16 | 32 | 64) && !mask.is_constant() && !target.masks(bits)
    };
    let calls = |name| move |it: &Value| it.callee().is_some_and(|f| f.name().starts_with(name));
    let [loads, stores] = ["llvm.masked.load.", "llvm.masked.store."]
        .map(|name| function.instructions().filter(calls(name)).collect::<Vec<_>>());
    for load in loads.into_iter().filter(|it| is_slow(it.ty(), it.operand(1))) {
        let [pointer, mask, inactive] = [0, 1, 2].map(|n| load.operand(n));
        let buffer = buffered(builder, load, inactive);
        copy_lanes(builder, load, mask, [pointer, buffer], load.ty().scalar());
        substitute(load, builder.load(load.ty(), buffer, BUFFER_ALIGNMENT));
    }
    for store in stores.into_iter().filter(|it| is_slow(it.operand(0).ty(), it.operand(2))) {
        let [data, pointer, mask] = [0, 1, 2].map(|n| store.operand(n));
        let buffer = buffered(builder, store, data);
        copy_lanes(builder, store, mask, [buffer, pointer], data.ty().scalar());
        store.erase();
    }
}

const BUFFER_ALIGNMENT: u64 = 16;

fn buffered<'c>(builder: &Builder<'c>, access: Value<'c>, data: Value<'c>) -> Value<'c> {
    builder.position_before(access);
    builder.set_location(access.location());
    let buffer = builder.entry_alloca(data.ty(), BUFFER_ALIGNMENT).named("buffer");
    builder.store(data, buffer, BUFFER_ALIGNMENT);
    buffer
}

/// Puts the loop before `access`, and leaves the builder between the two.
fn copy_lanes<'c>(
    builder: &Builder<'c>,
    access: Value<'c>,
    mask: Value<'c>,
    [from, to]: [Value<'c>; 2],
    element: Type<'c>,
) {
    let context = builder.context();
    let (element, bits) = (context.int(element.bits()), context.int(mask.ty().lanes()));
    let is_any = |lanes| builder.compare(IntPredicate::Ne, lanes, bits.zero());
    let start = builder.split_before(access, "copied");
    let (body, end) = (access.block().insert_before("copy_lane"), access.block());
    let active = builder.bitcast(mask, bits);
    builder.branch_if(is_any(active), body, end);

    builder.position_at_end(body);
    let left = builder.phi(bits, &[(active, start)]).named("left");
    let lane = builder.uniform_intrinsic("llvm.cttz", &[left, context.const_bool(true)]);
    let lane = builder.resize(lane, context.int(32), false).named("lane");
    let value = builder.load(element, builder.wrapping_gep(element, from, &[lane]), 1);
    builder.store(value, builder.wrapping_gep(element, to, &[lane]), 1);
    let below = builder.binary(BinaryOp::Sub, left, bits.const_int(1));
    let rest = builder.binary(BinaryOp::And, left, below);
    left.add_incoming(rest, body);
    builder.branch_if(is_any(rest), body, end);
    builder.position_before(access);
}
