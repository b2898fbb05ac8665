//! Reads a table's text into its items.

mod error;
mod expression;

use std::iter;

use pest::{
    Parser as _,
    iterators::{Pair, Pairs},
};

use super::{FORMAT, Isa, Place, Result, syntax::*};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/table.pest"]
struct Grammar;

type Node<'t> = Pair<'t, Rule>;

/// Parses a whole table, whose first byte is at `offset`.
pub fn table(text: &str, offset: u32) -> Result<Vec<Item>> {
    let mut reader = Reader { offset, ..Reader::default() };
    reader.check_format(text)?;
    reader.items(Rule::table, text)
}

/// Parses items that were cut out of a table.
pub fn excerpt(text: &str) -> Result<Vec<Item>> {
    Reader::default().items(Rule::excerpt, text)
}

#[derive(Default)]
struct Reader {
    offset: u32,
    header: Option<Name>,
    needs: Vec<Tag>,
    /// The length of the `{x,y}` lists seen in the current item.
    choices: Option<usize>,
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
            "this table is in format {}, and this release of mcc reads format {FORMAT}",
            format.as_str()
        ))
    }

    fn items(&mut self, start: Rule, text: &str) -> Result<Vec<Item>> {
        error::check_nesting(text, self.offset)?;
        let nodes = Grammar::parse(start, text).map_err(|e| error::explain(&e, self.offset))?;
        let mut items = Vec::new();
        for node in nodes {
            let place = self.place(&node);
            let rule = node.as_rule();
            let mut parts = Parts::of(node);
            match rule {
                Rule::header => self.header = Some(parts.next(Rule::header_name).as_str().into()),
                Rule::needs => self.needs = self.tags(&mut parts),
                Rule::set => items.push(Item::Set(self.set(place, parts)?)),
                Rule::definition => items.push(Item::Definition(self.definition(place, parts)?)),
                Rule::row => items.push(Item::Row(self.row(place, parts)?)),
                _ => {}
            }
            if self.choices.take().is_some() && rule != Rule::row {
                return place.error("only a row can have a '{x,y}' list");
            }
        }
        Ok(items)
    }

    fn set(&mut self, place: Place, mut parts: Parts) -> Result<Set> {
        let name = parts.next(Rule::name).as_str().into();
        Ok(Set { place, name, members: self.members(parts.next(Rule::members))? })
    }

    fn definition(&mut self, place: Place, mut parts: Parts) -> Result<Definition> {
        let names = |list: Node| {
            let names = list.into_inner().flatten().filter(|node| node.as_rule() == Rule::name);
            names.map(|name| name.as_str().into()).collect()
        };
        Ok(Definition {
            place,
            name: parts.next(Rule::name).as_str().into(),
            types: names(parts.next(Rule::type_names)),
            values: names(parts.next(Rule::names)),
            block: self.block(parts.next(Rule::block))?,
        })
    }

    fn row(&mut self, place: Place, mut parts: Parts) -> Result<Row> {
        let name = self.callee(&mut Parts::of(parts.next(Rule::callee)))?;
        let (mut groups, mut clauses) = (Vec::new(), Vec::new());
        for node in parts.next(Rule::domain).into_inner() {
            match node.as_rule() {
                Rule::group => groups.push(self.group(node)?),
                Rule::variable => {
                    let mut parts = Parts::of(node);
                    let name = parts.next(Rule::name).as_str().into();
                    clauses.push(Clause::Variable(name, self.members(parts.next(Rule::members))?));
                }
                _ => clauses.push(Clause::Condition(self.expression(node)?)),
            }
        }
        let mut signature = Parts::of(parts.next(Rule::signature));
        let mut parameters: Vec<(ParameterType, Name)> = Vec::new();
        for node in signature.many(Rule::parameter) {
            let (place, (ty, name)) = (self.place(&node), self.parameter(node)?);
            if parameters.iter().any(|(_, earlier)| *earlier == name) {
                return place.error(format!("two parameters are named '{name}'"));
            }
            parameters.push((ty, name));
        }
        let result = signature.optional(Rule::type_name).map(|n| self.type_name(n)).transpose()?;
        let bodies = Parts::of(parts.next(Rule::bodies)).all(Rule::body);
        let bodies = bodies.map(|body| self.body(body)).collect::<Result<_>>()?;
        Ok(Row {
            place,
            header: self.header.clone(),
            needs: self.needs.clone(),
            name,
            choices: self.choices.unwrap_or(1),
            groups,
            clauses,
            parameters,
            result,
            bodies,
        })
    }

    fn group(&mut self, node: Node) -> Result<Group> {
        let place = self.place(&node);
        let mut parts = Parts::of(node);
        let letters = parts.optional(Rule::widths).map(|widths| widths.as_str());
        let tags = self.tags(&mut parts);
        let members = match parts.optional(Rule::members) {
            Some(members) => self.members(members)?,
            None if letters.is_some() => return place.error("expected element types, such as s32"),
            None => Vec::new(),
        };
        let widths = letters.unwrap_or("S").chars().map(|letter| match letter {
            'D' => Some(64),
            'Q' => Some(128),
            _ => None,
        });
        Ok(Group { widths: widths.collect(), tags, members })
    }

    fn members(&mut self, node: Node) -> Result<Vec<Member>> {
        let member = |node| {
            let mut parts = Parts::of(node);
            Ok(Member { path: self.path(parts.next(Rule::path))?, tags: self.tags(&mut parts) })
        };
        node.into_inner().map(member).collect()
    }

    fn tags(&self, parts: &mut Parts) -> Vec<Tag> {
        let tag = |node: Node| {
            let text = &node.as_str()[1..];
            let qualified = text.split_once('.').and_then(|(a, f)| Some((Isa::from_tag(a)?, f)));
            match (Isa::from_tag(text), qualified) {
                (Some(isa), _) => Tag::Only(isa),
                (_, Some((isa, name))) => Tag::Feature(Some(isa), name.into(), self.place(&node)),
                _ => Tag::Feature(None, text.into(), self.place(&node)),
            }
        };
        parts.many(Rule::feature).map(tag).collect()
    }

    fn parameter(&mut self, node: Node) -> Result<(ParameterType, Name)> {
        let mut parts = Parts::of(node);
        let ty = if let Some(range) = parts.optional(Rule::range) {
            let mut bounds = Parts::of(range);
            let low = self.expression(bounds.next(Rule::expression))?;
            ParameterType::Range(low, self.expression(bounds.next(Rule::expression))?)
        } else if let Some(lane) = parts.optional(Rule::lane) {
            ParameterType::Lane(self.path(Parts::of(lane).next(Rule::path))?)
        } else {
            ParameterType::Value(self.type_name(parts.next(Rule::type_name))?)
        };
        Ok((ty, parts.next(Rule::name).as_str().into()))
    }

    /// Reads a `type_name`, or the `tuple` or `pair` after a call's arrow.
    fn type_name(&mut self, node: Node) -> Result<TypeName> {
        let is_pair = node.as_rule() == Rule::pair;
        let mut parts = Parts::of(node);
        let is_const = parts.optional(Rule::constness).is_some();
        let first = match parts.optional(Rule::c_integer) {
            Some(integer) => self.c_integer(integer),
            None => self.path(parts.next(Rule::path))?,
        };
        Ok(if is_pair {
            TypeName::Pair(first, self.path(parts.next(Rule::path))?)
        } else if let Some(count) = parts.optional(Rule::path) {
            TypeName::Tuple(first, self.path(count)?)
        } else if parts.optional(Rule::star).is_some() {
            TypeName::Pointer { to: first, is_const }
        } else {
            TypeName::Plain(first)
        })
    }

    /// Joins keywords such as `unsigned long` into one word.
    fn c_integer(&self, node: Node) -> Path {
        let place = self.place(&node);
        let keywords: Vec<_> = node.into_inner().map(|keyword| keyword.as_str()).collect();
        let word = vec![Piece::Text(keywords.join(" ").into())];
        Path { place, segments: vec![Segment { word, argument: None }] }
    }

    fn body(&mut self, node: Node) -> Result<Body> {
        let mut parts = Parts::of(node);
        let (mut isa, mut tags) = (None, Vec::new());
        if let Some(tag) = parts.optional(Rule::tag) {
            let mut parts = Parts::of(tag);
            isa = Isa::from_tag(parts.next(Rule::architecture).as_str());
            tags = self.tags(&mut parts);
        }
        for tag in &mut tags {
            if let Tag::Feature(owner @ None, ..) = tag {
                *owner = isa;
            }
        }
        let block = match parts.optional(Rule::unsupported) {
            Some(node) => Err(Parts::of(node).next(Rule::reason).as_str().trim_matches('"').into()),
            None => Ok(self.block(parts.next(Rule::block))?),
        };
        Ok(Body { isa, tags, block })
    }
}
