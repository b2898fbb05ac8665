//! Which names are those of builtins and of their types, given the headers included so far.
//!
//! A builtin is found only when no declaration has its name, so a program's own function wins.

use crate::{
    builtins::{self, Builtin, Entry, Machine},
    sema::{Checked, Reported, Sema},
    support::{Symbol, nearest},
    syntax::ast::{self, Name},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn machine(&self) -> Machine {
        builtins::machine(self.options.target, &self.options.dialect)
    }

    /// One builtin, or the overloads that share the name.
    pub(super) fn table_entries(&self, name: &str) -> Vec<Entry<'t>> {
        self.options.catalog.find(name, &self.pragmas.builtin_headers)
    }

    /// The builtin that has a name to itself, if the program can call it.
    pub(super) fn table_builtin(&self, name: &str) -> Option<&'t Builtin> {
        let [only] = self.table_entries(name)[..] else { return None };
        let builtin = only.builtin(self.machine(), &[]).ok()?;
        (builtin.is_available() && builtin.name == name).then_some(builtin)
    }

    pub(in crate::sema) fn is_table_builtin(&self, name: Symbol) -> bool {
        !self.table_entries(&name).is_empty()
    }

    /// Whether an undeclared name is a builtin without its header, or a misspelling of one.
    pub(in crate::sema) fn resembles_table_builtin(&self, name: Symbol) -> bool {
        self.table_header(name).is_some() || nearest(&name, self.table_builtin_names()).is_some()
    }

    /// Whether an undeclared name lacks only the element type that would make it a builtin's.
    pub(in crate::sema) fn is_builtin_stem(&self, name: Symbol) -> bool {
        let is_builtin = |suffix| !self.table_entries(&format!("{name}_{suffix}")).is_empty();
        let suffixes = ["s32", "u8", "f32", "epi16", "epi32", "ps", "si128", "si256"];
        !self.pragmas.builtin_headers.is_empty() && suffixes.into_iter().any(is_builtin)
    }

    pub(in crate::sema) fn call_without_suffix<T>(
        &mut self,
        name: Name,
        arguments: &[ast::Expr],
    ) -> Checked<T> {
        let help =
            self.values(arguments).ok().and_then(|values| self.sibling_help(&name.symbol, &values));
        let message =
            format!("'{}' is not a builtin: its name ends with an element type", name.symbol);
        self.error(name.span, message).help.extend(help);
        Err(Reported)
    }

    /// Advice on a name that lacks only the ending which says what becomes of inactive lanes.
    pub(in crate::sema) fn predication_help(&self, name: Symbol) -> Option<String> {
        let forms = ["m", "x", "z"].map(|ending| format!("{name}_{ending}"));
        let forms = forms.iter().filter(|form| !self.table_entries(form).is_empty());
        let forms = forms.map(|form| format!("'{form}'")).collect::<Vec<_>>().join(" or ");
        (!forms.is_empty()).then(|| format!("did you mean {forms}?"))
    }

    /// The names worth suggesting: those of an instruction set once the program has used it.
    pub(in crate::sema) fn table_builtin_names(&self) -> impl Iterator<Item = &'t str> + use<'t> {
        self.options.catalog.names(&self.pragmas.builtin_headers).collect::<Vec<_>>().into_iter()
    }

    /// The header that declares a builtin or a type, unless it has been included.
    pub(in crate::sema) fn table_header(&self, name: Symbol) -> Option<&'t str> {
        let (catalog, machine) = (self.options.catalog, self.machine());
        let entries =
            catalog.find_anywhere(name.as_str()).chain(catalog.declarations(name.as_str()));
        let is_foreign = |entry: &Entry| !entry.library.instruction_set.is_native(machine);
        let entries = entries.filter(|entry| {
            let set = &entry.library.instruction_set;
            set.runs_on(machine) && !builtins::is_for_other_cores(set, self.options.target)
        });
        let header = entries.min_by_key(is_foreign)?.domain().header.as_deref()?;
        // MVE's short names are NEON's without their element types.
        let is_missing =
            !self.pragmas.builtin_headers.contains(&header) && !self.is_builtin_stem(name);
        is_missing.then_some(header)
    }

    /// Advice on the name of a type that its header declares, but not for this machine.
    pub(in crate::sema) fn foreign_type_help(&self, name: Symbol) -> Option<String> {
        let headers = &self.pragmas.builtin_headers;
        let is_included =
            |it: &Entry| it.domain().header.as_deref().is_none_or(|it| headers.contains(&it));
        let declarations = self.options.catalog.declarations(name.as_str());
        let mut declarations = declarations.filter(is_included).peekable();
        let first = *declarations.peek()?;
        let home = first.library.instruction_set.machines().find(|&it| first.is_allowed(it))?;
        let arch = builtins::arch(home.isa);
        let help =
            format!("only {} has it: guard its use with '#ifdef {}'", arch.name(), arch.guard());
        declarations.all(|entry| !entry.is_allowed(self.machine())).then_some(help)
    }
}
