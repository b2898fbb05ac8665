//! Gives a module the conversions of 16-bit floats that LLVM calls on bare metal.
//!
//! LLVM uses the names in Arm's run-time ABI, and libgcc has the routines only under others.

use crate::{
    llvm::{CastOp, Module, Opcode, TypeKind, Value},
    target::{FloatFormat, Target},
};

/// Each routine, with libgcc's name for it and what prepares the argument.
const ROUTINES: [(&str, &str, &str); 2] = [
    ("__aeabi_h2f", "__gnu_h2f_ieee", "lsls r0, r0, #16; lsrs r0, r0, #16"),
    ("__aeabi_f2h", "__gnu_f2h_ieee", ""),
];

/// `module` is to become an ELF object. The routines are weak, so a library's own go first.
pub fn supply_half_routines(module: &Module, target: Target) {
    let mut functions =
        module.functions().filter(|it| it.target(target).converts_half_by_aeabi_calls());
    if !functions.any(|function| function.instructions().any(computes_in_half)) {
        return;
    }
    let own_assembly = module.assembly();
    for (name, libgcc_name, preparation) in ROUTINES {
        if module.global(name).is_some_and(|it| !it.is_declaration()) || own_assembly.contains(name)
        {
            continue;
        }
        let text = format!(
            "
.pushsection .text.{name}, \"axG\", %progbits, {name}, comdat
.syntax unified
.weak {name}
.type {name}, %function
.p2align 2
{name}:
    push {{r4, lr}}
    {preparation}
    bl {libgcc_name}
    pop {{r4, pc}}
.size {name}, . - {name}
.popsection
"
        );
        module.append_assembly(text.as_bytes());
    }
}

fn computes_in_half(instruction: Value) -> bool {
    let computes = match instruction.opcode() {
        Some(Opcode::Cast(op)) => op != CastOp::Bitcast,
        Some(Opcode::Call) => instruction.intrinsic_name().is_some(),
        opcode => matches!(opcode, Some(Opcode::Binary(_) | Opcode::Compare(_) | Opcode::FNeg)),
    };
    let is_half = |value: Value| value.ty().scalar().kind() == TypeKind::Float(FloatFormat::Half);
    computes && (is_half(instruction) || is_half(instruction.operand(0)))
}
