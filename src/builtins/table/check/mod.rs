//! Checks one member of a family for one machine, and turns its bodies into typed steps.
//!
//! Definitions are expanded here and every type is made concrete, so that evaluating a body later
//! cannot fail. Only LLVM can tell whether an intrinsic exists and takes the types it is given.

mod call;
mod control;
mod expression;
mod intrinsic;
mod memory;
mod primitive;
mod row;

pub use row::builtin;

use super::{
    Place, Result, SIZE_LIMIT,
    bindings::{Bindings, Term},
    body::{Guard, Operation, Step, StepId},
    builtin::Parameter,
    constant::Constant,
    layer::Layer,
    machine::InstructionSet,
    syntax::{Expression, Name, Statement},
    types::{Shape, Type},
};

/// The value of an expression. Constants take their type from where they are used.
#[derive(Clone)]
enum Operand {
    Typed(StepId),
    Integer(Constant),
    Real(f64),
    /// A type, which can only be compared with another.
    Type(Type),
    /// Text, for placeholders and comparisons.
    Word(Name),
}

/// An operand with the text that it came from.
#[derive(Clone)]
struct Located {
    operand: Operand,
    place: Place,
}

/// A layer of a builtin, and the body of it that is being checked.
type Stage<'s> = (&'s Layer<'s>, &'s [Statement]);

/// The names of a row, of a form, or of one use of a definition.
struct Frame<'s> {
    bindings: Bindings<'s>,
    values: Vec<(Name, Operand)>,
    /// The place in the row's own text that led to this definition or form.
    used_at: Option<Place>,
    /// In a form, what `...` stands for: the next form, and at last the row.
    inner: &'s [Stage<'s>],
}

impl<'s> Frame<'s> {
    fn new(bindings: Bindings<'s>, used_at: Option<Place>) -> Self {
        Self { bindings, values: Vec::new(), used_at, inner: &[] }
    }
}

struct Checker<'s> {
    frame: Frame<'s>,
    /// The instruction set of the row that is being checked.
    instruction_set: &'s InstructionSet,
    /// Where that row's name stands.
    row: Place,
    /// The chain of calls that led to this builtin, outermost first and ending with it.
    callers: &'s [&'s str],
    steps: Vec<Step>,
    /// The branch, chosen by an immediate, that the next step is in.
    guard: Option<Guard>,
    /// The work so far, with the steps of called builtins.
    size: usize,
    /// The longest chain of calls so far.
    height: usize,
    /// How many expressions are open.
    depth: usize,
    /// Whether the body uses something that the machine lacks.
    is_absent: bool,
    /// Why it lacks that, where a row says.
    unsupported: Option<Name>,
}

/// Evaluates a condition or a bound, which may depend on nothing but the row's variables.
pub fn number(expression: &Expression, bindings: &Bindings) -> Result<i128> {
    let known = condition(expression, &[], bindings)?.known();
    known.map_or_else(|| expression.place.error("expected an integer constant"), Ok)
}

/// Evaluates a condition that may also depend on the immediates among `parameters`.
pub fn condition(
    expression: &Expression,
    parameters: &[Parameter],
    bindings: &Bindings,
) -> Result<Constant> {
    let mut checker = Checker::new(bindings.clone(), &[]);
    checker.receive(parameters);
    match checker.expression(expression, None)?.operand {
        Operand::Integer(constant) if !constant.varies_by_lane() => Ok(constant),
        _ => expression.place.error("expected an integer constant"),
    }
}

/// Evaluates the block of a spelling.
pub fn text(block: &[Statement], bindings: Bindings) -> Result<String> {
    let value = Checker::new(bindings, &[]).block(block, None)?;
    match value.operand {
        Operand::Word(word) => Ok(word.to_string()),
        Operand::Integer(constant) if let Some(number) = constant.known() => Ok(number.to_string()),
        _ => value.place.error("expected text in double quotes, or a number"),
    }
}

impl<'s> Checker<'s> {
    fn new(bindings: Bindings<'s>, callers: &'s [&'s str]) -> Self {
        Self {
            instruction_set: &bindings.library.instruction_set,
            frame: Frame::new(bindings, None),
            row: Place::default(),
            callers,
            steps: Vec::new(),
            guard: None,
            size: 0,
            height: 0,
            depth: 0,
            is_absent: false,
            unsupported: None,
        }
    }

    /// Names the builtin's parameters.
    fn receive(&mut self, parameters: &[Parameter]) {
        for (position, parameter) in parameters.iter().enumerate() {
            let value = match parameter.immediate {
                Some(_) => Operand::Integer(Constant::immediate(position)),
                None => self.push(parameter.ty, Operation::Parameter(position)),
            };
            self.name(&parameter.name, value);
        }
    }

    fn block(&mut self, block: &[Statement], expected: Option<Type>) -> Result<Located> {
        let (last, earlier) = block.split_last().expect("a block has a statement");
        for Statement { name, value } in earlier {
            let value = self.expression(value, name.is_none().then_some(Type::Void))?;
            if let Some(name) = name {
                if let Operand::Typed(step) = value.operand {
                    self.steps[step].name.get_or_insert_with(|| name.clone());
                }
                self.name(name, value.operand);
            }
        }
        self.expression(&last.value, expected)
    }

    /// Names a value. In a path the name stands for its type, as in `x.wide` or `x.bits`.
    fn name(&mut self, name: &Name, value: Operand) {
        let term = match &value {
            Operand::Typed(step) => Some(Term::Type(self.steps[*step].ty)),
            Operand::Type(ty) => Some(Term::Type(*ty)),
            Operand::Integer(constant) => constant.known().map(Term::Number),
            Operand::Word(word) => Some(Term::Word(word.clone())),
            Operand::Real(_) => None,
        };
        if let Some(term) = term {
            self.frame.bindings.bind(name.clone(), term);
        }
        self.frame.values.push((name.clone(), value));
    }

    fn push(&mut self, ty: Type, operation: Operation) -> Operand {
        Operand::Typed(self.step(ty, operation))
    }

    fn step(&mut self, ty: Type, operation: Operation) -> StepId {
        self.steps.push(Step { ty, operation, name: None, guard: self.guard });
        self.steps.len() - 1
    }

    fn spend(&mut self, work: usize, place: Place) -> Result<()> {
        self.size += work;
        if self.size > SIZE_LIMIT {
            return place.error(format!("this builtin takes more than {SIZE_LIMIT} steps"));
        }
        Ok(())
    }

    /// A value that already has a type.
    fn typed(&self, value: &Located) -> Result<(StepId, Type)> {
        match value.operand {
            Operand::Typed(step) if self.steps[step].ty == Type::Void => {
                value.place.error("this has no value")
            }
            Operand::Typed(step) => Ok((step, self.steps[step].ty)),
            Operand::Type(ty) => value.place.error(format!("expected a value, not the type {ty}")),
            Operand::Word(_) => value.place.error("expected a value, not text"),
            _ => value.place.error("this constant needs a type, as in 's32(1)'"),
        }
    }

    /// A scalar or a vector that already has a type.
    fn shaped(&self, value: &Located) -> Result<(StepId, Shape)> {
        match self.typed(value)? {
            (step, Type::Value(shape)) => Ok((step, shape)),
            (_, ty) => value.place.error(format!("expected a scalar or a vector, not {ty}")),
        }
    }

    /// Gives a constant the type `ty`, or checks that a value has it, whatever its sign.
    fn exactly(&mut self, value: &Located, ty: Type) -> Result<StepId> {
        let operation = match (&value.operand, ty) {
            (Operand::Integer(constant), Type::Value(shape)) => {
                check_lanes(constant, shape, value.place)?;
                Operation::Integer(constant.clone())
            }
            (Operand::Real(real), Type::Value(shape)) if shape.element.is_float() => {
                Operation::Real(*real)
            }
            (Operand::Integer(_) | Operand::Real(_), _) => {
                return value.place.error(format!("expected {ty}, not this constant"));
            }
            _ => {
                return match self.typed(value)? {
                    (step, found) if found.erased() == ty.erased() => Ok(step),
                    (_, found) => value.place.error(format!("expected {ty}, not {found}")),
                };
            }
        };
        Ok(self.step(ty, operation))
    }
}

/// Checks that `constant` has a value in each lane of `shape`.
fn check_lanes(constant: &Constant, shape: Shape, place: Place) -> Result<()> {
    let lanes = match (constant.varies_by_lane(), shape.lanes) {
        (true, None) => return place.error(format!("{shape} has no lanes for this constant")),
        (true, _) if shape.is_scalable() => {
            return place.error(format!("a constant of {shape} is the same in every lane"));
        }
        (true, Some(lanes)) => lanes,
        (false, _) => 1,
    };
    let is_missing = |lane: &u32| constant.evaluate(&[], *lane).is_none();
    match (0..lanes).filter(|_| !constant.uses_immediates()).find(is_missing) {
        Some(lane) => place.error(format!("this constant has no value for lane {lane} of {shape}")),
        None => Ok(()),
    }
}
