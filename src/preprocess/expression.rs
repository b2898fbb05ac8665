//! Evaluates the expression of an `#if`, in 64 bits.

use bumpalo::Bump;

use super::{Preprocessor, Step, Token, TokenKind};
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    literal::{self, Encoding, Number},
};

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), is_unsigned: false }
    }
}

const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;

fn precedence(operator: &[u8]) -> Option<u8> {
    Some(match operator {
        b"," => COMMA,
        b"?" => CONDITIONAL,
        b"||" => 3,
        b"&&" => 4,
        b"|" => 5,
        b"^" => 6,
        b"&" => 7,
        b"==" | b"!=" => 8,
        b"<" | b">" | b"<=" | b">=" => 9,
        b"<<" | b">>" => 10,
        b"+" | b"-" => 11,
        b"*" | b"/" | b"%" => 12,
        _ => return None,
    })
}

/// The result of a binary operator. There is none for a division by zero.
fn apply(operator: &[u8], left: Value, right: Value) -> Option<Value> {
    let is_unsigned = left.is_unsigned || right.is_unsigned;
    let widen = |value: Value, is_unsigned| match is_unsigned {
        true => i128::from(value.bits),
        false => i128::from(value.bits as i64),
    };
    let (a, b) = (widen(left, is_unsigned), widen(right, is_unsigned));
    let number = |value: i128| Value { bits: value as u64, is_unsigned };
    let (shifted, distance) = (widen(left, left.is_unsigned), right.bits.min(64));
    Some(match operator {
        b"," => right,
        b"||" => (a != 0 || b != 0).into(),
        b"&&" => (a != 0 && b != 0).into(),
        b"==" => (a == b).into(),
        b"!=" => (a != b).into(),
        b"<" => (a < b).into(),
        b">" => (a > b).into(),
        b"<=" => (a <= b).into(),
        b">=" => (a >= b).into(),
        b"<<" => Value { bits: (shifted << distance) as u64, ..left },
        b">>" => Value { bits: (shifted >> distance) as u64, ..left },
        b"|" => number(a | b),
        b"^" => number(a ^ b),
        b"&" => number(a & b),
        b"+" => number(a + b),
        b"-" => number(a - b),
        b"*" => number(a.wrapping_mul(b)),
        b"/" => number(a.checked_div(b)?),
        _ => number(a.checked_rem(b)?),
    })
}

/// Each function takes whether its value matters, and leaves the token after it in `next`.
impl Preprocessor<'_> {
    /// Whether the rest of the directive is true.
    pub(super) fn evaluate_line(&mut self) -> Step<bool> {
        let (value, next) = self.evaluate()?;
        if !next.is_end() {
            let text = self.spellings.text(next.spelling);
            return self
                .fail(next.span, format!("expected an operator before '{text}' in the condition"));
        }
        Ok(value != 0)
    }

    /// Reads an expression, and gives its value and the token after it.
    pub(super) fn evaluate(&mut self) -> Step<(u64, Token)> {
        let mut next = self.next_expanded()?;
        let value = self.binary(COMMA, true, &mut next)?;
        Ok((value.bits, next))
    }

    fn binary(&mut self, loosest: u8, matters: bool, next: &mut Token) -> Step<Value> {
        let mut left = self.unary(matters, next)?;
        while let Some(level) = precedence(self.spellings.bytes(next.spelling))
            && level >= loosest
        {
            let operator = self.take(next)?;
            if level == CONDITIONAL {
                left =
                    self.nested(operator.span, |this| this.choice(left.bits != 0, matters, next))?;
                continue;
            }
            let is_decided = self.is(&operator, if left.bits == 0 { "&&" } else { "||" });
            let right = self.binary(level + 1, matters && !is_decided, next)?;
            left = match apply(self.spellings.bytes(operator.spelling), left, right) {
                Some(result) => result,
                None if matters => {
                    return self.fail(operator.span, "division by zero in preprocessor expression");
                }
                None => Value { bits: 0, is_unsigned: left.is_unsigned || right.is_unsigned },
            };
        }
        Ok(left)
    }

    /// What follows a `?`.
    fn choice(&mut self, is_first: bool, matters: bool, next: &mut Token) -> Step<Value> {
        let first = self.binary(COMMA, matters && is_first, next)?;
        self.take_closing(b':', next)?;
        let second = self.binary(CONDITIONAL, matters && !is_first, next)?;
        let bits = if is_first { first.bits } else { second.bits };
        Ok(Value { bits, is_unsigned: first.is_unsigned || second.is_unsigned })
    }

    fn unary(&mut self, matters: bool, next: &mut Token) -> Step<Value> {
        if self.is(next, "defined") {
            let is_defined = self.defined(*next)?;
            self.take(next)?;
            return Ok(is_defined.into());
        }
        let token = self.take(next)?;
        match (token.kind, self.spellings.bytes(token.spelling)) {
            (TokenKind::Number, _) => self.integer(token),
            (TokenKind::Character, _) => Ok(self.character(token)),
            (TokenKind::Identifier, _) => self.undefined_name(token, matters, next),
            (_, b"(") => {
                let value = self.nested(token.span, |this| this.binary(COMMA, matters, next))?;
                self.take_closing(b')', next).map(|()| value)
            }
            (_, &[operator @ (b'+' | b'-' | b'~' | b'!')]) => {
                let value = self.nested(token.span, |this| this.unary(matters, next))?;
                Ok(match operator {
                    b'-' => Value { bits: value.bits.wrapping_neg(), ..value },
                    b'~' => Value { bits: !value.bits, ..value },
                    b'!' => (value.bits == 0).into(),
                    _ => value,
                })
            }
            _ => self.fail(token.span, "expected value in preprocessor expression"),
        }
    }

    fn defined(&mut self, keyword: Token) -> Step<bool> {
        let first = self.next_unexpanded()?;
        let name = if first.is(b'(') { self.next_unexpanded()? } else { first };
        if name.kind != TokenKind::Identifier {
            return self.fail(name.span, "'defined' needs the name of a macro");
        } else if first.is(b'(') {
            self.expect(b')', &keyword)?;
        }
        Ok(self.macros.get(name.spelling).is_some())
    }

    fn undefined_name(&mut self, name: Token, matters: bool, next: &Token) -> Step<Value> {
        let text = self.spellings.text(name.spelling);
        if self.options.dialect.standard >= Standard::C23 && matches!(&*text, "true" | "false") {
            return Ok((text == "true").into());
        } else if next.is(b'(') {
            return self.fail(name.span, format!("function-like macro '{text}' is not defined"));
        } else if matters && !self.sources.is_system(name.span) {
            let message = format!("'{text}' is not defined, evaluates to 0");
            self.diagnostics.warn(Warning::Undef, name.span, message);
        }
        Ok(false.into())
    }

    fn integer(&mut self, token: Token) -> Step<Value> {
        let spelling = self.spellings.bytes(token.spelling);
        match literal::number(spelling, token.span, &Bump::new(), self.diagnostics) {
            Number::Integer(integer) if !integer.is_imaginary => {
                let is_unsigned = integer.is_unsigned || i64::try_from(integer.value).is_err();
                Ok(Value { bits: integer.value, is_unsigned })
            }
            Number::BitPrecise(number) => match u64::try_from(number.value()) {
                Ok(bits) => Ok(Value {
                    bits,
                    is_unsigned: number.is_unsigned || i64::try_from(bits).is_err(),
                }),
                Err(_) => self.fail(token.span, "a preprocessor expression holds only 64 bits"),
            },
            _ => self.fail(token.span, "a preprocessor expression holds only integers"),
        }
    }

    fn character(&mut self, token: Token) -> Value {
        let spelling = self.spellings.bytes(token.spelling);
        let character = literal::character(spelling, token.span, self.diagnostics);
        let wchar_is_signed = self.options.wchar_is_signed;
        let char_is_signed = self.options.dialect.char_is_signed.unwrap_or(wchar_is_signed);
        let is_signed = match character.encoding {
            Encoding::Plain => char_is_signed || character.is_multicharacter,
            encoding => encoding == Encoding::Wide && wchar_is_signed,
        };
        Value {
            bits: character.extended(char_is_signed, wchar_is_signed) as u64,
            is_unsigned: !is_signed,
        }
    }

    fn take(&mut self, next: &mut Token) -> Step<Token> {
        Ok(std::mem::replace(next, self.next_expanded()?))
    }

    fn take_closing(&mut self, wanted: u8, next: &mut Token) -> Step {
        if !next.is(wanted) {
            let wanted = char::from(wanted);
            return self.fail(next.span, format!("expected '{wanted}' in preprocessor expression"));
        }
        self.take(next).map(drop)
    }
}
