//! Makes a library of a table's items: indexes their names, and checks every builtin.

use std::{collections::HashSet, sync::Arc};

use super::{
    Error, Place, Result,
    builtin::is_identifier,
    entry::Entry,
    family::Given,
    index::{Index, Key, Position},
    library::{Library, Slot},
    machine::{InstructionSet, Machine},
    syntax::{Item, Table},
};

type Names = Vec<(Key, String, Position)>;

/// Lists the names that one item defines.
type Naming = fn(&Library, usize) -> Result<Names>;

/// What a table sees: its instruction set, and where it looks for names that it does not define.
pub struct Surroundings {
    pub instruction_set: Arc<InstructionSet>,
    pub outer: Vec<Arc<Library>>,
}

impl Surroundings {
    /// A table sees the `earlier` ones, the sets that it uses, and then `base`. It belongs to the
    /// set that it declares, or else to the first that it uses, or else to that of `base`.
    pub fn of(
        table: &Table,
        earlier: &[Arc<Library>],
        find: impl Fn(&str) -> Option<Arc<Library>>,
        base: Option<Arc<Library>>,
    ) -> Result<Self> {
        let mut used = Vec::new();
        for (name, place) in &table.uses {
            used.push(find(name).map_or_else(|| place.unknown("instruction set", name), Ok)?);
        }
        used.extend(base);
        let instruction_set = match (&table.instruction_sets[..], used.first()) {
            ([], Some(first)) => first.instruction_set.clone(),
            ([], None) => InstructionSet::universal().into(),
            ([(own, _)], _) => own.clone().into(),
            ([_, (_, place), ..], _) => return place.error("a table has one instruction set"),
        };
        let mut outer = earlier.to_vec();
        for library in used.iter().chain(used.iter().flat_map(|library| &library.outer)) {
            if !outer.iter().any(|known| Arc::ptr_eq(known, library)) {
                outer.push(library.clone());
            }
        }
        Ok(Self { instruction_set, outer })
    }
}

impl Library {
    /// Expands and indexes `items`. Their bodies wait for [`Self::check`].
    pub fn new(
        items: Vec<Item>,
        Surroundings { instruction_set, outer }: Surroundings,
    ) -> std::result::Result<Self, Vec<Error>> {
        let slots = items.into_iter().map(Slot::of).collect();
        let mut library =
            Self { instruction_set, outer, index: Index::default(), slots, written_typedefs: &[] };
        let (mut taken, mut errors) = (HashSet::new(), Vec::new());
        // Each kind of item is written in terms of the kinds before it.
        for naming in [Self::helper_names as Naming, Self::type_names, Self::builtin_names] {
            let mut names = Vec::new();
            for item in 0..library.slots.len() {
                let place = name_place(library.item(item));
                match naming(&library, item).and_then(|new| claim(new, &mut taken, place)) {
                    Ok(new) => names.extend(new),
                    Err(error) => errors.push(error),
                }
            }
            library.index.extend(names);
        }
        if errors.is_empty() { Ok(library) } else { Err(in_order(errors)) }
    }

    /// Checks every builtin on each kind of machine. A row is reported once, at its first mistake.
    pub fn check(&self) -> Vec<Error> {
        let check = |entry: Entry| {
            self.instruction_set.machines().try_for_each(|it| entry.builtin(it, &[]).map(drop))
        };
        let check_row = |item| self.check_labels(item).and(self.members(item).try_for_each(check));
        in_order(self.rows().filter_map(|item| check_row(item).err()).collect())
    }

    /// Refuses a body that no form asks for, such as one whose mark is misspelled.
    fn check_labels(&self, item: usize) -> Result<()> {
        let Item::Row(row) = self.item(item) else { return Ok(()) };
        let is_wanted = |label: &str| {
            let forms = self.members(item).flat_map(|entry| &entry.member.forms);
            let bodies = forms.filter_map(|(name, _)| self.form(name)).flat_map(|it| &it.0.bodies);
            bodies.filter_map(|body| body.inner.as_ref()?.as_deref()).any(|it| label.contains(it))
        };
        for body in &row.bodies {
            if let Some(label) = body.label.as_deref().filter(|label| !is_wanted(label)) {
                return body.place.error(format!(
                    "'{label}' is not a64, a32, x86, native or portable, \
                     and none of this row's forms asks for it"
                ));
            }
        }
        Ok(())
    }

    /// The positions of the rows of builtins.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(|&item| matches!(self.item(item), Item::Row(_)))
    }

    /// Every builtin that a row stands for.
    pub fn members(&self, item: usize) -> impl Iterator<Item = Entry<'_>> {
        let members = self.family(item, Given::new()).into_iter().flat_map(|it| &it.members);
        members.map(move |member| Entry { library: self, item, member })
    }

    fn helper_names(&self, item: usize) -> Result<Names> {
        let (key, name) = match self.item(item) {
            Item::Size(size) => (Key::Size, &size.letter),
            Item::Set(set) => (Key::Set, &set.name),
            Item::Definition(definition) => (Key::Definition, &definition.name),
            Item::Spelling(spelling) => (Key::Spelling, &spelling.name),
            Item::Form(form) => (Key::Form, &form.name),
            Item::Operator(line) => (Key::Operator, &line.symbol),
            Item::Rewrite(rewrite) => (Key::Rewrite, &rewrite.name),
            Item::Type(_) | Item::Row(_) => return Ok(Vec::new()),
        };
        Ok(vec![(key, name.to_string(), Position { item, member: 0 })])
    }

    fn type_names(&self, item: usize) -> Result<Names> {
        let Item::Type(row) = self.item(item) else { return Ok(Vec::new()) };
        self.family(item, Given::new())?;
        let header = row.domain.header.as_deref().unwrap_or_default();
        let mut names = vec![(Key::Declares, header.to_owned(), Position { item, member: 0 })];
        for (member, entry) in self.members(item).enumerate() {
            let (declared, at) = (entry.declared(Machine::NOMINAL)?, Position { item, member });
            names.push((Key::Type, declared.c.name.to_string(), at));
            names.push((Key::TypeOf, declared.ty.to_string(), at));
        }
        Ok(names)
    }

    fn builtin_names(&self, item: usize) -> Result<Names> {
        let Item::Row(row) = self.item(item) else { return Ok(Vec::new()) };
        let is_open = self.family(item, Given::new())?.is_open;
        let place = row.name.path.place;
        let mut names = Vec::new();
        for (member, entry) in self.members(item).enumerate() {
            let found = entry.names()?;
            if is_open && found.full.is_some() {
                return place.error("a row for any size has only a short name: end it with '[]'");
            }
            for (key, name) in [(Key::Builtin, found.full), (Key::Overload, found.short)] {
                let Some(name) = name else { continue };
                let is_intrinsic = name.starts_with("llvm.") && key == Key::Builtin;
                let is_c_name = row.name.types.is_empty() && is_identifier(&name);
                if !is_intrinsic && !is_c_name {
                    return place
                        .error(format!("'{name}' is neither a C name nor an LLVM intrinsic"));
                }
                names.push((key, name, Position { item, member }));
            }
        }
        if names.iter().any(|(_, name, _)| is_identifier(name)) {
            let header = row.domain.header.as_deref().unwrap_or_default();
            names.push((Key::Reveals, header.to_owned(), Position { item, member: 0 }));
        }
        Ok(names)
    }
}

/// Refuses the second definition of a name that must be unique.
fn claim(names: Names, taken: &mut HashSet<(u8, String)>, place: Place) -> Result<Names> {
    for (key, name, _) in &names {
        if !key.may_repeat() && !taken.insert((*key as u8, name.clone())) {
            return place.error(format!("'{name}' is defined twice"));
        }
    }
    Ok(names)
}

fn name_place(item: &Item) -> Place {
    if let Item::Row(row) = item { row.name.path.place } else { item.place() }
}

/// Sorts the errors, and drops the repeats that come from rows which call a faulty one.
fn in_order(mut errors: Vec<Error>) -> Vec<Error> {
    errors.sort_by_key(|error| error.place.start);
    errors.dedup_by_key(|error| error.place);
    errors
}
