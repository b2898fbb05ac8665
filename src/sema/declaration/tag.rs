//! Which type a `struct`, `union` or `enum` tag names.

use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, scope::Entity},
    source::Span,
    syntax::ast::Name,
    types::{Type, TypeKind, Types},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagUse {
    /// Means a visible tag if there is one.
    Reference,
    /// `struct s;` hides any outer one.
    Declaration,
    Definition,
}

impl<'t> Sema<'_, 't> {
    /// The type that a tag stands for; `make` makes it if it is new.
    pub(super) fn tagged_type(
        &mut self,
        keyword: &str,
        tag: Option<Name>,
        usage: TagUse,
        make: impl FnOnce(&Types<'t>) -> Type<'t>,
    ) -> Checked<Type<'t>> {
        let Some(Name { symbol, span }) = tag else { return Ok(make(&self.types)) };
        let tags = &self.scopes.tags;
        let earlier =
            if usage == TagUse::Reference { tags.get(symbol) } else { tags.in_innermost(symbol) };
        let Some(&ty) = earlier else {
            // Its definition may be in text with a syntax error.
            let is_excused = self
                .scopes
                .ordinary
                .get(symbol)
                .is_some_and(|it| matches!(it.entity, Entity::Invalid));
            if usage == TagUse::Reference && is_excused {
                return Err(Reported);
            }
            let ty = make(&self.types);
            self.scopes.tags.insert(symbol, ty);
            if self.frame.open_prototypes > 0 {
                self.lint(
                    Warning::Visibility,
                    span,
                    format!("'{keyword} {symbol}' is declared here, and only for this function"),
                )
                .help("declare it before the function, or include its header");
            }
            return Ok(ty);
        };
        let (earlier_keyword, earlier_span, is_defined) = describe(ty);
        let message = if earlier_keyword != keyword {
            format!("'{keyword} {symbol}' does not match the earlier '{ty}'")
        } else if usage == TagUse::Definition && (is_defined || self.frame.open_tags.contains(&ty))
        {
            format!("redefinition of '{ty}'")
        } else {
            return Ok(ty);
        };
        self.error(span, message).label(earlier_span, "first declared here");
        Err(Reported)
    }
}

fn describe(tagged: Type) -> (&'static str, Span, bool) {
    match tagged.kind() {
        TypeKind::Record(record) => (record.keyword(), record.span, record.body().is_some()),
        TypeKind::Enum(enumeration) => ("enum", enumeration.span, enumeration.body().is_some()),
        _ => ("", Span::default(), false),
    }
}
