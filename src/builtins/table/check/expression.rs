//! Checks names, operators, conditionals and subscripts.

use super::{
    super::{
        NESTING_LIMIT, Place, Result,
        bindings::Term,
        body::{Operation, StepId},
        constant::Constant,
        syntax::{Comparison, Expression, ExpressionKind, Operator, Path, Prefix},
        types::{Element, Shape, Type},
    },
    Checker, Located, Operand,
};

impl Checker<'_> {
    /// `expected` is the type that the value must have, where the context fixes it.
    pub(super) fn expression(
        &mut self,
        expression: &Expression,
        expected: Option<Type>,
    ) -> Result<Located> {
        let place = expression.place;
        if self.depth > NESTING_LIMIT {
            return place.error(format!("this nests more than {NESTING_LIMIT} levels deep"));
        }
        self.depth += 1;
        let operand = self.operand(&expression.kind, place, expected)?;
        self.depth -= 1;
        let is_name = matches!(expression.kind, ExpressionKind::Path(_));
        let work = match &operand {
            Operand::Integer(constant) if is_name => constant.size(),
            _ => 1,
        };
        self.spend(work, place)?;
        Ok(Located { operand, place })
    }

    fn operand(
        &mut self,
        kind: &ExpressionKind,
        place: Place,
        expected: Option<Type>,
    ) -> Result<Operand> {
        match kind {
            ExpressionKind::Path(path) => self.path(path),
            ExpressionKind::Real(real) => Ok(Operand::Real(*real)),
            ExpressionKind::List(elements) => {
                let element = |element| {
                    let value = self.expression(element, None)?;
                    self.integer(&value)
                };
                let elements = elements.iter().map(element).collect::<Result<_>>()?;
                Ok(Operand::Integer(Constant::list(elements)))
            }
            ExpressionKind::Prefix(prefix, operand) => {
                let value = self.expression(operand, None)?;
                self.prefix(*prefix, &value)
            }
            ExpressionKind::Infix(operators, operands) => {
                let operator = *operators.get(self.frame.bindings.choice).unwrap_or(&operators[0]);
                let left = self.expression(&operands[0], None)?;
                let right = self.expression(&operands[1], None)?;
                self.infix(operator, &left, &right, place)
            }
            ExpressionKind::Conditional(parts) => self.conditional(parts, expected),
            ExpressionKind::Subscript(parts) => {
                let whole = self.expression(&parts[0], None)?;
                let index = self.expression(&parts[1], None)?;
                self.subscript(&whole, &index)
            }
            ExpressionKind::Call(call) => self.call(call, place, expected),
            ExpressionKind::Inner => self.inner(place),
            ExpressionKind::Repetition(repetition) => self.repeat(repetition, expected),
        }
    }

    fn path(&mut self, path: &Path) -> Result<Operand> {
        let name = self.frame.bindings.spell(path)?;
        if path.is_quoted {
            return Ok(Operand::Word(name.into()));
        }
        if let Some((_, value)) = self.frame.values.iter().rev().find(|(n, _)| **n == *name) {
            return Ok(value.clone());
        }
        match self.frame.bindings.term(path)? {
            Term::Number(number) => Ok(Operand::Integer(Constant::number(number))),
            Term::Type(ty) => Ok(Operand::Type(ty)),
            Term::Word(word) if *word != *name || self.frame.bindings.variable(&name).is_some() => {
                Ok(Operand::Word(word))
            }
            Term::Word(word) if &*word == "i" => Ok(Operand::Integer(Constant::lane())),
            Term::Word(word) => path.place.unknown("name", &word),
        }
    }

    /// An integer constant, also one that has been given a type.
    pub(super) fn integer(&self, value: &Located) -> Result<Constant> {
        match &value.operand {
            Operand::Integer(constant) => Ok(constant.clone()),
            Operand::Typed(step) if let Operation::Integer(c) = &self.steps[*step].operation => {
                Ok(c.clone())
            }
            _ => value.place.error("expected an integer constant"),
        }
    }

    fn prefix(&mut self, prefix: Prefix, value: &Located) -> Result<Operand> {
        let (step, shape) = match (&value.operand, prefix) {
            (Operand::Integer(c), _) => {
                return Ok(Operand::Integer(Constant::prefix(prefix, c.clone())));
            }
            (Operand::Real(real), Prefix::Negate) => return Ok(Operand::Real(-real)),
            _ => self.shaped(value)?,
        };
        let ty = Type::Value(shape);
        let operation = match prefix {
            Prefix::Negate => Operation::Negate(step),
            Prefix::Not if shape.element != Element::BOOL => {
                return value.place.error(format!("'!' needs bool, not {shape}"));
            }
            _ if shape.element.is_float() => {
                return value.place.error(format!("'~' needs integers, not {shape}"));
            }
            _ => {
                let ones = self.step(ty, Operation::Integer(Constant::number(-1)));
                Operation::Infix(Operator::Xor, step, ones)
            }
        };
        Ok(self.push(ty, operation))
    }

    fn infix(
        &mut self,
        operator: Operator,
        left: &Located,
        right: &Located,
        place: Place,
    ) -> Result<Operand> {
        use {Comparison::*, Operator::*};
        let truth = |holds: bool| Operand::Integer(Constant::number(holds.into()));
        match (&left.operand, &right.operand, operator) {
            (Operand::Integer(left), Operand::Integer(right), _) => {
                let constant = Constant::infix(operator, left.clone(), right.clone());
                return Ok(Operand::Integer(constant));
            }
            (Operand::Type(left), Operand::Type(right), Compare(test @ (Equal | NotEqual))) => {
                return Ok(truth((left == right) == (test == Equal)));
            }
            (Operand::Word(left), Operand::Word(right), Compare(test @ (Equal | NotEqual))) => {
                return Ok(truth((left == right) == (test == Equal)));
            }
            (Operand::Typed(pointer), _, Add)
                if let ty @ Type::Pointer { .. } = self.steps[*pointer].ty =>
            {
                let elements = self.index(right)?;
                return Ok(self.push(ty, Operation::Offset { pointer: *pointer, elements }));
            }
            _ => {}
        }
        let (shape, [left, right]) = self.alike([left, right], None)?;
        let element = shape.element;
        let other = self.steps[right].ty.shape().map_or(element, |shape| shape.element);
        let is_valid = match operator {
            Both | Either => element == Element::BOOL,
            ShiftLeft | ShiftRight | And | Xor | Or => !element.is_float(),
            Add | Subtract | Multiply | Compare(Equal | NotEqual) => true,
            Divide | Remainder | Compare(_) if element.is_signed() != other.is_signed() => {
                return place.error(format!("this mixes {element} with {other}; convert one side"));
            }
            Divide | Remainder | Compare(_) => true,
        };
        if !is_valid {
            return place.error(format!("this operator does not apply to {shape}"));
        }
        let result = if matches!(operator, Compare(_)) { shape.with(Element::BOOL) } else { shape };
        Ok(self.push(Type::Value(result), Operation::Infix(operator, left, right)))
    }

    /// Gives operands one type: that of the first which has any.
    pub(super) fn alike<const N: usize>(
        &mut self,
        values: [&Located; N],
        expected: Option<Type>,
    ) -> Result<(Shape, [StepId; N])> {
        let typed = values.iter().find(|value| matches!(value.operand, Operand::Typed(_)));
        let shape = match (typed, expected) {
            (None, Some(Type::Value(shape))) => shape,
            _ => self.shaped(typed.unwrap_or(&values[0]))?.1,
        };
        let mut steps = [0; N];
        for (step, value) in steps.iter_mut().zip(values) {
            *step = self.exactly(value, Type::Value(shape))?;
        }
        Ok((shape, steps))
    }

    fn subscript(&mut self, whole: &Located, index: &Located) -> Result<Operand> {
        let (step, ty) = self.typed(whole)?;
        if let Some(fields) = ty.fields() {
            let position = self.integer(index)?;
            let part = match (position.known(), ty) {
                (Some(n), _) => usize::try_from(n).ok().and_then(|n| fields.get(n)),
                (None, Type::Tuple(..)) if position.uses_immediates() => fields.first(),
                _ => None,
            };
            return match part {
                Some(&shape) => Ok(self.push(Type::Value(shape), Operation::Field(step, position))),
                None => index.place.error(format!("{ty} has no such part")),
            };
        }
        let (vector, shape, lane) = self.lane_of(whole, index)?;
        let element = Type::Value(Shape::scalar(shape.element));
        Ok(self.push(element, Operation::Extract { vector, lane }))
    }

    /// A vector, its type, and the number of one of its lanes.
    pub(super) fn lane_of(
        &mut self,
        vector: &Located,
        index: &Located,
    ) -> Result<(StepId, Shape, StepId)> {
        let (step, shape) = self.vector(vector)?;
        if let Some(lane) = self.integer(index).ok().and_then(|constant| constant.known())
            && !(0..shape.lane_count().into()).contains(&lane)
        {
            return index.place.error(format!("{shape} has no lane {lane}"));
        }
        Ok((step, shape, self.index(index)?))
    }

    pub(super) fn vector(&self, value: &Located) -> Result<(StepId, Shape)> {
        match self.shaped(value)? {
            (_, shape) if shape.lanes.is_none() => {
                value.place.error(format!("expected a vector, not {shape}"))
            }
            found => Ok(found),
        }
    }

    pub(super) fn index(&mut self, value: &Located) -> Result<StepId> {
        if let Operand::Integer(_) = value.operand {
            return self.exactly(value, Type::INT);
        }
        match self.shaped(value)? {
            (step, shape) if shape.lanes.is_none() && !shape.element.is_float() => Ok(step),
            (_, shape) => value.place.error(format!("expected an integer, not {shape}")),
        }
    }
}
