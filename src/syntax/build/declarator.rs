//! Declarators, parameters and type names.

use super::{Builder, List};
use crate::syntax::{
    ast::*,
    grammar::{Cursor, Next, Rule},
    terminal::Terminal,
};

/// A declarator's parts, gathered from all levels of its parentheses.
#[derive(Default)]
struct Parts<'a> {
    name: Option<Name>,
    derivations: List<Derivation<'a>>,
    attributes: Vec<Attribute<'a>>,
}

impl<'a> Builder<'a, '_> {
    /// The attributes and the declarator that are next in `parent`. Either may be absent.
    pub(super) fn attributed_declarator(&mut self, parent: &mut Cursor) -> Declarator<'a> {
        let mut parts = Parts::default();
        if let Some(attributes) = parent.child_if(Rule::attribute_lists) {
            self.attributes(attributes, &mut parts.attributes);
        }
        let span = match parent.peek() {
            Next::Child(Rule::declarator | Rule::abstract_declarator) => {
                let node = parent.child();
                let span = self.span(&node);
                self.declarator(node, &mut parts);
                span
            }
            _ => self.input.last_span(parent.position - 1),
        };
        let (derivations, attributes) =
            (self.slice(&parts.derivations), self.slice(&parts.attributes));
        Declarator { name: parts.name, derivations, attributes, span }
    }

    fn declarator(&mut self, mut node: Cursor, parts: &mut Parts<'a>) {
        let mut pointers = List::new();
        while let Some(mut pointer) = node.child_if(Rule::pointer) {
            pointer.token();
            let kind = DerivationKind::Pointer(self.specifiers(&mut pointer));
            pointers.push(Derivation { kind, keywords: &[], span: self.span(&pointer) });
        }
        if node.eat(Terminal::Identifier) {
            parts.name = Some(self.name_at(node.position - 1));
        }
        while let Some((rule, child)) = node.next_child() {
            match rule {
                Rule::name => parts.name = Some(self.name(child)),
                Rule::attribute_lists => self.attributes(child, &mut parts.attributes),
                Rule::array_suffix => parts.derivations.push(self.array_suffix(child)),
                Rule::function_suffix => {
                    let mut function = self.function_suffix(child);
                    function.keywords = self.keywords_after_parameters(&mut node, parts);
                    parts.derivations.push(function);
                }
                _ => self.declarator(child, parts),
            }
        }
        parts.derivations.extend(pointers.into_iter().rev());
    }

    /// Other attributes among them belong to the declaration.
    fn keywords_after_parameters(
        &mut self,
        parent: &mut Cursor,
        parts: &mut Parts<'a>,
    ) -> &'a [Attribute<'a>] {
        let Some(lists) = parent.child_if(Rule::attribute_lists) else { return &[] };
        let first = parts.attributes.len();
        self.attributes(lists, &mut parts.attributes);
        let keywords: Vec<_> = parts.attributes.extract_if(first.., |it| it.is_keyword).collect();
        self.slice(&keywords)
    }

    fn array_suffix(&mut self, mut node: Cursor) -> Derivation<'a> {
        node.token();
        let qualifiers = self.specifiers(&mut node);
        let length = match node.peek() {
            Next::Token(Terminal::STAR) => ArrayLength::Star,
            Next::Child(_) => ArrayLength::Expr(self.boxed_expression(node.child())),
            _ => ArrayLength::Omitted,
        };
        Derivation {
            kind: DerivationKind::Array(Array { qualifiers, length }),
            keywords: &[],
            span: self.span(&node),
        }
    }

    fn function_suffix(&mut self, mut node: Cursor) -> Derivation<'a> {
        node.token();
        let parameters = match node.peek() {
            Next::Token(Terminal::Identifier | Terminal::CloseParen) => {
                let positions = (node.position..node.end - 1).step_by(2);
                let names = positions.map(|position| self.name_at(position));
                Parameters::Names(self.bump.alloc_slice_fill_iter(names))
            }
            _ => {
                let mut parameters = List::new();
                while let Some(mut parameter) = node.child_if(Rule::parameter) {
                    let specifiers = self.optional_specifiers(&mut parameter);
                    let declarator = self.attributed_declarator(&mut parameter);
                    parameters.push(Parameter {
                        specifiers,
                        declarator,
                        span: self.span(&parameter),
                    });
                    node.eat(Terminal::Comma);
                }
                let is_variadic = node.eat(Terminal::Ellipsis);
                Parameters::Prototype { parameters: self.slice(&parameters), is_variadic }
            }
        };
        Derivation {
            kind: DerivationKind::Function(parameters),
            keywords: &[],
            span: self.span(&node),
        }
    }

    pub(super) fn type_name(&mut self, mut node: Cursor) -> &'a TypeName<'a> {
        self.type_name_in(&mut node)
    }

    /// The specifiers and the optional declarator that are next in `parent`.
    pub(super) fn type_name_in(&mut self, parent: &mut Cursor) -> &'a TypeName<'a> {
        let start = parent.position;
        let specifiers = self.optional_specifiers(parent);
        let mut declarator = self.attributed_declarator(parent);
        if let Some(Name { symbol, span }) = declarator.name.take() {
            let message = format!("expected only a type here, without the name '{symbol}'");
            self.diagnostics.error(span, message);
        }
        self.alloc(TypeName { specifiers, declarator, span: self.span_since(start, parent) })
    }

    /// The next child of `parent`, after any tokens.
    pub(super) fn type_or_expression(&mut self, parent: &mut Cursor) -> TypeOrExpr<'a> {
        match parent.next_child().expect("the grammar requires an operand") {
            (Rule::type_name, node) => TypeOrExpr::Type(self.type_name(node)),
            (_, node) => TypeOrExpr::Expr(self.boxed_expression(node)),
        }
    }
}
