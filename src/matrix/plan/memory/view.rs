//! A matrix in memory, or a block of one, and how far past its columns an access may go.

use crate::{
    llvm::{BinaryOp, Type, Value},
    matrix::{
        plan::code::{Code, Register, Transfer},
        shape::{Cell, Shape},
    },
};

/// A row or column number, which may depend on a loop's counter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Index {
    pub fixed: u32,
    pub varying: Option<Varying>,
}

#[derive(Clone, Copy, Debug)]
pub struct Varying {
    pub counter: Register,
    pub step: u32,
    /// The most that `counter * step` comes to.
    pub most: u32,
}

/// Some rows of some columns.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub row: Index,
    pub column: Index,
    pub shape: Shape,
}

impl Index {
    pub fn at(fixed: u32) -> Self {
        Self { fixed, varying: None }
    }

    pub fn times(self, factor: u32) -> Self {
        let scaled = |Varying { counter, step, most }| Varying {
            counter,
            step: step * factor,
            most: most * factor,
        };
        Self { fixed: self.fixed * factor, varying: self.varying.map(scaled) }
    }
}

impl Window {
    pub fn rows(row: Index, shape: Shape) -> Self {
        Self { row, column: Index::default(), shape }
    }

    pub fn columns(column: Index, shape: Shape) -> Self {
        Self { row: Index::default(), column, shape }
    }

    fn transposed(self) -> Self {
        Self { row: self.column, column: self.row, shape: self.shape.transposed() }
    }
}

/// The distance from one column to the next, in elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Fixed(u64),
    Varying(Register),
}

#[derive(Clone, Copy, Debug)]
pub struct View<'c> {
    pub base: Register,
    /// In elements, as all the sizes here are.
    pub offset: u64,
    /// Of `base`, in bytes.
    pub alignment: u64,
    pub element: Type<'c>,
    pub element_bytes: u64,
    /// The shape in memory, where columns are contiguous.
    pub stored: Shape,
    pub stride: Stride,
    /// Whether users see the transpose of what is stored.
    pub transposed: bool,
    /// How much may be read from the first element on. It is 0 unless that includes all that lies
    /// between the columns.
    pub reach: u64,
    /// How many elements after each column belong to nothing, and may be overwritten.
    pub spare_rows: u32,
    pub volatile: bool,
    /// For a kernel's operand: whether its store may touch this. For the store: true.
    pub may_overlap: bool,
    /// Whether to touch it only in the pieces of `Cut::Exact`, so that each load lies within a store.
    pub exact: bool,
    pub source: Value<'c>,
}

impl<'c> View<'c> {
    /// A matrix with nothing between its columns. The element comes with its size.
    pub fn packed(
        base: Register,
        alignment: u64,
        (element, element_bytes): (Type<'c>, u64),
        shape: Shape,
        source: Value<'c>,
    ) -> Self {
        // A row is stored as a column, so that it is read as vectors.
        let transposed = shape.rows == 1 && shape.columns > 1;
        let stored = shape.transposed_if(transposed);
        Self {
            base,
            offset: 0,
            alignment,
            element,
            element_bytes,
            stored,
            stride: Stride::Fixed(stored.rows.into()),
            transposed,
            reach: shape.elements().into(),
            spare_rows: 0,
            volatile: false,
            may_overlap: false,
            exact: false,
            source,
        }
    }

    pub fn shape(&self) -> Shape {
        self.stored.transposed_if(self.transposed)
    }

    /// Turns a cell as users see it into one as it is stored, or the other way.
    pub fn orient(&self, (row, column): Cell) -> Cell {
        if self.transposed { (column, row) } else { (row, column) }
    }

    pub fn is_contiguous(&self) -> bool {
        self.stored.columns == 1 || self.stride == Stride::Fixed(self.stored.rows.into())
    }

    /// The same elements in another shape, if they lie in memory in column-major order.
    pub fn reshaped(&self, shape: Shape) -> Option<Self> {
        let is_in_order = self.is_contiguous() && (!self.transposed || self.stored.is_vector());
        let Self { stored, stride, transposed, reach, .. } = Self::packed(
            self.base,
            self.alignment,
            (self.element, self.element_bytes),
            shape,
            self.source,
        );
        let reach = if self.volatile { 0 } else { self.reach.max(reach) };
        is_in_order.then_some(Self { stored, stride, transposed, reach, spare_rows: 0, ..*self })
    }

    /// One access to all of a packed matrix that starts at `base`.
    pub fn whole(&self) -> Transfer {
        Transfer {
            alignment: self.alignment,
            volatile: false,
            lanes: self.stored.elements(),
            masked: false,
        }
    }

    /// How far a stored cell is from the first, if that is known.
    pub fn distance(&self, (row, column): Cell) -> Option<u64> {
        match self.stride {
            _ if column == 0 => Some(row.into()),
            Stride::Fixed(stride) => Some(u64::from(column) * stride + u64::from(row)),
            Stride::Varying(_) => None,
        }
    }

    /// Whether `length` elements from a stored cell on may be read.
    pub fn can_read(&self, start: Cell, length: u32) -> bool {
        start.0 + length <= self.stored.rows
            || self.distance(start).is_some_and(|at| at + u64::from(length) <= self.reach)
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        (self.base, self.offset) == (other.base, other.offset) && self.has_same_layout(other)
    }

    pub fn has_same_layout(&self, other: &Self) -> bool {
        let layout = |view: &Self| (view.element_bytes, view.stored, view.stride, view.transposed);
        layout(self) == layout(other)
    }

    /// Moves `base` on by `count` times `unit` elements.
    fn advance(&mut self, code: &mut Code<'c>, count: Register, unit: u64) {
        let elements = code.scale(count, unit);
        self.base = code.offset(self.base, self.element, elements);
        self.alignment = common_alignment(self.alignment, unit * self.element_bytes);
    }

    pub fn window(&self, code: &mut Code<'c>, window: Window) -> Self {
        let Window { row, column, shape } =
            if self.transposed { window.transposed() } else { window };
        let mut view = Self { stored: shape, exact: self.exact && shape == self.stored, ..*self };
        if row.varying.is_some() || row.fixed + shape.rows != self.stored.rows {
            view.spare_rows = 0;
        }
        let mut skip = |view: &mut Self, index: Index, unit: u64| {
            view.offset += u64::from(index.fixed) * unit;
            let most = index.fixed + index.varying.map_or(0, |varying| varying.most);
            view.reach = view.reach.saturating_sub(u64::from(most) * unit);
            if let Some(Varying { counter, step, .. }) = index.varying {
                view.advance(code, counter, u64::from(step) * unit);
            }
        };
        skip(&mut view, row, 1);
        match self.stride {
            Stride::Fixed(stride) => skip(&mut view, column, stride),
            Stride::Varying(stride) => {
                if let Some(Varying { counter, step, .. }) = column.varying {
                    let elements = code.binary(BinaryOp::Mul, counter, stride);
                    view.advance(code, elements, step.into());
                }
                if column.fixed > 0 {
                    view.advance(code, stride, column.fixed.into());
                }
            }
        }
        view
    }

    /// The address of a stored cell, less `back` elements, and its alignment.
    pub fn address(&self, code: &mut Code<'c>, (row, column): Cell, back: u32) -> (Register, u64) {
        let mut view = *self;
        match self.stride {
            Stride::Fixed(stride) => view.offset += u64::from(column) * stride,
            Stride::Varying(stride) if column > 0 => view.advance(code, stride, column.into()),
            Stride::Varying(_) => {}
        }
        let offset = view.offset + u64::from(row) - u64::from(back);
        let alignment = common_alignment(view.alignment, offset * self.element_bytes);
        if offset == 0 {
            return (view.base, alignment);
        }
        let offset = code.index(offset);
        (code.offset(view.base, self.element, offset), alignment)
    }
}

/// The alignment of an address that is a multiple of `bytes` past one with `alignment`.
pub fn common_alignment(alignment: u64, bytes: u64) -> u64 {
    1 << (alignment | bytes).trailing_zeros()
}
