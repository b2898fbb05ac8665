//! Turns an expression into a term. One product can stay, to be computed tile by tile with the
//! rest of the term. Any other, and whatever else is not element-wise, is computed here first.

use super::{
    Planner,
    code::{Code, Op, Register},
    multiplier::Multiplier,
    product::Product,
    shuffle::Lane,
    term::{Form, Term},
    view::{Stride, View},
    widen::{Cells, Cut, padded},
};
use crate::{
    llvm::{CastOp, FastMath, Type, TypeKind, Value},
    matrix::{
        analyse::is_regular,
        kernel::{Access, Expression, Kind, Operation, may_reorder},
        shape::Shape,
    },
    target::FloatFormat,
};

/// Of all the stack that the stage uses: a cache line.
pub const STACK_ALIGNMENT: u64 = 64;

/// A term, and the product that is one of its leaves, if any is.
pub struct Formula<'c> {
    pub term: Term<'c>,
    pub product: Option<Product<'c>>,
}

impl<'c> From<Term<'c>> for Formula<'c> {
    fn from(term: Term<'c>) -> Self {
        Self { term, product: None }
    }
}

impl<'c> Planner<'_, 'c> {
    pub(super) fn formula(&mut self, expression: &Expression<'c>) -> Formula<'c> {
        let mut product = None;
        let term = self.bind(expression, &mut product);
        Formula { term, product }
    }

    /// `expression` as a term with no product left in it.
    pub(super) fn term(&mut self, expression: &Expression<'c>) -> Term<'c> {
        let formula = self.formula(expression);
        if formula.product.is_some() { self.compute(&formula) } else { formula.term }
    }

    /// `expression` as a term that is only read, with no arithmetic left in it.
    fn leaf(&mut self, expression: &Expression<'c>) -> Term<'c> {
        let formula = self.formula(expression);
        let is_ready = !matches!(formula.term.form, Form::Map(..) | Form::Product);
        if is_ready { formula.term } else { self.compute(&formula) }
    }

    pub(super) fn bind(
        &mut self,
        expression: &Expression<'c>,
        product: &mut Option<Product<'c>>,
    ) -> Term<'c> {
        let &Expression { source, shape, element, ref operands, .. } = expression;
        let term = |form| Term { source, shape, element, form };
        self.code.source = source;
        match expression.kind {
            Kind::Load { access, may_overlap } => {
                View { may_overlap, ..self.view(access, &term(Form::Product)) }.into()
            }
            Kind::Variable(variable) => match self.slots.of(variable) {
                Some(slot) => self.slot(slot, &term(Form::Product)).into(),
                None => term(self.variables[&variable].form.clone()),
            },
            Kind::Flat => self.unflatten(&term(Form::Product)),
            Kind::Splat(scalar) => term(Form::Splat(self.code.input(scalar))),
            Kind::Scalar => term(Form::Scalar(self.code.input(source))),
            Kind::Map(operation, flags) => {
                let operands = operands.iter().map(|each| self.bind(each, product)).collect();
                term(Form::Map(operation, flags, operands))
            }
            Kind::Transpose => self.leaf(&operands[0]).transposed(source),
            Kind::Product(_) if product.is_some() => self.term(expression),
            Kind::Product(flags) => self.bind_product(expression, flags, product),
            Kind::Reinterpret if operands[0].element == element => {
                let operand = self.term(&operands[0]);
                self.reshape(&operand, shape)
            }
            Kind::Reinterpret => {
                let operand = self.term(&operands[0]);
                let bytes = self.contiguous(&operand);
                let (base, alignment) = bytes.address(&mut self.code, (0, 0), 0);
                let view = self.packed(base, alignment, &term(Form::Product));
                View { may_overlap: bytes.may_overlap, ..view }.into()
            }
            Kind::Shuffle(ref mask) => {
                let length = operands[0].shape.elements();
                let mut lanes = vec![None; mask.len()];
                for (operand, first) in operands.iter().zip([0, length]) {
                    let picks =
                        mask.iter().map(|&index| u32::try_from(index).ok()?.checked_sub(first));
                    let picks = picks
                        .enumerate()
                        .filter_map(|(to, from)| Some((to, from.filter(|&from| from < length)?)));
                    let (places, indices): (Vec<_>, Vec<_>) = picks.unzip();
                    let operand = self.term(operand);
                    places
                        .into_iter()
                        .zip(self.pick(&operand, &indices))
                        .for_each(|(to, lane)| lanes[to] = Some(lane));
                }
                let any = Lane { register: self.code.input(element.poison()), index: 0 };
                term(Form::Registers(lanes.into_iter().map(|lane| lane.unwrap_or(any)).collect()))
            }
        }
    }

    fn bind_product(
        &mut self,
        expression: &Expression<'c>,
        flags: FastMath,
        slot: &mut Option<Product<'c>>,
    ) -> Term<'c> {
        if let Some(widened) = self.through_single_precision(expression, flags) {
            return self.bind(&widened, slot);
        }
        let multiplier = Multiplier::choose(&self.machine, expression, flags);
        if let Some(term) = self.with_offset_bytes(expression, flags, multiplier, slot) {
            return term;
        }
        let &Expression { source, shape, element, ref operands, .. } = expression;
        let [left, right] =
            [0, 1].map(|side| multiplier.narrow(self.module.context(), &operands[side]));
        let may_reorder = may_reorder(element, flags);
        let is_dot = may_reorder && shape.elements() == 1;
        let left = self.term(&left);
        // Each element of the right operand is used by itself, and by every row of tiles.
        let right = if is_dot { self.term(&right) } else { self.leaf(&right) };
        let result = Term { source, shape, element, form: Form::Product };
        let product = Product { left, right, result: result.clone(), multiplier, may_reorder };
        if is_dot {
            let register = self.dot_product(&product);
            return result.in_lanes(shape, |_| Lane { register, index: 0 });
        }
        *slot = Some(product);
        result
    }

    /// A bfloat16 product as a single-precision one, if an instruction can then take it.
    fn through_single_precision(
        &self,
        product: &Expression<'c>,
        flags: FastMath,
    ) -> Option<Expression<'c>> {
        let single = self.module.context().float(FloatFormat::Single);
        let (source, element) = (product.source, product.element);
        let widened = (element.kind() == TypeKind::Float(FloatFormat::BFloat)).then(|| {
            Expression { element: single, ..product.clone() }
                .map_operands(|operand| operand.cast(source, CastOp::FpExt, single))
        })?;
        matches!(Multiplier::choose(&self.machine, &widened, flags), Multiplier::Widening { .. })
            .then(|| widened.cast(source, CastOp::FpTrunc, element))
    }

    /// The lanes that hold the elements of `term` with these indices.
    pub(super) fn pick(&mut self, term: &Term<'c>, indices: &[u32]) -> Vec<Lane> {
        let cells = |indices: &[u32]| {
            indices.iter().map(|&index| term.shape.cell(index)).collect::<Vec<_>>()
        };
        if matches!(term.form, Form::Registers(_)) {
            return cells(indices).into_iter().map(|cell| term.lane(cell)).collect();
        }
        let lanes = self.lanes_for(term);
        let wanted: Vec<_> =
            indices.chunks(lanes as usize).map(|chunk| padded(cells(chunk))).collect();
        let registers = self.evaluate(term, &wanted);
        let lane =
            |place| Lane { register: registers[(place / lanes) as usize], index: place % lanes };
        (0..indices.len() as u32).map(lane).collect()
    }

    /// Computes a formula: into registers if it is small, and otherwise into scratch memory.
    fn compute(&mut self, formula: &Formula<'c>) -> Term<'c> {
        let term = &formula.term;
        if !term.shape.is_large() {
            return self.bind_in_registers(formula);
        }
        // Padding the columns aligns them.
        let lanes = self.machine.lanes(term.element).min(term.shape.rows.next_power_of_two());
        let scratch = self.scratch(term, term.shape.rows.next_multiple_of(lanes));
        self.store(formula, &scratch);
        scratch.into()
    }

    pub(super) fn store(&mut self, formula: &Formula<'c>, to: &View<'c>) {
        match &formula.product {
            Some(product) => self.store_product(&formula.term, product, to),
            None => self.store_elements(&formula.term, to),
        }
    }

    pub(super) fn bind_in_registers(&mut self, formula: &Formula<'c>) -> Term<'c> {
        let in_natural_cut = |planner: &mut Self, term: &Term<'c>| {
            let lanes = planner.lanes_for(term);
            let registers = planner.evaluate(term, &natural_cells(term.shape, lanes));
            in_natural_registers(term, lanes, &registers)
        };
        let Some(product) = &formula.product else { return in_natural_cut(self, &formula.term) };
        self.cheapest(&self.tilings(product), |planner, tiling| {
            let result = planner.multiply(product, tiling);
            in_natural_cut(planner, &formula.term.with_product(&result))
        })
    }

    pub(super) fn reshape(&mut self, term: &Term<'c>, shape: Shape) -> Term<'c> {
        term.reshaped(shape).unwrap_or_else(|| {
            let copy: Term = if term.shape.is_large() {
                self.contiguous(term).into()
            } else {
                self.bind_in_registers(&term.clone().into())
            };
            self.reshape(&copy, shape)
        })
    }

    /// The elements of `term` in memory, in column-major order.
    pub(super) fn contiguous(&mut self, term: &Term<'c>) -> View<'c> {
        if let Form::Memory(view) = term.form
            && let Some(view) = view.reshaped(term.shape)
        {
            return view;
        }
        let scratch = self.scratch(term, term.shape.rows);
        self.store_elements(term, &scratch);
        scratch
    }

    /// The flat vector that is the source of `like`, as a term.
    fn unflatten(&mut self, like: &Term<'c>) -> Term<'c> {
        if like.shape.is_large() && like.source.const_element(0).is_some() {
            let base = self.code.add(Op::Table(like.source), self.code.pointer_type, &[]);
            return self.packed(base, STACK_ALIGNMENT, like).into();
        }
        let register = self.code.input(like.source);
        if like.shape.is_large() && is_regular(self.module, like.element) {
            let scratch = self.scratch(like, like.shape.rows);
            self.store_flat(register, &scratch);
            return scratch.into();
        }
        let whole =
            like.in_lanes(like.shape, |cell| Lane { register, index: like.shape.index(cell) });
        self.bind_in_registers(&whole.into())
    }

    /// The flat vector of `term`, for users that know no shape.
    pub(super) fn flatten(&mut self, term: &Term<'c>) -> Register {
        if let Form::Memory(view) = term.form
            && is_regular(self.module, term.element)
        {
            let ty = term.element.vector(term.shape.elements());
            return self.code.load(ty, view.base, view.whole());
        }
        let wanted = natural_cells(term.shape, self.lanes_for(term));
        let registers = self.evaluate(term, &wanted);
        let trimmed = |(cells, register): (&Cells, Register)| {
            Code::first_lanes(register, cells.iter().flatten().count() as u32)
        };
        let parts: Vec<_> = wanted.iter().zip(registers).map(trimmed).collect();
        self.code.concatenate(term.element, &parts)
    }

    pub(super) fn store_flat(&mut self, vector: Register, to: &View<'c>) {
        self.code.effect(Op::Store(to.whole()), &[vector, to.base]);
    }

    /// The memory that a load or store names, with the shape and element of `like`.
    pub(super) fn view(&mut self, access: Access<'c>, like: &Term<'c>) -> View<'c> {
        /// Larger strides are left to run time, so that no offset overflows here.
        const LARGEST_FIXED_STRIDE: u64 = u32::MAX as u64;
        let base = self.code.input(access.address);
        let mut view =
            View { volatile: access.volatile, ..self.packed(base, access.alignment, like) };
        let is_packed = |stride: &Value| {
            like.shape.columns == 1 || stride.as_unsigned() == Some(like.shape.rows.into())
        };
        if let Some(stride) =
            access.strided.map(|(_, stride)| stride).filter(|stride| !is_packed(stride))
        {
            let stride = match stride.as_unsigned().filter(|&stride| stride <= LARGEST_FIXED_STRIDE)
            {
                Some(stride) => Stride::Fixed(stride),
                None => Stride::Varying(self.index_from(stride)),
            };
            view = View { stored: like.shape, transposed: false, stride, reach: 0, ..view };
        }
        View { reach: if access.volatile { 0 } else { view.reach }, ..view }
    }

    /// An unsigned integer of any width as an index.
    pub(super) fn index_from(&mut self, value: Value<'c>) -> Register {
        let (register, ty) = (self.code.input(value), self.code.index_type);
        let cast = if value.ty().bits() < ty.bits() { CastOp::ZExt } else { CastOp::Trunc };
        if value.ty() == ty {
            register
        } else {
            self.code.apply(Operation::Cast(cast), ty, &[register])
        }
    }

    pub(super) fn slot(&mut self, slot: usize, like: &Term<'c>) -> View<'c> {
        let base = self.code.add(Op::Slot(slot), self.code.pointer_type, &[]);
        self.packed(base, STACK_ALIGNMENT, like)
    }

    /// New memory for a matrix such as `like`, whose columns are `stride` elements apart.
    pub(super) fn scratch(&mut self, like: &Term<'c>, stride: u32) -> View<'c> {
        let reach = u64::from(stride) * u64::from(like.shape.columns);
        let bytes = reach * self.module.size_of(like.element);
        let base = self.code.push(Op::Scratch(bytes), self.code.pointer_type, &[]);
        let view = self.packed(base, STACK_ALIGNMENT, like);
        if stride == like.shape.rows {
            return view;
        }
        let spare_rows = stride - like.shape.rows;
        View {
            stored: like.shape,
            transposed: false,
            stride: Stride::Fixed(stride.into()),
            reach,
            spare_rows,
            ..view
        }
    }

    fn packed(&self, base: Register, alignment: u64, like: &Term<'c>) -> View<'c> {
        let element: (Type, u64) = (like.element, self.module.size_of(like.element));
        View::packed(base, alignment, element, like.shape, like.source)
    }
}

/// The vectors that a matrix is kept in between kernels.
pub fn natural_cells(shape: Shape, lanes: u32) -> Vec<Cells> {
    Cut::natural(shape).runs(shape, lanes).map(|run| run.cells(shape)).collect()
}

/// The matrix such as `like` whose natural vectors are `registers`.
pub fn in_natural_registers<'c>(like: &Term<'c>, lanes: u32, registers: &[Register]) -> Term<'c> {
    let runs = Cut::natural(like.shape).runs(like.shape, lanes).zip(registers);
    let lanes = runs
        .flat_map(|(run, &register)| (0..run.length).map(move |index| Lane { register, index }));
    like.with(like.shape, Form::Registers(lanes.collect()))
}
