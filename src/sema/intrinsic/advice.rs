//! Finds the builtin that would mend a call: a sibling for other types, or a conversion.
//!
//! The search goes by signatures, by what bodies do, and by Arm's and Intel's habits of ending a
//! name with its element types. So it serves users' tables too.

use itertools::Itertools;

use super::types::shape_of;
use crate::{
    builtins::{self, Builtin, CType, Operation, Parameter, Shape},
    sema::{Sema, Value},
    types::Type,
};

/// What marks a change of type among x86's names.
const INTEL_CONVERSIONS: [&str; 4] = ["_cast", "_cvtps_", "_cvtepi32_ps", "_set1_"];

impl<'t> Sema<'_, 't> {
    /// The builtins that the program can call and whose names pass `filter`, shortest name first.
    fn callable(&self, filter: impl Fn(&str) -> bool) -> impl Iterator<Item = &'t Builtin> {
        let names = self.table_builtin_names().filter(|name| filter(name));
        let names = names.sorted_by_key(|name| (name.len(), *name)).dedup();
        names.filter_map(|name| self.table_builtin(name))
    }

    /// Names the same operation for the types of `arguments`.
    pub(super) fn sibling_help(&self, name: &str, arguments: &[Value<'t>]) -> Option<String> {
        let family = operation_of(name);
        let fits = |sibling: &&Builtin| {
            sibling.parameters.len() == arguments.len()
                && sibling
                    .parameters
                    .iter()
                    .zip(arguments)
                    .all(|(wanted, value)| self.is_exact_argument(value, wanted))
        };
        let element = |builtin: &Builtin| builtin.result.shape().map(|shape| shape.element);
        let wanted = self.table_builtin(name).and_then(element);
        let siblings = self.callable(|name| operation_of(name) == family).filter(fits);
        let sibling = siblings.min_by_key(|sibling| {
            (element(sibling) != wanted, strsim::levenshtein(name, &sibling.name))
        })?;
        Some(format!("these arguments suit '{}'", sibling.prototype))
    }

    fn is_exact_argument(&self, value: Value<'t>, parameter: &Parameter) -> bool {
        let Some(ty) = self.c_type(&parameter.c, &[]) else { return false };
        match (value.ty.pointee(), ty.pointee()) {
            (Some(from), Some(to)) => from.is_void() || from.unqualified() == to.unqualified(),
            _ if parameter.immediate.is_some() => value.as_integer().is_some(),
            _ if ty.as_vector().is_some() => shape_of(value.ty) == shape_of(ty),
            _ => value.ty == ty || (value.ty.is_real() && ty.is_real()),
        }
    }

    /// How to make a vector of type `to` out of one of type `from`.
    pub(in crate::sema) fn vector_mismatch_help(
        &self,
        from: Type<'t>,
        to: Type<'t>,
    ) -> Option<String> {
        let help = self.conversion_help(from, to);
        (!help.is_empty()).then(|| help.join("; "))
    }

    pub(super) fn conversion_help(&self, from: Type<'t>, to: Type<'t>) -> Vec<String> {
        let Some((mut source, target)) = shape_of(from).zip(shape_of(to)) else {
            return Vec::new();
        };
        let is_scalar = source.lanes.is_none();
        if is_scalar {
            source = Shape::scalar(target.element);
        }
        let suffix = format!("_{}", source.element);
        let converts = |builtin: &&Builtin| {
            let is = |shape, ty, c: &CType| [ty, c.held].contains(&builtins::Type::Value(shape));
            is(target, builtin.result, &builtin.c_result)
                && matches!(&builtin.parameters[..], [only] if is(source, only.ty, &only.c))
        };
        let may_convert = |name: &str| {
            name.ends_with(&suffix) || INTEL_CONVERSIONS.iter().any(|word| name.contains(word))
        };
        let candidates = self.callable(may_convert).filter(converts).collect_vec();
        let doing =
            |effect| candidates.iter().filter(move |builtin| effect_of(builtin) == Some(effect));
        let first = |effect| doing(effect).next().map(|builtin| builtin.name.as_str());

        let mut help = Vec::new();
        if is_scalar {
            help.extend(
                first(Effect::MovesLanes)
                    .map(|name| format!("'{name}' puts a scalar in every lane")),
            );
            return help;
        }
        if let Some(name) = first(Effect::KeepsBits) {
            help.push(format!("to keep the bits, use '{name}'"));
        } else if target.lanes.is_some() && from.size() == to.size() {
            help.push(format!("to keep the bits, cast it with '({to})'"));
        }
        help.extend(
            first(Effect::KeepsValues).map(|name| format!("to convert each lane, use '{name}'")),
        );
        let parts = doing(Effect::MovesLanes).map(|builtin| &builtin.name).join("' or '");
        let aim = if to.size() > from.size() { "add lanes" } else { "take some of the lanes" };
        help.extend((!parts.is_empty()).then(|| format!("to {aim}, use '{parts}'")));
        help
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    KeepsBits,
    KeepsValues,
    MovesLanes,
}

/// What a builtin of one parameter does, if it is no more than a change of type.
fn effect_of(builtin: &Builtin) -> Option<Effect> {
    let body = builtin.bodies.last()?;
    let (from, to) = (builtin.parameters[0].ty.shape()?, builtin.result.shape()?);
    let computes = body.steps.iter().any(|step| {
        matches!(
            step.operation,
            Operation::Infix(..) | Operation::Intrinsic(_) | Operation::Call(..)
        )
    });
    let names_both = builtin.name.ends_with(&format!("_{}_{}", to.element, from.element))
        || builtin.name.contains("_cvt");
    match body.steps[body.result].operation {
        Operation::Bitcast(_) if !computes => Some(Effect::KeepsBits),
        Operation::Shuffle(..) | Operation::Insert { .. } if !computes => Some(Effect::MovesLanes),
        Operation::Convert { .. } if !computes && from.lanes == to.lanes => {
            Some(Effect::KeepsValues)
        }
        _ => (names_both && from.lanes == to.lanes).then_some(Effect::KeepsValues),
    }
}

/// A name without what tells its siblings apart: element types, the register's size as `q` or in
/// `mm256`, and `n` for a scalar.
fn operation_of(name: &str) -> Vec<&str> {
    let is_element = |word: &str| {
        let digits = word.trim_start_matches(char::is_alphabetic);
        let is_size = matches!(digits, "8" | "16" | "32" | "64" | "128" | "256" | "512");
        is_size && (word.len() - digits.len() <= 2 || word.starts_with("ep"))
            || matches!(word, "mm" | "ps" | "pd" | "ph")
    };
    let words = name.split('_').filter(|word| !is_element(word) && *word != "n");
    words.map(|word| word.trim_end_matches('q')).collect()
}
