//! What functions, global variables and aliases have in common: a symbol and its properties.

use std::ffi::CStr;

use inkwell::llvm_sys::{
    LLVMLinkage, LLVMThreadLocalMode, LLVMUnnamedAddr, LLVMVisibility, core::*, prelude::*,
};

use super::{Type, Value, c_string, handle};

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
        Global::nullable(unsafe { LLVMIsAGlobalValue(self.0) })
    }
}

impl<'c> Global<'c> {
    pub fn as_value(self) -> Value<'c> {
        Value::wrap(self.0)
    }

    pub fn value_type(self) -> Type<'c> {
        Type::wrap(unsafe { LLVMGlobalGetValueType(self.0) })
    }

    pub fn is_variable(self) -> bool {
        self.as_value().is(LLVMIsAGlobalVariable)
    }

    pub fn is_declaration(self) -> bool {
        unsafe { LLVMIsDeclaration(self.0) != 0 }
    }

    /// Whether only this module can name the symbol.
    pub fn is_local(self) -> bool {
        use LLVMLinkage::{LLVMInternalLinkage, LLVMPrivateLinkage};
        matches!(unsafe { LLVMGetLinkage(self.0) }, LLVMInternalLinkage | LLVMPrivateLinkage)
    }

    pub fn is_common(self) -> bool {
        unsafe { LLVMGetLinkage(self.0) == LLVMLinkage::LLVMCommonLinkage }
    }

    pub(super) fn is_weak_reference(self) -> bool {
        unsafe { LLVMGetLinkage(self.0) == LLVMLinkage::LLVMExternalWeakLinkage }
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
        unsafe { LLVMSetLinkage(self.0, linkage) }
    }

    pub fn set_visibility(self, visibility: Visibility) {
        let visibility = match visibility {
            Visibility::Default => LLVMVisibility::LLVMDefaultVisibility,
            Visibility::Hidden => LLVMVisibility::LLVMHiddenVisibility,
            Visibility::Protected => LLVMVisibility::LLVMProtectedVisibility,
        };
        unsafe { LLVMSetVisibility(self.0, visibility) }
    }

    /// Promises that no other shared object replaces this symbol, which has default visibility.
    pub fn set_dso_local(self) {
        // The C API has no setter, but hiding a symbol sets the flag and revealing it keeps it.
        self.set_visibility(Visibility::Hidden);
        self.set_visibility(Visibility::Default);
    }

    pub fn is_in_section(self, section: &CStr) -> bool {
        let own = unsafe { LLVMGetSection(self.0) };
        !own.is_null() && unsafe { CStr::from_ptr(own) } == section
    }

    pub fn set_section(self, section: &str) {
        unsafe { LLVMSetSection(self.0, c_string(section).as_ptr()) }
    }

    /// Lets equal constants share an address.
    pub fn set_unnamed_address(self) {
        unsafe { LLVMSetUnnamedAddress(self.0, LLVMUnnamedAddr::LLVMGlobalUnnamedAddr) }
    }

    pub fn initializer(self) -> Option<Value<'c>> {
        Value::nullable(self.is_variable().then(|| unsafe { LLVMGetInitializer(self.0) })?)
    }

    pub fn set_initializer(self, value: Value<'c>) {
        assert!(self.is_variable() && value.ty() == self.value_type());
        unsafe { LLVMSetInitializer(self.0, value.0) }
    }

    pub fn is_read_only(self) -> bool {
        self.is_variable() && unsafe { LLVMIsGlobalConstant(self.0) != 0 }
    }

    pub fn set_read_only(self) {
        assert!(self.is_variable());
        unsafe { LLVMSetGlobalConstant(self.0, 1) }
    }

    pub fn set_thread_local(self, model: ThreadLocal) {
        let mode = match model {
            ThreadLocal::GeneralDynamic => LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel,
            ThreadLocal::LocalDynamic => LLVMThreadLocalMode::LLVMLocalDynamicTLSModel,
            ThreadLocal::InitialExec => LLVMThreadLocalMode::LLVMInitialExecTLSModel,
            ThreadLocal::LocalExec => LLVMThreadLocalMode::LLVMLocalExecTLSModel,
        };
        unsafe { LLVMSetThreadLocalMode(self.0, mode) }
    }
}
