//! The System V convention, which gives each eightbyte of an argument a class.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{Bank, Passing, Piece, SavedRegister, Transfer, Unit, promoted, travels_as_struct};
use crate::{
    support::limits::recurse,
    target::{FloatFormat, Target},
    types::{Length, Type, TypeKind},
};

/// The widest vector that a variadic argument passes in a register.
const SSE_BYTES: u64 = 16;

/// How many registers of each bank carry arguments.
const GENERAL_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Class {
    #[default]
    Padding,
    Integer,
    Sse,
    /// Continues the vector register before it.
    SseUp,
    X87,
    X87Up,
}

#[derive(Clone, Copy, Default)]
struct Eightbyte {
    class: Class,
    /// How many of its bytes come before the padding at its end.
    used: u64,
    /// The type of a member that fills it, which the optimizer then need not convert.
    filler: Option<Unit>,
}

/// The eightbytes of a value that is not of class MEMORY.
struct Classes(SmallVec<[Eightbyte; 2]>);

pub struct Convention {
    vector_bytes: u64,
    free_general: usize,
    free_vector: usize,
}

impl Convention {
    pub fn new(target: Target) -> Self {
        Self {
            vector_bytes: u64::from(target.vector_bits() / 8),
            free_general: GENERAL_REGISTERS,
            free_vector: VECTOR_REGISTERS,
        }
    }

    pub fn result(&mut self, ty: Type) -> Passing {
        let is_x87 = ty.element().as_float().is_some_and(|it| it.format == FloatFormat::X87);
        match Classes::of(ty, self.vector_bytes) {
            Some(classes) => classes.passing(ty),
            None if !travels_as_struct(ty) || (is_x87 && ty.is_complex()) => Passing::Direct,
            None => {
                // The result's address is the first argument.
                self.free_general -= 1;
                Passing::Reference
            }
        }
    }

    pub fn argument(&mut self, ty: Type, is_named: bool) -> Passing {
        let widest = if is_named { self.vector_bytes } else { SSE_BYTES };
        if let Some(classes) = Classes::of_argument(ty, widest)
            && let Some(general) = self.free_general.checked_sub(classes.count(Class::Integer))
            && let Some(vector) = self.free_vector.checked_sub(classes.count(Class::Sse))
        {
            (self.free_general, self.free_vector) = (general, vector);
            return classes.passing(ty);
        }
        let is_odd_vector = ty.as_vector().is_some() && !(SSE_BYTES..=widest).contains(&ty.size());
        if travels_as_struct(ty) || is_odd_vector {
            Passing::Stack { align: ty.natural_align().max(8) }
        } else {
            promoted(ty)
        }
    }
}

/// The registers of a variadic argument.
pub fn registers(ty: Type) -> SmallVec<[SavedRegister; 4]> {
    let Some(classes) = Classes::of_argument(ty, SSE_BYTES) else { return SmallVec::new() };
    let width = if classes.count(Class::SseUp) == 0 { 8 } else { SSE_BYTES };
    let registers = classes.with_offsets().filter_map(|(offset, eightbyte)| {
        let bank = match eightbyte.class {
            Class::Integer => Bank::General,
            Class::Sse => Bank::Vector,
            _ => return None,
        };
        Some(SavedRegister { bank, offset, bytes: width.min(ty.size() - offset) })
    });
    registers.collect()
}

impl Classes {
    fn of(ty: Type, widest_vector: u64) -> Option<Self> {
        if ty.size() > widest_vector {
            return None;
        }
        let mut classes = Self(smallvec![Eightbyte::default(); ty.size().div_ceil(8) as usize]);
        classes.add(ty, 0)?;
        let is_one_vector =
            classes.count(Class::SseUp) + 1 == classes.0.len() && classes.0[0].class == Class::Sse;
        if (classes.0.len() > 2 && !is_one_vector)
            || classes.count(Class::X87) != classes.count(Class::X87Up)
        {
            return None;
        }
        if let [_, high] = &mut classes.0[..]
            && high.class == Class::SseUp
            && !is_one_vector
        {
            high.class = Class::Sse;
        }
        Some(classes)
    }

    /// Only results use the x87 registers.
    fn of_argument(ty: Type, widest_vector: u64) -> Option<Self> {
        Self::of(ty, widest_vector).filter(|classes| classes.count(Class::X87) == 0)
    }

    fn count(&self, class: Class) -> usize {
        self.0.iter().filter(|eightbyte| eightbyte.class == class).count()
    }

    fn with_offsets(&self) -> impl Iterator<Item = (u64, &Eightbyte)> {
        (0..).step_by(8).zip(&self.0)
    }

    /// Merges in a member at `offset`. Fails if that sends the whole to memory.
    fn add(&mut self, ty: Type, offset: u64) -> Option<()> {
        let bytes = offset..offset + ty.size();
        if ty.is_atomic() || !offset.is_multiple_of(ty.natural_align()) {
            return None;
        }
        match ty.kind() {
            TypeKind::Int(_) | TypeKind::Enum(_) | TypeKind::Mfp8 => {
                self.mark(bytes, Class::Integer, None)
            }
            TypeKind::Pointer(_) => self.mark(bytes, Class::Integer, Some(Unit::Pointer)),
            TypeKind::Float(float) if float.format == FloatFormat::X87 => {
                self.mark(bytes, Class::X87, Some(Unit::of(ty)))
            }
            TypeKind::Vector(_) if ty.size() <= 4 => self.mark(bytes, Class::Integer, None),
            // GCC passes a vector of one `double` in memory, and clang follows it.
            TypeKind::Vector(vector)
                if ty.size() == 8 && vector.lanes == 1 && vector.element.is_float() =>
            {
                None
            }
            TypeKind::Vector(_) if ty.size() == 8 => {
                self.mark(bytes, Class::Sse, Some(Unit::Float(FloatFormat::Double)))
            }
            TypeKind::Float(_) | TypeKind::Vector(_) => {
                self.mark(bytes, Class::Sse, (ty.size() >= 8).then(|| Unit::of(ty)))
            }
            TypeKind::Complex(element) | TypeKind::Array(element, Length::Fixed(_)) => bytes
                .step_by(element.size().max(1) as usize)
                .try_for_each(|offset| recurse(|| self.add(element, offset))),
            TypeKind::Record(record) => {
                record.fields().iter().filter(|field| !field.is_padding()).try_for_each(|field| {
                    let Some(bits) = field.bit_field else {
                        return recurse(|| self.add(field.ty, offset + field.offset));
                    };
                    let first = offset * 8 + field.bit_offset();
                    let end = first + u64::from(bits.width);
                    self.mark(first / 8..end.div_ceil(8), Class::Integer, None)
                })
            }
            _ => None,
        }
    }

    /// Merges in a scalar or a vector, whose first eightbyte has `class`.
    fn mark(&mut self, bytes: Range<u64>, class: Class, filler: Option<Unit>) -> Option<()> {
        use Class::*;
        for index in bytes.start / 8..bytes.end.div_ceil(8) {
            let (new, filler) = match class {
                _ if index == bytes.start / 8 => (class, filler),
                Sse => (SseUp, None),
                X87 => (X87Up, None),
                _ => (class, None),
            };
            let eightbyte = &mut self.0[index as usize];
            eightbyte.filler = if eightbyte.class == Padding { filler } else { None };
            eightbyte.used = eightbyte.used.max((bytes.end - 8 * index).min(8));
            eightbyte.class = match (eightbyte.class, new) {
                (old, _) if old == new || old == Padding => new,
                (Integer, _) | (_, Integer) => Integer,
                (X87 | X87Up, _) | (_, X87 | X87Up) => return None,
                _ => Sse,
            };
        }
        Some(())
    }

    fn passing(&self, ty: Type) -> Passing {
        let is_short_vector = ty.as_vector().is_some() && ty.size() < SSE_BYTES;
        if !travels_as_struct(ty) && !is_short_vector {
            return promoted(ty);
        }
        let pieces: SmallVec<[Piece; 2]> = (self.with_offsets())
            .filter_map(|(offset, eightbyte)| {
                Some(self.unit(eightbyte, ty.size() - offset)?.at(offset))
            })
            .collect();
        if pieces.is_empty() { Passing::Ignored } else { Passing::Pieces(pieces) }
    }

    /// The register that starts at `eightbyte`, which is `remaining` bytes from the value's end.
    fn unit(&self, eightbyte: &Eightbyte, remaining: u64) -> Option<Unit> {
        let Eightbyte { class, used, filler } = *eightbyte;
        Some(match class {
            Class::Padding | Class::SseUp | Class::X87Up => return None,
            Class::X87 => Unit::Float(FloatFormat::X87),
            Class::Integer => {
                filler.unwrap_or(Unit::Int { bytes: used.next_power_of_two().min(remaining) })
            }
            Class::Sse if self.count(Class::SseUp) > 0 => filler.unwrap_or(Unit::words(remaining)),
            Class::Sse if used <= 4 => Unit::Float(FloatFormat::Single),
            Class::Sse => {
                filler.unwrap_or(Unit::FloatVector { format: FloatFormat::Single, lanes: 2 })
            }
        })
    }
}

/// LLVM would convert a `__bf16` to `float` and back on its way to a register, and so change
/// some NaNs. A `_Float16` goes in the same register, with its bits unchanged.
pub fn pass_bfloat_as_half(transfer: &mut Transfer) {
    use FloatFormat::{BFloat, Half};
    let ty = transfer.ty;
    let is_bfloat = ty.element().as_float().is_some_and(|it| it.format == BFloat);
    if transfer.passing == Passing::Direct && is_bfloat && !super::is_emulated(ty) {
        let unit = match (ty.size() / 2) as u32 {
            1 => Unit::Float(BFloat),
            lanes => Unit::FloatVector { format: BFloat, lanes },
        };
        transfer.passing =
            Passing::Pieces(smallvec![Piece { offset: 0, unit, repeat: None, stack_align: None }]);
    }
    let Passing::Pieces(pieces) = &mut transfer.passing else { return };
    for piece in pieces {
        if let Unit::Float(format @ BFloat) | Unit::FloatVector { format: format @ BFloat, .. } =
            &mut piece.unit
        {
            *format = Half;
        }
    }
}
