//! Metadata nodes, and source locations as IR records them.

use std::iter;

use inkwell::llvm_sys::{core::*, debuginfo::*, prelude::*};

use super::{Context, Value, borrow_text, call, handle};

handle!(Metadata(LLVMMetadataRef));

handle! {
    /// A line and column in a scope, perhaps within an inlined call.
    Location(LLVMMetadataRef)
}

impl Context {
    pub fn metadata_string(&self, text: &str) -> Metadata<'_> {
        Metadata::wrap(call!(LLVMMDStringInContext2(self, [text])))
    }

    pub fn metadata_node(&self, operands: &[Metadata]) -> Metadata<'_> {
        Metadata::wrap(call!(LLVMMDNodeInContext2(self, [operands])))
    }

    /// A unique node whose first operand is itself, as loops and alias scopes need.
    pub fn self_referential_node(&self, operands: &[Metadata]) -> Metadata<'_> {
        let placeholder = call!(LLVMTemporaryMDNode(self, [operands[..0]]));
        let node = self.metadata_node(&[&[Metadata::wrap(placeholder)], operands].concat());
        // SAFETY: the placeholder is a temporary node, which nothing else has seen.
        unsafe { LLVMMetadataReplaceAllUsesWith(placeholder, node.0) };
        node
    }

    /// Metadata as the argument of an intrinsic.
    pub fn metadata_value(&self, metadata: Metadata) -> Value<'_> {
        Value::wrap(call!(LLVMMetadataAsValue(self, metadata)))
    }
}

impl<'c> Value<'c> {
    pub fn as_metadata(self) -> Metadata<'c> {
        Metadata::wrap(call!(LLVMValueAsMetadata(self)))
    }

    fn metadata_kind(self, kind: &str) -> u32 {
        let context = self.ty().context();
        call!(LLVMGetMDKindIDInContext(context, [kind]))
    }

    pub fn has_metadata(self, kind: &str) -> bool {
        let kind = self.metadata_kind(kind);
        // SAFETY: this is an instruction.
        self.is_instruction() && !unsafe { LLVMGetMetadata(self.0, kind) }.is_null()
    }

    /// The two integers of this instruction's metadata of a kind, if it has such a pair.
    pub fn metadata_pair(self, kind: &str) -> Option<[u64; 2]> {
        // SAFETY: this is an instruction.
        let has_any = self.is_instruction() && unsafe { LLVMHasMetadata(self.0) } != 0;
        let kind = has_any.then(|| self.metadata_kind(kind))?;
        // SAFETY: this is an instruction.
        let node = Value::nullable(unsafe { LLVMGetMetadata(self.0, kind) })?;
        // SAFETY: what is attached to an instruction is a node.
        if unsafe { LLVMGetMDNodeNumOperands(node.0) } != 2 {
            return None;
        }
        // SAFETY: the node has two operands.
        let number =
            |index| Value::nullable(unsafe { LLVMGetOperand(node.0, index) })?.as_unsigned();
        Some([number(0)?, number(1)?])
    }

    /// Attaches `node` to this instruction, function or global variable.
    pub fn set_metadata(self, kind: &str, node: Metadata<'c>) {
        let kind = self.metadata_kind(kind);
        if self.is_instruction() {
            let node = call!(LLVMMetadataAsValue(self.ty().context(), node));
            // SAFETY: this is an instruction, and `node` wraps metadata.
            unsafe { LLVMSetMetadata(self.0, kind, node) }
        } else {
            assert!(self.is(LLVMIsAGlobalObject));
            // SAFETY: this is a function or a variable.
            unsafe { LLVMGlobalSetMetadata(self.0, kind, node.0) }
        }
    }

    pub fn location(self) -> Option<Location<'c>> {
        Location::nullable(
            // SAFETY: this is an instruction.
            self.is_instruction().then(|| unsafe { LLVMInstructionGetDebugLoc(self.0) })?,
        )
    }
}

impl<'c> Location<'c> {
    pub fn line(self) -> u32 {
        call!(LLVMDILocationGetLine(self))
    }

    pub fn column(self) -> u32 {
        call!(LLVMDILocationGetColumn(self))
    }

    fn scope(self) -> Metadata<'c> {
        Metadata::wrap(call!(LLVMDILocationGetScope(self)))
    }

    /// The file's name, as the compiler was given it.
    pub fn file(self) -> &'c str {
        // SAFETY: a location's scope is a scope.
        let Some(file) = Metadata::nullable(unsafe { LLVMDIScopeGetFile(self.scope().0) }) else {
            return "";
        };
        let mut length = 0;
        // SAFETY: this is a file's node, whose name the context keeps.
        unsafe { borrow_text(LLVMDIFileGetFilename(file.0, &mut length), length as usize) }
    }

    /// This location, then each call that it was inlined into, innermost first.
    pub fn inlined_at_chain(self) -> impl Iterator<Item = Self> + use<'c> {
        iter::successors(Some(self), |&inner| {
            Self::nullable(call!(LLVMDILocationGetInlinedAt(inner)))
        })
    }

    /// The description of the function whose source holds this location.
    pub fn subprogram(self, context: &'c Context) -> Metadata<'c> {
        const PARENT_SCOPE: u32 = 1;
        let mut scope = self.scope();
        while !matches!(
            call!(LLVMGetMetadataKind(scope)),
            LLVMMetadataKind::LLVMDISubprogramMetadataKind
        ) {
            let node = context.metadata_value(scope);
            // SAFETY: any other local scope is a lexical block, whose operands are a file and a scope.
            scope = Value::wrap(unsafe { LLVMGetOperand(node.0, PARENT_SCOPE) }).as_metadata();
        }
        scope
    }
}
