//! Checks of pointers, indices and strides.

use std::ptr;

use super::{Check, Fact, Handler};
use crate::{
    codegen::function::{Address, FunctionEmitter},
    llvm::{BinaryOp, CastOp, IntPredicate, Opcode, Value},
    tree::{Expr, ExprKind, Place, PlaceKind, Sanitizers},
    types::{Length, Record, Type, TypeKind},
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// For an object of type `ty` that is about to be read or written.
    pub(in crate::codegen::function) fn check_access(
        &mut self,
        address: Address<'c, 't>,
        ty: Type<'t>,
        is_write: bool,
    ) {
        if !self.checks(Sanitizers::NULL | Sanitizers::ALIGNMENT) {
            return;
        }
        let (base, byte) = (address.pointer.base_pointer(), self.context.int(8));
        if base.opcode() == Some(Opcode::Alloca) && base == address.pointer
            || base.as_global().is_some()
        {
            return;
        }
        let facts =
            [byte.const_int(address.align.ilog2()), byte.const_int(is_write)].map(Fact::Constant);
        let (handler, span, facts) =
            (Handler("type_mismatch_v1", 22), self.span, &[Fact::Type(ty), facts[0], facts[1]]);
        if self.checks(Sanitizers::NULL) && !self.unit.options.null_is_valid && !address.is_volatile
        {
            self.check(
                self.is_zero(base),
                Check { kind: Sanitizers::NULL, handler, span, facts, values: &[base] },
            );
        }
        if self.checks(Sanitizers::ALIGNMENT) && address.align > 1 {
            let bits = self.builder.cast(CastOp::PtrToInt, address.pointer, self.unit.size_type());
            let excess = self.builder.binary(BinaryOp::And, bits, self.size(address.align - 1));
            let (kind, values) = (Sanitizers::ALIGNMENT, &[address.pointer]);
            self.check(
                self.builder.not(self.is_zero(excess)),
                Check { kind, handler, span, facts, values },
            );
        }
    }

    /// For a `_Bool` that is about to be read.
    pub(in crate::codegen::function) fn check_bool(
        &mut self,
        address: Address<'c, 't>,
        ty: Type<'t>,
    ) {
        let kind = Sanitizers::BOOL;
        if self.checks(kind) && ty.is_bool() && !address.is_volatile && !ty.is_atomic() {
            let byte = self.load_raw(self.context.int(8), address);
            let fails = self.builder.compare(IntPredicate::Ugt, byte, byte.ty().const_int(1));
            let (handler, facts) = (Handler("load_invalid_value", 10), &[Fact::Type(ty)]);
            self.check(fails, Check { kind, handler, span: self.span, facts, values: &[byte] });
        }
    }

    /// For `pointer + index`, in objects of `step` bytes.
    pub(in crate::codegen::function) fn check_offset(
        &mut self,
        pointer: Value<'c>,
        index: Value<'c>,
        step: u64,
    ) {
        let kind = Sanitizers::POINTER_OVERFLOW;
        if !self.checks(kind) || self.pointers_wrap() || pointer.is_zero() || index.is_zero() {
            return;
        }
        let (builder, word) = (self.builder, self.unit.size_type());
        let pair = self.context.structure(&[word, self.context.int(1)]);
        let product =
            builder.intrinsic("llvm.smul.with.overflow", &[word], pair, &[index, self.size(step)]);
        let ([bytes, is_huge], start) =
            (self.parts(product), builder.cast(CastOp::PtrToInt, pointer, word));
        let end = builder.binary(BinaryOp::Add, start, bytes);
        let goes_down = builder.compare(IntPredicate::Slt, bytes, word.zero());
        let wraps = builder.binary(
            BinaryOp::Xor,
            goes_down,
            builder.compare(IntPredicate::Ult, end, start),
        );
        let meets_null = builder.binary(BinaryOp::Xor, self.is_zero(start), self.is_zero(end));
        let fails = [wraps, meets_null]
            .into_iter()
            .fold(is_huge, |a, b| builder.binary(BinaryOp::Or, a, b));
        let handler = Handler("pointer_overflow", 19);
        self.check(
            fails,
            Check { kind, handler, span: self.span, facts: &[], values: &[start, end] },
        );
    }

    /// Notes that only the address of `place` is wanted, which may be just past an array.
    pub(in crate::codegen::function) fn allow_end(&mut self, place: &'t Place<'t>) {
        self.end_index = match place.kind {
            PlaceKind::Element(_, index)
            | PlaceKind::Deref(&Expr { kind: ExprKind::Offset { index, .. }, .. }) => Some(index),
            _ => None,
        };
    }

    /// How many values `index` may have in `whole`, if that is known and is to be checked.
    pub(in crate::codegen::function) fn index_limit(
        &self,
        whole: &Place<'t>,
        index: &Expr<'t>,
    ) -> Option<u64> {
        let length = match whole.ty.kind() {
            _ if !self.checks(Sanitizers::ARRAY_BOUNDS) => return None,
            TypeKind::Array(_, Length::Fixed(length)) => length,
            TypeKind::Vector(vector) => return Some(vector.lanes.into()),
            _ => return None,
        };
        let is_open = matches!(whole.kind, PlaceKind::Field(..)) && ends_its_object(whole);
        let may_be_end = self.end_index.is_some_and(|it| ptr::eq(it, index));
        (!is_open || !self.unit.input.dialect.may_be_flexible(length))
            .then_some(length + u64::from(may_be_end))
    }

    /// Requires `0 <= index < limit`. `whole` says what is indexed.
    pub(in crate::codegen::function) fn check_index(
        &mut self,
        (index, written): (Value<'c>, &Expr<'t>),
        limit: u64,
        whole: impl FnOnce() -> String,
    ) {
        if self.checks(Sanitizers::ARRAY_BOUNDS) {
            let fails = self.builder.compare(IntPredicate::Uge, index, self.size(limit));
            self.out_of_bounds(fails, index, written, &whole());
        }
    }

    /// Requires that the columns or rows of a strided access, each of `length`, do not overlap.
    pub(in crate::codegen::function) fn check_stride(
        &mut self,
        stride: Value<'c>,
        written: &Expr<'t>,
        length: u32,
    ) {
        if self.checks(Sanitizers::ARRAY_BOUNDS) {
            let fails =
                self.builder.compare(IntPredicate::Slt, stride, stride.ty().const_int(length));
            self.out_of_bounds(fails, stride, written, &format!("'a stride of at least {length}'"));
        }
    }

    fn out_of_bounds(
        &mut self,
        fails: Value<'c>,
        value: Value<'c>,
        written: &Expr<'t>,
        whole: &str,
    ) {
        let (kind, handler) = (Sanitizers::ARRAY_BOUNDS, Handler("out_of_bounds", 18));
        let facts = &[Fact::Name(whole), Fact::Type(written.ty)];
        self.check(fails, Check { kind, handler, span: written.span, facts, values: &[value] });
    }
}

/// Whether nothing follows `place` in a struct that was reached through a pointer.
fn ends_its_object(mut place: &Place) -> bool {
    while let PlaceKind::Field(whole, field) = place.kind {
        let is_last = |it: &Record| {
            it.is_union || it.fields().last().is_some_and(|last| last.offset == field.offset)
        };
        if !whole.ty.as_record().is_some_and(is_last) {
            return false;
        }
        place = whole;
    }
    matches!(place.kind, PlaceKind::Deref(_))
}
