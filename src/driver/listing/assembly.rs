//! Reads the assembly that LLVM prints: its functions, their loops, and the data that they use.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use super::{Listed, Numbering, Place};
use crate::support::{HashMap, HashSet};

const BEGIN: &str = "-- Begin function ";

/// The directives that stand for bytes.
const DATA: [&str; 13] = [
    ".byte", ".hword", ".short", ".word", ".long", ".xword", ".quad", ".zero", ".space", ".ascii",
    ".asciz", ".inst", ".inst.w",
];

/// A string, or a name.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:\\.|[^"\\])*"|[\w.][\w.$]*"#).expect("the pattern is well formed")
});

pub struct Assembly<'a> {
    /// What starts a comment for this machine.
    pub comment: &'a str,
    pub functions: Vec<Function<'a>>,
    /// What follows each label outside the functions.
    data: HashMap<&'a str, Vec<&'a str>>,
    /// Whether C's names start with `_`, as in Mach-O, where `l` and `L` mark the private ones.
    has_underscores: bool,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub kind: Kind,
    /// Without its comment, and a label without its colon.
    pub text: &'a str,
    pub place: Option<Place<'a>>,
    /// The innermost loop around it, by the end of its header's label.
    pub in_loop: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Label,
    /// The label of a loop that holds other loops.
    OuterLoop,
    Instruction,
    Data,
}

impl<'a> Function<'a> {
    pub fn instructions(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(|line| line.kind == Kind::Instruction)
    }
}

impl Line<'_> {
    pub fn is_label(&self) -> bool {
        matches!(self.kind, Kind::Label | Kind::OuterLoop)
    }

    /// The text with single spaces.
    pub fn tidy(&self) -> String {
        self.text.replace('\t', " ")
    }
}

impl<'a> Assembly<'a> {
    pub fn read(text: &'a str) -> Self {
        let comment =
            text.split_once(BEGIN).and_then(|(before, _)| before.split_whitespace().next_back());
        let (functions, data) = Default::default();
        let mut assembly =
            Self { comment: comment.unwrap_or("#"), functions, data, has_underscores: false };
        let mut lines = text.lines().map(|line| split_comment(line, comment.unwrap_or("#")));
        let (mut announced, mut label) = (None, None);
        while let Some((code, remark)) = lines.next() {
            announced = remark.strip_prefix(BEGIN).or(announced);
            if let Some(own) = code.strip_suffix(':') {
                label = Some(own);
                let prefix = announced.and_then(|name| own.trim_matches('"').strip_suffix(name));
                if let Some(prefix @ ("" | "_")) = prefix
                    && let Some(name) = announced.take()
                {
                    assembly.has_underscores |= prefix == "_";
                    let body =
                        lines.by_ref().take_while(|(_, remark)| *remark != "-- End function");
                    assembly.functions.push(Function { name, lines: read_body(body) });
                    label = None;
                }
            } else if let Some(label) = label.filter(|_| is_data(code)) {
                assembly.data.entry(label).or_default().push(code);
            } else if let Some(name) = zeroed_variable(code) {
                assembly.data.entry(name).or_default();
            } else if code.starts_with(".section") {
                label = None;
            }
        }
        assembly
    }

    pub fn private_labels(&self) -> impl Iterator<Item = &'a str> {
        let own = self.functions.iter().flat_map(|it| &it.lines).filter(|it| it.is_label());
        own.map(|it| it.text).chain(self.data.keys().copied()).filter(|it| self.is_private(it))
    }

    fn is_private(&self, symbol: &str) -> bool {
        match self.has_underscores {
            // Mnemonics and operands such as `ldr` and `lsl` start so too.
            true => {
                symbol.starts_with('L') || ["l_", "lCPI"].iter().any(|it| symbol.starts_with(it))
            }
            false => symbol.starts_with(".L"),
        }
    }

    pub(super) fn list(&self, function: &Function<'a>) -> Listed<'a> {
        let mut used = HashSet::default();
        let mut pending =
            function.lines.iter().filter(|it| !it.is_label()).map(|it| it.text).collect_vec();
        while let Some(text) = pending.pop() {
            let symbols =
                TOKENS.find_iter(text).map(|it| it.as_str()).filter(|it| self.is_private(it));
            pending
                .extend(symbols.filter(|it| used.insert(*it)).flat_map(|it| self.private_data(it)));
        }

        let mut numbering = Numbering::default();
        let mut lines = vec![(format!("{}:", function.name), None)];
        for line in &function.lines {
            if !line.is_label() {
                lines.push((format!("  {}", self.clean(line.text, &mut numbering)), line.place));
            } else if used.contains(line.text) || !self.is_private(line.text) {
                lines.push((format!("{}:", self.clean(line.text, &mut numbering)), None));
            }
        }
        // A table may mention other data, which lengthens the list.
        let mut next = 0;
        while let Some(symbol) = numbering.order.get(next).cloned() {
            let data = joined(self.private_data(&symbol));
            if !data.is_empty() {
                lines.push((format!("{}:", self.clean(&symbol, &mut numbering)), None));
                lines.extend(
                    data.iter().map(|it| (format!("  {}", self.clean(it, &mut numbering)), None)),
                );
            }
            next += 1;
        }
        Listed { name: function.name, lines }
    }

    /// The constant behind a private label. LLVM's block of merged variables belongs to no function.
    fn private_data(&self, symbol: &str) -> &[&'a str] {
        let is_own = self.is_private(symbol) && !symbol.contains("MergedGlobals");
        self.data.get(symbol).filter(|_| is_own).map_or(&[], Vec::as_slice)
    }

    fn clean(&self, text: &str, numbering: &mut Numbering) -> String {
        let change = |token: &Captures| match &token[0] {
            name if let Some(own) =
                name.strip_prefix(".L").and_then(|it| it.strip_suffix("$local")) =>
            {
                own.into()
            }
            name if self.is_private(name) => format!(".L{}", numbering.number("", name)),
            name if self.data.contains_key(name) => numbering.variable(name),
            other => other.to_owned(),
        };
        TOKENS.replace_all(text, change).replace('\t', " ")
    }
}

/// A line's code and its comment, both trimmed.
fn split_comment<'a>(line: &'a str, marker: &str) -> (&'a str, &'a str) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, byte) in line.bytes().enumerate() {
        if !is_quoted && line.as_bytes()[at..].starts_with(marker.as_bytes()) {
            return (line[..at].trim(), line[at + marker.len()..].trim());
        }
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (line.trim(), "")
}

/// The name in ELF's `.comm NAME,...` or in Mach-O's `.zerofill SEGMENT,SECTION,NAME,...`.
fn zeroed_variable(code: &str) -> Option<&str> {
    let field = |directive, index| code.strip_prefix(directive)?.trim().split(',').nth(index);
    field(".comm", 0).or_else(|| field(".zerofill", 2))
}

fn is_data(code: &str) -> bool {
    code.split_whitespace().next().is_some_and(|directive| DATA.contains(&directive))
}

/// LLVM's comments say where each block starts, which loop it is in, and where code came from.
fn read_body<'a>(text: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut place, mut in_loop, mut block) = (None, None, None);
    for (code, remark) in text {
        let mut add = |kind, text| lines.push(Line { kind, text, place, in_loop });
        match code.strip_suffix(':') {
            Some(label) => {
                add(Kind::Label, label);
                if let Some(at) = label.find("LBB") {
                    (in_loop, block) = (None, Some((lines.len() - 1, &label[at + 1..])));
                }
            }
            None if code.is_empty() && remark.starts_with("%bb.") => {
                (in_loop, block) = (None, None)
            }
            None if code.starts_with(".loc\t") => place = read_place(remark).or(place),
            None if is_data(code) => add(Kind::Data, code),
            None if !code.is_empty() && !code.starts_with('.') => add(Kind::Instruction, code),
            None => {}
        }
        if let Some((_, rest)) = remark.split_once("in Loop: Header=") {
            in_loop = rest.split(' ').next();
        } else if let Some((index, header)) =
            block.filter(|_| remark.contains("Loop Header: Depth="))
        {
            in_loop = Some(header);
            lines[index].in_loop = in_loop;
            if !remark.contains("Inner") {
                lines[index].kind = Kind::OuterLoop;
            }
        }
    }
    lines
}

/// Reads `a.c:4:9`, or for inlined code the call in `a.h:2:1 @[ a.c:4:9 ]`. A column may be absent.
fn read_place(remark: &str) -> Option<Place<'_>> {
    fn numbered(text: &str) -> Option<Place<'_>> {
        let (file, line) = text.rsplit_once(':')?;
        Some(Place { file, line: line.parse().ok()? })
    }
    let last = numbered(remark.rsplit("@[ ").next()?.trim_end_matches([' ', ']']))?;
    Some(numbered(last.file).unwrap_or(last)).filter(|place| place.line > 0)
}

/// Puts the numbers of a constant on as few lines as still read well.
fn joined(data: &[&str]) -> Vec<String> {
    const MOST_ON_A_LINE: usize = 16;
    let parts = data.iter().filter_map(|line| line.split_once('\t')).collect_vec();
    let is_list = |directive: &str| ![".zero", ".space"].contains(&directive);
    let runs = parts
        .chunk_by(|a, b| a.0 == b.0 && is_list(a.0))
        .flat_map(|run| run.chunks(MOST_ON_A_LINE));
    runs.map(|run| format!("{} {}", run[0].0, run.iter().map(|it| it.1).join(", "))).collect()
}
