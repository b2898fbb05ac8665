//! Assignment, and the conversions that also serve initializers, arguments and results.

use itertools::Itertools;

use super::{Operand, binary::Operation};
use crate::{
    diagnostics::Warning,
    sema::{
        Checked, Reported, Sema, Value, compatible::have_same_representation,
        scalable::scalable_mismatch_help,
    },
    source::Span,
    support::limits::recurse,
    syntax::ast,
    tree::{BinaryOperator, ExprKind, Place, PlaceKind},
    types::{IntType, Qualifiers, Type, TypeKind},
};

/// Why a value is converted, for messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Assignment,
    Initializer,
    Argument,
    Result,
}

impl Purpose {
    fn describe(self, from: Type, to: Type) -> String {
        let (from, to) = (from.quoted(), to.quoted());
        match self {
            Self::Assignment => format!("assigning {from} to {to}"),
            Self::Initializer => format!("initializing {to} with {from}"),
            Self::Argument => format!("passing {from} to a parameter of type {to}"),
            Self::Result => format!("returning {from} from a function that returns {to}"),
        }
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn assignment(
        &mut self,
        assignment: &ast::Binary<Option<ast::BinaryOperator>>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let (left, right) = (self.operand(assignment.left), self.value(assignment.right));
        let (place, right) = (self.modifiable(left?)?, right?);
        let Some(operator) = assignment.operator else {
            let value = self.assign_to(right, place.ty, Purpose::Assignment)?;
            return Ok(self.store(place, value, span));
        };
        let operation = Operation { operator, operator_span: assignment.operator_span, span };
        let update = |sema: &mut Self, right| {
            let compute = |sema: &mut Self, left| sema.operate_as_declared(operation, left, right);
            sema.update_with(place, false, span, compute)
        };
        match right.kind {
            _ if !place.ty.is_atomic() && !right.has_side_effects() => update(self, right),
            // Binding the factors keeps `x += f() * y` a multiply-add.
            ExprKind::Binary(BinaryOperator::Multiply, a, b) => self.bind(a, |sema, a| {
                sema.bind(b, |sema, b| {
                    update(sema, sema.binary(BinaryOperator::Multiply, a, b, right.span))
                })
            }),
            _ => self.bind(right, update),
        }
    }

    /// Applies one of C's operators to a place's value and stores the result.
    pub(super) fn update(
        &mut self,
        place: &'t Place<'t>,
        operation: Operation,
        right: Value<'t>,
        yields_old: bool,
    ) -> Checked<Value<'t>> {
        let compute = |sema: &mut Self, left| sema.operate(operation, left, right);
        self.update_with(place, yields_old, operation.span, compute)
    }

    /// Stores in a place what `compute` makes of its value.
    pub(in crate::sema) fn update_with(
        &mut self,
        place: &'t Place<'t>,
        yields_old: bool,
        span: Span,
        compute: impl FnOnce(&mut Self, Value<'t>) -> Checked<Value<'t>>,
    ) -> Checked<Value<'t>> {
        let old = self.frame.new_slot();
        let left = self.node(ExprKind::Bound(old), place.ty, place.span);
        let left = self.convert(left, self.bit_field_promotion(place).unwrap_or(left.ty));
        let new = compute(self, left)?;
        let new = self.assign_to(new, place.ty, Purpose::Assignment)?;
        Ok(self.node(ExprKind::Update { place, old, new, yields_old }, place.ty, span))
    }

    pub(in crate::sema) fn modifiable(&mut self, operand: Operand<'t>) -> Checked<&'t Place<'t>> {
        let Operand::Place(place) = operand else {
            return self.fail(operand.span(), "expression is not assignable");
        };
        let ty = place.ty;
        let problem = match (ty.kind(), place.kind) {
            (TypeKind::Array(..) | TypeKind::Function(_), _) => {
                format!("cannot assign to {}", ty.quoted())
            }
            _ if !ty.is_complete() => format!("cannot assign to incomplete type {}", ty.quoted()),
            _ if ty.is_const() => format!("cannot assign to read-only type {}", ty.quoted()),
            _ if has_const_member(ty) => {
                format!("cannot assign to {}, which has a 'const' member", ty.quoted())
            }
            (_, PlaceKind::Swizzle(_, lanes)) if !lanes.iter().all_unique() => {
                "cannot assign to the same lane twice".to_owned()
            }
            _ => {
                self.lint_bounds(place);
                self.note_change(place.kind);
                return Ok(place);
            }
        };
        self.fail(place.span, problem)
    }

    /// Converts a value as if by assignment.
    pub(in crate::sema) fn assign_to(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
        purpose: Purpose,
    ) -> Checked<Value<'t>> {
        let value = self.decide_overload(value, to);
        let (from, to, span) = (value.ty, to.unqualified(), value.span);
        self.lint_packed_address(value, to);
        if from == to && !to.is_void() {
            return Ok(value);
        }
        self.lint_pointer_conversion(value, to);
        let complaint = match (from.kind(), to.kind()) {
            (_, TypeKind::Error) => return Err(Reported),
            _ if from.is_arithmetic() && to.is_arithmetic() => {
                self.lint_conversion(value, to);
                None
            }
            (TypeKind::Pointer(_), _) if to.is_bool() => None,
            (_, TypeKind::Pointer(_)) if self.is_null_pointer(value) => None,
            (TypeKind::Pointer(given), TypeKind::Pointer(wanted)) => {
                self.lint_function_as_object(value, to);
                self.pointer_complaint(given, wanted)
            }
            (TypeKind::Pointer(_), _) if to.is_integer() => {
                Some((Warning::IntConversion, "pointer used as an integer"))
            }
            (_, TypeKind::Pointer(_)) if from.is_integer() => {
                Some((Warning::IntConversion, "integer used as a pointer"))
            }
            _ => {
                let converted = self
                    .as_vector_type(value, to)
                    .or_else(|| self.as_transparent_union(value, to, purpose));
                return converted.ok_or_else(|| self.incompatible(value, to, purpose));
            }
        };
        if let Some((warning, problem)) = complaint {
            self.warn(warning, span, format!("{problem}: {}", purpose.describe(from, to)));
        }
        Ok(self.convert(value, to))
    }

    fn incompatible(&mut self, value: Value<'t>, to: Type<'t>, purpose: Purpose) -> Reported {
        let from = value.ty;
        let help = match (from.kind(), to.kind()) {
            (TypeKind::Vector(_), TypeKind::Vector(_)) => self.vector_mismatch_help(from, to),
            (_, TypeKind::Matrix(_)) | (TypeKind::Matrix(_), _) => {
                super::matrix::conversion_help(from, to)
            }
            (TypeKind::Pointer(pointee), _) if pointee.unqualified() == to => {
                Some("dereference it with '*'".into())
            }
            (_, TypeKind::Pointer(pointee)) if pointee.unqualified() == from => {
                Some("take its address with '&'".into())
            }
            _ => scalable_mismatch_help(from, to),
        };
        self.error(value.span, format!("incompatible types: {}", purpose.describe(from, to)))
            .help
            .extend(help);
        Reported
    }

    /// What is wrong with converting between pointers to these types.
    pub(in crate::sema) fn pointer_complaint(
        &self,
        from: Type<'t>,
        to: Type<'t>,
    ) -> Option<(Warning, &'static str)> {
        let dropped =
            from.array_base().qualifiers() - to.array_base().qualifiers() - Qualifiers::ATOMIC;
        let differs_in_sign = || {
            let rank = |ty: Type| ty.as_int().map(IntType::precedence);
            !from.is_bool() && !to.is_bool() && rank(from).is_some() && rank(from) == rank(to)
        };
        let is_related =
            from.is_void() || to.is_void() || self.are_compatible_unqualified(from, to);
        match (is_related, dropped.is_empty()) {
            (true, true) => None,
            (false, _) if from.as_function().is_some() && to.as_function().is_some() => Some((
                Warning::IncompatibleFunctionPointerTypes,
                "incompatible function pointer types",
            )),
            (false, true) if differs_in_sign() => {
                Some((Warning::PointerSign, "pointers to integers of different sign"))
            }
            (false, _) if !differs_in_sign() && !self.differ_in_nested_qualifiers(from, to) => {
                Some((Warning::IncompatiblePointerTypes, "incompatible pointer types"))
            }
            _ => Some((
                Warning::IncompatiblePointerTypesDiscardsQualifiers,
                "qualifiers are discarded",
            )),
        }
    }

    /// As `char **` and `const char **` do.
    fn differ_in_nested_qualifiers(&self, mut a: Type<'t>, mut b: Type<'t>) -> bool {
        while let Some(pointees) = a.pointee().zip(b.pointee()) {
            (a, b) = pointees;
        }
        self.are_compatible_unqualified(a, b)
    }

    fn as_transparent_union(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
        purpose: Purpose,
    ) -> Option<Value<'t>> {
        let union = to
            .as_record()
            .filter(|union| union.is_transparent.get() && purpose == Purpose::Argument)?;
        let member = union.fields().iter().map(|field| field.ty).find(|&member| {
            match (value.ty.pointee(), member.pointee()) {
                (_, Some(_)) if self.is_null_pointer(value) => true,
                (Some(from), Some(to)) => self.pointer_complaint(from, to).is_none(),
                _ => have_same_representation(value.ty, member.unqualified()),
            }
        })?;
        Some(self.union_of(self.convert(value, member), to))
    }
}

fn has_const_member(ty: Type) -> bool {
    let fields = ty.array_base().as_record().map_or(&[][..], |record| record.fields());
    let mut types = fields.iter().map(|field| field.ty).dedup();
    types.any(|ty| ty.is_const() || recurse(|| has_const_member(ty)))
}
