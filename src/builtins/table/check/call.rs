//! Checks calls of conversions, definitions and other builtins.

use std::mem;

use super::{
    super::{
        CALL_LIMIT, Place, Result,
        bindings::Term,
        body::{Argument, Operation, StepId},
        builtin::Prototype,
        constant::Constant,
        entry::Entry,
        library::Library,
        syntax::{Call, Definition},
        types::{Element, Extent, Shape, Type},
    },
    Checker, Frame, Located, Operand,
};

/// A call with its operands evaluated.
pub(super) struct Use {
    pub name: String,
    pub types: Vec<Type>,
    pub values: Vec<Located>,
    pub place: Place,
}

impl Use {
    pub fn expect(&self, types: usize, values: usize) -> Result<()> {
        let (name, plural) = (&self.name, |count| if count == 1 { "" } else { "s" });
        let (wanted, found, noun) = match self.types.len() == types {
            true => (values, self.values.len(), "argument"),
            false => (types, self.types.len(), "type"),
        };
        if wanted == found {
            return Ok(());
        }
        self.place.error(format!("'{name}' takes {wanted} {noun}{}, not {found}", plural(wanted)))
    }
}

impl<'s> Checker<'s> {
    pub(super) fn call(
        &mut self,
        call: &Call,
        place: Place,
        expected: Option<Type>,
    ) -> Result<Operand> {
        let (bindings, path) = (&self.frame.bindings, &call.callee.path);
        let (name, types) = (bindings.full_name(path)?, bindings.types(&call.callee.types)?);
        let (scope, has_builtins) = (bindings.library, !self.callers.is_empty());
        let used = Use { name, types, values: self.arguments(call)?, place };

        if used.name.starts_with("llvm.") {
            return self.intrinsic(call, used, expected);
        }
        if call.result.is_some() {
            return place.error("only a call of an LLVM intrinsic takes '-> type'");
        }
        if let Some((definition, home)) = scope.definition(&used.name) {
            return self.expand(definition, home, used, expected);
        }
        // A types column cannot call builtins: the look-up could lead to the row that it is in.
        if has_builtins && let Some(entry) = scope.entry(&used.name) {
            return self.builtin(entry, &used);
        }
        if let Some(value) = self.primitive(&used)? {
            return Ok(value);
        }
        match self.frame.bindings.term(path)? {
            Term::Type(Type::Value(shape)) => self.convert(shape, &used),
            Term::Type(pointer @ Type::Pointer { .. }) => self.as_pointer(pointer, &used),
            _ => path.place.unknown("builtin", &used.name),
        }
    }

    fn arguments(&mut self, call: &Call) -> Result<Vec<Located>> {
        let mut values = Vec::new();
        for argument in &call.arguments {
            let value = self.expression(&argument.value, None)?;
            if !argument.spread {
                values.push(value);
                continue;
            }
            let (tuple, ty) = self.typed(&value)?;
            // A scalable vector is its own group of one.
            if ty
                .shape()
                .is_some_and(|shape| matches!(shape.extent, Extent::Scalable | Extent::Emulated(_)))
            {
                values.push(value);
                continue;
            }
            let Some(fields) = ty.fields() else {
                return value.place.error(format!("'...' needs a tuple, not {ty}"));
            };
            for (position, shape) in (0..).zip(fields) {
                let operand = Operand::Typed(self.part(tuple, position, shape));
                values.push(Located { operand, place: value.place });
            }
        }
        Ok(values)
    }

    pub(super) fn part(&mut self, tuple: StepId, position: u32, shape: Shape) -> StepId {
        self.step(Type::Value(shape), Operation::Field(tuple, Constant::number(position.into())))
    }

    fn as_pointer(&mut self, pointer: Type, used: &Use) -> Result<Operand> {
        used.expect(0, 1)?;
        let address = self.index(&used.values[0])?;
        Ok(self.push(pointer, Operation::Address(address)))
    }

    fn convert(&mut self, to: Shape, used: &Use) -> Result<Operand> {
        used.expect(0, 1)?;
        let value = &used.values[0];
        if !matches!(value.operand, Operand::Typed(_)) {
            return Ok(Operand::Typed(self.exactly(value, Type::Value(to))?));
        }
        if let (pointer, Type::Pointer { .. }) = self.typed(value)?
            && to.lanes.is_none()
            && !to.element.is_float()
        {
            return Ok(self.push(Type::Value(to), Operation::Address(pointer)));
        }
        let (step, from) = self.shaped(value)?;
        if !from.has_lanes_of(to) {
            return used.place.error(format!("{from} does not convert to {to}: the lanes differ"));
        }
        if to.element == Element::BOOL && from.element != Element::BOOL {
            return used.place.error("compare with zero to make a bool");
        }
        let are_floats = from.element.is_float() && to.element.is_float();
        if are_floats && from.element != to.element && from.bits() == to.bits() {
            return used.place.error(format!("{from} converts to {to} only by way of f32"));
        }
        Ok(self.push(Type::Value(to), Operation::Convert { value: step, saturate: true }))
    }

    fn expand(
        &mut self,
        definition: &Definition,
        home: &'s Library,
        used: Use,
        expected: Option<Type>,
    ) -> Result<Operand> {
        used.expect(definition.types.len(), definition.values.len())?;
        let mut bindings = self.frame.bindings.emptied(home);
        for (name, ty) in definition.types.iter().zip(used.types) {
            bindings.bind(name.clone(), Term::Type(ty));
        }
        let used_at = self.frame.used_at.or(Some(used.place));
        let outer = mem::replace(&mut self.frame, Frame::new(bindings, used_at));
        for (name, value) in definition.values.iter().zip(used.values) {
            self.name(name, value.operand);
        }
        let value = self.block(&definition.block, expected);
        self.frame = outer;
        Ok(value.map_err(|error| error.inside(&used.name, used.place))?.operand)
    }

    pub(super) fn builtin(&mut self, entry: Entry, used: &Use) -> Result<Operand> {
        if let Some(start) = self.callers.iter().position(|caller| *caller == used.name) {
            let cycle = self.callers[start..].join(" -> ");
            return used.place.error(format!("a cycle of calls: {cycle} -> {}", used.name));
        }
        let too_deep =
            || used.place.error(format!("builtins call each other more than {CALL_LIMIT} deep"));
        if self.callers.len() > CALL_LIMIT {
            return too_deep();
        }
        let callee = entry.builtin(self.frame.bindings.machine, self.callers)?;
        self.height =
            callee.bodies.iter().map(|body| body.height + 1).fold(self.height, usize::max);
        if self.height > CALL_LIMIT {
            return too_deep();
        }
        used.expect(0, callee.parameters.len())?;
        if !callee.is_available() {
            (self.is_absent, self.unsupported) = (true, callee.unsupported.clone());
        }
        let work = callee.bodies.iter().map(|body| body.size).max();
        self.spend(work.unwrap_or(0), used.place)?;
        let arguments = self.pass(&used.values, callee)?;
        Ok(self.push(callee.result, Operation::Call(callee.clone(), arguments)))
    }

    fn pass(&mut self, values: &[Located], callee: &Prototype) -> Result<Vec<Argument>> {
        let pairs = values.iter().zip(&callee.parameters);
        let arguments = pairs.map(|(value, parameter)| match parameter.immediate {
            Some(_) => self.integer(value).map(Argument::Immediate),
            None => self.exactly(value, parameter.ty).map(Argument::Value),
        });
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        // Those that depend on the caller's own immediates are checked at each call in C.
        let known = arguments.iter().map(|argument| match argument {
            Argument::Value(_) => Some(0),
            Argument::Immediate(constant) if constant.uses_immediates() => None,
            Argument::Immediate(constant) => constant.known().or(Some(i128::MAX)),
        });
        let known = known.collect::<Option<Vec<_>>>();
        if let Some((position, wanted)) = known.and_then(|known| callee.objection(&known)) {
            return values[position].place.error(format!("expected a constant {wanted}"));
        }
        Ok(arguments)
    }
}
