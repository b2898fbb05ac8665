//! Makes a function respect the rounding mode and the exception flags.
//!
//! An operation becomes one of LLVM's constrained intrinsics where the back ends have it. Any other
//! is pinned between volatile accesses, which keeps it from being folded, merged, moved or dropped.

use itertools::Itertools;

use super::{hide, is_hidden, substitute};
use crate::{
    dialect::{Environment, Exceptions, Rounding},
    llvm::{
        Builder, CastOp, FloatPredicate, Function, Module, Opcode, Predicate, Slot, Type, Value,
    },
    support::HashMap,
};

const CONSTRAINED: &str = "llvm.experimental.constrained.";

/// Larger vectors are matrices, which the matrix stage must see as they are.
const MOST_BITS: u32 = 1024;

/// The operations that have a constrained form, which for the first list takes a rounding mode.
const ROUNDED: &[&str] = &[
    "fadd",
    "fsub",
    "fmul",
    "fdiv",
    "frem",
    "fptrunc",
    "sitofp",
    "uitofp",
    "fma",
    "fmuladd",
    "sqrt",
    "pow",
    "sin",
    "cos",
    "tan",
    "exp",
    "exp2",
    "log",
    "log2",
    "log10",
    "rint",
    "nearbyint",
];
const EXACT: &[&str] = &[
    "fpext",
    "fptosi",
    "fptoui",
    "fcmp",
    "fcmps",
    "ceil",
    "floor",
    "trunc",
    "round",
    "roundeven",
    "minnum",
    "maxnum",
];

/// The intrinsics that only move or test bits.
const QUIET: &[&str] =
    &["fabs", "copysign", "is.fpclass", "is.constant", "arithmetic.fence", "matrix.transpose"];

pub fn constrain<'c>(module: &Module<'c>, function: Function<'c>, environment: Environment) {
    let context = module.context();
    let (builder, strict) = (Builder::new(context), context.attribute("strictfp"));
    let mut pins = Pins { module, builder: &builder, slots: HashMap::default() };
    for instruction in function.instructions().collect::<Vec<_>>() {
        let Some(name) = operation(instruction) else { continue };
        builder.position_before(instruction);
        if has_constrained_form(instruction, &name) {
            let result = constrained(&builder, instruction, &name, environment);
            // AArch32's back end drops a comparison whose result is not used.
            if name == "fcmps" && instruction.users().all(|it| is_cast(it) && !it.is_used()) {
                pins.store(result, RESULT);
            }
            substitute(instruction, result);
        } else {
            pins.pin(instruction);
        }
    }
    // This also keeps LLVM from evaluating a call of the C library.
    for call in function.instructions().filter(|it| it.opcode() == Some(Opcode::Call)) {
        call.add_call_attribute(Slot::Function, strict);
        // LLVM would infer that a math function reads nothing, and then merge its calls.
        let is_math =
            |it: &Function| !it.is_intrinsic() && it.parameters().any(|it| it.ty().is_float());
        if let Some(callee) = call.callee().filter(is_math) {
            callee.add_attribute(Slot::Function, context.attribute("nobuiltin"));
        }
    }
    function.add_attribute(Slot::Function, strict);
    function.add_attribute(Slot::Function, context.string_attribute("no-trapping-math", "false"));
}

/// For the code that has replaced a pinned matrix operation, which LLVM would vectorize with spare lanes.
pub fn constrain_again<'c>(module: &Module<'c>, function: Function<'c>) {
    if !function.has_attribute(Slot::Function, "strictfp") {
        return;
    }
    let builder = Builder::new(module.context());
    let environment = Environment { rounding: Rounding::Dynamic, exceptions: Exceptions::Strict };
    for instruction in function.instructions().collect::<Vec<_>>() {
        if let Some(name) =
            operation(instruction).filter(|name| has_constrained_form(instruction, name))
        {
            builder.position_before(instruction);
            let result = constrained(&builder, instruction, &name, environment);
            result.add_call_attribute(Slot::Function, module.context().attribute("strictfp"));
            substitute(instruction, result);
        }
    }
}

/// Inlining constrains all of a callee's operations, also those that later stages lack in that form.
pub fn pin_inlined<'c>(module: &Module<'c>, function: Function<'c>) {
    if !function.has_attribute(Slot::Function, "strictfp") {
        return;
    }
    let builder = Builder::new(module.context());
    let mut pins = Pins { module, builder: &builder, slots: HashMap::default() };
    for call in function.instructions().collect::<Vec<_>>() {
        let name = call.intrinsic_name().and_then(|name| name.strip_prefix(CONSTRAINED));
        let Some(name) = name.filter(|_| !suits_constraints(call)) else { continue };
        builder.position_before(call);
        let is_number = |it: &Value| it.ty().is_float() || it.ty().is_int();
        let operands: Vec<_> = call.arguments().filter(is_number).collect();
        let operands = pins.copies(&operands);
        let result = unconstrained(&builder, call, name, &operands);
        pins.store(result, RESULT);
        substitute(call, result);
    }
}

fn unconstrained<'c>(
    builder: &Builder<'c>,
    call: Value<'c>,
    name: &str,
    operands: &[Value<'c>],
) -> Value<'c> {
    if let Ok(op) = name.parse() {
        builder.binary(op, operands[0], operands[1])
    } else if let Some(op) = name.parse().ok().filter(|&op| op != CastOp::Trunc) {
        builder.cast(op, operands[0], call.ty())
    } else if name.starts_with("fcmp") {
        let text = call.operand(2).to_string();
        let test = text.split('"').nth(1).and_then(|test| test.parse::<FloatPredicate>().ok());
        builder.compare(test.expect("the verifier checks the predicate"), operands[0], operands[1])
    } else {
        let types = [call.ty()].into_iter().chain(operands.iter().map(|it| it.ty()));
        let overloads: Vec<_> = types.unique().collect();
        builder.intrinsic(&format!("llvm.{name}"), &overloads, call.ty(), operands)
    }
}

fn is_cast(value: Value) -> bool {
    matches!(value.opcode(), Some(Opcode::Cast(_)))
}

/// The name of what `instruction` computes, if the environment bears on it.
fn operation(instruction: Value) -> Option<String> {
    use FloatPredicate::{Oge, Ogt, Ole, Olt};
    let has = |test: fn(Type) -> bool| {
        test(instruction.ty()) || instruction.arguments().any(|argument| test(argument.ty()))
    };
    Some(match instruction.opcode()? {
        Opcode::Binary(op) if instruction.ty().is_float() => op.to_string(),
        Opcode::Cast(CastOp::Bitcast) => return None,
        Opcode::Cast(op)
            if instruction.ty().is_float() || instruction.operand(0).ty().is_float() =>
        {
            op.to_string()
        }
        // C's `<` and its like raise "invalid" for any NaN.
        Opcode::Compare(Predicate::Float(Olt | Ole | Ogt | Oge)) => "fcmps".into(),
        Opcode::Compare(Predicate::Float(_)) => "fcmp".into(),
        Opcode::Call if has(|ty| ty.is_float()) && !has(|ty| ty.is_pointer()) => {
            let name = instruction.intrinsic_name()?.strip_prefix("llvm.")?;
            (!QUIET.contains(&name)).then(|| name.to_owned())?
        }
        _ => return None,
    })
}

fn has_constrained_form(instruction: Value, name: &str) -> bool {
    (ROUNDED.contains(&name) || EXACT.contains(&name)) && suits_constraints(instruction)
}

fn suits_constraints(instruction: Value) -> bool {
    let suits = |ty: Type| ty.bits() <= MOST_BITS && !(ty.is_float() && ty.scalar().bits() == 16);
    suits(instruction.ty())
        && suits(instruction.operand(0).ty())
        && !instruction.operands().any(is_hidden)
}

fn constrained<'c>(
    builder: &Builder<'c>,
    old: Value<'c>,
    name: &str,
    environment: Environment,
) -> Value<'c> {
    let context = builder.context();
    let text = |text: &str| context.metadata_value(context.metadata_string(text));
    let (result, source) = (old.ty(), old.operand(0).ty());
    let (overloads, mut arguments): (&[_], Vec<_>) = match old.opcode() {
        Some(Opcode::Call) => (&[result], old.arguments().collect()),
        Some(Opcode::Cast(_)) => (&[result, source], old.operands().collect()),
        Some(Opcode::Compare(Predicate::Float(test))) => {
            (&[source], old.operands().chain([text(&test.to_string())]).collect())
        }
        _ => (&[result], old.operands().collect()),
    };
    if ROUNDED.contains(&name) {
        let is_assumed = environment.rounding == Rounding::Assumed;
        arguments.push(text(if is_assumed { "round.tonearest" } else { "round.dynamic" }));
    }
    arguments.push(text(&format!("fpexcept.{}", environment.exceptions)));
    let base = format!("{CONSTRAINED}{name}");
    builder.intrinsic(&base, overloads, result, &arguments).with_fast_math(old.fast_math())
}

/// The position of a result, among those of operands.
const RESULT: u32 = u32::MAX;

struct Pins<'a, 'c> {
    module: &'a Module<'c>,
    builder: &'a Builder<'c>,
    /// All operations share a slot for each type and position, since a matrix may be large.
    slots: HashMap<(Type<'c>, u32), Value<'c>>,
}

impl<'c> Pins<'_, 'c> {
    fn pin(&mut self, instruction: Value<'c>) {
        let copies = self.copies(&instruction.operands().collect::<Vec<_>>());
        (0..).zip(copies).for_each(|(index, copy)| instruction.set_operand(index, copy));
        if let Some(next) = instruction.next().filter(|_| !instruction.ty().is_void()) {
            self.builder.position_before(next);
            self.store(instruction, RESULT);
        }
    }

    fn copies(&mut self, operands: &[Value<'c>]) -> Vec<Value<'c>> {
        let copy = |(position, &operand): (u32, &Value<'c>)| {
            let (builder, ty) = (self.builder, operand.ty());
            // An intrinsic's integer constants are immediates.
            if !ty.is_float() && (!ty.is_int() || operand.is_constant()) {
                return operand;
            }
            let (slot, alignment) = self.store(operand, position);
            let copy = builder.load(ty, slot, alignment).volatile(true);
            if ty.is_vector() && is_hidden(operand) { hide(builder, copy) } else { copy }
        };
        (0..).zip(operands).map(copy).collect()
    }

    /// Writes `value` as a volatile, and gives the slot and its alignment.
    fn store(&mut self, value: Value<'c>, position: u32) -> (Value<'c>, u64) {
        let (builder, ty) = (self.builder, value.ty());
        let alignment = self.module.alignment_of(ty.scalar());
        let slot = *self
            .slots
            .entry((ty, position))
            .or_insert_with(|| builder.entry_alloca(ty, alignment));
        builder.store(value, slot, alignment).volatile(true);
        (slot, alignment)
    }
}
