//! Builds the syntax tree from what pest matched.
//!
//! Each function takes a cursor over the rule that it is named after, and relies on the shape that
//! `grammar/c.pest` gives that rule.

mod declaration;
mod declarator;
mod expression;
mod extension;
mod specifier;
mod statement;

use std::ops::Range;

use bumpalo::Bump;
use smallvec::SmallVec;

use super::{
    ast::{ExternalItem, Invalid, Name, Pragma, StringLiteral},
    grammar::{Cursor, Node, Rule},
    input::Input,
    terminal::Terminal,
};
use crate::{
    diagnostics::Diagnostics,
    literal,
    source::{SourceMap, Span},
};

/// Collects a list that is usually short, before it moves into the arena.
type List<T> = SmallVec<[T; 4]>;

pub struct Builder<'a, 'b> {
    pub input: &'b Input<'b>,
    pub sources: &'b SourceMap,
    pub bump: &'a Bump,
    pub diagnostics: &'b mut Diagnostics,
}

impl<'a> Builder<'a, '_> {
    /// There is no item for a lone `;`.
    pub fn external_item(
        &mut self,
        nodes: &[Node],
        positions: Range<usize>,
    ) -> Option<ExternalItem<'a>> {
        let input = self.input;
        let whole = || Cursor::new(&input.terminals, nodes, positions.clone());
        if self.diagnostics.is_pedantic() {
            self.find_extensions(None, whole());
        }
        let (rule, mut item) = whole().next_child()?;
        Some(match rule {
            Rule::external_declaration if item.eat(Terminal::Semicolon) => return None,
            Rule::external_declaration => ExternalItem::Declaration(self.declaration(item)),
            Rule::function_definition => self.function_definition(item),
            Rule::static_assertion => ExternalItem::StaticAssertion(self.static_assertion(item)),
            Rule::file_asm => ExternalItem::Asm(self.string(item.child())),
            Rule::pragma => ExternalItem::Pragma(self.pragma(item)),
            _ => ExternalItem::Invalid(self.invalid(&item)),
        })
    }

    fn pragma(&self, pragma: Cursor) -> &'a Pragma<'a> {
        let tokens = self.input.all_tokens(pragma.start);
        // Without the tokens that stand for `#pragma` and for the end of the line.
        let words = &tokens[1..tokens.len() - 1];
        let span = self.sources.join(tokens[0].span, tokens[words.len()].span);
        let words = words.iter().map(|token| self.input.name_of(token));
        self.alloc(Pragma { words: self.bump.alloc_slice_fill_iter(words), span })
    }

    fn invalid(&self, item: &Cursor) -> &'a Invalid<'a> {
        let is_name = |&position: &usize| {
            matches!(self.input.terminals[position], Terminal::Identifier | Terminal::TypedefName)
        };
        let names = (item.start..item.end).filter(is_name).map(|position| self.name_at(position));
        let names = self.slice(&names.collect::<List<_>>());
        self.alloc(Invalid { names })
    }

    fn name(&self, name: Cursor) -> Name {
        self.name_at(name.start)
    }

    fn name_at(&self, position: usize) -> Name {
        self.input.name_of(self.input.token(position))
    }

    fn string(&mut self, string: Cursor) -> &'a StringLiteral<'a> {
        let text = self.string_at(string.start);
        self.alloc(StringLiteral { text, span: self.span(&string) })
    }

    fn string_at(&mut self, position: usize) -> literal::StringLiteral<'a> {
        let spellings = &self.input.tokens.spellings;
        let tokens = self.input.all_tokens(position).iter();
        let pieces = tokens.map(|token| (spellings.bytes(token.spelling), token.span));
        literal::string(pieces, self.bump, self.diagnostics)
    }

    fn span(&self, node: &Cursor) -> Span {
        self.span_of(node.start..node.end)
    }

    /// The span from `start` to what `cursor` has just passed.
    fn span_since(&self, start: usize, cursor: &Cursor) -> Span {
        self.span_of(start..cursor.position)
    }

    #[inline]
    fn span_of(&self, positions: Range<usize>) -> Span {
        let first = self.input.token(positions.start).span;
        let last = self.input.last_span(positions.end - 1);
        if first == last { first } else { self.sources.join(first, last) }
    }

    fn alloc<T: Copy>(&self, node: T) -> &'a T {
        self.bump.alloc(node)
    }

    fn slice<T: Copy>(&self, nodes: &[T]) -> &'a [T] {
        if nodes.is_empty() { &[] } else { self.bump.alloc_slice_copy(nodes) }
    }
}
