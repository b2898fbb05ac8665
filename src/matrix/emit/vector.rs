//! Loads, stores and shuffles of a plan's registers, in the forms that LLVM selects well.

use super::Emitter;
use crate::{
    llvm::{Slot, Type, Value},
    matrix::plan::{Transfer, repeated_run},
};

impl<'c> Emitter<'_, 'c> {
    pub(super) fn load(&self, ty: Type<'c>, address: Value<'c>, transfer: Transfer) -> Value<'c> {
        let Transfer { alignment, volatile, lanes, masked } = transfer;
        if masked {
            let arguments = [address, self.mask(ty, lanes), ty.zero()];
            let load =
                self.builder.intrinsic("llvm.masked.load", &[ty, address.ty()], ty, &arguments);
            return self.align_argument(load, 0, alignment);
        }
        let narrow = if lanes == ty.lanes() { ty } else { ty.scalar().vector(lanes) };
        self.resize(self.builder.load(narrow, address, alignment).volatile(volatile), ty.lanes())
    }

    pub(super) fn store(
        &self,
        value: Value<'c>,
        address: Value<'c>,
        transfer: Transfer,
    ) -> Value<'c> {
        let Transfer { alignment, volatile, lanes, masked } = transfer;
        if masked {
            let (void, types) = (self.module.context().void(), [value.ty(), address.ty()]);
            let arguments = [value, address, self.mask(value.ty(), lanes)];
            let store = self.builder.intrinsic("llvm.masked.store", &types, void, &arguments);
            return self.align_argument(store, 1, alignment);
        }
        self.builder.store(self.resize(value, lanes), address, alignment).volatile(volatile)
    }

    fn mask(&self, ty: Type<'c>, lanes: u32) -> Value<'c> {
        let bits = (0..ty.lanes()).map(|lane| self.module.context().const_bool(lane < lanes));
        Value::const_vector(&bits.collect::<Vec<_>>())
    }

    fn align_argument(&self, call: Value<'c>, argument: u32, alignment: u64) -> Value<'c> {
        let attribute = self.module.context().int_attribute("align", alignment);
        call.add_call_attribute(Slot::Parameter(argument), attribute);
        call
    }

    pub(super) fn as_vector(&self, value: Value<'c>) -> Value<'c> {
        let ty = value.ty();
        if ty.is_vector() {
            value
        } else {
            self.builder.insert_lane(ty.vector(1).poison(), value, 0)
        }
    }

    /// Drops or adds lanes at the end.
    fn resize(&self, value: Value<'c>, lanes: u32) -> Value<'c> {
        let ty = value.ty();
        if ty.lanes() == lanes {
            return value;
        }
        if !ty.is_vector() {
            return self.builder.insert_lane(ty.vector(lanes).poison(), value, 0);
        }
        let mask: Vec<_> =
            (0..lanes).map(|lane| if lane < ty.lanes() { lane as i32 } else { -1 }).collect();
        self.builder.permute(value, &mask)
    }

    pub(super) fn shuffle(&self, operands: &[Value<'c>], mask: &[i32]) -> Value<'c> {
        let (builder, first) = (&self.builder, operands[0]);
        if let [lane] = *mask {
            return builder.extract_lane(first, lane as u32);
        }
        let width = operands.iter().map(|each| each.ty().lanes()).fold(2, u32::max);
        if let Some(&second) = operands.get(1) {
            let length = first.ty().lanes() as i32;
            let moved =
                |&lane: &i32| if lane < length { lane } else { lane - length + width as i32 };
            let mask: Vec<_> = mask.iter().map(moved).collect();
            return builder.shuffle(self.resize(first, width), self.resize(second, width), &mask);
        }
        self.repeat_as_one_lane(first, mask).unwrap_or_else(|| {
            let width = if first.ty().is_vector() { first.ty().lanes() } else { mask.len() as u32 };
            builder.permute(self.resize(first, width), mask)
        })
    }

    /// Repeats a few narrow lanes as one wide one, which is the form that LLVM knows as a broadcast.
    fn repeat_as_one_lane(&self, vector: Value<'c>, mask: &[i32]) -> Option<Value<'c>> {
        let (builder, element) = (&self.builder, vector.ty().scalar());
        let (start, length) = repeated_run(mask)?;
        let (bits, lanes) = (length * element.bits(), [vector.ty().lanes(), mask.len() as u32]);
        if length == 1 || !matches!(bits, 32 | 64) || lanes.iter().any(|lanes| lanes % length != 0)
        {
            return None;
        }
        let wide = self.module.context().int(bits);
        let source = match lanes[0] / length {
            1 => builder.bitcast(vector, wide),
            count => {
                builder.extract_lane(builder.bitcast(vector, wide.vector(count)), start / length)
            }
        };
        Some(builder.bitcast(builder.splat(source, lanes[1] / length), element.vector(lanes[1])))
    }
}
