//! How types are spelled: in tables, in C where no table names them, and in LLVM's intrinsics.

use std::fmt;

use super::{
    machine::Isa,
    types::{Element, Extent, Kind, Shape, Type},
};

/// Each kind with its prefix in tables and in C's names.
const KINDS: [(Kind, &str, &str); 6] = [
    (Kind::Signed, "s", "int"),
    (Kind::Unsigned, "u", "uint"),
    (Kind::Float, "f", "float"),
    (Kind::Poly, "p", "poly"),
    (Kind::BFloat, "bf", "bfloat"),
    (Kind::MFloat, "mf", "mfloat"),
];

/// The elements that are not integers, by their keywords in C.
const KEYWORDS: [(&str, Kind, u32); 9] = [
    ("_Bool", Kind::Bool, 1),
    ("char", Kind::Char, 8),
    ("__mfp8", Kind::MFloat, 8),
    ("__bf16", Kind::BFloat, 16),
    // The first is the one that headers use: ACLE's `float16_t` is `__fp16`.
    ("__fp16", Kind::Float, 16),
    ("_Float16", Kind::Float, 16),
    ("float", Kind::Float, 32),
    ("double", Kind::Float, 64),
    ("__float128", Kind::Float, 128),
];

impl Element {
    fn prefixes(self) -> Option<(&'static str, &'static str)> {
        KINDS.iter().find(|(kind, ..)| *kind == self.kind).map(|&(_, table, c)| (table, c))
    }

    /// The start of its name in C, such as `uint8`.
    pub fn c_stem(self) -> String {
        self.prefixes().map_or_else(|| self.to_string(), |(_, c)| format!("{c}{}", self.bits))
    }

    /// A spelling in C that needs no header.
    pub fn c_keyword(self) -> String {
        let known = KEYWORDS.iter().find(|&&(_, kind, bits)| self == Self { kind, bits });
        let sign = if self.is_signed() { "" } else { "U" };
        match known {
            Some((keyword, ..)) => (*keyword).to_owned(),
            None if self.is_float() => "long double".to_owned(),
            None if self.bits == 128 => format!("__{}int128_t", sign.to_lowercase()),
            None => format!("__{sign}INT{}_TYPE__", self.bits),
        }
    }

    /// Reads a scalar type that C spells with keywords alone, such as `unsigned long`.
    pub fn of_keywords(name: &str, isa: Isa) -> Option<Self> {
        if let Some(&(_, kind, bits)) = KEYWORDS.iter().find(|(keyword, ..)| *keyword == name) {
            return Some(Self { kind, bits });
        }
        let (kind, size) = match name.split_once(' ').unwrap_or((name, "int")) {
            ("unsigned", size) => (Kind::Unsigned, size),
            ("signed", size) => (Kind::Signed, size),
            _ => (Kind::Signed, name),
        };
        let bits = match size.strip_suffix(" int").unwrap_or(size) {
            "char" => 8,
            "short" => 16,
            "int" => 32,
            "long" if isa == Isa::A32 => 32,
            "long" | "long long" => 64,
            _ => return None,
        };
        Some(Self { kind, bits })
    }

    /// Reads the name of one of C's own scalar types.
    pub fn of_c_name(name: &str, isa: Isa) -> Option<Self> {
        let keywords = match name {
            "ptrdiff_t" | "intptr_t" => "long",
            "size_t" | "uintptr_t" => "unsigned long",
            _ => name,
        };
        Self::of_keywords(keywords, isa)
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

impl Shape {
    /// Reads `s16x4`, `s16xv8`, `f32x3x3`, `int16x4_t`, `float`, `unsigned long` and the like.
    pub fn named(name: &str, isa: Isa) -> Option<Self> {
        if let Some(element) = Element::of_c_name(name, isa) {
            return Some(Self::scalar(element));
        }
        let c_stem = name.strip_suffix("_t");
        let mut parts = c_stem.unwrap_or(name).split('x');
        let element = match parts.next()? {
            "bool" => Element::BOOL,
            scalar => {
                let (prefix, bits) = scalar.split_at(scalar.find(|c: char| c.is_ascii_digit())?);
                let spelling = |table, c| if c_stem.is_some() { c } else { table };
                let (kind, ..) =
                    KINDS.iter().find(|&&(_, table, c)| spelling(table, c) == prefix)?;
                Element::new(*kind, bits.parse().ok()?)?
            }
        };
        match (parts.next(), parts.next(), parts.next()) {
            (None, ..) => Some(Self::scalar(element)),
            (Some(lanes), None, _) => match lanes.strip_prefix('v') {
                Some(least) => Self::scalable(element, least.parse().ok()?),
                None => Self::vector(element, lanes.parse().ok()?),
            },
            (Some(rows), Some(columns), None) if c_stem.is_none() => {
                Self::matrix(element, rows.parse().ok()?, columns.parse().ok()?)
            }
            _ => None,
        }
    }

    /// What follows the element in its name, such as `x4`.
    fn suffix(self) -> String {
        match (self.nominal().lanes, self.dimensions()) {
            (None, _) => String::new(),
            (_, Some([rows, columns])) => format!("x{rows}x{columns}"),
            (Some(lanes), _) if self.extent == Extent::Fixed => format!("x{lanes}"),
            (Some(least), _) => format!("xv{least}"),
        }
    }

    fn c_name(self) -> String {
        let element = self.element;
        let has_typedef =
            matches!(element.kind, Kind::Signed | Kind::Unsigned) && element.bits < 128;
        match self.dimensions() {
            Some([rows, columns]) => format!("{}_{rows}x{columns}_t", element.c_stem()),
            None if self.lanes.is_none() && !has_typedef => element.c_keyword(),
            None => format!("{}{}_t", element.c_stem(), self.suffix()),
        }
    }

    fn mangled(self) -> String {
        let shape = self.nominal();
        let scaling = if shape.is_scalable() { "nx" } else { "" };
        let lanes = shape.lanes.map(|lanes| format!("{scaling}v{lanes}")).unwrap_or_default();
        match self.element.is_float() {
            true => format!("{lanes}{}", self.element),
            false => format!("{lanes}i{}", self.element.bits),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.element, self.suffix())
    }
}

impl Type {
    /// What C calls it, or what it points to, where no table declares a name.
    pub fn default_c_name(self) -> String {
        match self {
            Self::Value(shape) | Self::Pointer { to: Some(shape), .. } => shape.c_name(),
            Self::Tuple(shape, count) => {
                format!("{}{}x{count}_t", shape.element.c_stem(), shape.suffix())
            }
            Self::Pointer { to: None, .. } => "void".to_owned(),
            Self::Void | Self::Pair(..) | Self::Opaque(_) => self.to_string(),
        }
    }

    /// The spelling in an intrinsic's name, such as `v4i32`.
    pub fn mangled(self) -> String {
        match self {
            Self::Value(shape) => shape.mangled(),
            Self::Opaque(name) => format!("t{name}t"),
            _ => "p0".to_owned(),
        }
    }
}

/// The name of an intrinsic with its overloaded types, as in `llvm.fma.v4f32`.
pub fn mangle(base: &str, overloads: &[Type]) -> String {
    overloads.iter().fold(base.to_owned(), |name, ty| name + "." + &ty.mangled())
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
            Self::Opaque(name) => write!(f, "opaque \"{name}\""),
        }
    }
}
