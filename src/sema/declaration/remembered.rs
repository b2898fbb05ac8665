//! Facts about declarations that are no part of their types, kept for later checks.

use crate::{
    source::Span,
    support::{HashMap, HashSet, Symbol},
    syntax::ast::Name,
    tree::Place,
    types::Type,
};

use super::{Attributes, attribute::Restriction};

#[derive(Default)]
pub struct Remembered<'t> {
    /// The attributes of structs and unions that are not yet defined.
    pub tags: HashMap<Type<'t>, Attributes<'t>>,
    /// The function types that some `noreturn` pointer has.
    pub may_not_return: HashSet<Type<'t>>,
    /// The tagged types with `nodiscard`.
    pub must_be_used: HashSet<Type<'t>>,
    /// The types of the arrays with `nonstring`.
    pub nonstrings: HashSet<Type<'t>>,
    /// The enumerators that a `switch` may leave out.
    pub unused_enumerators: HashSet<Symbol>,
    /// Where the `constexpr` variables were declared.
    pub constexprs: HashSet<Span>,
    /// How often any other `const` variable has been replaced with its value.
    pub folded_reads: usize,
    /// `deprecated` and `unavailable`, by where each name was declared. A global's is in its facts.
    pub restrictions: HashMap<Span, Restriction>,
    /// The member that counts the elements of each one with `counted_by`, by where that is declared.
    pub counters: HashMap<Span, Name>,
    /// The uses of overloaded names that have yet to be converted to one function's pointer.
    pub undecided: Vec<(&'t Place<'t>, Name)>,
}
