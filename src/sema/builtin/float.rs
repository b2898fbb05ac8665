//! The builtins behind `<math.h>`'s macros: special values, classes and quiet comparisons.

use super::Call;
use crate::{
    dialect::Exceptions,
    literal,
    sema::{Checked, Reported, Sema, Value, constant::float},
    source::Span,
    target::FloatFormat,
    tree::{BinaryOperator, Builtin, Comparison, Constant, FloatClasses, FloatFunction},
    types::{FloatRank, TypeKind},
};

#[derive(Clone, Copy)]
pub enum Float {
    Infinity(FloatRank),
    Nan {
        rank: FloatRank,
        is_signaling: bool,
    },
    IsClass(FloatClasses),
    IsGivenClass,
    InfinitySign,
    Classify,
    SignBit,
    Compare(Comparison),
    LessOrGreater,
    Unordered,
    Complex,
    /// A function that needs no library, in a type that the library may lack.
    Function(FloatFunction, FloatRank),
}

/// The ways to read `name` as a stem and a suffix that gives a floating type.
pub fn with_rank(name: &str) -> impl Iterator<Item = (&str, FloatRank)> {
    let suffixes = [
        ("", FloatRank::Double),
        ("f", FloatRank::Float),
        ("l", FloatRank::LongDouble),
        ("f16", FloatRank::Float16),
        ("f128", FloatRank::Float128),
    ];
    suffixes.into_iter().filter_map(move |(suffix, rank)| Some((name.strip_suffix(suffix)?, rank)))
}

pub fn parse(name: &str) -> Option<Float> {
    Some(match name {
        "isnan" => Float::IsClass(FloatClasses::NAN),
        "issignaling" => Float::IsClass(FloatClasses::SIGNALING),
        "isinf" => Float::IsClass(FloatClasses::INFINITE),
        "isfinite" => Float::IsClass(FloatClasses::FINITE),
        "isnormal" => Float::IsClass(FloatClasses::NORMAL),
        "issubnormal" => Float::IsClass(FloatClasses::SUBNORMAL),
        "iszero" => Float::IsClass(FloatClasses::ZERO),
        "isfpclass" => Float::IsGivenClass,
        "isinf_sign" => Float::InfinitySign,
        "fpclassify" => Float::Classify,
        "isless" => Float::Compare(Comparison::Less),
        "islessequal" => Float::Compare(Comparison::LessEqual),
        "isgreater" => Float::Compare(Comparison::Greater),
        "isgreaterequal" => Float::Compare(Comparison::GreaterEqual),
        "islessgreater" => Float::LessOrGreater,
        "isunordered" => Float::Unordered,
        "complex" => Float::Complex,
        _ => with_rank(name).find_map(|(stem, rank)| match stem {
            "inf" | "huge_val" => Some(Float::Infinity(rank)),
            "nan" | "nans" => Some(Float::Nan { rank, is_signaling: stem == "nans" }),
            "signbit" => Some(Float::SignBit),
            _ => {
                let function = stem.parse().ok()?;
                let is_outside_library = matches!(
                    function,
                    FloatFunction::Powi | FloatFunction::Fminimum | FloatFunction::Fmaximum
                );
                (is_outside_library || matches!(rank, FloatRank::Float16 | FloatRank::Float128))
                    .then_some(Float::Function(function, rank))
            }
        })?,
    })
}

impl<'t> Sema<'_, 't> {
    pub(super) fn float_builtin(&mut self, which: Float, call: Call) -> Checked<Value<'t>> {
        let (span, int) = (call.span, self.known.int);
        let result = match which {
            Float::Infinity(rank) => {
                self.written::<0>(call)?;
                return self.special_value(rank, float::infinity, span);
            }
            Float::Nan { rank, is_signaling } => {
                let [tag] = self.written(call)?;
                let payload = literal::bare_integer(self.text(tag)?.as_bytes());
                let bits = |format| float::nan(format, payload, is_signaling);
                return self.special_value(rank, bits, span);
            }
            Float::Function(function, rank) => return self.float_function(function, rank, call),
            Float::Complex => {
                let [real, imaginary] = self.arguments(call)?;
                self.require(call, real, real.ty.is_float(), "a floating-point number")?;
                self.require(call, imaginary, imaginary.ty == real.ty, "the real part's type")?;
                return Ok(self.compose(
                    &[real, imaginary],
                    self.types.get(TypeKind::Complex(real.ty)),
                    span,
                ));
            }
            Float::IsClass(classes) => {
                self.float_argument(call).map(|value| self.is_class(value, classes))?
            }
            Float::IsGivenClass => {
                let [_, classes] = self.written(call)?;
                let classes =
                    self.constant_up_to(classes, FloatClasses::all().bits(), "the set of classes")?;
                let classes = FloatClasses::from_bits_retain(classes);
                let value =
                    self.float_argument(Call { arguments: &call.arguments[..1], ..call })?;
                self.is_class(value, classes)
            }
            Float::SignBit => self
                .float_argument(call)
                .map(|value| self.builtin(Builtin::SignBit, &[value], self.known.bool, span))?,
            Float::InfinitySign => {
                let (value, negative) =
                    (self.float_argument(call)?, FloatClasses::INFINITE & FloatClasses::NEGATIVE);
                let [below, above, finite] = [-1, 1, 0].map(|sign| self.integer(sign, int, span));
                self.by_class(value, &[(negative, below), (FloatClasses::INFINITE, above)], finite)?
            }
            Float::Classify => self.fpclassify(call)?,
            Float::Compare(_) | Float::LessOrGreater | Float::Unordered => {
                self.quiet_comparison(which, call)?
            }
        };
        Ok(self.convert(result, int))
    }

    fn fpclassify(&mut self, call: Call) -> Checked<Value<'t>> {
        let int = self.known.int;
        let [nan, infinite, normal, subnormal, zero, value] = self.arguments(call)?;
        self.require(call, value, value.ty.is_float(), "a floating-point number")?;
        for answer in [nan, infinite, normal, subnormal, zero] {
            self.require(call, answer, answer.ty.is_integer(), "an integer")?;
        }
        let classes = [
            FloatClasses::NAN,
            FloatClasses::INFINITE,
            FloatClasses::NORMAL,
            FloatClasses::SUBNORMAL,
        ];
        let answers: Vec<_> = classes
            .into_iter()
            .zip([nan, infinite, normal, subnormal].map(|answer| self.convert(answer, int)))
            .collect();
        self.by_class(value, &answers, self.convert(zero, int))
    }

    fn special_value(
        &self,
        rank: FloatRank,
        bits: impl Fn(FloatFormat) -> u128,
        span: Span,
    ) -> Checked<Value<'t>> {
        let ty = self.types.float(rank);
        Ok(self.constant(Constant::Float(bits(ty.as_float().ok_or(Reported)?.format)), ty, span))
    }

    fn float_function(
        &mut self,
        function: FloatFunction,
        rank: FloatRank,
        call: Call,
    ) -> Checked<Value<'t>> {
        let ty = self.types.float(rank);
        let operands = match function.arity() {
            _ if function == FloatFunction::Powi => {
                self.typed_arguments(call, [ty, self.known.int])?.to_vec()
            }
            1 => self.typed_arguments(call, [ty])?.to_vec(),
            2 => self.typed_arguments(call, [ty; 2])?.to_vec(),
            _ => self.typed_arguments(call, [ty; 3])?.to_vec(),
        };
        Ok(self.builtin(Builtin::Float(function), &operands, ty, call.span))
    }

    fn float_argument(&mut self, call: Call) -> Checked<Value<'t>> {
        let [value] = self.arguments(call)?;
        self.require(call, value, value.ty.is_float(), "a floating-point number")?;
        Ok(value)
    }

    fn is_class(&self, value: Value<'t>, classes: FloatClasses) -> Value<'t> {
        self.builtin(Builtin::IsClass(classes), &[value], self.known.bool, value.span)
    }

    /// The answer for the first of the classes that holds the value.
    fn by_class(
        &mut self,
        value: Value<'t>,
        answers: &[(FloatClasses, Value<'t>)],
        otherwise: Value<'t>,
    ) -> Checked<Value<'t>> {
        self.bind(value, |sema, value| {
            let choose = |rest, &(classes, answer): &(_, _)| {
                sema.select(sema.is_class(value, classes), answer, rest, value.span)
            };
            Ok(answers.iter().rfold(otherwise, choose))
        })
    }

    fn quiet_comparison(&mut self, which: Float, call: Call) -> Checked<Value<'t>> {
        let ([a, b], span) = (self.arguments(call)?, call.span);
        self.require(call, a, a.ty.is_real(), "a real number")?;
        self.require(
            call,
            b,
            b.ty.is_float() || (b.ty.is_real() && a.ty.is_float()),
            "a floating-point number",
        )?;
        let (a, b) = self.balance(a, b);
        self.bind(a, |sema, a| {
            sema.bind(b, |sema, b| {
                let compare = |how| sema.compare(how, a, b, span);
                let either =
                    |first, second| sema.binary(BinaryOperator::BitOr, first, second, span);
                let is_nan = |value| sema.is_class(value, FloatClasses::NAN);
                let ordered = match which {
                    Float::Compare(how) => compare(how),
                    Float::LessOrGreater => {
                        either(compare(Comparison::Less), compare(Comparison::Greater))
                    }
                    _ => return Ok(either(is_nan(a), is_nan(b))),
                };
                if sema.float_environment().exceptions == Exceptions::Ignore {
                    return Ok(ordered);
                }
                // Unlike the operators, these raise no exception for a NaN.
                let no = sema.integer(0, ordered.ty, span);
                Ok(sema.select(either(is_nan(a), is_nan(b)), no, ordered, span))
            })
        })
    }
}
