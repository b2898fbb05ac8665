//! `-fexceptions`: cleanup functions also run when a call ends by unwinding.

use super::{FunctionEmitter, scope::Guard};
use crate::{
    llvm::{self, Block, Value},
    tree::Expr,
};

/// libgcc's routine for C, which runs cleanups and catches nothing.
const PERSONALITY: &str = "__gcc_personality_v0";

/// How unwinding reaches one cleanup call.
#[derive(Clone, Copy)]
pub struct Pad<'c> {
    /// Where a call in the cleanup's scope lands.
    landing: Block<'c>,
    /// Where the pad of an inner cleanup goes on.
    cleanup: Block<'c>,
    /// The stack slot that holds the exception meanwhile.
    exception: Value<'c>,
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn defer(&mut self, call: &'t Expr<'t>) {
        let pad = self.unit.options.unwinds.then(|| self.add_pad(call));
        self.scopes.add_guard(Guard::Call(call, pad));
    }

    fn add_pad(&mut self, call: &'t Expr<'t>) -> Pad<'c> {
        let (builder, context, outer) = (self.builder, self.context, self.scopes.innermost_pad());
        let ty = context.structure(&[context.pointer(), context.int(32)]);
        let align = self.unit.module.alignment_of(ty);
        let exception = match outer {
            Some(outer) => outer.exception,
            None => self.stack_slot(ty, align, "exception"),
        };
        let [landing, cleanup, onward] =
            ["landing", "cleanup", "guarded"].map(|it| self.new_block(it));
        self.jump(onward);
        self.enter(landing);
        let personality =
            self.unit.runtime_function(PERSONALITY, context.int(32).function(&[], true));
        builder.store(builder.cleanup_pad(ty, personality), exception, align);
        self.enter(cleanup);
        self.discard(call);
        if let Some(outer) = outer {
            self.jump(outer.cleanup);
        } else {
            builder.resume(builder.load(ty, exception, align));
            self.close();
        }
        self.enter(onward);
        Pad { landing, cleanup, exception }
    }

    /// Calls a function, which may unwind into the innermost cleanup.
    pub(super) fn call_or_invoke(
        &mut self,
        ty: llvm::Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
    ) -> Value<'c> {
        let Some(pad) = self.scopes.innermost_pad() else {
            return self.builder.call_indirect(ty, callee, arguments);
        };
        let next = self.new_block("returned");
        let call = self.builder.invoke(ty, callee, arguments, next, pad.landing);
        self.close();
        self.enter(next);
        call
    }
}
