//! The ways to tile a product that are worth trying.
//!
//! A register holds a *block* of the result: part of a column, part of a row, or a few of each. A
//! *tile* is as many blocks as stay in registers while the sum runs, and `tile_size` finds it by
//! formula. Which block is best depends on the shuffles it needs, so the planner tries each.

use std::fmt;

use itertools::Itertools;

use super::Product;
use crate::matrix::{
    plan::{Planner, code::SECTION_BITS, loops::LARGEST_TRANSPOSE, term::Form},
    shape::Shape,
};

/// The most multiply-adds that are written out without a loop.
const MOST_UNROLLED: u64 = 256;
/// The same, without optimization or without vectors of the element.
const MOST_UNROLLED_IF_SLOW: u64 = 64;
/// A loop's body has at least this many, so that counting costs little.
const FEWEST_PER_ITERATION: u32 = 32;
/// The most steps in a loop's body, unless transposing or partial sums call for more.
const DEEPEST: u32 = 8;
/// The most steps that take their right operand from the lanes of one load.
const MOST_LANES_TAKEN: u32 = 4;
/// Enough independent sums to keep the multipliers busy.
const ENOUGH_SUMS: u32 = 8;
/// A partial sum of fewer steps does not repay the addition that joins it to the others.
const SHORTEST_CHAIN: u32 = 8;
/// A larger left operand does not stay in the first-level cache unless it is packed.
const CACHED_BYTES: u64 = 32 << 10;
/// How many times the fewest registers a block may need. Shuffles can outweigh idle lanes, but not
/// by much.
const MOST_WASTE: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    pub block: Shape,
    pub tile: Shape,
    /// How many steps of the sum each run of the innermost loop takes.
    pub depth: u32,
    /// How many partial sums each block has.
    pub chains: u32,
    /// Whether each row of tiles first copies its left operand, in the order that it is read.
    pub packs_left: bool,
    pub unrolled: bool,
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let strategy = if self.unrolled { "unrolled" } else { "loops over" };
        write!(f, "{strategy} {} tiles, {} to a register", self.tile, self.block)?;
        if self.chains > 1 {
            write!(f, ", {} partial sums", self.chains)?;
        }
        f.write_str(if self.packs_left { ", left operand packed" } else { "" })
    }
}

/// How many blocks it takes to cover `shape`, down and across.
pub fn blocks_in(shape: Shape, block: Shape) -> Shape {
    Shape::new(shape.rows.div_ceil(block.rows), shape.columns.div_ceil(block.columns))
}

impl<'c> Planner<'_, 'c> {
    pub fn tilings(&self, product: &Product<'c>) -> Vec<Tiling> {
        let blocks = self.blocks(product);
        let count = |&block: &Shape| blocks_in(product.shape(), block).elements();
        let fewest = blocks.iter().map(count).min().unwrap_or(1);
        let plausible = blocks.into_iter().filter(|block| count(block) <= MOST_WASTE * fewest);
        let tilings = plausible.flat_map(|block| {
            self.packing_choices(product)
                .iter()
                .map(move |&packs| self.tiling(product, block, packs))
        });
        tilings.unique().collect()
    }

    /// Where to split off a few last rows, which would leave most of a register's lanes idle.
    pub fn splits(&self, product: &Product<'c>) -> impl Iterator<Item = u32> + use<> {
        let (shape, element) = (product.shape(), product.result.element);
        let lanes = self.machine.lanes(element).min(self.machine.core.lanes(element));
        let rest = shape.rows % lanes;
        let is_promising = self.options.optimize
            && self.options.tile.is_none()
            && shape.rows > lanes
            && shape.columns >= lanes
            && (1..=lanes / 2).contains(&rest);
        is_promising.then_some(shape.rows - rest).into_iter()
    }

    /// The shapes that one register of the result might have.
    fn blocks(&self, product: &Product<'c>) -> Vec<Shape> {
        if product.multiplier.makes_block() {
            return vec![Shape::new(2, 2)];
        }
        let (shape, element) = (product.shape(), product.result.element);
        let lanes = self.machine.lanes(element);
        let tallest = lanes.min(shape.rows.next_power_of_two());
        let of_height =
            |rows: u32| Shape::new(rows, shape.columns.next_power_of_two().min(lanes / rows));
        let is_short = shape.rows < lanes;
        let rows_suit_better = product.right.reads_across() && shape.rows % lanes != 0;
        let mut blocks = vec![Shape::column(tallest)];
        if self.options.optimize && (is_short || rows_suit_better) {
            let mixes_cheaply = self.machine.permutes_freely(element)
                || shape.rows <= 2
                || shape.rows * element.bits() == SECTION_BITS;
            let heights = (0..=tallest.ilog2()).rev().map(|power| 1 << power).chain([shape.rows]);
            let heights = heights.filter(|&rows| rows == 1 || mixes_cheaply && is_short);
            blocks.extend(heights.map(of_height));
        } else if shape.rows == 1 {
            blocks.push(of_height(1));
        }
        blocks.retain(|block| block.columns > 1 || block.rows == tallest);
        blocks
    }

    /// The values of [`Tiling::packs_left`] to try.
    fn packing_choices(&self, product: &Product<'c>) -> &'static [bool] {
        let left = &product.left;
        let bytes = u64::from(left.shape.elements()) * self.module.size_of(left.element);
        let is_read_often = product.shape().columns >= 2 * self.machine.registers;
        let is_plain = matches!(left.form, Form::Memory(_)) && !left.reads_across();
        match () {
            _ if !self.options.optimize => &[false],
            _ if bytes > CACHED_BYTES && is_read_often => &[true],
            _ if is_plain && product.multiplier.group() == 1 => &[false],
            _ => &[false, true],
        }
    }

    fn tiling(&self, product: &Product<'c>, block: Shape, packs_left: bool) -> Tiling {
        let blocks = blocks_in(product.shape(), block);
        let unrolled = self.unrolls_product(product, blocks);
        let transposes = transposes_operand(product, block, packs_left);
        let tile = match self.options.tile {
            Some((rows, columns)) => blocks_in(Shape::new(rows, columns), block).within(blocks),
            None if unrolled => self
                .tile_beside_left(product, blocks)
                .unwrap_or_else(|| self.best_tile(product, block, 0)),
            None if transposes => self.best_tile(product, block, self.steps_per_register(product)),
            None => self.best_tile(product, block, 0),
        };
        let (sums, steps) = (tile.elements(), product.steps());
        let chains = self.chains(product, sums);
        let depth = if unrolled { steps } else { self.depth(product, block, sums, transposes) };
        let tile = Shape::new(tile.rows * block.rows, tile.columns * block.columns);
        Tiling {
            block,
            tile: tile.within(product.shape()),
            depth: depth.max(chains).min(steps),
            chains,
            packs_left: packs_left && !unrolled,
            unrolled,
        }
    }

    fn unrolls_product(&self, product: &Product<'c>, blocks: Shape) -> bool {
        let operations =
            u64::from(product.shape().elements()) * u64::from(product.left.shape.columns);
        let per_step = 1 + u64::from(product.multiplier.needs_temporary(&self.machine));
        let instructions = u64::from(blocks.elements()) * u64::from(product.steps()) * per_step;
        let is_fast = self.options.optimize && self.machine.lanes(product.result.element) > 1;
        let budget = if is_fast { MOST_UNROLLED } else { MOST_UNROLLED_IF_SLOW };
        self.unrolls(operations, instructions <= budget)
    }

    /// How many steps one register of an operand holds, and so how many are transposed at once.
    pub fn steps_per_register(&self, product: &Product<'c>) -> u32 {
        let lanes = self.machine.lanes(product.left.element);
        (lanes / product.multiplier.group()).clamp(1, LARGEST_TRANSPOSE)
    }

    /// How many partial sums to keep for each of a tile's `sums`: a power of two.
    fn chains(&self, product: &Product<'c>, sums: u32) -> u32 {
        if !product.may_reorder || !self.options.optimize {
            return 1;
        }
        let useful = (ENOUGH_SUMS / sums).min(product.steps() / SHORTEST_CHAIN);
        1 << useful.max(1).ilog2()
    }

    /// How many steps the innermost loop should take at a time, in a tile of so many `sums`.
    fn depth(&self, product: &Product<'c>, block: Shape, sums: u32, transposes: bool) -> u32 {
        let (last_rows, steps) = (product.shape().rows % block.rows, product.steps());
        let is_ragged = last_rows > 0
            && !last_rows.is_power_of_two()
            && !self.machine.has_masks(product.left.element);
        match () {
            _ if !self.options.optimize => 1,
            _ if transposes => self.steps_per_register(product),
            // The last step must not read past the matrix, and a loop would slow all steps to its pace.
            _ if is_ragged && u64::from(sums * steps) <= MOST_UNROLLED => steps,
            _ if self.takes_lanes(product) => {
                self.steps_per_register(product).min(MOST_LANES_TAKEN)
            }
            _ => FEWEST_PER_ITERATION.div_ceil(sums).next_power_of_two().min(DEEPEST),
        }
    }
}

/// Whether the lanes of `block` run across the way that an operand lies in memory.
fn transposes_operand(product: &Product, block: Shape, packs_left: bool) -> bool {
    let left = block.rows > 1 && product.left.reads_across() && !packs_left;
    let right =
        block.columns > 1 && !product.right.reads_across() && !product.multiplier.makes_block();
    left || right
}
