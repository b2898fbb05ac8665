//! The types that the language itself names.

use super::{Sema, scope::Entity};
use crate::{
    source::Span,
    support::Symbol,
    target::Arch,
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
        let pointer_bytes = types.arch().pointer_bytes();
        Self {
            error: types.get(TypeKind::Error),
            void,
            bool: types.int(IntRank::Bool, false),
            char: types.int(IntRank::PlainChar, true),
            int: types.int(IntRank::Int, true),
            unsigned: types.int(IntRank::Int, false),
            long: types.int(IntRank::Long, true),
            size: types.int_of_size(pointer_bytes, false),
            ptrdiff: types.int_of_size(pointer_bytes, true),
            float: types.float(FloatRank::Float),
            double: types.float(FloatRank::Double),
            void_pointer: types.pointer(void),
            va_list: va_list(types),
        }
    }
}

/// `va_list`, as each ABI defines it.
fn va_list<'t>(types: &Types<'t>) -> Type<'t> {
    let pointer = types.pointer(types.get(TypeKind::Void));
    let (int, unsigned) = (types.int(IntRank::Int, true), types.int(IntRank::Int, false));
    let record = |tag: &str, members: &[(&str, Type<'t>)]| {
        let span = Span::default();
        let member = |&(name, ty): &(&str, Type<'t>)| {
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
    match types.arch() {
        Arch::Arm => record("__va_list", &[("__ap", pointer)]),
        Arch::Aarch64 => {
            let members = [
                ("__stack", pointer),
                ("__gr_top", pointer),
                ("__vr_top", pointer),
                ("__gr_offs", int),
                ("__vr_offs", int),
            ];
            record("__va_list", &members)
        }
        Arch::X86_64 => {
            let members = [
                ("gp_offset", unsigned),
                ("fp_offset", unsigned),
                ("overflow_arg_area", pointer),
                ("reg_save_area", pointer),
            ];
            types.array(record("__va_list_tag", &members), Length::Fixed(1))
        }
    }
}

impl Sema<'_, '_> {
    /// Declares the typedef names that every unit starts with.
    pub(super) fn predeclare(&mut self) {
        let mut typedefs = vec![("__builtin_va_list", self.known.va_list)];
        if self.types.arch().pointer_bytes() == 8 {
            typedefs.push(("__int128_t", self.types.int(IntRank::Int128, true)));
            typedefs.push(("__uint128_t", self.types.int(IntRank::Int128, false)));
        }
        for (name, ty) in typedefs {
            self.scopes.declare(Symbol::new(name), Span::default(), Entity::Typedef(ty));
        }
    }
}
