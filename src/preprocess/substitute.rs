//! Builds the expansion of one macro use from its body and arguments, with `#` and `##`.

use std::{mem, ops::Range};

use super::{
    Language, Preprocessor, Spelling, Step, Token, TokenFlags, TokenKind,
    definition::{Element, Macro, Role},
    expand::Arguments,
    lexer,
};
use crate::{
    diagnostics::Warning,
    source::{Origin, Span},
};

/// One macro use.
struct Call<'c> {
    arguments: &'c mut Arguments,
    /// The position of the variable arguments.
    variadic: Option<usize>,
    origin: Origin,
}

impl Preprocessor<'_> {
    pub(super) fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &mut Arguments,
        origin: Origin,
        output: &mut Vec<Token>,
    ) -> Step {
        let parameters = definition.parameters.as_ref().filter(|list| list.is_variadic);
        let variadic = parameters.map(|list| list.names.len() - 1);
        self.substitute_elements(
            &definition.body,
            &mut Call { arguments, variadic, origin },
            output,
        )?;
        remove_placemarkers(output);
        Ok(())
    }

    fn substitute_elements(
        &mut self,
        mut elements: &[Element],
        call: &mut Call,
        output: &mut Vec<Token>,
    ) -> Step {
        let mut previous = Span::default();
        while let Some((element, rest)) = elements.split_first() {
            let token =
                Token { span: Span { origin: call.origin, ..element.token.span }, ..element.token };
            let (start, mut is_pasted) = (output.len(), element.is_pasted);
            let mut spacing = token.spacing();
            elements = rest;
            match element.role {
                Role::Text => output.push(token),
                Role::Parameter(position) => {
                    let position = position as usize;
                    let is_operand = is_pasted
                        || element.is_stringified
                        || rest.first().is_some_and(|next| next.is_pasted);
                    let range = self.argument(call.arguments, position, is_operand)?;
                    // GNU's `, ## __VA_ARGS__` pastes nothing, and drops a comma that would dangle.
                    if is_pasted && call.variadic == Some(position) && output[start - 1].is(b',') {
                        let text = "', ##' is a GNU extension";
                        let warning = Warning::GnuZeroVariadicMacroArguments;
                        self.diagnostics.extension(warning, element.token.span, text);
                        is_pasted = false;
                        let first = call.arguments.tokens[range.clone()].first();
                        spacing = first.map_or(TokenFlags::empty(), Token::spacing);
                        if call.arguments.omits_variadic {
                            output[start - 1] = placemarker(Token { flags: spacing, ..token });
                        }
                    }
                    output.extend_from_slice(&call.arguments.tokens[range]);
                    self.check_size(output.len(), token.span)?;
                }
                Role::Optional(length) => {
                    let inside;
                    (inside, elements) = rest.split_at(length as usize);
                    if let Some(position) = call.variadic
                        && !self.argument(call.arguments, position, false)?.is_empty()
                    {
                        self.substitute_elements(inside, call, output)?;
                    }
                }
            }
            if element.is_stringified {
                let string = self.stringify(output.split_off(start), token)?;
                output.push(string);
            } else if output.len() == start {
                output.push(placemarker(token));
            }
            output[start].set_spacing(spacing);
            if is_pasted {
                let span = Span { start: previous.start, ..token.span };
                if let Some(pasted) = self.paste(output[start - 1], output[start], span)? {
                    output[start - 1] = pasted;
                    output.remove(start);
                } else {
                    output[start].set_spacing(TokenFlags::empty());
                }
            } else {
                previous = token.span;
            }
        }
        Ok(())
    }

    /// Where an argument's tokens are: as written for an operand of `#` or `##`, else expanded.
    fn argument(
        &mut self,
        arguments: &mut Arguments,
        position: usize,
        is_operand: bool,
    ) -> Step<Range<usize>> {
        let written = arguments.written[position].clone();
        Ok(match &mut arguments.expanded[position] {
            _ if is_operand => written,
            Some(expanded) => expanded.clone(),
            unknown => unknown.insert(self.expand_range(&mut arguments.tokens, written)?).clone(),
        })
    }

    fn stringify(&mut self, mut tokens: Vec<Token>, place: Token) -> Step<Token> {
        remove_placemarkers(&mut tokens);
        let mut text = vec![b'"'];
        for (index, token) in tokens.iter().enumerate() {
            text.extend((index > 0 && token.follows_space()).then_some(b' '));
            let is_literal = matches!(token.kind, TokenKind::String | TokenKind::Character);
            for &byte in self.spellings.written(token) {
                text.extend((byte == b'"' || (byte == b'\\' && is_literal)).then_some(b'\\'));
                text.push(byte);
            }
            self.check_size(text.len(), place.span)?;
        }
        // A lone backslash at the end would escape the closing quote.
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            text.pop();
        }
        text.push(b'"');
        self.spend(text.len(), place.span)?;
        Ok(self.make_token(TokenKind::String, &text, place))
    }

    /// The token that two make together, if they make one.
    fn paste(&mut self, left: Token, mut right: Token, span: Span) -> Step<Option<Token>> {
        if right.is_end() {
            return Ok(Some(left));
        } else if left.is_end() {
            right.set_spacing(left.spacing());
            return Ok(Some(right));
        }
        let text = [self.spellings.written(&left), self.spellings.written(&right)].concat();
        self.spend(text.len(), span)?;
        let (kind, length) = self.rules.scan(&text);
        if length == text.len() {
            let (spelling, flags) = lexer::spell(kind, &text, &mut self.spellings);
            return Ok(Some(Token { kind, flags: flags | left.spacing(), spelling, span }));
        }
        if self.options.language != Language::Assembly {
            let text = String::from_utf8_lossy(&text);
            self.diagnostics
                .error(span, format!("pasting formed '{text}', an invalid preprocessing token"))
                .help("remove the '##': only the parts of one token need it");
        }
        Ok(None)
    }
}

/// What stands for an empty operand until the pasting is done.
fn placemarker(place: Token) -> Token {
    Token { kind: TokenKind::End, spelling: Spelling::EMPTY, ..place }
}

fn remove_placemarkers(tokens: &mut Vec<Token>) {
    let mut spacing = TokenFlags::empty();
    tokens.retain_mut(|token| {
        token.flags |= mem::take(&mut spacing);
        if token.is_end() {
            spacing = token.spacing();
        }
        !token.is_end()
    });
}
