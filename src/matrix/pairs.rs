//! Gives two reductions of small matrices one set of shuffles.
//!
//! Most of such a reduction is bringing the lanes of one vector together. Two that do not wait for
//! each other, as a dot product and a norm, become the two column sums of one matrix.

use super::{
    analyse::{Action, OWN, own_call},
    shape::Shape,
};
use crate::llvm::{Builder, Function, Module, Opcode, Slot, Value};

pub fn pair_reductions<'c>(module: &Module<'c>, function: Function<'c>) {
    for block in function.blocks() {
        let mut waiting: Option<Value> = None;
        for instruction in block.instructions().collect::<Vec<_>>() {
            let reads = |first: &Value<'c>| {
                let is_result = |it: Value| {
                    it.opcode() == Some(Opcode::ExtractElement) && it.operand(0) == *first
                };
                instruction.operands().any(is_result)
            };
            waiting.take_if(|first| reads(first));
            if !is_small_total(instruction) {
                continue;
            }
            match waiting.take().filter(|first| first.callee() == instruction.callee()) {
                Some(first) => merge(module, [first, instruction]),
                None => waiting = Some(instruction),
            }
        }
    }
}

/// Whether this reduces a small matrix to one element, which is only read.
fn is_small_total(call: Value) -> bool {
    let reads_it =
        |user: Value| user.opcode() == Some(Opcode::ExtractElement) && user.operand(1).is_zero();
    matches!(own_call(call).map(|node| node.action), Some(Action::Fold(_, from, to)) if !from.is_large() && to.elements() == 1)
        && call.users().all(reads_it)
}

fn merge<'c>(module: &Module<'c>, calls: [Value<'c>; 2]) {
    let (context, builder) = (module.context(), Builder::new(module.context()));
    builder.position_before(calls[1]);
    builder.set_location(calls[1].location());
    builder.set_fast_math(calls[0].fast_math() & calls[1].fast_math());
    let call = |name: &str, operands: &[Value<'c>], shapes: &[Shape]| {
        let sizes =
            shapes.iter().flat_map(|it| [it.rows, it.columns]).map(|it| context.const_i32(it));
        let result = calls[0].ty().scalar().vector(shapes[shapes.len() - 1].elements());
        let call = builder.intrinsic(
            name,
            &[],
            result,
            &operands.iter().copied().chain(sizes).collect::<Vec<_>>(),
        );
        call.add_call_attribute(Slot::Function, context.int_attribute("memory", 0));
        call
    };
    let name = calls[0].callee().map_or("", Function::name);
    let column = Shape::column(calls[0].operand(0).ty().lanes());
    let both = Shape::new(column.rows, 2);
    let joined = call(
        &format!("{OWN}join.for.{name}"),
        &calls.map(|it| it.operand(0)),
        &[column, column, both],
    );
    let totals = call(&format!("{name}.paired"), &[joined], &[both, Shape::new(1, 2)]);
    for (old, lane) in calls.into_iter().zip(0..) {
        let total = builder.extract_lane(totals, lane);
        for user in old.users().collect::<Vec<_>>() {
            user.replace_all_uses_with(total);
            user.erase();
        }
        old.erase();
    }
}
