//! Recognizes directives, and obeys the simple ones.

use std::{ffi::OsStr, os::unix::ffi::OsStrExt, path::Path};

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Interrupt, Language, Preprocessor, Step, Token, TokenKind};
use crate::{diagnostics::Warning, dialect::Standard, source::LineMark, support};

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Directive {
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    Include,
    IncludeNext,
    Import,
    Embed,
    Line,
    Error,
    Warning,
    Pragma,
    Ident,
    Sccs,
}

impl Preprocessor<'_> {
    /// Obeys the directive that `hash` starts. It is false if the line is text after all.
    pub(super) fn directive(&mut self, hash: Token) -> Step<bool> {
        self.file.lexer.in_directive = true;
        if self.options.language == Language::Assembly && !self.directive_follows() {
            self.file.lexer.in_directive = false;
            return Ok(false);
        }
        let name = self.lex();
        let outcome = match self.directive_named(&name) {
            Some(directive) => self.obey(directive, hash, name),
            None if name.kind == TokenKind::Number => self.renumber(name, true),
            None if name.is_end() => Ok(()),
            None => self.unknown_directive(name),
        };
        self.end_directive();
        Interrupt::recover(outcome).map(|()| true)
    }

    pub(super) fn directive_named(&self, name: &Token) -> Option<Directive> {
        str::from_utf8(self.spellings.bytes(name.spelling)).ok()?.parse().ok()
    }

    /// Leaves the directive, if that is still to do, and gives the offset of the next line.
    pub(super) fn end_directive(&mut self) -> u32 {
        if self.file.lexer.in_directive {
            self.expander.discard();
        }
        self.file.lexer.end_directive()
    }

    pub(super) fn expect_end_of_directive(&mut self, directive: &str) -> Step {
        let token = self.next_unexpanded()?;
        if !token.is_end() {
            let message = format!("extra tokens at end of #{directive} directive");
            self.diagnostics.warn(Warning::ExtraTokens, token.span, message);
        }
        Ok(())
    }

    /// In assembly a `#` also starts a comment. A line marker there needs its file name.
    fn directive_follows(&self) -> bool {
        let rest = self.file.lexer.peek();
        match (!rest.is_empty()).then(|| self.rules.scan(rest)) {
            Some((TokenKind::Number, length)) => rest[length..].starts_with(b" \""),
            Some((_, length)) => {
                Directive::VARIANTS.iter().any(|name| name.as_bytes() == &rest[..length])
            }
            None => true,
        }
    }

    fn obey(&mut self, directive: Directive, hash: Token, name: Token) -> Step {
        use Directive::*;
        self.note_extension(directive, name);
        match directive {
            // `-dD` leaves these in its output, where the macros are already expanded.
            Define | Undef if self.options.language == Language::Preprocessed => Ok(()),
            Define => self.define(),
            Undef => self.undefine(),
            If | Ifdef | Ifndef => self.open_conditional(directive, name),
            Elif | Elifdef | Elifndef | Else | Endif => self.end_taken_branch(directive, name),
            Include | IncludeNext | Import => self.include(directive),
            Embed => self.embed(hash),
            Line => {
                let number = self.next_expanded()?;
                self.renumber(number, false)
            }
            Error => {
                let message = self.file.lexer.rest_of_line();
                self.fail(name.span, if message.is_empty() { "#error" } else { &message })
            }
            Warning => {
                let message = self.file.lexer.rest_of_line();
                self.diagnostics.warn(self::Warning::UserWarnings, name.span, message);
                Ok(())
            }
            Pragma => self.pragma_directive(name),
            Ident | Sccs => Ok(()),
        }
    }

    fn note_extension(&mut self, directive: Directive, name: Token) {
        use Directive::*;
        let warning = match directive {
            IncludeNext => self::Warning::GnuIncludeNext,
            Import | Ident | Sccs => self::Warning::Pedantic,
            Elifdef | Elifndef | Embed | Warning => {
                return self.diagnostics.later_feature(Standard::C23, name.span, "this directive");
            }
            _ => return,
        };
        self.diagnostics.extension(warning, name.span, "this directive is an extension");
    }

    fn unknown_directive(&mut self, name: Token) -> Step {
        let text = self.spellings.text(name.spelling);
        let message = format!("invalid preprocessing directive '#{}'", text.escape_debug());
        let error = self.diagnostics.error(name.span, message);
        if let Some(meant) = support::nearest(&text, Directive::VARIANTS.iter().copied()) {
            error.help(format!("did you mean '#{meant}'?"));
        }
        Err(Interrupt::Error)
    }

    /// Obeys `#line`, or a marker such as `# 12 "file.c" 1 3` that `-E` printed.
    fn renumber(&mut self, number: Token, is_marker: bool) -> Step {
        let digits = self.spellings.text(number.spelling).replace('\'', "");
        let (TokenKind::Number, Ok(line)) = (number.kind, digits.parse()) else {
            return self
                .fail(number.span, "#line directive requires a line number in decimal digits");
        };
        if line == 0 && !is_marker {
            let text = "line 0 is a GNU extension";
            self.diagnostics.extension(Warning::GnuZeroLineDirective, number.span, text);
        }
        let mut rest = Vec::new();
        self.read_to_end(&mut rest)?;
        let path = match rest.first() {
            Some(&name) => {
                Path::new(OsStr::from_bytes(&self.string_value(&[name], name.span)?)).into()
            }
            None => self.sources.user_location(number.span).path.into(),
        };
        let is_system = if is_marker && !rest.is_empty() {
            rest.iter().any(|flag| flag.is(b'3'))
        } else {
            self.sources.is_used_in_system_header(number.span)
        };
        let offset = self.end_directive();
        self.sources.mark_line(self.file.id, LineMark { offset, path, line, is_system });
        Ok(())
    }
}
