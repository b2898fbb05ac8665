//! Conversions that change a value, and casts that defeat a type's promise.

use super::range::Range;
use crate::{
    diagnostics::Warning,
    sema::{
        Sema, Value,
        constant::{self, float},
    },
    source::Span,
    support::limits::recurse,
    syntax::ast,
    tree::{Comparison, Constant, ExprKind, UnaryOperator},
    types::{BitField, IntType, Qualifiers, Signature, Type},
};

impl<'t> Sema<'_, 't> {
    /// For a number that is converted as if by assignment.
    pub(in crate::sema) fn lint_conversion(&mut self, value: Value<'t>, to: Type<'t>) {
        self.lint_truncation(value, to);
        self.lint_wrapped_number(value, to);
        if self.is_named_enum(to)
            && let Some(from) = self.named_enum_of(value)
            && from != to
        {
            let message =
                format!("{} is converted to {}, another enum", from.quoted(), to.quoted());
            self.lint(Warning::ImplicitEnumEnumCast, value.span, message);
        }
        // `byte += count` is meant to wrap to a byte.
        if !(value.ty.is_integer() && is_update(value)) {
            self.lint_implicit_conversion(value, to);
        }
    }

    /// `char c = 200`. Other bases, and lists of bytes, are ways to give bits and not numbers.
    fn lint_wrapped_number(&mut self, value: Value<'t>, to: Type<'t>) -> Option<()> {
        let (number, int) = (value.as_integer()?, to.as_int()?);
        if !int.is_signed || !value.ty.is_signed() || int.holds(number) || !int.has_bits_for(number)
        {
            return None;
        }
        let text = self.sources.text(value.span);
        if is_one_number(text) && !text.starts_with(b"0") && !self.lints.expression.is_in_list {
            let message = format!(
                "conversion to {} changes the value from {number} to {}",
                to.quoted(),
                int.wrap(number)
            );
            self.lint_if_reachable(Warning::ConstantConversion, value.span, message);
        }
        None
    }

    pub(super) fn lint_implicit_conversion(
        &mut self,
        value: Value<'t>,
        to: Type<'t>,
    ) -> Option<()> {
        if value.ty == to || !value.ty.is_real() || !to.is_real() || to.is_bool() {
            return None;
        }
        if let ExprKind::Conditional { then, otherwise, .. } = value.kind {
            let mut arm = |arm| recurse(|| self.lint_implicit_conversion(as_written(arm), to));
            arm(then);
            return arm(otherwise);
        }
        let (warning, effect) = match (value.ty.as_int(), to.as_int()) {
            (Some(from), Some(int)) => self.between_integers(value, from, int)?,
            (None, None) if to.size() > value.ty.size() => {
                (Warning::DoublePromotion, "makes the arithmetic wider")
            }
            _ if value.as_constant().is_some() => return self.lint_inexact_constant(value, to),
            (None, Some(_)) => (Warning::FloatConversion, "drops the fraction"),
            (None, None) if to.size() < value.ty.size() => {
                (Warning::ImplicitFloatConversion, "loses precision")
            }
            (Some(_), None)
                if self.wants(Warning::ImplicitIntFloatConversion)
                    && Range::likely(value)?.bits > float::precision(to.as_float()?.format) =>
            {
                (Warning::ImplicitIntFloatConversion, "may lose precision")
            }
            _ => return None,
        };
        if self.wants(warning) {
            let message = format!("converting {} to {} {effect}", value.ty.quoted(), to.quoted());
            self.lint_if_reachable(warning, value.span, message);
        }
        None
    }

    fn between_integers(
        &self,
        value: Value<'t>,
        from: IntType,
        to: IntType,
    ) -> Option<(Warning, &'static str)> {
        let may_narrow = to.bits < from.bits
            && (self.wants(Warning::Shorten64To32) || self.wants(Warning::ImplicitIntConversion));
        let may_change_sign = from.is_signed != to.is_signed && self.wants(Warning::SignConversion);
        let range = (may_narrow || may_change_sign).then(|| Range::likely(value))??;
        if range.bits > to.bits {
            let warning = match value.kind {
                _ if (from.bits, to.bits) == (64, 32) => Warning::Shorten64To32,
                ExprKind::Unary(UnaryOperator::Negate, _) => {
                    Warning::ImplicitIntConversionOnNegation
                }
                _ => Warning::ImplicitIntConversion,
            };
            return value.as_integer().is_none().then_some((warning, "loses the high bits"));
        }
        let changes_sign =
            if to.is_signed { range.magnitude() == to.bits } else { range.may_be_negative };
        (changes_sign && may_change_sign).then_some((Warning::SignConversion, "changes the sign"))
    }

    fn lint_inexact_constant(&mut self, value: Value<'t>, to: Type<'t>) -> Option<()> {
        let &exact = value.as_constant()?;
        let converted = *self.convert(value, to).as_constant()?;
        let back = *self.convert(self.convert(value, to), value.ty).as_constant()?;
        let is_nan = !constant::compare(Comparison::Equal, exact, exact, value.ty)?;
        // Converting back saturates, which would hide that the greatest integer was rounded up.
        let is_rounded = match (exact, to.as_float()) {
            (Constant::Int(it), Some(real)) => {
                let bits = it.unsigned_abs();
                bits != 0 && bits.ilog2() - bits.trailing_zeros() >= float::precision(real.format)
            }
            _ => !is_nan && !constant::compare(Comparison::Equal, back, exact, value.ty)?,
        };
        let warning = match (value.ty.is_float(), to.is_float()) {
            _ if !is_rounded => return None,
            (true, true) => Warning::ImplicitFloatConversion,
            (true, false) if is_one_number(self.sources.text(value.span)) => {
                Warning::LiteralConversion
            }
            (true, false) => Warning::FloatConversion,
            (false, _) => Warning::ImplicitConstIntFloatConversion,
        };
        if self.wants(warning) {
            let (old, new) = (describe(exact, value.ty)?, describe(converted, to)?);
            let message =
                format!("conversion to {} changes the value from {old} to {new}", to.quoted());
            self.lint_if_reachable(warning, value.span, message);
        }
        None
    }

    pub(in crate::sema) fn lint_bit_field_store(
        &mut self,
        field: BitField,
        ty: Type<'t>,
        value: Value<'t>,
    ) -> Option<()> {
        let constant = value.as_integer().filter(|_| value.ty.is_integer() && !ty.is_bool())?;
        let int = IntType { bits: field.width, ..ty.as_int()? };
        // Negative constants, such as `~0`, are a way to fill the bits.
        if int.holds(constant)
            || constant < 0 && int.has_bits_for(constant)
            || !ty.as_int()?.has_bits_for(constant)
        {
            return None;
        }
        let is_flag = (field.width, constant) == (1, 1);
        let warning = if is_flag {
            Warning::SingleBitBitfieldConstantConversion
        } else {
            Warning::BitfieldConstantConversion
        };
        let message =
            format!("the bit-field changes the value from {constant} to {}", int.wrap(constant));
        self.lint(warning, value.span, message);
        None
    }

    pub(super) fn lint_cast(
        &mut self,
        operand: &ast::Expr,
        to: Type<'t>,
        span: Span,
    ) -> Option<()> {
        let new = to.pointee()?;
        let value = self.checked_value(operand)?;
        self.lint_allocation(value, to);
        let from = value.ty;
        // A cast that changes nothing leaves the address for its next use to answer for.
        if from != to {
            self.lint_packed_address(value, to);
        }
        let old = from.pointee()?;
        let cast = || format!("the cast from {} to {}", from.quoted(), to.quoted());
        let dropped = old.array_base().qualifiers() - new.array_base().qualifiers();
        if self.wants(Warning::CastQual)
            && dropped.intersects(Qualifiers::CONST | Qualifiers::VOLATILE)
        {
            let word = if dropped.contains(Qualifiers::CONST) { "const" } else { "volatile" };
            self.lint(Warning::CastQual, span, format!("{} drops '{word}'", cast()));
        }
        if let Some((old, new)) = old.as_function().zip(new.as_function()) {
            // The cast of an overloaded name chooses among its functions.
            let is_choice =
                value.as_function().is_some_and(|it| !self.globals.overloads(it.name).is_empty());
            if !is_choice && !are_called_alike(old, new) {
                let message = format!("{} gives a function that is called in another way", cast());
                self.lint(Warning::CastFunctionTypeMismatch, span, message)
                    .help("cast through 'void (*)(void)' if it is cast back before the call");
            }
        } else if self.wants(Warning::CastAlign)
            && old.is_complete()
            && new.is_complete()
            && new.align() > old.align()
        {
            let message =
                format!("{} raises the alignment from {} to {}", cast(), old.align(), new.align());
            self.lint(Warning::CastAlign, span, message);
        }
        None
    }
}

/// A value before the conversion that the language added.
fn as_written(mut value: Value) -> Value {
    while let ExprKind::Convert(inner) = value.kind
        && inner.span == value.span
    {
        value = inner;
    }
    value
}

/// Whether this is the new value of a compound assignment.
fn is_update(value: Value) -> bool {
    matches!(value.kind, ExprKind::Binary(_, old, _) if matches!(as_written(old).kind, ExprKind::Bound(_)))
}

/// Whether a constant is spelled as one number, and not as an operation on several.
fn is_one_number(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let continues = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => b"eEpP".contains(&pair[0]),
        next => next == b'.' || next.is_ascii_alphanumeric(),
    };
    matches!(digits.first(), Some(b'0'..=b'9' | b'.')) && digits.windows(2).all(continues)
}

fn describe(value: Constant, ty: Type) -> Option<String> {
    match value {
        Constant::Int(value) => Some(value.to_string()),
        Constant::Float(bits) => Some(float::describe(bits, ty.as_float()?.format)),
        _ => None,
    }
}

/// Whether the two take and return the same kinds of value. `void (void)` stands for any function.
fn are_called_alike<'t>(a: &Signature<'t>, b: &Signature<'t>) -> bool {
    let is_wildcard =
        |it: &Signature| it.result.is_void() && it.parameters.is_empty() && !it.is_variadic;
    let are_alike = |a: Type<'t>, b: Type<'t>| {
        a.unqualified() == b.unqualified()
            || a.is_pointer() && b.is_pointer()
            || a.is_integer() && b.is_integer() && a.size() == b.size()
    };
    let are_counts_alike =
        a.parameters.len() == b.parameters.len() || a.is_variadic || b.is_variadic;
    let mut pairs = a.parameters.iter().zip(b.parameters);
    is_wildcard(a)
        || is_wildcard(b)
        || are_alike(a.result, b.result)
            && (!a.has_prototype
                || !b.has_prototype
                || are_counts_alike && pairs.all(|(&a, &b)| are_alike(a, b)))
}
