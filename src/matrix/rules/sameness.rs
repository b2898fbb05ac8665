//! Whether two parts of one kernel have the same value, as a name used twice in a pattern needs.

use std::iter;

use crate::{
    llvm::{Module, Opcode, Value},
    matrix::{
        analyse::Write,
        kernel::{Expression, Kind},
    },
};

/// How deep the computations of two scalars are compared, and how far apart two loads may be.
const DEEPEST_SCALAR: usize = 8;
const FARTHEST_LOADS: usize = 256;

pub fn are_same<'c>(module: &Module<'c>, a: &Expression<'c>, b: &Expression<'c>) -> bool {
    let same_scalar = |a, b| are_same_scalar(module, a, b, DEEPEST_SCALAR);
    let does_the_same = match (&a.kind, &b.kind) {
        // All of a kernel's loads see the same memory.
        (Kind::Load { access: a, .. }, Kind::Load { access: b, .. }) => {
            let have_one_layout = match (a.strided, b.strided) {
                (Some(a), Some(b)) => a.0 == b.0 && same_scalar(a.1, b.1),
                (a, b) => a.is_none() && b.is_none(),
            };
            have_one_layout && same_scalar(a.address, b.address)
        }
        (Kind::Variable(a), Kind::Variable(b)) => a == b,
        (Kind::Splat(a), Kind::Splat(b)) => same_scalar(*a, *b),
        (Kind::Map(a, _), Kind::Map(b, _)) => a == b,
        (Kind::Transpose, Kind::Transpose) | (Kind::Product(_), Kind::Product(_)) => true,
        (one, other) => {
            std::mem::discriminant(one) == std::mem::discriminant(other) && a.source == b.source
        }
    };
    does_the_same
        && (a.shape, a.element, a.operands.len()) == (b.shape, b.element, b.operands.len())
        && iter::zip(&a.operands, &b.operands).all(|(a, b)| are_same(module, a, b))
}

/// Without optimization, each mention of `*p` computes its address afresh.
fn are_same_scalar<'c>(module: &Module<'c>, a: Value<'c>, b: Value<'c>, depth: usize) -> bool {
    if a == b {
        return true;
    }
    if depth == 0 || (a.opcode(), a.ty()) != (b.opcode(), b.ty()) {
        return false;
    }
    let is_repeatable = match a.opcode() {
        Some(Opcode::Binary(_) | Opcode::Cast(_) | Opcode::FNeg) => true,
        Some(Opcode::Gep) => {
            (a.element_type(), a.operand_count()) == (b.element_type(), b.operand_count())
        }
        Some(Opcode::Load) => {
            [a, b].iter().all(|load| !load.is_volatile() && !load.is_atomic())
                && (follows_unchanged(module, a, b) || follows_unchanged(module, b, a))
        }
        _ => false,
    };
    is_repeatable
        && a.operands().zip(b.operands()).all(|(a, b)| are_same_scalar(module, a, b, depth - 1))
}

/// Whether `second` comes after `first` in one block, with no write to memory between them.
fn follows_unchanged<'c>(module: &Module<'c>, first: Value<'c>, second: Value<'c>) -> bool {
    let following = iter::successors(first.next(), |it| it.next()).take(FARTHEST_LOADS);
    following.take_while(|&it| Write::of(module, it).is_none()).any(|it| it == second)
}
