//! Arithmetic on complex constants. Floating ones treat infinities as C's Annex G asks.

use rustc_apfloat::{Float, Round};

use super::{
    arithmetic::integer,
    float::{in_format, round},
};
use crate::{
    dialect::Direction,
    target::FloatFormat,
    tree::{
        BinaryOperator::{self, Add, Divide, Multiply, Subtract},
        Constant,
    },
    types::{IntType, Type},
};

/// The real part, and the imaginary one unless the value is real.
pub fn parts(value: Constant) -> (Constant, Option<Constant>) {
    match value {
        Constant::Elements(&[real, imaginary]) => (real, Some(imaginary)),
        _ => (value, None),
    }
}

pub fn binary<'t>(
    operator: BinaryOperator,
    x: Constant<'t>,
    y: Constant<'t>,
    part: Type<'t>,
    direction: Direction,
) -> Option<[Constant<'t>; 2]> {
    if let Some(int) = part.as_int() {
        return Some(of_integers(operator, x, y, int)?.map(Constant::Int));
    }
    in_format!(part.as_float()?.format, F => {
        let read = |it| if let Constant::Float(bits) = it { Some(F::from_bits(bits)) } else { None };
        let [x, y] = [x, y].map(parts).map(|(real, imaginary)| Some((read(real)?, imaginary.and_then(read))));
        let result = Floats(round(direction)).binary(operator, x?, y?)?;
        Some(result.map(|part| Constant::Float(part.to_bits())))
    })
}

fn of_integers(
    operator: BinaryOperator,
    x: Constant,
    y: Constant,
    int: IntType,
) -> Option<[i128; 2]> {
    use Constant::{Elements, Int};
    let (Elements(&[Int(a), Int(b)]), Elements(&[Int(c), Int(d)])) = (x, y) else { return None };
    let apply = |operator, a, b| integer(operator, a, b, int);
    let products = |a, b, sum, c, d| apply(sum, apply(Multiply, a, b)?, apply(Multiply, c, d)?);
    Some(match operator {
        Multiply => [products(a, c, Subtract, b, d)?, products(a, d, Add, b, c)?],
        Divide => {
            let norm = products(c, c, Add, d, d)?;
            let parts = [products(a, c, Add, b, d)?, products(b, c, Subtract, a, d)?];
            [apply(Divide, parts[0], norm)?, apply(Divide, parts[1], norm)?]
        }
        _ => [apply(operator, a, c)?, apply(operator, b, d)?],
    })
}

/// Floating-point arithmetic that rounds in this direction.
#[derive(Clone, Copy)]
struct Floats(Round);

impl Floats {
    fn binary<F: Float>(
        self,
        operator: BinaryOperator,
        x: (F, Option<F>),
        y: (F, Option<F>),
    ) -> Option<[F; 2]> {
        let apply = |a: F, b| match operator {
            Add => a.add_r(b, self.0).value,
            Subtract => a.sub_r(b, self.0).value,
            Multiply => a.mul_r(b, self.0).value,
            _ => a.div_r(b, self.0).value,
        };
        Some(match (operator, x, y) {
            (Add | Subtract, (a, Some(b)), (c, Some(d))) => [apply(a, c), apply(b, d)],
            (Subtract, (a, None), (c, Some(d))) => [apply(a, c), -d],
            (Add | Subtract, (a, b), (c, d)) => [apply(a, c), b.or(d)?],
            (Multiply | Divide, (a, Some(b)), (c, None)) | (Multiply, (c, None), (a, Some(b))) => {
                [apply(a, c), apply(b, c)]
            }
            (Multiply, (a, Some(b)), (c, Some(d))) => self.product([a, b], [c, d]),
            (Divide, (a, b), (c, Some(d))) => self.quotient([a, b.unwrap_or(F::ZERO)], [c, d]),
            _ => return None,
        })
    }

    fn times<F: Float>(self, a: F, b: F) -> F {
        a.mul_r(b, self.0).value
    }

    fn plain_product<F: Float>(self, [a, b]: [F; 2], [c, d]: [F; 2]) -> [F; 2] {
        let real = self.times(a, c).sub_r(self.times(b, d), self.0);
        [real.value, self.times(a, d).add_r(self.times(b, c), self.0).value]
    }

    fn product<F: Float>(self, x: [F; 2], y: [F; 2]) -> [F; 2] {
        let plain = self.plain_product(x, y);
        let overflows = x.iter().any(|&a| y.iter().any(|&c| self.times(a, c).is_infinite()));
        if !is_lost(plain) || !(is_infinite(x) || is_infinite(y) || overflows) {
            return plain;
        }
        self.plain_product(direction_of(x), direction_of(y)).map(|it| self.times(it, F::INFINITY))
    }

    fn quotient<F: Float>(self, x: [F; 2], y: [F; 2]) -> [F; 2] {
        // Scaling the divisor keeps its square in range.
        let larger = y[0].abs().max(y[1].abs());
        let scale = if larger.is_finite_non_zero() { -larger.ilogb() } else { 0 };
        let [c, d] = y.map(|it| it.scalbn_r(scale, self.0));
        let [norm, _] = self.plain_product([c, d], [c, -d]);
        let divided = |it: F| it.div_r(norm, self.0).value.scalbn_r(scale, self.0);
        let plain = self.plain_product(x, [c, -d]).map(divided);
        let is_finite = |it: [F; 2]| it.iter().all(|part| part.is_finite());
        let (direction, size) = match () {
            _ if !is_lost(plain) => return plain,
            _ if norm.is_zero() => (x, F::INFINITY.copy_sign(c)),
            _ if is_infinite(x) && is_finite(y) => {
                (self.plain_product(direction_of(x), [c, -d]), F::INFINITY)
            }
            _ if is_infinite(y) && is_finite(x) => {
                (self.plain_product(x, direction_of([c, -d])), F::ZERO)
            }
            _ => return plain,
        };
        direction.map(|it| self.times(it, size))
    }
}

fn is_lost<F: Float>(number: [F; 2]) -> bool {
    number.iter().all(|part| part.is_nan())
}

fn is_infinite<F: Float>(number: [F; 2]) -> bool {
    number.iter().any(|part| part.is_infinite())
}

/// A finite number that points the same way. A NaN counts as zero, as does any part beside an infinity.
fn direction_of<F: Float>(number: [F; 2]) -> [F; 2] {
    number.map(|part| match () {
        _ if part.is_infinite() => F::from_u128(1).value.copy_sign(part),
        _ if part.is_nan() || is_infinite(number) => F::ZERO.copy_sign(part),
        _ => part,
    })
}
