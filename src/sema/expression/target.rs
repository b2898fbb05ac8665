//! Calls between functions whose `target` attributes differ.

use crate::{
    sema::{Checked, Reported, Sema, Value},
    source::Span,
    target::Target,
    tree::{Global, GlobalFlags},
    types::{Protocol, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn check_callee_target(
        &mut self,
        callee: &Global<'t>,
        arguments: &[Value<'t>],
        result: Type<'t>,
        span: Span,
    ) -> Checked<()> {
        let target = callee.properties.get().target.copied().unwrap_or(self.options.target);
        let caller = self.frame.target;
        if target == caller || self.options.infers_features || !self.frame.is_reachable {
            return Ok(());
        }
        let mut passed = arguments.iter().map(|argument| argument.ty).chain([result]);
        let (problem, help) = if callee.has(GlobalFlags::ALWAYS_INLINE) {
            if callee.properties.get().target.is_none() || caller.includes(target) {
                return Ok(());
            }
            (
                "is always inlined, and needs target features that its caller lacks".to_owned(),
                "give the caller the same 'target' attribute",
            )
        } else {
            let Some(ty) =
                passed.find(|&ty| is_passed_differently(ty, callee.protocol(), [caller, target]))
            else {
                return Ok(());
            };
            (
                format!(
                    "and its caller would pass {} in registers of different widths",
                    ty.quoted()
                ),
                "give both the same 'target' attribute, or pass a pointer",
            )
        };
        self.error(span, format!("'{}' {problem}", callee.name))
            .label(callee.span.get(), "declared here")
            .help(help);
        Err(Reported)
    }
}

/// LLVM splits a long vector over the widest registers that each function has.
fn is_passed_differently(ty: Type, protocol: Protocol, targets: [Target; 2]) -> bool {
    let [a, b] = targets.map(Target::vector_bits);
    let is_split = match ty.kind() {
        TypeKind::Vector(_) => true,
        TypeKind::Matrix(matrix) => protocol.passes_directly(matrix),
        _ => false,
    };
    is_split && a != b && 8 * ty.size() > a.min(b).into()
}
