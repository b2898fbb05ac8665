//! Reads the items that have columns: rows, forms and types.

use super::{
    super::{Place, Result, machine::Isa, syntax::*},
    Node, Parts, Reader, Rule,
};

impl Reader {
    pub(super) fn row(&mut self, place: Place, mut parts: Parts) -> Result<Row> {
        let name = self.text(parts.next(Rule::row_name))?;
        let name = self.callee(name, &mut parts)?;
        let mut domain = self.domain(place, parts.next(Rule::domain))?;
        let signature = self.signature(parts.next(Rule::signature))?;
        let bodies = self.bodies(parts.next(Rule::bodies))?;
        domain.choices = self.choices.take().unwrap_or(1);
        if !signature.parameters.iter().all(|it| matches!(it, Parameter::Declared(..))) {
            return signature.place.error("each of a row's parameters has a type and a name");
        }
        if let Some(body) = bodies.iter().find(|body| body.inner.is_some()) {
            return body.place.error("only the body of a form can use '...'");
        }
        Ok(Row { name, domain, signature, bodies })
    }

    pub(super) fn form(&mut self, place: Place, mut parts: Parts) -> Result<Form> {
        let (name, text) = (parts.name(), self.text(parts.next(Rule::text))?);
        let clauses = parts.next(Rule::clauses).into_inner().map(|node| self.clause(node));
        let clauses = clauses.collect::<Result<Vec<_>>>()?;
        if clauses.iter().any(|clause| matches!(clause, Clause::Forms(..))) {
            return place.error("a form has no forms of its own; a row can list several");
        }
        let signature = self.signature(parts.next(Rule::signature))?;
        let bodies = self.bodies(parts.next(Rule::bodies))?;
        Ok(Form { place, name, text, clauses, signature, bodies })
    }

    pub(super) fn type_row(&mut self, place: Place, mut parts: Parts) -> Result<TypeRow> {
        let name = self.path(parts.next(Rule::path))?;
        let mut domain = self.domain(place, parts.next(Rule::domain))?;
        parts.next(Rule::bar);
        let ty = match parts.optional(Rule::opaque) {
            Some(opaque) => TypeName::Opaque(unquoted(opaque)),
            None => self.type_name(parts.next(Rule::type_name))?,
        };
        let held = parts.optional(Rule::type_name).map(|node| self.type_name(node)).transpose()?;
        let attributes = parts.optional(Rule::text).map(|node| self.text(node)).transpose()?;
        domain.choices = self.choices.take().unwrap_or(1);
        Ok(TypeRow { name, domain, ty, held, attributes })
    }

    /// Leaves `choices` to be set once the whole row has been read.
    fn domain(&mut self, place: Place, node: Node) -> Result<Domain> {
        let mut parts = Parts::of(node);
        let groups = parts.many(Rule::group).map(|node| self.group(node)).collect::<Result<_>>()?;
        let clauses = parts.0.map(|node| self.clause(node)).collect::<Result<_>>()?;
        let (header, needs) = (self.header.clone(), self.needs.clone());
        Ok(Domain { place, header, needs, choices: 1, groups, clauses })
    }

    fn group(&mut self, node: Node) -> Result<Group> {
        let mut parts = Parts::of(node);
        let tags = self.tags(&mut parts);
        let members = parts.optional(Rule::members).map(|members| self.members(members));
        Ok(Group { tags, members: members.transpose()?.unwrap_or_default() })
    }

    fn clause(&mut self, node: Node) -> Result<Clause> {
        let clause = match node.as_rule() {
            Rule::variable => Clause::Variable,
            Rule::forms => Clause::Forms,
            _ => return Ok(Clause::Condition(self.expression(node)?)),
        };
        let mut parts = Parts::of(node);
        Ok(clause(parts.name(), self.members(parts.next(Rule::members))?))
    }

    pub(super) fn members(&mut self, node: Node) -> Result<Vec<Member>> {
        let member = |node| {
            let mut parts = Parts::of(node);
            Ok(Member { path: self.path(parts.next(Rule::path))?, tags: self.tags(&mut parts) })
        };
        node.into_inner().map(member).collect()
    }

    pub(super) fn tags(&self, parts: &mut Parts) -> Vec<Tag> {
        let tag = |node: Node| {
            let text = &node.as_str()[1..];
            let qualified = text.split_once('.').and_then(|(a, f)| Some((Isa::from_tag(a)?, f)));
            match (mark(text), qualified) {
                (Some(mark), _) => Tag::Only(mark),
                (_, Some((isa, name))) => Tag::Feature(Some(isa), name.into(), self.place(&node)),
                _ => Tag::Feature(None, text.into(), self.place(&node)),
            }
        };
        parts.many(Rule::feature).map(tag).collect()
    }

    fn signature(&mut self, node: Node) -> Result<Signature> {
        let mut signature =
            Signature { place: self.place(&node), parameters: Vec::new(), result: None };
        for node in node.into_inner() {
            let place = self.place(&node);
            let parameter = match node.as_rule() {
                Rule::type_name => {
                    signature.result = Some(self.type_name(node)?);
                    break;
                }
                Rule::rest => Parameter::Rest,
                Rule::dropped => Parameter::Dropped(Parts::of(node).name()),
                Rule::name => Parameter::Kept(node.as_str().into()),
                _ => self.parameter(Parts::of(node))?,
            };
            if signature.parameters.iter().any(|earlier| earlier.name() == parameter.name()) {
                return place.error(format!("two parameters are named '{}'", parameter.name()));
            }
            signature.parameters.push(parameter);
        }
        Ok(signature)
    }

    fn parameter(&mut self, mut parts: Parts) -> Result<Parameter> {
        let ty = parts.0.next().expect("a parameter starts with its type");
        let name = parts.name();
        let proviso = parts.optional(Rule::proviso).map(|node| self.proviso(node)).transpose()?;
        let ty = match ty.as_rule() {
            Rule::range => {
                let mut bounds = Parts::of(ty);
                let low = self.expression(bounds.next(Rule::expression))?;
                ParameterType::Range(low, self.expression(bounds.next(Rule::expression))?, proviso)
            }
            Rule::lane => ParameterType::Lane(self.path(Parts::of(ty).next(Rule::path))?, proviso),
            Rule::each => ParameterType::Each(self.path(Parts::of(ty).next(Rule::path))?),
            _ => ParameterType::Value(self.type_name(ty)?),
        };
        Ok(Parameter::Declared(ty, name))
    }

    fn proviso(&mut self, node: Node) -> Result<Proviso> {
        let mut parts = Parts::of(node);
        let condition = self.expression(parts.next(Rule::expression))?;
        Ok(Proviso { condition, wording: self.text(parts.next(Rule::text))? })
    }

    /// Reads a `type_name`, or the `tuple` or `pair` after a call's arrow.
    pub(super) fn type_name(&mut self, node: Node) -> Result<TypeName> {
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
        Path { place, segments: vec![Segment { word, arguments: Vec::new() }], is_quoted: false }
    }

    fn bodies(&mut self, node: Node) -> Result<Vec<Body>> {
        Parts::of(node).all(Rule::body).map(|body| self.body(body)).collect()
    }

    fn body(&mut self, node: Node) -> Result<Body> {
        let place = self.place(&node);
        let mut parts = Parts::of(node);
        let (mut word, mut tags) = (None, Vec::new());
        if let Some(tag) = parts.optional(Rule::tag) {
            let mut parts = Parts::of(tag);
            word = Some(parts.next(Rule::label).as_str());
            tags = self.tags(&mut parts);
        }
        let mark = word.and_then(mark);
        for tag in &mut tags {
            if let (Tag::Feature(owner @ None, ..), Some(Mark::Isa(isa))) = (tag, mark) {
                *owner = Some(isa);
            }
        }
        let block = match parts.optional(Rule::unsupported) {
            Some(node) => Err(unquoted(node)),
            None => Ok(self.block(parts.next(Rule::block))?),
        };
        let label = word.filter(|_| mark.is_none()).map(Name::from);
        Ok(Body { place, mark, label, tags, inner: self.inner.take(), block })
    }
}

fn mark(word: &str) -> Option<Mark> {
    match word {
        "native" => Some(Mark::Native),
        "portable" => Some(Mark::Portable),
        _ => Isa::from_tag(word).map(Mark::Isa),
    }
}

/// The text in the quotes of `unsupported "..."` or `opaque "..."`.
fn unquoted(node: Node) -> Name {
    Parts::of(node).next(Rule::reason).as_str().trim_matches('"').into()
}
