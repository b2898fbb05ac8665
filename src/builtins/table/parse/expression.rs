//! Reads statements, expressions, paths and placeholders.

use std::{iter::Peekable, vec};

use super::{
    super::{NESTING_LIMIT, Place, Result, syntax::*},
    Node, Parts, Reader, Rule,
    error::too_deep,
};

/// An operator and the operand to its right.
struct Link {
    precedence: usize,
    operators: Vec<Operator>,
    operand: Expression,
}

impl Reader {
    pub(super) fn block(&mut self, node: Node) -> Result<Vec<Statement>> {
        let statement = |node| {
            let mut parts = Parts::of(node);
            let name = parts.optional(Rule::name).map(|name| name.as_str().into());
            Ok(Statement { name, value: self.expression(parts.next(Rule::expression))? })
        };
        node.into_inner().map(statement).collect()
    }

    pub(super) fn expression(&mut self, node: Node) -> Result<Expression> {
        let place = self.place(&node);
        let mut parts = Parts::of(node);
        let first = self.operand(parts.next(Rule::operand))?;
        let mut links = Vec::new();
        while let Some(operator) = parts.optional(Rule::operator) {
            links.push(self.link(operator, parts.next(Rule::operand))?);
        }
        if links.len() > NESTING_LIMIT {
            return too_deep(place);
        }
        let value = climb(first, &mut links.into_iter().peekable(), 0);
        let Some(then) = parts.optional(Rule::expression) else { return Ok(value) };
        let (then, otherwise) = (self.expression(then)?, parts.next(Rule::expression));
        let kind =
            ExpressionKind::Conditional(Box::new([value, then, self.expression(otherwise)?]));
        Ok(Expression { place, kind })
    }

    fn link(&mut self, operator: Node, operand: Node) -> Result<Link> {
        let place = self.place(&operator);
        let look_up = |symbol: Node| Operator::spelled(symbol.as_str());
        let (operators, precedences): (Vec<_>, Vec<_>) =
            operator.into_inner().filter_map(look_up).unzip();
        if operators.len() > 1 {
            self.note_choice(place, operators.len())?;
        }
        Ok(Link { precedence: precedences[0], operators, operand: self.operand(operand)? })
    }

    fn operand(&mut self, node: Node) -> Result<Expression> {
        let place = self.place(&node);
        let mut parts = Parts::of(node);
        if parts.0.len() > NESTING_LIMIT {
            return too_deep(place);
        }
        let prefixes: Vec<_> = parts.many(Rule::prefix).collect();
        let mut value = self.primary(parts.0.next().expect("an operand has a primary"))?;
        for subscript in parts.all(Rule::subscript) {
            let index = self.expression(Parts::of(subscript).next(Rule::expression))?;
            value = Expression { place, kind: ExpressionKind::Subscript(Box::new([value, index])) };
        }
        for prefix in prefixes.iter().rev() {
            let prefix = match prefix.as_str() {
                "-" => Prefix::Negate,
                "~" => Prefix::Complement,
                _ => Prefix::Not,
            };
            value = Expression { place, kind: ExpressionKind::Prefix(prefix, Box::new(value)) };
        }
        Ok(value)
    }

    fn primary(&mut self, node: Node) -> Result<Expression> {
        let place = self.place(&node);
        let kind = match node.as_rule() {
            Rule::expression => return self.expression(node),
            Rule::real => {
                ExpressionKind::Real(node.as_str().parse().expect("the grammar matched a number"))
            }
            Rule::list => {
                let elements = Parts::of(node).all(Rule::expression);
                ExpressionKind::List(
                    elements.map(|node| self.expression(node)).collect::<Result<_>>()?,
                )
            }
            Rule::inner => self.inner(node)?,
            Rule::repetition => self.repetition(Parts::of(node))?,
            _ => self.application(Parts::of(node))?,
        };
        Ok(Expression { place, kind })
    }

    fn inner(&mut self, node: Node) -> Result<ExpressionKind> {
        let place = self.place(&node);
        let label = Parts::of(node).optional(Rule::label).map(|label| label.as_str().into());
        if *self.inner.get_or_insert_with(|| label.clone()) != label {
            return place.error("one body of a form uses only one of the row's");
        }
        Ok(ExpressionKind::Inner)
    }

    fn repetition(&mut self, mut parts: Parts) -> Result<ExpressionKind> {
        Ok(ExpressionKind::Repetition(Box::new(Repetition {
            counter: parts.name(),
            count: self.expression(parts.next(Rule::expression))?,
            name: parts.name(),
            first: self.expression(parts.next(Rule::expression))?,
            next: self.expression(parts.next(Rule::expression))?,
        })))
    }

    fn application(&mut self, mut parts: Parts) -> Result<ExpressionKind> {
        let path = self.path(parts.next(Rule::path))?;
        let callee = self.callee(path, &mut parts)?;
        let Some(list) = parts.optional(Rule::arguments) else {
            return Ok(ExpressionKind::Path(callee.path));
        };
        let argument = |node| {
            let mut parts = Parts::of(node);
            let value = self.expression(parts.next(Rule::expression))?;
            Ok(Argument { value, spread: parts.optional(Rule::spread).is_some() })
        };
        let arguments = Parts::of(list).all(Rule::argument).map(argument).collect::<Result<_>>()?;
        let result = parts.0.next().map(|node| self.type_name(node)).transpose()?;
        Ok(ExpressionKind::Call(Box::new(Call { callee, arguments, result })))
    }

    /// Reads the types in angle brackets, if any follow `path`.
    pub(super) fn callee(&mut self, path: Path, parts: &mut Parts) -> Result<Callee> {
        let types = parts.optional(Rule::type_arguments).into_iter().flat_map(Node::into_inner);
        Ok(Callee { path, types: types.map(|node| self.path(node)).collect::<Result<_>>()? })
    }

    pub(super) fn path(&mut self, node: Node) -> Result<Path> {
        let place = self.place(&node);
        let mut parts = Parts::of(node);
        if let Some(text) = parts.optional(Rule::text) {
            return self.text(text);
        }
        let segment = |node: Node| {
            if node.as_rule() != Rule::transform {
                return self.segment(node);
            }
            let mut parts = Parts::of(node);
            let word = vec![Piece::Text(parts.next(Rule::transformer).as_str().into())];
            let arguments = parts.all(Rule::path).map(|node| self.path(node));
            Ok(Segment { word, arguments: arguments.collect::<Result<_>>()? })
        };
        Ok(Path { place, segments: parts.0.map(segment).collect::<Result<_>>()?, is_quoted: false })
    }

    /// Reads quoted text, or a row's name.
    pub(super) fn text(&mut self, node: Node) -> Result<Path> {
        Ok(Path { place: self.place(&node), segments: vec![self.segment(node)?], is_quoted: true })
    }

    fn segment(&mut self, node: Node) -> Result<Segment> {
        let pieces = node.into_inner().filter(|node| node.as_rule() != Rule::close_brace);
        let word = pieces.map(|node| self.piece(node)).collect::<Result<_>>()?;
        Ok(Segment { word, arguments: Vec::new() })
    }

    fn piece(&mut self, node: Node) -> Result<Piece> {
        let (rule, place) = (node.as_rule(), self.place(&node));
        match rule {
            Rule::path => return Ok(Piece::Value(self.path(node)?)),
            Rule::choice | Rule::by_kind | Rule::spelled => {}
            _ => return Ok(Piece::Text(node.as_str().into())),
        }
        let (subject, words): (Vec<_>, Vec<_>) =
            node.into_inner().partition(|node| node.as_rule() == Rule::path);
        let mut words: Vec<Name> = words.iter().map(|node| node.as_str().into()).collect();
        let subject = subject.into_iter().next().map(|node| self.path(node)).transpose()?;
        Ok(match rule {
            Rule::choice => {
                self.note_choice(place, words.len())?;
                Piece::Choice(words)
            }
            Rule::by_kind => Piece::ByKind(words, subject),
            _ => Piece::Spelled(words.remove(0), subject),
        })
    }

    fn note_choice(&mut self, place: Place, length: usize) -> Result<()> {
        let first = *self.choices.get_or_insert(length);
        if first != length {
            return place.error(format!(
                "this list has {length} alternatives and the row's first has {first}; \
                 a row's lists advance together"
            ));
        }
        Ok(())
    }
}

/// Groups the links that bind at least as tightly as `loosest` around `left`.
fn climb(
    mut left: Expression,
    links: &mut Peekable<vec::IntoIter<Link>>,
    loosest: usize,
) -> Expression {
    while let Some(link) = links.next_if(|link| link.precedence >= loosest) {
        let right = climb(link.operand, links, link.precedence + 1);
        let place = Place { start: left.place.start, end: right.place.end };
        left = Expression {
            place,
            kind: ExpressionKind::Infix(link.operators, Box::new([left, right])),
        };
    }
    left
}
