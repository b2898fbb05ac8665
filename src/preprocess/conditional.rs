//! `#if` and its kin: choosing a branch and skipping the others.

use super::{Interrupt, Preprocessor, Spelling, Step, Token, directive::Directive};
use crate::{diagnostics::Warning, source::Span, support::nearest};

/// An `#if` whose `#endif` is still to come.
pub struct Conditional {
    pub span: Span,
    has_taken_branch: bool,
    has_else: bool,
    /// The macro of an `#ifndef` that opens its file, until a second branch shows up.
    guard: Option<Spelling>,
    /// The name in a `#define` that comes straight after such an `#ifndef`.
    first_defined: Option<Token>,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, directive: Directive, name: Token) -> Step {
        let opens_file = directive == Directive::Ifndef && self.file.lexer.is_in_first_directive();
        let (is_true, tested) = self.condition(directive)?;
        self.file.conditionals.push(Conditional {
            span: name.span,
            has_taken_branch: is_true,
            has_else: false,
            guard: tested.filter(|_| opens_file),
            first_defined: None,
        });
        if is_true { Ok(()) } else { self.skip_branches() }
    }

    /// Called with the name of each macro that is being defined.
    pub(super) fn note_definition(&mut self, name: Token) {
        if let [only] = &mut self.file.conditionals[..]
            && self.file.lexer.is_in_second_directive()
        {
            only.first_defined = Some(name);
        }
    }

    fn check_guard(&mut self, guard: Spelling, conditional: &Conditional) {
        let Some(defined) = conditional.first_defined.filter(|_| self.macros.get(guard).is_none())
        else {
            return;
        };
        let (tested, given) = (self.spellings.text(guard), self.spellings.text(defined.spelling));
        if nearest(&tested, [&*given]).is_some() {
            let message = format!("the header's guard tests '{tested}', but defines '{given}'");
            self.diagnostics
                .warn(Warning::HeaderGuard, conditional.span, message)
                .label(defined.span, "defined here");
        }
    }

    /// Obeys an `#elif`, `#else` or `#endif` that follows text which was not skipped.
    pub(super) fn end_taken_branch(&mut self, directive: Directive, name: Token) -> Step {
        if self.next_branch(directive, name)? { Ok(()) } else { self.skip_branches() }
    }

    /// Whether the text after an `#elif`, `#else` or `#endif` is to be read.
    fn next_branch(&mut self, directive: Directive, name: Token) -> Step<bool> {
        let text = <&str>::from(directive);
        let Some(mut conditional) = self.file.conditionals.pop() else {
            return self.fail(name.span, format!("#{text} without #if"));
        };
        if matches!(directive, Directive::Else | Directive::Endif) {
            self.expect_end_of_directive(text)?;
        }
        if directive == Directive::Endif {
            self.end_directive();
            if let (Some(guard), Some(header)) = (conditional.guard, self.file.header)
                && self.file.lexer.peek().is_empty()
            {
                self.headers[header].guard = Some(guard);
                self.check_guard(guard, &conditional);
            }
            return Ok(true);
        }
        if conditional.has_else {
            self.diagnostics.error(name.span, format!("#{text} after #else"));
        }
        let is_taken = !conditional.has_taken_branch && self.condition(directive)?.0;
        conditional.has_taken_branch |= is_taken;
        conditional.has_else |= directive == Directive::Else;
        self.file.conditionals.push(Conditional { guard: None, ..conditional });
        Ok(is_taken)
    }

    /// Whether a branch's condition holds, and the macro that it names. A faulty one does not.
    fn condition(&mut self, directive: Directive) -> Step<(bool, Option<Spelling>)> {
        Interrupt::recover(match directive {
            Directive::Else => Ok((true, None)),
            Directive::If | Directive::Elif => self.evaluate_line().map(|is_true| (is_true, None)),
            _ => self.macro_name().and_then(|name| {
                self.expect_end_of_directive(directive.into())?;
                let wanted = matches!(directive, Directive::Ifdef | Directive::Elifdef);
                Ok((self.macros.get(name.spelling).is_some() == wanted, Some(name.spelling)))
            }),
        })
    }

    /// Skips to the next branch that is taken, or past the `#endif`.
    fn skip_branches(&mut self) -> Step {
        use Directive::*;
        let mut depth = 0usize;
        loop {
            self.end_directive();
            if !self.file.lexer.skip_to_directive() {
                return Ok(());
            }
            let name = self.lex();
            match self.directive_named(&name) {
                Some(If | Ifdef | Ifndef) => depth += 1,
                Some(Endif) if depth > 0 => depth -= 1,
                Some(directive @ (Elif | Elifdef | Elifndef | Else | Endif))
                    if depth == 0 && self.next_branch(directive, name)? =>
                {
                    return Ok(());
                }
                _ => {}
            }
        }
    }
}
