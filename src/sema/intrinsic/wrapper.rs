//! A builtin that is named and not called stands for a function that calls it.

use std::mem;

use crate::{
    builtins::{Builtin, Need},
    sema::{
        Checked, Reported, Sema,
        expression::Operand,
        scope::{Binding, Entity},
        statement::Frame,
    },
    source::Span,
    support::Symbol,
    syntax::ast::Name,
    tree::{Block, Body, Definition, Global, Linkage, PlaceKind, Properties, Stmt, StmtKind},
};

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn table_builtin_operand(&mut self, name: Name) -> Checked<Operand<'t>> {
        let (entries, span) = (self.table_entries(&name.symbol), name.span);
        if entries.len() > 1 || entries[0].is_open() {
            let message = format!("'{}' has no address, because it is overloaded", name.symbol);
            self.error(span, message)
                .help("use a full name, or call it from a function of your own");
            return Err(Reported);
        }
        let builtin = self.available_builtin(name, entries[0])?;
        if builtin.has_immediates() {
            let message =
                format!("'{}' has no address, because it takes an immediate", builtin.name);
            self.error(span, message).help("call it from a function of your own, with a constant");
            return Err(Reported);
        }
        // No C name has a dot, so the program cannot clash with this one.
        let symbol = Symbol::new(&format!("builtin.{}", builtin.name));
        let wrapper = match self.scopes.ordinary.in_file(symbol).map(|binding| binding.entity) {
            Some(Entity::Global(wrapper)) => wrapper,
            _ => {
                let outer = mem::replace(&mut self.frame, Frame::new(self.options.target));
                let wrapper = self.define_wrapper(builtin, symbol, span);
                self.frame = outer;
                wrapper?
            }
        };
        Ok(Operand::Place(self.refer_to_global(wrapper, span)))
    }

    /// The wrapper has the features that the builtin needs, so that code without them can pick
    /// among builtins at run time.
    fn define_wrapper(
        &mut self,
        builtin: &'t Builtin,
        symbol: Symbol,
        span: Span,
    ) -> Checked<&'t Global<'t>> {
        if let Some(need) = self.missing_features(builtin).into_iter().find_map(Need::of_tag) {
            let message =
                format!("'{}' has no address, because it needs {}", builtin.name, need.describe());
            self.error(span, message).help("call it from a function of your own");
            return Err(Reported);
        }
        let signature = self.builtin_signature(builtin, &[], span)?;
        let ty = self.types.function(signature);
        let parameters: Vec<_> =
            signature.parameters.iter().map(|&ty| self.temporary(ty, span)).collect();
        let arguments = parameters
            .iter()
            .map(|local| self.place(PlaceKind::Local(local), local.ty.get(), span));
        let arguments: Vec<_> = arguments.map(|place| self.load(place)).collect();
        let call = self.row_call(builtin, signature, &arguments, span);
        let kind =
            if call.ty.is_void() { StmtKind::Evaluate(call) } else { StmtKind::Return(Some(call)) };
        let statements = self.arena.alloc([Stmt { kind, span, has_label: false }]);
        let body = Body {
            ty,
            parameters: self.arena.alloc_slice_copy(&parameters),
            block: Block { statements, span, end: span },
            local_count: parameters.len() as u32,
            label_count: 0,
            takes_label_addresses: false,
        };

        self.add_features(&self.missing_features(builtin));
        let target = Some(&*self.arena.alloc(self.frame.target));
        let properties = Properties { linkage: Linkage::Internal, target, ..Properties::default() };
        let wrapper = self.new_global(Name { symbol, span }, ty, properties);
        wrapper.definition.set(Some(Definition::Function(self.arena.alloc(body))));
        let binding = Binding { entity: Entity::Global(wrapper), span, is_used: true };
        self.scopes.ordinary.insert_in_file(symbol, binding);
        Ok(wrapper)
    }
}
