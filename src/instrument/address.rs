//! Tells AddressSanitizer of the vector accesses that it would miss.
//!
//! In a call, the pointer is the argument of that type. Without one, the lanes hold whole addresses,
//! and the argument after them is added to each. The predicate is the vector of bits. The data is
//! what a read returns, or the other vectors that a write is given.

use super::accesses::{Access, Direction, Offsets, Scale, Shape, access_of};
use crate::{
    llvm::{BinaryOp, Builder, CastOp, Function, IntPredicate, Module, Opcode, Slot, Type, Value},
    support::HashMap,
};

/// The sanitizer checks only the ends of a longer access, which may lie in two objects.
const SMALLEST_GAP: u64 = 16;

/// Runs before optimization, which would merge two like accesses into one without a line.
pub fn keep_accesses_apart(module: &Module) {
    let apart = module.context().attribute("nomerge");
    for function in
        module.functions().filter(|it| it.intrinsic_name().and_then(access_of).is_some())
    {
        function.as_value().users().for_each(|call| call.add_call_attribute(Slot::Function, apart));
    }
}

pub fn check_vector_accesses(module: &Module, recovers: bool) {
    let context = module.context();
    let word = context.int(8 * module.size_of(context.pointer()) as u32);
    let checker = Checker { module, builder: Builder::new(context), word, recovers };
    let mut known = HashMap::default();
    let is_checked = |it: &Function| it.has_attribute(Slot::Function, "sanitize_address");
    for function in module.functions().filter(is_checked).collect::<Vec<_>>() {
        for instruction in function.instructions().collect::<Vec<_>>() {
            let access = match (instruction.opcode(), instruction.intrinsic_name()) {
                (_, Some(name)) => *known.entry(name).or_insert_with(|| access_of(name)),
                (Some(Opcode::Load), _) => checker.plain(Direction::Read, instruction.ty()),
                (Some(Opcode::Store), _) => {
                    checker.plain(Direction::Write, instruction.operand(0).ty())
                }
                _ => None,
            };
            if let Some(access) = access.filter(|_| !instruction.has_metadata("nosanitize")) {
                checker.check(instruction, access);
            }
        }
    }
}

struct Checker<'m, 'c> {
    module: &'m Module<'c>,
    builder: Builder<'c>,
    word: Type<'c>,
    recovers: bool,
}

/// An access, lane by lane.
struct Lanes<'c> {
    /// A vector with as many lanes, or more if `most` limits them.
    counted: Type<'c>,
    most: Option<u64>,
    bytes: u64,
    /// A vector of bits or of signs, or an integer.
    mask: Option<Value<'c>>,
    /// A vector, whether it is signed, and its scale. Without it, the lanes follow each other.
    offsets: Option<(Value<'c>, bool, u64)>,
}

impl<'c> Checker<'_, 'c> {
    fn plain(&self, direction: Direction, ty: Type<'c>) -> Option<Access> {
        let is_long = ty.is_vector()
            && ty.scalar().bits() >= 8
            && (ty.is_scalable() || bytes_of(ty) > SMALLEST_GAP);
        is_long.then_some(Access { direction, shape: Shape::Whole, is_speculative: false })
    }

    fn check(&self, instruction: Value<'c>, access: Access) {
        let builder = &self.builder;
        builder.position_before(instruction);
        builder.set_location(instruction.location());
        let is_call = instruction.opcode() == Some(Opcode::Call);
        let arguments: Vec<_> = if is_call {
            instruction.arguments().collect()
        } else {
            instruction.operands().collect()
        };
        let data = data_types(instruction, &arguments, access);
        let predicate = arguments.iter().copied().find(|it| is_predicate(it.ty()));
        let pointer = arguments.iter().find(|it| it.ty().is_pointer());
        let base = match (pointer, access.shape) {
            (Some(&pointer), _) => builder.cast(CastOp::PtrToInt, pointer, self.word),
            (None, Shape::Scattered(offsets)) => {
                builder.resize(arguments[offsets.argument + 1], self.word, true)
            }
            _ => return,
        };
        let Some(first) = data.first().copied().or(predicate.map(Value::ty)) else { return };
        let each: u64 = data.iter().map(|ty| bytes_of(ty.scalar())).sum();
        let plain =
            Lanes { counted: first, most: None, bytes: each, mask: predicate, offsets: None };
        let lanes = match access.shape {
            Shape::Whole => {
                let bytes = builder.binary(
                    BinaryOp::Mul,
                    self.lane_count(first),
                    self.word.const_int(each),
                );
                return self.check_range(base, bytes, access.direction);
            }
            Shape::OneEach => {
                return self.check_range(base, self.word.const_int(each), access.direction);
            }
            Shape::Lanes => plain,
            Shape::LanesWithin(bytes) => Lanes { most: Some(bytes / each), ..plain },
            Shape::TileSlice => Lanes { bytes: 16 / u64::from(first.lanes()), ..plain },
            Shape::Narrowed(bytes) => Lanes { bytes, mask: arguments.last().copied(), ..plain },
            Shape::SignedLanes(signs) => Lanes { mask: Some(arguments[signs]), ..plain },
            Shape::Scattered(offsets) => scattered(offsets, &arguments, first, predicate),
        };
        self.check_lanes(instruction, base, &lanes, access);
    }

    fn check_lanes(
        &self,
        instruction: Value<'c>,
        base: Value<'c>,
        lanes: &Lanes<'c>,
        access: Access,
    ) {
        let (builder, word) = (&self.builder, self.word);
        let mut count = self.lane_count(lanes.counted);
        if let Some(most) = lanes.most {
            count = builder.uniform_intrinsic("llvm.umin", &[count, word.const_int(most)]);
        }
        let before = builder.split_before(instruction, "checked");
        let (after, location) = (instruction.block(), instruction.location());
        let body = after.insert_before("lane");
        builder.position_at_end(before);
        builder.set_location(location);
        builder.branch(body);
        builder.position_at_end(body);
        let lane = builder.phi(word, &[(word.zero(), before)]);
        let (step, scale) = match lanes.offsets {
            Some((offsets, are_signed, scale)) => {
                (builder.resize(builder.extract_element(offsets, lane), word, are_signed), scale)
            }
            None => (lane, lanes.bytes),
        };
        let address = builder.binary(
            BinaryOp::Add,
            base,
            builder.binary(BinaryOp::Mul, step, word.const_int(scale)),
        );
        let is_active = self.is_active(lanes.mask, lane);
        // An inactive lane's offset may be anything, even poison.
        let [address, bytes] = [address, word.const_int(lanes.bytes)]
            .map(|it| builder.select(is_active, it, word.zero()));
        self.check_range(address, bytes, access.direction);
        let next = builder.binary(BinaryOp::Add, lane, word.const_int(1));
        lane.add_incoming(next, body);
        let mut is_done = builder.compare(IntPredicate::Uge, next, count);
        if access.is_speculative {
            is_done = builder.binary(BinaryOp::Or, is_done, is_active);
        }
        builder.branch_if(is_done, after, body);
    }

    fn is_active(&self, mask: Option<Value<'c>>, lane: Value<'c>) -> Value<'c> {
        let (builder, context) = (&self.builder, self.module.context());
        let Some(mask) = mask else { return context.const_bool(true) };
        if !mask.ty().is_vector() {
            let shifted =
                builder.binary(BinaryOp::LShr, mask, builder.resize(lane, mask.ty(), false));
            return builder.resize(shifted, context.int(1), false);
        }
        let signs = builder.extract_element(mask, lane);
        let int = context.int(signs.ty().bits());
        builder.compare(IntPredicate::Slt, builder.bitcast(signs, int), int.zero())
    }

    /// Reports the first bad byte, from which the sanitizer tells what kind of mistake it is.
    fn check_range(&self, address: Value<'c>, bytes: Value<'c>, direction: Direction) {
        let (builder, word) = (&self.builder, self.word);
        let call = |name: &str, result: Type<'c>, arguments: [Value<'c>; 2]| {
            let ty = result.function(&[word, word], false);
            let routine =
                self.module.function(name).unwrap_or_else(|| self.module.add_function(name, ty));
            let call = builder.call_indirect(ty, routine.as_value(), &arguments);
            // The back end would otherwise share it among accesses, and lose their lines.
            call.add_call_attribute(Slot::Function, self.module.context().attribute("nomerge"));
            call
        };
        let bad = call("__asan_region_is_poisoned", word, [address, bytes]);
        let is_fine = builder.compare(IntPredicate::Eq, bad, word.zero());
        let verb = if direction == Direction::Read { "load" } else { "store" };
        let name = format!("__asan_{verb}N{}", if self.recovers { "_noabort" } else { "" });
        call(
            &name,
            self.module.context().void(),
            [bad, builder.select(is_fine, word.zero(), bytes)],
        );
    }

    fn lane_count(&self, vector: Type<'c>) -> Value<'c> {
        let least = self.word.const_int(vector.lanes());
        if !vector.is_scalable() {
            return least;
        }
        let scale = self.builder.intrinsic("llvm.vscale", &[self.word], self.word, &[]);
        self.builder.binary(BinaryOp::Mul, scale, least)
    }
}

fn scattered<'c>(
    offsets: Offsets,
    arguments: &[Value<'c>],
    data: Type<'c>,
    predicate: Option<Value<'c>>,
) -> Lanes<'c> {
    let constant = |index: usize| arguments[index].as_unsigned().unwrap_or(0);
    let bytes = offsets.element_bits.map_or(bytes_of(data.scalar()), |bits| constant(bits) / 8);
    let scale = match offsets.scale {
        Scale::Bytes => 1,
        Scale::Elements => bytes,
        Scale::Factor(factor) => constant(factor),
        Scale::Shift(shift) => 1 << constant(shift).min(3),
    };
    let vector = arguments[offsets.argument];
    Lanes {
        counted: if data.lanes() < vector.ty().lanes() { data } else { vector.ty() },
        most: None,
        bytes,
        mask: offsets.signs.map(|signs| arguments[signs]).or(predicate),
        offsets: Some((vector, offsets.are_signed, scale)),
    }
}

fn data_types<'c>(
    instruction: Value<'c>,
    arguments: &[Value<'c>],
    access: Access,
) -> Vec<Type<'c>> {
    let (result, other) = (
        instruction.ty(),
        match access.shape {
            Shape::SignedLanes(argument) | Shape::Scattered(Offsets { argument, .. }) => {
                Some(argument)
            }
            _ => None,
        },
    );
    let types: Vec<_> = match access.direction {
        Direction::Read if result.is_vector() || result.is_void() => vec![result],
        Direction::Read => result.fields().collect(),
        Direction::Write => arguments
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != other)
            .map(|(_, it)| it.ty())
            .collect(),
    };
    types.into_iter().filter(|&ty| ty.is_vector() && !is_predicate(ty)).collect()
}

fn is_predicate(ty: Type) -> bool {
    ty.is_vector() && ty.scalar().bits() == 1
}

/// The size of a scalar or a fixed vector.
fn bytes_of(ty: Type) -> u64 {
    u64::from(ty.bits() / 8)
}
