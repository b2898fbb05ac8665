//! Blocks, labels and statements.

use super::{Builder, List};
use crate::syntax::{
    ast::*,
    grammar::{Cursor, Next, Rule},
    terminal::Terminal,
};

impl<'a> Builder<'a, '_> {
    pub(super) fn block(&mut self, node: Cursor) -> Block<'a> {
        let (closing_brace, span) = (self.input.last_span(node.end - 1), self.span(&node));
        let items = self.block_items(node);
        Block { items: self.slice(&items), closing_brace, span }
    }

    /// The children of a `block` or a `statement`, with each label on the statement after it.
    fn block_items(&mut self, mut node: Cursor) -> List<BlockItem<'a>> {
        let (mut items, mut labels) = (List::new(), Vec::new());
        while let Some((rule, child)) = node.next_child() {
            let item = match rule {
                Rule::label => {
                    labels.push(self.label(child));
                    continue;
                }
                Rule::unlabeled_statement => {
                    let statement = self.unlabeled_statement(child, self.slice(&labels));
                    labels.clear();
                    BlockItem::Statement(statement)
                }
                Rule::declaration => BlockItem::Declaration(self.declaration(child)),
                Rule::static_assertion => BlockItem::StaticAssertion(self.static_assertion(child)),
                Rule::local_labels => BlockItem::LocalLabels(self.names(child)),
                Rule::pragma => BlockItem::Pragma(self.pragma(child)),
                _ => BlockItem::Invalid(self.invalid(&child)),
            };
            items.extend(self.empty_statement_for(&mut labels));
            items.push(item);
        }
        items.extend(self.empty_statement_for(&mut labels));
        items
    }

    fn empty_statement_for(&self, labels: &mut Vec<Label<'a>>) -> Option<BlockItem<'a>> {
        let (kind, span) = (StatementKind::Empty, labels.last()?.span);
        let statement = Statement { labels: self.slice(labels), attributes: &[], kind, span };
        labels.clear();
        Some(BlockItem::Statement(self.alloc(statement)))
    }

    /// The `statement` that is the next child of `parent`, after any tokens.
    fn body(&mut self, parent: &mut Cursor) -> &'a Statement<'a> {
        let node = parent.child();
        let positions = node.start..node.end;
        match self.block_items(node)[..] {
            [BlockItem::Statement(statement)] => statement,
            ref items => {
                let closing_brace = self.input.last_span(positions.end - 1);
                let span = self.span_of(positions);
                let block = self.alloc(Block { items: self.slice(items), closing_brace, span });
                let kind = StatementKind::Block(block);
                self.alloc(Statement { labels: &[], attributes: &[], kind, span })
            }
        }
    }

    fn label(&mut self, mut node: Cursor) -> Label<'a> {
        let mut attributes = self.optional_attributes(&mut node);
        let kind = if let Some(name) = node.child_if(Rule::name) {
            LabelKind::Named(self.name(name))
        } else if node.token() == Terminal::Control(Control::Case) {
            let first = self.boxed_expression(node.child());
            let last = node.eat(Terminal::Ellipsis).then(|| self.boxed_expression(node.child()));
            LabelKind::Case { first, last }
        } else {
            LabelKind::Default
        };
        node.token();
        self.extend_attributes(&mut attributes, &mut node);
        Label { kind, attributes, span: self.span(&node) }
    }

    fn unlabeled_statement(
        &mut self,
        mut node: Cursor,
        labels: &'a [Label<'a>],
    ) -> &'a Statement<'a> {
        let attributes = self.optional_attributes(&mut node);
        let kind = match node.peek() {
            Next::Child(Rule::block) => {
                let block = self.block(node.child());
                StatementKind::Block(self.alloc(block))
            }
            Next::Child(_) => StatementKind::Expr(self.boxed_expression(node.child())),
            _ => match node.token() {
                Terminal::Control(keyword) => self.control_statement(keyword, &mut node),
                Terminal::Asm => StatementKind::Asm(self.asm(&mut node)),
                _ => StatementKind::Empty,
            },
        };
        self.alloc(Statement { labels, attributes, kind, span: self.span(&node) })
    }

    fn control_statement(&mut self, keyword: Control, node: &mut Cursor) -> StatementKind<'a> {
        match keyword {
            Control::If => self.branches(node),
            Control::Switch => StatementKind::Switch {
                value: self.boxed_expression(node.child()),
                body: self.body(node),
            },
            Control::While => StatementKind::While {
                condition: self.boxed_expression(node.child()),
                body: self.body(node),
            },
            Control::Do => StatementKind::DoWhile {
                body: self.body(node),
                condition: self.boxed_expression(node.child()),
            },
            Control::For => StatementKind::For(self.for_loop(node)),
            Control::Goto => match node.child_if(Rule::name) {
                Some(label) => StatementKind::Goto(self.name(label)),
                None => StatementKind::ComputedGoto(self.boxed_expression(node.child())),
            },
            Control::Continue => StatementKind::Continue,
            Control::Break => StatementKind::Break,
            Control::Return => StatementKind::Return(self.optional_expression(node)),
            Control::Else | Control::Case | Control::Default => {
                unreachable!("no statement begins with {keyword:?}")
            }
        }
    }

    fn branches(&mut self, node: &mut Cursor) -> StatementKind<'a> {
        let mut branches = List::new();
        let otherwise = loop {
            let condition = self.boxed_expression(node.child());
            branches.push(Branch { condition, body: self.body(node) });
            if !node.eat(Terminal::Control(Control::Else)) {
                break None;
            }
            if !node.eat(Terminal::Control(Control::If)) {
                break Some(self.body(node));
            }
        };
        StatementKind::If { branches: self.slice(&branches), otherwise }
    }

    fn for_loop(&mut self, node: &mut Cursor) -> &'a For<'a> {
        node.token();
        while node.eat(Terminal::Extension) {}
        let start = match node.peek() {
            Next::Child(Rule::declaration) => {
                Some(ForStart::Declaration(self.declaration(node.child())))
            }
            Next::Child(Rule::static_assertion) => {
                Some(ForStart::StaticAssertion(self.static_assertion(node.child())))
            }
            _ => self.optional_expression(node).map(ForStart::Expr),
        };
        let condition = self.optional_expression(node);
        let step = self.optional_expression(node);
        let body = self.body(node);
        self.alloc(For { start, condition, step, body })
    }

    /// An optional expression and the token that ends it.
    fn optional_expression(&mut self, node: &mut Cursor) -> Option<&'a Expr<'a>> {
        let expression = node.child_if(Rule::expression).map(|child| self.boxed_expression(child));
        node.token();
        expression
    }

    fn asm(&mut self, node: &mut Cursor) -> &'a Asm<'a> {
        let (mut is_volatile, mut is_goto) = (false, false);
        while !node.eat(Terminal::OpenParen) {
            let qualifier = node.token();
            is_volatile |= qualifier == Terminal::Qualifier(Qualifier::Volatile);
            is_goto |= qualifier == Terminal::Control(Control::Goto);
        }
        let template = self.string(node.child());
        let is_extended = node.peek() == Next::Token(Terminal::Colon);
        let outputs = self.asm_section(node, Self::asm_operand);
        let inputs = self.asm_section(node, Self::asm_operand);
        let clobbers = self.asm_section(node, |this, clobber| *this.string(clobber));
        let labels = self.asm_section(node, |this, label| this.name(label));
        self.alloc(Asm {
            is_volatile,
            is_goto,
            is_extended,
            template,
            outputs,
            inputs,
            clobbers,
            labels,
        })
    }

    fn asm_section<T: Copy>(
        &mut self,
        node: &mut Cursor,
        build: fn(&mut Self, Cursor) -> T,
    ) -> &'a [T] {
        let mut entries = List::new();
        node.eat(Terminal::Colon);
        while let Next::Child(_) = node.peek() {
            entries.push(build(self, node.child()));
            node.eat(Terminal::Comma);
        }
        self.slice(&entries)
    }

    fn asm_operand(&mut self, mut node: Cursor) -> AsmOperand<'a> {
        let name = node.eat(Terminal::OpenBracket).then(|| self.name(node.child()));
        let constraint = self.string(node.child());
        AsmOperand { name, constraint, value: self.boxed_expression(node.child()) }
    }

    fn names(&mut self, mut node: Cursor) -> &'a [Name] {
        let names = std::iter::from_fn(|| node.next_child()).map(|(_, name)| self.name(name));
        self.slice(&names.collect::<List<_>>())
    }
}
