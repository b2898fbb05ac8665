//! Generic functions: definitions with `auto` parameters.
//!
//! The definition is only noted. A call checks it as a function of its own, an *instance*, once
//! for each list of types that the arguments give to the `auto`s.

use std::mem::{replace, take};

use itertools::Itertools;

use super::{Pragmas, infer::is_inferred, mangle::Mangler};
use crate::{
    diagnostics::Diagnostic,
    sema::{
        Checked, Reported, Sema, Value,
        scope::{Binding, Entity},
        statement::Frame,
    },
    source::Span,
    support::{HashMap, HashSet, Symbol, limits},
    syntax::ast::{self, DerivationKind, Name, SpecifierKind, StorageClass},
    tree::{Global, Linkage, Properties},
    types::Type,
};

/// A longer chain of calls is shown only in part.
const MOST_LABELS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GenericId(usize);

/// A generic function, and what each of its `auto` parameters stands for.
pub type Key<'t> = (GenericId, &'t [Type<'t>]);

#[derive(Default)]
pub struct Generics<'a, 't> {
    /// Each with the pragmas that were in force there.
    definitions: Vec<(&'a ast::FunctionDefinition<'a>, Pragmas<'t>)>,
    /// Those that the parser has left out, which a misspelt name may have meant.
    pub unread: &'a [Symbol],
    instances: HashMap<Key<'t>, &'t Global<'t>>,
    /// The first error of each instance that has one.
    failures: HashMap<Key<'t>, Diagnostic>,
    symbols: HashSet<Symbol>,
    /// How many instances are being checked, one inside the other.
    depth: usize,
    /// How many the outermost of them has led to.
    count: usize,
}

impl<'a> Generics<'a, '_> {
    pub fn new(unread: &'a [Symbol]) -> Self {
        Self { unread, ..Self::default() }
    }
}

fn parameters<'a>(definition: &ast::FunctionDefinition<'a>) -> &'a [ast::Parameter<'a>] {
    match definition.declarator.derivations.first().map(|own| own.kind) {
        Some(DerivationKind::Function(ast::Parameters::Prototype { parameters, .. })) => parameters,
        _ => &[],
    }
}

impl<'a, 't> Sema<'a, 't> {
    pub(in crate::sema) fn is_generic(&self, definition: &ast::FunctionDefinition) -> bool {
        parameters(definition).iter().any(|it| is_inferred(it.specifiers, self.options.dialect))
    }

    pub(in crate::sema) fn define_generic(&mut self, definition: &'a ast::FunctionDefinition<'a>) {
        let Some(name) = definition.declarator.name else { return };
        let is_static =
            |it: &ast::Specifier| matches!(it.kind, SpecifierKind::Storage(StorageClass::Static));
        if !definition.specifiers.iter().any(is_static) {
            self.error(
                name.span,
                format!("the generic function '{}' must be 'static'", name.symbol),
            )
            .help("it is compiled where it is called, so put it in a header to share it");
        }
        if self.require_new(name).is_ok() {
            let id = GenericId(self.generics.definitions.len());
            self.generics.definitions.push((definition, self.pragmas.for_generic()));
            self.scopes.declare(name.symbol, name.span, Entity::Generic(id));
        }
    }

    pub(in crate::sema) fn generic_call(
        &mut self,
        id: GenericId,
        name: Name,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<Value<'t>> {
        let key = (id, self.inferred_types(id, name, arguments, span)?);
        let reported = self.diagnostics.count();
        if let Some(error) = self.generics.failures.get(&key) {
            self.diagnostics.report(error.clone());
        } else if !self.generics.instances.contains_key(&key) {
            self.instantiate(key, span)?;
        }
        self.blame_call(key, reported, name, arguments, span)?;
        let instance = *self.generics.instances.get(&key).ok_or(Reported)?;
        let callee = self.function_address(instance, name.span);
        self.call_with(callee, arguments, span)
    }

    fn inferred_types(
        &mut self,
        id: GenericId,
        name: Name,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<&'t [Type<'t>]> {
        let definition = self.generics.definitions[id.0].0;
        let (wanted, found) = (parameters(definition).len(), arguments.len());
        if found < wanted {
            let message =
                format!("too few arguments to '{}': expected {wanted}, found {found}", name.symbol);
            return self.fail(span, message);
        }
        let dialect = self.options.dialect;
        let types: Vec<_> = (parameters(definition).iter().zip(arguments))
            .filter(|(parameter, _)| is_inferred(parameter.specifiers, dialect))
            .map(|(parameter, argument)| self.infer_parameter(parameter, argument))
            .try_collect()?;
        Ok(self.arena.alloc_slice_copy(&types))
    }

    /// Checks the definition as if it stood at file scope just before the current function.
    fn instantiate(&mut self, key: Key<'t>, span: Span) -> Checked<()> {
        let generics = &mut self.generics;
        generics.count = if generics.depth == 0 { 0 } else { generics.count + 1 };
        if generics.depth >= limits::GENERIC_DEPTH || generics.count >= limits::GENERIC_INSTANCES {
            // The open instances must not go on to their next calls.
            generics.count = limits::GENERIC_INSTANCES;
            self.error(span, "generic functions keep calling each other with new types")
                .help("stop at some shape or type, in an 'if' whose condition is a constant");
            return Err(Reported);
        }
        generics.depth += 1;
        let (definition, pragmas) = &generics.definitions[key.0.0];
        let (definition, pragmas) = (*definition, self.pragmas.within(pragmas));
        let mut frame = Frame::new(self.options.target);
        frame.instance = Some(key);

        let outer_frame = replace(&mut self.frame, frame);
        let outer_pragmas = replace(&mut self.pragmas, pragmas);
        let blocks = self.scopes.leave_blocks();
        let expression = take(&mut self.lints.expression);
        limits::recurse(|| self.function_definition(definition));
        self.lints.expression = expression;
        self.scopes.return_to(blocks);
        (self.frame, self.pragmas) = (outer_frame, outer_pragmas);
        self.generics.depth -= 1;
        Ok(())
    }

    /// Makes the global of the instance that is being checked. No name in scope stands for it.
    pub(super) fn declare_instance(
        &mut self,
        key: Key<'t>,
        declared: &super::Declared<'t>,
    ) -> &'t Global<'t> {
        let mangler = Mangler::new(&self.types, &self.known, false);
        let readable = format!("{}.{}", declared.name.symbol, mangler.types(key.1));
        // Types that are declared in different blocks may be spelled alike.
        let mut symbol = Symbol::new(&readable);
        if !self.generics.symbols.insert(symbol) {
            symbol = Symbol::new(&format!("{readable}.{}", self.generics.instances.len()));
        }
        let (linkage, symbol) = (Linkage::Internal, Some(symbol));
        let properties = Properties { linkage, symbol, ..Properties::default() };
        let global = self.new_global(declared.name, declared.ty, properties);
        self.apply_attributes(global, &declared.attributes);
        self.generics.instances.insert(key, global);
        global
    }

    /// Adds the call to each message about its instance, and fails if one is an error.
    ///
    /// Nobody can mend a system header, so its first error moves to the call, and the rest go.
    fn blame_call(
        &mut self,
        key: Key<'t>,
        reported: usize,
        name: Name,
        arguments: &[Value<'t>],
        span: Span,
    ) -> Checked<()> {
        let mut found = self.diagnostics.take_since(reported);
        let first_error = found.iter().find(|it| it.is_error()).cloned();
        let types = || arguments.iter().map(|it| format!("'{}'", it.ty.unaliased())).join(" and ");
        let is_in_library =
            |it: &Diagnostic| it.span.is_some_and(|at| self.sources.is_used_in_system_header(at));
        if let Some(error) = first_error.as_ref().filter(|it| is_in_library(it)) {
            let mut moved = Diagnostic::new(error.kind, span, error.message.clone());
            if !self.sources.is_used_in_system_header(span) {
                let reason = error.message.trim_start_matches("static assertion failed: ");
                moved.message = format!("'{}' cannot take {}: {reason}", name.symbol, types());
            }
            found = vec![moved];
        } else {
            let caption = || format!("in this call of '{}', with {}", name.symbol, types());
            let has_room = |it: &&mut Diagnostic| {
                it.labels.len() < MOST_LABELS && it.labels.iter().all(|&(at, _)| at != span)
            };
            for diagnostic in found.iter_mut().filter(has_room) {
                diagnostic.label(span, caption());
            }
        }
        found.into_iter().for_each(|it| _ = self.diagnostics.report(it));
        let Some(error) = first_error else { return Ok(()) };
        self.generics.failures.insert(key, error);
        Err(Reported)
    }

    pub(in crate::sema) fn generic_as_value<T>(&mut self, name: Name) -> Checked<T> {
        let message = format!("the generic function '{}' can only be called", name.symbol);
        let declared = self.scopes.ordinary.get(name.symbol).map(|&Binding { span, .. }| span);
        self.error(name.span, message)
            .help("for a pointer, write a function with fixed types that calls it")
            .labels
            .extend(declared.map(|span| (span, "defined here".to_owned())));
        Err(Reported)
    }
}
