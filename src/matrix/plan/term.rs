//! Terms: element-wise expressions whose leaves are at hand, in memory or in registers.
//!
//! A term can be evaluated at any cells, in any arrangement. So one evaluator serves columns,
//! tiles and several columns to a register, and a transpose is only a change of coordinates.

use std::rc::Rc;

use super::{
    Planner,
    code::{Cells, Code, Lane, Op, Register, register_type, safe_padding},
    memory::{Stride, View, Window},
};
use crate::{
    llvm::{FastMath, Type, Value},
    matrix::{
        kernel::Operation,
        shape::{Cell, Shape},
    },
};

#[derive(Clone, Debug)]
pub struct Term<'c> {
    pub source: Value<'c>,
    pub shape: Shape,
    pub element: Type<'c>,
    pub form: Form<'c>,
}

#[derive(Clone, Debug)]
pub enum Form<'c> {
    Memory(View<'c>),
    /// The lane of each element, in column-major order.
    Registers(Rc<[Lane]>),
    Splat(Register),
    Scalar(Register),
    Map(Operation, FastMath, Vec<Term<'c>>),
    /// The kernel's product, which is filled in one tile at a time.
    Product,
}

impl<'c> From<View<'c>> for Term<'c> {
    fn from(view: View<'c>) -> Self {
        Self {
            source: view.source,
            shape: view.shape(),
            element: view.element,
            form: Form::Memory(view),
        }
    }
}

impl<'c> Term<'c> {
    pub fn with(&self, shape: Shape, form: Form<'c>) -> Self {
        Self { source: self.source, shape, element: self.element, form }
    }

    /// The matrix of `shape` whose elements are in the lanes that `lane_of` gives.
    pub fn in_lanes(&self, shape: Shape, lane_of: impl FnMut(Cell) -> Lane) -> Self {
        self.with(shape, Form::Registers(shape.cells().map(lane_of).collect()))
    }

    /// Whether `test` holds for this term or one below it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(&self.form, Form::Map(.., operands) if operands.iter().any(|each| each.any(test)))
    }

    /// Whether reading down a column crosses the columns of some memory.
    pub fn reads_across(&self) -> bool {
        self.any(&|term| matches!(term.form, Form::Memory(view) if view.transposed && view.stored.rows > 1 && view.stride != Stride::Fixed(0)))
    }

    /// This term with each leaf replaced. All the new leaves have `shape`.
    pub fn map_leaves(&self, shape: Shape, change: &mut impl FnMut(&Self) -> Self) -> Self {
        match &self.form {
            Form::Map(operation, flags, operands) => {
                let operands = operands.iter().map(|each| each.map_leaves(shape, change)).collect();
                self.with(shape, Form::Map(*operation, *flags, operands))
            }
            Form::Splat(_) | Form::Scalar(_) => self.with(shape, self.form.clone()),
            _ => change(self),
        }
    }

    pub fn transposed(&self, source: Value<'c>) -> Self {
        let shape = self.shape.transposed();
        self.map_leaves(shape, &mut |leaf| match &leaf.form {
            Form::Memory(view) => {
                Self { source, ..View { transposed: !view.transposed, ..*view }.into() }
            }
            _ => Self { source, ..leaf.in_lanes(shape, |(row, column)| leaf.lane((column, row))) },
        })
    }

    /// The same elements in column-major order with another shape, if that needs no copy.
    pub fn reshaped(&self, shape: Shape) -> Option<Self> {
        let resists =
            |term: &Self| matches!(term.form, Form::Memory(view) if view.reshaped(shape).is_none());
        (!self.any(&resists)).then(|| {
            self.map_leaves(shape, &mut |leaf| match leaf.form {
                Form::Memory(view) => {
                    leaf.with(shape, Form::Memory(view.reshaped(shape).unwrap_or(view)))
                }
                _ => leaf.with(shape, leaf.form.clone()),
            })
        })
    }

    /// Part of this term. Registers can only be windowed at fixed indices.
    pub fn window(&self, code: &mut Code<'c>, window: Window) -> Self {
        let (shape, top, left) = (window.shape, window.row.fixed, window.column.fixed);
        self.map_leaves(shape, &mut |leaf| match &leaf.form {
            Form::Memory(view) => leaf.with(shape, Form::Memory(view.window(code, window))),
            Form::Registers(_) => {
                leaf.in_lanes(shape, |(row, column)| leaf.lane((top + row, left + column)))
            }
            form => leaf.with(shape, form.clone()),
        })
    }

    pub fn with_product(&self, product: &Self) -> Self {
        self.map_leaves(self.shape, &mut |leaf| {
            (if matches!(leaf.form, Form::Product) { product } else { leaf }).clone()
        })
    }

    /// Where an element of a term in registers is.
    pub fn lane(&self, cell: Cell) -> Lane {
        let Form::Registers(lanes) = &self.form else {
            unreachable!("the term is not in registers")
        };
        lanes[self.shape.index(cell) as usize]
    }
}

impl<'c> Planner<'_, 'c> {
    /// How many elements of `term` to evaluate at once: its widest type decides.
    pub fn lanes_for(&self, term: &Term<'c>) -> u32 {
        let own = (term.element.bits() > 1).then(|| self.machine.lanes(term.element));
        let operands = match &term.form {
            Form::Map(.., operands) => &operands[..],
            _ => &[],
        };
        let carries_data = |each: &&Term| {
            !matches!(each.form, Form::Scalar(_))
                && (each.element.bits() > 1 || matches!(each.form, Form::Map(..)))
        };
        let lanes = operands.iter().filter(carries_data).map(|each| self.lanes_for(each));
        let steps = match term.form {
            Form::Map(Operation::Recipe(recipe), ..) => &self.recipes[recipe].steps[..],
            _ => &[],
        };
        let inner = steps.iter().map(|step| step.source.ty().scalar()).filter(|it| it.bits() > 1);
        let lanes = lanes.chain(inner.map(|element| self.machine.lanes(element)));
        lanes.chain(own).min().unwrap_or(self.machine.lanes(self.module.context().int(32)))
    }

    /// One register for each of the `wanted` vectors.
    pub fn evaluate(&mut self, term: &Term<'c>, wanted: &[Cells]) -> Vec<Register> {
        self.code.source = term.source;
        match &term.form {
            Form::Memory(view) => self.fetch(view, wanted),
            Form::Registers(_) => {
                let lanes =
                    |cells: &Cells| cells.iter().map(|&cell| Some(term.lane(cell?))).collect();
                self.code.gather(term.element, &wanted.iter().map(lanes).collect::<Vec<_>>())
            }
            Form::Splat(scalar) => {
                wanted.iter().map(|cells| self.code.splat(*scalar, cells.len() as u32)).collect()
            }
            Form::Scalar(scalar) => vec![*scalar; wanted.len()],
            Form::Map(operation, flags, operands) => {
                let operands: Vec<_> =
                    operands.iter().map(|each| self.evaluate(each, wanted)).collect();
                let apply = |(index, cells): (usize, &Cells)| {
                    let operands = operands.iter().map(|each| each[index]).collect();
                    self.code.source = term.source;
                    self.apply_at(cells, (*operation, *flags), term.element, operands)
                };
                wanted.iter().enumerate().map(apply).collect()
            }
            Form::Product => unreachable!("a product is filled in before it is evaluated"),
        }
    }

    fn apply_at(
        &mut self,
        cells: &Cells,
        (operation, flags): (Operation, FastMath),
        element: Type<'c>,
        mut operands: Vec<Register>,
    ) -> Register {
        if let Operation::Recipe(recipe) = operation {
            for step in &self.recipes[recipe].steps {
                let taken = step.operands.iter().map(|&place| operands[place]).collect();
                let (how, element) =
                    ((step.operation, step.source.fast_math()), step.source.ty().scalar());
                self.code.source = step.source;
                operands.push(self.apply_at(cells, how, element, taken));
            }
            return operands[operands.len() - 1];
        }
        if let Some(filler) = safe_padding(operation, element) {
            operands[1] = self.code.fill_padding(operands[1], |lane| cells[lane].is_none(), filler);
        }
        let ty = register_type(element, cells.len() as u32);
        self.code.add(Op::Apply(operation, flags), ty, &operands)
    }
}
