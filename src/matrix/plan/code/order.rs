//! The order in which steps are emitted.
//!
//! Putting off a step until its first use keeps few registers live, however early it was made.

use std::ops::Range;

use super::{Code, Op, Register, Step};

impl Code<'_> {
    /// The order of each kernel's steps, without those that nothing needs.
    pub fn schedule(&self, kernels: impl Iterator<Item = Range<usize>>) -> Vec<Vec<Register>> {
        let mut wanted = self.wanted(self.since(0), |step| step.op == Op::Fence);
        kernels.map(|steps| self.arrange(steps.clone(), &mut wanted[steps])).collect()
    }

    /// The order of those `steps` that their own effects and pinned results need.
    pub fn order(&self, steps: Range<usize>) -> Vec<Register> {
        self.arrange(steps.clone(), &mut self.wanted(steps, |step| step.pinned))
    }

    fn wanted(&self, steps: Range<usize>, is_kept: fn(&Step) -> bool) -> Vec<bool> {
        let mut wanted = vec![false; steps.len()];
        for (index, step) in self.steps[steps.clone()].iter().enumerate().rev() {
            if wanted[index] || step.op.has_effect() || is_kept(step) {
                wanted[index] = true;
                let inside =
                    step.operands.iter().filter_map(|it| it.index().checked_sub(steps.start));
                inside.for_each(|operand| wanted[operand] = true);
            }
        }
        wanted
    }

    /// `wanted` has an entry for each of the `steps`.
    fn arrange(&self, steps: Range<usize>, wanted: &mut [bool]) -> Vec<Register> {
        let (mut order, mut settled) = (Vec::new(), steps.start);
        for index in steps.clone() {
            let step = &self.steps[index];
            // Nothing is put off across an effect.
            let first = if step.op.has_effect() || index + 1 == steps.end {
                std::mem::replace(&mut settled, index + 1)
            } else {
                index + usize::from(!step.pinned)
            };
            (first..=index).for_each(|each| self.place(each, steps.start, wanted, &mut order));
        }
        order
    }

    /// Appends a step to `order`, after those that it needs. `wanted` begins at step `start`.
    fn place(&self, index: usize, start: usize, wanted: &mut [bool], order: &mut Vec<Register>) {
        let mut path = vec![index];
        while let Some(&index) = path.last().filter(|&&index| wanted[index - start]) {
            let mut operands = self.steps[index].operands.iter().map(|operand| operand.index());
            match operands.find(|&operand| operand >= start && wanted[operand - start]) {
                Some(operand) => path.push(operand),
                None => {
                    wanted[index - start] = false;
                    order.push(Register::new(index));
                    path.pop();
                }
            }
        }
    }
}
