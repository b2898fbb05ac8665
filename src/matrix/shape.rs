//! The rows and columns of a matrix.

use std::fmt;

/// A value with more elements than this lives in memory, and is worked on by loops.
const LARGEST_IN_REGISTERS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub rows: u32,
    pub columns: u32,
}

/// A row and a column.
pub type Cell = (u32, u32);

pub fn is_large(elements: u32) -> bool {
    elements > LARGEST_IN_REGISTERS
}

impl Shape {
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { rows, columns }
    }

    /// The shape of a value that is only known to be a vector.
    pub fn column(rows: u32) -> Self {
        Self { rows, columns: 1 }
    }

    pub fn elements(self) -> u32 {
        self.rows * self.columns
    }

    pub fn is_large(self) -> bool {
        is_large(self.elements())
    }

    /// Whether transposing leaves the elements in their order.
    pub fn is_vector(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    pub fn transposed_if(self, condition: bool) -> Self {
        if condition { self.transposed() } else { self }
    }

    /// As much of `self` as fits in `bound`.
    pub fn within(self, bound: Self) -> Self {
        Self { rows: self.rows.min(bound.rows), columns: self.columns.min(bound.columns) }
    }

    /// The place of a cell in column-major order.
    pub fn index(self, (row, column): Cell) -> u32 {
        column * self.rows + row
    }

    pub fn cell(self, index: u32) -> Cell {
        (index % self.rows, index / self.rows)
    }

    /// Every cell, in column-major order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.elements()).map(move |index| self.cell(index))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
