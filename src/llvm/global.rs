//! What functions, global variables and aliases have in common: a symbol and its properties.

use std::ffi::CStr;

use inkwell::llvm_sys::{
    LLVMLinkage, LLVMThreadLocalMode, LLVMUnnamedAddr, LLVMVisibility, core::*, prelude::*,
};

use super::{Type, Value, borrow_text, c_string, call, handle};

handle!(Global(LLVMValueRef));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    /// A copy for the optimizer of a definition that another object file has.
    AvailableExternally,
    Weak,
    /// A reference that may stay undefined.
    ExternalWeak,
    Common,
    Appending,
    Internal,
    /// Internal, and absent from the symbol table.
    Private,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadLocal {
    GeneralDynamic,
    LocalDynamic,
    InitialExec,
    LocalExec,
}

impl<'c> Value<'c> {
    pub fn as_global(self) -> Option<Global<'c>> {
        Global::nullable(call!(LLVMIsAGlobalValue(self)))
    }
}

impl<'c> Global<'c> {
    pub fn as_value(self) -> Value<'c> {
        Value::wrap(self.0)
    }

    pub fn name(self) -> &'c str {
        let mut length = 0;
        // SAFETY: nothing here renames a global.
        unsafe { borrow_text(LLVMGetValueName2(self.0, &mut length), length) }
    }

    pub fn value_type(self) -> Type<'c> {
        Type::wrap(call!(LLVMGlobalGetValueType(self)))
    }

    pub fn is_variable(self) -> bool {
        self.as_value().is(LLVMIsAGlobalVariable)
    }

    pub fn is_declaration(self) -> bool {
        call!(LLVMIsDeclaration(self)) != 0
    }

    /// Whether only this module can name the symbol.
    pub fn is_local(self) -> bool {
        use LLVMLinkage::{LLVMInternalLinkage, LLVMPrivateLinkage};
        matches!(call!(LLVMGetLinkage(self)), LLVMInternalLinkage | LLVMPrivateLinkage)
    }

    pub fn is_common(self) -> bool {
        call!(LLVMGetLinkage(self)) == LLVMLinkage::LLVMCommonLinkage
    }

    pub(super) fn is_weak_reference(self) -> bool {
        call!(LLVMGetLinkage(self)) == LLVMLinkage::LLVMExternalWeakLinkage
    }

    pub fn set_linkage(self, linkage: Linkage) {
        let linkage = match linkage {
            Linkage::External => LLVMLinkage::LLVMExternalLinkage,
            Linkage::AvailableExternally => LLVMLinkage::LLVMAvailableExternallyLinkage,
            Linkage::Weak => LLVMLinkage::LLVMWeakAnyLinkage,
            Linkage::ExternalWeak => LLVMLinkage::LLVMExternalWeakLinkage,
            Linkage::Common => LLVMLinkage::LLVMCommonLinkage,
            Linkage::Appending => LLVMLinkage::LLVMAppendingLinkage,
            Linkage::Internal => LLVMLinkage::LLVMInternalLinkage,
            Linkage::Private => LLVMLinkage::LLVMPrivateLinkage,
        };
        call!(LLVMSetLinkage(self, linkage))
    }

    pub fn set_visibility(self, visibility: Visibility) {
        let visibility = match visibility {
            Visibility::Default => LLVMVisibility::LLVMDefaultVisibility,
            Visibility::Hidden => LLVMVisibility::LLVMHiddenVisibility,
            Visibility::Protected => LLVMVisibility::LLVMProtectedVisibility,
        };
        call!(LLVMSetVisibility(self, visibility))
    }

    /// Promises that no other shared object replaces this symbol, which has default visibility.
    pub fn set_dso_local(self) {
        // The C API has no setter, but hiding a symbol sets the flag and revealing it keeps it.
        self.set_visibility(Visibility::Hidden);
        self.set_visibility(Visibility::Default);
    }

    pub fn is_in_section(self, section: &CStr) -> bool {
        let own = call!(LLVMGetSection(self));
        // SAFETY: LLVM ends this text with NUL, and it is not kept.
        !own.is_null() && unsafe { CStr::from_ptr(own) } == section
    }

    pub fn set_section(self, section: &str) {
        assert!(self.as_value().is(LLVMIsAGlobalObject));
        // SAFETY: this is a function or a variable, and LLVM copies the name.
        unsafe { LLVMSetSection(self.0, c_string(section).as_ptr()) }
    }

    /// Lets equal constants share an address.
    pub fn set_unnamed_address(self) {
        call!(LLVMSetUnnamedAddress(self, LLVMUnnamedAddr::LLVMGlobalUnnamedAddr))
    }

    pub fn initializer(self) -> Option<Value<'c>> {
        // SAFETY: this is a variable.
        Value::nullable(self.is_variable().then(|| unsafe { LLVMGetInitializer(self.0) })?)
    }

    pub fn set_initializer(self, value: Value<'c>) {
        assert!(self.is_variable() && value.is_constant() && value.ty() == self.value_type());
        // SAFETY: this is a variable, and the value is a constant of its type.
        unsafe { LLVMSetInitializer(self.0, value.0) }
    }

    pub fn is_read_only(self) -> bool {
        // SAFETY: this is a variable.
        self.is_variable() && unsafe { LLVMIsGlobalConstant(self.0) != 0 }
    }

    pub fn set_read_only(self) {
        assert!(self.is_variable());
        // SAFETY: this is a variable.
        unsafe { LLVMSetGlobalConstant(self.0, 1) }
    }

    pub fn set_thread_local(self, model: ThreadLocal) {
        assert!(self.is_variable());
        let mode = match model {
            ThreadLocal::GeneralDynamic => LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel,
            ThreadLocal::LocalDynamic => LLVMThreadLocalMode::LLVMLocalDynamicTLSModel,
            ThreadLocal::InitialExec => LLVMThreadLocalMode::LLVMInitialExecTLSModel,
            ThreadLocal::LocalExec => LLVMThreadLocalMode::LLVMLocalExecTLSModel,
        };
        // SAFETY: this is a variable.
        unsafe { LLVMSetThreadLocalMode(self.0, mode) }
    }
}
