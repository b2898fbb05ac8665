//! The sum of one tile: the innermost loop of a product.

use itertools::{Itertools, iproduct};

use super::{
    Product,
    layout::{Layout, Side},
    multiplier::addition,
    tiling::Tiling,
};
use crate::{
    llvm::Type,
    matrix::{
        kernel::Operation,
        plan::{
            Planner,
            code::{Code, Register, neutral, register_type},
            loops::Parts,
            memory::{Index, View},
            term::Term,
        },
        shape::Cell,
    },
};

/// Some consecutive steps of a sum.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: Index,
    pub steps: u32,
    /// How many of the first terms are padding.
    pub zeros: u32,
}

impl<'c> Planner<'_, 'c> {
    /// Runs `body` on the steps of a sum, `depth` at a time. The first stretch takes the remainder,
    /// and is outside the loop: it is given no registers to add to.
    pub fn for_each_stretch(
        &mut self,
        product: &Product<'c>,
        depth: u32,
        mut body: impl FnMut(&mut Self, Stretch, Vec<Register>) -> Vec<Register>,
    ) -> Vec<Register> {
        let count = (product.steps() - 1) / depth;
        let start = product.steps() - count * depth;
        let first = Stretch { first: Index::at(0), steps: start, zeros: product.leading_zeros() };
        let carried = body(self, first, vec![]);
        self.repeat(
            Parts { start, size: depth, count, unrolled: false },
            carried,
            |planner, first, carried| {
                body(planner, Stretch { first, steps: depth, zeros: 0 }, carried)
            },
        )
    }

    /// One tile, in registers. Its left operand comes from the `packed` panel, if there is one.
    pub fn multiply_tile(
        &mut self,
        product: &Product<'c>,
        packed: Option<&View<'c>>,
        layout: Layout,
        tiling: Tiling,
    ) -> Term<'c> {
        let (blocks, element) = (layout.blocks(), product.result.element);
        let count = blocks.elements() as usize;
        let narrowest = sum_type(layout, element, count - 1);
        let hides_right = blocks.rows > 1 && self.machine.reloads_half_of_broadcast(narrowest);
        let sums = self.for_each_stretch(product, tiling.depth, |planner, stretch, sums| {
            let left = match packed {
                Some(panel) => planner.packed_operands(panel, layout, stretch),
                None => planner.operands(product, Side::Left, layout, stretch),
            };
            let mut right = planner.operands(product, Side::Right, layout, stretch);
            if hides_right {
                right.iter_mut().for_each(|each| *each = planner.code.opaque(*each));
            }
            planner.add_steps(product, layout, tiling.chains as usize, [&left, &right], sums)
        });
        let totals: Vec<_> = (0..count)
            .filter_map(|block| {
                let chains = sums[block..].iter().copied().step_by(count);
                chains.tree_reduce(|a, b| self.code.binary(addition(element), a, b))
            })
            .collect();
        product.result.in_lanes(layout.shape, |cell| layout.lane(&totals, cell))
    }

    /// Adds the products of some steps' operands to `sums`, which lists the blocks of each chain,
    /// or is empty at the start. The steps take the chains in turn.
    fn add_steps(
        &mut self,
        product: &Product<'c>,
        layout: Layout,
        chains: usize,
        [left, right]: [&[Register]; 2],
        sums: Vec<Register>,
    ) -> Vec<Register> {
        let order = self.block_order(layout);
        let Planner { code, machine, .. } = self;
        let (blocks, element) = (layout.blocks(), product.result.element);
        code.source = product.result.source;
        let mut sums: Vec<_> = sums.into_iter().map(Some).collect();
        sums.resize(order.len() * chains, None);
        let steps = left.chunks(blocks.rows as usize).zip(right.chunks(blocks.columns as usize));
        for ((step, (left, right)), &(row, column)) in iproduct!(steps.enumerate(), &order) {
            let (left, right) = (left[row as usize], right[column as usize]);
            // The last row of blocks may be narrower, and takes only the first lanes.
            let lanes = Code::first_lanes(right, code.lanes(left));
            let operands = [left, code.gather_one(product.right.element, lanes)];
            let index = step % chains * order.len() + blocks.index((row, column)) as usize;
            let (ty, sum) = (sum_type(layout, element, index), sums[index]);
            sums[index] = Some(layout.multiplier.accumulate(code, machine, ty, sum, operands));
        }
        let zero = neutral(Operation::Binary(addition(element)), element);
        let or_zero = |(index, sum): (usize, Option<Register>)| {
            sum.unwrap_or_else(|| code.constant(zero, sum_type(layout, element, index).lanes()))
        };
        sums.into_iter().enumerate().map(or_zero).collect()
    }

    /// The operand with more registers changes slowest, so that each of them is live briefly.
    fn block_order(&self, layout: Layout) -> Vec<Cell> {
        let blocks = layout.blocks();
        let mut order: Vec<_> = blocks.cells().collect();
        if blocks.rows > blocks.columns || self.machine.multiplies_by_lane {
            order.sort_unstable();
        }
        order
    }
}

/// The type of the register at `index` among a tile's sums.
fn sum_type(layout: Layout, element: Type, index: usize) -> Type {
    register_type(element, layout.width(index as u32 % layout.blocks().rows))
}
