//! Register-blocked products.
//!
//! Each tile of the result stays in registers while its sum runs, left to right. The element-wise
//! operations around the product are applied to the tile on its way to memory. This file walks the
//! tiles, and [`sum`] computes each.

mod layout;
mod multiplier;
mod operands;
mod signs;
mod sum;
mod tile_size;
mod tiling;

use itertools::Itertools;

pub use self::multiplier::{Multiplier, addition};
use self::{
    layout::Layout,
    tiling::{Tiling, blocks_in},
};
use super::{
    Planner,
    memory::{Index, View, Window, endangers},
    term::{Form, Term},
};
use crate::matrix::shape::Shape;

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

impl<'c> Planner<'_, 'c> {
    /// Writes `term`, of which `product` is a leaf, to memory.
    pub fn store_product(&mut self, term: &Term<'c>, product: &Product<'c>, to: &View<'c>) {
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
    pub fn multiply(&mut self, product: &Product<'c>, tiling: Tiling) -> Term<'c> {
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

    /// Notes the choice of `tiling`, and puts the operands where its loops can index them.
    fn prepare(&mut self, product: &Product<'c>, tiling: Tiling) -> Product<'c> {
        let Product { left, right, multiplier, .. } = product;
        let name = multiplier.name(product.steps() > tiling.chains);
        let text = format!("{} by {} product: {tiling}, {name}", left.shape, right.shape);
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
        let Shape { rows: height, columns: width } = tiling.tile;
        let is_stored = destination == Destination::Memory;
        let unrolled = tiling.unrolled || !is_stored;
        let layout = |shape| Layout { shape, block: tiling.block, multiplier: product.multiplier };
        self.for_each_part(shape.rows, height, unrolled, |planner, row, rows| {
            let left =
                product.left.window(&mut planner.code, Window::rows(row, Shape::new(rows, length)));
            let band = Product { left, ..product.clone() };
            let packed =
                tiling.packs_left.then(|| planner.pack_left(&band, layout(Shape::column(rows))));
            planner.for_each_part(shape.columns, width, unrolled, |planner, column, columns| {
                let window = Window::columns(column, Shape::new(length, columns));
                let right = product.right.window(&mut planner.code, window);
                let mut tile = Product { right, ..band.clone() };
                if is_stored && rows < shape.rows {
                    tile.right = planner.afresh(&tile.right);
                }
                if is_stored && columns < shape.columns {
                    tile.left = planner.afresh(&tile.left);
                }
                let shape = Shape::new(rows, columns);
                let result = planner.multiply_tile(&tile, packed.as_ref(), layout(shape), tiling);
                finish(planner, Window { row, column, shape }, result);
            });
        });
    }
}
