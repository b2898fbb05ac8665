//! A loop's pragmas and flags, as the metadata that LLVM's loop passes read.

use std::iter;

use super::FunctionEmitter;
use crate::{
    llvm::{Block, Opcode, Value},
    tree::Loop,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// Describes the loop whose blocks run from `head` to the one that ends in `back_edge`.
    pub(super) fn describe_loop(&self, it: &Loop<'t>, head: Block<'c>, back_edge: Value<'c>) {
        let (context, hints, options) = (self.context, it.hints, self.unit.options);
        let bare = |name| (name, None);
        let number = |name, value: Option<u32>| Some((name, Some(context.const_i32(value?))));
        let flag = |name, value: Option<bool>| Some((name, Some(context.const_bool(value?))));
        let width = if hints.vectorize == Some(false) { Some(1) } else { hints.width };
        let properties = [
            (it.must_progress && options.optimizes()).then(|| bare("mustprogress")),
            hints.unroll.and_then(|count| match count {
                0 if hints.unrolls_fully => Some(bare("unroll.full")),
                0 => Some(bare("unroll.enable")),
                1 => Some(bare("unroll.disable")),
                _ => number("unroll.count", Some(count)),
            }),
            flag("vectorize.enable", hints.vectorize.filter(|&is_wanted| is_wanted)),
            number("vectorize.width", width),
            flag("vectorize.scalable.enable", hints.is_scalable),
            flag("vectorize.predicate.enable", hints.is_predicated),
            number("interleave.count", hints.interleave),
            flag("distribute.enable", hints.distribute),
            number("align", options.loop_alignment),
        ];
        let node = |(name, value): (&str, Option<Value>)| {
            let name = context.metadata_string(&format!("llvm.loop.{name}"));
            context.metadata_node(
                &iter::once(name).chain(value.map(Value::as_metadata)).collect::<Vec<_>>(),
            )
        };
        let properties: Vec<_> = properties.into_iter().flatten().map(node).collect();
        if properties.is_empty() {
            return;
        }
        let identity = context.self_referential_node(&properties);
        back_edge.set_metadata("llvm.loop", identity);
        if hints.is_parallel {
            let blocks = iter::successors(Some(back_edge.block()), |it| {
                it.previous().filter(|_| *it != head)
            });
            for access in blocks.flat_map(Block::instructions).filter(|&it| is_shared_access(it)) {
                access.set_metadata(
                    "llvm.mem.parallel_loop_access",
                    context.metadata_node(&[identity]),
                );
            }
        }
    }
}

/// Whether an access may be to a local or a variable, which even independent iterations share.
fn is_shared_access(instruction: Value) -> bool {
    let address = match instruction.opcode() {
        Some(Opcode::Load) => instruction.operand(0),
        Some(Opcode::Store) => instruction.operand(1),
        _ => return false,
    };
    !address.is_constant() && address.base_pointer().opcode() != Some(Opcode::Alloca)
}
