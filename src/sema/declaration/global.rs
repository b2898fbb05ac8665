//! Declarations of variables with static or thread storage.

use super::Declared;
use crate::{
    diagnostics::Warning,
    sema::{Checked, Sema, initializer::Given, scalable::SizedUse, scope::Entity},
    syntax::ast::StorageClass,
    tree::{Definition, Global, Linkage, Properties},
};

impl<'t> Sema<'_, 't> {
    /// A variable at file scope, or an `extern` one in a block.
    pub(super) fn linked_variable(
        &mut self,
        declared: &Declared<'t>,
        initializer: Option<Given<'_, 't>>,
    ) -> Checked<()> {
        let mut declared = *declared;
        let name = declared.name;
        self.check_static_variable(&declared)?;
        match declared.storage {
            Some(StorageClass::Register) => {
                return self
                    .fail(name.span, "a 'register' variable at file scope is not supported");
            }
            Some(StorageClass::Extern) if initializer.is_some() && !self.scopes.is_file() => {
                return self
                    .fail(name.span, "an 'extern' variable in a block cannot have an initializer");
            }
            Some(StorageClass::Auto) if initializer.is_none() => {
                return self.fail(name.span, "a variable at file scope cannot be 'auto'");
            }
            Some(StorageClass::Extern)
                if initializer.is_some() && !declared.ty.array_base().is_const() =>
            {
                let message =
                    format!("'{}' is 'extern', but its initializer defines it", name.symbol);
                self.lint(Warning::ExternInitializer, name.span, message);
            }
            _ if declared.attributes.is_constexpr => declared.storage = Some(StorageClass::Static),
            _ => {}
        }
        let earlier = self.declared_type(Some(name));
        let global = self.link(&declared)?;
        if declared.storage.is_none() || initializer.is_some() {
            self.lint_undeclared(Some(name), earlier);
        }
        self.bind_global(name, global)?;
        if let Some(initializer) = initializer {
            self.require_undefined(global, name.span)?;
            self.initialize_global(global, initializer)
        } else {
            let is_elsewhere = declared.storage == Some(StorageClass::Extern)
                || declared.attributes.weak_reference.is_some();
            if !is_elsewhere && global.definition.get().is_none() {
                global.span.set(name.span);
                global.definition.set(Some(Definition::Tentative));
            }
            Ok(())
        }
    }

    pub(super) fn static_local(
        &mut self,
        declared: &Declared<'t>,
        initializer: Option<Given<'_, 't>>,
    ) -> Checked<()> {
        let Declared { name, ty, ref attributes, .. } = *declared;
        self.check_static_variable(declared)?;
        self.require_new(name)?;
        if initializer.is_none() {
            self.require_complete(ty, name)?;
        }
        let properties = Properties { linkage: Linkage::Internal, ..Properties::default() };
        let global = self.new_global(name, ty, properties);
        self.apply_attributes(global, attributes);
        self.lint_static_local(global, name.span);
        self.scopes.declare(name.symbol, name.span, Entity::Global(global));
        global.definition.set(Some(Definition::Tentative));
        initializer.map_or(Ok(()), |initializer| self.initialize_global(global, initializer))
    }

    fn check_static_variable(&mut self, declared: &Declared<'t>) -> Checked<()> {
        let Declared { name, ty, storage, .. } = *declared;
        self.require_sized(ty, SizedUse::Static, name.span)?;
        let has_linkage = self.scopes.is_file() || storage == Some(StorageClass::Extern);
        if ty.is_variable_length() || (has_linkage && ty.is_variably_modified()) {
            return self.fail(
                name.span,
                format!("'{}' has static storage, so its size must be a constant", name.symbol),
            );
        }
        Ok(())
    }

    fn initialize_global(
        &mut self,
        global: &'t Global<'t>,
        initializer: Given<'_, 't>,
    ) -> Checked<()> {
        let (ty, initializer) = self.static_initializer(global.ty.get(), initializer)?;
        global.ty.set(ty);
        global.definition.set(Some(Definition::Object(initializer)));
        Ok(())
    }
}
