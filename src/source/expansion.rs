//! The chain of macro uses behind a span.

use std::{iter, ops::Range};

use super::{Origin, SourceMap, Span};
use crate::support::Symbol;

/// One use of a macro.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub name: Symbol,
    /// The name with its arguments. It has an origin of its own if another macro holds the use.
    pub call: Span,
}

#[derive(Debug)]
pub(super) struct Entry {
    expansion: Expansion,
    /// The origin at the end of the chain, kept so that a long chain costs nothing to skip.
    outermost: Origin,
}

impl SourceMap {
    pub fn add_expansion(&mut self, expansion: Expansion) -> Origin {
        let origin = Origin(self.expansions.len() as u32 + 1);
        let outermost = self.entry(expansion.call.origin).map_or(origin, |entry| entry.outermost);
        self.expansions.push(Entry { expansion, outermost });
        origin
    }

    /// The macro uses that produced `span`, innermost first.
    pub fn expansions(&self, span: Span) -> impl Iterator<Item = Expansion> {
        iter::successors(self.expansion(span.origin), |inner| self.expansion(inner.call.origin))
    }

    /// The outermost macro use that produced `span`, or `span` itself.
    pub fn user_span(&self, span: Span) -> Span {
        let outermost = self.entry(span.origin).and_then(|entry| self.expansion(entry.outermost));
        outermost.map_or(span, |expansion| expansion.call)
    }

    /// The offsets of the macro uses that stand in no other's body or arguments, in order.
    pub fn macro_uses(&self) -> Vec<Range<u32>> {
        let calls = self.expansions.iter().map(|entry| entry.expansion.call);
        let mut uses: Vec<_> =
            calls.filter(|call| !call.is_from_macro()).map(|call| call.start..call.end).collect();
        uses.sort_unstable_by_key(|it| it.start);
        uses.dedup_by(|inner, outer| inner.start < outer.end);
        uses
    }

    /// Replaces spans with the macro uses that produced them until both have one origin.
    #[inline]
    pub(super) fn lift_to_common_origin(&self, mut first: Span, mut last: Span) -> (Span, Span) {
        /// Beyond this many levels the user's line serves as well, and keeps the cost constant.
        const LEVELS: usize = 32;
        for _ in 0..LEVELS {
            if first.origin == last.origin {
                return (first, last);
            }
            // An expansion is always recorded after the one that holds its use.
            let inner = if first.origin.0 > last.origin.0 { &mut first } else { &mut last };
            *inner = self.expansion(inner.origin).map_or(*inner, |expansion| expansion.call);
        }
        (self.user_span(first), self.user_span(last))
    }

    fn expansion(&self, origin: Origin) -> Option<Expansion> {
        self.entry(origin).map(|entry| entry.expansion)
    }

    fn entry(&self, origin: Origin) -> Option<&Entry> {
        self.expansions.get(origin.0.checked_sub(1)? as usize)
    }
}
