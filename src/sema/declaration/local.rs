//! Declarations of automatic variables.

use std::cell::Cell;

use super::Declared;
use crate::{
    sema::{Checked, Sema, Value, initializer::Given, scope::Entity},
    source::Span,
    support::Symbol,
    syntax::ast::Name,
    tree::{Builtin, Global, GlobalFlags, Local, PlaceKind, StmtKind},
    types::Type,
};

impl<'t> Sema<'_, 't> {
    pub(super) fn new_local(
        &mut self,
        name: Option<Symbol>,
        span: Span,
        ty: Type<'t>,
        align: Option<u64>,
        register: Option<Symbol>,
    ) -> &'t Local<'t> {
        let (id, has_simple_lifetime) = (self.frame.locals.len() as u32, Cell::new(false));
        let local =
            Local { id, name, span, ty: Cell::new(ty), align, register, has_simple_lifetime };
        let local = self.arena.alloc(local);
        self.frame.locals.push(local);
        local
    }

    pub(in crate::sema) fn temporary(&mut self, ty: Type<'t>, span: Span) -> &'t Local<'t> {
        self.new_local(None, span, ty, None, None)
    }

    pub(super) fn automatic_variable(
        &mut self,
        declared: &Declared<'t>,
        initializer: Option<Given<'_, 't>>,
    ) -> Checked<()> {
        let Declared { name, ty, ref attributes, .. } = *declared;
        if attributes.flags.contains(GlobalFlags::THREAD_LOCAL) {
            return self.fail(
                name.span,
                "a thread-local variable in a block must be 'static' or 'extern'",
            );
        }
        self.require_new(name)?;
        self.check_can_hold(ty, name.span);
        if initializer.is_none() || ty.as_array().is_none() {
            self.require_complete(ty, name)?;
        }
        let local =
            self.new_local(Some(name.symbol), name.span, ty, attributes.aligned, attributes.symbol);
        self.scopes.declare(name.symbol, name.span, Entity::Local(local));
        if attributes.is_unused || attributes.cleanup.is_some() {
            self.scopes.refer_to(name.symbol);
        }

        if ty.is_variable_length() {
            self.variable_length_array(local, initializer)?;
        } else {
            self.frame.begin_lifetime(local);
            // An `asm` may fill a register variable.
            if initializer.is_none() && attributes.symbol.is_none() {
                self.lint_blank_constant(name, ty);
            }
            let initialized =
                initializer.map(|initializer| self.automatic_initializer(ty, initializer));
            let initializer = initialized
                .transpose()
                .inspect_err(|_| self.invalidate(name, ty))?
                .map(|(completed, initializer)| {
                    local.ty.set(completed);
                    initializer
                });
            if let Some(initializer) = initializer.filter(|_| ty.is_const()) {
                self.frame.constants.insert(local.id, initializer);
            }
            self.emit(StmtKind::Declare(local, initializer), name.span);
            if ty.is_variably_modified() {
                self.frame.enter_barrier("a pointer to a variable-length array", name.span);
            }
        }
        if let Some((function, span)) = attributes.cleanup {
            let call = self.cleanup_call(function, local, span)?;
            self.emit(StmtKind::Defer(call), span);
            self.frame.enter_guard("a variable with a cleanup function", name.span);
        }
        Ok(())
    }

    /// After an error in an initializer, keeps quiet about what depends on it.
    fn invalidate(&mut self, name: Name, ty: Type) {
        if let Some(binding) = self.scopes.ordinary.get_mut(name.symbol) {
            binding.is_used = true;
            if !ty.is_complete() || ty.is_const() {
                binding.entity = Entity::Invalid;
            }
        }
    }

    pub(super) fn require_complete(&mut self, ty: Type<'t>, name: Name) -> Checked<()> {
        if ty.is_complete() {
            return Ok(());
        }
        self.fail(
            name.span,
            format!("variable '{}' has incomplete type {}", name.symbol, ty.quoted()),
        )
    }

    fn variable_length_array(
        &mut self,
        local: &'t Local<'t>,
        initializer: Option<Given<'_, 't>>,
    ) -> Checked<()> {
        let (ty, span) = (local.ty.get(), local.span);
        let bytes = self.size_of(ty, span)?;
        self.emit(StmtKind::Allocate(local, bytes), span);
        self.frame.enter_guard("a variable-length array", span);
        match initializer {
            None => Ok(()),
            Some(Given::List(list)) if list.elements.is_empty() => {
                let start = self.address(
                    self.place(PlaceKind::Local(local), ty, span),
                    self.known.void,
                    span,
                );
                let operands = [start, self.number(0, self.known.int, span), bytes];
                let clear = self.builtin(Builtin::MemorySet, &operands, start.ty, span);
                self.emit(StmtKind::Evaluate(clear), span);
                Ok(())
            }
            Some(other) => {
                self.fail(other.span(), "a variable-length array can be initialized only with '{}'")
            }
        }
    }

    fn cleanup_call(
        &mut self,
        function: &'t Global<'t>,
        local: &'t Local<'t>,
        span: Span,
    ) -> Checked<Value<'t>> {
        let ty = local.ty.get();
        let argument = self.address(self.place(PlaceKind::Local(local), ty, span), ty, span);
        let was_reachable = self.frame.is_reachable;
        let callee = self.function_address(function, span);
        let call = self.call_with(callee, &[argument], span);
        self.frame.is_reachable = was_reachable;
        call
    }

    /// Computes the lengths of the variable-length arrays in the declarator just read.
    pub(in crate::sema) fn evaluate_lengths(&mut self) {
        for length in std::mem::take(&mut self.frame.pending_lengths) {
            self.emit(StmtKind::Evaluate(length), length.span);
        }
    }
}
