//! The portable stage: the intrinsics of another architecture become IR that this one runs.
//!
//! What each means is a row in its instruction set's folder, found by its mangled name. Rows also
//! replace some of LLVM's own intrinsics, where its code would go lane by lane. `small_floats` then
//! does the same for the instructions on half precision and bfloat16, and `addresses` restores
//! the pointers that were cut to fit a lane. `usual_path` prepares predicated loops for the optimizer.

mod addresses;
mod small_floats;
mod usual_path;

pub use usual_path::{separate_usual_paths, unroll_usual_paths};

use crate::{
    builtins::{Builtin, Catalog, Isa, Machine},
    llvm::{Builder, Function, Module, Type, Value},
    rows,
    target::Target,
};

/// A row may call builtins, whose intrinsics are replaced in turn. Past this they form a cycle.
const MOST_ROUNDS: usize = 16;

/// Rewrites `module`. The error names an intrinsic that cannot run on the machine.
pub fn lower(
    module: &Module,
    target: Target,
    machine: Machine,
    catalog: &Catalog,
) -> Result<(), String> {
    let builder = Builder::new(module.context());
    let stage = Stage { module, builder, target, machine, catalog };
    let has_row =
        |function: &Function| function.is_intrinsic() && stage.row(function.name()).is_some();
    let mut pending: Vec<_> =
        module.functions().filter(|it| stage.is_foreign(it) || has_row(it)).collect();
    for _ in 0..MOST_ROUNDS {
        pending.into_iter().try_for_each(|intrinsic| stage.replace_calls(intrinsic))?;
        pending = module.functions().filter(|it| stage.is_foreign(it)).collect();
        if pending.is_empty() {
            module.functions().for_each(|function| small_floats::rewrite(&stage, function));
            addresses::anchor_lanes(&stage);
            return Ok(());
        }
    }
    Err(format!("the row for '{}' leads back to itself", pending[0].name()))
}

struct Stage<'a, 'c> {
    module: &'a Module<'c>,
    builder: Builder<'c>,
    target: Target,
    machine: Machine,
    catalog: &'a Catalog,
}

impl<'a, 'c> Stage<'a, 'c> {
    fn row(&self, name: &str) -> Option<&'a Builtin> {
        self.catalog.replacement(name, self.machine)
    }

    fn is_foreign(&self, function: &Function) -> bool {
        Isa::of_intrinsic(function.name()).is_some_and(|owner| owner != self.machine.isa)
    }

    fn replace_calls(&self, intrinsic: Function<'c>) -> Result<(), String> {
        let name = intrinsic.name();
        for call in intrinsic.as_value().users().collect::<Vec<_>>() {
            let row = self.row(name);
            let Some(row) = row.filter(|row| row.is_available()) else {
                let reason = row.and_then(|row| row.unsupported.as_deref());
                let reason = reason.unwrap_or("no row says what it does there");
                let here = self.target.arch.name();
                return Err(format!("'{name}' cannot run on {here}: {reason}"));
            };
            let arguments: Vec<_> = call.arguments().collect();
            if !self.fits(row, &arguments, call.ty()) {
                return Err(format!("the signature of the row for '{name}' does not fit '{call}'"));
            }
            let target = self.enter(call);
            match self.evaluate(row, &arguments, target) {
                // The row leaves this one to LLVM, and the original has its flags.
                Some(same)
                    if !self.is_foreign(&intrinsic) && same.operands().eq(call.operands()) =>
                {
                    same.erase()
                }
                Some(result) => substitute(call, result),
                None => call.erase(),
            }
        }
        if !intrinsic.as_value().is_used() {
            intrinsic.erase();
        }
        Ok(())
    }

    /// A user's row may get an intrinsic's signature wrong.
    fn fits(&self, row: &Builtin, arguments: &[Value<'c>], result: Type<'c>) -> bool {
        let ty = |ty| rows::llvm_type(self.module.context(), ty);
        let mut pairs = row.parameters.iter().zip(arguments);
        row.parameters.len() == arguments.len()
            && ty(row.result) == result
            && pairs.all(|(parameter, argument)| match parameter.immediate {
                Some(_) => argument.as_int().is_some(),
                None => ty(parameter.ty) == argument.ty(),
            })
    }

    /// Makes new code go before `instruction`, and gives the target of its function.
    fn enter(&self, instruction: Value<'c>) -> Target {
        self.builder.position_before(instruction);
        self.builder.set_location(instruction.location());
        instruction.block().function().target(self.target)
    }

    fn evaluate(
        &self,
        row: &Builtin,
        arguments: &[Value<'c>],
        target: Target,
    ) -> Option<Value<'c>> {
        let options = rows::Options { target, contract: false };
        rows::evaluate(&self.builder, self.module, row, arguments, options)
    }
}

fn substitute<'c>(old: Value<'c>, new: Value<'c>) {
    old.replace_all_uses_with(new);
    old.erase();
}
