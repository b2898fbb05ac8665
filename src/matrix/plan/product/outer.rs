//! A column times a row, as an element-wise kernel.
//!
//! Each element is one product, so a vector may run on from one column into the next. A result
//! whose columns do not fill vectors is then loaded and stored in whole ones.

use super::{Multiplier, Product, addition};
use crate::{
    llvm::{BinaryOp, FastMath},
    matrix::{
        kernel::Operation,
        plan::{
            Planner,
            memory::View,
            term::{Form, Term},
        },
    },
};

impl<'c> Planner<'_, 'c> {
    pub(super) fn suits_elementwise(&self, product: &Product<'c>, to: &View<'c>) -> bool {
        let (shape, lanes) = (product.shape(), self.machine.lanes(product.result.element));
        self.options.optimize
            && self.options.tile.is_none()
            && product.length() == 1
            && matches!(product.multiplier, Multiplier::Plain { .. })
            && !shape.rows.is_multiple_of(lanes)
            && self.unrolls(
                shape.elements().into(),
                shape.elements() <= lanes * 2 * self.machine.registers,
            )
            && to.is_contiguous()
            && !to.volatile
    }

    pub(super) fn store_elementwise(
        &mut self,
        term: &Term<'c>,
        product: &Product<'c>,
        to: &View<'c>,
    ) {
        let (Product { result, multiplier, start, .. }, shape) = (product, product.shape());
        let name = multiplier.name(start.is_some());
        self.note(result.source, format!("{}: element by element, {name}", product.title()));
        let [column, row] =
            [&product.left, &product.right].map(|it| self.bind_in_registers(&it.clone().into()));
        let factors = vec![
            column.in_lanes(shape, |(at, _)| column.lane((at, 0))),
            row.in_lanes(shape, |(_, at)| row.lane((0, at))),
        ];
        let apply = |operation, operands| {
            result.with(shape, Form::Map(operation, FastMath::empty(), operands))
        };
        let multiply =
            Operation::Binary(if result.element.is_int() { BinaryOp::Mul } else { BinaryOp::FMul });
        let sums = match (start.clone(), multiplier) {
            (None, _) => apply(multiply, factors),
            (Some(start), Multiplier::Plain { fused: true }) => {
                apply(Operation::uniform("llvm.fmuladd"), [factors, vec![start]].concat())
            }
            (Some(start), _) => apply(
                Operation::Binary(addition(result.element)),
                vec![start, apply(multiply, factors)],
            ),
        };
        self.store_block(&term.with_product(&sums), &View { exact: true, ..*to });
    }
}
