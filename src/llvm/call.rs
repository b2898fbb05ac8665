//! Calling LLVM's C API with arguments that are valid by their types.

use std::{
    ffi::{CStr, c_char},
    ptr,
};

use inkwell::llvm_sys::{debuginfo::*, target_machine::LLVMTargetMachineRef, *};

/// Calls a function of LLVM's that takes any object of each argument's type, and frees none.
/// `[items]` stands for a pointer and a length. A raw pointer is refused, since it is no [`Argument`].
///
/// A function that asks for more, such as a value that is a phi, needs an `unsafe` block of its own.
macro_rules! call {
    ($function:ident($($arguments:tt)*)) => {
        call!(@ $function() () $($arguments)*)
    };
    (@ $function:ident($($bound:tt)*) ($($passed:expr),*) [$items:expr] $(, $($rest:tt)*)?) => {
        call!(@ $function($($bound)* (items = &$items[..]))
            ($($passed,)* $crate::llvm::call::Items::start(items), items.len() as _) $($($rest)*)?)
    };
    (@ $function:ident($($bound:tt)*) ($($passed:expr),*) $next:expr $(, $($rest:tt)*)?) => {
        call!(@ $function($($bound)* (raw = $crate::llvm::call::Argument::raw($next)))
            ($($passed,)* raw) $($($rest)*)?)
    };
    (@ $function:ident($(($name:ident = $value:expr))*) ($($passed:expr),*)) => {
        // Unlike `let`, this keeps the arguments' temporaries until the call is over.
        match ($($value,)*) {
            // SAFETY: each pointer comes from a live handle, a C string or a slice with its length,
            // and the function asks for nothing else but well-typed IR.
            ($($name,)*) => unsafe { $function($($passed),*) },
        }
    };
}
pub(super) use call;

/// What is valid to pass to LLVM for as long as it can be named.
pub(super) trait Argument<Raw> {
    fn raw(self) -> Raw;
}

macro_rules! plain_arguments {
    ($($ty:ty),*) => {
        $(impl Argument<$ty> for $ty {
            fn raw(self) -> Self {
                self
            }
        })*
    };
}

plain_arguments! {
    i32, u32, i64, u64, f64, LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMDWARFEmissionKind,
    LLVMDWARFSourceLanguage, LLVMInlineAsmDialect, LLVMIntPredicate, LLVMLinkage, LLVMOpcode,
    LLVMRealPredicate, LLVMThreadLocalMode, LLVMUnnamedAddr, LLVMVisibility
}

impl Argument<prelude::LLVMBool> for bool {
    fn raw(self) -> prelude::LLVMBool {
        self.into()
    }
}

impl Argument<*const c_char> for &CStr {
    fn raw(self) -> *const c_char {
        self.as_ptr()
    }
}

impl Argument<LLVMTargetMachineRef> for &inkwell::targets::TargetMachine {
    fn raw(self) -> LLVMTargetMachineRef {
        self.as_mut_ptr()
    }
}

/// For the parameters that LLVM lets be null.
impl<Object, Handle: Argument<*mut Object>> Argument<*mut Object> for Option<Handle> {
    fn raw(self) -> *mut Object {
        self.map_or(ptr::null_mut(), Handle::raw)
    }
}

/// What LLVM reads, and does not write to, through a pointer and a length.
pub(super) trait Items<Start> {
    fn start(&self) -> Start;
}

impl Items<*const c_char> for str {
    fn start(&self) -> *const c_char {
        self.as_ptr().cast()
    }
}

impl Items<*const c_char> for [u8] {
    fn start(&self) -> *const c_char {
        self.as_ptr().cast()
    }
}

impl<Raw, Item: Argument<Raw>> Items<*mut Raw> for [Item] {
    fn start(&self) -> *mut Raw {
        const { assert!(size_of::<Item>() == size_of::<Raw>()) };
        self.as_ptr().cast_mut().cast()
    }
}
