//! The unit's functions and static objects: merges their declarations and settles their linkage.

use std::cell::Cell;

use super::{
    Attributes, Contract, Declared, Format, attribute::Restriction, deferred::Deferred,
    versions::Versions,
};
use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, scope::Entity, statement::Frame},
    source::Span,
    support::{HashMap, Symbol},
    syntax::ast::{Name, StorageClass},
    tree::{Definition, Global, GlobalFlags, Linkage, Properties, Unit},
    types::{Length, Type},
};

#[derive(Default)]
pub struct Globals<'t> {
    list: Vec<&'t Global<'t>>,
    facts: Vec<Facts<'t>>,
    /// Those that another declaration of the name would mean, whether or not one is in scope.
    linked: HashMap<Symbol, &'t Global<'t>>,
    /// The functions of each name whose calls go through overload resolution.
    overloads: HashMap<Symbol, &'t [&'t Global<'t>]>,
    /// The C library's functions as the `__builtin_` names see them.
    pub library: HashMap<Symbol, &'t Global<'t>>,
    pub strings: HashMap<(Type<'t>, &'t [u8]), &'t Global<'t>>,
    pub assembly: Vec<(&'t [u8], Span)>,
    pub(super) deferred: Deferred,
}

/// What sema knows of a global and the tree does not need.
#[derive(Clone, Copy, Default)]
pub struct Facts<'t> {
    pub is_referenced: bool,
    /// Some reference to it is in code that may run.
    pub is_evaluated: bool,
    pub may_be_unused: bool,
    pub warns_of_unused_result: bool,
    pub restriction: Option<Restriction>,
    pub contract: Contract<'t>,
    /// Present if it is `overloadable`.
    pub mangled_name: Option<Symbol>,
    pub format: Option<Format>,
    /// The position of the format that the result is a translation of.
    pub format_argument: Option<usize>,
    pub is_gnu_inline: bool,
    pub(super) versions: Versions<'t>,
    has_own_target: bool,
    /// Some declaration makes an inline definition the external one, under C99's rules.
    pub is_exported_by_c99: bool,
    /// The same under GNU C's older rules.
    pub is_exported_by_gnu: bool,
    /// Its body calls its own symbol under another name, as the C library's wrappers do.
    pub wraps_itself: bool,
    /// Its result is `auto`, and its body has had no `return` so far.
    pub awaits_result: bool,
    forward: Option<Forward>,
}

/// The symbol that an `alias` or an `ifunc` attribute names, which may be defined later.
#[derive(Clone, Copy)]
enum Forward {
    Alias(Symbol),
    Resolver(Symbol),
}

impl<'t> Globals<'t> {
    pub fn facts(&mut self, global: &Global) -> &mut Facts<'t> {
        &mut self.facts[global.id as usize]
    }

    /// Empty for the name of an ordinary function.
    pub fn overloads(&self, name: Symbol) -> &'t [&'t Global<'t>] {
        self.overloads.get(&name).copied().unwrap_or_default()
    }

    pub fn linked(&self, name: Symbol) -> Option<&'t Global<'t>> {
        self.linked.get(&name).copied()
    }
}

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn new_global(
        &mut self,
        name: Name,
        ty: Type<'t>,
        properties: Properties<'t>,
    ) -> &'t Global<'t> {
        let global = self.arena.alloc(Global {
            id: self.globals.list.len() as u32,
            name: name.symbol,
            span: Cell::new(name.span),
            ty: Cell::new(ty),
            parent: self.frame.function.filter(|_| properties.linkage == Linkage::Internal),
            properties: Cell::new(properties),
            definition: Cell::new(None),
        });
        self.globals.list.push(global);
        self.globals.facts.push(Facts::default());
        global
    }

    /// Finds or makes the global that a declaration with linkage means, and merges into it.
    pub(super) fn link(&mut self, declared: &Declared<'t>) -> Checked<&'t Global<'t>> {
        let Declared { name, ty, storage, ref attributes } = *declared;
        let is_static = storage == Some(StorageClass::Static);
        let link_name = self.link_name(declared)?;
        let global = match self.globals.linked(link_name) {
            Some(earlier) => {
                self.merge(earlier, declared)?;
                earlier
            }
            None => {
                let linkage = if is_static { Linkage::Internal } else { Linkage::External };
                let mut flags = attributes.flags & GlobalFlags::THREAD_LOCAL;
                flags.set(GlobalFlags::WEAK, self.pragmas.weak_names.contains(&name.symbol));
                let global = self.new_global(
                    name,
                    ty,
                    Properties { linkage, flags, ..Properties::default() },
                );
                self.globals.linked.insert(link_name, global);
                self.add_overload(global, link_name, &attributes.contract);
                global
            }
        };
        self.apply_attributes(global, attributes);
        Ok(global)
    }

    fn add_overload(&mut self, global: &'t Global<'t>, link_name: Symbol, contract: &Contract) {
        let (name, mut all) = (global.name, self.globals.overloads(global.name).to_vec());
        if link_name != name {
            self.globals.facts(global).mangled_name = Some(link_name);
            global.properties.update(|old| Properties { symbol: Some(link_name), ..old });
            if all.is_empty() {
                all.extend(self.globals.linked(name));
            }
        } else if all.is_empty() && !contract.needs_arguments() {
            return;
        }
        all.push(global);
        self.globals.overloads.insert(name, self.arena.alloc_slice_copy(&all));
    }

    fn merge(&mut self, earlier: &'t Global<'t>, declared: &Declared<'t>) -> Checked<()> {
        let Declared { name: Name { symbol, span }, ty, storage, ref attributes } = *declared;
        let was_static = earlier.properties.get().linkage == Linkage::Internal;
        let is_thread_local = attributes.flags.contains(GlobalFlags::THREAD_LOCAL);
        let problem = match self.composite(earlier.ty.get(), ty) {
            None => format!("conflicting types for '{symbol}': {}", ty.quoted()),
            Some(_) if storage == Some(StorageClass::Static) && !was_static => {
                format!("static declaration of '{symbol}' follows a non-static one")
            }
            Some(_) if storage.is_none() && was_static && !earlier.is_function() => {
                format!("non-static declaration of '{symbol}' follows a static one")
            }
            Some(_) if is_thread_local != earlier.has(GlobalFlags::THREAD_LOCAL) => {
                format!("'{symbol}' must be thread-local in all of its declarations or none")
            }
            Some(_)
                if self.globals.facts(earlier).contract.passed_sizes
                    != attributes.contract.passed_sizes =>
            {
                format!("the declarations of '{symbol}' differ in 'pass_object_size'")
            }
            Some(composite) => {
                earlier.ty.set(composite);
                return Ok(());
            }
        };
        let caption = format!("declared here as {}", earlier.ty.get().quoted());
        self.error(span, problem).label(earlier.span.get(), caption);
        Err(Reported)
    }

    pub(super) fn apply_attributes(&mut self, global: &Global<'t>, own: &Attributes<'t>) {
        for mut given in self.region_attributes(global.is_function()) {
            // A target that some declaration spells out goes before a region's.
            given.target = given.target.filter(|_| !self.globals.facts(global).has_own_target);
            self.add_attributes(global, &given);
        }
        self.globals.facts(global).has_own_target |= own.target.is_some();
        self.add_attributes(global, own);
    }

    fn add_attributes(&mut self, global: &Global<'t>, attributes: &Attributes<'t>) {
        let mut properties = global.properties.get();
        properties.flags |= attributes.flags;
        properties.flags.set(
            GlobalFlags::READ_ONLY,
            global.ty.get().is_const() && !global.ty.get().is_volatile(),
        );
        properties.align = properties.align.max(attributes.aligned);
        properties.symbol = attributes.weak_reference.or(attributes.symbol).or(properties.symbol);
        properties.section = attributes.section.or(properties.section);
        properties.visibility =
            attributes.visibility.or(properties.visibility).or(self.pragmas.visibility());
        properties.tls_model = attributes.tls_model.or(properties.tls_model);
        properties.constructor = attributes.constructor.or(properties.constructor);
        properties.destructor = attributes.destructor.or(properties.destructor);
        if global.is_function() {
            properties.target = attributes.target.or(properties.target);
        }
        properties.complaint = attributes.complaint.or(properties.complaint);
        if attributes.contract.passed_sizes.is_empty() {
            properties.nonnull |= attributes.contract.nonnull;
            properties.allocation = attributes.contract.allocation.or(properties.allocation);
        }
        if attributes.weak_reference.is_some() {
            properties.linkage = Linkage::External;
            properties.flags |= GlobalFlags::WEAK;
        }
        properties.unchecked |= attributes.unchecked;
        global.properties.set(properties);

        let facts = self.globals.facts(global);
        facts.may_be_unused |= attributes.is_unused;
        facts.versions.clones = attributes.clones.unwrap_or(facts.versions.clones);
        facts.is_gnu_inline |= attributes.is_gnu_inline;
        facts.warns_of_unused_result |= attributes.warns_of_unused_result;
        facts.restriction = Restriction::stricter(facts.restriction, attributes.restriction);
        facts.contract.merge(&attributes.contract);
        facts.format_argument = attributes.format_argument.or(facts.format_argument);
        facts.format = attributes.format.or(facts.format);
        let forward = attributes.alias.map(Forward::Alias);
        facts.forward = forward.or(attributes.resolver.map(Forward::Resolver)).or(facts.forward);
    }

    /// Puts a global in scope, unless the scope has given its name to something else.
    pub(super) fn bind_global(&mut self, name: Name, global: &'t Global<'t>) -> Checked<()> {
        match self.scopes.ordinary.in_innermost(name.symbol).map(|binding| binding.entity) {
            Some(Entity::Global(earlier)) if earlier.id == global.id => return Ok(()),
            // Another overload: the binding stands for them all.
            Some(Entity::Global(earlier)) if earlier.is_function() && global.is_function() => {
                return Ok(());
            }
            _ => self.require_new(name)?,
        }
        self.scopes.declare(name.symbol, name.span, Entity::Global(global));
        Ok(())
    }

    /// Fails if a global is defined already.
    pub(super) fn require_undefined(&mut self, global: &Global<'t>, span: Span) -> Checked<()> {
        let is_replaceable = global.has(GlobalFlags::INLINE)
            && self.is_inline_only(global)
            && self.uses_gnu_inline(global);
        if matches!(global.definition.get(), None | Some(Definition::Tentative)) || is_replaceable {
            global.span.set(span);
            return Ok(());
        }
        self.error(span, format!("redefinition of '{}'", global.name))
            .label(global.span.get(), "first defined here");
        Err(Reported)
    }

    fn uses_gnu_inline(&self, function: &Global) -> bool {
        self.options.dialect.gnu_inline || self.globals.facts[function.id as usize].is_gnu_inline
    }

    pub(in crate::sema) fn is_inline_only(&self, function: &Global) -> bool {
        let facts = &self.globals.facts[function.id as usize];
        let is_exported = if self.uses_gnu_inline(function) {
            facts.is_exported_by_gnu
        } else {
            facts.is_exported_by_c99
        };
        function.properties.get().linkage == Linkage::External && !is_exported
    }

    /// Settles what depends on every declaration having been seen.
    pub(in crate::sema) fn finish_unit(mut self) -> Unit<'t> {
        self.frame = Frame::new(self.options.target);
        self.define_weak_aliases();
        self.lint_unclosed_packings();
        for index in 0..self.globals.list.len() {
            self.dispatch(self.globals.list[index]);
        }
        for index in 0..self.globals.list.len() {
            let (global, facts) = (self.globals.list[index], self.globals.facts[index]);
            global.ty.set(self.with_passed_sizes(global.ty.get(), facts.contract.passed_sizes));
            match (global.definition.get(), facts.forward) {
                (None | Some(Definition::Tentative), Some(forward)) => {
                    self.resolve_forward(global, forward)
                }
                (Some(Definition::Tentative), _) => self.complete_tentative(global),
                (Some(Definition::Function(_)), _) if self.is_inline_only(global) => {
                    // A copy under the symbol's own name would call itself. One that is always
                    // inlined has a name of its own.
                    if facts.wraps_itself && !global.has(GlobalFlags::ALWAYS_INLINE) {
                        global.definition.set(None);
                    } else {
                        global
                            .properties
                            .update(|old| Properties { linkage: Linkage::InlineOnly, ..old });
                    }
                }
                _ => {}
            }
        }
        self.report_undecided_overloads();
        self.report_deferred_errors();
        for index in 0..self.globals.list.len() {
            self.lint_global(self.globals.list[index]);
        }
        Unit { globals: self.globals.list, assembly: self.globals.assembly }
    }

    pub(super) fn make_alias(&mut self, global: &Global<'t>, target: Symbol) {
        self.globals.facts(global).forward = Some(Forward::Alias(target));
    }

    /// The global that the linker knows as `symbol`, by its name or by its `asm` label.
    fn with_symbol(&self, symbol: Symbol) -> Option<&'t Global<'t>> {
        let has_label = |global: &&Global| global.properties.get().symbol == Some(symbol);
        self.globals.linked(symbol).or_else(|| self.globals.list.iter().copied().find(has_label))
    }

    fn resolve_forward(&mut self, global: &'t Global<'t>, forward: Forward) {
        let (Forward::Alias(mut symbol) | Forward::Resolver(mut symbol)) = forward;
        // An alias may name another; a chain longer than the unit is a cycle.
        for _ in 0..self.globals.list.len() {
            let Some(target) = self.with_symbol(symbol) else { break };
            self.record_reference(target);
            match (self.globals.facts(target).forward, target.definition.get(), forward) {
                (Some(Forward::Alias(next)), ..) => symbol = next,
                (None, Some(_), Forward::Alias(_)) => {
                    return global.definition.set(Some(Definition::Alias(target)));
                }
                (None, Some(_), Forward::Resolver(_)) if target.is_function() => {
                    return global.definition.set(Some(Definition::Resolver(target)));
                }
                _ => break,
            }
        }
        let message =
            format!("'{}' stands for '{symbol}', which this file does not define", global.name);
        self.error(global.span.get(), message);
    }

    fn complete_tentative(&mut self, global: &Global<'t>) {
        let (ty, span) = (global.ty.get(), global.span.get());
        if let Some((element, Length::Unknown)) = ty.as_array() {
            let message = format!("array '{}' is assumed to have one element", global.name);
            self.warn(Warning::TentativeDefinitionArray, span, message);
            global.ty.set(self.types.array(element, Length::Fixed(1)));
        } else if !ty.is_complete() {
            self.error(
                span,
                format!("variable '{}' has incomplete type {}", global.name, ty.quoted()),
            );
        }
    }
}
