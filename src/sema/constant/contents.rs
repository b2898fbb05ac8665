//! The contents of objects that never change.

use std::{ops::Range, ptr};

use num_bigint::BigInt;

use super::wide;
use crate::{
    sema::{Sema, Value},
    tree::{
        AddressBase, Constant, Definition, ExprKind, Global, GlobalFlags, Initializer, Linkage,
        Part, Place, PlaceKind,
    },
    types::IntType,
};

impl<'t> Sema<'_, 't> {
    /// The value of a `const` arithmetic variable that was initialized with a constant.
    pub(in crate::sema) fn constant_in(&self, place: &'t Place<'t>) -> Option<&'t Constant<'t>> {
        if !place.ty.is_const() || place.ty.is_volatile() || !place.ty.is_arithmetic() {
            return None;
        }
        let initializer = match place.kind {
            PlaceKind::Local(local) => self.frame.constants.get(&local.id)?,
            PlaceKind::Global(global) => fixed_initializer(global)?,
            _ => return None,
        };
        let [Part { value, .. }] = initializer.parts else { return None };
        value.as_constant().filter(|constant| !matches!(constant, Constant::Address(..)))
    }

    /// The initializer that a place still holds when read, and the place's offset in it.
    pub(in crate::sema) fn fixed_contents(
        &self,
        place: &'t Place<'t>,
    ) -> Option<(&'t Initializer<'t>, u64)> {
        let (root, mut offset) = self.root_of(place).filter(|_| !place.ty.is_volatile())?;
        let initializer = match root.kind {
            PlaceKind::Temporary(_, initializer) => initializer,
            PlaceKind::Local(local) => self.frame.constants.get(&local.id)?,
            _ => {
                let Constant::Address(AddressBase::Global(global), start) =
                    self.static_address(root)?
                else {
                    return None;
                };
                offset += i128::from(start);
                fixed_initializer(global)?
            }
        };
        let offset = u64::try_from(offset).ok()?;
        let size = place.bit_field().map_or(place.ty.size(), |field| field.storage_bytes.into());
        (offset.checked_add(size)? <= initializer.size).then_some((initializer, offset))
    }

    pub(super) fn static_load(&self, place: &'t Place<'t>) -> Option<Constant<'t>> {
        let ty = place.ty.unqualified();
        if !(ty.is_scalar() || ty.as_vector().is_some()) {
            return None;
        }
        let (initializer, offset) = self.fixed_contents(place)?;
        let bytes = |size| self.bytes_in(initializer, offset..offset + size);
        if let Some(field) = place.bit_field() {
            let int = IntType { bits: field.width, ..ty.as_int()? };
            let storage = BigInt::from_signed_bytes_le(&bytes(field.storage_bytes.into())?);
            let value = wide::constant(self.arena, storage >> field.shift, int);
            let narrow = self.types.bit_int(field.width, int.is_signed);
            return super::convert(self.arena, value, narrow, ty, self.constant_direction());
        }
        let is_whole = |part: &&Part<'t>| {
            part.offset == offset && part.bit_field.is_none() && part.value.ty == ty
        };
        match initializer.parts.iter().find(is_whole) {
            Some(part) => self.part_value(part),
            None => super::from_bytes(self.arena, &bytes(ty.size())?, ty),
        }
    }

    /// The initializer of a `const` local may read others, or itself, so each part is tried only once.
    fn part_value(&self, part: &Part<'t>) -> Option<Constant<'t>> {
        if let Some(&constant) = part.value.as_constant() {
            return Some(constant);
        }
        let (tried, key) = (&self.frame.folded_parts, ptr::from_ref(part.value).addr());
        if let Some(&known) = tried.borrow().get(&key) {
            return known;
        }
        tried.borrow_mut().insert(key, None);
        let constant = self.static_value(part.value);
        tried.borrow_mut().insert(key, constant);
        constant
    }

    /// The bytes of a constant of any type, if it holds no address.
    pub(in crate::sema) fn static_bytes(&self, value: Value<'t>) -> Option<Vec<u8>> {
        /// Copying more would cost much, and no program is known to need it.
        const MOST_BYTES: u64 = 1 << 16;
        match value.kind {
            ExprKind::Load(place)
                if value.ty.as_record().is_some() && value.ty.size() <= MOST_BYTES =>
            {
                let (initializer, offset) = self.fixed_contents(place)?;
                self.bytes_in(initializer, offset..offset + value.ty.size())
            }
            _ => super::to_bytes(self.static_value(value)?, value.ty),
        }
    }

    pub(super) fn bytes_in(
        &self,
        initializer: &Initializer<'t>,
        range: Range<u64>,
    ) -> Option<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        for part in initializer.parts {
            let ty = part.value.ty;
            let size = part.bit_field.map_or(ty.size(), |field| field.storage_bytes.into());
            if part.offset >= range.end || part.offset + size <= range.start {
                continue;
            }
            let mut stored = super::to_bytes(self.part_value(part)?, ty)?;
            if let Some(field) = part.bit_field {
                stored = field.storage_for(&stored);
            }
            for (at, byte) in (part.offset..).zip(stored).filter(|(at, _)| range.contains(at)) {
                let slot = &mut bytes[(at - range.start) as usize];
                *slot = if part.bit_field.is_some() { *slot | byte } else { byte };
            }
        }
        Some(bytes)
    }
}

pub fn fixed_initializer<'t>(global: &Global<'t>) -> Option<&'t Initializer<'t>> {
    let Definition::Object(initializer) = global.definition.get()? else { return None };
    let is_literal = global.properties.get().linkage == Linkage::Private;
    (is_literal || (global.has(GlobalFlags::READ_ONLY) && !global.has(GlobalFlags::WEAK)))
        .then_some(initializer)
}
