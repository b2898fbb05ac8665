//! Finds the syntax that the chosen standard lacks. This runs only for `-pedantic`.

use std::ops::Range;

use super::Builder;
use crate::{
    diagnostics::Warning::{self, *},
    dialect::Standard::{self, C11, C23, C99},
    syntax::{
        ast::{Control, TypeKeyword},
        grammar::{Cursor, Next, Rule},
        terminal::Terminal,
    },
};

/// Keywords by their spelling, each with the standard that brought it.
const KEYWORDS: &[(&str, Standard)] = &[
    ("_Bool", C99),
    ("_Complex", C99),
    ("_Alignas", C11),
    ("_Alignof", C11),
    ("_Atomic", C11),
    ("_Generic", C11),
    ("_Noreturn", C11),
    ("_Static_assert", C11),
    ("_Thread_local", C11),
    ("_BitInt", C23),
];

impl Builder<'_, '_> {
    /// Looks at the tokens and children of one node.
    pub(super) fn find_extensions(&mut self, rule: Option<Rule>, mut node: Cursor) {
        let (mut previous, mut follows_statement) = (Next::End, false);
        loop {
            let (next, position) = (node.peek(), node.position);
            match next {
                Next::End => break,
                Next::Token(terminal) => {
                    node.token();
                    if terminal == Terminal::Extension {
                        self.excuse(position..self.end_of_extension(rule, &node));
                    }
                    self.check_token(terminal, position);
                }
                Next::Child(inner) => self.find_extensions(Some(inner), node.child()),
            }
            self.check_part(rule, [previous, next], position);
            if rule == Some(Rule::block) && next == Next::Child(Rule::declaration) {
                if std::mem::take(&mut follows_statement) && self.diagnostics.lacks(C99) {
                    let text = "a declaration after a statement needs C99";
                    self.note(DeclarationAfterStatement, position, text);
                }
            } else {
                follows_statement |= next == Next::Child(Rule::unlabeled_statement);
            }
            previous = next;
        }
        if let Some(rule) = rule {
            self.check_whole(rule, node.start..node.end);
        }
    }

    fn check_token(&mut self, terminal: Terminal, position: usize) {
        let (text, terminals) = (self.input.text(position), &self.input.terminals);
        let long = Terminal::Type(TypeKeyword::Long);
        if let Some(&(_, standard)) = KEYWORDS.iter().find(|(word, _)| *word == text) {
            return self.needs(standard, position, &format!("'{text}'"));
        }
        match terminal {
            Terminal::Asm | Terminal::Typeof | Terminal::Inline if !text.starts_with('_') => {
                let since = if terminal == Terminal::Inline { C99 } else { C23 };
                if terminal == Terminal::Asm || self.diagnostics.lacks(since) {
                    let text = format!("'{text}' is an extension; '__{text}__' is always there");
                    self.note(LanguageExtensionToken, position, &text);
                }
            }
            Terminal::Type(TypeKeyword::AutoType) => {
                self.gnu(GnuAutoType, position, "'__auto_type'")
            }
            _ if terminal == long && terminals[position + 1] == long => self.long_long(position),
            Terminal::Number => self.check_number(&text.to_ascii_lowercase(), position),
            Terminal::Character | Terminal::String => self.check_quoted(position),
            Terminal::Identifier | Terminal::TypedefName if text.contains('$') => {
                self.gnu(DollarInIdentifierExtension, position, "'$' in a name");
            }
            _ => {}
        }
    }

    fn check_number(&mut self, text: &str, position: usize) {
        if text.starts_with("0b") {
            self.needs(C23, position, "a binary number");
        } else if text.starts_with("0x") && text.contains('p') {
            self.needs(C99, position, "a hexadecimal floating-point number");
        }
        if text.contains("ll") {
            self.long_long(position);
        } else if text.contains("wb") {
            self.needs(C23, position, "the suffix 'wb'");
        } else if text.contains(['i', 'j']) {
            self.note(C2yExtensions, position, "an imaginary number is an extension");
        }
    }

    fn check_quoted(&mut self, position: usize) {
        let spellings = &self.input.tokens.spellings;
        let (mut length, mut has_escape) = (0, false);
        for token in self.input.all_tokens(position) {
            let quoted = spellings.bytes(token.spelling);
            let mut bytes = quoted.iter().skip_while(|byte| byte.is_ascii_alphanumeric()).skip(1);
            while let Some(&byte) = bytes.next() {
                has_escape |= byte == b'\\' && matches!(bytes.next(), Some(b'e' | b'E'));
                length += usize::from(byte != b'"');
            }
        }
        if has_escape {
            self.gnu(Pedantic, position, "the escape '\\e'");
        }
        let most = if self.diagnostics.lacks(C99) { 509 } else { 4095 };
        // Escapes with digits were counted by their digits, so the decoded string has the last word.
        if length > most && self.string_at(position).bytes.len() > most {
            let text = format!("ISO C promises strings of only {most} characters");
            self.note(OverlengthStrings, position, &text);
        }
    }

    /// Checks a token or a child of `parent`, given the one before it.
    fn check_part(&mut self, parent: Option<Rule>, pair: [Next; 2], position: usize) {
        use {Next::*, Terminal::*};
        let Some(parent) = parent else { return };
        match (parent, pair) {
            (Rule::parenthesized, [_, Child(Rule::block)]) => {
                let warning = match self.input.token(position).span.is_from_macro() {
                    true => GnuStatementExpressionFromMacroExpansion,
                    false => GnuStatementExpression,
                };
                self.gnu(warning, position, "a statement expression");
            }
            (_, [Token(Question), Token(Colon)]) => {
                self.gnu(GnuConditionalOmittedOperand, position, "'?:' without a middle operand");
            }
            (_, [Token(Control(self::Control::Goto)), Token(Terminal::STAR)]) => {
                self.gnu(GnuLabelAsValue, position, "a computed 'goto'");
            }
            (Rule::label, [_, Token(Ellipsis)]) => {
                self.note(C2yExtensions, position, "a range of cases is an extension");
            }
            (Rule::designation, [_, Token(Ellipsis)]) => {
                self.gnu(GnuDesignator, position, "a range of elements");
            }
            (Rule::record, [_, Token(Semicolon)]) => self.gnu(ExtraSemi, position, "an extra ';'"),
            (Rule::enumeration, [Token(Comma), Token(CloseBrace)]) => {
                self.needs(C99, position - 1, "a comma after the last enumerator");
            }
            (Rule::enumeration, [_, Token(Colon)]) => {
                self.needs(C23, position, "an enum's underlying type");
            }
            (Rule::cast | Rule::size_query, [_, Child(Rule::initializer_list)]) => {
                self.needs(C99, position, "a compound literal");
            }
            (Rule::unlabeled_statement, [_, Child(Rule::declaration)]) => {
                self.needs(C99, position, "a declaration in 'for'");
            }
            (Rule::block, [Child(Rule::label), Child(Rule::declaration) | Token(CloseBrace)]) => {
                self.needs(C23, position, "a label without a statement");
            }
            (Rule::array_suffix, [_, Token(Qualifier(_) | Storage(_) | Terminal::STAR)]) => {
                self.needs(C99, position, "a qualifier, 'static' or '*' in brackets");
            }
            (Rule::attribute_lists, [Token(OpenBracket), Token(OpenBracket)]) => {
                self.needs(C23, position - 1, "an attribute in '[[ ]]'");
            }
            (Rule::generic_selection, [Token(OpenParen), Child(Rule::type_name)]) => {
                self.note(C2yExtensions, position, "a type as the operand is an extension");
            }
            _ => {}
        }
    }

    fn check_whole(&mut self, rule: Rule, Range { start, end }: Range<usize>) {
        use Terminal::*;
        match (rule, &self.input.terminals[start..end]) {
            (Rule::external_declaration, [Semicolon]) => self.gnu(ExtraSemi, start, "an extra ';'"),
            (Rule::initializer_list, [_, _]) => self.needs(C23, start, "an empty initializer"),
            (Rule::label_address, _) => self.gnu(GnuLabelAsValue, start, "the address of a label"),
            (Rule::static_assertion, tokens) if !matches!(tokens, [.., Comma, String, _, _]) => {
                self.needs(C23, start, "a static assertion without a message");
            }
            (Rule::designation, [.., Colon | CloseBracket]) => {
                self.gnu(GnuDesignator, start, "a designator without '='");
            }
            (Rule::designation, _) if self.diagnostics.lacks(C99) => {
                self.note(C99Designator, start, "a designator needs C99");
            }
            (Rule::function_suffix, [_, _]) if self.diagnostics.lacks(C23) => {
                self.note(StrictPrototypes, start, "'()' gives no prototype; write '(void)'");
            }
            _ => {}
        }
    }

    /// Where the declaration or the operand ends that follows an `__extension__`.
    fn end_of_extension(&self, parent: Option<Rule>, rest: &Cursor) -> usize {
        use Terminal::*;
        let is_operand =
            matches!(parent, Some(Rule::expression | Rule::assignment_expression | Rule::cast));
        let (mut depth, mut has_operand) = (0_u32, false);
        let ends_it = |terminal: &Terminal| {
            match terminal {
                OpenParen | OpenBracket | OpenBrace => depth += 1,
                CloseParen | CloseBracket | CloseBrace if depth == 0 => return true,
                CloseParen | CloseBracket | CloseBrace => depth -= 1,
                _ if depth > 0 => {}
                Semicolon => return true,
                Binary(_) | Assign(_) | Comma | Question | Colon => {
                    return is_operand && has_operand;
                }
                _ => {}
            }
            has_operand = true;
            false
        };
        let terminals = &self.input.terminals[rest.position..rest.end];
        rest.position + terminals.iter().position(ends_it).unwrap_or(terminals.len())
    }

    fn excuse(&mut self, positions: Range<usize>) {
        self.diagnostics.excuse_extensions(self.span_of(positions), self.sources);
    }

    fn long_long(&mut self, position: usize) {
        if self.diagnostics.lacks(C99) {
            self.note(LongLong, position, "'long long' needs C99");
        }
    }

    fn needs(&mut self, standard: Standard, position: usize, what: &str) {
        self.diagnostics.later_feature(standard, self.input.token(position).span, what);
    }

    fn gnu(&mut self, warning: Warning, position: usize, what: &str) {
        self.note(warning, position, &format!("{what} is a GNU extension"));
    }

    fn note(&mut self, warning: Warning, position: usize, message: &str) {
        self.diagnostics.extension(warning, self.input.token(position).span, message);
    }
}
