//! Leaves a system header's generic functions unparsed, unless something that is parsed names them.
//!
//! A generic function has no effect until it is called, so a library of them costs little to include.

use std::ops::Range;

use super::{ast::StorageClass, input::Input, outline::Item, terminal::Terminal};
use crate::{
    preprocess::Spelling,
    source::SourceMap,
    support::{HashMap, Symbol},
};

#[derive(Default)]
pub struct Unread {
    /// By name, each with its place among the file's items.
    functions: HashMap<Spelling, (usize, Item)>,
    /// The text that is parsed, and has not yet been searched for their names.
    unsearched: Vec<Range<usize>>,
}

impl Unread {
    /// Keeps the function whose name is at the position `name`, if it is one of these.
    pub fn keeps(
        &mut self,
        input: &Input,
        sources: &SourceMap,
        item: Item,
        name: usize,
        place: usize,
    ) -> bool {
        let mut parameters =
            input.terminals[name..item.end].iter().take_while(|&&it| it != Terminal::CloseParen);
        let token = input.token(name);
        let is_kept = input.terminals[item.start] == Terminal::Storage(StorageClass::Static)
            && parameters.any(|&it| it == Terminal::Storage(StorageClass::Auto))
            && sources.is_used_in_system_header(token.span)
            && !self.functions.contains_key(&token.spelling);
        if is_kept {
            self.functions.insert(token.spelling, (place, item));
        }
        is_kept
    }

    pub fn note_parsed(&mut self, item: Item) {
        self.unsearched.push(item.positions());
    }

    /// Gives up a function that parsed text names, and its place.
    pub fn next_named(&mut self, input: &Input) -> Option<(usize, Item)> {
        while let Some(text) = self.unsearched.last_mut().filter(|_| !self.functions.is_empty()) {
            match text.find_map(|position| self.functions.remove(&input.token(position).spelling)) {
                Some((place, item)) => {
                    self.note_parsed(item);
                    return Some((place, item));
                }
                None => _ = self.unsearched.pop(),
            }
        }
        None
    }

    pub fn names(&self, input: &Input) -> Vec<Symbol> {
        self.functions.keys().map(|&name| input.tokens.spellings.symbol(name)).collect()
    }
}
