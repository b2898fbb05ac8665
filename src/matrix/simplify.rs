//! Algebraic rewrites of a kernel's expression, applied before any code is planned.
//!
//! Identities are [`rules`](super::rules), which tables state. The two searches here compare
//! costs across a whole expression, which a rule cannot.

use super::{
    kernel::{Expression, Kind, may_reorder},
    rules::{Event, Rewriter, Rule, Runaway},
    shape::Shape,
};
use crate::llvm::{FastMath, Module, Value};

pub struct Simplifier<'t, 'c> {
    rewriter: Rewriter<'t, 'c>,
    /// Users' rules, and then mcc's own.
    rules: &'t [Rule<'t>],
    /// The first rules that did not stop. No expression is simplified after that.
    pub runaway: Option<Runaway<'t>>,
}

impl<'t, 'c> Simplifier<'t, 'c> {
    /// If the module `is_mirrored`, it has the transpose of each of the program's matrices.
    pub fn new(module: &'t Module<'c>, rules: &'t [Rule<'t>], is_mirrored: bool) -> Self {
        Self { rewriter: Rewriter::new(module, is_mirrored), rules, runaway: None }
    }

    pub fn events(&self) -> &[Event<'t, 'c>] {
        &self.rewriter.events
    }

    pub fn simplify(&mut self, expression: &mut Expression<'c>) {
        if self.runaway.is_none() {
            match self.simplified(expression.clone()) {
                Ok(simpler) => *expression = simpler,
                Err(runaway) => self.runaway = Some(runaway),
            }
        }
    }

    fn simplified(
        &mut self,
        mut expression: Expression<'c>,
    ) -> Result<Expression<'c>, Runaway<'t>> {
        self.rewriter.run(self.rules, &mut expression)?;
        expression = order_chains(self.move_transposes(expression)?);
        // The searches may have undone what a user asked for, or made room for more.
        if self.rules.iter().any(|&(_, is_users)| is_users) {
            self.rewriter.run(self.rules, &mut expression)?;
        }
        Ok(expression)
    }

    /// Moves transposes into or out of element-wise operations, whichever leaves fewer.
    fn move_transposes(
        &mut self,
        mut whole: Expression<'c>,
    ) -> Result<Expression<'c>, Runaway<'t>> {
        let is_element_wise =
            |it: &Expression| matches!(it.kind, Kind::Map(..) | Kind::Splat(_) | Kind::Scalar);
        let is_transposed =
            matches!(whole.kind, Kind::Transpose) && is_element_wise(&whole.operands[0]);
        let source = if is_transposed { Some(whole.source) } else { first_transpose(&whole) };
        let Some(source) = source else { return Ok(whole) };
        let mut inner = if is_transposed { whole.operands.remove(0) } else { whole };
        // `a' + b'` is `(a + b)'`.
        let has_one_outside = matches!(inner.kind, Kind::Map(..))
            && transposes(&inner, is_transposed) > 1 + transposes(&inner, !is_transposed);
        let flips_operands = is_transposed != has_one_outside;
        inner.shape = inner.shape.transposed_if(flips_operands);
        let own_rules = &self.rules[self.rules.partition_point(|&(_, is_users)| is_users)..];
        for mut operand in std::mem::take(&mut inner.operands) {
            if flips_operands {
                operand = operand.transposed(source);
                self.rewriter.run(own_rules, &mut operand)?;
            }
            inner.operands.push(self.move_transposes(operand)?);
        }
        Ok(if has_one_outside { inner.transposed(source) } else { inner })
    }
}

/// How many transposes would take shuffles, if all were moved down to the leaves.
fn transposes(expression: &Expression, flip: bool) -> u32 {
    let operands = &expression.operands;
    match expression.kind {
        Kind::Transpose => transposes(&operands[0], !flip),
        Kind::Map(..) => operands.iter().map(|operand| transposes(operand, flip)).sum(),
        // The right operand is read one element at a time, so its layout does not matter.
        Kind::Product(_) => transposes(&operands[usize::from(flip)], flip),
        Kind::Splat(_) | Kind::Scalar => 0,
        _ => (flip && !expression.shape.is_vector()).into(),
    }
}

fn first_transpose<'c>(expression: &Expression<'c>) -> Option<Value<'c>> {
    match expression.kind {
        Kind::Transpose => Some(expression.source),
        _ => expression.operands.iter().find_map(first_transpose),
    }
}

/// The transposes that neither cancelled nor became part of a product.
pub fn exposed_transposes<'c>(expression: &Expression<'c>, found: &mut Vec<Value<'c>>) {
    for mut operand in &expression.operands {
        if matches!((&expression.kind, &operand.kind), (Kind::Product(_), Kind::Transpose)) {
            operand = &operand.operands[0];
        }
        exposed_transposes(operand, found);
    }
    if matches!(expression.kind, Kind::Transpose) && !expression.shape.is_vector() {
        found.push(expression.source);
    }
}

/// Gives each chain of products that may be reordered the order with the fewest multiplications.
fn order_chains(expression: Expression) -> Expression {
    let mut chain = Chain { factors: vec![], products: vec![] };
    chain.gather(expression);
    chain.cheapest()
}

struct Chain<'c> {
    factors: Vec<Expression<'c>>,
    /// The product between each factor and the next.
    products: Vec<(Value<'c>, FastMath)>,
}

impl<'c> Chain<'c> {
    fn gather(&mut self, mut expression: Expression<'c>) {
        match expression.kind {
            Kind::Product(flags) if may_reorder(expression.element, flags) => {
                self.gather(expression.operands.remove(0));
                self.products.push((expression.source, flags));
                self.gather(expression.operands.remove(0));
            }
            _ => self.factors.push(expression.map_operands(order_chains)),
        }
    }

    fn cheapest(&self) -> Expression<'c> {
        let count = self.factors.len();
        let shape = |index: usize| -> Shape { self.factors[index].shape };
        // For the factors from `first` to `last`: the least cost, and the last of the left half.
        let mut best = vec![vec![(0_u64, 0); count]; count];
        for length in 1..count {
            for (first, last) in (0..count - length).map(|first| (first, first + length)) {
                let result = u64::from(shape(first).rows) * u64::from(shape(last).columns);
                let costs = (first..last).rev().map(|split| {
                    let halves = best[first][split].0 + best[split + 1][last].0;
                    (halves + result * u64::from(shape(split).columns), split)
                });
                best[first][last] = costs.min_by_key(|&(cost, _)| cost).unwrap_or_default();
            }
        }
        self.build(&best, 0, count - 1)
    }

    fn build(&self, best: &[Vec<(u64, usize)>], first: usize, last: usize) -> Expression<'c> {
        if first == last {
            return self.factors[first].clone();
        }
        let split = best[first][last].1;
        let (source, flags) = self.products[split];
        let (left, right) = (self.build(best, first, split), self.build(best, split + 1, last));
        Expression::product(source, flags, left, right)
    }
}
