//! Checks the primitives: the few operations that are neither operators nor LLVM intrinsics.

use super::{
    super::{
        Result, TUPLE_LIMIT,
        body::{Intrinsic, Operation, StepId},
        constant::Constant,
        types::{Element, Extent, Shape, Type},
    },
    Checker, Located, Operand,
    call::Use,
    check_lanes,
    memory::thread_variable,
};

impl Checker<'_> {
    /// `None` if no primitive has the name.
    pub(super) fn primitive(&mut self, used: &Use) -> Result<Option<Operand>> {
        let (ty, operation) = match used.name.as_str() {
            "poison" => (any_type(used)?, Operation::Poison),
            "undefined" => (any_type(used)?, Operation::Undefined),
            "temporary" => {
                let shape = result_shape(used, 0)?;
                (Type::Pointer { to: Some(shape), is_const: false }, Operation::Temporary(shape))
            }
            "bitcast" => self.bitcast(used)?,
            "convert_in_range" => self.convert_in_range(used)?,
            "mask" => self.mask(used)?,
            "shuffle" => self.shuffle(used)?,
            "insert" => self.insert(used)?,
            "tuple" => self.tuple(used)?,
            "lookup" => self.lookup(used)?,
            "multiply_add" | "multiply_subtract" => self.multiply_add(used)?,
            "matrix_product" => self.product(used)?,
            "matrix_transpose" => self.transpose(used)?,
            "advance" => self.advance(used)?,
            "untraced" => self.untraced(used)?,
            "thread_variable" => thread_variable(used)?,
            "anchor" => used.expect(0, 0).map(|()| (Type::LONG, Operation::Anchor))?,
            "is_readable" => (Type::BOOL, Operation::IsReadable(self.only_pointer(used)?)),
            "load" | "load_acquire" | "load_streaming" | "load_masked" | "load_scattered" => {
                self.load(used)?
            }
            "store" | "store_release" | "store_streaming" | "store_masked" | "store_scattered" => {
                self.store(used)?
            }
            _ => return Ok(None),
        };
        Ok(Some(self.push(ty, operation)))
    }

    /// On a tuple, it applies to each part.
    fn bitcast(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = result_shape(used, 1)?;
        match self.typed(&used.values[0])? {
            (value, Type::Value(from)) if from.has_size_of(to) => {
                Ok((Type::Value(to), Operation::Bitcast(value)))
            }
            (tuple, Type::Tuple(from, count)) if from.has_size_of(to) => {
                let part = |position| {
                    let part = self.part(tuple, position, from);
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
        if !from.element.is_float() || to.element.is_float() || !from.has_lanes_of(to) {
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
        let is_splat = sources.known() == Some(0) && second.is_none();
        if (to.is_scalable() || from.is_scalable()) && !(is_splat && to.has_lanes_of(from)) {
            return used.place.error("a shuffle of a scalable vector only repeats its lane 0");
        }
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
        if indices.is_scalable() || table.is_scalable() {
            return used.place.error("'lookup' needs a fixed number of lanes");
        }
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

    fn product(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, 2)?;
        let (a, left, [rows, inner]) = self.matrix(&used.values[0])?;
        let (b, right, [height, columns]) = self.matrix(&used.values[1])?;
        let agree = inner == height && left.element == right.element;
        let Some(result) = Shape::matrix(left.element, rows, columns).filter(|_| agree) else {
            return used.place.error(format!("{left} and {right} have no product"));
        };
        let (shapes, sizes) = ([result, left, right], [rows, inner, columns]);
        Ok(self.matrix_intrinsic("multiply", &shapes, &[a, b], &sizes, used))
    }

    fn transpose(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, 1)?;
        let (matrix, shape, [rows, columns]) = self.matrix(&used.values[0])?;
        let result = Shape { extent: Extent::Matrix { rows: columns }, ..shape };
        Ok(self.matrix_intrinsic("transpose", &[result], &[matrix], &[rows, columns], used))
    }

    fn matrix(&self, value: &Located) -> Result<(StepId, Shape, [u32; 2])> {
        let (step, shape) = self.shaped(value)?;
        match shape.dimensions() {
            Some(dimensions) => Ok((step, shape, dimensions)),
            None => value.place.error(format!("expected a matrix, not {shape}")),
        }
    }

    /// A call of `llvm.matrix.NAME`, whose result has the first of `shapes`.
    fn matrix_intrinsic(
        &mut self,
        name: &str,
        shapes: &[Shape],
        operands: &[StepId],
        sizes: &[u32],
        used: &Use,
    ) -> (Type, Operation) {
        let size =
            |&size: &u32| self.step(Type::INT, Operation::Integer(Constant::number(size.into())));
        let arguments = operands.iter().copied().chain(sizes.iter().map(size)).collect();
        let intrinsic = Intrinsic {
            base: format!("llvm.matrix.{name}"),
            overloads: shapes.iter().copied().map(Type::Value).collect(),
            arguments,
            place: self.frame.used_at.unwrap_or(used.place),
        };
        (Type::Value(shapes[0]), Operation::Intrinsic(intrinsic))
    }
}

/// The one type in angle brackets, of a primitive that takes no arguments.
fn any_type(used: &Use) -> Result<Type> {
    used.expect(1, 0)?;
    match used.types[0] {
        Type::Void => used.place.error("void has no value"),
        ty => Ok(ty),
    }
}

/// The one type in angle brackets, of a primitive that takes `values` arguments.
pub(super) fn result_shape(used: &Use, values: usize) -> Result<Shape> {
    used.expect(1, values)?;
    match used.types[0] {
        Type::Value(shape) => Ok(shape),
        other => used.place.error(format!("expected a scalar or a vector type, not {other}")),
    }
}
