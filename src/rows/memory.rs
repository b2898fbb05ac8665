//! Emits a row's loads and stores.

use super::{Emitter, Frame};
use crate::{
    builtins::{Access, Manner, Operation},
    llvm::{BinaryOp, Ordering, Slot, Type, Value},
};

impl<'c> Emitter<'_, 'c> {
    pub(super) fn load(&self, access: &Access, ty: Type<'c>, frame: &Frame<'_, 'c>) -> Value<'c> {
        let load = self.bare_load(access, ty, frame);
        // An untraced load reads past its object on purpose, so no sanitizer may report it.
        if let Operation::Untraced(_) = frame.body.steps[access.pointer].operation {
            load.set_metadata("nosanitize", self.builder.context().metadata_node(&[]));
        }
        load
    }

    fn bare_load(&self, access: &Access, ty: Type<'c>, frame: &Frame<'_, 'c>) -> Value<'c> {
        let pointer = self.addresses(access, frame);
        let (name, active) = match access.manner {
            Manner::Masked(active) => ("llvm.masked.load", active),
            Manner::Scattered { active, .. } => ("llvm.masked.gather", active),
            _ => {
                let load = self.builder.load(ty, pointer, access.alignment.into());
                return self.in_manner(load, access, Ordering::Acquire);
            }
        };
        let arguments = [pointer, frame.values[active], ty.zero()];
        self.aligned(self.builder.intrinsic(name, &[ty, pointer.ty()], ty, &arguments), 0, access)
    }

    pub(super) fn store(
        &self,
        access: &Access,
        value: Value<'c>,
        frame: &Frame<'_, 'c>,
    ) -> Value<'c> {
        let pointer = self.addresses(access, frame);
        let (name, active) = match access.manner {
            Manner::Masked(active) => ("llvm.masked.store", active),
            Manner::Scattered { active, .. } => ("llvm.masked.scatter", active),
            _ => {
                let store = self.builder.store(value, pointer, access.alignment.into());
                return self.in_manner(store, access, Ordering::Release);
            }
        };
        let (overloads, void) = ([value.ty(), pointer.ty()], self.builder.context().void());
        let arguments = [value, pointer, frame.values[active]];
        self.aligned(self.builder.intrinsic(name, &overloads, void, &arguments), 1, access)
    }

    /// The pointer, or one for each lane.
    fn addresses(&self, access: &Access, frame: &Frame<'_, 'c>) -> Value<'c> {
        let (context, pointer) = (self.builder.context(), frame.values[access.pointer]);
        let Manner::Scattered { offsets, .. } = access.manner else { return pointer };
        let words = frame.values[offsets].ty().with_scalar(context.int(self.pointer_bits()));
        let bytes = self.builder.resize(frame.values[offsets], words, frame.is_signed(offsets));
        self.builder.wrapping_gep(context.int(8), pointer, &[bytes])
    }

    /// Advances a pointer. A step over scalable vectors is made in bytes, since LLVM's fast
    /// instruction selector cannot scale by them.
    pub(super) fn offset(&self, pointer: Value<'c>, unit: Type<'c>, count: Value<'c>) -> Value<'c> {
        let (builder, word) = (self.builder, count.ty());
        if !unit.is_scalable() {
            return builder.gep(unit, pointer, &[count]);
        }
        let scale = builder.intrinsic("llvm.vscale", &[word], word, &[]).named("scale");
        let least = word.const_int(unit.lanes() * unit.scalar().bits().div_ceil(8));
        let stride = builder.binary(BinaryOp::Mul, scale, least).named("stride");
        let bytes = builder.binary(BinaryOp::Mul, count, stride).named("bytes");
        builder.gep(builder.context().int(8), pointer, &[bytes])
    }

    pub(super) fn pointer_bits(&self) -> u32 {
        self.options.target.abi().pointer_bytes as u32 * 8
    }

    fn in_manner(&self, instruction: Value<'c>, access: &Access, ordering: Ordering) -> Value<'c> {
        let context = self.builder.context();
        match access.manner {
            Manner::Atomic => _ = instruction.atomic(ordering),
            Manner::Streaming => {
                let node = context.metadata_node(&[context.const_i32(1).as_metadata()]);
                instruction.set_metadata("nontemporal", node);
            }
            _ => {}
        }
        instruction
    }

    fn aligned(&self, call: Value<'c>, pointer: u32, access: &Access) -> Value<'c> {
        let alignment = self.builder.context().int_attribute("align", access.alignment.into());
        call.add_call_attribute(Slot::Parameter(pointer), alignment);
        call
    }

    /// Reads `entries[index]` in each lane. Only the low bits of an index count.
    pub(super) fn lookup(&self, entries: Value<'c>, index: Value<'c>) -> Value<'c> {
        let (builder, element) = (self.builder, entries.ty().scalar());
        let values = (0..entries.ty().lanes()).filter_map(|lane| entries.const_element(lane));
        let array = element.const_array(&values.collect::<Vec<_>>());
        let alignment = u64::from(element.bits().div_ceil(8)).next_power_of_two().min(8);
        let table = self.module.add_constant("table", array, alignment).as_value();
        let read = |index| {
            let word = builder.context().int(64);
            let last = word.const_int(entries.ty().lanes() - 1);
            let position = builder.binary(BinaryOp::And, builder.resize(index, word, false), last);
            builder.load(element, builder.gep(element, table, &[position]), alignment)
        };
        if !index.ty().is_vector() {
            return read(index);
        }
        (0..index.ty().lanes()).fold(index.ty().with_scalar(element).poison(), |result, lane| {
            builder.insert_lane(result, read(builder.extract_lane(index, lane)), lane)
        })
    }
}
