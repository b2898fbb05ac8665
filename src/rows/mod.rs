//! Evaluates the body of a builtin's row on LLVM values.
//!
//! `builtins` has already expanded and typed each body, so a step here is one instruction or one
//! call, and nothing can fail. The intrinsics in a user's table have passed [`verify`] by then.

mod branch;
mod memory;
mod operators;
mod system;
mod types;
mod verify;

use branch::Fork;
pub use branch::USUALLY_CONSTANT;
pub use system::{ANCHOR, call_library};
use types::{hold_as, shape_type};
pub use types::{llvm_type, row_type};
pub use verify::verify;

use crate::{
    builtins::{self, Argument, Body, Builtin, Constant, Operation, Step, StepId},
    llvm::{BinaryOp, Builder, CastOp, Module, Type, Value},
    target::Target,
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
/// that C holds it as.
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
    let context = builder.context();
    let received = |(parameter, &value): (&builtins::Parameter, &Value<'c>)| match parameter.ty {
        builtins::Type::Value(shape) if parameter.immediate.is_none() => {
            Some(hold_as(builder, value, shape_type(context, shape)))
        }
        _ => Some(value),
    };
    let arguments = builtin.parameters.iter().zip(arguments).map(received).collect();
    let result = emitter.call(builtin, arguments, immediates);
    match builtin.c_result.held {
        builtins::Type::Void => None,
        builtins::Type::Value(shape) => Some(hold_as(builder, result, shape_type(context, shape))),
        _ => Some(result),
    }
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
    /// The branches that are open, outermost first.
    forks: Vec<Fork<'c>>,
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
        let running = body.running_steps(&immediates);
        let mut frame =
            Frame { body, arguments, immediates, values: Vec::new(), forks: Vec::new() };
        let skipped = self.builder.context().int(1).poison();
        for (step, runs) in body.steps.iter().zip(running) {
            let value = if runs { self.step(step, &mut frame) } else { skipped };
            if value.is_instruction() && value.name().is_empty() {
                // A value in the row for `llvm.aarch64.neon.tbl1.v8i8` is named `tbl1.v8i8`.
                let own_words = || self.name.splitn(4, '.').last().unwrap_or(self.name);
                value.named(step.name.as_deref().unwrap_or_else(own_words));
            }
            frame.values.push(value);
        }
        frame.values[body.result]
    }

    fn step(&self, step: &Step, frame: &mut Frame<'_, 'c>) -> Value<'c> {
        let (builder, context) = (self.builder, self.builder.context());
        let ty = llvm_type(context, step.ty);
        let value = |step: &StepId| frame.values[*step];
        match &step.operation {
            Operation::Parameter(position) => {
                frame.arguments[*position].expect("only immediates have no value")
            }
            Operation::Integer(constant) => constant_value(constant, &frame.immediates, ty),
            Operation::Real(real) => ty.const_float(*real),
            Operation::Poison => ty.poison(),
            Operation::Undefined => ty.undef(),
            Operation::Temporary(shape) => {
                let alignment = shape.element.bits.div_ceil(8).next_power_of_two();
                builder.entry_alloca(shape_type(context, *shape), alignment.into())
            }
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
            Operation::Fork(test) => {
                let (fork, branch) = Fork::open(builder, value(test));
                frame.forks.push(fork);
                branch
            }
            Operation::Otherwise => frame.forks.last_mut().expect("one is open").switch(builder),
            Operation::Join([_, then, otherwise]) => {
                let results = [then, otherwise].map(value);
                frame.forks.pop().expect("one is open").close(builder, results)
            }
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
            Operation::Field(tuple, position) => {
                let parts = 0..value(tuple).ty().fields().len() as i128;
                let position =
                    position.evaluate(&frame.immediates, 0).filter(|n| parts.contains(n));
                position.map_or(ty.poison(), |n| builder.extract_value(value(tuple), n as u32))
            }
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
                self.offset(value(pointer), element, elements)
            }
            Operation::Address(from) if ty.is_pointer() => {
                let word = context.int(self.pointer_bits());
                builder.cast(CastOp::IntToPtr, builder.resize(value(from), word, false), ty)
            }
            Operation::Address(pointer) => builder.cast(CastOp::PtrToInt, value(pointer), ty),
            Operation::Untraced(pointer) => self.untraced(value(pointer)),
            Operation::ThreadVariable(name, shape) => self.thread_variable(name, *shape),
            Operation::Anchor => self.anchor(),
            Operation::IsReadable(pointer) => self.is_readable(value(pointer)),
            Operation::Load(access) => self.load(access, ty, frame),
            Operation::Store(access, stored) => self.store(access, value(stored), frame),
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
}
