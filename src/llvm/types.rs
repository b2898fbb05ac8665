//! Types: making them and taking them apart.

use std::fmt;

use inkwell::llvm_sys::{LLVMTypeKind, core::*, prelude::*};

use super::{Context, Items, c_string, call, context::ContextRef, handle, take_text};
use crate::target::FloatFormat;

handle! {
    /// Equal types are the same handle.
    Type(LLVMTypeRef)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    /// With its width in bits.
    Int(u32),
    Float(FloatFormat),
    Pointer,
    /// Of a fixed length, or scalable.
    Vector,
    Array,
    Struct,
    Function,
    /// Opaque to all but one back end, as `target("aarch64.svcount")` is.
    Target,
    /// What holds no data, such as a label.
    Other,
}

impl Context {
    pub fn void(&self) -> Type<'_> {
        Type::wrap(call!(LLVMVoidTypeInContext(self)))
    }

    pub fn int(&self, bits: u32) -> Type<'_> {
        Type::wrap(call!(LLVMIntTypeInContext(self, bits)))
    }

    pub fn float(&self, format: FloatFormat) -> Type<'_> {
        let get = match format {
            FloatFormat::Half => LLVMHalfTypeInContext,
            FloatFormat::BFloat => LLVMBFloatTypeInContext,
            FloatFormat::Single => LLVMFloatTypeInContext,
            FloatFormat::Double => LLVMDoubleTypeInContext,
            FloatFormat::X87 => LLVMX86FP80TypeInContext,
            FloatFormat::Quad => LLVMFP128TypeInContext,
        };
        Type::wrap(call!(get(self)))
    }

    pub fn pointer(&self) -> Type<'_> {
        Type::wrap(call!(LLVMPointerTypeInContext(self, 0)))
    }

    pub fn structure(&self, fields: &[Type]) -> Type<'_> {
        Type::wrap(call!(LLVMStructTypeInContext(self, [fields], 0)))
    }

    pub fn target_type(&self, name: &str) -> Type<'_> {
        let (types, numbers): ([Type; 0], [u32; 0]) = ([], []);
        Type::wrap(call!(LLVMTargetExtTypeInContext(self, &*c_string(name), [types], [numbers])))
    }

    /// A new structure without padding. A name that is taken gets a numeric suffix.
    pub fn packed_structure(&self, name: &str, fields: &[Type]) -> Type<'_> {
        let ty = Type::wrap(call!(LLVMStructCreateNamed(self, &*c_string(name))));
        // SAFETY: `ty` is a structure that has no body yet, and LLVM copies the fields.
        unsafe { LLVMStructSetBody(ty.0, fields.start(), fields.len() as u32, 1) };
        ty
    }
}

impl<'c> Type<'c> {
    pub fn vector(self, lanes: u32) -> Self {
        Self::wrap(call!(LLVMVectorType(self, lanes)))
    }

    /// `<vscale x lanes x self>`
    pub fn scalable_vector(self, lanes: u32) -> Self {
        Self::wrap(call!(LLVMScalableVectorType(self, lanes)))
    }

    pub fn array(self, length: u64) -> Self {
        Self::wrap(call!(LLVMArrayType2(self, length)))
    }

    /// The type of a function that returns `self`.
    pub fn function(self, parameters: &[Self], variadic: bool) -> Self {
        Self::wrap(call!(LLVMFunctionType(self, [parameters], variadic)))
    }

    pub fn kind(self) -> TypeKind {
        use LLVMTypeKind::*;
        match call!(LLVMGetTypeKind(self)) {
            LLVMVoidTypeKind => TypeKind::Void,
            // SAFETY: this is an integer.
            LLVMIntegerTypeKind => TypeKind::Int(unsafe { LLVMGetIntTypeWidth(self.0) }),
            LLVMHalfTypeKind => TypeKind::Float(FloatFormat::Half),
            LLVMBFloatTypeKind => TypeKind::Float(FloatFormat::BFloat),
            LLVMFloatTypeKind => TypeKind::Float(FloatFormat::Single),
            LLVMDoubleTypeKind => TypeKind::Float(FloatFormat::Double),
            LLVMX86_FP80TypeKind => TypeKind::Float(FloatFormat::X87),
            LLVMFP128TypeKind => TypeKind::Float(FloatFormat::Quad),
            LLVMPointerTypeKind => TypeKind::Pointer,
            LLVMVectorTypeKind | LLVMScalableVectorTypeKind => TypeKind::Vector,
            LLVMArrayTypeKind => TypeKind::Array,
            LLVMStructTypeKind => TypeKind::Struct,
            LLVMFunctionTypeKind => TypeKind::Function,
            LLVMTargetExtTypeKind => TypeKind::Target,
            _ => TypeKind::Other,
        }
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::Void
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == TypeKind::Pointer
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    /// Whether this is a vector whose length is a multiple of `vscale`.
    pub fn is_scalable(self) -> bool {
        call!(LLVMGetTypeKind(self)) == LLVMTypeKind::LLVMScalableVectorTypeKind
    }

    /// Whether this is an integer or a vector of integers.
    pub fn is_int(self) -> bool {
        matches!(self.scalar().kind(), TypeKind::Int(_))
    }

    /// Whether this is a floating type or a vector of one.
    pub fn is_float(self) -> bool {
        matches!(self.scalar().kind(), TypeKind::Float(_))
    }

    /// The length of a vector (the least, if it is scalable), and 1 for any other type.
    pub fn lanes(self) -> u32 {
        // SAFETY: this is a vector.
        if self.is_vector() { unsafe { LLVMGetVectorSize(self.0) } } else { 1 }
    }

    /// The element of a vector, and any other type itself.
    pub fn scalar(self) -> Self {
        // SAFETY: this is a vector.
        if self.is_vector() { Self::wrap(unsafe { LLVMGetElementType(self.0) }) } else { self }
    }

    /// This type's shape, vector or scalar, with another element.
    pub fn with_scalar(self, scalar: Self) -> Self {
        match self.kind() {
            TypeKind::Vector if self.is_scalable() => scalar.scalable_vector(self.lanes()),
            TypeKind::Vector => scalar.vector(self.lanes()),
            _ => scalar,
        }
    }

    /// The bits of value in a number or in [`Self::lanes`] numbers, and 0 for any other type.
    pub fn bits(self) -> u32 {
        match self.kind() {
            TypeKind::Int(bits) => bits,
            TypeKind::Float(FloatFormat::X87) => 80,
            TypeKind::Float(format) => 8 * format.bytes() as u32,
            TypeKind::Vector => self.lanes() * self.scalar().bits(),
            _ => 0,
        }
    }

    /// The element and length of an array.
    pub fn as_array(self) -> Option<(Self, u64)> {
        // SAFETY: this is an array.
        (self.kind() == TypeKind::Array).then(|| unsafe {
            (Self::wrap(LLVMGetElementType(self.0)), LLVMGetArrayLength2(self.0))
        })
    }

    /// The fields of a structure, and none for any other type.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Self> + use<'c> {
        let is_struct = self.kind() == TypeKind::Struct;
        // SAFETY: this is a structure.
        let length = if is_struct { unsafe { LLVMCountStructElementTypes(self.0) } } else { 0 };
        // SAFETY: this is a structure that has the field.
        (0..length).map(move |index| Self::wrap(unsafe { LLVMStructGetTypeAtIndex(self.0, index) }))
    }

    /// What a function type returns.
    pub fn result(self) -> Self {
        assert_eq!(self.kind(), TypeKind::Function);
        // SAFETY: this is a function's type.
        Self::wrap(unsafe { LLVMGetReturnType(self.0) })
    }

    pub(super) fn context(self) -> ContextRef<'c> {
        ContextRef::wrap(call!(LLVMGetTypeContext(self)))
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the printed text is ours to free.
        f.write_str(&unsafe { take_text(LLVMPrintTypeToString(self.0)) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
