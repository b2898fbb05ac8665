//! Expressions. The grammar lists operands and operators flat; precedence climbing groups them.

use super::{Builder, List};
use crate::{
    literal::{self, Number},
    support::limits::recurse,
    syntax::{
        ast::*,
        grammar::{Cursor, Next, Rule},
        terminal::{Builtin, Terminal},
    },
};

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    None,
    Comma,
    Assignment,
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
}

fn precedence(operator: Terminal) -> Precedence {
    use BinaryOperator::*;
    match operator {
        Terminal::Binary(operator) | Terminal::New { like: operator, assigns: false } => {
            match operator {
                Multiply | Divide | Remainder => Precedence::Multiplicative,
                Add | Subtract => Precedence::Additive,
                ShiftLeft | ShiftRight => Precedence::Shift,
                Less | Greater | LessOrEqual | GreaterOrEqual => Precedence::Relational,
                Equal | NotEqual => Precedence::Equality,
                BitAnd => Precedence::BitAnd,
                BitXor => Precedence::BitXor,
                BitOr => Precedence::BitOr,
                LogicalAnd => Precedence::LogicalAnd,
                LogicalOr => Precedence::LogicalOr,
            }
        }
        Terminal::Question => Precedence::Conditional,
        Terminal::Assign(_) | Terminal::New { assigns: true, .. } => Precedence::Assignment,
        Terminal::Comma => Precedence::Comma,
        _ => Precedence::None,
    }
}

fn prefix_operator(terminal: Terminal) -> Option<UnaryOperator> {
    Some(match terminal {
        Terminal::Prefix(operator) => operator,
        Terminal::Increment => UnaryOperator::PreIncrement,
        Terminal::Decrement => UnaryOperator::PreDecrement,
        Terminal::Binary(BinaryOperator::Add) => UnaryOperator::Plus,
        Terminal::Binary(BinaryOperator::Subtract) => UnaryOperator::Negate,
        Terminal::Binary(BinaryOperator::Multiply) => UnaryOperator::Dereference,
        Terminal::Binary(BinaryOperator::BitAnd) => UnaryOperator::AddressOf,
        _ => return None,
    })
}

impl<'a> Builder<'a, '_> {
    pub(super) fn boxed_expression(&mut self, node: Cursor) -> &'a Expr<'a> {
        let expression = self.expression(node);
        self.alloc(expression)
    }

    /// Also takes an `assignment_expression`.
    fn expression(&mut self, mut node: Cursor) -> Expr<'a> {
        recurse(|| self.operators_above(Precedence::None, &mut node))
    }

    /// An operand, and all the operators after it that bind tighter than `floor`.
    fn operators_above(&mut self, floor: Precedence, node: &mut Cursor) -> Expr<'a> {
        let start = node.position;
        let mut result = self.operand(node);
        while let Next::Token(operator) = node.peek()
            && precedence(operator) > floor
        {
            let operator_span = self.input.token(node.position).span;
            node.token();
            let left = self.alloc(result);
            let kind = match operator {
                Terminal::Binary(binary) => {
                    let right = self.right_operand(precedence(operator), node);
                    ExprKind::Binary(self.alloc(Binary {
                        operator: binary,
                        operator_span,
                        left,
                        right,
                    }))
                }
                Terminal::New { assigns, .. } => {
                    let position = node.position - 1;
                    let operator_span = self.span_since(position, node);
                    let floor = if assigns { Precedence::Comma } else { precedence(operator) };
                    let right = self.right_operand(floor, node);
                    let operator = NewOperator { symbol: self.input.symbols[&position], assigns };
                    ExprKind::New(self.alloc(Binary { operator, operator_span, left, right }))
                }
                // These two group to the right, so their right operand takes in more of their kind.
                Terminal::Assign(operator) => {
                    let right = self.right_operand(Precedence::Comma, node);
                    ExprKind::Assign(self.alloc(Binary { operator, operator_span, left, right }))
                }
                Terminal::Question => {
                    let then =
                        node.child_if(Rule::expression).map(|then| self.boxed_expression(then));
                    node.token();
                    let otherwise = self.right_operand(Precedence::Assignment, node);
                    ExprKind::Conditional { condition: left, then, otherwise }
                }
                _ => ExprKind::Comma(left, self.right_operand(Precedence::Comma, node)),
            };
            result = Expr { kind, span: self.span_since(start, node) };
        }
        result
    }

    fn right_operand(&mut self, floor: Precedence, node: &mut Cursor) -> &'a Expr<'a> {
        let operand = self.operators_above(floor, node);
        self.alloc(operand)
    }

    fn boxed_operand(&mut self, node: &mut Cursor) -> &'a Expr<'a> {
        let operand = recurse(|| self.operand(node));
        self.alloc(operand)
    }

    fn operand(&mut self, node: &mut Cursor) -> Expr<'a> {
        while node.eat(Terminal::Extension) {}
        let start = node.position;
        let kind = match node.peek() {
            Next::Child(Rule::cast) => return self.cast(node.child()),
            Next::Child(Rule::size_query) => self.size_query(node.child()),
            Next::Child(Rule::parenthesized) => self.parenthesized(node.child()),
            Next::Child(Rule::generic_selection) => self.generic_selection(node.child()),
            Next::Child(Rule::builtin) => self.builtin(node.child()),
            Next::Child(_) => ExprKind::LabelAddress(self.alloc(self.name(node.child().child()))),
            _ => {
                let terminal = node.token();
                match prefix_operator(terminal) {
                    Some(operator) => ExprKind::Unary(operator, self.boxed_operand(node)),
                    None => self.leaf(terminal, start),
                }
            }
        };
        self.postfix_operators(kind, start, node)
    }

    fn leaf(&mut self, terminal: Terminal, position: usize) -> ExprKind<'a> {
        let token = self.input.token(position);
        let spellings = &self.input.tokens.spellings;
        let text = || spellings.bytes(token.spelling);
        match terminal {
            Terminal::Number => {
                match literal::number(text(), token.span, self.bump, self.diagnostics) {
                    Number::Integer(integer) => ExprKind::Integer(integer),
                    Number::BitPrecise(number) => ExprKind::BitPrecise(self.alloc(number)),
                    Number::Floating(floating) => ExprKind::Floating(self.alloc(floating)),
                }
            }
            Terminal::Character => {
                ExprKind::Character(literal::character(text(), token.span, self.diagnostics))
            }
            Terminal::String => {
                let string = self.string_at(position);
                ExprKind::String(self.alloc(string))
            }
            Terminal::Bool(value) => ExprKind::Bool(value),
            Terminal::Nullptr => ExprKind::Nullptr,
            _ => ExprKind::Name(spellings.symbol(token.spelling)),
        }
    }

    /// Applies the postfix operators that are next in `node` to an operand that began at `start`.
    fn postfix_operators(
        &mut self,
        mut kind: ExprKind<'a>,
        start: usize,
        node: &mut Cursor,
    ) -> Expr<'a> {
        use Terminal::{Arrow, Decrement, Dot, Increment, OpenBracket, OpenParen};
        loop {
            let operand = Expr { kind, span: self.span_since(start, node) };
            kind = match node.peek() {
                Next::Token(OpenParen) => {
                    ExprKind::Call { callee: self.alloc(operand), arguments: self.arguments(node) }
                }
                Next::Token(OpenBracket) => {
                    let index = self.boxed_expression(node.child());
                    node.token();
                    ExprKind::Index { base: self.alloc(operand), index }
                }
                Next::Token(operator @ (Dot | Arrow)) => ExprKind::Member {
                    base: self.alloc(operand),
                    member: self.alloc(self.name(node.child())),
                    through_pointer: operator == Arrow,
                },
                Next::Token(Increment | Decrement) => match node.token() {
                    Increment => ExprKind::Unary(UnaryOperator::PostIncrement, self.alloc(operand)),
                    _ => ExprKind::Unary(UnaryOperator::PostDecrement, self.alloc(operand)),
                },
                _ => return operand,
            };
        }
    }

    /// The parentheses that are next in `node`.
    pub(super) fn arguments(&mut self, node: &mut Cursor) -> &'a [Expr<'a>] {
        let mut arguments = List::new();
        node.token();
        while !node.eat(Terminal::CloseParen) {
            arguments.push(self.expression(node.child()));
            node.eat(Terminal::Comma);
        }
        self.slice(&arguments)
    }

    fn parenthesized(&mut self, mut node: Cursor) -> ExprKind<'a> {
        node.token();
        match node.child_if(Rule::block) {
            Some(block) => {
                let block = self.block(block);
                ExprKind::Block(self.alloc(block))
            }
            None => ExprKind::Parenthesized(self.boxed_expression(node.child())),
        }
    }

    fn cast(&mut self, mut node: Cursor) -> Expr<'a> {
        let type_name = self.type_name(node.child());
        node.token();
        self.compound_literal(type_name, node.start, &mut node).unwrap_or_else(|| {
            let kind = ExprKind::Cast(type_name, self.boxed_operand(&mut node));
            Expr { kind, span: self.span(&node) }
        })
    }

    /// If a list is next in `node`, the literal that it makes with the type, which began at `start`.
    fn compound_literal(
        &mut self,
        type_name: &'a TypeName<'a>,
        start: usize,
        node: &mut Cursor,
    ) -> Option<Expr<'a>> {
        let list = self.initializer_list(node.child_if(Rule::initializer_list)?);
        Some(self.postfix_operators(ExprKind::CompoundLiteral(type_name, list), start, node))
    }

    fn size_query(&mut self, mut node: Cursor) -> ExprKind<'a> {
        let keyword = node.token();
        let operand = if node.eat(Terminal::OpenParen) {
            let type_name = self.type_name(node.child());
            node.token();
            match self.compound_literal(type_name, node.start + 1, &mut node) {
                Some(literal) => TypeOrExpr::Expr(self.alloc(literal)),
                None => TypeOrExpr::Type(type_name),
            }
        } else {
            TypeOrExpr::Expr(self.boxed_operand(&mut node))
        };
        if keyword == Terminal::Sizeof {
            ExprKind::Sizeof(operand)
        } else {
            ExprKind::Alignof(operand)
        }
    }

    fn generic_selection(&mut self, mut node: Cursor) -> ExprKind<'a> {
        let controlling = self.type_or_expression(&mut node);
        let mut associations = List::new();
        while let Some((_, mut association)) = node.next_child() {
            let is_default = association.eat(Terminal::Control(Control::Default));
            let type_name = (!is_default).then(|| self.type_name(association.child()));
            let value = self.boxed_expression(association.child());
            associations.push(Association { type_name, value, span: self.span(&association) });
        }
        ExprKind::Generic(
            self.alloc(Generic { controlling, associations: self.slice(&associations) }),
        )
    }

    fn builtin(&mut self, mut node: Cursor) -> ExprKind<'a> {
        let Terminal::Builtin(builtin) = node.token() else { unreachable!("a builtin's name") };
        let value = |this: &mut Self, node: &mut Cursor| this.boxed_expression(node.child());
        let type_name = |this: &mut Self, node: &mut Cursor| this.type_name(node.child());
        let node = &mut node;
        match builtin {
            Builtin::VaArg => ExprKind::VaArg(value(self, node), type_name(self, node)),
            Builtin::ConvertVector => {
                ExprKind::ConvertVector(value(self, node), type_name(self, node))
            }
            Builtin::BitCast => ExprKind::BitCast(type_name(self, node), value(self, node)),
            Builtin::TypesCompatible => {
                ExprKind::TypesCompatible(type_name(self, node), type_name(self, node))
            }
            Builtin::Offsetof => ExprKind::Offsetof(type_name(self, node), self.designators(node)),
            Builtin::MatrixRows => ExprKind::MatrixRows(self.type_or_expression(node)),
            Builtin::MatrixColumns => ExprKind::MatrixColumns(self.type_or_expression(node)),
        }
    }
}
