//! Promotions and the usual arithmetic conversions (C17 6.3.1).

use crate::{
    sema::{Sema, Value},
    tree::{ExprKind, Place},
    types::{FloatRank, IntRank, IntType, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    fn promoted_type(&self, ty: Type<'t>) -> Type<'t> {
        match (ty.kind(), ty.as_int()) {
            (_, Some(int)) if int.rank < IntRank::Int => self.known.int,
            (TypeKind::Enum(_), Some(int)) => self.types.get(TypeKind::Int(int)),
            (TypeKind::Float(float), _) if float.rank == FloatRank::StorageHalf => self.known.float,
            _ => ty,
        }
    }

    pub(in crate::sema) fn promote(&self, value: Value<'t>) -> Value<'t> {
        let ty = place_behind(value).and_then(|place| self.bit_field_promotion(place));
        self.convert(value, ty.unwrap_or_else(|| self.promoted_type(value.ty)))
    }

    /// A bit-field promotes by its width, unless it is a `_BitInt`.
    pub(super) fn bit_field_promotion(&self, place: &Place<'t>) -> Option<Type<'t>> {
        match place.bit_field()?.width {
            _ if place.ty.is_bit_precise() => None,
            32 if !place.ty.is_signed() => Some(self.known.unsigned),
            ..=32 => Some(self.known.int),
            _ => None,
        }
    }

    /// The type in which an argument travels when no prototype gives one.
    pub(in crate::sema) fn argument_type(&self, ty: Type<'t>) -> Type<'t> {
        let promoted = self.promoted_type(ty.unqualified());
        if promoted == self.known.float { self.known.double } else { promoted }
    }

    pub(super) fn promote_argument(&self, value: Value<'t>) -> Value<'t> {
        let promoted = self.promote(value);
        self.convert(promoted, self.argument_type(promoted.ty))
    }

    /// Converts two arithmetic values to their common real type; each stays real or complex.
    pub(super) fn balance_parts(&self, a: Value<'t>, b: Value<'t>) -> (Value<'t>, Value<'t>) {
        let (a, b) = (self.promote(a), self.promote(b));
        let (x, y) = (a.ty.element(), b.ty.element());
        let real = match (x.as_int(), y.as_int()) {
            _ if x == y => return (a, b),
            (Some(m), Some(n)) => self.types.get(TypeKind::Int(common_integer(m, n))),
            _ if x.as_float().map(|float| float.rank) > y.as_float().map(|float| float.rank) => x,
            _ => y,
        };
        let convert = |value: Value<'t>| {
            self.convert(
                value,
                if value.ty.is_complex() { self.types.get(TypeKind::Complex(real)) } else { real },
            )
        };
        (convert(a), convert(b))
    }

    /// Converts two arithmetic values to their common type.
    pub(in crate::sema) fn balance(&self, a: Value<'t>, b: Value<'t>) -> (Value<'t>, Value<'t>) {
        let (a, b) = self.balance_parts(a, b);
        let ty = if a.ty.is_complex() { a.ty } else { b.ty };
        (self.convert(a, ty), self.convert(b, ty))
    }

    pub(in crate::sema) fn is_null_pointer(&self, value: Value<'t>) -> bool {
        let may_be_constant = value.ty.is_integer() || value.ty == self.known.void_pointer;
        value.ty.is_nullptr() || (may_be_constant && value.as_integer() == Some(0))
    }
}

fn common_integer(a: IntType, b: IntType) -> IntType {
    let (high, low) = if a.precedence() >= b.precedence() { (a, b) } else { (b, a) };
    let is_signed = high.is_signed && (low.is_signed || high.bits > low.bits);
    // Plain `char` gets here as the part of a complex number, and has no other sign.
    let rank = if is_signed == high.is_signed { high.rank } else { high.rank.max(IntRank::Char) };
    IntType { rank, is_signed, ..high }
}

/// The place whose value an expression yields.
fn place_behind<'t>(mut value: Value<'t>) -> Option<&'t Place<'t>> {
    loop {
        match value.kind {
            ExprKind::Load(place) | ExprKind::Assign(place, _) => return Some(place),
            ExprKind::Update { place, yields_old: false, .. } => return Some(place),
            ExprKind::Comma(_, last) | ExprKind::Bind { body: last, .. } => value = last,
            _ => return None,
        }
    }
}
