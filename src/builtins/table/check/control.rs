//! Checks conditionals and repetitions. Only `likely(...) ? :` leaves a branch in the code.

use super::{
    super::{
        Result,
        body::{Guard, Operation, StepId},
        constant::Constant,
        syntax::{Expression, ExpressionKind, Prefix, Repetition},
        types::{Element, Shape, Type},
    },
    Checker, Located, Operand,
};

const BOOL: Shape = Shape::scalar(Element::BOOL);

impl Checker<'_> {
    pub(super) fn conditional(
        &mut self,
        [condition, then, otherwise]: &[Expression; 3],
        expected: Option<Type>,
    ) -> Result<Operand> {
        if let Some(test) = self.likely_test(condition)? {
            return self.fork(test, [then, otherwise], expected);
        }
        let mut condition = self.expression(condition, None)?;
        let mut choice = None;
        if let Operand::Integer(constant) = &mut condition.operand {
            // A condition on the row's variables picks a branch, and the other need not make sense.
            if let Some(known) = constant.known() {
                let branch = if known != 0 { then } else { otherwise };
                return Ok(self.expression(branch, expected)?.operand);
            }
            *constant =
                Constant::prefix(Prefix::Not, Constant::prefix(Prefix::Not, constant.clone()));
            if !constant.varies_by_lane() {
                choice = Some(self.step(Type::Value(BOOL), Operation::Integer(constant.clone())));
            }
        }
        let then = self.branch(then, expected, choice, true)?;
        let otherwise = self.branch(otherwise, expected, choice, false)?;
        match (&condition.operand, &then.operand, &otherwise.operand, choice) {
            (Operand::Integer(c), Operand::Integer(a), Operand::Integer(b), _) => {
                Ok(Operand::Integer(Constant::conditional(c.clone(), a.clone(), b.clone())))
            }
            (_, &Operand::Typed(a), &Operand::Typed(b), Some(choice))
                if self.steps[a].ty.erased() == self.steps[b].ty.erased() =>
            {
                Ok(self.push(self.steps[a].ty, Operation::Select([choice, a, b])))
            }
            _ => self.select(&condition, [&then, &otherwise], expected),
        }
    }

    /// The `test` of `likely(test)`, unless a table has given that name a meaning of its own.
    fn likely_test(&mut self, condition: &Expression) -> Result<Option<StepId>> {
        let ExpressionKind::Call(call) = &condition.kind else { return Ok(None) };
        let (scope, name) = (self.frame.bindings.library, "likely");
        if call.callee.path.as_word().is_none_or(|word| &**word != name)
            || scope.definition(name).is_some()
            || scope.entry(name).is_some()
        {
            return Ok(None);
        }
        let [test] = &call.arguments[..] else {
            return condition.place.error("'likely' takes one condition");
        };
        let test = self.expression(&test.value, None)?;
        self.exactly(&test, Type::BOOL).map(Some)
    }

    fn fork(
        &mut self,
        test: StepId,
        [then, otherwise]: [&Expression; 2],
        expected: Option<Type>,
    ) -> Result<Operand> {
        self.step(Type::Void, Operation::Fork(test));
        let then = self.expression(then, expected)?;
        self.step(Type::Void, Operation::Otherwise);
        let otherwise = self.expression(otherwise, expected)?;
        let [then, otherwise] = match (&then.operand, &otherwise.operand) {
            (&Operand::Typed(a), &Operand::Typed(b))
                if self.steps[a].ty.erased() == self.steps[b].ty.erased() =>
            {
                [a, b]
            }
            _ => self.alike([&then, &otherwise], expected)?.1,
        };
        Ok(self.push(self.steps[then].ty, Operation::Join([test, then, otherwise])))
    }

    /// `choice` is the condition, where an immediate settles it for all lanes.
    fn branch(
        &mut self,
        expression: &Expression,
        expected: Option<Type>,
        choice: Option<StepId>,
        holds: bool,
    ) -> Result<Located> {
        let outer = self.guard;
        self.guard = choice.map(|condition| Guard { condition, holds }).or(outer);
        let value = self.expression(expression, expected);
        self.guard = outer;
        value
    }

    fn select(
        &mut self,
        condition: &Located,
        branches: [&Located; 2],
        expected: Option<Type>,
    ) -> Result<Operand> {
        let (shape, [then, otherwise]) = self.alike(branches, expected)?;
        let is_scalar = match &condition.operand {
            Operand::Integer(constant) => !constant.varies_by_lane(),
            _ => self.shaped(condition)?.1.lanes.is_none(),
        };
        let test = if is_scalar { BOOL } else { shape.with(Element::BOOL) };
        let condition = self.exactly(condition, Type::Value(test))?;
        Ok(self.push(Type::Value(shape), Operation::Select([condition, then, otherwise])))
    }

    /// Writes each round out, so that a body stays a straight line.
    pub(super) fn repeat(
        &mut self,
        repetition: &Repetition,
        expected: Option<Type>,
    ) -> Result<Operand> {
        let count = self.expression(&repetition.count, None)?;
        let Some(rounds) = self.integer(&count)?.known() else {
            return count
                .place
                .error("the number of rounds may depend only on the row's variables");
        };
        let mut value = self.expression(&repetition.first, expected)?.operand;
        let (bindings, named) = (self.frame.bindings.clone(), self.frame.values.len());
        for round in 0..rounds {
            self.name(&repetition.counter, Operand::Integer(Constant::number(round)));
            let ty =
                if let Operand::Typed(step) = value { Some(self.steps[step].ty) } else { None };
            self.name(&repetition.name, value);
            value = self.expression(&repetition.next, ty)?.operand;
            self.frame.values.truncate(named);
            self.frame.bindings.clone_from(&bindings);
        }
        Ok(value)
    }
}
