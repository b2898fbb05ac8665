//! Whether the target has a builtin, and the function the features that it needs.

use std::fmt::Display;

use itertools::Itertools;

use crate::{
    builtins::{self, Builtin, Entry, Isa, Need, Operation},
    diagnostics::{Diagnostic, Kind},
    sema::{Checked, Reported, Sema},
    support::Symbol,
    syntax::ast::Name,
};

impl<'t> Sema<'_, 't> {
    /// A table is checked on samples, so a row may still fail for one size or vector length.
    pub(super) fn in_table<T>(
        &mut self,
        name: Name,
        result: Result<T, impl Display>,
    ) -> Checked<T> {
        let message = |error| format!("the row for '{}' fails here: {error}", name.symbol);
        result.or_else(|error| self.fail(name.span, message(error)))
    }

    pub(super) fn available_builtin(
        &mut self,
        name: Name,
        entry: Entry<'t>,
    ) -> Checked<&'t Builtin> {
        let builtin = self.in_table(name, entry.builtin(self.machine(), &[]))?;
        let (symbol, here) = (name.symbol, self.options.target.arch);
        if let Some(intrinsic) = self.foreign_intrinsic(builtin) {
            let (here, reason) =
                (here.name(), format!("no row says what '{intrinsic}' does there"));
            return self.fail(name.span, format!("'{symbol}' cannot run on {here}: {reason}"));
        }
        if builtin.is_available() {
            return Ok(builtin);
        }
        if let Some(reason) = &builtin.unsupported {
            return self.fail(name.span, format!("'{symbol}' is not supported: {reason}"));
        }
        // The advice names only the targets that have it natively.
        let mut homes = entry.architectures().collect_vec();
        let native = &entry.library.instruction_set.native;
        if homes.iter().any(|isa| native.contains(isa)) {
            homes.retain(|isa| native.contains(isa));
        }
        let homes = homes.into_iter().map(builtins::arch).collect_vec();
        let Some(home) = homes.first() else {
            return self.fail(name.span, format!("'{symbol}' has no body for any target"));
        };
        let set = &entry.library.instruction_set;
        if homes.contains(&here) || set.is_scalable && set.is_portable(self.machine()) {
            let name_of_set = set.name.to_uppercase();
            self.error(name.span, format!("'{symbol}' has no portable meaning"))
                .help(format!("it runs only on {} with {name_of_set}", home.name()));
            return Err(Reported);
        }
        let names = homes.iter().map(|arch| arch.name()).join(" and ");
        self.error(
            name.span,
            format!("'{symbol}' is only available on {names}, not on {}", here.name()),
        )
        .help(format!(
            "compile with '--target={}', or guard the call with '#ifdef {}'",
            home.triple(),
            home.guard()
        ));
        Err(Reported)
    }

    /// An intrinsic of another architecture that the builtin calls, and that no row replaces.
    fn foreign_intrinsic(&self, builtin: &Builtin) -> Option<String> {
        let (machine, catalog) = (self.machine(), self.options.catalog);
        let steps = &builtin.body(|feature| self.frame.target.has(feature))?.steps;
        steps.iter().find_map(|step| match &step.operation {
            Operation::Call(callee, _) => self.foreign_intrinsic(callee),
            Operation::Intrinsic(intrinsic)
                if Isa::of_intrinsic(&intrinsic.base)? != machine.isa =>
            {
                Some(intrinsic.name()).filter(|name| catalog.replacement(name, machine).is_none())
            }
            _ => None,
        })
    }

    /// Whether the current function has the feature, the mode or the state that a tag names.
    fn satisfies(&self, tag: &str) -> bool {
        // Streaming mode brings these two with it.
        let is_implied = || matches!(tag, "sve" | "sve2") && self.meets(Need::Streaming);
        self.frame.target.has(tag)
            || is_implied()
            || Need::of_tag(tag).is_some_and(|it| self.meets(it))
    }

    /// The tags of a builtin that the current function does not satisfy.
    pub(super) fn missing_features<'b>(&self, builtin: &'b Builtin) -> Vec<&'b str> {
        let has = |tag: &str| self.satisfies(tag);
        let needed = builtin.body(has).into_iter().flat_map(|body| &body.features);
        // Where one of several features would do, suggest SME's to a streaming function.
        let suits = |tag: &&str| tag.starts_with("sme") && self.meets(Need::Streaming);
        let choose = |either: &'b str| either.split('/').find(suits).or(either.split('/').next());
        let lacking = needed.filter(|either| !either.split('/').any(has));
        lacking.filter_map(|either| choose(either)).unique().collect()
    }

    /// What a builtin computes with operators alone also works in streaming mode.
    fn uses_neon(&self, builtin: &Builtin) -> bool {
        let steps = builtin.body(|tag| self.satisfies(tag)).map_or(&[][..], |body| &body.steps);
        steps.iter().any(|step| match &step.operation {
            Operation::Call(callee, _) => self.uses_neon(callee),
            Operation::Intrinsic(intrinsic) => ["llvm.aarch64.neon.", "llvm.aarch64.crypto."]
                .iter()
                .any(|it| intrinsic.base.starts_with(it)),
            _ => false,
        })
    }

    pub(super) fn add_features(&mut self, features: &[&str]) {
        self.frame.target =
            features.iter().fold(self.frame.target, |all, one| all.with_feature(one));
    }

    /// Whether the function has the builtin's features. Only code that never runs may lack them.
    pub(super) fn require_features(&mut self, builtin: &Builtin, name: Name) -> bool {
        let (target, missing) = (self.frame.target, self.missing_features(builtin));
        let breaks_neon = !self.meets(Need::NonStreaming) && self.uses_neon(builtin);
        let needs = missing.iter().filter_map(|tag| Need::of_tag(tag));
        if let Some(need) = needs.chain(breaks_neon.then_some(Need::NonStreaming)).next() {
            self.report_unmet(need, &format!("'{}'", name.symbol), name.span);
            return false;
        }
        if missing.is_empty() || self.options.infers_features {
            self.add_features(&missing);
            return true;
        }
        if !self.frame.is_reachable {
            return false;
        }
        let noun = if missing.len() == 1 { "feature" } else { "features" };
        let names = missing.iter().map(|feature| format!("'{feature}'")).join(" and ");
        let text = format!("'{}' needs the target {noun} {names}", name.symbol);
        let mut error = Diagnostic::new(Kind::Error, name.span, text);
        error.help(target.advice(&missing));
        error.missing_features = missing.into_iter().map(Symbol::new).collect();
        self.error_if_compiled(error);
        false
    }
}
