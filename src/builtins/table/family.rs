//! Expands a row into its members, and checks each member when it is first needed.

use std::sync::{Arc, OnceLock};

use super::{
    Isa, NESTING_LIMIT, Place, Result, SIZE_LIMIT,
    bindings::{Bindings, Term},
    builtin::Builtin,
    check,
    library::Scope,
    syntax::{self, Clause, Row, Tag},
    types::{Shape, Type},
};

#[derive(Debug)]
pub struct Family {
    pub row: Row,
    pub members: Vec<Member>,
}

/// One way to bind a row's variables.
#[derive(Debug)]
pub struct Member {
    pub bindings: Bindings,
    /// The tags on the widths and the values that it was made from.
    pub tags: Vec<Tag>,
    checked: [OnceLock<Arc<Builtin>>; Isa::ALL.len()],
}

impl Member {
    fn new(bindings: Bindings, tags: Vec<Tag>) -> Self {
        Self { bindings, tags, checked: Default::default() }
    }

    fn with(&self, name: &syntax::Name, term: Term, tags: &[Tag]) -> Self {
        let mut bindings = self.bindings.clone();
        bindings.bind(name.clone(), term);
        Self::new(bindings, [&self.tags, tags].concat())
    }
}

impl Family {
    pub fn new(row: Row, scope: &dyn Scope) -> Result<Self> {
        let mut members = base_members(&row, scope)?;
        for clause in &row.clauses {
            members = apply(clause, members, row.place, scope)?;
        }
        if members.is_empty() {
            return row.place.error("this row's conditions leave it no builtin");
        }
        Ok(Self { row, members })
    }

    pub fn name(&self, member: usize) -> Result<String> {
        self.members[member].bindings.mangle(&self.row.name)
    }
}

/// One member for each alternative of the row's lists and each type that `T` stands for.
fn base_members(row: &Row, scope: &dyn Scope) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    let base_name = "T".into();
    for choice in 0..row.choices {
        for group in &row.groups {
            let start = Member::new(Bindings::new(Isa::A64, choice), group.tags.clone());
            for (term, tags, place) in values(&group.members, &start.bindings, scope, 0)? {
                for &width in &group.widths {
                    members.push(start.with(&base_name, sized(&term, width, place)?, &tags));
                }
                check_size(members.len(), row.place)?;
            }
            members.extend(group.members.is_empty().then_some(start));
        }
    }
    Ok(members)
}

/// Multiplies the members by a variable's values, or keeps those that meet a condition.
fn apply(
    clause: &Clause,
    earlier: Vec<Member>,
    row: Place,
    scope: &dyn Scope,
) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    for member in earlier {
        match clause {
            Clause::Variable(name, list) => {
                for (term, tags, _) in values(list, &member.bindings, scope, 0)? {
                    members.push(member.with(name, term, &tags));
                }
                check_size(members.len(), row)?;
            }
            Clause::Condition(condition) => {
                let holds = check::number(condition, &member.bindings, scope)? != 0;
                members.extend(holds.then_some(member));
            }
        }
    }
    Ok(members)
}

fn check_size(count: usize, place: Place) -> Result<()> {
    if count > SIZE_LIMIT {
        return place.error(format!("this stands for more than {SIZE_LIMIT} builtins"));
    }
    Ok(())
}

fn sized(term: &Term, width: Option<u32>, place: Place) -> Result<Term> {
    match (term, width) {
        (Term::Type(Type::Value(_)), None) => Ok(term.clone()),
        (Term::Type(Type::Value(shape)), Some(bits)) => match Shape::filling(shape.element, bits) {
            Some(vector) if shape.lanes.is_none() => Ok(Term::Type(Type::Value(vector))),
            _ => place.error(format!("{shape} is no element of a {bits}-bit vector")),
        },
        (Term::Word(word), _) => place.unknown("type or set", word),
        _ => place.error("expected an element type, such as s32, or a set of them"),
    }
}

/// What a list stands for, with each set replaced by its members.
fn values(
    list: &[syntax::Member],
    bindings: &Bindings,
    scope: &dyn Scope,
    depth: usize,
) -> Result<Vec<(Term, Vec<Tag>, Place)>> {
    let mut found = Vec::new();
    for syntax::Member { path, tags } in list {
        let name = bindings.spell(path)?;
        let Some((set, home)) = scope.set(&name) else {
            found.push((bindings.term(path)?, tags.clone(), path.place));
            continue;
        };
        if depth > NESTING_LIMIT {
            return path.place.error(format!("the set '{name}' contains itself"));
        }
        let inner = values(&set.members, bindings, home, depth + 1);
        for (term, own, _) in inner.map_err(|error| error.inside(&name, path.place))? {
            found.push((term, [own.as_slice(), tags].concat(), path.place));
        }
        check_size(found.len(), path.place)?;
    }
    Ok(found)
}

/// A builtin that has been found by name, and may not have been checked yet.
#[derive(Clone, Copy)]
pub struct Entry<'s> {
    pub family: &'s Family,
    pub member: usize,
    /// Where its body looks names up.
    pub scope: &'s dyn Scope,
}

impl<'s> Entry<'s> {
    /// The tags that hold for each of its bodies.
    pub fn tags(self) -> impl Iterator<Item = &'s Tag> {
        self.family.row.needs.iter().chain(&self.family.members[self.member].tags)
    }

    /// `callers` are the builtins whose check led here, outermost first.
    pub fn builtin(self, isa: Isa, callers: &[&str]) -> Result<&'s Arc<Builtin>> {
        let slot = &self.family.members[self.member].checked[isa as usize];
        if let Some(builtin) = slot.get() {
            return Ok(builtin);
        }
        let builtin = check::builtin(self, isa, callers)?;
        Ok(slot.get_or_init(|| Arc::new(builtin)))
    }
}
