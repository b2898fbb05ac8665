//! Skims expressions, for the type names and blocks inside them.

use super::{Form, Outliner, declaration::Place};
use crate::syntax::{
    ast::Control,
    terminal::{Builtin, Terminal},
};

impl Outliner<'_> {
    /// Passes over tokens up to a `,` or `:` of the enclosing construct, or up to a token that no
    /// expression holds.
    pub(super) fn expression(&mut self) {
        use Terminal::*;
        let (start, outer) = (self.position, self.depths[Form::Operators as usize]);
        let (mut open_conditionals, mut right_operands, mut prefixes) = (0, 0, 0);
        let mut follows_operand = false;
        loop {
            let terminal = self.peek();
            if follows_operand && self.seems_to_start_declaration() {
                break;
            }
            follows_operand = match terminal {
                Comma | Colon if open_conditionals == 0 => break,
                OpenBrace if follows_operand || self.position == start => break,
                Semicolon | CloseParen | CloseBracket | CloseBrace | Control(_) | End => break,
                OpenParen | OpenBracket if follows_operand || terminal == OpenBracket => {
                    self.group(|_| ());
                    true
                }
                OpenParen => !self.parentheses_or_cast(),
                OpenBrace => {
                    self.initializer_list();
                    true
                }
                Sizeof | Alignof => self.size_query(),
                Generic | Builtin(_) => {
                    self.arguments_with_types();
                    true
                }
                Attribute => {
                    self.attribute_list();
                    continue;
                }
                Identifier | TypedefName | Number | Character | String | Bool(_) | Nullptr => {
                    self.advance();
                    true
                }
                _ => {
                    self.advance();
                    open_conditionals += usize::from(terminal == Question);
                    open_conditionals -= usize::from(terminal == Colon);
                    right_operands += usize::from(matches!(
                        terminal,
                        Question | Assign(_) | New { assigns: true, .. }
                    ));
                    if follows_operand {
                        follows_operand = matches!(terminal, Increment | Decrement);
                        self.set_depth(Form::Operators, outer + right_operands);
                        continue;
                    }
                    false
                }
            };
            prefixes = if follows_operand { 0 } else { prefixes + 1 };
            self.set_depth(Form::Operators, outer + right_operands + prefixes);
        }
        self.depths[Form::Operators as usize] = outer;
    }

    pub(super) fn expression_list(&mut self) {
        self.expression();
        while self.eat(Terminal::Comma) || self.eat(Terminal::Colon) {
            self.expression();
        }
    }

    /// Passes over parentheses or brackets. `skim` takes as much of their content as it knows.
    pub(super) fn group<R>(&mut self, skim: impl FnOnce(&mut Self) -> R) -> R {
        self.nested(Form::Brackets, |this| {
            this.advance();
            let result = skim(this);
            this.expression_list();
            if matches!(this.peek(), Terminal::CloseParen | Terminal::CloseBracket) {
                this.advance();
            }
            result
        })
    }

    /// Returns whether the parentheses are a cast, so that an operand must follow.
    fn parentheses_or_cast(&mut self) -> bool {
        let holds_type = self.parenthesized_type_or_expression();
        if holds_type && self.peek() == Terminal::OpenBrace {
            self.initializer_list();
            return false;
        }
        holds_type
    }

    /// Returns whether the parentheses hold a type.
    pub(super) fn parenthesized_type_or_expression(&mut self) -> bool {
        self.group(|this| {
            if this.peek() == Terminal::OpenBrace {
                this.block();
                return false;
            }
            this.optional_type_name(Place::Expression)
        })
    }

    /// Passes over `sizeof` and a parenthesis that follows it, and returns whether one does.
    fn size_query(&mut self) -> bool {
        self.advance();
        let has_parentheses = self.peek() == Terminal::OpenParen;
        if has_parentheses {
            self.parentheses_or_cast();
        }
        has_parentheses
    }

    /// `_Generic(...)`, or a builtin that takes a type.
    fn arguments_with_types(&mut self) {
        const TYPE: Option<Place> = Some(Place::TypeName);
        const EITHER: Option<Place> = Some(Place::Expression);
        let (first, others) = match self.peek() {
            Terminal::Builtin(Builtin::VaArg | Builtin::ConvertVector) => (None, TYPE),
            Terminal::Builtin(Builtin::BitCast | Builtin::Offsetof) => (TYPE, None),
            Terminal::Builtin(Builtin::TypesCompatible) => (TYPE, TYPE),
            _ => (EITHER, TYPE),
        };
        self.advance();
        if self.peek() != Terminal::OpenParen {
            return;
        }
        self.group(|this| {
            let mut place = first;
            loop {
                if let Some(place) = place {
                    this.optional_type_name(place);
                }
                this.eat(Terminal::Control(Control::Default));
                this.eat(Terminal::Colon);
                this.expression();
                if !this.eat(Terminal::Comma) {
                    return;
                }
                place = others;
            }
        });
    }

    pub(super) fn initializer_list(&mut self) {
        self.braced_list(|this| {
            // The `=` may be left out after an index, and then a `(` begins no call.
            if this.peek() == Terminal::OpenBracket {
                this.group(|_| ());
            }
            this.expression();
        });
    }

    /// Passes over braces that hold a list with commas.
    pub(super) fn braced_list(&mut self, element: fn(&mut Self)) {
        use Terminal::*;
        self.nested(Form::Braces, |this| {
            this.advance();
            loop {
                element(this);
                match this.peek() {
                    Comma | Colon | CloseParen | CloseBracket => this.advance(),
                    OpenBrace => this.initializer_list(),
                    // A slip for `,`, unless it shows that the `}` is missing.
                    Semicolon if !this.seems_to_lack_closing_brace() => this.advance(),
                    CloseBrace => return this.advance(),
                    _ => return,
                }
            }
        });
    }
}
