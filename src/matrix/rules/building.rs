//! Makes the expression that a pattern stands for, given what its variables have matched.

use super::matching::{ARITHMETIC, Match, Matcher, constant, filling};
use crate::{
    builtins::rewrite::{Action, Pattern},
    llvm::{BinaryOp, Value},
    matrix::{
        kernel::{Expression, Kind, Operation},
        shape::Shape,
    },
    support::limits::MATRIX_ELEMENTS,
};

impl<'c> Matcher<'_, 'c> {
    /// There is no expression if a part of it would be larger than a matrix may be.
    pub fn build(self, pattern: &Pattern, found: &Match<'c>) -> Option<Expression<'c>> {
        self.part(pattern, found, &self.facts(found).sizes, found.shape)
    }

    /// A scalar fills a matrix of the shape `around`.
    fn part(
        self,
        pattern: &Pattern,
        found: &Match<'c>,
        sizes: &[[u32; 2]],
        around: Shape,
    ) -> Option<Expression<'c>> {
        let size = self.rewrite.size_of(pattern, sizes);
        if size
            .is_some_and(|[rows, columns]| u64::from(rows) * u64::from(columns) > MATRIX_ELEMENTS)
        {
            return None;
        }
        let own =
            |[rows, columns]: [u32; 2]| Shape::new(rows, columns).transposed_if(self.is_mirrored);
        let (shape, element) = (size.map_or(around, own), found.element);
        let splat = |value: Value<'c>| {
            let (source, kind) = (found.source, Kind::Splat(value));
            Expression { source, shape, element, kind, operands: Vec::new() }
        };
        let (action, patterns) = match *pattern {
            Pattern::Variable(at) if size.is_some() => return found.value_of(at).cloned(),
            Pattern::Variable(at) => return Some(filling(found.value_of(at)?, shape)),
            Pattern::Number(number) => return constant(element, number).map(splat),
            Pattern::Apply(action, ref patterns) => (action, patterns),
        };
        let operands = patterns.iter().map(|operand| self.part(operand, found, sizes, shape));
        let mut operands = operands.collect::<Option<Vec<_>>>()?;
        // A new operation takes over the flags and the source position of the old ones of its kind.
        let flags = found.shared_flags(|it| it == action).or(found.shared_flags(|_| true));
        let flags = flags.unwrap_or_default();
        let source =
            found.operations.iter().find(|it| it.0 == action).map_or(found.source, |it| it.1);
        let kind = match action {
            Action::Transpose => Kind::Transpose,
            Action::Product => {
                if self.is_mirrored {
                    operands.reverse();
                }
                Kind::Product(flags)
            }
            Action::Negate if element.is_float() => Kind::Map(Operation::Negate, flags),
            Action::Negate => {
                operands.insert(0, splat(element.zero()));
                Kind::Map(Operation::Binary(BinaryOp::Sub), flags)
            }
            _ => {
                let &(_, on_integers, on_floats) = ARITHMETIC.iter().find(|it| it.0 == action)?;
                let operator = if element.is_float() { on_floats } else { on_integers? };
                Kind::Map(Operation::Binary(operator), flags)
            }
        };
        Some(Expression { source, shape, element, kind, operands })
    }
}
