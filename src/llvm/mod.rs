//! A small, untyped layer over inkwell and LLVM's C API. All of mcc's `unsafe` is here.
//!
//! [`Context`], [`Module`], [`Builder`] and [`Machine`] own something. Everything else is a `Copy`
//! handle that lives as long as the context.
//!
//! An `unsafe` block only calls into LLVM with such handles, so one argument covers them all:
//! the lifetime keeps the context alive, queries check the kind of what they are asked about, and
//! callers keep two rules that the types do not express. They build well-typed IR, and they do not
//! use a handle after erasing it, running passes over its module or dropping its module.

mod attribute;
mod block;
mod builder;
mod constant;
mod context;
mod crash;
mod debug;
mod function;
mod global;
mod instruction;
mod intrinsic;
mod jit;
mod machine;
mod memory;
mod metadata;
mod module;
mod operator;
mod types;
mod value;

use std::{
    ffi::{CStr, CString, c_char, c_uint},
    slice,
};

use inkwell::llvm_sys::core::LLVMDisposeMessage;

pub use attribute::{Attribute, Slot};
pub use block::Block;
pub use builder::Builder;
pub use context::{Context, Message, Severity, on_fatal_error};
pub use crash::on_crash;
pub use debug::{DebugBuilder, DebugType, Declared, Emission, Encoding, Tag};
pub use function::Function;
pub use global::{Global, Linkage, ThreadLocal, Visibility};
pub use instruction::Opcode;
pub use intrinsic::{is_intrinsic, mangle};
pub use jit::Program;
pub use machine::{FileKind, Machine, MachineOptions, PassOptions, host_cpu, host_features};
pub use memory::{AtomicOp, Ordering};
pub use metadata::{Location, Metadata};
pub use module::{FlagMerge, Module};
pub use operator::{BinaryOp, CastOp, FastMath, FloatPredicate, IntPredicate, Predicate};
pub use types::{Type, TypeKind};
pub use value::Value;

/// Declares a `Copy` handle that has the layout of the pointer it wraps.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>(pub(super) $raw, std::marker::PhantomData<&'c ()>);

        impl $name<'_> {
            pub(super) fn wrap(raw: $raw) -> Self {
                Self::nullable(raw).expect(concat!("LLVM returned no ", stringify!($name)))
            }

            pub(super) fn nullable(raw: $raw) -> Option<Self> {
                (!raw.is_null()).then_some(Self(raw, std::marker::PhantomData))
            }
        }
    };
}
use handle;

/// The name of a value that has none.
const UNNAMED: *const c_char = c"".as_ptr();

/// A slice of handles as the array of pointers that LLVM takes, and does not write to.
fn array<Handle, Raw>(handles: &[Handle]) -> *mut *mut Raw {
    const { assert!(size_of::<Handle>() == size_of::<*mut Raw>()) };
    handles.as_ptr().cast_mut().cast()
}

fn count<T>(items: &[T]) -> c_uint {
    items.len() as c_uint
}

/// `text` up to its first NUL, for the calls that take no length.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Borrows text that LLVM owns. Text that is not UTF-8 reads as empty.
unsafe fn borrow_text<'c>(start: *const c_char, length: usize) -> &'c str {
    if start.is_null() {
        return "";
    }
    str::from_utf8(unsafe { slice::from_raw_parts(start.cast(), length) }).unwrap_or_default()
}

/// Copies and frees text that LLVM allocated.
unsafe fn take_text(text: *mut c_char) -> String {
    let copy = unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned();
    unsafe { LLVMDisposeMessage(text) };
    copy
}
