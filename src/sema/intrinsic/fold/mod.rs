//! Runs a builtin's row on what is known of one call's arguments.
//!
//! Where all is known, that gives the call's value as a constant. Where little is, it still finds
//! the shifts and the lanes that this call's constants put out of range, which would be poison.

mod lane;

use std::rc::Rc;

use crate::{
    builtins::{Argument, Body, Builtin, Constant, Operation, Shape, Step, StepId, Type},
    target::Target,
};

#[derive(Clone, Copy)]
enum Lane {
    /// The bits of the element, and zeros above them.
    Known(u128),
    Unknown,
    Poison(Fault),
}

#[derive(Clone, Copy)]
enum Fault {
    Shift { count: u128, bits: u32 },
    Lane { lane: i128, lanes: u32 },
    Division,
    Constant,
}

/// What is known of a value.
#[derive(Clone)]
enum Partial {
    Unknown,
    Lanes(Rc<[Lane]>),
    Parts(Vec<Partial>),
}

/// The little-endian bytes of a call's result if it is a constant, or what is wrong with the call.
///
/// `arguments` has the bytes of those that are constants. Where rounding may be changed at run
/// time, `may_round` is false.
pub fn evaluate(
    builtin: &Builtin,
    arguments: &[Option<Vec<u8>>],
    immediates: &[i128],
    target: Target,
    may_round: bool,
) -> Result<Option<Vec<u8>>, String> {
    let known = builtin.parameters.iter().zip(arguments).map(|(parameter, bytes)| {
        let read = |(shape, bytes): (Shape, &Vec<u8>)| {
            let bytes: Vec<_> = bytes.iter().map(|&byte| Lane::Known(byte.into())).collect();
            regroup(&bytes, 8, shape)
        };
        parameter.ty.shape().zip(bytes.as_ref()).map_or(Partial::Unknown, read)
    });
    let mut folder = Folder { target, may_round, has_effects: false };
    let result = folder.call(builtin, known.collect(), immediates)?;
    result.check()?;
    let (Partial::Lanes(lanes), Some(shape), false) =
        (result, builtin.result.shape(), folder.has_effects)
    else {
        return Ok(None);
    };
    let byte = |at| bits_at(&lanes, shape.element.bits, at * 8, 8).known().map(|bits| bits as u8);
    Ok((0..shape.bits().div_ceil(8)).map(byte).collect())
}

impl Lane {
    fn known(self) -> Option<u128> {
        if let Self::Known(bits) = self { Some(bits) } else { None }
    }

    /// `compute` of all `lanes`, if they are known.
    fn combine(lanes: &[Self], compute: impl FnOnce(&[u128]) -> Option<u128>) -> Self {
        let poison = lanes.iter().find(|lane| matches!(lane, Self::Poison(_)));
        let known = || compute(&lanes.iter().map(|lane| lane.known()).collect::<Option<Vec<_>>>()?);
        poison.copied().unwrap_or_else(|| known().map_or(Self::Unknown, Self::Known))
    }
}

impl Partial {
    fn of(shape: Shape, lane: impl FnMut(u32) -> Lane) -> Self {
        if shape.element.bits > u128::BITS {
            return Self::Unknown;
        }
        Self::Lanes((0..shape.lane_count()).map(lane).collect())
    }

    fn lane(&self, lane: u32) -> Lane {
        match self {
            // A scalar, which may be the condition of a vector, serves every lane.
            Self::Lanes(lanes) => *lanes.get(lane as usize).unwrap_or(&lanes[0]),
            _ => Lane::Unknown,
        }
    }

    /// Fails if this value, which is about to be used, holds poison.
    fn check(&self) -> Result<(), String> {
        let check = |lane: &Lane| match *lane {
            Lane::Poison(Fault::Shift { count, bits }) => {
                Err(format!("shifts a {bits}-bit value by {count}"))
            }
            Lane::Poison(Fault::Lane { lane, lanes }) => {
                Err(format!("names lane {lane}, of only {lanes}"))
            }
            Lane::Poison(Fault::Division) => Err("divides by zero".to_owned()),
            Lane::Poison(Fault::Constant) => Err("needs a constant that has no value".to_owned()),
            _ => Ok(()),
        };
        match self {
            Self::Unknown => Ok(()),
            Self::Lanes(lanes) => lanes.iter().try_for_each(check),
            Self::Parts(parts) => parts.iter().try_for_each(Self::check),
        }
    }
}

/// `count` bits from `start` on, of lanes that have `width` bits each. Past the end they are 0.
fn bits_at(lanes: &[Lane], width: u32, start: u32, count: u32) -> Lane {
    let (first, skipped) = (start / width, start % width);
    let spanned = &lanes[first as usize..lanes.len().min((start + count).div_ceil(width) as usize)];
    Lane::combine(spanned, |values| {
        let place = |(at, value): (u32, &u128)| match at {
            0 => value >> skipped,
            _ => value.unbounded_shl(at * width - skipped),
        };
        Some(lane::truncate((0..).zip(values).map(place).fold(0, |all, one| all | one), count))
    })
}

fn regroup(lanes: &[Lane], width: u32, to: Shape) -> Partial {
    Partial::of(to, |lane| bits_at(lanes, width, lane * to.element.bits, to.element.bits))
}

struct Folder {
    target: Target,
    may_round: bool,
    /// Whether a step has run that may do more than give a value.
    has_effects: bool,
}

/// One call in progress.
struct Frame<'a> {
    body: &'a Body,
    arguments: Vec<Partial>,
    immediates: &'a [i128],
    values: Vec<Partial>,
}

impl Frame<'_> {
    fn shape(&self, step: StepId) -> Shape {
        self.body.steps[step].ty.shape().expect("the check has made sure of the operand's type")
    }

    /// Applies `compute` to each lane of the `operands`.
    fn map(&self, shape: Shape, operands: &[StepId], compute: impl Fn(&[Lane]) -> Lane) -> Partial {
        let values = operands.iter().map(|&operand| &self.values[operand]);
        if values.clone().all(|value| matches!(value, Partial::Unknown)) {
            return Partial::Unknown;
        }
        Partial::of(shape, |lane| {
            compute(&values.clone().map(|it| it.lane(lane)).collect::<Vec<_>>())
        })
    }

    /// The lane of `vector` that the value of `index` names, or what to yield in its place.
    fn position(&self, vector: StepId, index: StepId) -> Result<u32, Lane> {
        let (shape, value) = (self.shape(vector), self.values[index].lane(0));
        let lane = lane::number(value.known().ok_or(value)?, self.shape(index).element);
        match u32::try_from(lane) {
            Ok(lane) if lane < shape.lane_count() => Ok(lane),
            _ if shape.is_scalable() => Err(Lane::Unknown),
            _ => Err(Lane::Poison(Fault::Lane { lane, lanes: shape.lane_count() })),
        }
    }

    fn shuffled(&self, first: StepId, second: Option<StepId>, source: Option<i128>) -> Lane {
        let each = self.shape(first).lane_count();
        let lanes = if second.is_some() { 2 * each } else { each };
        match (source, source.and_then(|it| u32::try_from(it).ok()), second) {
            (None, ..) => Lane::Poison(Fault::Constant),
            (Some(-1), ..) => Lane::Unknown,
            (_, Some(lane), _) if lane < each => self.values[first].lane(lane),
            (_, Some(lane), Some(second)) if lane < lanes => self.values[second].lane(lane - each),
            (Some(lane), ..) => Lane::Poison(Fault::Lane { lane, lanes }),
        }
    }

    fn constant(&self, constant: &Constant, shape: Shape) -> Partial {
        let value = |lane| match constant.evaluate(self.immediates, lane) {
            Some(number) => Lane::Known(lane::of_number(number, shape.element)),
            None => Lane::Poison(Fault::Constant),
        };
        let first = value(0);
        Partial::of(shape, |lane| if constant.varies_by_lane() { value(lane) } else { first })
    }
}

impl Folder {
    fn call(
        &mut self,
        builtin: &Builtin,
        arguments: Vec<Partial>,
        immediates: &[i128],
    ) -> Result<Partial, String> {
        let body = builtin.body(|feature| self.target.has(feature)).expect("it is available");
        let mut frame = Frame { body, arguments, immediates, values: Vec::new() };
        for (step, runs) in body.steps.iter().zip(body.running_steps(immediates)) {
            let value = if runs { self.step(step, &frame)? } else { Partial::Unknown };
            frame.values.push(value);
        }
        Ok(frame.values.swap_remove(body.result))
    }

    fn step(&mut self, step: &Step, frame: &Frame) -> Result<Partial, String> {
        let value = |step: &StepId| &frame.values[*step];
        Ok(match (&step.operation, step.ty) {
            (Operation::Parameter(position), _) => frame.arguments[*position].clone(),
            (Operation::Tuple(parts), _) => {
                Partial::Parts(parts.iter().map(value).cloned().collect())
            }
            (Operation::Field(tuple, position), _) => {
                let parts = frame.body.steps[*tuple].ty.fields().unwrap_or_default().len();
                let position = position.evaluate(frame.immediates, 0).unwrap_or(-1);
                match (usize::try_from(position).ok().filter(|&it| it < parts), value(tuple)) {
                    (None, _) => return Err(format!("names part {position}, of only {parts}")),
                    (Some(position), Partial::Parts(parts)) => parts[position].clone(),
                    _ => Partial::Unknown,
                }
            }
            (
                Operation::Select([condition, then, otherwise])
                | Operation::Join([condition, then, otherwise]),
                _,
            ) if let (None, Lane::Known(test)) =
                (frame.shape(*condition).lanes, value(condition).lane(0)) =>
            {
                value(if test != 0 { then } else { otherwise }).clone()
            }
            (Operation::Call(callee, arguments), _) => {
                self.nested_call(callee, arguments, frame)?
            }
            (Operation::Load(_), _) => self.effect(&[], frame)?,
            (Operation::Store(_, stored), _) => self.effect(&[*stored], frame)?,
            (Operation::Intrinsic(intrinsic), ty) => {
                match ty.shape().and_then(|shape| lane::intrinsic(intrinsic, shape, frame)) {
                    Some(result) => result,
                    None => self.effect(&intrinsic.arguments, frame)?,
                }
            }
            (operation, Type::Value(shape)) => self.compute(operation, shape, frame),
            _ => Partial::Unknown,
        })
    }

    fn nested_call(
        &mut self,
        callee: &Builtin,
        arguments: &[Argument],
        frame: &Frame,
    ) -> Result<Partial, String> {
        let split = |argument: &Argument| match argument {
            Argument::Value(step) => (frame.values[*step].clone(), 0),
            Argument::Immediate(it) => {
                (Partial::Unknown, it.evaluate(frame.immediates, 0).unwrap_or(i128::MAX))
            }
        };
        let (values, immediates): (_, Vec<_>) = arguments.iter().map(split).unzip();
        if let Some((position, wanted)) = callee.objection(&immediates) {
            let (name, given) = (&callee.name, immediates[position]);
            return Err(format!("passes {given} to '{name}', where it must be {wanted}"));
        }
        self.call(callee, values, &immediates)
    }

    fn effect(&mut self, operands: &[StepId], frame: &Frame) -> Result<Partial, String> {
        self.has_effects = true;
        operands.iter().try_for_each(|&operand| frame.values[operand].check())?;
        Ok(Partial::Unknown)
    }

    /// The operations that give a scalar or a vector, and do nothing else.
    fn compute(&self, operation: &Operation, shape: Shape, frame: &Frame) -> Partial {
        let (to, value) = (shape.element, |step: StepId| &frame.values[step]);
        let element = |step: StepId| frame.shape(step).element;
        let unary = |operand, compute: &dyn Fn(u128) -> Option<u128>| {
            frame.map(shape, &[operand], |lanes| Lane::combine(lanes, |it| compute(it[0])))
        };
        match *operation {
            Operation::Integer(ref constant) => frame.constant(constant, shape),
            Operation::Real(real) => Partial::of(shape, |_| Lane::Known(lane::of_real(real, to))),
            Operation::Negate(operand) => unary(operand, &|bits| Some(lane::negate(bits, to))),
            Operation::Mask(test) => {
                unary(test, &|bit| Some(lane::truncate(bit.wrapping_neg(), to.bits)))
            }
            Operation::Convert { value, .. } => {
                unary(value, &|bits| lane::convert(bits, element(value), to, self.may_round))
            }
            Operation::Infix(operator, left, right) => frame.map(shape, &[left, right], |lanes| {
                lane::infix(operator, lanes, element(left), self.may_round)
            }),
            Operation::Select(ref operands) => frame.map(shape, operands, |lanes| match lanes[0] {
                Lane::Known(test) => lanes[if test != 0 { 1 } else { 2 }],
                _ => Lane::combine(lanes, |_| None),
            }),
            Operation::Bitcast(from) if let Partial::Lanes(lanes) = value(from) => {
                regroup(lanes, element(from).bits, shape)
            }
            Operation::Shuffle(first, second, ref sources) => Partial::of(shape, |lane| {
                frame.shuffled(first, second, sources.evaluate(frame.immediates, lane))
            }),
            Operation::Extract { vector, lane } => Partial::of(shape, |_| {
                frame.position(vector, lane).map_or_else(|other| other, |at| value(vector).lane(at))
            }),
            Operation::Insert { vector, element, lane } => {
                let position = frame.position(vector, lane);
                Partial::of(shape, |lane| match position {
                    Ok(at) if at == lane => value(element).lane(0),
                    Ok(_) => value(vector).lane(lane),
                    Err(other) => other,
                })
            }
            _ => Partial::Unknown,
        }
    }
}
