//! Keeps a large product's operands in the caches.
//!
//! A band reads its *panel* of the left operand again for each tile, so that belongs in the first
//! level. Every band reads the whole right operand, so that belongs in the second. Long sums are
//! cut into stages for the one, and a wide result into slabs for the other.

use super::{Product, tiling::Band};
use crate::matrix::{
    plan::{
        Planner,
        memory::Stride,
        term::{Form, Term},
    },
    shape::Shape,
};

/// The share of a cache that one operand may take, while the others pass through the rest.
const SHARE: f64 = 0.7;
/// A stage's panel is sized for tiles of this many vectors, the fewest that share a broadcast.
const PANEL_VECTORS: u32 = 2;
/// A copy or a stage repays itself when its operand is then read for this many rows or columns.
const LEAST_REUSE: u32 = 32;
/// A slab's width is a multiple of this, which most widths of tile divide.
const SLAB_UNIT: u32 = 24;
/// However its columns collide in the cache, a tile may be this wide.
const NARROWEST_LIMIT: u32 = 4;

impl<'c> Planner<'_, 'c> {
    fn bytes_of(&self, term: &Term<'c>, elements: u32) -> u64 {
        u64::from(elements) * self.module.size_of(term.element)
    }

    fn level_1_room(&self) -> u64 {
        (SHARE * self.machine.core.level_1_bytes() as f64) as u64
    }

    fn blocks_for_cache(&self, product: &Product<'c>) -> bool {
        let is_fast = self.options.optimize && self.machine.lanes(product.result.element) > 1;
        is_fast && self.options.tile.is_none()
    }

    /// How many columns of the result to compute at a time, if not all.
    pub(super) fn slab_width(&self, product: &Product<'c>) -> Option<u32> {
        let Shape { rows, columns } = product.shape();
        let room = (SHARE * self.machine.core.level_2_bytes() as f64) as u64;
        let most = u32::try_from(room / self.bytes_of(&product.right, product.length())).ok()?;
        let most = (most / SLAB_UNIT).max(2) * SLAB_UNIT;
        let pays = self.blocks_for_cache(product) && columns > most && rows >= 2 * LEAST_REUSE;
        pays.then(|| equal_parts(columns, most, SLAB_UNIT))
    }

    /// How many terms of each sum to add at a time, if not all.
    pub(super) fn stage_length(&self, product: &Product<'c>) -> Option<u32> {
        let lanes = self.machine.lanes(product.result.element);
        let rows = product.shape().rows.min(PANEL_VECTORS * lanes);
        let most = (self.level_1_room() / self.bytes_of(&product.left, rows)) as u32;
        let pays = self.blocks_for_cache(product)
            && product.length() > most
            && product.shape().columns >= LEAST_REUSE;
        pays.then(|| equal_parts(product.length(), most, 4 * product.multiplier.group()))
    }

    /// Whether a band's panel of `length` columns stays in the first level only as a copy.
    pub(super) fn packs_for_cache(&self, product: &Product<'c>, band: Band, length: u32) -> bool {
        let packed = self.bytes_of(&product.left, band.rows);
        let spread = self.room_per_column(&product.left).max(packed);
        self.blocks_for_cache(product)
            && product.shape().columns >= LEAST_REUSE
            && band.rows < product.shape().rows
            && spread * u64::from(length) > self.level_1_room()
    }

    /// The most columns of the right operand that can be read side by side without evicting each other.
    pub(super) fn widest_tile(&self, product: &Product<'c>) -> u32 {
        if product.right.reads_across() {
            return u32::MAX;
        }
        let columns = self.level_1_room() / self.room_per_column(&product.right).max(1);
        (columns as u32).max(NARROWEST_LIMIT)
    }

    /// What one step of a tile reads from beyond the first level.
    pub(super) fn distant_bytes(&self, product: &Product<'c>, tile: Shape, length: u32) -> f64 {
        let (left, right) = (&product.left, &product.right);
        let panel = self.bytes_of(left, tile.rows) * u64::from(length);
        let whole = panel + self.bytes_of(right, product.shape().columns) * u64::from(length);
        let streams = [
            (panel > self.level_1_room(), self.bytes_of(left, tile.rows)),
            (whole > self.machine.core.level_1_bytes(), self.bytes_of(right, tile.columns)),
        ];
        streams.iter().map(|&(is_distant, bytes)| if is_distant { bytes as f64 } else { 0.0 }).sum()
    }

    /// Columns that are a power of two apart fall into few of the cache's sets, as if each took
    /// that many bytes.
    fn room_per_column(&self, term: &Term<'c>) -> u64 {
        let Form::Memory(view) = term.form else { return 0 };
        let Stride::Fixed(stride @ 1..) = view.stride else { return 0 };
        let way = self.machine.core.level_1_bytes() / u64::from(self.machine.core.ways);
        way.min(1 << (stride * view.element_bytes).trailing_zeros())
    }
}

/// The size that cuts `total` into the fewest parts of about `most` at most, as a multiple of `unit`.
fn equal_parts(total: u32, most: u32, unit: u32) -> u32 {
    let fewest = total.div_ceil(most);
    // Parts that divide the total need no second copy of the code.
    let exact = (fewest..=fewest + 1).find(|parts| total.is_multiple_of(parts * unit));
    total.div_ceil(exact.unwrap_or(fewest)).next_multiple_of(unit)
}
