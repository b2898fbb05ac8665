//! Function declarations and definitions.

use std::iter::once;

use super::{Attributes, Declared, declarator::Parameters, specifiers::Context};
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    sema::{
        Checked, Reported, Sema,
        scope::{Binding, Entity},
    },
    source::Span,
    syntax::ast::{self, DerivationKind, Name, StorageClass},
    tree::{Body, Definition, Global, GlobalFlags, Local, PlaceKind, Properties, StmtKind},
    types::{Protocol, Signature, Type},
};

impl<'t> Sema<'_, 't> {
    /// A definition has opened its parameters' scope already, and is declared outside it.
    pub(super) fn declare_function(
        &mut self,
        declared: &Declared<'t>,
        is_definition: bool,
    ) -> Checked<&'t Global<'t>> {
        let Declared { name, storage, ref attributes, .. } = *declared;
        let is_at_file_scope = is_definition || self.scopes.is_file();
        match storage {
            None | Some(StorageClass::Extern) => {}
            Some(StorageClass::Static) if is_at_file_scope => {}
            _ => return self.fail(name.span, "a function cannot have this storage class here"),
        }
        if attributes.flags.contains(GlobalFlags::THREAD_LOCAL) {
            return self.fail(name.span, "a function cannot be thread-local");
        }
        if let Some(signature) = declared.ty.as_function() {
            self.check_allocation(&attributes.contract, signature, name.span)?;
        }
        if let Some(version) = attributes.version {
            return self.declare_version(declared, version, is_definition);
        }
        self.lint_function(name, declared.ty, &attributes.contract);
        let ty = self.with_earlier_convention(declared.ty, self.globals.linked(name.symbol));
        let attributes = &self.without_idle_purity(*attributes, ty, name);
        let global = self.link(&Declared { ty, attributes: *attributes, ..*declared })?;
        if is_definition {
            self.require_undefined(global, name.span)?;
        }
        self.bind_function(name, global, is_definition)?;
        if self.globals.facts(global).mangled_name.is_none() {
            self.recognize_library_function(global);
        } else if let Some(wrapped) = self.globals.linked(name.symbol)
            && wrapped.ty.get() == declared.ty
        {
            // A fortified `printf` still has its format checked.
            let format = self.globals.facts(wrapped).format;
            let own = &mut self.globals.facts(global).format;
            *own = own.or(format);
        }
        let result = declared.ty.as_function().map(|signature| signature.result);
        self.globals.facts(global).warns_of_unused_result |=
            result.is_some_and(|result| self.remembered.must_be_used.contains(&result));

        let is_inline = attributes.flags.contains(GlobalFlags::INLINE);
        let is_extern = storage == Some(StorageClass::Extern);
        let facts = self.globals.facts(global);
        facts.is_exported_by_c99 |= is_at_file_scope && (is_extern || !is_inline);
        facts.is_exported_by_gnu |= if is_inline { !is_extern } else { is_definition };
        Ok(global)
    }

    /// Every call of a `void` function that is `const` or `pure` could be removed, which nobody means.
    fn without_idle_purity(
        &mut self,
        mut attributes: Attributes<'t>,
        ty: Type<'t>,
        name: Name,
    ) -> Attributes<'t> {
        let purity = GlobalFlags::CONST | GlobalFlags::PURE;
        if attributes.flags.intersects(purity)
            && ty.as_function().is_some_and(|it| it.result.is_void())
        {
            let message = "'const' and 'pure' are ignored on a function that returns 'void'";
            self.warn(Warning::IgnoredAttributes, name.span, message);
            attributes.flags -= purity;
        }
        attributes
    }

    pub(super) fn bind_function(
        &mut self,
        name: Name,
        global: &'t Global<'t>,
        is_definition: bool,
    ) -> Checked<()> {
        if !is_definition {
            return self.bind_global(name, global);
        }
        match self.scopes.ordinary.in_file(name.symbol).map(|binding| binding.entity) {
            None | Some(Entity::Global(_) | Entity::Invalid) => self.bind_in_file(name, global),
            Some(_) => return self.conflict(name, format!("redefinition of '{}'", name.symbol)),
        }
        Ok(())
    }

    fn bind_in_file(&mut self, name: Name, global: &'t Global<'t>) {
        let binding = Binding { entity: Entity::Global(global), span: name.span, is_used: false };
        self.scopes.ordinary.insert_in_file(name.symbol, binding);
    }

    /// Declares a function that is called without a declaration, as C89 does.
    pub(in crate::sema) fn declare_implicitly(&mut self, name: Name) -> Checked<&'t Global<'t>> {
        if self.options.dialect.standard >= Standard::C23 {
            return self.undeclared(name);
        }
        if self.options.dialect.standard > Standard::C89 {
            let help = self.undeclared_help(name.symbol);
            let message = format!("call to undeclared function '{}'", name.symbol);
            self.warn(Warning::ImplicitFunctionDeclaration, name.span, message).help.extend(help);
        }
        let global = match self.globals.linked(name.symbol) {
            Some(global) if global.is_function() => global,
            _ => {
                let unknown =
                    Signature { has_prototype: false, ..Signature::new(self.known.int, &[]) };
                let ty =
                    self.library_type(&name.symbol).unwrap_or_else(|| self.types.function(unknown));
                self.link(&Declared {
                    name,
                    ty,
                    storage: Some(StorageClass::Extern),
                    attributes: Attributes::default(),
                })?
            }
        };
        self.recognize_library_function(global);
        self.scopes.declare(name.symbol, name.span, Entity::Global(global));
        Ok(global)
    }

    pub(in crate::sema) fn function_definition(&mut self, definition: &ast::FunctionDefinition) {
        let declarator = &definition.declarator;
        let (Some(name), [own, outer @ ..]) = (declarator.name, declarator.derivations) else {
            return;
        };
        let DerivationKind::Function(list) = own.kind else { return };
        let specifiers = self.specifiers(definition.specifiers, Context::Declaration, name.span);
        if specifiers.ty.is_none() {
            self.open_result(specifiers.qualifiers, outer);
        }
        let (result, mut attributes) = self.derived_type(&specifiers, declarator, outer);

        self.frame.function_name = Some(name.symbol);
        let inferred = self.frame.instance.map_or(&[][..], |(_, types)| types);
        let mut parameters = self.open_parameters(list, inferred);
        self.pragmas.gcc_options.apply_to(&mut attributes);
        if self.pragmas.is_unoptimized {
            attributes.flags |= GlobalFlags::OPTNONE;
        }
        self.read_contract(&mut attributes, declarator, &parameters);
        let protocol =
            Protocol { is_private: self.frame.instance.is_some(), ..self.protocol(own.keywords) };
        let declared_type = self.function_type(result, &parameters, protocol, own.span);
        let declared_type = declared_type.map(|ty| self.with_convention(ty, attributes.convention));
        if let ast::Parameters::Names(names) = list {
            parameters.locals = self.old_style_parameters(names, definition.parameter_declarations);
        } else if let [first, ..] = definition.parameter_declarations {
            self.error(
                first.span,
                "a function with a prototype cannot declare its parameters again",
            );
        }
        let global = declared_type.and_then(|ty| {
            let declared = Declared { name, ty, storage: specifiers.storage, attributes };
            match self.frame.instance {
                Some(instance) => Ok(self.declare_instance(instance, &declared)),
                None => self.declare_function(&declared, true),
            }
        });
        self.check_sized_parameters(&parameters);
        let is_complete = self.check_signature(name, result, &parameters).is_ok();

        self.frame.function = global.ok();
        self.frame.result = Some(if is_complete { result.unqualified() } else { self.known.error });
        if let Some(&target) = global.ok().and_then(|global| global.properties.get().target) {
            self.frame.target = target;
        }
        if let Ok(global) = global {
            self.globals.facts(global).awaits_result = self.frame.open_result.is_some();
            self.check_modes_of_definition(global, &parameters.locals, name);
        }
        if !parameters.has_prototype {
            self.receive_promoted(&mut parameters, global.ok(), name.span);
        }
        let block = self.function_body(&definition.body, &parameters.locals);

        let Ok(global) = global else { return self.excuse_name(name) };
        self.globals.facts(global).awaits_result = false;
        let with_size = |local| once(local).chain(self.passed_size(local).map(|(_, size)| size));
        let locals = parameters.locals.iter().copied().flat_map(with_size).collect();
        let prototyped = Parameters { has_prototype: true, locals, ..parameters };
        let result = self.frame.result.unwrap_or(result);
        let Ok(ty) = self.function_type(result, &prototyped, global.protocol(), own.span) else {
            return;
        };
        let body = Body {
            ty,
            parameters: self.arena.alloc_slice_copy(&prototyped.locals),
            block,
            local_count: self.frame.locals.len() as u32,
            label_count: self.frame.label_count(),
            takes_label_addresses: self.frame.takes_label_addresses,
        };
        global.definition.set(Some(Definition::Function(self.arena.alloc(body))));
        if self.frame.target != self.options.target {
            let target = Some(&*self.arena.alloc(self.frame.target));
            global.properties.update(|old| Properties { target, ..old });
        }
    }

    fn check_sized_parameters(&mut self, parameters: &Parameters<'t>) {
        for local in &parameters.locals {
            if self.passed_size(local).is_some() && !local.ty.get().is_const() {
                self.error(
                    local.span,
                    "a parameter with 'pass_object_size' must be a 'const' pointer",
                );
            }
        }
    }

    fn check_signature(
        &mut self,
        name: Name,
        result: Type<'t>,
        parameters: &Parameters<'t>,
    ) -> Checked<()> {
        for local in parameters.locals.iter().filter(|local| !local.ty.get().is_complete()) {
            self.error(
                local.span,
                format!("parameter has incomplete type {}", local.ty.get().quoted()),
            );
        }
        if result.is_void() || result.is_complete() {
            return Ok(());
        }
        if result.as_record().is_some() || result.is_integer() {
            self.error(
                name.span,
                format!("function has incomplete result type {}", result.quoted()),
            );
        }
        Err(Reported)
    }

    /// The parameters of `f(a, b) int a; char *b; { ... }`, in order.
    fn old_style_parameters(
        &mut self,
        names: &[Name],
        declarations: &[ast::Declaration],
    ) -> Vec<&'t Local<'t>> {
        for declaration in declarations {
            let specifiers =
                self.specifiers(declaration.specifiers, Context::Parameter, declaration.span);
            for item in declaration.declarators {
                let local = self.parameter(&specifiers, &item.declarator);
                if item.initializer.is_some() {
                    self.error(local.span, "a parameter cannot have an initializer");
                } else if !names.iter().any(|name| Some(name.symbol) == local.name) {
                    self.error(local.span, "this name is not in the parameter list");
                }
            }
        }
        let mut locals: Vec<&Local> = Vec::new();
        for &name in names {
            let local = match self
                .scopes
                .ordinary
                .in_innermost(name.symbol)
                .map(|binding| binding.entity)
            {
                Some(Entity::Local(local)) => local,
                _ => {
                    let ty = self.implicit_int(name.span);
                    let local = self.new_local(Some(name.symbol), name.span, ty, None, None);
                    self.scopes.declare(name.symbol, name.span, Entity::Local(local));
                    local
                }
            };
            if locals.iter().any(|earlier| earlier.id == local.id) {
                self.error(name.span, format!("redefinition of parameter '{}'", name.symbol));
            }
            locals.push(local);
        }
        locals
    }

    /// An old-style function receives what its callers pass, and converts that to its parameters.
    fn receive_promoted(
        &mut self,
        parameters: &mut Parameters<'t>,
        global: Option<&Global<'t>>,
        span: Span,
    ) {
        let prototype = global
            .and_then(|global| global.ty.get().as_function())
            .filter(|earlier| earlier.has_prototype);
        if prototype.is_some_and(|prototype| prototype.parameters.len() != parameters.locals.len())
        {
            self.error(span, "the number of parameters differs from the function's prototype");
            return;
        }
        for (index, parameter) in parameters.locals.iter_mut().enumerate() {
            let (own, span) = (parameter.ty.get(), parameter.span);
            let passed =
                prototype.map_or_else(|| self.argument_type(own), |known| known.parameters[index]);
            if passed == own.unqualified() {
                continue;
            }
            if !(self.are_compatible_unqualified(passed, own)
                || (passed.is_arithmetic() && own.is_arithmetic()))
            {
                self.error(
                    span,
                    format!("the prototype gives this parameter the type {}", passed.quoted()),
                );
                continue;
            }
            let received = self.new_local(parameter.name, span, passed, None, None);
            let value =
                self.convert(self.load(self.place(PlaceKind::Local(received), passed, span)), own);
            self.emit(StmtKind::Declare(parameter, Some(self.whole(value))), span);
            *parameter = received;
        }
    }
}
