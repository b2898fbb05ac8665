//! `deprecated` and `unavailable`, on whatever has a name.

use super::Attributes;
use crate::{diagnostics::Warning, sema::Sema, source::Span, support::Symbol};

#[derive(Clone, Copy)]
pub struct Restriction {
    /// Any use is an error, and not a warning.
    pub is_unavailable: bool,
    /// It may be empty.
    pub reason: Symbol,
}

impl Restriction {
    pub fn stricter(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        earlier.into_iter().chain(later).max_by_key(|it| it.is_unavailable)
    }
}

impl Sema<'_, '_> {
    /// Remembers a restriction on something other than a global, by where its name was declared.
    pub(in crate::sema) fn restrict(&mut self, declared: Span, attributes: &Attributes) {
        self.remembered.restrictions.extend(attributes.restriction.map(|it| (declared, it)));
    }

    pub(in crate::sema) fn check_use_of(&mut self, declared: Span, name: Symbol, span: Span) {
        self.check_use(self.remembered.restrictions.get(&declared).copied(), name, span);
    }

    /// The same for the declaration that an ordinary name now has.
    pub(in crate::sema) fn check_use_of_name(&mut self, name: Symbol, span: Span) {
        if !self.remembered.restrictions.is_empty()
            && let Some(binding) = self.scopes.ordinary.get(name)
        {
            self.check_use_of(binding.span, name, span);
        }
    }

    pub(in crate::sema) fn check_use(&mut self, of: Option<Restriction>, name: Symbol, span: Span) {
        let Some(Restriction { is_unavailable, reason }) = of else { return };
        let own = self.frame.function.and_then(|user| self.globals.facts(user).restriction);
        if own.is_some_and(|own| own.is_unavailable >= is_unavailable) {
            return;
        }
        let colon = if reason.is_empty() { "" } else { ": " };
        if is_unavailable {
            self.error(span, format!("'{name}' is unavailable{colon}{reason}"));
        } else {
            let message = format!("'{name}' is deprecated{colon}{reason}");
            self.warn(Warning::DeprecatedDeclarations, span, message);
        }
    }
}
