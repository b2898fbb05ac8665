//! Telling the debugger where each local is.

use std::iter;

use super::FunctionEmitter;
use crate::{
    llvm::{Opcode, Storage},
    tree::Local,
    types::{Length, Type},
};

impl<'t> FunctionEmitter<'_, '_, 't> {
    /// A parameter has a `position`, which counts from 1.
    pub(super) fn describe_local(&mut self, local: &'t Local<'t>, position: Option<u32>) {
        let (Some(debug), Some(scope)) = (&self.unit.debug, self.debug_scope) else { return };
        let address = self.local_address(local).pointer;
        if !debug.has_variables() {
            return;
        }
        let (word, align) = (self.unit.size_type(), self.unit.module.alignment_of(address.ty()));
        for id in variable_lengths(local.ty.get()).filter(|&id| debug.length(id).is_none()) {
            let known = self.locals[id as usize];
            let slot = known.unwrap_or_else(|| self.stack_slot(word, align, "length"));
            self.locals[id as usize] = Some(slot);
            debug.describe_length(self.builder, scope, id, slot, local.span);
        }
        // An address in a register would be lost at the next call.
        let is_in_frame =
            address.opcode() == Some(Opcode::Alloca) && !local.ty.get().is_variable_length();
        let storage = if is_in_frame || self.unit.options.optimizes() {
            Storage::At(address)
        } else {
            let (slot, location) =
                (self.stack_slot(address.ty(), align, "address"), self.builder.location());
            // Without a line, a parameter's store is part of the prologue.
            self.builder.set_location(location.filter(|_| position.is_none()));
            self.builder.store(address, slot, align);
            self.builder.set_location(location);
            Storage::Behind(slot)
        };
        debug.describe_local(self.builder, scope, local, position, storage);
    }
}

/// The ids of the hidden locals that hold the lengths in `ty`.
fn variable_lengths(ty: Type) -> impl Iterator<Item = u32> {
    let parts = iter::successors(Some(ty), |ty| ty.pointee().or(ty.as_array().map(|it| it.0)));
    parts.filter_map(|ty| if let (_, Length::Variable(id)) = ty.as_array()? { id } else { None })
}
