//! Types: making them and taking them apart.

use std::fmt;

use inkwell::llvm_sys::{LLVMTypeKind, core::*, prelude::*};

use super::{Context, array, c_string, count, handle, take_text};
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
    /// Of a fixed length.
    Vector,
    Array,
    Struct,
    Function,
    /// What mcc never makes, such as a scalable vector.
    Other,
}

impl Context {
    pub fn void(&self) -> Type<'_> {
        Type::wrap(unsafe { LLVMVoidTypeInContext(self.raw()) })
    }

    pub fn int(&self, bits: u32) -> Type<'_> {
        Type::wrap(unsafe { LLVMIntTypeInContext(self.raw(), bits) })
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
        Type::wrap(unsafe { get(self.raw()) })
    }

    pub fn pointer(&self) -> Type<'_> {
        Type::wrap(unsafe { LLVMPointerTypeInContext(self.raw(), 0) })
    }

    pub fn structure(&self, fields: &[Type]) -> Type<'_> {
        Type::wrap(unsafe { LLVMStructTypeInContext(self.raw(), array(fields), count(fields), 0) })
    }

    /// A new structure without padding. A name that is taken gets a numeric suffix.
    pub fn packed_structure(&self, name: &str, fields: &[Type]) -> Type<'_> {
        let ty = unsafe { LLVMStructCreateNamed(self.raw(), c_string(name).as_ptr()) };
        unsafe { LLVMStructSetBody(ty, array(fields), count(fields), 1) };
        Type::wrap(ty)
    }
}

impl<'c> Type<'c> {
    pub fn vector(self, lanes: u32) -> Self {
        Self::wrap(unsafe { LLVMVectorType(self.0, lanes) })
    }

    pub fn array(self, length: u64) -> Self {
        Self::wrap(unsafe { LLVMArrayType2(self.0, length) })
    }

    /// The type of a function that returns `self`.
    pub fn function(self, parameters: &[Self], variadic: bool) -> Self {
        let (start, length) = (array(parameters), count(parameters));
        Self::wrap(unsafe { LLVMFunctionType(self.0, start, length, variadic.into()) })
    }

    pub fn kind(self) -> TypeKind {
        use LLVMTypeKind::*;
        match unsafe { LLVMGetTypeKind(self.0) } {
            LLVMVoidTypeKind => TypeKind::Void,
            LLVMIntegerTypeKind => TypeKind::Int(unsafe { LLVMGetIntTypeWidth(self.0) }),
            LLVMHalfTypeKind => TypeKind::Float(FloatFormat::Half),
            LLVMBFloatTypeKind => TypeKind::Float(FloatFormat::BFloat),
            LLVMFloatTypeKind => TypeKind::Float(FloatFormat::Single),
            LLVMDoubleTypeKind => TypeKind::Float(FloatFormat::Double),
            LLVMX86_FP80TypeKind => TypeKind::Float(FloatFormat::X87),
            LLVMFP128TypeKind => TypeKind::Float(FloatFormat::Quad),
            LLVMPointerTypeKind => TypeKind::Pointer,
            LLVMVectorTypeKind => TypeKind::Vector,
            LLVMArrayTypeKind => TypeKind::Array,
            LLVMStructTypeKind => TypeKind::Struct,
            LLVMFunctionTypeKind => TypeKind::Function,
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

    /// Whether this is an integer or a vector of integers.
    pub fn is_int(self) -> bool {
        matches!(self.scalar().kind(), TypeKind::Int(_))
    }

    /// Whether this is a floating type or a vector of one.
    pub fn is_float(self) -> bool {
        matches!(self.scalar().kind(), TypeKind::Float(_))
    }

    /// The length of a vector, and 1 for any other type.
    pub fn lanes(self) -> u32 {
        if self.is_vector() { unsafe { LLVMGetVectorSize(self.0) } } else { 1 }
    }

    /// The element of a vector, and any other type itself.
    pub fn scalar(self) -> Self {
        if self.is_vector() { Self::wrap(unsafe { LLVMGetElementType(self.0) }) } else { self }
    }

    /// This type's shape, vector or scalar, with another element.
    pub fn with_scalar(self, scalar: Self) -> Self {
        if self.is_vector() { scalar.vector(self.lanes()) } else { scalar }
    }

    /// The bits of value in a number or a vector of numbers, and 0 for any other type.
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
        (self.kind() == TypeKind::Array).then(|| unsafe {
            (Self::wrap(LLVMGetElementType(self.0)), LLVMGetArrayLength2(self.0))
        })
    }

    /// The fields of a structure, and none for any other type.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Self> + use<'c> {
        let is_struct = self.kind() == TypeKind::Struct;
        let length = if is_struct { unsafe { LLVMCountStructElementTypes(self.0) } } else { 0 };
        (0..length).map(move |index| Self::wrap(unsafe { LLVMStructGetTypeAtIndex(self.0, index) }))
    }

    /// What a function type returns.
    pub fn result(self) -> Self {
        assert_eq!(self.kind(), TypeKind::Function);
        Self::wrap(unsafe { LLVMGetReturnType(self.0) })
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetTypeContext(self.0) }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&unsafe { take_text(LLVMPrintTypeToString(self.0)) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
