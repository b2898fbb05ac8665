//! `#embed` and `__has_embed`: a file's bytes as a list of integers.

use super::{Preprocessor, Step, Token, TokenFlags, TokenKind, builtin::bare, headers::Found};
use crate::source::Span;

/// A file may not give more tokens than this many bytes do.
const LARGEST: u64 = 64 << 20;

#[derive(Default)]
struct Parameters {
    limit: Option<u64>,
    prefix: Vec<Token>,
    suffix: Vec<Token>,
    if_empty: Vec<Token>,
    unknown: Option<Token>,
}

impl Preprocessor<'_> {
    pub(super) fn embed(&mut self, hash: Token) -> Step {
        let name = self.header_name()?;
        let (parameters, last) = self.embed_parameters()?;
        if let Some(token) = parameters.unknown.or(Some(last).filter(|last| !last.is_end())) {
            let text = self.spellings.text(token.spelling);
            return self.fail(token.span, format!("unknown #embed parameter '{text}'"));
        }
        let Some(found) = self.find_header(&name, false) else { return self.missing_header(&name) };
        let bytes = self.embedded_bytes(&found, parameters.limit, name.span)?;

        let place = Token { flags: TokenFlags::empty(), span: name.span, ..hash };
        let mut tokens = parameters.if_empty;
        if !bytes.is_empty() {
            let comma = self.make_token(TokenKind::Punctuator, b",", place);
            let numbers: Vec<_> = (0..256).map(|value| self.make_number(value, place)).collect();
            tokens = parameters.prefix;
            tokens.extend(bytes.iter().flat_map(|&byte| [comma, numbers[byte as usize]]).skip(1));
            tokens.extend(parameters.suffix);
        }
        tokens.iter_mut().take(1).for_each(|first| first.set_spacing(TokenFlags::STARTS_LINE));
        self.end_directive();
        self.expander.insert(&tokens);
        Ok(())
    }

    /// 0 for a missing file or an unknown parameter, 2 for an empty result, and otherwise 1.
    pub(super) fn has_embed(&mut self) -> Step<u32> {
        let name = self.header_name()?;
        let (parameters, last) = self.embed_parameters()?;
        if !last.is(b')') {
            return self.fail(last.span, "missing ')' after '__has_embed'");
        }
        let found = self.find_header(&name, false).filter(|_| parameters.unknown.is_none());
        let Some(found) = found else { return Ok(0) };
        let limit = parameters.limit.unwrap_or(1).min(1);
        Ok(if self.embedded_bytes(&found, Some(limit), name.span)?.is_empty() { 2 } else { 1 })
    }

    fn embedded_bytes(&mut self, found: &Found, limit: Option<u64>, span: Span) -> Step<Vec<u8>> {
        self.headers.depend_on(found);
        let bytes = self.headers.read(found, Some(limit.unwrap_or(u64::MAX).min(LARGEST + 1)));
        let bytes = bytes.or_else(|error| self.unreadable(&found.path, error, Some(span)))?;
        if bytes.len() as u64 > LARGEST {
            return self.abort(span, format!("#embed exceeds the limit of {} MiB", LARGEST >> 20));
        }
        Ok(bytes)
    }

    /// Reads the parameters, and gives the token after them too.
    fn embed_parameters(&mut self) -> Step<(Parameters, Token)> {
        let mut parameters = Parameters::default();
        let mut next = self.next_expanded()?;
        while next.kind == TokenKind::Identifier {
            let name = next;
            let text = bare(self.spellings.symbol(name.spelling).as_str());
            next = self.next_expanded()?;
            while self.is(&next, "::") {
                self.next_expanded()?;
                next = self.next_expanded()?;
            }
            if !matches!(text, "limit" | "prefix" | "suffix" | "if_empty") {
                parameters.unknown = Some(name);
                if !next.is(b'(') {
                    continue;
                }
            }
            self.require(&next, b'(', &name)?;
            match text {
                "limit" => {
                    let (limit, closing) = self.evaluate()?;
                    self.require(&closing, b')', &name)?;
                    parameters.limit = Some(limit);
                }
                "prefix" => parameters.prefix = self.balanced_tokens(&name)?,
                "suffix" => parameters.suffix = self.balanced_tokens(&name)?,
                _ => parameters.if_empty = self.balanced_tokens(&name)?,
            }
            next = self.next_expanded()?;
        }
        Ok((parameters, next))
    }

    /// Reads up to the parenthesis that closes the one just read.
    fn balanced_tokens(&mut self, name: &Token) -> Step<Vec<Token>> {
        let (mut tokens, mut depth) = (Vec::new(), 1usize);
        loop {
            let token = self.next_unexpanded()?;
            depth = depth + usize::from(token.is(b'(')) - usize::from(token.is(b')'));
            if depth == 0 || token.is_end() {
                return self.require(&token, b')', name).map(|()| tokens);
            }
            tokens.push(token);
        }
    }
}
