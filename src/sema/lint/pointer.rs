//! Pointers that are null, misaligned, too short or outside their object.

use crate::{
    diagnostics::Warning,
    sema::{Sema, Value},
    tree::{Callee, ExprKind, GlobalFlags, Linkage, Place, PlaceKind},
    types::{Length, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    /// For a value that is converted to another type as if by assignment.
    pub(in crate::sema) fn lint_pointer_conversion(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
    ) -> Option<()> {
        match value.kind {
            ExprKind::Call(_) => return self.lint_allocation(value, to),
            ExprKind::Constant(_) if to.is_pointer() && self.is_null_character(value) => {
                self.lint(
                    Warning::NonLiteralNullConversion,
                    value.span,
                    "this character is taken as a null pointer",
                )
                .help("write 'NULL', or store through the pointer with '*'");
            }
            ExprKind::Address(place) if to.is_bool() => {
                let name = match place.kind {
                    PlaceKind::Local(local) => local.name?,
                    PlaceKind::Global(global)
                        if !global.has(GlobalFlags::WEAK | GlobalFlags::MERGEABLE) =>
                    {
                        global.name
                    }
                    _ => return None,
                };
                let message =
                    format!("the address of '{name}' is never null, so this is always true");
                self.lint_outside_macros(Warning::PointerBoolConversion, value.span, message);
            }
            _ => {}
        }
        None
    }

    /// For a pointer that is kept as one of type `to`, which promises an alignment.
    pub(in crate::sema) fn lint_packed_address(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
    ) -> Option<()> {
        let ExprKind::Address(member @ &Place { kind: PlaceKind::Field(_, field), .. }) =
            value.kind
        else {
            return None;
        };
        let (mut root, mut offset, mut is_packed) = (member, 0, false);
        while let PlaceKind::Field(whole, field) = root.kind {
            (root, offset, is_packed) =
                (whole, offset + field.offset, is_packed || field.is_packed);
        }
        let start = match root.kind {
            PlaceKind::Local(local) => local.align(),
            PlaceKind::Global(global) => global.align(),
            _ => root.ty.align(),
        };
        let (known, promised) =
            (1 << (start | offset).trailing_zeros(), to.pointee()?.align().min(field.ty.align()));
        // As in clang, an array's own name is left alone.
        let is_decayed = value.ty.pointee()?.as_array().is_none() && field.ty.as_array().is_some();
        if is_packed && known < promised && !is_decayed {
            let message = format!(
                "the packed member '{}' may be aligned only to {known}, but {} promises {promised}",
                field.name?,
                to.quoted()
            );
            self.lint(Warning::AddressOfPackedMember, value.span, message)
                .help("copy the member, or pass its address as 'void *' and use 'memcpy'");
        }
        None
    }

    /// Whether this is `'\0'`.
    pub(super) fn is_null_character(&self, value: Value<'t>) -> bool {
        value.ty.is_integer()
            && value.as_integer() == Some(0)
            && self.sources.text(value.span).starts_with(b"'")
    }

    /// For the result of a call that becomes a pointer of type `to`.
    pub(super) fn lint_allocation(&mut self, value: Value<'t>, to: Type<'t>) -> Option<()> {
        let (needed, ExprKind::Call(call)) = (to.pointee()?.size(), value.kind) else {
            return None;
        };
        let Callee::Direct(function) = call.callee else { return None };
        let factors = match (&*function.name, call.arguments) {
            ("malloc" | "calloc", all) => all,
            ("realloc", [_, size @ ..]) => size,
            _ => return None,
        };
        let bytes =
            factors.iter().try_fold(1_i128, |bytes, it| bytes.checked_mul(it.as_integer()?))?;
        let is_from_library = self.options.dialect.knows_library
            && function.properties.get().linkage == Linkage::External;
        if is_from_library && !factors.is_empty() && (1..needed.into()).contains(&bytes) {
            let message = format!(
                "this allocates {bytes} of the {needed} bytes that {} has",
                to.pointee()?.quoted()
            );
            self.lint(Warning::AllocSize, value.span, message);
        }
        None
    }

    /// Called for a place that is read or written.
    pub(in crate::sema) fn lint_bounds(&mut self, place: &Place<'t>) {
        self.lint_null_access(place);
        self.lint_constant_index(place, 0);
    }

    /// The address of the element just past the end may be taken.
    pub(in crate::sema) fn lint_address_bounds(&mut self, place: &Place<'t>) {
        self.lint_constant_index(place, 1);
    }

    fn lint_constant_index(&mut self, place: &Place<'t>, spare: u64) {
        let PlaceKind::Element(whole, index) = place.kind else { return };
        let length = match whole.ty.kind() {
            // A last member of one element is the old way to write a flexible array.
            TypeKind::Array(_, Length::Fixed(1))
                if matches!(whole.kind, PlaceKind::Field(..))
                    && self.options.dialect.may_be_flexible(1) =>
            {
                return;
            }
            TypeKind::Array(_, Length::Fixed(length)) if length > 0 => length,
            TypeKind::Vector(vector) => vector.lanes.into(),
            _ => return,
        };
        let allowed = 0..i128::from(length) + i128::from(spare);
        if let Some(constant) = index.as_integer().filter(|constant| !allowed.contains(constant)) {
            let message = format!("index {constant} is outside {}", whole.ty.quoted());
            self.warn_if_reachable(Warning::ArrayBounds, index.span, message);
        }
    }
}
