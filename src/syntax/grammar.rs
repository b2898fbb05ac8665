//! Runs pest on a string of token codes, and walks what it matched.

use std::ops::Range;

use pest::{
    Parser, Token,
    error::{ErrorVariant, InputLocation},
};

use super::terminal::Terminal;

include!(concat!(env!("OUT_DIR"), "/c_grammar.rs"));

/// The farthest offset that pest reached, and the rules that failed there.
pub struct Mismatch {
    pub offset: usize,
    pub expected: Vec<Rule>,
}

/// One match of a rule. The nodes of a tree lie in one vector, each before its descendants.
#[derive(Clone, Copy)]
pub struct Node {
    rule: Rule,
    start: u32,
    end: u32,
    descendants: u32,
}

/// Matches `codes`, the first of which is at `position` in the input.
///
/// The result is a copy of pest's pairs, which count references at every step of a walk.
pub fn parse(rule: Rule, codes: &[u8], position: usize) -> Result<Vec<Node>, Mismatch> {
    let text = str::from_utf8(codes).expect("codes are ASCII");
    let pairs = Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let expected = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        Mismatch { offset, expected }
    })?;
    let boundaries = pairs.tokens();
    let mut nodes = Vec::with_capacity(boundaries.len() / 2);
    let mut open = Vec::with_capacity(32);
    for boundary in boundaries {
        match boundary {
            Token::Start { rule, pos } => {
                open.push(nodes.len());
                let start = (position + pos.pos()) as u32;
                nodes.push(Node { rule, start, end: start, descendants: 0 });
            }
            Token::End { pos, .. } => {
                let index = open.pop().expect("pest pairs each end with a start");
                nodes[index].end = (position + pos.pos()) as u32;
                nodes[index].descendants = (nodes.len() - index - 1) as u32;
            }
        }
    }
    Ok(nodes)
}

/// What a cursor stands before. The tokens that silent rules matched are not in any child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Child(Rule),
    Token(Terminal),
    End,
}

/// Walks the children and tokens of one node, from left to right.
pub struct Cursor<'n> {
    terminals: &'n [Terminal],
    /// The descendants that are still ahead.
    nodes: &'n [Node],
    pub start: usize,
    pub position: usize,
    pub end: usize,
}

impl<'n> Cursor<'n> {
    /// A cursor over all that [`parse`] matched at `positions`.
    pub fn new(terminals: &'n [Terminal], nodes: &'n [Node], positions: Range<usize>) -> Self {
        let Range { start, end } = positions;
        Self { terminals, nodes, start, position: start, end }
    }

    #[inline]
    pub fn peek(&self) -> Next {
        match self.nodes.first() {
            _ if self.position == self.end => Next::End,
            Some(node) if node.start as usize == self.position => Next::Child(node.rule),
            _ => Next::Token(self.terminals[self.position]),
        }
    }

    /// Steps over any tokens and the child that must follow them, and returns a cursor over it.
    #[inline]
    pub fn child(&mut self) -> Self {
        let node = self.nodes[0];
        let (inside, after) = self.nodes[1..].split_at(node.descendants as usize);
        self.nodes = after;
        self.position = node.end as usize;
        Self::new(self.terminals, inside, node.start as usize..node.end as usize)
    }

    #[inline]
    pub fn child_if(&mut self, rule: Rule) -> Option<Self> {
        (self.peek() == Next::Child(rule)).then(|| self.child())
    }

    /// Steps over the next token, and returns it.
    #[inline]
    pub fn token(&mut self) -> Terminal {
        self.position += 1;
        self.terminals[self.position - 1]
    }

    /// Steps over the next token if it is `terminal`.
    #[inline]
    pub fn eat(&mut self, terminal: Terminal) -> bool {
        let is_next = self.peek() == Next::Token(terminal);
        self.position += usize::from(is_next);
        is_next
    }

    /// Like [`Self::child`], where none may follow. Also returns the child's rule.
    pub fn next_child(&mut self) -> Option<(Rule, Self)> {
        let rule = self.nodes.first()?.rule;
        (rule != Rule::EOI).then(|| (rule, self.child()))
    }
}
