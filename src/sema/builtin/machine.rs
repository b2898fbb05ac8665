//! Builtins that ask about the machine on which the program runs.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value},
    target::Question,
    tree::Builtin,
};

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Machine {
    Init,
    Is,
    Supports,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn machine_builtin(&mut self, which: Machine, call: Call) -> Checked<Value<'t>> {
        let ask = match which {
            Machine::Is => Question::Is,
            Machine::Supports => Question::Supports,
            // Each query examines the machine by itself, so there is nothing to initialize.
            Machine::Init => {
                self.written::<0>(call)?;
                let always = self.integer(1, self.known.bool, call.span);
                return Ok(self.builtin(Builtin::Assume, &[always], self.known.void, call.span));
            }
        };
        let [name] = self.written(call)?;
        let question = ask(self.text(name)?);
        self.options.target.tests_for(question).or_else(|reason| self.fail(name.span, reason))?;
        Ok(self.builtin(Builtin::AskMachine(question), &[], self.known.bool, call.span))
    }
}
