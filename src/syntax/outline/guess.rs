//! Guesses at what a faulty item was meant to be, so that one mistake gives one error.
//!
//! They go by line breaks and by what undeclared names look like, so they can be wrong. That is why
//! each answers "no" until the item is known to be faulty.

use super::{Binding, Outliner, declaration::Place};
use crate::syntax::terminal::Terminal::{self, *};

impl Outliner<'_> {
    /// Whether a name is next that is no type, but stands where nothing else makes sense. Marked as
    /// a type, it gets past the grammar, and sema reports it as unknown.
    pub(super) fn seems_to_name_type(&self, place: Place, is_first_specifier: bool) -> bool {
        if !self.is_guessing {
            return false;
        }
        let Some(binding) = self.binding_at(0) else { return false };
        let needs_type = matches!(place, Place::Member | Place::Parameter | Place::TypeName);
        if needs_type && is_first_specifier {
            return true;
        }
        let may_be_value = matches!(place, Place::Block | Place::Loop | Place::Expression);
        if binding != Binding::Undeclared && may_be_value && is_first_specifier {
            return false;
        }
        if self.peek_at(1).is_specifier() {
            // On another line, it is likelier that a `;` is missing.
            return is_first_specifier || !self.input.starts_line(self.position + 1);
        }
        let stars = (1..).take_while(|&offset| self.peek_at(offset) == Terminal::STAR).count();
        let (next, after_next) = (self.peek_at(stars + 1), self.peek_at(stars + 2));
        match place {
            Place::Expression | Place::TypeName if !is_first_specifier => true,
            Place::Expression => {
                let operand_follows = matches!(
                    after_next,
                    Identifier | Number | Character | String | OpenBrace | Prefix(_) | Sizeof
                );
                next == CloseParen && (stars > 0 || operand_follows) || next.is_specifier()
            }
            _ if stars == 0 => next == Identifier,
            Place::Block | Place::Loop if is_first_specifier => {
                let ends_declarator = matches!(after_next, Semicolon | Comma | Assign(None));
                next.is_specifier() || next == Identifier && ends_declarator
            }
            _ => true,
        }
    }

    /// Whether a declaration begins on a new line here, after one that lacks its `;`.
    pub(super) fn seems_to_start_declaration(&self) -> bool {
        self.is_guessing && self.starts_known_specifiers() && self.input.starts_line(self.position)
    }

    /// The same after a declarator, where an unknown type may begin it too.
    pub(super) fn seems_to_follow_declaration(&self) -> bool {
        self.is_guessing
            && self.starts_specifiers(Place::Block)
            && self.input.starts_line(self.position)
    }

    /// Whether another type follows the body of a struct, union or enum, which then lacks its `;`.
    pub(super) fn seems_to_start_another_type(&self) -> bool {
        if !self.is_guessing {
            return false;
        }
        let is_plain = |it| matches!(it, Storage(_) | Qualifier(_) | Inline | Noreturn);
        let offset = (0..).take_while(|&offset| is_plain(self.peek_at(offset))).count();
        let declarator_follows = matches!(self.peek_at(offset + 1), Identifier | Terminal::STAR);
        self.peek_at(offset).is_type_specifier()
            || self.binding_at(offset) == Some(Binding::Type) && declarator_follows
    }

    /// Whether the file has more `{` than `}`, so that open braces may have to end without one.
    pub(super) fn seems_to_lack_closing_brace(&self) -> bool {
        let count = |brace| self.input.terminals.iter().filter(|&&it| it == brace).count();
        self.is_guessing
            && *self.lacks_closing_brace.get_or_init(|| count(OpenBrace) > count(CloseBrace))
    }
}
