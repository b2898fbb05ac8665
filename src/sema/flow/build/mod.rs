//! Turns a function's typed tree into its [`Graph`].

mod expression;

use super::graph::{Block, BlockId, Choice, EXIT, Ending, Event, Graph};
use crate::{
    sema::Value,
    source::Span,
    support::{HashMap, limits::recurse},
    tree::{
        AsmArgument, Body, Case, ExprKind, Global, Initializer, Label, Local, Loop, Node, Place,
        PlaceKind, Stmt, StmtKind, Switch,
    },
    types::Type,
};

/// How a condition's two outcomes are worded.
type Outcomes = [&'static str; 2];
const BRANCH: Outcomes = ["this is true", "this is false"];
const LOOP: Outcomes = ["this loop runs its body", "this loop ends here"];

pub fn build<'t>(
    function: &'t Global<'t>,
    body: &'t Body<'t>,
    may_not_return: &dyn Fn(Type<'t>) -> bool,
) -> Graph<'t> {
    let mut builder = Builder {
        function,
        may_not_return,
        graph: Graph::default(),
        current: 0,
        indices: HashMap::default(),
        breaks: Vec::new(),
        continues: Vec::new(),
        label_spans: HashMap::default(),
        jumps_to_addresses: Vec::new(),
        addressed: Vec::new(),
    };
    // The entry and the exit come first, and then one block for each label.
    builder.graph.blocks.resize_with(EXIT + 1 + body.label_count as usize, Block::default);
    body.block.statements.iter().for_each(|statement| builder.statement(statement));
    builder.leave(body.block.end);
    builder.finish()
}

struct Builder<'b, 't> {
    function: &'t Global<'t>,
    /// Whether some `noreturn` pointer has this function type.
    may_not_return: &'b dyn Fn(Type<'t>) -> bool,
    graph: Graph<'t>,
    current: BlockId,
    /// The index of each variable that is followed, by its id.
    indices: HashMap<u32, usize>,
    breaks: Vec<BlockId>,
    continues: Vec<BlockId>,
    label_spans: HashMap<BlockId, Span>,
    jumps_to_addresses: Vec<BlockId>,
    /// The labels whose address is taken.
    addressed: Vec<BlockId>,
}

fn block_of(label: &Label) -> BlockId {
    EXIT + 1 + label.id as usize
}

impl<'t> Builder<'_, 't> {
    fn finish(mut self) -> Graph<'t> {
        let dispatch = self.new_block();
        self.graph.blocks[dispatch].successors.extend(self.addressed.iter().map(|&it| (it, None)));
        for &from in &self.jumps_to_addresses {
            self.graph.blocks[from].successors.push((dispatch, None));
        }
        self.graph.finish()
    }

    fn new_block(&mut self) -> BlockId {
        self.graph.blocks.push(Block::default());
        self.graph.blocks.len() - 1
    }

    fn block(&mut self) -> &mut Block {
        &mut self.graph.blocks[self.current]
    }

    /// Goes on in `next`, which the current block falls into.
    fn enter(&mut self, next: BlockId) {
        self.block().successors.push((next, None));
        self.current = next;
    }

    /// What follows cannot be reached, unless it has a label.
    fn jump(&mut self, target: BlockId) {
        self.block().successors.push((target, None));
        self.current = self.new_block();
    }

    fn leave(&mut self, span: Span) {
        self.graph.returns.push((span, self.current));
        self.jump(EXIT);
    }

    fn statement(&mut self, statement: &'t Stmt<'t>) {
        if !matches!(statement.kind, StmtKind::Block(_) | StmtKind::Label(_)) {
            self.block().ending = Ending::Code;
        }
        recurse(|| match statement.kind {
            StmtKind::Declare(local, initializer) => self.declare(local, initializer),
            StmtKind::Fallthrough => self.block().ending = Ending::Fallthrough,
            StmtKind::If { condition, then, otherwise } => self.fork(
                condition,
                |this| this.statement(then),
                |this| otherwise.into_iter().for_each(|it| this.statement(it)),
            ),
            StmtKind::Loop(it) => self.repeat(it),
            StmtKind::Switch(it) => self.switch(it),
            StmtKind::Label(label) => self.label(label, statement.span),
            StmtKind::Goto(label) => self.jump(block_of(label)),
            StmtKind::Break => self.jump(self.breaks.last().copied().unwrap_or(EXIT)),
            StmtKind::Continue => self.jump(self.continues.last().copied().unwrap_or(EXIT)),
            StmtKind::GotoAddress(address) => {
                self.value(address);
                self.jumps_to_addresses.push(self.current);
                self.current = self.new_block();
            }
            StmtKind::Return(value) => {
                value.into_iter().for_each(|it| self.value(it));
                self.leave(statement.span);
            }
            StmtKind::TailCall(call) => {
                self.value(call);
                self.leave(statement.span);
            }
            StmtKind::Asm(asm) => {
                for operand in asm.inputs.iter().chain(asm.outputs) {
                    match operand.argument {
                        AsmArgument::Input(value) => self.value(value),
                        AsmArgument::Output(place) | AsmArgument::Memory(place) => {
                            self.place(place)
                        }
                    }
                }
                self.block().successors.extend(asm.labels.iter().map(|it| (block_of(it), None)));
                let next = self.new_block();
                self.enter(next);
                self.block().ending = Ending::Code;
            }
            _ => self.children(Node::Statement(statement)),
        })
    }

    fn declare(&mut self, local: &'t Local<'t>, initializer: Option<&'t Initializer<'t>>) {
        let ty = local.ty.get();
        let parts = initializer.map_or(&[][..], |it| it.parts);
        // `int x = x;` is an old way to say that the lack of a value is meant.
        let is_excused = matches!(parts, [only] if matches!(only.value.kind,
            ExprKind::Load(&Place { kind: PlaceKind::Local(it), .. }) if it.id == local.id));
        let is_followed = local.name.is_some()
            && ty.as_array().is_none()
            && ty.size() > 0
            && local.register.is_none();
        if is_followed && !is_excused {
            let index = self.graph.variables.len();
            self.graph.variables.push(local);
            self.indices.insert(local.id, index);
            self.block().events.push(Event::Declare(index));
        }
        parts.iter().for_each(|part| self.value(part.value));
        if initializer.is_some() {
            self.note(local, Event::Write);
        }
    }

    fn note(&mut self, local: &Local, event: impl FnOnce(usize) -> Event) {
        if let Some(&index) = self.indices.get(&local.id) {
            self.block().events.push(event(index));
        }
    }

    fn label(&mut self, label: &Label, span: Span) {
        let block = block_of(label);
        if label.name.is_none() {
            self.graph.cases.push((span, self.current));
            self.label_spans.insert(block, span);
        }
        self.addressed.extend(label.is_address_taken.get().then_some(block));
        self.enter(block);
        self.block().ending = Ending::Label;
    }

    fn fork(
        &mut self,
        condition: Value<'t>,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let [yes, no, end] = [(); 3].map(|()| self.new_block());
        self.branch(condition, [yes, no], BRANCH);
        self.current = yes;
        then(self);
        self.enter(end);
        self.current = no;
        otherwise(self);
        self.enter(end);
    }

    /// Ends the current block with a test of `condition`.
    fn branch(
        &mut self,
        condition: Value<'t>,
        targets @ [yes, no]: [BlockId; 2],
        outcomes: Outcomes,
    ) {
        self.block().ending = Ending::Code;
        if let ExprKind::And(left, right) | ExprKind::Or(left, right) = condition.kind {
            let (middle, is_and) = (self.new_block(), matches!(condition.kind, ExprKind::And(..)));
            recurse(|| {
                self.branch(left, if is_and { [middle, no] } else { [yes, middle] }, BRANCH)
            });
            self.current = middle;
            return recurse(|| self.branch(right, targets, outcomes));
        }
        self.value(condition);
        let block = self.block();
        block.ending = Ending::Code;
        match condition.as_integer() {
            Some(truth) => block.successors.push((if truth == 0 { no } else { yes }, None)),
            None => {
                let choices =
                    outcomes.map(|outcome| Some(Choice { span: condition.span, outcome }));
                block.successors.extend(targets.into_iter().zip(choices));
            }
        }
    }

    fn repeat(&mut self, it: &'t Loop<'t>) {
        self.graph.loops.push(it);
        let [test, body, step, end] = [(); 4].map(|()| self.new_block());
        self.enter(if it.tests_first { test } else { body });
        self.current = test;
        match it.condition {
            Some(condition) => self.branch(condition, [body, end], LOOP),
            None => self.enter(body),
        }
        self.current = body;
        self.breaks.push(end);
        self.continues.push(step);
        self.statement(&it.body);
        self.breaks.pop();
        self.continues.pop();
        self.enter(step);
        it.step.into_iter().for_each(|step| self.value(step));
        self.enter(test);
        self.current = end;
    }

    fn switch(&mut self, it: &'t Switch<'t>) {
        self.value(it.value);
        let (head, end) = (self.current, self.new_block());
        self.current = self.new_block();
        self.breaks.push(end);
        self.statement(&it.body);
        self.breaks.pop();
        self.enter(end);

        let has = |case: &Case, value| (case.low..=case.high).contains(&value);
        let known = it.value.as_integer();
        let cases = it.cases.iter().filter(|case| known.is_none_or(|value| has(case, value)));
        let mut targets: Vec<_> = cases.map(|case| block_of(case.label)).collect();
        let is_covered = match known {
            Some(_) => !targets.is_empty(),
            None => it.covers_enum,
        };
        targets.extend((!is_covered).then(|| it.default.map_or(end, block_of)));
        for target in targets {
            let choice = self
                .label_spans
                .get(&target)
                .map(|&span| Choice { span, outcome: "this case is taken" });
            self.graph.blocks[head].successors.push((target, choice));
        }
    }
}
