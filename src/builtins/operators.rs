//! The operators that users' tables declare.

use itertools::Itertools;

use super::{
    Catalog, Entry, Machine,
    table::{Error, index::Key, library::Library, operator::OperatorLine, syntax::Item},
};

/// An operator that C lacks.
#[derive(Clone, Copy)]
pub struct NewOperator<'c> {
    pub symbol: &'c str,
    /// C's operator of the same precedence.
    pub like: &'c str,
}

impl Catalog {
    pub fn new_operators(&self) -> Vec<NewOperator<'_>> {
        let lines = self.user_libraries().flat_map(lines);
        let new = lines
            .filter_map(|it| Some(NewOperator { symbol: &it.symbol, like: it.like.as_deref()? }));
        new.unique_by(|it| it.symbol).collect()
    }

    /// Whether any table may declare an operator. If none does, C's need no look-up.
    pub fn has_operators(&self) -> bool {
        self.user_libraries().any(|library| library.index.all(Key::Operator).next().is_some())
    }

    /// The builtins that give an operator its meanings, those of later tables first.
    pub fn operator_entries(&self, symbol: &str) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for library in self.user_libraries() {
            for position in library.index.find(Key::Operator, symbol) {
                let Item::Operator(line) = library.item(position.item) else { continue };
                let named = line.builtins.iter().flat_map(|(name, _)| builtins(library, name));
                entries.extend(named.filter(|&entry| suits(entry, line)));
            }
        }
        entries
    }
}

/// Finds the mistakes in a table's operators that only its surroundings can show.
pub(super) fn check(library: &Library) -> Vec<Error> {
    let mut errors = Vec::new();
    for line in lines(library) {
        let symbol = &line.symbol;
        let earlier = library.outer.iter().flat_map(|outer| lines(outer)).chain(lines(library));
        if let Some(first) = earlier.into_iter().find(|other| other.symbol == *symbol)
            && let Some(like) = first.like.as_ref().filter(|_| first.like != line.like)
        {
            errors.push(Error::new(line.place, format!("'{symbol}' is already like '{like}'")));
        }
        for (name, place) in &line.builtins {
            let entries = builtins(library, name);
            if entries.is_empty() {
                errors.push(Error::unknown(*place, "builtin", name));
            } else if !entries.into_iter().any(|entry| suits(entry, line)) {
                let wanted = match (line.takes(1), line.takes(2)) {
                    (true, true) => "one or two parameters",
                    (true, false) => "one parameter",
                    _ => "two parameters",
                };
                errors
                    .push(Error::new(*place, format!("'{symbol}' needs a builtin with {wanted}")));
            }
        }
    }
    errors
}

fn lines(library: &Library) -> impl Iterator<Item = &OperatorLine> {
    library.index.all(Key::Operator).filter_map(|(_, position)| match library.item(position.item) {
        Item::Operator(line) => Some(line),
        _ => None,
    })
}

/// What a full or a short name means to the rows of `library`.
fn builtins<'c>(library: &'c Library, name: &str) -> Vec<Entry<'c>> {
    let mut found = library.scope().map(|seen| super::catalog::named(seen, name).collect_vec());
    found.find(|entries| !entries.is_empty()).unwrap_or_default()
}

/// Whether a builtin has as many parameters as the operator can have operands.
/// One whose signature is faulty passes, since that is reported by itself.
fn suits(entry: Entry, line: &OperatorLine) -> bool {
    entry.prototype(Machine::NOMINAL).map_or(true, |it| line.takes(it.parameters.len()))
}
