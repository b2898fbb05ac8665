//! Operators whose operands suggest that another was meant.

use super::expression::{as_binary, is_comparison};
use crate::{
    diagnostics::Warning,
    sema::{
        Sema,
        expression::{Operand, without_parentheses},
    },
    source::Span,
    syntax::ast::{self, BinaryOperator, BinaryOperator::*, ExprKind, TypeOrExpr, UnaryOperator},
    tree::{self, GlobalFlags, PlaceKind},
    types::{IntRank, Length, Type, TypeKind},
};

type Binary<'a> = ast::Binary<'a, BinaryOperator>;

impl<'t> Sema<'_, 't> {
    pub(super) fn lint_binary(&mut self, binary: &Binary, result: Type<'t>) -> Option<()> {
        match binary.operator {
            LogicalAnd | LogicalOr => {
                self.lint_truth(binary.left);
                self.lint_truth(binary.right);
                self.lint_constant_logical(binary);
                return self.lint_overlap(binary);
            }
            ShiftLeft => return self.lint_constant_shift(binary, result),
            ShiftRight => return None,
            operator if is_comparison(operator) => return self.lint_comparison(binary),
            Add => self.lint_string_sum(binary).or_else(|| self.lint_null_arithmetic(binary)),
            Subtract => self.lint_null_arithmetic(binary),
            Divide => self.lint_sizeof_division(binary),
            BitAnd | BitOr => self.lint_eager_logic(binary),
            BitXor => self.lint_power(binary),
            _ => None,
        };
        if result.is_float() || result.is_integer() && self.wants(Warning::SignConversion) {
            self.lint_implicit_conversion(self.checked_value(binary.left)?, result);
            self.lint_implicit_conversion(self.checked_value(binary.right)?, result);
        }
        None
    }

    pub(super) fn lint_unary(
        &mut self,
        operator: UnaryOperator,
        operand: &ast::Expr,
        span: Span,
    ) -> Option<()> {
        match operator {
            UnaryOperator::Not => return self.lint_truth(operand),
            UnaryOperator::Complement if self.is_boolean(operand)? => {
                self.lint(Warning::BoolOperation, span, "'~' of a truth value is never 0")
                    .help("use '!' to negate it");
            }
            _ => {}
        }
        None
    }

    /// For an expression that is tested against zero.
    pub(super) fn lint_truth(&mut self, tested: &ast::Expr) -> Option<()> {
        if let Some(address) = self.evident_address(tested) {
            let message = format!("{address} is never null, so this is always true");
            self.lint_outside_macros(Warning::PointerBoolConversion, tested.span, message);
        }
        if let ExprKind::Conditional { then: Some(then), otherwise, .. } =
            without_parentheses(tested).kind
            && [then, otherwise]
                .iter()
                .all(|arm| matches!(arm.kind, ExprKind::Integer(it) if it.value != 0))
            && [then, otherwise].iter().any(|arm| self.checked_constant(arm) != Some(1))
        {
            let message = "both arms of this '?:' are true";
            self.lint_outside_macros(Warning::TautologicalConstantCompare, tested.span, message);
        }
        let binary = as_binary(without_parentheses(tested))?;
        let is_variable = self.checked_constant(tested).is_none();
        let constants = [binary.left, binary.right].map(|it| self.checked_constant(it));
        match binary.operator {
            BitOr if is_variable && constants.iter().flatten().any(|&it| it != 0) => {
                let message = "'|' with bits that are set is always true";
                self.lint_outside_macros(
                    Warning::TautologicalBitwiseCompare,
                    binary.operator_span,
                    message,
                )
                .help("use '&' to test bits");
            }
            ShiftLeft if is_variable && self.checked(tested)?.ty().is_signed() => {
                self.lint_outside_macros(
                    Warning::IntInBoolContext,
                    binary.operator_span,
                    "the result of '<<' is used as a truth value",
                )
                .help("use '<' to compare, or add '!= 0'");
            }
            _ => {}
        }
        None
    }

    /// Describes an expression that is plainly not null.
    pub(super) fn evident_address(&self, expr: &ast::Expr) -> Option<String> {
        self.named_address(expr).or_else(|| self.nonnull_parameter(expr))
    }

    /// Describes the function, array or variable whose address an expression is.
    fn named_address(&self, expr: &ast::Expr) -> Option<String> {
        let (named, is_taken) = match without_parentheses(expr).kind {
            ExprKind::Unary(UnaryOperator::AddressOf, inner) => (inner, true),
            ExprKind::Name(_) | ExprKind::Member { .. } => (expr, false),
            _ => return None,
        };
        let Operand::Place(place) = self.checked(named)? else { return None };
        let what = match (place.ty.kind(), is_taken) {
            (TypeKind::Function(_), false) => "function ",
            (TypeKind::Array(..), false) => "array ",
            // `&f` is how one says that the address is meant.
            (TypeKind::Function(_), true) | (_, false) => return None,
            (_, true) => "",
        };
        let name = match place.kind {
            PlaceKind::Global(global) if global.has(GlobalFlags::WEAK) => return None,
            PlaceKind::Global(global) if place.as_string().is_none() => global.name,
            PlaceKind::Local(local) => local.name?,
            PlaceKind::Field(_, field) => field.name?,
            _ => return None,
        };
        Some(format!("the address of {what}'{name}'"))
    }

    fn lint_constant_logical(&mut self, binary: &Binary) -> Option<()> {
        let constant = self.checked_constant(binary.right).filter(|it| !matches!(it, 0 | 1))?;
        let left = self.checked(binary.left)?.ty();
        if left.is_integer() && !left.is_bool() && !self.is_in_macro(binary.right.span) {
            let bitwise = if binary.operator == LogicalAnd { BitAnd } else { BitOr };
            let message = format!("'{}' takes {constant} only as true", binary.operator);
            self.lint_outside_macros(
                Warning::ConstantLogicalOperand,
                binary.operator_span,
                message,
            )
            .help(format!("use '{bitwise}' for an operation on bits"));
        }
        None
    }

    fn lint_eager_logic(&mut self, binary: &Binary) -> Option<()> {
        if !self.wants(Warning::BitwiseInsteadOfLogical) {
            return None;
        }
        for side in [binary.left, binary.right] {
            if !self.is_boolean(side)? || !self.checked_value(side)?.has_side_effects() {
                return None;
            }
        }
        let operator = binary.operator;
        let message = format!("'{operator}' on truth values evaluates both sides");
        self.lint_outside_macros(Warning::BitwiseInsteadOfLogical, binary.operator_span, message)
            .help(format!("use '{operator}{operator}' to stop at the first that decides"));
        None
    }

    fn lint_power(&mut self, binary: &Binary) -> Option<()> {
        let (ExprKind::Integer(base), ExprKind::Integer(power)) =
            (binary.left.kind, binary.right.kind)
        else {
            return None;
        };
        if base.is_decimal && power.is_decimal && matches!(base.value, 2 | 10) {
            let message = format!("'^' is exclusive or, so this is {}", base.value ^ power.value);
            let meant = if base.value == 2 { "1 << " } else { "1e" };
            self.lint_outside_macros(Warning::XorUsedAsPow, binary.operator_span, message)
                .help(format!("write '{meant}{}' for the power", power.value));
        }
        None
    }

    fn lint_constant_shift(&mut self, binary: &Binary, result: Type<'t>) -> Option<()> {
        let (value, count) =
            (self.checked_constant(binary.left)?, self.checked_constant(binary.right)?);
        let int = result
            .as_int()
            .filter(|it| it.is_signed && it.bits <= 64 && (0..it.bits.into()).contains(&count))?;
        if value < 0 {
            let message = "shifting a negative value to the left is undefined";
            self.lint_if_reachable(Warning::ShiftNegativeValue, binary.operator_span, message);
        } else if !int.has_bits_for(value << count) {
            let message = format!(
                "{:#x} has more than the {} bits of {}",
                value << count,
                int.bits,
                result.quoted()
            );
            self.lint_if_reachable(Warning::ShiftOverflow, binary.operator_span, message);
        }
        None
    }

    fn lint_string_sum(&mut self, binary: &Binary) -> Option<()> {
        let is_string = |side: &ast::Expr| matches!(side.kind, ExprKind::String(_));
        let (warning, what) = match binary.right.kind {
            _ if is_string(binary.left) || is_string(binary.right) => {
                (Warning::StringPlusInt, "number")
            }
            ExprKind::Character(_)
                if self.checked_value(binary.left)?.ty.pointee()?.size() == 1 =>
            {
                (Warning::StringPlusChar, "character")
            }
            _ => return None,
        };
        let message = format!("adding a {what} to a string moves the pointer, and appends nothing");
        self.lint(warning, binary.operator_span, message)
            .help("write '&string[index]' if that is meant");
        None
    }

    fn lint_null_arithmetic(&mut self, binary: &Binary) -> Option<()> {
        let is_null = |side| matches!(self.checked(side), Some(Operand::Value(it)) if it.ty.is_pointer() && it.as_integer() == Some(0));
        let (null, other) = match (is_null(binary.left), is_null(binary.right)) {
            (true, _) => (binary.left, binary.right),
            (_, true) => (binary.right, binary.left),
            _ => return None,
        };
        let warning = match self.checked(null)?.ty().pointee()?.size() {
            _ if !self.checked(other)?.ty().is_integer() => Warning::NullPointerSubtraction,
            0 | 1 if binary.operator == Add => Warning::GnuNullPointerArithmetic,
            _ => Warning::NullPointerArithmetic,
        };
        self.lint_if_reachable(
            warning,
            binary.operator_span,
            "arithmetic on a null pointer is undefined",
        )
        .help("compute with 'uintptr_t'");
        None
    }

    /// `sizeof array / sizeof element`, with something else on either side.
    fn lint_sizeof_division(&mut self, binary: &Binary) -> Option<()> {
        let (ExprKind::Sizeof(TypeOrExpr::Expr(whole)), ExprKind::Sizeof(_)) =
            (binary.left.kind, binary.right.kind)
        else {
            return None;
        };
        let (ty, divisor) = (self.checked(whole)?.ty(), self.checked_constant(binary.right)?);
        let is_parameter = |place: &tree::Place| matches!(place.kind, PlaceKind::Local(local) if self.frame.array_parameters.contains(&local.id));
        match ty.kind() {
            _ if matches!(self.checked(whole)?, Operand::Place(place) if is_parameter(place)) => {}
            TypeKind::Pointer(element)
                if divisor == element.size().into() && !element.is_pointer() =>
            {
                let message =
                    format!("this is the size of the pointer {}, not of an array", ty.quoted());
                self.lint(Warning::SizeofPointerDiv, binary.left.span, message);
            }
            TypeKind::Array(element, Length::Fixed(_))
                if divisor != element.size().into()
                    && element.size() > 1
                    && element.as_array().is_none() =>
            {
                let message = format!(
                    "this does not count the elements of {}, which have {} bytes and not {divisor}",
                    ty.quoted(),
                    element.size()
                );
                self.lint(Warning::SizeofArrayDiv, binary.operator_span, message)
                    .help("put the second 'sizeof' in parentheses if this is meant");
            }
            _ => {}
        }
        None
    }

    pub(super) fn lint_index(&mut self, index: &ast::Expr) -> Option<()> {
        let TypeKind::Int(int) = self.checked(index)?.ty().kind() else { return None };
        if int.rank == IntRank::PlainChar && self.checked_constant(index).is_none_or(|it| it < 0) {
            self.lint(
                Warning::CharSubscripts,
                index.span,
                "this index is a 'char', which may be negative",
            )
            .help("convert it to 'unsigned char'");
        }
        None
    }

    /// Called for a place that is read or written.
    pub(super) fn lint_null_access(&mut self, place: &tree::Place<'t>) {
        if let PlaceKind::Deref(pointer) = place.kind
            && pointer.as_integer() == Some(0)
            && !place.ty.is_volatile()
            && self.sources.text(place.span).starts_with(b"*")
        {
            let message = "an access through a null pointer may be removed, and need not trap";
            self.lint_if_reachable(Warning::NullDereference, place.span, message)
                .help("use '__builtin_trap()', or a pointer to 'volatile'");
        }
    }
}
