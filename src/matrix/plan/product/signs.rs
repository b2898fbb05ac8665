//! Products of bytes whose signs the target's dot product does not take, as VNNI takes only
//! unsigned by signed.
//!
//! Flipping the top bit of each byte of `A` adds a constant `c` to it, and changes its sign. Then
//! `A * B` is `(A + c) * B - c * B`, and all the rows of the last product are the same.

use super::{Product, multiplier::Multiplier};
use crate::{
    llvm::{BinaryOp, CastOp, FastMath},
    matrix::{
        kernel::{Expression, Kind, Operation},
        plan::{
            Planner,
            memory::{Stride, View},
            term::{Form, Term},
        },
        shape::Shape,
    },
};

/// With fewer rows, columns or terms, the correction costs more than the wider instruction saves.
const SHORTEST_SIDE: u32 = 8;

impl<'c> Planner<'_, 'c> {
    /// `product` by way of an offset, if that gives an instruction with more terms than `direct`.
    pub fn with_offset_bytes(
        &mut self,
        product: &Expression<'c>,
        flags: FastMath,
        direct: Multiplier,
        slot: &mut Option<Product<'c>>,
    ) -> Option<Term<'c>> {
        let (left, right, shape) = (&product.operands[0], &product.operands[1], product.shape);
        let flipped = match left.kind {
            Kind::Map(Operation::Cast(CastOp::SExt), _) => CastOp::ZExt,
            Kind::Map(Operation::Cast(CastOp::ZExt), _) => CastOp::SExt,
            _ => return None,
        };
        let bytes = &left.operands[0];
        let shortest = shape.rows.min(shape.columns).min(left.shape.columns);
        if !self.options.optimize || bytes.element.bits() != 8 || shortest < SHORTEST_SIDE {
            return None;
        }
        let top_bits = |shape| {
            let kind = Kind::Splat(bytes.element.const_int(0x80));
            Expression { shape, kind, operands: vec![], ..*bytes }
        };
        let times_right = |bytes: Expression<'c>| {
            let wide = bytes.cast(left.source, flipped, left.element);
            Expression::product(product.source, flags, wide, right.clone())
        };
        let offset = times_right(Expression {
            kind: Kind::Map(Operation::Binary(BinaryOp::Xor), flags),
            operands: vec![bytes.clone(), top_bits(bytes.shape)],
            ..*bytes
        });
        if Multiplier::choose(&self.machine, &offset, flags).group() <= direct.group() {
            return None;
        }
        let row = self.term(&times_right(top_bits(Shape::new(1, left.shape.columns))));
        let row = self.contiguous(&row);
        let rows = View { stored: shape.transposed(), stride: Stride::Fixed(0), reach: 0, ..row };
        let operands = vec![self.bind(&offset, slot), rows.into()];
        let form = Form::Map(Operation::Binary(BinaryOp::Sub), flags, operands);
        Some(Term { source: product.source, shape, element: product.element, form })
    }
}
