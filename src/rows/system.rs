//! The primitives that need more than a row's operands: thread variables and system calls.

use super::{Emitter, shape_type};
use crate::{
    builtins::Shape,
    llvm::{Builder, IntPredicate, Linkage, Module, Slot, ThreadLocal, Type, Value, Visibility},
    target::Target,
};

/// The function that stands for `anchor()` until the portable stage.
pub const ANCHOR: &str = "mcc.anchor";

/// The same on every system that mcc knows.
const EFAULT: i32 = 14;
const PAGE_BYTES: i64 = 4096;

impl<'c> Emitter<'_, 'c> {
    /// Passes the pointer through empty assembly, which hides its origin from the optimizer.
    pub(super) fn untraced(&self, pointer: Value<'c>) -> Value<'c> {
        let ty = pointer.ty().function(&[pointer.ty()], false);
        let call =
            self.builder.call_indirect(ty, ty.inline_assembly(b"", "=r,0", false), &[pointer]);
        let context = self.builder.context();
        let no_effects = ["nounwind", "willreturn"].map(|name| context.attribute(name));
        for attribute in no_effects.into_iter().chain([context.int_attribute("memory", 0)]) {
            call.add_call_attribute(Slot::Function, attribute);
        }
        call
    }

    /// Each object file has a weak copy. The size is in the name, so that copies always agree.
    pub(super) fn thread_variable(&self, name: &str, shape: Shape) -> Value<'c> {
        let name = format!("__mcc_{name}.{}", shape.bits());
        let variable = self.module.global(&name).unwrap_or_else(|| {
            let ty = shape_type(self.builder.context(), shape);
            let variable = self.module.add_variable(&name, ty);
            variable.set_initializer(ty.zero());
            variable.set_linkage(Linkage::Weak);
            variable.set_visibility(Visibility::Hidden);
            variable.set_thread_local(ThreadLocal::GeneralDynamic);
            variable
        });
        self.builder.uniform_intrinsic("llvm.threadlocal.address", &[variable.as_value()])
    }

    /// Passes the pointer's page to `faccessat` as a path. The kernel reads the path first, and
    /// answers `EFAULT` if it cannot. It reads at most a page. On bare metal, all is readable.
    pub(super) fn is_readable(&self, pointer: Value<'c>) -> Value<'c> {
        let (builder, context) = (self.builder, self.builder.context());
        let system = self.options.target.system();
        if !system.is_hosted {
            return context.int(1).const_int(1);
        }
        let (int, word) = (context.int(32), context.int(self.pointer_bits()));
        let page = [self.untraced(pointer), word.const_int(-PAGE_BYTES)];
        let page = builder.intrinsic("llvm.ptrmask", &[pointer.ty(), word], pointer.ty(), &page);

        let errno = self.call_library(system.errno_function, pointer.ty(), &[]).named("errno");
        let saved = builder.load(int, errno, 4).named("saved");
        builder.store(int.zero(), errno, 4);
        self.call_library("faccessat", int, &[int.const_int(-1), page, int.zero(), int.zero()]);
        let error = builder.load(int, errno, 4).named("error");
        builder.store(saved, errno, 4);
        builder.compare(IntPredicate::Ne, error, int.const_int(EFAULT))
    }

    pub(super) fn anchor(&self) -> Value<'c> {
        call(self.builder, self.module, ANCHOR, self.builder.context().int(64), &[])
    }

    fn call_library(&self, name: &str, result: Type<'c>, arguments: &[Value<'c>]) -> Value<'c> {
        call_library(self.builder, self.module, self.options.target, name, result, arguments)
    }
}

/// Calls a function of the C library, whatever the program has declared under its name.
pub fn call_library<'c>(
    builder: &Builder<'c>,
    module: &Module<'c>,
    target: Target,
    name: &str,
    result: Type<'c>,
    arguments: &[Value<'c>],
) -> Value<'c> {
    call(builder, module, &target.system().format.other_name(name), result, arguments)
}

fn call<'c>(
    builder: &Builder<'c>,
    module: &Module<'c>,
    name: &str,
    result: Type<'c>,
    arguments: &[Value<'c>],
) -> Value<'c> {
    let ty = result.function(&arguments.iter().map(|it| it.ty()).collect::<Vec<_>>(), false);
    let function = module.function(name).unwrap_or_else(|| module.add_function(name, ty));
    builder.call_indirect(ty, function.as_value(), arguments)
}
