//! Scopes: what must happen when control leaves one, by its end or by a jump.

use super::{FunctionEmitter, unwind::Pad};
use crate::{
    llvm::{Block, Value},
    tree::{self, Expr},
};

/// A jump ends at most this many lifetimes. Leaving one unended only hides a fact from the
/// optimizer, and ending them all could take quadratic space.
const MOST_LIFETIMES_PER_JUMP: usize = 16;

#[derive(Default)]
pub struct Scopes<'c, 't> {
    guards: Vec<Guard<'c, 't>>,
    /// How many of the innermost guards have been run already, while one more is.
    spent_guards: usize,
    /// The stack slots of the live locals.
    lifetimes: Vec<Value<'c>>,
    /// The stack slots that last to the end of the current statement.
    temporaries: Vec<Value<'c>>,
    pub break_to: Option<Exit<'c>>,
    pub continue_to: Option<Exit<'c>>,
}

#[derive(Clone, Copy)]
pub enum Guard<'c, 't> {
    Call(&'t Expr<'t>, Option<Pad<'c>>),
    RestoreStack(Value<'c>),
    /// One whose declaration never runs. It keeps its place, since labels record the depth.
    Skipped,
}

/// How many guards and lifetimes are in force at some point.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    guards: usize,
    lifetimes: usize,
}

#[derive(Clone, Copy)]
pub struct Exit<'c> {
    pub block: Block<'c>,
    pub depth: Depth,
}

impl<'c, 't> Scopes<'c, 't> {
    pub fn depth(&self) -> Depth {
        Depth { guards: self.guards.len(), lifetimes: self.lifetimes.len() }
    }

    /// The depth for a jump to `label`. Which locals it leaves is not known, so it ends none.
    pub fn depth_at(&self, label: &tree::Label) -> Depth {
        Depth { guards: label.guards.get() as usize, ..self.depth() }
    }

    pub fn innermost_pad(&self) -> Option<Pad<'c>> {
        let pads =
            self.guards.iter().rev().skip(self.spent_guards).filter_map(|guard| match guard {
                Guard::Call(_, pad) => Some(*pad),
                _ => None,
            });
        pads.take(1).flatten().next()
    }

    pub fn add_guard(&mut self, guard: Guard<'c, 't>) {
        self.guards.push(guard);
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// Emits a block in a scope of its own, and then `last` before the scope ends.
    pub(super) fn scoped<R>(
        &mut self,
        block: &tree::Block<'t>,
        last: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = self.debug_scope;
        if let (Some(debug), Some(outer)) = (&self.unit.debug, outer) {
            self.debug_scope = Some(debug.block_scope(outer, block.span));
        }
        let result = self.statements(block, last);
        self.debug_scope = outer;
        result
    }

    pub(super) fn statements<R>(
        &mut self,
        block: &tree::Block<'t>,
        last: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (depth, float_rules) = (self.scopes.depth(), self.float.rules);
        for statement in block.statements {
            let temporaries = self.scopes.temporaries.len();
            self.statement(statement);
            for slot in self.scopes.temporaries.split_off(temporaries) {
                self.end_temporary(slot);
            }
        }
        let result = last(self);
        self.set_float_rules(float_rules);
        self.locate(block.end);
        self.run_guards(depth);
        self.scopes.guards.truncate(depth.guards);
        for slot in self.scopes.lifetimes.split_off(depth.lifetimes).into_iter().rev() {
            self.end_lifetime(slot);
        }
        result
    }

    /// Does what a jump out to `depth` must do first.
    pub(super) fn unwind(&mut self, depth: Depth) {
        self.run_guards(depth);
        for &slot in
            self.scopes.lifetimes[depth.lifetimes..].iter().rev().take(MOST_LIFETIMES_PER_JUMP)
        {
            self.end_lifetime(slot);
        }
    }

    fn run_guards(&mut self, depth: Depth) {
        for index in (depth.guards..self.scopes.guards.len()).rev() {
            match self.scopes.guards[index] {
                _ if !self.is_reachable() => break,
                Guard::Call(call, _) => {
                    self.scopes.spent_guards = self.scopes.guards.len() - index;
                    self.discard(call);
                    self.scopes.spent_guards = 0;
                }
                Guard::RestoreStack(saved) => {
                    self.builder.intrinsic(
                        "llvm.stackrestore",
                        &[saved.ty()],
                        self.context.void(),
                        &[saved],
                    );
                }
                Guard::Skipped => {}
            }
        }
    }

    /// Tells the optimizer that `slot` is in use from here to the end of the scope.
    pub(super) fn start_local_lifetime(&mut self, slot: Value<'c>) {
        if self.unit.options.marks_lifetimes() {
            self.mark_lifetime("llvm.lifetime.start", slot);
            self.scopes.lifetimes.push(slot);
        }
    }

    /// Tells the optimizer that `slot` is in use from here to the end of the statement.
    pub(super) fn start_temporary_lifetime(&mut self, slot: Value<'c>) {
        if self.unit.options.marks_lifetimes() {
            self.mark_lifetime("llvm.lifetime.start", slot);
        }
        self.scopes.temporaries.push(slot);
    }

    /// Ends a large temporary before its statement does, so that the rest can use its memory.
    pub(super) fn release_temporary(&mut self, slot: Value<'c>) {
        let temporaries = &self.scopes.temporaries;
        if let Some(position) = temporaries.iter().rposition(|&it| it == slot && self.is_large(it))
        {
            self.scopes.temporaries.remove(position);
            self.end_temporary(slot);
        }
    }

    fn end_temporary(&mut self, slot: Value<'c>) {
        if self.unit.options.optimizes() {
            self.end_lifetime(slot);
        } else if self.is_large(slot) {
            self.frame.spare.push(slot);
        }
    }

    fn is_large(&self, slot: Value<'c>) -> bool {
        const LARGE_BYTES: u64 = 4096;
        slot.element_type().is_some_and(|ty| self.unit.module.size_of(ty) >= LARGE_BYTES)
    }

    fn end_lifetime(&self, slot: Value<'c>) {
        if self.is_reachable() {
            self.mark_lifetime("llvm.lifetime.end", slot);
        }
    }

    fn mark_lifetime(&self, marker: &str, slot: Value<'c>) {
        // With a line, coverage would count the marker as one more run of that line.
        let location = self.builder.location();
        self.builder.set_location(None);
        self.builder.intrinsic(marker, &[slot.ty()], self.context.void(), &[slot]);
        self.builder.set_location(location);
    }
}
