//! How the blocks of one tile, and their operands, lie in registers.

use super::{multiplier::Multiplier, tiling::blocks_in};
use crate::matrix::{
    plan::code::{Lane, Register},
    shape::{Cell, Shape},
};

#[derive(Clone, Copy)]
pub struct Layout {
    /// The tile's.
    pub shape: Shape,
    pub block: Shape,
    pub multiplier: Multiplier,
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
        let used = if self.block.columns == 1 { rows } else { self.block.elements() };
        used.next_power_of_two().max(self.multiplier.fewest_lanes())
    }

    /// How many rows of the left operand, or columns of the right, it takes to make `shape`.
    fn extent(side: Side, shape: Shape) -> u32 {
        if side == Side::Left { shape.rows } else { shape.columns }
    }

    /// How many registers of one side's operand each step takes.
    pub fn operand_count(self, side: Side) -> u32 {
        Self::extent(side, self.blocks())
    }

    /// The rows of the left operand, or the columns of the right, in the lanes of a block's operand.
    pub fn lines(self, side: Side, block: u32) -> Vec<Option<u32>> {
        let (per_block, total) = (Self::extent(side, self.block), Self::extent(side, self.shape));
        let lanes = match side {
            _ if self.multiplier.makes_block() => per_block,
            Side::Left => self.width(block),
            Side::Right => self.width(0),
        };
        let line = |lane| {
            let within = self.line_within_block(side, lane).filter(|&line| line < per_block)?;
            Some(block * per_block + within).filter(|&line| line < total)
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

    /// The lane of `cell` among the tile's `sums`.
    pub fn lane(self, sums: &[Register], (row, column): Cell) -> Lane {
        let Shape { rows, columns } = self.block;
        let register = sums[self.blocks().index((row / rows, column / columns)) as usize];
        let index = if self.multiplier.block_is_by_rows() {
            row % rows * columns + column % columns
        } else {
            self.block.index((row % rows, column % columns))
        };
        Lane { register, index }
    }
}
