//! Works out a builtin's signature, and which of its row's bodies serve an architecture.

use std::ops::RangeInclusive;

use super::{
    super::{
        Isa, Place, Result,
        bindings::{Bindings, Term},
        builtin::{Builtin, Parameter},
        family::Entry,
        library::{Scope, is_identifier},
        syntax::{self, Expression, Name, ParameterType, Tag},
        types::{Element, Kind, Type},
    },
    Checker, number,
};

pub fn builtin(entry: Entry, isa: Isa, callers: &[&str]) -> Result<Builtin> {
    let row = &entry.family.row;
    let name = entry.family.name(entry.member)?;
    let mut bindings = entry.family.members[entry.member].bindings.clone();
    bindings.isa = isa;
    let result = row.result.as_ref().map_or(Ok(Type::Void), |ty| bindings.type_name(ty))?;
    bindings.bind("R".into(), Term::Type(result));
    let parameter = |(ty, name): &(_, Name)| parameter(ty, name.clone(), &bindings, entry.scope);
    let parameters = row.parameters.iter().map(parameter).collect::<Result<Vec<_>>>()?;

    let header = row.header.clone();
    let mut builtin =
        Builtin { name, header, parameters, result, bodies: Vec::new(), unsupported: None };
    if exists(&builtin, entry, isa)? {
        add_bodies(&mut builtin, entry, &bindings, callers)?;
    }
    Ok(builtin)
}

/// Whether the tags and the signature allow the builtin on `isa`.
fn exists(builtin: &Builtin, entry: Entry, isa: Isa) -> Result<bool> {
    let mut exists = entry.tags().all(|tag| !matches!(tag, Tag::Only(only) if !isa.runs(*only)));
    if !is_identifier(&builtin.name) {
        // Only x86-64 replaces intrinsics.
        return Ok(exists && isa == Isa::X86);
    }
    for ty in builtin.parameters.iter().map(|parameter| parameter.ty).chain([builtin.result]) {
        exists &= exists_in_c(ty, isa, entry.family.row.name.path.place)?;
    }
    Ok(exists)
}

/// Checks the bodies, best first, up to one that needs no features of its own.
fn add_bodies(
    builtin: &mut Builtin,
    entry: Entry,
    bindings: &Bindings,
    callers: &[&str],
) -> Result<()> {
    let callers = [callers, &[&builtin.name]].concat();
    for body in preferred(&entry.family.row.bodies, bindings.isa) {
        let block = match &body.block {
            Ok(block) => block,
            Err(reason) => {
                builtin.unsupported = Some(reason.clone());
                break;
            }
        };
        let features = features(entry.tags().chain(&body.tags), bindings.isa);
        let mut checker = Checker::new(entry.scope, bindings.clone(), &callers);
        let checked = checker.body(builtin, block, features);
        let checked = checked.map_err(|error| match entry.family.members.len() {
            1 => error,
            _ => error.for_member(&builtin.name),
        })?;
        builtin.unsupported = checker.unsupported;
        let is_final = checked.is_some() && body.tags.is_empty();
        builtin.bodies.extend(checked);
        if is_final {
            break;
        }
    }
    Ok(())
}

/// The bodies that serve `isa`: its own, the unmarked one, and on x86-64 those of AArch64.
fn preferred(bodies: &[syntax::Body], isa: Isa) -> impl Iterator<Item = &syntax::Body> {
    let order = [Some(isa), None].into_iter().chain((isa == Isa::X86).then_some(Some(Isa::A64)));
    order.flat_map(|mark| bodies.iter().filter(move |body| body.isa == mark))
}

fn features<'t>(tags: impl Iterator<Item = &'t Tag>, isa: Isa) -> Vec<Name> {
    let mut names = Vec::new();
    for tag in tags {
        if let Tag::Feature(owner, name, _) = tag
            && isa.heeds_features_of(*owner)
            && !names.contains(name)
        {
            names.push(name.clone());
        }
    }
    names
}

fn parameter(
    ty: &ParameterType,
    name: Name,
    bindings: &Bindings,
    scope: &dyn Scope,
) -> Result<Parameter> {
    let immediate = |range: RangeInclusive<i64>| (Type::INT, Some(range));
    let bound = |expression: &Expression| {
        let bound = i32::try_from(number(expression, bindings, scope)?);
        bound.map(i64::from).or_else(|_| expression.place.error("an immediate must fit an int"))
    };
    let (ty, immediate) = match ty {
        ParameterType::Value(ty) => match (bindings.type_name(ty)?, ty) {
            (Type::Void, syntax::TypeName::Plain(path)) => {
                return path.place.error("a parameter cannot be void");
            }
            (ty, _) => (ty, None),
        },
        ParameterType::Lane(of) => immediate(0..=i64::from(bindings.shape(of)?.lane_count()) - 1),
        ParameterType::Range(low, high) => match bound(low)?..=bound(high)? {
            range if range.is_empty() => return high.place.error("this range is empty"),
            range => immediate(range),
        },
    };
    Ok(Parameter { name, ty, immediate })
}

/// Whether C has the type on `isa`. It is an error if C has it nowhere.
fn exists_in_c(ty: Type, isa: Isa, place: Place) -> Result<bool> {
    let shape = match ty {
        Type::Void | Type::Pointer { to: None, .. } => return Ok(true),
        Type::Value(shape) | Type::Pointer { to: Some(shape), .. } => shape,
        Type::Tuple(shape, 2..=4) if shape.is_neon(false) => shape,
        _ => return place.error(format!("C has no type for {ty}")),
    };
    let Element { kind, bits } = shape.element;
    let is_element = matches!(bits, 8 | 16 | 32 | 64) && (kind, bits) != (Kind::Poly, 32);
    let exists = match shape.lanes {
        Some(lanes) => is_element && lanes.is_power_of_two(),
        None => is_element || bits == 128 || kind == Kind::Bool,
    };
    if !exists {
        return place.error(format!("C has no type for {ty}"));
    }
    let is_64_bit_only = kind == Kind::MFloat || (bits == 128 && kind != Kind::Poly);
    Ok(isa != Isa::A32 || !is_64_bit_only)
}
