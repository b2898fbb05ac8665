//! `-pedantic`'s warnings that depend on types. The parser gives those that depend only on syntax.

use crate::{
    diagnostics::Warning,
    dialect::Standard,
    sema::{Sema, Value},
    source::Span,
    syntax::ast::Name,
    types::{Length, Member, Type},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn extension(&mut self, warning: Warning, span: Span, what: &str) {
        if self.diagnostics.is_pedantic() {
            self.warn(warning, span, format!("{what} is a GNU extension"));
        }
    }

    pub(in crate::sema) fn lint_array(&mut self, element: Type<'t>, length: Length, span: Span) {
        self.lint_nested_flexible_array(element, span);
        match length {
            Length::Fixed(0) => {
                self.extension(Warning::ZeroLengthArray, span, "an array of length zero");
            }
            Length::Variable(_) if self.options.dialect.standard < Standard::C99 => {
                let text = "a variable-length array needs C99";
                self.diagnostics.extension(Warning::VlaExtension, span, text);
            }
            _ => {}
        }
    }

    fn lint_nested_flexible_array(&mut self, ty: Type<'t>, span: Span) {
        if ends_flexibly(ty) {
            let what = "nesting a struct that has a flexible array member";
            self.extension(Warning::FlexibleArrayExtensions, span, what);
        }
    }

    pub(in crate::sema) fn lint_members(
        &mut self,
        members: &[Member<'t>],
        is_union: bool,
        span: Span,
    ) {
        let before_last =
            members.split_last().filter(|_| !is_union).map_or(&[][..], |(_, rest)| rest);
        for member in before_last.iter().filter(|it| ends_flexibly(it.ty)) {
            let message = format!(
                "{} ends in a flexible array, which overlaps the next member",
                member.ty.quoted()
            );
            self.warn(Warning::GnuVariableSizedTypeNotAtEnd, member.span, message);
        }
        if !self.diagnostics.is_pedantic() {
            return;
        }
        let is_anonymous = |member: &Member| member.name.is_none() && member.width.is_none();
        for member in members {
            if is_anonymous(member) {
                self.diagnostics.later_feature(
                    Standard::C11,
                    member.span,
                    "an anonymous struct or union",
                );
            } else if is_flexible(member.ty) {
                if is_union {
                    let what = "a flexible array in a union";
                    self.extension(Warning::GnuFlexibleArrayUnionMember, member.span, what);
                }
                self.diagnostics.later_feature(
                    Standard::C99,
                    member.span,
                    "a flexible array member",
                );
            } else if !is_union {
                self.lint_nested_flexible_array(member.ty, member.span);
            }
        }
        if members.iter().all(|it| is_flexible(it.ty) || it.name.is_none() && !is_anonymous(it)) {
            self.extension(Warning::GnuEmptyStruct, span, "a struct or union without members");
        }
    }

    /// Called before a typedef is declared.
    pub(in crate::sema) fn lint_repeated_typedef(&mut self, name: Name) {
        if self.options.dialect.standard < Standard::C11
            && let Some(earlier) = self.scopes.ordinary.in_innermost(name.symbol)
            && !self.sources.is_used_in_system_header(earlier.span)
        {
            let text = "repeating a typedef needs C11";
            self.diagnostics.extension(Warning::TypedefRedefinition, name.span, text);
        }
    }

    /// For a pointer that meets one of type `other` without a cast.
    pub(in crate::sema) fn lint_function_as_object(&mut self, value: Value<'t>, other: Type<'t>) {
        let Some((a, b)) = value.ty.pointee().zip(other.pointee()) else { return };
        let mixes = |a: Type, b: Type| a.is_void() && b.as_function().is_some();
        if (mixes(a, b) || mixes(b, a)) && !self.is_null_pointer(value) {
            self.extension(Warning::Pedantic, value.span, "mixing 'void *' and a function pointer");
        }
    }
}

fn is_flexible(ty: Type) -> bool {
    matches!(ty.as_array(), Some((_, Length::Unknown)))
}

fn ends_flexibly(ty: Type) -> bool {
    ty.as_record().and_then(|it| it.fields().last()).is_some_and(|it| is_flexible(it.ty))
}
