//! Constants: making them and reading them back.

use inkwell::llvm_sys::{core::*, prelude::*};
use smallvec::SmallVec;

use super::{Context, Type, TypeKind, Value, call};

impl<'c> Type<'c> {
    pub fn zero(self) -> Value<'c> {
        Value::wrap(call!(LLVMConstNull(self)))
    }

    pub fn all_ones(self) -> Value<'c> {
        Value::wrap(call!(LLVMConstAllOnes(self)))
    }

    pub fn poison(self) -> Value<'c> {
        Value::wrap(call!(LLVMGetPoison(self)))
    }

    pub fn undef(self) -> Value<'c> {
        Value::wrap(call!(LLVMGetUndef(self)))
    }

    /// An integer cut to this type's width, in every lane of a vector.
    pub fn const_int(self, value: impl Into<i128>) -> Value<'c> {
        assert!(self.is_int());
        let (ty, value) = (self.scalar(), value.into());
        let mut words = SmallVec::<[u64; 2]>::from(words(value as u128));
        words.resize(ty.bits().div_ceil(64) as usize, (value >> 127) as u64);
        let count = words.len() as u32;
        // SAFETY: the type is an integer, and there are so many words.
        self.splat(unsafe { LLVMConstIntOfArbitraryPrecision(ty.0, count, words.as_ptr()) })
    }

    /// An integer of this scalar type, from the little-endian bytes of whole 64-bit words.
    pub fn const_int_bytes(self, bytes: &[u8]) -> Value<'c> {
        assert!(matches!(self.kind(), TypeKind::Int(_)));
        let words: Vec<_> =
            bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        // SAFETY: the type is an integer, and there are so many words.
        Value::wrap(unsafe {
            LLVMConstIntOfArbitraryPrecision(self.0, words.len() as u32, words.as_ptr())
        })
    }

    /// A number rounded to this floating type, in every lane of a vector.
    pub fn const_float(self, value: f64) -> Value<'c> {
        assert!(self.is_float());
        // SAFETY: the type is floating.
        self.splat(unsafe { LLVMConstReal(self.scalar().0, value) })
    }

    /// The floating number that `bits` encode, in every lane of a vector.
    pub fn const_float_bits(self, bits: u128) -> Value<'c> {
        assert!(self.is_float());
        // SAFETY: the type is floating, and has at most these two words.
        self.splat(unsafe { LLVMConstFPFromBits(self.scalar().0, words(bits).as_ptr()) })
    }

    /// An array of `elements`, which have this type.
    pub fn const_array(self, elements: &[Value<'c>]) -> Value<'c> {
        assert!(elements.iter().all(|element| element.is_constant()));
        Value::wrap(call!(LLVMConstArray2(self, [elements])))
    }

    /// An array of this integer type, from the little-endian bytes of its elements.
    pub fn const_data(self, bytes: &[u8]) -> Value<'c> {
        assert!(matches!(self.kind(), TypeKind::Int(8 | 16 | 32 | 64)));
        assert!(bytes.len().is_multiple_of(self.bits() as usize / 8));
        Value::wrap(call!(LLVMConstDataArray(self, [bytes])))
    }

    fn splat(self, scalar: LLVMValueRef) -> Value<'c> {
        let scalar = Value::wrap(scalar);
        if !self.is_vector() {
            return scalar;
        }
        if !self.is_scalable() {
            return Value::const_vector(&vec![scalar; self.lanes() as usize]);
        }
        if scalar.is_zero() {
            return self.zero();
        }
        let index = Type::wrap(call!(LLVMInt32TypeInContext(self.context())));
        let first = Type::wrap(call!(LLVMInt64TypeInContext(self.context()))).zero();
        let seed = Value::wrap(call!(LLVMConstInsertElement(self.poison(), scalar, first)));
        Value::wrap(call!(LLVMConstShuffleVector(
            seed,
            self.poison(),
            self.with_scalar(index).zero()
        )))
    }
}

fn words(value: u128) -> [u64; 2] {
    [value as u64, (value >> 64) as u64]
}

impl Context {
    pub fn const_i32(&self, value: impl Into<i128>) -> Value<'_> {
        self.int(32).const_int(value)
    }

    pub fn const_i64(&self, value: impl Into<i128>) -> Value<'_> {
        self.int(64).const_int(value)
    }

    pub fn const_bool(&self, value: bool) -> Value<'_> {
        self.int(1).const_int(value)
    }

    pub fn const_struct(&self, fields: &[Value], packed: bool) -> Value<'_> {
        assert!(fields.iter().all(|field| field.is_constant()));
        Value::wrap(call!(LLVMConstStructInContext(self, [fields], packed)))
    }
}

impl Value<'_> {
    pub fn const_vector(lanes: &[Self]) -> Self {
        assert!(!lanes.is_empty() && lanes.iter().all(|lane| lane.is_constant()));
        Self::wrap(call!(LLVMConstVector([lanes])))
    }

    /// Globals' addresses count as constants.
    pub fn is_constant(self) -> bool {
        call!(LLVMIsConstant(self)) != 0
    }

    /// Whether this is a constant whose bits are all zero.
    pub fn is_zero(self) -> bool {
        call!(LLVMIsNull(self)) != 0
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undefined(self) -> bool {
        call!(LLVMIsUndef(self)) != 0
    }

    fn is_small_int(self) -> bool {
        self.is(LLVMIsAConstantInt) && matches!(self.ty().kind(), TypeKind::Int(..=64))
    }

    /// A constant integer of up to 64 bits, sign-extended.
    pub fn as_int(self) -> Option<i64> {
        // SAFETY: this is a constant integer that fits.
        self.is_small_int().then(|| unsafe { LLVMConstIntGetSExtValue(self.0) })
    }

    /// A constant integer of up to 64 bits, zero-extended.
    pub fn as_unsigned(self) -> Option<u64> {
        // SAFETY: this is a constant integer that fits.
        self.is_small_int().then(|| unsafe { LLVMConstIntGetZExtValue(self.0) })
    }

    /// The value of a floating-point constant, if an `f64` can hold it.
    pub fn as_real(self) -> Option<f64> {
        let mut is_inexact = 0;
        // SAFETY: this is a floating-point constant.
        let read = || unsafe { LLVMConstRealGetDouble(self.0, &mut is_inexact) };
        self.is(LLVMIsAConstantFP).then(read).filter(|_| is_inexact == 0)
    }

    /// One element of a constant vector, array or structure.
    pub fn const_element(self, index: u32) -> Option<Self> {
        let is_aggregate =
            matches!(self.ty().kind(), TypeKind::Vector | TypeKind::Array | TypeKind::Struct);
        if !(self.is_constant() && is_aggregate) {
            return None;
        }
        // SAFETY: this is a constant aggregate, and an index out of range gives null.
        Self::nullable(unsafe { LLVMGetAggregateElement(self.0, index) })
    }

    /// The element of a constant vector whose lanes are all the same.
    pub fn const_splat(self) -> Option<Self> {
        if self.ty().is_scalable() && self.is(LLVMIsAConstantExpr) {
            // LLVM spells it as a shuffle of an insertion.
            let seed = self.operand(0);
            return (seed.operand_count() == 3).then(|| seed.operand(1));
        }
        let first = self.const_element(0).filter(|_| self.ty().is_vector())?;
        (1..self.ty().lanes()).all(|lane| self.const_element(lane) == Some(first)).then_some(first)
    }
}
