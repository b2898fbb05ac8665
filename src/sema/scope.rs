//! What each name means at the current point of the program.

use super::{Value, declaration::GenericId};
use crate::{
    source::Span,
    support::{HashMap, Symbol},
    tree::{Global, Local},
    types::Type,
};

#[derive(Clone, Copy)]
pub enum Entity<'t> {
    Local(&'t Local<'t>),
    Global(&'t Global<'t>),
    Generic(GenericId),
    Typedef(Type<'t>),
    Enumerator(Value<'t>),
    /// Its declaration had an error, so its uses report nothing.
    Invalid,
}

#[derive(Clone, Copy)]
pub struct Binding<'t> {
    pub entity: Entity<'t>,
    pub span: Span,
    pub is_used: bool,
}

/// One of C's name spaces, through nested scopes.
pub struct NameSpace<T> {
    file: HashMap<Symbol, T>,
    /// The declarations of all open blocks, each with the index of the one that it hides.
    nested: Vec<(Symbol, T, Option<usize>)>,
    innermost: HashMap<Symbol, usize>,
    /// Where each open block starts in `nested`.
    starts: Vec<usize>,
}

impl<T> Default for NameSpace<T> {
    fn default() -> Self {
        let (file, innermost) = (HashMap::default(), HashMap::default());
        Self { file, nested: Vec::new(), innermost, starts: Vec::new() }
    }
}

impl<T> NameSpace<T> {
    pub fn open(&mut self) {
        self.starts.push(self.nested.len());
    }

    /// Exchanges the open blocks, and leaves each the file scope that it had.
    fn swap_blocks(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.file, &mut other.file);
    }

    /// Closes the innermost block and returns what it declared, in order.
    pub fn close(&mut self) -> impl Iterator<Item = (Symbol, T)> {
        let start = self.starts.pop().unwrap_or(0);
        for (name, _, hidden) in self.nested[start..].iter().rev() {
            match hidden {
                Some(index) => self.innermost.insert(*name, *index),
                None => self.innermost.remove(name),
            };
        }
        self.nested.drain(start..).map(|(name, meaning, _)| (name, meaning))
    }

    pub fn insert(&mut self, name: Symbol, meaning: T) {
        if self.starts.is_empty() {
            self.insert_in_file(name, meaning);
        } else {
            let hidden = self.innermost.insert(name, self.nested.len());
            self.nested.push((name, meaning, hidden));
        }
    }

    pub fn insert_in_file(&mut self, name: Symbol, meaning: T) {
        self.file.insert(name, meaning);
    }

    pub fn get(&self, name: Symbol) -> Option<&T> {
        match self.innermost.get(&name) {
            Some(&index) => Some(&self.nested[index].1),
            None => self.in_file(name),
        }
    }

    pub fn get_mut(&mut self, name: Symbol) -> Option<&mut T> {
        match self.innermost.get(&name) {
            Some(&index) => Some(&mut self.nested[index].1),
            None => self.file.get_mut(&name),
        }
    }

    pub fn in_file(&self, name: Symbol) -> Option<&T> {
        self.file.get(&name)
    }

    /// The name's meaning if the innermost scope itself declares it.
    pub fn in_innermost(&self, name: Symbol) -> Option<&T> {
        let Some(&start) = self.starts.last() else { return self.in_file(name) };
        let index = *self.innermost.get(&name).filter(|&&index| index >= start)?;
        Some(&self.nested[index].1)
    }

    /// Every declaration of the open scopes, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &T)> {
        let nested = self.nested.iter().map(|(name, meaning, _)| (*name, meaning));
        self.file.iter().map(|(name, meaning)| (*name, meaning)).chain(nested)
    }
}

#[derive(Default)]
pub struct Scopes<'t> {
    pub ordinary: NameSpace<Binding<'t>>,
    pub tags: NameSpace<Type<'t>>,
    /// How often each name is read, by where it is declared. Absent if no warning asks.
    pub reads: Option<HashMap<Span, u32>>,
}

impl<'t> Scopes<'t> {
    pub fn is_file(&self) -> bool {
        self.ordinary.starts.is_empty()
    }

    pub fn open(&mut self) {
        self.ordinary.open();
        self.tags.open();
    }

    pub fn close(&mut self) -> impl Iterator<Item = (Symbol, Binding<'t>)> {
        drop(self.tags.close());
        self.ordinary.close()
    }

    /// Goes out to the file scope, and gives the open blocks to [`Self::return_to`].
    pub fn leave_blocks(&mut self) -> Self {
        let mut blocks = Self::default();
        self.swap_blocks(&mut blocks);
        blocks
    }

    pub fn return_to(&mut self, mut blocks: Self) {
        self.swap_blocks(&mut blocks);
    }

    fn swap_blocks(&mut self, other: &mut Self) {
        self.ordinary.swap_blocks(&mut other.ordinary);
        self.tags.swap_blocks(&mut other.tags);
    }

    pub fn declare(&mut self, name: Symbol, span: Span, entity: Entity<'t>) {
        self.ordinary.insert(name, Binding { entity, span, is_used: false });
    }

    /// Looks a name up, and notes that it is used.
    pub fn refer_to(&mut self, name: Symbol) -> Option<Entity<'t>> {
        let binding = self.ordinary.get_mut(name)?;
        binding.is_used = true;
        if let Some(reads) = &mut self.reads {
            *reads.entry(binding.span).or_default() += 1;
        }
        Some(binding.entity)
    }
}
