//! Expands a row into its members, one for each way to bind its variables and forms.

use std::{collections::HashSet, ops::Range, sync::Arc};

use super::{
    FORM_LIMIT, NESTING_LIMIT, Place, Result, SIZE_LIMIT,
    bindings::{Bindings, Term, Variables},
    builtin::{Builtin, Prototype},
    check, layer,
    library::Library,
    machine::Machine,
    memo::Memo,
    syntax::{self, Clause, Domain, Item, Name, Size, Tag},
    types::{Shape, Type},
};

/// The types that a call gives to the variables of a row for any size.
pub type Given = Vec<(Name, Shape)>;

#[derive(Debug)]
pub struct Family {
    pub members: Vec<Member>,
    /// Whether the row is for any size. Without given types, the members are then samples.
    pub is_open: bool,
}

#[derive(Debug, Default)]
pub struct Member {
    choice: usize,
    pub variables: Variables,
    /// Its forms, innermost first, each with the range of `variables` that it has added.
    pub forms: Vec<(Name, Range<usize>)>,
    /// The tags on the sizes and the values that it was made from.
    pub tags: Vec<Tag>,
    pub(super) prototypes: Memo<Machine, Arc<Prototype>>,
    pub(super) builtins: Memo<Machine, Arc<Builtin>>,
}

impl Member {
    pub fn bindings<'s>(&self, library: &'s Library, machine: Machine) -> Bindings<'s> {
        let mut bindings = Bindings::new(library, machine, self.choice);
        bindings.adopt(&self.variables);
        bindings
    }

    fn tagged(&self, tags: &[Tag]) -> Self {
        Self {
            choice: self.choice,
            variables: self.variables.clone(),
            forms: self.forms.clone(),
            tags: [&self.tags, tags].concat(),
            ..Self::default()
        }
    }

    fn with(mut self, name: &Name, term: Term) -> Self {
        self.variables.push((name.clone(), term));
        self
    }
}

/// What the word in front of a list makes of each element in it.
#[derive(Clone, Copy)]
enum Sizing<'s> {
    AsItIs,
    Vector(&'s Size),
    /// A scalar, or a vector of any length.
    Any,
    Matrix,
}

struct Expansion<'s> {
    item: &'s Item,
    domain: &'s Domain,
    given: &'s Given,
    library: &'s Library,
    is_open: bool,
    /// Whether the row's conditions have ruled out the usual samples.
    has_more_samples: bool,
}

impl Family {
    pub fn new(item: &Item, given: &Given, library: &Library) -> Result<Self> {
        let domain = item.domain().expect("only rows have families");
        let mut expansion =
            Expansion { item, domain, given, library, is_open: false, has_more_samples: false };
        let mut members = expansion.members()?;
        if members.is_empty() && given.is_empty() && expansion.is_open {
            expansion.has_more_samples = true;
            members = one_size_each(expansion.members()?);
        }
        if members.is_empty() && given.is_empty() {
            return domain.place.error("this row's conditions leave it no builtin");
        }
        Ok(Self { members, is_open: expansion.is_open })
    }
}

impl<'s> Expansion<'s> {
    fn members(&mut self) -> Result<Vec<Member>> {
        let members = self.base_members()?;
        self.apply(&self.domain.clauses, members, self.library, &Variables::new())
    }

    /// One member for each alternative of the row's lists and each type that `T` stands for.
    fn base_members(&mut self) -> Result<Vec<Member>> {
        let (mut members, name) = (Vec::new(), "T".into());
        for choice in 0..self.domain.choices {
            for group in &self.domain.groups {
                let start = Member { choice, tags: group.tags.clone(), ..Member::default() };
                let bindings = self.bindings(&start, self.library, &Variables::new());
                for (term, tags, place) in self.sized_values(&name, &group.members, &bindings)? {
                    match term {
                        Term::Type(Type::Value(_)) => {}
                        Term::Word(word) => return place.unknown("type or set", &word),
                        _ => return place.error(NO_ELEMENT),
                    }
                    members.push(start.tagged(&tags).with(&name, term));
                }
                members.extend(group.members.is_empty().then_some(start));
                check_size(members.len(), self.domain.place)?;
            }
        }
        Ok(members)
    }

    /// The names that a clause in `home` sees. In a form, `inner` has the row's parameters.
    fn bindings(&self, member: &Member, home: &'s Library, inner: &Variables) -> Bindings<'s> {
        let mut bindings = Bindings::new(home, Machine::NOMINAL, member.choice);
        bindings.sees_declared_types = matches!(self.item, Item::Row(_));
        bindings.adopt(inner);
        bindings.adopt(&member.variables);
        bindings
    }

    /// Multiplies the members by each variable's values, and keeps those that meet each condition.
    fn apply(
        &mut self,
        clauses: &[Clause],
        mut members: Vec<Member>,
        home: &'s Library,
        inner: &Variables,
    ) -> Result<Vec<Member>> {
        for clause in clauses {
            let mut next = Vec::new();
            for member in members {
                let bindings = self.bindings(&member, home, inner);
                match clause {
                    Clause::Variable(name, list) => {
                        let values = self.sized_values(name, list, &bindings)?.into_iter();
                        next.extend(
                            values.map(|(it, tags, _)| member.tagged(&tags).with(name, it)),
                        );
                    }
                    Clause::Forms(name, list) => {
                        for (form, tags, place) in values(list, &bindings, 0, Bindings::word)? {
                            next.extend(self.in_form(member.tagged(&tags), name, form, place)?);
                        }
                    }
                    Clause::Condition(condition) => {
                        next.extend((check::number(condition, &bindings)? != 0).then_some(member))
                    }
                }
                check_size(next.len(), self.domain.place)?;
            }
            members = next;
        }
        Ok(members)
    }

    /// What a form makes of one member. `variable` stands for the form's text.
    fn in_form(
        &mut self,
        member: Member,
        variable: &Name,
        name: Name,
        place: Place,
    ) -> Result<Vec<Member>> {
        let Item::Row(row) = self.item else { return place.error("a type has no forms") };
        let Some((form, home)) = self.library.form(&name) else {
            return place.unknown("form", &name);
        };
        if member.forms.len() == FORM_LIMIT {
            return place.error(format!("a builtin has at most {FORM_LIMIT} forms"));
        }
        let inner = match form.clauses.is_empty() {
            true => Variables::new(),
            false => layer::parameter_types(row, &member, self.library),
        };
        let start = member.variables.len();
        let members = self.apply(&form.clauses, vec![member], home, &inner);
        let finish = |mut member: Member| {
            let text = self.bindings(&member, home, &inner).word(&form.text)?;
            member.forms.push((name.clone(), start..member.variables.len()));
            Ok(member.with(variable, Term::Word(text)))
        };
        let members = members.and_then(|members| members.into_iter().map(finish).collect());
        members.map_err(|error| error.inside(&name, place))
    }

    /// The values of the variable `name`, in each of the sizes that its list starts with.
    fn sized_values(
        &mut self,
        name: &Name,
        list: &[syntax::Member],
        bindings: &Bindings<'s>,
    ) -> Result<Vec<Value<Term>>> {
        let sizings = list.first().and_then(|first| sizings(first, bindings.library));
        // In a list of words, such as `M = D Q`, a capital letter is no size.
        let has_types = || {
            let rest = values(&list[1..], bindings, 0, Bindings::term);
            matches!(rest.as_deref(), Ok([(Term::Type(_), ..), ..]))
        };
        let Some(sizings) = sizings.filter(|_| &**name == "T" || has_types()) else {
            return values(list, bindings, 0, Bindings::term);
        };
        if list.len() == 1 {
            return list[0].path.place.error("expected element types, such as s32");
        }
        let mut found = Vec::new();
        for (term, tags, place) in values(&list[1..], bindings, 0, Bindings::term)? {
            let element = match term {
                Term::Type(Type::Value(shape)) => shape,
                Term::Word(word) => return place.unknown("type or set", &word),
                _ => return place.error(NO_ELEMENT),
            };
            for &sizing in &sizings {
                let of_size = if let Sizing::Vector(size) = sizing { &size.tags[..] } else { &[] };
                let tags = [of_size, &list[0].tags, &tags].concat();
                let shapes = self.sized(name, element, sizing, place)?.into_iter();
                found.extend(shapes.map(|it| (Term::Type(Type::Value(it)), tags.clone(), place)));
            }
        }
        Ok(found)
    }

    fn sized(&mut self, name: &Name, of: Shape, sizing: Sizing, at: Place) -> Result<Vec<Shape>> {
        let samples = match sizing {
            Sizing::AsItIs => return Ok(vec![of]),
            Sizing::Vector(size) => {
                let vector = Shape::of_size(of.element, size, Machine::NOMINAL);
                return match vector.filter(|_| of.lanes.is_none()) {
                    Some(vector) => Ok(vec![vector]),
                    None => at.error(format!("{of} is no element of a {}-bit vector", size.bits)),
                };
            }
            Sizing::Any if self.has_more_samples => {
                [1, 2, 3, 8, 16, 32, 64].map(|lanes| Shape::vector(of.element, lanes)).into()
            }
            Sizing::Matrix if self.has_more_samples => {
                let sides = [1, 2, 3, 4].into_iter();
                let small = sides.flat_map(|rows| [1, 2, 3, 4].map(|columns| [rows, columns]));
                let all = small.chain([[6, 6], [8, 8], [16, 16]]);
                all.map(|[rows, columns]| Shape::matrix(of.element, rows, columns)).collect()
            }
            Sizing::Any => vec![Some(Shape::scalar(of.element)), Shape::vector(of.element, 4)],
            Sizing::Matrix => vec![Shape::matrix(of.element, 2, 2)],
        };
        self.is_open = true;
        if self.given.is_empty() {
            return Ok(samples.into_iter().flatten().collect());
        }
        let given = self.given.iter().filter(|(known, _)| known == name).map(|&(_, shape)| shape);
        let wants_matrix = matches!(sizing, Sizing::Matrix);
        let fits =
            |it: &Shape| it.element == of.element && it.dimensions().is_some() == wants_matrix;
        Ok(given.filter(fits).collect())
    }
}

/// Of the samples that differ only in their sizes, keeps the first.
fn one_size_each(mut members: Vec<Member>) -> Vec<Member> {
    let without_size = |(_, term): &(Name, Term)| match term {
        Term::Type(ty) => Term::Type(ty.map(|shape| Shape::scalar(shape.element))),
        other => other.clone(),
    };
    let mut seen = HashSet::new();
    members.retain(|it| {
        seen.insert((it.choice, Vec::from_iter(it.variables.iter().map(without_size))))
    });
    members
}

const NO_ELEMENT: &str = "expected an element type, such as s32, or a set of them";

/// The sizes that a word such as `DQ` stands for, if it is such a word.
fn sizings<'s>(member: &syntax::Member, library: &'s Library) -> Option<Vec<Sizing<'s>>> {
    let word = member.path.as_word()?;
    let letter = |at| match &word[at..=at] {
        "S" => Some(Sizing::AsItIs),
        letter => library.size(letter).map(|(size, _)| Sizing::Vector(size)),
    };
    match &**word {
        "any" | "matrix" if library.set(word).is_some() => None,
        "any" => Some(vec![Sizing::Any]),
        "matrix" => Some(vec![Sizing::Matrix]),
        _ if word.bytes().all(|byte| byte.is_ascii_uppercase()) => {
            (0..word.len()).map(letter).collect()
        }
        _ => None,
    }
}

fn check_size(count: usize, place: Place) -> Result<()> {
    if count > SIZE_LIMIT {
        return place.error(format!("this stands for more than {SIZE_LIMIT} builtins"));
    }
    Ok(())
}

/// A member of a list, with its tags and the text that it came from.
type Value<T> = (T, Vec<Tag>, Place);

/// What a list stands for, with each set replaced by its members.
fn values<'s, T>(
    list: &[syntax::Member],
    bindings: &Bindings<'s>,
    depth: usize,
    read: impl Fn(&Bindings<'s>, &syntax::Path) -> Result<T> + Copy,
) -> Result<Vec<Value<T>>> {
    let mut found = Vec::new();
    for syntax::Member { path, tags } in list {
        let name = bindings.spell(path)?;
        let Some((set, home)) = bindings.library.set(&name).filter(|_| !path.is_quoted) else {
            found.push((read(bindings, path)?, tags.clone(), path.place));
            continue;
        };
        if depth > NESTING_LIMIT {
            return path.place.error(format!("the set '{name}' contains itself"));
        }
        let inner = values(&set.members, &bindings.moved_to(home), depth + 1, read);
        for (value, own, _) in inner.map_err(|error| error.inside(&name, path.place))? {
            found.push((value, [own.as_slice(), tags].concat(), path.place));
        }
        check_size(found.len(), path.place)?;
    }
    Ok(found)
}
