//! Builtins that work lane by lane, across lanes, or on the order of lanes.

use super::Call;
use crate::{
    sema::{Checked, Sema, Value},
    syntax::ast,
    tree::{BitOperation, Builtin, ExprKind, FloatFunction, IntegerFunction, Reduction},
    types::{ScalableType, Type, VectorFlavor},
};

#[derive(Clone, Copy)]
pub enum Vector {
    Shuffle,
    Reduce(Reduction),
    /// The operation on integers, the one on floats, and the number of operands.
    Elementwise(Option<Builtin>, Option<FloatFunction>, usize),
    /// `__builtin_vectorelements` of an expression.
    Lanes,
}

pub fn parse(name: &str) -> Option<Vector> {
    match name.split_once('_').unwrap_or((name, "")) {
        ("shufflevector", "") => Some(Vector::Shuffle),
        ("vectorelements", "") => Some(Vector::Lanes),
        ("reduce", operation) => operation.parse().ok().map(Vector::Reduce),
        ("elementwise", operation) => elementwise(operation),
        _ => None,
    }
}

fn elementwise(name: &str) -> Option<Vector> {
    let integer = |function| Some(Builtin::Integer(function));
    let floating = |function: FloatFunction| (None, Some(function), function.arity());
    let (on_integers, on_floats, arity) = match name {
        "abs" => (integer(IntegerFunction::Abs), Some(FloatFunction::Fabs), 1),
        "min" => (integer(IntegerFunction::Min), Some(FloatFunction::Fmin), 2),
        "max" => (integer(IntegerFunction::Max), Some(FloatFunction::Fmax), 2),
        "add_sat" => (integer(IntegerFunction::SaturatingAdd), None, 2),
        "sub_sat" => (integer(IntegerFunction::SaturatingSubtract), None, 2),
        "fshl" => (integer(IntegerFunction::FunnelLeft), None, 3),
        "fshr" => (integer(IntegerFunction::FunnelRight), None, 3),
        "popcount" => (Some(Builtin::Bits(BitOperation::CountOnes)), None, 1),
        "bitreverse" => (Some(Builtin::Bits(BitOperation::Reverse)), None, 1),
        "minnum" => floating(FloatFunction::Fmin),
        "maxnum" => floating(FloatFunction::Fmax),
        "minimum" => floating(FloatFunction::Fminimum),
        "maximum" => floating(FloatFunction::Fmaximum),
        "powi" => return None,
        _ => floating(name.parse().ok()?),
    };
    Some(Vector::Elementwise(on_integers, on_floats, arity))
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
            Vector::Reduce(reduction) => {
                let [vector] = self.arguments(call)?;
                let (element, takes_floats) =
                    (vector.ty.element(), matches!(reduction, Reduction::Min | Reduction::Max));
                let is_scalable = vector.ty.as_scalable().is_some_and(ScalableType::has_numbers);
                let fits = (vector.ty.as_vector().is_some() || is_scalable)
                    && (element.is_integer() || (takes_floats && element.is_float()));
                self.require(
                    call,
                    vector,
                    fits,
                    if takes_floats { "a vector" } else { "a vector of integers" },
                )?;
                Ok(self.builtin(Builtin::Reduce(reduction), &[vector], element, call.span))
            }
            Vector::Elementwise(on_integers, on_floats, arity) => {
                let mut operands = self.values(call.arguments)?;
                let Some(&first) = operands.first().filter(|_| operands.len() == arity) else {
                    return self.wrong_count(call, arity);
                };
                let (builtin, ty) =
                    (self.for_elements(call, first, on_integers, on_floats)?, first.ty);
                for operand in &mut operands {
                    *operand = self.like(call, operand, ty)?;
                }
                Ok(self.builtin(builtin, &operands, ty, call.span))
            }
        }
    }

    /// Which of an element-wise builtin's two forms suits `operand`.
    fn for_elements(
        &mut self,
        call: Call,
        operand: Value<'t>,
        on_integers: Option<Builtin>,
        on_floats: Option<FloatFunction>,
    ) -> Checked<Builtin> {
        let element = operand.ty.element();
        let is_unsigned_abs =
            on_integers == Some(Builtin::Integer(IntegerFunction::Abs)) && !element.is_signed();
        let has_integers = element.is_integer() && !element.is_bool() && !is_unsigned_abs;
        let has_floats = element.is_float() && !operand.ty.is_complex();
        let wanted = match (on_integers, on_floats) {
            (Some(builtin), _) if has_integers => return Ok(builtin),
            (_, Some(function)) if has_floats => return Ok(Builtin::Float(function)),
            (Some(_), None) => "integers",
            (None, _) => "floating-point numbers",
            _ => "signed integers or floating-point numbers",
        };
        self.wrong_argument(call, operand, wanted)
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
