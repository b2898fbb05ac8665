//! Chooses the builtin that a call means, among overloads and rows for any size.

use itertools::Itertools;

use super::types::shape_of;
use crate::{
    builtins::{Entry, Kind, Shape, Type},
    sema::{Checked, Reported, Sema, Value, overload::Candidate},
    source::Span,
    syntax::ast::Name,
    types,
};

impl<'t> Sema<'_, 't> {
    pub(super) fn choose_builtin(
        &mut self,
        name: Name,
        entries: &[Entry<'t>],
        values: &[Value<'t>],
        span: Span,
    ) -> Checked<Entry<'t>> {
        let (machine, mut choices) = (self.machine(), Vec::new());
        for entry in self.instances(name, entries, values)? {
            let prototype = self.in_table(name, entry.prototype(machine))?;
            let like = if entry.is_open() { values } else { &[] };
            let types = prototype.parameters.iter().map(|it| self.c_type(&it.c, like));
            let types = types.collect::<Option<Vec<_>>>().filter(|_| prototype.exists);
            choices.extend(types.map(|types| (entry, prototype, types)));
        }
        // Vectors of one size convert to each other, which must not compete with a number's conversion.
        let has_vectors = |types: &[types::Type<'t>]| {
            let is_same = |(ty, value): (&types::Type<'t>, &Value<'t>)| {
                ty.as_vector().or(value.ty.as_vector()).is_none()
                    || shape_of(*ty) == shape_of(value.ty)
            };
            types.len() == values.len() && types.iter().zip(values).all(is_same)
        };
        if choices.iter().any(|(.., types)| has_vectors(types)) {
            choices.retain(|(.., types)| has_vectors(types));
        }
        match &choices[..] {
            // The checks of a plain call have more to say of these.
            [] => return Ok(entries[0]),
            [(only, ..)] => return Ok(*only),
            _ => {}
        }
        let candidates = choices.iter().map(|(_, prototype, parameters)| Candidate {
            text: prototype,
            parameters,
            is_variadic: false,
            preference: 0,
        });
        let best = self.resolve_overload(name, &candidates.collect_vec(), values, span)?;
        Ok(choices[best].0)
    }

    /// `entries`, with the samples of each row for any size replaced by what fits `values`.
    fn instances(
        &mut self,
        name: Name,
        entries: &[Entry<'t>],
        values: &[Value<'t>],
    ) -> Checked<Vec<Entry<'t>>> {
        let shapes = values.iter().map(|value| shape_of(value.ty)).collect_vec();
        let (samples, mut found): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.is_open());
        for sample in samples.iter().unique_by(|sample: &&Entry| sample.item) {
            found.extend(self.in_table(name, sample.instances(&shapes))?);
        }
        let Some(first) = values.first().filter(|_| found.is_empty()) else { return Ok(found) };
        let prototypes = samples.iter().filter_map(|it| it.prototype(self.machine()).ok());
        let taken = prototypes.filter_map(|it| it.parameters.first()?.ty.shape()).collect_vec();
        let kind = |it: Shape| (it.element, it.lanes.is_some(), it.dimensions().is_some());
        let (symbol, given) = (name.symbol, values.iter().map(|it| it.ty.quoted()).join(" and "));
        if shapes[0].is_some_and(|shape| taken.iter().any(|&it| kind(it) == kind(shape))) {
            let help = format!("--explain {symbol} shows its row");
            self.error(name.span, format!("'{symbol}' does not take {given}")).help(help);
            return Err(Reported);
        }
        let (wanted, found) = (describe(&taken), first.ty.quoted());
        self.fail(first.span, format!("'{symbol}' needs {wanted} here, not {found}"))
    }
}

/// What a parameter takes, in the words of a message.
fn describe(shapes: &[Shape]) -> String {
    let has = |kind| shapes.iter().any(|shape| shape.element.kind == kind);
    let integers = match (has(Kind::Signed), has(Kind::Unsigned)) {
        (true, true) => Some("integers"),
        (true, false) => Some("signed integers"),
        (false, true) => Some("unsigned integers"),
        (false, false) => None,
    };
    let elements = shapes.iter().map(|shape| shape.element).unique().collect_vec();
    let elements = match elements.len() {
        ..=2 => {
            elements.iter().map(|&it| Type::Value(Shape::scalar(it)).default_c_name()).join(" or ")
        }
        _ => integers
            .into_iter()
            .chain(has(Kind::Float).then_some("floating-point numbers"))
            .join(" or "),
    };
    match () {
        _ if shapes.iter().all(|shape| shape.dimensions().is_some()) => {
            format!("a matrix of {elements}")
        }
        _ if shapes.iter().all(|shape| shape.lanes.is_some()) => format!("a vector of {elements}"),
        _ => elements,
    }
}
