//! Declarations, function definitions and initializers.

use super::{Builder, List};
use crate::syntax::{
    ast::*,
    grammar::{Cursor, Next, Rule},
    terminal::Terminal,
};

impl<'a> Builder<'a, '_> {
    /// Also takes an `external_declaration`.
    pub(super) fn declaration(&mut self, mut node: Cursor) -> &'a Declaration<'a> {
        let specifiers = self.optional_specifiers(&mut node);
        let mut declarators = List::new();
        while !node.eat(Terminal::Semicolon) {
            node.eat(Terminal::Comma);
            declarators.push(self.init_declarator(&mut node));
        }
        let declarators = self.slice(&declarators);
        self.alloc(Declaration { specifiers, declarators, span: self.span(&node) })
    }

    fn init_declarator(&mut self, node: &mut Cursor) -> InitDeclarator<'a> {
        let mut declarator = self.attributed_declarator(node);
        let asm_label = node.child_if(Rule::asm_label).map(|mut label| self.string(label.child()));
        self.extend_attributes(&mut declarator.attributes, node);
        let initializer = node.eat(Terminal::EQUALS).then(|| self.initializer(node));
        InitDeclarator { declarator, asm_label, initializer }
    }

    pub(super) fn function_definition(&mut self, mut node: Cursor) -> ExternalItem<'a> {
        let specifiers = self.optional_specifiers(&mut node);
        let declarator = self.attributed_declarator(&mut node);
        let first_derivation = declarator.derivations.first().map(|derivation| derivation.kind);
        if !matches!(first_derivation, Some(DerivationKind::Function(_))) {
            self.diagnostics
                .error(declarator.span, "only a function can have a body")
                .help("add a parameter list such as '(void)', or '=' before an initializer");
            return ExternalItem::Invalid(self.invalid(&node));
        }
        let mut parameter_declarations = List::new();
        while let Some(declaration) = node.child_if(Rule::declaration) {
            parameter_declarations.push(*self.declaration(declaration));
        }
        let parameter_declarations = self.slice(&parameter_declarations);
        let body = self.block(node.child());
        let function = FunctionDefinition { specifiers, declarator, parameter_declarations, body };
        ExternalItem::Function(self.alloc(function))
    }

    pub(super) fn static_assertion(&mut self, mut node: Cursor) -> &'a StaticAssertion<'a> {
        let condition = self.boxed_expression(node.child());
        let message = node.next_child().map(|(_, message)| self.string(message));
        self.alloc(StaticAssertion { condition, message })
    }

    fn initializer(&mut self, node: &mut Cursor) -> Initializer<'a> {
        match node.child_if(Rule::initializer_list) {
            Some(list) => Initializer::List(self.initializer_list(list)),
            None => Initializer::Expr(self.boxed_expression(node.child())),
        }
    }

    pub(super) fn initializer_list(&mut self, mut node: Cursor) -> &'a InitializerList<'a> {
        let mut elements = List::new();
        node.token();
        while !node.eat(Terminal::CloseBrace) {
            let designators = match node.child_if(Rule::designation) {
                Some(mut designation) => self.designators(&mut designation),
                None => &[],
            };
            elements.push(InitializerElement { designators, value: self.initializer(&mut node) });
            node.eat(Terminal::Comma);
        }
        self.alloc(InitializerList { elements: self.slice(&elements), span: self.span(&node) })
    }

    /// All the children that remain in a `designation` or a `member_path`.
    pub(super) fn designators(&mut self, node: &mut Cursor) -> &'a [Designator<'a>] {
        let mut designators = List::new();
        while let Some((rule, child)) = node.next_child() {
            designators.push(match (rule, node.peek()) {
                (Rule::name, _) => Designator::Member(self.name(child)),
                (_, Next::Token(Terminal::Ellipsis)) => {
                    let first = self.boxed_expression(child);
                    Designator::Range(first, self.boxed_expression(node.child()))
                }
                _ => Designator::Index(self.boxed_expression(child)),
            });
        }
        self.slice(&designators)
    }
}
