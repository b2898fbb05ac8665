//! Operators on scalable vectors and predicates.

use crate::{
    sema::{
        Checked, Reported, Sema, Value,
        expression::{Meaning, Operation},
    },
    source::Span,
    tree::{BinaryOperator, Builtin, ExprKind},
    types::{ScalableType, Type, TypeKind},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn scalable_operation(
        &mut self,
        operation: Operation,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Checked<Value<'t>> {
        let (meaning, span) = (operation.meaning(), operation.span);
        let ty = if left.ty.is_sizeless() { left.ty } else { right.ty };
        let is_shift = matches!(meaning, Meaning::Arithmetic(operator) if operator.is_shift());
        let fits = |operand: Value<'t>, vector: ScalableType<'t>| match operand.ty.as_scalable() {
            Some(counts) if is_shift => counts.lanes == vector.lanes && allows(counts, meaning),
            Some(_) => operand.ty == ty,
            None => operand.ty.is_integer() || operand.ty.is_float() && vector.element.is_float(),
        };
        let vector = ty.as_scalable();
        let Some(vector) =
            vector.filter(|&it| allows(it, meaning) && fits(left, it) && fits(right, it))
        else {
            let help = scalable_mismatch_help(left.ty, right.ty);
            return Err(self.invalid_operands(operation, left, right, help));
        };
        let is_native = vector.emulated_granules.is_none();
        if is_native && vector.element.is_float() && !self.float_environment().is_default() {
            let message = format!(
                "LLVM has no operators on {} that heed the floating-point environment",
                ty.quoted()
            );
            self.error(operation.operator_span, message)
                .help("use an intrinsic, such as 'svadd_x'");
            return Err(Reported);
        }
        if !is_shift && !vector.is_predicate() {
            self.check_fits_lane(left, ty)?;
            self.check_fits_lane(right, ty)?;
        }
        let [a, b] = [left, right]
            .map(|it| if it.ty.is_sizeless() { self.convert(it, ty) } else { self.splat(it, ty) });
        Ok(match meaning {
            Meaning::Arithmetic(operator) => self.binary(operator, a, b, span),
            Meaning::Comparison(how) if vector.is_predicate() => {
                self.node(ExprKind::Compare(how, a, b), ty, span)
            }
            Meaning::Comparison(how) => {
                let lane = self.types.int_of_size(vector.element.size(), true);
                self.node(
                    ExprKind::Compare(how, a, b),
                    self.types.scalable(lane, vector.lanes, 1),
                    span,
                )
            }
            Meaning::And | Meaning::Or => unreachable!("no scalable type allows these"),
        })
    }

    /// The number of lanes, which only run time knows unless the type is emulated.
    pub(in crate::sema) fn scalable_lanes(
        &mut self,
        vector: ScalableType<'t>,
        span: Span,
    ) -> Value<'t> {
        let number = |sema: &Self, value: u32| sema.integer(value, sema.known.size, span);
        self.check_can_hold(self.types.get(TypeKind::Scalable(vector)), span);
        let granules = match vector.emulated_granules {
            Some(granules) => number(self, granules),
            None => self.builtin(Builtin::Granules, &[], self.known.size, span),
        };
        self.binary(BinaryOperator::Multiply, granules, number(self, vector.lanes), span)
    }
}

fn allows(vector: ScalableType, meaning: Meaning) -> bool {
    use BinaryOperator::{BitAnd, BitOr, BitXor};
    match meaning {
        _ if vector.is_tuple() || !vector.element.is_real() => false,
        Meaning::And | Meaning::Or => false,
        Meaning::Comparison(_) => true,
        Meaning::Arithmetic(operator) if vector.is_predicate() => {
            matches!(operator, BitAnd | BitOr | BitXor)
        }
        Meaning::Arithmetic(operator) => vector.element.is_integer() || !operator.needs_integers(),
    }
}

/// How to get from one type to the other, where either is scalable.
pub fn scalable_mismatch_help<'t>(from: Type<'t>, to: Type<'t>) -> Option<String> {
    let help = match (from.as_scalable(), to.as_scalable()) {
        (Some(a), Some(b)) if a.parts != b.parts => {
            "'svcreate2' and its like make a tuple, and 'svget2' takes one apart"
        }
        (Some(a), Some(b)) if a.is_predicate() != b.is_predicate() => {
            "'svcmpne' makes a predicate of a vector, and 'svsel' chooses lanes by one"
        }
        (Some(_), Some(_)) if from.unqualified() != to.unqualified() => {
            "'svreinterpret' keeps a vector's bits, and 'svcvt' converts its values"
        }
        (None, Some(_)) | (Some(_), None) if from.as_vector().or(to.as_vector()).is_some() => {
            "an ordinary vector and a scalable one convert by assignment, if '-msve-vector-bits=N' \
             gives them the same lanes"
        }
        (None, Some(vector)) if from.is_real() && !vector.is_tuple() => {
            "'svdup' puts a number in every lane"
        }
        _ => return None,
    };
    Some(help.to_owned())
}
