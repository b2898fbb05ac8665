//! How many blocks make a tile: of the sizes that fit the registers, the fastest by a formula.

use itertools::{Itertools, iproduct};

use super::{Product, tiling::blocks_in};
use crate::matrix::{
    plan::{
        Planner,
        cost::{LATENCY, Work},
        term::Form,
    },
    shape::Shape,
};

/// The cycles charged for each size of tile, since each has its own code.
const CYCLES_PER_SIZE: f64 = 0.5;

impl<'c> Planner<'_, 'c> {
    /// Whether the right operand is loaded as vectors, whose lanes serve several steps.
    pub fn takes_lanes(&self, product: &Product<'c>) -> bool {
        !self.machine.broadcasts_loads && !product.right.reads_across()
    }

    /// Whole columns, as many as fit beside a left operand that is already in registers.
    pub fn tile_beside_left(&self, product: &Product<'c>, blocks: Shape) -> Option<Shape> {
        let Form::Registers(lanes) = &product.left.form else { return None };
        let held = lanes.iter().map(|lane| lane.register).unique().count() as u32 + 1;
        let columns = self.machine.registers.checked_sub(held)? / blocks.rows;
        (columns > 0).then(|| Shape::new(blocks.rows, columns).within(blocks))
    }

    /// In blocks. `reserved` registers hold a transposed operand.
    pub fn best_tile(&self, product: &Product<'c>, block: Shape, reserved: u32) -> Shape {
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
            each.map(|cycles| cycles + CYCLES_PER_SIZE).sum()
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
