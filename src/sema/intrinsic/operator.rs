//! Operators to which a table gives a meaning. Each use becomes a call of one of its builtins.

use itertools::Itertools;

use super::types::shape_of;
use crate::{
    builtins::{Entry, Parameter, Prototype, Type as RowType},
    sema::{Checked, Reported, Sema, Value, overload::abridge},
    source::Span,
    support::Symbol,
    syntax::ast::{self, Name},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    /// `a @ b` or `a @= b`, where C has no such operator.
    pub(in crate::sema) fn new_operator(
        &mut self,
        binary: &ast::Binary<ast::NewOperator>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let operator = Name { symbol: binary.operator.symbol, span: binary.operator_span };
        let (left, right) = (self.operand(binary.left), self.value(binary.right));
        if !binary.operator.assigns {
            let left = self.read(left?)?;
            return self.apply_new_operator(operator, [left, right?], span);
        }
        let place = self.modifiable(left?)?;
        self.bind(right?, |sema, right| {
            let compute =
                |sema: &mut Self, left| sema.apply_new_operator(operator, [left, right], span);
            sema.update_with(place, false, span, compute)
        })
    }

    fn apply_new_operator(
        &mut self,
        operator: Name,
        operands @ [left, right]: [Value<'t>; 2],
        span: Span,
    ) -> Checked<Value<'t>> {
        // C would widen both sides of `byte +| 1`, and the sum would not saturate as a byte.
        let narrowed = [
            self.narrowed(right, left.ty).map(|right| [left, right]),
            self.narrowed(left, right.ty).map(|left| [left, right]),
        ];
        let readings =
            [Some(operands)].into_iter().chain(narrowed).chain([self.balanced(operands)]);
        for reading in readings.flatten() {
            if let Some(value) = self.call_if_declared(operator, &reading, span)? {
                return Ok(value);
            }
        }
        let (a, b) = (left.ty.quoted(), right.ty.quoted());
        let help = self.meanings_help(&operator.symbol);
        self.error(
            operator.span,
            format!("invalid operands to '{}': {a} and {b}", operator.symbol),
        )
        .label(left.span, left.ty.to_string())
        .label(right.span, right.ty.to_string())
        .help
        .extend(help);
        Err(Reported)
    }

    /// The value of one of C's own operators, if a table gives it a meaning for these operands.
    /// System headers were written for C's meanings, so they keep them.
    pub(in crate::sema) fn redefined_operator(
        &mut self,
        (symbol, symbol_span): (&str, Span),
        operands: &[Value<'t>],
        span: Span,
    ) -> Checked<Option<Value<'t>>> {
        if !self.options.catalog.has_operators() || self.sources.is_system(symbol_span) {
            return Ok(None);
        }
        let operator = Name { symbol: Symbol::new(symbol), span: symbol_span };
        if let Some(value) = self.call_if_declared(operator, operands, span)? {
            return Ok(Some(value));
        }
        let converted = match *operands {
            [only] if only.ty.is_real() => Some(vec![self.promote(only)]),
            [left, right] => self.balanced([left, right]).map(Vec::from),
            _ => None,
        };
        converted.map_or(Ok(None), |operands| self.call_if_declared(operator, &operands, span))
    }

    /// What tables say that an operator takes, for an error about other operands.
    pub(in crate::sema) fn meanings_help(&self, symbol: &str) -> Vec<String> {
        let entries = self.options.catalog.operator_entries(symbol).into_iter();
        let rows = entries.unique_by(|entry| (std::ptr::from_ref(entry.library), entry.item));
        let describe = |entry: Entry| {
            let row = entry.source(self.sources);
            let [name, types, signature] = columns(&row.text)?;
            let signature = signature.split("->").next()?.trim();
            let types = if types.is_empty() { types } else { format!(" for T = {types}") };
            Some(format!(
                "'{symbol}' takes ({signature}){types}, by the row '{name}' at {}:{}",
                row.file, row.line
            ))
        };
        abridge(rows.filter_map(describe).collect_vec().into_iter()).collect()
    }

    /// A constant as a value of the other operand's type, if that is a scalar that can hold it.
    fn narrowed(&self, value: Value<'t>, ty: Type<'t>) -> Option<Value<'t>> {
        let fits = match (value.as_integer().filter(|_| value.ty.is_integer()), ty.as_int()) {
            (Some(number), Some(int)) => int.holds(number),
            _ => value.as_constant().is_some() && value.ty.is_real() && ty.is_float(),
        };
        fits.then(|| self.convert(value, ty))
    }

    /// The operands as C's operators convert them: two numbers get their common type, and a number
    /// beside a vector goes into every lane.
    fn balanced(&self, [left, right]: [Value<'t>; 2]) -> Option<[Value<'t>; 2]> {
        let spreads = |number: Type, to: Type| {
            let has_lanes = to.as_vector().is_some() || to.as_scalable().is_some();
            has_lanes && (number.is_integer() || number.is_float() && to.element().is_float())
        };
        match (left.ty, right.ty) {
            (a, b) if a.is_real() && b.is_real() => Some(self.balance(left, right).into()),
            (a, b) if spreads(b, a) && a.element().is_real() => Some([left, self.splat(right, a)]),
            (a, b) if spreads(a, b) && b.element().is_real() => Some([self.splat(left, b), right]),
            _ => None,
        }
    }

    /// Calls the first of the operator's builtins that takes these operands, if any does.
    fn call_if_declared(
        &mut self,
        operator: Name,
        operands: &[Value<'t>],
        span: Span,
    ) -> Checked<Option<Value<'t>>> {
        let shapes = operands.iter().map(|it| shape_of(it.ty)).collect_vec();
        let entries = self.options.catalog.operator_entries(&operator.symbol);
        let mut fitting = Vec::new();
        let is_same_row =
            |a: &Entry, b: &Entry| std::ptr::eq(a.library, b.library) && a.item == b.item;
        for entry in entries.into_iter().dedup_by(|a, b| a.is_open() && is_same_row(a, b)) {
            let instances = match entry.is_open() {
                true => self.in_table(operator, entry.instances(&shapes))?,
                false => vec![entry],
            };
            for entry in instances {
                let prototype = self.in_table(operator, entry.prototype(self.machine()))?;
                let conversions = self.conversions(prototype, operands);
                // One for another target is still chosen, so that the use is an error here.
                fitting.extend(conversions.map(|count| (entry, (!prototype.exists, count))));
            }
        }
        let best = fitting.into_iter().min_by_key(|&(_, rank)| rank);
        let call = |(entry, _)| self.call_entry(operator, entry, Ok(operands.to_vec()), span);
        best.map(call).transpose()
    }

    /// How many operands need a conversion, if the builtin takes them at all. Only a number beside
    /// a vector or a matrix is converted.
    fn conversions(&self, builtin: &Prototype, operands: &[Value<'t>]) -> Option<usize> {
        let has_lanes =
            operands.iter().any(|it| shape_of(it.ty).is_some_and(|it| it.lanes.is_some()));
        let conversion = |(operand, parameter): (&Value<'t>, &Parameter)| {
            let (from, to) = (operand.ty, self.c_type(&parameter.c, operands)?);
            let is_exact = match (parameter.c.held, from.pointee().zip(to.pointee())) {
                (_, Some((from, to))) => self.pointer_complaint(from, to).is_none(),
                (RowType::Value(shape), _) => shape_of(from) == Some(shape.nominal()) || from == to,
                _ => from == to,
            };
            let converts = has_lanes
                && to.is_real()
                && (from.is_integer() || from.is_float() && to.is_float());
            (is_exact || converts).then_some(usize::from(!is_exact))
        };
        let has_count = builtin.parameters.len() == operands.len();
        has_count.then(|| operands.iter().zip(&builtin.parameters).map(conversion).sum())?
    }
}

/// The name, the types and the signature of a row, each on one line.
fn columns(row: &str) -> Option<[String; 3]> {
    let code = row.lines().filter_map(|line| line.split('#').next());
    let code = code.flat_map(str::split_whitespace).join(" ");
    let (name, rest) = code.split_once('|')?;
    // A condition among the types may have `||`.
    let is_bar = |at: &usize| !rest[..*at].ends_with('|') && !rest[*at..].starts_with("||");
    let end = rest.match_indices('|').map(|(at, _)| at).find(is_bar)?;
    let signature = rest[end + 1..].split('|').next()?;
    Some([name, &rest[..end], signature].map(|column| column.trim().to_owned()))
}
