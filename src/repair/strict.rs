//! Makes a function respect the rounding mode and the exception flags.
//!
//! An operation becomes one of LLVM's constrained intrinsics where the back ends have it. Any other
//! is pinned between volatile accesses, which keeps it from being folded, merged, moved or dropped.

use super::{hide, is_hidden, substitute};
use crate::{
    dialect::{Environment, Exceptions, Rounding},
    llvm::{
        Builder, CastOp, FloatPredicate, Function, Module, Opcode, Predicate, Slot, Type, Value,
    },
    support::HashMap,
};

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
    let suits = |ty: Type| ty.bits() <= MOST_BITS && !(ty.is_float() && ty.scalar().bits() == 16);
    (ROUNDED.contains(&name) || EXACT.contains(&name))
        && suits(instruction.ty())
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
    let base = format!("llvm.experimental.constrained.{name}");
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
        let builder = self.builder;
        for (index, operand) in (0..).zip(instruction.operands().collect::<Vec<_>>()) {
            let ty = operand.ty();
            // An intrinsic's integer constants are immediates.
            if ty.is_float() || ty.is_int() && !operand.is_constant() {
                let (slot, alignment) = self.store(operand, index);
                let copy = builder.load(ty, slot, alignment).volatile(true);
                let was_hidden = ty.is_vector() && is_hidden(operand);
                instruction.set_operand(index, if was_hidden { hide(builder, copy) } else { copy });
            }
        }
        if let Some(next) = instruction.next().filter(|_| !instruction.ty().is_void()) {
            builder.position_before(next);
            self.store(instruction, RESULT);
        }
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
