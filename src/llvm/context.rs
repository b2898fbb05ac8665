//! The owner of all types and constants, and the channels through which LLVM complains.

use std::{
    cell::{OnceCell, RefCell},
    ffi::{CStr, c_char, c_void},
    rc::Rc,
    sync::OnceLock,
};

use inkwell::llvm_sys::{
    LLVMDiagnosticSeverity, core::*, error_handling::LLVMInstallFatalErrorHandler, prelude::*,
};

use super::{Argument, call, handle, take_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// Something that LLVM reported while it optimized or emitted a module.
#[derive(Clone, Debug)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
}

/// Frees every type, constant and module that was made in it when it is dropped.
pub struct Context {
    pub(super) owner: inkwell::context::Context,
    /// On the heap, because LLVM keeps its address.
    attached: Rc<Attached>,
}

/// What mcc keeps with a context, and can reach from any handle.
#[derive(Default)]
pub(super) struct Attached {
    messages: RefCell<Vec<Message>>,
    /// The function that holds what has been erased.
    pub graveyard: OnceCell<LLVMValueRef>,
}

handle! {
    /// A context, as a handle leads back to it.
    ContextRef(LLVMContextRef)
}

impl<'c> ContextRef<'c> {
    pub(super) fn attached(self) -> &'c Attached {
        // SAFETY: every context is made by `default`, which stores this pointer and keeps it alive.
        unsafe { &*LLVMContextGetDiagnosticContext(self.0).cast() }
    }
}

impl Default for Context {
    fn default() -> Self {
        let context = Self { owner: inkwell::context::Context::create(), attached: Rc::default() };
        let attached = Rc::as_ptr(&context.attached).cast_mut().cast();
        // SAFETY: `collect` reads the pointer as an `Attached`, which is dropped after `owner`.
        unsafe { LLVMContextSetDiagnosticHandler(context.owner.raw(), Some(collect), attached) };
        context
    }
}

impl Argument<LLVMContextRef> for &Context {
    fn raw(self) -> LLVMContextRef {
        self.owner.raw()
    }
}

impl Context {
    /// Makes LLVM ignore the names of blocks and local values, which saves time.
    pub fn discard_value_names(&self, discard: bool) {
        call!(LLVMContextSetDiscardValueNames(self, discard))
    }

    /// What LLVM has reported since the last call. Emission succeeds even after an error.
    pub fn take_messages(&self) -> Vec<Message> {
        self.attached.messages.take()
    }
}

extern "C" fn collect(info: LLVMDiagnosticInfoRef, attached: *mut c_void) {
    // SAFETY: LLVM keeps `info` alive during this call.
    let severity = match unsafe { LLVMGetDiagInfoSeverity(info) } {
        LLVMDiagnosticSeverity::LLVMDSError => Severity::Error,
        LLVMDiagnosticSeverity::LLVMDSWarning => Severity::Warning,
        LLVMDiagnosticSeverity::LLVMDSRemark | LLVMDiagnosticSeverity::LLVMDSNote => return,
    };
    // SAFETY: the description is ours to free, and the pointer is the one that `default` gave.
    let (text, attached) =
        unsafe { (take_text(LLVMGetDiagInfoDescription(info)), &*attached.cast::<Attached>()) };
    attached.messages.borrow_mut().push(Message { severity, text });
}

/// Sets what ends the process when LLVM cannot go on, as after "Cannot select".
pub fn on_fatal_error(handler: fn(&str) -> !) {
    static HANDLER: OnceLock<fn(&str) -> !> = OnceLock::new();
    extern "C" fn forward(reason: *const c_char) {
        if let Some(handler) = HANDLER.get() {
            // SAFETY: LLVM ends this text with NUL, and it is not kept.
            handler(&unsafe { CStr::from_ptr(reason) }.to_string_lossy());
        }
    }
    if HANDLER.set(handler).is_ok() {
        // SAFETY: `forward` has the signature that LLVM calls.
        unsafe { LLVMInstallFatalErrorHandler(Some(forward)) }
    }
}
