//! Checks a rewrite as it is written: its names, its operations, and that its sizes fit.

use super::{
    super::{
        Place, Result,
        constant::Constant,
        syntax::{Comparison, Expression, ExpressionKind, Name, Operator, Path, Piece, Prefix},
    },
    Action, Condition, Facts, LIBERTIES, Pattern, Rewrite, Variable,
    sizes::{Size, Sizes},
};

/// Matching tries both orders of each sum, so its work can double with each operation.
const MOST_OPERATIONS_MATCHED: usize = 10;

/// Patterns hold numbers as `f64`, which has every integer up to this.
const LARGEST_INTEGER: u64 = 1 << 53;

const FUNCTIONS: [(&str, Action, usize); 3] =
    [("transpose", Action::Transpose, 1), ("times", Action::Times, 2), ("over", Action::Over, 2)];

/// `rewrite NAME(scalar NAME, ...): FROM => TO if CONDITION`
pub struct Written {
    pub place: Place,
    pub name: Name,
    pub text: String,
    pub scalars: Vec<(Name, Place)>,
    pub from: Expression,
    pub to: Expression,
    pub condition: Option<(Expression, String)>,
}

/// A pattern, with its rows and columns unless it is a scalar.
type Sized = (Pattern, Option<[Size; 2]>);

struct Reader<'w> {
    written: &'w Written,
    variables: Vec<(Name, Option<[Size; 2]>)>,
    sizes: Sizes,
    /// The left side brings in variables and makes sizes equal. The right side relies on both.
    is_on_left: bool,
    operations: usize,
    numbers: Vec<u32>,
}

impl Written {
    pub fn check(self) -> Result<Rewrite> {
        let mut reader = Reader {
            written: &self,
            variables: Vec::new(),
            sizes: Sizes::default(),
            is_on_left: true,
            operations: 0,
            numbers: Vec::new(),
        };
        let (from, whole) = reader.left_side()?;
        let test = self.condition.as_ref().map(|(it, _)| reader.test(it, true)).transpose()?;
        reader.is_on_left = false;
        let (to, result) = reader.pattern(&self.to)?;
        for (wanted, found) in whole.into_iter().zip(result.unwrap_or(whole)) {
            reader.require(wanted, found, "both sides have one shape", self.to.place)?;
        }
        let Reader { variables, sizes, numbers, .. } = reader;
        let variable = |(name, own): (Name, Option<[Size; 2]>)| Variable {
            name,
            sizes: own.map(|own| own.map(|size| sizes.label(size))),
        };
        let variables = variables.into_iter().map(variable).collect();
        let Self { place, name, text, condition, .. } = self;
        let condition =
            condition.zip(test).map(|((_, text), test)| Condition { text, test, numbers });
        Ok(Rewrite { place, name, text, variables, from, to, condition })
    }
}

impl Reader<'_> {
    fn left_side(&mut self) -> Result<(Pattern, [Size; 2])> {
        let Written { from, scalars, .. } = self.written;
        let (pattern @ Pattern::Apply(..), Some(sizes)) = self.pattern(from)? else {
            return from.place.error("the left side must be an operation on a matrix");
        };
        if self.operations > MOST_OPERATIONS_MATCHED {
            let most = MOST_OPERATIONS_MATCHED;
            return from.place.error(format!("the left side has more than {most} operations"));
        }
        for (name, place) in scalars {
            self.position(name, *place)?;
        }
        Ok((pattern, sizes))
    }

    fn position(&self, name: &str, place: Place) -> Result<usize> {
        let found = self.variables.iter().position(|(known, _)| **known == *name);
        found.map_or_else(|| place.error(format!("'{name}' is not on the left side")), Ok)
    }

    fn pattern(&mut self, expression: &Expression) -> Result<Sized> {
        let place = expression.place;
        match &expression.kind {
            ExpressionKind::Real(number) if number.is_finite() => {
                Ok((Pattern::Number(*number), None))
            }
            ExpressionKind::Real(_) => place.error("this number is too large"),
            ExpressionKind::Path(path) if let Some(word) = path.as_word() => self.leaf(word, place),
            ExpressionKind::Prefix(Prefix::Negate, operand) => match self.pattern(operand)? {
                // As in C, `-0` is the integer, and only `-0.0` has a sign.
                (Pattern::Number(number), _) => {
                    let is_real = matches!(operand.kind, ExpressionKind::Real(_));
                    Ok((Pattern::Number(if is_real { -number } else { 0.0 - number }), None))
                }
                operand => self.apply(Action::Negate, vec![operand], place),
            },
            ExpressionKind::Infix(operators, operands) => {
                let operands = vec![self.pattern(&operands[0])?, self.pattern(&operands[1])?];
                let action = match (&operators[..], operands[0].1, operands[1].1) {
                    ([Operator::Add], ..) => Action::Add,
                    ([Operator::Subtract], ..) => Action::Subtract,
                    ([Operator::Multiply], Some(_), Some(_)) => Action::Product,
                    ([Operator::Multiply], ..) => Action::Times,
                    ([Operator::Divide], _, None) => Action::Over,
                    ([Operator::Divide], ..) => {
                        return place
                            .error("'/' divides by a scalar; for matrices write 'over(a, b)'");
                    }
                    _ => return place.error("a rewrite's operators are '+', '-', '*' and '/'"),
                };
                self.apply(action, operands, place)
            }
            ExpressionKind::Call(call) => {
                let name = call.callee.path.as_word().filter(|_| call.callee.types.is_empty());
                let known = FUNCTIONS.iter().find(|it| name.is_some_and(|name| **name == *it.0));
                let is_plain = call.result.is_none() && call.arguments.iter().all(|it| !it.spread);
                let Some(&(name, action, count)) = known.filter(|_| is_plain) else {
                    return place
                        .error("a rewrite's functions are 'transpose', 'times' and 'over'");
                };
                if call.arguments.len() != count {
                    let wanted = if count == 1 { "one argument" } else { "two arguments" };
                    return place.error(format!("'{name}' takes {wanted}"));
                }
                let operands = call.arguments.iter().map(|it| self.pattern(&it.value));
                let operands = operands.collect::<Result<_>>()?;
                self.apply(action, operands, place)
            }
            _ => place.error("expected a name, a number, or an operation on matrices"),
        }
    }

    fn leaf(&mut self, word: &Name, place: Place) -> Result<Sized> {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok((Pattern::Number(integer(word, place)? as f64), None));
        }
        if self.is_on_left && self.position(word, place).is_err() {
            let is_matrix = self.written.scalars.iter().all(|(name, _)| name != word);
            let sides = || ["rows", "columns"].map(|it| self.sizes.named(format!("{word}.{it}")));
            let sizes = is_matrix.then(sides);
            self.variables.push((word.clone(), sizes));
        }
        let position = self.position(word, place)?;
        Ok((Pattern::Variable(position), self.variables[position].1))
    }

    fn apply(&mut self, action: Action, operands: Vec<Sized>, place: Place) -> Result<Sized> {
        self.operations += 1;
        let (operands, sizes): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
        let matrices: Vec<_> = sizes.into_iter().flatten().collect();
        let sizes = match (action, &matrices[..]) {
            (Action::Transpose, []) => return place.error("a scalar has no transpose"),
            (_, []) if self.is_on_left => {
                return place.error("C computes this scalar first, so match it with one name");
            }
            (_, []) => None,
            (Action::Transpose, &[[rows, columns], ..]) => Some([columns, rows]),
            (Action::Product, &[[rows, inner], [other_inner, columns]]) => {
                self.require(inner, other_inner, "this product exists", place)?;
                Some([rows, columns])
            }
            (_, &[first, .., last]) => {
                for (one, other) in first.into_iter().zip(last) {
                    self.require(one, other, "these operands have one shape", place)?;
                }
                Some(first)
            }
            (_, &[only]) => Some(only),
        };
        Ok((Pattern::Apply(action, operands), sizes))
    }

    fn require(&mut self, first: Size, second: Size, aim: &str, place: Place) -> Result<()> {
        if self.is_on_left {
            self.sizes.equate(first, second);
        } else if self.sizes.label(first) != self.sizes.label(second) {
            let (first, second) = (self.sizes.text(first), self.sizes.text(second));
            return place.error(format!(
                "{aim} only if {first} == {second}, which neither the left side nor the \
                 condition ensures"
            ));
        }
        Ok(())
    }

    /// Reads part of the condition. If that part `must_hold`, the sizes that it equates are equal.
    fn test(&mut self, expression: &Expression, must_hold: bool) -> Result<Constant> {
        Ok(match &expression.kind {
            ExpressionKind::Path(path) => self.fact(path)?,
            ExpressionKind::Prefix(prefix, operand) => {
                Constant::prefix(*prefix, self.test(operand, false)?)
            }
            ExpressionKind::Infix(operators, operands) => {
                let (operator, [left, right]) = (operators[0], &**operands);
                let both_must_hold = must_hold && operator == Operator::Both;
                let (a, b) = (self.test(left, both_must_hold)?, self.test(right, both_must_hold)?);
                if must_hold
                    && operator == Operator::Compare(Comparison::Equal)
                    && let Some((first, second)) = self.size(left).zip(self.size(right))
                {
                    self.sizes.equate(first, second);
                }
                Constant::infix(operator, a, b)
            }
            ExpressionKind::Conditional(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|it| self.test(it, false));
                Constant::conditional(condition?, then?, otherwise?)
            }
            _ => return expression.place.error("a condition computes with integers and facts"),
        })
    }

    fn size(&mut self, expression: &Expression) -> Option<Size> {
        let ExpressionKind::Path(path) = &expression.kind else { return None };
        Some(self.sizes.named(words(path)?.join(".")))
    }

    fn fact(&mut self, path: &Path) -> Result<Constant> {
        let place = path.place;
        let position = match words(path).unwrap_or_default()[..] {
            [word] if word.starts_with(|first: char| first.is_ascii_digit()) => {
                let number = integer(word, place)?;
                self.numbers.extend(u32::try_from(number));
                return Ok(Constant::number(number.into()));
            }
            [word] if let Some(at) = LIBERTIES.iter().position(|it| *it == word) => {
                Facts::LIBERTIES + at
            }
            [name, property] => {
                let at = self.position(name, place)?;
                match (property, self.variables[at].1) {
                    ("bits", _) => Facts::BITS,
                    ("is_float", _) => Facts::IS_FLOAT,
                    ("rows", Some(_)) => Facts::SIZES + 2 * at,
                    ("columns", Some(_)) => Facts::SIZES + 2 * at + 1,
                    (_, None) => return place.error("a scalar has '.bits' and '.is_float'"),
                    _ => {
                        return place
                            .error("a matrix has '.rows', '.columns', '.bits' and '.is_float'");
                    }
                }
            }
            _ => {
                let names = LIBERTIES.join("', '");
                return place.error(format!("expected '{names}', or a fact such as 'a.rows'"));
            }
        };
        Ok(Constant::immediate(position))
    }
}

/// The words between a path's dots, if it has no placeholders.
fn words(path: &Path) -> Option<Vec<&str>> {
    let words = path.segments.iter().map(|segment| match &segment.word[..] {
        [Piece::Text(word)] if !path.is_quoted => Some(&**word),
        _ => None,
    });
    words.collect()
}

fn integer(word: &str, place: Place) -> Result<u64> {
    let number = word.strip_prefix("0x").map_or(word.parse(), |it| u64::from_str_radix(it, 16));
    let number = number.ok().filter(|&number| number <= LARGEST_INTEGER);
    number
        .map_or_else(|| place.error("expected an integer up to 2^53, or a number such as 0.5"), Ok)
}
