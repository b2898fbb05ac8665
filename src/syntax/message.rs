//! Makes the message for a syntax error, from where pest stopped and which rules failed there.

use super::{
    ast::Control,
    grammar::{Rule, missing_literal},
    input::Input,
    outline::{Item, ItemKind},
    terminal::Terminal,
};
use crate::{diagnostics::Diagnostics, source::Span};

pub struct SyntaxError {
    /// The innermost item around the error.
    pub item: Item,
    pub position: usize,
    pub expected: Vec<Rule>,
}

impl SyntaxError {
    pub fn report(&self, input: &Input, diagnostics: &mut Diagnostics) {
        let report = Report { error: self, input, found: input.terminals[self.position] };
        if !report.misplaced_construct(diagnostics) {
            report.missing_part(diagnostics);
        }
    }

    fn expects(&self, rules: &[Rule]) -> bool {
        self.expected.iter().any(|rule| rules.contains(rule))
    }

    fn expects_literal(&self, literal: &str) -> bool {
        self.expected.iter().any(|&rule| missing_literal(rule) == Some(literal))
    }
}

/// What could have stood at the error, from the most telling to the least.
const PHRASES: &[(&[Rule], &str)] = &[
    (&[Rule::statement, Rule::unlabeled_statement], "a statement"),
    (&[Rule::external_declaration], "a declaration"),
    (&[Rule::member_declaration], "a member declaration"),
    (&[Rule::expression, Rule::assignment_expression, Rule::parenthesized], "an expression"),
    (&[Rule::parameter], "a parameter declaration"),
    (&[Rule::type_name, Rule::specifiers, Rule::association], "a type"),
    (&[Rule::declarator, Rule::enumerator, Rule::name], "a name"),
    (&[Rule::string, Rule::asm_operand], "a string literal"),
];

/// The tokens that could have stood there, likewise.
const LITERALS: [&str; 9] = ["while", ")", "]", "}", ";", ":", "=", ",", "("];

struct Report<'r> {
    error: &'r SyntaxError,
    input: &'r Input<'r>,
    found: Terminal,
}

impl Report<'_> {
    /// Reports something that is well formed but cannot stand here, if that is the error.
    fn misplaced_construct(&self, diagnostics: &mut Diagnostics) -> bool {
        let SyntaxError { item, position, .. } = *self.error;
        let is_first = position == item.start;
        let text = self.input.text(position);
        let (message, help) = match self.found {
            Terminal::Stray if text == "@" => (
                "stray '@' in the program".into(),
                Some("if a table declares it as an operator, load that with '--builtins'"),
            ),
            Terminal::Stray => (format!("stray '{text}' in the program"), None),
            Terminal::Pragma => (
                "this pragma cannot stand inside a declaration or an expression".into(),
                Some("move it before the declaration or statement"),
            ),
            Terminal::CloseBrace if is_first => ("this '}' closes no '{'".into(), None),
            Terminal::Control(_) if is_first && self.is_at_file_scope() => (
                format!("'{text}' is outside any function"),
                Some("look for an extra '}' above that ends the function early"),
            ),
            Terminal::Control(Control::Else) if is_first => (
                "'else' without a previous 'if'".into(),
                Some("a branch of several statements needs braces, with no ';' after the '}'"),
            ),
            Terminal::OpenBrace if self.is_nested_function() => (
                "a function cannot be defined here".into(),
                Some("nested functions are not supported: define it at file scope"),
            ),
            Terminal::OpenBrace if self.is_declaration() && self.error.expects_literal(";") => (
                "expected '=' or a parameter list before '{'".into(),
                Some("an initializer follows '=', and a function without parameters has '(void)'"),
            ),
            _ if item.kind == ItemKind::Statement && self.found_starts_type() && self.is_body() => {
                (
                    "expected a statement, found a declaration".into(),
                    Some("put braces around the declaration"),
                )
            }
            _ => return false,
        };
        diagnostics.error(self.found_span(), message).help.extend(help.map(String::from));
        true
    }

    fn missing_part(&self, diagnostics: &mut Diagnostics) {
        let error = self.error;
        let literal = LITERALS.into_iter().find(|literal| error.expects_literal(literal));
        let phrase = PHRASES.iter().find(|(rules, _)| error.expects(rules)).map(|entry| entry.1);
        // Where the item breaks off, what would have ended it is a better guess than more of it.
        let breaks_off = error.position == error.item.end;
        let is_new_line = self.input.starts_line(error.position);
        let ends_list = breaks_off || self.found == Terminal::Semicolon;
        match (literal, phrase) {
            (Some(literal @ ";"), Some("a name")) if breaks_off && is_new_line => {
                self.literal(literal, diagnostics)
            }
            (Some(literal @ "}"), _) if ends_list => self.literal(literal, diagnostics),
            (_, Some(phrase)) => self.phrase(phrase, diagnostics),
            (Some(literal), None) => self.literal(literal, diagnostics),
            (None, None) => {
                diagnostics
                    .error(self.found_span(), format!("unexpected {}", self.describe_found()));
            }
        }
    }

    fn phrase(&self, phrase: &str, diagnostics: &mut Diagnostics) {
        let position = self.error.position;
        let message = format!("expected {phrase}, found {}", self.describe_found());
        let diagnostic = diagnostics.error(self.found_span(), message);
        let is_keyword = self.input.is_word(position) && self.found != Terminal::Identifier;
        if phrase == "a name" && is_keyword && self.found != Terminal::TypedefName {
            diagnostic.help(format!("'{}' is a keyword", self.input.text(position)));
        } else if phrase == "an expression" && self.found == Terminal::OpenBrace {
            diagnostic.help("outside an initializer, a list in braces needs a type: '(type){...}'");
        } else if phrase == "an expression" && self.found_starts_type() {
            diagnostic.help("a type needs parentheses here, as in '(type)value' or 'sizeof(type)'");
        }
    }

    fn literal(&self, literal: &str, diagnostics: &mut Diagnostics) {
        let position = self.error.position;
        if literal == ";" {
            if matches!(self.found, Terminal::CloseParen | Terminal::CloseBracket)
                && self.unclosed_bracket().is_none()
            {
                let message = format!("extra '{}'", self.input.text(position));
                diagnostics.error(self.found_span(), message).help("remove it");
            } else {
                diagnostics.error(self.gap(), format!("expected ';' after {}", self.construct()));
            }
            return;
        }
        let span = if self.input.starts_line(position) { self.gap() } else { self.found_span() };
        let message = format!("expected '{literal}' before {}", self.describe_found());
        let diagnostic = diagnostics.error(span, message);
        if literal == "}" && self.error.item.kind == ItemKind::Function {
            diagnostic.help("the '}' that is missing may be that of any block in this function");
        }
        if let (")" | "]" | "}", Some(opening)) = (literal, self.unclosed_bracket()) {
            let caption = format!("to match this '{}'", self.input.text(opening));
            diagnostic.label(self.input.token(opening).span, caption);
            let continues_list = matches!(
                self.found,
                Terminal::Identifier | Terminal::Number | Terminal::Character | Terminal::String
            );
            if continues_list && position < self.error.item.end {
                diagnostic.help("if the list goes on, a ',' or an operator is missing here");
            }
        }
    }

    /// What the missing `;` would have ended.
    fn construct(&self) -> String {
        let start = self.error.item.start;
        match self.input.terminals[start] {
            Terminal::Control(Control::For) => "this part of the 'for'".into(),
            Terminal::Control(Control::Do) => "the 'do' loop".into(),
            Terminal::Control(Control::Case | Control::Default) => "the statement".into(),
            Terminal::Control(_) | Terminal::Asm => {
                format!("the '{}' statement", self.input.text(start))
            }
            Terminal::StaticAssert => "the static assertion".into(),
            _ if self.error.item.kind == ItemKind::Member => "the member".into(),
            _ if self.is_declaration() => "the declaration".into(),
            _ => "the expression".into(),
        }
    }

    fn is_at_file_scope(&self) -> bool {
        matches!(self.error.item.kind, ItemKind::External | ItemKind::Function)
    }

    fn is_declaration(&self) -> bool {
        let first = self.input.terminals[self.error.item.start];
        self.is_at_file_scope()
            || first.is_specifier()
            || matches!(first, Terminal::TypedefName | Terminal::LocalLabels)
    }

    /// Whether the error is where a statement should begin.
    fn is_body(&self) -> bool {
        self.error.expects(&[Rule::statement, Rule::unlabeled_statement])
    }

    fn is_nested_function(&self) -> bool {
        !self.is_at_file_scope()
            && self.is_declaration()
            && self.error.expects_literal(";")
            && self.input.terminals[self.error.position - 1] == Terminal::CloseParen
    }

    fn found_starts_type(&self) -> bool {
        self.found.is_specifier() || self.found == Terminal::TypedefName
    }

    /// The position of the innermost bracket of the item that is open at the error.
    fn unclosed_bracket(&self) -> Option<usize> {
        use Terminal::*;
        let mut open = Vec::new();
        for position in self.error.item.start..self.error.position {
            let opening = match self.input.terminals[position] {
                OpenParen | OpenBracket | OpenBrace => {
                    open.push(position);
                    continue;
                }
                CloseParen => OpenParen,
                CloseBracket => OpenBracket,
                CloseBrace => OpenBrace,
                // Brackets that an earlier, faulty statement left open are no longer of interest.
                Semicolon if self.error.expects_literal("}") => {
                    while open.pop_if(|last| self.input.terminals[*last] != OpenBrace).is_some() {}
                    continue;
                }
                _ => continue,
            };
            open.pop_if(|last| self.input.terminals[*last] == opening);
        }
        open.pop()
    }

    fn describe_found(&self) -> String {
        let text = self.input.text(self.error.position);
        match self.found {
            Terminal::End => "the end of the file".into(),
            Terminal::String => "a string literal".into(),
            Terminal::Character => "a character constant".into(),
            Terminal::TypedefName => format!("the type name '{text}'"),
            _ => format!("'{text}'"),
        }
    }

    fn found_span(&self) -> Span {
        match self.found {
            Terminal::End => self.gap(),
            _ => self.input.token(self.error.position).span,
        }
    }

    /// The place just after the last token that matched.
    fn gap(&self) -> Span {
        self.input.last_span(self.error.position.saturating_sub(1)).after()
    }
}
