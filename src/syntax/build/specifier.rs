//! Specifiers: keywords, structs, unions, enums and attributes.

use std::ops::Range;

use super::{Builder, List};
use crate::syntax::{
    ast::*,
    grammar::{self, Cursor, Next, Rule},
    terminal::Terminal,
};

impl<'a> Builder<'a, '_> {
    /// The `specifiers` that are next in `parent`, or the attributes that stand in for them.
    pub(super) fn optional_specifiers(&mut self, parent: &mut Cursor) -> &'a [Specifier<'a>] {
        match parent.child_if(Rule::specifiers) {
            Some(mut node) => self.specifiers(&mut node),
            None => self.specifiers(parent),
        }
    }

    /// As many specifiers as are next in `node`.
    pub(super) fn specifiers(&mut self, node: &mut Cursor) -> &'a [Specifier<'a>] {
        let mut specifiers = List::new();
        loop {
            let start = node.position;
            let kind = match node.peek() {
                Next::Child(Rule::attribute_lists | Rule::gnu_attributes) => {
                    let mut attributes = Vec::new();
                    self.attributes(node.child(), &mut attributes);
                    specifiers.extend(self.slice(&attributes).iter().map(|attribute| Specifier {
                        kind: SpecifierKind::Attribute(attribute),
                        span: attribute.span,
                    }));
                    continue;
                }
                Next::Child(rule) => self.compound_specifier(rule, node),
                Next::Token(terminal) => self.word_specifier(terminal, node),
                Next::End => None,
            };
            match kind {
                Some(kind) => {
                    specifiers.push(Specifier { kind, span: self.span_since(start, node) })
                }
                None => return self.slice(&specifiers),
            }
        }
    }

    fn word_specifier(&self, terminal: Terminal, node: &mut Cursor) -> Option<SpecifierKind<'a>> {
        let kind = match terminal {
            Terminal::TypedefName => SpecifierKind::TypedefName(self.name_at(node.position)),
            Terminal::Type(keyword) => SpecifierKind::Keyword(keyword),
            Terminal::Storage(class) => SpecifierKind::Storage(class),
            Terminal::Qualifier(qualifier) => SpecifierKind::Qualifier(qualifier),
            Terminal::Inline => SpecifierKind::Inline,
            Terminal::Noreturn => SpecifierKind::Noreturn,
            _ => return None,
        };
        node.token();
        Some(kind)
    }

    fn compound_specifier(&mut self, rule: Rule, parent: &mut Cursor) -> Option<SpecifierKind<'a>> {
        Some(match rule {
            Rule::record => SpecifierKind::Record(self.record(parent.child())),
            Rule::enumeration => SpecifierKind::Enum(self.enumeration(parent.child())),
            Rule::atomic_type => SpecifierKind::Atomic(self.type_name(parent.child().child())),
            Rule::bit_int => SpecifierKind::BitInt(self.boxed_expression(parent.child().child())),
            Rule::alignment => SpecifierKind::Alignas(self.type_or_expression(&mut parent.child())),
            Rule::typeof_specifier => {
                let mut node = parent.child();
                match node.token() {
                    Terminal::Typeof => SpecifierKind::Typeof(self.type_or_expression(&mut node)),
                    _ => SpecifierKind::TypeofUnqualified(self.type_or_expression(&mut node)),
                }
            }
            _ => return None,
        })
    }

    fn record(&mut self, mut node: Cursor) -> &'a Record<'a> {
        let Terminal::Record(kind) = node.token() else { unreachable!("a record's keyword") };
        let mut attributes = self.optional_attributes(&mut node);
        let tag = node.child_if(Rule::name).map(|tag| self.name(tag));
        let members = node.eat(Terminal::OpenBrace).then(|| {
            let mut members = List::new();
            while !node.eat(Terminal::CloseBrace) {
                match node.peek() {
                    Next::Child(rule) => members.push(self.member_item(rule, node.child())),
                    _ => _ = node.token(),
                }
            }
            self.slice(&members)
        });
        self.extend_attributes(&mut attributes, &mut node);
        self.alloc(Record { kind, attributes, tag, members })
    }

    fn member_item(&mut self, rule: Rule, node: Cursor) -> MemberItem<'a> {
        match rule {
            Rule::member_declaration => MemberItem::Declaration(self.member_declaration(node)),
            Rule::static_assertion => MemberItem::StaticAssertion(self.static_assertion(node)),
            Rule::pragma => MemberItem::Pragma(self.pragma(node)),
            _ => MemberItem::Invalid(self.invalid(&node)),
        }
    }

    fn member_declaration(&mut self, mut node: Cursor) -> &'a MemberDeclaration<'a> {
        let specifiers = self.optional_specifiers(&mut node);
        let mut declarators = List::new();
        while !node.eat(Terminal::Semicolon) {
            node.eat(Terminal::Comma);
            let mut declarator = self.attributed_declarator(&mut node);
            let width = node.eat(Terminal::Colon).then(|| self.boxed_expression(node.child()));
            self.extend_attributes(&mut declarator.attributes, &mut node);
            declarators.push(MemberDeclarator { declarator, width });
        }
        let declarators = self.slice(&declarators);
        self.alloc(MemberDeclaration { specifiers, declarators, span: self.span(&node) })
    }

    fn enumeration(&mut self, mut node: Cursor) -> &'a Enum<'a> {
        node.token();
        let mut attributes = self.optional_attributes(&mut node);
        let tag = node.child_if(Rule::name).map(|tag| self.name(tag));
        let underlying = node.eat(Terminal::Colon).then(|| self.type_name_in(&mut node));
        let enumerators = node.eat(Terminal::OpenBrace).then(|| {
            let mut enumerators = List::new();
            while !node.eat(Terminal::CloseBrace) {
                enumerators.push(self.enumerator(node.child()));
                node.eat(Terminal::Comma);
            }
            self.slice(&enumerators)
        });
        self.extend_attributes(&mut attributes, &mut node);
        self.alloc(Enum { attributes, tag, underlying, enumerators })
    }

    fn enumerator(&mut self, mut node: Cursor) -> Enumerator<'a> {
        let name = self.name(node.child());
        let attributes = self.optional_attributes(&mut node);
        let value = node.eat(Terminal::EQUALS).then(|| self.boxed_expression(node.child()));
        Enumerator { name, attributes, value }
    }

    pub(super) fn optional_attributes(&mut self, parent: &mut Cursor) -> &'a [Attribute<'a>] {
        let mut attributes: &[_] = &[];
        self.extend_attributes(&mut attributes, parent);
        attributes
    }

    /// Adds the attributes that are next in `parent`, if any are.
    pub(super) fn extend_attributes(
        &mut self,
        known: &mut &'a [Attribute<'a>],
        parent: &mut Cursor,
    ) {
        if let Next::Child(Rule::attribute_lists | Rule::gnu_attributes) = parent.peek() {
            let mut attributes = known.to_vec();
            self.attributes(parent.child(), &mut attributes);
            *known = self.slice(&attributes);
        }
    }

    pub(super) fn attributes(&mut self, mut node: Cursor, attributes: &mut Vec<Attribute<'a>>) {
        loop {
            match node.peek() {
                Next::Child(Rule::keyword_attribute) => {
                    attributes.push(self.keyword_attribute(node.child()))
                }
                Next::Child(_) => attributes.push(self.attribute(node.child())),
                Next::Token(_) => _ = node.token(),
                Next::End => return,
            }
        }
    }

    fn attribute(&mut self, mut node: Cursor) -> Attribute<'a> {
        let first = self.name(node.child());
        let (namespace, name) = match node.next_child() {
            Some((_, second)) => (Some(first), self.name(second)),
            None => (None, first),
        };
        let arguments = self.attribute_arguments(node.position..node.end);
        Attribute { namespace, name, arguments, is_keyword: false, span: self.span(&node) }
    }

    fn keyword_attribute(&mut self, node: Cursor) -> Attribute<'a> {
        let (name, span) = (self.name_at(node.start), self.span(&node));
        let arguments = self.attribute_arguments(node.start + 1..node.end);
        Attribute { namespace: None, name, arguments, is_keyword: true, span }
    }

    fn attribute_arguments(&mut self, positions: Range<usize>) -> Option<&'a [Expr<'a>]> {
        if positions.is_empty() {
            return Some(&[]);
        }
        let input = self.input;
        let codes = &input.codes[positions.clone()];
        let nodes = grammar::parse(Rule::whole_attribute_arguments, codes, positions.start).ok()?;
        Some(self.arguments(&mut Cursor::new(&input.terminals, &nodes, positions)))
    }
}
