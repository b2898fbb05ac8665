//! The types that rows speak of, and their spellings in tables, in C and in LLVM's names.

use std::fmt;

use super::Isa;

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
const MOST_LANES: u32 = 4096;

/// Each kind with its prefix in tables and in ACLE's type names.
const KINDS: [(Kind, &str, &str); 6] = [
    (Kind::Signed, "s", "int"),
    (Kind::Unsigned, "u", "uint"),
    (Kind::Float, "f", "float"),
    (Kind::Poly, "p", "poly"),
    (Kind::BFloat, "bf", "bfloat"),
    (Kind::MFloat, "mf", "mfloat"),
];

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
            Kind::Float => matches!(bits, 16 | 32 | 64),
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

    fn prefixes(self) -> Option<(&'static str, &'static str)> {
        KINDS.iter().find(|(kind, ..)| *kind == self.kind).map(|&(_, table, c)| (table, c))
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.prefixes() {
            Some((prefix, _)) => write!(f, "{prefix}{}", self.bits),
            None => f.write_str(if self.kind == Kind::Bool { "bool" } else { "char" }),
        }
    }
}

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub element: Element,
    /// `None` for a scalar, which differs from a vector of one lane.
    pub lanes: Option<u32>,
}

impl Shape {
    pub const fn scalar(element: Element) -> Self {
        Self { element, lanes: None }
    }

    pub fn vector(element: Element, lanes: u32) -> Option<Self> {
        (1..=MOST_LANES).contains(&lanes).then_some(Self { element, lanes: Some(lanes) })
    }

    /// As many elements as fill `bits`. NEON's one 128-bit element is a scalar.
    pub fn filling(element: Element, bits: u32) -> Option<Self> {
        if element.bits == 128 && bits == 128 {
            return Some(Self::scalar(element));
        }
        Self::vector(element, bits / element.bits).filter(|shape| shape.bits() == bits)
    }

    pub fn with(self, element: Element) -> Self {
        Self { element, ..self }
    }

    pub fn lane_count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn bits(self) -> u32 {
        self.element.bits * self.lane_count()
    }

    /// Whether `<arm_neon.h>` has this vector type.
    pub fn is_neon(self, on_aarch32: bool) -> bool {
        let is_double = self.element == Element { kind: Kind::Float, bits: 64 };
        self.lanes.is_some() && matches!(self.bits(), 64 | 128) && !(on_aarch32 && is_double)
    }

    /// Reads `s16x4`, `int16x4_t`, `float`, `unsigned long` and the like.
    pub fn named(name: &str, isa: Isa) -> Option<Self> {
        if let Some(element) = c_scalar(name, isa) {
            return Some(Self::scalar(element));
        }
        let acle_name = name.strip_suffix("_t");
        let name = acle_name.unwrap_or(name);
        let (scalar, lanes) = name.split_once('x').map_or((name, None), |(s, n)| (s, Some(n)));
        let element = if scalar == "bool" {
            Element::BOOL
        } else {
            let (prefix, bits) = scalar.split_at(scalar.find(|c: char| c.is_ascii_digit())?);
            let spelling = |table, c| if acle_name.is_some() { c } else { table };
            let (kind, ..) = KINDS.iter().find(|&&(_, table, c)| spelling(table, c) == prefix)?;
            Element::new(*kind, bits.parse().ok()?)?
        };
        match lanes {
            Some(lanes) => Self::vector(element, lanes.parse().ok()?),
            None => Some(Self::scalar(element)),
        }
    }

    /// The name in C, without its `_t`.
    fn c_stem(self) -> Option<String> {
        let (_, prefix) = self.element.prefixes()?;
        let lanes = self.lanes.map(|lanes| format!("x{lanes}")).unwrap_or_default();
        Some(format!("{prefix}{}{lanes}", self.element.bits))
    }

    pub fn c_name(self) -> String {
        let is_extension = self.element.bits == 128 && self.element.kind != Kind::Poly;
        let prefix = if is_extension { "__" } else { "" };
        self.c_stem().map_or_else(|| self.to_string(), |stem| format!("{prefix}{stem}_t"))
    }

    /// The same type as LLVM has it, where integers have no sign.
    pub fn erased(self) -> Self {
        let kind = if self.element.is_float() { self.element.kind } else { Kind::Unsigned };
        self.with(Element { kind, ..self.element })
    }

    /// The spelling in an intrinsic's name, such as `v4i32`.
    fn mangled(self) -> String {
        let lanes = self.lanes.map(|lanes| format!("v{lanes}")).unwrap_or_default();
        match self.element.is_float() {
            true => format!("{lanes}{}", self.element),
            false => format!("{lanes}i{}", self.element.bits),
        }
    }
}

fn c_scalar(name: &str, isa: Isa) -> Option<Element> {
    let word_bits = if isa == Isa::A32 { 32 } else { 64 };
    let (kind, size) = match name.split_once(' ').unwrap_or((name, "int")) {
        ("unsigned", size) => (Kind::Unsigned, size),
        ("signed", size) => (Kind::Signed, size),
        _ => (Kind::Signed, name),
    };
    let (kind, bits) = match size.strip_suffix(" int").unwrap_or(size) {
        "char" if name == "char" => (Kind::Char, 8),
        "char" => (kind, 8),
        "short" => (kind, 16),
        "int" => (kind, 32),
        "long" | "ptrdiff_t" | "intptr_t" => (kind, word_bits),
        "long long" => (kind, 64),
        "size_t" | "uintptr_t" => (Kind::Unsigned, word_bits),
        "_Float16" => (Kind::Float, 16),
        "float" => (Kind::Float, 32),
        "double" => (Kind::Float, 64),
        _ => return None,
    };
    Some(Element { kind, bits })
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lanes {
            Some(lanes) => write!(f, "{}x{lanes}", self.element),
            None => self.element.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Value(Shape),
    /// Several vectors: in C, a struct such as `int8x8x2_t`.
    Tuple(Shape, u32),
    /// The two results of an intrinsic such as `llvm.sadd.with.overflow`. C never sees one.
    Pair(Shape, Shape),
    /// `to` is `None` for `void`.
    Pointer {
        to: Option<Shape>,
        is_const: bool,
    },
}

impl Type {
    pub const INT: Self = Self::Value(Shape::scalar(Element { kind: Kind::Signed, bits: 32 }));
    pub const POINTER: Self = Self::Pointer { to: None, is_const: false };

    pub fn shape(self) -> Option<Shape> {
        if let Self::Value(shape) = self { Some(shape) } else { None }
    }

    /// Whether this is a signed integer or a vector of them.
    pub fn is_signed(self) -> bool {
        self.shape().is_some_and(|shape| shape.element.is_signed())
    }

    /// Whether `<arm_neon.h>` declares a type such as `float32_t`, `int8x8_t` or `int8x8x2_t`.
    pub fn is_neon_name(name: &str) -> bool {
        let Some(stem) = name.strip_suffix("_t") else { return false };
        let vector = stem.splitn(3, 'x').take(2).collect::<Vec<_>>().join("x") + "_t";
        Shape::named(&vector, Isa::A64).is_some_and(|shape| match shape.lanes {
            Some(_) => shape.is_neon(false),
            None => !matches!(shape.element.kind, Kind::Signed | Kind::Unsigned),
        })
    }

    /// The types of a tuple's or a pair's parts.
    pub fn fields(self) -> Option<Vec<Shape>> {
        match self {
            Self::Tuple(shape, count) => Some(vec![shape; count as usize]),
            Self::Pair(first, second) => Some(vec![first, second]),
            _ => None,
        }
    }

    /// The same type as LLVM has it.
    pub fn erased(self) -> Self {
        match self {
            Self::Void => self,
            Self::Value(shape) => Self::Value(shape.erased()),
            Self::Tuple(shape, count) => Self::Tuple(shape.erased(), count),
            Self::Pair(first, second) => Self::Pair(first.erased(), second.erased()),
            Self::Pointer { .. } => Self::POINTER,
        }
    }

    pub fn c_name(self) -> String {
        match self {
            Self::Value(shape) => shape.c_name(),
            Self::Tuple(shape, count) => {
                format!("{}x{count}_t", shape.c_stem().unwrap_or_default())
            }
            Self::Pointer { to, is_const } => {
                let pointee = to.map_or(Self::Void, Self::Value).c_name();
                format!("{}{pointee} *", if is_const { "const " } else { "" })
            }
            Self::Void | Self::Pair(..) => self.to_string(),
        }
    }

    /// The spelling in an intrinsic's name.
    pub fn mangled(self) -> String {
        self.shape().map_or_else(|| "p0".to_owned(), Shape::mangled)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Value(shape) => shape.fmt(f),
            Self::Tuple(shape, count) => write!(f, "{shape}[{count}]"),
            Self::Pair(first, second) => write!(f, "({first}, {second})"),
            Self::Pointer { to: Some(shape), .. } => write!(f, "{shape}*"),
            Self::Pointer { to: None, .. } => f.write_str("ptr"),
        }
    }
}
