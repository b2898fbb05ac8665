//! Chooses the bodies that serve a machine, and checks each form around the body of its row.

use std::mem;

use super::{
    super::{
        BODY_LIMIT, Place, Result,
        body::{Body, Operation},
        builtin::{Builtin, Parameter},
        constant::Constant,
        entry::Entry,
        layer::{self, Layer},
        machine::{InstructionSet, Machine},
        syntax::{self, Mark, Name, Tag},
        types::{Shape, Type},
    },
    Checker, Frame, Located, Operand, Stage,
};

/// One body of each layer, from the outermost form inwards.
type Chain<'s> = Vec<(&'s Layer<'s>, &'s syntax::Body)>;

pub fn builtin(entry: Entry, machine: Machine, callers: &[&str]) -> Result<Builtin> {
    let layers = layer::layers(entry, machine)?;
    let make = |_: &_| layer::prototype(entry, &layers).map(Into::into);
    let prototype = entry.member.prototypes.get(machine, make)?;
    let mut builtin =
        Builtin { prototype: prototype.clone(), bodies: Vec::new(), unsupported: None };
    if prototype.exists {
        let callers = [callers, &[&prototype.name]].concat();
        let is_alone = entry.library.members(entry.item).nth(1).is_none();
        let added = add_bodies(&mut builtin, entry, &layers, &callers);
        added.map_err(|error| if is_alone { error } else { error.for_member(&prototype.name) })?;
    }
    Ok(builtin)
}

/// Checks the bodies, best first, up to one that needs no features of its own.
fn add_bodies(
    builtin: &mut Builtin,
    entry: Entry,
    layers: &[Layer],
    callers: &[&str],
) -> Result<()> {
    let (set, machine) = (&*entry.library.instruction_set, layers[0].bindings.machine);
    let row = entry.row().name.path.place;
    for chain in chains(layers, None, set, row)? {
        let stages = chain.iter().map(|&(layer, body)| Ok((layer, &**body.block.as_ref()?)));
        let stages = match stages.collect::<std::result::Result<Vec<Stage>, &Name>>() {
            Ok(stages) => stages,
            Err(reason) => {
                builtin.unsupported = Some(reason.clone());
                break;
            }
        };
        let own_tags = || chain.iter().flat_map(|(_, body)| &body.tags);
        let features = features(entry.tags().chain(own_tags()), set, machine);
        let mut checker = Checker { row, ..Checker::new(layers[0].bindings.clone(), callers) };
        let checked = checker.body(&builtin.parameters, &stages, features)?;
        builtin.unsupported = checker.unsupported;
        let is_final = checked.is_some() && own_tags().next().is_none();
        let own_marks = [Mark::Portable, Mark::Isa(machine.isa)].map(Some);
        let is_stand_in = !set.is_native(machine)
            && !set.native.is_empty()
            && chain.iter().any(|(_, body)| own_marks.contains(&body.mark));
        builtin.bodies.extend(checked.map(|body| Body { is_stand_in, ..body }));
        if is_final {
            break;
        }
    }
    Ok(())
}

/// Each way to choose a body for every layer, best first. Only the row's bodies with `label` count.
fn chains<'s>(
    layers: &'s [Layer<'s>],
    label: Option<&str>,
    set: &InstructionSet,
    row: Place,
) -> Result<Vec<Chain<'s>>> {
    let Some((layer, inner)) = layers.split_last() else { return Ok(Vec::new()) };
    let machine = layer.bindings.machine;
    let marked = |mark| layer.bodies.iter().filter(move |body| body.mark == mark);
    let own_label = label.filter(|_| inner.is_empty());
    let serves = |body: &&syntax::Body| {
        body.label.as_deref() == own_label && set.allows(body.tags.iter(), machine)
    };
    let mut found = Vec::new();
    for body in set.marks(machine).into_iter().flat_map(marked).filter(serves) {
        let tails = match (&body.inner, label) {
            (None, _) => vec![Chain::new()],
            (Some(Some(own)), Some(outer)) => {
                chains(inner, Some(&format!("{own}_{outer}")), set, row)?
            }
            (Some(own), _) => chains(inner, own.as_deref().or(label), set, row)?,
        };
        found.extend(tails.into_iter().map(|tail| [vec![(layer, body)], tail].concat()));
        if found.len() > BODY_LIMIT {
            return row.error(format!("this builtin has more than {BODY_LIMIT} bodies"));
        }
    }
    Ok(found)
}

fn features<'t>(
    tags: impl Iterator<Item = &'t Tag>,
    set: &InstructionSet,
    machine: Machine,
) -> Vec<Name> {
    let mut names = Vec::new();
    for tag in tags {
        if let Tag::Feature(owner, name, _) = tag
            && set.heeds_features_of(*owner, machine)
            && !names.contains(name)
        {
            names.push(name.clone());
        }
    }
    names
}

impl<'s> Checker<'s> {
    /// The checked body, unless it uses something that the machine lacks.
    fn body(
        &mut self,
        parameters: &[Parameter],
        stages: &'s [Stage<'s>],
        features: Vec<Name>,
    ) -> Result<Option<Body>> {
        self.receive(parameters);
        self.frame.inner = stages;
        let Operand::Typed(result) = self.inner(self.row)? else { unreachable!("it has a type") };
        let (steps, size, height) = (mem::take(&mut self.steps), self.size, self.height);
        let body = Body { features, steps, result, size, height, is_stand_in: false };
        Ok((!self.is_absent).then_some(body))
    }

    /// Evaluates the next layer's body, which sees every value that has been named so far.
    pub(super) fn inner(&mut self, place: Place) -> Result<Operand> {
        let Some((&(layer, block), inner)) = self.frame.inner.split_first() else {
            return place.error("only the body of a form can use '...'");
        };
        let mut values = self.frame.values.clone();
        for parameter in &layer.parameters {
            values.push((parameter.name.clone(), self.argument(parameter, place)?));
        }
        let frame = Frame::new(layer.bindings.clone(), layer.form.map(|_| self.row));
        let outer = mem::replace(&mut self.frame, Frame { inner, ..frame });
        values.into_iter().for_each(|(name, value)| self.name(&name, value));
        for (name, shape) in layer.spread_vectors() {
            let vector = self.assemble(name, shape);
            self.name(name, vector);
        }
        let result = layer.result.0;
        let value = self.block(block, Some(result)).and_then(|value| match value.operand {
            Operand::Typed(_) if result == Type::Void => Ok(value.operand),
            _ => self.retyped(&value, result),
        });
        self.frame = outer;
        value.map_err(|error| layer.blame(error, self.row))
    }

    /// The vector of the parameters that `each(shape) name` has declared.
    fn assemble(&mut self, name: &str, shape: Shape) -> Operand {
        let ty = Type::Value(shape);
        let mut vector = self.step(ty, Operation::Poison);
        for n in 0..shape.lane_count() {
            let wanted = layer::lane_name(name, n);
            let named = self.frame.values.iter().rfind(|(own, _)| *own == wanted);
            let Some(&(_, Operand::Typed(element))) = named else { unreachable!("it is declared") };
            let lane = self.step(Type::INT, Operation::Integer(Constant::number(n.into())));
            vector = self.step(ty, Operation::Insert { vector, element, lane });
        }
        Operand::Typed(vector)
    }

    /// The value that a form has given the name of a parameter.
    fn argument(&mut self, parameter: &Parameter, place: Place) -> Result<Operand> {
        let name = &parameter.name;
        let Some((_, operand)) = self.frame.values.iter().rev().find(|(own, _)| own == name) else {
            return place.error(format!("the row's '{name}' needs a value before '...'"));
        };
        let value = Located { operand: operand.clone(), place };
        match parameter.immediate {
            Some(_) => self.integer(&value).map(Operand::Integer),
            None => self.retyped(&value, parameter.ty),
        }
    }

    /// As [`Self::exactly`], and with the sign of `ty` for what follows.
    fn retyped(&mut self, value: &Located, ty: Type) -> Result<Operand> {
        let step = self.exactly(value, ty)?;
        Ok(match self.steps[step].ty == ty || ty.shape().is_none() {
            true => Operand::Typed(step),
            false => self.push(ty, Operation::Convert { value: step, saturate: true }),
        })
    }
}
