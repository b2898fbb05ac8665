//! Gives a loop's usual rounds a copy of their own.
//!
//! A row makes a loop's predicate as `likely(is_full) ? all : some`. Where the two ways meet, nothing
//! is known of it, and every load, store and sum would test it again. So the loop is copied. The
//! original's first such choice leads into the copy when it goes the usual way, and each choice of the
//! copy leads back when it does not. In the copy the predicate is then a constant, for LLVM to fold.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::{
    llvm::{Block, Builder, Function, Machine, Module, Opcode, Value},
    rows::USUALLY_CONSTANT,
};

type Blocks<'c> = HashSet<Block<'c>>;

/// The successors of a choice's branch.
const USUAL: u32 = 0;
const UNUSUAL: u32 = 1;

/// The metadata of the branch that starts another round of a copy.
const USUAL_LATCH: &str = "mcc.usual_latch";

/// A round of up to this many instructions is mostly branches, unless it is unrolled.
const SHORT_ROUND: usize = 32;
const UNROLL_COUNT: u32 = 4;

/// Comes before any of LLVM's passes.
pub fn separate_usual_paths(module: &Module, machine: &Machine) {
    let Some(expect) = module.function("llvm.expect.i1") else { return };
    let choices = expect.as_value().users().flat_map(Value::users).filter(|&it| is_choice(it));
    let functions: Vec<_> = choices.map(|it| it.block().function()).unique().collect();
    let builder = Builder::new(module.context());
    for function in functions {
        // With all values in memory, a block can be copied by itself.
        machine.run_function_passes(function, c"unreachableblockelim,reg2mem");
        let mut copied = Blocks::new();
        for blocks in loops_with_choices(function).into_iter().sorted_by_key(Blocks::len) {
            if blocks.is_disjoint(&copied) && blocks.iter().all(|&it| can_be_copied(it)) {
                copy_loop(&builder, function, &blocks);
                copied.extend(blocks);
            }
        }
    }
}

/// Comes after LLVM's passes, which leave a loop with two exits as it is.
pub fn unroll_usual_paths(module: &Module, machine: &Machine) {
    let context = module.context();
    let count = context.const_i32(UNROLL_COUNT).as_metadata();
    let hint = context.metadata_node(&[context.metadata_string("llvm.loop.unroll.count"), count]);
    for function in module.functions() {
        let ends = function.blocks().filter_map(Block::terminator);
        let latches: Vec<_> = ends.filter(|&it| ends_short_round(it)).collect();
        for latch in &latches {
            latch.set_metadata("llvm.loop", context.self_referential_node(&[hint]));
        }
        if !latches.is_empty() {
            let passes = c"loop-unroll,instcombine<no-verify-fixpoint>,simplifycfg";
            machine.run_function_passes(function, passes);
        }
    }
}

fn ends_short_round(branch: Value) -> bool {
    let is_short =
        |blocks: Blocks| blocks.into_iter().flat_map(Block::instructions).count() <= SHORT_ROUND;
    branch.has_metadata(USUAL_LATCH) && innermost_loop(branch.block()).is_some_and(is_short)
}

fn is_choice(branch: Value) -> bool {
    branch.has_metadata(USUALLY_CONSTANT)
}

fn ends_in_choice(block: &Block) -> bool {
    block.terminator().is_some_and(is_choice)
}

fn loops_with_choices(function: Function) -> Vec<Blocks> {
    function.blocks().filter(ends_in_choice).filter_map(innermost_loop).collect()
}

/// Without the edges to its header, what remains of a loop is the loops inside it.
fn innermost_loop(block: Block) -> Option<Blocks> {
    let (mut headers, mut found) = (Blocks::new(), None);
    loop {
        let after = reached(block, |it| it.successors().filter(|it| !headers.contains(it)));
        if !after.contains(&block) {
            return found;
        }
        let cycle = reached(block, |it| it.predecessors().filter(|it| after.contains(it)));
        let is_entry = |it: &&Block| it.predecessors().any(|from| !cycle.contains(&from));
        headers.insert(*cycle.iter().filter(is_entry).exactly_one().ok()?);
        found = Some(cycle);
    }
}

/// The blocks that are one step or more from `start`.
fn reached<'c, Next: Iterator<Item = Block<'c>>>(
    start: Block<'c>,
    step: impl Fn(Block<'c>) -> Next,
) -> Blocks<'c> {
    let (mut seen, mut waiting) = (Blocks::new(), vec![start]);
    while let Some(block) = waiting.pop() {
        waiting.extend(step(block).filter(|&it| seen.insert(it)));
    }
    seen
}

/// LLVM may have skipped the passes, as it does for `optnone`. A computed goto names its targets.
fn can_be_copied(block: Block) -> bool {
    let starts_with_phi = |it: Block| it.first().and_then(Value::opcode) == Some(Opcode::Phi);
    !starts_with_phi(block)
        && !block.successors().any(starts_with_phi)
        && block.terminator().is_some_and(Value::is_direct_jump)
        && block.instructions().flat_map(Value::users).all(|user| user.block() == block)
}

fn copy_loop<'c>(builder: &Builder<'c>, function: Function<'c>, blocks: &Blocks<'c>) {
    let originals: Vec<_> = function.blocks().filter(|it| blocks.contains(it)).collect();
    let copies: HashMap<_, _> = originals.iter().map(|&it| (it, copy_block(builder, it))).collect();
    for copy in copies.values() {
        for (index, target) in (0..).zip(copy.successors()) {
            let leads_back = ends_in_choice(copy) && index == UNUSUAL;
            if let Some(&target) = copies.get(&target).filter(|_| !leads_back) {
                copy.set_successor(index, target);
            }
        }
    }
    let first = originals.into_iter().find(ends_in_choice).expect("the loop has a choice");
    let latch = copies[&first];
    first.set_successor(USUAL, latch.successors().next().expect("a choice has two ways"));
    let branch = latch.terminator().expect("the block is finished");
    branch.set_metadata(USUAL_LATCH, builder.context().metadata_node(&[]));
}

fn copy_block<'c>(builder: &Builder<'c>, block: Block<'c>) -> Block<'c> {
    let copy = block.function().append_block("usual");
    builder.position_at_end(copy);
    let mut values = HashMap::new();
    for original in block.instructions() {
        let instruction = builder.copy(original);
        for (index, operand) in (0..).zip(original.operands()) {
            if let Some(&own) = values.get(&operand) {
                instruction.set_operand(index, own);
            }
        }
        values.insert(original, instruction);
    }
    copy
}
