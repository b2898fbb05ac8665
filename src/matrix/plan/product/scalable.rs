//! Products in scalable vectors: SVE's where they are wider than NEON's, and SME's outer products.
//!
//! Steps have fixed lengths, so such a product is a call of a routine that works at any length.
//! It only multiplies. What surrounds the product is a second pass over its result.

use std::fmt;

use super::{Multiplier, Product};
use crate::{
    llvm::{Type, TypeKind},
    matrix::{
        plan::{
            Planner,
            code::{Op, Register},
            cost::{Estimate, LOOP_OVERHEAD, Machine, Work},
            memory::{Stride, View},
            term::{Form, Term},
        },
        shape::Shape,
    },
    target::FloatFormat,
};

/// The length to expect of streaming vectors. Every core with SME so far has it.
const STREAMING_BITS: u32 = 512;
/// An allowance for entering and leaving streaming mode, which clears every vector register and
/// hands the operands to a unit beyond the first-level cache.
const MODE_CHANGE_CYCLES: f64 = 300.0;
/// On Apple's M4, as Remke and Breuer measured in "Hello SME!": an outer product, and a row of ZA
/// to or from memory.
const OUTER_PRODUCT_CYCLES: f64 = 1.0;
const SLICE_CYCLES: f64 = 2.0;
/// A call, its predicates and the saving of registers.
const CALL_CYCLES: f64 = 20.0;
/// The columns of an SVE tile, for each number of vectors down from 1. The sums fit the 32
/// registers even if LLVM loads all of a step's operands first.
const SVE_TILE_COLUMNS: [u32; 4] = [14, 9, 6, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// With tiles of so many vectors down.
    Sve(u32),
    Sme,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sve(1) => write!(f, "SVE, tiles of 1 vector down"),
            Self::Sve(vectors) => write!(f, "SVE, tiles of {vectors} vectors down"),
            Self::Sme => write!(f, "SME's outer products"),
        }
    }
}

/// Its operands are an address and a stride for each of the result, the left and the right. SME
/// needs the right operand by rows: unless it is so already, one more address has room for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Routine<'c> {
    pub unit: Unit,
    pub element: Type<'c>,
    pub shape: Shape,
    /// The terms of each sum.
    pub length: u32,
    pub right_is_by_rows: bool,
    pub fused: bool,
}

impl Routine<'_> {
    /// The columns of an SVE tile with so many `vectors` down, with the tiles made nearly equal.
    pub fn tile_columns(self, vectors: u32) -> u32 {
        let columns = self.shape.columns;
        columns.div_ceil(columns.div_ceil(SVE_TILE_COLUMNS[vectors as usize - 1]))
    }

    pub(in crate::matrix::plan) fn estimate(self, machine: &Machine) -> Estimate {
        let (Shape { rows, columns }, length) = (self.shape, f64::from(self.length));
        let Unit::Sve(vectors) = self.unit else {
            let lanes = STREAMING_BITS / self.element.bits();
            let [down, across] = [rows, columns].map(|it| f64::from(2 * it.div_ceil(2 * lanes)));
            let turned = if self.right_is_by_rows { 0.0 } else { 2.0 * length * across };
            let slices = turned + 2.0 * down * across * f64::from(lanes);
            let products = OUTER_PRODUCT_CYCLES * down * across * length;
            let cycles = MODE_CHANGE_CYCLES + products + SLICE_CYCLES * slices;
            return Estimate { cycles, limit: "matrix unit" };
        };
        let bits = machine.scalable_bits.unwrap_or(machine.bits);
        let bands = rows.div_ceil(vectors * bits / self.element.bits());
        let width = self.tile_columns(vectors);
        let tiles = f64::from(bands * columns) / f64::from(width);
        let (sums, loads) = (f64::from(vectors * width), f64::from(vectors + width));
        let passes = machine.scalable_passes;
        let additions = if self.fused || self.element.is_int() { 0.0 } else { sums };
        let step = Work {
            multiplications: sums * passes,
            other_arithmetic: additions * passes,
            loads: loads * passes,
            instructions: sums + additions + loads + LOOP_OVERHEAD,
            latency: machine.core.latency.into(),
            ..Work::default()
        };
        let (cycles, limit) = step.cycles(machine.core);
        Estimate { cycles: CALL_CYCLES + tiles * (length * cycles + sums * passes), limit }
    }
}

impl<'c> Planner<'_, 'c> {
    pub(super) fn scalable_units(
        &self,
        product: &Product<'c>,
    ) -> impl Iterator<Item = Unit> + use<> {
        let (machine, element) = (&self.machine, product.result.element);
        let is_candidate = self.options.optimize
            && self.options.tile.is_none()
            && product.start.is_none()
            && product.length() > 1
            && !product.shape().is_vector()
            && matches!(product.multiplier, Multiplier::Plain { .. });
        let has_tiles = match element.kind() {
            TypeKind::Float(FloatFormat::Single) => true,
            TypeKind::Float(FloatFormat::Double) => machine.target.has("sme-f64f64"),
            _ => false,
        };
        let is_fused = matches!(product.multiplier, Multiplier::Plain { fused: true });
        let sme = is_candidate && machine.has_outer_products && has_tiles && is_fused;
        let has_lanes =
            machine.lanes(element) > 1 && element.kind() != TypeKind::Float(FloatFormat::BFloat);
        let sve = is_candidate && machine.scalable_bits.is_some() && has_lanes;
        let heights = (1..=SVE_TILE_COLUMNS.len() as u32).filter(move |_| sve);
        heights.map(Unit::Sve).chain(sme.then_some(Unit::Sme))
    }

    pub(super) fn store_by_routine(
        &mut self,
        term: &Term<'c>,
        product: &Product<'c>,
        to: &View<'c>,
        unit: Unit,
    ) {
        self.note(product.result.source, format!("{}: {unit}", product.title()));
        let (shape, length) = (product.shape(), product.length());
        let is_direct = matches!(term.form, Form::Product) && self.is_addressable(to, false);
        let result = if is_direct { *to } else { self.scratch(&product.result, shape.rows) };
        let [left, right] =
            [(&product.left, false), (&product.right, true)].map(|(term, by_rows)| {
                let term = if is_direct { self.apart_from(term, to, false) } else { term.clone() };
                self.addressable(&term, by_rows)
            });
        let mut operands: Vec<_> =
            [result, left, right].iter().flat_map(|view| self.address_and_stride(view)).collect();
        if unit == Unit::Sme && !right.transposed {
            operands.push(self.scratch(&product.right, length).base);
        }
        let routine = Routine {
            unit,
            element: product.result.element,
            shape,
            length,
            right_is_by_rows: right.transposed,
            fused: matches!(product.multiplier, Multiplier::Plain { fused: true }),
        };
        self.code.source = product.result.source;
        self.code.effect(Op::Call(routine), &operands);
        if !is_direct {
            self.store_elements(&term.with_product(&result.into()), to);
        }
    }

    fn is_addressable(&self, view: &View<'c>, may_be_by_rows: bool) -> bool {
        let is_plain = !view.volatile && self.code.ty(view.base) == self.code.pointer_type;
        is_plain && (may_be_by_rows || !view.transposed)
    }

    /// `term` in memory that a routine can read.
    fn addressable(&mut self, term: &Term<'c>, may_be_by_rows: bool) -> View<'c> {
        if let Form::Memory(view) = term.form
            && self.is_addressable(&view, may_be_by_rows)
        {
            return view;
        }
        let copy = self.scratch(term, term.shape.rows);
        self.store_elements(term, &copy);
        copy
    }

    fn address_and_stride(&mut self, view: &View<'c>) -> [Register; 2] {
        let stride = match view.stride {
            Stride::Fixed(stride) => self.code.index(stride),
            Stride::Varying(stride) => stride,
        };
        [view.address(&mut self.code, (0, 0), 0).0, stride]
    }
}
