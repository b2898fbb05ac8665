//! Places: finding an lvalue, and reading, writing and updating it.

use smallvec::SmallVec;

use super::{Address, FunctionEmitter, Operand};
use crate::{
    codegen::alias::Access,
    llvm::{BinaryOp, Value},
    support::limits::recurse,
    tree::{Expr, ExprKind, Global, GlobalFlags, Local, Place, PlaceKind, Slot},
    types::{BitField, Field, Type},
};

/// An evaluated place.
pub struct Location<'c, 't> {
    pub address: Address<'c, 't>,
    pub ty: Type<'t>,
    extent: Extent,
}

/// What part of the memory at the address is meant.
enum Extent {
    Whole,
    Bits(BitField),
    /// Lanes of a vector.
    Lanes(SmallVec<[u32; 4]>),
    /// A block of a matrix, whose columns or rows start this many elements apart.
    Block(u32),
}

impl<'c, 't> Location<'c, 't> {
    pub fn new(address: Address<'c, 't>, ty: Type<'t>, bit_field: Option<BitField>) -> Self {
        Self { address, ty, extent: bit_field.map_or(Extent::Whole, Extent::Bits) }
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn place(&mut self, place: &'t Place<'t>) -> Location<'c, 't> {
        let ty = place.ty;
        let mut address = match place.kind {
            PlaceKind::Local(local) => self.local_address(local),
            PlaceKind::Global(global) => self.global_address(global),
            PlaceKind::Deref(pointer) => self.dereference(pointer, ty),
            PlaceKind::Field(record, field) => self.field_address(record, field),
            PlaceKind::Element(whole, index) => self.element_address(whole, index, ty),
            PlaceKind::MatrixElement { matrix, row, column } => {
                let base = self.address(matrix);
                let index = self.matrix_index(matrix.ty, ty, row, column);
                Address { access: base.access.element(ty), ..self.index(base, ty, index) }
            }
            PlaceKind::MatrixBlock { matrix, row, column } => {
                let base = self.address(matrix);
                let index = self.matrix_index(matrix.ty, ty, row, column);
                let address = self.index(base, ty.element(), index);
                return Location {
                    address,
                    ty,
                    extent: Extent::Block(self.packed_stride(matrix.ty)),
                };
            }
            PlaceKind::Swizzle(vector, lanes) => {
                let vector = recurse(|| self.place(vector));
                let lanes = match &vector.extent {
                    Extent::Lanes(outer) => {
                        lanes.iter().map(|&lane| outer[lane as usize]).collect()
                    }
                    _ => lanes.into(),
                };
                return Location {
                    address: vector.address.untyped(),
                    ty,
                    extent: Extent::Lanes(lanes),
                };
            }
            PlaceKind::Temporary(local, initializer) => {
                let address = self.local_address(local);
                self.initialize(address, local.ty.get(), initializer);
                address
            }
        };
        address.is_volatile |= ty.is_volatile();
        Location::new(address, ty, place.bit_field())
    }

    /// A place that is about to be read, or else only written.
    pub(super) fn accessed_place(
        &mut self,
        place: &'t Place<'t>,
        is_write: bool,
    ) -> Location<'c, 't> {
        let location = self.place(place);
        self.check_access(location.address, place.ty, is_write);
        if !is_write && matches!(location.extent, Extent::Whole) {
            self.check_bool(location.address, place.ty);
        }
        location
    }

    pub(super) fn address(&mut self, place: &'t Place<'t>) -> Address<'c, 't> {
        recurse(|| self.place(place)).address
    }

    /// Makes the local's stack slot on first use.
    pub(super) fn local_address(&mut self, local: &'t Local<'t>) -> Address<'c, 't> {
        let ty = local.ty.get();
        let pointer = self.locals[local.id as usize].unwrap_or_else(|| {
            let align = local.align.unwrap_or_else(|| self.unit.preferred_alignment(ty));
            let name = local.name.as_deref().unwrap_or("unnamed");
            let slot = self.stack_slot(self.unit.memory_type(ty), align, name);
            // A jump may pass its declaration.
            if local.name.is_some() && !local.has_simple_lifetime.get() {
                self.fill(&self.frame.builder, (slot, align), Some(ty), None);
            }
            slot
        });
        self.locals[local.id as usize] = Some(pointer);
        Address::of_object(pointer, local.align(), ty)
    }

    fn global_address(&self, global: &'t Global<'t>) -> Address<'c, 't> {
        let mut pointer = self.unit.symbol(global).as_value();
        if global.has(GlobalFlags::THREAD_LOCAL) {
            pointer = self.builder.uniform_intrinsic("llvm.threadlocal.address", &[pointer]);
        }
        Address::of_object(pointer, global.align(), global.ty.get())
    }

    /// The object of type `ty` that `pointer` points to.
    pub(super) fn dereference(&mut self, pointer: &'t Expr<'t>, ty: Type<'t>) -> Address<'c, 't> {
        // An array that is a member may be packed, or be in a union.
        if let ExprKind::Offset { pointer: base, index, step } = pointer.kind
            && let ExprKind::Address(array) = base.kind
            && array.ty.as_array().is_some_and(|(element, _)| element == step && step == ty)
        {
            return self.element_address(array, index, ty);
        }
        if let ExprKind::Address(place) = pointer.kind
            && place.ty.as_array().is_some_and(|(element, _)| element == ty)
        {
            let array = self.address(place);
            return Address { access: array.access.element(ty), ..array };
        }
        if let ExprKind::Address(place) = pointer.kind
            && place.ty == ty
        {
            let (pointer, align) = self.address(place).aligned();
            return Address::of_object(pointer, align.min(ty.align()), ty);
        }
        Address::of_object(self.value(pointer), ty.align(), ty)
    }

    fn field_address(&mut self, whole: &'t Place<'t>, field: &'t Field<'t>) -> Address<'c, 't> {
        let base = self.address(whole);
        let address = self.offset(base, field.offset);
        if let Some(name) = field.name.filter(|_| field.offset != 0) {
            self.name(address.pointer, &name);
        }
        let access =
            whole.ty.as_record().map_or(Access::Any, |record| base.access.member(record, field));
        Address { access, ..address }
    }

    fn element_address(
        &mut self,
        whole: &'t Place<'t>,
        index: &'t Expr<'t>,
        ty: Type<'t>,
    ) -> Address<'c, 't> {
        let (limit, written) = (self.index_limit(whole, index), index);
        let base = recurse(|| self.place(whole));
        let mut index = self.value(index);
        if let Some(limit) = limit {
            self.check_index((index, written), limit, || whole.ty.quoted());
        }
        if let Extent::Lanes(lanes) = &base.extent {
            let lanes: Vec<_> = lanes.iter().map(|&lane| self.size(lane.into())).collect();
            index = self.builder.extract_element(Value::const_vector(&lanes), index);
        }
        let address = self.index(base.address, ty, index);
        match whole.ty.as_array() {
            Some(_) => Address { access: base.address.access.element(ty), ..address },
            None => address,
        }
    }

    /// The element at `index` of the row of `element`s at `base`.
    fn index(&self, base: Address<'c, 't>, element: Type<'t>, index: Value<'c>) -> Address<'c, 't> {
        let step = index.as_int().map_or(1, i64::unsigned_abs).wrapping_mul(element.size());
        let pointer = self.name(self.advance(base.pointer, element, index), "element");
        Address { pointer, align: base.align_at(step), ..base.untyped() }
    }

    /// `pointer + index`, in objects of type `step`.
    pub(super) fn advance(
        &self,
        pointer: Value<'c>,
        step: Type<'t>,
        index: Value<'c>,
    ) -> Value<'c> {
        let step = if step.as_function().is_some() {
            self.context.int(8)
        } else {
            self.unit.memory_type(step)
        };
        match () {
            _ if index.is_zero() => pointer,
            // Programs turn an integer into a pointer by adding it to null.
            _ if self.pointers_wrap() || pointer.is_zero() => {
                self.builder.wrapping_gep(step, pointer, &[index])
            }
            _ => self.builder.gep(step, pointer, &[index]),
        }
    }

    pub(super) fn pointers_wrap(&self) -> bool {
        self.unit.options.pointer_overflow_wraps || self.global.has(GlobalFlags::WRAPS)
    }

    pub(super) fn read(&mut self, location: &Location<'c, 't>) -> Operand<'c, 't> {
        let Location { address, ty, .. } = *location;
        match &location.extent {
            Extent::Whole if ty.is_atomic() => self.read_atomic(ty, address),
            Extent::Whole => self.load(ty, address),
            Extent::Block(stride) => self.load_block(ty, address, *stride).into(),
            Extent::Bits(field) => {
                let storage = self.load_raw(self.context.int(8 * field.storage_bytes), address);
                self.extract_bits(storage, field.shift, field.width, ty).into()
            }
            Extent::Lanes(lanes) => {
                let reach = lanes.iter().max().map_or(1, |last| last + 1);
                let vector =
                    self.load_raw(self.unit.value_type(ty.element()).vector(reach), address);
                self.builder
                    .permute(vector, &lanes.iter().map(|&lane| lane as i32).collect::<Vec<_>>())
                    .into()
            }
        }
    }

    /// Stores a value, and gives what the place then holds: a bit-field cuts it.
    pub(super) fn write(
        &mut self,
        operand: Operand<'c, 't>,
        location: &Location<'c, 't>,
    ) -> Operand<'c, 't> {
        let Location { address, ty, .. } = *location;
        match &location.extent {
            Extent::Whole if ty.is_atomic() => self.write_atomic(operand, ty, address),
            Extent::Whole => self.store(operand, ty, address),
            Extent::Block(stride) => self.store_block(operand.value(), ty, address, *stride),
            Extent::Bits(field) => {
                self.insert_bits(operand.value(), *field, address);
                return self.extract_bits(operand.value(), 0, field.width, ty).into();
            }
            Extent::Lanes(lanes) => {
                for (source, &lane) in (0..).zip(lanes) {
                    let element = self.builder.extract_lane(operand.value(), source);
                    self.store_raw(
                        element,
                        self.offset(address, u64::from(lane) * ty.element().size()),
                    );
                }
            }
        }
        operand
    }

    /// `width` bits of `word` from `shift` up, as a value of `ty`.
    fn extract_bits(&self, word: Value<'c>, shift: u32, width: u32, ty: Type<'t>) -> Value<'c> {
        let bits = word.ty().bits();
        let down = if ty.is_signed() { BinaryOp::AShr } else { BinaryOp::LShr };
        let at_top = self.shift(BinaryOp::Shl, word, bits.saturating_sub(shift + width));
        let field = self.shift(down, at_top, bits.saturating_sub(width));
        self.builder.resize(field, self.unit.value_type(ty), ty.is_signed())
    }

    fn insert_bits(&self, value: Value<'c>, field: BitField, address: Address<'c, 't>) {
        let (builder, unit) = (self.builder, self.context.int(8 * field.storage_bytes));
        let mut word = self.shift(BinaryOp::Shl, builder.resize(value, unit, false), field.shift);
        if field.width < unit.bits() {
            let ones = builder.resize(self.context.int(field.width).all_ones(), unit, false);
            let mask = self.shift(BinaryOp::Shl, ones, field.shift);
            let others =
                builder.binary(BinaryOp::And, self.load_raw(unit, address), builder.not(mask));
            word = builder.binary(BinaryOp::Or, others, builder.binary(BinaryOp::And, word, mask));
        }
        self.store_raw(word, address);
    }

    fn shift(&self, op: BinaryOp, value: Value<'c>, count: u32) -> Value<'c> {
        if count == 0 { value } else { self.builder.binary(op, value, value.ty().const_int(count)) }
    }

    /// Gives the old and the new value.
    pub(super) fn update(
        &mut self,
        place: &'t Place<'t>,
        old: Slot,
        new: &'t Expr<'t>,
    ) -> [Operand<'c, 't>; 2] {
        let location = self.accessed_place(place, false);
        if place.ty.is_atomic() {
            return self.update_atomic(place.ty, location.address, old, new);
        }
        let before = self.read(&location);
        self.slots.insert(old, before);
        let after = self.evaluate(new, None);
        [before, self.write(after, &location)]
    }
}
