//! Skims the tokens ahead of pest, to settle what a grammar cannot.
//!
//! - Which names are types. `T * x;` is a declaration or a product, depending on the declarations
//!   in scope, so the outliner follows declarations and scopes and marks each typedef name.
//! - Where each statement, declaration and member ends, which is where recovery resumes.
//! - Whether anything nests past the limit.
//!
//! It knows only C's brackets and the shape of its declarations and statements. It never rejects
//! anything: what is out of place is passed over, and left for the grammar to find.

mod attribute;
mod declaration;
mod expression;
mod scope;
mod statement;

use std::ops::Range;

use self::scope::{Binding, Scopes};
use super::{grammar::Rule, input::Input, terminal::Terminal};
use crate::{source::Span, support::limits};

/// A declaration, definition, member, statement or label. An outline lists each item before the
/// items inside it.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub kind: ItemKind,
    pub start: usize,
    pub end: usize,
    pub descendants: usize,
}

impl Item {
    pub fn positions(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// Anything at file scope but a function definition.
    External,
    Function,
    Member,
    InBlock,
    /// The body of a loop, a branch or a `switch`.
    Statement,
}

impl ItemKind {
    pub fn rule(self) -> Rule {
        match self {
            Self::External => Rule::whole_external_item,
            Self::Function => Rule::whole_function_definition,
            Self::Member => Rule::whole_member_item,
            Self::InBlock => Rule::whole_block_item,
            Self::Statement => Rule::whole_statement,
        }
    }
}

/// The forms that nest. Each may go as deep as the limit.
#[derive(Clone, Copy, Debug, strum::Display, strum::EnumCount)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    #[strum(to_string = "parentheses and brackets")]
    Brackets,
    Braces,
    Statements,
    /// Those that group to the right: prefix operators, casts, assignments and `?:`.
    Operators,
    #[strum(to_string = "pointer, array and function declarators")]
    Derivations,
}

pub struct TooDeep {
    pub form: Form,
    pub span: Span,
}

pub struct Outliner<'t> {
    input: Input<'t>,
    position: usize,
    /// From here on there seem to be no tokens. Moving it closer ends every open construct.
    horizon: usize,
    scopes: Scopes,
    items: Vec<Item>,
    depths: [usize; <Form as strum::EnumCount>::COUNT],
    too_deep: Option<TooDeep>,
    lacks_closing_brace: bool,
}

impl<'t> Outliner<'t> {
    pub fn new(input: Input<'t>) -> Self {
        let count = |brace| input.terminals.iter().filter(|&&terminal| terminal == brace).count();
        Self {
            position: 0,
            horizon: 0,
            scopes: Scopes::new(&input.tokens.spellings),
            items: Vec::new(),
            depths: Default::default(),
            too_deep: None,
            lacks_closing_brace: count(Terminal::OpenBrace) > count(Terminal::CloseBrace),
            input,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.position + 1 >= self.input.terminals.len()
    }

    /// Marks the typedef names in the next item at file scope, and returns its outline.
    pub fn next_external_item(&mut self) -> Result<(&mut Input<'t>, &[Item]), TooDeep> {
        self.items.clear();
        self.horizon = self.input.terminals.len() - 1;
        self.listed_item(ItemKind::External, Self::external_item);
        match self.too_deep.take() {
            Some(too_deep) => Err(too_deep),
            None => Ok((&mut self.input, &self.items)),
        }
    }

    /// Records what `skim` passes over as an item, unless that is nothing.
    fn item(&mut self, kind: ItemKind, skim: impl FnOnce(&mut Self)) {
        let (index, start) = (self.items.len(), self.position);
        self.items.push(Item { kind, start, end: start, descendants: 0 });
        skim(self);
        if self.position == start {
            self.items.truncate(index);
        } else {
            self.items[index].end = self.position;
            self.items[index].descendants = self.items.len() - index - 1;
        }
    }

    /// An item of a list, which takes at least one token so that the list comes to an end.
    fn listed_item(&mut self, kind: ItemKind, skim: impl FnOnce(&mut Self)) {
        self.item(kind, |this| {
            let start = this.position;
            if !this.eat(Terminal::Pragma) {
                skim(this);
            }
            if this.position == start {
                this.advance();
            }
        });
    }

    /// A list of items in braces.
    fn braced_items(&mut self, kind: ItemKind, skim: fn(&mut Self)) {
        self.nested(Form::Braces, |this| {
            this.advance();
            while !this.eat(Terminal::CloseBrace) && this.peek() != Terminal::End {
                this.listed_item(kind, skim);
            }
        });
    }

    /// Passes over the rest of an item, up to its `;` or to where the next one plainly begins.
    fn finish_item(&mut self) {
        use Terminal::*;
        loop {
            self.expression();
            match self.peek() {
                Comma | Colon | CloseParen | CloseBracket => self.advance(),
                Semicolon => return self.advance(),
                _ => return,
            }
        }
    }

    /// Runs `skim`, which starts with at least one token, one level deeper in `form`.
    fn nested<R>(&mut self, form: Form, skim: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.depths[form as usize];
        self.set_depth(form, outer + 1);
        let result = skim(self);
        self.depths[form as usize] = outer;
        result
    }

    fn set_depth(&mut self, form: Form, depth: usize) {
        self.depths[form as usize] = depth;
        if depth > limits::NESTING && self.too_deep.is_none() {
            self.too_deep = Some(TooDeep { form, span: self.input.token(self.position).span });
            self.horizon = self.position;
        }
    }

    fn scoped<R>(&mut self, skim: impl FnOnce(&mut Self) -> R) -> R {
        let scope = self.scopes.open();
        let result = skim(self);
        self.scopes.close(scope);
        result
    }

    fn declare(&mut self, position: usize, binding: Binding) {
        self.scopes.declare(self.input.token(position).spelling, binding);
    }

    /// What the name `offset` tokens ahead means, if a name is there.
    fn binding_at(&self, offset: usize) -> Option<Binding> {
        matches!(self.peek_at(offset), Terminal::Identifier | Terminal::TypedefName)
            .then(|| self.scopes.binding(self.input.token(self.position + offset).spelling))
    }

    fn peek(&self) -> Terminal {
        self.peek_at(0)
    }

    fn peek_at(&self, offset: usize) -> Terminal {
        let position = self.position + offset;
        if position < self.horizon { self.input.terminals[position] } else { Terminal::End }
    }

    fn advance(&mut self) {
        self.position += usize::from(self.position < self.horizon);
    }

    fn eat(&mut self, terminal: Terminal) -> bool {
        let is_next = self.peek() == terminal;
        self.position += usize::from(is_next);
        is_next
    }
}
