//! Sums that continue from a matrix: `c + a * b` as multiply-adds into `c`.
//!
//! That keeps the order of additions if each sum has one term, as in a rank-1 update. With more
//! terms it needs leave to reorder, and is worth it only for an accumulator that is in registers.

use super::{Multiplier, Product};
use crate::{
    llvm::{BinaryOp, FastMath},
    matrix::{
        kernel::{Expression, Kind, Operation, may_reorder},
        plan::{
            Planner,
            term::{Form, Term},
        },
    },
};

/// A sum or a difference, whose product could start from the other operand.
pub struct ContinuedSum<'a, 'c> {
    pub addend: &'a Expression<'c>,
    product: &'a Expression<'c>,
    subtracts: bool,
    /// What both the addition and the product allow.
    flags: FastMath,
}

pub fn continued_sum<'a, 'c>(sum: &'a Expression<'c>) -> Option<ContinuedSum<'a, 'c>> {
    let Kind::Map(Operation::Binary(operator), outer) = sum.kind else { return None };
    let (subtracts, sides): (_, &[_]) = match operator {
        BinaryOp::Add | BinaryOp::FAdd => (false, &[1, 0]),
        BinaryOp::FSub => (true, &[1]),
        _ => return None,
    };
    sides.iter().find_map(|&side| {
        let (product, addend) = (&sum.operands[side], &sum.operands[1 - side]);
        let Kind::Product(inner) = product.kind else { return None };
        let flags = inner & outer;
        let keeps_result =
            product.operands[0].shape.columns == 1 || may_reorder(sum.element, flags);
        keeps_result.then_some(ContinuedSum { addend, product, subtracts, flags })
    })
}

impl<'c> Planner<'_, 'c> {
    /// Binds `sum` as one product that starts from its addend, if it is such a sum.
    pub fn bind_continued_sum(
        &mut self,
        sum: &Expression<'c>,
        slot: &mut Option<Product<'c>>,
    ) -> Option<Term<'c>> {
        let ContinuedSum { addend, product, subtracts, flags } = continued_sum(sum)?;
        let is_held = self.occupied > 0 && sum.shape.is_large();
        let is_rank_1 = product.operands[0].shape.columns == 1 && sum.shape.elements() > 1;
        let multiplier = Multiplier::choose(&self.machine, product, flags);
        let is_plain = matches!(multiplier, Multiplier::Plain { .. });
        if slot.is_some() || !(is_held || is_rank_1 && is_plain) {
            return None;
        }
        if subtracts && !is_plain {
            return None;
        }
        let start = if is_held {
            let formula = self.formula(addend);
            self.bind_in_registers(&formula)
        } else {
            self.term(addend)
        };
        let mut product = self.product(product, flags, multiplier);
        if subtracts {
            let negated = Form::Map(Operation::Negate, flags, vec![product.left.clone()]);
            product.left = product.left.with(product.left.shape, negated);
        }
        let product = slot.insert(Product { start: Some(start), ..product });
        Some(product.result.clone())
    }
}
