//! Checks the primitives that load and store, and those that make or test their addresses.

use super::{
    super::{
        Result,
        body::{Access, Manner, Operation, StepId},
        builtin::is_identifier,
        types::{Element, Shape, Type},
    },
    Checker, Located, Operand,
    call::Use,
    primitive::result_shape,
};

/// An access is aligned as one element, up to this many bytes, unless its row says otherwise.
const MOST_NATURAL_ALIGNMENT: u32 = 8;

impl Checker<'_> {
    pub(super) fn load(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let shape = result_shape(used, count(used, 1))?;
        Ok((Type::Value(shape), Operation::Load(self.access(used, shape, &used.values[1..])?)))
    }

    pub(super) fn store(&mut self, used: &Use) -> Result<(Type, Operation)> {
        used.expect(0, count(used, 2))?;
        let (value, shape) = self.shaped(&used.values[1])?;
        Ok((Type::Void, Operation::Store(self.access(used, shape, &used.values[2..])?, value)))
    }

    pub(super) fn advance(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let to = Some(result_shape(used, 2)?);
        let pointer = self.exactly(&used.values[0], Type::POINTER)?;
        let elements = self.index(&used.values[1])?;
        Ok((Type::Pointer { to, is_const: false }, Operation::Offset { pointer, elements }))
    }

    pub(super) fn untraced(&mut self, used: &Use) -> Result<(Type, Operation)> {
        let pointer = self.only_pointer(used)?;
        Ok((self.steps[pointer].ty, Operation::Untraced(pointer)))
    }

    pub(super) fn only_pointer(&mut self, used: &Use) -> Result<StepId> {
        used.expect(0, 1)?;
        self.exactly(&used.values[0], Type::POINTER)
    }

    /// `rest` are the arguments after the pointer and a store's value.
    fn access(&mut self, used: &Use, shape: Shape, rest: &[Located]) -> Result<Access> {
        let pointer = self.exactly(&used.values[0], Type::POINTER)?;
        let (own, alignment) = rest.split_at(own_arguments(used));
        let manner = match (used.name.as_str(), own) {
            ("load_acquire" | "store_release", _) => {
                if shape.lanes.is_some() || !matches!(shape.bits(), 8 | 16 | 32 | 64) {
                    return used
                        .place
                        .error(format!("an atomic access takes a C scalar, not {shape}"));
                }
                Manner::Atomic
            }
            ("load_streaming" | "store_streaming", _) => Manner::Streaming,
            (_, [active]) => Manner::Masked(self.active_lanes(active, shape)?),
            (_, [offsets, active]) => {
                let active = self.active_lanes(active, shape)?;
                Manner::Scattered { offsets: self.offsets(offsets, shape)?, active }
            }
            _ => Manner::Plain,
        };
        let natural =
            shape.element.bits.div_ceil(8).next_power_of_two().min(MOST_NATURAL_ALIGNMENT);
        let alignment = alignment.first().map_or(Ok(natural), |value| self.alignment(value))?;
        Ok(Access { pointer, alignment, manner })
    }

    fn active_lanes(&mut self, value: &Located, shape: Shape) -> Result<StepId> {
        if shape.lanes.is_none() {
            return value.place.error(format!("{shape} has no lanes to choose among"));
        }
        self.exactly(value, Type::Value(shape.with(Element::BOOL)))
    }

    fn offsets(&self, value: &Located, shape: Shape) -> Result<StepId> {
        match self.shaped(value)? {
            (step, found) if found.has_lanes_of(shape) && !found.element.is_float() => Ok(step),
            (_, found) => value
                .place
                .error(format!("expected integers with the lanes of {shape}, not {found}")),
        }
    }

    fn alignment(&self, value: &Located) -> Result<u32> {
        match self.integer(value)?.known().and_then(|bytes| u32::try_from(bytes).ok()) {
            Some(bytes) if bytes.is_power_of_two() => Ok(bytes),
            _ => value.place.error("an alignment is a power of two"),
        }
    }
}

pub(super) fn thread_variable(used: &Use) -> Result<(Type, Operation)> {
    let shape = result_shape(used, 1)?;
    if shape.is_scalable() {
        return used.place.error(format!("a variable needs a size, which {shape} lacks"));
    }
    match &used.values[0].operand {
        Operand::Word(name) if is_identifier(name) => {
            let pointer = Type::Pointer { to: Some(shape), is_const: false };
            Ok((pointer, Operation::ThreadVariable(name.clone(), shape)))
        }
        _ => used.values[0].place.error("expected the variable's name in double quotes"),
    }
}

/// How many arguments the access has for its active lanes and their offsets.
fn own_arguments(used: &Use) -> usize {
    match used.name.as_str() {
        "load_masked" | "store_masked" => 1,
        "load_scattered" | "store_scattered" => 2,
        _ => 0,
    }
}

/// How many arguments the call should have, of which an alignment at the end is optional.
fn count(used: &Use, first: usize) -> usize {
    let least = first + own_arguments(used);
    used.values.len().clamp(least, least + 1)
}
