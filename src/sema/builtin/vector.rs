//! Builtins on the number and the order of a vector's lanes.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value},
    syntax::ast,
    tree::ExprKind,
    types::{Type, VectorFlavor},
};

#[derive(Clone, Copy, strum::EnumString)]
pub enum Vector {
    #[strum(serialize = "shufflevector")]
    Shuffle,
    /// The number of an expression's lanes.
    #[strum(serialize = "vectorelements")]
    Lanes,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn vector_builtin(&mut self, which: Vector, call: Call) -> Checked<Value<'t>> {
        match which {
            Vector::Shuffle => self.shuffle(call),
            Vector::Lanes => {
                let [value] = self.unevaluated(|sema| sema.arguments(call))?;
                if let Some(vector) = value.ty.as_scalable().filter(|it| !it.is_tuple()) {
                    return Ok(self.scalable_lanes(vector, call.span));
                }
                let Some(vector) = value.ty.as_vector() else {
                    return self.wrong_argument(call, value, "a vector");
                };
                Ok(self.integer(vector.lanes, self.known.size, call.span))
            }
        }
    }

    fn like(&mut self, call: Call, operand: Value<'t>, ty: Type<'t>) -> Checked<Value<'t>> {
        let converted =
            if operand.ty == ty { Some(operand) } else { self.as_vector_type(operand, ty) };
        converted.map_or_else(
            || {
                self.wrong_argument(
                    call,
                    operand,
                    &format!("the first argument's type {}", ty.quoted()),
                )
            },
            Ok,
        )
    }

    fn shuffle(&mut self, call: Call) -> Checked<Value<'t>> {
        let [a, b, indices @ ..] = call.arguments else {
            return self.wrong_count(call, "at least 3");
        };
        let (a, b) = (self.value(a)?, self.value(b)?);
        let Some(vector) = a.ty.as_vector() else {
            return self.wrong_argument(call, a, "a vector");
        };
        if indices.is_empty() {
            return self.fail(
                call.span,
                "'__builtin_shufflevector' with a mask vector is not supported; list the lanes",
            );
        }
        let b = self.like(call, b, a.ty)?;
        let mut lane = |index: &ast::Expr| match self.integer_constant(index, "a lane")? {
            -1 => Ok(None),
            lane if (0..2 * i128::from(vector.lanes)).contains(&lane) => Ok(Some(lane as u32)),
            _ if !self.frame.is_reachable => Ok(None),
            lane => self.fail(
                index.span,
                format!("lane {lane} is outside the range 0 to {}", 2 * vector.lanes - 1),
            ),
        };
        let mask: Vec<_> = indices.iter().map(&mut lane).collect::<Checked<_>>()?;
        let flavor = if vector.is_neon() { VectorFlavor::Gnu } else { vector.flavor };
        let ty = if mask.len() == vector.lanes as usize {
            a.ty
        } else {
            self.vector_type(vector.element, mask.len() as i128, flavor, call.span)?
        };
        Ok(self.node(ExprKind::Shuffle(a, b, self.arena.alloc_slice_copy(&mask)), ty, call.span))
    }
}
