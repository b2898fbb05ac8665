//! Checks the primitives: the few operations that are neither operators nor LLVM intrinsics.

use super::{
    super::{
        Result, TUPLE_LIMIT,
        body::{Operation, StepId},
        types::{Element, Shape, Type},
    },
    Checker, Located, Operand,
    call::Use,
    check_lanes,
};

impl Checker<'_> {
    /// `None` if no primitive has the name.
    pub(super) fn primitive(&mut self, used: &Use) -> Result<Option<Operand>> {
        let (ty, operation) = match used.name.as_str() {
            "poison" => (Type::Value(result_shape(used, 0)?), Operation::Poison),
            "bitcast" => self.bitcast(used)?,
            "convert_in_range" => self.convert_in_range(used)?,
            "mask" => self.mask(used)?,
            "shuffle" => self.shuffle(used)?,
            "insert" => self.insert(used)?,
            "tuple" => self.tuple(used)?,
            "lookup" => self.lookup(used)?,
            "multiply_add" | "multiply_subtract" => self.multiply_add(used)?,
            "load" | "load_acquire" => self.load(used)?,
            "store" | "store_release" => self.store(used)?,
            _ => return Ok(None),
        };
        Ok(Some(self.push(ty, operation)))
    }

    /// On a tuple, it applies to each part.
    fn bitcast(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = result_shape(used, 1)?;
        match self.typed(&used.values[0])? {
            (value, Type::Value(from)) if from.bits() == to.bits() => {
                Ok((Type::Value(to), Operation::Bitcast(value)))
            }
            (tuple, Type::Tuple(from, count)) if from.bits() == to.bits() => {
                let part = |position| {
                    let part = self.step(Type::Value(from), Operation::Field(tuple, position));
                    self.step(Type::Value(to), Operation::Bitcast(part))
                };
                Ok((Type::Tuple(to, count), Operation::Tuple((0..count).map(part).collect())))
            }
            (_, from) => used.place.error(format!("{from} and {to} differ in size")),
        }
    }

    fn convert_in_range(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = result_shape(used, 1)?;
        let (value, from) = self.shaped(&used.values[0])?;
        if !from.element.is_float() || to.element.is_float() || from.lanes != to.lanes {
            return used.place.error(format!("expected floats with the lanes of {to}, not {from}"));
        }
        Ok((Type::Value(to), Operation::Convert { value, saturate: false }))
    }

    fn mask(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = result_shape(used, 1)?;
        if to.element.is_float() {
            return used.place.error(format!("a mask is made of integers, not {to}"));
        }
        let condition = self.exactly(&used.values[0], Type::Value(to.with(Element::BOOL)))?;
        Ok((Type::Value(to), Operation::Mask(condition)))
    }

    fn shuffle(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = result_shape(used, used.values.len().clamp(2, 3))?;
        let (first, from) = self.vector(&used.values[0])?;
        if to.lanes.is_none() || to.erased().element != from.erased().element {
            return used.place.error(format!("lanes of {from} do not make {to}"));
        }
        let (second, index) = match &used.values[1..] {
            [second, index] => (Some(self.exactly(second, Type::Value(from))?), index),
            rest => (None, &rest[0]),
        };
        let sources = self.integer(index)?;
        check_lanes(&sources, to, index.place)?;
        let available = i128::from(from.lane_count()) * if second.is_some() { 2 } else { 1 };
        let mut known = (0..to.lane_count()).filter_map(|lane| sources.evaluate(&[], lane));
        if let Some(source) = known.find(|source| !(-1..available).contains(source)) {
            return index.place.error(format!("there is no lane {source} among {available}"));
        }
        Ok((Type::Value(to), Operation::Shuffle(first, second, sources)))
    }

    fn insert(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, 3)?;
        let (vector, shape, lane) = self.lane_of(&used.values[0], &used.values[2])?;
        let element = self.exactly(&used.values[1], Type::Value(Shape::scalar(shape.element)))?;
        Ok((Type::Value(shape), Operation::Insert { vector, element, lane }))
    }

    fn tuple(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, used.values.len().clamp(1, TUPLE_LIMIT))?;
        let (_, shape) = self.shaped(&used.values[0])?;
        let part = |value| self.exactly(value, Type::Value(shape));
        let parts = used.values.iter().map(part).collect::<Result<Vec<_>>>()?;
        Ok((Type::Tuple(shape, parts.len() as u32), Operation::Tuple(parts)))
    }

    fn lookup(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let table = result_shape(used, 2)?;
        let entries = self.integer(&used.values[0])?;
        check_lanes(&entries, table, used.values[0].place)?;
        let (index, indices) = self.shaped(&used.values[1])?;
        let length = table.lane_count();
        if !length.is_power_of_two() || indices.element.is_float() {
            return used.place.error("'lookup' needs a power of two entries, and integer indices");
        }
        Ok((Type::Value(indices.with(table.element)), Operation::Lookup { entries, length, index }))
    }

    fn multiply_add(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, 3)?;
        let (shape, operands) = self.alike([0, 1, 2].map(|n| &used.values[n]), None)?;
        if !shape.element.is_float() {
            return used.place.error(format!("expected floating-point operands, not {shape}"));
        }
        let subtract = used.name == "multiply_subtract";
        Ok((Type::Value(shape), Operation::MultiplyAdd { operands, subtract }))
    }

    fn load(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let shape = result_shape(used, 1)?;
        let acquire = is_atomic(used, shape)?;
        let pointer = self.pointer(&used.values[0])?;
        Ok((Type::Value(shape), Operation::Load { pointer, acquire }))
    }

    fn store(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, 2)?;
        let pointer = self.pointer(&used.values[0])?;
        let (value, shape) = self.shaped(&used.values[1])?;
        Ok((Type::Void, Operation::Store { pointer, value, release: is_atomic(used, shape)? }))
    }

    fn pointer(&mut self, value: &Located) -> Result<StepId> {
        self.exactly(value, Type::POINTER)
    }
}

/// The one type in angle brackets, of a primitive that takes `values` arguments.
fn result_shape(used: &Use, values: usize) -> Result<Shape> {
    used.expect(1, values)?;
    match used.types[0] {
        Type::Value(shape) => Ok(shape),
        other => used.place.error(format!("expected a scalar or a vector type, not {other}")),
    }
}

fn is_atomic(access: &Use, shape: Shape) -> Result<bool> {
    let is_atomic = matches!(access.name.as_str(), "load_acquire" | "store_release");
    if is_atomic && (shape.lanes.is_some() || !matches!(shape.bits(), 8 | 16 | 32 | 64)) {
        return access.place.error(format!("an atomic access takes a C scalar, not {shape}"));
    }
    Ok(is_atomic)
}
