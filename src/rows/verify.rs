//! Asks LLVM whether each intrinsic in users' tables exists and takes the types that it is given.

use itertools::Itertools;

use super::{constant_value, llvm_type};
use crate::{
    builtins::{self, Body, Builtin, Catalog, Intrinsic, Operation, StepId},
    diagnostics::Diagnostics,
    llvm::{self, Context, Type},
    support::HashSet,
};

/// Reports each faulty call once, whichever architecture its body is for.
pub fn verify(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let context = Context::default();
    let mut reported = HashSet::default();
    for builtin in catalog.user_builtins() {
        for body in &builtin.bodies {
            for step in &body.steps {
                let Operation::Intrinsic(intrinsic) = &step.operation else { continue };
                let (span, result) =
                    (builtins::span(intrinsic.place), llvm_type(&context, step.ty));
                if !reported.contains(&span)
                    && let Err((message, help)) = check(&context, builtin, body, intrinsic, result)
                {
                    reported.insert(span);
                    diagnostics.error(span, message).help(help);
                }
            }
        }
    }
}

/// The error is a message and its help.
fn check<'c>(
    context: &'c Context,
    builtin: &Builtin,
    body: &Body,
    intrinsic: &Intrinsic,
    result: Type<'c>,
) -> Result<(), (String, String)> {
    let base = &intrinsic.base;
    if !llvm::is_intrinsic(base) {
        let mut prefixes = base.match_indices('.').rev().map(|(dot, _)| &base[..dot]);
        let help = match prefixes.find(|prefix| llvm::is_intrinsic(prefix)) {
            Some(known) => format!("overloaded types go in angle brackets, as in '{known}<T>'"),
            None if base.contains(".neon.") => {
                "a body serves both Arm targets, unless it is marked 'a64:' or 'a32:'".to_owned()
            }
            None => "LLVM lists its intrinsics in the headers 'llvm/IR/Intrinsic*'".to_owned(),
        };
        return Err((format!("LLVM has no intrinsic named '{base}'"), help));
    }
    let immediates = builtin.sample_immediates();
    let stand_in = |&step: &StepId| {
        let ty = llvm_type(context, body.steps[step].ty);
        match &body.steps[step].operation {
            Operation::Integer(constant) => constant_value(constant, &immediates, ty),
            Operation::Real(real) => ty.const_float(*real),
            _ => ty.poison(),
        }
    };
    let arguments: Vec<_> = intrinsic.arguments.iter().map(stand_in).collect();
    let overloads: Vec<_> = intrinsic.overloads.iter().map(|&ty| llvm_type(context, ty)).collect();
    context.check_intrinsic(base, &overloads, result, &arguments).map_err(|complaint| {
        let name = intrinsic.name();
        let types = arguments.iter().map(|argument| argument.ty()).join(", ");
        let message = reword(base, &complaint);
        (message, format!("for {}, the row declares {result} @{name}({types})", builtin.name))
    })
}

/// Puts the verifier's most common complaints in the terms of a row.
fn reword(base: &str, complaint: &str) -> String {
    if let Some((_, name)) = complaint.split_once("Should be: ") {
        format!("wrong types in the angle brackets of '{base}': this call is one of '{name}'")
    } else if complaint.contains("variable arguments") {
        format!("wrong number of arguments to '{base}'")
    } else if complaint.starts_with("immarg") {
        format!("'{base}' needs a constant where this call has another value")
    } else {
        format!("LLVM rejects this call of '{base}': {complaint}")
    }
}
