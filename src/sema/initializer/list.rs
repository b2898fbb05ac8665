//! Walks a braced list, and finds the object that each of its values initializes.
//!
//! A list keeps a stack of cursors, one for each aggregate that it has entered without a brace of
//! its own. A designator resets the stack, and a value goes where the top cursor points.

use super::{
    Given,
    join::plain_rows,
    object::{Cursor, Object},
    parts::Parts,
};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema},
    source::Span,
    syntax::ast::{self, Designator},
};

impl<'t> Sema<'_, 't> {
    pub(super) fn braced_list(
        &mut self,
        object: Object<'t>,
        list: &ast::InitializerList,
        parts: &mut Parts<'t>,
    ) -> Checked<()> {
        if let Some(matrix) = object.ty.as_matrix().filter(|_| !object.is_matrix_row)
            && let Some(rows) = plain_rows(list)
        {
            return self.matrix_rows(object, matrix, &rows, list.span, parts);
        }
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
        // As in clang, two values for a complex number are its real and imaginary parts.
        if object.ty.is_complex() && list.elements.len() == 2 {
            return self.lanes(object, 2, [first].into_iter().chain(elements), list.span, parts);
        }
        if is_whole {
            if let Some((_, excess)) = elements.next() {
                self.excess(excess.span(), object);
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
            match self.list_element(list, &mut cursors, designators, given, parts) {
                Ok(true) => {}
                Ok(false) => break,
                Err(Reported) if self.diagnostics.is_full() || !designators.is_empty() => {
                    return Err(Reported);
                }
                Err(Reported) => outcome = Err(Reported),
            }
        }
        if let ([outermost], Ok(())) = (&cursors[..], outcome) {
            self.lint_list(object.ty, list, outermost.index);
        }
        outcome
    }

    pub(super) fn excess(&mut self, span: Span, object: Object<'t>) {
        let what = if object.is_matrix_row { "a row of " } else { "" };
        let message = format!("excess elements in the initializer of {what}{}", object.ty.quoted());
        if object.ty.as_matrix().is_some() {
            self.error(span, message).help("each inner pair of braces lists one row");
        } else {
            self.warn(Warning::ExcessInitializers, span, message);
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
                self.excess(given.span(), object);
                break;
            }
            let (_, lane) = self.automatic_initializer(element, given)?;
            let value = lane.parts.first().map(|part| part.value);
            lanes.push(value.unwrap_or_else(|| self.number(0, element, span)));
        }
        lanes.resize(count, self.number(0, element, span));
        let value = self.compose(&lanes, object.ty, span);
        self.put(object.holding(value), parts)
    }

    /// Returns false if the list has no room left.
    fn list_element(
        &mut self,
        list: &ast::InitializerList,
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
                    self.excess(given?.span(), cursor.object);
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
                    // The braces of a struct that only wraps something serve for that too.
                    let is_wrapped =
                        cursor.object.ty.as_record().is_some_and(|it| it.fields().len() == 1);
                    if !is_wrapped
                        && (object.ty.as_array().is_some() || object.ty.as_record().is_some())
                    {
                        self.lint_elided_brace(list, operand.span(), object.ty);
                    }
                    cursors.push(Cursor::new(object));
                }
                (Some(object), _) => {
                    cursor.advance();
                    break object;
                }
            }
        };
        if let Some(earlier) = parts.first_within(object) {
            self.lint(
                Warning::InitializerOverrides,
                given?.span(),
                "this replaces an earlier initializer",
            )
            .label(earlier, "which is lost");
        }
        if repeats.is_empty() {
            self.initialize(object, given?, parts)?;
        } else {
            self.initialize_range(object, given?, &repeats, parts)?;
        }
        Ok(true)
    }
}
