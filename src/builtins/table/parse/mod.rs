//! Reads a table's text into its items.

mod error;
mod expression;
mod extension;
mod row;

use std::iter;

use pest::{
    Parser as _,
    iterators::{Pair, Pairs},
};

use super::{FORMAT, Place, Result, machine::InstructionSet, syntax::*};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/table.pest"]
struct Grammar;

type Node<'t> = Pair<'t, Rule>;

/// Parses a whole table, whose first byte is at `offset`.
pub fn table(text: &str, offset: u32) -> Result<Table> {
    let mut reader = Reader { offset, ..Reader::default() };
    reader.check_format(text)?;
    reader.items(Rule::table, text)
}

/// Parses items that were cut out of a table.
pub fn excerpt(text: &str) -> Result<Table> {
    Reader::default().items(Rule::excerpt, text)
}

#[derive(Default)]
struct Reader {
    offset: u32,
    header: Option<Name>,
    needs: Vec<Tag>,
    /// The length of the `{x,y}` lists seen in the current item.
    choices: Option<usize>,
    /// The label of the `...` seen in the current body.
    inner: Option<Option<Name>>,
}

/// The parts of a node, which its rule in the grammar fixes.
struct Parts<'t>(Pairs<'t, Rule>);

impl<'t> Parts<'t> {
    fn of(node: Node<'t>) -> Self {
        Self(node.into_inner())
    }

    /// The next part if it is a `rule`.
    fn optional(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.0.peek().filter(|node| node.as_rule() == rule).and_then(|_| self.0.next())
    }

    /// The next parts, for as long as each is a `rule`.
    fn many(&mut self, rule: Rule) -> impl Iterator<Item = Node<'t>> {
        iter::from_fn(move || self.optional(rule))
    }

    /// The next part that is a `rule`, past any punctuation.
    fn next(&mut self, rule: Rule) -> Node<'t> {
        self.0.find(|node| node.as_rule() == rule).expect("the grammar requires this part")
    }

    fn name(&mut self) -> Name {
        self.next(Rule::name).as_str().into()
    }

    /// All remaining parts that are a `rule`.
    fn all(self, rule: Rule) -> impl Iterator<Item = Node<'t>> {
        self.0.filter(move |node| node.as_rule() == rule)
    }
}

impl Reader {
    fn place(&self, node: &Node) -> Place {
        // A node's span takes in the blanks and comments in front of an absent optional part.
        let (mut length, mut line_start) = (0, 0);
        for line in node.as_str().split_inclusive('\n') {
            let code = line.split('#').next().unwrap_or(line).trim_end();
            if !code.is_empty() {
                length = line_start + code.len();
            }
            line_start += line.len();
        }
        let start = self.offset + node.as_span().start() as u32;
        Place { start, end: start + length as u32 }
    }

    fn check_format(&self, text: &str) -> Result<()> {
        let Some(format) = Grammar::parse(Rule::preamble, text)
            .ok()
            .and_then(|nodes| nodes.flatten().find(|node| node.as_rule() == Rule::format))
        else {
            let start = Place { start: self.offset, end: self.offset };
            return start.error(format!("a table starts with the line 'mcc-table {FORMAT}'"));
        };
        if format.as_str().parse().is_ok_and(|format| (1..=FORMAT).contains(&format)) {
            return Ok(());
        }
        self.place(&format).error(format!(
            "this table is in format {}, and this release of mcc reads formats 1 to {FORMAT}",
            format.as_str()
        ))
    }

    fn items(&mut self, start: Rule, text: &str) -> Result<Table> {
        error::check_nesting(text, self.offset)?;
        let nodes = Grammar::parse(start, text).map_err(|e| error::explain(&e, self.offset))?;
        let mut table = Table::default();
        for node in nodes {
            let place = self.place(&node);
            let rule = node.as_rule();
            let mut parts = Parts::of(node);
            match rule {
                Rule::instructions => {
                    table.instruction_sets.push((self.instruction_set(place, parts)?, place))
                }
                Rule::uses => {
                    table.uses.extend(parts.0.map(|n| (n.as_str().into(), self.place(&n))))
                }
                Rule::header => self.header = Some(parts.next(Rule::header_name).as_str().into()),
                Rule::needs => self.needs = self.tags(&mut parts),
                _ => table.items.extend(self.item(rule, place, parts)?),
            }
            if self.choices.take().is_some() {
                return place.error("only a row can have a '{x,y}' list");
            }
            if self.inner.take().is_some() {
                return place.error("only the body of a form can use '...'");
            }
        }
        Ok(table)
    }

    fn item(&mut self, rule: Rule, place: Place, mut parts: Parts) -> Result<Option<Item>> {
        Ok(Some(match rule {
            Rule::size => Item::Size(self.size(place, parts)?),
            Rule::set => {
                let name = parts.name();
                Item::Set(Set { place, name, members: self.members(parts.next(Rule::members))? })
            }
            Rule::definition => Item::Definition(self.definition(place, parts)?),
            Rule::spelling => Item::Spelling(self.definition(place, parts)?),
            Rule::form => Item::Form(self.form(place, parts)?),
            Rule::type_row => Item::Type(self.type_row(place, parts)?),
            Rule::row => Item::Row(self.row(place, parts)?),
            Rule::operator_line => Item::Operator(self.operator_line(place, parts)?),
            Rule::rewrite => Item::Rewrite(self.rewrite(place, parts)?),
            _ => return Ok(None),
        }))
    }

    fn instruction_set(&self, place: Place, mut parts: Parts) -> Result<InstructionSet> {
        let mut set = InstructionSet { name: parts.name(), ..InstructionSet::default() };
        for setting in parts.all(Rule::setting) {
            let place = self.place(&setting);
            let mut parts = Parts::of(setting);
            let key = parts.name();
            let words = parts.all(Rule::header_name).map(|word| word.as_str().into());
            set.apply(&key, words.collect()).or_else(|problem| place.error(problem))?;
        }
        if set.native.is_empty() && set.portable.is_empty() {
            return place.error("say where it runs, as in '; native = a64; portable = x86'");
        }
        Ok(set)
    }

    fn definition(&mut self, place: Place, mut parts: Parts) -> Result<Definition> {
        let names = |list: Node| {
            let names = list.into_inner().flatten().filter(|node| node.as_rule() == Rule::name);
            names.map(|name| name.as_str().into()).collect()
        };
        Ok(Definition {
            place,
            name: parts.name(),
            types: names(parts.next(Rule::type_names)),
            values: names(parts.next(Rule::names)),
            block: self.block(parts.next(Rule::block))?,
        })
    }

    fn size(&self, place: Place, mut parts: Parts) -> Result<Size> {
        let letter = parts.name();
        if !matches!(letter.as_bytes(), [b'A'..=b'R' | b'T'..=b'Z']) {
            return place.error("a size is named by one capital letter, other than S");
        }
        parts.next(Rule::equals);
        let is_scalable = parts.optional(Rule::scalable).is_some();
        match parts.next(Rule::format).as_str().parse() {
            Ok(bits @ 1..) => {
                Ok(Size { place, letter, bits, is_scalable, tags: self.tags(&mut parts) })
            }
            _ => place.error("expected a vector's size in bits"),
        }
    }
}
