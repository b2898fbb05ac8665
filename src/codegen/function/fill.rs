//! `-ftrivial-auto-var-init`: what automatic memory holds before the program sets it.

use super::FunctionEmitter;
use crate::{
    codegen::Filling,
    llvm::{Builder, Value},
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// Fills an object of type `ty` through `builder`. Its size is `bytes`, or else the type's.
    pub(super) fn fill(
        &self,
        builder: &Builder<'c>,
        (pointer, align): (Value<'c>, u64),
        ty: Option<Type<'t>>,
        bytes: Option<Value<'c>>,
    ) {
        // Neither pattern is a valid address, and all ones are also a NaN.
        let is_float = ty.is_some_and(|ty| ty.array_base().element().is_float());
        let byte = match self.unit.options.filling {
            None => return,
            Some(Filling::Zero) => 0,
            Some(Filling::Pattern) if is_float || self.unit.size_type().bits() < 64 => 0xff,
            Some(Filling::Pattern) => 0xaa,
        };
        match (bytes, ty) {
            (None, Some(ty)) if ty.is_sizeless() => {
                builder.store(self.unit.memory_type(ty).zero(), pointer, align);
            }
            _ => {
                let bytes = bytes.unwrap_or_else(|| self.size(ty.map_or(0, |ty| ty.size())));
                builder.memset((pointer, align), self.context.int(8).const_int(byte), bytes);
            }
        }
    }
}
