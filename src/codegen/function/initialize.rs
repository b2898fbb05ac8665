//! Initializing automatic objects.

use super::{Address, FunctionEmitter, place::Location};
use crate::{
    codegen::constant::is_relocated,
    tree::{Constant, Initializer, Part},
    types::Type,
};

/// With more constants than this, copying them as a block beats storing each.
const MOST_STORED_CONSTANTS: usize = 6;

/// A block that would be larger than its constants by more than this factor is not worth its size.
const MOST_BLOCK_SPARSENESS: u64 = 4;

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn initialize(
        &mut self,
        object: Address<'c, 't>,
        ty: Type<'t>,
        initializer: &Initializer<'t>,
    ) {
        let Initializer { parts, size } = *initializer;
        if let [Part { offset: 0, bit_field: None, value }] = parts
            && value.ty == ty.unqualified()
            && value.ty.size() == size
            && ty.as_array().is_none()
        {
            return self.evaluate_into(value, object);
        }
        if ty.is_sizeless() {
            return self.store(self.unit.value_type(ty).zero().into(), ty, object);
        }
        let end = |part: &Part| {
            part.offset + if part.bit_field.is_some() { 0 } else { part.value.ty.size() }
        };
        let overlaps = parts.windows(2).any(|pair| end(&pair[0]) > pair[1].offset);
        let bytes_of =
            |parts: &[Part]| parts.iter().map(|part| end(part) - part.offset).sum::<u64>();
        let constants: Vec<_> = parts.iter().copied().filter(is_plain_constant).collect();

        let is_copied = !overlaps
            && constants.len() > MOST_STORED_CONSTANTS
            && bytes_of(&constants) * MOST_BLOCK_SPARSENESS >= size;
        let is_cleared = !is_copied && (overlaps || bytes_of(parts) < size);
        if is_copied {
            self.copy_constants(object, ty, size, &constants);
        } else if is_cleared {
            self.clear(object, size);
        }
        for part in parts {
            let is_zero =
                matches!(part.value.as_constant(), Some(Constant::Int(0) | Constant::Float(0)));
            if !(is_copied && is_plain_constant(part) || is_cleared && is_zero && !overlaps) {
                self.initialize_part(object, part);
            }
        }
    }

    fn initialize_part(&mut self, object: Address<'c, 't>, part: &Part<'t>) {
        let (address, ty) = (self.offset(object, part.offset), part.value.ty);
        if let Some(Constant::Bytes(_)) = part.value.as_constant() {
            self.copy_constants(address, ty, ty.size(), &[Part { offset: 0, ..*part }]);
        } else if part.bit_field.is_some() {
            let value = self.evaluate(part.value, None);
            self.write(value, &Location::new(address, ty, part.bit_field));
        } else {
            self.evaluate_into(part.value, address);
        }
    }

    fn copy_constants(&self, to: Address<'c, 't>, ty: Type<'t>, size: u64, parts: &[Part<'t>]) {
        let image = self.unit.image(ty, size, parts, true);
        if image.is_zero() {
            return self.clear(to, size);
        }
        let source = self.unit.module.add_constant(
            &format!("{}.initial", self.global.name),
            image,
            to.align,
        );
        self.copy(to, Address::raw(source.as_value(), to.align), size);
    }
}

fn is_plain_constant(part: &Part) -> bool {
    part.value.as_constant().is_some_and(|constant| !is_relocated(constant))
}
