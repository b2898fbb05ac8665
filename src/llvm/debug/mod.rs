//! Building the descriptions from which LLVM writes DWARF.

mod scopes;
mod types;

use inkwell::llvm_sys::{debuginfo::*, prelude::*};

pub use scopes::{Emission, Storage};
pub use types::{DebugType, Encoding, Tag};

use super::{Argument, Context, Metadata, Module, call};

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

impl Argument<LLVMDIBuilderRef> for &DebugBuilder<'_> {
    fn raw(self) -> LLVMDIBuilderRef {
        self.raw
    }
}

/// Calls one of LLVM's `DIBuilder` functions that gives a node.
macro_rules! describe {
    ($builder:ident, $function:ident($($arguments:tt)*)) => {
        Metadata::wrap(call!($function($builder, $($arguments)*)))
    };
}
use describe;

// What mcc passes for the arguments that it has no use for.
const NO_NODE: Option<Metadata> = None;
const NO_ALIGN: u32 = 0;
const NO_FLAGS: LLVMDIFlags = LLVMDIFlagZero;

impl<'c> DebugBuilder<'c> {
    pub fn new(module: &Module<'c>, is_optimized: bool) -> Self {
        let raw = call!(LLVMCreateDIBuilder(module));
        Self { raw, context: module.context(), is_optimized }
    }

    /// The value of the "Debug Info Version" module flag.
    pub fn format_version() -> u32 {
        call!(LLVMDebugMetadataVersion())
    }
}

/// Completes the descriptions.
impl Drop for DebugBuilder<'_> {
    fn drop(&mut self) {
        call!(LLVMDIBuilderFinalize(&*self));
        // SAFETY: this is the only owner of the builder.
        unsafe { LLVMDisposeDIBuilder(self.raw) }
    }
}
