//! Reads the items that extend the language: operators and rewrites.

use super::{
    super::{
        Place, Result,
        operator::OperatorLine,
        rewrite::{Rewrite, Written},
    },
    Node, Parts, Reader, Rule,
};

impl Reader {
    pub(super) fn operator_line(&self, place: Place, mut parts: Parts) -> Result<OperatorLine> {
        let symbol = parts.next(Rule::marks);
        let like = parts.optional(Rule::likeness).map(|node| Parts::of(node).next(Rule::marks));
        if let Some(like) = &like {
            OperatorLine::check_precedence(like.as_str(), self.place(like))?;
        }
        let line = OperatorLine {
            place,
            symbol: symbol.as_str().into(),
            like: like.map(|like| like.as_str().into()),
            builtins: parts
                .all(Rule::name)
                .map(|it| (it.as_str().into(), self.place(&it)))
                .collect(),
        };
        line.check_symbol(self.place(&symbol)).map(|()| line)
    }

    pub(super) fn rewrite(&mut self, place: Place, mut parts: Parts) -> Result<Rewrite> {
        let name = parts.name();
        let scalars = parts.many(Rule::scalar).map(|node| Parts::of(node).next(Rule::name));
        let scalars = scalars.map(|name| (name.as_str().into(), self.place(&name))).collect();
        let [from, to] = [(); 2].map(|()| parts.next(Rule::expression));
        let text = format!("{} => {}", on_one_line(&from), on_one_line(&to));
        let (from, to) = (self.expression(from)?, self.expression(to)?);
        let condition = match parts.all(Rule::expression).next() {
            Some(node) => Some((self.expression(node.clone())?, on_one_line(&node))),
            None => None,
        };
        Written { place, name, text, scalars, from, to, condition }.check()
    }
}

/// A node's text, without its comments and line breaks.
fn on_one_line(node: &Node) -> String {
    let code = node.as_str().lines().filter_map(|line| line.split('#').next());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
