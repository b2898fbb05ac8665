//! The ways to tile a product that are worth trying.
//!
//! A register holds a *block* of the result: part of a column, part of a row, or a few of each. A
//! *tile* is as many blocks as stay in registers while the sum runs, and is found here by formula.
//! Which block is best depends on the shuffles it needs, so the planner tries each.

use std::fmt;

use itertools::{Itertools, iproduct};

use super::{
    Planner,
    cost::{LATENCY, Work},
    product::Product,
    shuffle::SECTION_BITS,
    term::Form,
};
use crate::matrix::shape::Shape;

/// The most multiply-adds that are written out without a loop.
const MOST_UNROLLED: u64 = 256;
/// A loop's body has at least this many, so that counting costs little.
const FEWEST_PER_ITERATION: u32 = 32;
/// Enough independent sums to keep the multipliers busy.
const ENOUGH_SUMS: u32 = 8;
/// A larger left operand does not stay in the first-level cache unless it is packed.
const CACHED_BYTES: u64 = 32 << 10;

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
    pub(super) fn tilings(&self, product: &Product<'c>) -> Vec<Tiling> {
        let blocks = self.blocks(product);
        let count = |&block: &Shape| blocks_in(product.shape(), block).elements();
        let fewest = blocks.iter().map(count).min().unwrap_or(1);
        // Shuffles can outweigh idle lanes, but not by much.
        let plausible = blocks.into_iter().filter(|block| count(block) <= 4 * fewest);
        let tilings = plausible.flat_map(|block| {
            self.packing_choices(product)
                .iter()
                .map(move |&packs| self.tiling(product, block, packs))
        });
        tilings.unique().collect()
    }

    /// Where to split off a few last rows, which would leave most of a register's lanes idle.
    pub(super) fn splits(&self, product: &Product<'c>) -> impl Iterator<Item = u32> + use<> {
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

    fn blocks(&self, product: &Product<'c>) -> Vec<Shape> {
        if product.multiplier.block_is_by_rows().is_some() {
            return vec![Shape::new(2, 2)];
        }
        let (shape, lanes) = (product.shape(), self.machine.lanes(product.result.element));
        let tallest = lanes.min(shape.rows.next_power_of_two());
        let mut blocks = vec![Shape::column(tallest)];
        if self.options.optimize
            && (shape.rows < lanes || product.right.reads_across() && shape.rows % lanes != 0)
        {
            let element = product.result.element;
            let mixes = self.machine.permutes_freely(element)
                || shape.rows <= 2
                || shape.rows * element.bits() == SECTION_BITS;
            let heights = (0..=tallest.ilog2()).rev().map(|power| 1 << power).chain([shape.rows]);
            let heights = heights.filter(|&rows| rows == 1 || mixes && shape.rows < lanes);
            let widest = shape.columns.next_power_of_two();
            blocks.extend(heights.map(|rows| Shape::new(rows, widest.min(lanes / rows))));
        } else if shape.rows == 1 {
            blocks.push(Shape::new(1, lanes.min(shape.columns.next_power_of_two())));
        }
        blocks.retain(|block| block.columns > 1 || block.rows == tallest);
        blocks
    }

    fn packing_choices(&self, product: &Product<'c>) -> &'static [bool] {
        let left = &product.left;
        let bytes = u64::from(left.shape.elements()) * self.module.size_of(left.element);
        let is_plain = matches!(left.form, Form::Memory(_)) && !left.reads_across();
        match () {
            _ if !self.options.optimize => &[false],
            _ if bytes > CACHED_BYTES
                && product.shape().columns >= 4 * self.machine.registers / 2 =>
            {
                &[true]
            }
            _ if is_plain && product.multiplier.group() == 1 => &[false],
            _ => &[false, true],
        }
    }

    fn tiling(&self, product: &Product<'c>, block: Shape, packs_left: bool) -> Tiling {
        let (blocks, steps) = (blocks_in(product.shape(), block), product.steps());
        let operations =
            u64::from(product.shape().elements()) * u64::from(product.left.shape.columns);
        let per_step = 1 + u64::from(product.multiplier.needs_temporary(&self.machine));
        let instructions = u64::from(blocks.elements()) * u64::from(steps) * per_step;
        let is_native = self.machine.lanes(product.result.element) > 1;
        let budget =
            if is_native && self.options.optimize { MOST_UNROLLED } else { MOST_UNROLLED / 4 };
        let unrolled = self.unrolls(operations, instructions <= budget);

        // An operand that is read across its columns is transposed a register's worth at a time.
        let run =
            (self.machine.lanes(product.left.element) / product.multiplier.group()).clamp(1, 16);
        let transposes = product.left.reads_across() && !packs_left && block.rows > 1
            || !product.right.reads_across()
                && block.columns > 1
                && product.multiplier.block_is_by_rows().is_none();
        let tile = match self.options.tile {
            Some((rows, columns)) => blocks_in(Shape::new(rows, columns), block).within(blocks),
            None if unrolled => self
                .tile_beside_left(product, blocks)
                .unwrap_or_else(|| self.best_tile(product, block, 0)),
            None => self.best_tile(product, block, if transposes { run } else { 0 }),
        };
        let wants_chains = product.may_reorder && self.options.optimize;
        let chains = if wants_chains {
            (ENOUGH_SUMS / tile.elements()).min(steps / ENOUGH_SUMS).max(1)
        } else {
            1
        };
        let chains = 1 << chains.ilog2();
        let is_ragged = !(product.shape().rows % block.rows).is_power_of_two()
            && !product.shape().rows.is_multiple_of(block.rows)
            && !self.machine.has_masks(product.left.element);
        let depth = match () {
            _ if unrolled => steps,
            _ if !self.options.optimize => 1,
            // The last step must not read past the matrix, and a loop would slow all steps to its pace.
            _ if is_ragged
                && !transposes
                && u64::from(tile.elements() * steps) <= MOST_UNROLLED =>
            {
                steps
            }
            _ if transposes || self.takes_lanes(product) => {
                run.min(if transposes { 16 } else { 4 }).max(chains)
            }
            _ => FEWEST_PER_ITERATION
                .div_ceil(tile.elements())
                .next_power_of_two()
                .min(8)
                .max(chains),
        };
        let tile = Shape::new(tile.rows * block.rows, tile.columns * block.columns)
            .within(product.shape());
        let packs_left = packs_left && !unrolled;
        Tiling { block, tile, depth: depth.min(steps), chains, packs_left, unrolled }
    }

    /// Whether the right operand is loaded as vectors, whose lanes serve several steps.
    fn takes_lanes(&self, product: &Product<'c>) -> bool {
        !self.machine.broadcasts_loads && !product.right.reads_across()
    }

    /// Whole columns, as many as fit beside a left operand that is already in registers.
    fn tile_beside_left(&self, product: &Product<'c>, blocks: Shape) -> Option<Shape> {
        let Form::Registers(lanes) = &product.left.form else { return None };
        let held = lanes.iter().map(|lane| lane.register).unique().count() as u32 + 1;
        let columns = self.machine.registers.checked_sub(held)? / blocks.rows;
        (columns > 0).then(|| Shape::new(blocks.rows, columns).within(blocks))
    }

    /// In blocks. `reserved` registers hold a transposed operand.
    fn best_tile(&self, product: &Product<'c>, block: Shape, reserved: u32) -> Shape {
        let blocks = blocks_in(product.shape(), block);
        if !self.options.optimize {
            return Shape::new(2, 2).within(blocks);
        }
        let temporary = u32::from(product.multiplier.needs_temporary(&self.machine));
        let fits = |tile: &Shape| {
            // One operand's registers are held, and the other's pass by one at a time.
            let held = if self.takes_lanes(product) && block.columns == 1 {
                tile.columns + tile.rows.min(2)
            } else {
                tile.rows.min(tile.columns) + 1
            };
            tile.elements() + held.max(reserved) + temporary <= self.machine.registers
        };
        let cycles = |tile: &Shape| -> f64 {
            let kinds = iproduct!(
                sizes(product.shape().rows, tile.rows * block.rows),
                sizes(blocks.columns, tile.columns)
            );
            let each = kinds.map(|((rows, down), (columns, across))| {
                self.step_cycles(product, block, rows, columns) * f64::from(down * across)
            });
            // Each size of tile has its own code.
            each.map(|cycles| cycles + 0.5).sum()
        };
        let most = Shape::new(self.machine.registers, self.machine.registers).within(blocks);
        let tiles = iproduct!(1..=most.rows, 1..=most.columns)
            .map(|(rows, columns)| Shape::new(rows, columns));
        let costed = tiles.filter(fits).map(|tile| (cycles(&tile), tile));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Shape::new(1, 1), |(_, tile)| tile)
    }

    /// The cycles for one step of the sum, in a tile of `height` rows and `across` blocks.
    fn step_cycles(&self, product: &Product<'c>, block: Shape, height: u32, across: u32) -> f64 {
        let (rows, columns) = (f64::from(height.div_ceil(block.rows)), f64::from(across));
        let lanes = f64::from(self.machine.lanes(product.result.element));
        let per_step = if product.multiplier.needs_temporary(&self.machine) { 2.0 } else { 1.0 };
        let splats = !self.machine.broadcasts_loads && !self.machine.multiplies_by_lane;
        let passes = |rows: u32| {
            self.machine.core.passes(rows * block.columns * product.result.element.bits())
        };
        let down: f64 =
            sizes(height, block.rows).map(|(rows, count)| passes(rows) * f64::from(count)).sum();
        let right_loads = if self.machine.broadcasts_loads { columns } else { columns / lanes };
        let loads = down + right_loads * passes(height.min(block.rows));
        let is_folded =
            height <= block.rows && self.machine.folds_broadcast_of(product.result.element);
        let shuffles = if splats { columns } else { 0.0 };
        let work = Work {
            loads,
            fills: if is_folded { down } else { loads },
            stores: 0.0,
            shuffles,
            arithmetic: down * columns * per_step,
            instructions: rows
                + if is_folded { 0.0 } else { right_loads }
                + shuffles
                + rows * columns * per_step,
        };
        work.cycles(self.machine.core, LATENCY)
    }
}

/// The sizes of the parts that `total` is cut into, each with how many there are.
fn sizes(total: u32, size: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
    [(size, total / size), (total % size, 1)].into_iter().filter(|&(size, count)| size * count > 0)
}
