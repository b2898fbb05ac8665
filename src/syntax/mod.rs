//! Tokens become a syntax tree, one declaration or function at a time.
//!
//! 1. `input` gives each token a one-byte code, so that pest matches tokens instead of characters.
//!    `operators` joins the tokens of each operator that a table declares.
//! 2. `outline` finds where the item ends and which of its names are types. A pest grammar cannot
//!    consult a symbol table, so this is settled before it runs.
//! 3. `grammar` matches the item against `grammar/c.pest`.
//! 4. Only if it does not match, `outline` guesses what was meant, and `recovery` reports and discards
//!    the statements or members at fault.
//! 5. `build` turns the match into the nodes of [`ast`].

mod arm_type;
pub mod ast;
mod build;
mod grammar;
mod input;
mod message;
mod operators;
mod outline;
mod recovery;
mod terminal;
mod unread;

use bumpalo::Bump;

pub use arm_type::{ArmType, Lane, LaneKind};

use self::{
    build::Builder,
    input::Input,
    outline::{Outliner, TooDeep},
    recovery::Recovery,
    unread::Unread,
};
use crate::{
    builtins::NewOperator,
    diagnostics::{Diagnostics, Warning},
    dialect::Dialect,
    preprocess::Tokens,
    source::SourceMap,
    support::limits,
};

/// pest cannot grow the stack as it goes, so it gets enough for every form to nest to the limit at
/// once. Only the pages that it touches cost anything.
const STACK_BYTES: usize = 256 << 20;

/// Parses a translation unit. What has a syntax error is reported and becomes an `Invalid` item.
pub fn parse<'a>(
    tokens: &Tokens,
    dialect: &Dialect,
    operators: &[NewOperator],
    sources: &SourceMap,
    bump: &'a Bump,
    diagnostics: &mut Diagnostics,
) -> ast::TranslationUnit<'a> {
    let mut outliner = Outliner::new(Input::new(tokens, dialect, operators), dialect.standard);
    if let [end] = &tokens.list[..] {
        let text = "ISO C needs a declaration in each file";
        diagnostics.extension(Warning::EmptyTranslationUnit, end.span, text);
    }
    let mut recovery = Recovery::default();
    let (mut items, mut unread) = (Vec::new(), Unread::default());
    stacker::grow(STACK_BYTES, || {
        while !outliner.is_finished() && !diagnostics.is_full() {
            let exact = outliner.next_item();
            if let Some((item, name)) = exact.zip(outliner.function_name)
                && unread.keeps(&outliner.input, sources, item, name, items.len())
            {
                items.push(None);
                continue;
            }
            let (item, nodes) = match exact.map(|item| (item, item.parse(&outliner.input))) {
                Some((item, Ok(nodes))) => (item, nodes),
                _ => match outliner.guess_again() {
                    Ok((input, outline)) => {
                        (outline[0], recovery.parse(input, outline, diagnostics))
                    }
                    Err(TooDeep { form, span }) => {
                        let limit = limits::NESTING;
                        diagnostics
                            .fatal(span, format!("{form} exceed the nesting limit of {limit}"))
                            .help("move the inner part into a variable, a typedef or a function");
                        return items.clear();
                    }
                },
            };
            let mut builder = Builder { input: &outliner.input, sources, bump, diagnostics };
            items.push(builder.external_item(&nodes, item.positions()));
            unread.note_parsed(item);
        }
        while let Some((place, item)) = unread.next_named(&outliner.input) {
            let input = &mut outliner.input;
            let nodes =
                item.parse(input).unwrap_or_else(|_| recovery.parse(input, &[item], diagnostics));
            let mut builder = Builder { input, sources, bump, diagnostics };
            items[place] = builder.external_item(&nodes, item.positions());
        }
    });
    let items: Vec<_> = items.into_iter().flatten().collect();
    let unread = bump.alloc_slice_copy(&unread.names(&outliner.input));
    ast::TranslationUnit { items: bump.alloc_slice_copy(&items), unread }
}

/// Whether `word` is a keyword in `dialect`. The builtins that take a type are keywords.
pub fn is_keyword(word: &str, dialect: &Dialect) -> bool {
    terminal::Terminal::of_keyword(word, dialect).is_some()
}
