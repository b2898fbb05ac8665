//! Checks calls: of LLVM intrinsics, conversions, definitions and other builtins.

use std::mem;

use super::{
    super::{
        CALL_LIMIT, Isa, Place, Result,
        bindings::{Bindings, Term},
        body::{Argument, Intrinsic, Operation},
        builtin::Parameter,
        family::Entry,
        library::Scope,
        syntax::{Body, Call, Definition},
        types::{Element, Shape, Type},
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
        let (bindings, scope) = (&self.frame.bindings, self.frame.scope);
        let path = &call.callee.path;
        let name = bindings.full_name(path)?;
        let types = call.callee.types.iter().map(|ty| bindings.ty(ty)).collect::<Result<_>>()?;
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
        if let Some(entry) = scope.entry(&used.name) {
            return self.builtin(entry, &used);
        }
        if let Some(value) = self.primitive(&used)? {
            return Ok(value);
        }
        match self.frame.bindings.term(path)? {
            Term::Type(Type::Value(shape)) => self.convert(shape, &used),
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
            let Some(fields) = ty.fields() else {
                return value.place.error(format!("'...' needs a tuple, not {ty}"));
            };
            for (position, shape) in (0..).zip(fields) {
                let operand = self.push(Type::Value(shape), Operation::Field(tuple, position));
                values.push(Located { operand, place: value.place });
            }
        }
        Ok(values)
    }

    fn intrinsic(&mut self, call: &Call, used: Use, expected: Option<Type>) -> Result<Operand> {
        let bindings = &self.frame.bindings;
        if bindings.isa == Isa::X86
            && let name = bindings.mangle(&call.callee)?
            && let Some(entry) = self.frame.scope.entry(&name)
        {
            // One replacement of an intrinsic uses another directly, which also reveals any cycle.
            if self.callers.last().is_some_and(|last| last.starts_with("llvm.") && *last != name) {
                return self.builtin(entry, &Use { name, types: Vec::new(), ..used });
            }
            if let [Body { block: Err(reason), .. }] = &entry.family.row.bodies[..] {
                (self.is_absent, self.unsupported) = (true, Some(reason.clone()));
            }
        }
        let owner = match used.name.split('.').nth(1) {
            Some("aarch64") => Isa::A64,
            Some("arm") => Isa::A32,
            Some("x86") => Isa::X86,
            _ => bindings.isa,
        };
        self.is_absent |= !bindings.isa.runs(owner);
        let declared = call.result.as_ref().map(|ty| bindings.type_name(ty)).transpose()?;
        let Some(result) = declared.or(expected).or(used.types.first().copied()) else {
            return used
                .place
                .error("say what this intrinsic yields, with '-> type' after the call");
        };
        let argument = |value: &Located| match value.operand {
            Operand::Integer(_) => self.exactly(value, Type::INT),
            _ => Ok(self.typed(value)?.0),
        };
        let arguments = used.values.iter().map(argument).collect::<Result<_>>()?;
        let place = self.frame.used_at.unwrap_or(used.place);
        let intrinsic = Intrinsic { base: used.name, overloads: used.types, arguments, place };
        Ok(self.push(result, Operation::Intrinsic(intrinsic)))
    }

    fn convert(&mut self, to: Shape, used: &Use) -> Result<Operand> {
        used.expect(0, 1)?;
        let value = &used.values[0];
        if !matches!(value.operand, Operand::Typed(_)) {
            return Ok(Operand::Typed(self.exactly(value, Type::Value(to))?));
        }
        let (step, from) = self.shaped(value)?;
        if from.lanes != to.lanes {
            return used.place.error(format!("{from} does not convert to {to}: the lanes differ"));
        }
        if to.element == Element::BOOL && from.element != Element::BOOL {
            return used.place.error("compare with zero to make a bool");
        }
        let are_floats = from.element.is_float() && to.element.is_float();
        if are_floats && from != to && from.bits() == to.bits() {
            return used.place.error(format!("{from} converts to {to} only by way of f32"));
        }
        Ok(self.push(Type::Value(to), Operation::Convert { value: step, saturate: true }))
    }

    fn expand(
        &mut self,
        definition: &Definition,
        home: &'s dyn Scope,
        used: Use,
        expected: Option<Type>,
    ) -> Result<Operand> {
        used.expect(definition.types.len(), definition.values.len())?;
        let mut bindings = Bindings::new(self.frame.bindings.isa, 0);
        for (name, ty) in definition.types.iter().zip(used.types) {
            bindings.bind(name.clone(), Term::Type(ty));
        }
        let used_at = self.frame.used_at.or(Some(used.place));
        let inner = Frame { scope: home, bindings, values: Vec::new(), used_at };
        let outer = mem::replace(&mut self.frame, inner);
        for (name, value) in definition.values.iter().zip(used.values) {
            self.name(name, value.operand);
        }
        let value = self.block(&definition.block, expected);
        self.frame = outer;
        Ok(value.map_err(|error| error.inside(&used.name, used.place))?.operand)
    }

    fn builtin(&mut self, entry: Entry, used: &Use) -> Result<Operand> {
        if let Some(start) = self.callers.iter().position(|caller| *caller == used.name) {
            let cycle = self.callers[start..].join(" -> ");
            return used.place.error(format!("a cycle of calls: {cycle} -> {}", used.name));
        }
        let too_deep =
            || used.place.error(format!("builtins call each other more than {CALL_LIMIT} deep"));
        if self.callers.len() > CALL_LIMIT {
            return too_deep();
        }
        let callee = entry.builtin(self.frame.bindings.isa, self.callers)?;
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
        let pairs = callee.parameters.iter().zip(&used.values);
        let arguments = pairs.map(|(parameter, value)| self.pass(value, parameter));
        let arguments = arguments.collect::<Result<_>>()?;
        Ok(self.push(callee.result, Operation::Call(callee.clone(), arguments)))
    }

    fn pass(&mut self, value: &Located, parameter: &Parameter) -> Result<Argument> {
        let Some(range) = &parameter.immediate else {
            return Ok(Argument::Value(self.exactly(value, parameter.ty)?));
        };
        let constant = self.integer(value)?;
        let fits = |known| i64::try_from(known).is_ok_and(|known| range.contains(&known));
        if !constant.uses_immediates() && !constant.known().is_some_and(fits) {
            let (low, high) = (range.start(), range.end());
            return value.place.error(format!("expected a constant from {low} to {high}"));
        }
        Ok(Argument::Immediate(constant))
    }
}
