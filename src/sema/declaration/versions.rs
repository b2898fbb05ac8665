//! `target_clones` and `target_version`: a function in several versions, of which the running
//! program takes the best.
//!
//! Each version becomes a function of its own, and the function itself gets a body that asks the
//! machine and calls one. Unlike an `ifunc`, that works with every C library and under `--run`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Attributes, Declared};
use crate::{
    sema::{Checked, Sema, statement::Frame},
    source::Span,
    support::Symbol,
    syntax::ast::{self, Name},
    target::Version,
    tree::{
        Block, Body, Builtin, Definition, Global, GlobalFlags, Linkage, PlaceKind, Properties,
        Stmt, StmtKind,
    },
};

/// A function's versions, apart from the default one.
#[derive(Clone, Copy, Default)]
pub struct Versions<'t> {
    /// Copies of the default's body.
    pub clones: &'t [Version],
    /// Functions with bodies of their own, perhaps in other files.
    written: &'t [(Version, &'t Global<'t>)],
}

impl<'t> Sema<'_, 't> {
    pub(super) fn read_clones(
        &mut self,
        names: &[ast::Expr],
        span: Span,
    ) -> Checked<&'t [Version]> {
        let (mut clones, mut has_default) = (Vec::new(), false);
        for argument in names {
            for name in self.text(argument)?.as_str().split(',') {
                match self.version_named(name.trim(), argument.span)? {
                    Some(version) => clones.push(version),
                    None => has_default = true,
                }
            }
        }
        if !has_default {
            return self.fail(span, "'target_clones' needs a \"default\" among its versions");
        }
        Ok(self.arena.alloc_slice_copy(&clones.into_iter().unique_by(|it| it.suffix).collect_vec()))
    }

    /// Gives `None` for "default".
    pub(super) fn version_named(&mut self, text: &str, span: Span) -> Checked<Option<Version>> {
        let version = (text != "default").then(|| self.options.target.function_version(text));
        version.transpose().or_else(|reason| self.fail(span, reason))
    }

    /// Declares a function and one version of it. Gives the version, which has its own symbol.
    pub(super) fn declare_version(
        &mut self,
        declared: &Declared<'t>,
        version: &'t Version,
        is_definition: bool,
    ) -> Checked<&'t Global<'t>> {
        let Declared { name, attributes, .. } = *declared;
        let function = self.link(&Declared { attributes: Attributes::default(), ..*declared })?;
        self.bind_function(name, function, is_definition)?;
        let name =
            Name { symbol: Symbol::new(&format!("{}{}", name.symbol, version.suffix)), ..name };
        let attributes = Attributes { version: None, target: Some(&version.target), ..attributes };
        let own =
            self.declare_function(&Declared { name, attributes, ..*declared }, is_definition)?;
        let written = self.globals.facts(function).versions.written;
        if written.iter().all(|(_, known)| known.id != own.id) {
            let written = self.arena.alloc_slice_copy(&[written, &[(*version, own)]].concat());
            self.globals.facts(function).versions.written = written;
        }
        Ok(own)
    }

    /// Replaces the body of a function that has versions, once all of them have been declared.
    pub(super) fn dispatch(&mut self, function: &'t Global<'t>) {
        let Versions { clones, written } = self.globals.facts(function).versions;
        let Some(Definition::Function(body)) = function.definition.get() else { return };
        if clones.is_empty() && written.is_empty() {
            return;
        }
        let span = function.span.get();
        if body.ty.as_function().is_some_and(|signature| signature.is_variadic) {
            self.error(span, "a variadic function cannot have versions: give them a 'va_list'");
            return;
        }
        if !clones.is_empty() && body.takes_label_addresses {
            self.error(span, "a function that takes a label's address cannot be cloned");
            return;
        }
        let mut versions = written.to_vec();
        versions.extend(clones.iter().map(|it| (*it, self.copy_of(function, body, Some(it)))));
        versions.sort_by_key(|(version, _)| Reverse(version.priority));
        let default = self.copy_of(function, body, None);
        self.frame = Frame::new(self.options.target);
        if let Ok(body) = self.dispatcher(body, &versions, default, span) {
            function.definition.set(Some(Definition::Function(self.arena.alloc(body))));
            function.properties.update(|old| Properties {
                target: None,
                flags: old.flags - GlobalFlags::NAKED,
                ..old
            });
        }
    }

    fn copy_of(
        &mut self,
        function: &Global<'t>,
        body: &'t Body<'t>,
        version: Option<&'t Version>,
    ) -> &'t Global<'t> {
        let (own, suffix) =
            (function.properties.get(), version.map_or(".default", |it| it.suffix.as_str()));
        let properties = Properties {
            linkage: Linkage::Internal,
            flags: own.flags - GlobalFlags::WEAK - GlobalFlags::ALWAYS_INLINE,
            symbol: Some(Symbol::new(&format!("{}{suffix}", function.symbol()))),
            target: version.map(|it| &it.target).or(own.target),
            section: own.section,
            align: own.align,
            ..Properties::default()
        };
        let copy = self.new_global(
            Name { symbol: function.name, span: function.span.get() },
            body.ty,
            properties,
        );
        copy.definition.set(Some(Definition::Function(body)));
        copy
    }

    /// `if (question) return version(parameters);` for each, and then the same for the default.
    fn dispatcher(
        &mut self,
        body: &Body<'t>,
        versions: &[(Version, &'t Global<'t>)],
        default: &'t Global<'t>,
        span: Span,
    ) -> Checked<Body<'t>> {
        let types = body.parameters.iter().map(|it| (it.name, it.ty.get().unqualified()));
        let parameters =
            types.map(|(name, ty)| self.new_local(name, span, ty, None, None)).collect_vec();
        let read = |&local| self.load(self.place(PlaceKind::Local(local), local.ty.get(), span));
        let arguments = parameters.iter().map(read).collect_vec();
        let statement = |kind| Stmt { kind, span, has_label: false };
        let mut statements = Vec::new();
        let choices =
            versions.iter().map(|&(version, function)| (Some(version.question), function));
        for (question, function) in choices.chain([(None, default)]) {
            self.frame.is_reachable = true;
            let callee = self.function_address(function, span);
            let then = statement(StmtKind::Return(Some(self.call_with(callee, &arguments, span)?)));
            statements.push(question.map_or(then, |question| {
                let condition =
                    self.builtin(Builtin::AskMachine(question), &[], self.known.bool, span);
                statement(StmtKind::If { condition, then: self.arena.alloc(then), otherwise: None })
            }));
        }
        Ok(Body {
            parameters: self.arena.alloc_slice_copy(&parameters),
            block: Block { statements: self.arena.alloc_slice_copy(&statements), span, end: span },
            local_count: self.frame.locals.len() as u32,
            label_count: 0,
            takes_label_addresses: false,
            ..*body
        })
    }
}
