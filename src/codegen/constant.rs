//! Constants, and the images of initialized objects.

use itertools::Itertools;

use super::UnitEmitter;
use crate::{
    llvm::{self, BinaryOp, Builder, CastOp, Value},
    tree::{AddressBase, Constant, Label, Part},
    types::{BitField, Type},
};

/// A gap of up to this many elements continues an array instead of ending it.
const LONGEST_FILLED_GAP: u64 = 8;

/// Whether the linker has a part in this constant.
pub fn is_relocated(constant: &Constant) -> bool {
    matches!(constant, Constant::Address(..) | Constant::LabelDistance(..))
}

impl<'c, 't> UnitEmitter<'_, 'c, 't> {
    pub(super) fn constant(&self, constant: &Constant<'t>, ty: Type<'t>) -> Value<'c> {
        let (context, ir) = (self.context, self.value_type(ty));
        // With constant operands a builder needs no position.
        let folder = || Builder::new(context);
        match *constant {
            Constant::Int(0) => ir.zero(),
            Constant::Int(value) if ir.is_pointer() => {
                folder().cast(CastOp::IntToPtr, self.size_type().const_int(value), ir)
            }
            Constant::Int(value) => ir.const_int(value),
            Constant::Wide(bytes) => ir.const_int_bytes(bytes),
            Constant::Float(bits) => ir.const_float_bits(bits),
            Constant::Elements(elements) => {
                let elements =
                    elements.iter().map(|it| self.constant(it, ty.element())).collect_vec();
                if ty.is_complex() {
                    context.const_struct(&elements, false)
                } else {
                    Value::const_vector(&elements)
                }
            }
            Constant::Address(base, offset) => {
                let mut address = match base {
                    AddressBase::Global(global) => self.symbol(global).as_value(),
                    AddressBase::Label(label) => self.label_address(label),
                };
                if offset != 0 {
                    address = folder().wrapping_gep(
                        context.int(8),
                        address,
                        &[self.size_type().const_int(offset)],
                    );
                }
                if ir.is_pointer() { address } else { folder().cast(CastOp::PtrToInt, address, ir) }
            }
            Constant::LabelDistance(end, start) => {
                let folder = folder();
                let wide = if ir.bits() > self.size_type().bits() { ir } else { self.size_type() };
                let [end, start] = [end, start]
                    .map(|it| folder.cast(CastOp::PtrToInt, self.label_address(it), wide));
                folder.resize(folder.binary(BinaryOp::Sub, end, start), ir, true)
            }
            Constant::Bytes(bytes) => {
                let element = ty.as_array().map_or(ty, |(element, _)| element);
                self.memory_type(element).const_data(bytes)
            }
        }
    }

    /// Null for a label of a function that is not emitted, as nothing can then jump to it.
    fn label_address(&self, label: &Label) -> Value<'c> {
        let block = self.label_blocks.borrow().get(&std::ptr::from_ref(label)).copied();
        block.map_or(self.context.pointer().zero(), llvm::Block::address)
    }

    /// The first `size` bytes of an object of type `ty`, with the constants among `parts` in place.
    /// Without `relocates` addresses are null, which gives the same type but refers to no global.
    pub(super) fn image(
        &self,
        ty: Type<'t>,
        size: u64,
        parts: &[Part<'t>],
        relocates: bool,
    ) -> Value<'c> {
        let mut image =
            Image { unit: self, chunks: Vec::new(), run: Vec::new(), end: 0, bits: None };
        let mut is_blank = true;
        for part in parts {
            let (Some(constant), ty) = (part.value.as_constant(), part.value.ty) else { continue };
            let value = match (constant, part.bit_field) {
                (_, Some(field)) if let Some(bytes) = constant.integer_bytes(ty.size()) => {
                    is_blank &= matches!(constant, Constant::Int(0));
                    image.push_bits(part.offset, field, &bytes);
                    continue;
                }
                _ if ty.size() > 16
                    && let Some(bytes) = constant.integer_bytes(ty.size()) =>
                {
                    self.context.int(8).const_data(&bytes)
                }
                (&Constant::Int(value), _) if ty.has_spare_bits() => {
                    self.memory_type(ty).const_int(value)
                }
                _ if is_relocated(constant) && !relocates => self.value_type(ty).zero(),
                _ => self.constant(constant, ty),
            };
            is_blank &= value.is_zero() && !is_relocated(constant);
            image.flush_bits();
            image.push(part.offset, value);
        }
        if is_blank && size == ty.size() { self.memory_type(ty).zero() } else { image.finish(size) }
    }
}

/// Lays values out in order of offset: an array for each run of one type, and zeros between.
struct Image<'a, 'c, 't> {
    unit: &'a UnitEmitter<'a, 'c, 't>,
    chunks: Vec<Value<'c>>,
    run: Vec<Value<'c>>,
    /// The offset just past the run.
    end: u64,
    /// The offset and the value of a byte that more bit-fields may add to.
    bits: Option<(u64, u8)>,
}

impl<'c> Image<'_, 'c, '_> {
    fn push(&mut self, offset: u64, value: Value<'c>) {
        self.advance(offset);
        if self.run.last().is_some_and(|last| last.ty() != value.ty()) {
            self.end_run();
        }
        self.run.push(value);
        self.end += self.unit.module.size_of(value.ty());
    }

    fn push_bits(&mut self, offset: u64, field: BitField, value: &[u8]) {
        let used = field.shift / 8..(field.shift + field.width).div_ceil(8);
        let storage = field.storage_for(value);
        for index in used {
            let byte = offset + u64::from(index);
            if self.bits.is_some_and(|(pending, _)| pending != byte) {
                self.flush_bits();
            }
            self.bits.get_or_insert((byte, 0)).1 |= storage[index as usize];
        }
    }

    fn flush_bits(&mut self) {
        if let Some((offset, byte)) = self.bits.take() {
            self.push(offset, self.unit.context.int(8).const_int(byte));
        }
    }

    /// Fills with zeros up to `offset`.
    fn advance(&mut self, offset: u64) {
        let gap = offset - self.end;
        if gap == 0 {
            return;
        }
        self.end = offset;
        if let Some(element) = self.run.last().map(|last| last.ty())
            && let step = self.unit.module.size_of(element)
            && gap.is_multiple_of(step)
            && gap / step <= LONGEST_FILLED_GAP
        {
            self.run.extend(std::iter::repeat_n(element.zero(), (gap / step) as usize));
        } else {
            self.end_run();
            self.chunks.push(self.unit.padding(gap).zero());
        }
    }

    fn end_run(&mut self) {
        match self.run[..] {
            [] => {}
            [only] => self.chunks.push(only),
            [first, ..] => self.chunks.push(first.ty().const_array(&self.run)),
        }
        self.run.clear();
    }

    fn finish(mut self, size: u64) -> Value<'c> {
        self.flush_bits();
        self.advance(size);
        self.end_run();
        match self.chunks[..] {
            [only] => only,
            _ => self.unit.context.const_struct(&self.chunks, true),
        }
    }
}
