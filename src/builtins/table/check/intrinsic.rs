//! Checks a call of an LLVM intrinsic, and whether the machine has it or a row that replaces it.

use super::{
    super::{
        Result,
        body::{Intrinsic, Operation},
        machine::Isa,
        names::mangle,
        syntax::{Body, Call},
        types::Type,
    },
    Checker, Located, Operand,
    call::Use,
};

impl Checker<'_> {
    pub(super) fn intrinsic(
        &mut self,
        call: &Call,
        used: Use,
        expected: Option<Type>,
    ) -> Result<Operand> {
        let (bindings, set) = (&self.frame.bindings, self.instruction_set);
        let (machine, name) = (bindings.machine, mangle(&used.name, &used.types));
        let declared = call.result.as_ref().map(|ty| bindings.type_name(ty)).transpose()?;
        // The portable stage never meets a scalable vector, so its intrinsics are replaced here.
        let is_emulated = set.is_scalable && set.is_portable(machine);
        let caller = self.callers.last().copied().unwrap_or_default();
        let replacement =
            (!caller.is_empty()).then(|| bindings.library.replacement(&name, machine));
        match replacement.flatten() {
            // One replacement uses another directly, which also reveals any cycle.
            Some(entry) if caller != name && (is_emulated || caller.starts_with("llvm.")) => {
                return self.builtin(entry, &Use { name, types: Vec::new(), ..used });
            }
            Some(entry) => {
                if let [Body { block: Err(reason), .. }] = &entry.row().bodies[..] {
                    (self.is_absent, self.unsupported) = (true, Some(reason.clone()));
                }
            }
            None if is_emulated
                && set.intrinsic_prefix(machine).is_some_and(|it| name.starts_with(it)) =>
            {
                (self.is_absent, self.unsupported) =
                    (true, Some("it has no portable meaning".into()));
            }
            None => {
                let is_foreign = |owner| owner != machine.isa && owner != set.home(machine);
                self.is_absent |= Isa::of_intrinsic(&name).is_some_and(is_foreign);
            }
        }
        let Some(result) = declared.or(expected).or(used.types.first().copied()) else {
            return used
                .place
                .error("say what this intrinsic yields, with '-> type' after the call");
        };
        let argument = |value: &Located| match value.operand {
            Operand::Integer(_) => self.exactly(value, Type::INT),
            _ => Ok(self.typed(value)?.0),
        };
        let arguments = used.values.iter().map(argument).collect::<Result<_>>()?;
        let place = self.frame.used_at.unwrap_or(used.place);
        let intrinsic = Intrinsic { base: used.name, overloads: used.types, arguments, place };
        Ok(self.push(result, Operation::Intrinsic(intrinsic)))
    }
}
