//! Bitcasts to and from vectors such as `<3 x i48>`, which the optimizer makes of a partial reload.
//!
//! The back ends round the lanes' width up before they take the bits apart, and so read the wrong
//! ones. Shifts of one wide integer say the same.

use super::substitute;
use crate::llvm::{BinaryOp, Builder, CastOp, Function, Opcode, Type, Value};

pub fn use_shifts<'c>(builder: &Builder<'c>, function: Function<'c>) {
    let is_affected = |it: &Value| {
        it.opcode() == Some(Opcode::Cast(CastOp::Bitcast))
            && (has_odd_lanes(it.ty()) || has_odd_lanes(it.operand(0).ty()))
    };
    for cast in function.instructions().filter(is_affected).collect::<Vec<_>>() {
        builder.position_before(cast);
        substitute(cast, split(builder, join(builder, cast.operand(0)), cast.ty()));
    }
}

fn has_odd_lanes(ty: Type) -> bool {
    ty.is_vector() && ty.is_int() && !ty.scalar().bits().is_power_of_two()
}

fn join<'c>(builder: &Builder<'c>, value: Value<'c>) -> Value<'c> {
    let (ty, whole) = (value.ty(), builder.context().int(value.ty().bits()));
    if !has_odd_lanes(ty) {
        // Without `freeze`, poison in one lane would make the whole integer poison.
        return builder.bitcast(builder.freeze(value), whole);
    }
    (0..ty.lanes()).fold(whole.zero(), |joined, lane| {
        let part = builder.resize(builder.freeze(builder.extract_lane(value, lane)), whole, false);
        let position = whole.const_int(lane * ty.scalar().bits());
        builder.binary(BinaryOp::Or, joined, builder.binary(BinaryOp::Shl, part, position))
    })
}

fn split<'c>(builder: &Builder<'c>, whole: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if !has_odd_lanes(ty) {
        return builder.bitcast(whole, ty);
    }
    (0..ty.lanes()).fold(ty.poison(), |vector, lane| {
        let position = whole.ty().const_int(lane * ty.scalar().bits());
        let part = builder.binary(BinaryOp::LShr, whole, position);
        builder.insert_lane(vector, builder.resize(part, ty.scalar(), false), lane)
    })
}
