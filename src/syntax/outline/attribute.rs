//! Skims attributes, whose names may be keywords.

use super::Outliner;
use crate::syntax::terminal::Terminal;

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
                Terminal::OpenParen => self.group(|_| ()),
                _ if self.input.is_word(self.position) => {
                    self.input.mark_identifier(self.position);
                    self.advance();
                }
                _ => return,
            }
        }
    }
}
