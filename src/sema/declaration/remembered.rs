//! What attributes have said that no type has room for.

use crate::{
    support::{HashMap, HashSet, Symbol},
    types::Type,
};

use super::Attributes;

#[derive(Default)]
pub struct Remembered<'t> {
    /// The attributes of structs and unions that are not yet defined.
    pub tags: HashMap<Type<'t>, Attributes<'t>>,
    /// The function types that some `noreturn` pointer has.
    pub may_not_return: HashSet<Type<'t>>,
    /// The enumerators that a `switch` may leave out.
    pub unused_enumerators: HashSet<Symbol>,
}
