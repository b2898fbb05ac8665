//! LLVM's operators, predicates and fast-math flags. They parse and print as in textual IR.

use inkwell::llvm_sys::{LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate};
use strum::{Display, EnumString};

/// Declares an enum whose variants stand for some of an LLVM enum's, with both conversions.
macro_rules! mirror {
    ($name:ident: $raw:ident { $($variant:ident = $value:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
        #[strum(serialize_all = "lowercase")]
        pub enum $name { $($variant),* }

        impl $name {
            pub(super) fn raw(self) -> $raw {
                match self { $(Self::$variant => $raw::$value),* }
            }

            pub(super) fn from_raw(raw: $raw) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|variant| variant.raw() == raw)
            }
        }
    };
}

mirror!(BinaryOp: LLVMOpcode {
    Add = LLVMAdd, Sub = LLVMSub, Mul = LLVMMul,
    UDiv = LLVMUDiv, SDiv = LLVMSDiv, URem = LLVMURem, SRem = LLVMSRem,
    Shl = LLVMShl, LShr = LLVMLShr, AShr = LLVMAShr, And = LLVMAnd, Or = LLVMOr, Xor = LLVMXor,
    FAdd = LLVMFAdd, FSub = LLVMFSub, FMul = LLVMFMul, FDiv = LLVMFDiv, FRem = LLVMFRem,
});

mirror!(CastOp: LLVMOpcode {
    Trunc = LLVMTrunc, ZExt = LLVMZExt, SExt = LLVMSExt,
    FpToUi = LLVMFPToUI, FpToSi = LLVMFPToSI, UiToFp = LLVMUIToFP, SiToFp = LLVMSIToFP,
    FpTrunc = LLVMFPTrunc, FpExt = LLVMFPExt,
    PtrToInt = LLVMPtrToInt, IntToPtr = LLVMIntToPtr, Bitcast = LLVMBitCast,
});

mirror!(IntPredicate: LLVMIntPredicate {
    Eq = LLVMIntEQ, Ne = LLVMIntNE,
    Ugt = LLVMIntUGT, Uge = LLVMIntUGE, Ult = LLVMIntULT, Ule = LLVMIntULE,
    Sgt = LLVMIntSGT, Sge = LLVMIntSGE, Slt = LLVMIntSLT, Sle = LLVMIntSLE,
});

mirror!(FloatPredicate: LLVMRealPredicate {
    Oeq = LLVMRealOEQ, One = LLVMRealONE, Ord = LLVMRealORD,
    Ogt = LLVMRealOGT, Oge = LLVMRealOGE, Olt = LLVMRealOLT, Ole = LLVMRealOLE,
    Ueq = LLVMRealUEQ, Une = LLVMRealUNE, Uno = LLVMRealUNO,
    Ugt = LLVMRealUGT, Uge = LLVMRealUGE, Ult = LLVMRealULT, Ule = LLVMRealULE,
    False = LLVMRealPredicateFalse, True = LLVMRealPredicateTrue,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    Int(IntPredicate),
    Float(FloatPredicate),
}

impl From<IntPredicate> for Predicate {
    fn from(predicate: IntPredicate) -> Self {
        Self::Int(predicate)
    }
}

impl From<FloatPredicate> for Predicate {
    fn from(predicate: FloatPredicate) -> Self {
        Self::Float(predicate)
    }
}

bitflags::bitflags! {
    /// The bits are those of LLVM's C API.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FastMath: u32 {
        const REASSOCIATE = 1 << 0;
        const NO_NANS = 1 << 1;
        const NO_INFINITIES = 1 << 2;
        const NO_SIGNED_ZEROS = 1 << 3;
        const RECIPROCAL = 1 << 4;
        const CONTRACT = 1 << 5;
        const APPROXIMATE = 1 << 6;
    }
}
