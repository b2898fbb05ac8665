//! Finds the reads of variables that have no value.
//!
//! A forward analysis tells, for each read, whether some paths to it set the variable and whether
//! some do not. Where both hold, the paths without a value may be impossible ones. So a backward
//! search then looks for a choice after which that read is certain.

use std::ops::Range;

use super::graph::{BlockId, Choice, ENTRY, Event, Graph};
use crate::{
    source::Span,
    support::{HashMap, HashSet},
    tree::Local,
};

#[derive(Clone, Copy)]
pub enum Certainty {
    Always,
    /// Always, but it is only passed to a function that may read it.
    Lent,
    After(Choice),
    Perhaps,
}

pub struct Finding<'t> {
    pub variable: &'t Local<'t>,
    pub read: Span,
    pub certainty: Certainty,
}

/// One bit for each variable of a batch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    may_be_set: u64,
    may_be_unset: u64,
}

/// The most certain finding for each variable.
pub fn find<'t>(graph: &Graph<'t>) -> Vec<Finding<'t>> {
    let (count, size) = (graph.variables.len(), u64::BITS as usize);
    let batches = (0..count).step_by(size).map(|first| first..count.min(first + size));
    batches.flat_map(|variables| Batch::solve(graph, variables).findings()).collect()
}

/// As many variables as a word has bits, so that the memory needed stays linear.
struct Batch<'g, 't> {
    graph: &'g Graph<'t>,
    variables: Range<usize>,
    /// The state at the end of each block.
    exits: Vec<State>,
}

impl<'g, 't> Batch<'g, 't> {
    fn solve(graph: &'g Graph<'t>, variables: Range<usize>) -> Self {
        let mut batch =
            Self { graph, variables, exits: vec![State::default(); graph.blocks.len()] };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &block in &graph.order {
                let state = batch.run(block, |_, _| ());
                has_changed |= std::mem::replace(&mut batch.exits[block], state) != state;
            }
        }
        batch
    }

    fn bit(&self, variable: usize) -> u64 {
        if self.variables.contains(&variable) { 1 << (variable - self.variables.start) } else { 0 }
    }

    /// Goes through a block, and tells `unset` of each read that may find no value, and whether it
    /// may also find one.
    fn run(&self, id: BlockId, mut unset: impl FnMut(Event, bool)) -> State {
        let block = &self.graph.blocks[id];
        let mut state = State { may_be_set: 0, may_be_unset: if id == ENTRY { !0 } else { 0 } };
        for &earlier in &block.predecessors {
            state.may_be_set |= self.exits[earlier].may_be_set;
            state.may_be_unset |= self.exits[earlier].may_be_unset;
        }
        for &event in &block.events {
            let (set, cleared) = match event {
                Event::Declare(variable) => (0, self.bit(variable)),
                Event::Write(variable) => (self.bit(variable), 0),
                Event::WriteAll => (!0, 0),
                Event::Read(variable, _) | Event::Lend(variable, _)
                    if state.may_be_unset & self.bit(variable) != 0 =>
                {
                    unset(event, state.may_be_set & self.bit(variable) != 0);
                    continue;
                }
                _ => continue,
            };
            state.may_be_set = state.may_be_set & !cleared | set;
            state.may_be_unset = state.may_be_unset & !set | cleared;
        }
        state
    }

    fn findings(&self) -> Vec<Finding<'t>> {
        let mut reads = vec![Vec::new(); self.variables.len()];
        let mut lent = Vec::new();
        for &block in &self.graph.order {
            self.run(block, |event, may_be_set| match event {
                Event::Read(variable, span) => {
                    reads[variable - self.variables.start].push((may_be_set, span, block))
                }
                Event::Lend(variable, span) if !may_be_set => {
                    let variable = self.graph.variables[variable];
                    lent.push(Finding { variable, read: span, certainty: Certainty::Lent });
                }
                _ => {}
            });
        }
        let finding = |(variable, mut reads): (usize, Vec<(bool, Span, BlockId)>)| {
            reads.sort_by_key(|&(may_be_set, span, _)| (may_be_set, span.start));
            let &(may_be_set, first, _) = reads.first()?;
            let mut tried = HashSet::default();
            let mut choices =
                reads.iter().filter(|read| tried.insert(read.2)).filter_map(|&(_, span, block)| {
                    Some((span, Certainty::After(self.fatal_choice(self.bit(variable), block)?)))
                });
            let (read, certainty) = match may_be_set {
                false => (first, Certainty::Always),
                true => choices.next().unwrap_or((first, Certainty::Perhaps)),
            };
            Some(Finding { variable: self.graph.variables[variable], read, certainty })
        };
        self.variables.clone().zip(reads).filter_map(finding).chain(lent).collect()
    }

    /// A choice that is made without a value, and after which every path leads to `reader` without one.
    fn fatal_choice(&self, bit: u64, reader: BlockId) -> Option<Choice> {
        let blocks = &self.graph.blocks;
        // How many of each block's ways out are not known to lead there.
        let mut escapes = HashMap::from_iter([(reader, 0)]);
        let mut doomed = vec![reader];
        let mut candidates = Vec::new();
        while let Some(block) = doomed.pop() {
            for &earlier in &blocks[block].predecessors {
                let state = self.exits[earlier];
                if state.may_be_unset & bit == 0 {
                    continue;
                }
                let left = escapes.entry(earlier).or_insert(blocks[earlier].successors.len());
                match *left {
                    0 => continue,
                    1 => doomed.push(earlier),
                    _ if state.may_be_set & bit == 0 => candidates.push((earlier, block)),
                    _ => {}
                }
                *left -= 1;
            }
        }
        let choices = candidates.into_iter().filter(|(from, _)| escapes[from] > 0).filter_map(
            |(from, to)| blocks[from].successors.iter().find(|&&(next, _)| next == to)?.1,
        );
        choices.min_by_key(|choice| choice.span.start)
    }
}
