//! Declarations: from specifiers and declarators to types, variables and functions.

mod attribute;
mod contract;
mod declarator;
mod deferred;
mod enumeration;
mod function;
mod gcc_options;
mod generic;
mod global;
mod infer;
mod linkage;
mod local;
mod loop_hints;
mod mangle;
mod overloadable;
mod pragma;
mod record;
mod remembered;
mod shape;
mod specifiers;
mod tag;
mod versions;

pub use attribute::{
    Attributes, Format, FormatFamily, has_attribute, plain, standard_attribute_version,
};
pub use contract::{ArrayParameter, Condition, Consequence, Contract, MarkedParameter, PassedSize};
pub use generic::{GenericId, Generics, Key as Instance};
pub use infer::OpenResult;
pub use linkage::Globals;
pub use pragma::Pragmas;
pub use remembered::Remembered;

use self::specifiers::{Context, Specifiers};
use super::{Checked, Reported, Sema, expression::Operand, initializer::Given, scope::Entity};
use crate::{
    diagnostics::Warning,
    support::Symbol,
    syntax::ast::{self, Name, StorageClass},
    types::{Alias, Type},
};

/// What the specifiers and one declarator say about one name.
#[derive(Clone, Copy)]
struct Declared<'t> {
    name: Name,
    ty: Type<'t>,
    storage: Option<StorageClass>,
    attributes: Attributes<'t>,
}

impl<'t> Sema<'_, 't> {
    pub(super) fn declaration(&mut self, declaration: &ast::Declaration) {
        let is_bare = declaration.declarators.is_empty();
        let context = if is_bare { Context::Bare } else { Context::Declaration };
        let specifiers = self.specifiers(declaration.specifiers, context, declaration.span);
        self.evaluate_lengths();
        if is_bare && !specifiers.has_tag && specifiers.ty.is_some_and(|ty| !ty.is_error()) {
            let message = "declaration does not declare anything";
            self.warn(Warning::MissingDeclarations, declaration.span, message);
        }
        for item in declaration.declarators {
            let Some(name) = item.declarator.name else { continue };
            if self.init_declarator(&specifiers, item, name).is_err() {
                self.excuse_name(name);
            }
        }
    }

    fn init_declarator(
        &mut self,
        specifiers: &Specifiers<'t>,
        item: &ast::InitDeclarator,
        name: Name,
    ) -> Checked<()> {
        let mut initializer = item.initializer.map(Given::from);
        let own = item.declarator.derivations.first().map(|own| own.kind);
        let (ty, mut attributes) = match (specifiers.ty, item.initializer) {
            (Some(_), _) => self.declarator(specifiers, &item.declarator),
            (None, _) if matches!(own, Some(ast::DerivationKind::Array(_))) => {
                return self.fail(name.span, "'auto' cannot declare an array");
            }
            (None, _) if matches!(own, Some(ast::DerivationKind::Function(_))) => {
                return self
                    .fail(name.span, "a function with an 'auto' result needs its body here");
            }
            (None, Some(ast::Initializer::Expr(value))) => {
                let value = self.value(value)?;
                initializer = Some(Given::Checked(Operand::Value(value)));
                let ty = self.infer(item.declarator.derivations, value)?;
                let ty = Some(self.types.qualify(ty, specifiers.qualifiers));
                self.declarator(&Specifiers { ty, ..*specifiers }, &item.declarator)
            }
            (None, _) => {
                let message =
                    format!("'{}' needs an expression to take its type from", name.symbol);
                return self.fail(name.span, message);
            }
        };
        if let Some(label) = item.asm_label {
            let label = self.symbol_in(label.text, label.span)?;
            let name = self.options.target.system().format.name_for_label(&label);
            attributes.symbol = Some(Symbol::new(&name));
        }
        self.evaluate_lengths();
        if ty.is_error() {
            return Err(Reported);
        }
        if attributes.is_weak_reference {
            attributes.weak_reference = attributes.alias.take();
            if attributes.weak_reference.is_none() {
                return self.fail(name.span, "'weakref' needs a name, of its own or from 'alias'");
            }
        }
        let declared = Declared { name, ty, storage: specifiers.storage, attributes };
        self.check_placement(&declared)?;
        let is_function = ty.as_function().is_some();
        if let Some(initializer) = item.initializer
            && (is_function || declared.storage == Some(StorageClass::Typedef))
        {
            return self.fail(initializer.span(), "only a variable can have an initializer");
        }
        match declared.storage {
            Some(StorageClass::Typedef) => self.typedef(&declared),
            _ if is_function => self.declare_function(&declared, false).map(drop),
            Some(StorageClass::Extern) => self.linked_variable(&declared, initializer),
            _ if self.scopes.is_file() => self.linked_variable(&declared, initializer),
            Some(StorageClass::Static) => self.static_local(&declared, initializer),
            _ => self.automatic_variable(&declared, initializer),
        }
    }

    /// Reports the attributes that would have no effect on this kind of declaration.
    fn check_placement(&mut self, declared: &Declared<'t>) -> Checked<()> {
        let Declared { name, ty, storage, ref attributes } = *declared;
        let (is_typedef, is_function) =
            (storage == Some(StorageClass::Typedef), ty.as_function().is_some());
        let is_static = self.scopes.is_file()
            || matches!(storage, Some(StorageClass::Static | StorageClass::Extern));
        let has_symbol = !is_typedef && (is_function || is_static);
        if !has_symbol {
            self.restrict(name.span, attributes);
        }
        if attributes.cleanup.is_some() && (has_symbol || is_typedef) {
            let message = "'cleanup' is ignored: it applies only to automatic variables";
            self.warn(Warning::IgnoredAttributes, name.span, message);
        }
        if attributes.is_packed {
            let message =
                "'packed' is ignored: it belongs straight after 'struct' or after the '}'";
            self.warn(Warning::IgnoredAttributes, name.span, message);
        }
        let runs = attributes.constructor.or(attributes.destructor).is_some();
        if attributes.section.is_some() && !has_symbol {
            self.fail(name.span, "only a function or a static variable can have a 'section'")
        } else if is_typedef && !attributes.contract.passed_sizes.is_empty() {
            self.fail(name.span, "a typedef's function cannot have 'pass_object_size'")
        } else if (attributes.is_overloadable || runs) && (is_typedef || !is_function) {
            self.fail(
                name.span,
                "only a function can be 'overloadable', a 'constructor' or a 'destructor'",
            )
        } else {
            Ok(())
        }
    }

    fn typedef(&mut self, declared: &Declared<'t>) -> Checked<()> {
        let Declared { name, ty, ref attributes, .. } = *declared;
        if ty.is_variably_modified() {
            if self.scopes.is_file() {
                return self
                    .fail(name.span, "a typedef at file scope cannot have a variable length");
            }
            self.frame.enter_barrier("a typedef of variable length", name.span);
        }
        self.lint_repeated_typedef(name);
        match self.scopes.ordinary.in_innermost(name.symbol).map(|binding| binding.entity) {
            Some(Entity::Typedef(earlier)) if earlier != ty => {
                let (new, old) = (ty.quoted(), earlier.quoted());
                return self.conflict(
                    name,
                    format!("typedef redefinition with different types ({new} vs {old})"),
                );
            }
            // The earlier declaration's attributes still hold.
            Some(Entity::Typedef(_))
                if attributes.aligned.is_none()
                    && !attributes.may_alias
                    && !attributes.is_transparent_union =>
            {
                return Ok(());
            }
            Some(Entity::Typedef(_)) => {}
            _ => self.require_new(name)?,
        }
        if let Some(union) = ty.as_record().filter(|_| attributes.is_transparent_union) {
            union.is_transparent.set(union.is_union);
        }
        let (align, may_alias) = (attributes.aligned, attributes.may_alias);
        let alias = Alias { name: name.symbol, span: name.span, target: ty, align, may_alias };
        let aliased = self.types.aliased(alias);
        self.note_typedef(aliased);
        self.scopes.declare(name.symbol, name.span, Entity::Typedef(aliased));
        if attributes.is_unused {
            self.scopes.refer_to(name.symbol);
        }
        Ok(())
    }

    pub(super) fn static_assertion(&mut self, assertion: &ast::StaticAssertion) {
        let Ok(condition) = self.condition(assertion.condition) else { return };
        let span = assertion.condition.span;
        if let Ok(0) = self.constant_integer(condition, "a static assertion") {
            let reason = assertion.message.map(|text| String::from_utf8_lossy(text.text.bytes));
            let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
            self.error(span, format!("static assertion failed{reason}"));
        }
    }

    /// Fails if the innermost scope already declares the name.
    fn require_new(&mut self, name: Name) -> Checked<()> {
        match self.scopes.ordinary.in_innermost(name.symbol).map(|binding| binding.entity) {
            None | Some(Entity::Invalid) => Ok(()),
            Some(_) => self.conflict(name, format!("redefinition of '{}'", name.symbol)),
        }
    }

    /// Reports a declaration that disagrees with the visible one of its name.
    fn conflict<T>(&mut self, name: Name, message: String) -> Checked<T> {
        let earlier = self.scopes.ordinary.get(name.symbol).map(|binding| binding.span);
        let error = self.error(name.span, message);
        if let Some(earlier) = earlier.filter(|&span| span != Default::default()) {
            error.label(earlier, "first declared here");
        }
        Err(Reported)
    }

    /// Makes sure that the names in text with a syntax error cause no further messages.
    pub(super) fn excuse(&mut self, invalid: &ast::Invalid) {
        self.frame.has_errors = true;
        for &name in invalid.names {
            if self.scopes.refer_to(name.symbol).is_none() {
                self.excuse_name(name);
            }
        }
    }

    pub(super) fn excuse_name(&mut self, name: Name) {
        if self.scopes.ordinary.in_innermost(name.symbol).is_none() {
            self.scopes.declare(name.symbol, name.span, Entity::Invalid);
        }
    }
}
