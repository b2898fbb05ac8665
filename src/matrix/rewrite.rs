//! Rewriting: emits a plan's steps as IR, and removes the instructions that they replace.

use super::{
    analyse::{Analysis, splat},
    kernel::{Operation, Overload},
    plan::{Op, Plan, Register, STACK_ALIGNMENT, Step, Transfer, repeated_run},
};
use crate::{
    llvm::{BinaryOp, Block, Builder, Function, IntPredicate, Module, Opcode, Slot, Type, Value},
    support::{HashMap, HashSet},
};

pub fn rewrite<'c>(function: Function<'c>, analysis: &Analysis<'_, 'c>, plan: &Plan<'c>) {
    let module = analysis.graph.module;
    let builder = Builder::new(module.context());
    builder.position_at_end(function.entry());
    let allocate = |name: &str, sizes: &[u64]| -> Vec<_> {
        let byte = module.context().int(8);
        let slot = |&bytes| builder.entry_alloca(byte.array(bytes), STACK_ALIGNMENT).named(name);
        sizes.iter().map(slot).collect()
    };
    let mut rewriter = Rewriter {
        slots: allocate("matrix", &analysis.slots.bytes),
        scratch: allocate("scratch", &scratch_sizes(plan)),
        scratch_used: 0,
        module,
        builder,
        values: vec![None; plan.steps.len()],
        open: Vec::new(),
        phis: HashMap::default(),
        edges: Vec::new(),
        replacements: Vec::new(),
        tables: HashMap::default(),
    };
    for (kernel, schedule) in analysis.kernels.iter().zip(&plan.schedule) {
        rewriter.kernel(kernel.position, kernel.source, schedule, &plan.steps);
    }
    for &(phi, index, value, block) in &rewriter.edges {
        // A switch can have several edges to one block.
        for _ in phi.incoming().filter(|&(_, from)| from == block) {
            rewriter.phis[&(phi, index)].add_incoming(value, block);
        }
    }
    // A replacement may itself be an earlier value that is replaced.
    for &(old, new) in rewriter.replacements.iter().rev() {
        old.replace_all_uses_with(new);
    }
    close_unreachable_edges(&rewriter.phis);
    erase_originals(analysis);
    allow_wide_vectors(module, function, plan);
}

/// Each kernel uses the same stack for its first scratch memory, and for its second, and so on.
fn scratch_sizes(plan: &Plan) -> Vec<u64> {
    let mut sizes = Vec::new();
    for schedule in &plan.schedule {
        let requests =
            schedule.iter().filter_map(|register| match plan.steps[register.index()].op {
                Op::Scratch(bytes) => Some(bytes),
                _ => None,
            });
        for (index, bytes) in requests.enumerate() {
            sizes.resize(sizes.len().max(index + 1), 0);
            sizes[index] = bytes.max(sizes[index]);
        }
    }
    sizes
}

fn close_unreachable_edges<'c>(phis: &HashMap<(Value<'c>, usize), Value<'c>>) {
    for (&(old, _), &new) in phis {
        let known: Vec<_> = new.incoming().map(|(_, block)| block).collect();
        for (_, block) in old.incoming().filter(|(_, block)| !known.contains(block)) {
            new.add_incoming(new.ty().poison(), block);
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

/// On x86-64, a function with this attribute gets no wider registers than it names.
fn allow_wide_vectors<'c>(module: &Module<'c>, function: Function<'c>, plan: &Plan) {
    const ATTRIBUTE: &str = "min-legal-vector-width";
    let arithmetic = plan.steps.iter().filter(|step| !matches!(step.op, Op::Input(_)));
    let widest = arithmetic.map(|step| step.ty.bits()).filter(|&bits| bits <= 512).max();
    let allowed = function.string_attribute(ATTRIBUTE).and_then(|bits| bits.parse::<u32>().ok());
    if let Some((widest, _)) = widest.zip(allowed).filter(|(widest, allowed)| widest > allowed) {
        let attribute = module.context().string_attribute(ATTRIBUTE, &widest.to_string());
        function.add_attribute(Slot::Function, attribute);
    }
}

/// A loop or a condition that has begun.
enum Open<'c> {
    Loop { entry: Block<'c>, count: u32, counter: Value<'c>, carried: Vec<Value<'c>> },
    If { join: Block<'c> },
}

struct Rewriter<'a, 'c> {
    module: &'a Module<'c>,
    builder: Builder<'c>,
    values: Vec<Option<Value<'c>>>,
    slots: Vec<Value<'c>>,
    scratch: Vec<Value<'c>>,
    scratch_used: usize,
    open: Vec<Open<'c>>,
    /// The new phis, by the old one and their number.
    phis: HashMap<(Value<'c>, usize), Value<'c>>,
    edges: Vec<(Value<'c>, usize, Value<'c>, Block<'c>)>,
    replacements: Vec<(Value<'c>, Value<'c>)>,
    tables: HashMap<Value<'c>, Value<'c>>,
}

impl<'c> Rewriter<'_, 'c> {
    fn kernel(
        &mut self,
        position: Value<'c>,
        source: Value<'c>,
        schedule: &[Register],
        steps: &[Step<'c>],
    ) {
        self.scratch_used = 0;
        self.builder.position_before(position);
        let branches =
            schedule.iter().any(|each| matches!(steps[each.index()].op, Op::Loop(_) | Op::If));
        if branches {
            self.builder.split_before(position, "matrix.done");
        }
        // One location for the whole kernel, so that a debugger steps over it at once.
        self.builder.set_location(source.location().or(position.location()));
        for register in schedule {
            self.values[register.index()] = self.step(&steps[register.index()], position.block());
        }
        if branches {
            self.builder.branch(position.block());
        }
    }

    /// New blocks go before `rest`.
    fn step(&mut self, step: &Step<'c>, rest: Block<'c>) -> Option<Value<'c>> {
        let builder = &self.builder;
        let operands: Vec<_> =
            step.operands.iter().filter_map(|each| self.values[each.index()]).collect();
        Some(match step.op {
            Op::Input(value) if value.ty() == step.ty => value,
            Op::Input(single) => builder.extract_lane(single, 0),
            Op::Table(constant) => {
                *self.tables.entry(constant).or_insert_with(|| table(self.module, constant))
            }
            Op::Slot(slot) => self.slots[slot],
            Op::Scratch(_) => {
                self.scratch_used += 1;
                self.scratch[self.scratch_used - 1]
            }
            Op::Offset(element) => builder.gep(element, operands[0], &operands[1..]),
            Op::Opaque => {
                let ty = step.ty.function(&[step.ty], false);
                // Each opaque address must differ from the others, and an effect keeps them apart.
                let is_address = !step.ty.is_vector();
                let constraints = if is_address { "=r,0" } else { "=x,0" };
                builder.call_indirect(
                    ty,
                    ty.inline_assembly(b"", constraints, is_address),
                    &operands,
                )
            }
            Op::Load(transfer, _) => self.load(step.ty, operands[0], transfer),
            Op::Store(transfer) => self.store(operands[0], operands[1], transfer),
            Op::Shuffle(ref mask) => self.shuffle(&operands, mask),
            Op::Apply(operation, flags) => {
                builder.set_fast_math(flags);
                let value = self.apply(operation, step.ty, &operands);
                builder.set_fast_math(Default::default());
                value
            }
            Op::Phi(old, index) => {
                let phi_builder = Builder::new(self.module.context());
                phi_builder.position_before(old);
                let phi = phi_builder.phi(step.ty, &[]).named(old.name());
                self.phis.insert((old, index), phi);
                phi
            }
            Op::Incoming(phi, block) => {
                self.edges.extend(
                    operands.iter().enumerate().map(|(index, &value)| (phi, index, value, block)),
                );
                return None;
            }
            Op::Replace(old) => {
                let new = if old.ty() == operands[0].ty() {
                    operands[0]
                } else {
                    self.as_vector(operands[0])
                };
                self.replacements.push((old, new));
                return None;
            }
            Op::Loop(_) | Op::Carried | Op::Repeat | Op::If | Op::EndIf => {
                return self.control(step, &operands, rest);
            }
        })
    }

    fn control(
        &mut self,
        step: &Step<'c>,
        operands: &[Value<'c>],
        rest: Block<'c>,
    ) -> Option<Value<'c>> {
        let (builder, current) = (&self.builder, self.builder.block());
        match (&step.op, self.open.last_mut()) {
            (&Op::Loop(count), _) => {
                let body = rest.insert_before("matrix.loop");
                builder.branch(body);
                builder.position_at_end(body);
                let counter = builder.phi(step.ty, &[(step.ty.zero(), current)]).named("index");
                self.open.push(Open::Loop { entry: current, count, counter, carried: vec![] });
                return Some(counter);
            }
            (Op::Carried, Some(Open::Loop { entry, carried, .. })) => {
                carried.push(builder.phi(step.ty, &[(operands[0], *entry)]).named("sum"));
                return carried.last().copied();
            }
            (Op::Repeat, Some(Open::Loop { count, counter, carried, .. })) => {
                let ty = counter.ty();
                let next = builder.binary(BinaryOp::Add, *counter, ty.const_int(1)).nuw().nsw();
                counter.add_incoming(next, current);
                carried
                    .iter()
                    .zip(operands)
                    .for_each(|(phi, &next)| phi.add_incoming(next, current));
                let again = builder.compare(IntPredicate::Ne, next, ty.const_int(*count));
                let exit = rest.insert_before("matrix.next");
                keep_as_planned(self.module, builder.branch_if(again, counter.block(), exit));
                builder.position_at_end(exit);
            }
            (Op::If, _) => {
                let (then, join) =
                    (rest.insert_before("matrix.copy"), rest.insert_before("matrix.apart"));
                builder.branch_if(operands[0], then, join);
                builder.position_at_end(then);
                self.open.push(Open::If { join });
                return None;
            }
            (Op::EndIf, Some(Open::If { join })) => {
                join.move_after(current);
                builder.branch(*join);
                builder.position_at_end(*join);
            }
            _ => unreachable!("loops and conditions nest"),
        }
        self.open.pop();
        None
    }

    fn apply(&self, operation: Operation, ty: Type<'c>, operands: &[Value<'c>]) -> Value<'c> {
        let builder = &self.builder;
        match operation {
            Operation::Binary(operator) => builder.binary(operator, operands[0], operands[1]),
            Operation::Cast(cast) => builder.cast(cast, operands[0], ty),
            Operation::Compare(predicate) => builder.compare(predicate, operands[0], operands[1]),
            Operation::Negate => builder.negate(operands[0]),
            Operation::Freeze => builder.freeze(operands[0]),
            Operation::Select => builder.select(operands[0], operands[1], operands[2]),
            Operation::Intrinsic(name, overloads) => {
                let overloads = overloads.iter().map(|overload| match *overload {
                    Overload::Result => ty,
                    Overload::Operand(index) => operands[index].ty(),
                });
                builder.intrinsic(name, &overloads.collect::<Vec<_>>(), ty, operands)
            }
        }
    }

    fn load(&self, ty: Type<'c>, address: Value<'c>, transfer: Transfer) -> Value<'c> {
        let Transfer { alignment, volatile, lanes, masked } = transfer;
        if masked {
            let arguments = [address, self.mask(ty, lanes), ty.zero()];
            let load =
                self.builder.intrinsic("llvm.masked.load", &[ty, address.ty()], ty, &arguments);
            return self.align_argument(load, 0, alignment);
        }
        let narrow = if lanes == ty.lanes() { ty } else { ty.scalar().vector(lanes) };
        self.resize(self.builder.load(narrow, address, alignment).volatile(volatile), ty.lanes())
    }

    fn store(&self, value: Value<'c>, address: Value<'c>, transfer: Transfer) -> Value<'c> {
        let Transfer { alignment, volatile, lanes, masked } = transfer;
        if masked {
            let (void, types) = (self.module.context().void(), [value.ty(), address.ty()]);
            let arguments = [value, address, self.mask(value.ty(), lanes)];
            let store = self.builder.intrinsic("llvm.masked.store", &types, void, &arguments);
            return self.align_argument(store, 1, alignment);
        }
        self.builder.store(self.resize(value, lanes), address, alignment).volatile(volatile)
    }

    fn mask(&self, ty: Type<'c>, lanes: u32) -> Value<'c> {
        let bits = (0..ty.lanes()).map(|lane| self.module.context().const_bool(lane < lanes));
        Value::const_vector(&bits.collect::<Vec<_>>())
    }

    fn align_argument(&self, call: Value<'c>, argument: u32, alignment: u64) -> Value<'c> {
        let attribute = self.module.context().int_attribute("align", alignment);
        call.add_call_attribute(Slot::Parameter(argument), attribute);
        call
    }

    fn as_vector(&self, value: Value<'c>) -> Value<'c> {
        let ty = value.ty();
        if ty.is_vector() {
            value
        } else {
            self.builder.insert_lane(ty.vector(1).poison(), value, 0)
        }
    }

    /// Drops or adds lanes at the end.
    fn resize(&self, value: Value<'c>, lanes: u32) -> Value<'c> {
        let ty = value.ty();
        if ty.lanes() == lanes {
            return value;
        }
        if !ty.is_vector() {
            return self.builder.insert_lane(ty.vector(lanes).poison(), value, 0);
        }
        let mask: Vec<_> =
            (0..lanes).map(|lane| if lane < ty.lanes() { lane as i32 } else { -1 }).collect();
        self.builder.permute(value, &mask)
    }

    fn shuffle(&self, operands: &[Value<'c>], mask: &[i32]) -> Value<'c> {
        let (builder, first) = (&self.builder, operands[0]);
        if let [lane] = *mask {
            return builder.extract_lane(first, lane as u32);
        }
        let width = operands.iter().map(|each| each.ty().lanes()).fold(2, u32::max);
        if let Some(&second) = operands.get(1) {
            let length = first.ty().lanes() as i32;
            let moved =
                |&lane: &i32| if lane < length { lane } else { lane - length + width as i32 };
            let mask: Vec<_> = mask.iter().map(moved).collect();
            return builder.shuffle(self.resize(first, width), self.resize(second, width), &mask);
        }
        self.repeat_as_one_lane(first, mask).unwrap_or_else(|| {
            let width = if first.ty().is_vector() { first.ty().lanes() } else { mask.len() as u32 };
            builder.permute(self.resize(first, width), mask)
        })
    }

    /// Repeats a few narrow lanes as one wide one, which is the form that LLVM knows as a broadcast.
    fn repeat_as_one_lane(&self, vector: Value<'c>, mask: &[i32]) -> Option<Value<'c>> {
        let (builder, element) = (&self.builder, vector.ty().scalar());
        let (start, length) = repeated_run(mask)?;
        let (bits, lanes) = (length * element.bits(), [vector.ty().lanes(), mask.len() as u32]);
        if length == 1 || !matches!(bits, 32 | 64) || lanes.iter().any(|lanes| lanes % length != 0)
        {
            return None;
        }
        let wide = self.module.context().int(bits);
        let source = match lanes[0] / length {
            1 => builder.bitcast(vector, wide),
            count => {
                builder.extract_lane(builder.bitcast(vector, wide.vector(count)), start / length)
            }
        };
        Some(builder.bitcast(builder.splat(source, lanes[1] / length), element.vector(lanes[1])))
    }
}

fn table<'c>(module: &Module<'c>, constant: Value<'c>) -> Value<'c> {
    let elements: Vec<_> =
        (0..constant.ty().lanes()).filter_map(|lane| constant.const_element(lane)).collect();
    let array = constant.ty().scalar().const_array(&elements);
    module.add_constant("matrix.constant", array, STACK_ALIGNMENT).as_value()
}

/// Tells LLVM not to unroll or vectorize the loop that `branch` closes. Nor may it hoist an operand
/// out, since the tile leaves no register to keep that in.
fn keep_as_planned<'c>(module: &Module<'c>, branch: Value<'c>) {
    let context = module.context();
    let [no_unrolling, no_hoisting] = ["llvm.loop.unroll.disable", "llvm.licm.disable"]
        .map(|name| context.metadata_node(&[context.metadata_string(name)]));
    let vectorized =
        [context.metadata_string("llvm.loop.isvectorized"), context.const_i32(1).as_metadata()];
    let node = context.self_referential_node(&[
        no_unrolling,
        no_hoisting,
        context.metadata_node(&vectorized),
    ]);
    branch.set_metadata("llvm.loop", node);
}
