//! Enum definitions.

use super::{Attributes, tag::TagUse};
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    sema::{Checked, Sema, scope::Entity},
    source::Span,
    support::Symbol,
    syntax::ast,
    types::{EnumBody, IntRank, IntType, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn enum_specifier(
        &mut self,
        specifier: &ast::Enum,
        span: Span,
    ) -> Checked<Type<'t>> {
        let fixed = specifier.underlying.map(|name| self.underlying_type(name)).transpose()?;
        let usage =
            if specifier.enumerators.is_some() { TagUse::Definition } else { TagUse::Reference };
        let (tag, span) = (specifier.tag, specifier.tag.map_or(span, |tag| tag.span));
        let ty = self.tagged_type("enum", tag, usage, |types| {
            types.enumeration(tag.map(|tag| tag.symbol), span, fixed)
        })?;
        let (Some(list), TypeKind::Enum(enumeration)) = (specifier.enumerators, ty.kind()) else {
            if !ty.is_complete() {
                self.extension(Warning::Pedantic, span, "naming an enum before its definition");
            }
            if let (Some(tag), TypeKind::Enum(enumeration)) = (tag, ty.kind()) {
                self.check_use_of(enumeration.span, tag.symbol, span);
            }
            return Ok(ty);
        };

        self.frame.open_tags.insert(ty);
        let mut enumerators: Vec<(Symbol, i128)> = Vec::with_capacity(list.len());
        for enumerator in list {
            let next = enumerators.last().map_or(0, |(_, last)| last.saturating_add(1));
            match self.enumerator(enumerator, next, ty, enumeration.fixed) {
                Ok(value) => enumerators.push((enumerator.name.symbol, value)),
                Err(_) => self.excuse_name(enumerator.name),
            }
        }
        self.frame.open_tags.remove(&ty);

        let mut attributes = Attributes::default();
        self.attributes(&mut attributes, specifier.attributes);
        self.restrict(enumeration.span, &attributes);
        self.remembered.must_be_used.extend(attributes.warns_of_unused_result.then_some(ty));
        if attributes.aligned.is_some() || attributes.may_alias {
            self.error(span, "'aligned' and 'may_alias' are not supported on an enum")
                .help("put them on a typedef of it");
        }
        let underlying = match (enumeration.fixed, attributes.shape) {
            (Some(fixed), _) => Some(fixed),
            (None, Some((shape, span))) => {
                let has_negative = enumerators.iter().any(|&(_, value)| value < 0);
                self.reshape(self.types.int(IntRank::Int, has_negative), shape, span)?.as_int()
            }
            (None, None) => self.smallest_type(
                &enumerators,
                attributes.is_packed || self.options.dialect.short_enums,
            ),
        };
        let Some(underlying) = underlying else {
            return self.fail(span, "no integer type holds all the values of this enum");
        };
        enumeration.complete(EnumBody {
            underlying,
            enumerators: self.arena.alloc_slice_copy(&enumerators),
        });

        // If any enumerator does not fit an `int`, they all take the enum's type.
        let int = self.types.int_type(IntRank::Int, true);
        if enumerators.iter().any(|&(_, value)| !int.holds(value)) {
            for &(name, value) in &enumerators {
                let retyped = self.integer(value, self.types.get(TypeKind::Int(underlying)), span);
                if let Some(binding) = self.scopes.ordinary.get_mut(name) {
                    binding.entity = Entity::Enumerator(retyped);
                }
            }
        }
        Ok(ty)
    }

    fn underlying_type(&mut self, name: &ast::TypeName) -> Checked<IntType> {
        match self.type_name(name)?.kind() {
            TypeKind::Int(int) if int.is_bit_precise() => {
                self.fail(name.span, "an enum's underlying type cannot be a '_BitInt'")
            }
            TypeKind::Int(int) => Ok(int),
            _ => self.fail(name.span, "an enum's underlying type must be an integer type"),
        }
    }

    fn enumerator(
        &mut self,
        enumerator: &ast::Enumerator,
        next: i128,
        enum_type: Type<'t>,
        fixed: Option<IntType>,
    ) -> Checked<i128> {
        let name = enumerator.name;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes, enumerator.attributes);
        self.restrict(name.span, &attributes);
        self.remembered.unused_enumerators.extend(attributes.is_unused.then_some(name.symbol));
        let (value, written_type) = match enumerator.value {
            Some(value) => {
                let value = self.value(value)?;
                (self.constant_integer(value, "an enumerator's value")?, Some(value.ty))
            }
            None => (next, None),
        };
        let candidates = [self.known.int]
            .into_iter()
            .chain(written_type)
            .chain([self.types.int_of_size(8, true), self.types.int_of_size(8, false)]);
        let holds = |ty: &Type| ty.as_int().is_some_and(|int| int.holds(value));
        let ty = if fixed.is_some() {
            Some(enum_type).filter(holds)
        } else {
            candidates.into_iter().find(holds)
        };
        let Some(ty) = ty else {
            return self
                .fail(name.span, format!("{value} is out of range for {}", enum_type.quoted()));
        };
        if fixed.is_none() && ty != self.known.int {
            self.diagnostics.later_feature(
                Standard::C23,
                name.span,
                "an enumerator outside the range of 'int'",
            );
        }
        self.require_new(name)?;
        let constant = self.integer(value, ty, name.span);
        self.note_enumerator(constant, enum_type);
        self.scopes.declare(name.symbol, name.span, Entity::Enumerator(constant));
        Ok(value)
    }

    /// Unsigned unless a value is negative, and no smaller than `int` unless packed.
    fn smallest_type(&self, enumerators: &[(Symbol, i128)], is_packed: bool) -> Option<IntType> {
        let is_signed = enumerators.iter().any(|&(_, value)| value < 0);
        let sizes = [1, 2, 4, 8].into_iter().filter(|&bytes| is_packed || bytes >= 4);
        sizes
            .filter_map(|bytes| self.types.int_of_size(bytes, is_signed).as_int())
            .find(|int| enumerators.iter().all(|&(_, value)| int.holds(value)))
    }
}
