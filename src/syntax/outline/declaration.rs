//! Skims declarations, to mark the typedef names that they use and to bind those they declare.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Binding, Form, ItemKind, Outliner};
use crate::{
    preprocess::Spelling,
    syntax::{
        ast::{Qualifier, StorageClass},
        terminal::Terminal,
    },
};

/// Where specifiers stand, which decides what an unknown name among them can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    File,
    Block,
    /// The first clause of a `for`.
    Loop,
    Member,
    Parameter,
    TypeName,
    /// Where a type name or an expression may stand.
    Expression,
}

#[derive(Default)]
struct Specifiers {
    is_typedef: bool,
    /// They end with a struct, union or enum that lacks its `;`.
    break_off: bool,
}

#[derive(Default)]
struct Declarator {
    name: Option<usize>,
    derivations: usize,
    /// Present if the name is that of a function.
    parameters: Option<Parameters>,
}

#[derive(Default)]
struct Parameters {
    /// What the list declares, which is in scope again in the function's body.
    declared: SmallVec<[Spelling; 8]>,
    /// The positions of an old-style list of names.
    name_list: Range<usize>,
}

impl Outliner<'_> {
    /// A declaration or a function definition, whose item began at `start`.
    pub(super) fn declaration(&mut self, place: Place, start: usize) {
        while self.eat(Terminal::Extension) {}
        let specifiers = self.specifiers(place);
        if specifiers.break_off {
            return;
        }
        let binding = if specifiers.is_typedef { Binding::Type } else { Binding::Value };
        loop {
            let declarator = self.declarator(place);
            if let Some(name) = declarator.name.filter(|_| place != Place::Member) {
                self.declare(name, binding);
            }
            if let Some(parameters) = declarator.parameters {
                let is_old_style = !parameters.name_list.is_empty();
                if self.peek() == Terminal::OpenBrace && place != Place::Loop
                    || is_old_style && self.starts_specifiers(Place::Block)
                {
                    self.function_name = declarator.name;
                    return self.function_body(&parameters, place, start);
                }
                // Only a definition has a list of names, so these were meant as types.
                for position in parameters.name_list.step_by(2) {
                    self.input.mark_typedef_name(position);
                    self.found_fault();
                }
            }
            self.after_declarator();
            if self.seems_to_follow_declaration() {
                return;
            }
            if !self.eat(Terminal::Comma) {
                break;
            }
        }
        if place != Place::Loop {
            self.finish_item();
        }
    }

    /// An asm label, a width or an initializer, and the attributes after the first two.
    fn after_declarator(&mut self) {
        if self.peek() == Terminal::Asm && self.peek_at(1) == Terminal::OpenParen {
            self.advance();
            self.group(|_| ());
            self.attributes();
        }
        if self.peek() == Terminal::OpenBrace {
            self.initializer_list();
        } else if self.eat(Terminal::Colon) || self.peek() == Terminal::EQUALS {
            self.expression();
        }
    }

    fn function_body(&mut self, parameters: &Parameters, place: Place, start: usize) {
        if place == Place::File {
            self.items[0].kind = ItemKind::Function;
        } else if self.seems_to_lack_closing_brace() {
            // The definition is not nested: the braces before it were not closed. End them here.
            self.position = start;
            self.horizon = self.horizon.min(start);
            return;
        } else {
            self.found_fault();
        }
        self.scoped(|this| {
            for &name in &parameters.declared {
                this.scopes.declare(name, Binding::Value);
            }
            while this.starts_specifiers(Place::Block) || this.peek() == Terminal::Attribute {
                let start = this.position;
                this.declaration(Place::Loop, start);
                if !this.eat(Terminal::Semicolon) {
                    break;
                }
            }
            if this.peek() == Terminal::OpenBrace {
                this.block();
            }
        });
    }

    /// Passes over a type name if one is next, and returns whether one is.
    pub(super) fn optional_type_name(&mut self, place: Place) -> bool {
        let is_next = self.starts_specifiers(place) || self.peek() == Terminal::Attribute;
        if is_next {
            self.specifiers(place);
            self.declarator(Place::TypeName);
        }
        is_next
    }

    pub(super) fn starts_specifiers(&self, place: Place) -> bool {
        self.starts_known_specifiers() || self.seems_to_name_type(place, true)
    }

    pub(super) fn starts_known_specifiers(&self) -> bool {
        self.peek().is_specifier() || self.binding_at(0) == Some(Binding::Type)
    }

    /// Whether the name that is next specifies a type, given that none has been specified yet.
    fn names_type(&self, place: Place, is_first_specifier: bool) -> bool {
        // `auto T = 1` declares `T`, and infers its type.
        let is_declared = !is_first_specifier && self.peek_at(1) == Terminal::EQUALS;
        self.binding_at(0) == Some(Binding::Type) && !is_declared
            || self.seems_to_name_type(place, is_first_specifier)
    }

    fn specifiers(&mut self, place: Place) -> Specifiers {
        use Terminal::*;
        let mut specifiers = Specifiers::default();
        let (mut has_type, mut has_body, mut is_first) = (false, false, true);
        loop {
            self.attributes();
            let terminal = self.peek();
            let has_operand = self.peek_at(1) == OpenParen;
            if has_body && terminal.is_type_specifier() {
                self.found_fault();
            }
            match terminal {
                Identifier | TypedefName if !has_type && self.names_type(place, is_first) => {
                    self.input.mark_typedef_name(self.position);
                    self.advance();
                    has_type = true;
                }
                Record(_) | Enum => {
                    has_body = self.tagged_type();
                    if has_body && self.seems_to_start_another_type() {
                        specifiers.break_off = true;
                        return specifiers;
                    }
                }
                Typeof | TypeofUnqualified | BitInt | Alignas if has_operand => {
                    self.advance();
                    // In `typeof(__builtin_x) y`, the undeclared name must not be guessed to be a type.
                    if self.binding_at(1) == Some(Binding::Undeclared)
                        && self.peek_at(2) == CloseParen
                    {
                        self.group(|_| ());
                    } else {
                        self.parenthesized_type_or_expression();
                    }
                }
                Qualifier(self::Qualifier::Atomic) if has_operand => {
                    self.advance();
                    self.group(|this| this.optional_type_name(Place::TypeName));
                    has_type = true;
                }
                _ if terminal.is_specifier() => self.advance(),
                _ => return specifiers,
            }
            specifiers.is_typedef |= terminal == Storage(StorageClass::Typedef);
            has_type |= terminal.is_type_specifier();
            is_first = false;
        }
    }

    /// A struct, union or enum specifier. Returns whether it has a body.
    fn tagged_type(&mut self) -> bool {
        let is_enum = self.peek() == Terminal::Enum;
        self.advance();
        self.attributes();
        self.eat(Terminal::Identifier);
        let type_follows =
            self.peek_at(1).is_specifier() || self.binding_at(1) == Some(Binding::Type);
        if is_enum && type_follows && self.eat(Terminal::Colon) {
            self.nested(Form::Derivations, |this| this.specifiers(Place::TypeName));
        }
        let has_body = self.peek() == Terminal::OpenBrace;
        if has_body && is_enum {
            self.braced_list(Self::enumerator);
        } else if has_body {
            self.braced_items(ItemKind::Member, Self::member_item);
        }
        has_body
    }

    fn member_item(&mut self) {
        self.declaration(Place::Member, self.position);
    }

    fn enumerator(&mut self) {
        let name = self.position;
        let has_name = self.eat(Terminal::Identifier);
        self.attributes();
        self.expression();
        if has_name {
            self.declare(name, Binding::Value);
        }
    }

    fn declarator(&mut self, place: Place) -> Declarator {
        self.attributes();
        let mut pointers = 0;
        while self.eat(Terminal::STAR) {
            pointers += 1;
            self.count_derivations(pointers);
            self.attributes();
            while matches!(self.peek(), Terminal::Qualifier(_)) {
                self.advance();
                self.attributes();
            }
        }
        let mut declarator = Declarator::default();
        if self.eat(Terminal::Identifier) {
            declarator.name = Some(self.position - 1);
        } else if self.peek() == Terminal::OpenParen {
            declarator = self.group(|this| this.parenthesized_declarator(place));
        }
        loop {
            self.attributes();
            match self.peek() {
                Terminal::OpenBracket => self.group(|_| ()),
                Terminal::OpenParen => {
                    let belongs_to_name = declarator.name.is_some() && declarator.derivations == 0;
                    let may_be_names = belongs_to_name && place == Place::File;
                    let parameters = self.group(|this| this.parameters(may_be_names));
                    if belongs_to_name {
                        declarator.parameters = Some(parameters);
                    }
                }
                _ => break,
            }
            declarator.derivations += 1;
            self.count_derivations(declarator.derivations + pointers);
        }
        declarator.derivations += pointers;
        self.count_derivations(declarator.derivations);
        declarator
    }

    fn count_derivations(&mut self, count: usize) {
        let outer = self.depths[Form::Derivations as usize];
        self.set_depth(Form::Derivations, outer + count);
        self.depths[Form::Derivations as usize] = outer;
    }

    /// What follows a `(` where a declarator's name could be: a declarator, or else the parameters
    /// of a function that has no name.
    fn parenthesized_declarator(&mut self, place: Place) -> Declarator {
        self.attributes();
        let may_lack_name = matches!(place, Place::Parameter | Place::TypeName);
        if may_lack_name && self.starts_known_specifiers() {
            self.parameters(false);
            return Declarator { derivations: 1, ..Declarator::default() };
        }
        self.declarator(place)
    }

    fn parameters(&mut self, may_be_names: bool) -> Parameters {
        let start = self.position;
        let scope = self.scopes.open();
        let is_name_list = may_be_names && self.is_name_list();
        loop {
            if !is_name_list {
                if self.binding_at(0).is_some_and(|name| name != Binding::Type) {
                    // A parameter has no type, and this is no definition's list of names.
                    self.found_fault();
                }
                self.specifiers(Place::Parameter);
            }
            if let Some(name) = self.declarator(Place::Parameter).name {
                self.declare(name, Binding::Value);
            }
            self.expression();
            if !self.eat(Terminal::Comma) {
                break;
            }
        }
        let declared = self.scopes.declared_in(scope).collect();
        self.scopes.close(scope);
        Parameters { declared, name_list: start..if is_name_list { self.position } else { start } }
    }

    fn is_name_list(&self) -> bool {
        let is_name = |offset| self.binding_at(offset).is_some_and(|name| name != Binding::Type);
        let mut offset = 0;
        while is_name(offset) && self.peek_at(offset + 1) == Terminal::Comma {
            offset += 2;
        }
        is_name(offset) && self.peek_at(offset + 1) == Terminal::CloseParen
    }
}
