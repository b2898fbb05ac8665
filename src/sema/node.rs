//! Builds nodes of the typed tree from checked operands, folding constants on the way.

use super::{Checked, Sema, Value, constant};
use crate::{
    source::Span,
    tree::{
        BinaryOperator, Builtin, Comparison, Constant, Expr, ExprKind, Initializer, Part, Place,
        PlaceKind, UnaryOperator,
    },
    types::{Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn node(&self, kind: ExprKind<'t>, ty: Type<'t>, span: Span) -> Value<'t> {
        self.arena.alloc(Expr { kind, ty: ty.unqualified(), span })
    }

    pub(super) fn place(&self, kind: PlaceKind<'t>, ty: Type<'t>, span: Span) -> &'t Place<'t> {
        self.arena.alloc(Place { kind, ty, span })
    }

    pub(super) fn constant(&self, constant: Constant<'t>, ty: Type<'t>, span: Span) -> Value<'t> {
        self.node(ExprKind::Constant(self.arena.alloc(constant)), ty, span)
    }

    pub(super) fn integer(&self, value: impl Into<i128>, ty: Type<'t>, span: Span) -> Value<'t> {
        let value = value.into();
        self.constant(Constant::Int(ty.as_int().map_or(value, |int| int.wrap(value))), ty, span)
    }

    /// A small number in any arithmetic, pointer, vector or matrix type.
    pub(super) fn number(&self, value: i32, ty: Type<'t>, span: Span) -> Value<'t> {
        match ty.kind() {
            TypeKind::Vector(_) | TypeKind::Matrix(_) => {
                self.splat(self.number(value, ty.element(), span), ty)
            }
            TypeKind::Mfp8 => self.bitcast(self.integer(value, self.known.char, span), ty),
            _ => self.convert(self.integer(value, self.known.int, span), ty),
        }
    }

    /// The folded constant if there is one, or else the node.
    fn fold_or(
        &self,
        folded: Option<Constant<'t>>,
        kind: ExprKind<'t>,
        ty: Type<'t>,
        span: Span,
    ) -> Value<'t> {
        folded.map_or_else(|| self.node(kind, ty, span), |folded| self.constant(folded, ty, span))
    }

    pub(super) fn convert(&self, value: Value<'t>, ty: Type<'t>) -> Value<'t> {
        let ty = ty.unqualified();
        if value.ty == ty {
            return value;
        }
        let folded = match value.kind {
            ExprKind::Constant(&known) => self.fold_in_environment(&[value], ty, |direction| {
                constant::convert(self.arena, known, value.ty, ty, direction)
            }),
            // A comparison is an `int` in C, and most are turned straight back into a condition.
            ExprKind::Convert(inner) if ty.is_bool() && inner.ty.is_bool() => return inner,
            ExprKind::Address(_) if ty.is_bool() && self.is_never_null(value) => {
                Some(Constant::Int(1))
            }
            _ => None,
        };
        self.fold_or(folded, ExprKind::Convert(value), ty, value.span)
    }

    pub(super) fn bitcast(&self, value: Value<'t>, ty: Type<'t>) -> Value<'t> {
        if value.ty == ty.unqualified() {
            return value;
        }
        let folded = value.as_constant().and_then(|&known| {
            constant::from_bytes(self.arena, &constant::to_bytes(known, value.ty)?, ty)
        });
        self.fold_or(folded, ExprKind::Bitcast(value), ty, value.span)
    }

    pub(super) fn splat(&self, scalar: Value<'t>, ty: Type<'t>) -> Value<'t> {
        let element = self.convert(scalar, ty.element());
        let folded = element.as_constant().zip(ty.as_vector()).map(|(&lane, vector)| {
            Constant::Elements(self.arena.alloc_slice_fill_copy(vector.lanes as usize, lane))
        });
        self.fold_or(folded, ExprKind::Splat(element), ty, scalar.span)
    }

    pub(super) fn compose(&self, parts: &[Value<'t>], ty: Type<'t>, span: Span) -> Value<'t> {
        let known: Option<Vec<_>> = parts.iter().map(|part| part.as_constant().copied()).collect();
        let folded = known.map(|known| Constant::Elements(self.arena.alloc_slice_copy(&known)));
        self.fold_or(folded, ExprKind::Compose(self.arena.alloc_slice_copy(parts)), ty, span)
    }

    pub(super) fn extract(&self, whole: Value<'t>, index: Value<'t>, span: Span) -> Value<'t> {
        let folded = match (whole.as_constant(), index.as_integer()) {
            (Some(Constant::Elements(parts)), Some(index)) => parts.get(index as usize).copied(),
            _ => None,
        };
        self.fold_or(folded, ExprKind::Extract(whole, index), whole.ty.element(), span)
    }

    pub(super) fn unary(
        &self,
        operator: UnaryOperator,
        operand: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let ty = operand.ty;
        let folded =
            operand.as_constant().and_then(|&a| constant::unary(self.arena, operator, a, ty));
        self.fold_or(folded, ExprKind::Unary(operator, operand), ty, span)
    }

    pub(super) fn binary(
        &self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let ty = if right.ty.is_complex() { right.ty } else { left.ty };
        let folded = (left.as_constant().zip(right.as_constant())).and_then(|(&a, &b)| {
            self.fold_in_environment(&[left, right], ty, |direction| {
                constant::binary(self.arena, operator, a, b, ty, direction)
            })
        });
        self.fold_or(folded, ExprKind::Binary(operator, left, right), ty, span)
    }

    /// Compares two scalars of one type, giving a `_Bool`.
    pub(super) fn compare(
        &self,
        how: Comparison,
        a: Value<'t>,
        b: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        let folded = (a.as_constant().zip(b.as_constant()))
            .and_then(|(&left, &right)| constant::compare(how, left, right, a.ty))
            .map(|holds| Constant::Int(holds.into()));
        let folded = self.fold_in_environment(&[a, b], self.known.bool, |_| folded);
        self.fold_or(folded, ExprKind::Compare(how, a, b), self.known.bool, span)
    }

    pub(super) fn select(
        &self,
        condition: Value<'t>,
        then: Value<'t>,
        otherwise: Value<'t>,
        span: Span,
    ) -> Value<'t> {
        match condition.as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.node(ExprKind::Conditional { condition, then, otherwise }, then.ty, span),
        }
    }

    pub(super) fn comma(&self, first: Value<'t>, second: Value<'t>) -> Value<'t> {
        self.node(ExprKind::Comma(first, second), second.ty, second.span)
    }

    /// Yields `second`, after `first` if that has any effect.
    pub(super) fn after(&self, first: Value<'t>, second: Value<'t>) -> Value<'t> {
        if first.has_side_effects() { self.comma(first, second) } else { second }
    }

    pub(super) fn builtin(
        &self,
        builtin: Builtin,
        operands: &[Value<'t>],
        ty: Type<'t>,
        span: Span,
    ) -> Value<'t> {
        let known: Option<Vec<_>> = operands.iter().map(|it| it.as_constant().copied()).collect();
        let folded =
            known.and_then(|known| constant::builtin(builtin, &known, operands.first()?.ty));
        let kind = ExprKind::Builtin(builtin, self.arena.alloc_slice_copy(operands));
        self.fold_or(folded, kind, ty, span)
    }

    /// Lets `body` use `value` any number of times, though it is evaluated once, and first.
    pub(super) fn bind(
        &mut self,
        value: Value<'t>,
        body: impl FnOnce(&mut Self, Value<'t>) -> Checked<Value<'t>>,
    ) -> Checked<Value<'t>> {
        if value.as_constant().is_some() {
            return body(self, value);
        }
        let slot = self.frame.new_slot();
        let body = body(self, self.node(ExprKind::Bound(slot), value.ty, value.span))?;
        Ok(self.node(ExprKind::Bind { slot, value, body }, body.ty, body.span))
    }

    pub(super) fn load(&self, place: &'t Place<'t>) -> Value<'t> {
        match self.constant_in(place) {
            Some(known) => self.node(ExprKind::Constant(known), place.ty, place.span),
            None => self.node(ExprKind::Load(place), place.ty, place.span),
        }
    }

    pub(super) fn store(&self, place: &'t Place<'t>, value: Value<'t>, span: Span) -> Value<'t> {
        self.node(ExprKind::Assign(place, value), place.ty, span)
    }

    /// The address of a place, as a pointer to `pointee`.
    pub(super) fn address(&self, place: &'t Place<'t>, pointee: Type<'t>, span: Span) -> Value<'t> {
        let ty = self.types.pointer(pointee);
        match place.kind {
            PlaceKind::Deref(pointer) if pointer.ty == ty => pointer,
            _ => self.fold_or(self.absolute_address(place), ExprKind::Address(place), ty, span),
        }
    }

    /// What a value that is known to be a pointer points to.
    pub(super) fn deref(&self, pointer: Value<'t>, span: Span) -> &'t Place<'t> {
        self.place(
            PlaceKind::Deref(pointer),
            pointer.ty.pointee().unwrap_or(self.known.error),
            span,
        )
    }

    /// The initializer that stores one value in the whole of an object.
    pub(super) fn whole(&self, value: Value<'t>) -> &'t Initializer<'t> {
        let parts = self.arena.alloc([Part { offset: 0, bit_field: None, value }]);
        self.arena.alloc(Initializer { parts, size: value.ty.size() })
    }

    /// Gives a value an address.
    pub(super) fn materialize(&mut self, value: Value<'t>) -> &'t Place<'t> {
        let local = self.temporary(value.ty, value.span);
        self.place(PlaceKind::Temporary(local, self.whole(value)), value.ty, value.span)
    }
}
