//! The owner of all types and constants, and the channels through which LLVM complains.

use std::{
    cell::RefCell,
    ffi::{CStr, c_char, c_void},
    ptr,
    sync::OnceLock,
};

use inkwell::llvm_sys::{
    LLVMDiagnosticSeverity, core::*, error_handling::LLVMInstallFatalErrorHandler, prelude::*,
};

use super::take_text;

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

pub struct Context {
    pub(super) owner: inkwell::context::Context,
    /// Boxed, because LLVM keeps its address.
    messages: Box<RefCell<Vec<Message>>>,
}

impl Default for Context {
    fn default() -> Self {
        let context = Self { owner: inkwell::context::Context::create(), messages: Box::default() };
        let messages = ptr::from_ref(&*context.messages).cast_mut().cast();
        unsafe { LLVMContextSetDiagnosticHandler(context.raw(), Some(collect), messages) };
        context
    }
}

impl Context {
    pub(super) fn raw(&self) -> LLVMContextRef {
        self.owner.raw()
    }

    /// Makes LLVM ignore the names of blocks and local values, which saves time.
    pub fn discard_value_names(&self, discard: bool) {
        unsafe { LLVMContextSetDiscardValueNames(self.raw(), discard.into()) }
    }

    /// What LLVM has reported since the last call. Emission succeeds even after an error.
    pub fn take_messages(&self) -> Vec<Message> {
        self.messages.take()
    }
}

extern "C" fn collect(info: LLVMDiagnosticInfoRef, messages: *mut c_void) {
    let severity = match unsafe { LLVMGetDiagInfoSeverity(info) } {
        LLVMDiagnosticSeverity::LLVMDSError => Severity::Error,
        LLVMDiagnosticSeverity::LLVMDSWarning => Severity::Warning,
        LLVMDiagnosticSeverity::LLVMDSRemark | LLVMDiagnosticSeverity::LLVMDSNote => return,
    };
    let text = unsafe { take_text(LLVMGetDiagInfoDescription(info)) };
    let messages = unsafe { &*messages.cast::<RefCell<Vec<Message>>>() };
    messages.borrow_mut().push(Message { severity, text });
}

/// Sets what ends the process when LLVM cannot go on, as after "Cannot select".
pub fn on_fatal_error(handler: fn(&str) -> !) {
    static HANDLER: OnceLock<fn(&str) -> !> = OnceLock::new();
    extern "C" fn forward(reason: *const c_char) {
        if let Some(handler) = HANDLER.get() {
            handler(&unsafe { CStr::from_ptr(reason) }.to_string_lossy());
        }
    }
    if HANDLER.set(handler).is_ok() {
        unsafe { LLVMInstallFatalErrorHandler(Some(forward)) }
    }
}
