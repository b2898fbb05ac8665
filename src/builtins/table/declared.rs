//! The types that tables declare: what C calls a row's type, and how C holds it.

use std::fmt;

use super::{
    Place, Result,
    bindings::Bindings,
    builtin::is_identifier,
    entry::Entry,
    index::Key,
    library::Library,
    machine::{Isa, Machine},
    syntax::{Item, Name, TypeName},
    types::{Element, Extent, Kind, Shape, Type},
};

/// A type as C sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct CType {
    /// A typedef's name, or keywords. For a pointer, those of what it points to.
    pub name: Name,
    /// Its representation. It differs from the row's type where, say, an integer holds a mask.
    pub held: Type,
}

pub struct Declared {
    /// What rows see.
    pub ty: Type,
    pub c: CType,
    pub(super) attributes: Option<Name>,
}

impl Entry<'_> {
    /// What this member of a `type` row declares.
    pub(super) fn declared(self, machine: Machine) -> Result<Declared> {
        let Item::Type(row) = self.library.item(self.item) else { unreachable!("not a type") };
        let mut bindings = self.bindings(machine);
        bindings.sees_declared_types = false;
        let (name, ty) = (bindings.word(&row.name)?, bindings.type_name(&row.ty)?);
        let held = row.held.as_ref().map_or(Ok(ty), |held| bindings.type_name(held))?;
        let attributes = row.attributes.as_ref().map(|text| bindings.word(text)).transpose()?;
        let place = row.name.place;
        if !is_identifier(&name) && Element::of_keywords(&name, machine.isa).is_none() {
            return place.error(format!("'{name}' is not a C name"));
        }
        if matches!(ty, Type::Void | Type::Pointer { .. }) || !can_hold(held, ty) {
            return place.error(format!("C cannot hold {ty} as {held}"));
        }
        exists_in_c(held, true, machine.isa, place)?;
        Ok(Declared { ty, c: CType { name, held }, attributes })
    }
}

/// A value keeps its bits, and a mask of few lanes takes the low bits of an integer.
fn can_hold(held: Type, ty: Type) -> bool {
    let (Type::Value(held), Type::Value(shape)) = (held, ty) else { return held == ty };
    let is_mask = shape.element == Element::BOOL && shape.extent == Extent::Fixed;
    let is_integer = held.lanes.is_none() && !held.element.is_float();
    held.has_size_of(shape) || (is_mask && is_integer && held.bits() > shape.bits())
}

/// Whether C has the type on `isa`. It is an error if C has it nowhere. A tuple, or a vector of an
/// odd length, exists only if it `is_declared`: by a table, or by the program that passes it.
pub(super) fn exists_in_c(held: Type, is_declared: bool, isa: Isa, place: Place) -> Result<bool> {
    let shape = match held {
        Type::Void | Type::Pointer { to: None, .. } | Type::Opaque(_) => return Ok(true),
        Type::Value(shape) | Type::Pointer { to: Some(shape), .. } => shape.nominal(),
        Type::Tuple(shape, 2..=4) if is_declared => shape.nominal(),
        _ => return place.error(format!("C has no type for {held}")),
    };
    let Element { kind, bits } = shape.element;
    let is_element = match kind {
        Kind::Bool => shape.lanes.is_none() || shape.is_scalable(),
        Kind::Poly => matches!(bits, 8 | 16 | 64 | 128),
        _ => matches!(bits, 8 | 16 | 32 | 64 | 128) || kind == Kind::Float,
    };
    let has_any_length = shape.dimensions().is_some() || (is_declared && !shape.is_scalable());
    if !is_element || !(has_any_length || shape.lane_count().is_power_of_two()) {
        return place.error(format!("C has no type for {held}"));
    }
    let is_x87 = kind == Kind::Float && bits == 80;
    Ok((isa == Isa::X86 || !is_x87) && (isa != Isa::A32 || !(kind == Kind::MFloat || bits > 64)))
}

impl Library {
    fn declarations(&self, key: Key, name: &str, machine: Machine) -> Vec<Declared> {
        let own = |library: &Self| {
            // A row for another machine must still be checked here, so that machine's types count.
            let (here, elsewhere): (Vec<_>, _) =
                library.entries(key, name).partition(|entry| entry.is_allowed(machine));
            let entries = if here.is_empty() { elsewhere } else { here }.into_iter();
            let found: Vec<_> = entries.filter_map(|entry| entry.declared(machine).ok()).collect();
            Some(found).filter(|found| !found.is_empty())
        };
        self.scope().find_map(own).unwrap_or_default()
    }

    /// What a C name means in a row. If several types share it, as with `__m128i`, this is the one
    /// closest to its representation.
    pub fn type_named(&self, name: &str, machine: Machine) -> Option<Declared> {
        let bits = |ty: Type| ty.shape().map(Shape::bits);
        let distance = |it: &Declared| (it.ty != it.c.held, bits(it.ty) != bits(it.c.held));
        self.declarations(Key::Type, name, machine).into_iter().min_by_key(distance)
    }

    /// The first name that is declared for a type. An integer is renamed only by C's keywords.
    pub(super) fn name_of(&self, ty: Type, machine: Machine) -> Option<CType> {
        let is_integer = ty.shape().is_some_and(|shape| {
            shape.lanes.is_none() && matches!(shape.element.kind, Kind::Signed | Kind::Unsigned)
        });
        let mut names = self.declarations(Key::TypeOf, &ty.to_string(), machine).into_iter();
        names.find(|it| !is_integer || is_keywords(&it.c.name)).map(|declared| declared.c)
    }

    /// Whether a type has a name on any machine.
    pub(super) fn declares(&self, ty: Type) -> bool {
        let spelling = ty.to_string();
        self.scope().any(|library| library.index.find(Key::TypeOf, &spelling).next().is_some())
    }

    /// The C type for a type that a signature spells in the table's way, such as `s32x4`.
    pub fn c_type(&self, ty: Type, machine: Machine) -> CType {
        let named = match ty {
            Type::Void | Type::Pointer { to: None, .. } => None,
            Type::Pointer { to: Some(shape), .. } => {
                self.name_of(Type::Value(shape), machine).map(|pointee| pointee.behind(ty))
            }
            _ => self.name_of(ty, machine),
        };
        named.unwrap_or_else(|| CType { name: ty.default_c_name().into(), held: ty })
    }
}

pub(super) fn is_keywords(name: &str) -> bool {
    Element::of_keywords(name, Isa::A64).is_some()
}

impl Bindings<'_> {
    /// A type in a signature. C calls it what the signature does, if that is a name of C's.
    pub(super) fn signature_type(&self, written: &TypeName) -> Result<(Type, CType)> {
        let (ty, machine) = (self.type_name(written)?, self.machine);
        let (TypeName::Plain(path) | TypeName::Pointer { to: path, .. }) = written else {
            return Ok((ty, self.library.c_type(ty, machine)));
        };
        let name = self.word(path)?;
        let named = match Element::of_c_name(&name, machine.isa) {
            _ if path.segments.len() > 1 || self.variable(&name).is_some() => None,
            Some(element) => Some(CType { name, held: Type::Value(Shape::scalar(element)) }),
            None => self.library.type_named(&name, machine).map(|declared| declared.c),
        };
        Ok((ty, named.map_or_else(|| self.library.c_type(ty, machine), |named| named.behind(ty))))
    }
}

impl CType {
    /// A pointer to this type if `outer` is a pointer, and otherwise itself.
    fn behind(self, outer: Type) -> Self {
        let Type::Pointer { is_const, .. } = outer else { return self };
        Self { held: Type::Pointer { to: self.held.shape(), is_const }, ..self }
    }

    /// The declaration of something of this type.
    pub fn declare(&self, name: &str) -> String {
        let space = if matches!(self.held, Type::Pointer { .. }) { "" } else { " " };
        format!("{self}{space}{name}")
    }
}

impl fmt::Display for CType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.held {
            Type::Pointer { is_const: true, .. } => write!(f, "const {} *", self.name),
            Type::Pointer { .. } => write!(f, "{} *", self.name),
            _ => f.write_str(&self.name),
        }
    }
}
