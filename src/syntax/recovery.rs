//! Finds every syntax error in an item, and keeps as much of the item as is sound.
//!
//! pest stops at the first error. So once an item has failed, each statement, declaration and member
//! in it is matched alone, with the items inside it left out. That visits each token once more.

use super::{
    grammar::{self, Mismatch, Node, code},
    input::Input,
    message::SyntaxError,
    outline::Item,
};
use crate::diagnostics::Diagnostics;

#[derive(Default)]
pub struct Recovery {
    /// The position of the last error. Other items that fail there do so because of it.
    last_reported: Option<usize>,
}

impl Recovery {
    /// Matches the first item of `outline`, which holds the others.
    pub fn parse(
        &mut self,
        input: &mut Input,
        outline: &[Item],
        diagnostics: &mut Diagnostics,
    ) -> Vec<Node> {
        let whole = outline[0];
        let parse = |input: &Input| whole.parse(input);
        if let Ok(nodes) = parse(input) {
            return nodes;
        }
        // If several items fail at one position, the innermost explains it best, so it comes first.
        let indices = (0..outline.len()).rev();
        let mut errors: Vec<_> =
            indices.filter_map(|i| check_alone(input, &outline[i..])).collect();
        for error in &errors {
            input.discard(error.item.positions());
        }
        let nodes = parse(input).unwrap_or_else(|Mismatch { offset, expected }| {
            errors.push(SyntaxError { item: whole, position: whole.start + offset, expected });
            input.discard(whole.positions());
            parse(input).unwrap_or_default()
        });
        errors.sort_by_key(|error| (error.position, error.item.end));
        for error in errors {
            if self.last_reported.replace(error.position) != Some(error.position) {
                error.report(input, diagnostics);
            }
        }
        nodes
    }
}

/// Matches the first item of `outline`, with one `invalid` token in place of each item inside it.
fn check_alone(input: &Input, outline: &[Item]) -> Option<SyntaxError> {
    let item = outline[0];
    let (mut codes, mut positions) = (Vec::new(), Vec::new());
    let mut inner = &outline[1..=item.descendants];
    let mut position = item.start;
    while position < item.end {
        positions.push(position);
        match inner.first() {
            Some(child) if child.start == position => {
                codes.push(code("<invalid>"));
                position = child.end;
                inner = &inner[1 + child.descendants..];
            }
            _ => {
                codes.push(input.codes[position]);
                position += 1;
            }
        }
    }
    let Mismatch { offset, expected } = grammar::parse(item.kind.rule(), &codes, 0).err()?;
    let position = positions.get(offset).copied().unwrap_or(item.end);
    Some(SyntaxError { item, position, expected })
}
