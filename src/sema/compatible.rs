//! Compatible and composite types (C17 6.2.7).

use super::Sema;
use crate::{
    support::limits::recurse,
    types::{Length, Signature, Type, TypeKind, VectorFlavor, VectorType},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn are_compatible(&self, a: Type<'t>, b: Type<'t>) -> bool {
        self.composite(a, b).is_some()
    }

    /// The type that knows all that either of two compatible types knows.
    pub(super) fn composite(&self, a: Type<'t>, b: Type<'t>) -> Option<Type<'t>> {
        if a == b || b.is_error() {
            return Some(a);
        }
        if a.qualifiers() != b.qualifiers() && !a.is_error() {
            return None;
        }
        let merged = recurse(|| match (a.kind(), b.kind()) {
            (TypeKind::Error, _) => Some(b),
            (TypeKind::Enum(_), TypeKind::Int(_)) | (TypeKind::Int(_), TypeKind::Enum(_)) => {
                (a.as_int() == b.as_int()).then_some(a)
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                Some(self.types.pointer(self.composite(a, b)?))
            }
            (TypeKind::Array(x, m), TypeKind::Array(y, n)) => {
                let is_variable = |array: Type, element: Type| {
                    array.has_folded_length() && !element.has_folded_length()
                };
                let length = match (m, n) {
                    (Length::Fixed(_), Length::Fixed(_)) if is_variable(b, y) => m,
                    (Length::Fixed(m), Length::Fixed(n)) if m != n && !is_variable(a, x) => {
                        return None;
                    }
                    (Length::Unknown, _) | (_, Length::Fixed(_)) => n,
                    _ => m,
                };
                Some(self.types.array(self.composite(x, y)?, length))
            }
            (TypeKind::Function(a), TypeKind::Function(b)) => {
                Some(self.types.function(self.composite_signature(a, b)?))
            }
            (TypeKind::Vector(m), TypeKind::Vector(n)) => is_one_vector_type(m, n).then_some(a),
            _ => None,
        })?;
        Some(self.types.qualify(merged, a.qualifiers()))
    }

    fn composite_signature(&self, a: &Signature<'t>, b: &Signature<'t>) -> Option<Signature<'t>> {
        let result = self.composite(a.result, b.result).filter(|_| a.protocol == b.protocol)?;
        if a.has_prototype && b.has_prototype {
            if a.parameters.len() != b.parameters.len() || a.is_variadic != b.is_variadic {
                return None;
            }
            let pairs = a.parameters.iter().zip(b.parameters);
            let merged: Vec<_> =
                pairs.map(|(&a, &b)| self.composite_parameter(a, b)).collect::<Option<_>>()?;
            return Some(Signature {
                result,
                parameters: self.arena.alloc_slice_copy(&merged),
                ..*a
            });
        }
        // A call without a prototype promotes its arguments, so the prototype must expect that.
        let fuller = if a.has_prototype { a } else { b };
        let is_promoted = |&ty: &Type<'t>| self.are_compatible(ty, self.argument_type(ty));
        (!fuller.is_variadic && fuller.parameters.iter().all(is_promoted))
            .then_some(Signature { result, ..*fuller })
    }

    /// A transparent union also matches the type of any of its members.
    fn composite_parameter(&self, a: Type<'t>, b: Type<'t>) -> Option<Type<'t>> {
        let holds = |union: Type<'t>, other| {
            let union = union.as_record().filter(|union| union.is_transparent.get());
            union.is_some_and(|it| it.fields().iter().any(|it| self.are_compatible(it.ty, other)))
        };
        self.composite(a, b).or_else(|| (holds(a, b) || holds(b, a)).then_some(b))
    }

    /// Whether the types are compatible apart from their qualifiers, also those of array elements.
    pub(super) fn are_compatible_unqualified(&self, a: Type<'t>, b: Type<'t>) -> bool {
        let (a, b) = (a.unqualified(), b.unqualified());
        let qualifiers = a.array_base().qualifiers() | b.array_base().qualifiers();
        self.are_compatible(self.types.qualify(a, qualifiers), self.types.qualify(b, qualifiers))
    }
}

/// The attribute that made a vector does not matter, except that it sets polynomials and SVE's apart.
fn is_one_vector_type<'t>(a: VectorType<'t>, b: VectorType<'t>) -> bool {
    let is_apart = |vector: VectorType| {
        matches!(vector.flavor, VectorFlavor::NeonPolynomial | VectorFlavor::FixedLength { .. })
    };
    let are_akin = a.flavor == b.flavor || !(is_apart(a) || is_apart(b));
    a.lanes == b.lanes && a.element == b.element && are_akin
}

/// Whether two scalar types have the same values in the same bits, as `long` and `long long` may.
pub fn have_same_representation<'t>(a: Type<'t>, b: Type<'t>) -> bool {
    let int = |ty: Type| ty.as_int().map(|int| (int.bits, int.is_signed));
    let float = |ty: Type| ty.as_float().map(|float| float.format);
    a == b || (a.is_real() && int(a) == int(b) && float(a) == float(b))
}
