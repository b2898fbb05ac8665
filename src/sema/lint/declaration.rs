//! Declarations that hide others, are unused or have no prototype, and doubtful initializers.

use crate::{
    diagnostics::Warning,
    sema::{
        Sema,
        scope::{Binding, Entity},
    },
    source::Span,
    support::Symbol,
    syntax::ast::{self, ExprKind, Name},
    tree::{Definition, Global, GlobalFlags, Linkage, Local, Place},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    /// Called for each name once its block is closed.
    pub(in crate::sema) fn lint_closed(
        &mut self,
        name: Symbol,
        binding: Binding<'t>,
        parameters: &[&'t Local<'t>],
    ) {
        let is_variable = match binding.entity {
            Entity::Local(_) => true,
            Entity::Global(global) => global.parent.is_some() && !global.is_function(),
            _ => false,
        };
        if is_variable && self.wants(Warning::Shadow) {
            self.lint_shadow(name, binding);
        }
        let reads = self.scopes.reads.as_mut().map(|reads| reads.remove(&binding.span));
        let is_read = binding.is_used && reads != Some(Some(0));
        let is_parameter = || matches!(binding.entity, Entity::Local(local) if parameters.iter().any(|it| it.id == local.id));
        let (warning, message) = match (binding.entity, binding.is_used) {
            _ if self.frame.has_errors || is_read => return,
            (Entity::Global(global), _)
                if !is_variable
                    || self.globals.facts(global).may_be_unused
                    || global.is_retained() =>
            {
                return;
            }
            (Entity::Typedef(_), false) => {
                (Warning::UnusedLocalTypedef, format!("unused typedef '{name}'"))
            }
            _ if !is_variable => return,
            (_, false) if is_parameter() => {
                (Warning::UnusedParameter, format!("unused parameter '{name}'"))
            }
            (_, false) => (Warning::UnusedVariable, format!("unused variable '{name}'")),
            _ if is_parameter() => (
                Warning::UnusedButSetParameter,
                format!("parameter '{name}' is set but never read"),
            ),
            _ => {
                (Warning::UnusedButSetVariable, format!("variable '{name}' is set but never read"))
            }
        };
        self.lint(warning, binding.span, message);
    }

    fn lint_shadow(&mut self, name: Symbol, inner: Binding<'t>) -> Option<()> {
        let &outer = self.scopes.ordinary.get(name)?;
        let what = match outer.entity {
            Entity::Global(global) if global.is_function() => return None,
            Entity::Global(global) if global.parent.is_none() => "a variable at file scope",
            Entity::Global(_) | Entity::Local(_) => "a local variable",
            _ => return None,
        };
        self.lint(Warning::Shadow, inner.span, format!("this '{name}' hides {what}"))
            .label(outer.span, "declared here");
        None
    }

    pub(in crate::sema) fn declared_type(&self, name: Option<Name>) -> Option<Type<'t>> {
        Some(self.globals.linked(name?.symbol)?.ty.get())
    }

    /// For a definition that other files can see. Nothing checks their idea of it unless it was
    /// declared before, as by a header, with the type `earlier`.
    pub(in crate::sema) fn lint_undeclared(
        &mut self,
        name: Option<Name>,
        earlier: Option<Type<'t>>,
    ) {
        let Some((name, global)) = name.and_then(|it| Some((it, self.globals.linked(it.symbol)?)))
        else {
            return;
        };
        let is_declared =
            earlier.is_some_and(|it| it.as_function().is_none_or(|it| it.has_prototype));
        let is_exempt = global.has(GlobalFlags::INLINE) || &*name.symbol == "main";
        if is_declared || is_exempt || global.properties.get().linkage != Linkage::External {
            return;
        }
        let (warning, what) = match global.is_function() {
            true => (Warning::MissingPrototypes, "prototype"),
            false => (Warning::MissingVariableDeclarations, "'extern' declaration"),
        };
        self.lint(warning, name.span, format!("'{}' has no earlier {what}", name.symbol))
            .help("declare it in a header, or make it 'static'");
    }

    /// For a list that has given values to the first `given` members or elements of `ty`.
    pub(in crate::sema) fn lint_list(
        &mut self,
        ty: Type<'t>,
        list: &ast::InitializerList,
        given: u64,
    ) -> Option<()> {
        let Some(record) = ty.as_record() else { return self.lint_missing_comma(list) };
        let is_positional = list.elements.iter().all(|it| it.designators.is_empty());
        if !self.wants(Warning::MissingFieldInitializers) || !is_positional || is_all_zeros(list) {
            return None;
        }
        let rest = record.fields().get(given as usize..)?;
        let name = rest.iter().filter(|it| it.ty.size() > 0).find_map(|it| it.name)?;
        self.lint(
            Warning::MissingFieldInitializers,
            list.span,
            format!("'{name}' has no initializer, and so is zero"),
        )
        .help("give it a value, or name the members that have one, as in '.name = value'");
        None
    }

    /// For a string that fills an array of type `ty`, and leaves no room for its final zero.
    pub(in crate::sema) fn lint_unterminated(
        &mut self,
        ty: Type<'t>,
        string: &Place<'t>,
    ) -> Option<()> {
        let unit = ty.array_base().size() as usize;
        let has_own_zero = string.as_string()?.rchunks(unit).nth(1)?.iter().all(|&byte| byte == 0);
        let holds = |&marked: &Type<'t>| {
            std::iter::successors(Some(marked), |it| Some(it.as_array()?.0)).any(|it| it == ty)
        };
        if self.wants(Warning::UnterminatedStringInitialization)
            && !has_own_zero
            && !self.remembered.nonstrings.iter().any(holds)
        {
            let message = format!("{} has no room for the string's final zero", ty.quoted());
            self.lint(Warning::UnterminatedStringInitialization, string.span, message)
                .help("make the array longer, or give it the 'nonstring' attribute");
        }
        None
    }

    /// For an automatic variable without an initializer.
    pub(in crate::sema) fn lint_blank_constant(&mut self, name: Name, ty: Type<'t>) {
        let (warning, what) = match ty.array_base().as_record() {
            _ if ty.size() == 0 => return,
            _ if ty.is_const() => (Warning::DefaultConstInitVarUnsafe, "is 'const'"),
            Some(record)
                if !record.is_union && record.fields().iter().any(|it| it.ty.is_const()) =>
            {
                (Warning::DefaultConstInitFieldUnsafe, "has a 'const' member")
            }
            _ => return,
        };
        self.lint(
            warning,
            name.span,
            format!("'{}' {what}, so only an initializer could give it a value", name.symbol),
        );
    }

    /// For a value that begins a struct or an array without a brace.
    pub(in crate::sema) fn lint_elided_brace(
        &mut self,
        list: &ast::InitializerList,
        value: Span,
        ty: Type<'t>,
    ) {
        if self.wants(Warning::MissingBraces) && !is_all_zeros(list) {
            self.lint(
                Warning::MissingBraces,
                value,
                format!("the initializer of {} begins here, without a brace", ty.quoted()),
            );
        }
    }

    /// One element in several pieces, among strings that are not.
    fn lint_missing_comma(&mut self, list: &ast::InitializerList) -> Option<()> {
        if !self.wants(Warning::StringConcatenation) || list.elements.len() < 3 {
            return None;
        }
        let mut joined = list.elements.iter().filter_map(|element| match element.value {
            ast::Initializer::Expr(&ast::Expr { kind: ExprKind::String(it), span })
                if it.pieces > 1 =>
            {
                Some((it.pieces, span))
            }
            _ => None,
        });
        let (Some((2, span)), None) = (joined.next(), joined.next()) else { return None };
        self.lint_outside_macros(
            Warning::StringConcatenation,
            span,
            "these two strings make one element",
        )
        .help("add a ',' between them, or parentheses around them if that is meant");
        None
    }

    fn is_wanted(&mut self, global: &Global<'t>) -> bool {
        let facts = self.globals.facts(global);
        facts.is_referenced || facts.may_be_unused || global.is_retained()
    }

    /// Called for each global once the whole unit is known.
    pub(in crate::sema) fn lint_global(&mut self, global: &'t Global<'t>) {
        if let Some(Definition::Function(body)) = global.definition.get() {
            self.lint_flow(global, body);
        }
        let span = global.span.get();
        if global.properties.get().linkage != Linkage::Internal || global.parent.is_some() {
            return;
        }
        if self.diagnostics.error_count() > 0 {
            return;
        }
        if global.definition.get().is_none() && self.globals.facts(global).is_evaluated {
            let message = format!(
                "'{}' is 'static' and is used, but this file does not define it",
                global.name
            );
            self.warn(Warning::UndefinedInternal, span, message);
        }
        if self.is_wanted(global) {
            return;
        }
        // A header's inline functions and tables are there for whoever needs them.
        let is_in_header =
            self.sources.include_chain(self.sources.user_span(span)).next().is_some();
        let (warning, what) = match global.definition.get() {
            Some(Definition::Function(_)) if !(is_in_header && global.has(GlobalFlags::INLINE)) => {
                (Warning::UnusedFunction, "function")
            }
            None if global.is_function() && !is_in_header => (Warning::UnusedFunction, "function"),
            Some(Definition::Object(_) | Definition::Tentative) if !global.ty.get().is_const() => {
                (Warning::UnusedVariable, "variable")
            }
            Some(Definition::Object(_) | Definition::Tentative) if !is_in_header => {
                (Warning::UnusedConstVariable, "variable")
            }
            _ => return,
        };
        self.warn(warning, span, format!("unused {what} '{}'", global.name));
    }
}

/// `{0}` is the usual way to clear anything.
fn is_all_zeros(list: &ast::InitializerList) -> bool {
    let [only] = list.elements else { return false };
    matches!(only.value, ast::Initializer::Expr(it) if matches!(it.kind, ExprKind::Integer(it) if it.value == 0))
}
