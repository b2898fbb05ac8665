//! The registers that a tile multiplies: read from the operands, or from a packed copy of the left.

use itertools::iproduct;

use super::{
    Product,
    layout::{Layout, Side},
    sum::Stretch,
};
use crate::matrix::{
    plan::{
        Planner,
        code::{Cells, Lane, Register},
        memory::{View, Window},
        term::Form,
    },
    shape::Shape,
};

impl<'c> Planner<'_, 'c> {
    /// For each step of `stretch`, one side's operand for each row or column of blocks.
    pub fn operands(
        &mut self,
        product: &Product<'c>,
        side: Side,
        layout: Layout,
        stretch: Stretch,
    ) -> Vec<Register> {
        let group = layout.multiplier.group();
        let mut first = stretch.first.times(group);
        first.fixed = first.fixed.saturating_sub(product.leading_zeros());
        let length = stretch.steps * group - stretch.zeros;
        let Shape { rows, columns } = layout.shape;
        let (whole, window) = match side {
            Side::Left => (&product.left, Window::columns(first, Shape::new(rows, length))),
            Side::Right => (&product.right, Window::rows(first, Shape::new(length, columns))),
        };
        let term = whole.window(&mut self.code, window);
        let cell = |line: Option<u32>, place: u32| {
            let (line, place) = (line?, place.checked_sub(stretch.zeros)?);
            Some(if side == Side::Left { (line, place) } else { (place, line) })
        };
        let lines: Vec<_> =
            (0..layout.operand_count(side)).map(|block| layout.lines(side, block)).collect();
        let wanted: Vec<Cells> = iproduct!(0..stretch.steps, &lines)
            .map(|(step, lines)| {
                iproduct!(lines, step * group..(step + 1) * group)
                    .map(|(&line, place)| cell(line, place))
                    .collect()
            })
            .collect();
        let mut registers = self.evaluate(&term, &wanted);
        for register in &mut registers[..lines.len()] {
            let is_zero = |lane: usize| lane as u32 % group < stretch.zeros;
            *register = self.code.fill_padding(*register, is_zero, term.element.zero());
        }
        registers
    }

    /// Copies the left operand of a row of tiles to a panel, which has a column for each step: the
    /// registers that the step takes, one after another.
    pub fn pack_left(&mut self, product: &Product<'c>, layout: Layout) -> View<'c> {
        let (blocks, pitch) = (layout.blocks().rows, layout.left_elements(0));
        let rows = pitch * (blocks - 1) + layout.left_elements(blocks - 1);
        let like = product.left.with(Shape::new(rows, product.steps()), Form::Product);
        let panel = self.scratch(&like, pitch * blocks);
        let depth = if product.left.reads_across() { self.steps_per_register(product) } else { 1 };
        self.for_each_stretch(product, depth, |planner, stretch, nothing| {
            let registers = planner.operands(product, Side::Left, layout, stretch);
            let window = Window::columns(stretch.first, Shape::new(rows, stretch.steps));
            let packed = like.in_lanes(window.shape, |(row, step)| Lane {
                register: registers[(step * blocks + row / pitch) as usize],
                index: row % pitch,
            });
            let to = panel.window(&mut planner.code, window);
            planner.store_block(&packed, &to);
            nothing
        });
        panel
    }

    pub fn packed_operands(
        &mut self,
        panel: &View<'c>,
        layout: Layout,
        stretch: Stretch,
    ) -> Vec<Register> {
        let window = Window::columns(stretch.first, Shape::new(panel.shape().rows, stretch.steps));
        let wanted: Vec<Cells> = iproduct!(0..stretch.steps, 0..layout.blocks().rows)
            .map(|(step, block)| {
                let first = block * layout.left_elements(0);
                (first..first + layout.left_elements(block)).map(|row| Some((row, step))).collect()
            })
            .collect();
        let part = panel.window(&mut self.code, window);
        self.fetch(&part, &wanted)
    }
}
