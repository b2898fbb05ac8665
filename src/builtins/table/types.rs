//! The types that rows speak of. `names` has their spellings.

use internment::Intern;

use super::{machine::Machine, syntax::Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    Poly,
    BFloat,
    /// Eight-bit floating point, in the format that the `FPMR` register selects.
    MFloat,
    Bool,
    /// C's plain `char`, which only a pointer can point to.
    Char,
}

/// The widest integer and the longest vector that a row may use.
const MOST_BITS: u32 = 1024;
const MOST_LANES: u32 = 65_536;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Element {
    pub kind: Kind,
    pub bits: u32,
}

impl Element {
    pub const BOOL: Self = Self { kind: Kind::Bool, bits: 1 };

    pub fn new(kind: Kind, bits: u32) -> Option<Self> {
        let exists = match kind {
            Kind::Signed | Kind::Unsigned | Kind::Poly => (1..=MOST_BITS).contains(&bits),
            Kind::Float => matches!(bits, 16 | 32 | 64 | 80 | 128),
            Kind::BFloat => bits == 16,
            Kind::MFloat | Kind::Char => bits == 8,
            Kind::Bool => bits == 1,
        };
        exists.then_some(Self { kind, bits })
    }

    /// Whether LLVM does floating-point arithmetic on it.
    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BFloat)
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }
}

/// A scalar, a vector or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub element: Element,
    /// `None` for a scalar, which differs from a vector of one lane.
    pub lanes: Option<u32>,
    pub extent: Extent,
}

/// What a number of lanes means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    Fixed,
    /// The lanes in each 128 bits of a vector whose length only the machine knows.
    Scalable,
    /// All the lanes of a scalable vector whose length is fixed, at this many times 128 bits.
    Emulated(u32),
    /// The elements of a matrix, column by column.
    Matrix {
        rows: u32,
    },
}

impl Shape {
    pub const fn scalar(element: Element) -> Self {
        Self { element, lanes: None, extent: Extent::Fixed }
    }

    pub fn vector(element: Element, lanes: u32) -> Option<Self> {
        let vector = Self { element, lanes: Some(lanes), extent: Extent::Fixed };
        (1..=MOST_LANES).contains(&lanes).then_some(vector)
    }

    pub fn scalable(element: Element, lanes: u32) -> Option<Self> {
        Some(Self { extent: Extent::Scalable, ..Self::vector(element, lanes)? })
    }

    pub fn matrix(element: Element, rows: u32, columns: u32) -> Option<Self> {
        let flat = Self::vector(element, rows.checked_mul(columns)?)?;
        Some(Self { extent: Extent::Matrix { rows }, ..flat })
    }

    /// As many elements as fill a declared size.
    pub fn of_size(element: Element, size: &Size, machine: Machine) -> Option<Self> {
        let least = if size.is_scalable { Self::scalable } else { Self::vector };
        Some(least(element, 1)?.filled_with(element, size.bits)?.on(machine))
    }

    /// A vector of the same extent, with as many elements as fill `bits`.
    /// One 128-bit element that fills a fixed vector is a scalar, as in NEON.
    pub fn filled_with(self, element: Element, bits: u32) -> Option<Self> {
        if element.bits == 128 && bits == 128 && self.extent == Extent::Fixed {
            return Some(Self::scalar(element));
        }
        self.with(element).with_lanes(bits / element.bits).filter(|shape| shape.bits() == bits)
    }

    pub fn with(self, element: Element) -> Self {
        Self { element, ..self }
    }

    /// A vector that is scalable if this one is.
    pub fn with_lanes(self, lanes: u32) -> Option<Self> {
        let extent = match self.extent {
            Extent::Matrix { .. } => Extent::Fixed,
            Extent::Emulated(scale) if !lanes.is_multiple_of(scale) => Extent::Fixed,
            extent => extent,
        };
        Some(Self { extent, ..Self::vector(self.element, lanes)? })
    }

    pub fn lane_count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn bits(self) -> u32 {
        self.element.bits * self.lane_count()
    }

    /// Whether only the machine knows how many lanes it has.
    pub fn is_scalable(self) -> bool {
        self.extent == Extent::Scalable
    }

    /// Whether both have as many lanes on every machine.
    pub fn has_lanes_of(self, other: Self) -> bool {
        self.lanes == other.lanes && self.is_scalable() == other.is_scalable()
    }

    /// Whether both have as many bits on every machine.
    pub fn has_size_of(self, other: Self) -> bool {
        self.bits() == other.bits() && self.is_scalable() == other.is_scalable()
    }

    /// A matrix's rows and columns.
    pub fn dimensions(self) -> Option<[u32; 2]> {
        let Extent::Matrix { rows } = self.extent else { return None };
        Some([rows, self.lane_count() / rows])
    }

    /// With its length fixed, if `machine` fixes that of scalable vectors.
    pub fn on(self, machine: Machine) -> Self {
        match (self.extent, machine.scale) {
            (Extent::Scalable, Some(scale)) => {
                let lanes = Some(self.lane_count() * scale);
                Self { lanes, extent: Extent::Emulated(scale), ..self }
            }
            _ => self,
        }
    }

    /// The reverse of [`Self::on`]. Names are made of this type, so that they never vary.
    pub fn nominal(self) -> Self {
        let Extent::Emulated(scale) = self.extent else { return self };
        Self { lanes: Some(self.lane_count() / scale), extent: Extent::Scalable, ..self }
    }

    /// The same type as LLVM has it, where integers have no sign.
    pub fn erased(self) -> Self {
        let kind = if self.element.is_float() { self.element.kind } else { Kind::Unsigned };
        let is_emulated = matches!(self.extent, Extent::Emulated(_));
        let extent = if is_emulated { Extent::Fixed } else { self.extent };
        Self { element: Element { kind, ..self.element }, extent, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Value(Shape),
    /// Several vectors: in C, a type such as `int8x8x2_t`.
    Tuple(Shape, u32),
    /// The two results of an intrinsic such as `llvm.sadd.with.overflow`. C never sees one.
    Pair(Shape, Shape),
    /// `to` is `None` for `void`.
    Pointer {
        to: Option<Shape>,
        is_const: bool,
    },
    /// One of LLVM's target types, by its name.
    Opaque(Intern<str>),
}

impl Type {
    pub const BOOL: Self = Self::Value(Shape::scalar(Element::BOOL));
    pub const INT: Self = Self::Value(Shape::scalar(Element { kind: Kind::Signed, bits: 32 }));
    pub const LONG: Self = Self::Value(Shape::scalar(Element { kind: Kind::Signed, bits: 64 }));
    pub const POINTER: Self = Self::Pointer { to: None, is_const: false };

    pub fn shape(self) -> Option<Shape> {
        if let Self::Value(shape) = self { Some(shape) } else { None }
    }

    /// Whether this is a signed integer or a vector of them.
    pub fn is_signed(self) -> bool {
        self.shape().is_some_and(|shape| shape.element.is_signed())
    }

    /// The types of a tuple's or a pair's parts.
    pub fn fields(self) -> Option<Vec<Shape>> {
        match self {
            Self::Tuple(shape, count) => Some(vec![shape; count as usize]),
            Self::Pair(first, second) => Some(vec![first, second]),
            _ => None,
        }
    }

    /// With each shape in it changed.
    pub fn map(self, change: impl Fn(Shape) -> Shape) -> Self {
        match self {
            Self::Void | Self::Opaque(_) => self,
            Self::Value(shape) => Self::Value(change(shape)),
            Self::Tuple(shape, count) => Self::Tuple(change(shape), count),
            Self::Pair(first, second) => Self::Pair(change(first), change(second)),
            Self::Pointer { to, is_const } => Self::Pointer { to: to.map(change), is_const },
        }
    }

    /// The same type as LLVM has it.
    pub fn erased(self) -> Self {
        if let Self::Pointer { .. } = self { Self::POINTER } else { self.map(Shape::erased) }
    }
}
