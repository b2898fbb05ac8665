//! What a function's attributes ask of its calls, read while its parameters are in scope.

use super::{Attributes, attribute::is_condition, declarator::Parameters};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Sema, Value},
    source::Span,
    support::Symbol,
    syntax::ast::{self, DerivationKind, SpecifierKind},
    tree::{Local, SizeKind},
    types::{Length, Signature, Type},
};

#[derive(Clone, Copy, Default)]
pub struct Contract<'t> {
    pub conditions: &'t [Condition<'t>],
    pub passed_sizes: &'t [PassedSize],
    /// The parameters that are written as arrays of a constant length.
    pub arrays: &'t [ArrayParameter],
    /// A bit for each of the first arguments that must not be null.
    pub nonnull: u64,
    /// How many arguments follow the null pointer that ends the list.
    pub sentinel: Option<u32>,
    /// The positions of the arguments whose product is the size of the result's target.
    pub allocation: Option<(u32, Option<u32>)>,
}

/// An `enable_if` or a `diagnose_if`.
#[derive(Clone, Copy)]
pub struct Condition<'t> {
    pub test: Value<'t>,
    /// What stands for the arguments in `test`.
    pub parameters: &'t [&'t Local<'t>],
    pub message: Symbol,
    pub consequence: Consequence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Consequence {
    /// Holds the condition as it appears in the function's symbol.
    Enables(Symbol),
    Warning,
    Error,
}

/// A parameter with `pass_object_size`, after which callers pass a hidden `size_t`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PassedSize {
    pub position: usize,
    pub kind: SizeKind,
}

#[derive(Clone, Copy)]
pub struct ArrayParameter {
    pub position: usize,
    pub length: u64,
    /// `[static 4]`: the argument has at least so many elements.
    pub is_least: bool,
    pub span: Span,
}

/// A parameter whose declaration concerns the callers beyond its type.
#[derive(Clone, Copy, Default)]
pub struct MarkedParameter<'t> {
    /// The length of the array that it is written as, and whether that has `static`.
    pub length: Option<(u64, bool)>,
    pub is_nonnull: bool,
    /// With the hidden parameter that receives it.
    pub size: Option<(SizeKind, &'t Local<'t>)>,
}

impl<'t> Contract<'t> {
    pub fn enabling(&self) -> impl Iterator<Item = (Symbol, &'t Condition<'t>)> + use<'t> {
        self.conditions.iter().filter_map(|condition| match condition.consequence {
            Consequence::Enables(encoded) => Some((encoded, condition)),
            _ => None,
        })
    }

    pub fn array_at(&self, position: usize) -> Option<&'t ArrayParameter> {
        Some(&self.arrays[self.arrays.binary_search_by_key(&position, |it| it.position).ok()?])
    }

    /// Whether only a direct call can use the function.
    pub fn needs_arguments(&self) -> bool {
        !self.passed_sizes.is_empty()
            || self.enabling().any(|(_, it)| it.test.as_integer().is_none_or(|truth| truth == 0))
    }

    /// Adds what a later declaration says.
    pub fn merge(&mut self, later: &Self) {
        if !later.conditions.is_empty() {
            self.conditions = later.conditions;
        }
        self.passed_sizes = later.passed_sizes;
        if !later.arrays.is_empty() {
            self.arrays = later.arrays;
        }
        self.nonnull |= later.nonnull;
        self.sentinel = later.sentinel.or(self.sentinel);
        self.allocation = later.allocation.or(self.allocation);
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn mark_parameter(&mut self, local: &Local<'t>, attributes: &Attributes<'t>) {
        let (is_nonnull, kind) = (attributes.contract.nonnull != 0, attributes.passed_size);
        if attributes.cleanup.is_some() {
            self.warn(
                Warning::IgnoredAttributes,
                local.span,
                "'cleanup' is ignored on a parameter",
            );
        }
        if kind.is_some() && !local.ty.get().is_pointer() {
            self.error(local.span, "only a pointer can have 'pass_object_size'");
        } else if is_nonnull || kind.is_some() {
            let size = kind.map(|kind| (kind, self.temporary(self.known.size, local.span)));
            self.frame
                .marked_parameters
                .insert(local.id, MarkedParameter { length: None, is_nonnull, size });
        }
    }

    pub(super) fn mark_array_parameter(
        &mut self,
        local: &Local<'t>,
        written: Type<'t>,
        declarator: &ast::Declarator,
    ) {
        let Some((_, Length::Fixed(length))) = written.as_array() else { return };
        let Some(DerivationKind::Array(array)) = declarator.derivations.first().map(|it| it.kind)
        else {
            return;
        };
        let is_least =
            array.qualifiers.iter().any(|word| matches!(word.kind, SpecifierKind::Storage(_)));
        self.frame.marked_parameters.entry(local.id).or_default().length = Some((length, is_least));
    }

    pub(in crate::sema) fn passed_size(&self, of: &Local) -> Option<(SizeKind, &'t Local<'t>)> {
        self.frame.marked_parameters.get(&of.id)?.size
    }

    /// Adds what the parameters' attributes say, and the conditions among the declarator's.
    pub(super) fn read_contract(
        &mut self,
        found: &mut Attributes<'t>,
        declarator: &ast::Declarator,
        parameters: &Parameters<'t>,
    ) {
        let (mut sizes, mut arrays) = (Vec::new(), Vec::new());
        for (position, local) in parameters.locals.iter().enumerate() {
            let Some(marked) = self.frame.marked_parameters.get(&local.id) else { continue };
            sizes.extend(marked.size.map(|(kind, _)| PassedSize { position, kind }));
            arrays.extend(marked.length.map(|(length, is_least)| ArrayParameter {
                position,
                length,
                is_least,
                span: local.span,
            }));
            found.contract.nonnull |= u64::from(marked.is_nonnull).unbounded_shl(position as u32);
        }
        found.contract.arrays = self.arena.alloc_slice_copy(&arrays);
        found.contract.passed_sizes = self.arena.alloc_slice_copy(&sizes);
        for attribute in declarator.attributes.iter().filter(|it| is_condition(it)) {
            _ = self.read_condition(&mut found.contract, attribute, &parameters.locals);
        }
    }

    pub(super) fn read_condition(
        &mut self,
        contract: &mut Contract<'t>,
        attribute: &ast::Attribute,
        parameters: &[&'t Local<'t>],
    ) -> Checked<()> {
        let enables = attribute.name.symbol.contains("enable_if");
        let (written, message, level) = match attribute.arguments {
            Some([test, message]) if enables => (test, message, None),
            Some([test, message, level, ..]) if !enables => (test, message, Some(level)),
            _ => return self.wrong_attribute_count(attribute),
        };
        self.frame.reads_condition = true;
        let test = self.unevaluated(|sema| sema.condition(written));
        self.frame.reads_condition = false;
        let (test, message) = (test?, self.text(message)?);
        let consequence = match level {
            None => Consequence::Enables(self.encode_condition(written, parameters)?),
            Some(level) => match &*self.text(level)? {
                "warning" => Consequence::Warning,
                "error" => Consequence::Error,
                _ => return self.fail(level.span, "expected \"warning\" or \"error\""),
            },
        };
        let parameters = self.arena.alloc_slice_copy(parameters);
        let added = [Condition { test, parameters, message, consequence }];
        contract.conditions = self.arena.alloc_slice_copy(&[contract.conditions, &added].concat());
        Ok(())
    }

    /// Fails if `alloc_size` names something other than integer parameters.
    pub(super) fn check_allocation(
        &mut self,
        contract: &Contract,
        signature: &Signature,
        span: Span,
    ) -> Checked<()> {
        let positions = contract.allocation.iter().flat_map(|&(size, count)| [Some(size), count]);
        let is_integer =
            |at: u32| signature.parameters.get(at as usize).is_some_and(|it| it.is_integer());
        match positions.flatten().find(|&at| !is_integer(at)) {
            Some(at) => {
                self.fail(span, format!("'alloc_size' needs parameter {} to be an integer", at + 1))
            }
            None => Ok(()),
        }
    }

    /// The type by which a function is really called, with a parameter for each passed size.
    pub(in crate::sema) fn with_passed_sizes(
        &self,
        ty: Type<'t>,
        sizes: &[PassedSize],
    ) -> Type<'t> {
        let Some(signature) = ty.as_function().filter(|_| !sizes.is_empty()) else { return ty };
        let mut parameters = signature.parameters.to_vec();
        for size in sizes.iter().rev() {
            parameters.insert(size.position + 1, self.known.size);
        }
        let parameters = self.arena.alloc_slice_copy(&parameters);
        self.types.function(Signature { parameters, ..*signature })
    }
}
