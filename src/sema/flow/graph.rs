//! A function as blocks of events, and the ways between them.

use smallvec::SmallVec;

use crate::{
    source::Span,
    support::HashSet,
    tree::{Local, Loop},
};

pub type BlockId = usize;

pub const ENTRY: BlockId = 0;
pub const EXIT: BlockId = 1;

/// Variables are known by their index in [`Graph::variables`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The variable's lifetime begins, without a value.
    Declare(usize),
    Read(usize, Span),
    /// Its address is passed as a pointer to `const`.
    Lend(usize, Span),
    /// It gets a value, or something that may give it one gets its address.
    Write(usize),
    /// A call such as `setjmp`, which may return again after any variable was set.
    WriteAll,
    /// The function calls itself.
    Recursion,
}

/// What makes control take one way out of a block.
#[derive(Clone, Copy)]
pub struct Choice {
    pub span: Span,
    /// Completes "whenever ...".
    pub outcome: &'static str,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Ending {
    /// The block has no code.
    #[default]
    Nothing,
    /// The block has a label and no code.
    Label,
    Code,
    /// `[[fallthrough]];`
    Fallthrough,
}

#[derive(Default)]
pub struct Block {
    pub events: Vec<Event>,
    pub successors: SmallVec<[(BlockId, Option<Choice>); 2]>,
    /// Only those that can be reached, with one entry for each edge.
    pub predecessors: SmallVec<[BlockId; 2]>,
    pub ending: Ending,
}

#[derive(Default)]
pub struct Graph<'t> {
    pub blocks: Vec<Block>,
    /// The blocks that can be reached, each before its successors except around a loop.
    pub order: Vec<BlockId>,
    pub variables: Vec<&'t Local<'t>>,
    /// Each `case` or `default`, with the block that comes before it in the text.
    pub cases: Vec<(Span, BlockId)>,
    /// Each `return`, and the end of the function, with its block.
    pub returns: Vec<(Span, BlockId)>,
    pub loops: Vec<&'t Loop<'t>>,
}

impl Graph<'_> {
    /// Fills in the order and the predecessors.
    pub fn finish(mut self) -> Self {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut path = vec![(ENTRY, 0)];
        while let Some((block, taken)) = path.pop() {
            let Some(&(next, _)) = self.blocks[block].successors.get(taken) else {
                self.order.push(block);
                continue;
            };
            path.push((block, taken + 1));
            self.blocks[next].predecessors.push(block);
            if !std::mem::replace(&mut is_seen[next], true) {
                path.push((next, 0));
            }
        }
        self.order.reverse();
        self
    }

    pub fn is_reached(&self, block: BlockId) -> bool {
        block == ENTRY || !self.blocks[block].predecessors.is_empty()
    }

    /// The cases that code falls into without saying so.
    pub fn silent_fallthroughs(&self) -> Vec<Span> {
        let is_silent = |before: BlockId| {
            let (mut pending, mut seen) = (vec![before], HashSet::default());
            while let Some(id) = pending.pop() {
                let block = &self.blocks[id];
                match block.ending {
                    Ending::Code if self.is_reached(id) => return true,
                    Ending::Nothing if seen.insert(id) => pending.extend(&block.predecessors),
                    _ => {}
                }
            }
            false
        };
        self.cases.iter().filter(|&&(_, before)| is_silent(before)).map(|&(span, _)| span).collect()
    }

    /// Whether `event` happens somewhere, and on every path that leaves the function.
    pub fn always_meets(&self, event: Event) -> bool {
        let mut is_seen = vec![false; self.blocks.len()];
        let (mut pending, mut is_met) = (vec![ENTRY], false);
        while let Some(id) = pending.pop() {
            if self.blocks[id].events.contains(&event) {
                is_met = true;
            } else if !std::mem::replace(&mut is_seen[id], true) {
                pending.extend(self.blocks[id].successors.iter().map(|&(next, _)| next));
            }
        }
        is_met && !is_seen[EXIT]
    }
}
