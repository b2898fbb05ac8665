//! Joins blocks into one matrix: in registers if it is small, and otherwise in scratch memory.

use itertools::Itertools;

use super::{
    Planner,
    code::{Cells, Cut, Lane, padded},
    memory::{Index, Window},
    term::{Form, Term},
};
use crate::matrix::{
    kernel::{Expression, Kind},
    shape::Cell,
};

/// A join of more vectors goes through memory.
const MOST_VECTORS: u32 = 64;

/// Each block of a tree of joins and transposes: its first row and column, and whether it is transposed.
fn blocks<'e, 'c>(
    expression: &'e Expression<'c>,
    corner: Cell,
    flips: bool,
) -> Vec<(Cell, &'e Expression<'c>, bool)> {
    match (&expression.kind, &expression.operands[..]) {
        (Kind::Transpose, [operand]) => blocks(operand, corner, !flips),
        (Kind::Join, [first, second]) => {
            let [taken, whole] = [first, expression].map(|it| it.shape.transposed_if(flips));
            let next = if taken.rows == whole.rows {
                (corner.0, corner.1 + taken.columns)
            } else {
                (corner.0 + taken.rows, corner.1)
            };
            [blocks(first, corner, flips), blocks(second, next, flips)].concat()
        }
        _ => vec![(corner, expression, flips)],
    }
}

impl<'c> Planner<'_, 'c> {
    /// `expression` is a join or its transpose, which joins the transposes of the blocks.
    pub fn join(&mut self, expression: &Expression<'c>) -> Term<'c> {
        let &Expression { source, shape, element, .. } = expression;
        let like = Term { source, shape, element, form: Form::Product };
        let place = |(corner, block, flips)| {
            let block = self.term(block);
            (corner, if flips { block.transposed(source) } else { block })
        };
        let blocks = blocks(expression, (0, 0), false).into_iter().map(place).collect_vec();
        let lanes = blocks.iter().map(|(_, block)| self.lanes_for(block)).min().unwrap_or(1);
        if !shape.is_large()
            || self.options.optimize && shape.rows.div_ceil(lanes) * shape.columns <= MOST_VECTORS
        {
            return self.join_in_registers(&like, &blocks, lanes);
        }
        let whole = self.scratch(&like, shape.rows);
        for ((row, column), block) in &blocks {
            let window =
                Window { row: Index::at(*row), column: Index::at(*column), shape: block.shape };
            let to = whole.window(&mut self.code, window);
            self.store_elements(block, &to);
        }
        whole.into()
    }

    /// Cuts each block where the whole will be cut, so that a vector takes one piece of each.
    fn join_in_registers(
        &mut self,
        like: &Term<'c>,
        blocks: &[(Cell, Term<'c>)],
        lanes: u32,
    ) -> Term<'c> {
        let vectors =
            Cut::Columns.runs(like.shape, lanes).map(|run| run.cells(like.shape)).collect_vec();
        let mut homes = vec![None; like.shape.elements() as usize];
        for &((top, left), ref block) in blocks {
            let own = |&(row, column): &Cell| {
                let (row, column) = (row.checked_sub(top)?, column.checked_sub(left)?);
                (row < block.shape.rows && column < block.shape.columns).then_some((row, column))
            };
            let piece = |cells: &Cells| {
                Some(padded(cells.iter().flatten().filter_map(own)))
                    .filter(|piece| piece[0].is_some())
            };
            let pieces = vectors.iter().filter_map(piece).collect_vec();
            for (piece, register) in pieces.iter().zip(self.evaluate(block, &pieces)) {
                for (&(row, column), index) in piece.iter().flatten().zip(0..) {
                    homes[like.shape.index((top + row, left + column)) as usize] =
                        Some(Lane { register, index });
                }
            }
        }
        like.with(like.shape, Form::Registers(homes.into_iter().flatten().collect()))
    }
}
