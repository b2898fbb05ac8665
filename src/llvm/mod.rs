//! A small, untyped layer over inkwell and LLVM's C API. All of mcc's `unsafe` is here.
//!
//! [`Context`], [`Module`], [`Builder`] and [`Machine`] own something. Everything else is a `Copy`
//! handle that lives as long as the context.
//!
//! A handle stays valid because nothing that it can name is freed before the context: not an erased
//! instruction or block, and not a dropped module. So most calls go through [`call!`], which takes
//! only handles, numbers and slices. Every other `unsafe` block says what more it needs.
//!
//! The types do not express two rules, which callers keep:
//! - They build well-typed IR. LLVM's verifier checks that before any pass runs, but after folding.
//! - They do not use a handle once LLVM itself may have freed its object, which running passes,
//!   emitting code, [`Function::erase`] and [`DebugBuilder::finish_record`] let it do.

mod attribute;
mod block;
mod builder;
mod call;
mod constant;
mod context;
mod crash;
mod debug;
mod erase;
mod function;
mod global;
mod instruction;
mod intrinsic;
mod jit;
mod machine;
mod memory;
mod metadata;
mod module;
mod object;
mod operator;
mod startup;
mod switches;
mod thread_local;
mod types;
mod value;

use std::{
    ffi::{CStr, CString, c_char},
    slice,
};

use inkwell::llvm_sys::core::LLVMDisposeMessage;

pub use attribute::{Attribute, CallingConvention, Slot};
pub use block::Block;
pub use builder::Builder;
use call::{Argument, Items, call};
pub use context::{Context, Message, Severity, on_fatal_error};
pub use crash::on_crash;
pub use debug::{DebugBuilder, DebugType, Declared, Emission, Encoding, Storage, Tag};
pub use function::{Function, STREAMING_ATTRIBUTES};
pub use global::{Global, Linkage, ThreadLocal, Visibility};
pub use instruction::Opcode;
pub use intrinsic::is_intrinsic;
pub use jit::Program;
pub use machine::{
    FileKind, Machine, MachineOptions, NO_NAME_INDEX, PassOptions, host_cpu, host_features,
};
pub use memory::{AtomicOp, Ordering};
pub use metadata::{Location, Metadata};
pub use module::{FlagMerge, Module};
pub use object::has_section;
pub use operator::{BinaryOp, CastOp, FastMath, FloatPredicate, IntPredicate, Predicate};
pub use switches::{Switch, set_options};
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

        impl $crate::llvm::Argument<$raw> for $name<'_> {
            fn raw(self) -> $raw {
                self.0
            }
        }
    };
}
use handle;

/// The name of a value that has none.
const UNNAMED: &CStr = c"";

/// `text` up to its first NUL, for the calls that take no length.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Borrows text that LLVM owns. Text that is not UTF-8 reads as empty.
///
/// # Safety
/// `start` is null, or has `length` bytes that stay as they are for `'c`.
unsafe fn borrow_text<'c>(start: *const c_char, length: usize) -> &'c str {
    if start.is_null() {
        return "";
    }
    // SAFETY: the caller's promise.
    str::from_utf8(unsafe { slice::from_raw_parts(start.cast(), length) }).unwrap_or_default()
}

/// Copies and frees text that LLVM allocated.
///
/// # Safety
/// `text` is a message that LLVM has handed over, and nothing else frees it.
unsafe fn take_text(text: *mut c_char) -> String {
    // SAFETY: a message ends in NUL, and is copied before it is freed.
    unsafe {
        let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
        LLVMDisposeMessage(text);
        copy
    }
}
