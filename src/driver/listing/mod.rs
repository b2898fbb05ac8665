//! `--brief` and `--source`: the functions alone, in a form that suits a golden file.
//!
//! Nothing in a function's text depends on its neighbours. Whatever LLVM numbers across the module
//! is either left out or numbered again from the start of each function.

pub mod assembly;
mod ir;

use itertools::Itertools;

use super::session::Session;
use crate::{
    diagnostics::printable,
    llvm::Module,
    source::{SourceMap, Span},
    support::HashMap,
};

/// A file and a line of the C source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u32,
}

/// One function, ready to print.
struct Listed<'a> {
    name: &'a str,
    /// Each with the C line that it came from, where that is known.
    lines: Vec<(String, Option<Place<'a>>)>,
}

impl Session<'_> {
    pub fn brief_ir(&self, module: &Module) -> Vec<u8> {
        self.print(ir::functions(module), ";")
    }

    pub fn brief_assembly(&self, text: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(text);
        let assembly = assembly::Assembly::read(&text);
        self.print(
            assembly.functions.iter().map(|it| assembly.list(it)).collect(),
            assembly.comment,
        )
    }

    fn print(&self, mut functions: Vec<Listed>, comment: &str) -> Vec<u8> {
        // The optimizer names a changed copy of `f` as `f.specialized.1`.
        let span =
            |function: &Listed| self.function_spans.get(function.name.split('.').next()?).copied();
        // LLVM has a static function wherever it is first called.
        functions.sort_by_cached_key(|it| {
            span(it).map(|span| self.sources.reading_order(span)).ok_or(())
        });
        let source = if self.options.shows_source {
            source_lines(&self.sources)
        } else {
            HashMap::default()
        };
        let quote = |(file, line): (String, u32)| {
            source.get(&(file, line)).map(|text| format!("{comment} {text}\n"))
        };
        let print = |function: &Listed| {
            let mut shown =
                span(function).map(|span| key(&self.sources, self.sources.user_span(span)));
            let mut text = shown.clone().and_then(quote).unwrap_or_default();
            for (line, place) in &function.lines {
                let here = place.map(|it| (it.file.to_owned(), it.line));
                if here.is_some() && here != shown {
                    text.extend(here.clone().and_then(quote).map(|quoted| format!("  {quoted}")));
                    shown = here;
                }
                text += line;
                text.push('\n');
            }
            text
        };
        functions.iter().map(print).join("\n").into_bytes()
    }
}

fn key(sources: &SourceMap, span: Span) -> (String, u32) {
    let location = sources.location(span);
    (location.path.to_string_lossy().into_owned(), location.line)
}

/// The user's lines, by the names and numbers that debug information gives them.
fn source_lines(sources: &SourceMap) -> HashMap<(String, u32), String> {
    let mut lines = HashMap::default();
    for file in sources.files() {
        for range in (0..).map(|index| file.line_range(index)).take_while(|it| !it.is_empty()) {
            let start = file.span().start + range.start as u32;
            let span = Span::new(start, start);
            if !sources.is_system(span) {
                let text = printable(String::from_utf8_lossy(&file.text()[range]).trim());
                lines.insert(key(sources, span), text);
            }
        }
    }
    lines
}

/// The symbols that one function has mentioned so far.
#[derive(Default)]
struct Numbering {
    numbers: HashMap<String, usize>,
    counts: HashMap<String, usize>,
    /// Those that were numbered, in order.
    order: Vec<String>,
}

impl Numbering {
    /// The position of `symbol`, from 1, among those of its `group`.
    fn number(&mut self, group: &str, symbol: &str) -> usize {
        *self.numbers.entry(symbol.to_owned()).or_insert_with(|| {
            self.order.push(symbol.to_owned());
            *self.counts.entry(group.to_owned()).and_modify(|count| *count += 1).or_insert(1)
        })
    }

    /// LLVM tells two static variables `f.n` apart by a number that counts across the module.
    fn variable(&mut self, symbol: &str) -> String {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let stem =
            symbol.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(symbol, |it| it.0);
        match self.number(stem, symbol) {
            1 => stem.to_owned(),
            number => format!("{stem}.{number}"),
        }
    }
}
