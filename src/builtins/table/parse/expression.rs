//! Reads statements, expressions, paths and placeholders.

use std::{iter::Peekable, vec};

use super::{
    super::{NESTING_LIMIT, Place, Result, syntax::*},
    Node, Parts, Reader, Rule,
    error::too_deep,
};

/// C's operators, from the loosest to the tightest.
const OPERATORS: &[&[(&str, Operator)]] = {
    use {Comparison::*, Operator::*};
    &[
        &[("||", Either)],
        &[("&&", Both)],
        &[("|", Or)],
        &[("^", Xor)],
        &[("&", And)],
        &[("==", Compare(Equal)), ("!=", Compare(NotEqual))],
        &[
            ("<", Compare(Less)),
            ("<=", Compare(LessOrEqual)),
            (">", Compare(Greater)),
            (">=", Compare(GreaterOrEqual)),
        ],
        &[("<<", ShiftLeft), (">>", ShiftRight)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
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
        let form = Form::Conditional(Box::new([value, then, self.expression(otherwise)?]));
        Ok(Expression { place, form })
    }

    fn link(&mut self, operator: Node, operand: Node) -> Result<Link> {
        let place = self.place(&operator);
        let look_up = |symbol: Node| {
            OPERATORS.iter().enumerate().find_map(|(precedence, level)| {
                let (_, operator) = level.iter().find(|(text, _)| *text == symbol.as_str())?;
                Some((precedence, *operator))
            })
        };
        let (precedences, operators): (Vec<_>, Vec<_>) =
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
            value = Expression { place, form: Form::Subscript(Box::new([value, index])) };
        }
        for prefix in prefixes.iter().rev() {
            let prefix = match prefix.as_str() {
                "-" => Prefix::Negate,
                "~" => Prefix::Complement,
                _ => Prefix::Not,
            };
            value = Expression { place, form: Form::Prefix(prefix, Box::new(value)) };
        }
        Ok(value)
    }

    fn primary(&mut self, node: Node) -> Result<Expression> {
        let place = self.place(&node);
        let form = match node.as_rule() {
            Rule::expression => return self.expression(node),
            Rule::real => Form::Real(node.as_str().parse().expect("the grammar matched a number")),
            Rule::list => {
                let elements = Parts::of(node).all(Rule::expression);
                Form::List(elements.map(|node| self.expression(node)).collect::<Result<_>>()?)
            }
            _ => self.application(Parts::of(node))?,
        };
        Ok(Expression { place, form })
    }

    fn application(&mut self, mut parts: Parts) -> Result<Form> {
        let callee = self.callee(&mut parts)?;
        let Some(list) = parts.optional(Rule::arguments) else {
            return Ok(Form::Path(callee.path));
        };
        let argument = |node| {
            let mut parts = Parts::of(node);
            let value = self.expression(parts.next(Rule::expression))?;
            Ok(Argument { value, spread: parts.optional(Rule::spread).is_some() })
        };
        let arguments = Parts::of(list).all(Rule::argument).map(argument).collect::<Result<_>>()?;
        let result = parts.0.next().map(|node| self.type_name(node)).transpose()?;
        Ok(Form::Call(Box::new(Call { callee, arguments, result })))
    }

    pub(super) fn callee(&mut self, parts: &mut Parts) -> Result<Callee> {
        let path = self.path(parts.next(Rule::path))?;
        let types = parts.optional(Rule::type_arguments).into_iter().flat_map(Node::into_inner);
        Ok(Callee { path, types: types.map(|node| self.path(node)).collect::<Result<_>>()? })
    }

    pub(super) fn path(&mut self, node: Node) -> Result<Path> {
        let place = self.place(&node);
        let segment = |node: Node| {
            let is_transform = node.as_rule() == Rule::transform;
            let mut parts = Parts::of(node);
            if is_transform {
                let word = vec![Piece::Text(parts.next(Rule::transformer).as_str().into())];
                return Ok(Segment { word, argument: Some(self.path(parts.next(Rule::path))?) });
            }
            let pieces = parts.0.filter(|node| node.as_rule() != Rule::close_brace);
            let word = pieces.map(|node| self.piece(node)).collect::<Result<_>>()?;
            Ok(Segment { word, argument: None })
        };
        Ok(Path { place, segments: node.into_inner().map(segment).collect::<Result<_>>()? })
    }

    fn piece(&mut self, node: Node) -> Result<Piece> {
        let (rule, text, place) = (node.as_rule(), node.as_str(), self.place(&node));
        match rule {
            Rule::letters => return Ok(Piece::Text(text.into())),
            Rule::path => return Ok(Piece::Value(self.path(node)?)),
            _ => {}
        }
        let mut parts = Parts::of(node);
        let alternatives = parts.many(Rule::alternative);
        let alternatives: Vec<Name> = alternatives.map(|node| node.as_str().into()).collect();
        let subject = parts.optional(Rule::path).map(|node| self.path(node)).transpose()?;
        Ok(match rule {
            Rule::choice => {
                self.note_choice(place, alternatives.len())?;
                Piece::Choice(alternatives)
            }
            Rule::by_kind => Piece::ByKind(alternatives, subject),
            _ if text.starts_with('q') => Piece::Quad(subject),
            _ => Piece::SizeLetter(subject),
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
        left = Expression { place, form: Form::Infix(link.operators, Box::new([left, right])) };
    }
    left
}
