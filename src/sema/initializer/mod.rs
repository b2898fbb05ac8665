//! Initializers (C17 6.7.9): turns braces and designators into values at offsets.
//!
//! A braced list keeps a stack of cursors, one for each aggregate that it has entered without a
//! brace of its own. A designator resets the stack, and a value goes where the top cursor points.

mod object;
mod parts;

use self::{
    object::{Cursor, Object},
    parts::Parts,
};
use super::{
    Checked, Reported, Sema, Value,
    expression::{Operand, Purpose},
};
use crate::{
    diagnostics::Warning,
    source::Span,
    support::limits::recurse,
    syntax::ast::{self, Designator},
    tree::{Constant, ExprKind, Initializer, Part},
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

/// What a `[first ... last]` designator adds: how many more copies, and the bytes between them.
type Repeat = (u64, u64);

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
                recurse(|| self.braced_list(object, list, parts))
            }
            Given::Checked(operand) if object.ty.as_array().is_some() => {
                self.array_from(object, operand, parts)
            }
            Given::Checked(operand) => {
                let value = self.read(operand)?;
                let value = self.assign_to(value, object.ty, Purpose::Initializer)?;
                self.put(Part { offset: object.offset, bit_field: object.bit_field, value }, parts)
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
        let count = given.min(room);
        let ty = self.types.array(element.unqualified(), Length::Fixed(count));
        let value = self.constant(Constant::Bytes(&bytes[..ty.size() as usize]), ty, place.span);
        self.put(Part { offset: object.offset, bit_field: None, value }, parts)
    }

    fn braced_list(
        &mut self,
        object: Object<'t>,
        list: &ast::InitializerList,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let mut elements =
            list.elements.iter().map(|element| (element.designators, Given::from(element.value)));
        let first = match elements.next() {
            None => return Ok(()),
            Some(([], given)) => (&[][..], self.check_given(given)?),
            Some(designated) => designated,
        };
        // Braces may also surround a scalar, a string, or a whole vector or matrix.
        let is_whole = match first {
            ([], Given::Checked(operand)) => {
                object.ty.as_record().is_none() && self.fills(object, operand)
            }
            ([], _) => !object.is_aggregate(),
            _ => false,
        };
        if object.ty.is_complex() && list.elements.len() == 2 {
            return self.lanes(object, 2, [first].into_iter().chain(elements), list.span, parts);
        }
        if is_whole {
            if let Some((_, excess)) = elements.next() {
                self.excess(excess, object);
            }
            return self.initialize(object, first.1, parts);
        }
        let elements = [first].into_iter().chain(elements);
        if let Some(vector) = object.ty.as_vector() {
            return self.lanes(object, vector.lanes as usize, elements, list.span, parts);
        }

        let mut cursors = vec![Cursor::new(object)];
        let mut outcome = Ok(());
        for (designators, given) in elements {
            match self.list_element(&mut cursors, designators, given, parts) {
                Ok(true) => {}
                Ok(false) => break,
                Err(Reported) if self.diagnostics.is_full() || !designators.is_empty() => {
                    return Err(Reported);
                }
                Err(Reported) => outcome = Err(Reported),
            }
        }
        outcome
    }

    fn excess(&mut self, given: Given, object: Object<'t>) {
        let what = if object.is_matrix_row { "a row of " } else { "" };
        let message = format!("excess elements in the initializer of {what}{}", object.ty.quoted());
        if object.ty.as_matrix().is_some() {
            self.error(given.span(), message).help("each inner pair of braces lists one row");
        } else {
            self.warn(Warning::ExcessInitializers, given.span(), message);
        }
    }

    /// A vector or a complex number becomes one value, so that it can stay in registers.
    fn lanes<'s>(
        &mut self,
        object: Object<'t>,
        count: usize,
        elements: impl Iterator<Item = (&'s [Designator<'s>], Given<'s, 't>)>,
        span: Span,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        let element = object.ty.element();
        let mut lanes = Vec::with_capacity(count);
        for (designators, given) in elements {
            if !designators.is_empty() {
                return self.fail(
                    given.span(),
                    format!("the lanes of {} cannot be designated", object.ty.quoted()),
                );
            }
            if lanes.len() == count {
                self.excess(given, object);
                break;
            }
            let (_, lane) = self.automatic_initializer(element, given)?;
            lanes.push(
                lane.parts.first().map_or_else(|| self.number(0, element, span), |part| part.value),
            );
        }
        lanes.resize(count, self.number(0, element, span));
        self.put(
            Part {
                offset: object.offset,
                bit_field: None,
                value: self.compose(&lanes, object.ty, span),
            },
            parts,
        )
    }

    /// Returns false if the list has no room left.
    fn list_element(
        &mut self,
        cursors: &mut Vec<Cursor<'t>>,
        designators: &[Designator],
        given: Given<'_, 't>,
        parts: &mut Parts<'t>,
    ) -> Checked<bool> {
        let repeats = self.designate(cursors, designators, parts)?;
        let given = self.check_given(given);
        let object = loop {
            let depth = cursors.len();
            let cursor = cursors.last_mut().ok_or(Reported)?;
            match (self.visit(cursor, parts), given) {
                (None, _) if depth == 1 => {
                    self.excess(given?, cursor.object);
                    return Ok(false);
                }
                (None, _) => {
                    cursors.pop();
                    cursors.last_mut().ok_or(Reported)?.advance();
                }
                (Some(object), Ok(Given::Checked(operand))) if !self.fills(object, operand) => {
                    if object.ty.size() == 0 && object.ty.is_complete() {
                        return self.fail(
                            operand.span(),
                            format!("the initializer of {} needs braces", object.ty.quoted()),
                        );
                    }
                    cursors.push(Cursor::new(object));
                }
                (Some(object), _) => {
                    cursor.advance();
                    break object;
                }
            }
        };
        if repeats.is_empty() {
            self.initialize(object, given?, parts)?;
        } else {
            self.initialize_range(object, given?, &repeats, parts)?;
        }
        Ok(true)
    }

    /// Moves the cursors to the designated object, or to the last one of a range.
    fn designate(
        &mut self,
        cursors: &mut Vec<Cursor<'t>>,
        designators: &[Designator],
        parts: &mut Parts<'t>,
    ) -> Checked<Vec<Repeat>> {
        let mut repeats = Vec::new();
        for (position, designator) in designators.iter().enumerate() {
            if position == 0 {
                cursors.truncate(1);
            } else {
                self.descend(cursors, parts)?;
            }
            let object = cursors.last().ok_or(Reported)?.object;
            let (first, last) = match *designator {
                Designator::Index(index) => (index, None),
                Designator::Range(first, last) => (first, Some(last)),
                Designator::Member(name) => {
                    for (step, (index, _)) in
                        self.member_path(object.ty, name)?.into_iter().enumerate()
                    {
                        if step > 0 {
                            self.descend(cursors, parts)?;
                        }
                        cursors.last_mut().ok_or(Reported)?.index = index as u64;
                    }
                    continue;
                }
            };
            let low = self.designated_index(object, first)?;
            let high = last.map_or(Ok(low), |last| self.designated_index(object, last))?;
            if high < low {
                return self.fail(first.span, format!("the range {low} to {high} is empty"));
            }
            cursors.last_mut().ok_or(Reported)?.index = high;
            repeats.extend(
                (high > low)
                    .then(|| (high - low, object.stride(self.options.dialect.matrix_layout))),
            );
        }
        Ok(repeats)
    }

    fn descend(&mut self, cursors: &mut Vec<Cursor<'t>>, parts: &mut Parts<'t>) -> Checked<()> {
        let inner =
            cursors.last_mut().and_then(|cursor| self.visit(cursor, parts)).ok_or(Reported)?;
        cursors.push(Cursor::new(inner));
        Ok(())
    }

    fn designated_index(&mut self, object: Object<'t>, index: &ast::Expr) -> Checked<u64> {
        let value = self.integer_constant(index, "a designator")?;
        let stride = object.stride(self.options.dialect.matrix_layout).max(1);
        let Some(length) = object.length(self.types.largest_object() / stride) else {
            return self
                .fail(index.span, format!("{} has no elements to designate", object.ty.quoted()));
        };
        match u64::try_from(value) {
            Ok(value) if value < length => Ok(value),
            _ => self.fail(index.span, format!("index {value} is outside {}", object.ty.quoted())),
        }
    }

    /// `object` is the last of the range. The value is checked once, and its parts are copied.
    fn initialize_range(
        &mut self,
        object: Object<'t>,
        given: Given<'_, 't>,
        repeats: &[Repeat],
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        const MOST_COPIES: u64 = 1 << 22;
        let mut model = Parts::new(parts.is_static);
        self.initialize(object, given, &mut model)?;
        let model = model.finish(self.arena);
        if model.iter().any(|part| part.value.has_side_effects()) {
            return self.fail(
                given.span(),
                "a range designator's value with side effects is not supported",
            );
        }
        if parts.is_empty() && model.iter().all(|part| is_zero(part.value)) {
            return Ok(());
        }
        let copies = repeats
            .iter()
            .fold(model.len().max(1) as u64, |count, (more, _)| count.saturating_mul(more + 1));
        if copies > MOST_COPIES {
            return self.fail(
                given.span(),
                format!("a range designator exceeds the limit of {MOST_COPIES} values"),
            );
        }
        let distances = repeats.iter().fold(vec![0], |distances, &(more, stride)| {
            distances
                .into_iter()
                .flat_map(|distance| (0..=more).rev().map(move |back| distance + back * stride))
                .collect()
        });
        for back in distances {
            self.clear(Object { offset: object.offset - back, ..object }, parts);
            for part in model {
                self.put(Part { offset: part.offset - back, ..*part }, parts)?;
            }
        }
        Ok(())
    }
}

fn is_zero(value: Value) -> bool {
    matches!(value.kind, ExprKind::Constant(Constant::Int(0) | Constant::Float(0)))
}
