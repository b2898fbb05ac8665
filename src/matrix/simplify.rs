//! Algebraic rewrites of a kernel's expression, applied before any code is planned.

use super::{
    kernel::{Expression, Kind, may_reorder},
    shape::Shape,
};
use crate::llvm::{FastMath, Value};

pub fn simplify(expression: Expression) -> Expression {
    let source = expression.source;
    order_chains(orient(expression, false, source))
}

/// `expression`, transposed if `flip` is set, with as few transposes left as possible.
/// Those that remain are credited to `source`.
fn orient<'c>(mut expression: Expression<'c>, flip: bool, source: Value<'c>) -> Expression<'c> {
    match expression.kind {
        Kind::Transpose => orient(expression.operands.remove(0), !flip, expression.source),
        // `a' + b'` is `(a + b)'`.
        Kind::Map(..) if transposes(&expression, flip) > 1 + transposes(&expression, !flip) => {
            let source = if flip { source } else { first_transpose(&expression).unwrap_or(source) };
            orient(expression, !flip, source).transposed(source)
        }
        Kind::Map(..) | Kind::Product(_) | Kind::Splat(_) | Kind::Scalar => {
            // `(a * b)'` is `b' * a'`, which adds the same terms in the same order.
            if flip && matches!(expression.kind, Kind::Product(_)) {
                expression.operands.reverse();
            }
            expression.shape = expression.shape.transposed_if(flip);
            expression.map_operands(|operand| orient(operand, flip, source))
        }
        _ => {
            let leaf = expression.map_operands(|operand| orient(operand, false, source));
            if flip { leaf.transposed(source) } else { leaf }
        }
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
