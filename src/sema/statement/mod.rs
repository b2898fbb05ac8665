//! Statements and blocks.

mod asm;
mod asm_constraint;
mod asm_template;
mod float_pragma;
mod frame;
mod jump;
mod loops;
mod switch;
mod tail_call;

use std::slice;

pub use float_pragma::FloatState;
pub use frame::Frame;

use self::tail_call::is_musttail;
use super::{
    Checked, Reported, Sema, Value,
    declaration::{Attributes, plain},
    expression::Purpose,
};
use crate::{
    diagnostics::Warning,
    dialect::{FloatPragmas, Standard},
    source::Span,
    support::limits::recurse,
    syntax::ast::{self, BlockItem, ForStart, StatementKind},
    tree::{Block, ExprKind, Local, PlaceKind, Stmt, StmtKind, UnaryOperator},
};

impl<'t> Sema<'_, 't> {
    /// Adds a statement to the innermost open block.
    pub(super) fn emit(&mut self, kind: StmtKind<'t>, span: Span) {
        self.frame.statements.push(Stmt { kind, span, has_label: false });
    }

    /// The body shares the parameters' scope, which is open already and which it closes.
    pub(super) fn function_body(
        &mut self,
        body: &ast::Block,
        parameters: &[&'t Local<'t>],
    ) -> Block<'t> {
        let errors = self.diagnostics.error_count();
        self.note_parameters(parameters);
        self.frame.jumps.open_block();
        let float_pragmas = self.pragmas.float.current;
        self.pragmas.float.current = self.pragmas.gcc_options.float_pragmas(float_pragmas);
        if self.pragmas.float.current != FloatPragmas::default() {
            self.emit_float_pragmas(body.span);
        }
        self.evaluate_lengths();
        self.block_items(body.items);
        self.pragmas.float.current = float_pragmas;
        self.frame.has_errors |= self.diagnostics.error_count() > errors;
        if !self.frame.has_errors {
            _ = self.settle_result(None);
        }
        self.check_jumps();
        self.lint_missing_return(body.closing_brace);
        self.close_scope(parameters);
        self.take_block(0, body.span, body.closing_brace)
    }

    fn take_block(&mut self, first: usize, span: Span, end: Span) -> Block<'t> {
        let statements = self.arena.alloc_slice_fill_iter(self.frame.statements.drain(first..));
        Block { statements, span, end }
    }

    fn close_scope(&mut self, parameters: &[&'t Local<'t>]) {
        let closed: Vec<_> = self.scopes.close().collect();
        for (name, binding) in closed {
            self.lint_closed(name, binding, parameters);
        }
    }

    /// Collects what `fill` emits in a scope of its own.
    fn scoped<T>(
        &mut self,
        span: Span,
        end: Span,
        fill: impl FnOnce(&mut Self) -> T,
    ) -> (Block<'t>, T) {
        self.with_scope(|sema| sema.collected(span, end, fill))
    }

    fn collected<T>(
        &mut self,
        span: Span,
        end: Span,
        fill: impl FnOnce(&mut Self) -> T,
    ) -> (Block<'t>, T) {
        let first = self.frame.statements.len();
        self.frame.jumps.open_block();
        let float_pragmas = self.pragmas.float.current;
        let result = recurse(|| fill(self));
        self.pragmas.float.current = float_pragmas;
        self.frame.jumps.close_block();
        (self.take_block(first, span, end), result)
    }

    fn with_scope<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open();
        let result = check(self);
        self.close_scope(&[]);
        result
    }

    /// Since C99, a tag or an enumerator that a condition or a body declares ends with it.
    fn with_own_names<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        if self.options.dialect.standard >= Standard::C99 {
            self.with_scope(check)
        } else {
            check(self)
        }
    }

    /// The body of an `if`, a loop or a `switch`, as one statement.
    fn substatement(&mut self, statement: &ast::Statement) -> Stmt<'t> {
        let span = statement.span;
        let (block, ()) = self
            .with_own_names(|sema| sema.collected(span, span, |sema| sema.statement(statement)));
        self.unbraced(block)
    }

    /// A block that the user did not write is worth keeping only around several statements.
    fn unbraced(&self, block: Block<'t>) -> Stmt<'t> {
        match block.statements {
            [only] if !matches!(only.kind, StmtKind::Label(_) | StmtKind::Declare(..)) => *only,
            _ => self.braced(block),
        }
    }

    fn braced(&self, block: Block<'t>) -> Stmt<'t> {
        let has_label = block.statements.iter().any(|statement| statement.has_label);
        Stmt { kind: StmtKind::Block(self.arena.alloc(block)), span: block.span, has_label }
    }

    fn block_items(&mut self, items: &[BlockItem]) {
        for (index, item) in items.iter().enumerate() {
            match item {
                _ if self.diagnostics.is_full() => return,
                BlockItem::Declaration(declaration) => self.declaration(declaration),
                BlockItem::StaticAssertion(assertion) => self.static_assertion(assertion),
                BlockItem::Statement(statement) => {
                    self.lint_neighbors(statement, items.get(index + 1));
                    self.statement(statement);
                }
                BlockItem::LocalLabels(names) => self.declare_local_labels(names),
                BlockItem::Pragma(pragma) => self.pragma(pragma),
                BlockItem::Invalid(invalid) => {
                    self.excuse(invalid);
                    self.excuse_labels(invalid.names);
                }
            }
        }
    }

    fn statement(&mut self, statement: &ast::Statement) {
        self.labels_and_attributes(statement);
        self.lint_statement(statement);
        let span = statement.span;
        let checked = match statement.kind {
            StatementKind::Empty => return,
            StatementKind::Block(block) => {
                let (block, ()) = self
                    .scoped(block.span, block.closing_brace, |sema| sema.block_items(block.items));
                Ok(self.braced(block))
            }
            StatementKind::If { branches, otherwise } => {
                self.with_own_names(|sema| sema.if_statement(branches, otherwise, span))
            }
            StatementKind::Switch { value, body } => {
                self.with_own_names(|sema| sema.switch_statement(value, body, span))
            }
            StatementKind::While { condition, body } => {
                let clauses =
                    ast::For { start: None, condition: Some(condition), step: None, body };
                self.with_own_names(|sema| sema.for_statement(&clauses, span))
            }
            StatementKind::DoWhile { body, condition } => {
                self.with_own_names(|sema| sema.do_statement(body, condition, span))
            }
            StatementKind::For(
                clauses @ ast::For { start: Some(ForStart::Declaration(_)), .. },
            ) => self.with_scope(|sema| sema.for_statement(clauses, span)),
            StatementKind::For(clauses) => {
                self.with_own_names(|sema| sema.for_statement(clauses, span))
            }
            _ => self.simple_statement(statement).map(|kind| Stmt { kind, span, has_label: false }),
        };
        self.evaluate_lengths();
        self.frame.statements.extend(checked);
    }

    fn labels_and_attributes(&mut self, statement: &ast::Statement) {
        for label in statement.labels {
            self.label(label);
        }
        for attribute in statement.attributes {
            if plain(&attribute.name.symbol) == "fallthrough" {
                self.emit(StmtKind::Fallthrough, statement.span);
            } else if !(is_musttail(attribute)
                && matches!(statement.kind, StatementKind::Return(_)))
            {
                self.attributes(&mut Attributes::default(), slice::from_ref(attribute));
            }
        }
    }

    /// A statement that holds no other.
    fn simple_statement(&mut self, statement: &ast::Statement) -> Checked<StmtKind<'t>> {
        let span = statement.span;
        let jump = match statement.kind {
            StatementKind::Expr(expr) => return self.discarded(expr).map(StmtKind::Evaluate),
            StatementKind::Asm(asm) => return self.asm_statement(asm, span),
            StatementKind::Goto(name) => Ok(StmtKind::Goto(self.jump_to(name, false))),
            StatementKind::ComputedGoto(address) => self.computed_goto(address, span),
            StatementKind::Return(value) if statement.attributes.iter().any(is_musttail) => {
                self.tail_call(value, span)
            }
            StatementKind::Return(value) => {
                let value = value.map(|value| self.value(value)).transpose();
                value.and_then(|value| self.returning(value, span))
            }
            StatementKind::Continue => self.continue_statement(span),
            _ => self.break_statement(span),
        };
        self.frame.is_reachable = false;
        jump
    }

    fn if_statement(
        &mut self,
        branches: &[ast::Branch],
        last: Option<&ast::Statement>,
        span: Span,
    ) -> Checked<Stmt<'t>> {
        let Some((first, rest)) = branches.split_first() else { return Err(Reported) };
        let condition = self.condition(first.condition);
        // In a generic function, a branch for other types need not be valid for these.
        let known = known_truth(condition.ok());
        let ruled_out = known.filter(|_| self.frame.instance.is_some()).map(|truth| !truth);
        let mut others = rest.iter().map(|it| it.body).chain(last);
        let skips_then = ruled_out == Some(true) && !first.body.has_label();
        let skips_others = ruled_out == Some(false) && !others.any(ast::Statement::has_label);
        let empty = ast::Statement { kind: StatementKind::Empty, ..*first.body };
        let (then, otherwise) = self.branches(
            known,
            |sema| sema.substatement(if skips_then { &empty } else { first.body }),
            |sema| match rest.first() {
                _ if skips_others => Ok(None),
                Some(next) => {
                    recurse(|| sema.if_statement(rest, last, next.condition.span)).map(Some)
                }
                None => Ok(last.map(|last| sema.substatement(last))),
            },
        );
        let (then, otherwise) =
            (&*self.arena.alloc(then), otherwise?.map(|otherwise| &*self.arena.alloc(otherwise)));
        let has_label = then.has_label || otherwise.is_some_and(|otherwise| otherwise.has_label);
        Ok(Stmt { kind: StmtKind::If { condition: condition?, then, otherwise }, span, has_label })
    }

    fn returning(&mut self, value: Option<Value<'t>>, span: Span) -> Checked<StmtKind<'t>> {
        self.settle_result(value)?;
        let result = self.frame.result.unwrap_or(self.known.error);
        let name = self.frame.function_name.map_or("", |name| name.as_str());
        let value = match value {
            _ if result.is_error() => return Err(Reported),
            None if result.is_void() => None,
            None => {
                if self.options.dialect.standard > Standard::C89 {
                    self.warn(
                        Warning::ReturnMismatch,
                        span,
                        format!("'{name}' must return a value of type {}", result.quoted()),
                    );
                }
                let blank = self.temporary(result, span);
                Some(self.load(self.place(PlaceKind::Local(blank), result, span)))
            }
            Some(value) if result.is_void() => {
                if value.ty.is_void() {
                    self.extension(Warning::Pedantic, span, "returning a 'void' expression");
                } else {
                    self.warn(
                        Warning::ReturnMismatch,
                        value.span,
                        format!("'{name}' returns 'void', so it cannot return a value"),
                    );
                }
                Some(self.convert(value, result))
            }
            Some(value) => {
                self.require_same_result(value, result)?;
                self.lint_returned(value, result);
                Some(self.assign_to(value, result, Purpose::Result)?)
            }
        };
        Ok(StmtKind::Return(value))
    }

    /// `({ ... })`, whose value is that of its last statement.
    pub(super) fn statement_expression(&mut self, block: &ast::Block) -> Checked<Value<'t>> {
        if self.frame.result.is_none() {
            return self
                .fail(block.span, "a statement expression is allowed only inside a function");
        }
        let is_empty = |item: &BlockItem| match item {
            BlockItem::Statement(statement) => {
                statement.labels.is_empty() && matches!(statement.kind, StatementKind::Empty)
            }
            _ => matches!(item, BlockItem::Pragma(_)),
        };
        let items = &block.items
            [..block.items.iter().rposition(|item| !is_empty(item)).map_or(0, |last| last + 1)];
        let outer_lengths = std::mem::take(&mut self.frame.pending_lengths);
        let (checked, value) = self.scoped(block.span, block.closing_brace, |sema| {
            sema.frame.enter_barrier("a statement expression", block.span);
            if let [before @ .., BlockItem::Statement(last)] = items
                && let StatementKind::Expr(expr) = last.kind
            {
                sema.block_items(before);
                sema.labels_and_attributes(last);
                return sema.value(expr).map(Some);
            }
            sema.block_items(items);
            if matches!(items.last(), Some(BlockItem::Invalid(_))) {
                Err(Reported)
            } else {
                Ok(None)
            }
        });
        self.frame.pending_lengths = outer_lengths;
        Ok(match value? {
            Some(value) if checked.statements.is_empty() && value.as_constant().is_some() => value,
            value => {
                let ty = value.map_or(self.known.void, |value| value.ty);
                self.node(ExprKind::Statements(self.arena.alloc(checked), value), ty, block.span)
            }
        })
    }
}

fn known_truth(condition: Option<Value>) -> Option<bool> {
    let condition = condition?;
    let of = |operand| recurse(|| known_truth(Some(operand)));
    match condition.kind {
        ExprKind::And(left, right) | ExprKind::Or(left, right) => {
            let deciding = Some(matches!(condition.kind, ExprKind::Or(..)));
            let sides = [of(left), of(right)];
            if sides.contains(&deciding) { deciding } else { sides[0].and(sides[1]) }
        }
        ExprKind::Unary(UnaryOperator::Complement, operand) if condition.ty.is_bool() => {
            of(operand).map(|truth| !truth)
        }
        ExprKind::Convert(operand) if condition.ty.is_bool() || operand.ty.is_bool() => of(operand),
        ExprKind::Comma(_, last) => of(last),
        _ => condition.as_integer().map(|truth| truth != 0),
    }
}
