//! Integer expressions over a builtin's immediates and the lane number `i`.

use super::syntax::{Comparison, Operator, Prefix};

/// An expression in postfix order, so that no length makes its evaluation recurse.
#[derive(Clone, Debug)]
pub struct Constant(Vec<Token>);

#[derive(Clone, Copy, Debug)]
enum Token {
    Number(i128),
    /// The parameter at this position.
    Immediate(usize),
    Lane,
    /// Picks, by lane, among this many values.
    List(usize),
    Prefix(Prefix),
    Infix(Operator),
    Conditional,
}

impl Constant {
    pub fn number(value: i128) -> Self {
        Self(vec![Token::Number(value)])
    }

    pub fn immediate(position: usize) -> Self {
        Self(vec![Token::Immediate(position)])
    }

    pub fn lane() -> Self {
        Self(vec![Token::Lane])
    }

    pub fn list(elements: Vec<Self>) -> Self {
        let token = Token::List(elements.len());
        Self::apply(elements, token)
    }

    pub fn prefix(prefix: Prefix, operand: Self) -> Self {
        Self::apply([operand], Token::Prefix(prefix))
    }

    pub fn infix(operator: Operator, left: Self, right: Self) -> Self {
        Self::apply([left, right], Token::Infix(operator))
    }

    pub fn conditional(condition: Self, then: Self, otherwise: Self) -> Self {
        Self::apply([condition, then, otherwise], Token::Conditional)
    }

    fn apply(operands: impl IntoIterator<Item = Self>, token: Token) -> Self {
        let tokens = operands.into_iter().flat_map(|operand| operand.0);
        let whole = Self(tokens.chain([token]).collect());
        whole.known().map_or(whole, Self::number)
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn varies_by_lane(&self) -> bool {
        self.0.iter().any(|token| matches!(token, Token::Lane | Token::List(_)))
    }

    pub fn uses_immediates(&self) -> bool {
        self.0.iter().any(|token| matches!(token, Token::Immediate(_)))
    }

    /// The value, if it is the same in every lane and every call.
    pub fn known(&self) -> Option<i128> {
        (!self.varies_by_lane() && !self.uses_immediates()).then(|| self.evaluate(&[], 0))?
    }

    /// The value in one lane, with `immediates` indexed by parameter position. There is none after
    /// a division by zero, a shift out of range or past the end of a list.
    pub fn evaluate(&self, immediates: &[i128], lane: u32) -> Option<i128> {
        let mut stack: Vec<Option<i128>> = Vec::new();
        for &token in &self.0 {
            let mut pop = || stack.pop().flatten();
            let value = match token {
                Token::Number(value) => Some(value),
                Token::Immediate(position) => immediates.get(position).copied(),
                Token::Lane => Some(lane.into()),
                Token::Prefix(prefix) => pop().map(|value| match prefix {
                    Prefix::Negate => value.wrapping_neg(),
                    Prefix::Complement => !value,
                    Prefix::Not => (value == 0).into(),
                }),
                Token::Infix(operator) => {
                    pop().zip(pop()).and_then(|(right, left)| compute(operator, left, right))
                }
                Token::Conditional => {
                    let (otherwise, then) = (pop(), pop());
                    pop().and_then(|condition| if condition != 0 { then } else { otherwise })
                }
                Token::List(length) => {
                    stack.drain(stack.len() - length..).nth(lane as usize).flatten()
                }
            };
            stack.push(value);
        }
        stack.pop().flatten()
    }
}

fn compute(operator: Operator, left: i128, right: i128) -> Option<i128> {
    Some(match operator {
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left.checked_div(right)?,
        Operator::Remainder => left.checked_rem(right)?,
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::ShiftLeft => left.checked_shl(right.try_into().ok()?)?,
        Operator::ShiftRight => left.checked_shr(right.try_into().ok()?)?,
        Operator::And => left & right,
        Operator::Xor => left ^ right,
        Operator::Or => left | right,
        Operator::Both => (left != 0 && right != 0).into(),
        Operator::Either => (left != 0 || right != 0).into(),
        Operator::Compare(comparison) => i128::from(match comparison {
            Comparison::Less => left < right,
            Comparison::LessOrEqual => left <= right,
            Comparison::Greater => left > right,
            Comparison::GreaterOrEqual => left >= right,
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
        }),
    })
}
