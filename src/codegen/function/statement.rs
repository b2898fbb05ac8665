//! Statements.

use std::mem;

use super::{
    FunctionEmitter,
    scope::{Depth, Exit, Guard},
};
use crate::{
    llvm::{BinaryOp, Block, IntPredicate},
    support::limits::recurse,
    tree::{Case, Expr, Initializer, Local, Loop, Stmt, StmtKind, Switch},
};

/// A longer `case low ... high` is tested by a comparison.
const LONGEST_LISTED_RANGE: u128 = 64;

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn statement(&mut self, statement: &Stmt<'t>) {
        if let StmtKind::FloatPragmas(pragmas) = statement.kind {
            return self.apply_pragmas(pragmas);
        }
        if self.is_reachable() || statement.has_label {
            self.locate(statement.span);
            recurse(|| self.needed_statement(statement));
        } else if let StmtKind::Allocate(..) | StmtKind::Defer(_) = statement.kind {
            self.scopes.add_guard(Guard::Skipped);
        } else if let StmtKind::Declare(local, _) = statement.kind
            && self.unit.debug.is_some()
            && !local.has_simple_lifetime.get()
        {
            self.describe_local(local, None);
        }
        self.abandon_dead_end();
    }

    fn needed_statement(&mut self, statement: &Stmt<'t>) {
        if !matches!(statement.kind, StmtKind::Block(_) | StmtKind::Label(_)) {
            self.reopen();
        }
        match statement.kind {
            StmtKind::Evaluate(expression) => self.discard(expression),
            StmtKind::Block(block) => self.scoped(block, |_| ()),
            StmtKind::Declare(local, initializer) => self.declare(local, initializer),
            StmtKind::Allocate(local, bytes) => self.allocate(local, bytes),
            StmtKind::Defer(call) => self.defer(call),
            StmtKind::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise)
            }
            StmtKind::Loop(it) => self.loop_statement(it),
            StmtKind::Switch(it) => self.switch(it),
            StmtKind::Label(label) => self.place_label(label),
            StmtKind::Goto(label) => {
                let block = self.label_block(label);
                self.leave(Some(Exit { block, depth: self.scopes.depth_at(label) }));
            }
            StmtKind::GotoAddress(address) => {
                let address = self.value(address);
                self.jump_to_address(address);
            }
            StmtKind::Fallthrough => {}
            StmtKind::Break => self.leave(self.scopes.break_to),
            StmtKind::Continue => self.leave(self.scopes.continue_to),
            StmtKind::Return(value) => {
                let result = value.and_then(|value| self.prepare_result(value));
                result.into_iter().for_each(|result| self.check_result(result));
                self.unwind(Depth::default());
                let ty = self.function.ty().result();
                self.builder.ret((!ty.is_void()).then(|| result.unwrap_or(ty.undef())));
                self.close();
            }
            StmtKind::TailCall(call) => self.tail_call(call),
            StmtKind::FloatPragmas(_) => unreachable!("they count also where nothing is needed"),
            StmtKind::Asm(assembly) => self.assembly(assembly, statement.span),
        }
    }

    fn leave(&mut self, exit: Option<Exit<'c>>) {
        let Exit { block, depth } = exit.expect("sema checks where a jump goes");
        self.unwind(depth);
        self.jump(block);
    }

    fn declare(&mut self, local: &'t Local<'t>, initializer: Option<&'t Initializer<'t>>) {
        let address = self.local_address(local);
        if local.has_simple_lifetime.get() {
            self.start_local_lifetime(address.pointer);
        }
        self.describe_local(local, None);
        self.fill(self.builder, address.aligned(), Some(local.ty.get()), None);
        if let Some(initializer) = initializer {
            self.initialize(address, local.ty.get(), initializer);
        }
    }

    fn allocate(&mut self, local: &'t Local<'t>, bytes: &'t Expr<'t>) {
        let (bytes, pointer) = (self.value(bytes), self.context.pointer());
        let saved = self.builder.intrinsic("llvm.stacksave", &[pointer], pointer, &[]);
        self.scopes.add_guard(Guard::RestoreStack(self.name(saved, "stack")));
        let array = self.builder.alloca(self.context.int(8), Some(bytes), local.align());
        self.fill(self.builder, (array, local.align()), Some(local.ty.get()), Some(bytes));
        self.locals[local.id as usize] =
            Some(self.name(array, local.name.as_deref().unwrap_or("")));
        self.describe_local(local, None);
    }

    fn if_statement(
        &mut self,
        condition: &'t Expr<'t>,
        then: &Stmt<'t>,
        otherwise: Option<&Stmt<'t>>,
    ) {
        if let Some(known) = condition.as_integer() {
            let (taken, skipped) =
                if known != 0 { (Some(then), otherwise) } else { (otherwise, Some(then)) };
            if !skipped.is_some_and(|skipped| skipped.has_label) {
                return taken.into_iter().for_each(|taken| self.statement(taken));
            }
        }
        let (then_block, end) = (self.new_block("then"), self.new_block("endif"));
        let otherwise = otherwise.map(|otherwise| (otherwise, self.new_block("else")));
        self.branch(condition, then_block, otherwise.map_or(end, |(_, block)| block));
        self.join(then_block);
        self.statement(then);
        if let Some((otherwise, block)) = otherwise {
            self.jump(end);
            self.join(block);
            self.statement(otherwise);
        }
        self.join(end);
    }

    fn loop_statement(&mut self, it: &Loop<'t>) {
        let known = it.condition.map_or(Some(1), Expr::as_integer);
        let (start, next, end) =
            (self.builder.location(), self.new_block("next"), self.new_block("done"));
        // Macros wrap statements in `do ... while (0)`, which needs no block of its own.
        let head = (it.tests_first || known != Some(0)).then(|| self.new_block("loop"));
        head.into_iter().for_each(|head| self.enter(head));
        let test = |this: &mut Self, name| {
            if let Some(condition) = it.condition.filter(|_| matches!(known, None | Some(0))) {
                let onward = this.new_block(name);
                this.locate(condition.span);
                this.branch(condition, onward, end);
                this.join(onward);
            }
        };
        if it.tests_first {
            test(self, "body");
        }

        let exit = |block| Some(Exit { block, depth: self.scopes.depth() });
        let (break_to, continue_to) = (exit(end), exit(next));
        let outer = (
            mem::replace(&mut self.scopes.break_to, break_to),
            mem::replace(&mut self.scopes.continue_to, continue_to),
        );
        self.statement(&it.body);
        (self.scopes.break_to, self.scopes.continue_to) = outer;

        self.join(next);
        if let Some(step) = it.step.filter(|_| self.is_reachable()) {
            self.discard(step);
        }
        if let Some(head) = head {
            if !it.tests_first {
                test(self, "again");
            }
            self.builder.set_location(start);
            if let Some(back_edge) = self.jump(head) {
                self.describe_loop(it, head, back_edge);
            }
        }
        self.join(end);
    }

    fn switch(&mut self, it: &Switch<'t>) {
        let (value, end) = (self.value(it.value), self.new_block("endswitch"));
        let width = |case: &Case| case.high.wrapping_sub(case.low) as u128;
        let (listed, tested): (Vec<&Case>, Vec<_>) =
            it.cases.iter().partition(|case| width(case) < LONGEST_LISTED_RANGE);
        for case in tested {
            let (inside, outside) = (self.label_block(case.label), self.new_block("outside"));
            let distance =
                self.builder.binary(BinaryOp::Sub, value, value.ty().const_int(case.low));
            let is_inside = self.builder.compare(
                IntPredicate::Ule,
                distance,
                value.ty().const_int(width(case) as i128),
            );
            self.builder.branch_if(is_inside, inside, outside);
            self.close();
            self.enter(outside);
        }
        let default: Block = it.default.map_or(end, |label| self.label_block(label));
        let switch = self.builder.switch(value, default);
        self.close();

        let exit = Exit { block: end, depth: self.scopes.depth() };
        let outer = self.scopes.break_to.replace(exit);
        self.statement(&it.body);
        self.scopes.break_to = outer;
        for case in listed {
            let block = self.label_block(case.label);
            for step in 0..=width(case) as i128 {
                switch.add_case(value.ty().const_int(case.low.wrapping_add(step)), block);
            }
        }
        self.join(end);
    }
}
