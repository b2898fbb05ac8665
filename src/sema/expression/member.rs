//! `.` and `->`: members of records, and lanes of extended vectors by name.

use smallvec::SmallVec;

use super::Operand;
use crate::{
    sema::{Checked, Reported, Sema},
    source::Span,
    support::{Symbol, limits::recurse, nearest},
    syntax::ast::{self, Name},
    tree::{ExprKind, PlaceKind},
    types::{Field, Qualifiers, Record, Type, TypeKind, VectorFlavor, VectorType},
};

/// The way to a member through anonymous ones: each field with its index, outermost first.
pub type MemberPath<'t> = SmallVec<[(usize, &'t Field<'t>); 2]>;

impl<'t> Sema<'_, 't> {
    pub(super) fn member_access(
        &mut self,
        base: &ast::Expr,
        member: Name,
        through_pointer: bool,
        span: Span,
    ) -> Checked<Operand<'t>> {
        let mut base = self.operand(base)?;
        if through_pointer {
            let pointer = self.read(base)?;
            if !pointer.ty.is_pointer() {
                let error = self.error(
                    pointer.span,
                    format!("'->' needs a pointer, not {}", pointer.ty.quoted()),
                );
                error.help.extend(pointer.ty.as_record().map(|_| "use '.'".to_owned()));
                return Err(Reported);
            }
            base = Operand::Place(self.deref(pointer, pointer.span));
        }
        if let Some(vector) =
            base.ty().as_vector().filter(|vector| vector.flavor == VectorFlavor::Extended)
        {
            return self.swizzle(base, vector, member, span);
        }
        let path = self.member_path(base.ty(), member)?;
        let mut place = match base {
            Operand::Place(place) if place.ty.is_atomic() => {
                return self.fail(
                    span,
                    "cannot access a member of an atomic struct or union; copy it first",
                );
            }
            Operand::Place(place) => place,
            Operand::Value(value) => self.materialize(value),
        };
        for (_, field) in path {
            let inherited = place.ty.qualifiers() & (Qualifiers::CONST | Qualifiers::VOLATILE);
            place = self.place(
                PlaceKind::Field(place, field),
                self.types.qualify(field.ty, inherited),
                span,
            );
        }
        let is_value = matches!(base, Operand::Value(_)) && place.ty.as_array().is_none();
        Ok(if is_value { Operand::Value(self.load(place)) } else { Operand::Place(place) })
    }

    pub(in crate::sema) fn member_path(
        &mut self,
        ty: Type<'t>,
        member: Name,
    ) -> Checked<MemberPath<'t>> {
        let Name { symbol, span } = member;
        let (message, help) = match ty.kind() {
            TypeKind::Record(record) if ty.is_complete() => match find(record, symbol) {
                Some(path) if path.iter().any(|(_, field)| field.ty.is_error()) => {
                    return Err(Reported);
                }
                Some(path) => {
                    path.iter().for_each(|(_, field)| self.check_use_of(field.span, symbol, span));
                    return Ok(path);
                }
                None => {
                    let names =
                        record.fields().iter().filter_map(|field| field.name.map(Symbol::as_str));
                    let help =
                        nearest(&symbol, names).map(|name| format!("did you mean '{name}'?"));
                    (format!("no member named '{symbol}' in {}", ty.quoted()), help)
                }
            },
            TypeKind::Record(_) => {
                (format!("{} is incomplete, so its members are unknown", ty.quoted()), None)
            }
            _ => {
                let help = ty.pointee().and_then(Type::as_record).map(|_| "use '->'".to_owned());
                (
                    format!(
                        "{} is not a struct or union, so it has no member '{symbol}'",
                        ty.quoted()
                    ),
                    help,
                )
            }
        };
        self.error(span, message).help.extend(help);
        Err(Reported)
    }

    fn swizzle(
        &mut self,
        base: Operand<'t>,
        vector: VectorType<'t>,
        name: Name,
        span: Span,
    ) -> Checked<Operand<'t>> {
        let Some(mut lanes) = named_lanes(&name.symbol, vector.lanes) else {
            return self.fail(
                name.span,
                format!("'{}' names no lanes of {}", name.symbol, base.ty().quoted()),
            );
        };
        let mut base = base;
        if let Operand::Place(outer) = base
            && let PlaceKind::Swizzle(whole, chosen) = outer.kind
        {
            lanes = lanes.into_iter().map(|lane| chosen[lane as usize]).collect();
            base = Operand::Place(whole);
        }
        if let [lane] = *lanes {
            return Ok(self.element_of(base, self.integer(lane, self.known.ptrdiff, span), span));
        }
        let ty =
            self.vector_type(vector.element, lanes.len() as i128, VectorFlavor::Extended, span)?;
        match base {
            Operand::Place(place) => {
                let kind = PlaceKind::Swizzle(place, self.arena.alloc_slice_copy(&lanes));
                Ok(Operand::Place(self.place(
                    kind,
                    self.types.qualify(ty, place.ty.qualifiers()),
                    span,
                )))
            }
            Operand::Value(value) => {
                let mask = self.arena.alloc_slice_fill_iter(lanes.into_iter().map(Some));
                Ok(Operand::Value(self.node(
                    ExprKind::Shuffle(value, self.number(0, value.ty, span), mask),
                    ty,
                    span,
                )))
            }
        }
    }
}

fn find<'t>(record: &Record<'t>, name: Symbol) -> Option<MemberPath<'t>> {
    let start = record.indexed_position(name).unwrap_or(0);
    record.fields().iter().enumerate().skip(start).find_map(|(index, field)| {
        let mut path = match field.name {
            Some(own) => (own == name).then(MemberPath::new)?,
            None => recurse(|| find(field.ty.as_record()?, name))?,
        };
        path.insert(0, (index, field));
        Some(path)
    })
}

/// The lanes that `xyz`, `rgba`, `s01f`, `lo`, `hi`, `even` or `odd` stands for.
fn named_lanes(name: &str, count: u32) -> Option<Vec<u32>> {
    let half = count.div_ceil(2);
    let among = |letters: &str, name: &str| {
        name.chars()
            .map(|letter| letters.find(letter).map(|lane| lane as u32))
            .collect::<Option<Vec<_>>>()
    };
    let lanes: Vec<_> = match (name, name.strip_prefix(['s', 'S'])) {
        ("lo", _) => (0..half).collect(),
        ("hi", _) => (half..2 * half).collect(),
        ("even", _) => (0..half).map(|pair| 2 * pair).collect(),
        ("odd", _) => (0..half).map(|pair| 2 * pair + 1).collect(),
        (_, Some(digits)) => among("0123456789abcdef", &digits.to_ascii_lowercase())?,
        _ => among("xyzw", name).or_else(|| among("rgba", name))?,
    };
    (!lanes.is_empty() && lanes.iter().all(|&lane| lane < count)).then_some(lanes)
}
