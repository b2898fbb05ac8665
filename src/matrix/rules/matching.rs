//! Finds the ways in which a rewrite's left side matches an expression.

use std::rc::Rc;

use super::sameness::are_same;
use crate::{
    builtins::rewrite::{Action, Facts, Pattern, Rewrite},
    llvm::{BinaryOp, FastMath, Module, Type, Value},
    matrix::{
        kernel::{Expression, Kind, Operation},
        shape::Shape,
    },
};

/// The flags behind each of a condition's liberties, in their order.
const LIBERTIES: [FastMath; 4] = [
    FastMath::REASSOCIATE,
    FastMath::NO_NANS.union(FastMath::NO_INFINITIES),
    FastMath::NO_SIGNED_ZEROS,
    FastMath::RECIPROCAL,
];

/// The operations on each element, with their instructions for integers and for floats.
pub const ARITHMETIC: [(Action, Option<BinaryOp>, BinaryOp); 4] = [
    (Action::Add, Some(BinaryOp::Add), BinaryOp::FAdd),
    (Action::Subtract, Some(BinaryOp::Sub), BinaryOp::FSub),
    (Action::Times, Some(BinaryOp::Mul), BinaryOp::FMul),
    (Action::Over, None, BinaryOp::FDiv),
];

#[derive(Clone, Copy)]
pub struct Matcher<'t, 'c> {
    pub module: &'t Module<'c>,
    pub rewrite: &'t Rewrite,
    pub is_mirrored: bool,
}

#[derive(Clone)]
pub struct Match<'c> {
    /// Those of the whole expression.
    pub source: Value<'c>,
    pub shape: Shape,
    pub element: Type<'c>,
    /// What each variable stands for, by its position.
    pub bound: Vec<(usize, Rc<Expression<'c>>)>,
    /// The operations that were matched, outermost first. A transpose has no flags.
    pub operations: Vec<(Action, Value<'c>, Option<FastMath>)>,
}

impl<'c> Match<'c> {
    pub fn value_of(&self, variable: usize) -> Option<&Expression<'c>> {
        self.bound.iter().find(|(known, _)| *known == variable).map(|(_, value)| &**value)
    }

    /// The flags that all the matched operations have, of those that `counts` accepts.
    pub fn shared_flags(&self, counts: impl Fn(Action) -> bool) -> Option<FastMath> {
        let counted = self.operations.iter().filter(|it| counts(it.0));
        counted.filter_map(|it| it.2).reduce(FastMath::intersection)
    }
}

impl<'c> Matcher<'_, 'c> {
    pub fn all(self, expression: &Expression<'c>) -> Vec<Match<'c>> {
        let Expression { source, shape, element, .. } = *expression;
        let start = Match { source, shape, element, bound: Vec::new(), operations: Vec::new() };
        self.extend(start, &self.rewrite.from, expression)
    }

    pub fn facts(self, found: &Match<'c>) -> Facts {
        let flags = found.shared_flags(|_| true).unwrap_or_default();
        let size = |variable| {
            let shape = found.value_of(variable).map_or(found.shape, |value| value.shape);
            let Shape { rows, columns } = shape.transposed_if(self.is_mirrored);
            [rows, columns]
        };
        Facts {
            bits: found.element.bits(),
            is_float: found.element.is_float(),
            liberties: LIBERTIES.map(|needed| flags.contains(needed)),
            sizes: (0..self.rewrite.variables.len()).map(size).collect(),
        }
    }

    /// Each way to go on from `so_far` by matching `pattern` with `expression`.
    fn extend(
        self,
        mut so_far: Match<'c>,
        pattern: &Pattern,
        expression: &Expression<'c>,
    ) -> Vec<Match<'c>> {
        let fits = match *pattern {
            Pattern::Apply(action, ref patterns) => {
                return self.extend_by_operation(so_far, action, patterns, expression);
            }
            Pattern::Number(number) => {
                let wanted = constant(expression.element, number);
                matches!(expression.kind, Kind::Splat(value) if Some(value) == wanted)
            }
            Pattern::Variable(variable) => {
                let is_scalar = self.rewrite.variables[variable].sizes.is_none();
                match so_far.value_of(variable) {
                    Some(known) if is_scalar => {
                        are_same(self.module, &filling(known, expression.shape), expression)
                    }
                    Some(known) => are_same(self.module, known, expression),
                    None if is_scalar && !is_uniform(expression) => false,
                    None => {
                        so_far.bound.push((variable, expression.clone().into()));
                        true
                    }
                }
            }
        };
        if fits { vec![so_far] } else { Vec::new() }
    }

    fn extend_by_operation(
        self,
        mut so_far: Match<'c>,
        action: Action,
        patterns: &[Pattern],
        expression: &Expression<'c>,
    ) -> Vec<Match<'c>> {
        let Some((operands, flags)) = as_operation(expression, action) else {
            let extend =
                |(sum, _)| self.extend_by_operation(so_far.clone(), action, patterns, &sum);
            let is_sum = matches!(action, Action::Add | Action::Subtract);
            let readings = if is_sum { unfused(expression) } else { Vec::new() };
            return readings.into_iter().flat_map(extend).collect();
        };
        so_far.operations.push((action, expression.source, flags));
        let orders: &[[usize; 2]] = match action {
            Action::Add | Action::Times => &[[0, 1], [1, 0]],
            Action::Product if self.is_mirrored => &[[1, 0]],
            _ => &[[0, 1]],
        };
        let in_order = |order: &[usize; 2]| {
            patterns.iter().zip(order).fold(vec![so_far.clone()], |matches, (pattern, &at)| {
                matches.into_iter().flat_map(|it| self.extend(it, pattern, &operands[at])).collect()
            })
        };
        orders.iter().flat_map(in_order).collect()
    }
}

/// The operands and the flags of `expression`, if it does `action`.
fn as_operation<'e, 'c>(
    expression: &'e Expression<'c>,
    action: Action,
) -> Option<(&'e [Expression<'c>], Option<FastMath>)> {
    let operands = &expression.operands[..];
    match (&expression.kind, action) {
        (Kind::Transpose, Action::Transpose) => Some((operands, None)),
        (&Kind::Product(flags), Action::Product)
        | (&Kind::Map(Operation::Negate, flags), Action::Negate) => Some((operands, Some(flags))),
        // LLVM negates an integer by taking it from zero, which is then no subtraction.
        (&Kind::Map(Operation::Binary(BinaryOp::Sub), flags), _) if matches!(operands[0].kind, Kind::Splat(value) if value.is_zero()) => {
            (action == Action::Negate).then(|| (&operands[1..], Some(flags)))
        }
        (&Kind::Map(Operation::Binary(own), flags), _) => {
            let &(_, on_integers, on_floats) = ARITHMETIC.iter().find(|it| it.0 == action)?;
            (Some(own) == on_integers || own == on_floats).then_some((operands, Some(flags)))
        }
        _ => None,
    }
}

/// The sums and differences from which codegen may have made this multiply-add, if it is one.
/// With each comes the position of its product.
pub fn unfused<'c>(expression: &Expression<'c>) -> Vec<(Expression<'c>, usize)> {
    let (Kind::Map(Operation::Intrinsic("llvm.fmuladd", _), flags), [a, b, c]) =
        (&expression.kind, &expression.operands[..])
    else {
        return Vec::new();
    };
    let apply = |operator, left: &Expression<'c>, right: &Expression<'c>| {
        let kind = Kind::Map(Operation::Binary(operator), *flags | FastMath::CONTRACT);
        Expression { kind, operands: vec![left.clone(), right.clone()], ..*expression }
    };
    let times_b = |a: &Expression<'c>| apply(BinaryOp::FMul, a, b);
    let readings = [
        Some((apply(BinaryOp::FAdd, &times_b(a), c), 0)),
        without_minus(c).map(|c| (apply(BinaryOp::FSub, &times_b(a), &c), 0)),
        without_minus(a).map(|a| (apply(BinaryOp::FSub, c, &times_b(&a)), 1)),
    ];
    readings.into_iter().flatten().collect()
}

/// The operand of a negation, or the size of a negative constant.
fn without_minus<'c>(expression: &Expression<'c>) -> Option<Expression<'c>> {
    let Kind::Splat(value) = expression.kind else {
        return Some(as_operation(expression, Action::Negate)?.0[0].clone());
    };
    let size = expression.element.const_float(-value.as_real().filter(|&it| it < 0.0)?);
    Some(Expression { kind: Kind::Splat(size), ..expression.clone() })
}

/// Whether it is made of scalars alone, so that all its elements are equal.
fn is_uniform(expression: &Expression) -> bool {
    match expression.kind {
        Kind::Splat(_) | Kind::Scalar => true,
        Kind::Map(..) => expression.operands.iter().all(is_uniform),
        _ => false,
    }
}

/// An expression that is made of scalars alone, in another shape.
pub fn filling<'c>(uniform: &Expression<'c>, shape: Shape) -> Expression<'c> {
    let operands = uniform.operands.iter().map(|operand| filling(operand, shape)).collect();
    Expression { shape, operands, kind: uniform.kind.clone(), ..*uniform }
}

/// A pattern's number as an element. Integers wrap, and have no fractions.
pub fn constant(element: Type, number: f64) -> Option<Value> {
    match element.is_float() {
        true => Some(element.const_float(number)),
        false => {
            (element.is_int() && number.fract() == 0.0).then(|| element.const_int(number as i64))
        }
    }
}
