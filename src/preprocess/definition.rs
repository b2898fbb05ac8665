//! Macros: what `#define` makes, and the table that holds them.

use std::{cell::Cell, rc::Rc};

use super::{
    Language, Preprocessor, Spelling, Spellings, Step, Token, TokenFlags, TokenKind,
    builtin::Builtin,
};
use crate::{diagnostics::Warning, dialect::Standard, source::Span, support::HashMap};

#[derive(Default)]
pub struct Macro {
    /// Of the name in the `#define`.
    pub span: Span,
    /// Present for a function-like macro.
    pub parameters: Option<Parameters>,
    pub body: Vec<Element>,
    pub builtin: Option<Builtin>,
    /// Set while its expansion is being read, when its name must not expand again.
    pub is_active: Cell<bool>,
}

#[derive(Default, PartialEq, Eq)]
pub struct Parameters {
    /// Ends with the name of the variable arguments, if there are any.
    pub names: Vec<Spelling>,
    pub is_variadic: bool,
}

/// An operand in a macro's body, with the operators in front of it.
#[derive(Clone, Copy)]
pub struct Element {
    /// Its spacing is that of the first operator.
    pub token: Token,
    pub role: Role,
    /// After `#`.
    pub is_stringified: bool,
    /// After `##`.
    pub is_pasted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Text,
    Parameter(u32),
    /// `__VA_OPT__`, with the number of the following elements that its parentheses hold.
    Optional(u32),
}

#[derive(Default)]
pub struct Macros {
    by_spelling: Vec<Option<Rc<Macro>>>,
    /// What each open `#pragma mcc hide_macros` has put aside.
    hidden: Vec<Vec<(Spelling, Rc<Macro>)>>,
}

impl Macros {
    #[inline]
    pub fn get(&self, name: Spelling) -> Option<&Rc<Macro>> {
        self.by_spelling.get(name.index())?.as_ref()
    }

    pub fn set(&mut self, name: Spelling, definition: Option<Rc<Macro>>) {
        if self.by_spelling.len() <= name.index() {
            self.by_spelling.resize(name.index() + 1, None);
        }
        self.by_spelling[name.index()] = definition;
    }

    /// Puts aside the macros whose names are not reserved, so that a header may use those names.
    pub fn hide(&mut self, spellings: &Spellings) {
        let take = |name: Spelling| {
            let place = self.by_spelling.get_mut(name.index())?;
            Some((name, place.take_if(|_| !spellings.bytes(name).starts_with(b"_"))?))
        };
        let taken = spellings.all().filter_map(take).collect();
        self.hidden.push(taken);
    }

    pub fn show(&mut self) {
        for (name, definition) in self.hidden.pop().unwrap_or_default() {
            self.set(name, Some(definition));
        }
    }

    /// The `#define` lines of all macros, sorted by name.
    pub fn describe(&self, spellings: &Spellings) -> Vec<u8> {
        let written = |name| Some((name, self.get(name).filter(|it| it.builtin.is_none())?));
        let mut defined: Vec<_> = spellings.all().filter_map(written).collect();
        defined.sort_by_key(|&(name, _)| spellings.bytes(name));
        let lines = defined.iter().map(|(name, definition)| definition.describe(*name, spellings));
        lines.flat_map(|line| line.into_iter().chain([b'\n'])).collect()
    }
}

impl Macro {
    /// The `#define` that would make this macro.
    fn describe(&self, name: Spelling, spellings: &Spellings) -> Vec<u8> {
        let mut text = [b"#define ", spellings.bytes(name)].concat();
        if let Some(Parameters { names, is_variadic }) = &self.parameters {
            let names: Vec<_> = names.iter().map(|&name| spellings.bytes(name)).collect();
            let list = names.join(&b',');
            let list = list.strip_suffix(b"__VA_ARGS__").unwrap_or(&list);
            let closing: &[u8] = if *is_variadic { b"...)" } else { b")" };
            text.extend([b"(", list, closing].concat());
        }
        text.push(b' ');
        let mut optional_end = None;
        for (index, element) in self.body.iter().enumerate() {
            let space: &[u8] = if element.token.follows_space() { b" " } else { b"" };
            text.extend(space);
            if element.is_pasted {
                text.extend([b"##", space].concat());
            }
            text.extend(element.is_stringified.then_some(b'#'));
            text.extend(spellings.written(&element.token));
            if let Role::Optional(length) = element.role {
                text.push(b'(');
                optional_end = Some(index + length as usize);
            }
            text.extend((optional_end == Some(index)).then_some(b')'));
        }
        text
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let essence = |Element { token, role, is_stringified, is_pasted }: &Element| {
            (token.spelling, token.follows_space(), *role, *is_stringified, *is_pasted)
        };
        self.parameters == other.parameters
            && self.body.iter().map(essence).eq(other.body.iter().map(essence))
    }
}

/// Where each parameter stands in the list.
type Positions = HashMap<Spelling, u32>;

impl Preprocessor<'_> {
    pub(super) fn define(&mut self) -> Step {
        let name = self.macro_name()?;
        self.note_definition(name);
        let mut definition = Macro { span: name.span, ..Macro::default() };
        let (mut first, mut positions) = (self.lex(), Positions::default());
        if first.is(b'(') && !first.follows_space() {
            definition.parameters = Some(self.parameters(&mut positions)?);
            first = self.lex();
        }
        first.set_spacing(TokenFlags::empty());
        self.body(first, &positions, &mut definition)?;

        match self.macros.get(name.spelling) {
            Some(old) if old.builtin.is_some() => {
                self.diagnostics.warn(
                    Warning::BuiltinMacroRedefined,
                    name.span,
                    "redefining builtin macro",
                );
            }
            Some(old) if !old.is_same_as(&definition) => {
                let message = format!("'{}' macro redefined", self.spellings.text(name.spelling));
                self.diagnostics
                    .warn(Warning::MacroRedefined, name.span, message)
                    .label(old.span, "previous definition is here");
            }
            _ => {}
        }
        if self.prints_definitions() {
            let line = definition.describe(name.spelling, &self.spellings);
            self.emit_directive(&line, &[], name.span);
        }
        self.macros.set(name.spelling, Some(Rc::new(definition)));
        Ok(())
    }

    pub(super) fn undefine(&mut self) -> Step {
        let name = self.macro_name()?;
        if self.macros.get(name.spelling).is_some_and(|old| old.builtin.is_some()) {
            self.diagnostics.warn(
                Warning::BuiltinMacroRedefined,
                name.span,
                "undefining builtin macro",
            );
        }
        if self.prints_definitions() {
            let line = [b"#undef ", self.spellings.bytes(name.spelling)].concat();
            self.emit_directive(&line, &[], name.span);
        }
        self.macros.set(name.spelling, None);
        self.expect_end_of_directive("undef")
    }

    pub(super) fn macro_name(&mut self) -> Step<Token> {
        let name = self.lex();
        match name.kind {
            TokenKind::EndOfLine => self.fail(name.span, "macro name missing"),
            _ if self.is(&name, "defined") => {
                self.fail(name.span, "'defined' cannot be used as a macro name")
            }
            TokenKind::Identifier => Ok(name),
            _ => self.fail(name.span, "macro name must be an identifier"),
        }
    }

    /// Reads what follows the opening parenthesis.
    fn parameters(&mut self, positions: &mut Positions) -> Step<Parameters> {
        let mut parameters = Parameters::default();
        loop {
            let mut token = self.lex();
            let span = token.span;
            let name = match token.kind {
                TokenKind::Identifier => std::mem::replace(&mut token, self.lex()).spelling,
                _ if self.is(&token, "...") => self.spellings.intern(b"__VA_ARGS__"),
                _ if token.is(b')') && positions.is_empty() => return Ok(parameters),
                _ => return self.fail(span, "expected a name in macro parameter list"),
            };
            if positions.insert(name, parameters.names.len() as u32).is_some() {
                let name = self.spellings.text(name);
                return self.fail(span, format!("duplicate macro parameter name '{name}'"));
            }
            parameters.names.push(name);
            if self.is(&token, "...") {
                if token.span != span {
                    let text = "a name for the variable arguments is a GNU extension";
                    self.diagnostics.extension(Warning::VariadicMacros, span, text);
                } else if self.options.dialect.standard < Standard::C99 {
                    let text = "a macro with variable arguments needs C99";
                    self.diagnostics.extension(Warning::VariadicMacros, span, text);
                }
                (parameters.is_variadic, token) = (true, self.lex());
            }
            if token.is(b')') {
                return Ok(parameters);
            } else if parameters.is_variadic || !token.is(b',') {
                return self.fail(token.span, "missing ')' in macro parameter list");
            }
        }
    }

    fn body(&mut self, mut token: Token, positions: &Positions, definition: &mut Macro) -> Step {
        let Macro { parameters, body, .. } = definition;
        let is_variadic = parameters.as_ref().is_some_and(|list| list.is_variadic);
        // The index of the open `__VA_OPT__`, and how many parentheses are open inside it.
        let mut optional: Option<(usize, usize)> = None;
        while !token.is_end() {
            let is_first = body.len() == optional.map_or(0, |(index, _)| index + 1);
            let (operator, is_pasted) = (token, self.is(&token, "##"));
            while self.is(&token, "##") {
                token = self.lex();
            }
            let closes_optional = token.is(b')') && matches!(optional, Some((_, 0)));
            if is_pasted && (is_first || token.is_end() || closes_optional) {
                return self.fail(operator.span, "'##' needs an operand on each side");
            }
            let is_stringified =
                parameters.is_some() && token.is(b'#') && self.stringifies(positions);
            if is_stringified {
                token = self.lex();
            }
            let role = match positions.get(&token.spelling) {
                Some(&position) => Role::Parameter(position),
                None if is_variadic && self.is(&token, "__VA_OPT__") => Role::Optional(0),
                None if is_stringified => {
                    return self.fail(operator.span, "'#' is not followed by a macro parameter");
                }
                None => Role::Text,
            };
            match (role, &mut optional) {
                (Role::Optional(_), Some(_)) => {
                    return self.fail(token.span, "__VA_OPT__ cannot be nested");
                }
                (Role::Optional(_), None) if self.lex().is(b'(') => {
                    optional = Some((body.len(), 0))
                }
                (Role::Optional(_), None) => {
                    return self.fail(token.span, "missing '(' following __VA_OPT__");
                }
                (_, &mut Some((index, _))) if closes_optional => {
                    body[index].role = Role::Optional((body.len() - index - 1) as u32);
                    (optional, token) = (None, self.lex());
                    continue;
                }
                (_, Some((_, depth))) if token.is(b'(') => *depth += 1,
                (_, Some((_, depth))) if token.is(b')') => *depth -= 1,
                _ => {}
            }
            token.set_spacing(operator.spacing());
            body.push(Element { token, role, is_stringified, is_pasted });
            token = self.lex();
        }
        match optional {
            Some((index, _)) => self.fail(body[index].token.span, "missing ')' after __VA_OPT__"),
            None => Ok(()),
        }
    }

    /// Whether the `#` just read is an operator. In assembly it may also start an immediate.
    fn stringifies(&self, positions: &Positions) -> bool {
        let rest = self.file.lexer.peek();
        let names_parameter = || {
            let name = self.spellings.find(&rest[..self.rules.scan(rest).1]);
            name.is_some_and(|name| positions.contains_key(&name))
        };
        self.options.language != Language::Assembly || (!rest.is_empty() && names_parameter())
    }
}
