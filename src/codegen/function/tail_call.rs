//! `musttail`: a call that takes over this function's frame.

use super::{Address, FunctionEmitter};
use crate::{
    abi::Passing,
    codegen::protocol,
    tree::{Callee, Expr, ExprKind},
};

impl<'t> FunctionEmitter<'_, '_, 't> {
    /// What travels in memory goes where this function's own arguments are, which outlast its frame.
    pub(super) fn tail_call(&mut self, expression: &'t Expr<'t>) {
        let ExprKind::Call(call) = expression.kind else { unreachable!("sema checks for a call") };
        let callee = match call.callee {
            Callee::Direct(global) => self.unit.callee(global, self.global),
            Callee::Indirect(pointer) => self.value(pointer),
            Callee::Row(_) => unreachable!("a builtin makes an ordinary return"),
        };
        let plan = self.unit.plan(call.signature, call.signature.parameters);
        let own: Vec<_> = self.function.parameters().collect();
        let mut arguments = own[..usize::from(plan.result.passing == Passing::Reference)].to_vec();
        let mut copies = Vec::new();
        for (argument, transfer) in call.arguments.iter().zip(&plan.arguments) {
            if matches!(transfer.passing, Passing::Reference | Passing::Stack { .. }) {
                // The later arguments may still read the old value.
                let (copy, home) = (self.temporary(argument.ty), own[arguments.len()]);
                self.evaluate_into(argument, copy);
                copies.push((
                    Address::raw(home, transfer.ty.natural_align()),
                    copy,
                    transfer.ty.size(),
                ));
                arguments.push(home);
            } else {
                let operand = self.evaluate(argument, None);
                arguments.extend(self.pack(operand, transfer));
            }
        }
        for (home, copy, bytes) in copies {
            self.copy(home, copy, bytes);
        }
        let result = self.builder.call_indirect(self.unit.function_type(&plan), callee, &arguments);
        self.unit.passing_attributes(&plan, |slot, attribute| {
            result.add_call_attribute(slot, attribute)
        });
        result.set_calling_convention(protocol::calling_convention(plan.protocol));
        result.require_tail_call();
        self.builder.ret((!result.ty().is_void()).then_some(result));
        self.close();
    }
}
