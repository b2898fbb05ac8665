//! Rewrites of IR that LLVM would otherwise get wrong, or give up on.
//!
//! [`repair`] is for the back ends. It comes last, because the optimizer both makes the forms that
//! it mends and would undo its work. [`hide`] and [`constrain`] guard against the optimizer itself.

mod bfloat;
mod conversions;
mod flushing;
mod long_integers;
mod masks;
mod odd_lanes;
mod rounding;
mod strict;

pub use flushing::hide;
use flushing::is_hidden;
pub use strict::{constrain, constrain_again, pin_inlined};

use crate::{
    llvm::{Builder, Module, Slot, Type, TypeKind, Value},
    target::{FloatFormat, Target},
};

pub fn repair(module: &Module, target: Target) {
    let builder = Builder::new(module.context());
    let [bfloat, half] =
        [FloatFormat::BFloat, FloatFormat::Half].map(|it| module.context().float(it));
    let lacks_int128 = !target.abi().has_int128();
    for function in module.functions().filter(|function| !function.is_declaration()) {
        let (mut has_bfloat, mut has_half, mut has_vectors) = (false, false, false);
        let mut has_long_integers = false;
        for instruction in function.instructions() {
            let first = (instruction.operand_count() > 0).then(|| instruction.operand(0).ty());
            for ty in first.into_iter().chain([instruction.ty()]) {
                let element = ty.scalar();
                has_vectors |= element != ty;
                has_bfloat |= element == bfloat;
                has_half |= element == half;
                has_long_integers |= lacks_int128 && long_integers::is_long(element);
            }
        }
        let target = function.target(target);
        let takes_bfloat =
            || function.parameters().any(|it| has_format(it.ty(), FloatFormat::BFloat));
        if has_bfloat || has_half || has_vectors {
            pin_inlined(module, function);
        }
        if has_vectors {
            masks::use_loops(&builder, function, target);
        }
        if has_bfloat || has_half {
            conversions::use_floats(&builder, function, target);
        }
        if has_long_integers {
            long_integers::convert_inline(&builder, function);
        }
        if !target.computes_in_bfloat() && (has_bfloat || takes_bfloat()) {
            bfloat::use_integers(&builder, function);
        }
        if has_vectors {
            odd_lanes::use_shifts(&builder, function);
        }
        if has_vectors && target.flushes_float_vectors() {
            flushing::keep_subnormals(&builder, function);
            if !function.has_attribute(Slot::Function, "strictfp") {
                flushing::use_operators(&builder, function);
            }
        }
    }
}

/// Whether `ty` is a number of `format`, or a vector of them.
fn has_format(ty: Type, format: FloatFormat) -> bool {
    ty.scalar().kind() == TypeKind::Float(format)
}

fn substitute<'c>(old: Value<'c>, new: Value<'c>) {
    old.replace_all_uses_with(new);
    old.erase();
}
