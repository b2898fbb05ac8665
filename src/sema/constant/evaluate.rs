//! Evaluates an expression where C needs a constant.
//!
//! Building a node folds only operations on constants. This goes further, as clang does: it reads
//! `const` objects, computes addresses and calls the library's string functions.

use super::address::{displace, distance};
use crate::{
    sema::{Sema, Value},
    support::limits::recurse,
    tree::{BinaryOperator, Builtin, Callee, Comparison, Constant, ExprKind, Slot, StmtKind},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn static_value(&self, value: Value<'t>) -> Option<Constant<'t>> {
        let (arena, ty) = (self.arena, value.ty);
        recurse(|| match value.kind {
            ExprKind::Constant(&constant) => Some(constant),
            ExprKind::Address(place) => self.static_address(place),
            ExprKind::Load(place) => self.static_load(place),
            ExprKind::Offset { pointer, index, step } => {
                displace(self.static_value(pointer)?, self.static_integer(index)?, step.size())
            }
            ExprKind::Distance { end, start, step } => self.static_distance(end, start, step),
            ExprKind::Convert(operand) => self.static_conversion(operand, ty),
            ExprKind::Bitcast(operand) => {
                super::from_bytes(arena, &self.static_bytes(operand)?, ty)
            }
            ExprKind::Unary(operator, operand) => {
                super::unary(arena, operator, self.static_value(operand)?, ty)
            }
            ExprKind::Binary(operator, left, right) => {
                self.static_binary(operator, left, right, ty)
            }
            ExprKind::Compare(how, left, right) if ty.is_bool() => {
                Some(Constant::Int(self.static_comparison(how, left, right)?.into()))
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let truth = self.static_integer(left)?;
                let is_decided = (truth != 0) == matches!(value.kind, ExprKind::Or(..));
                if is_decided { Some(Constant::Int(truth)) } else { self.static_value(right) }
            }
            ExprKind::Conditional { .. } | ExprKind::Comma(..) | ExprKind::Statements(..) => {
                self.static_value(self.static_outcome(value)?)
            }
            ExprKind::Bind { slot, value, body } => self.with_bound(slot, value, body),
            ExprKind::Bound(slot) => self.frame.bound_constants.borrow().get(&slot).copied(),
            ExprKind::Builtin(builtin, operands) => self.static_builtin(builtin, operands, ty),
            ExprKind::Call(call) => match call.callee {
                Callee::Direct(function) => self.static_string_call(function, call.arguments),
                _ => self.static_row_value(call),
            },
            _ => self.static_lanes(value),
        })
    }

    pub(in crate::sema) fn static_integer(&self, value: Value<'t>) -> Option<i128> {
        if let Constant::Int(number) = self.static_value(value)? { Some(number) } else { None }
    }

    /// The part that gives a choice or a sequence its value, if the rest has no effect.
    pub(in crate::sema) fn static_outcome(&self, value: Value<'t>) -> Option<Value<'t>> {
        let is_idle = |kind| matches!(kind, StmtKind::Evaluate(it) if !it.has_side_effects());
        match value.kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                Some(if self.static_integer(condition)? == 0 { otherwise } else { then })
            }
            ExprKind::Comma(first, second) if !first.has_side_effects() => Some(second),
            ExprKind::Statements(block, last)
                if block.statements.iter().all(|it| is_idle(it.kind)) =>
            {
                last
            }
            _ => None,
        }
    }

    fn with_bound(&self, slot: Slot, value: Value<'t>, body: Value<'t>) -> Option<Constant<'t>> {
        let known = self.static_value(value)?;
        self.frame.bound_constants.borrow_mut().insert(slot, known);
        let result = self.static_value(body);
        self.frame.bound_constants.borrow_mut().remove(&slot);
        result
    }

    fn static_conversion(&self, operand: Value<'t>, to: Type<'t>) -> Option<Constant<'t>> {
        match self.static_value(operand) {
            Some(address @ Constant::Address(..)) if to.is_bool() => {
                let truth =
                    self.compare_addresses(Comparison::NotEqual, address, Constant::Int(0))?;
                Some(Constant::Int(truth.into()))
            }
            address @ Some(Constant::Address(..)) => {
                let is_wide = to.size() == self.known.size.size() && !to.has_spare_bits();
                address.filter(|_| is_wide && (to.is_integer() || to.is_pointer()))
            }
            distance @ Some(Constant::LabelDistance(..)) => {
                distance.filter(|_| to.is_integer() && !to.is_bit_precise())
            }
            other => super::convert(self.arena, other?, operand.ty, to, self.constant_direction()),
        }
    }

    fn static_binary(
        &self,
        operator: BinaryOperator,
        left: Value<'t>,
        right: Value<'t>,
        ty: Type<'t>,
    ) -> Option<Constant<'t>> {
        use {
            BinaryOperator::{Add, Subtract},
            Constant::{Address, Int},
        };
        match (operator, self.static_value(left)?, self.static_value(right)?) {
            (Add, base @ Address(..), Int(n)) | (Add, Int(n), base @ Address(..)) => {
                displace(base, n, 1)
            }
            (Subtract, base @ Address(..), Int(n)) => displace(base, n.wrapping_neg(), 1),
            (Subtract, end @ Address(..), start) => distance(end, start, 1),
            (_, a, b) => super::binary(self.arena, operator, a, b, ty, self.constant_direction()),
        }
    }

    fn static_comparison(
        &self,
        how: Comparison,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Option<bool> {
        match (self.static_value(left), self.static_value(right)) {
            (Some(a @ Constant::Address(..)), Some(b))
            | (Some(a), Some(b @ Constant::Address(..))) => self.compare_addresses(how, a, b),
            (Some(a), Some(b)) => super::compare(how, a, b, left.ty),
            _ if left.ty.is_pointer() => self.compare_local_addresses(how, left, right),
            _ => None,
        }
    }

    fn static_builtin(
        &self,
        builtin: Builtin,
        operands: &[Value<'t>],
        ty: Type<'t>,
    ) -> Option<Constant<'t>> {
        match (builtin, operands) {
            // Where a constant is needed, there is no waiting for the optimizer's answer.
            (Builtin::IsConstant, _) => Some(Constant::Int(0)),
            (Builtin::ObjectSize(kind), _) => {
                Some(Constant::Int(ty.as_int()?.wrap(kind.unknown().into())))
            }
            (Builtin::Select, &[mask, then, otherwise]) => {
                let [mask, then, otherwise] = [mask, then, otherwise].map(|it| self.lanes_of(it));
                let choose = |(mask, (&then, &otherwise)): (&Constant, _)| {
                    let Constant::Int(mask) = *mask else { return None };
                    Some(if mask >> (8 * ty.element().size() - 1) == 0 { otherwise } else { then })
                };
                super::elements(
                    self.arena,
                    mask?.iter().zip(then?.iter().zip(otherwise?)).map(choose),
                )
            }
            _ => {
                let known = operands.iter().map(|it| self.static_value(it));
                super::builtin(builtin, &known.collect::<Option<Vec<_>>>()?, operands.first()?.ty)
            }
        }
    }

    fn lanes_of(&self, value: Value<'t>) -> Option<&'t [Constant<'t>]> {
        if let Constant::Elements(lanes) = self.static_value(value)? { Some(lanes) } else { None }
    }

    /// The operations that make a vector or a complex number, or take one apart.
    fn static_lanes(&self, value: Value<'t>) -> Option<Constant<'t>> {
        let (arena, ty) = (self.arena, value.ty);
        match value.kind {
            ExprKind::Splat(element) => super::elements(
                arena,
                vec![self.static_value(element); ty.as_vector()?.lanes as usize],
            ),
            ExprKind::Compose(parts) => {
                super::elements(arena, parts.iter().map(|it| self.static_value(it)))
            }
            ExprKind::Extract(whole, index) => self
                .lanes_of(whole)?
                .get(usize::try_from(self.static_integer(index)?).ok()?)
                .copied(),
            ExprKind::Shuffle(first, second, chosen) => {
                let both = [self.lanes_of(first)?, self.lanes_of(second)?].concat();
                super::elements(arena, chosen.iter().map(|&lane| Some(both[lane? as usize])))
            }
            ExprKind::Compare(how, left, right) => {
                let pairs = self.lanes_of(left)?.iter().zip(self.lanes_of(right)?);
                let holds = pairs.map(|(&a, &b)| super::compare(how, a, b, left.ty.element()));
                super::elements(arena, holds.map(|it| Some(Constant::Int(-i128::from(it?)))))
            }
            _ => None,
        }
    }
}
