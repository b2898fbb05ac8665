//! Skims attributes, whose names may be keywords.

use super::Outliner;
use crate::{support::limits::NESTING, syntax::terminal::Terminal};

impl Outliner<'_> {
    pub(super) fn attributes(&mut self) {
        while self.peek() == Terminal::Attribute
            || self.peek() == Terminal::OpenBracket && self.peek_at(1) == Terminal::OpenBracket
        {
            self.attribute_list();
        }
    }

    /// `__attribute__((...))`, `[[...]]`, or a keyword such as `__arm_in(...)`.
    pub(super) fn attribute_list(&mut self) {
        let is_open =
            |this: &Self| matches!(this.peek(), Terminal::OpenParen | Terminal::OpenBracket);
        self.eat(Terminal::Attribute);
        if !is_open(self) {
            return;
        }
        self.group(|this| {
            if is_open(this) {
                this.group(Self::attribute_names);
            }
        });
    }

    fn attribute_names(&mut self) {
        loop {
            match self.peek() {
                Terminal::End => return,
                Terminal::Comma | Terminal::Colon => self.advance(),
                Terminal::OpenParen => self.group(Self::attribute_arguments),
                _ if self.input.is_word(self.position) => {
                    self.input.mark_identifier(self.position);
                    self.advance();
                }
                _ => return,
            }
        }
    }

    /// Expressions, or for an unknown attribute any tokens in balanced parentheses.
    fn attribute_arguments(&mut self) {
        let start = self.position;
        self.expression_list();
        if self.peek() == Terminal::CloseParen || self.is_guessing {
            return;
        }
        let mut depth = 1;
        let closing = self.input.terminals[start..self.horizon].iter().position(|&terminal| {
            depth += i32::from(terminal == Terminal::OpenParen);
            depth -= i32::from(terminal == Terminal::CloseParen);
            depth == 0 || depth > NESTING as i32
        });
        match closing.filter(|_| depth == 0) {
            Some(offset) => self.position = self.position.max(start + offset),
            None => self.found_fault(),
        }
    }
}
