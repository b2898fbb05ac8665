//! Skims the tokens ahead of pest, to find where a declaration ends and which of its names are types.
//!
//! `T * x;` is a declaration or a product, depending on the declarations in scope, so the outliner
//! follows declarations and scopes and marks each typedef name. It knows only brackets and the rough
//! shapes of declarations and statements, and leaves what is out of place for the grammar to find.
//!
//! The first pass over an item is exact: it follows C's rules and nothing else, so it is the only one
//! that valid C gets. A faulty item gets a second, which makes the guesses of [`guess`] and lists
//! the statements and members at which recovery resumes. Both refuse to nest past the limit.

mod attribute;
mod declaration;
mod expression;
mod guess;
mod scope;
mod statement;

use std::{cell::OnceCell, ops::Range};

use self::scope::{Binding, Scope, Scopes};
use super::{
    grammar::{self, Mismatch, Node, Rule},
    input::Input,
    terminal::Terminal,
};
use crate::{dialect::Standard, source::Span, support::limits};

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

    pub fn parse(self, input: &Input) -> Result<Vec<Node>, Mismatch> {
        grammar::parse(self.kind.rule(), &input.codes[self.positions()], self.start)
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
    pub input: Input<'t>,
    /// The position of the last item's name, if that was a function's definition.
    pub function_name: Option<usize>,
    standard: Standard,
    position: usize,
    /// The outliner sees `End` from this position on. Moving it closer ends every open construct.
    horizon: usize,
    scopes: Scopes,
    /// The position and the bindings with which the current item at file scope began.
    beginning: (usize, Scope),
    items: Vec<Item>,
    depths: [usize; <Form as strum::EnumCount>::COUNT],
    too_deep: Option<TooDeep>,
    is_faulty: bool,
    is_guessing: bool,
    lacks_closing_brace: OnceCell<bool>,
}

impl<'t> Outliner<'t> {
    pub fn new(input: Input<'t>, standard: Standard) -> Self {
        let scopes = Scopes::new(&input.tokens.spellings);
        Self {
            input,
            function_name: None,
            standard,
            position: 0,
            horizon: 0,
            beginning: (0, scopes.open()),
            scopes,
            items: Vec::new(),
            depths: Default::default(),
            too_deep: None,
            is_faulty: false,
            is_guessing: false,
            lacks_closing_brace: OnceCell::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.position + 1 >= self.input.terminals.len()
    }

    /// Finds the next item at file scope and marks its typedef names. Gives nothing if it comes upon
    /// a fault.
    pub fn next_item(&mut self) -> Option<Item> {
        self.beginning = (self.position, self.scopes.open());
        self.skim_external_item(false);
        (!self.is_faulty && self.too_deep.is_none()).then(|| self.items[0])
    }

    /// Goes over the last item again, now that it is known to be faulty, and gives its outline.
    pub fn guess_again(&mut self) -> Result<(&mut Input<'t>, &[Item]), TooDeep> {
        let (start, scope) = self.beginning;
        self.input.unmark_typedef_names(start..self.position);
        self.scopes.close(scope);
        self.position = start;
        self.skim_external_item(true);
        match self.too_deep.take() {
            Some(too_deep) => Err(too_deep),
            None => Ok((&mut self.input, &self.items)),
        }
    }

    fn skim_external_item(&mut self, is_guessing: bool) {
        (self.is_guessing, self.is_faulty, self.too_deep) = (is_guessing, false, None);
        self.items.clear();
        self.function_name = None;
        self.horizon = self.input.terminals.len() - 1;
        self.listed_item(ItemKind::External, Self::external_item);
    }

    /// Ends the exact pass at something that valid C never holds, though the grammar may let it by.
    fn found_fault(&mut self) {
        if !self.is_guessing {
            self.is_faulty = true;
            self.horizon = self.position;
        }
    }

    /// Records what `skim` passes over as an item, unless that is nothing. Only recovery needs the
    /// items inside the first.
    fn item(&mut self, kind: ItemKind, skim: impl FnOnce(&mut Self)) {
        let (index, start) = (self.items.len(), self.position);
        if index > 0 && !self.is_guessing {
            return skim(self);
        }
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
