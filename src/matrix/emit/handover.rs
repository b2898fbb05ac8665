//! Hands the uses of the original instructions over to the new ones, and erases the originals.

use crate::{
    llvm::{Block, Opcode, Value},
    matrix::analyse::{Analysis, splat},
    support::{HashMap, HashSet},
};

/// An original phi, and the number of one of the registers that stand for it.
type PhiPart<'c> = (Value<'c>, usize);

/// What must wait until every kernel is emitted.
#[derive(Default)]
pub struct Handover<'c> {
    pub phis: HashMap<PhiPart<'c>, Value<'c>>,
    /// What each new phi takes from each block.
    pub edges: Vec<(PhiPart<'c>, Value<'c>, Block<'c>)>,
    /// Each original value, and the new one for its users.
    pub replacements: Vec<(Value<'c>, Value<'c>)>,
}

impl Handover<'_> {
    pub fn finish(self, analysis: &Analysis) {
        for &(part @ (old, _), value, block) in &self.edges {
            // A switch can have several edges to one block.
            for _ in old.incoming().filter(|&(_, from)| from == block) {
                self.phis[&part].add_incoming(value, block);
            }
        }
        // A replacement may itself be an earlier value that is replaced.
        for &(old, new) in self.replacements.iter().rev() {
            old.replace_all_uses_with(new);
        }
        self.close_unreachable_edges();
        erase_originals(analysis);
    }

    fn close_unreachable_edges(&self) {
        for (&(old, _), &new) in &self.phis {
            let known: Vec<_> = new.incoming().map(|(_, block)| block).collect();
            for (_, block) in old.incoming().filter(|(_, block)| !known.contains(block)) {
                new.add_incoming(new.ty().poison(), block);
            }
        }
    }
}

fn erase_originals(analysis: &Analysis) {
    let graph = &analysis.graph;
    graph.unreachable.iter().for_each(|instruction| instruction.erase());
    let mut orphans = HashSet::default();
    for &instruction in graph.order.iter().rev() {
        let is_dead_splat = orphans.contains(&instruction) && !instruction.is_used();
        if is_dead_splat || graph.nodes.contains_key(&instruction) {
            let is_splat_part = |each: &Value| {
                each.is_instruction() && each.ty().is_vector() && splat(*each).is_some()
                    || each.opcode() == Some(Opcode::InsertElement)
            };
            orphans.extend(instruction.operands().filter(is_splat_part));
            instruction.erase();
        }
    }
}
