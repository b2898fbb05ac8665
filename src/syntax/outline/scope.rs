//! Which names are typedef names, scope by scope.

use crate::{
    preprocess::{Spelling, Spellings},
    syntax::ArmType,
};

const PREDECLARED_TYPES: [&str; 3] = ["__builtin_va_list", "__int128_t", "__uint128_t"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Undeclared,
    /// An object, a function or an enumerator.
    Value,
    Type,
}

/// The innermost binding of every name, and a log to restore the outer ones from.
pub struct Scopes {
    bindings: Vec<Binding>,
    hidden: Vec<(Spelling, Binding)>,
}

#[derive(Clone, Copy)]
pub struct Scope(usize);

impl Scopes {
    pub fn new(spellings: &Spellings) -> Self {
        let mut bindings = vec![Binding::Undeclared; spellings.len()];
        for name in PREDECLARED_TYPES.iter().filter_map(|name| spellings.find(name.as_bytes())) {
            bindings[name.index()] = Binding::Type;
        }
        for name in spellings.all().filter(|&it| ArmType::named(spellings.bytes(it)).is_some()) {
            bindings[name.index()] = Binding::Type;
        }
        Self { bindings, hidden: Vec::new() }
    }

    pub fn binding(&self, name: Spelling) -> Binding {
        self.bindings[name.index()]
    }

    pub fn declare(&mut self, name: Spelling, binding: Binding) {
        let outer = std::mem::replace(&mut self.bindings[name.index()], binding);
        self.hidden.push((name, outer));
    }

    pub fn open(&self) -> Scope {
        Scope(self.hidden.len())
    }

    pub fn declared_in(&self, scope: Scope) -> impl Iterator<Item = Spelling> {
        self.hidden[scope.0..].iter().map(|&(name, _)| name)
    }

    pub fn close(&mut self, scope: Scope) {
        for (name, outer) in self.hidden.drain(scope.0..).rev() {
            self.bindings[name.index()] = outer;
        }
    }
}
