//! Moves an inspection that names no target to the home of the instruction set that it looks at.

use super::session::Session;
use crate::{
    builtins::{self, Catalog, InstructionSet, Wishes},
    target::Triple,
};

impl Session<'_> {
    /// Whether the target changed. It does so only once, and only if the flags suit the home.
    pub fn move_to_home_of(&mut self, set: &InstructionSet) -> bool {
        let (options, triple) = (self.options, self.options.default_triple());
        let may_move = options.adapts_to_source()
            && options.may_change_target()
            && self.target.record() == triple.record;
        let home = home(set).filter(|(home, _)| may_move && home.record != triple.record);
        let Some((home, cpu)) = home else { return false };
        let target = options.target(home).ok().and_then(|target| match cpu {
            Some(cpu) if options.infers_features() => {
                target.with_attribute(&format!("cpu={cpu}")).ok()
            }
            _ => Some(target),
        });
        target.map(|target| self.target = target).is_some()
    }

    /// Moves to the first of `sets`, unless the target has one of them.
    pub fn move_to_any_of(&mut self, catalog: &Catalog, sets: &[&InstructionSet]) {
        let wishes = Wishes { has_all: false, ..self.options.wishes() };
        if !sets.iter().any(|set| catalog.offers(set, self.machine(), &wishes))
            && let Some(first) = sets.first()
        {
            self.move_to_home_of(first);
        }
    }
}

/// A triple, and a CPU where the triple's own lacks the set.
fn home(set: &InstructionSet) -> Option<(Triple, Option<&'static str>)> {
    let usual = || set.native.first().map(|&isa| (Triple::usual(builtins::arch(isa)), None));
    let special = set.name.parse().ok().and_then(Triple::special_home_of);
    special.map(|(triple, cpu)| (triple, Some(cpu))).or_else(usual)
}
