//! Evaluates the body of a builtin's row on LLVM values.
//!
//! `builtins` has already expanded and typed each body, so a step here is one instruction or one
//! call, and nothing can fail. What only LLVM can judge in a user's table, [`verify`] asks it first.

mod operators;
mod verify;

pub use verify::verify;

use crate::{
    builtins::{self, Argument, Body, Builtin, Constant, Kind, Operation, Shape, Step, StepId},
    llvm::{BinaryOp, Builder, CastOp, Context, Module, Ordering, Type, Value},
    target::{FloatFormat, Target},
};

#[derive(Clone, Copy)]
pub struct Options {
    /// Chooses among a row's bodies by their features.
    pub target: Target,
    /// Whether `multiply_add` may fuse.
    pub contract: bool,
}

/// Emits `builtin` at the builder's position, and returns its result unless that is `void`.
///
/// The builtin must be available, and each immediate must be a constant. A tuple is an aggregate
/// of its vectors. A scalar or vector may have any type of the right size; the result has the type
/// that [`llvm_type`] gives.
pub fn evaluate<'c>(
    builder: &Builder<'c>,
    module: &Module<'c>,
    builtin: &Builtin,
    arguments: &[Value<'c>],
    options: Options,
) -> Option<Value<'c>> {
    let immediate = |(parameter, value): (&builtins::Parameter, &Value)| match parameter.immediate {
        Some(_) => value.as_int().expect("an immediate is a constant").into(),
        None => 0,
    };
    let immediates = builtin.parameters.iter().zip(arguments).map(immediate).collect();
    let emitter = Emitter { builder, module, options, name: &builtin.name };
    let result = emitter.call(builtin, arguments.iter().copied().map(Some).collect(), immediates);
    (builtin.result != builtins::Type::Void).then_some(result)
}

/// How values of a row's type are held. A tuple is a literal structure.
pub fn llvm_type(context: &Context, ty: builtins::Type) -> Type<'_> {
    match ty {
        builtins::Type::Void => context.void(),
        builtins::Type::Pointer { .. } => context.pointer(),
        builtins::Type::Value(shape) => shape_type(context, shape),
        builtins::Type::Tuple(..) | builtins::Type::Pair(..) => {
            let fields = ty.fields().into_iter().flatten().map(|part| shape_type(context, part));
            context.structure(&fields.collect::<Vec<_>>())
        }
    }
}

fn shape_type(context: &Context, shape: Shape) -> Type<'_> {
    let element = match (shape.element.kind, shape.element.bits) {
        (Kind::BFloat, _) => context.float(FloatFormat::BFloat),
        (Kind::Float, 16) => context.float(FloatFormat::Half),
        (Kind::Float, 32) => context.float(FloatFormat::Single),
        (Kind::Float, _) => context.float(FloatFormat::Double),
        (_, bits) => context.int(bits),
    };
    shape.lanes.map_or(element, |lanes| element.vector(lanes))
}

/// `constant` as a scalar or vector of type `ty`. A lane in which it has no value is zero.
fn constant_value<'c>(constant: &Constant, immediates: &[i128], ty: Type<'c>) -> Value<'c> {
    let number = |ty: Type<'c>, lane| {
        let value = constant.evaluate(immediates, lane).unwrap_or(0);
        if ty.is_float() { ty.const_float(value as f64) } else { ty.const_int(value) }
    };
    if !constant.varies_by_lane() {
        return number(ty, 0);
    }
    Value::const_vector(&(0..ty.lanes()).map(|lane| number(ty.scalar(), lane)).collect::<Vec<_>>())
}

/// Memory is accessed with the alignment of one element, as NEON's loads and stores allow.
fn alignment(ty: Type) -> u64 {
    u64::from(ty.scalar().bits().div_ceil(8)).next_power_of_two().min(8)
}

struct Emitter<'a, 'c> {
    builder: &'a Builder<'c>,
    module: &'a Module<'c>,
    options: Options,
    /// The builtin that the program called, which names the values that the rows do not.
    name: &'a str,
}

/// One call in progress. Its vectors are indexed by parameter or by step.
struct Frame<'a, 'c> {
    body: &'a Body,
    arguments: Vec<Option<Value<'c>>>,
    immediates: Vec<i128>,
    values: Vec<Value<'c>>,
}

impl Frame<'_, '_> {
    fn is_signed(&self, step: StepId) -> bool {
        self.body.steps[step].ty.is_signed()
    }
}

impl<'c> Emitter<'_, 'c> {
    fn call(
        &self,
        builtin: &Builtin,
        arguments: Vec<Option<Value<'c>>>,
        immediates: Vec<i128>,
    ) -> Value<'c> {
        let body = builtin.body(|feature| self.options.target.has(feature));
        let body = body.expect("the builtin is available");
        let mut frame = Frame { body, arguments, immediates, values: Vec::new() };
        for step in &body.steps {
            let value = self.step(step, &frame);
            if value.is_instruction() && value.name().is_empty() {
                let last_word = || self.name.rsplit("neon.").next().unwrap_or(self.name);
                value.named(step.name.as_deref().unwrap_or_else(last_word));
            }
            frame.values.push(value);
        }
        frame.values[body.result]
    }

    fn step(&self, step: &Step, frame: &Frame<'_, 'c>) -> Value<'c> {
        let (builder, context) = (self.builder, self.builder.context());
        let ty = llvm_type(context, step.ty);
        let value = |step: &StepId| frame.values[*step];
        match &step.operation {
            Operation::Parameter(position) => {
                let argument = frame.arguments[*position].expect("only immediates have no value");
                if step.ty.shape().is_some() { builder.bitcast(argument, ty) } else { argument }
            }
            Operation::Integer(constant) => constant_value(constant, &frame.immediates, ty),
            Operation::Real(real) => ty.const_float(*real),
            Operation::Poison => ty.poison(),
            Operation::Negate(operand) => builder.negate(value(operand)),
            Operation::Infix(operator, left, right) => {
                let is_signed = frame.is_signed(*left);
                operators::infix(builder, *operator, value(left), value(right), is_signed)
            }
            Operation::MultiplyAdd { operands, subtract } => {
                self.multiply_add(operands.each_ref().map(value), *subtract)
            }
            Operation::Select([condition, then, otherwise]) => match value(condition).as_int() {
                Some(known) => value(if known != 0 { then } else { otherwise }),
                None => builder.select(value(condition), value(then), value(otherwise)),
            },
            Operation::Convert { value: from, saturate } => {
                let signs = [frame.is_signed(*from), step.ty.is_signed()];
                operators::convert(builder, value(from), ty, signs, *saturate)
            }
            Operation::Mask(condition) => builder.cast(CastOp::SExt, value(condition), ty),
            Operation::Bitcast(from) => builder.bitcast(value(from), ty),
            Operation::Shuffle(first, second, sources) => {
                let source = |lane| sources.evaluate(&frame.immediates, lane);
                self.shuffle(value(first), second.as_ref().map(value), (0..ty.lanes()).map(source))
            }
            Operation::Extract { vector, lane } => {
                builder.extract_element(value(vector), value(lane))
            }
            Operation::Insert { vector, element, lane } => {
                builder.insert_element(value(vector), value(element), value(lane))
            }
            Operation::Field(tuple, position) => builder.extract_value(value(tuple), *position),
            Operation::Tuple(parts) => {
                (0..).zip(parts).fold(ty.poison(), |tuple, (position, part)| {
                    builder.insert_value(tuple, value(part), position)
                })
            }
            Operation::Lookup { entries, length, index } => {
                let entries =
                    constant_value(entries, &frame.immediates, ty.scalar().vector(*length));
                self.lookup(entries, value(index))
            }
            Operation::Offset { pointer, elements } => {
                let element = match step.ty {
                    builtins::Type::Pointer { to: Some(shape), .. } => shape_type(context, shape),
                    _ => context.int(8),
                };
                let is_signed = frame.is_signed(*elements);
                let elements = builder.resize(value(elements), context.int(64), is_signed);
                builder.gep(element, value(pointer), &[elements])
            }
            Operation::Load { pointer, acquire } => {
                let load = builder.load(ty, value(pointer), alignment(ty));
                if *acquire { load.atomic(Ordering::Acquire) } else { load }
            }
            Operation::Store { pointer, value: stored, release } => {
                let store =
                    builder.store(value(stored), value(pointer), alignment(value(stored).ty()));
                if *release { store.atomic(Ordering::Release) } else { store }
            }
            Operation::Intrinsic(intrinsic) => {
                let overloads = intrinsic.overloads.iter().map(|&ty| llvm_type(context, ty));
                let arguments: Vec<_> = intrinsic.arguments.iter().map(value).collect();
                builder.intrinsic(&intrinsic.base, &overloads.collect::<Vec<_>>(), ty, &arguments)
            }
            Operation::Call(callee, arguments) => {
                let split = |argument: &Argument| match argument {
                    Argument::Value(step) => (Some(value(step)), 0),
                    Argument::Immediate(constant) => {
                        (None, constant.evaluate(&frame.immediates, 0).unwrap_or(0))
                    }
                };
                let (arguments, immediates) = arguments.iter().map(split).unzip();
                self.call(callee, arguments, immediates)
            }
        }
    }

    fn multiply_add(&self, [a, b, addend]: [Value<'c>; 3], subtract: bool) -> Value<'c> {
        if self.options.contract {
            let a = if subtract { self.builder.negate(a).named("negated") } else { a };
            return self.builder.uniform_intrinsic("llvm.fmuladd", &[a, b, addend]);
        }
        let product = self.builder.binary(BinaryOp::FMul, a, b).named("product");
        self.builder.binary(if subtract { BinaryOp::FSub } else { BinaryOp::FAdd }, addend, product)
    }

    fn shuffle(
        &self,
        first: Value<'c>,
        second: Option<Value<'c>>,
        sources: impl Iterator<Item = Option<i128>>,
    ) -> Value<'c> {
        let available = 0..i128::from(first.ty().lanes()) * if second.is_some() { 2 } else { 1 };
        let lane = |source: Option<i128>| source.filter(|lane| available.contains(lane));
        let mask: Vec<_> = sources.map(|source| lane(source).map_or(-1, |n| n as i32)).collect();
        self.builder.shuffle(first, second.unwrap_or(first.ty().poison()), &mask)
    }

    /// Reads `entries[index]` in each lane. Only the low bits of an index count.
    fn lookup(&self, entries: Value<'c>, index: Value<'c>) -> Value<'c> {
        let (builder, element) = (self.builder, entries.ty().scalar());
        let values = (0..entries.ty().lanes()).filter_map(|lane| entries.const_element(lane));
        let array = element.const_array(&values.collect::<Vec<_>>());
        let table = self.module.add_constant("table", array, alignment(element)).as_value();
        let read = |index| {
            let word = builder.context().int(64);
            let last = word.const_int(entries.ty().lanes() - 1);
            let position = builder.binary(BinaryOp::And, builder.resize(index, word, false), last);
            builder.load(element, builder.gep(element, table, &[position]), alignment(element))
        };
        if !index.ty().is_vector() {
            return read(index);
        }
        (0..index.ty().lanes()).fold(index.ty().with_scalar(element).poison(), |result, lane| {
            builder.insert_lane(result, read(builder.extract_lane(index, lane)), lane)
        })
    }
}
