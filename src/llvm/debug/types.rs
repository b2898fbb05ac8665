//! Describes types. Sizes and offsets are in bits.

use std::ops::Range;

use inkwell::llvm_sys::{core::LLVMReplaceMDNodeOperandWith, debuginfo::*};

use super::{DebugBuilder, Declared, NO_ALIGN, NO_FLAGS, NO_NODE, describe};
use crate::llvm::{Argument, Metadata, call};

/// `DW_ATE_*`
#[derive(Clone, Copy)]
pub enum Encoding {
    Boolean = 2,
    Complex = 3,
    Float = 4,
    Signed = 5,
    SignedChar = 6,
    Unsigned = 7,
    UnsignedChar = 8,
}

/// `DW_TAG_*`
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Enumeration = 0x04,
    Structure = 0x13,
    Union = 0x17,
    Const = 0x26,
    Volatile = 0x35,
    Restrict = 0x37,
    Atomic = 0x47,
}

/// A type's description, where `None` is `void`.
pub type DebugType<'c> = Option<Metadata<'c>>;

const NO_SIZE: u64 = 0;
// These serve Objective-C and C++.
const NO_RUNTIME: u32 = 0;
const NO_UNIQUE_ID: &str = "";

impl<'c> DebugBuilder<'c> {
    pub fn basic_type(&self, name: &str, size: u64, encoding: Encoding) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateBasicType([name], size, encoding as u32, NO_FLAGS))
    }

    pub fn pointer_type(&self, pointee: DebugType<'c>, size: u64) -> Metadata<'c> {
        let (address_space, name) = (0, "");
        describe! { self, LLVMDIBuilderCreatePointerType(
            pointee, size, NO_ALIGN, address_space, [name]
        )}
    }

    pub fn qualified_type(&self, qualifier: Tag, ty: DebugType<'c>) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateQualifiedType(qualifier as u32, ty))
    }

    pub fn typedef(
        &self,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
    ) -> Metadata<'c> {
        describe! { self, LLVMDIBuilderCreateTypedef(
            ty, [name], file, line, NO_NODE, NO_ALIGN
        )}
    }

    /// `lengths` go from the outermost dimension in, with -1 for one that is unknown.
    pub fn array_type(
        &self,
        element: DebugType<'c>,
        lengths: &[i64],
        size: u64,
        is_vector: bool,
    ) -> Metadata<'c> {
        let range = |&length: &i64| describe!(self, LLVMDIBuilderGetOrCreateSubrange(0, length));
        let ranges: Vec<Metadata> = lengths.iter().map(range).collect();
        let create =
            if is_vector { LLVMDIBuilderCreateVectorType } else { LLVMDIBuilderCreateArrayType };
        describe!(self, create(size, NO_ALIGN, element, [ranges]))
    }

    /// A vector with `lanes` elements for every two that the DWARF register `register` counts.
    pub fn scalable_vector_type(
        &self,
        element: DebugType<'c>,
        lanes: u32,
        register: u64,
    ) -> Metadata<'c> {
        const DW_OP_CONSTU: u64 = 0x10;
        const DW_OP_MUL: u64 = 0x1e;
        const DW_OP_SHR: u64 = 0x25;
        const DW_OP_BREGX: u64 = 0x92;
        const COUNT_OPERAND: u32 = 0;
        let steps = [
            DW_OP_BREGX,
            register,
            0,
            DW_OP_CONSTU,
            lanes.into(),
            DW_OP_MUL,
            DW_OP_CONSTU,
            1,
            DW_OP_SHR,
        ];
        let count = describe!(self, LLVMDIBuilderCreateExpression([steps]));
        // The C API makes only constant ranges, so this changes one that no array can have.
        let range = describe!(self, LLVMDIBuilderGetOrCreateSubrange(0, i64::MIN));
        // SAFETY: a range is a node, and its count may be an expression.
        unsafe {
            LLVMReplaceMDNodeOperandWith(
                self.context.metadata_value(range).0,
                COUNT_OPERAND,
                count.0,
            )
        };
        describe!(self, LLVMDIBuilderCreateVectorType(NO_SIZE, NO_ALIGN, element, [[range]]))
    }

    /// `types` are the result and the parameters. A final `None` stands for `...`.
    pub fn function_type(&self, types: &[DebugType<'c>]) -> Metadata<'c> {
        let mut types: Vec<_> = types.iter().map(|&ty| ty.raw()).collect();
        let (file, start, length) = (NO_NODE.raw(), types.as_mut_ptr(), types.len() as u32);
        // SAFETY: the array holds `length` pointers, each of them a live node or null.
        Metadata::wrap(unsafe {
            LLVMDIBuilderCreateSubroutineType(self.raw, file, start, length, NO_FLAGS)
        })
    }

    pub fn enumerator(&self, name: &str, value: i64, is_signed: bool) -> Metadata<'c> {
        let is_unsigned = !is_signed;
        describe!(self, LLVMDIBuilderCreateEnumerator([name], value, is_unsigned))
    }

    pub fn enumeration_type(
        &self,
        Declared { name, file, line }: Declared<'_, 'c>,
        underlying: Metadata<'c>,
        size: u64,
        enumerators: &[Metadata<'c>],
    ) -> Metadata<'c> {
        describe! { self, LLVMDIBuilderCreateEnumerationType(
            NO_NODE, [name], file, line, size, NO_ALIGN, [enumerators],
            underlying
        )}
    }

    pub fn incomplete_type(
        &self,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
    ) -> Metadata<'c> {
        describe! { self, LLVMDIBuilderCreateForwardDecl(
            tag as u32, [name], NO_NODE, file, line, NO_RUNTIME, NO_SIZE, NO_ALIGN, [NO_UNIQUE_ID]
        )}
    }

    /// A stand-in for a struct or union, to which its members can refer.
    pub fn start_record(
        &self,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
    ) -> Metadata<'c> {
        describe! { self, LLVMDIBuilderCreateReplaceableCompositeType(
            tag as u32, [name], NO_NODE, file, line, NO_RUNTIME, NO_SIZE, NO_ALIGN, NO_FLAGS,
            [NO_UNIQUE_ID]
        )}
    }

    /// A bit-field also has the offset of its `storage` unit.
    pub fn member(
        &self,
        record: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
        bits: Range<u64>,
        storage: Option<u64>,
    ) -> Metadata<'c> {
        let (offset, size) = (bits.start, bits.end - bits.start);
        match storage {
            Some(storage) => describe! { self, LLVMDIBuilderCreateBitFieldMemberType(
                record, [name], file, line, size, offset, storage, NO_FLAGS, ty
            )},
            None => describe! { self, LLVMDIBuilderCreateMemberType(
                record, [name], file, line, size, NO_ALIGN, offset, NO_FLAGS, ty
            )},
        }
    }

    /// Replaces and deletes the stand-in from [`Self::start_record`].
    pub fn finish_record(
        &self,
        stand_in: Metadata<'c>,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
        size: u64,
        members: &[Metadata<'c>],
    ) -> Metadata<'c> {
        let record: Metadata = match tag {
            Tag::Union => describe! { self, LLVMDIBuilderCreateUnionType(
                NO_NODE, [name], file, line, size, NO_ALIGN, NO_FLAGS,
                [members], NO_RUNTIME, [NO_UNIQUE_ID]
            )},
            _ => describe! { self, LLVMDIBuilderCreateStructType(
                NO_NODE, [name], file, line, size, NO_ALIGN, NO_FLAGS, NO_NODE,
                [members], NO_RUNTIME, NO_NODE, [NO_UNIQUE_ID]
            )},
        };
        // SAFETY: the stand-in is a temporary node, and the caller gives it up.
        unsafe { LLVMMetadataReplaceAllUsesWith(stand_in.0, record.0) };
        record
    }

    /// An array whose length is the value of a variable.
    pub fn variable_array_type(
        &self,
        element: DebugType<'c>,
        length: Metadata<'c>,
    ) -> Metadata<'c> {
        // The C API makes only constant ranges. No array has this length, so none shares the node.
        let range = describe!(self, LLVMDIBuilderGetOrCreateSubrange(0, i64::MIN));
        let node = self.context.metadata_value(range);
        // SAFETY: the value wraps a node, whose first operand is its count. The node stays alive.
        unsafe { inkwell::llvm_sys::core::LLVMReplaceMDNodeOperandWith(node.0, 0, length.0) };
        describe!(self, LLVMDIBuilderCreateArrayType(0, NO_ALIGN, element, [[range]]))
    }
}
