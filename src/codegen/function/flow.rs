//! Basic blocks: where code goes next, and whether anything can reach it.
//!
//! After a jump there is no current block until one is entered, and statements are then skipped.
//! An expression always ends in a block, if need be in one that nothing leads to.

use super::FunctionEmitter;
use crate::{
    llvm::{Block, Builder, Value},
    support::limits::recurse,
    tree::{Comparison, Expr, ExprKind, Label, UnaryOperator},
};

pub struct Flow<'c> {
    /// Whether the builder is in a block that has no terminator yet.
    is_open: bool,
    /// The block last opened only so that the rest of an expression had somewhere to go.
    dead_end: Option<Block<'c>>,
    /// By the labels' ids.
    labels: Vec<Option<Block<'c>>>,
    addressed_labels: Vec<Block<'c>>,
    /// The phi that every `goto *` passes its address to. One branch keeps the edges few.
    computed_target: Option<Value<'c>>,
}

impl Flow<'_> {
    pub fn new(label_count: u32) -> Self {
        let labels = vec![None; label_count as usize];
        Self {
            is_open: true,
            dead_end: None,
            labels,
            addressed_labels: Vec::new(),
            computed_target: None,
        }
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn is_reachable(&self) -> bool {
        self.flow.is_open && self.flow.dead_end != Some(self.builder.block())
    }

    /// Notes that the current block has just got its terminator.
    pub(super) fn close(&mut self) {
        self.flow.is_open = false;
    }

    /// Makes sure that there is a block to emit into.
    pub(super) fn reopen(&mut self) {
        if !self.flow.is_open {
            let block = self.new_block("dead");
            self.enter(block);
            self.flow.dead_end = Some(block);
        }
    }

    /// Ends the block that [`Self::reopen`] made, if it is the current one.
    pub(super) fn abandon_dead_end(&mut self) {
        let Some(block) = self.flow.dead_end.filter(|_| self.flow.is_open && !self.is_reachable())
        else {
            return;
        };
        match block.previous().filter(|_| block.first().is_none()) {
            Some(previous) => {
                self.builder.position_at_end(previous);
                block.erase();
            }
            None => self.builder.unreachable(),
        }
        (self.flow.is_open, self.flow.dead_end) = (false, None);
    }

    /// Ends the current block after something that never returns.
    pub(super) fn diverge(&mut self) {
        self.builder.unreachable();
        self.close();
        self.reopen();
    }

    pub(super) fn jump(&mut self, target: Block<'c>) -> Option<Value<'c>> {
        let branch = self.flow.is_open.then(|| self.builder.branch(target));
        self.close();
        branch
    }

    /// Falls through into `block`.
    pub(super) fn enter(&mut self, block: Block<'c>) {
        self.jump(block);
        block.move_after(self.builder.block());
        self.builder.position_at_end(block);
        self.flow.is_open = true;
    }

    /// Enters `block` if something jumps to it, and otherwise drops it and carries on as before.
    pub(super) fn join(&mut self, block: Block<'c>) {
        if block.predecessors().next().is_some() { self.enter(block) } else { block.erase() }
    }

    /// Jumps to one of two blocks, without making a value of `&&`, `||` or `!`.
    pub(super) fn branch(
        &mut self,
        condition: &'t Expr<'t>,
        then: Block<'c>,
        otherwise: Block<'c>,
    ) {
        if !self.flow.is_open {
            return;
        }
        let (left, right, is_and) = match truth(condition).kind {
            ExprKind::And(left, right) => (left, right, true),
            ExprKind::Or(left, right) => (left, right, false),
            ExprKind::Unary(UnaryOperator::Complement, inner) => {
                return recurse(|| self.branch(inner, otherwise, then));
            }
            _ => {
                let value = self.value(truth(condition));
                match value.as_int() {
                    Some(known) => self.builder.branch(if known != 0 { then } else { otherwise }),
                    None => self.builder.branch_if(value, then, otherwise),
                };
                return self.close();
            }
        };
        let rest = self.new_block(if is_and { "and" } else { "or" });
        let (left_then, left_otherwise) = if is_and { (rest, otherwise) } else { (then, rest) };
        recurse(|| self.branch(left, left_then, left_otherwise));
        self.join(rest);
        recurse(|| self.branch(right, then, otherwise));
    }

    pub(super) fn label_block(&mut self, label: &Label) -> Block<'c> {
        if let Some(block) = self.flow.labels[label.id as usize] {
            return block;
        }
        let block = self.new_block(label.name.as_deref().unwrap_or("case"));
        self.flow.labels[label.id as usize] = Some(block);
        if label.is_address_taken.get() {
            self.flow.addressed_labels.push(block);
            self.unit.label_blocks.borrow_mut().insert(label, block);
        }
        block
    }

    pub(super) fn place_label(&mut self, label: &Label) {
        let current = self.builder.block();
        let is_vacant =
            self.is_reachable() && current.first().is_none() && current.previous().is_some();
        match &mut self.flow.labels[label.id as usize] {
            // A row of `case`s shares one block.
            unplaced @ None if is_vacant && label.name.is_none() => *unplaced = Some(current),
            _ => {
                let block = self.label_block(label);
                self.enter(block);
            }
        }
    }

    pub(super) fn jump_to_address(&mut self, address: Value<'c>) {
        let phi = *self.flow.computed_target.get_or_insert_with(|| {
            let builder = Builder::new(self.context);
            builder.position_at_end(self.function.append_block("dispatch"));
            builder.phi(address.ty(), &[]).named("target")
        });
        phi.add_incoming(address, self.builder.block());
        self.jump(phi.block());
    }

    /// Completes the blocks that wait for all labels to be known.
    pub(super) fn finish_labels(&mut self) {
        self.builder.set_location(None);
        if let Some(phi) = self.flow.computed_target {
            self.builder.position_at_end(phi.block());
            let branch = self.builder.branch_indirect(phi);
            self.flow.addressed_labels.iter().for_each(|&label| branch.add_destination(label));
        }
        // A label in skipped code may have been named but not placed.
        for block in self.function.blocks().filter(|block| block.terminator().is_none()) {
            self.builder.position_at_end(block);
            self.builder.unreachable();
        }
    }
}

/// Looks through the round trip from `_Bool` to `int` and back that C's operators make.
fn truth<'t>(mut condition: &'t Expr<'t>) -> &'t Expr<'t> {
    loop {
        let number = match condition.kind {
            ExprKind::Convert(number) => number,
            ExprKind::Compare(Comparison::NotEqual, number, zero)
                if zero.as_integer() == Some(0) =>
            {
                number
            }
            _ => return condition,
        };
        match number.kind {
            ExprKind::Convert(inner) if inner.ty.is_bool() => condition = inner,
            _ => return condition,
        }
    }
}
