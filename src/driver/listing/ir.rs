//! The functions of a module of IR, without attributes and metadata.

use regex_lite::{Captures, Regex};

use super::{Listed, Numbering, Place};
use crate::{
    llvm::{Function, Module, Value},
    support::HashMap,
};

/// What may have to change in a line. Strings match too, so that nothing inside one does.
const TOKENS: &str = concat!(
    r#"@(?<global>"[^"]*"|[-\w$.]+)|"[^"]*"|metadata (?<node>!\d+)|"#,
    r"(?<noise> (?:dso_local|local_unnamed_addr|unnamed_addr|#\d+)\b|,? ![-\w.]+ !\d+| +; preds = .*)",
);

pub fn functions<'c>(module: &Module<'c>) -> Vec<Listed<'c>> {
    let copy = module.duplicate();
    copy.functions().for_each(Function::remove_parameter_attributes);
    let text = copy.to_string();
    let definitions = text.lines().filter(|line| line.starts_with(['@', '!']));
    let printer = Printer {
        tokens: Regex::new(TOKENS).expect("the pattern is well formed"),
        definitions: definitions.filter_map(|line| line.split_once(" = ")).collect(),
    };
    let mut lines = text.lines();
    let list = |function: Function<'c>| {
        let own = lines.by_ref().skip_while(|line| !line.starts_with("define "));
        printer.list(function, own.take_while(|line| *line != "}"))
    };
    copy.functions().filter(|function| !function.is_declaration()).map(list).collect()
}

struct Printer<'a> {
    tokens: Regex,
    /// The text of each variable and each node of metadata, by its name.
    definitions: HashMap<&'a str, &'a str>,
}

impl Printer<'_> {
    fn list<'c, 't>(
        &self,
        function: Function<'c>,
        text: impl Iterator<Item = &'t str>,
    ) -> Listed<'c> {
        let (mut instructions, mut numbering) = (function.instructions(), Numbering::default());
        let mut lines = Vec::new();
        for line in text.filter(|line| !line.is_empty() && !line.starts_with("    #dbg_")) {
            // The further lines of a `switch` or an `invoke` are indented more, or end its list.
            let starts_instruction =
                line.strip_prefix("  ").is_some_and(|it| !it.starts_with([' ', ']']));
            let place = starts_instruction.then(|| instructions.next()).flatten().and_then(place);
            if !line.contains("@llvm.experimental.noalias.scope.decl(") {
                lines.push((self.clean(line, &mut numbering), place));
            }
        }
        // One constant may mention others, which lengthens the list.
        let mut next = 0;
        while let Some(symbol) = numbering.order.get(next).cloned() {
            if let Some(value) = self.constant(&symbol) {
                let line = self.clean(&format!("  ; @{symbol} = {value}"), &mut numbering);
                lines.push((line, None));
            }
            next += 1;
        }
        lines.push(("}".to_owned(), None));
        Listed { name: function.name().trim_start_matches('\u{1}'), lines }
    }

    fn clean(&self, line: &str, numbering: &mut Numbering) -> String {
        let change = |token: &Captures| match (token.name("global"), token.name("node")) {
            (Some(symbol), _) => format!("@{}", self.rename(symbol.as_str(), numbering)),
            (_, Some(node)) => {
                format!("metadata {}", self.definitions.get(node.as_str()).unwrap_or(&"!{}"))
            }
            _ if token.name("noise").is_some() => String::new(),
            _ => token[0].to_owned(),
        };
        self.tokens.replace_all(line, change).into_owned()
    }

    fn rename(&self, symbol: &str, numbering: &mut Numbering) -> String {
        let string = self.constant(symbol).and_then(|value| {
            let (length, text) = value.split_once(" x i8] c\"")?;
            length.strip_prefix('[')?.parse::<u64>().ok()?;
            text.strip_suffix("\\00\"")
        });
        match (string, self.definition(symbol)) {
            (Some(text), _) => format!("\"{text}\""),
            (_, Some(it)) if it.starts_with("private ") => {
                format!("data.{}", numbering.number("", symbol))
            }
            (_, Some(it)) if it.starts_with("internal ") => numbering.variable(symbol),
            _ => symbol.to_owned(),
        }
    }

    fn definition(&self, symbol: &str) -> Option<&str> {
        self.definitions.get(format!("@{symbol}").as_str()).copied()
    }

    /// The type and the value of a constant that has no name in the source.
    fn constant(&self, symbol: &str) -> Option<&str> {
        let rest = self.definition(symbol)?.strip_prefix("private ")?;
        let value = rest.trim_start_matches("unnamed_addr ").strip_prefix("constant ")?;
        Some(value.rsplit_once(", align ").map_or(value, |(value, _)| value))
    }
}

/// Code that was inlined belongs to the line of its call.
fn place(instruction: Value) -> Option<Place> {
    let location = instruction.location()?.inlined_at_chain().last()?;
    Some(Place { file: location.file(), line: location.line() }).filter(|place| place.line > 0)
}
