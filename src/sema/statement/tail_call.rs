//! `musttail`: a `return` whose call takes over the caller's frame.

use crate::{
    sema::{Checked, Reported, Sema, Value, declaration::plain, expression::without_parentheses},
    source::Span,
    syntax::ast,
    tree::{Call, Callee, ExprKind, StmtKind},
    types::{Signature, Type},
};

pub fn is_musttail(attribute: &ast::Attribute) -> bool {
    plain(&attribute.name.symbol) == "musttail"
}

impl<'t> Sema<'_, 't> {
    pub(super) fn tail_call(
        &mut self,
        written: Option<&ast::Expr>,
        span: Span,
    ) -> Checked<StmtKind<'t>> {
        let is_call =
            |it: &&ast::Expr| matches!(without_parentheses(it).kind, ast::ExprKind::Call { .. });
        let Some(written) = written.filter(is_call) else {
            return self.fail(span, "'musttail' needs a 'return' of just a call");
        };
        let value = self.value(written)?;
        let own = self.frame.function.and_then(|it| it.ty.get().as_function()).ok_or(Reported)?;
        let Some((value, call)) = self.function_call_in(value) else {
            // A builtin takes no frame.
            return self.returning(Some(value), span);
        };
        self.settle_result(Some(value))?;
        let result = self.frame.result.filter(|it| !it.is_error()).ok_or(Reported)?;
        if let Some(problem) = mismatch(&Signature { result, ..*own }, call.signature) {
            self.error(value.span, format!("this cannot be a tail call, because {problem}"));
            return Err(Reported);
        }
        if let Some((what, start)) = self.frame.jumps.innermost_guard() {
            self.error(value.span, format!("a tail call cannot leave the scope of {what}"))
                .label(start, "the scope starts here");
            return Err(Reported);
        }
        for &argument in call.arguments {
            self.lint_tail_argument(argument);
        }
        Ok(StmtKind::TailCall(value))
    }

    /// Emits what comes before the call, as the mark of a `warning` attribute does.
    fn function_call_in(&mut self, value: Value<'t>) -> Option<(Value<'t>, &'t Call<'t>)> {
        match value.kind {
            ExprKind::Call(call) if !matches!(call.callee, Callee::Row(_)) => Some((value, call)),
            ExprKind::Comma(first, last) => {
                let found = self.function_call_in(last)?;
                self.emit(StmtKind::Evaluate(first), first.span);
                Some(found)
            }
            _ => None,
        }
    }
}

/// Why the callee cannot take its arguments where the caller got its own.
fn mismatch<'t>(caller: &Signature<'t>, callee: &Signature<'t>) -> Option<String> {
    let differ = |a: Type<'t>, b: Type<'t>| {
        a != b
            && !(a.is_pointer() && b.is_pointer())
            && !(a.is_integer() && a.as_int() == b.as_int())
    };
    let (ours, theirs) = (caller.parameters, callee.parameters);
    Some(match ours.iter().zip(theirs).position(|(&a, &b)| differ(a, b)) {
        _ if !caller.has_prototype || !callee.has_prototype => {
            "both functions need a prototype".to_owned()
        }
        _ if caller.is_variadic || callee.is_variadic => {
            "one of the functions takes '...'".to_owned()
        }
        _ if caller.protocol != callee.protocol => {
            "the functions differ in their calling conventions".to_owned()
        }
        _ if differ(caller.result, callee.result) => {
            format!(
                "it returns {} and its caller {}",
                callee.result.quoted(),
                caller.result.quoted()
            )
        }
        _ if ours.len() != theirs.len() => {
            format!(
                "the number of its parameters is {}, and that of its caller's {}",
                theirs.len(),
                ours.len()
            )
        }
        at => {
            let at = at?;
            format!(
                "its parameter {} is {} and its caller's {}",
                at + 1,
                theirs[at].quoted(),
                ours[at].quoted()
            )
        }
    })
}
