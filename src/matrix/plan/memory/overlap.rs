//! Keeps a kernel that stores tile by tile from reading what it has already overwritten.
//!
//! Where an operand may overlap the result, the kernel checks at run time, and reads from a copy
//! if it does.

use super::view::{Stride, View};
use crate::{
    llvm::{BinaryOp, IntPredicate},
    matrix::{
        kernel::Operation,
        plan::{
            Planner,
            code::{Op, Register},
            term::{Form, Term},
        },
    },
};

/// Whether storing to `to` could change `term` while it is being read.
pub fn endangers<'c>(to: &View<'c>, term: &Term<'c>) -> bool {
    term.any(&|each| match each.form {
        Form::Memory(from) => from.may_overlap && to.may_overlap || from.base == to.base,
        _ => false,
    })
}

impl<'c> Planner<'_, 'c> {
    /// `term`, made safe to read while `to` is written. If each element is read just before the
    /// same one is written, `in_step`, then being exactly in the result's place is safe too.
    pub fn apart_from(&mut self, term: &Term<'c>, to: &View<'c>, in_step: bool) -> Term<'c> {
        term.map_leaves(term.shape, &mut |leaf| match leaf.form {
            Form::Memory(from) if endangers(to, leaf) && !(in_step && from.is_same_place(to)) => {
                let may_coincide = in_step && from.has_same_layout(to);
                leaf.with(
                    leaf.shape,
                    Form::Memory(self.copy_if_overlapping(&from, to, may_coincide)),
                )
            }
            _ => leaf.clone(),
        })
    }

    fn copy_if_overlapping(
        &mut self,
        from: &View<'c>,
        to: &View<'c>,
        may_coincide: bool,
    ) -> View<'c> {
        self.code.source = from.source;
        let stored = Term::from(View { transposed: false, ..*from });
        if [from, to].iter().any(|view| self.code.ty(view.base) != self.code.pointer_type) {
            // Pointers into another address space cannot be compared with these, or swapped for them.
            let copy = self.scratch(&stored, from.stored.rows);
            self.store_elements(&stored, &copy);
            return View { transposed: from.transposed != copy.transposed, ..copy };
        }
        let ((start, alignment), end) = (from.address(&mut self.code, (0, 0), 0), self.end(from));
        let ((to_start, _), to_end) = (to.address(&mut self.code, (0, 0), 0), self.end(to));
        let mut tests =
            vec![(IntPredicate::Ult, start, to_end), (IntPredicate::Ult, to_start, end)];
        tests.extend(may_coincide.then_some((IntPredicate::Ne, start, to_start)));
        let truth = self.module.context().int(1);
        let tests: Vec<_> = (tests.into_iter())
            .map(|(test, a, b)| self.code.apply(Operation::Compare(test.into()), truth, &[a, b]))
            .collect();
        let overlaps = tests[1..]
            .iter()
            .fold(tests[0], |all, &each| self.code.binary(BinaryOp::And, all, each));

        let copy = self.scratch(&stored, from.stored.rows);
        let (first_step, notes) = (self.code.steps.len(), self.notes.len());
        self.code.effect(Op::If, &[overlaps]);
        self.store_elements(&stored, &copy);
        self.code.effect(Op::EndIf, &[]);
        self.code.forget(first_step);
        self.notes.truncate(notes);
        self.note(
            from.source,
            format!("{} operand: copied if it overlaps the result", from.stored),
        );

        let stride = if from.is_contiguous() {
            from.stride
        } else {
            let strides =
                [Stride::Fixed(from.stored.rows.into()), from.stride].map(|stride| match stride {
                    Stride::Fixed(stride) => self.code.index(stride),
                    Stride::Varying(stride) => stride,
                });
            Stride::Varying(self.select(overlaps, strides))
        };
        View {
            base: self.select(overlaps, [copy.base, start]),
            offset: 0,
            alignment: alignment.min(copy.alignment),
            stride,
            reach: if from.is_contiguous() { from.reach.min(copy.reach) } else { 0 },
            may_overlap: false,
            exact: false,
            ..*from
        }
    }

    /// The address just past the last element.
    fn end(&mut self, view: &View<'c>) -> Register {
        view.address(&mut self.code, (view.stored.rows, view.stored.columns - 1), 0).0
    }

    fn select(&mut self, condition: Register, [then, otherwise]: [Register; 2]) -> Register {
        self.code.apply(Operation::Select, self.code.ty(then), &[condition, then, otherwise])
    }
}
