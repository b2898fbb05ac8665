//! Intrinsics, declared by their mangled names.
//!
//! LLVM's own way to declare one crashes when `Tys` is too short. A declaration by name gets the
//! same attributes, and leaves any mistake for the verifier to describe.

use inkwell::llvm_sys::core::*;

use super::{
    Builder, Context, Function, Module, Type, UNNAMED, Value, borrow_text, builder::Bundle, call,
    module::ModuleRef, take_text,
};

fn base_name(id: u32) -> Option<&'static str> {
    let mut length = 0;
    // SAFETY: LLVM gave the number, and the names are in a static table.
    (id != 0).then(|| unsafe { borrow_text(LLVMIntrinsicGetName(id, &mut length), length) })
}

/// Whether `base`, which has no type suffixes, is exactly the name of an intrinsic.
pub fn is_intrinsic(base: &str) -> bool {
    base.starts_with("llvm.") && base_name(call!(LLVMLookupIntrinsicID([base]))) == Some(base)
}

impl Function<'_> {
    /// The name of this intrinsic without its type suffixes, such as `llvm.matrix.multiply`.
    pub fn intrinsic_name(self) -> Option<&'static str> {
        base_name(call!(LLVMGetIntrinsicID(self)))
    }
}

impl Value<'_> {
    /// The name, without type suffixes, of the intrinsic that this instruction calls.
    pub fn intrinsic_name(self) -> Option<&'static str> {
        self.callee()?.intrinsic_name()
    }
}

impl<'c> Builder<'c> {
    /// Calls the intrinsic `base`, whose `Tys` are `overloads`, and declares it on first use.
    pub fn intrinsic(
        &self,
        base: &str,
        overloads: &[Type<'c>],
        result: Type<'c>,
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        let name = self.mangle(base, overloads);
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let ty = result.function(&parameters, false);
        let callee = self.declare_intrinsic(&name, ty);
        self.call_indirect(ty, callee.as_value(), arguments)
    }

    /// Promises that `pointer`, less `offset` bytes, is a multiple of `alignment`.
    pub fn assume_aligned(&self, pointer: Value<'c>, alignment: Value<'c>, offset: Value<'c>) {
        let (context, tag, facts) = (self.context(), "align", [pointer, alignment, offset]);
        let always = [context.const_bool(true)];
        let ty = context.void().function(&[context.int(1)], false);
        let assume = self.declare_intrinsic("llvm.assume", ty);
        let bundle = Bundle::wrap(call!(LLVMCreateOperandBundle([tag], [facts])));
        call!(LLVMBuildCallWithOperandBundles(self, ty, assume, [always], [[bundle]], UNNAMED));
        // SAFETY: the call has copied the bundle, which nothing else has seen.
        unsafe { LLVMDisposeOperandBundle(bundle.0) }
    }

    fn module(&self) -> ModuleRef<'c> {
        ModuleRef::wrap(call!(LLVMGetGlobalParent(self.function())))
    }

    /// `llvm.fma` and `[<4 x float>]` give `llvm.fma.v4f32`.
    fn mangle(&self, base: &str, overloads: &[Type<'c>]) -> String {
        let id = call!(LLVMLookupIntrinsicID([base]));
        if id == 0 || overloads.is_empty() {
            return base.to_owned();
        }
        let mut types: Vec<_> = overloads.iter().map(|ty| ty.0).collect();
        let (module, start) = (self.module().0, types.as_mut_ptr());
        // SAFETY: LLVM gave the number and only spells the types. The name is a copy from `strdup`.
        unsafe {
            take_text(LLVMIntrinsicCopyOverloadedName2(module, id, start, types.len(), &mut 0))
        }
    }

    fn declare_intrinsic(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        let module = self.module();
        module.function(name).unwrap_or_else(|| module.add_function(name, ty))
    }

    /// Calls an intrinsic such as `llvm.fma`, whose first argument gives `Tys` and the result.
    pub fn uniform_intrinsic(&self, base: &str, arguments: &[Value<'c>]) -> Value<'c> {
        let ty = arguments[0].ty();
        self.intrinsic(base, &[ty], ty, arguments)
    }
}

impl Context {
    /// Tries [`Builder::intrinsic`] in a scratch module, and gives the verifier's complaint.
    pub fn check_intrinsic<'c>(
        &'c self,
        base: &str,
        overloads: &[Type<'c>],
        result: Type<'c>,
        arguments: &[Value<'c>],
    ) -> Result<(), String> {
        if !is_intrinsic(base) {
            return Err(format!("LLVM has no intrinsic named `{base}`"));
        }
        let module = Module::new(self, "check");
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let caller = module.add_function("check", self.void().function(&types, false));
        let stand_ins: Vec<_> = (arguments.iter().zip(caller.parameters()))
            .map(|(&argument, parameter)| {
                let is_immediate =
                    argument.is(LLVMIsAConstantInt) || argument.is(LLVMIsAConstantFP);
                if is_immediate { argument } else { parameter }
            })
            .collect();
        let builder = Builder::new(self);
        builder.position_at_end(caller.append_block(""));
        builder.intrinsic(base, overloads, result, &stand_ins);
        builder.ret(None);
        module.verify().map_err(|report| report.lines().next().unwrap_or_default().to_owned())
    }
}
