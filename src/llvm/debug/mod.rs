//! Building the descriptions from which LLVM writes DWARF.

mod scopes;
mod types;

use std::ptr::null_mut;

use inkwell::llvm_sys::{debuginfo::*, prelude::*};

pub use scopes::Emission;
pub use types::{DebugType, Encoding, Tag};

use super::{Context, Metadata, Module};

pub struct DebugBuilder<'c> {
    raw: LLVMDIBuilderRef,
    context: &'c Context,
    is_optimized: bool,
}

/// A name, and where it is declared.
#[derive(Clone, Copy)]
pub struct Declared<'a, 'c> {
    pub name: &'a str,
    pub file: Metadata<'c>,
    pub line: u32,
}

/// Calls one of LLVM's `DIBuilder` functions. `[text]` stands for a pointer and a length.
macro_rules! describe {
    ($builder:ident, $function:ident($($arguments:tt)*)) => {
        describe!(@ $function($builder.raw) $($arguments)*)
    };
    (@ $function:ident($($done:expr),*) [$text:expr] $(, $($rest:tt)*)?) => {
        describe!(@ $function($($done,)* $text.as_ptr().cast(), $text.len()) $($($rest)*)?)
    };
    (@ $function:ident($($done:expr),*) $next:expr $(, $($rest:tt)*)?) => {
        describe!(@ $function($($done,)* $next) $($($rest)*)?)
    };
    (@ $function:ident($($done:expr),*)) => {
        Metadata::wrap(unsafe { $function($($done),*) })
    };
}
use describe;

// What mcc passes for the arguments that it has no use for.
const NO_NODE: LLVMMetadataRef = null_mut();
const NO_ALIGN: u32 = 0;
const NO_FLAGS: LLVMDIFlags = LLVMDIFlagZero;

impl<'c> DebugBuilder<'c> {
    pub fn new(module: &Module<'c>, is_optimized: bool) -> Self {
        let raw = unsafe { LLVMCreateDIBuilder(module.raw()) };
        Self { raw, context: module.context(), is_optimized }
    }

    /// The value of the "Debug Info Version" module flag.
    pub fn format_version() -> u32 {
        unsafe { LLVMDebugMetadataVersion() }
    }
}

/// Completes the descriptions.
impl Drop for DebugBuilder<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDIBuilderFinalize(self.raw) };
        unsafe { LLVMDisposeDIBuilder(self.raw) }
    }
}
