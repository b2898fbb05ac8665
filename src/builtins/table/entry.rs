//! One member of a row, which is checked for a machine when it is first needed.

use std::sync::Arc;

use super::{
    Result,
    bindings::Bindings,
    builtin::{Builtin, Prototype},
    check,
    family::{Given, Member},
    layer,
    library::Library,
    machine::Machine,
    syntax::{Domain, Item, Parameter, ParameterType, Row, Tag, TypeName},
    types::Shape,
};

#[derive(Clone, Copy)]
pub struct Entry<'s> {
    /// Where its row looks names up.
    pub library: &'s Library,
    pub item: usize,
    pub member: &'s Member,
}

/// A row's name, with and without the parts in square brackets.
pub struct Names {
    pub full: Option<String>,
    pub short: Option<String>,
}

impl<'s> Entry<'s> {
    pub fn domain(self) -> &'s Domain {
        self.library.item(self.item).domain().expect("only rows have members")
    }

    pub fn row(self) -> &'s Row {
        let Item::Row(row) = self.library.item(self.item) else { unreachable!("not a builtin") };
        row
    }

    pub fn bindings(self, machine: Machine) -> Bindings<'s> {
        self.member.bindings(self.library, machine)
    }

    /// The tags that hold for each of its bodies.
    pub fn tags(self) -> impl Iterator<Item = &'s Tag> {
        self.domain().needs.iter().chain(&self.member.tags)
    }

    /// Whether its tags allow it on `machine`.
    pub fn is_allowed(self, machine: Machine) -> bool {
        self.library.instruction_set.allows(self.tags(), machine)
    }

    pub fn names(self) -> Result<Names> {
        let written = self.bindings(Machine::NOMINAL).mangle(&self.row().name)?;
        if !written.contains(['[', ']']) {
            return Ok(Names { full: Some(written), short: None });
        }
        let short: String = written.split(['[', ']']).step_by(2).collect();
        let full = written.replace(['[', ']'], "");
        Ok(Names { full: (full != short).then_some(full), short: Some(short) })
    }

    /// Cheaper than [`Self::builtin`], for choosing among overloads.
    pub fn prototype(self, machine: Machine) -> Result<&'s Arc<Prototype>> {
        let make = |_: &_| layer::prototype(self, &layer::layers(self, machine)?).map(Arc::new);
        self.member.prototypes.get(machine, make)
    }

    /// `callers` are the builtins whose check led here, outermost first.
    pub fn builtin(self, machine: Machine, callers: &[&str]) -> Result<&'s Arc<Builtin>> {
        self.member.builtins.get(machine, |_| check::builtin(self, machine, callers).map(Arc::new))
    }

    /// Whether its row takes vectors or matrices of any size. Until a call gives the sizes, the
    /// row's members are only samples.
    pub fn is_open(self) -> bool {
        self.library.family(self.item, Given::new()).is_ok_and(|family| family.is_open)
    }

    /// For a row of any size: its members of this name that take arguments of these shapes.
    pub fn instances(self, arguments: &[Option<Shape>]) -> Result<Vec<Self>> {
        let mut given = Given::new();
        for (parameter, argument) in self.row().signature.parameters.iter().zip(arguments) {
            if let Parameter::Declared(ParameterType::Value(TypeName::Plain(path)), _) = parameter
                && let (Some(variable), Some(shape)) = (path.as_word(), *argument)
                && given.iter().all(|(known, _)| known != variable)
            {
                given.push((variable.clone(), shape));
            }
        }
        if given.is_empty() {
            return Ok(Vec::new());
        }
        let members = self.library.family(self.item, given)?.members.iter();
        let own = self.names()?.short;
        let is_namesake = |other: &Self| other.names().is_ok_and(|names| names.short == own);
        Ok(members.map(|member| Self { member, ..self }).filter(is_namesake).collect())
    }
}
