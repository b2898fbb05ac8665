//! `-fstack-clash-protection` for the machines where LLVM has none.

use crate::{
    llvm::{BinaryOp, Builder, Function, Module, Opcode, Slot, Value},
    target::StackProbe,
};

/// LLVM places constants by their distance from an entry that is aligned to as much as this.
const PROLOGUE_ALIGNMENT: usize = 16;

/// Makes `function` touch its frame of `bytes` from the top down, before it takes it.
pub fn probe_frame(function: Function, bytes: u64, probe: StackProbe) {
    let steps = probe.step.repeat((bytes / StackProbe::STEP) as usize);
    // The first instruction is harmless to repeat, so it serves as padding.
    let padded = PROLOGUE_ALIGNMENT - steps.len() % PROLOGUE_ALIGNMENT;
    function.set_prologue(&[probe.start.repeat(padded / probe.start.len()), steps].concat());
}

/// Probes before each move of the stack pointer that is not part of making the frame.
pub fn probe_variable_sizes<'c>(module: &Module<'c>, function: Function<'c>, probe: StackProbe) {
    let (context, builder) = (module.context(), Builder::new(module.context()));
    let word = context.int(8 * module.size_of(context.pointer()) as u32);
    let ty = context.structure(&[word, word]).function(&[word], false);
    let (text, constraints) = probe.any_size;
    for instruction in function.instructions().collect::<Vec<_>>() {
        builder.position_before(instruction);
        let bytes = match (instruction.opcode(), instruction.element_type()) {
            (Some(Opcode::Alloca), Some(element)) if !is_in_frame(instruction) => {
                let count = builder.resize(instruction.operand(0), word, false);
                builder.binary(BinaryOp::Mul, count, word.const_int(module.size_of(element)))
            }
            _ => match argument_bytes(module, instruction) {
                bytes if bytes >= StackProbe::STEP / 2 => word.const_int(bytes),
                _ => continue,
            },
        };
        builder.call_indirect(ty, ty.inline_assembly(text.as_bytes(), constraints, true), &[bytes]);
    }
}

fn is_in_frame(alloca: Value) -> bool {
    alloca.operand(0).is_constant() && alloca.block().previous().is_none()
}

/// At most how much stack a call takes for its arguments.
fn argument_bytes<'c>(module: &Module<'c>, call: Value<'c>) -> u64 {
    if call.intrinsic_name().is_some() {
        return 0;
    }
    let size = |(index, argument): (u32, Value<'c>)| {
        let copied = call.call_type_attribute(Slot::Parameter(index), "byval");
        module.size_of(copied.unwrap_or(argument.ty()))
    };
    (0..).zip(call.arguments()).map(size).sum()
}
