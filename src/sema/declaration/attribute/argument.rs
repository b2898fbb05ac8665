//! Reads the arguments of attributes: alignments, targets, names and strings.

use super::{Format, FormatFamily, plain};
use crate::{
    literal::{Encoding, StringLiteral},
    sema::{Checked, Sema},
    source::Span,
    support::Symbol,
    syntax::ast,
    target::Target,
};

impl<'t> Sema<'_, 't> {
    /// A constructor or destructor without a priority has the greatest number.
    pub(super) fn priority(&mut self, argument: Option<&ast::Expr>) -> Checked<u32> {
        const LAST: u32 = 65_535;
        argument.map_or(Ok(LAST), |priority| self.constant_up_to(priority, LAST, "a priority"))
    }

    /// The position of a parameter. The attribute counts from one, and the result from zero.
    pub(super) fn position(&mut self, argument: &ast::Expr) -> Checked<u32> {
        match self.constant_up_to(argument, u16::MAX.into(), "a parameter's position")? {
            0 => self.fail(argument.span, "parameters are counted from 1"),
            position => Ok(position - 1),
        }
    }

    /// The `format` attribute. One of a family that mcc does not check leaves `format` alone.
    pub(super) fn read_format(
        &mut self,
        format: &mut Option<Format>,
        [family, string, first]: [&ast::Expr; 3],
    ) -> Checked<()> {
        let family = match plain(&self.word(family)?) {
            "printf" | "gnu_printf" => FormatFamily::Printf,
            "scanf" | "gnu_scanf" => FormatFamily::Scanf,
            _ => return Ok(()),
        };
        let mut position = |argument| {
            let from_one = self.constant_up_to(argument, u32::MAX, "an argument's position")?;
            Ok((from_one as usize).checked_sub(1))
        };
        let (string, first) = (position(string)?, position(first)?);
        *format = string.map(|string| Format { family, string, first });
        Ok(())
    }

    pub(in crate::sema::declaration) fn target_with(
        &mut self,
        base: Option<&Target>,
        text: &str,
        span: Span,
    ) -> Checked<&'t Target> {
        match base.copied().unwrap_or(self.options.target).with_attribute(text) {
            Ok(target) => Ok(self.arena.alloc(target)),
            Err(message) => self.fail(span, message),
        }
    }

    pub(in crate::sema) fn alignment(&mut self, bytes: i128, span: Span) -> Checked<u64> {
        const LARGEST: u64 = 1 << 29;
        match u64::try_from(bytes) {
            Ok(bytes) if bytes.is_power_of_two() && bytes <= LARGEST => Ok(bytes),
            _ => self.fail(
                span,
                format!("an alignment must be a power of two up to {LARGEST}, not {bytes}"),
            ),
        }
    }

    pub(super) fn word(&mut self, argument: &ast::Expr) -> Checked<Symbol> {
        match argument.kind {
            ast::ExprKind::Name(word) => Ok(word),
            _ => self.fail(argument.span, "the attribute needs a name here"),
        }
    }

    pub(in crate::sema) fn text(&mut self, argument: &ast::Expr) -> Checked<Symbol> {
        match argument.kind {
            ast::ExprKind::String(text) => self.symbol_in(*text, argument.span),
            ast::ExprKind::Parenthesized(inner) => self.text(inner),
            _ => self.fail(argument.span, "expected a string literal"),
        }
    }

    pub(super) fn choice<T: std::str::FromStr>(
        &mut self,
        argument: &ast::Expr,
        what: &str,
    ) -> Checked<T> {
        let text = self.text(argument)?;
        text.parse().or_else(|_| self.fail(argument.span, format!("unknown {what} '{text}'")))
    }

    /// A string that names something, such as a section or a register.
    pub(in crate::sema) fn symbol_in(
        &mut self,
        literal: StringLiteral,
        span: Span,
    ) -> Checked<Symbol> {
        match str::from_utf8(literal.bytes) {
            Ok(text) if literal.encoding == Encoding::Plain && !text.contains('\0') => {
                Ok(Symbol::new(text))
            }
            _ => self.fail(span, "this string must be plain UTF-8 text"),
        }
    }
}
