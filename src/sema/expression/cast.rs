//! Explicit conversions.

use crate::{
    diagnostics::Warning,
    sema::{
        Checked, Reported, Sema, Value, constant,
        scalable::{SizedUse, scalable_mismatch_help},
    },
    source::Span,
    syntax::ast,
    target::FloatFormat,
    tree::{Builtin, Constant, ExprKind, Initializer, PlaceKind},
    types::{Length, Type, TypeKind, VectorFlavor},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn cast(
        &mut self,
        name: &ast::TypeName,
        operand: &ast::Expr,
        span: Span,
    ) -> Checked<Value<'t>> {
        self.with_lengths(|sema| {
            let (ty, (value, reads_variable)) =
                (sema.type_name(name), sema.with_origin(|sema| sema.value(operand)));
            let (ty, value) = (ty?.unqualified(), value?);
            let value = sema.decide_overload(value, ty);
            let Some(converted) = sema.explicit_conversion(value, ty, span) else {
                let help = super::matrix::conversion_help(value.ty, ty)
                    .or_else(|| scalable_mismatch_help(value.ty, ty));
                sema.error(span, format!("cannot cast {} to {}", value.ty.quoted(), ty.quoted()))
                    .help
                    .extend(help);
                return Err(Reported);
            };
            // A bit-field that is cast to its own type no longer promotes by its width, and a
            // 16-bit float loses its excess precision.
            let has_effect = ty.is_integer() || ty.element().is_float() && ty.element().size() == 2;
            let is_unchanged =
                std::ptr::eq(converted, value) && value.as_constant().is_none() && has_effect;
            // `(void *)zero` is no null pointer constant if `zero` is a `const` variable.
            let is_opaque =
                reads_variable && ty == sema.known.void_pointer && value.ty.is_integer();
            let kind =
                if is_unchanged || is_opaque { ExprKind::Convert(value) } else { converted.kind };
            Ok(sema.node(kind, ty, span))
        })
    }

    fn explicit_conversion(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
        span: Span,
    ) -> Option<Value<'t>> {
        let from = value.ty;
        let has_bits = |ty: Type| ty.is_integer() || ty.as_vector().is_some();
        let mut narrowing = |warning| {
            let message =
                format!("cast between {} and {}, which differ in size", from.quoted(), to.quoted());
            self.warn(warning, span, message);
        };
        match (from.kind(), to.kind()) {
            (TypeKind::Record(_), _) if from == to => {
                self.extension(Warning::Pedantic, span, "a cast of a struct or union");
            }
            _ if from == to || to.is_void() => {}
            _ if !to.is_complete() => return None,
            _ if from.is_sizeless() || to.is_sizeless() => {
                return self.change_scalability(value, to);
            }
            _ if from.is_arithmetic() && to.is_arithmetic() => {}
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => {}
            (TypeKind::Pointer(_), _) if to.is_integer() => {
                if to.size() < from.size() && !to.is_bool() {
                    let is_untyped = from.pointee().is_some_and(Type::is_void);
                    narrowing(match (is_untyped, matches!(to.kind(), TypeKind::Enum(_))) {
                        (true, true) => Warning::VoidPointerToEnumCast,
                        (true, false) => Warning::VoidPointerToIntCast,
                        (false, true) => Warning::PointerToEnumCast,
                        (false, false) => Warning::PointerToIntCast,
                    });
                }
            }
            (_, TypeKind::Pointer(_)) if from.is_integer() => {
                let is_plain = matches!(from.kind(), TypeKind::Int(_)) && !from.is_bool();
                if from.size() < to.size() && is_plain && value.as_constant().is_none() {
                    let is_untyped = to.pointee().is_some_and(Type::is_void);
                    narrowing(if is_untyped {
                        Warning::IntToVoidPointerCast
                    } else {
                        Warning::IntToPointerCast
                    });
                }
            }
            (TypeKind::Matrix(_), TypeKind::Matrix(_) | TypeKind::Vector(_))
            | (TypeKind::Vector(_), TypeKind::Matrix(_)) => return self.matrix_cast(value, to),
            (_, TypeKind::Matrix(_)) if from.is_real() => return Some(self.splat(value, to)),
            (_, TypeKind::Vector(vector))
                if vector.flavor == VectorFlavor::Extended && from.is_real() =>
            {
                return Some(self.splat(value, to));
            }
            _ if has_bits(from) && has_bits(to) => {
                return (bits(from) == bits(to)).then(|| self.bitcast(value, to));
            }
            (_, TypeKind::Record(union)) if union.is_union => {
                self.extension(Warning::GnuUnionCast, span, "a cast to a union");
                let mut members = union.fields().iter().filter(|field| field.bit_field.is_none());
                return members
                    .any(|field| self.are_compatible_unqualified(field.ty, from))
                    .then(|| self.union_of(value, to));
            }
            _ => return None,
        }
        Some(self.convert(value, to))
    }

    /// A union, or any other record, whose bytes start with those of `value`.
    pub(super) fn union_of(&mut self, value: Value<'t>, union: Type<'t>) -> Value<'t> {
        let contents = self.arena.alloc(Initializer { size: union.size(), ..*self.whole(value) });
        let local = self.temporary(union, value.span);
        self.load(self.place(PlaceKind::Temporary(local, contents), union, value.span))
    }

    pub(super) fn convert_vector(
        &mut self,
        vector: &ast::Expr,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (value, ty) = (self.value(vector), self.type_name(name));
        let (value, ty) = (value?, ty?);
        let lanes = |ty: Type| {
            ty.as_vector().filter(|vector| vector.element.is_real()).map(|vector| vector.lanes)
        };
        if lanes(ty).is_none() || lanes(ty) != lanes(value.ty) {
            let (from, to) = (value.ty.quoted(), ty.quoted());
            return self.fail(
                span,
                format!(
                    "'__builtin_convertvector' needs vectors of equal length, not {from} and {to}"
                ),
            );
        }
        Ok(self.convert(value, ty))
    }

    pub(super) fn bit_cast(
        &mut self,
        name: &ast::TypeName,
        operand: &ast::Expr,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (ty, value) = (self.type_name(name), self.value(operand));
        let (ty, value) = (ty?.unqualified(), value?);
        self.require_sized(ty, SizedUse::BitCast, name.span)?;
        self.require_sized(value.ty, SizedUse::BitCast, value.span)?;
        if ty.size() != value.ty.size()
            || !ty.is_complete()
            || !value.ty.is_complete()
            || ty.as_array().is_some()
        {
            let (from, to) = (value.ty.quoted(), ty.quoted());
            return self.fail(
                span,
                format!("'__builtin_bit_cast' needs types of one size, not {from} and {to}"),
            );
        }
        if bits(ty).is_some() && bits(ty) == bits(value.ty) {
            return Ok(self.bitcast(value, ty));
        }
        if let Some((a, b)) = value.ty.as_matrix().zip(ty.as_matrix())
            && (a.rows, a.columns) == (b.rows, b.columns)
            && [a, b].iter().all(|it| bits(it.element) == Some(8 * it.element.size()))
        {
            return Ok(self.node(ExprKind::Bitcast(value), ty, span));
        }
        if let Some(known) = self.static_bit_cast(value, ty, span) {
            return Ok(known);
        }
        let (from, to) = (self.materialize(value), self.temporary(ty, span));
        let to = self.place(PlaceKind::Local(to), ty, span);
        let size = self.integer(ty.size(), self.known.size, span);
        let operands = [
            self.address(to, self.known.void, span),
            self.address(from, self.known.void, span),
            size,
        ];
        let copy = self.builtin(Builtin::MemoryCopy, &operands, self.known.void_pointer, span);
        Ok(self.comma(copy, self.load(to)))
    }

    fn static_bit_cast(&mut self, value: Value<'t>, ty: Type<'t>, span: Span) -> Option<Value<'t>> {
        let bytes = self.static_bytes(value).filter(|_| !value.has_side_effects())?;
        if ty.as_record().is_none() {
            return Some(self.constant(constant::from_bytes(self.arena, &bytes, ty)?, ty, span));
        }
        let array = self.types.array(self.known.char, Length::Fixed(ty.size()));
        let bytes =
            self.constant(Constant::Bytes(self.arena.alloc_slice_copy(&bytes)), array, span);
        Some(self.union_of(bytes, ty))
    }
}

/// The bits of a number or a vector, without padding.
fn bits(ty: Type) -> Option<u64> {
    match ty.kind() {
        TypeKind::Vector(vector) => Some(8 * vector.element.size() * u64::from(vector.lanes)),
        TypeKind::Float(float) if float.format == FloatFormat::X87 => None,
        TypeKind::Float(_) | TypeKind::Mfp8 => Some(8 * ty.size()),
        _ => ty.as_int().map(|int| int.bits.into()),
    }
}
