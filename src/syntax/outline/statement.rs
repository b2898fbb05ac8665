//! Skims statements, for the scopes that they open and the places where they end.

use super::{Form, ItemKind, Outliner, declaration::Place};
use crate::syntax::terminal::{Control, Terminal};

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
        if self.starts_specifiers(Place::Block) {
            self.declaration(Place::Block, start);
        } else {
            self.unlabeled_statement();
        }
    }

    /// The body of a loop, a branch or a `switch`.
    fn body(&mut self) {
        self.item(ItemKind::Statement, |this| {
            this.scoped(|this| {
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
                this.scoped(|this| this.after_keyword(keyword));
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
        match keyword {
            Control::If => self.branches(),
            Control::Else => self.body(),
            Control::Switch | Control::While => {
                self.condition();
                self.body();
            }
            Control::Do => {
                self.body();
                if self.eat(Terminal::Control(Control::While)) {
                    self.condition();
                    self.eat(Terminal::Semicolon);
                }
            }
            Control::For => {
                self.loop_clauses();
                self.body();
            }
            _ => self.finish_item(),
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

    fn loop_clauses(&mut self) {
        if self.peek() != Terminal::OpenParen {
            return self.condition();
        }
        self.group(|this| {
            while this.eat(Terminal::Extension) {}
            this.attributes();
            if this.starts_specifiers(Place::Loop) {
                this.declaration(Place::Loop, this.position);
            }
            // Past the two semicolons that belong here, one more is likelier a slip than the end of
            // a statement.
            for _ in 0..3 {
                this.expression_list();
                this.eat(Terminal::Semicolon);
            }
        });
    }
}
