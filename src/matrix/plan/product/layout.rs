//! How the blocks of one tile, and their operands, lie in registers.

use super::{multiplier::Multiplier, tiling::blocks_in};
use crate::llvm::Type;
use crate::matrix::{
    plan::code::{Cells, Lane, Register, SECTION_BITS},
    shape::{Cell, Shape},
};

/// Of the columns whose operand a load could broadcast, one in so many comes in bundles.
pub const BUNDLED_ONE_IN: usize = 2;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The tile's.
    pub shape: Shape,
    pub block: Shape,
    pub multiplier: Multiplier,
    /// Whether a last block that would not be full starts early, if there is one above it.
    pub overlaps: bool,
    /// Whether that block may have a narrower register than those above it.
    pub narrows: bool,
    /// Whether the right operand comes in bundles.
    pub bundled: bool,
}

/// One of a product's operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Layout {
    pub fn blocks(self) -> Shape {
        blocks_in(self.shape, self.block)
    }

    /// The lanes in each register of a row of blocks. The last row's may be narrower.
    pub fn width(self, block_row: u32) -> u32 {
        let rows = self.block.rows.min(self.shape.rows - block_row * self.block.rows);
        let is_narrower = self.block.columns == 1 && (self.narrows || block_row == 0);
        let used = if is_narrower { rows } else { self.block.elements() };
        used.next_power_of_two().max(self.multiplier.fewest_lanes())
    }

    /// Whether a column of blocks takes its right operand from bundles. Where broadcasts would do,
    /// only a few columns change over, which is enough to relieve the loads.
    pub fn bundles(self, block_column: usize) -> bool {
        self.bundled && (self.block.columns > 1 || block_column.is_multiple_of(BUNDLED_ONE_IN))
    }

    /// How many steps a bundle has.
    pub fn span(self, element: Type) -> u32 {
        span(self.block, element)
    }

    /// The first row in a row of blocks.
    pub fn top(self, block_row: u32) -> u32 {
        let top = block_row * self.block.rows;
        if self.overlaps && block_row > 0 {
            top.min(self.shape.rows - self.width(block_row))
        } else {
            top
        }
    }

    /// How many rows of the left operand, or columns of the right, it takes to make `shape`.
    fn extent(side: Side, shape: Shape) -> u32 {
        if side == Side::Left { shape.rows } else { shape.columns }
    }

    /// The rows of the left operand, or the columns of the right, in the lanes of a block's operand.
    pub fn lines(self, side: Side, block: u32) -> Vec<Option<u32>> {
        let (per_block, total) = (Self::extent(side, self.block), Self::extent(side, self.shape));
        let lanes = match side {
            _ if self.multiplier.makes_block() => per_block,
            Side::Left => self.width(block),
            Side::Right => self.width(0),
        };
        let first = if side == Side::Left { self.top(block) } else { block * per_block };
        let line = |lane| {
            let within = self.line_within_block(side, lane).filter(|&line| line < per_block)?;
            Some(first + within).filter(|&line| line < total)
        };
        (0..lanes).map(line).collect()
    }

    fn line_within_block(self, side: Side, lane: u32) -> Option<u32> {
        match side {
            _ if self.multiplier.makes_block() => Some(lane),
            Side::Left if self.block.columns == 1 => Some(lane),
            Side::Right if self.block.columns == 1 => Some(0),
            _ if lane >= self.block.elements() => None,
            Side::Left => Some(lane % self.block.rows),
            Side::Right => Some(lane / self.block.rows),
        }
    }

    /// The elements in the left operand of a row of blocks.
    pub fn left_elements(self, block_row: u32) -> u32 {
        self.lines(Side::Left, block_row).len() as u32 * self.multiplier.group()
    }

    /// The cell of the tile in each lane of a block's register.
    pub fn cells(self, (block_row, block_column): Cell) -> Cells {
        let mut cells = vec![None; self.width(block_row) as usize];
        for (row, column) in self.block.cells() {
            let cell = (self.top(block_row) + row, block_column * self.block.columns + column);
            if cell.0 < self.shape.rows && cell.1 < self.shape.columns {
                cells[self.index_in_block((row, column)) as usize] = Some(cell);
            }
        }
        cells
    }

    /// The lane of `cell` among the tile's `sums`, if it is taken from this row of blocks.
    pub fn lane(self, sums: &[Register], block_row: u32, (row, column): Cell) -> Lane {
        let columns = self.block.columns;
        let register = sums[self.blocks().index((block_row, column / columns)) as usize];
        Lane { register, index: self.index_in_block((row - self.top(block_row), column % columns)) }
    }

    fn index_in_block(self, (row, column): Cell) -> u32 {
        if self.multiplier.block_is_by_rows() {
            row * self.block.columns + column
        } else {
            self.block.index((row, column))
        }
    }
}

/// A bundle has as many steps as there are neighbouring lanes that take the same column, within
/// the reach of a cheap shuffle.
pub fn span(block: Shape, element: Type) -> u32 {
    if block.columns > 1 { block.rows } else { (SECTION_BITS / element.bits()).max(1) }
}
