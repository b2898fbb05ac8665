//! What may follow a type's dot: transforms such as `.wide`, and properties such as `.lanes`.

use super::{
    bindings::Term,
    types::{Element, Kind, Shape, Type},
};

/// Applies `.name` or `.name(arguments)`, if `shape` has it.
pub fn apply(shape: Shape, name: &str, arguments: &[Term]) -> Option<Term> {
    match name {
        "stem" => Some(Term::Word(shape.element.c_stem().into())),
        _ if let Some(number) = property(shape, name) => Some(Term::Number(number)),
        _ => transform(shape, name, arguments).map(|shape| Term::Type(Type::Value(shape))),
    }
}

fn transform(shape: Shape, name: &str, arguments: &[Term]) -> Option<Shape> {
    let Element { kind, bits } = shape.element;
    let number = |term: &Term| match *term {
        Term::Number(number) => u32::try_from(number).ok(),
        _ => None,
    };
    let element = || match arguments {
        [Term::Type(Type::Value(other))] => Some(other.element),
        [bits] => Element::new(kind, number(bits)?),
        _ => None,
    };
    let widened_kind = if kind == Kind::BFloat { Kind::Float } else { kind };
    Some(match (name, arguments) {
        ("scalar", _) => Shape::scalar(shape.element),
        ("half", _) => shape.with_lanes(shape.lanes? / 2)?,
        ("twice", _) => shape.with_lanes(shape.lane_count() * 2)?,
        ("wide", _) => shape.with(Element::new(widened_kind, bits * 2)?),
        ("narrow", _) => shape.with(Element::new(kind, bits / 2)?),
        ("signed", _) => shape.with(Element::new(Kind::Signed, bits)?),
        ("unsigned", _) => shape.with(Element::new(Kind::Unsigned, bits)?),
        ("float", _) => shape.with(Element::new(Kind::Float, bits)?),
        ("of", _) => shape.filled_with(element()?, shape.bits())?,
        ("with", _) => shape.with(element()?),
        ("by", [lanes]) => Shape::vector(shape.element, number(lanes)?)?,
        ("by", [rows, columns]) => Shape::matrix(shape.element, number(rows)?, number(columns)?)?,
        _ => return None,
    })
}

fn property(shape: Shape, name: &str) -> Option<i128> {
    let element = shape.element;
    let value_bits = element.bits - u32::from(element.is_signed());
    let has_limits = !element.is_float() && (1..128).contains(&value_bits);
    Some(match name {
        "lanes" => shape.lane_count().into(),
        "rows" => shape.dimensions()?[0].into(),
        "columns" => shape.dimensions()?[1].into(),
        "bits" => element.bits.into(),
        "bytes" => (element.bits / 8).into(),
        "size" => shape.bits().into(),
        "is_signed" => element.is_signed().into(),
        "is_unsigned" => (element.kind == Kind::Unsigned).into(),
        "is_float" => element.is_float().into(),
        "is_vector" => shape.lanes.is_some().into(),
        "max" if has_limits => i128::MAX >> (127 - value_bits),
        "min" if has_limits => -i128::from(element.is_signed()) << value_bits,
        "fraction" => match (element.kind, element.bits) {
            (Kind::BFloat, _) => 7,
            (Kind::Float, 16) => 10,
            (Kind::Float, 32) => 23,
            (Kind::Float, 64) => 52,
            (Kind::Float, 80) => 63,
            (Kind::Float, 128) => 112,
            _ => return None,
        },
        _ => return None,
    })
}
