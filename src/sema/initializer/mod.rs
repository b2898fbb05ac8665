//! Initializers (C17 6.7.9): turns braces and designators into values at offsets.

mod designator;
mod join;
mod list;
mod object;
mod parts;

use self::{object::Object, parts::Parts};
use super::{
    Checked, Reported, Sema,
    expression::{Operand, Purpose},
};
use crate::{
    diagnostics::Warning,
    source::Span,
    support::limits::recurse,
    syntax::ast,
    tree::{Constant, Initializer},
    types::{Length, Type, TypeKind},
};

/// An initializer as written, or a value that had to be checked early for its type.
#[derive(Clone, Copy)]
pub enum Given<'s, 't> {
    List(&'s ast::InitializerList<'s>),
    Expr(&'s ast::Expr<'s>),
    Checked(Operand<'t>),
}

impl<'s> From<ast::Initializer<'s>> for Given<'s, '_> {
    fn from(initializer: ast::Initializer<'s>) -> Self {
        match initializer {
            ast::Initializer::List(list) => Self::List(list),
            ast::Initializer::Expr(expr) => Self::Expr(expr),
        }
    }
}

impl Given<'_, '_> {
    pub fn span(self) -> Span {
        match self {
            Self::List(list) => list.span,
            Self::Expr(expr) => expr.span,
            Self::Checked(operand) => operand.span(),
        }
    }
}

impl<'t> Sema<'_, 't> {
    /// Also returns the object's type, which the initializer may complete.
    pub(super) fn static_initializer(
        &mut self,
        ty: Type<'t>,
        given: Given<'_, 't>,
    ) -> Checked<(Type<'t>, &'t Initializer<'t>)> {
        self.initializer(ty, given, Parts::new(true))
    }

    pub(super) fn automatic_initializer(
        &mut self,
        ty: Type<'t>,
        given: Given<'_, 't>,
    ) -> Checked<(Type<'t>, &'t Initializer<'t>)> {
        let (ty, initializer) = match given {
            Given::Expr(expr) if ty.as_array().is_none() && ty.is_complete() => {
                let value = self.value(expr)?;
                let value = self.assign_to(value, ty, Purpose::Initializer)?;
                (ty, self.whole(value))
            }
            _ => self.initializer(ty, given, Parts::new(false))?,
        };
        if initializer.size > ty.size() {
            return self
                .fail(given.span(), "only a static object can initialize a flexible array member");
        }
        Ok((ty, initializer))
    }

    fn initializer(
        &mut self,
        ty: Type<'t>,
        given: Given<'_, 't>,
        mut parts: Parts<'t>,
    ) -> Checked<(Type<'t>, &'t Initializer<'t>)> {
        if !ty.is_complete() && ty.as_array().is_none() {
            return self.fail(
                given.span(),
                format!("cannot initialize an object of incomplete type {}", ty.quoted()),
            );
        }
        match self.check_given(given)? {
            Given::Checked(operand)
                if ty.as_array().is_some() && !self.fills(Object::whole(ty), operand) =>
            {
                let wanted = if ty.array_base().is_integer() {
                    "braces or a string of its element type"
                } else {
                    "braces"
                };
                return self
                    .fail(operand.span(), format!("the initializer of an array needs {wanted}"));
            }
            given => self.initialize(Object::whole(ty), given, &mut parts)?,
        }
        let ty = match ty.as_array() {
            Some((element, Length::Unknown)) => {
                self.array_type(element, Length::Fixed(parts.open_length), given.span())?
            }
            _ => ty,
        };
        let size = ty.size().max(parts.open_end);
        Ok((ty, self.arena.alloc(Initializer { parts: parts.finish(self.arena), size })))
    }

    fn check_given<'s>(&mut self, given: Given<'s, 't>) -> Checked<Given<'s, 't>> {
        match given {
            Given::Expr(expr) => self.operand(expr).map(Given::Checked),
            _ => Ok(given),
        }
    }

    /// Initializes the whole of an object.
    fn initialize(
        &mut self,
        object: Object<'t>,
        given: Given<'_, 't>,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        match self.check_given(given)? {
            _ if object.ty.is_error() => Err(Reported),
            Given::List(list) => {
                self.clear(object, parts);
                self.within_list(|sema| recurse(|| sema.braced_list(object, list, parts)))
            }
            Given::Checked(operand) if object.ty.as_array().is_some() => {
                self.array_from(object, operand, parts)
            }
            Given::Checked(operand) => {
                let value = self.read(operand)?;
                if let Some(field) = object.bit_field {
                    self.lint_bit_field_store(field, object.ty, value);
                }
                let value = self.assign_to(value, object.ty, Purpose::Initializer)?;
                self.put(object.holding(value), parts)
            }
            Given::Expr(_) => Err(Reported),
        }
    }

    /// Whether a value initializes all of an object, not just its first scalar.
    fn fills(&self, object: Object<'t>, operand: Operand<'t>) -> bool {
        let given = operand.ty();
        match object.ty.kind() {
            _ if object.is_matrix_row => false,
            TypeKind::Array(element, _) => match (operand, given.as_array()) {
                (Operand::Place(place), Some((unit, _))) if place.as_string().is_some() => {
                    element.is_integer() && !element.is_bool() && element.size() == unit.size()
                }
                (Operand::Place(place), Some(_)) => {
                    place.is_compound_literal() && self.are_compatible_unqualified(object.ty, given)
                }
                _ => false,
            },
            TypeKind::Record(_) => self.are_compatible_unqualified(object.ty, given),
            TypeKind::Vector(_) => given.as_vector().is_some(),
            TypeKind::Matrix(_) => given.as_matrix().is_some(),
            _ => true,
        }
    }

    /// Fills an array from a string literal or a compound literal.
    fn array_from(
        &mut self,
        object: Object<'t>,
        operand: Operand<'t>,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let (Operand::Place(place), Some((element, length))) = (operand, object.ty.as_array())
        else {
            return Err(Reported);
        };
        let Some((_, Length::Fixed(given))) = place.ty.as_array() else { return Err(Reported) };
        let room = if let Length::Fixed(room) = length { room } else { given };
        if length == Length::Unknown {
            parts.reach(object, given, element.size());
        }
        self.clear(object, parts);
        let Some(bytes) = place.as_string() else {
            return self.copy_contents(place, object.offset, parts);
        };
        if given - 1 > room {
            self.warn(
                Warning::ExcessInitializers,
                place.span,
                "the string is too long for its array",
            );
        }
        if given - 1 == room {
            self.lint_unterminated(object.ty, place);
        }
        let count = given.min(room);
        let ty = self.types.array(element.unqualified(), Length::Fixed(count));
        let value = self.constant(Constant::Bytes(&bytes[..ty.size() as usize]), ty, place.span);
        self.put(object.holding(value), parts)
    }
}
