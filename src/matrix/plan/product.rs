//! Register-blocked products.
//!
//! Each tile of the result stays in registers while its sum runs, left to right. The element-wise
//! operations around the product are applied to the tile on its way to memory.

use itertools::{Itertools, iproduct};

use super::{
    Planner,
    code::{Code, Register, register_type},
    loops::Parts,
    multiplier::{Multiplier, addition},
    overlap::endangers,
    shuffle::Lane,
    term::{Form, Term},
    tiling::{Tiling, blocks_in},
    view::{Index, View, Window},
    widen::{Cells, neutral},
};
use crate::matrix::{
    kernel::Operation,
    shape::{Cell, Shape},
};

#[derive(Clone, Debug)]
pub struct Product<'c> {
    pub left: Term<'c>,
    pub right: Term<'c>,
    /// What stands for the product in the kernel's term.
    pub result: Term<'c>,
    pub multiplier: Multiplier,
    pub may_reorder: bool,
}

impl Product<'_> {
    pub fn shape(&self) -> Shape {
        self.result.shape
    }

    /// How many instructions each sum takes.
    pub fn steps(&self) -> u32 {
        self.left.shape.columns.div_ceil(self.multiplier.group())
    }

    /// Zeros go in front of each sum, to make it a whole number of steps.
    fn leading_zeros(&self) -> u32 {
        self.steps() * self.multiplier.group() - self.left.shape.columns
    }
}

#[derive(Clone, Copy)]
enum Strategy {
    Tiled(Tiling),
    /// After so many rows.
    Split(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    Registers,
    Memory,
}

/// How the blocks of one tile lie in registers.
#[derive(Clone, Copy)]
struct Layout {
    shape: Shape,
    block: Shape,
    multiplier: Multiplier,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

/// Some consecutive steps of a sum.
#[derive(Clone, Copy)]
struct Stretch {
    first: Index,
    steps: u32,
    /// How many of the first terms are padding.
    zeros: u32,
}

impl Layout {
    fn blocks(self) -> Shape {
        blocks_in(self.shape, self.block)
    }

    /// The lanes in each register of a row of blocks. The last row's may be narrower.
    fn width(self, block_row: u32) -> u32 {
        let rows = self.block.rows.min(self.shape.rows - block_row * self.block.rows);
        let used = if self.block.columns == 1 { rows } else { self.block.elements() };
        used.next_power_of_two().max(self.multiplier.fewest_lanes())
    }

    /// The rows of the left operand, or the columns of the right, in the lanes of a block's operand.
    fn lines(self, side: Side, block: u32, width: u32) -> Vec<Option<u32>> {
        let extent = |shape: Shape| if side == Side::Left { shape.rows } else { shape.columns };
        let within = |lane: u32| match side {
            _ if self.multiplier.block_is_by_rows().is_some() => Some(lane),
            Side::Left if self.block.columns == 1 => Some(lane),
            Side::Right if self.block.columns == 1 => Some(0),
            _ if lane >= self.block.elements() => None,
            Side::Left => Some(lane % self.block.rows),
            Side::Right => Some(lane / self.block.rows),
        };
        let lanes = if self.multiplier.block_is_by_rows().is_some() { 2 } else { width };
        let lines = (0..lanes).map(|lane| within(lane).filter(|&line| line < extent(self.block)));
        lines
            .map(|line| {
                Some(block * extent(self.block) + line?).filter(|&line| line < extent(self.shape))
            })
            .collect()
    }

    /// The lane of `cell` among the tile's `sums`.
    fn lane(self, sums: &[Register], (row, column): Cell) -> Lane {
        let Shape { rows, columns } = self.block;
        let register = sums[self.blocks().index((row / rows, column / columns)) as usize];
        let index = match self.multiplier.block_is_by_rows() {
            Some(true) => row % rows * columns + column % columns,
            _ => self.block.index((row % rows, column % columns)),
        };
        Lane { register, index }
    }
}

impl<'c> Planner<'_, 'c> {
    /// Writes `term`, of which `product` is a leaf, to memory.
    pub(super) fn store_product(&mut self, term: &Term<'c>, product: &Product<'c>, to: &View<'c>) {
        let is_endangered =
            [term, &product.left, &product.right].iter().any(|it| endangers(to, it));
        // A result that is complete before it is stored may overlap anything.
        let stays_in_registers = is_endangered && !term.shape.is_large();
        let tilings = self.tilings(product).into_iter().map(Strategy::Tiled);
        let splits = self.splits(product).filter(|_| !stays_in_registers).map(Strategy::Split);
        self.cheapest(&tilings.chain(splits).collect_vec(), |planner, strategy| match strategy {
            Strategy::Tiled(tiling) if stays_in_registers || tiling.tile == term.shape => {
                let result = planner.multiply(product, tiling);
                planner.store_block(&term.with_product(&result), to);
            }
            Strategy::Tiled(tiling) => planner.store_tiles(term, product, to, tiling),
            Strategy::Split(rows) => planner.store_split(term, product, to, rows),
        });
    }

    fn store_tiles(
        &mut self,
        term: &Term<'c>,
        product: &Product<'c>,
        to: &View<'c>,
        tiling: Tiling,
    ) {
        let term = if tiling.unrolled { term.clone() } else { self.without_registers(term) };
        let product = self.prepare(product, tiling);
        let (term, product) = self.all_apart_from(&term, &product, to);
        self.for_each_tile(&product, tiling, Destination::Memory, |planner, window, result| {
            let part = term.window(&mut planner.code, window).with_product(&result);
            let to = to.window(&mut planner.code, window);
            planner.store_block(&part, &to);
        });
    }

    /// Stores the first `rows` rows and the rest as two products, each tiled in its own way.
    fn store_split(&mut self, term: &Term<'c>, product: &Product<'c>, to: &View<'c>, rows: u32) {
        let (term, product) = self.all_apart_from(term, product, to);
        for (first, rows) in [(0, rows), (rows, term.shape.rows - rows)] {
            let band = |of: Shape| Window::rows(Index::at(first), Shape::new(rows, of.columns));
            let part = Product {
                left: product.left.window(&mut self.code, band(product.left.shape)),
                right: self.afresh(&product.right),
                result: product.result.window(&mut self.code, band(term.shape)),
                ..product
            };
            let to = to.window(&mut self.code, band(term.shape));
            let term = term.window(&mut self.code, band(term.shape));
            self.store_product(&term, &part, &to);
        }
    }

    fn all_apart_from(
        &mut self,
        term: &Term<'c>,
        product: &Product<'c>,
        to: &View<'c>,
    ) -> (Term<'c>, Product<'c>) {
        let term = self.apart_from(term, to, true);
        let [left, right] =
            [&product.left, &product.right].map(|it| self.apart_from(it, to, false));
        (term, Product { left, right, ..product.clone() })
    }

    /// `term` at addresses that LLVM cannot recognize. It would otherwise keep what one tile has
    /// loaded for the next, and spill it, since a tile leaves no register free.
    fn afresh(&mut self, term: &Term<'c>) -> Term<'c> {
        term.map_leaves(term.shape, &mut |leaf| match leaf.form {
            Form::Memory(view) if self.options.optimize => {
                let base = self.code.opaque(view.base);
                leaf.with(leaf.shape, Form::Memory(View { base, ..view }))
            }
            _ => leaf.clone(),
        })
    }

    /// The whole product, in registers.
    pub(super) fn multiply(&mut self, product: &Product<'c>, tiling: Tiling) -> Term<'c> {
        let product = self.prepare(product, tiling);
        let mut tiles = Vec::new();
        self.for_each_tile(&product, tiling, Destination::Registers, |_, _, result| {
            tiles.push(result)
        });
        let (Shape { rows, columns }, grid) =
            (tiling.tile, blocks_in(product.shape(), tiling.tile));
        product.result.in_lanes(product.shape(), |(row, column)| {
            let tile = &tiles[(row / rows * grid.columns + column / columns) as usize];
            tile.lane((row % rows, column % columns))
        })
    }

    fn prepare(&mut self, product: &Product<'c>, tiling: Tiling) -> Product<'c> {
        let Product { left, right, multiplier, .. } = product;
        let text =
            format!("{} by {} product: {tiling}, {}", left.shape, right.shape, multiplier.name());
        self.note(product.result.source, text);
        if tiling.unrolled {
            return product.clone();
        }
        Product {
            left: self.without_registers(left),
            right: self.without_registers(right),
            ..product.clone()
        }
    }

    /// Hands each tile of the product to `finish`, a row of tiles at a time.
    fn for_each_tile(
        &mut self,
        product: &Product<'c>,
        tiling: Tiling,
        destination: Destination,
        mut finish: impl FnMut(&mut Self, Window, Term<'c>),
    ) {
        let (shape, length) = (product.shape(), product.left.shape.columns);
        let unrolled = tiling.unrolled || destination == Destination::Registers;
        let layout = |shape| Layout { shape, block: tiling.block, multiplier: product.multiplier };
        self.for_each_part(shape.rows, tiling.tile.rows, unrolled, |planner, row, rows| {
            let left =
                product.left.window(&mut planner.code, Window::rows(row, Shape::new(rows, length)));
            let band = Product { left, ..product.clone() };
            let packed =
                tiling.packs_left.then(|| planner.pack_left(&band, layout(Shape::column(rows))));
            planner.for_each_part(
                shape.columns,
                tiling.tile.columns,
                unrolled,
                |planner, column, columns| {
                    let window = Window::columns(column, Shape::new(length, columns));
                    let right = product.right.window(&mut planner.code, window);
                    let mut tile = Product { right, ..band.clone() };
                    if destination == Destination::Memory && rows < shape.rows {
                        tile.right = planner.afresh(&tile.right);
                    }
                    if destination == Destination::Memory && columns < shape.columns {
                        tile.left = planner.afresh(&tile.left);
                    }
                    let shape = Shape::new(rows, columns);
                    let result =
                        planner.multiply_tile(&tile, packed.as_ref(), layout(shape), tiling);
                    finish(planner, Window { row, column, shape }, result);
                },
            );
        });
    }

    /// Runs `body` on the steps of a sum, `depth` at a time. The first stretch takes the remainder,
    /// and is outside the loop: it is given no registers to add to.
    fn for_each_stretch(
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

    fn multiply_tile(
        &mut self,
        product: &Product<'c>,
        packed: Option<&View<'c>>,
        layout: Layout,
        tiling: Tiling,
    ) -> Term<'c> {
        let (blocks, element) = (layout.blocks(), product.result.element);
        let (count, add) = (blocks.elements() as usize, addition(element));
        let ty = |index: usize| register_type(element, layout.width(index as u32 % blocks.rows));
        let lefts: Vec<_> = (0..blocks.rows).map(|row| (row, layout.width(row))).collect();
        let rights: Vec<_> = (0..blocks.columns).map(|column| (column, layout.width(0))).collect();
        // The operand with more registers changes slowest, so that each of them is live briefly.
        let mut order: Vec<_> = blocks.cells().collect();
        if blocks.rows > blocks.columns || self.machine.multiplies_by_lane {
            order.sort_unstable();
        }

        let sums = self.for_each_stretch(product, tiling.depth, |planner, stretch, sums| {
            let left = match packed {
                Some(panel) => planner.packed_operands(panel, layout, stretch),
                None => planner.operands(product, Side::Left, layout, &lefts, stretch),
            };
            let mut right = planner.operands(product, Side::Right, layout, &rights, stretch);
            if blocks.rows > 1 && planner.machine.reloads_half_of_broadcast(ty(count - 1)) {
                right.iter_mut().for_each(|each| *each = planner.code.opaque(*each));
            }
            planner.code.source = product.result.source;
            let mut sums: Vec<_> = sums.into_iter().map(Some).collect();
            sums.resize(count * tiling.chains as usize, None);
            for (step, &(row, column)) in iproduct!(0..stretch.steps as usize, &order) {
                let (left, right) = (
                    left[step * lefts.len() + row as usize],
                    right[step * rights.len() + column as usize],
                );
                // The last row of blocks may be narrower, and takes only the first lanes.
                let lanes = Code::first_lanes(right, planner.code.lanes(left));
                let operands = [left, planner.code.gather_one(product.right.element, lanes)];
                let index =
                    step % tiling.chains as usize * count + blocks.index((row, column)) as usize;
                let Planner { code, machine, .. } = planner;
                sums[index] = Some(layout.multiplier.accumulate(
                    code,
                    machine,
                    ty(index),
                    sums[index],
                    operands,
                ));
            }
            let zero = neutral(Operation::Binary(add), element);
            let mut unstarted = |index| planner.code.constant(zero, ty(index).lanes());
            sums.into_iter()
                .enumerate()
                .map(|(index, sum)| sum.unwrap_or_else(|| unstarted(index)))
                .collect()
        });
        let totals: Vec<_> = (0..count)
            .filter_map(|block| {
                let chains = sums[block..].iter().copied().step_by(count);
                chains.tree_reduce(|a, b| self.code.binary(add, a, b))
            })
            .collect();
        product.result.in_lanes(layout.shape, |cell| layout.lane(&totals, cell))
    }

    /// For each step of `stretch`, one side's operand for each of `blocks`, given with their widths.
    fn operands(
        &mut self,
        product: &Product<'c>,
        side: Side,
        layout: Layout,
        blocks: &[(u32, u32)],
        stretch: Stretch,
    ) -> Vec<Register> {
        let group = layout.multiplier.group();
        let mut first = stretch.first.times(group);
        first.fixed = first.fixed.saturating_sub(product.leading_zeros());
        let length = stretch.steps * group - stretch.zeros;
        let term = match side {
            Side::Left => product.left.window(
                &mut self.code,
                Window::columns(first, Shape::new(layout.shape.rows, length)),
            ),
            Side::Right => product.right.window(
                &mut self.code,
                Window::rows(first, Shape::new(length, layout.shape.columns)),
            ),
        };
        let cell = |line: Option<u32>, place: u32| {
            let (line, place) = (line?, place.checked_sub(stretch.zeros)?);
            Some(if side == Side::Left { (line, place) } else { (place, line) })
        };
        let lines: Vec<_> =
            blocks.iter().map(|&(block, width)| layout.lines(side, block, width)).collect();
        let wanted: Vec<Cells> = iproduct!(0..stretch.steps, &lines)
            .map(|(step, lines)| {
                iproduct!(lines, step * group..(step + 1) * group)
                    .map(|(&line, place)| cell(line, place))
                    .collect()
            })
            .collect();
        let mut registers = self.evaluate(&term, &wanted);
        for register in &mut registers[..blocks.len()] {
            let is_zero = |lane: usize| lane as u32 % group < stretch.zeros;
            *register = self.code.fill_padding(*register, is_zero, term.element.zero());
        }
        registers
    }

    /// Copies the left operand of a row of tiles to a panel, which has a column for each step: the
    /// registers that the step takes, one after another.
    fn pack_left(&mut self, product: &Product<'c>, layout: Layout) -> View<'c> {
        let blocks: Vec<_> =
            (0..layout.blocks().rows).map(|row| (row, layout.width(row))).collect();
        let pitch = panel_pitch(layout, 0);
        let shape = Shape::new(
            pitch * (blocks.len() as u32 - 1) + panel_pitch(layout, blocks.len() as u32 - 1),
            product.steps(),
        );
        let like = product.left.with(shape, Form::Product);
        let panel = self.scratch(&like, pitch * blocks.len() as u32);
        let lanes = self.machine.lanes(like.element) / layout.multiplier.group();
        let depth = if product.left.reads_across() { lanes.clamp(1, 16) } else { 1 };
        self.for_each_stretch(product, depth, |planner, stretch, nothing| {
            let registers = planner.operands(product, Side::Left, layout, &blocks, stretch);
            let window = Window::columns(stretch.first, Shape::new(shape.rows, stretch.steps));
            let packed = like.in_lanes(window.shape, |(row, step)| Lane {
                register: registers[step as usize * blocks.len() + (row / pitch) as usize],
                index: row % pitch,
            });
            let to = panel.window(&mut planner.code, window);
            planner.store_block(&packed, &to);
            nothing
        });
        panel
    }

    fn packed_operands(
        &mut self,
        panel: &View<'c>,
        layout: Layout,
        stretch: Stretch,
    ) -> Vec<Register> {
        let window = Window::columns(stretch.first, Shape::new(panel.shape().rows, stretch.steps));
        let wanted: Vec<Cells> = iproduct!(0..stretch.steps, 0..layout.blocks().rows)
            .map(|(step, block)| {
                let first = block * panel_pitch(layout, 0);
                (first..first + panel_pitch(layout, block)).map(|row| Some((row, step))).collect()
            })
            .collect();
        let part = panel.window(&mut self.code, window);
        self.fetch(&part, &wanted)
    }
}

/// The elements in the left operand of a row of blocks.
fn panel_pitch(layout: Layout, block_row: u32) -> u32 {
    layout.lines(Side::Left, block_row, layout.width(block_row)).len() as u32
        * layout.multiplier.group()
}
