//! The types that the language itself names.

use super::{Sema, scope::Entity};
use crate::{
    source::Span,
    support::Symbol,
    target::{VaField, VaList},
    types::{self, FloatRank, IntRank, Length, Member, Packing, Type, TypeKind, Types},
};

pub struct Known<'t> {
    pub error: Type<'t>,
    pub void: Type<'t>,
    pub bool: Type<'t>,
    pub char: Type<'t>,
    pub int: Type<'t>,
    pub unsigned: Type<'t>,
    pub long: Type<'t>,
    pub size: Type<'t>,
    pub ptrdiff: Type<'t>,
    pub float: Type<'t>,
    pub double: Type<'t>,
    pub void_pointer: Type<'t>,
    pub va_list: Type<'t>,
}

impl<'t> Known<'t> {
    pub fn new(types: &Types<'t>) -> Self {
        let void = types.get(TypeKind::Void);
        let word = if types.abi().pointer_bytes == 8 { IntRank::Long } else { IntRank::Int };
        Self {
            error: types.get(TypeKind::Error),
            void,
            bool: types.int(IntRank::Bool, false),
            char: types.int(IntRank::PlainChar, true),
            int: types.int(IntRank::Int, true),
            unsigned: types.int(IntRank::Int, false),
            long: types.int(IntRank::Long, true),
            size: types.int(word, false),
            ptrdiff: types.int(word, true),
            float: types.float(FloatRank::Float),
            double: types.float(FloatRank::Double),
            void_pointer: types.pointer(void),
            va_list: va_list(types),
        }
    }
}

/// `va_list`, as each ABI defines it.
fn va_list<'t>(types: &Types<'t>) -> Type<'t> {
    let record = |tag: &str, members: &[(&str, VaField)]| {
        let span = Span::default();
        let member = |&(name, field): &(&str, VaField)| {
            let ty = match field {
                VaField::Pointer => types.pointer(types.get(TypeKind::Void)),
                VaField::Int => types.int(IntRank::Int, true),
                VaField::Unsigned => types.int(IntRank::Int, false),
            };
            let name = Some(Symbol::new(name));
            Member { name, span, ty, width: None, is_packed: false, aligned: None }
        };
        let members: Vec<_> = members.iter().map(member).collect();
        let ty = types.record(false, Some(Symbol::new(tag)), span);
        let body = types::lay_out(types, &members, false, Packing::default());
        if let Some((record, body)) = ty.as_record().zip(body) {
            record.complete(body);
        }
        ty
    };
    match types.abi().va_list {
        VaList::CharPointer => types.pointer(types.int(IntRank::PlainChar, true)),
        VaList::Struct(tag, members) => record(tag, members),
        VaList::Array(tag, members) => types.array(record(tag, members), Length::Fixed(1)),
    }
}

impl Sema<'_, '_> {
    /// Declares the typedef names that every unit starts with.
    pub(super) fn predeclare(&mut self) {
        let mut typedefs = vec![("__builtin_va_list", self.known.va_list)];
        if self.types.abi().has_int128() {
            typedefs.push(("__int128_t", self.types.int(IntRank::Int128, true)));
            typedefs.push(("__uint128_t", self.types.int(IntRank::Int128, false)));
        }
        for (name, ty) in typedefs {
            self.scopes.declare(Symbol::new(name), Span::default(), Entity::Typedef(ty));
        }
    }
}
