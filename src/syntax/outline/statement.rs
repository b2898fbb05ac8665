//! Skims statements, for the scopes that they open and the places where they end.
//!
//! Only `if` and `do` are known by name, since they go on after their body. Others have a [`Shape`].

use super::{Binding, Form, ItemKind, Outliner, declaration::Place};
use crate::{
    dialect::Standard,
    syntax::{
        ast::{Control, Shape},
        terminal::Terminal,
    },
};

impl Outliner<'_> {
    pub(super) fn external_item(&mut self) {
        match self.peek() {
            Terminal::Control(_) | Terminal::OpenBrace => self.unlabeled_statement(),
            Terminal::CloseBrace => self.advance(),
            _ => self.declaration(Place::File, self.position),
        }
    }

    pub(super) fn block(&mut self) {
        self.scoped(|this| this.braced_items(ItemKind::InBlock, Self::block_item));
    }

    fn block_item(&mut self) {
        let start = self.position;
        while self.eat(Terminal::Extension) {}
        self.attributes();
        if !self.label() {
            self.declaration_or_statement(start);
        }
    }

    fn declaration_or_statement(&mut self, start: usize) {
        if self.starts_declaration(Place::Block) {
            self.declaration(Place::Block, start);
        } else {
            self.unlabeled_statement();
        }
    }

    fn starts_declaration(&mut self, place: Place) -> bool {
        // `x * y` with `x` undeclared is never valid: only builtins need no declaration.
        if self.peek_at(1) == Terminal::STAR && self.binding_at(0) == Some(Binding::Undeclared) {
            self.found_fault();
        }
        self.starts_specifiers(place)
    }

    /// The body of a loop, a branch or a `switch`.
    fn body(&mut self) {
        self.item(ItemKind::Statement, |this| {
            this.with_own_names(|this| {
                let start = this.position;
                loop {
                    this.attributes();
                    if !this.eat(Terminal::Pragma) && !this.label() {
                        break;
                    }
                }
                this.declaration_or_statement(start);
            });
        });
    }

    /// Since C99, a statement and its body are scopes even without braces.
    fn with_own_names(&mut self, skim: impl FnOnce(&mut Self)) {
        if self.standard >= Standard::C99 { self.scoped(skim) } else { skim(self) }
    }

    /// Passes over a label, if one is next.
    fn label(&mut self) -> bool {
        match self.peek() {
            Terminal::Identifier if self.peek_at(1) == Terminal::Colon => {
                self.position += 2;
                while self.peek() == Terminal::Attribute {
                    self.attribute_list();
                }
            }
            Terminal::Control(Control::Case | Control::Default) => {
                self.advance();
                self.expression();
                self.eat(Terminal::Colon);
            }
            _ => return false,
        }
        true
    }

    fn unlabeled_statement(&mut self) {
        match self.peek() {
            Terminal::OpenBrace => self.block(),
            Terminal::Control(keyword) => self.nested(Form::Statements, |this| {
                this.advance();
                this.with_own_names(|this| this.after_keyword(keyword));
            }),
            Terminal::Asm => {
                self.advance();
                while matches!(
                    self.peek(),
                    Terminal::Qualifier(_) | Terminal::Inline | Terminal::Control(Control::Goto)
                ) {
                    self.advance();
                }
                self.finish_item();
            }
            _ => self.finish_item(),
        }
    }

    fn after_keyword(&mut self, keyword: Control) {
        if keyword == Control::If {
            return self.branches();
        }
        match keyword.shape() {
            Shape::Simple => return self.finish_item(),
            Shape::Body => {}
            Shape::ConditionAndBody => self.condition(),
            Shape::ClausesAndBody => {
                let scope = self.scopes.open();
                if self.loop_clauses() {
                    self.body();
                    return self.scopes.close(scope);
                }
            }
        }
        self.body();
        if keyword == Control::Do && self.eat(Terminal::Control(Control::While)) {
            self.condition();
            self.eat(Terminal::Semicolon);
        }
    }

    /// An `if` with its whole chain of `else if`s, which does not count as nesting.
    fn branches(&mut self) {
        loop {
            self.condition();
            self.body();
            if !self.eat(Terminal::Control(Control::Else)) {
                return;
            }
            if !self.eat(Terminal::Control(Control::If)) {
                return self.body();
            }
        }
    }

    fn condition(&mut self) {
        if self.peek() == Terminal::OpenParen {
            self.group(|_| ());
        } else {
            self.expression();
        }
        while self.eat(Terminal::CloseParen) {}
    }

    /// Returns whether the first is a declaration.
    fn loop_clauses(&mut self) -> bool {
        if self.peek() != Terminal::OpenParen {
            self.condition();
            return false;
        }
        self.group(|this| {
            while this.eat(Terminal::Extension) {}
            this.attributes();
            let declares = this.starts_declaration(Place::Loop);
            if declares {
                this.declaration(Place::Loop, this.position);
            }
            // Past the two semicolons that belong here, one more is likelier a slip than the end of
            // a statement.
            for _ in 0..3 {
                this.expression_list();
                this.eat(Terminal::Semicolon);
            }
            declares
        })
    }
}
