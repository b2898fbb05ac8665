//! Attributes of functions, calls, parameters and results.

use inkwell::llvm_sys::{
    LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, core::*, prelude::*,
};
use itertools::Itertools;

use super::{Context, Function, Type, Value, borrow_text, call, handle};

handle!(Attribute(LLVMAttributeRef));

/// What an attribute is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Function,
    Result,
    Parameter(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallingConvention {
    C = 0,
    Aarch64Vector = 97,
    Aarch64Scalable = 98,
}

impl Slot {
    fn raw(self) -> u32 {
        match self {
            Self::Function => LLVMAttributeFunctionIndex,
            Self::Result => LLVMAttributeReturnIndex,
            Self::Parameter(index) => index + 1,
        }
    }
}

fn kind(name: &str) -> u32 {
    let kind = call!(LLVMGetEnumAttributeKindForName([name]));
    assert_ne!(kind, 0, "LLVM has no attribute `{name}`");
    kind
}

impl Context {
    /// One of LLVM's own attributes, such as `noalias`.
    pub fn attribute(&self, name: &str) -> Attribute<'_> {
        self.int_attribute(name, 0)
    }

    pub fn int_attribute(&self, name: &str, value: u64) -> Attribute<'_> {
        Attribute::wrap(call!(LLVMCreateEnumAttribute(self, kind(name), value)))
    }

    pub fn type_attribute(&self, name: &str, ty: Type) -> Attribute<'_> {
        Attribute::wrap(call!(LLVMCreateTypeAttribute(self, kind(name), ty)))
    }

    /// A quoted attribute, such as `"target-cpu"="generic"`.
    pub fn string_attribute(&self, key: &str, value: &str) -> Attribute<'_> {
        Attribute::wrap(call!(LLVMCreateStringAttribute(self, [key], [value])))
    }
}

impl<'c> Function<'c> {
    pub fn add_attribute(self, slot: Slot, attribute: Attribute<'c>) {
        call!(LLVMAddAttributeAtIndex(self, slot.raw(), attribute))
    }

    /// Removes those of its parameters and its result, and the same of each call in it.
    pub fn remove_parameter_attributes(self) {
        // SAFETY: it only returns a constant.
        let kinds = 1..=unsafe { LLVMGetLastEnumAttributeKind() };
        let places = |parameters: usize| (0..=parameters as u32).cartesian_product(kinds.clone());
        for (slot, kind) in places(self.parameters().len()) {
            call!(LLVMRemoveEnumAttributeAtIndex(self, slot, kind));
        }
        for site in self.instructions().filter(|it| it.is_call_site()) {
            for (slot, kind) in places(site.operands().len()) {
                // SAFETY: this is a call, and LLVM ignores an attribute that is not there.
                unsafe { LLVMRemoveCallSiteEnumAttribute(site.0, slot, kind) }
            }
        }
    }

    pub fn set_calling_convention(self, convention: CallingConvention) {
        call!(LLVMSetFunctionCallConv(self, convention as u32))
    }

    pub fn has_attribute(self, slot: Slot, name: &str) -> bool {
        !call!(LLVMGetEnumAttributeAtIndex(self, slot.raw(), kind(name))).is_null()
    }

    /// The number in an attribute such as `align` or `memory`.
    pub fn int_attribute(self, slot: Slot, name: &str) -> Option<u64> {
        int_value(call!(LLVMGetEnumAttributeAtIndex(self, slot.raw(), kind(name))))
    }

    /// The value of one of the function's quoted attributes, such as `target-features`.
    pub fn string_attribute(self, key: &str) -> Option<&'c str> {
        let found = call!(LLVMGetStringAttributeAtIndex(self, Slot::Function.raw(), [key]));
        let (found, mut length) = (Attribute::nullable(found)?, 0);
        // SAFETY: this is a quoted attribute, whose text the context keeps.
        Some(unsafe {
            borrow_text(LLVMGetStringAttributeValue(found.0, &mut length), length as usize)
        })
    }
}

impl<'c> Value<'c> {
    fn is_call_site(self) -> bool {
        self.is(LLVMIsACallInst) || self.is(LLVMIsACallBrInst) || self.is(LLVMIsAInvokeInst)
    }

    pub fn add_call_attribute(self, slot: Slot, attribute: Attribute<'c>) {
        assert!(self.is_call_site());
        // SAFETY: this is a call.
        unsafe { LLVMAddCallSiteAttribute(self.0, slot.raw(), attribute.0) }
    }

    pub fn set_calling_convention(self, convention: CallingConvention) {
        assert!(self.is_call_site());
        // SAFETY: this is a call.
        unsafe { LLVMSetInstructionCallConv(self.0, convention as u32) }
    }

    /// Makes this call `musttail`. A `ret` of its result must come next.
    pub fn require_tail_call(self) {
        assert!(self.is(LLVMIsACallInst));
        // SAFETY: this is a call.
        unsafe {
            LLVMSetTailCallKind(
                self.0,
                inkwell::llvm_sys::LLVMTailCallKind::LLVMTailCallKindMustTail,
            )
        }
    }

    /// Whether this is a call that itself has a quoted attribute.
    pub fn is_call_with(self, key: &str) -> bool {
        let (slot, start, length) = (Slot::Function.raw(), key.as_ptr().cast(), key.len() as u32);
        // SAFETY: this is a call, and the key has that length.
        self.is_call_site()
            && !unsafe { LLVMGetCallSiteStringAttribute(self.0, slot, start, length) }.is_null()
    }

    /// The number in an attribute of this call, or 0 for one that has no number.
    pub fn call_attribute(self, slot: Slot, name: &str) -> Option<u64> {
        assert!(self.is_call_site());
        // SAFETY: this is a call.
        int_value(unsafe { LLVMGetCallSiteEnumAttribute(self.0, slot.raw(), kind(name)) })
    }

    /// The type in an attribute of this call, such as `byval`.
    pub fn call_type_attribute(self, slot: Slot, name: &str) -> Option<Type<'c>> {
        assert!(self.is_call_site());
        let found =
            Attribute::nullable(call!(LLVMGetCallSiteEnumAttribute(self, slot.raw(), kind(name))))?;
        // SAFETY: the attribute is one that has a type.
        (call!(LLVMIsTypeAttribute(found)) != 0)
            .then(|| Type::wrap(unsafe { LLVMGetTypeAttributeValue(found.0) }))
    }

    /// The function that this is an argument of, and the place of its attributes there.
    pub fn as_parameter(self) -> Option<(Function<'c>, Slot)> {
        // SAFETY: this is an argument.
        let function = self.is_argument().then(|| unsafe { LLVMGetParamParent(self.0) })?;
        let function = Function::wrap(function);
        let index = function.parameters().position(|parameter| parameter == self)?;
        Some((function, Slot::Parameter(index as u32)))
    }
}

fn int_value(attribute: LLVMAttributeRef) -> Option<u64> {
    let attribute = Attribute::nullable(attribute)?;
    let is_typed = call!(LLVMIsTypeAttribute(attribute)) != 0;
    // SAFETY: the attribute was found by its kind, so if it holds no type it holds a number or nothing.
    Some(if is_typed { 0 } else { unsafe { LLVMGetEnumAttributeValue(attribute.0) } })
}
