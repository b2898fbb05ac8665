//! The attributes with which a header spells a sizeless type.

use crate::{
    sema::{Checked, Reported, Sema},
    source::Span,
    support::Symbol,
    types::{GRANULE_BITS, Type, TypeKind},
};

/// LLVM's name for `svcount_t`.
pub const COUNT_TYPE: &str = "aarch64.svcount";

impl<'t> Sema<'_, 't> {
    /// `scalable_vector_type(lanes, parts)`
    pub(in crate::sema) fn scalable_type(
        &mut self,
        element: Type<'t>,
        lanes: i128,
        parts: i128,
        span: Span,
    ) -> Checked<Type<'t>> {
        let is_lane =
            matches!(element.kind(), TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Mfp8);
        if !is_lane || element.size() > 8 {
            return self.fail(span, format!("invalid vector element type {}", element.quoted()));
        }
        let most = i128::from(GRANULE_BITS / 8) / i128::from(element.size());
        if !(2..=most).contains(&lanes) || lanes.count_ones() != 1 {
            return self.fail(span, format!("the lanes in each {GRANULE_BITS} bits must be a power of two from 2 to {most}, not {lanes}"));
        }
        if !(1..=4).contains(&parts) {
            return self.fail(span, format!("a scalable type must have 1 to 4 parts, not {parts}"));
        }
        Ok(self.types.scalable(element, lanes as u32, parts as u32))
    }

    /// `opaque_type("name")`
    pub(in crate::sema) fn opaque_type(
        &mut self,
        base: Type<'t>,
        name: Symbol,
        span: Span,
    ) -> Checked<Type<'t>> {
        if !base.is_void() {
            return self
                .fail(span, format!("'opaque_type' applies to 'void', not {}", base.quoted()));
        }
        if name.as_str() != COUNT_TYPE {
            self.error(span, format!("LLVM has no registers for the opaque type '{name}'"))
                .help(format!("on mcc's targets it has them only for '{COUNT_TYPE}'"));
            return Err(Reported);
        }
        Ok(self.types.opaque(name))
    }
}
