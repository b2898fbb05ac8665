//! The elements that a trial computes with: their edge cases, and their arithmetic.

use std::fmt;

use fastrand::Rng;
use rustc_apfloat::{Float, FloatConvert, ieee};

use crate::builtins::rewrite::Action;

#[derive(Clone, Copy)]
pub struct Element {
    pub bits: u32,
    pub is_float: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer(i64),
    Real(f64),
}

impl Element {
    /// The usual ones come first, so that a difference is shown for one of them.
    pub const ALL: [Self; 7] = [
        Self::integer(32),
        Self::float(32),
        Self::float(64),
        Self::float(16),
        Self::integer(8),
        Self::integer(16),
        Self::integer(64),
    ];

    const fn integer(bits: u32) -> Self {
        Self { bits, is_float: false }
    }

    pub const fn float(bits: u32) -> Self {
        Self { bits, is_float: true }
    }

    /// The element that a pattern's number stands for.
    pub fn of(self, number: f64) -> Number {
        if self.is_float { self.rounded(number) } else { self.wrapped(number as i64) }
    }

    fn wrapped(self, number: i64) -> Number {
        Number::Integer(number << (64 - self.bits) >> (64 - self.bits))
    }

    /// An `f64` has enough digits that rounding its result again gives the narrower type's own.
    fn rounded(self, number: f64) -> Number {
        Number::Real(match self.bits {
            16 => {
                let wide = ieee::Double::from_bits(number.to_bits().into());
                let half: ieee::Half = wide.convert(&mut false).value;
                let wide: ieee::Double = half.convert(&mut false).value;
                f64::from_bits(wide.to_bits() as u64)
            }
            32 => (number as f32).into(),
            _ => number,
        })
    }

    /// A small whole number other than 0, so that sums and products are exact in any order.
    pub fn tame(self, random: &mut Rng) -> Number {
        self.of(f64::from(random.i32(1..5) * if random.bool() { 1 } else { -1 }))
    }

    /// An edge case, or any number.
    pub fn wild(self, random: &mut Rng) -> Number {
        if !self.is_float {
            let least = -1 << (self.bits - 1);
            let choices = [0, 1, -1, least, !least, random.i64(..), random.i64(..)];
            return self.wrapped(choices[random.usize(..choices.len())]);
        }
        let (largest, smallest) = match self.bits {
            16 => (65504.0, 2_f64.powi(-24)),
            32 => (f32::MAX.into(), f32::from_bits(1).into()),
            _ => (f64::MAX, f64::from_bits(1)),
        };
        let edges = [0.0, 0.0, 1.0, largest, smallest, f64::INFINITY, f64::NAN];
        let size = match random.u8(..4) {
            0 => edges[random.usize(..edges.len())],
            _ => random.f64() * 2_f64.powi(random.i32(-8..8)),
        };
        self.rounded(if random.bool() { size } else { -size })
    }

    /// One of the operations on each element. `Negate` uses only `a`.
    pub fn apply(self, action: Action, a: Number, b: Number) -> Number {
        match (a, b) {
            (Number::Integer(a), Number::Integer(b)) => self.wrapped(match action {
                Action::Add => a.wrapping_add(b),
                Action::Subtract => a.wrapping_sub(b),
                Action::Negate => a.wrapping_neg(),
                _ => a.wrapping_mul(b),
            }),
            (a, b) => self.rounded(match action {
                Action::Add => a.real() + b.real(),
                Action::Subtract => a.real() - b.real(),
                Action::Negate => -a.real(),
                Action::Over => a.real() / b.real(),
                _ => a.real() * b.real(),
            }),
        }
    }

    pub fn show(self, number: Number) -> String {
        match number {
            Number::Integer(integer) => integer.to_string(),
            Number::Real(real) if self.bits < 64 => format!("{:?}", real as f32),
            Number::Real(real) => format!("{real:?}"),
        }
    }
}

impl Number {
    pub fn real(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Real(real) => real,
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.is_float { "f" } else { "s" }, self.bits)
    }
}
