//! Declares the AAPCS64's type names, each when it is first used.

use super::attributes::COUNT_TYPE;
use crate::{
    sema::{
        Sema,
        scope::{Binding, Entity},
    },
    source::Span,
    support::Symbol,
    syntax::{ArmType, Lane, LaneKind},
    types::{Alias, FloatRank, GRANULE_BITS, Type, TypeKind, VectorFlavor},
};

impl<'t> Sema<'_, 't> {
    /// The type that an undeclared name stands for, if it is one of them and the target has it.
    pub(in crate::sema) fn arm_type(&mut self, name: Symbol) -> Option<Type<'t>> {
        let which = ArmType::named(name.as_bytes())?;
        if !self.may_have_sve() && !self.emulates_sve() {
            return None;
        }
        let target = match which {
            ArmType::Neon { lane, lanes } => {
                let is_poly = lane.kind == LaneKind::Poly;
                let flavor =
                    if is_poly { VectorFlavor::NeonPolynomial } else { VectorFlavor::Neon };
                self.types.vector(self.lane_type(lane), lanes, flavor)
            }
            ArmType::Scalable { lane, parts } => {
                self.types.scalable(self.lane_type(lane), GRANULE_BITS / lane.bits, parts)
            }
            ArmType::Predicate { parts } => {
                self.types.scalable(self.known.bool, GRANULE_BITS / 8, parts)
            }
            ArmType::Count => self.types.opaque(Symbol::new(COUNT_TYPE)),
        };
        let span = Span::default();
        let ty = self.types.aliased(Alias { name, span, target, align: None, may_alias: false });
        let binding = Binding { entity: Entity::Typedef(ty), span, is_used: true };
        self.scopes.ordinary.insert_in_file(name, binding);
        Some(ty)
    }

    fn lane_type(&self, Lane { kind, bits }: Lane) -> Type<'t> {
        match (kind, bits) {
            (LaneKind::Int | LaneKind::Uint | LaneKind::Poly, _) => {
                self.types.int_of_size((bits / 8).into(), kind == LaneKind::Int)
            }
            (LaneKind::Float, 16) => self.types.float(FloatRank::StorageHalf),
            (LaneKind::Float, 32) => self.known.float,
            (LaneKind::Float, _) => self.known.double,
            (LaneKind::Bfloat, _) => self.types.float(FloatRank::BFloat16),
            (LaneKind::Mfloat, _) => self.types.get(TypeKind::Mfp8),
        }
    }
}
