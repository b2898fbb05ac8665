//! `arm_sve_vector_bits`: ordinary vectors that stand for scalable ones of a known length.

use crate::{
    sema::{Checked, Reported, Sema, Value, compatible::have_same_representation},
    source::Span,
    tree::ExprKind,
    types::{GRANULE_BITS, Type, VectorFlavor, VectorType},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn fixed_length_type(
        &mut self,
        ty: Type<'t>,
        bits: i128,
        span: Span,
    ) -> Checked<Type<'t>> {
        let length = self.options.dialect.scalable_length.exact_bits();
        if length.map(i128::from) != Some(bits) {
            let given = length.map_or("is not fixed".to_owned(), |it| format!("is {it} bits"));
            let message = format!("'arm_sve_vector_bits({bits})', but the vector length {given}");
            self.error(span, message).help(
                "compile with '-msve-vector-bits=N', and give the attribute '__ARM_FEATURE_SVE_BITS'",
            );
            return Err(Reported);
        }
        match self.fixed_form(ty) {
            Some(VectorType { element, lanes, flavor }) => {
                Ok(self.types.vector(element, lanes, flavor))
            }
            None => self.fail(
                span,
                format!(
                    "'arm_sve_vector_bits' needs a scalable vector or predicate, not {}",
                    ty.quoted()
                ),
            ),
        }
    }

    /// A predicate becomes a vector of bytes, with a bit for each lane.
    fn fixed_form(&self, ty: Type<'t>) -> Option<VectorType<'t>> {
        let scalable = ty.as_scalable().filter(|it| !it.is_tuple())?;
        let granules = self.options.dialect.scalable_length.exact_bits()? / GRANULE_BITS;
        let (is_predicate, lanes) = (scalable.is_predicate(), scalable.lanes * granules);
        let flavor = VectorFlavor::FixedLength { is_predicate, is_native: !self.emulates_sve() };
        Some(if is_predicate {
            VectorType {
                element: self.types.int_of_size(1, false),
                lanes: lanes.div_ceil(8),
                flavor,
            }
        } else {
            VectorType { element: scalable.element, lanes, flavor }
        })
    }

    /// Converts between a scalable vector and an ordinary one with the same lanes.
    pub(in crate::sema) fn change_scalability(
        &self,
        value: Value<'t>,
        to: Type<'t>,
    ) -> Option<Value<'t>> {
        let (scalable, other) = if to.is_sizeless() { (to, value.ty) } else { (value.ty, to) };
        let (wanted, found) = (self.fixed_form(scalable)?, other.as_vector()?);
        let is_plain = found.flavor == VectorFlavor::Gnu && !scalable.element().is_bool();
        let is_alike = wanted.lanes == found.lanes
            && have_same_representation(wanted.element, found.element)
            && (wanted.flavor == found.flavor || is_plain);
        is_alike.then(|| self.node(ExprKind::Bitcast(value), to, value.span))
    }
}
