//! Places the members of a struct or union, by the rules that the ABIs share.

use super::{BitField, Field, RecordBody, Type, Types};
use crate::{source::Span, support::Symbol};

/// A member as declared, before it has a place.
#[derive(Clone, Copy)]
pub struct Member<'t> {
    pub name: Option<Symbol>,
    pub span: Span,
    pub ty: Type<'t>,
    pub width: Option<u32>,
    pub is_packed: bool,
    pub aligned: Option<u64>,
}

/// What attributes and pragmas say about a whole record.
#[derive(Clone, Copy, Default)]
pub struct Packing {
    pub is_packed: bool,
    pub aligned: Option<u64>,
    /// `#pragma pack`, which caps even an explicit alignment.
    pub cap: Option<u64>,
}

/// Positions are in bits, and wide enough that no sum of members overflows.
type Bits = u128;

/// Returns nothing if the record would be larger than any object can be.
pub fn lay_out<'t>(
    types: &Types<'t>,
    members: &[Member<'t>],
    is_union: bool,
    packing: Packing,
) -> Option<RecordBody<'t>> {
    let (mut end, mut member_align): (Bits, u64) = (0, 1);
    let mut placed = Vec::with_capacity(members.len());
    for member in members {
        let from = if is_union { 0 } else { end };
        let align = alignment(member, packing);
        let start = match member.width {
            Some(width) => bit_field_start(member, width, from, packing),
            None => from.next_multiple_of(bits(align)),
        };
        end = end.max(start + member.width.map_or(bits(member.ty.size()), Bits::from));
        if member.width.is_none() || member.name.is_some() || types.abi().unnamed_bit_fields_align {
            member_align = member_align.max(align);
        }
        placed.push((start, align));
    }
    let align = member_align.max(packing.aligned.unwrap_or(1));
    let size = u64::try_from(end.next_multiple_of(bits(align)) / 8).ok()?;
    if size > types.largest_object() {
        return None;
    }

    let mut fields: Vec<Field> = (members.iter().zip(placed))
        .map(|(&Member { name, span, ty, width, is_packed, .. }, (start, align))| {
            let shift = (start % 8) as u32;
            let bit_field = width.map(|width| BitField {
                storage_bytes: (shift + width).div_ceil(8),
                shift,
                width,
            });
            let is_packed = is_packed || packing.is_packed;
            Field { name, span, ty, offset: (start / 8) as u64, align, is_packed, bit_field }
        })
        .collect();
    widen_storage_units(&mut fields, is_union, size);
    let fields = types.arena().alloc_slice_copy(&fields);
    Some(RecordBody { fields, size, align, member_align, may_alias: false, by_name: &[] })
}

fn bits(bytes: u64) -> Bits {
    Bits::from(bytes) * 8
}

fn alignment(member: &Member, packing: Packing) -> u64 {
    let explicit = member.aligned.unwrap_or(1);
    if member.width == Some(0) {
        return member.ty.align().max(explicit);
    }
    // Under `#pragma pack`, a bit-field ignores `packed`.
    let is_packed = (member.is_packed || packing.is_packed)
        && !(member.width.is_some() && packing.cap.is_some());
    let natural = if is_packed { 1 } else { member.ty.align() };
    natural.max(explicit).min(packing.cap.unwrap_or(u64::MAX))
}

/// A bit-field takes the next free bit, unless it would then straddle a unit of its type.
fn bit_field_start(member: &Member, width: u32, from: Bits, packing: Packing) -> Bits {
    let unit = bits(alignment(member, packing));
    let may_straddle = member.is_packed || packing.is_packed || packing.cap.is_some();
    let straddles = from % unit + Bits::from(width) > bits(member.ty.size());
    if width == 0 || (straddles && !may_straddle) {
        return from.next_multiple_of(unit);
    }
    match member.aligned {
        Some(aligned) if packing.cap.is_none_or(|cap| aligned <= cap) => {
            from.next_multiple_of(bits(aligned))
        }
        _ => from,
    }
}

/// Accesses each bit-field through a whole unit of its type, where that touches no other object.
fn widen_storage_units(fields: &mut [Field], is_union: bool, size: u64) {
    let shares_storage = |field: &Field| field.bit_field.is_some_and(|bits| bits.width > 0);
    let mut next = 0;
    for run in fields.to_vec().chunk_by(|a, b| shares_storage(a) && shares_storage(b)) {
        let indices = next..next + run.len();
        next = indices.end;
        let limit = fields.get(next).filter(|_| !is_union).map_or(size, |field| field.offset);
        for field in fields[indices].iter_mut().filter(|field| shares_storage(field)) {
            let Some(BitField { storage_bytes, shift, width }) = field.bit_field else { continue };
            let unit = field.ty.size();
            let start = field.offset - field.offset % unit;
            let covers = field.offset + u64::from(storage_bytes) <= start + unit;
            if covers && run[0].offset <= start && start + unit <= limit {
                let shift = shift + 8 * (field.offset - start) as u32;
                field.bit_field = Some(BitField { storage_bytes: unit as u32, shift, width });
                field.offset = start;
            }
        }
    }
}
