//! `#pragma` and `_Pragma`: obeys some, hands some to the parser, and drops the rest.

use std::iter;

use super::{Preprocessor, Step, Token, TokenFlags, TokenKind, lexer::Lexer};
use crate::{
    diagnostics::{Level, Pragma, Warning},
    source::{LineMark, Span, Text},
};

impl Preprocessor<'_> {
    pub(super) fn pragma_directive(&mut self, name: Token) -> Step {
        let tokens = iter::repeat_with(|| self.lex()).take_while(|token| !token.is_end()).collect();
        self.pragma(tokens, name.span)
    }

    /// Obeys the `_Pragma` that was just read.
    pub(super) fn pragma_operator(&mut self, name: Token) -> Step {
        let opening = self.next_expanded()?;
        self.require(&opening, b'(', &name)?;
        let string = self.next_expanded()?;
        if string.kind != TokenKind::String {
            return self.fail(string.span, "_Pragma takes a string literal in parentheses");
        }
        self.expect(b')', &name)?;
        let text = Text::verbatim(&destringize(self.spellings.bytes(string.spelling)));
        let mut lexer = Lexer::new(&text, 0, self.rules, false);
        let tokens =
            iter::repeat_with(|| Token { span: name.span, ..lexer.next(&mut self.spellings) });
        let tokens = tokens.take_while(|token| !token.is_end()).collect();
        self.pragma(tokens, name.span)
    }

    fn pragma(&mut self, mut tokens: Vec<Token>, span: Span) -> Step {
        let word = |token: &Token| self.spellings.symbol(token.spelling).as_str();
        let words: Vec<&str> = tokens.iter().take(3).map(word).collect();
        let mut reaches_parser = false;
        match words[..] {
            ["once", ..] => {
                self.file.header.inspect(|&header| self.headers[header].is_once = true);
                return Ok(());
            }
            [name @ ("push_macro" | "pop_macro"), ..] => {
                return self.save_or_restore_macro(name == "push_macro", &tokens[1..], span);
            }
            ["mcc", "hide_macros"] => {
                self.macros.hide(&self.spellings);
                return Ok(());
            }
            ["mcc", "show_macros"] => {
                self.macros.show();
                return Ok(());
            }
            ["GCC" | "clang", "poison", ..] => {
                let names = tokens[2..].iter().filter(|name| name.kind == TokenKind::Identifier);
                self.poisoned.extend(names.map(|name| name.spelling));
                return Ok(());
            }
            ["GCC" | "clang", "system_header", ..] => {
                self.become_system_header(span);
                return Ok(());
            }
            ["GCC" | "clang", "diagnostic", action] => {
                self.diagnostic_pragma(action, &tokens[3..], span)?
            }
            ["message", ..] | ["GCC", "warning" | "error", ..] => {
                let operands = if words[0] == "GCC" { 2 } else { 1 };
                self.expand_operands(&mut tokens, operands)?;
                let text = self.string_value(parenthesized(&tokens[operands..]), span)?;
                let text = String::from_utf8_lossy(&text);
                match words[operands - 1] {
                    "error" => return self.fail(span, text),
                    _ => self.diagnostics.warn(Warning::PragmaMessages, span, text),
                };
            }
            ["pack" | "weak" | "redefine_extname" | "unroll" | "nounroll", ..] => {
                self.expand_operands(&mut tokens, 1)?;
                reaches_parser = true;
            }
            ["omp", ..] if self.options.dialect.openmp_simd => {
                self.expand_operands(&mut tokens, 1)?;
                reaches_parser = true;
            }
            ["clang", "loop" | "attribute", ..]
            | ["GCC", "unroll" | "nounroll" | "optimize" | "target", ..] => {
                self.expand_operands(&mut tokens, 2)?;
                reaches_parser = true;
            }
            [
                "mcc"
                | "STDC"
                | "float_control"
                | "ms_struct"
                | "options"
                | "align"
                | "scalar_storage_order",
                ..,
            ]
            | ["clang", "fp" | "optimize" | "section", ..]
            | ["GCC", "visibility" | "push_options" | "pop_options" | "reset_options", ..] => {
                reaches_parser = true;
            }
            [] | ["mark" | "region" | "endregion", ..] => {}
            _ if self.text_options.is_some() => {}
            _ => {
                self.diagnostics.warn(Warning::UnknownPragmas, span, "unknown pragma ignored");
            }
        }
        if reaches_parser || self.text_options.is_some() {
            tokens
                .iter_mut()
                .take(1)
                .for_each(|first| first.set_spacing(TokenFlags::FOLLOWS_SPACE));
            self.emit_directive(b"#pragma", &tokens, span);
        }
        Ok(())
    }

    /// Expands the macros after the first `words` tokens.
    fn expand_operands(&mut self, tokens: &mut Vec<Token>, words: usize) -> Step {
        let expanded = self.expand_range(tokens, words..tokens.len())?;
        tokens.drain(words..expanded.start);
        Ok(())
    }

    fn save_or_restore_macro(&mut self, saves: bool, operand: &[Token], span: Span) -> Step {
        let name = self.string_value(parenthesized(operand), span)?;
        let name = self.spellings.intern(&name);
        let saved = self.saved_macros.entry(name).or_default();
        if saves {
            saved.push(self.macros.get(name).cloned());
        } else if let Some(definition) = saved.pop() {
            self.macros.set(name, definition);
        } else {
            let message = "pragma pop_macro has no matching push_macro";
            self.diagnostics.warn(Warning::IgnoredPragmas, span, message);
        }
        Ok(())
    }

    fn become_system_header(&mut self, span: Span) {
        let here = self.sources.user_span(span);
        if !self.includers.is_empty() && self.sources.file_id(here) == self.file.id {
            let location = self.sources.location(here);
            let (path, line) = (location.path.into(), location.line);
            self.sources.mark_line(
                self.file.id,
                LineMark { offset: here.start, path, line, is_system: true },
            );
        }
    }

    fn diagnostic_pragma(&mut self, action: &str, operand: &[Token], span: Span) -> Step {
        let level = match action {
            "ignored" => Some(Level::Ignored),
            "warning" => Some(Level::Warning),
            "error" | "fatal" => Some(Level::Error),
            _ => None,
        };
        let has_flag = operand.first().is_some_and(|flag| flag.kind == TokenKind::String);
        let flag = if has_flag { self.string_value(&operand[..1], span)? } else { Vec::new() };
        let flag = String::from_utf8_lossy(&flag);
        let (warning, pragma) = match (action, level, flag.strip_prefix("-W")) {
            ("push", ..) => (Warning::UnknownPragmas, Ok(Pragma::Push)),
            ("pop", ..) => (Warning::UnknownPragmas, Ok(Pragma::Pop)),
            (_, Some(level), Some(name)) => {
                (Warning::UnknownWarningOption, Ok(Pragma::Set(level, name)))
            }
            _ => (
                Warning::IgnoredPragmas,
                Err("expected 'push', 'pop', or a level and a \"-Wname\"".into()),
            ),
        };
        if let Err(message) = pragma.and_then(|pragma| self.diagnostics.pragma(span, pragma)) {
            self.diagnostics.warn(warning, span, message);
        }
        Ok(())
    }
}

/// What a pair of parentheses holds, or all of `tokens`.
fn parenthesized(tokens: &[Token]) -> &[Token] {
    match tokens {
        [first, inside @ .., last] if first.is(b'(') && last.is(b')') => inside,
        _ => tokens,
    }
}

/// The text of a `_Pragma`: its string without prefix and quotes, with `\"` and `\\` undone.
fn destringize(literal: &[u8]) -> Vec<u8> {
    let opening = memchr::memchr(b'"', literal).unwrap_or_default();
    let mut bytes = literal[opening + 1..literal.len() - 1].iter().copied().peekable();
    iter::from_fn(|| {
        let byte = bytes.next()?;
        bytes.next_if(|next| byte == b'\\' && matches!(next, b'"' | b'\\')).or(Some(byte))
    })
    .collect()
}
