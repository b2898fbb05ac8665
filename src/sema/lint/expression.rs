//! Looks at each expression once it is checked, both as it was written and with its types.
//!
//! The typed tree alone would not do: it has no parentheses, and has folded `sizeof` and the like.

use std::ptr;

use crate::{
    diagnostics::Warning,
    sema::{
        Checked, Sema, Value,
        expression::{Operand, without_parentheses},
        scope::Entity,
    },
    syntax::ast::{self, ExprKind, UnaryOperator},
    tree::PlaceKind,
    types::{Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    /// Runs `check` on `expr`, and then the lints.
    pub(in crate::sema) fn linted(
        &mut self,
        expr: &ast::Expr,
        check: impl FnOnce(&mut Self) -> Checked<Operand<'t>>,
    ) -> Checked<Operand<'t>> {
        if self.lints.expression.depth == 0 {
            self.lints.expression.checked.clear();
            self.lints.expression.measured.clear();
            self.lints.expression.stores = 0;
        }
        self.lints.expression.depth += 1;
        let operand = check(self);
        self.lints.expression.depth -= 1;
        let operand = operand?;
        self.lints.expression.checked.push((ptr::from_ref(expr).addr(), operand));
        self.lint_form(expr, operand);
        if self.lints.expression.depth == 0 {
            self.lint_sequence(expr);
        }
        Ok(operand)
    }

    fn lint_form(&mut self, expr: &ast::Expr, result: Operand<'t>) {
        self.lints.expression.stores += usize::from(stored_to(expr).is_some());
        match expr.kind {
            ExprKind::Binary(binary) => {
                self.lint_precedence(binary);
                self.lint_binary(binary, result.ty())
            }
            ExprKind::Assign(assignment) => self.lint_assignment(assignment),
            ExprKind::Unary(operator, operand) => self.lint_unary(operator, operand, expr.span),
            ExprKind::Conditional { condition, .. } => {
                self.lint_conditional_precedence(condition);
                self.lint_truth(condition)
            }
            ExprKind::Call { callee, arguments } => self.lint_library_call(callee, arguments),
            ExprKind::Index { index, .. } => self.lint_index(index),
            ExprKind::Cast(_, operand) => self.lint_cast(operand, result.ty(), expr.span),
            ExprKind::Sizeof(ast::TypeOrExpr::Expr(operand)) => self.lint_sizeof(operand),
            _ => None,
        };
    }

    /// What a part of the expression that was checked last turned out to be.
    pub(super) fn checked(&self, part: &ast::Expr) -> Option<Operand<'t>> {
        let address = ptr::from_ref(part).addr();
        self.lints
            .expression
            .checked
            .iter()
            .rfind(|(known, _)| *known == address)
            .map(|&(_, it)| it)
    }

    /// The same as a value, before any conversion but the decay of an array or a function.
    pub(super) fn checked_value(&self, part: &ast::Expr) -> Option<Value<'t>> {
        Some(match self.checked(part)? {
            Operand::Value(value) => value,
            Operand::Place(place) => match place.ty.kind() {
                TypeKind::Array(element, _) => self.address(place, element, place.span),
                TypeKind::Function(_) => self.address(place, place.ty, place.span),
                _ => self.load(place),
            },
        })
    }

    /// The value of an integer constant expression, which a `const` variable is not.
    pub(super) fn checked_constant(&self, part: &ast::Expr) -> Option<i128> {
        match self.checked(part)? {
            Operand::Value(value) if value.ty.is_integer() => value.as_integer(),
            _ => None,
        }
    }

    pub(in crate::sema) fn note_enumerator(&mut self, value: Value<'t>, ty: Type<'t>) {
        self.lints.enums.extend(value.as_constant().map(|it| (ptr::from_ref(it).addr(), ty)));
    }

    /// The enum that a value belongs to, which for an enumerator is not its type.
    pub(super) fn enum_of(&self, value: Value<'t>) -> Option<Type<'t>> {
        match value.ty.kind() {
            TypeKind::Enum(_) => Some(value.ty),
            _ => self.lints.enums.get(&ptr::from_ref(value.as_constant()?).addr()).copied(),
        }
    }

    pub(super) fn named_enum_of(&self, value: Value<'t>) -> Option<Type<'t>> {
        let ty = self.enum_of(value).filter(|&ty| self.is_named_enum(ty))?;
        Some(self.lints.aliased_enums.get(&ty).map_or(ty, |alias| alias.unqualified()))
    }

    /// An enum with neither a tag nor a typedef is only a list of constants.
    pub(super) fn is_named_enum(&self, ty: Type<'t>) -> bool {
        matches!(ty.kind(), TypeKind::Enum(it) if it.tag.is_some() || self.lints.aliased_enums.contains_key(&ty))
    }

    pub(in crate::sema) fn note_typedef(&mut self, alias: Type<'t>) {
        if let TypeKind::Enum(_) = alias.kind() {
            self.lints.aliased_enums.entry(alias.unqualified()).or_insert(alias);
        }
    }

    /// Notes that a statement which only stores to a variable does not read it.
    pub(super) fn discount_store(&mut self, expr: &ast::Expr) -> Option<()> {
        let ExprKind::Name(name) = stored_to(expr)?.kind else { return None };
        let binding = self.scopes.ordinary.get(name)?;
        let is_plain = matches!(expr.kind, ExprKind::Assign(it) if it.operator.is_none());
        let ty = match binding.entity {
            Entity::Local(local) => local.ty.get(),
            Entity::Global(global) => global.ty.get(),
            _ => return None,
        };
        let reads = self.scopes.reads.as_mut()?.get_mut(&binding.span)?;
        *reads = reads.saturating_sub(u32::from(is_plain || !ty.is_volatile()));
        None
    }

    fn lint_assignment(
        &mut self,
        assignment: &ast::Binary<Option<ast::BinaryOperator>>,
    ) -> Option<()> {
        let Operand::Place(place) = self.checked(assignment.left)? else { return None };
        if let Some(operator) = assignment.operator {
            let right = self.checked_value(assignment.right)?;
            let is_shift = matches!(
                operator,
                ast::BinaryOperator::ShiftLeft | ast::BinaryOperator::ShiftRight
            );
            if is_shift || !place.ty.is_real() || !right.ty.is_real() {
                return None;
            }
            return self
                .lint_implicit_conversion(right, self.balance(self.load(place), right).0.ty);
        }
        if let (ExprKind::Name(left), ExprKind::Name(right)) =
            (without_parentheses(assignment.left).kind, without_parentheses(assignment.right).kind)
            && left == right
            && !place.ty.is_volatile()
            && !self.is_in_macro(assignment.right.span)
        {
            let message = format!("'{left}' is assigned to itself");
            self.lint_outside_macros(Warning::SelfAssign, assignment.operator_span, message);
        }
        if let PlaceKind::Field(_, field) = place.kind {
            self.lint_bit_field_store(
                field.bit_field?,
                field.ty,
                self.checked_value(assignment.right)?,
            );
        }
        None
    }

    fn lint_sizeof(&mut self, operand: &ast::Expr) -> Option<()> {
        if let Some(sum) = as_binary(without_parentheses(operand))
            && self.checked(operand)?.ty().is_pointer()
            && self.checked(sum.left)?.ty().as_array().is_some()
        {
            let message = "the array becomes a pointer here, so this is a pointer's size";
            self.lint(Warning::SizeofArrayDecay, operand.span, message);
        }
        let is_evaluated = self.checked(operand)?.ty().is_variably_modified();
        if stored_to(without_parentheses(operand)).is_some() && !is_evaluated {
            let message = "this has no effect, since 'sizeof' does not evaluate its operand";
            self.lint_outside_macros(Warning::UnevaluatedExpression, operand.span, message);
        }
        None
    }
}

/// What an assignment, an increment or a decrement changes.
pub(super) fn stored_to<'a>(expr: &ast::Expr<'a>) -> Option<&'a ast::Expr<'a>> {
    use UnaryOperator::*;
    match expr.kind {
        ExprKind::Assign(assignment) => Some(assignment.left),
        ExprKind::New(binary) if binary.operator.assigns => Some(binary.left),
        ExprKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, it) => {
            Some(it)
        }
        _ => None,
    }
}

/// Whether two expressions plainly name the same variable, or the same part of one.
pub(super) fn are_same(a: &ast::Expr, b: &ast::Expr) -> bool {
    let (mut a, mut b) = (a, b);
    loop {
        (a, b) = match (without_parentheses(a).kind, without_parentheses(b).kind) {
            (ExprKind::Name(a), ExprKind::Name(b)) => return a == b,
            (
                ExprKind::Member { base: a, member: first, .. },
                ExprKind::Member { base: b, member: second, .. },
            ) if first.symbol == second.symbol => (a, b),
            (ExprKind::Index { base: a, index: i }, ExprKind::Index { base: b, index: j }) => {
                match (i.kind, j.kind) {
                    (ExprKind::Integer(i), ExprKind::Integer(j)) if i == j => (a, b),
                    (ExprKind::Name(i), ExprKind::Name(j)) if i == j => (a, b),
                    _ => return false,
                }
            }
            _ => return false,
        }
    }
}

/// The operator and operands of an expression that has no parentheses around it.
pub(super) fn as_binary<'a>(
    expr: &ast::Expr<'a>,
) -> Option<&'a ast::Binary<'a, ast::BinaryOperator>> {
    if let ExprKind::Binary(binary) = expr.kind { Some(binary) } else { None }
}

pub(super) fn is_comparison(operator: ast::BinaryOperator) -> bool {
    use ast::BinaryOperator::*;
    matches!(operator, Less | Greater | LessOrEqual | GreaterOrEqual | Equal | NotEqual)
}

/// Whether the operator that is applied last gives only 0 or 1.
pub fn looks_boolean(expr: &ast::Expr) -> bool {
    use ast::BinaryOperator::{LogicalAnd, LogicalOr};
    match without_parentheses(expr).kind {
        ExprKind::Binary(it) => {
            is_comparison(it.operator) || matches!(it.operator, LogicalAnd | LogicalOr)
        }
        kind => matches!(kind, ExprKind::Unary(UnaryOperator::Not, _)),
    }
}
