//! `#pragma clang attribute`, which gives attributes to all the declarations up to its `pop`.

use super::{Attributes, is_hint, plain};
use crate::{
    literal::{self, Number},
    sema::{Checked, Sema},
    source::Span,
    syntax::ast::{self, Name},
};

/// What one `push` has opened.
#[derive(Clone, Default)]
pub struct AttributeRegion<'t> {
    label: Option<&'static str>,
    functions: Attributes<'t>,
    variables: Attributes<'t>,
}

fn spelling(word: &Name) -> &'static str {
    word.symbol.as_str()
}

/// Splits at the commas that no parentheses enclose.
fn split_list(words: &[Name]) -> impl Iterator<Item = &[Name]> {
    let mut depth = 0;
    let is_separator = move |word: &Name| {
        depth += i32::from(spelling(word) == "(") - i32::from(spelling(word) == ")");
        depth == 0 && spelling(word) == ","
    };
    words.split(is_separator).filter(|item| !item.is_empty())
}

/// What stands between a beginning and an end.
fn between<'w>(words: &'w [Name], start: &[&str], end: &[&str]) -> Option<&'w [Name]> {
    let (head, rest) = words.split_at_checked(start.len())?;
    let (inside, tail) = rest.split_at_checked(rest.len().checked_sub(end.len())?)?;
    let is = |words: &[Name], text: &[&str]| words.iter().map(spelling).eq(text.iter().copied());
    (is(head, start) && is(tail, end)).then_some(inside)
}

impl<'t> Sema<'_, 't> {
    /// Takes the words after `attribute`.
    pub(in crate::sema::declaration) fn attribute_pragma(
        &mut self,
        words: &[Name],
        span: Span,
    ) -> Checked<()> {
        let (label, words) = match words {
            [label, dot, rest @ ..] if spelling(dot) == "." => (Some(spelling(label)), rest),
            _ => (None, words),
        };
        let regions = &mut self.pragmas.attribute_regions;
        let request = match words.split_first().map(|(first, rest)| (spelling(first), rest)) {
            Some(("pop", _)) => {
                let Some(index) = regions.iter().rposition(|region| region.label == label) else {
                    return self.fail(span, "this 'pop' has no matching 'push'");
                };
                regions.remove(index);
                return Ok(());
            }
            Some(("push", rest)) => {
                regions.push(AttributeRegion { label, ..AttributeRegion::default() });
                if rest.is_empty() {
                    return Ok(());
                }
                rest
            }
            _ => words,
        };
        self.add_to_region(request, span)
    }

    fn add_to_region(&mut self, request: &[Name], span: Span) -> Checked<()> {
        let parts = between(request, &["("], &[")"]).and_then(|inside| {
            let at = inside.iter().position(|word| spelling(word) == "apply_to")?;
            let list = between(&inside[..at], &["__attribute__", "(", "("], &[")", ")", ","])
                .or_else(|| between(&inside[..at], &["[", "["], &["]", "]", ","]))?;
            let rules = between(&inside[at..], &["apply_to", "="], &[])?;
            Some((list, between(rules, &["any", "("], &[")"]).unwrap_or(rules)))
        });
        let Some(((list, rules), mut region)) = parts.zip(self.pragmas.attribute_regions.pop())
        else {
            return self
                .fail(span, "expected 'push (__attribute__((...)), apply_to = ...)' or 'pop'");
        };
        // A `target` adds to that of the regions around it.
        let mut outer = self.pragmas.attribute_regions.iter().rev();
        region.functions.target =
            region.functions.target.or(outer.find_map(|it| it.functions.target));
        let outcome = split_list(list).try_for_each(|words| {
            let attribute = self.spelled_attribute(words, span)?;
            for rule in split_list(rules).filter(|_| !is_hint(&attribute)) {
                match &*rule.iter().map(spelling).collect::<String>() {
                    "function" => self.attribute(&mut region.functions, &attribute),
                    "variable(is_global)" => self.attribute(&mut region.variables, &attribute),
                    other => {
                        let name = plain(&attribute.name.symbol);
                        let message = format!(
                            "this pragma can give '{name}' to 'function' and 'variable(is_global)', \
                             and not to '{other}'"
                        );
                        return self.fail(span, message);
                    }
                }
            }
            Ok(())
        });
        self.pragmas.attribute_regions.push(region);
        outcome
    }

    fn spelled_attribute(&mut self, words: &[Name], span: Span) -> Checked<ast::Attribute<'t>> {
        let (namespace, name, rest) = match *words {
            [space, colons, name, ref rest @ ..] if spelling(&colons) == "::" => {
                (Some(space), name, rest)
            }
            _ => (None, words[0], &words[1..]),
        };
        let mut attribute =
            ast::Attribute { namespace, name, arguments: None, is_keyword: false, span };
        if !is_hint(&attribute) {
            let list = split_list(between(rest, &["("], &[")"]).unwrap_or(rest));
            let arguments: Vec<_> =
                list.map(|it| self.spelled_argument(it)).collect::<Checked<_>>()?;
            attribute.arguments = Some(self.arena.alloc_slice_copy(&arguments));
        }
        Ok(attribute)
    }

    fn spelled_argument(&mut self, words: &[Name]) -> Checked<ast::Expr<'t>> {
        let Name { symbol, span } = words[0];
        let is_number = symbol.starts_with(|first: char| first.is_ascii_digit());
        let kind = if words.iter().all(|word| word.symbol.starts_with('"')) {
            let pieces = words.iter().map(|word| (spelling(word).as_bytes(), word.span));
            ast::ExprKind::String(self.arena.alloc(literal::string(
                pieces,
                self.arena,
                self.diagnostics,
            )))
        } else if words.len() > 1 {
            return self
                .fail(span, "in this pragma, an argument must be a name, a number or a string");
        } else if is_number
            && let Number::Integer(number) =
                literal::number(symbol.as_bytes(), span, self.arena, self.diagnostics)
        {
            ast::ExprKind::Integer(number)
        } else {
            ast::ExprKind::Name(symbol)
        };
        Ok(ast::Expr { kind, span })
    }

    /// What the open regions give to a function, or to a variable of static storage.
    pub(in crate::sema::declaration) fn region_attributes(
        &self,
        is_function: bool,
    ) -> Vec<Attributes<'t>> {
        let regions = self.pragmas.attribute_regions.iter();
        regions.map(|it| if is_function { it.functions } else { it.variables }).collect()
    }
}
