//! Works out a builtin's signature: that of its row, changed by each of its forms in turn.

use std::ops::RangeInclusive;

use super::{
    Error, Place, Result,
    bindings::{Bindings, Term, Variables},
    builtin::{Immediate, Parameter, Prototype, is_identifier},
    check,
    declared::{CType, exists_in_c},
    entry::Entry,
    family::Member,
    library::Library,
    machine::Machine,
    syntax::{self, Body, Expression, Name, ParameterType, Proviso, Row, Signature, TypeName},
    types::{Shape, Type},
};

/// A row, or a form around the layer before it.
pub struct Layer<'s> {
    /// The form's name. The row has none.
    pub form: Option<&'s Name>,
    pub bindings: Bindings<'s>,
    pub parameters: Vec<Parameter>,
    pub result: (Type, CType),
    pub bodies: &'s [Body],
    signature: &'s Signature,
}

/// The layers of a builtin, from its row outwards.
pub fn layers(entry: Entry, machine: Machine) -> Result<Vec<Layer>> {
    let layers = member_layers(entry.row(), entry.member, entry.library, machine);
    layers.map_err(|error| error.settled())
}

/// The types of a member's parameters and of `R`, for the clauses of the next form to use.
/// There are none while the signature has variables that are not bound yet.
pub fn parameter_types(row: &Row, member: &Member, library: &Library) -> Variables {
    let layers = member_layers(row, member, library, Machine::NOMINAL).unwrap_or_default();
    layers.last().map(Layer::types).unwrap_or_default()
}

fn member_layers<'s>(
    row: &'s Row,
    member: &'s Member,
    library: &'s Library,
    machine: Machine,
) -> Result<Vec<Layer<'s>>> {
    let bindings = member.bindings(library, machine);
    let mut layers = vec![Layer::of_row(row, bindings.clone())?];
    for (name, own_variables) in &member.forms {
        let (form, home) = library.form(name).expect("the family has found its forms");
        let inner = &layers[layers.len() - 1];
        let mut bindings = bindings.moved_to(home);
        // A later form may have used the same names for its variables.
        bindings.adopt(&member.variables[own_variables.clone()]);
        bindings.adopt(&inner.types());
        let layer = Layer::of_form(form, inner, bindings);
        layers.push(layer.map_err(|error| error.inside(name, row.name.path.place))?);
    }
    Ok(layers)
}

impl<'s> Layer<'s> {
    fn of_row(row: &'s Row, mut bindings: Bindings<'s>) -> Result<Self> {
        let Row { signature, bodies, .. } = row;
        let result = match &signature.result {
            Some(ty) => bindings.signature_type(ty)?,
            None => (Type::Void, bindings.library.c_type(Type::Void, bindings.machine)),
        };
        bindings.bind("R".into(), Term::Type(result.0));
        let parameters = parameters(signature, &[], &bindings)?;
        Ok(Self { form: None, bindings, parameters, result, bodies, signature })
    }

    fn of_form(form: &'s syntax::Form, inner: &Self, bindings: Bindings<'s>) -> Result<Self> {
        let syntax::Form { name, signature, bodies, .. } = form;
        let result = signature.result.as_ref().map(|ty| bindings.signature_type(ty)).transpose()?;
        let result = result.unwrap_or_else(|| inner.result.clone());
        let parameters = parameters(signature, &inner.parameters, &bindings)?;
        Ok(Self { form: Some(name), bindings, parameters, result, bodies, signature })
    }

    /// Reports a mistake in a form at the row that uses it, since the form may be in another table.
    pub fn blame(&self, error: Error, row: Place) -> Error {
        match self.form {
            Some(name) => error.inside(name, row).settled(),
            None => error.settled(),
        }
    }

    /// The vectors that it declares with `each`.
    pub fn spread_vectors(&self) -> impl Iterator<Item = (&'s Name, Shape)> {
        self.signature.parameters.iter().filter_map(|parameter| match parameter {
            syntax::Parameter::Declared(ParameterType::Each(of), name) => {
                Some((name, self.bindings.shape(of).ok()?))
            }
            _ => None,
        })
    }

    fn types(&self) -> Variables {
        let parameters = self.parameters.iter().map(|it| (it.name.clone(), it.ty));
        let all = parameters.chain([("R".into(), self.result.0)]);
        all.map(|(name, ty)| (name, Term::Type(ty))).collect()
    }

    /// If this layer declares the parameter, the condition that it puts on it.
    fn proviso(&self, name: &str) -> Option<Option<&'s Proviso>> {
        self.signature.parameters.iter().find_map(|parameter| match parameter {
            syntax::Parameter::Declared(ty, own) if **own == *name => Some(match ty {
                ParameterType::Range(.., proviso) | ParameterType::Lane(_, proviso) => {
                    proviso.as_ref()
                }
                ParameterType::Value(_) | ParameterType::Each(_) => None,
            }),
            _ => None,
        })
    }
}

/// The parameters that `signature` makes of the `inner` ones.
fn parameters(
    signature: &Signature,
    inner: &[Parameter],
    bindings: &Bindings,
) -> Result<Vec<Parameter>> {
    let find = |name: &Name| match inner.iter().find(|parameter| parameter.name == *name) {
        Some(parameter) => Ok(parameter),
        None => signature.place.error(format!("the row has no parameter named '{name}'")),
    };
    let is_unnamed =
        |it: &&Parameter| signature.parameters.iter().all(|own| *own.name() != *it.name);
    let mut found = Vec::new();
    for written in &signature.parameters {
        match written {
            syntax::Parameter::Declared(ty, name) => found.extend(declared(ty, name, bindings)?),
            syntax::Parameter::Kept(name) => found.push(find(name)?.clone()),
            syntax::Parameter::Dropped(name) => _ = find(name)?,
            syntax::Parameter::Rest => found.extend(inner.iter().filter(is_unnamed).cloned()),
        }
    }
    Ok(found)
}

fn declared(written: &ParameterType, name: &Name, bindings: &Bindings) -> Result<Vec<Parameter>> {
    let bound = |expression: &Expression| {
        let bound = i64::try_from(check::number(expression, bindings)?);
        bound.or_else(|_| expression.place.error("an immediate must fit a long long"))
    };
    let range: RangeInclusive<i64> = match written {
        ParameterType::Value(written) => {
            let (ty, c) = bindings.signature_type(written)?;
            if let (Type::Void, TypeName::Plain(path)) = (ty, written) {
                return path.place.error("a parameter cannot be void");
            }
            return Ok(vec![Parameter { name: name.clone(), ty, c, immediate: None }]);
        }
        ParameterType::Each(of) => {
            let shape = bindings.shape(of)?;
            let Some(lanes) = shape.lanes.filter(|_| !shape.nominal().is_scalable()) else {
                return of.place.error(format!("{shape} has no fixed number of lanes"));
            };
            let ty = Type::Value(Shape::scalar(shape.element));
            let c = bindings.library.c_type(ty, bindings.machine);
            let lane =
                |n| Parameter { name: lane_name(name, n), ty, c: c.clone(), immediate: None };
            return Ok((0..lanes).map(lane).collect());
        }
        ParameterType::Lane(of, _) => 0..=i64::from(bindings.shape(of)?.nominal().lane_count()) - 1,
        ParameterType::Range(low, high, _) => match bound(low)?..=bound(high)? {
            range if range.is_empty() => return high.place.error("this range is empty"),
            range => range,
        },
    };
    let is_int = [range.start(), range.end()].iter().all(|&&end| i32::try_from(end).is_ok());
    let (ty, keyword) = if is_int { (Type::INT, "int") } else { (Type::LONG, "long long") };
    let (c, immediate) =
        (CType { name: keyword.into(), held: ty }, Immediate { range, proviso: None });
    Ok(vec![Parameter { name: name.clone(), ty, c, immediate: Some(immediate) }])
}

/// The parameter that passes one lane of `each(T) name`.
pub fn lane_name(name: &str, lane: u32) -> Name {
    format!("{name}{lane}").into()
}

pub fn prototype(entry: Entry, layers: &[Layer]) -> Result<Prototype> {
    let outermost = &layers[layers.len() - 1];
    let (machine, place) = (outermost.bindings.machine, entry.row().name.path.place);
    let names = entry.names()?;
    let name = names.full.or_else(|| names.short.clone()).unwrap_or_default();
    let (result, c_result) = outermost.result.clone();
    let mut parameters = outermost.parameters.clone();
    for parameter in &mut parameters {
        if let Some(immediate) = &mut parameter.immediate {
            add_proviso(immediate, &parameter.name, layers, place)?;
        }
    }

    let set = &entry.library.instruction_set;
    let mut exists = set.runs_on(machine) && entry.is_allowed(machine);
    if is_identifier(&name) {
        for held in parameters.iter().map(|it| it.c.held).chain([c_result.held]) {
            let is_given = held.shape().is_some() && entry.is_open();
            let is_declared = is_given || entry.library.declares(held);
            exists &= exists_in_c(held, is_declared, machine.isa, place)?;
        }
    } else {
        // An intrinsic is replaced only where the machine lacks it.
        exists &= set.is_portable(machine);
    }
    let (short_name, header) = (names.short, entry.domain().header.clone());
    Ok(Prototype { name, short_name, header, parameters, result, c_result, exists })
}

/// Compiles an immediate's `where`. It needs the parameters' final positions, after all forms.
fn add_proviso(immediate: &mut Immediate, name: &str, layers: &[Layer], row: Place) -> Result<()> {
    let declared = layers.iter().rev().find_map(|layer| Some((layer, layer.proviso(name)?)));
    let Some((layer, Some(Proviso { condition, wording }))) = declared else { return Ok(()) };
    let parameters = &layers[layers.len() - 1].parameters;
    let read = || {
        let condition = check::condition(condition, parameters, &layer.bindings)?;
        Ok((condition, layer.bindings.word(wording)?))
    };
    immediate.proviso = Some(read().map_err(|error| layer.blame(error, row))?);
    Ok(())
}
