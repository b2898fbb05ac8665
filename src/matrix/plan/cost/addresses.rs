//! What an access costs because of where it is: across two cache lines, or across two stores.

use std::ops::Range;

use super::{Estimator, LINE_BYTES};
use crate::{
    llvm::{BinaryOp, Type},
    matrix::{
        kernel::Operation,
        plan::code::{Op, Register, Transfer},
    },
};

/// If no plain store has all of a load's bytes, it waits until they have reached the cache. Agner
/// Fog measures 11 to 19 cycles.
const FORWARDING_STALL: f64 = 15.0;
/// A store of 512 bits hands on its bytes later than a narrower one, as measured on Zen 5.
const WHOLE_LINE_FORWARDING: f64 = 3.0;

/// The bytes that an access touches.
pub struct Place {
    base: Register,
    /// From `base`.
    bytes: Range<u64>,
    /// Loops and strides add a multiple of this power of two, if they add anything.
    step: Option<u64>,
}

impl Place {
    /// The share of its runs that touch two cache lines, if `base` is at the start of one.
    pub fn line_crossings(&self) -> f64 {
        let step = self.step.map_or(LINE_BYTES, |step| step.min(LINE_BYTES));
        let starts = (self.bytes.start % step..LINE_BYTES).step_by(step as usize);
        let length = self.bytes.end - self.bytes.start;
        let crossings = starts.filter(|start| start + length > LINE_BYTES).count();
        crossings as f64 / (LINE_BYTES / step) as f64
    }
}

impl Estimator<'_, '_> {
    pub fn place(&self, address: Register, ty: Type, transfer: Transfer) -> Place {
        let constant = |register| match self.code.step(register).op {
            Op::Input(value) => value.as_unsigned(),
            _ => None,
        };
        let bytes_of = |element: Type| u64::from(element.bits().div_ceil(8).max(1));
        let (mut base, mut start, mut steps) = (address, 0_u64, 0);
        while let Op::Offset(element) = self.code.step(base).op {
            let (count, size) = (self.code.step(base).operands[1], bytes_of(element));
            let scaled = self.code.step(count);
            match (constant(count), &scaled.op) {
                (Some(count), _) => start += count * size,
                (_, Op::Apply(Operation::Binary(BinaryOp::Mul), _)) => {
                    steps |= constant(scaled.operands[1]).unwrap_or(1) * size;
                }
                _ => steps |= size,
            }
            base = self.code.step(base).operands[0];
        }
        let bytes = start..start + u64::from(transfer.lanes) * bytes_of(ty.scalar());
        Place { base, bytes, step: (steps != 0).then(|| 1 << steps.trailing_zeros()) }
    }

    pub fn find_stores(&mut self) {
        for step in &self.code.steps[self.steps.clone()] {
            if let Op::Store(transfer) = step.op {
                let place = self.place(step.operands[1], self.code.ty(step.operands[0]), transfer);
                // Only the program's own memory lasts until the kernel runs again.
                if place.step.is_none() && matches!(self.code.step(place.base).op, Op::Input(_)) {
                    self.stores.entry(place.base).or_default().push((place, transfer));
                }
            }
        }
    }

    /// For a load of what the kernel also stores: the cycles that the next run waits for those bytes.
    pub fn wait_for_store(&self, load: &Place, transfer: Transfer) -> Option<f64> {
        let stores = self.stores.get(&load.base).filter(|_| load.step.is_none())?;
        let Range { start, end } = load.bytes;
        let (last, store) =
            stores.iter().rfind(|(it, _)| it.bytes.start < end && start < it.bytes.end)?;
        let is_plain = |it: Transfer| !it.masked && it.lanes.is_power_of_two();
        let is_inside = last.bytes.start <= start && end <= last.bytes.end;
        Some(match () {
            _ if !(is_inside && is_plain(*store) && is_plain(transfer)) => FORWARDING_STALL,
            _ if last.bytes.end - last.bytes.start == LINE_BYTES => WHOLE_LINE_FORWARDING,
            _ => 0.0,
        })
    }
}
