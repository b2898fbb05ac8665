//! The AAPCS64's pure scalable types: SVE's, and structs of their fixed-length forms.

use smallvec::SmallVec;

use super::{Bank, Passing, Piece, Unit, aarch64, composite::is_empty};
use crate::{
    support::limits::recurse,
    types::{Length, Type, TypeKind},
};

const VECTOR_REGISTERS: u64 = 8;
const PREDICATE_REGISTERS: u64 = 4;

/// A count of registers. Floats and short vectors take the same ones as scalable vectors.
#[derive(Clone, Copy, Default)]
pub struct Registers {
    vectors: u64,
    predicates: u64,
}

pub fn result(ty: Type) -> Option<Passing> {
    Registers::default().pass(ty, true)
}

impl Registers {
    /// Passes the next argument, as `otherwise` says if it is not of a pure scalable type.
    pub fn argument(
        &mut self,
        ty: Type,
        is_named: bool,
        otherwise: fn(Type) -> Passing,
    ) -> Passing {
        self.pass(ty, is_named).unwrap_or_else(|| {
            let passing = otherwise(ty);
            if passing != Passing::Reference {
                let registers = aarch64::registers(ty, &passing, ty.size());
                self.vectors +=
                    registers.iter().filter(|it| it.bank == Bank::Vector).count() as u64;
            }
            passing
        })
    }

    /// Passes `ty` after the registers taken so far, if it is a pure scalable type.
    fn pass(&mut self, ty: Type, is_named: bool) -> Option<Passing> {
        let needed = needed_by(ty).filter(|it| it.vectors + it.predicates > 0)?;
        let total = self.plus(needed, 1);
        let fits = |taken, more, limit| more == 0 || taken <= limit;
        let fits = fits(total.vectors, needed.vectors, VECTOR_REGISTERS)
            && fits(total.predicates, needed.predicates, PREDICATE_REGISTERS);
        // LLVM itself passes a lone vector by reference when the registers run out.
        let is_lone = needed.vectors + needed.predicates == 1 && ty.as_record().is_none();
        if !is_named || !(fits || is_lone) {
            return Some(Passing::Reference);
        }
        *self = total;
        if ty.is_sizeless() {
            return Some(Passing::Direct);
        }
        let mut pieces = SmallVec::new();
        list_pieces(ty, 0, &mut pieces);
        Some(Passing::Pieces(pieces))
    }

    fn plus(self, more: Self, times: u64) -> Self {
        Self {
            vectors: self.vectors + more.vectors * times,
            predicates: self.predicates + more.predicates * times,
        }
    }
}

fn needed_by(ty: Type) -> Option<Registers> {
    let of_bank = |is_predicate, count| match is_predicate {
        true => Registers { vectors: 0, predicates: count },
        false => Registers { vectors: count, predicates: 0 },
    };
    match ty.kind() {
        TypeKind::Scalable(it) => Some(of_bank(it.is_predicate(), it.parts.into())),
        TypeKind::Opaque(_) => Some(of_bank(true, 1)),
        TypeKind::Vector(vector) if ty.is_native_fixed_length() => {
            Some(of_bank(vector.is_predicate(), 1))
        }
        TypeKind::Array(element, Length::Fixed(length @ 1..)) => {
            Some(Registers::default().plus(recurse(|| needed_by(element))?, length))
        }
        TypeKind::Record(_) if is_empty(ty) => Some(Registers::default()),
        TypeKind::Record(record) if !record.is_union => {
            let mut fields = record.fields().iter().filter(|field| !field.is_padding());
            fields.try_fold(Registers::default(), |all, field| {
                Some(all.plus(recurse(|| needed_by(field.ty))?, 1))
            })
        }
        _ => None,
    }
}

fn list_pieces(ty: Type, offset: u64, pieces: &mut SmallVec<[Piece; 2]>) {
    match ty.kind() {
        TypeKind::Vector(vector) if vector.is_predicate() => {
            pieces.push(Unit::Predicate.at(offset))
        }
        TypeKind::Vector(vector) => {
            let format = vector.element.as_float().map(|float| float.format);
            pieces.push(Unit::Scalable { lane_bytes: vector.element.size(), format }.at(offset))
        }
        TypeKind::Array(element, Length::Fixed(length)) if !is_empty(ty.array_base()) => {
            for index in 0..length {
                recurse(|| list_pieces(element, offset + index * element.size(), pieces));
            }
        }
        TypeKind::Record(record) => {
            for field in record.fields() {
                recurse(|| list_pieces(field.ty, offset + field.offset, pieces));
            }
        }
        _ => {}
    }
}
