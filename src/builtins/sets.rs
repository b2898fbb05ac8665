//! Which instruction sets a program sees, and the headers that their tables give it.

use itertools::Itertools;

use super::{
    Catalog, Entry, InstructionSet, Machine,
    table::{index::Key, library::Library},
};

/// The instruction sets of other machines that a compilation has asked for.
///
/// The rest stay hidden, or a configure script would take the machine for another.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    /// The names in `-mNAME-portable`.
    pub named: Vec<String>,
    /// Whether all are wanted, as under `--run`, where no configure script is asking.
    pub has_all: bool,
}

impl Catalog {
    pub fn instruction_sets(&self) -> impl Iterator<Item = &InstructionSet> {
        let sets = self.libraries().map(|library| &*library.instruction_set);
        sets.filter(|set| !set.name.is_empty()).unique_by(|set| &set.name)
    }

    /// Whether a program may use the set: it is native, or it or a set that uses it was asked for.
    pub fn offers(&self, set: &InstructionSet, machine: Machine, wishes: &Wishes) -> bool {
        let is_named =
            |it: &&Library| wishes.named.iter().any(|name| *name == *it.instruction_set.name);
        let mut asked = self.libraries().filter(is_named).flat_map(Library::scope);
        set.is_native(machine)
            || set.is_portable(machine)
                && (wishes.has_all || asked.any(|it| it.instruction_set.name == set.name))
    }

    /// The instruction set without which a header does not exist.
    pub fn set_of_header(&self, header: &str) -> Option<&InstructionSet> {
        self.instruction_sets().find(|set| set.headers.iter().any(|own| **own == *header))
    }

    /// The C text that reveals a header's builtins and declares its types, if tables give it any.
    pub fn header_text(&self, header: &str, machine: Machine) -> Option<String> {
        let has = |library: &&Library| {
            [Key::Reveals, Key::Declares]
                .iter()
                .any(|&key| library.index.find(key, header).count() > 0)
        };
        let libraries = self.libraries().filter(|it| !header.is_empty() && has(it)).collect_vec();
        let types = libraries.iter().rev().map(|it| it.typedefs(header, machine)).join("");
        (!libraries.is_empty()).then(|| format!("#pragma mcc builtins \"{header}\"\n{types}"))
    }

    /// The C text that declares those types of users' tables which belong to no header.
    pub fn predeclared_types(&self, machine: Machine) -> String {
        self.user_libraries().rev().map(|library| library.typedefs("", machine)).join("")
    }

    /// Each declaration of a type's name, for any machine.
    pub fn declarations(&self, name: &str) -> impl Iterator<Item = Entry<'_>> {
        self.libraries().flat_map(move |library| library.entries(Key::Type, name))
    }
}
