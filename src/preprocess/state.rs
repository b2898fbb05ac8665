//! The state that all parts of the preprocessor share, its main loop, and its error handling.

use std::{path::Path, rc::Rc};

use bumpalo::Bump;

use super::{
    Capabilities, Definitions, Input, Language, Options, Spelling, Spellings, TextOptions, Token,
    TokenFlags, TokenKind,
    definition::{Macro, Macros},
    expand::Expander,
    files::OpenFile,
    headers::Headers,
    lexer::Lexer,
    scan::{self, Rules},
};
use crate::{
    diagnostics::{Diagnostic, Diagnostics, Kind, Warning},
    literal,
    source::{FileId, SourceMap, Span, Text},
    support::{HashMap, HashSet},
};

/// Why a step gave no result. The cause has been reported.
#[derive(Clone, Copy, Debug)]
pub enum Interrupt {
    /// The directive or macro use is given up.
    Error,
    Fatal,
}

pub type Step<T = ()> = Result<T, Interrupt>;

impl Interrupt {
    /// Goes on with a default after an error that is not fatal.
    pub fn recover<T: Default>(step: Step<T>) -> Step<T> {
        match step {
            Err(Self::Error) => Ok(T::default()),
            other => other,
        }
    }
}

pub struct Preprocessor<'a> {
    pub options: &'a Options,
    /// Present when the output is to be printed.
    pub text_options: Option<TextOptions>,
    pub capabilities: &'a dyn Capabilities,
    pub main_path: &'a Path,
    pub rules: Rules,
    pub sources: &'a mut SourceMap,
    pub diagnostics: &'a mut Diagnostics,

    pub headers: Headers,
    pub file: OpenFile,
    pub includers: Vec<OpenFile>,
    /// Every reading of a file, in order.
    pub files_read: Vec<FileId>,

    pub spellings: Spellings,
    pub macros: Macros,
    /// By `#pragma push_macro`.
    pub saved_macros: HashMap<Spelling, Vec<Option<Rc<Macro>>>>,
    pub poisoned: HashSet<Spelling>,
    pub counter: u32,
    pub expander: Expander,
    pub output: Vec<Token>,
}

impl<'a> Preprocessor<'a> {
    /// Preprocesses `input` into `output`. There is no result after a fatal error.
    pub fn run(
        input: Input<'a>,
        text_options: Option<TextOptions>,
        sources: &'a mut SourceMap,
        diagnostics: &'a mut Diagnostics,
    ) -> Option<Self> {
        let rules = Rules::new(input.options);
        let nothing = Lexer::new(&Text::verbatim(b""), 0, rules, false);
        let mut preprocessor = Self {
            options: input.options,
            text_options,
            capabilities: input.capabilities,
            main_path: input.path,
            rules,
            sources,
            diagnostics,
            headers: Headers::new(&input.options.search_path),
            file: OpenFile::new(FileId::default(), nothing),
            includers: Vec::new(),
            files_read: Vec::new(),
            spellings: Spellings::default(),
            macros: Macros::default(),
            saved_macros: HashMap::default(),
            poisoned: HashSet::default(),
            counter: 0,
            expander: Expander::default(),
            output: Vec::new(),
        };
        preprocessor.read_all(&input).ok()?;
        let end = preprocessor.lex();
        preprocessor.output.push(end);
        Some(preprocessor)
    }

    /// Reads until the outermost open file ends.
    pub fn read_to_output(&mut self) -> Step {
        let pragma_operator = self.spellings.intern(b"_Pragma");
        loop {
            let token = self.next_expanded()?;
            match token.kind {
                TokenKind::End => return Ok(()),
                TokenKind::Other => self.stray(token)?,
                _ if token.spelling == pragma_operator => {
                    Interrupt::recover(self.pragma_operator(token))?
                }
                _ => self.output.push(token),
            }
        }
    }

    /// Deals with text that is no token of C. Only printed output can hold it.
    #[cold]
    fn stray(&mut self, token: Token) -> Step {
        let text = self.spellings.bytes(token.spelling);
        let quote = text.iter().find(|byte| matches!(byte, b'"' | b'\''));
        let message = match (quote, scan::first_character(text)) {
            (Some(&quote), _) => format!("missing terminating {} character", char::from(quote)),
            (_, Some(character)) if character.is_ascii_graphic() => {
                format!("stray '{character}' in program")
            }
            (_, Some(character)) if character.is_whitespace() || character.is_control() => {
                format!("unexpected invisible character U+{:04X}", u32::from(character))
            }
            (_, Some(character)) => {
                format!("unexpected character '{character}' (U+{:04X})", u32::from(character))
            }
            (_, None) => {
                format!("byte {:#04x} is not valid UTF-8; save the file as UTF-8", text[0])
            }
        };
        if self.text_options.is_none() {
            self.diagnostics.error(token.span, message);
            return self.check_error_limit();
        }
        if quote.is_some() && self.options.language != Language::Assembly {
            self.diagnostics.warn(Warning::InvalidPpToken, token.span, message);
        }
        self.output.push(token);
        Ok(())
    }

    pub fn prints_definitions(&self) -> bool {
        self.text_options.is_some_and(|options| options.definitions == Definitions::InPlace)
    }

    /// Keeps a directive in the output, on a line of its own.
    pub fn emit_directive(&mut self, head: &[u8], tokens: &[Token], span: Span) {
        let end = Token {
            kind: TokenKind::EndOfLine,
            flags: TokenFlags::empty(),
            spelling: Spelling::EMPTY,
            span,
        };
        let head = self.make_token(TokenKind::Pragma, head, end);
        let is_printed = self.text_options.is_some();
        let tokens = tokens.iter().filter(|token| is_printed || token.kind != TokenKind::Other);
        self.output.extend([&head].into_iter().chain(tokens).chain([&end]));
    }

    /// A token that stands where `place` does.
    pub fn make_token(&mut self, kind: TokenKind, text: &[u8], place: Token) -> Token {
        Token {
            kind,
            flags: place.spacing(),
            spelling: self.spellings.intern(text),
            span: place.span,
        }
    }

    pub fn make_number(&mut self, value: u32, place: Token) -> Token {
        self.make_token(TokenKind::Number, value.to_string().as_bytes(), place)
    }

    pub fn is(&self, token: &Token, text: &str) -> bool {
        self.spellings.bytes(token.spelling) == text.as_bytes()
    }

    /// The bytes of one or more string literals, which `tokens` must be.
    pub fn string_value(&mut self, tokens: &[Token], span: Span) -> Step<Vec<u8>> {
        if tokens.is_empty() || tokens.iter().any(|token| token.kind != TokenKind::String) {
            return self.fail(span, "expected a string literal");
        }
        let pieces = tokens.iter().map(|token| (self.spellings.bytes(token.spelling), token.span));
        Ok(literal::string(pieces, &Bump::new(), self.diagnostics).bytes.to_vec())
    }

    /// Reads a parenthesis that the operator `owner` needs.
    pub fn expect(&mut self, wanted: u8, owner: &Token) -> Step {
        let token = self.next_unexpanded()?;
        self.require(&token, wanted, owner)
    }

    pub fn require(&mut self, token: &Token, wanted: u8, owner: &Token) -> Step {
        if token.is(wanted) {
            return Ok(());
        }
        let name = self.spellings.text(owner.spelling);
        self.fail(owner.span, format!("missing '{}' after '{name}'", char::from(wanted)))
    }

    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>) -> Step<T> {
        self.diagnostics.error(span, message);
        self.check_error_limit().and(Err(Interrupt::Error))
    }

    pub fn check_error_limit(&self) -> Step {
        if self.diagnostics.is_full() { Err(Interrupt::Fatal) } else { Ok(()) }
    }

    pub fn abort<T>(&mut self, span: impl Into<Option<Span>>, message: String) -> Step<T> {
        self.diagnostics.report(Diagnostic::new(Kind::Fatal, span, message));
        Err(Interrupt::Fatal)
    }
}
