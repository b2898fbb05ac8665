//! The block of bytes that holds one call of a builtin: its arguments, its memory and its result.
//!
//! Its first four bytes choose among the sets of immediates.

use itertools::Itertools;

use super::lane::{self, Table};
use crate::builtins::{Builtin, Element, Kind, Operation, Prototype, Shape, Type};

/// Each value starts at a multiple of this, which suits any vector.
pub const ALIGNMENT: usize = 64;

/// How many bytes a pointer has behind it, unless the builtin's vectors have more.
const MEMORY: u32 = 256;

pub struct Layout {
    pub fields: Vec<Field>,
    /// Where each parameter starts, and last the result.
    pub offsets: Vec<usize>,
    pub size: usize,
    /// The bits of the largest value. So much of the memory is worth showing.
    widest: u32,
}

/// A scalar, a vector, one part of a tuple, or the memory behind a pointer.
pub struct Field {
    pub name: String,
    /// The position of its parameter. The result comes after them all.
    pub position: usize,
    pub element: Element,
    pub lanes: u32,
    pub role: Role,
    offset: usize,
    /// The bits from one lane to the next. A predicate has a bit for each byte of a vector.
    stride: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Argument,
    Memory { is_const: bool },
    Result,
}

impl Layout {
    /// Scalable vectors have `vector_bits`. The error is why the builtin cannot be called so.
    pub fn of(builtin: &Builtin, vector_bits: u32) -> Result<Self, String> {
        let lanes = |shape: Shape| match shape.nominal() {
            least if least.is_scalable() => least.lane_count() * vector_bits / 128,
            fixed => fixed.lane_count(),
        };
        let parameters =
            builtin.parameters.iter().map(|it| (&*it.name, it.ty, it.immediate.is_some()));
        let all = parameters.chain([("result", builtin.result, false)]).collect_vec();
        let parts = |ty| match ty {
            Type::Value(shape) => Some((shape, 1)),
            Type::Tuple(shape, count) => Some((shape, count)),
            _ => None,
        };
        let values = all.iter().filter_map(|&(_, ty, _)| parts(ty));
        let accessed = builtin.bodies.iter().flat_map(|body| {
            body.steps.iter().filter_map(|step| match step.operation {
                Operation::Load(_) => parts(step.ty),
                Operation::Store(_, stored) => parts(body.steps[stored].ty),
                _ => None,
            })
        });
        let bits = |(shape, count): (Shape, u32)| count * lanes(shape) * shape.element.bits;
        let widest = values.clone().chain(accessed).map(bits).max().unwrap_or(0);
        let is_data =
            |shape: &Shape| shape.nominal().is_scalable() && shape.element != Element::BOOL;
        let governed_lanes = values.map(|(shape, _)| shape).filter(is_data).map(lanes).min();

        let mut layout = Self { fields: Vec::new(), offsets: Vec::new(), size: ALIGNMENT, widest };
        for (position, &(name, ty, is_immediate)) in all.iter().enumerate() {
            let is_result = position == builtin.parameters.len();
            let (offset, role) =
                (layout.size, if is_result { Role::Result } else { Role::Argument });
            layout.offsets.push(offset);
            match (ty, parts(ty)) {
                _ if is_immediate || ty == Type::Void => {}
                (_, Some((shape, count))) => {
                    let (element, bits) = (shape.element, lanes(shape) * shape.element.bits);
                    let is_predicate = shape.nominal().is_scalable() && element == Element::BOOL;
                    let lanes = governed_lanes
                        .filter(|_| is_predicate)
                        .map_or(lanes(shape), |it| it.min(bits));
                    layout.fields.extend((0..count).map(|part| Field {
                        name: if count > 1 { format!("{name}[{part}]") } else { name.to_owned() },
                        offset: offset + (part * bits / 8) as usize,
                        stride: bits / lanes,
                        position,
                        element,
                        lanes,
                        role,
                    }));
                    // C rounds an odd vector up to a power of two.
                    layout.reserve((count * bits).next_power_of_two());
                }
                (Type::Pointer { to, is_const }, _) if !is_result => {
                    let byte = Element { kind: Kind::Unsigned, bits: 8 };
                    let element = to
                        .map(|shape| shape.element)
                        .filter(|it| it.bits.is_multiple_of(8))
                        .unwrap_or(byte);
                    let (bits, stride) = (widest.max(8 * MEMORY), element.bits.next_power_of_two());
                    let (name, role) = (format!("*{name}"), Role::Memory { is_const });
                    layout.fields.push(Field {
                        name,
                        position,
                        element,
                        lanes: bits / stride,
                        role,
                        offset,
                        stride,
                    });
                    layout.reserve(bits);
                }
                _ => return Err(format!("a value of type {ty} cannot be written down")),
            }
        }
        Ok(layout)
    }

    fn reserve(&mut self, bits: u32) {
        self.size += (bits.div_ceil(8) as usize).next_multiple_of(ALIGNMENT);
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| field.role != Role::Result)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields
            .iter()
            .filter(|it| matches!(it.role, Role::Result | Role::Memory { is_const: false }))
    }

    /// A record for the set of immediates at `variant`, whose inputs are what `value` gives a lane.
    pub fn record(
        &self,
        variant: usize,
        mut value: impl FnMut(usize, &Field, u32) -> u128,
    ) -> Vec<u8> {
        let mut record = vec![0; self.size];
        record[..4].copy_from_slice(&(variant as u32).to_le_bytes());
        for (index, field) in self.inputs().enumerate() {
            (0..field.lanes)
                .for_each(|lane| field.set(&mut record, lane, value(index, field, lane)));
        }
        record
    }

    pub fn variant(record: &[u8]) -> usize {
        record.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes) as usize)
    }

    /// How many of a field's lanes a table shows.
    pub fn shown_lanes(&self, field: &Field) -> u32 {
        match field.role {
            Role::Memory { .. } => (self.widest / field.stride).clamp(1, field.lanes),
            _ => field.lanes,
        }
    }

    /// A table of a call's arguments, in their order.
    pub fn arguments(&self, builtin: &Prototype, immediates: &[i128], record: &[u8]) -> Table {
        let mut table = Table::default();
        for (position, parameter) in builtin.parameters.iter().enumerate() {
            if parameter.immediate.is_some() {
                table
                    .rows
                    .push((parameter.name.to_string(), vec![immediates[position].to_string()]));
            }
            let fields = self.inputs().filter(|field| field.position == position);
            table
                .rows
                .extend(fields.map(|it| (it.name.clone(), it.cells(record, self.shown_lanes(it)))));
        }
        table
    }
}

impl Field {
    /// The byte in which a lane starts, and its first bit there.
    fn place(&self, lane: u32) -> (usize, u32) {
        (self.offset + (lane * self.stride / 8) as usize, lane * self.stride % 8)
    }

    pub fn get(&self, record: &[u8], lane: u32) -> u128 {
        let ((start, shift), length) = (self.place(lane), self.element.bits.div_ceil(8) as usize);
        let mut bytes = [0; 16];
        bytes[..length].copy_from_slice(&record[start..start + length]);
        lane::of_integer((u128::from_le_bytes(bytes) >> shift) as i128, self.element)
    }

    fn set(&self, record: &mut [u8], lane: u32, bits: u128) {
        let ((start, shift), length) = (self.place(lane), self.element.bits.div_ceil(8) as usize);
        let bytes = (lane::of_integer(bits as i128, self.element) << shift).to_le_bytes();
        record[start..start + length].iter_mut().zip(bytes).for_each(|(old, new)| *old |= new);
    }

    pub fn cells(&self, record: &[u8], lanes: u32) -> Vec<String> {
        (0..lanes).map(|lane| lane::text(self.get(record, lane), self.element)).collect()
    }

    pub fn differing_lanes(&self, first: &[u8], second: &[u8]) -> Vec<u32> {
        let differs =
            |&it: &u32| !lane::are_same(self.get(first, it), self.get(second, it), self.element);
        (0..self.lanes).filter(differs).collect()
    }
}
