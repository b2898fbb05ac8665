//! Addresses, stack slots, and moving values of any type to and from memory.

use super::FunctionEmitter;
use crate::{
    codegen::{alias::Access, types::lives_in_memory},
    llvm::{self, Builder, CastOp, Context, Value},
    target::FloatFormat,
    tree::GlobalFlags,
    types::{Type, TypeKind},
};

#[derive(Clone, Copy)]
pub struct Address<'c, 't> {
    pub pointer: Value<'c>,
    pub align: u64,
    pub is_volatile: bool,
    pub access: Access<'t>,
}

impl<'c, 't> Address<'c, 't> {
    /// Bytes that may be read as any type.
    pub fn raw(pointer: Value<'c>, align: u64) -> Self {
        Self { pointer, align, is_volatile: false, access: Access::Any }
    }

    pub fn of_object(pointer: Value<'c>, align: u64, ty: Type<'t>) -> Self {
        Self { pointer, align, is_volatile: ty.is_volatile(), access: Access::to(ty) }
    }

    pub fn untyped(self) -> Self {
        Self { access: Access::Any, ..self }
    }

    /// The alignment that remains at any multiple of `step` bytes further on.
    pub fn align_at(self, step: u64) -> u64 {
        1 << (self.align | step).trailing_zeros()
    }

    pub fn aligned(self) -> (Value<'c>, u64) {
        (self.pointer, self.align)
    }
}

/// What an expression gives.
#[derive(Clone, Copy)]
pub enum Operand<'c, 't> {
    Void,
    /// A `_Bool` is an `i1`, a complex number a pair, and a matrix one flat vector.
    Value(Value<'c>),
    /// A struct or union, in an object that may change: copy it to keep it.
    Memory(Address<'c, 't>),
}

impl<'c> Operand<'c, '_> {
    pub fn value(self) -> Value<'c> {
        let Self::Value(value) = self else { unreachable!("the operand's type has no IR value") };
        value
    }
}

impl<'c> From<Value<'c>> for Operand<'c, '_> {
    fn from(value: Value<'c>) -> Self {
        if value.ty().is_void() { Self::Void } else { Self::Value(value) }
    }
}

/// The run of `alloca`s that opens the entry block.
pub struct Frame<'c> {
    /// Positioned just after the last slot that was made.
    pub builder: Builder<'c>,
    last: Option<Value<'c>>,
    /// Large temporaries that have ended. Only when optimizing does LLVM reuse them itself.
    pub spare: Vec<Value<'c>>,
}

impl<'c> Frame<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self { builder: Builder::new(context), last: None, spare: Vec::new() }
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn stack_slot(&mut self, ty: llvm::Type<'c>, align: u64, name: &str) -> Value<'c> {
        let (frame, entry) = (&self.frame.builder, self.function.entry());
        match self.frame.last.map_or(entry.first(), Value::next) {
            Some(next) => frame.position_before(next),
            None => frame.position_at_end(entry),
        }
        frame.set_location(None);
        let slot = frame.alloca(ty, None, align);
        self.frame.last = Some(slot);
        self.name(slot, name)
    }

    /// Memory that lasts to the end of the statement.
    pub(super) fn scratch(&mut self, ty: llvm::Type<'c>, align: u64) -> Address<'c, 't> {
        let fits =
            |slot: &mut Value| slot.element_type() == Some(ty) && slot.alignment() == Some(align);
        let spare = self.frame.spare.extract_if(.., fits).next();
        let slot = spare.unwrap_or_else(|| self.stack_slot(ty, align, "temporary"));
        self.start_temporary_lifetime(slot);
        Address::raw(slot, align)
    }

    pub(super) fn temporary(&mut self, ty: Type<'t>) -> Address<'c, 't> {
        self.scratch(self.unit.memory_type(ty), ty.align().max(ty.natural_align()))
    }

    /// The bytes from `bytes` further on, which may be read as any type.
    pub(super) fn offset(&self, base: Address<'c, 't>, bytes: u64) -> Address<'c, 't> {
        let pointer = match bytes {
            0 => base.pointer,
            // Programs write `offsetof` with a null pointer, which `inbounds` would make poison.
            _ if base.pointer.is_zero() => {
                self.builder.wrapping_gep(self.context.int(8), base.pointer, &[self.size(bytes)])
            }
            _ => self.builder.forward_gep(self.context.int(8), base.pointer, &[self.size(bytes)]),
        };
        Address { pointer, align: base.align_at(bytes), ..base.untyped() }
    }

    pub(super) fn load_raw(&self, ty: llvm::Type<'c>, from: Address<'c, 't>) -> Value<'c> {
        self.builder.load(ty, from.pointer, from.align).volatile(from.is_volatile)
    }

    pub(super) fn store_raw(&self, value: Value<'c>, to: Address<'c, 't>) -> Value<'c> {
        self.builder.store(value, to.pointer, to.align).volatile(to.is_volatile)
    }

    pub(super) fn copy(&self, to: Address<'c, 't>, from: Address<'c, 't>, bytes: u64) {
        if bytes > 0 && to.pointer != from.pointer {
            let copy = self.builder.memcpy(to.aligned(), from.aligned(), self.size(bytes));
            copy.volatile(to.is_volatile || from.is_volatile);
        }
    }

    pub(super) fn clear(&self, address: Address<'c, 't>, bytes: u64) {
        let zero = self.context.int(8).zero();
        self.builder
            .memset(address.aligned(), zero, self.size(bytes))
            .volatile(address.is_volatile);
    }

    /// Reads an object in the ordinary way, even if its type is atomic.
    pub(super) fn load(&mut self, ty: Type<'t>, from: Address<'c, 't>) -> Operand<'c, 't> {
        let ty = ty.unqualified();
        Operand::Value(match ty.kind() {
            TypeKind::Void => return Operand::Void,
            _ if lives_in_memory(ty) && !from.is_volatile => return Operand::Memory(from),
            _ if lives_in_memory(ty) => {
                return Operand::Memory(self.spill(Operand::Memory(from), ty));
            }
            TypeKind::Complex(part) => {
                let ir = self.unit.value_type(part);
                self.complex(
                    [0, part.size()].map(|offset| self.load_raw(ir, self.offset(from, offset))),
                )
            }
            TypeKind::Matrix(_) if has_padded_elements(ty) => {
                self.load_block(ty, from, self.packed_stride(ty))
            }
            _ if ty.is_bool() => {
                let byte = self.tagged(self.load_raw(self.context.int(8), from), from, ty);
                if self.unit.options.optimizes() {
                    let range = [0, 2].map(|bound| byte.ty().const_int(bound).as_metadata());
                    byte.set_metadata("range", self.context.metadata_node(&range));
                }
                self.builder.cast(CastOp::Trunc, byte, self.context.int(1))
            }
            _ => {
                let ir = self.unit.value_type(ty);
                let held = self.widened_in_memory(ty).unwrap_or(ir);
                let value = self.tagged(self.load_raw(held, from), from, ty);
                self.cast_parts(CastOp::Trunc, value, ir)
            }
        })
    }

    /// Writes an object in the ordinary way, even if its type is atomic.
    pub(super) fn store(&self, operand: Operand<'c, 't>, ty: Type<'t>, to: Address<'c, 't>) {
        let ty = ty.unqualified();
        let value = match operand {
            Operand::Void => return,
            Operand::Memory(from) => return self.copy(to, from, ty.size()),
            Operand::Value(value) => value,
        };
        match ty.kind() {
            TypeKind::Complex(part) => {
                for (value, offset) in self.parts(value).into_iter().zip([0, part.size()]) {
                    self.store_raw(value, self.offset(to, offset));
                }
            }
            TypeKind::Matrix(_) if has_padded_elements(ty) => {
                self.store_block(value, ty, to, self.packed_stride(ty))
            }
            _ => {
                self.tagged(self.store_raw(self.as_stored(value, ty), to), to, ty);
            }
        }
    }

    /// The type in which memory holds a value that does not fill its bytes.
    pub(super) fn widened_in_memory(&self, ty: Type<'t>) -> Option<llvm::Type<'c>> {
        let integer = ty.has_spare_bits().then(|| self.unit.bytes_type(ty.unqualified().size()));
        integer.or_else(|| self.unit.widened_predicate(ty))
    }

    /// `value` as memory holds it.
    pub(super) fn as_stored(&self, value: Value<'c>, ty: Type<'t>) -> Value<'c> {
        let extension = if ty.is_signed() { CastOp::SExt } else { CastOp::ZExt };
        self.widened_in_memory(ty).map_or(value, |wide| self.cast_parts(extension, value, wide))
    }

    /// A cast that also takes a tuple.
    fn cast_parts(&self, cast: CastOp, value: Value<'c>, to: llvm::Type<'c>) -> Value<'c> {
        if value.ty() == to || to.kind() != llvm::TypeKind::Struct {
            return self.builder.cast(cast, value, to);
        }
        (0..).zip(to.fields()).fold(to.poison(), |tuple, (position, ty)| {
            let part = self.builder.cast(cast, self.builder.extract_value(value, position), ty);
            self.builder.insert_value(tuple, part, position)
        })
    }

    /// A fresh copy of `operand` in memory.
    pub(super) fn spill(&mut self, operand: Operand<'c, 't>, ty: Type<'t>) -> Address<'c, 't> {
        let copy = self.temporary(ty);
        self.store(operand, ty, copy);
        copy
    }

    /// Some memory that holds `operand`, and is only to be read.
    pub(super) fn in_memory(&mut self, operand: Operand<'c, 't>, ty: Type<'t>) -> Address<'c, 't> {
        if let Operand::Memory(address) = operand {
            address.untyped()
        } else {
            self.spill(operand, ty)
        }
    }

    fn tagged(&self, access: Value<'c>, address: Address<'c, 't>, ty: Type<'t>) -> Value<'c> {
        let aliasing =
            self.unit.aliasing.as_ref().filter(|_| !self.global.has(GlobalFlags::LAX_ALIASING));
        if let Some(tag) = aliasing.and_then(|it| it.tag(address.access, ty)) {
            access.set_metadata("tbaa", tag);
        }
        access
    }
}

/// LLVM would pack a vector of x87 numbers at 10 bytes each, where C gives each 16.
fn has_padded_elements(ty: Type) -> bool {
    ty.element().as_float().is_some_and(|float| float.format == FloatFormat::X87)
}
