//! Finds macro uses, collects their arguments and rescans their expansions.
//!
//! An expansion is pushed onto a stack of pending tokens, which is read before the file. Its macro
//! stays active until the stack has sunk below it; a name that is read while its macro is active
//! is marked and never expands. An argument is expanded by pushing it above an end marker.

use std::{mem, ops::Range, rc::Rc};

use smallvec::SmallVec;

use super::{
    Interrupt, Preprocessor, Spelling, Step, Token, TokenFlags, TokenKind,
    definition::{Macro, Parameters, Role},
};
use crate::{
    diagnostics::Warning,
    dialect::Standard,
    source::{Expansion, Span},
    support::limits::{self, MACRO_STEPS, NESTING},
};

/// The state of the expansions under way.
#[derive(Default)]
pub struct Expander {
    /// The next token is last.
    pending: Vec<Token>,
    /// Each with the height of `pending` below its expansion.
    active: Vec<(Rc<Macro>, usize)>,
    /// The spacing of a macro use, which passes to the token that comes in its place.
    spacing: TokenFlags,
    /// The work done since the last macro use that stood in a file.
    steps: usize,
    depth: usize,
    /// Emptied buffers, kept so that they need not be allocated again.
    spare_buffers: Vec<Vec<Token>>,
}

/// The arguments of one macro use.
#[derive(Default)]
pub struct Arguments {
    pub tokens: Vec<Token>,
    /// Where each argument is in `tokens`, as it was written.
    pub written: SmallVec<[Range<usize>; 4]>,
    /// Where its expansion is in `tokens`, once that has been needed.
    pub expanded: SmallVec<[Option<Range<usize>>; 4]>,
    /// Whether the comma of GNU's `, ## __VA_ARGS__` goes.
    pub omits_variadic: bool,
}

impl Expander {
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// Drops what is left of a directive's expansions.
    pub fn discard(&mut self) {
        self.pending.clear();
        self.spacing = TokenFlags::empty();
    }

    /// Makes `tokens` the next ones to be read.
    pub fn insert(&mut self, tokens: &[Token]) {
        self.pending.extend(tokens.iter().rev());
    }

    fn buffer(&mut self) -> Vec<Token> {
        self.spare_buffers.pop().unwrap_or_default()
    }

    fn recycle(&mut self, mut buffer: Vec<Token>) {
        buffer.clear();
        self.spare_buffers.push(buffer);
    }
}

impl Preprocessor<'_> {
    /// The next token, with macros expanded.
    #[inline]
    pub(super) fn next_expanded(&mut self) -> Step<Token> {
        loop {
            let mut token = self.next_unexpanded()?;
            token.flags |= mem::take(&mut self.expander.spacing);
            match self.macros.get(token.spelling) {
                Some(definition) if self.is_use(&token, definition) => {
                    let definition = definition.clone();
                    // After an error the use is dropped.
                    Interrupt::recover(self.expand(token, definition))?;
                    self.check_error_limit()?;
                }
                _ => return Ok(token),
            }
        }
    }

    /// The next token as it is. The end of a file, directive or argument is never consumed.
    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Step<Token> {
        let Expander { pending, active, .. } = &mut self.expander;
        while let Some((finished, _)) = active.pop_if(|(_, floor)| pending.len() <= *floor) {
            finished.is_active.set(false);
        }
        let Some(&(mut token)) = pending.last() else { return self.next_in_file() };
        if !token.is_end() {
            pending.pop();
        }
        if self.macros.get(token.spelling).is_some_and(|definition| definition.is_active.get()) {
            token.flags |= TokenFlags::NEVER_EXPANDS;
        }
        Ok(token)
    }

    /// Appends `tokens[range]` to `tokens` with its macros expanded, and gives the new range.
    pub(super) fn expand_range(
        &mut self,
        tokens: &mut Vec<Token>,
        range: Range<usize>,
    ) -> Step<Range<usize>> {
        let names_macro = |token: &&Token| self.macros.get(token.spelling).is_some();
        let Some(&first) = tokens[range.clone()].iter().find(names_macro) else { return Ok(range) };
        let end = Token { kind: TokenKind::End, spelling: Spelling::EMPTY, ..first };
        self.expander.pending.push(end);
        self.expander.insert(&tokens[range]);
        let start = tokens.len();
        self.nested(first.span, |this| this.read_to_end(tokens))?;
        self.expander.pending.pop();
        Ok(start..tokens.len())
    }

    /// Appends the rest of the directive or argument, with macros expanded.
    pub(super) fn read_to_end(&mut self, tokens: &mut Vec<Token>) -> Step {
        loop {
            match self.next_expanded()? {
                token if token.is_end() => return Ok(()),
                token => tokens.push(token),
            }
        }
    }

    /// Runs one level of a recursion, within the limit on nesting.
    pub(super) fn nested<T>(
        &mut self,
        span: Span,
        step: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        if self.expander.depth >= NESTING {
            return self.too_deep(span);
        }
        self.expander.depth += 1;
        let result = limits::recurse(|| step(self));
        self.expander.depth -= 1;
        result
    }

    fn too_deep<T>(&mut self, span: Span) -> Step<T> {
        let span = self.sources.user_span(span);
        self.abort(span, format!("nesting exceeds the limit of {NESTING} levels"))
    }

    /// Counts work against the limit for one macro use.
    pub(super) fn spend(&mut self, steps: usize, span: Span) -> Step {
        self.expander.steps += steps;
        self.check_size(self.expander.steps, span)
    }

    /// Stops a result that has outgrown the limit before it is complete.
    pub(super) fn check_size(&mut self, size: usize, span: Span) -> Step {
        if size <= MACRO_STEPS {
            return Ok(());
        }
        let message = format!("macro expansion exceeds the limit of {MACRO_STEPS} steps");
        self.abort(self.sources.user_span(span), message)
    }

    fn is_use(&self, name: &Token, definition: &Macro) -> bool {
        let is_called = || match self.expander.pending.last() {
            Some(next) => next.is(b'('),
            None => self.file.lexer.peek().starts_with(b"("),
        };
        !name.flags.contains(TokenFlags::NEVER_EXPANDS)
            && (definition.parameters.is_none() || is_called())
    }

    fn expand(&mut self, name: Token, definition: Rc<Macro>) -> Step {
        if self.expander.active.is_empty() && self.expander.is_idle() {
            self.expander.steps = 0;
        }
        if let Some(builtin) = definition.builtin {
            let value = self.nested(name.span, |this| this.expand_builtin(builtin, name))?;
            self.expander.pending.push(value);
            return Ok(());
        }
        let mut arguments = Arguments { tokens: self.expander.buffer(), ..Arguments::default() };
        let mut call = name.span;
        if let Some(parameters) = &definition.parameters {
            let closing = self.collect_arguments(&name, parameters, &mut arguments)?;
            call = self.sources.join(name.span, closing);
            self.match_parameters(&name, &definition, parameters, &mut arguments)?;
        }
        let collected = arguments.tokens.len();
        self.spend(1 + collected, call)?;

        let mut expansion = self.expander.buffer();
        if !definition.body.is_empty() {
            let name = self.spellings.symbol(name.spelling);
            let origin = self.sources.add_expansion(Expansion { name, call });
            self.substitute(&definition, &mut arguments, origin, &mut expansion)?;
            // A token that only passes through has been paid for as an argument.
            self.spend(expansion.len().saturating_sub(collected), call)?;
        }
        let expander = &mut self.expander;
        definition.is_active.set(true);
        expander.active.push((definition, expander.pending.len()));
        expander.insert(&expansion);
        expander.spacing = name.spacing();
        expander.recycle(expansion);
        expander.recycle(arguments.tokens);
        Ok(())
    }

    /// Reads from the opening parenthesis on, and gives the place of the closing one.
    fn collect_arguments(
        &mut self,
        name: &Token,
        parameters: &Parameters,
        arguments: &mut Arguments,
    ) -> Step<Span> {
        let Arguments { tokens, written, .. } = arguments;
        let (mut depth, mut start) = (0, 0);
        loop {
            let mut token = self.next_unexpanded()?;
            let is_last = parameters.is_variadic && written.len() + 1 == parameters.names.len();
            if token.is_end() {
                let text = self.spellings.text(name.spelling);
                return self
                    .fail(name.span, format!("missing ')' after the arguments of macro '{text}'"));
            } else if depth == 1 && (token.is(b')') || (token.is(b',') && !is_last)) {
                written.push(mem::replace(&mut start, tokens.len())..tokens.len());
                if token.is(b')') {
                    return Ok(token.span);
                }
                continue;
            }
            if depth > 0 && token.kind != TokenKind::Comment {
                if token.follows_space() {
                    token.set_spacing(TokenFlags::FOLLOWS_SPACE);
                }
                tokens.push(token);
            }
            depth = depth + usize::from(token.is(b'(')) - usize::from(token.is(b')'));
            if depth > NESTING {
                return self.too_deep(token.span);
            }
        }
    }

    fn match_parameters(
        &mut self,
        name: &Token,
        definition: &Macro,
        parameters: &Parameters,
        arguments: &mut Arguments,
    ) -> Step {
        let (wanted, given) = (parameters.names.len(), arguments.written.len());
        let is_bare = given == 1 && arguments.tokens.is_empty();
        if parameters.is_variadic && given + 1 == wanted {
            arguments.written.push(0..0);
            arguments.omits_variadic = true;
            // A macro with `, ##` is itself an extension, so its use needs no further warning.
            if self.diagnostics.is_pedantic()
                && self.diagnostics.lacks(Standard::C23)
                && !definition
                    .body
                    .iter()
                    .any(|it| it.is_pasted && it.role == Role::Parameter(given as u32))
                && !self.sources.is_system(definition.span)
            {
                let text = "leaving out the variable arguments needs C23";
                self.diagnostics.extension(Warning::VariadicMacroArgumentsOmitted, name.span, text);
            }
        } else if is_bare && wanted <= 1 {
            arguments.omits_variadic = self.options.dialect.gnu;
        } else if given != wanted {
            let problem = if given < wanted { "few" } else { "many" };
            let at_least = if parameters.is_variadic { "at least " } else { "" };
            let message = format!(
                "too {problem} arguments to macro '{}': expected {at_least}{}, have {given}",
                self.spellings.text(name.spelling),
                wanted - usize::from(parameters.is_variadic),
            );
            let error = self.diagnostics.error(name.span, message);
            error.label(definition.span, "the macro is defined here");
            if given > wanted && arguments.tokens.iter().any(|token| token.is(b'{')) {
                error.help("a comma inside braces separates arguments; add parentheses around it");
            }
            return Err(Interrupt::Error);
        }
        arguments.expanded.resize(wanted, None);
        Ok(())
    }
}
