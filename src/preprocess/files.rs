//! The stack of open files, and the ones that are read before the main file.

use std::{mem, path::Path, sync::Arc};

use super::{
    Input, Language, MacroFlag, Preprocessor, Step, Token, TokenFlags, TokenKind,
    conditional::Conditional,
    headers::{Found, HeaderId},
    include::HeaderName,
    lexer::Lexer,
};
use crate::{
    source::{self, FileId, Span, Text},
    support::limits::INCLUDE_DEPTH,
};

/// How many files may be read. Headers that each include the next twice would never end.
const INCLUSIONS: usize = 1_000_000;

pub struct OpenFile {
    pub id: FileId,
    pub lexer: Lexer,
    pub header: Option<HeaderId>,
    /// The place in the search path where it was found.
    pub directory: Option<usize>,
    pub conditionals: Vec<Conditional>,
}

impl OpenFile {
    pub fn new(id: FileId, lexer: Lexer) -> Self {
        Self { id, lexer, header: None, directory: None, conditionals: Vec::new() }
    }
}

impl Preprocessor<'_> {
    /// Reads the predefined macros, those of the command line, the forced includes and the input.
    pub(super) fn read_all(&mut self, input: &Input) -> Step {
        let options = self.options;
        if options.language != Language::Preprocessed {
            self.define_builtins();
            self.read_root("<built-in>", options.predefined.as_bytes(), true)?;
            let flags: Vec<u8> = options.macro_flags.iter().flat_map(flag_directive).collect();
            self.read_root("<command line>", &flags, false)?;
            for path in &options.macro_includes {
                let printed = self.output.len();
                self.read_forced(path)?;
                self.output.truncate(printed);
            }
            options.forced_includes.iter().try_for_each(|path| self.read_forced(path))?;
        }
        let text =
            Text::new(input.bytes).or_else(|error| self.unreadable(input.path, error, None))?;
        self.file = self.open(input.path.into(), text, None, false)?;
        if let Some(found) = self.headers.at(input.path.into(), false) {
            self.headers[found.id].was_entered = true;
            self.file.header = Some(found.id);
        }
        self.read_to_output()
    }

    fn read_root(&mut self, name: &str, text: &[u8], is_system: bool) -> Step {
        self.file = self.open(Path::new(name).into(), Text::verbatim(text), None, is_system)?;
        self.read_to_output()
    }

    /// Reads a file as if the command line, which is the open file, included it.
    fn read_forced(&mut self, path: &Path) -> Step {
        let span = self.sources.file(self.file.id).span().after();
        let name = HeaderName { path: path.into(), is_angled: false, span };
        match self.find_header(&name, false) {
            Some(found) => self.enter_header(found, span)?,
            None => self.missing_header(&name)?,
        }
        self.read_to_output()
    }

    /// The next token of the open files, with directives obeyed.
    #[inline]
    pub(super) fn next_in_file(&mut self) -> Step<Token> {
        loop {
            let token = self.lex();
            if token.is(b'#')
                && token.flags.contains(TokenFlags::STARTS_LINE)
                && !self.file.lexer.in_directive
            {
                if self.directive(token)? {
                    // `#embed` leaves tokens behind.
                    if !self.expander.is_idle() {
                        return self.next_unexpanded();
                    }
                    continue;
                }
            } else if token.kind == TokenKind::End && self.leave_file() {
                continue;
            } else if !self.poisoned.is_empty() && self.poisoned.contains(&token.spelling) {
                let name = self.spellings.text(token.spelling);
                self.diagnostics.error(token.span, format!("use of poisoned identifier '{name}'"));
            }
            return Ok(token);
        }
    }

    /// The next token of the innermost file, whatever it is.
    #[inline]
    pub(super) fn lex(&mut self) -> Token {
        self.file.lexer.next(&mut self.spellings)
    }

    pub(super) fn enter_header(&mut self, found: Found, span: Span) -> Step {
        self.headers.depend_on(&found);
        let header = &mut self.headers[found.id];
        let is_repeat = mem::replace(&mut header.was_entered, true) && header.is_once;
        if is_repeat || header.guard.is_some_and(|guard| self.macros.get(guard).is_some()) {
            return Ok(());
        }
        if self.includers.len() >= INCLUDE_DEPTH {
            return self
                .abort(span, format!("#include nested deeper than the limit of {INCLUDE_DEPTH}"));
        } else if self.files_read.len() > INCLUSIONS {
            return self
                .abort(span, format!("#include read more than the limit of {INCLUSIONS} files"));
        }
        let text = self
            .headers
            .text(&found)
            .or_else(|error| self.unreadable(&found.path, error, Some(span)))?;
        let file =
            self.open(found.path, text, Some(self.sources.user_span(span)), found.is_system)?;
        let file = OpenFile { header: Some(found.id), directory: found.directory, ..file };
        self.includers.push(mem::replace(&mut self.file, file));
        Ok(())
    }

    fn open(
        &mut self,
        path: Arc<Path>,
        text: Text,
        included_at: Option<Span>,
        is_system: bool,
    ) -> Step<OpenFile> {
        let added = self.sources.add_included(path.clone(), text.clone(), included_at, is_system);
        let id =
            added.or_else(|error: source::Error| self.unreadable(&path, error, included_at))?;
        self.files_read.push(id);
        let trigraphs = self.options.trigraphs && self.options.language != Language::Preprocessed;
        let mut lexer =
            Lexer::new(&text, self.sources.file(id).span().start, self.rules, trigraphs);
        lexer.keeps_comments = self.text_options.is_some_and(|options| options.keeps_comments);
        Ok(OpenFile::new(id, lexer))
    }

    /// Closes the innermost file. It is false if no other is open.
    fn leave_file(&mut self) -> bool {
        for problem in self.file.lexer.problems.drain(..) {
            self.diagnostics.report(problem);
        }
        if let Some(conditional) = mem::take(&mut self.file.conditionals).pop() {
            self.diagnostics
                .error(conditional.span, "unterminated conditional directive")
                .help("add an #endif");
        }
        self.includers.pop().map(|includer| self.file = includer).is_some()
    }

    pub(super) fn unreadable<T>(
        &mut self,
        path: &Path,
        error: impl std::error::Error,
        span: Option<Span>,
    ) -> Step<T> {
        self.abort(span, format!("cannot read '{}': {error}", path.display()))
    }
}

/// The line that `-D` or `-U` stands for.
fn flag_directive(flag: &MacroFlag) -> Vec<u8> {
    let (MacroFlag::Define(text) | MacroFlag::Undefine(text)) = flag;
    let line = text.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let mut parts = line.splitn(2, |&byte| byte == b'=');
    let (name, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"1"));
    // A final backslash must not splice the next flag's line to this one.
    let ending: &[u8] = if body.trim_ascii_end().ends_with(b"\\") { b"/**/\n" } else { b"\n" };
    match flag {
        MacroFlag::Define(_) => [b"#define ", name, b" ", body, ending].concat(),
        MacroFlag::Undefine(_) => [b"#undef ", name, ending].concat(),
    }
}
