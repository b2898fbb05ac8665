//! Metadata nodes, and source locations as IR records them.

use std::{iter, ptr};

use inkwell::llvm_sys::{core::*, debuginfo::*, prelude::*};

use super::{Context, Value, array, borrow_text, handle};

handle!(Metadata(LLVMMetadataRef));

handle! {
    /// A line and column in a scope, perhaps within an inlined call.
    Location(LLVMMetadataRef)
}

impl Context {
    pub fn metadata_string(&self, text: &str) -> Metadata<'_> {
        let start = text.as_ptr().cast();
        Metadata::wrap(unsafe { LLVMMDStringInContext2(self.raw(), start, text.len()) })
    }

    pub fn metadata_node(&self, operands: &[Metadata]) -> Metadata<'_> {
        Metadata::wrap(unsafe { LLVMMDNodeInContext2(self.raw(), array(operands), operands.len()) })
    }

    /// A unique node whose first operand is itself, as loops and alias scopes need.
    pub fn self_referential_node(&self, operands: &[Metadata]) -> Metadata<'_> {
        let placeholder = unsafe { LLVMTemporaryMDNode(self.raw(), ptr::null_mut(), 0) };
        let node = self.metadata_node(&[&[Metadata::wrap(placeholder)], operands].concat());
        unsafe { LLVMMetadataReplaceAllUsesWith(placeholder, node.0) };
        node
    }

    /// Metadata as the argument of an intrinsic.
    pub fn metadata_value(&self, metadata: Metadata) -> Value<'_> {
        Value::wrap(unsafe { LLVMMetadataAsValue(self.raw(), metadata.0) })
    }
}

impl<'c> Value<'c> {
    pub fn as_metadata(self) -> Metadata<'c> {
        Metadata::wrap(unsafe { LLVMValueAsMetadata(self.0) })
    }

    fn metadata_kind(self, kind: &str) -> u32 {
        let context = self.ty().context();
        unsafe { LLVMGetMDKindIDInContext(context, kind.as_ptr().cast(), kind.len() as u32) }
    }

    /// Attaches `node` to this instruction, function or global variable.
    pub fn set_metadata(self, kind: &str, node: Metadata<'c>) {
        let kind = self.metadata_kind(kind);
        if self.is_instruction() {
            let node = unsafe { LLVMMetadataAsValue(self.ty().context(), node.0) };
            unsafe { LLVMSetMetadata(self.0, kind, node) }
        } else {
            assert!(self.is(LLVMIsAGlobalObject));
            unsafe { LLVMGlobalSetMetadata(self.0, kind, node.0) }
        }
    }

    pub fn location(self) -> Option<Location<'c>> {
        Location::nullable(
            self.is_instruction().then(|| unsafe { LLVMInstructionGetDebugLoc(self.0) })?,
        )
    }
}

impl<'c> Location<'c> {
    pub fn line(self) -> u32 {
        unsafe { LLVMDILocationGetLine(self.0) }
    }

    pub fn column(self) -> u32 {
        unsafe { LLVMDILocationGetColumn(self.0) }
    }

    fn scope(self) -> Metadata<'c> {
        Metadata::wrap(unsafe { LLVMDILocationGetScope(self.0) })
    }

    /// The file's name, as the compiler was given it.
    pub fn file(self) -> &'c str {
        let Some(file) = Metadata::nullable(unsafe { LLVMDIScopeGetFile(self.scope().0) }) else {
            return "";
        };
        let mut length = 0;
        let start = unsafe { LLVMDIFileGetFilename(file.0, &mut length) };
        unsafe { borrow_text(start, length as usize) }
    }

    /// This location, then each call that it was inlined into, innermost first.
    pub fn inlined_at_chain(self) -> impl Iterator<Item = Self> + use<'c> {
        iter::successors(Some(self), |inner| {
            Self::nullable(unsafe { LLVMDILocationGetInlinedAt(inner.0) })
        })
    }

    /// The description of the function whose source holds this location.
    pub fn subprogram(self, context: &'c Context) -> Metadata<'c> {
        const PARENT_SCOPE: u32 = 1;
        let mut scope = self.scope();
        while !matches!(
            unsafe { LLVMGetMetadataKind(scope.0) },
            LLVMMetadataKind::LLVMDISubprogramMetadataKind
        ) {
            let node = context.metadata_value(scope);
            scope = Value::wrap(unsafe { LLVMGetOperand(node.0, PARENT_SCOPE) }).as_metadata();
        }
        scope
    }
}
