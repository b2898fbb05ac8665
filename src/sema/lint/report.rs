//! What the checks share: which warnings are wanted, and where none is given.

use std::{cell::OnceCell, ops::Range};

use strum::IntoEnumIterator;

use crate::{
    diagnostics::{Diagnostic, Diagnostics, Warning},
    sema::{Sema, expression::Operand},
    source::Span,
    support::HashMap,
    types::Type,
};

#[derive(Default)]
pub struct Lints<'t> {
    /// By warning: whether a flag or any pragma turns it on.
    wanted: Vec<bool>,
    pub(in crate::sema) expression: FullExpression<'t>,
    /// The enum of each enumerator, by the address of its constant, which all its uses share.
    pub(super) enums: HashMap<usize, Type<'t>>,
    /// The first typedef of each enum that has one.
    pub(super) aliased_enums: HashMap<Type<'t>, Type<'t>>,
    /// The text of the macro uses that the user wrote, in order and apart.
    macro_uses: OnceCell<Vec<Range<u32>>>,
}

/// What is known of the full expression that is being checked.
#[derive(Default)]
pub struct FullExpression<'t> {
    /// What each part turned out to be, by its node's address.
    pub(super) checked: Vec<(usize, Operand<'t>)>,
    /// How many parts are being checked.
    pub(super) depth: usize,
    /// Whether the values of a braced list are being converted.
    pub(super) is_in_list: bool,
    /// How many assignments and increments it has.
    pub(super) stores: usize,
    /// Each `sizeof` of a pointer.
    pub(super) measured: Vec<(Span, Type<'t>)>,
}

impl Lints<'_> {
    pub fn new(diagnostics: &Diagnostics) -> Self {
        let wanted = Warning::iter().map(|it| diagnostics.may_show(it)).collect();
        Self { wanted, ..Self::default() }
    }
}

/// A warning, unless it was left out.
pub struct Report<'d>(Option<&'d mut Diagnostic>);

impl Report<'_> {
    pub fn help(self, text: impl Into<String>) -> Self {
        Self(self.0.map(|it| it.help(text)))
    }

    pub fn label(self, span: Span, caption: impl Into<String>) -> Self {
        Self(self.0.map(|it| it.label(span, caption)))
    }
}

impl Sema<'_, '_> {
    pub(in crate::sema) fn start_lints(&mut self) {
        let counts_reads =
            self.wants(Warning::UnusedButSetVariable) || self.wants(Warning::UnusedButSetParameter);
        self.scopes.reads = counts_reads.then(HashMap::default);
    }

    pub(in crate::sema) fn within_list<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.lints.expression.is_in_list, true);
        let result = check(self);
        self.lints.expression.is_in_list = outer;
        result
    }

    pub(in crate::sema) fn wants(&self, warning: Warning) -> bool {
        self.lints.wanted[warning as usize]
    }

    /// Warns, except about the text of a system header's macro, which the user cannot mend.
    pub(in crate::sema) fn lint(
        &mut self,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) -> Report<'_> {
        let is_shown =
            self.wants(warning) && !(span.is_from_macro() && self.sources.is_system(span));
        Report(is_shown.then(|| self.warn(warning, span, message)))
    }

    /// The same for what only matters if it runs.
    pub(super) fn lint_if_reachable(
        &mut self,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) -> Report<'_> {
        if self.frame.is_reachable { self.lint(warning, span, message) } else { Report(None) }
    }

    /// The same for what is only odd if it was written out, and not put together by a macro.
    pub(super) fn lint_outside_macros(
        &mut self,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) -> Report<'_> {
        let is_shown = self.wants(warning) && !self.is_in_macro(span);
        if is_shown { self.lint(warning, span, message) } else { Report(None) }
    }

    /// Whether `span` comes from a macro's body or from one of its arguments.
    pub(super) fn is_in_macro(&self, span: Span) -> bool {
        span.is_from_macro() || {
            let uses = self.lints.macro_uses.get_or_init(|| self.sources.macro_uses());
            let next = uses.partition_point(|it| it.end <= span.start);
            uses.get(next).is_some_and(|it| it.start <= span.start)
        }
    }
}
