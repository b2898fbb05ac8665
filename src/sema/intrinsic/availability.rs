//! Whether the target has a builtin, and the function the features that it needs.

use itertools::Itertools;

use crate::{
    builtins::Builtin,
    diagnostics::{Diagnostic, Kind},
    sema::{Checked, Reported, Sema},
    source::Span,
    syntax::ast::Name,
    target::Arch,
};

impl<'a> Sema<'a, '_> {
    pub(super) fn available_builtin(&mut self, name: Name) -> Checked<&'a Builtin> {
        let builtin = self.table_builtin(&name.symbol).expect("the caller has found the builtin");
        if builtin.is_available() {
            return Ok(builtin);
        }
        let (symbol, here) = (name.symbol, self.options.target.arch);
        if let Some(reason) = &builtin.unsupported {
            return self.fail(name.span, format!("'{symbol}' is not supported: {reason}"));
        }
        // x86-64 only borrows what AArch64 has, which is no reason to mention it.
        let mut homes = self.options.catalog.architectures(&symbol).collect_vec();
        if homes.len() > 1 {
            homes.retain(|&arch| arch != Arch::X86_64);
        }
        let Some(home) = homes.first() else {
            return self.fail(name.span, format!("'{symbol}' has no body for any target"));
        };
        let names = homes.iter().map(|arch| arch.name()).join(" and ");
        self.error(
            name.span,
            format!("'{symbol}' is only available on {names}, not on {}", here.name()),
        )
        .help(format!(
            "compile with '--target={}', or guard the call with '#ifdef {}'",
            home.triple(),
            guard(*home)
        ));
        Err(Reported)
    }

    /// The features that a builtin needs and the current function lacks.
    pub(super) fn missing_features<'b>(&self, builtin: &'b Builtin) -> Vec<&'b str> {
        let has = |feature: &str| self.frame.target.has(feature);
        let needed = builtin.body(has).into_iter().flat_map(|body| &body.features);
        needed.map(|feature| &**feature).filter(|feature| !has(feature)).collect()
    }

    pub(super) fn add_features(&mut self, features: &[&str]) {
        self.frame.target =
            features.iter().fold(self.frame.target, |all, one| all.with_feature(one));
    }

    /// Whether the function has the builtin's features. Only code that never runs may lack them.
    pub(super) fn require_features(&mut self, builtin: &Builtin, span: Span) -> bool {
        let (target, missing) = (self.frame.target, self.missing_features(builtin));
        if missing.is_empty() || self.options.infers_features {
            self.add_features(&missing);
            return true;
        }
        if !self.frame.is_reachable {
            return false;
        }
        let noun = if missing.len() == 1 { "feature" } else { "features" };
        let names = missing.iter().map(|feature| format!("'{feature}'")).join(" and ");
        let text = format!("'{}' needs the target {noun} {names}", builtin.name);
        let mut error = Diagnostic::new(Kind::Error, span, text);
        error.help(target.advice(&missing));
        self.error_if_compiled(error);
        false
    }
}

/// The macro that only compilers for `arch` define.
fn guard(arch: Arch) -> &'static str {
    match arch {
        Arch::Aarch64 => "__aarch64__",
        Arch::Arm => "__arm__",
        Arch::X86_64 => "__x86_64__",
    }
}
