//! Struct and union definitions.

use super::{
    Attributes,
    specifiers::{Context, Specifiers},
    tag::TagUse,
};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, scalable::SizedUse},
    source::Span,
    support::{HashMap, Symbol, limits::recurse},
    syntax::ast::{self, MemberItem, SpecifierKind},
    types::{self, Field, Length, Member, Packing, RecordBody, Type},
};

/// The members of a record so far.
#[derive(Default)]
struct Members<'t> {
    list: Vec<Member<'t>>,
    /// Includes the members of anonymous members.
    names: HashMap<Symbol, Span>,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn record_specifier(
        &mut self,
        specifier: &ast::Record,
        is_bare: bool,
        span: Span,
    ) -> Checked<Type<'t>> {
        let is_union = specifier.kind == ast::RecordKind::Union;
        let usage = match specifier.members {
            Some(_) => TagUse::Definition,
            None if is_bare => TagUse::Declaration,
            None => TagUse::Reference,
        };
        let (tag, keyword) = (specifier.tag, if is_union { "union" } else { "struct" });
        let span = tag.map_or(span, |tag| tag.span);
        let ty = self.tagged_type(keyword, tag, usage, |types| {
            types.record(is_union, tag.map(|tag| tag.symbol), span)
        })?;
        let (Some(items), Some(record)) = (specifier.members, ty.as_record()) else {
            if !specifier.attributes.is_empty() && !ty.is_complete() {
                let attributes = self.tag_attributes(ty, specifier);
                self.remembered.tags.insert(ty, attributes);
            }
            if let Some((tag, record)) = tag.zip(ty.as_record()).filter(|_| !is_bare) {
                self.check_use_of(record.span, tag.symbol, span);
            }
            return Ok(ty);
        };

        let cap = self.pragmas.packing();
        let mut members = Members::default();
        self.frame.open_tags.insert(ty);
        for item in items {
            recurse(|| self.member_item(item, &mut members));
        }
        self.frame.open_tags.remove(&ty);
        self.check_flexible_arrays(&members.list, is_union);
        self.lint_members(&members.list, is_union, span);

        let attributes = self.tag_attributes(ty, specifier);
        let Attributes { is_packed, aligned, may_alias, .. } = attributes;
        let packing = Packing { is_packed, aligned, cap };
        let Some(body) = types::lay_out(&self.types, &members.list, is_union, packing) else {
            return self.fail(span, format!("{} is too large", ty.quoted()));
        };
        record.complete(RecordBody { may_alias, by_name: self.index_by_name(body.fields), ..body });
        self.restrict(record.span, &attributes);
        self.remembered.must_be_used.extend(attributes.warns_of_unused_result.then_some(ty));
        self.check_counters(ty, &members.list);
        record.is_transparent.set(is_union && attributes.is_transparent_union);
        match attributes.shape {
            Some((shape, span)) => self.reshape(ty, shape, span),
            None => Ok(ty),
        }
    }

    /// Checks the members that `counted_by` names.
    fn check_counters(&mut self, record: Type<'t>, members: &[Member<'t>]) {
        for member in members {
            let Some(&counter) = self.remembered.counters.get(&member.span) else { continue };
            // An unnamed struct may be counted by a member of the one around it.
            let is_here = members.iter().any(|it| it.name == Some(counter.symbol));
            if !is_here && !self.frame.open_tags.is_empty() {
                self.remembered.counters.remove(&member.span);
            } else if let Ok(path) = self.member_path(record, counter)
                && !path.last().is_some_and(|(_, field)| field.ty.is_integer())
            {
                self.error(counter.span, "'counted_by' needs an integer member");
            }
        }
    }

    /// Those of this specifier, with those of the tag's earlier declarations.
    fn tag_attributes(&mut self, ty: Type<'t>, specifier: &ast::Record) -> Attributes<'t> {
        let mut attributes = self.remembered.tags.remove(&ty).unwrap_or_default();
        self.attributes(&mut attributes, specifier.attributes);
        attributes
    }

    fn member_item(&mut self, item: &MemberItem, members: &mut Members<'t>) {
        match item {
            MemberItem::Declaration(declaration) => self.member_declaration(declaration, members),
            MemberItem::StaticAssertion(assertion) => self.static_assertion(assertion),
            MemberItem::Pragma(pragma) => self.pragma(pragma),
            MemberItem::Invalid(invalid) => {
                for name in invalid.names {
                    members.list.push(plain_member(Some(name.symbol), name.span, self.known.error));
                }
            }
        }
    }

    fn member_declaration(
        &mut self,
        declaration: &ast::MemberDeclaration,
        members: &mut Members<'t>,
    ) {
        let span = declaration.span;
        let specifiers = self.specifiers(declaration.specifiers, Context::TypeOnly, span);
        let is_anonymous = declaration.specifiers.iter().any(|specifier| {
            matches!(specifier.kind, SpecifierKind::Record(record) if record.tag.is_none())
        });
        match specifiers.ty.filter(|_| declaration.declarators.is_empty()) {
            Some(ty) if is_anonymous => {
                let Attributes { is_packed, aligned, .. } = specifiers.attributes;
                self.add_member(
                    Member { is_packed, aligned, ..plain_member(None, span, ty) },
                    members,
                );
            }
            Some(ty) if !ty.is_error() => {
                self.warn(
                    Warning::MissingDeclarations,
                    span,
                    "declaration does not declare a member",
                );
            }
            _ => {}
        }
        for item in declaration.declarators {
            let name = item.declarator.name;
            let span = name.map_or(item.declarator.span, |name| name.span);
            let invalid = plain_member(name.map(|name| name.symbol), span, self.known.error);
            let member = self.member(&specifiers, item, invalid).unwrap_or(invalid);
            self.add_member(member, members);
        }
    }

    fn index_by_name(&self, fields: &[Field]) -> &'t [u32] {
        const MOST_SEARCHED: usize = 64;
        let count = if fields.len() > MOST_SEARCHED { fields.len() as u32 } else { 0 };
        let positions = self.arena.alloc_slice_fill_iter(0..count);
        positions.sort_by_key(|&position| fields[position as usize].name.map(Symbol::as_str));
        positions
    }

    fn member(
        &mut self,
        specifiers: &Specifiers<'t>,
        item: &ast::MemberDeclarator,
        blank: Member<'t>,
    ) -> Checked<Member<'t>> {
        let (ty, attributes) = self.declarator(specifiers, &item.declarator);
        let Attributes { is_packed, aligned, counter, .. } = attributes;
        self.restrict(blank.span, &attributes);
        self.remembered.counters.extend(counter.map(|counter| (blank.span, counter)));
        let is_flexible = matches!(ty.as_array(), Some((_, Length::Unknown)));
        if ty.is_error() {
            return Err(Reported);
        } else if ty.as_function().is_some() {
            self.error(blank.span, "a member cannot be a function").help("use a pointer to it");
            return Err(Reported);
        } else if ty.is_variably_modified() {
            return self.fail(blank.span, "a member must have a constant size");
        } else if !ty.is_complete() && !is_flexible {
            return self.fail(blank.span, format!("member has incomplete type {}", ty.quoted()));
        }
        self.require_sized(ty, SizedUse::Member, blank.span)?;
        let width =
            item.width.map(|width| self.bit_field_width(width, ty, blank.name)).transpose()?;
        Ok(Member { ty, width, is_packed, aligned, ..blank })
    }

    fn bit_field_width(
        &mut self,
        width: &ast::Expr,
        ty: Type<'t>,
        name: Option<Symbol>,
    ) -> Checked<u32> {
        let Some(int) = ty.as_int().filter(|_| !ty.is_atomic()) else {
            return self.fail(width.span, format!("a bit-field cannot have type {}", ty.quoted()));
        };
        match self.constant_up_to(
            width,
            int.bits,
            &format!("the width of a bit-field of type {}", ty.quoted()),
        )? {
            0 if name.is_some() => {
                self.fail(width.span, "a bit-field of width 0 cannot have a name")
            }
            bits => Ok(bits),
        }
    }

    fn add_member(&mut self, member: Member<'t>, members: &mut Members<'t>) {
        let mut pending = vec![(member.name, member.span, member.ty)];
        while let Some((name, span, ty)) = pending.pop() {
            match (name, ty.as_record()) {
                (Some(name), _) => {
                    if let Some(earlier) = members.names.insert(name, span) {
                        self.error(span, format!("duplicate member '{name}'"))
                            .label(earlier, "first declared here");
                    }
                }
                (None, Some(anonymous)) => {
                    pending.extend(
                        anonymous.fields().iter().map(|field| (field.name, field.span, field.ty)),
                    );
                }
                (None, None) => {}
            }
        }
        members.list.push(member);
    }

    fn check_flexible_arrays(&mut self, members: &[Member<'t>], is_union: bool) {
        let Some((_, leading)) = members.split_last().filter(|_| !is_union) else { return };
        for member in leading.iter().filter(|member| !member.ty.is_complete()) {
            self.error(member.span, "a flexible array member must be the last of its struct");
        }
    }
}

fn plain_member(name: Option<Symbol>, span: Span, ty: Type) -> Member {
    Member { name, span, ty, width: None, is_packed: false, aligned: None }
}
