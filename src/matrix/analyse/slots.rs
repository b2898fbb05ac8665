//! Gives each large variable a stack slot.
//!
//! A variable shares the slot of one that it is computed from, or that feeds the same phi, unless
//! both are live at once. So a loop that updates a matrix does so in place, and copies nothing.

use std::collections::BTreeMap;

use super::Graph;
use crate::{
    llvm::{Block, Slot, Value},
    matrix::{
        kernel::{Kernel, Kind, Sink, Variable},
        shape::is_large,
    },
    support::{HashMap, HashSet},
};

/// How many slots an unrelated variable tries before it takes a new one.
const SLOTS_TRIED: usize = 16;

#[derive(Default)]
pub struct Slots<'c> {
    assigned: HashMap<Variable<'c>, usize>,
    pub bytes: Vec<u64>,
}

/// Points in the function, from the start up to the end. A kernel reads at an even point and
/// writes at the next.
type Range = (usize, usize);

#[derive(Default)]
struct Usage<'c> {
    writes: Vec<(Block<'c>, usize)>,
    reads: Vec<(Block<'c>, usize)>,
    /// The variables whose slot it would best share.
    related: Vec<Variable<'c>>,
}

impl<'c> Slots<'c> {
    pub fn of(&self, variable: Variable<'c>) -> Option<usize> {
        self.assigned.get(&variable).copied()
    }

    /// These slots, but for the variables that `is_in_registers`.
    pub fn without(&self, is_in_registers: impl Fn(&Variable<'c>) -> bool) -> Self {
        let mut assigned = self.assigned.clone();
        assigned.retain(|variable, _| !is_in_registers(variable));
        Self { assigned, bytes: self.bytes.clone() }
    }

    pub fn assign(graph: &Graph<'_, 'c>, kernels: &[Kernel<'c>]) -> Self {
        let (variables, usages, extents) = survey(kernels, graph);
        let mut slots = Self::default();
        let mut busy: Vec<BTreeMap<usize, usize>> = Vec::new();
        // `longjmp` adds edges that the function does not show, so any variable may be live anywhere.
        let may_share = !graph.order.iter().any(|&each| returns_twice(each));
        for variable in variables {
            let usage = &usages[&variable];
            let ranges = live_ranges(usage, &extents);
            // Sharing with an unrelated operand of the same kernel would cost a copy.
            let is_free = |slot: usize, margin: usize| {
                may_share
                    && ranges.iter().all(|&(start, end)| {
                        let before = busy[slot].range(..end + margin).next_back();
                        before.is_none_or(|(_, &busy_until)| busy_until + margin <= start)
                    })
            };
            let mut related = usage.related.iter().filter_map(|&other| slots.of(other));
            let slot = (related.find(|&slot| is_free(slot, 0)))
                .or_else(|| (0..busy.len()).rev().take(SLOTS_TRIED).find(|&slot| is_free(slot, 1)))
                .unwrap_or(busy.len());
            if slot == busy.len() {
                busy.push(BTreeMap::new());
                slots.bytes.push(0);
            }
            busy[slot].extend(ranges);
            let ty = value_of(variable).ty();
            let bytes = u64::from(ty.lanes()) * graph.module.size_of(ty.scalar());
            slots.bytes[slot] = slots.bytes[slot].max(bytes);
            slots.assigned.insert(variable, slot);
        }
        slots
    }
}

fn returns_twice(instruction: Value) -> bool {
    let callee = instruction.callee();
    callee.is_some_and(|callee| callee.has_attribute(Slot::Function, "returns_twice"))
}

fn value_of(variable: Variable) -> Value {
    let (Variable::Result(value) | Variable::Merge(value)) = variable;
    value
}

/// The large variables in the order of their first writes, their usage, and each block's points.
fn survey<'c>(
    kernels: &[Kernel<'c>],
    graph: &Graph<'_, 'c>,
) -> (Vec<Variable<'c>>, HashMap<Variable<'c>, Usage<'c>>, HashMap<Block<'c>, Range>) {
    let is_kept_in_memory = |variable: &Variable| is_large(value_of(*variable).ty().lanes());
    let (mut variables, mut extents) = (Vec::new(), HashMap::default());
    let mut usages = HashMap::<_, Usage>::default();
    let (mut point, mut kernels) = (0, kernels.iter().peekable());
    for block in graph.order.iter().filter(|each| each.is_terminator()).map(|each| each.block()) {
        let start = point;
        while let Some(kernel) = kernels.next_if(|kernel| kernel.position.block() == block) {
            point += 2;
            let written = match kernel.sink {
                Sink::Define { .. } => Some(Variable::Result(kernel.source)),
                Sink::Incoming(_) => Some(Variable::Merge(kernel.source)),
                _ => None,
            };
            let written = written.filter(is_kept_in_memory);
            if let Some(written) = written {
                let writes = &mut usages.entry(written).or_default().writes;
                variables.extend(writes.is_empty().then_some(written));
                writes.push((block, point + 1));
            }
            let mut in_place = true;
            kernel.expression.walk(&mut |each| match each.kind {
                Kind::Product(_) | Kind::Transpose | Kind::Repeat | Kind::Join => in_place = false,
                Kind::Variable(read) if is_kept_in_memory(&read) => {
                    usages.entry(read).or_default().reads.push((block, point));
                    if let Some(written) = written.filter(|_| in_place) {
                        usages.entry(read).or_default().related.push(written);
                        usages.entry(written).or_default().related.push(read);
                    }
                }
                _ => {}
            });
        }
        point += 4;
        extents.insert(block, (start, point));
    }
    (variables, usages, extents)
}

/// One range for each block where the variable is live, found by walking back from its reads.
fn live_ranges<'c>(usage: &Usage<'c>, extents: &HashMap<Block<'c>, Range>) -> Vec<Range> {
    let writes: HashMap<_, _> = usage.writes.iter().copied().collect();
    // The furthest end for each start.
    let mut ranges: BTreeMap<_, _> = writes.values().map(|&point| (point, point + 1)).collect();
    let mut pending: Vec<_> = usage.reads.iter().map(|&(block, at)| (block, at + 1)).collect();
    let mut live_on_entry = HashSet::default();
    while let Some((block, end)) = pending.pop() {
        let written = writes.get(&block).copied().filter(|&point| point < end);
        let furthest = ranges.entry(written.unwrap_or(extents[&block].0)).or_default();
        *furthest = end.max(*furthest);
        if written.is_none() && live_on_entry.insert(block) {
            pending.extend(
                block.predecessors().filter_map(|each| Some((each, extents.get(&each)?.1))),
            );
        }
    }
    ranges.into_iter().collect()
}
